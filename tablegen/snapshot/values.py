"""Types and values in a snapshot. What is read raises `ValueError` unless it is well formed."""

import re
from collections.abc import Callable
from typing import Any, TypeVar, assert_never

from tablegen import model as m
from tablegen.model.types import FrozenMap

VERSION_KEY = "tablegen_snapshot"
VERSION = 1

_INTEGERS = range(-(1 << 63), 1 << 64)
_T = TypeVar("_T")


def exactly(kind: type[_T], value: Any) -> _T:
    """Return `value`, which must be a `kind`. Unlike `isinstance`, this tells `true` from 1."""
    if type(value) is not kind:
        raise ValueError(f"expected {kind.__name__}, not {str(value)[:40]}")
    return value


def within(allowed: range, data: Any) -> int:
    """Return `data`, which must be a number in a range."""
    if exactly(int, data) not in allowed:
        raise ValueError(f"{data} is out of range")
    return int(data)


def integer(data: Any) -> int:
    """Return `data`, which must fit 64 bits. Any number of wider ones could share a hash."""
    return within(_INTEGERS, data)


def text_or_none(data: Any) -> str | None:
    """Return `data`, which must be text or null."""
    return None if data is None else exactly(str, data)


def texts(value: Any) -> tuple[str, ...]:
    """Return a list of texts as a tuple."""
    return tuple(exactly(str, item) for item in exactly(list, value))


def write_type(type_: m.Type) -> object:
    """Return a type's spelling or, where that would not say what a name is, its structure."""
    match type_:
        case m.EnumType(enum):
            return {"enum": enum}
        case m.FlagsType(enum):
            return {"flags": enum}
        case m.RefType(of, enum):
            return {"class": of, "enum": enum}
        case m.CodeType(result):
            return {"code": result and write_type(result)}
        case m.ListType(item):
            return {"list": write_type(item)}
        case m.OptionalType(item):
            return {"optional": write_type(item)}
        case m.MapType(key, item):
            return {"map": write_type(key), "to": write_type(item)}
        case m.BoolType() | m.IntType() | m.StringType():
            return str(type_)
        case _:
            assert_never(type_)


def read_type(data: Any) -> m.Type:
    """Undo `write_type`."""
    match data:
        case "bool":
            return m.BoolType()
        case "string":
            return m.StringType()
        case str() if found := re.fullmatch(r"([ui])(\d\d?)|bits<(\d\d?)>", data):
            return m.IntType(int(found[2] or found[3]), found[1] == "i", is_bits=not found[1])
        case {"class": str(of), "enum": str() | None as enum}:
            return m.RefType(of, enum)
        case {"enum": str(enum)}:
            return m.EnumType(enum)
        case {"flags": str(enum)}:
            return m.FlagsType(enum)
        case {"code": None}:
            return m.CodeType()
        case {"code": of} if isinstance(
            result := read_type(of), m.IntType | m.BoolType | m.StringType
        ):
            return m.CodeType(result)
        case {"list": item}:
            return m.ListType(read_type(item))
        case {"optional": item}:
            return m.OptionalType(read_type(item))
        case {"map": key, "to": item}:
            return m.MapType(read_type(key), read_type(item))
    raise ValueError(f"unknown type {str(data)[:40]}")


def value_reader(type_: m.Type) -> Callable[[Any], m.Value]:
    """Return the function that undoes `with_pairs` for one type."""
    match type_:
        case m.BoolType():
            return lambda data: exactly(bool, data)
        case m.IntType():
            return integer
        case m.FlagsType():
            return value_reader(m.ListType(m.StringType()))
        case m.ListType(item):
            read = value_reader(item)
            return lambda data: tuple(map(read, exactly(list, data)))
        case m.OptionalType(item):
            read = value_reader(item)
            return lambda data: None if data is None else read(data)
        case m.MapType(key, item):
            read_key, read = value_reader(key), value_reader(item)
            return lambda data: FrozenMap((read_key(k), read(v)) for k, v in exactly(list, data))
        case m.StringType() | m.CodeType() | m.EnumType() | m.RefType():
            return lambda data: exactly(str, data)
        case _:
            assert_never(type_)
