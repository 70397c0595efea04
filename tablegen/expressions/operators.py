"""The operators and the forms that make values, each of which pays for what it makes."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

from tablegen import limits
from tablegen.diagnostics import UnplacedError
from tablegen.expressions.budget import CHARACTERS, ENTRY, FLAG, NEW_ITEM, Budget
from tablegen.expressions.comparisons import Comparisons
from tablegen.expressions.values import BareName, Map, Member, Named, Numeral, Record, show
from tablegen.limits import HUGE, LOWEST, fitting

_PRINTABLE = frozenset({str, int, bool, Member, Record, BareName, Numeral})
_SPEC = (
    r"(?s)(.?(?P<align>[<>=^]))?(?P<sign>[-+ ]?#?0?)"
    r"(?P<width>[0-9]{0,9})(?P<base>[,_]?[bdoxX]?)s?"
)
# A longer result counts as so many combinations too.
_LONG = 1000
_SHORT_TEXT = 64


def integers(operator: str, *operands: object) -> None:
    """Refuse any other operand."""
    for operand in operands:
        if not isinstance(operand, int):
            raise UnplacedError(f"{operator} needs integers, not {show(operand)}")


def modulo(left: int, right: int) -> int:
    if isinstance(left, str):
        integers("'%'", left)
    return left % right


def shift(left: int, right: int) -> int:
    if type(left) is not int or type(right) is not int:
        integers("'<<'", left, right)
    return fitting(left << min(right, limits.INTEGER_BITS))


def power(left: int, right: int) -> int:
    integers("'**'", left, right)
    if right < 0:
        raise UnplacedError("a negative power is not an integer")
    if (left.bit_length() - 1) * right > limits.INTEGER_BITS:
        raise UnplacedError(limits.TOO_WIDE)
    return fitting(left**right)


class Operators:
    """What the forms of an expression are compiled to, comparisons and calls apart."""

    def __init__(self, budget: Budget, comparisons: Comparisons) -> None:
        self._budget, self._comparisons = budget, comparisons

    def each(self, items: Any, work: int = 0) -> Any:
        """Return something to loop over, having paid for its length and for `work` on each item."""
        if type(items) is not tuple and (
            isinstance(items, Named) or not isinstance(items, tuple | range | dict | str)
        ):
            raise UnplacedError(f"expected a list, not {show(items)}")
        self._budget.spend(len(items))
        if work:
            self._budget.work(work * len(items))
        return items

    def reserve(self, length: int) -> None:
        """Refuse a list or a text that would be too long."""
        if length > _LONG:
            if length > limits.LENGTH:
                raise UnplacedError(f"a list, string or range longer than {limits.LENGTH:,}")
            self._budget.spend(length)

    def made(self, value: Any) -> Any:
        """Return a list or a text that holds parts of others, having paid for it."""
        if not isinstance(value, str):
            self._budget.work(len(value) + NEW_ITEM)
        elif len(value) > _SHORT_TEXT:
            self._budget.work(len(value) // (CHARACTERS if value.isascii() else 1))
        return value

    def numbers(self, *bounds: int) -> range:
        """Return a range that is only looped over or searched, and so need not be made."""
        numbers = range(*bounds)
        if numbers[limits.LENGTH :]:
            self.reserve(limits.LENGTH + 1)
        return numbers

    def make_list(self, items: list[Any], work: int) -> tuple[Any, ...]:
        if len(items) > _LONG:
            self.reserve(len(items))
        self._budget.work(work * len(items) + NEW_ITEM)
        return tuple(items)

    def make_map(self, pairs: Sequence[Any], place: int) -> Map:
        """Return the map of a comprehension, or of `dict()`, in which the last of a key wins."""
        self.reserve(len(pairs))
        self._budget.work(ENTRY * (len(pairs) + 2))
        # `dict()` takes any two items for a pair, such as the keys of a map.
        self.pay_for_keys([next(iter(p)) for p in pairs if isinstance(p, tuple | dict) and p])
        result = Map(pairs)
        if len(result) < len(pairs):
            for key, value in pairs:
                if value is not result[key] and self._budget.read(value) != result[key]:
                    message = f"the key {show(key)} is repeated, and only its last value is kept"
                    self._comparisons.warn(message, place)
                    break
        return result

    def written_map(self, *entries: Any) -> Map:
        """Return `{a: b, **c}` for `(a, b), (c,)`. Only what is unpacked may repeat a key."""
        result, written = Map(), set[object]()
        self._budget.work(ENTRY * (len(entries) + 2))
        unpacked = [self._unpacked(entry[0]) for entry in entries if len(entry) == 1]
        if len(unpacked) > 1:
            limits.check_hashes(list(chain.from_iterable(unpacked)))
        for entry in entries:
            if len(entry) == 1:
                result.update(entry[0])
                continue
            key = self._budget.read(entry[0])
            if key in written:
                raise UnplacedError(f"the key {show(key)} is repeated in this map")
            written.add(key)
            result[key] = entry[1]
        self.reserve(len(result))
        return result

    def _unpacked(self, entries: Any) -> Any:
        if not isinstance(entries, dict):
            raise UnplacedError(f"expected a map, not {show(entries)}")
        self._budget.work(ENTRY * len(entries))
        self.pay_for_keys(entries)
        return entries

    def pay_for_keys(self, keys: Any) -> None:
        extent = self._budget.total(keys)
        self._budget.work(extent.size * extent.slowness())
        limits.check_hashes(keys)

    def add(self, left: Any, right: Any) -> Any:
        kind = type(left)
        if kind is not type(right) or kind is Numeral:
            if isinstance(left, int) and isinstance(right, int):
                return fitting(left + right)
            if {kind, type(right)} in ({int, Member}, {int, Record}):
                raise UnplacedError(f"cannot add {show(left)} and {show(right)}; use number()")
            if Numeral in (kind, type(right)):
                return self.text("%s%s", left, right)
        result = left + right
        if type(result) is int:
            return result if LOWEST < result < HUGE else fitting(result)
        if len(result) > _LONG:
            self.reserve(len(result))
        return self.made(result)

    def multiply(self, left: Any, right: Any) -> Any:
        if isinstance(left, int) and isinstance(right, int):
            return fitting(left * right)
        times, items = (left, right) if isinstance(left, int) else (right, left)
        integers("'*'", times)
        if isinstance(items, Named) or not isinstance(items, tuple | str):
            raise UnplacedError(f"cannot multiply {show(items)}")
        self.reserve(len(items) * times)
        return self.made(items * times)

    def joined(self, operand: Any) -> Any:
        """Return an operand of `|` or `&`, having paid if it is a map or a list of flags."""
        if type(operand) is not int:
            if isinstance(operand, dict):
                self._unpacked(operand)
            elif isinstance(operand, tuple):
                self._budget.work(FLAG * len(operand))
        return operand

    def text(self, pattern: str, *values: object) -> str:
        if not _PRINTABLE.issuperset(map(type, values)):
            other = next(value for value in values if type(value) not in _PRINTABLE)
            raise UnplacedError(f"cannot write {show(other)} as text")
        text = pattern % values
        if len(text) > _SHORT_TEXT:
            self.reserve(len(text))
            self.made(text)
        return text

    def long_text(self, pattern: str, *values: Any) -> str:
        """Do the same with so many values that the result must be refused before it is made."""
        if (length := sum(len(v) for v in values if isinstance(v, str))) > limits.LENGTH:
            self.reserve(length)
        return self.text(pattern, *values)

    def texts(self, items: Any) -> list[str]:
        """Return each item as text."""
        if set(map(type, self.each(items))) == {str}:
            return list(items)
        self._budget.work(24 * len(items))
        return [self.text("%s", item) for item in items]

    def formatted(self, value: Any, spec: str) -> str:
        parts = re.fullmatch(_SPEC, spec)
        if not parts:
            raise UnplacedError(f"unknown format '{spec}'")
        self.reserve(int(parts["width"] or 0))
        if type(value) is Numeral and not (parts["sign"] or parts["base"] or parts["align"] == "="):
            value = value.text  # Only a format that is for numbers alone makes it one.
        if type(value) not in _PRINTABLE:
            return self.text("%s", value)
        text: str = self.made(format(value, spec))
        return text
