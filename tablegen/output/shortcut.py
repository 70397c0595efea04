"""Tells, without loading anything, that a build would change nothing.

A finished build leaves a note in the cache: its command, and the status of each file that it read,
wrote or looked for. The note is only ever a reason to skip work, so it may be lost or unwritable at
any time. This module imports only what costs next to nothing.
"""

import os
import stat
import sys
import zlib

from tablegen import cache, paths

# Inode, size, the time of the last write, and something that no program can set, so that an edit
# which restores that time still shows: the time of the last change of any kind. Windows gives the
# time of creation instead, so there it is a checksum.
Status = tuple[int, int, int, int] | None

# A folder's times change with every file in it, ours or not, so only its presence counts.
_FOLDER = (0, 0, 0, 0)
BUILD = "build"


def nothing_to_do(argv: list[str]) -> bool:
    """Say whether this very command succeeded here before, and no file has changed since.

    If so, print its warnings again.
    """
    try:
        warnings = recall(BUILD, (argv, os.getcwd()))
        if warnings and sys.stderr:
            print(warnings, file=sys.stderr)
    except (OSError, ValueError):
        return False
    return warnings is not None


def recall(kind: str, key: object) -> object:
    """Return what `leave_note` was given, or None if one of its files has changed since."""
    match cache.read(kind, _for_this_tool(key)):
        case (dict(statuses), result) if statuses == statuses_of(list(statuses)):
            return result
    return None


def statuses_of(files: list[str]) -> dict[str, Status]:
    """Return the status of each of `files`; None for one that does not exist."""
    statuses: dict[str, Status] = dict.fromkeys(files)
    for path in files:
        try:
            statuses[path] = _status(path)
        except OSError:
            continue
    return statuses


def _status(path: str) -> Status:
    found = os.stat(path)
    if not stat.S_ISREG(found.st_mode):
        return _FOLDER
    if sys.platform != "win32":
        return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
    with open(path, "rb") as stream:
        return found.st_ino, found.st_size, found.st_mtime_ns, zlib.crc32(stream.read())


def leave_note(kind: str, key: object, statuses: dict[str, Status], result: object) -> None:
    """Note that some work has this result while the files have these statuses."""
    cache.write(kind, _for_this_tool(key), (statuses, result))


def _for_this_tool(key: object) -> object:
    return key, paths.PACKAGE, sys.executable
