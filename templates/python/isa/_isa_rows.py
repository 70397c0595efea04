"""Arrays kept as text, of which a row is read when it is first needed."""

from __future__ import annotations

from functools import cached_property
from typing import TypeVar

_Row = TypeVar("_Row")
_Named = TypeVar("_Named", bound=tuple[int, ...])


class _Array(dict[int, _Row]):
    """A comma ends each row, and a row may have a label before a colon."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _rows(self) -> list[str]:
        return self._text.split(",")


class Numbers(_Array[int]):
    """An array of integers."""

    def __missing__(self, at: int) -> int:
        return self.setdefault(at, int(self._rows[at]))


class Rows(_Array[_Named]):
    """An array of named tuples of integers."""

    def __init__(self, row_type: type[_Named], text: str) -> None:
        super().__init__(text)
        self._row_type = row_type

    def __missing__(self, at: int) -> _Named:
        cells = map(int, self._rows[at].rpartition(":")[2].split())
        return self.setdefault(at, tuple.__new__(self._row_type, cells))
