"""The values that expressions work with. None of them ever changes.

A member or a record *is* its name, as a `str` subclass, so it hashes, compares equal and prints at
the speed of a string. An expression's `x.field` is compiled to `x.f_field`, which keeps Python's
own attributes out of reach.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Protocol, Self, cast

from tablegen.diagnostics import Span, UnplacedError, lacks, unknown
from tablegen.model.tables import Field
from tablegen.model.types import FrozenMap
from tablegen.source.nodes import Node

FIELD_PREFIX = "f_"
MOST_REMEMBERED = 100_000
_SHORT_LIST = 16
_SHORT_TEXT = 1000
_SMALL_INTEGER = 1 << 16


def _read_field(owner: Any, attribute: str) -> Any:
    """Return `owner["x"]` for the attribute `f_x`, which Python finds by itself the next time."""
    if not attribute.startswith(FIELD_PREFIX):
        raise AttributeError(attribute)
    value = owner.__dict__[attribute] = owner[attribute.removeprefix(FIELD_PREFIX)]
    return value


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
            raise UnplacedError(f"'{self}' has no one order; write its enum or class before it")
        return other.rank(self), other.rank(other)


class Member(Named):
    """A member of an enum."""

    __slots__ = ("enum", "f_value")
    enum: NamedList
    f_value: int

    def kin(self) -> str:
        """Return the name that it shares with all that it can mean to equal, if that is known."""
        return self.enum.kin

    def rank(self, value: object) -> Any:
        if type(value) is Member and value.enum is self.enum:
            return value.f_value
        return self.enum.find(value).f_value

    def __or__(self, other: object) -> FlagSet:
        return FlagSet([self], self.enum) | other

    def __and__(self, other: object) -> FlagSet:
        return FlagSet([self], self.enum) & other


class RecordSource(Protocol):
    """Where some records of one class get all that is known of them, by their position."""

    def lineage(self) -> Sequence[str]:
        """Return the name of their class, then those of its ancestors."""

    def enum_members(self) -> NamedList | None:
        """Return the members of the enum that numbers them, if one does."""

    def fields(self) -> Mapping[str, Field]:
        """Return the fields of their class."""

    def field(self, name: str, position: int) -> Any:
        """Return a field of one record."""

    def node(self, position: int) -> Node:
        """Return the node that defines a record."""

    def notes(self, position: int) -> list[str]:
        """Return notes that tell a record from the others that its node defines."""

    def point(self, position: int) -> Sequence[Any]:
        """Return the values of the axes at which a record is expanded, if it is."""


class Record(Named):
    """A record. Its fields are worked out by its source when they are first read."""

    __slots__ = ("__dict__", "position", "source")
    source: RecordSource
    position: int

    @property
    def where(self) -> Span:
        return self.source.node(self.position).where

    def notes(self) -> list[str]:
        return self.source.notes(self.position)

    def origins(self) -> list[str]:
        """Return those of its notes that place the records from which it is expanded."""
        return self.notes()[1:]

    def ancestry(self) -> list[Record]:
        """Return the records from which it is expanded, however indirectly."""
        parents = (each for each in self.source.point(self.position) if isinstance(each, Record))
        return [each for parent in parents for each in (parent, *parent.ancestry())]

    def kin(self) -> str:
        return self.source.lineage()[-1]

    def rank(self, value: object) -> Any:
        if (members := self.source.enum_members()) is not None:
            return members.find(value).f_value
        if not isinstance(value, str):
            raise UnplacedError(f"cannot compare the record {self} with {show(value)}")
        return str(value)

    __getattr__ = _read_field

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self.source.field(key, self.position)
        return self.f_name[key]


class NamedList(tuple[Any, ...]):
    """An enum's members or a class's records: a list in which they can be found by name."""

    by_name: dict[str, Any]
    owner: str
    noun: str
    flags = False
    kin = ""

    def __new__(cls, items: Iterable[Named], owner: str, noun: str) -> Self:
        self = super().__new__(cls, items)
        self.by_name, self.owner, self.noun = dict(zip(self, self, strict=True)), owner, noun
        return self

    def find(self, name: object) -> Any:
        """Return the one called `name`."""
        text = as_text(name)
        if not isinstance(text, str):
            raise UnplacedError(f"expected a {self.noun} of {self.owner}, not {show(name)}")
        if text not in self.by_name:
            raise UnplacedError(lacks(self.owner, self.noun, text, self.by_name))
        return self.by_name[text]

    def get(self, name: str, default: object = None) -> Any:
        if isinstance(name, int):
            refuse_numbers(name, self[:1])
            name = as_text(name)
        return self.by_name.get(name, default)

    def __contains__(self, name: object) -> bool:
        return as_text(name) in self.by_name

    def __getitem__(self, key: Any) -> Any:
        is_name = isinstance(key, str) or (type(key) is Numeral and key in self)
        return self.find(key) if is_name else super().__getitem__(key)

    __getattr__ = _read_field


class FlagSet(tuple[Any, ...]):
    """A set of flags, held in one form however it was written: by rising value, each once."""

    enum: NamedList

    def __new__(cls, names: object, enum: NamedList) -> Self:
        if not enum.flags:
            raise UnplacedError(f"{enum.owner} is not a set of flags; use number()")
        members = map(enum.find, names if isinstance(names, tuple | list) else [names])
        self = super().__new__(cls, sorted({member for member in members if member.f_value}))
        self.enum = enum
        return self

    def __eq__(self, other: object) -> bool:
        return other is not None and tuple.__eq__(self, FlagSet(other, self.enum))

    __ne__ = object.__ne__
    __hash__ = tuple.__hash__

    def __or__(self, other: object) -> FlagSet:
        return FlagSet((*self, *FlagSet(other, self.enum)), self.enum)

    def __and__(self, other: object) -> FlagSet:
        return FlagSet([flag for flag in FlagSet(other, self.enum) if flag in self], self.enum)


class Map(dict[Any, Any]):
    """A map. It is hashable, so that it can be in a set."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(sum(map(hash, self.items())))

    def __or__(self, other: Any) -> Any:
        return Map(super().__or__(other)) if isinstance(other, dict) else NotImplemented

    @cached_property
    def _key_types(self) -> set[type]:
        return set(map(type, self))

    @cached_property
    def _by_spelling(self) -> dict[object, object]:
        return {spelling: key for key in self if (spelling := _spelling(key)) is not None}

    def _held_as(self, key: object) -> object:
        """Return the key that equals `key`, which is not here under its own hash."""
        types = self._key_types
        if len(types) == 1 and type(key) not in types:
            refuse_numbers(key, list(islice(self, 1)))
        if type(key) is Numeral:
            return key.text
        if type(key) is FlagSet or not types.isdisjoint((Numeral, FlagSet)):
            found = self._by_spelling.get(_spelling(key), key)
            return found if found == key else key
        return key

    def __contains__(self, key: object) -> bool:
        return dict.__contains__(self, key) or dict.__contains__(self, self._held_as(key))

    def get(self, key: object, default: object = None) -> Any:
        found = dict.get(self, key, self)
        return dict.get(self, self._held_as(key), default) if found is self else found

    def __missing__(self, key: object) -> Any:
        if key in self:
            return self.get(key)
        known = map(str, self) if isinstance(key, str | int) else ()
        text = f"the map has no key {show(key)}"
        raise UnplacedError(unknown(text, str(key) if known else "", known))

    __getattr__ = _read_field


class Numeral(int):
    """A quoted number where no type says which of the two it is, so it serves as both."""

    text: str

    def __new__(cls, number: int, text: str) -> Self:
        self = super().__new__(cls, number)
        self.text = text
        return self

    def __eq__(self, other: object) -> bool:
        return self.text == other if isinstance(other, str) else int(self) == other

    __ne__ = object.__ne__
    __hash__ = int.__hash__

    def __str__(self) -> str:
        return self.text


def _spelling(key: object) -> frozenset[object] | None:
    """Return what keys share that may be equal and yet hash apart.

    A quoted number equals its text. A set of flags equals its one flag, and a list in any order.
    """
    if isinstance(key, tuple):
        return frozenset(key) if all(isinstance(item, str) for item in key) else None
    return frozenset([as_text(key)]) if isinstance(key, str | Numeral) else None


def never_equal(name: Named, other: object) -> UnplacedError:
    """Return the mistake of comparing a name with a number or a list."""
    hint = "use number()" if type(other) is int else "use 'in'"
    return UnplacedError(f"{name} is a name, and never equals {show(other)}; {hint}")


def refuse_numbers(item: object, items: Sequence[object]) -> None:
    """Refuse to look for a member among numbers, or for a number among members."""
    if items and type(item) in (Member, int) and type(items[0]) is not type(item):
        other = int if type(item) is Member else Member
        if type(items[0]) is other and set(map(type, items)) == {other}:
            name, number = (item, items[0]) if other is int else (items[0], item)
            raise never_equal(cast(Member, name), number)


def as_text(value: Any) -> Any:
    """Return a quoted number as its text, and any other value as it is."""
    return value.text if type(value) is Numeral else value


def plain(value: Any) -> Any:
    """Return `value` as the model holds it: with members and records as bare names."""
    if isinstance(value, Named):
        return value.f_name
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    if isinstance(value, dict):
        return FrozenMap(zip(map(plain, value), map(plain, value.values()), strict=True))
    return int(value) if isinstance(value, Numeral) else value


def fingerprint(values: Iterable[Any], room: int = _SHORT_LIST**2) -> tuple[Any, ...]:
    """Return a key that is equal only for values that no expression can tell apart.

    Equality will not do: 1 equals true, and a record equals any other of its name. The key holds
    ids, so whoever keeps it must keep the values too. It reads at most `room` items of each.
    """
    marks: list[Any] = []
    for value in values:
        kind = type(value)
        if kind is str and len(value) < _SHORT_TEXT:
            marks.append(value)
        elif kind is int:
            # Other integers can be chosen to share a hash, which bytes cannot.
            marks.append((value,) if 0 <= value < _SMALL_INTEGER else b"%x" % value)
        elif kind is tuple and len(value) < _SHORT_LIST and len(value) <= room:
            marks.append((None, fingerprint(value, room // (len(value) + 1))))
        else:
            marks.append(id(value))
    return tuple(marks)


def map_distinct(function: Callable[[Any], Any], values: Sequence[Any]) -> list[Any]:
    """Map `function` over a column, calling it once for each object that cells share."""
    ids = list(map(id, values))
    found = {key: function(value) for key, value in dict(zip(ids, values, strict=True)).items()}
    return list(map(found.__getitem__, ids))


def show(value: object, room: int = 60) -> str:
    """Spell `value` for a message, briefly."""
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, NamedList):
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
