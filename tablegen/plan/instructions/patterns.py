"""Patterns: a mask, and the bits that a word must have under it."""

from collections.abc import Iterator

from tablegen.model.instructions import syntax as s

Pattern = tuple[int, int]


def blocks(values: range, bits: s.Bits) -> Iterator[Pattern]:
    """Cut the values of some bits into runs that leave just their low bits free."""
    start = values.start
    while start < values.stop:
        size = 1 << (values.stop - start).bit_length() - 1
        size = min(size, start & -start) if start else size
        yield s.deposit(-size, bits), s.deposit(start, bits)
        start += size
