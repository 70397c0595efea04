"""The allowances that stop runaway evaluation.

*Combinations* count what a loop or an axis tries. *Work* counts what one operation reads or makes,
in units of an item of a list or 8 characters: about 8 bytes, or 10 ns.
"""

from collections.abc import Collection
from typing import Any, NamedTuple, Self

from tablegen import limits
from tablegen.diagnostics import RunawayError
from tablegen.expressions.values import BareName, FlagSet, Map, Member, Numeral, Record

CHARACTERS = 8
# The work of making an item that is a new object, such as a number or a short list.
NEW_ITEM = 5
# That of making one entry of a map, and of reading one name in a list of flags.
ENTRY, FLAG = 12, 24

_NUMBERS = frozenset({int, bool, type(None), Numeral})
_TEXTS = frozenset({str, Member, Record, BareName})
# How many times slower than an integer a value is to compare or hash, and to put in order.
_SLOW = {Map: 16, Numeral: 16, FlagSet: 160}
_SLOW_TO_ORDER = _SLOW | {Member: 48, Record: 96, BareName: 96}
_WORTH_REMEMBERING = 64
_MOST_HELD = 8 * limits.LENGTH


class Measure(NamedTuple):
    """The size of a value, with a shared part counted at each use, and the types within it."""

    size: int
    types: frozenset[type]

    def slowness(self, ordered: bool = False) -> int:
        slow = _SLOW_TO_ORDER if ordered else _SLOW
        return max([slow.get(kind, 1) for kind in self.types], default=1)


class Budget:
    """How many more combinations the step that is running may try, and how much work it may do."""

    def __init__(self) -> None:
        self._left, self._work = limits.COMBINATIONS, limits.WORK
        self._outer: list[tuple[int, int]] = []
        self._kept = self._held = 0
        # Keeping each value keeps its id unique.
        self._extents: dict[int, tuple[Measure, Any]] = {}

    def renewed(self) -> Self:
        """Return a context that has a full allowance of its own."""
        return self

    def __enter__(self) -> None:
        self._outer.append((self._left, self._work + self._kept))
        self._left, self._work = limits.COMBINATIONS, limits.WORK - self._kept

    def __exit__(self, *_: object) -> None:
        self._left, self._work = self._outer.pop()
        self._work -= self._kept

    def spend(self, combinations: int) -> None:
        self._left -= combinations
        if self._left < 0:
            raise RunawayError(f"more than {limits.COMBINATIONS:,} combinations to try")

    def work(self, units: int) -> None:
        self._work -= units
        if self._work < 0:
            raise RunawayError(f"more than {limits.WORK:,} items to read or make")

    def allow(self, units: int) -> None:
        """Add to the work that this step may do, since it has come further."""
        self._work += units

    def keep(self, value: Any) -> None:
        """Take what this step made of `value` from every later allowance, since it stays."""
        spent = limits.WORK - self._kept - self._work
        if spent > limits.LENGTH // 100:
            self._kept += min(spent, NEW_ITEM * self.extent(value).size)

    def read(self, value: Any, ordered: bool = False) -> Any:
        """Return `value`, having paid for comparing or hashing all of it."""
        if type(value) is not int:
            if isinstance(value, str):
                self.work(len(value) // CHARACTERS)
            elif isinstance(value, tuple | dict):
                extent = self.extent(value)
                self.work(extent.size * extent.slowness(ordered))
        return value

    def check_size(self, value: Any) -> None:
        """Refuse a value that shares so much that it could never be written out."""
        if self.extent(value).size > limits.SIZE:
            raise RunawayError(limits.TOO_LARGE)

    def extent(self, value: Any) -> Measure:
        """Measure `value`, at the cost of each distinct part of it."""
        if not isinstance(value, tuple | dict):
            size = len(value) // CHARACTERS if isinstance(value, str) else 0
            return Measure(size, frozenset([type(value)]))
        if known := self._extents.get(id(value)):
            return known[0]
        size, types = self.total([*value, *value.values()] if isinstance(value, dict) else value)
        extent = Measure(size, types | {type(value)})
        if size > _WORTH_REMEMBERING:
            self._held += len(value) + _WORTH_REMEMBERING
            if self._held > _MOST_HELD:
                self._held = len(value)
                self._extents.clear()
            self._extents[id(value)] = extent, value
        return extent

    def total(self, items: Collection[Any]) -> Measure:
        """Measure some values together."""
        size, types = len(items), frozenset(map(type, items))
        self.work(2 * size)
        if types <= _NUMBERS:
            return Measure(size, types)
        if types <= _TEXTS:
            return Measure(size + sum(map(len, items)) // CHARACTERS, types)
        self.work(8 * size)
        for item in items:
            if isinstance(item, str):
                size += len(item) // CHARACTERS
            elif type(item) not in _NUMBERS:
                self.work(24)
                inner = self.extent(item)
                size, types = size + inner.size, types | inner.types
        return Measure(size, types)
