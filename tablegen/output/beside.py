"""Runs some work on another core, in a copy of this process.

That only saves time. Whatever goes wrong there, the caller gets None and does the work itself, so
every message comes from this process and in the usual order.
"""

import os
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TypeVar, cast

_T = TypeVar("_T")


def has_another_core() -> bool:
    """Say whether `beside` can gain anything here."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return hasattr(os, "fork") and (cores or 1) > 1


@contextmanager
def beside(work: Callable[[], _T | None]) -> Iterator[Callable[[], _T | None]]:
    """Start `work`, and give a function that waits for its result. It ends with the block."""
    reader, writer = os.pipe()
    child = None
    with suppress(OSError):  # There is no room for another process.
        child = os.fork()
    if child == 0:
        _answer(work, reader, writer)
    os.close(writer)
    try:
        with open(reader, "rb") as answer:

            def result() -> _T | None:
                with suppress(EOFError, pickle.UnpicklingError):
                    return cast(_T | None, pickle.load(answer))
                return None

            yield result
    finally:
        if child:
            with suppress(OSError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def _answer(work: Callable[[], object], reader: int, writer: int) -> NoReturn:
    try:
        os.close(reader)  # Or it would wait forever for a parent that was killed.
        with open(writer, "wb") as answer:
            pickle.dump(work(), answer)
    finally:
        os._exit(0)  # With no traceback, and without flushing what the parent has yet to print.
