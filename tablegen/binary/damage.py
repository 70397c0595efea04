"""Reads bytes at offsets that a file gives, and says so where they are not there."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tablegen import limits
from tablegen.diagnostics import error


class DamageError(ValueError):
    """A file breaks the rules of its format. Whoever knows the file's name adds that."""


class EntryBudget:
    """How many entries of tables may still be read. Each takes far more memory than its bytes.

    A file that is not compressed never runs out, since it is given the `size` that it has on disk.
    """

    def __init__(self, size: int) -> None:
        self._left = self._most = limits.TABLE_ENTRIES + size // 4

    def spend(self, count: int) -> None:
        self._left -= count
        if self._left < 0:
            raise DamageError(f"its tables have more than {self._most:,} entries")


def part(data: memoryview, at: int, size: int, what: str) -> memoryview:
    """Return `size` bytes from `at` on, which hold `what`."""
    if not 0 <= at <= at + size <= len(data):
        needs = f"{what} needs {size:,} bytes at {at:#x}"
        raise DamageError(f"{needs}, and the end is at {len(data):#x}")
    return data[at : at + size]


def unpack(shape: str, data: memoryview, at: int, what: str) -> tuple[Any, ...]:
    """Return the numbers at `at`, in a format of `struct`."""
    return struct.unpack(shape, part(data, at, struct.calcsize(shape), what))


def name_of(raw: bytes | memoryview) -> str:
    """Return a name from a file as text that is safe to print on one line."""
    text = str(raw, "utf-8", "backslashreplace")
    return text if text.isprintable() else ascii(text)[1:-1]


@contextmanager
def reading(name: str, what: str) -> Iterator[None]:
    """Turn damage into an error about the file `name`, which is `what`."""
    try:
        yield
    except DamageError as damage:
        raise error(f"'{name}' is {what} that is cut short or damaged: {damage}") from None
