"""Data kept as text, which costs next to nothing to import, and read on first use."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar, cast

K = TypeVar("K")
V = TypeVar("V")


class once(Generic[V]):
    """A cached property. Threads may each work it out, but all get the first one's value.

    From Python 3.12 on, `cached_property` could give each thread enum members of its own.
    """

    def __init__(self, method: Callable[[Any], V]) -> None:
        self._method = method

    def __get__(self, instance: object, owner: type) -> V:
        if instance is None:
            return cast(V, self)
        return cast(V, vars(instance).setdefault(self._method.__name__, self._method(instance)))


class FrozenMap(Mapping[K, V]):
    """A mapping that never changes."""

    def __init__(self, items: Iterable[tuple[K, V]]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


class Json:
    """A column whose cells are JSON, in which a map is a list of pairs.

    A shape is `int`, `bool`, `str`, an enum, `[item]` or `{key: item}`; any of them may be null.
    """

    def __init__(self, shape: Any) -> None:
        self._shape = shape

    def values_of(self, cells: Iterable[str]) -> dict[str, Any]:
        """Return the value of each distinct cell."""
        distinct = list(set(cells))
        values = map(_converter(self._shape), json.loads(f"[{','.join(distinct)}]"))
        return dict(zip(distinct, values, strict=True))


def _converter(shape: Any) -> Callable[[Any], Any]:
    if isinstance(shape, list):
        item = _converter(shape[0])
        return lambda value: None if value is None else tuple(map(item, value))
    if isinstance(shape, dict):
        key, item = map(_converter, *shape.items())
        return lambda pairs: (
            None if pairs is None else FrozenMap((key(k), item(v)) for k, v in pairs)
        )
    convert = shape if shape in (int, bool, str) else shape._members.from_cell
    return lambda value: None if value is None else convert(value)


class Cells:
    """A row on each line, with a tab between cells. A column is `Json`, or a type spelled bare."""

    def __init__(self, columns: list[Any], text: str) -> None:
        self._columns = columns
        self._text = text  # It starts and ends with a newline.

    def columns(self) -> list[list[Any]]:
        """Return the values of each column."""
        width = len(self._columns)
        cells = self._text.replace("\n", "\t").split("\t")
        return [_read(kind, cells[1 + at : -1 : width]) for at, kind in enumerate(self._columns)]

    def rows(self) -> Iterable[tuple[Any, ...]]:
        """Return the values of each row."""
        if not self._columns:
            return [()] * (len(self._text) - 1)
        return zip(*self.columns(), strict=True)


def _read(kind: Any, cells: list[str]) -> list[Any]:
    if kind is str:
        return cells
    if kind in (int, bool):
        kind = Json(kind)
    values = kind.values_of(cells) if isinstance(kind, Json) else kind._members.by_name
    return list(map(values.__getitem__, cells))
