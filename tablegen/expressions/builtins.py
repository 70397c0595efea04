"""What compiled expressions call: the built-in functions, the methods and the operators."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import islice
from typing import Any

from tablegen.diagnostics import UnplacedError, Warnings
from tablegen.expressions.budget import CHARACTERS, ENTRY, FLAG, NEW_ITEM, Budget
from tablegen.expressions.comparisons import Comparisons
from tablegen.expressions.operators import Operators, integers, modulo, power, shift
from tablegen.expressions.values import (
    BareName,
    FlagSet,
    Map,
    Member,
    Named,
    NamedList,
    Numeral,
    Record,
    show,
)
from tablegen.limits import LENGTH, fitting

TEXT_METHODS = frozenset(
    """capitalize count endswith find isdigit join lower removeprefix removesuffix replace split
    startswith strip upper""".split()  # noqa: SIM905
)
LIST_METHODS = frozenset({"count", "index"})
MAP_METHODS = frozenset({"get", "items", "keys", "values"})
_METHODS: dict[type, frozenset[str]] = {
    **dict.fromkeys((str, Member, Record, BareName, Numeral), TEXT_METHODS),
    NamedList: LIST_METHODS | {"get"},
    **dict.fromkeys((tuple, FlagSet), LIST_METHODS),
    Map: MAP_METHODS,
}
METHOD_NAMES = sorted(frozenset().union(*_METHODS.values()))
_AT_THE_ENDS = frozenset({"startswith", "endswith"})
_SHORT = 64
_PAIR = 12


def _popcount(number: int) -> int:
    integers("popcount()", number)
    if number < 0:
        raise UnplacedError(f"popcount() of the negative {number}")
    return number.bit_count()


def _bit_length(number: int) -> int:
    integers("bit_length()", number)
    return number.bit_length()


class Builtins:
    """The `functions` that expressions may name, and the operations that they are compiled to."""

    def __init__(self, budget: Budget, warnings: Warnings) -> None:
        self._budget = budget
        self.comparisons = comparisons = Comparisons(budget, warnings)
        self._operators = operators = Operators(budget, comparisons)
        each = operators.each
        self.functions: dict[str, Callable[..., Any]] = {
            "abs": abs,
            "all": lambda items: all(each(items)),
            "any": lambda items: any(each(items)),
            "bit_length": _bit_length,
            "bool": bool,
            "ceil_div": lambda left, right: -(-left // right),
            "dict": self._dict,
            "enumerate": lambda items, start=0: tuple(enumerate(each(items, _PAIR), start)),
            "hex": hex,
            "int": self._int,
            "len": len,
            "list": lambda items=(): tuple(each(items, 1)),
            "max": partial(self._extreme, max),
            "min": partial(self._extreme, min),
            "number": self._number,
            "popcount": _popcount,
            "range": self._range,
            "reversed": lambda items: tuple(reversed(each(items, 1))),
            "sorted": self._sorted,
            "str": lambda value: operators.text("%s", value),
            "sum": self._sum,
            "unique": self._unique,
            "zip": self._zip,
        }
        self.for_python: dict[str, Any] = {
            "__builtins__": {},
            **{f"builtin_{name}": function for name, function in self.functions.items()},
            "add": operators.add,
            "chain": comparisons.chain,
            "contains": comparisons.contains,
            "each": each,
            "equal": comparisons.equal,
            "formatted": operators.formatted,
            "fitting": fitting,
            "joined": operators.joined,
            "long_text": operators.long_text,
            "made": operators.made,
            "make_list": operators.make_list,
            "make_map": operators.make_map,
            "Map": Map,
            "method": self._method,
            "modulo": modulo,
            "multiply": operators.multiply,
            "numbers": operators.numbers,
            "power": power,
            "read": budget.read,
            "shift": shift,
            "text": operators.text,
            "until_too_long": lambda items: list(islice(items, LENGTH + 1)),
            "work": budget.work,
            "written_map": operators.written_map,
        }

    def _dict(self, pairs: Any = (), *, place: int) -> Map:
        self._operators.each(pairs)
        listed = tuple(pairs.items()) if isinstance(pairs, dict) else pairs
        return self._operators.make_map(listed, place)

    def _int(self, value: Any, *base: int) -> int:
        if type(value) is bool and not base:
            return +value
        if isinstance(value, Named):
            raise UnplacedError(f"int() would read the name {value}; use number()")
        if isinstance(value, str):
            self._budget.work(len(value))
        return fitting(int(value, *base))

    def _number(self, value: object) -> int:
        if isinstance(value, tuple):
            self._budget.work(FLAG * len(value))
            return reduce(int.__or__, map(self._number, value), 0)
        if isinstance(value, Member) or (isinstance(value, Record) and value.source.enum_members()):
            return int(value.rank(value))
        raise UnplacedError(f"{show(value)} has no number: it is not in an enum")

    def _range(self, *bounds: int) -> tuple[int, ...]:
        numbers = self._operators.numbers(*bounds)
        self._operators.reserve(len(numbers))
        # Python has the small numbers ready. A wide one is a larger object.
        widest = max(numbers.start, numbers.stop, key=abs)
        item = 1 if abs(widest) <= 256 else NEW_ITEM + widest.bit_length() // 32
        self._budget.work(item * len(numbers) + NEW_ITEM)
        return tuple(numbers)

    def _pay_to_order(self, items: Any, times: int) -> None:
        if isinstance(items, str):
            self._budget.work(times * len(items))
        elif isinstance(items, tuple | dict):
            extent = self._budget.extent(items if isinstance(items, tuple) else tuple(items))
            self._budget.work(times * extent.size * extent.slowness(ordered=True))

    def _extreme(self, choose: Callable[..., Any], *items: Any, **default: Any) -> Any:
        if len(items) != 2 or type(items[0]) is not int:
            self._pay_to_order(items[0] if len(items) == 1 else items, 1)
        return choose(*items, **default)

    def _sorted(self, items: Any, reverse: bool = False) -> tuple[Any, ...]:
        items = self._operators.each(items)
        self._pay_to_order(items, len(items).bit_length() // 2 + 1)
        return tuple(sorted(items, reverse=reverse))

    def _sum(self, items: Any, start: Any = 0) -> Any:
        items = self._operators.each(items)
        if type(start) is int and set(map(type, items)) == {int}:
            return fitting(sum(items, start))
        return reduce(self._operators.add, items, start)

    def _unique(self, items: Any) -> tuple[Any, ...]:
        self._operators.pay_for_keys(self._operators.each(items, 2))
        return tuple(dict.fromkeys(items))

    def _zip(self, *lists: Any) -> tuple[Any, ...]:
        rows = min(map(len, map(self._operators.each, lists)), default=0)
        self._budget.work(rows * (NEW_ITEM + 2 + len(lists)))
        return tuple(zip(*lists, strict=False))

    def _method(self, value: Any, name: str, *arguments: Any) -> Any:
        kind = type(value)
        if name not in _METHODS.get(kind, ()):
            raise UnplacedError(f"{show(value)} has no method '{name}'")
        if name == "get":
            if arguments:
                self._budget.read(arguments[0])
            return value.get(*arguments)
        if kind is Map:
            self._budget.work(len(value) * (ENTRY if name == "items" else 2))
            return tuple(getattr(value, name)(*arguments))
        if not isinstance(value, tuple):
            return self._text_method(value.text if kind is Numeral else value, name, arguments)
        if arguments:
            self.comparisons.search(value, name, arguments[0])
        return getattr(value, name)(*arguments)

    def _text_method(self, text: str, name: str, arguments: Sequence[Any]) -> Any:
        if name in _AT_THE_ENDS:
            return getattr(text, name)(*map(self._budget.read, arguments))
        if len(text) > _SHORT:
            self._budget.work(len(text) // (CHARACTERS // 2 if text.isascii() else 1))
        if name == "join" and len(arguments) == 1:
            arguments = (items := self._operators.texts(arguments[0]),)
            self._operators.reserve(sum(map(len, items)) + len(text) * len(items))
        elif name == "replace" and len(arguments) > 1:
            found = text.count(arguments[0])
            self._operators.reserve(found * len(arguments[1]))
            self._budget.work(found)
        elif name == "strip" and arguments and isinstance(arguments[0], str):
            self._budget.work((len(text) + 1) * len(arguments[0]) // CHARACTERS)
        result = getattr(text, name)(*arguments)
        if name == "split":
            self._budget.work((NEW_ITEM + 3) * len(result))
            return tuple(result)
        return self._operators.made(result) if name in ("join", "replace") else result
