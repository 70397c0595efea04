"""Tells, without loading anything, that a `tablegen build` would change nothing.

A finished build leaves a note in the user's cache folder: its command, and the status of each file
that it read, wrote or looked for. The note is only ever a reason to skip work, so it may be lost
or unwritable at any time. This module imports only what costs next to nothing.
"""

import marshal
import os
import stat
import sys
import zlib

from tablegen import paths

# Inode, size, the time of the last write, and something that no program can set, so that an edit
# which restores that time still shows: the time of the last change of any kind. Windows gives the
# time of creation instead, so there it is a checksum.
Status = tuple[int, int, int, int] | None

# A folder's times change with every file in it, ours or not, so only its presence counts.
_FOLDER = (0, 0, 0, 0)
_MOST_NOTES = 4096


def nothing_to_do(argv: list[str]) -> bool:
    """Say whether this very command succeeded here before, and no file has changed since.

    If so, print its warnings again.
    """
    try:
        command = _command(argv)
        with open(_note_path(command), "rb") as stream:
            noted_command, statuses, warnings = marshal.loads(stream.read())
        if noted_command != command or statuses != statuses_of(list(statuses)):
            return False
        if warnings and sys.stderr:
            print(warnings, file=sys.stderr)
        return True
    except (OSError, EOFError, ValueError, TypeError):
        return False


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


def leave_note(argv: list[str], statuses: dict[str, Status], warnings: str) -> None:
    """Note that the command has nothing to do while the files have these statuses."""
    try:
        command = _command(argv)
        path = _note_path(command)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(f"{path}.{os.getpid()}", "wb") as stream:
            marshal.dump((command, statuses, warnings), stream)
        os.replace(stream.name, path)
    except OSError:
        return


def _command(argv: list[str]) -> str:
    return ascii((argv, os.getcwd(), paths.PACKAGE, sys.executable, sys.version))


def _note_path(command: str) -> str:
    # Commands share a fixed number of slots, so the folder never needs cleaning.
    return os.path.join(paths.cache_folder(), f"build-{zlib.crc32(command.encode()) % _MOST_NOTES}")
