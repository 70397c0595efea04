"""Arrays kept as text, of which a row is read when it is first needed.

An array is cut into sections, each after its name between two marks. A position is written as the
name of a section plus an offset, such as `k_03fa+2`, so that a new row changes few lines.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, repeat
from typing import Any, TypeVar

_Row = TypeVar("_Row")
_Named = TypeVar("_Named", bound=tuple[int, ...])
# Each array that has sections, by the letter that starts their names.
_BY_LETTER: dict[str, _Array[Any]] = {}


class _Array(dict[int, _Row]):
    """A comma ends each row, and a row may have a label before a colon."""

    _MARK = "|"

    def __init__(self, letter: str, text: str) -> None:
        self._text, self._rows = text, dict[int, str]()
        _BY_LETTER[letter] = self

    def _lengths(self, sections: list[str]) -> Iterator[int]:
        return map(str.count, sections, repeat(","))

    @cached_property
    def _sections(self) -> tuple[list[str], list[int], dict[str, int]]:
        """The text of each section, its start, and the starts by name."""
        parts = self._text.split(self._MARK)
        starts = [0, *accumulate(self._lengths(parts[::2]))]
        return parts[::2], starts, dict(zip(parts[1::2], starts[1:], strict=False))

    def _open(self, at: int) -> str:
        """Cut the section that holds `at` into rows, and return that row."""
        texts, starts, _ = self._sections
        section = bisect_right(starts, at) - 1
        self._rows.update(enumerate(texts[section].split(",")[:-1], starts[section]))
        return self._rows[at]


class _Cells(dict[str, int]):
    """The number that each cell stands for."""

    def __missing__(self, cell: str) -> int:
        name, _, offset = cell.partition("+")
        if "_" not in name:
            return self.setdefault(cell, int(cell))
        _, _, starts = _BY_LETTER[name[0]]._sections
        return self.setdefault(cell, starts[name] + int(offset or 0))


_number = _Cells().__getitem__


class Numbers(_Array[int]):
    """An array of integers."""

    def __missing__(self, at: int) -> int:
        return self.setdefault(at, _number((self._rows.get(at) or self._open(at)).strip()))


class Rows(_Array[_Named]):
    """An array of named tuples of integers."""

    def __init__(self, row_type: type[_Named], letter: str, text: str) -> None:
        super().__init__(letter, text)
        self._row_type = row_type

    def __missing__(self, at: int) -> _Named:
        row = self._rows.get(at) or self._open(at)
        cells = map(_number, row.rpartition(":")[2].split())
        return self.setdefault(at, tuple.__new__(self._row_type, cells))


class Texts(_Array[str]):
    """Texts, each ended by a NUL. A position counts characters."""

    # A text may hold any character but NUL.
    _MARK = "|\0\0"

    def _lengths(self, sections: list[str]) -> Iterator[int]:
        return map(len, sections)

    def every(self) -> list[str]:
        return "".join(self._sections[0]).split("\0")

    def __missing__(self, at: int) -> str:
        texts, starts, _ = self._sections
        section = bisect_right(starts, at) - 1
        return self.setdefault(at, texts[section][at - starts[section] :].partition("\0")[0])
