"""What only saves time, kept between runs. It may be lost, damaged or unwritable at any time.

An entry is one file, which is replaced in one step, so runs at once need no lock. Some entries hold
code that is run, so none is read unless only this user can have written it. Reading imports only
what costs next to nothing.
"""

import marshal
import os
import sys
import zlib

MOST_BYTES = 256 << 20
MOST_ENTRIES = 4096

_CHECKSUM_BYTES = 4
_OTHERS_MAY_WRITE = 0o022
# Windows reports this owner for every file, and guards a user's folders by other means.
_USER = 0 if sys.platform == "win32" else os.geteuid()


def read(kind: str, key: object) -> object:
    """Return what was written under `kind` and `key`, or None."""
    folder, label = _folder(), _label(key)
    try:
        if not folder or not _is_private(os.lstat(folder)):
            return None
        path = _path(folder, kind, label)
        with open(path, "rb") as stream:
            # Ask the open file, since the folder may have been swapped by now.
            if not _is_private(os.fstat(stream.fileno())):
                return None
            checksum, content = stream.read(_CHECKSUM_BYTES), stream.read()
    except OSError:
        return None
    if not content.startswith(label) or checksum != _checksum(content):
        return None
    _mark_as_used(path)
    return marshal.loads(content[len(label) :])


def write(kind: str, key: object, value: object) -> None:
    """Keep `value`, which is anything that `marshal` takes, if that is possible."""
    import tempfile
    from contextlib import suppress

    folder, label = _folder(), _label(key)
    if not folder:
        return
    content = label + marshal.dumps(value)  # type: ignore[arg-type]
    with suppress(OSError):
        for each in (os.path.dirname(folder), folder):
            os.makedirs(each, 0o700, exist_ok=True)
        status = os.lstat(folder)
        if os.path.islink(folder) or status.st_uid != _USER:
            return
        if not _is_private(status):
            os.chmod(folder, 0o700)  # What others have put there stays unread, since it is theirs.
        descriptor, staged = tempfile.mkstemp(dir=folder)
        try:
            with open(descriptor, "wb") as stream:
                stream.writelines([_checksum(content), content])
            os.replace(staged, _path(folder, kind, label))
        except OSError:
            os.remove(staged)
        _trim(folder)


def _folder() -> str | None:
    """Return this user's folder in the cache, so that a cache may be anywhere, and be shared."""
    cache = os.environ.get("TABLEGEN_CACHE_DIR")
    if not cache:
        caches, home = os.environ.get("XDG_CACHE_HOME", ""), os.path.expanduser("~")
        if os.path.isabs(caches):  # Its specification says to ignore any other.
            cache = os.path.join(caches, "tablegen")
        elif os.path.isabs(home) and os.path.isdir(home):
            cache = os.path.join(home, ".cache", "tablegen")
        else:
            return None
    return os.path.join(cache, f"tablegen-{_USER}")


def _label(key: object) -> bytes:
    """Return what an entry starts with. Compiled code suits only the Python that compiled it."""
    return f"{(key, sys.version)!a}\n".encode()


def _path(folder: str, kind: str, label: bytes) -> str:
    return os.path.join(folder, f"{kind}-{zlib.crc32(label):08x}")


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)


def _is_private(status: os.stat_result) -> bool:
    is_closed = sys.platform == "win32" or not status.st_mode & _OTHERS_MAY_WRITE
    return is_closed and status.st_uid == _USER


def _mark_as_used(path: str) -> None:
    try:
        os.utime(path)
    except OSError:
        return  # A cache that is read-only still serves.


def _trim(folder: str) -> None:
    """Remove the files that were used longest ago, until the rest are within the bounds."""
    from contextlib import suppress

    found = []
    for entry in os.scandir(folder):
        with suppress(OSError):  # Another run may be trimming too.
            status = entry.stat(follow_symlinks=False)
            found.append((status.st_mtime_ns, status.st_size, entry.path))
    total = 0
    for count, (_, size, path) in enumerate(sorted(found, reverse=True), 1):
        total += size
        if count > MOST_ENTRIES or total > MOST_BYTES:
            with suppress(OSError):
                os.remove(path)
