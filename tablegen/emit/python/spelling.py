"""Types, values and text as Python source. templates/python/_cells.py reads the cells back."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, assert_never

from tablegen.emit.python.names import public_name
from tablegen.model import (
    BoolType,
    CodeType,
    EnumType,
    FlagsType,
    IntType,
    ListType,
    MapType,
    OptionalType,
    RefType,
    Row,
    StringType,
    Type,
    Value,
)
from tablegen.model.types import Scalar, holds_map, with_pairs

# Cells that need no quotes, each followed by a newline: printable ASCII without `"`, and with no
# space at an end, where an editor would strip it.
_BARE = re.compile(r"(?:[!#-~][ !#-~]*+(?<! )\n)*+")
_UNSAFE_IN_DOCSTRING = re.compile(r'[\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|"(?="|\Z)')


@dataclass(frozen=True, slots=True)
class CellText:
    """The arguments of a `_cells.Cells`: its columns, and text that is safe between `r\"\"\"`."""

    columns: str
    text: str


def _class_name(type_: Scalar) -> str:
    match type_:
        case BoolType():
            return "bool"
        case IntType():
            return "int"
        case EnumType(enum) | FlagsType(enum) | RefType(_, str(enum)):
            return public_name(enum)
        case StringType() | CodeType() | RefType():
            return "str"
        case _:
            assert_never(type_)


def annotation(type_: Type, spell: Callable[[str], str] = str) -> str:
    """Return the annotation for `type_`, with each class's name passed through `spell`."""
    match type_:
        case OptionalType(item):
            return f"{annotation(item, spell)} | None"
        case ListType(item):
            return f"{spell('tuple')}[{annotation(item, spell)}, ...]"
        case MapType(key, item):
            return f"_cells.FrozenMap[{annotation(key, spell)}, {annotation(item, spell)}]"
        case _:
            return spell(_class_name(type_))


def literal(type_: Type, value: Any) -> str:
    """Return an expression for a value."""
    match type_:
        case OptionalType(item):
            return "None" if value is None else literal(item, value)
        case ListType(item):
            return tuple_of([literal(item, each) for each in value])
        case MapType(key, item):
            pairs = (f"({literal(key, k)}, {literal(item, v)})" for k, v in value.items())
            return f"_cells.FrozenMap([{', '.join(pairs)}])"
        case FlagsType():
            flags = _class_name(type_)
            return " | ".join(f"{flags}[{name!a}]" for name in value) or f"{flags}(0)"
        case EnumType() | RefType(_, str()):
            return f"{_class_name(type_)}[{value!a}]"
        case BoolType() | IntType() | StringType() | CodeType() | RefType():
            return ascii(value)
        case _:
            assert_never(type_)


def tuple_of(items: Sequence[str]) -> str:
    """Return the tuple of these expressions."""
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


def docstring(text: str) -> str:
    """Return a string literal on one line, or nothing if there is no text."""
    escaped = _UNSAFE_IN_DOCSTRING.sub(lambda m: ascii(m[0])[1:-1].replace('"', r"\""), text)
    return f'"""{escaped}"""' if text else ""


def cells(types: Sequence[Type], rows: Sequence[Row]) -> CellText:
    """Return rows as text. Whether a cell is quoted depends on its whole column."""
    values: Iterable[Sequence[Value]] = zip(*rows, strict=True) if rows else [()] * len(types)
    columns = [_column(*pair) for pair in zip(types, values, strict=True)]
    lines = map("\t".join, zip(*(texts for _, texts in columns), strict=True))
    text = "\n".join(["", *(lines if types else [""] * len(rows)), ""])
    return CellText(f"[{', '.join(kind for kind, _ in columns)}]", text)


def _column(type_: Type, values: Sequence[Any]) -> tuple[str, Iterable[str]]:
    """Return how a column is to be read, and its cells."""
    match type_:
        case IntType():
            return "int", map(str, values)
        case BoolType():
            return "bool", ["true" if value else "false" for value in values]
        case StringType() | CodeType() | EnumType() | RefType():
            if _are_bare(values):
                return _class_name(type_), values
        case FlagsType() | ListType() | MapType() | OptionalType():
            pass
        case _:
            assert_never(type_)
    if holds_map(type_):
        values = list(map(with_pairs, values))
    # JSON escapes every quote within text, so the most in a row are the two of an empty string.
    return f"_cells.Json({_shape(type_)})", map(json.dumps, values)


def _are_bare(values: Sequence[str]) -> bool:
    text = "\n".join([*values, ""])
    return text.count("\n") == len(values) and _BARE.fullmatch(text) is not None


def _shape(type_: Type) -> str:
    match type_:
        case OptionalType(item):
            return _shape(item)
        case ListType(item):
            return f"[{_shape(item)}]"
        case MapType(key, item):
            return f"{{{_shape(key)}: {_shape(item)}}}"
        case _:
            return _class_name(type_)
