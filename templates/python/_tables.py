"""Rows, tables, and the dicts behind lookups."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple, Protocol, TypeVar, overload

from ._cells import Cells, once

R = TypeVar("R", bound=NamedTuple)
T_co = TypeVar("T_co", covariant=True)
Get = Callable[..., T_co]


class Chain(Protocol[T_co]):
    """Nested dicts. Each `get` but the last has a default."""

    @overload
    def get(self, key: object, /) -> T_co: ...
    @overload
    def get(self, key: object, default: object, /) -> Chain[T_co]: ...


class Table(Sequence[R]):
    """Rows, in table order."""

    def __init__(self, row: type[R], cells: Cells) -> None:
        self._row = row
        self._cells = cells

    @once
    def _rows(self) -> tuple[R, ...]:
        # What `_make` does, without a call to Python code for each row.
        return tuple(map(tuple.__new__, repeat(self._row), self._cells.rows()))

    @overload
    def __getitem__(self, at: int) -> R: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[R, ...]: ...
    def __getitem__(self, at: int | slice) -> R | tuple[R, ...]:
        return self._rows[at]

    def __iter__(self) -> Iterator[R]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return f"<table of {len(self)} {self._row.__name__}>"


_LOWER = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


def fold(text: str) -> str:
    """Return `text` with its ASCII letters, and no others, in lower case."""
    return text.lower() if text.isascii() else text.translate(_LOWER)


class _Lookup:
    """Stands in for the `get` of a dict that is not built yet.

    The first call builds the dict, and puts its `get` in this object's place among the globals of
    the module. From then on a lookup costs nothing for having been lazy.
    """

    def __init__(self, module: dict[str, Any], name: str) -> None:
        self._module = module
        self._name = name

    def __call__(self, key: object, default: object = None) -> Any:
        get = self._module[self._name] = self._build().get
        return get(key, default)

    def _build(self) -> dict[Any, Any]:
        raise NotImplementedError


class Index(_Lookup):
    """Finds the first row that has a key or, with `every`, all of them.

    Args:
        key: The positions of the key's columns. The key of several is a tuple.
        folded: Those of them whose text is compared without regard to case.
        listed: The first of them is a list, and a row is found under each of its items.
    """

    def __init__(
        self,
        module: dict[str, Any],
        name: str,
        table: Table[Any],
        key: list[int],
        *,
        folded: Sequence[int] = (),
        optional: bool = False,
        listed: bool = False,
        every: bool = False,
    ) -> None:
        super().__init__(module, name)
        self._table, self._key, self._folded = table, key, folded
        self._optional, self._listed, self._every = optional, listed, every

    def _build(self) -> dict[Any, Any]:
        rows: Sequence[Any] = self._table._rows
        if self._optional:
            rows = [row for row in rows if all(row[at] is not None for at in self._key)]
        if not self._every:
            rows = rows[::-1]  # Of rows that share a key, a dict keeps the one it is given last.
        keys: Iterable[Any] = map(itemgetter(*self._key), rows)
        if self._listed:
            first, *rest = self._key
            keys = [(item, *(row[at] for at in rest)) for row in rows for item in row[first]]
            keys = keys if rest else map(itemgetter(0), keys)
            rows = [row for row in rows for _ in row[first]]
        elif self._folded:
            columns = [map(itemgetter(at), rows) for at in self._key]
            for place, at in enumerate(self._key):
                if at in self._folded:
                    columns[place] = map(fold, columns[place])
            keys = zip(*columns, strict=True) if len(columns) > 1 else columns[0]
        if not self._every:
            return dict(zip(keys, rows, strict=True))
        groups: dict[Any, list[Any]] = {}
        for key, row in zip(keys, rows, strict=True):
            groups.setdefault(key, []).append(row)
        return {key: tuple(group) for key, group in groups.items()}


# Where an argument without a result leads. It stays empty.
MISS: dict[Any, Any] = {}


class Function(_Lookup):
    """Finds a result through nested dicts, one for each argument. Equal dicts are shared.

    Args:
        row: The type of a result, or None if it is a single value.
        levels: For each argument, its dicts. Each maps a value to a line of the next level, or of
            `results` after the last. Lines count from 1.
    """

    def __init__(
        self,
        module: dict[str, Any],
        name: str,
        row: type[NamedTuple] | None,
        levels: list[Cells],
        results: Cells,
    ) -> None:
        super().__init__(module, name)
        self._row, self._levels, self._results = row, levels, results

    def _build(self) -> dict[Any, Any]:
        make = self._row._make if self._row else itemgetter(0)
        below: list[Any] = list(map(make, self._results.rows()))
        for level in reversed(self._levels):
            nodes = level.columns()[0]
            below = [{value: below[line - 1] for value, line in node.items()} for node in nodes]
        root: dict[Any, Any] = below[0] if below else MISS
        return root
