"""Types as definitions spell them, and how the values of each come in and go out."""

from __future__ import annotations

import re
from collections import deque
from itertools import repeat
from typing import TYPE_CHECKING, Any

from tablegen import limits
from tablegen import model as m
from tablegen.errors import error, suggest
from tablegen.evaluate import converters
from tablegen.evaluate.values import Problem, map_distinct, plain
from tablegen.model.types import bare
from tablegen.syntax.nodes import Scalar

if TYPE_CHECKING:
    from tablegen.evaluate.namespace import Namespace

_SIMPLE: dict[str, m.Type] = {
    **{
        f"{sign}{width}": m.IntType(width, sign == "i")
        for sign in "ui"
        for width in (8, 16, 32, 64)
    },
    "bool": m.BoolType(),
    "string": m.StringType(),
    "code": m.CodeType(),
}
_GENERIC = {"bits": "bits<N>", "list": "list<T>", "optional": "optional<T>", "map": "map<K, V>"}
_ELSEWHERE = {"int": "i64", "integer": "i64", "str": "string", "bit": "bool", "boolean": "bool"}
RESERVED = frozenset({*_SIMPLE, *_GENERIC})
KEY_TYPES = m.IntType | m.BoolType | m.StringType | m.CodeType | m.EnumType | m.RefType


def read_type(node: Scalar, namespace: Namespace) -> m.Type:
    """Return the type that `node` spells."""
    tokens = deque(re.findall(r"\w+|\S", node.text))
    try:
        if tokens.count("<") > limits.NESTING:
            raise Problem(f"a type nested more than {limits.NESTING} deep")
        type_ = _parse(tokens, namespace)
        if tokens:
            raise Problem(f"unexpected '{tokens[0]}' in the type '{node.text}'")
    except IndexError:
        raise error(f"the type '{node.text}' is incomplete", node.where) from None
    except Problem as problem:
        raise error(problem.args[0], node.where) from None
    return type_


def _parse(tokens: deque[str], namespace: Namespace) -> m.Type:
    name = tokens.popleft()
    if name in _GENERIC or (name == "code" and tokens and tokens[0] == "<"):
        return _generic(name, tokens, namespace)
    if name in _SIMPLE:
        return _SIMPLE[name]
    if name in namespace.classes:
        enum = namespace.classes[name].enum()
        return m.RefType(name, enum.name if enum else None)
    if name in namespace.enums:
        namespace.require(name)
        return m.FlagsType(name) if namespace.enums[name].flags else m.EnumType(name)
    known = [*_SIMPLE, *_GENERIC, *namespace.classes, *namespace.enums]
    raise Problem(f"unknown type '{name}'{suggest(_ELSEWHERE.get(name, name), known)}")


def _generic(name: str, tokens: deque[str], namespace: Namespace) -> m.Type:
    def expect(token: str) -> None:
        if tokens.popleft() != token:
            raise Problem(f"this type is written {_GENERIC.get(name, 'code<T>')}")

    expect("<")
    if name == "bits":
        width = tokens.popleft()
        if width not in map(str, range(1, 65)):
            raise Problem(f"bits<{width}> is not 1 to 64 bits wide")
        expect(">")
        return m.IntType(int(width), is_bits=True)
    inner = _parse(tokens, namespace)
    type_: m.Type
    if name == "map":
        if not isinstance(inner, KEY_TYPES):
            raise Problem(f"{inner} cannot be the key of a map")
        expect(",")
        type_ = m.MapType(inner, _parse(tokens, namespace))
    elif name == "code":
        if not isinstance(inner, m.IntType | m.BoolType | m.StringType):
            raise Problem(f"code gives an integer, a bool or a string, not {inner}")
        type_ = m.CodeType(inner)
    elif name == "list":
        type_ = m.ListType(inner)
    else:
        type_ = inner if isinstance(inner, m.OptionalType) else m.OptionalType(inner)
    expect(">")
    return type_


def converter_of(type_: m.Type, namespace: Namespace) -> converters.Converter:
    """Return what reads and checks the values of `type_`."""
    match type_:
        case m.IntType():
            return converters.Integer(type_)
        case m.BoolType():
            return converters.BOOLEAN
        case m.StringType() | m.CodeType():
            return converters.STRING
        case m.EnumType(enum):
            return converters.OneOf(enum, "member", namespace.enums[enum].members)
        case m.FlagsType(enum):
            return converters.Flags(enum, namespace.enums[enum].members)
        case m.RefType(of):
            return converters.OneOf(of, "record", namespace.classes[of].records)
        case m.ListType(item):
            return converters.ListOf(converter_of(item, namespace), namespace.work)
        case m.OptionalType(item):
            return converters.Optional(converter_of(item, namespace))
        case m.MapType(key, item):
            return converters.MapOf(converter_of(key, namespace), converter_of(item, namespace))


def plain_column(type_: m.Type, values: list[Any]) -> list[Any]:
    """Return checked values of `type_` as the model holds them."""
    if isinstance(bare(type_), m.IntType | m.BoolType | m.StringType | m.CodeType):
        return values
    if isinstance(bare(type_), m.EnumType | m.RefType):
        return list(map(getattr, values, repeat("f_name"), repeat(None)))
    return map_distinct(plain, values)
