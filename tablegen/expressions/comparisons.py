"""`==`, `in` and their kin, which pay for what they read and refuse what could never hold."""

import operator
from collections.abc import Callable
from typing import Any

from tablegen.diagnostics import Span, UnplacedError, Warnings
from tablegen.expressions.budget import CHARACTERS, FLAG, Budget
from tablegen.expressions.values import (
    FlagSet,
    Member,
    Named,
    NamedList,
    Numeral,
    Record,
    never_equal,
    refuse_numbers,
    show,
)

Place = Callable[[], Span]

_SCANNED_PER_COMBINATION = 16
_SHORT_TEXT = 64
# The work of comparing a member or a record with text.
_NAME = 4
_QUICK = frozenset({int, bool, type(None), Member, Record})
_OWNED = frozenset({Member, Record})
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def unrelated(one: str, other: str) -> str:
    """Return the warning for comparing the records of two classes."""
    return (
        f"{one} and {other} are unrelated, so this compares only names;"
        " if that is meant, write '.name'"
    )


class Comparisons:
    """Each method that takes a `place` may warn there. It is a position in `places`."""

    def __init__(self, budget: Budget, warnings: Warnings) -> None:
        self._budget, self._warnings = budget, warnings
        self.places: list[Place | None] = []

    def warn(self, message: str, place: int) -> None:
        """Warn of a place, unless that has been done."""
        if find := self.places[place]:
            self.places[place] = None
            self._warnings.add(message, find())

    def equal(self, left: Any, right: Any, place: int) -> bool:
        if left is right:
            return True
        kind = type(left)
        if kind is not type(right):
            return self._unlike(left, right, place)
        if kind is int or (kind is str and len(left) < _SHORT_TEXT):
            return left == right  # type: ignore[no-any-return]
        if kind not in _QUICK:
            return self._whole(left, right)
        if left != right:
            return False
        self._check_kin(left, right, place)
        return True

    def _unlike(self, left: Any, right: Any, place: int) -> bool:
        if isinstance(left, tuple) and isinstance(right, tuple):
            return self._whole(left, right)
        if isinstance(left, str) and len(left) > _SHORT_TEXT:
            self._budget.read(left)
        if left == right:
            self._check_kin(left, right, place)
            return True
        for name, other in ((left, right), (right, left)):
            if isinstance(name, Named) and type(other) in (int, tuple):
                raise never_equal(name, other)
        return False

    def _whole(self, left: Any, right: Any) -> bool:
        """Compare two lists, maps or texts."""
        if FlagSet in (type(left), type(right)):
            self._budget.work(FLAG * (len(left) + len(right)))
            return bool(left == right)
        if hasattr(left, "__len__") and len(left) != len(right):
            return False
        if self._budget.read(left) == right:
            return True
        extents = map(self._budget.extent, (left, right))
        if isinstance(left, tuple) and any(Member in extent.types for extent in extents):
            while isinstance(left, tuple) and isinstance(right, tuple):
                self._budget.work(4 * len(left))
                pairs = zip(left, right, strict=False)
                left, right = next(((a, b) for a, b in pairs if a != b), (None, None))
            refuse_numbers(left, (right,))
        elif isinstance(left, dict) and isinstance(right, dict):
            refuse_numbers(next(iter(left)), tuple(right))
        return False

    def _check_kin(self, left: Any, right: Any, place: int) -> None:
        if type(left) in _OWNED and type(right) in _OWNED:
            one, other = left.kin(), right.kin()
            if one and other and one != other:
                self.warn(unrelated(one, other), place)

    def contains(self, item: Any, items: Any, place: int) -> bool:
        kind = type(items)
        if kind is tuple:
            if len(items) >= _SCANNED_PER_COMBINATION or type(item) not in _QUICK:
                self._budget.spend(len(items) // _SCANNED_PER_COMBINATION)
                self._pay_for_slow_search(item, items)
            if item in items:
                if type(item) in _OWNED and (found := items[items.index(item)]) is not item:
                    self._check_kin(item, found, place)
                return True
            if items and type(items[0]) is not type(item):
                refuse_numbers(item, items)
            return False
        if kind is range:
            if type(item) is int:
                return item in items
            self._budget.work(len(items))
            return self.contains(item, tuple(items), place)
        if kind is FlagSet or kind is NamedList:
            return self._among_names(item, items, place)
        if isinstance(items, str):
            if isinstance(items, Named) and isinstance(item, Named):
                raise UnplacedError(f"{items} is one name, not a list; use '=='")
            self._budget.read(items)
        return (item if type(item) in _QUICK else self._budget.read(item)) in items

    def _among_names(self, item: Any, items: FlagSet | NamedList, place: int) -> bool:
        names = items.enum if isinstance(items, FlagSet) else items
        if type(item) not in _QUICK:
            self._budget.read(item)
        if names.flags and isinstance(item, tuple):
            return all(flag in items for flag in FlagSet(item, names))
        found = names.get(item)
        if found is None:
            return False
        if found is not item:
            self._check_kin(item, found, place)
        # The flag that is 0 is the empty set, which every set holds.
        return items is names or not found.f_value or found in items

    def _pay_for_slow_search(self, item: Any, items: tuple[Any, ...]) -> None:
        """Pay what a search costs beyond one quick comparison with each of `items`."""
        is_quick = type(item) in _QUICK or (type(item) is str and len(item) < _SHORT_TEXT)
        if not items or (is_quick and type(items[0]) not in (FlagSet, Numeral)):
            return
        one, every = self._budget.extent(item), self._budget.extent(items)
        slowness = max(one.slowness(), every.slowness())
        if slowness > 1 or one.size > CHARACTERS or isinstance(item, tuple):
            self._budget.work(slowness * min(every.size, len(items) * (one.size + 1)))

    def search(self, items: tuple[Any, ...], method: str, item: Any) -> None:
        """Pay for `items.count(item)` or `items.index(item)`, and refuse it as `in` would."""
        self._pay_for_slow_search(item, items)
        refuse_numbers(item, items)
        each = _NAME if items and isinstance(items[0], Named) else 1
        if method == "count":
            self._budget.work(each * len(items))
        elif item in items:
            self._budget.work(2 * each * items.index(item))
        else:
            raise UnplacedError(f"{show(item)} is not in {show(items)}")

    def chain(self, left: Any, place: int, *links: tuple[str, Callable[[], Any]]) -> bool:
        """Compare as `a == b < c` does, which works out `c` only if `a == b`."""
        for symbol, operand in links:
            right = operand()
            if symbol in _ORDERS:
                holds = _ORDERS[symbol](self._budget.read(left, True), right)
            elif symbol in ("==", "!="):
                holds = self.equal(left, right, place) == (symbol == "==")
            elif symbol in ("in", "not in"):
                holds = self.contains(left, right, place) == (symbol == "in")
            else:
                holds = (left is right) == (symbol == "is")
            if not holds:
                return False
            left = right
        return True
