"""The types of fields. `str()` of a type is its spelling in the language."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

# Plain, hashable data. An enum member or a reference is its name; a list is a tuple; a set of
# flags is a tuple of names by rising value; an absent optional is None.
Value: TypeAlias = "bool | int | str | tuple[Value, ...] | Mapping[Value, Value] | None"


class FrozenMap(dict[Value, Value]):
    """A map in a row. Its order shows in the outputs, so two are equal only in the same order."""

    def __eq__(self, other: object) -> bool:
        same_order = not isinstance(other, FrozenMap) or list(self) == list(other)
        return same_order and dict.__eq__(self, other) is True

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))


@dataclass(frozen=True, slots=True)
class IntType:
    """`u8` to `u64`, `i8` to `i64`, or, if `is_bits`, `bits<N>`."""

    width: int
    signed: bool = False
    is_bits: bool = False

    @property
    def lowest(self) -> int:
        """The smallest value that fits."""
        return -(1 << self.width - 1) if self.signed else 0

    @property
    def highest(self) -> int:
        """The largest value that fits."""
        return (1 << self.width - self.signed) - 1

    def __str__(self) -> str:
        return f"bits<{self.width}>" if self.is_bits else f"{'ui'[self.signed]}{self.width}"


@dataclass(frozen=True, slots=True)
class BoolType:
    """True or false."""

    def __str__(self) -> str:
        return "bool"


@dataclass(frozen=True, slots=True)
class StringType:
    """Any text."""

    def __str__(self) -> str:
        return "string"


@dataclass(frozen=True, slots=True)
class CodeType:
    """Source text that a compiled output holds as it is. `result` is the type of its value."""

    result: "IntType | BoolType | StringType | None" = None

    def __str__(self) -> str:
        return f"code<{self.result}>" if self.result else "code"


@dataclass(frozen=True, slots=True)
class EnumType:
    """One member of the enum `enum`."""

    enum: str

    def __str__(self) -> str:
        return self.enum


@dataclass(frozen=True, slots=True)
class FlagsType:
    """Any set of the members of the enum `enum`, each of which is one bit."""

    enum: str

    def __str__(self) -> str:
        return self.enum


@dataclass(frozen=True, slots=True)
class RefType:
    """A record of the class `of`. `enum`, if there is one, numbers those records."""

    of: str
    enum: str | None = None

    def __str__(self) -> str:
        return self.of


@dataclass(frozen=True, slots=True)
class ListType:
    """Any number of `item`."""

    item: "Type"

    def __str__(self) -> str:
        return f"list<{self.item}>"


@dataclass(frozen=True, slots=True)
class OptionalType:
    """An `item`, or nothing. The item is never optional itself."""

    item: "Type"

    def __str__(self) -> str:
        return f"optional<{self.item}>"


@dataclass(frozen=True, slots=True)
class MapType:
    """An `item` for each `key`, in written order. Keys are never lists, maps or optional."""

    key: "Type"
    item: "Type"

    def __str__(self) -> str:
        return f"map<{self.key}, {self.item}>"


# The types that hold no other.
Scalar: TypeAlias = IntType | BoolType | StringType | CodeType | EnumType | FlagsType | RefType
Type: TypeAlias = Scalar | ListType | OptionalType | MapType


def bare(type_: Type) -> Type:
    """Return `type_` without `optional`."""
    return type_.item if isinstance(type_, OptionalType) else type_


def is_text(type_: Type) -> bool:
    """Say whether the outputs hold a value of `type_` as text, whose case a key may ignore."""
    return isinstance(type_, StringType | CodeType) or (
        isinstance(type_, RefType) and not type_.enum
    )


def fold(text: str) -> bytes:
    """Return `text` as LLVM compares it: its bytes, with ASCII letters in upper case."""
    return text.encode().upper()


def enum_of(type_: Type) -> str | None:
    """Return the enum whose members are the values of `type_`, if there is one."""
    return type_.enum if isinstance(type_, EnumType | RefType) else None


def parts_of(type_: Type) -> Iterator[Type]:
    """Yield `type_` and every type within it."""
    yield type_
    if isinstance(type_, MapType):
        yield from parts_of(type_.key)
    if isinstance(type_, ListType | OptionalType | MapType):
        yield from parts_of(type_.item)


def holds_map(type_: Type) -> bool:
    """Say whether a value of `type_` can be, or contain, a map."""
    return any(isinstance(part, MapType) for part in parts_of(type_))


def with_pairs(value: Value) -> Value:
    """Return `value` with each map as pairs, since the keys of a JSON object can only be text."""
    if isinstance(value, Mapping):
        value = tuple(value.items())
    return tuple(map(with_pairs, value)) if isinstance(value, tuple) else value


def enums_in(type_: Type) -> list[str]:
    """Return the enums, sets of flags included, that a value of `type_` can mention."""
    parts = parts_of(type_)
    return [p.enum for p in parts if isinstance(p, EnumType | FlagsType | RefType) and p.enum]
