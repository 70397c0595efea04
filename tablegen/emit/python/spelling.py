"""Types, values and text as Python source. templates/python/_cells.py reads the cells back."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, assert_never

from tablegen import model as m
from tablegen.emit.python.names import public_name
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
        case m.BoolType():
            return "bool"
        case m.IntType():
            return "int"
        case m.EnumType(enum) | m.FlagsType(enum) | m.RefType(_, str(enum)):
            return public_name(enum)
        case m.StringType() | m.CodeType() | m.RefType():
            return "str"
        case _:
            assert_never(type_)


def annotation(type_: m.Type, spell: Callable[[str], str] = str) -> str:
    """Return the annotation for `type_`, with each class's name passed through `spell`."""
    match type_:
        case m.OptionalType(item):
            return f"{annotation(item, spell)} | None"
        case m.ListType(item):
            return f"{spell('tuple')}[{annotation(item, spell)}, ...]"
        case m.MapType(key, item):
            return f"_cells.FrozenMap[{annotation(key, spell)}, {annotation(item, spell)}]"
        case _:
            return spell(_class_name(type_))


def literal(type_: m.Type, value: Any) -> str:
    """Return an expression for a value."""
    match type_:
        case m.OptionalType(item):
            return "None" if value is None else literal(item, value)
        case m.ListType(item):
            return tuple_of([literal(item, each) for each in value])
        case m.MapType(key, item):
            pairs = (f"({literal(key, k)}, {literal(item, v)})" for k, v in value.items())
            return f"_cells.FrozenMap([{', '.join(pairs)}])"
        case m.FlagsType():
            flags = _class_name(type_)
            return " | ".join(f"{flags}[{name!a}]" for name in value) or f"{flags}(0)"
        case m.EnumType() | m.RefType(_, str()):
            return f"{_class_name(type_)}[{value!a}]"
        case m.BoolType() | m.IntType() | m.StringType() | m.CodeType() | m.RefType():
            return ascii(value)
        case _:
            assert_never(type_)


def tuple_of(items: Sequence[str]) -> str:
    """Return the tuple of these expressions."""
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


def docstring(text: str) -> str:
    """Return a string literal on one line, or nothing if there is no text."""
    escaped = _UNSAFE_IN_DOCSTRING.sub(lambda at: ascii(at[0])[1:-1].replace('"', r"\""), text)
    return f'"""{escaped}"""' if text else ""


def cells(types: Sequence[m.Type], rows: Sequence[m.Row]) -> CellText:
    """Return rows as text. Whether a cell is quoted depends on its whole column."""
    values: Iterable[Sequence[m.Value]] = zip(*rows, strict=True) if rows else [()] * len(types)
    columns = [_column(*pair) for pair in zip(types, values, strict=True)]
    lines = map("\t".join, zip(*(texts for _, texts in columns), strict=True))
    text = "\n".join(["", *(lines if types else [""] * len(rows)), ""])
    return CellText(f"[{', '.join(kind for kind, _ in columns)}]", text)


def _column(type_: m.Type, values: Sequence[Any]) -> tuple[str, Iterable[str]]:
    """Return how a column is to be read, and its cells."""
    match type_:
        case m.IntType():
            return "int", map(str, values)
        case m.BoolType():
            return "bool", ["true" if value else "false" for value in values]
        case m.StringType() | m.CodeType() | m.EnumType() | m.RefType():
            if _are_bare(values):
                return _class_name(type_), values
        case m.FlagsType() | m.ListType() | m.MapType() | m.OptionalType():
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


def _shape(type_: m.Type) -> str:
    match type_:
        case m.OptionalType(item):
            return _shape(item)
        case m.ListType(item):
            return f"[{_shape(item)}]"
        case m.MapType(key, item):
            return f"{{{_shape(key)}: {_shape(item)}}}"
        case _:
            return _class_name(type_)
