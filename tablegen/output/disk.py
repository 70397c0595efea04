"""Changes to a folder that leave each file whole, wherever they are stopped."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from tablegen.diagnostics import error

Step = Callable[[], None]
_STAGING = ".tablegen-staging-"
# Stands for standard input where a file's path is wanted: a shell may have opened one for it.
STANDARD_INPUT = 0


@contextmanager
def reporting(action: str, path: Path) -> Iterator[None]:
    """Turn the system's refusal to `action` a file into a diagnostic."""
    try:
        yield
    except OSError as failure:
        raise error(f"cannot {action} '{path}': {failure.strerror}") from failure


def content_of(path: Path) -> bytes | None:
    """Return what the regular file at `path` holds, or None if there is none."""
    with reporting("read", path):
        return path.read_bytes() if path.is_file() else None


def identity(path: str | Path | int, *, follow: bool = False) -> tuple[int, int] | None:
    """Return what every name of the file or link at `path` has in common; None if there is none."""
    try:
        status = os.stat(path, follow_symlinks=follow or isinstance(path, int))
    except OSError:
        return None
    return status.st_dev, status.st_ino


def ignores_case(folder: Path) -> bool:
    """Say whether names in `folder` that differ only in case are one file. It must be locked."""
    with tempfile.TemporaryDirectory(prefix=_STAGING, dir=folder) as path:
        return (folder / Path(path).name.upper()).exists()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait until no other run is using `folder`. A killed process leaves no lock behind."""
    if sys.platform == "win32" or not folder.is_dir():
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def remove(folder: Path, name: str) -> None:
    """Remove a file from `folder`, and the subfolders that this leaves empty."""
    with reporting("remove", folder / name):
        (folder / name).unlink()
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


@contextmanager
def staging_in(folder: Path) -> Iterator[Callable[[Path, bytes], Step]]:
    """Give a function that stores a file's new content, and returns the step that puts it in place.

    It stages within `folder`, so that this step is atomic. The caller holds the folder's lock.
    """
    sweep(folder)
    with tempfile.TemporaryDirectory(prefix=_STAGING, dir=folder) as path:
        numbers = count()

        def stage(target: Path, content: bytes) -> Step:
            staged = Path(path, str(next(numbers)))
            with reporting("write", target):
                staged.write_bytes(content)
            return partial(_replace, staged, target)

        yield stage


def sweep(folder: Path) -> None:
    """Remove what a killed run had staged in `folder`. The caller holds its lock."""
    for path in folder.glob(f"{_STAGING}*"):
        shutil.rmtree(path, ignore_errors=True)


def _replace(staged: Path, target: Path) -> None:
    with reporting("write", target):
        target.parent.mkdir(parents=True, exist_ok=True)
        if not target.is_symlink():
            for empty, _, _ in os.walk(target, topdown=False):
                os.rmdir(empty)
            if target.is_file():
                staged.chmod(target.stat().st_mode & 0o777)
        if target.suffix == ".py" and target.is_file():
            # Python keeps using a .pyc while its source has the same size and whole second.
            old, new = target.stat(), staged.stat()
            if (old.st_size, int(old.st_mtime)) == (new.st_size, int(new.st_mtime)):
                time.sleep(1.02 - new.st_mtime % 1)
                staged.touch()
        staged.replace(target)
