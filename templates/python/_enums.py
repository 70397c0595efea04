"""Enums that work like `enum.IntEnum`, and make their members on first use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from ._cells import Cells, FrozenMap, once

E = TypeVar("E")  # With a bound, mypy would not take an enum for an `Iterable`.


class Members:
    """The members of one enum.

    Args:
        cells: Their names, and their numbers unless those count from 0.
        attributes: The name of each member whose attribute is spelled otherwise.
    """

    def __init__(self, cells: Cells, attributes: Mapping[str, str] | None = None) -> None:
        self._cells = cells
        self.attributes = attributes or {}

    def __set_name__(self, enum: type[Enum], name: str) -> None:
        self._enum = enum

    @once
    def by_name(self) -> dict[str, Any]:
        """Every member, by each of its names."""
        names, *numbered = self._cells.columns()
        numbers = numbered[0] if numbered else range(len(names))
        members = list(map(int.__new__, [self._enum] * len(names), numbers))
        if numbered:
            shared = dict(zip(numbers, members, strict=True))
            members = [shared[number] for number in numbers]
        return dict(zip(names, members, strict=True))

    @once
    def by_number(self) -> dict[int, Any]:
        """Every member, in declared order."""
        return {int(member): member for member in self.by_name.values()}

    @once
    def names(self) -> dict[int, str]:
        """The first name of each number."""
        return {int(member): name for name, member in reversed(self.by_name.items())}

    @once
    def all_bits(self) -> int:
        """For flags, the set of them all."""
        return sum(self.by_number)

    @once
    def mapping(self) -> Mapping[str, Any]:
        """`by_name`, for others to read."""
        return FrozenMap(self.by_name.items())

    def from_cell(self, cell: str | list[str]) -> Enum | None:
        """Return the value that a name, or a list of flags, stands for."""
        if isinstance(cell, str):
            return self._enum[cell]
        return self._enum(sum({int(self.by_name[name]) for name in cell}))


def _members_of(enum: type) -> Members:
    members: Members = vars(enum)["_members"]
    return members


class _EnumType(type):
    _members: Members

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> _EnumType:
        return super().__new__(cls, name, bases, {**body, "__slots__": ()})

    def __getitem__(cls: type[E], name: str) -> E:
        member: E = _members_of(cls).by_name[name]
        return member

    def __iter__(cls: type[E]) -> Iterator[E]:
        return iter(_members_of(cls).by_number.values())

    def __reversed__(cls: type[E]) -> Iterator[E]:
        return reversed(_members_of(cls).by_number.values())

    def __len__(cls) -> int:
        return len(cls._members.by_number)

    def __dir__(cls) -> list[str]:
        members = vars(cls).get("_members")
        names = ["from_name", *members.by_name, *members.attributes] if members else []
        return list({*super().__dir__(), *filter(str.isidentifier, names)})

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls: Any, value: object) -> bool:
        return cls.from_number(value) is not None

    @property
    def __members__(cls: type[E]) -> Mapping[str, E]:
        return _members_of(cls).mapping


class _UnreadEnumType(_EnumType):
    """The type of an enum until a member is asked for. `__getattr__` slows every attribute."""

    if not TYPE_CHECKING:  # Hidden, so that a type checker reports a misspelled member.

        def __getattr__(cls, attribute):
            members = vars(cls).get("_members")
            if members is None or attribute.startswith("__"):
                raise AttributeError(f"{cls.__name__} has no attribute {attribute!r}")
            taken = {*dir(cls.__base__), *dir(type), "_members"}
            spelled = {key: members.by_name[name] for key, name in members.attributes.items()}
            for key, member in (members.by_name | spelled).items():
                if key not in taken and not key.startswith("__"):
                    setattr(cls, key, member)
            # The dict's own `get`, since a method would be three times as slow.
            cls.from_name = members.by_name.get
            cls.__class__ = _EnumType
            return getattr(cls, attribute)


class Enum(int, metaclass=_UnreadEnumType):
    """A named number. It equals that number, but no member of another enum."""

    _members: ClassVar[Members]

    def __new__(cls, number: int) -> Self:
        member = cls.from_number(number)
        if member is None:
            raise ValueError(f"{number!r} is not a valid {cls.__name__}")
        return member

    if TYPE_CHECKING:  # The metaclass supplies it.

        @classmethod
        def from_name(cls, name: str, /) -> Self | None:
            """Return the member with this name, or None."""

    @classmethod
    def from_number(cls, number: int) -> Self | None:
        """Return the member with this number, or None."""
        return cls._members.by_number.get(number) if _is_number_for(cls, number) else None

    @property
    def name(self) -> str:
        """The name, as the definitions spell it."""
        return self._members.names[int(self)]

    @property
    def value(self) -> int:
        """The number, as a plain `int`."""
        return int(self)

    # A dict tests identity before equality, so the right member finds its row at full speed, and
    # only a plain number or a stranger comes here.
    # mypy must not see these, or it would stop reporting a comparison with another enum.
    if not TYPE_CHECKING:

        def __eq__(self, other: object) -> bool:
            if type(other) is not type(self) and isinstance(other, Enum):
                return False
            return int.__eq__(self, other)

        def __ne__(self, other: object) -> bool:
            return not self == other

        __hash__ = int.__hash__

    def __reduce__(self) -> tuple[type[Self], tuple[int]]:
        return type(self), (int(self),)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self.name}: {int(self)}>"

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        numeric = spec.endswith(tuple("bdnoxX"))
        return format(int(self) if numeric else self.name, spec)


if TYPE_CHECKING:

    class _LargeEnumType(_UnreadEnumType):
        def __getattr__(cls: type[E], attribute: str) -> E: ...

    class LargeEnum(Enum, metaclass=_LargeEnumType):
        """An enum with too many members to declare each one to a type checker."""

else:
    LargeEnum = Enum


def _is_number_for(enum: type[Enum], value: object) -> bool:
    return type(value) is enum or (isinstance(value, int) and not isinstance(value, Enum))


class Flags(Enum):
    """A set of members, each of which is one bit."""

    @classmethod
    def from_number(cls, number: int) -> Self | None:
        """Return the set of these bits, or None if one of them is no member's."""
        if not _is_number_for(cls, number) or int(number) & ~cls._members.all_bits:
            return None
        member = super().from_number(number)
        return int.__new__(cls, number) if member is None else member

    @classmethod
    def from_names(cls, names: Iterable[str]) -> Self | None:
        """Return the set of these members, or None if a name is unknown."""
        bits = 0
        for name in names:
            if (member := cls.from_name(name)) is None:
                return None
            bits |= int(member)
        return cls(bits)

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the members in the set, from the lowest bit up."""
        return tuple(self._members.names[int(member)] for member in self)

    @property
    def name(self) -> str:
        """The name of the member that is this set, or else `names` joined by `|`."""
        return self._members.names.get(int(self)) or "|".join(self.names)

    def __iter__(self) -> Iterator[Self]:
        bits = int(self)
        return (type(self)(1 << at) for at in range(bits.bit_length()) if bits >> at & 1)

    def __len__(self) -> int:
        return self.bit_count()

    def __contains__(self, other: Self) -> bool:
        return self & other == other

    def __or__(self, other: int) -> Self:
        return type(self)(int(self) | self._bits_of(other))

    def __and__(self, other: int) -> Self:
        return type(self)(int(self) & self._bits_of(other))

    def __xor__(self, other: int) -> Self:
        return type(self)(int(self) ^ self._bits_of(other))

    def __invert__(self) -> Self:
        return self ^ self._members.all_bits

    def _bits_of(self, other: int) -> int:
        if not _is_number_for(type(self), other):
            raise TypeError(f"{other!r} is no {type(self).__name__}")
        return int(other)

    def __repr__(self) -> str:
        return super().__repr__() if self.name else f"<{type(self).__name__}: 0>"
