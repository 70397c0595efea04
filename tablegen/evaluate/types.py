"""Types as definitions spell them, and how the values of each come in and go out."""

import re
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from typing import Any, assert_never

from tablegen import limits
from tablegen import model as m
from tablegen.diagnostics import RunawayError, UnplacedError, error, unknown
from tablegen.expressions import converters
from tablegen.expressions.budget import CHARACTERS, Budget
from tablegen.expressions.values import NamedList, map_distinct, plain
from tablegen.model.types import bare, enum_of
from tablegen.source.nodes import Scalar

_FINITE_BITS = 12
_FREE_CELL = 8
_SIMPLE: dict[str, m.Type] = {
    **{f"{sign}{n}": m.IntType(n, sign == "i") for sign in "ui" for n in (8, 16, 32, 64)},
    "bool": m.BoolType(),
    "string": m.StringType(),
    "code": m.CodeType(),
}
_GENERIC = {"bits": "bits<N>", "list": "list<T>", "optional": "optional<T>", "map": "map<K, V>"}
_ELSEWHERE = {"int": "i64", "integer": "i64", "str": "string", "bit": "bool", "boolean": "bool"}
RESERVED = frozenset({*_SIMPLE, *_GENERIC})
KEY_TYPES = m.IntType | m.BoolType | m.StringType | m.CodeType | m.EnumType | m.RefType


class Types:
    """The built-in types, and the classes and enums that its owner adds, each as getters.

    Attributes:
        named: The type that the name of each class and enum spells.
        records: Those of each class.
        members: Those of each enum.
        numbers: For each enum, the number of each member.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.named: dict[str, Callable[[], m.Type]] = {}
        self.records: dict[str, Callable[[], NamedList]] = {}
        self.members: dict[str, Callable[[], NamedList]] = {}
        self.numbers: dict[str, Callable[[], Mapping[str, int]]] = {}

    def read(self, node: Scalar) -> m.Type:
        """Return the type that `node` spells."""
        tokens = deque(re.findall(r"\w+|\S", node.text))
        try:
            if tokens.count("<") > limits.NESTING:
                raise UnplacedError(f"a type nested more than {limits.NESTING} deep")
            type_ = self._parse(tokens)
            if tokens:
                raise UnplacedError(f"unexpected '{tokens[0]}' in the type '{node.text}'")
        except IndexError:
            raise error(f"the type '{node.text}' is incomplete", node.where) from None
        except UnplacedError as mistake:
            raise mistake.at(node.where) from None
        return type_

    def _parse(self, tokens: deque[str]) -> m.Type:
        name = tokens.popleft()
        if name in _GENERIC or (name == "code" and tokens and tokens[0] == "<"):
            return self._generic(name, tokens)
        if name in _SIMPLE:
            return _SIMPLE[name]
        if name in self.named:
            return self.named[name]()
        known = [*_SIMPLE, *_GENERIC, *self.named]
        raise UnplacedError(unknown(f"unknown type '{name}'", _ELSEWHERE.get(name, name), known))

    def _generic(self, name: str, tokens: deque[str]) -> m.Type:
        def expect(token: str) -> None:
            if tokens.popleft() != token:
                raise UnplacedError(f"this type is written {_GENERIC.get(name, 'code<T>')}")

        expect("<")
        if name == "bits":
            width = tokens.popleft()
            if width not in map(str, range(1, 65)):
                raise UnplacedError(f"bits<{width}> is not 1 to 64 bits wide")
            expect(">")
            return m.IntType(int(width), is_bits=True)
        inner = self._parse(tokens)
        type_: m.Type
        if name == "map":
            if not isinstance(inner, KEY_TYPES):
                raise UnplacedError(f"{inner} cannot be the key of a map")
            expect(",")
            type_ = m.MapType(inner, self._parse(tokens))
        elif name == "code":
            if not isinstance(inner, m.IntType | m.BoolType | m.StringType):
                raise UnplacedError(f"code gives an integer, a bool or a string, not {inner}")
            type_ = m.CodeType(inner)
        elif name == "list":
            type_ = m.ListType(inner)
        else:
            type_ = inner if isinstance(inner, m.OptionalType) else m.OptionalType(inner)
        expect(">")
        return type_

    def converter(self, type_: m.Type) -> converters.Converter:
        """Return what reads and checks the values of `type_`."""
        match type_:
            case m.IntType():
                return converters.Integer(type_)
            case m.BoolType():
                return converters.BOOLEAN
            case m.StringType() | m.CodeType():
                return converters.STRING
            case m.EnumType(enum):
                return converters.OneOf(enum, "member", self.members[enum])
            case m.FlagsType(enum):
                return converters.Flags(enum, self.members[enum], self._budget)
            case m.RefType(of):
                return converters.OneOf(of, "record", self.records[of])
            case m.ListType(item):
                return converters.ListOf(self.converter(item), self._budget)
            case m.OptionalType(item):
                return converters.Optional(self.converter(item))
            case m.MapType(key, item):
                return converters.MapOf(self.converter(key), self.converter(item), self._budget)
        assert_never(type_)

    def domain(self, type_: m.Type) -> Callable[[], Sequence[Any]] | None:
        """Return a getter of every value of `type_`, or None if there are too many to try."""
        match type_:
            case m.BoolType():
                return lambda: (False, True)
            case m.IntType(width, _, is_bits):
                return (lambda: range(1 << width)) if is_bits and width <= _FINITE_BITS else None
            case m.EnumType(enum):
                return self.members[enum]
            case m.RefType(of):
                return self.records[of]
            case m.OptionalType(item):
                values = self.domain(item)
                return (lambda: (None, *values())) if values else None
            case m.StringType() | m.CodeType() | m.FlagsType() | m.ListType() | m.MapType():
                return None
        assert_never(type_)

    def shared_numbers(self, type_: m.Type) -> Mapping[str, int]:
        """Return the numbers of a type's enum if some are shared: outputs see those as one."""
        enum = enum_of(bare(type_))
        numbers = self.numbers[enum]() if enum else {}
        return numbers if len(set(numbers.values())) < len(numbers) else {}


def excess_size(type_: m.Type, values: list[Any]) -> int:
    """Return by how much a column is larger than its number of rows accounts for."""
    return max(_size(type_, values) - _FREE_CELL * len(values), 0)


def _size(type_: m.Type, values: list[Any]) -> int:
    """Return the size of a column, with what its cells share counted for each."""
    match bare(type_):
        case m.IntType() | m.BoolType():
            return 0
        case m.StringType() | m.CodeType() | m.EnumType() | m.RefType():
            return sum(map(len, filter(None, values))) // CHARACTERS
    scales = Budget()

    def size(value: Any) -> int:
        with scales.renewed():
            return scales.extent(value).size

    return sum(map_distinct(size, values))


def plain_column(type_: m.Type, values: list[Any]) -> list[Any]:
    """Return checked values of `type_` as the model holds them."""
    if excess_size(type_, values) > limits.SIZE:
        raise RunawayError(f"a column of {limits.TOO_LARGE}")
    match bare(type_):
        case m.IntType() | m.BoolType() | m.StringType() | m.CodeType():
            return values
        case m.EnumType() | m.RefType():
            return list(map(getattr, values, repeat("f_name"), repeat(None)))
        case m.FlagsType() | m.ListType() | m.MapType() | m.OptionalType():
            return map_distinct(plain, values)
        case other:
            assert_never(other)
