"""What compiled expressions call: built-ins, methods, and operators that refuse to run away."""

import re
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from tablegen import limits
from tablegen.evaluate.values import (
    BareName,
    FlagSet,
    Map,
    Member,
    Named,
    Names,
    Numeral,
    Problem,
    Record,
    as_text,
    show,
)
from tablegen.evaluate.work import Work

_HUGE = 1 << limits.INTEGER_BITS
_LOWEST = -_HUGE
_TOO_WIDE = f"an integer of more than {limits.INTEGER_BITS:,} bits"
_PRINTABLE = frozenset({str, int, bool, Member, Record, BareName, Numeral})
_SPEC = re.compile(r"(.?[<>=^])?[-+ ]?#?(?P<width>[0-9]{0,9})[,_]?[bdoxXs]?", re.DOTALL)
# Shorter results are not charged to the budget: it is there to stop a loop from filling memory.
_FREE_LENGTH = 1000
_SCANNED_PER_COMBINATION = 16

_TEXT_METHODS = """capitalize count endswith find isdigit join lower removeprefix removesuffix
    replace split startswith strip upper"""
_METHODS: dict[type, Sequence[str]] = {
    **dict.fromkeys((str, Member, Record, BareName), _TEXT_METHODS.split()),
    Names: ["count", "get", "index"],
    **dict.fromkeys((tuple, FlagSet), ("count", "index")),
    Map: ["get", "items", "keys", "values"],
}
METHOD_NAMES = sorted({name for names in _METHODS.values() for name in names})


def fitting(number: int) -> int:
    """Return `number`, unless it is too wide to compute with."""
    if _LOWEST < number < _HUGE:
        return number
    raise Problem(_TOO_WIDE)


def _integers(operator: str, *operands: object) -> None:
    for operand in operands:
        if not isinstance(operand, int):
            raise Problem(f"{operator} needs integers, not {show(operand)}")


def _modulo(left: int, right: int) -> int:
    if isinstance(left, str):
        _integers("'%'", left)
    return left % right


def _shift(left: int, right: int) -> int:
    _integers("'<<'", left, right)
    return fitting(left << min(right, limits.INTEGER_BITS))


def _power(left: int, right: int) -> int:
    _integers("'**'", left, right)
    if right < 0:
        raise Problem("a negative power is not an integer")
    if (left.bit_length() - 1) * right > limits.INTEGER_BITS:
        raise Problem(_TOO_WIDE)
    return fitting(left**right)


def _equal(left: object, right: object) -> bool:
    """Compare, refusing what could only ever be false."""
    if left == right:
        return True
    if type(left) is not type(right):
        for name, other in ((left, right), (right, left)):
            if isinstance(name, Named) and type(other) in (int, tuple):
                hint = "use number()" if type(other) is int else "use 'in'"
                raise Problem(f"{name} is a name, and never equals {show(other)}; {hint}")
    return False


def _number(value: object) -> int:
    if isinstance(value, tuple):
        return reduce(int.__or__, map(_number, value), 0)
    if isinstance(value, Member) or (isinstance(value, Record) and value.batch.of.enum()):
        return int(value.rank(value))
    raise Problem(f"{show(value)} has no number: it is not in an enum")


def _int(value: Any, *base: int) -> int:
    if type(value) is bool and not base:
        return +value
    if isinstance(value, Named):
        raise Problem(f"int() would read the name {value}; use number()")
    return fitting(int(value, *base))


def _popcount(number: int) -> int:
    _integers("popcount()", number)
    if number < 0:
        raise Problem(f"popcount() of the negative {number}")
    return number.bit_count()


def _bit_length(number: int) -> int:
    _integers("bit_length()", number)
    return number.bit_length()


def _ceil_div(left: int, right: int) -> int:
    return -(-left // right)


class Runtime:
    """The names that compiled expressions see, tied to one budget of work."""

    def __init__(self, work: Work) -> None:
        self._work = work
        each = self.each
        self.builtins: dict[str, Callable[..., Any]] = {
            "abs": abs,
            "all": lambda items: all(each(items)),
            "any": lambda items: any(each(items)),
            "bit_length": _bit_length,
            "bool": bool,
            "ceil_div": _ceil_div,
            "dict": lambda pairs=(): Map(each(pairs)),
            "enumerate": lambda items, start=0: tuple(enumerate(each(items), start)),
            "hex": hex,
            "int": _int,
            "len": len,
            "list": lambda items=(): tuple(each(items)),
            "max": max,
            "min": min,
            "number": _number,
            "popcount": _popcount,
            "range": self._range,
            "reversed": lambda items: tuple(reversed(each(items))),
            "sorted": lambda items, reverse=False: tuple(sorted(each(items), reverse=reverse)),
            "str": lambda value: self._text("%s", value),
            "sum": lambda items, start=0: reduce(self._add, each(items), start),
            "unique": lambda items: tuple(dict.fromkeys(each(items))),
            "zip": lambda *lists: tuple(zip(*map(each, lists), strict=False)),
        }
        self.names: dict[str, Any] = {
            "__builtins__": {},
            **{f"builtin_{name}": function for name, function in self.builtins.items()},
            "add": self._add,
            "contains": self._contains,
            "each": each,
            "equal": _equal,
            "formatted": self._formatted,
            "fitting": fitting,
            "make_list": lambda items: self._sized(tuple(items)),
            "make_map": lambda items: self._sized(Map(items)),
            "method": self._method,
            "modulo": _modulo,
            "multiply": self._multiply,
            "power": _power,
            "shift": _shift,
            "text": self._text,
        }

    def each(self, items: Any) -> Any:
        """Return something to loop over, having paid for its length."""
        if isinstance(items, Named) or not isinstance(items, tuple | dict | str):
            raise Problem(f"expected a list, not {show(items)}")
        self._work.spend(len(items))
        return items

    def _contains(self, item: object, items: Any) -> bool:
        if type(items) is tuple:
            self._work.spend(len(items) // _SCANNED_PER_COMBINATION)
        elif isinstance(items, Named) and isinstance(item, Named):
            raise Problem(f"{items} is one name, not a list; use '=='")
        return item in items

    def _reserve(self, length: int) -> None:
        if length > _FREE_LENGTH:
            if length > limits.LENGTH:
                raise Problem(f"a list, string or range longer than {limits.LENGTH:,}")
            self._work.spend(length)

    def _sized(self, value: Any) -> Any:
        self._reserve(len(value))
        return value

    def _range(self, *bounds: int) -> tuple[int, ...]:
        numbers = range(*bounds)
        self._reserve(len(numbers[: limits.LENGTH + 1]))
        return tuple(numbers)

    def _add(self, left: Any, right: Any) -> Any:
        if isinstance(left, int) and isinstance(right, int):
            return total if _LOWEST < (total := left + right) < _HUGE else fitting(total)
        if {type(left), type(right)} in ({int, Member}, {int, Record}):
            raise Problem(f"cannot add {show(left)} and {show(right)}; use number()")
        if Numeral in (type(left), type(right)):
            return self._text("%s%s", left, right)
        return self._sized(left + right)

    def _multiply(self, left: Any, right: Any) -> Any:
        if isinstance(left, int) and isinstance(right, int):
            return total if _LOWEST < (total := left * right) < _HUGE else fitting(total)
        times, items = (left, right) if isinstance(left, int) else (right, left)
        _integers("'*'", times)
        if isinstance(items, Named) or not isinstance(items, tuple | str):
            raise Problem(f"cannot multiply {show(items)}")
        self._reserve(len(items) * times)
        return items * times

    def _text(self, pattern: str, *values: object) -> str:
        if not _PRINTABLE.issuperset(map(type, values)):
            other = next(value for value in values if type(value) not in _PRINTABLE)
            raise Problem(f"cannot write {show(other)} as text")
        text = pattern % values
        return text if len(text) <= _FREE_LENGTH else self._sized(text)

    def _formatted(self, value: object, spec: str) -> str:
        parts = _SPEC.fullmatch(spec)
        if not parts:
            raise Problem(f"unknown format '{spec}'")
        self._reserve(int(parts["width"] or 0))
        return format(value, spec) if type(value) in _PRINTABLE else self._text("%s", value)

    def _method(self, value: Any, name: str, *arguments: Any) -> Any:
        value = as_text(value)
        if name not in _METHODS.get(type(value), ()):
            raise Problem(f"{show(value)} has no method '{name}'")
        if name == "join" and len(arguments) == 1:
            arguments = ([self._text("%s", item) for item in self.each(arguments[0])],)
            self._reserve(sum(len(item) + len(value) for item in arguments[0]))
        elif name == "replace" and len(arguments) > 1:
            self._reserve(value.count(arguments[0]) * len(arguments[1]))
        result = getattr(value, name)(*arguments)
        return tuple(result) if name in ("split", "items", "keys", "values") else result
