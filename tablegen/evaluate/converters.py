"""Types at work: each converter reads a scalar, and checks a computed value, as one type."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tablegen import limits
from tablegen.errors import TablegenError, suggest
from tablegen.evaluate.runtime import fitting
from tablegen.evaluate.values import (
    MOST_REMEMBERED,
    FlagSet,
    Map,
    Member,
    Named,
    Names,
    Numeral,
    Problem,
    Record,
    map_distinct,
    show,
)
from tablegen.evaluate.work import Work
from tablegen.model import IntType
from tablegen.syntax.nodes import TRUTHS, Scalar

_INTEGER = re.compile(
    r"[-+]?(0[xX](_?[0-9a-fA-F])+|0[bB](_?[01])+|0[oO](_?[0-7])+|0|[1-9](_?[0-9])*)"
)
_LEADING_ZERO = re.compile(r"[-+]?0[0-9_]*[0-9]")
_BASE_60 = re.compile(r"[-+]?[0-9]+(:[0-5]?[0-9])+")


def _integer(text: str) -> int | None:
    """Return the number that `text` spells, refusing what YAML readers disagree on."""
    if _INTEGER.fullmatch(text):
        # A spelling this long is too wide in any base, and Python refuses to read it.
        return fitting(int(text[: 2 * limits.INTEGER_BITS + 3].rstrip("_"), 0))
    if _LEADING_ZERO.fullmatch(text):
        digits = text.lstrip("+-").replace("_", "").lstrip("0") or "0"
        raise Problem(f"'{text}' could be decimal or octal; write {digits} or 0o{digits}")
    if _BASE_60.fullmatch(text):
        raise Problem(f"'{text}' is a number in base 60 to some YAML readers; write it in decimal")
    return None


class Converter:
    """Takes any value, and reads a scalar as what it looks like."""

    expected = "a value"

    def one(self, value: Any) -> Any:
        """Return `value` as this type holds it, or raise `Problem`."""
        return value

    def many(self, values: Sequence[Any]) -> Sequence[Any]:
        """Do the same to a column."""
        return list(map(self.one, values))

    def read(self, scalar: Scalar) -> Any:
        """Return the value that a literal stands for."""
        text = scalar.literal
        if not scalar.plain:
            return Numeral(_integer(text) or 0, text) if _INTEGER.fullmatch(text) else text
        if scalar.is_null:
            return None
        if text.lower() in ("true", "false"):
            return scalar.truth
        try:
            number = _integer(text)
        except Problem as problem:
            raise Problem(f"{problem.args[0]}, or quote it if it is text") from None
        return text if number is None else number

    def item(self) -> "Converter":
        """Return the converter of the items of a written list."""
        if type(self) is not Converter:
            raise Problem(f"expected {self.expected}, not a list")
        return self

    def entry(self, key: Scalar) -> "tuple[Any, Converter]":
        """Return the key of one entry of a written mapping, and the converter of its value."""
        if type(self) is not Converter:
            raise Problem(f"expected {self.expected}, not a mapping")
        return key.text if key.is_null else self.read(key), self

    def wrong(self, value: object) -> Problem:
        return Problem(f"expected {self.expected}, not {show(value)}")


class Integer(Converter):
    def __init__(self, type_: IntType | None) -> None:
        self._name = str(type_ or "64 bits")
        self._lowest = type_.lowest if type_ else -(1 << 63)
        self._highest = type_.highest if type_ else (1 << 64) - 1
        self.expected = f"an integer ({type_})" if type_ else "an integer"

    def one(self, value: Any) -> int:
        if isinstance(value, bool) or not isinstance(value, int):
            raise self.wrong(value)
        return self._within(int(value), None)

    def many(self, values: Sequence[Any]) -> Sequence[Any]:
        exact = set(map(type, values)) == {int}
        if exact and self._lowest <= min(values) and max(values) <= self._highest:
            return values
        return super().many(values)

    def read(self, scalar: Scalar) -> int:
        return self.parse(scalar.text)

    def parse(self, text: str) -> int:
        number = _integer(text.strip())
        if number is None:
            raise self.wrong(text)
        return self._within(number, text)

    def _within(self, number: int, spelling: str | None) -> int:
        if self._lowest <= number <= self._highest:
            return number
        shown = spelling or (f"{number} ({number:#x})" if number > 9 else number)
        raise Problem(f"{shown} does not fit {self._name} ({self._lowest} to {self._highest})")


class Boolean(Converter):
    expected = "true or false"

    def one(self, value: Any) -> bool:
        if value is True or value is False:
            return value
        raise self.wrong(value)

    def read(self, scalar: Scalar) -> bool:
        return self.parse(scalar.text)

    def parse(self, text: str) -> bool:
        return self.one(TRUTHS.get(text.lower(), text))


class Condition(Boolean):
    def read(self, scalar: Scalar) -> bool:
        if scalar.truth is None:
            raise Problem("a condition is an expression, so it starts with '='")
        return scalar.truth


class String(Converter):
    expected = "text"

    def one(self, value: Any) -> str:
        if isinstance(value, str):
            return value.f_name if isinstance(value, Named) else value
        if isinstance(value, Numeral):
            return value.text
        raise self.wrong(value)

    def many(self, values: Sequence[Any]) -> Sequence[Any]:
        return values if set(map(type, values)) == {str} else super().many(values)

    def read(self, scalar: Scalar) -> str:
        if len(scalar.text) > limits.LENGTH:
            raise Problem(f"a string longer than {limits.LENGTH:,}")
        return scalar.literal


class OneOf(Converter):
    """A member of an enum, or a record of a class."""

    def __init__(self, owner: str, noun: str, names: Callable[[], Names]) -> None:
        self._names, self._owner, self.expected = names, owner, f"a {noun} of {owner}"

    def one(self, value: Any) -> Any:
        # Asking for the whole class could be a cycle, when one of its expansions is the asker.
        if isinstance(value, Record) and self._owner in value.batch.of.lineage():
            return value
        return self._names().find(value)

    def many(self, values: Sequence[Any]) -> Sequence[Any]:
        if not all(issubclass(kind, str) for kind in set(map(type, values))):
            return super().many(values)
        found = {value: self.one(value) for value in dict.fromkeys(values)}
        return list(map(found.__getitem__, values))

    def read(self, scalar: Scalar) -> Any:
        return self._names().find(scalar.literal)

    def has(self, name: str) -> bool:
        try:
            return name in self._names()
        except TablegenError:
            return False  # Its class is being made, and `null` should not make that a cycle.


class ListOf(Converter):
    def __init__(self, item: Converter, work: Work) -> None:
        self._item, self._work, self.expected = item, work, "a list"

    def one(self, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, tuple):
            raise self.wrong(value)
        self._work.spend(len(value))
        return tuple(value if type(self._item) is Converter else map(self._item.one, value))

    def many(self, values: Sequence[Any]) -> Sequence[Any]:
        return map_distinct(self.one, values)

    def read(self, scalar: Scalar) -> tuple[Any, ...]:
        if scalar.plain and not scalar.text:
            return ()
        hint = "; an expression starts with '='" if re.search(r"^[A-Z]|\(", scalar.text) else ""
        raise Problem(f"expected a list, not {show(scalar.text)}{hint}")

    def item(self) -> Converter:
        return self._item


class Flags(Converter):
    def __init__(self, enum: str, members: Callable[[], Names]) -> None:
        self._members, self._member = members, OneOf(enum, "member", members)
        self.expected = f"members of {enum}"

    def one(self, value: Any) -> FlagSet:
        return FlagSet(value, self._members())

    def many(self, values: Sequence[Any]) -> Sequence[Any]:
        return map_distinct(self.one, values)

    def read(self, scalar: Scalar) -> FlagSet:
        return self.one(scalar.literal or ())

    def item(self) -> Converter:
        return self._member


class Optional(Converter):
    def __init__(self, item: Converter) -> None:
        self._item, self.expected = item, item.expected

    def one(self, value: Any) -> Any:
        return None if value is None else self._item.one(value)

    def read(self, scalar: Scalar) -> Any:
        if not scalar.is_null:
            return self._item.read(scalar)
        item, text = self._item, scalar.text
        if isinstance(item, OneOf) and text.isalpha() and item.has(text):
            raise Problem(f"'{text}' is ambiguous; quote the name, or write ~ for none")
        return None

    def item(self) -> Converter:
        return self._item.item()

    def entry(self, key: Scalar) -> tuple[Any, Converter]:
        return self._item.entry(key)


class MapOf(Converter):
    expected = "a mapping"

    def __init__(self, key: Converter, item: Converter) -> None:
        self._key, self._item = key, item

    def one(self, value: Any) -> Map:
        if not isinstance(value, dict):
            raise self.wrong(value)
        result = Map({self._key.one(key): self._item.one(item) for key, item in value.items()})
        if len({key.f_value if type(key) is Member else key for key in result}) < len(value):
            raise Problem(f"two keys of {show(value)} stand for the same")
        return result

    def read(self, scalar: Scalar) -> Map:
        return self.one(Map() if scalar.plain and not scalar.text else scalar.text)

    def entry(self, key: Scalar) -> tuple[Any, Converter]:
        return self._key.read(key), self._item


class Remembered(Converter):
    """Another converter, which is spared the objects that it has seen.

    Calls are remembered, so the same few lists and maps come by again and again.
    """

    def __init__(self, inner: Converter) -> None:
        self._inner = inner
        self._seen: dict[int, tuple[Any, Any]] = {}

    def one(self, value: Any) -> Any:
        if (seen := self._seen.get(id(value))) is None:
            seen = (self._inner.one(value), value)  # Keeping the value keeps its id unique.
            if len(self._seen) < MOST_REMEMBERED:
                self._seen[id(value)] = seen
        return seen[0]

    def read(self, scalar: Scalar) -> Any:
        return self._inner.read(scalar)

    def item(self) -> Converter:
        return self._inner.item()

    def entry(self, key: Scalar) -> tuple[Any, Converter]:
        return self._inner.entry(key)


class Fields(Converter):
    """The named results of a function."""

    def __init__(self, fields: Mapping[str, Converter]) -> None:
        self._fields, self.expected = fields, f"a mapping of {', '.join(fields)}"

    def one(self, value: Any) -> Map:
        if not isinstance(value, dict):
            raise self.wrong(value)
        for name in value:
            self._field(name)
        result = Map()
        for name, field in self._fields.items():
            if name not in value and not isinstance(field, Optional):
                raise Problem(f"the result lacks '{name}'")
            try:
                result[name] = field.one(value.get(name))
            except Problem as problem:
                raise Problem(f"{name}: {problem.args[0]}") from None
        return result

    def read(self, scalar: Scalar) -> Map:
        raise self.wrong(scalar.text)

    def entry(self, key: Scalar) -> tuple[Any, Converter]:
        return key.text, self._field(key.text)

    def _field(self, name: Any) -> Converter:
        if name not in self._fields:
            raise Problem(f"the result has no field '{name}'{suggest(str(name), self._fields)}")
        return self._fields[name]


ANYTHING, BOOLEAN, CONDITION, STRING = Converter(), Boolean(), Condition(), String()
ANY_INTEGER = Integer(None)
