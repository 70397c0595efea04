"""The JSON Schema for editors: the grammar's, with a line of help and a test for some scalars.

Both are found by the keys that lead to a place, such as `tables.indices.match`. The names that an
author chooses are left out, and the longest ending that is listed counts.
"""

from collections.abc import Mapping
from typing import TypeVar

from tablegen import limits
from tablegen.source.grammar import DOCUMENT
from tablegen.source.help import HELP
from tablegen.source.nodes import INTEGER, TRUTHS
from tablegen.source.shapes import FLAG, Schema
from tablegen.version import FORMAT

_T = TypeVar("_T")


def _scalar(types: list[str], pattern: str, **more: object) -> Schema:
    """Return a test of one scalar, or of each in a list. It leaves a mapping to the grammar."""
    each = {"type": [*types, "string"], "pattern": pattern, **more}
    return each | {"type": [*types, "string", "array", "object"], "items": each}


_ANY_CASE = "|".join("".join(f"[{c}{c.upper()}]" for c in word) for word in TRUTHS)
_FLAG = _scalar(["boolean"], f"^({_ANY_CASE})$")
_CONDITION = _scalar(["boolean", "null"], f"^(=|({_ANY_CASE})$)")
_NUMBER = _scalar(["integer"], f"^(=|({INTEGER.pattern})$)")
_SIZE = _NUMBER | {"minimum": 1, "maximum": limits.LAYOUT_BYTES}
_SCALE = _NUMBER | {"if": {"type": "integer"}, "then": {"enum": [1 << n for n in range(64)]}}
_RANGES = r"^(=|\s*\d+\s*(:\s*\d+\s*)?(,\s*\d+\s*(:\s*\d+\s*)?)*$)"
# Some editors read `7:0` as a number in base 60.
_BITS = _scalar(["integer", "null"], _RANGES, minimum=0)
_FIXED_BITS = {"propertyNames": {"pattern": _RANGES}, "additionalProperties": _NUMBER}
# Any name may be an enum's or a class's, so these are only what is no type in any file.
_NO_TYPE = (
    r"[^\w<>,\s]|^\s*$|\w\s+\w|<\s*[>,]|<[^>]*$|^[^<]*[>,]",
    r"\b[ui](?!(8|16|32|64)\b)\d+\b",
    r"\bbits\b(?!\s*<\s*0*([1-9]|[1-5]\d|6[0-4])\s*>)",
    r"\b(list|map|optional)\b(?!\s*<)",
    r"\b(?!(bits|code|list|map|optional)\b)\w+\s*<",
)
_TYPE = _scalar(["boolean"], f"^(?![\\s\\S]*(?:{'|'.join(_NO_TYPE)}))")

# A path that ends in `*` is that of the entries of a mapping, for their short form.
_TESTS: dict[str, Schema] = {
    "/format": {"enum": [FORMAT, str(FORMAT), f"{FORMAT}.0"]},
    **dict.fromkeys(
        ("when", "filter", "assert", "require", "only_if", "slot", "weak", "print"), _CONDITION
    ),
    **dict.fromkeys(("bytes", "parcel"), _SIZE),
    **dict.fromkeys(("elf_machine", "elf_mask", "number", "bank", "width"), _NUMBER),
    **dict.fromkeys(
        ("type", "classes.fields.*", "functions.args.*", "returns", "returns.*"), _TYPE
    ),
    **dict.fromkeys(("bits", "layouts.fields.*", "since.fields.*", "trailing.fields.*"), _BITS),
    **dict.fromkeys(("layouts.fixed", "since.fixed", "trailing.fixed"), _FIXED_BITS),
    # These are a count and any word, unlike the other keys of their names.
    **{path: {} for path in ("float.bits", "operands.type", "operands.rules.type")},
    "registers.parts.*": _BITS,
    "scale": _SCALE,
    "unshown": _scalar([], "^(=|zero$|ignored$)"),
}


def json_schema() -> Schema:
    """Return the JSON Schema of a definition file."""
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"tablegen definitions, format {FORMAT}",
        **_annotated(DOCUMENT.schema(), ()),
    }


def _found(table: Mapping[str, _T], path: tuple[str, ...]) -> _T | None:
    endings = ["/" + ".".join(path), *(".".join(path[start:]) for start in range(len(path)))]
    return next((table[ending] for ending in endings if ending in table), None)


def _annotated(schema: Schema, path: tuple[str, ...]) -> Schema:
    result = dict(schema)
    for part in ("then", "else", "items"):
        if part in schema:
            result[part] = _annotated(schema[part], path)
    if isinstance(entries := schema.get("additionalProperties"), dict):
        test = _found(_TESTS, (*path, "*"))
        result["additionalProperties"] = _with(_annotated(entries, path), test)
    if "properties" in schema:
        result["properties"] = {}
        for key, value in schema["properties"].items():
            test = _FLAG if value == FLAG.schema() else _found(_TESTS, (*path, key))
            described = _with(_annotated(value, (*path, key)), test)
            if text := _found(HELP, (*path, key)):
                described = {"description": text, **described}
            result["properties"][key] = described
    return result


def _with(schema: Schema, test: Schema | None) -> Schema:
    return schema | {"allOf": [*schema.get("allOf", ()), test]} if test else schema
