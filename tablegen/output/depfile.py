"""Dependency files, in the part of Make's syntax that Ninja and CMake also read."""

import re
from collections.abc import Iterable, Sequence

from tablegen.errors import error


def dumps(targets: Iterable[str], inputs: Sequence[str]) -> str:
    """Return a rule by which `targets` depend on `inputs`."""
    escaped = [_escape(path) for path in inputs]
    rule = " \\\n  ".join([f"{' '.join(map(_escape, targets))}:", *escaped])
    # An empty rule for each input lets Make go on after that file is deleted.
    return f"{rule}\n\n" + "".join(f"{path}:\n" for path in escaped)


def _escape(path: str) -> str:
    if re.search(r"[\t\n\r]", path):
        raise error(f"a depfile cannot name {path!r}, which holds a tab or a line break")
    # Backslashes are literal, except just before a character that is escaped.
    return re.sub(r"(\\*)([ #:])", r"\1\1\\\2", path).replace("$", "$$")
