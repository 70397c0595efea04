"""Works out which files a finished build depends on, and leaves `shortcut` its note."""

import os
import sys
import time
from collections.abc import Sequence

from tablegen.diagnostics import report
from tablegen.output import shortcut
from tablegen.output.package import Package

_SECOND = 1_000_000_000
_LONGEST_WAIT = _SECOND // 20


def note_build(
    argv: list[str],
    started: int,
    packages: Sequence[Package],
    also_read: Sequence[str],
    also_written: Sequence[str],
) -> None:
    """Note the build that began at `started`, unless a file may have changed under it."""
    if not all(map(os.path.isfile, also_written)):
        return  # A pipe keeps nothing, so its next reader needs it written again.
    inputs = [path for package in packages for path in package.inputs]
    searched = [path for package in packages for path in package.searched]
    read = statuses_read(started, inputs, [*searched, *also_read])
    if read is None:
        return
    outputs = [str(path) for package in packages for path in package.written]
    written = shortcut.statuses_of([*outputs, *also_written])
    wait = _settled_at(written) - time.time_ns()
    if wait > _LONGEST_WAIT:
        return
    time.sleep(max(wait, 0) / _SECOND)
    # Another build may have had the folder since we wrote, and those statuses would be its files'.
    if not any(package.compare() for package in packages):
        warnings = dict.fromkeys(found for package in packages for found in package.warnings)
        command = argv, os.getcwd()
        shortcut.leave_note(shortcut.BUILD, command, read | written, report(list(warnings)))


def statuses_read(
    started: int, inputs: Sequence[str], searched: Sequence[str]
) -> dict[str, shortcut.Status] | None:
    """Return the statuses of what a build read, or None if one may have changed since `started`."""
    read = shortcut.statuses_of([*inputs, *searched, *_own_code()])
    return read if all(map(read.get, inputs)) and _settled_at(read) <= started else None


def _own_code() -> list[str]:
    """Return the files of this tool now in use, and those that change with its libraries."""
    names = [name for name in sys.modules if name.partition(".")[0] == "tablegen"]
    modules = (sys.modules.get(name) for name in [*names, "yaml", "jinja2"])
    return [path for module in modules if (path := getattr(module, "__file__", None))]


def _settled_at(statuses: dict[str, shortcut.Status]) -> int:
    """Return the time after which any further change to these files must alter their status.

    File times advance in ticks: of 10 ms at most, or of 2 s where they have no fraction.
    """
    time_at = 2 if sys.platform == "win32" else 3
    changes = [status[time_at] for status in statuses.values() if status]
    ends = (at + (_SECOND // 100 if at % _SECOND else 2 * _SECOND) for at in changes)
    return max(ends, default=0)
