"""A converter for each type, which reads a written scalar and checks a computed value."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tablegen import limits
from tablegen.diagnostics import TablegenError, UnplacedError, lacks
from tablegen.expressions.budget import ENTRY, FLAG, Budget
from tablegen.expressions.values import (
    MOST_REMEMBERED,
    FlagSet,
    Map,
    Member,
    Named,
    NamedList,
    Numeral,
    Record,
    map_distinct,
    show,
)
from tablegen.model import IntType
from tablegen.source.nodes import INTEGER, Scalar, read_integer


class Converter:
    """Takes any value, and reads a scalar as what it looks like."""

    expected = "a value"
    nests = False  # Its values hold others.

    def check(self, value: Any) -> Any:
        """Return `value` as this type holds it, or raise `UnplacedError`."""
        return value

    def check_column(self, values: Sequence[Any]) -> Sequence[Any]:
        """Do the same to a column."""
        return list(map(self.check, values))

    def read(self, scalar: Scalar) -> Any:
        """Return the value that a literal stands for."""
        text = scalar.literal
        if not scalar.plain:
            return Numeral(read_integer(text) or 0, text) if INTEGER.fullmatch(text) else text
        if scalar.is_null:
            return None
        if text.lower() in ("true", "false"):
            return scalar.truth
        try:
            number = read_integer(text)
        except UnplacedError as mistake:
            raise UnplacedError(f"{mistake}, or quote it if it is text") from None
        return text if number is None else number

    def item(self) -> "Converter":
        """Return the converter of the items of a written list."""
        if type(self) is not Converter:
            raise UnplacedError(f"expected {self.expected}, not a list")
        return self

    def entry(self, key: Scalar) -> "tuple[Any, Converter]":
        """Return the key of one entry of a written mapping, and the converter of its value."""
        if type(self) is not Converter:
            raise UnplacedError(f"expected {self.expected}, not a mapping")
        return key.text if key.is_null else self.read(key), self

    def wrong(self, value: object) -> UnplacedError:
        return UnplacedError(f"expected {self.expected}, not {show(value)}")


class Integer(Converter):
    def __init__(self, type_: IntType | None) -> None:
        self.lowest = type_.lowest if type_ else -(1 << 63)
        self.highest = type_.highest if type_ else (1 << 64) - 1
        self._name = f"{type_ or '64 bits'} ({self.lowest} to {self.highest})"
        self.expected = f"an integer ({type_})" if type_ else "an integer"

    def check(self, value: Any) -> int:
        if isinstance(value, bool) or not isinstance(value, int):
            raise self.wrong(value)
        return self._within(int(value), None)

    def check_column(self, values: Sequence[Any]) -> Sequence[Any]:
        exact = set(map(type, values)) == {int}
        if exact and self.lowest <= min(values) and max(values) <= self.highest:
            return values
        return super().check_column(values)

    def read(self, scalar: Scalar) -> int:
        number = read_integer(scalar.text.strip())
        if number is None:
            raise self.wrong(scalar.text)
        return self._within(number, scalar.text)

    def _within(self, number: int, spelling: str | None) -> int:
        if self.lowest <= number <= self.highest:
            return number
        shown = spelling or (f"{number} ({number:#x})" if number > 9 else number)
        raise UnplacedError(f"{shown} does not fit {self._name}")


class Boolean(Converter):
    expected = "true or false"

    def check(self, value: Any) -> bool:
        if value is True or value is False:
            return value
        raise self.wrong(value)

    def read(self, scalar: Scalar) -> bool:
        return self.check(scalar.text if scalar.truth is None else scalar.truth)


class ConditionConverter(Boolean):
    def read(self, scalar: Scalar) -> bool:
        if scalar.truth is None:
            raise UnplacedError("a condition is an expression, so it starts with '='")
        return scalar.truth


class String(Converter):
    expected = "text"

    def check(self, value: Any) -> str:
        if isinstance(value, str):
            return value.f_name if isinstance(value, Named) else value
        if isinstance(value, Numeral):
            return value.text
        raise self.wrong(value)

    def check_column(self, values: Sequence[Any]) -> Sequence[Any]:
        return values if set(map(type, values)) == {str} else super().check_column(values)

    def read(self, scalar: Scalar) -> str:
        if len(scalar.text) > limits.LENGTH:
            raise UnplacedError(f"a string longer than {limits.LENGTH:,}")
        return scalar.literal


class OneOf(Converter):
    """A member of an enum, or a record of a class."""

    def __init__(self, owner: str, noun: str, names: Callable[[], NamedList]) -> None:
        self._names, self.owner, self.noun = names, owner, noun
        self.expected = f"a {noun} of {owner}"

    def check(self, value: Any) -> Any:
        # Asking for the whole class could be a cycle, when one of its expansions is the asker.
        if isinstance(value, Record) and self.owner in value.source.lineage():
            return value
        return self._names().find(value)

    def check_column(self, values: Sequence[Any]) -> Sequence[Any]:
        if not all(issubclass(kind, str) for kind in set(map(type, values))):
            return super().check_column(values)
        found = {value: self.check(value) for value in dict.fromkeys(values)}
        return list(map(found.__getitem__, values))

    def read(self, scalar: Scalar) -> Any:
        return self._names().find(scalar.literal)

    def has(self, name: str) -> bool:
        try:
            return name in self._names()
        except TablegenError:
            return False  # Its class is being made, and `null` should not make that a cycle.


class _Container(Converter):
    """Many records and results may share one list or map, and the budget pays for it once."""

    def __init__(self, item: Converter, budget: Budget) -> None:
        self.inner, self._budget = item, budget
        self._seen: dict[int, tuple[Any, Any]] = {}  # Keeping a value keeps its id unique.
        self._held = 0

    def check(self, value: Any) -> Any:
        if known := self._seen.get(id(value)):
            return known[0]
        result = self._convert(value)
        if self.inner.nests:
            self._budget.check_size(result)
        self._held += len(result) + 1
        if self._held > 10 * MOST_REMEMBERED:
            self._held = 0
            self._seen.clear()
        self._seen[id(value)] = result, value
        return result

    def _convert(self, value: Any) -> Any:
        raise NotImplementedError

    def check_column(self, values: Sequence[Any]) -> Sequence[Any]:
        return map_distinct(self.check, values)


class ListOf(_Container):
    expected, nests = "a list", True

    def _convert(self, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, tuple):
            raise self.wrong(value)
        self._budget.spend(len(value))
        if type(self.inner) is Converter:
            return tuple(value)
        return tuple(map(self.inner.check, value))

    def read(self, scalar: Scalar) -> tuple[Any, ...]:
        if scalar.plain and not scalar.text:
            return ()
        hint = "; an expression starts with '='" if re.search(r"^[A-Z]|\(", scalar.text) else ""
        raise UnplacedError(f"expected a list, not {show(scalar.text)}{hint}")

    def item(self) -> Converter:
        return self.inner


class Flags(Converter):
    def __init__(self, enum: str, members: Callable[[], NamedList], budget: Budget) -> None:
        self._budget = budget
        self._members, self.member = members, OneOf(enum, "member", members)
        self.expected = f"members of {enum}"

    def check(self, value: Any) -> FlagSet:
        if type(value) is tuple:
            self._budget.work(FLAG * len(value))
        return FlagSet(value, self._members())

    def read(self, scalar: Scalar) -> FlagSet:
        return self.check(scalar.literal or ())

    def item(self) -> Converter:
        return self.member


class Optional(Converter):
    def __init__(self, item: Converter) -> None:
        self.inner, self.expected, self.nests = item, item.expected, item.nests

    def check(self, value: Any) -> Any:
        return None if value is None else self.inner.check(value)

    def read(self, scalar: Scalar) -> Any:
        if not scalar.is_null:
            return self.inner.read(scalar)
        item, text = self.inner, scalar.text
        if isinstance(item, OneOf) and text.isalpha() and item.has(text):
            raise UnplacedError(f"'{text}' is ambiguous; quote the name, or write ~ for none")
        return None

    def item(self) -> Converter:
        return self.inner.item()

    def entry(self, key: Scalar) -> tuple[Any, Converter]:
        return self.inner.entry(key)


class MapOf(_Container):
    expected, nests = "a mapping", True

    def __init__(self, key: Converter, item: Converter, budget: Budget | None = None) -> None:
        super().__init__(item, budget or Budget())
        self.key, self._is_charged = key, budget is not None

    def _convert(self, value: Any) -> Map:
        if not isinstance(value, dict):
            raise self.wrong(value)
        if self._is_charged:
            self._budget.work(3 * ENTRY * len(value))
        result = Map({self.key.check(key): self.inner.check(item) for key, item in value.items()})
        if len({key.f_value if type(key) is Member else key for key in result}) < len(value):
            raise UnplacedError(f"two keys of {show(value)} stand for the same")
        return result

    def read(self, scalar: Scalar) -> Map:
        return self._convert(Map() if scalar.plain and not scalar.text else scalar.text)

    def entry(self, key: Scalar) -> tuple[Any, Converter]:
        return self.key.read(key), self.inner


class ResultFields(Converter):
    """The named results of a function."""

    def __init__(self, fields: Mapping[str, Converter]) -> None:
        self.fields, self.expected = fields, f"a mapping of {', '.join(fields)}"

    def check(self, value: Any) -> Map:
        if not isinstance(value, dict):
            raise self.wrong(value)
        for name in value:
            self._field(name)
        result = Map()
        for name, field in self.fields.items():
            if name not in value and not isinstance(field, Optional):
                raise UnplacedError(f"the result lacks '{name}'")
            try:
                result[name] = field.check(value.get(name))
            except UnplacedError as mistake:
                raise mistake.labelled(name) from None
        return result

    def read(self, scalar: Scalar) -> Map:
        raise self.wrong(scalar.text)

    def entry(self, key: Scalar) -> tuple[Any, Converter]:
        return key.text, self._field(key.text)

    def _field(self, name: Any) -> Converter:
        if name not in self.fields:
            raise UnplacedError(lacks("the result", "field", str(name), self.fields))
        return self.fields[name]


ANYTHING, BOOLEAN, CONDITION, STRING = Converter(), Boolean(), ConditionConverter(), String()
ANY_INTEGER = Integer(None)
