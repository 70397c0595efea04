"""Data kept as text, which costs next to nothing to import, and read on first use."""

from __future__ import annotations

import gc

# `collections.abc` would import all of `collections`; this is the same module, already loaded.
from _collections_abc import Mapping

TYPE_CHECKING = False  # `typing` takes longer to import than this whole package.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, TypeVar

    K = TypeVar("K")
    V = TypeVar("V")

    from functools import cached_property as once
else:

    class once:
        """A cached property. Threads may each work it out, but all get the first one's value."""

        def __init__(self, method):
            self.method = method

        def __get__(self, instance, owner):
            if instance is None:
                return self
            value = without_collection(lambda: self.method(instance))
            return vars(instance).setdefault(self.method.__name__, value)


__all__ = ["Cells", "FrozenMap", "Json", "once", "without_collection"]

_BATCH = 1 << 15  # characters
_SMALL = {str(number): number for number in range(65)}  # Faster than `int`, for the usual sizes.


def without_collection(build: Callable[[], V]) -> V:
    """Call `build` with the garbage collector paused: it would search every new row in vain."""
    if not gc.isenabled():
        return build()
    try:
        gc.disable()
        return build()
    finally:
        gc.enable()


class FrozenMap(Mapping["K", "V"]):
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

    def read(self, cells: list[str]) -> Iterable[Any]:
        """Return the value of each cell."""
        import json

        distinct = list(set(cells))
        values = map(_converter(self._shape), json.loads(f"[{','.join(distinct)}]"))
        return _look_up(cells, dict(zip(distinct, values, strict=True)))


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

    def columns(self) -> list[Iterable[Any]]:
        """Return the values of each column."""
        return self._columns_of(self._text)

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """Return the values of each row."""
        from itertools import chain

        return chain.from_iterable(self._batches())

    def _batches(self) -> Iterator[Iterable[tuple[Any, ...]]]:
        # A batch reuses the memory of the one before, which is much faster than getting more.
        text, start = self._text, 0
        while start < len(text) - 1:
            end = text.index("\n", min(start + _BATCH, len(text) - 1))
            lines, start = text[start : end + 1], end
            columns = self._columns_of(lines)
            yield zip(*columns, strict=True) if columns else [()] * (len(lines) - 1)

    def _columns_of(self, lines: str) -> list[Iterable[Any]]:
        width = len(self._columns)
        cells = lines.replace("\n", "\t").split("\t") if width > 1 else lines.split("\n")
        return [_read(kind, cells[1 + at : -1 : width]) for at, kind in enumerate(self._columns)]


def _read(kind: Any, cells: list[str]) -> Iterable[Any]:
    if isinstance(kind, Json):
        return kind.read(cells)
    if kind is str:
        return cells
    if kind is bool:
        return map("true".__eq__, cells)
    if kind is not int:
        return _look_up(cells, kind._members.by_name)
    try:
        return _look_up(cells, _SMALL)
    except KeyError:
        return map(int, cells)


def _look_up(cells: list[str], values: dict[str, Any]) -> Iterable[Any]:
    from operator import itemgetter

    # `itemgetter` is the fastest way, but gives a tuple only for two keys or more.
    return itemgetter(*cells)(values) if len(cells) > 1 else [values[cell] for cell in cells]
