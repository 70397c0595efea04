"""The values that expressions work with. None of them ever changes.

A member or a record *is* its name, as a `str` subclass, so it hashes, compares equal and prints at
the speed of a string. An expression's `x.field` is compiled to `x.f_field`, which keeps Python's
own attributes out of reach.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from tablegen.errors import Span, suggest
from tablegen.model.types import FrozenMap

if TYPE_CHECKING:
    from tablegen.evaluate.batches import Batch

FIELD_PREFIX = "f_"
MOST_REMEMBERED = 100_000
_BY_CONTENT = frozenset({int, str, tuple})
_SHORT_LIST = 16


class Problem(Exception):
    """A mistake found by code that does not know its position. The nearest term adds it."""


class Named(str):
    """A member or a record, ordered among its own kind by `rank`."""

    __slots__ = ("f_name",)
    f_name: str

    def rank(self, value: object) -> Any:
        """Return what `value`, one of this kind or the name of one, is ordered by."""
        raise NotImplementedError

    def _ranks(self, other: object) -> tuple[Any, Any]:
        return self.rank(self), self.rank(other)

    def __lt__(self, other: object) -> Any:
        return operator.lt(*self._ranks(other))

    def __le__(self, other: object) -> Any:
        return operator.le(*self._ranks(other))

    def __gt__(self, other: object) -> Any:
        return operator.gt(*self._ranks(other))

    def __ge__(self, other: object) -> Any:
        return operator.ge(*self._ranks(other))


class BareName(Named):
    """A name that several enums or classes have, or whose record was left out."""

    __slots__ = ()

    def __init__(self, name: str) -> None:
        self.f_name = name

    def _ranks(self, other: object) -> tuple[Any, Any]:
        if not isinstance(other, Member | Record):
            raise Problem(f"'{self}' has no one order; write its enum or class before it")
        return other.rank(self), other.rank(other)


class Member(Named):
    """A member of an enum."""

    __slots__ = ("enum", "f_value")
    enum: Names
    f_value: int

    def rank(self, value: object) -> Any:
        return self.enum.find(value).f_value

    def __or__(self, other: object) -> FlagSet:
        return FlagSet([self], self.enum) | other

    def __and__(self, other: object) -> FlagSet:
        return FlagSet([self], self.enum) & other


class Record(Named):
    """A record. Its fields are worked out by its batch when they are first read."""

    __slots__ = ("__dict__", "batch", "position")
    batch: Batch
    position: int

    @property
    def where(self) -> Span:
        return self.batch.node(self.position).where

    def rank(self, value: object) -> Any:
        enum = self.batch.of.enum()
        if enum is not None:
            return enum.members().find(value).f_value
        if not isinstance(value, str):
            raise Problem(f"cannot compare the record {self} with {show(value)}")
        return str(value)

    def __getattr__(self, attribute: str) -> Any:
        value = self.__dict__[attribute] = self[_field(attribute)]
        return value

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self.batch.field(key, self.position)
        return self.f_name[key]


class Names(tuple[Any, ...]):
    """An enum's members or a class's records: a list in which they can be found by name."""

    by_name: dict[str, Any]
    owner: str
    noun: str
    flags = False

    def __new__(cls, items: Iterable[Named], owner: str, noun: str) -> Self:
        self = super().__new__(cls, items)
        self.by_name, self.owner, self.noun = dict(zip(self, self, strict=True)), owner, noun
        return self

    def find(self, name: object) -> Any:
        """Return the one called `name`."""
        text = as_text(name)
        if not isinstance(text, str):
            raise Problem(f"expected a {self.noun} of {self.owner}, not {show(name)}")
        if text not in self.by_name:
            hint = suggest(text, self.by_name)
            raise Problem(f"{self.owner} has no {self.noun} '{text}'{hint}")
        return self.by_name[text]

    def get(self, name: str, default: object = None) -> Any:
        return self.by_name.get(as_text(name), default)

    def __contains__(self, name: object) -> bool:
        return as_text(name) in self.by_name

    def __getitem__(self, key: Any) -> Any:
        return self.find(key) if isinstance(key, str) else super().__getitem__(key)

    def __getattr__(self, attribute: str) -> Any:
        value = self.__dict__[attribute] = self.find(_field(attribute))
        return value


class FlagSet(tuple[Any, ...]):
    """A set of flags, held in one form however it was written: by rising value, each once."""

    enum: Names

    def __new__(cls, names: object, enum: Names) -> Self:
        if not enum.flags:
            raise Problem(f"{enum.owner} is not a set of flags; use number()")
        members = map(enum.find, names if isinstance(names, tuple | list) else [names])
        self = super().__new__(cls, sorted({member for member in members if member.f_value}))
        self.enum = enum
        return self

    def __eq__(self, other: object) -> bool:
        return other is not None and tuple.__eq__(self, FlagSet(other, self.enum))

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __or__(self, other: object) -> FlagSet:
        return FlagSet((*self, *FlagSet(other, self.enum)), self.enum)

    def __and__(self, other: object) -> FlagSet:
        return FlagSet(
            [member for member in FlagSet(other, self.enum) if member in self], self.enum
        )


class Map(dict[Any, Any]):
    """A map. It is hashable, so that it can be in a set."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __or__(self, other: Any) -> Any:
        return Map(super().__or__(other)) if isinstance(other, dict) else NotImplemented

    @cached_property
    def _numerals(self) -> dict[object, Numeral]:
        return {key.text: key for key in self if type(key) is Numeral}

    def _held_as(self, key: object) -> object:
        """Return the key that `key` finds: a quoted number equals its text, yet hashes apart."""
        if dict.__contains__(self, key):
            return key
        return key.text if type(key) is Numeral else self._numerals.get(key, key)

    def __contains__(self, key: object) -> bool:
        return dict.__contains__(self, self._held_as(key))

    def get(self, key: object, default: object = None) -> Any:
        return dict.get(self, self._held_as(key), default)

    def __missing__(self, key: object) -> Any:
        if key in self:
            return self.get(key)
        hint = suggest(str(key), map(str, self)) if isinstance(key, str | int) else ""
        raise Problem(f"the map has no key {show(key)}{hint}")

    def __getattr__(self, attribute: str) -> Any:
        value = self.__dict__[attribute] = self[_field(attribute)]
        return value


class Numeral(int):
    """A quoted number where no type says which of the two it is, so it serves as both."""

    text: str

    def __new__(cls, number: int, text: str) -> Self:
        self = super().__new__(cls, number)
        self.text = text
        return self

    def __eq__(self, other: object) -> bool:
        return self.text == other if isinstance(other, str) else int(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__

    def __str__(self) -> str:
        return self.text


def as_text(value: Any) -> Any:
    """Return a quoted number as its text, and any other value as it is."""
    return value.text if type(value) is Numeral else value


def _field(attribute: str) -> str:
    if not attribute.startswith(FIELD_PREFIX):
        raise AttributeError(attribute)
    return attribute.removeprefix(FIELD_PREFIX)


def plain(value: Any) -> Any:
    """Return `value` as the model holds it: with members and records as bare names."""
    if isinstance(value, Named):
        return value.f_name
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    if isinstance(value, dict):
        return FrozenMap(zip(map(plain, value), map(plain, value.values()), strict=True))
    return int(value) if isinstance(value, Numeral) else value


def fingerprint(values: Iterable[Any]) -> tuple[Any, ...]:
    """Return a key that is equal only for values that no expression can tell apart.

    Equality will not do: 1 equals true, and a record equals any other of its name. The key holds
    ids, so whoever keeps it must keep the values too.
    """
    return tuple([_mark(value) if type(value) in _BY_CONTENT else id(value) for value in values])


def _mark(value: Any) -> Any:
    if type(value) is not tuple:
        return (value,)
    return (None, *fingerprint(value)) if len(value) < _SHORT_LIST else id(value)


def map_distinct(function: Callable[[Any], Any], values: Sequence[Any]) -> list[Any]:
    """Map `function` over a column, calling it once for each object that cells share."""
    ids = list(map(id, values))
    found = {key: function(value) for key, value in dict(zip(ids, values, strict=True)).items()}
    return list(map(found.__getitem__, ids))


def show(value: object, room: int = 60) -> str:
    """Spell `value` for a message, briefly."""
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, Names):
        return value.owner
    if isinstance(value, tuple | dict):
        parts = []
        for item in value:
            if room <= 0:
                parts.append("...")
                break
            parts.append(show(item, room - 2))
            if isinstance(value, dict):
                parts[-1] += f": {show(value[item], room - 2)}"
            room -= len(parts[-1]) + 2
        return ("{%s}" if isinstance(value, dict) else "[%s]") % ", ".join(parts)
    text = repr(value) if type(value) is str else str(value)
    return text if len(text) <= 80 else f"{text[:77]}..."
