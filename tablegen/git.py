"""Runs Git, which is only ever asked to read."""

import os
import subprocess
from collections.abc import Collection, Mapping
from pathlib import Path

from tablegen.diagnostics import error


def run_git(
    folder: Path,
    environment: Mapping[str, str],
    *arguments: str,
    given: str = "",
    fine: Collection[int] = (0,),
    failing: str = "git failed",
) -> bytes:
    """Return what a command prints in `folder`. Unless its status is `fine`, raise `failing`."""
    command = ["git", "-C", str(folder), *arguments]
    try:
        done = subprocess.run(
            command, input=os.fsencode(given), capture_output=True, env=environment
        )
    except OSError as failure:
        raise error(f"cannot run git: {failure.strerror}") from None
    if done.returncode not in fine:
        raise error(failing, None, *done.stderr.decode(errors="replace").splitlines()[:1])
    return done.stdout
