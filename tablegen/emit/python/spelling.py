"""Types, values and text as Python source. templates/python/_cells.py reads the cells back."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tablegen.emit.python.names import public_name
from tablegen.model import (
    BoolType,
    FlagsType,
    IntType,
    ListType,
    MapType,
    OptionalType,
    Row,
    Type,
    Value,
)
from tablegen.model.types import enum_of, holds_map, with_pairs

# Cells that need no quotes, each followed by a newline: printable ASCII without `"`, and with no
# space at an end, where an editor would strip it.
_BARE = re.compile(r"(?:[!#-~][ !#-~]*+(?<! )\n)*+")
_UNSAFE_IN_DOCSTRING = re.compile(r'[\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|"(?="|\Z)')


@dataclass(frozen=True, slots=True)
class Cells:
    """The arguments of a `_cells.Cells`: its columns, and text that is safe between `r\"\"\"`."""

    columns: str
    text: str


def scalar_name(type_: Type) -> str:
    """Return the class of the values of a type that holds no other."""
    if enum := type_.enum if isinstance(type_, FlagsType) else enum_of(type_):
        return public_name(enum)
    return "int" if isinstance(type_, IntType) else "bool" if isinstance(type_, BoolType) else "str"


def annotation(type_: Type, spell: Callable[[str], str] = str) -> str:
    """Return the annotation for `type_`, with each class's name passed through `spell`."""
    match type_:
        case OptionalType(item):
            return f"{annotation(item, spell)} | None"
        case ListType(item):
            return f"{spell('tuple')}[{annotation(item, spell)}, ...]"
        case MapType(key, item):
            return f"_cells.FrozenMap[{annotation(key, spell)}, {annotation(item, spell)}]"
    return spell(scalar_name(type_))


def literal(type_: Type, value: Any) -> str:
    """Return an expression for a value."""
    match type_:
        case _ if value is None:
            return "None"
        case OptionalType(item):
            return literal(item, value)
        case ListType(item):
            return tuple_of([literal(item, each) for each in value])
        case MapType(key, item):
            pairs = (f"({literal(key, k)}, {literal(item, v)})" for k, v in value.items())
            return f"_cells.FrozenMap([{', '.join(pairs)}])"
        case FlagsType():
            enum = scalar_name(type_)
            return " | ".join(f"{enum}[{name!a}]" for name in value) or f"{enum}(0)"
    return f"{scalar_name(type_)}[{value!a}]" if enum_of(type_) else ascii(value)


def tuple_of(items: Sequence[str]) -> str:
    """Return the tuple of these expressions."""
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


def docstring(text: str) -> str:
    """Return a string literal on one line, or nothing if there is no text."""
    escaped = _UNSAFE_IN_DOCSTRING.sub(lambda m: ascii(m[0])[1:-1].replace('"', r"\""), text)
    return f'"""{escaped}"""' if text else ""


def cells(types: Sequence[Type], rows: Sequence[Row]) -> Cells:
    """Return rows as text. A whole column is formatted at a time, which keeps the work in C."""
    values: Iterable[Sequence[Value]] = zip(*rows, strict=True) if rows else [()] * len(types)
    columns = [_column(*pair) for pair in zip(types, values, strict=True)]
    lines = map("\t".join, zip(*(texts for _, texts in columns), strict=True))
    text = "\n".join(["", *(lines if types else [""] * len(rows)), ""])
    return Cells(f"[{', '.join(kind for kind, _ in columns)}]", text)


def _column(type_: Type, values: Sequence[Any]) -> tuple[str, Iterable[str]]:
    """Return how a column is to be read, and its cells."""
    if isinstance(type_, IntType):
        return "int", map(str, values)
    if isinstance(type_, BoolType):
        return "bool", map(("false", "true").__getitem__, values)
    if not isinstance(type_, FlagsType | ListType | MapType | OptionalType) and _are_bare(values):
        return scalar_name(type_), values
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
    return scalar_name(type_)
