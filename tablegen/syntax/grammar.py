"""The keys of the language. The loader and `tablegen schema` both read them here."""

from tablegen.syntax.nodes import MapNode, Scalar
from tablegen.syntax.shapes import (
    Anything,
    Choice,
    Either,
    Flag,
    ListOf,
    MapOf,
    Name,
    Schema,
    Struct,
    Text,
)
from tablegen.version import FORMAT

_VALUE, _TEXT, _NAME, _FLAG = Anything(), Text(), Name(), Flag()
_NAMES = ListOf(_NAME, single=True)
_VALUES = MapOf(_VALUE)
_CONDITIONS = ListOf(_TEXT, single=True)
_DOC = {"doc": _TEXT}
_CONDITIONAL = {"when": _CONDITIONS, **_DOC}
_SPELLING = {"prefix": _NAME, "guard": _NAME}
_AXES = {"for": _VALUES, "let": _VALUES, **_CONDITIONAL}
_TABULAR = {"row": _NAME, "revision": _NAME, "group": _NAME, "export": _FLAG, "guard": _NAME}


def _lists_members(enum: MapNode) -> bool:
    """Tell the long form of an enum from one with a member called `members` or `flags`."""
    bodies = (enum[key] for key in ("members", "flags") if key in enum)
    return any(not isinstance(body, Scalar) or body.is_expression for body in bodies)


_BODY = {"type": ["array", "object", "string"], "pattern": "^="}
_LISTS_MEMBERS = {
    "anyOf": [{"required": [key], "properties": {key: _BODY}} for key in ("members", "flags")]
}
_PARAMETER = Struct(
    {"values": ListOf(_TEXT), "type": _TEXT, "default": _TEXT, **_DOC}, required=("default",)
)
_CONSTANT = Struct(
    {"type": _TEXT, "value": _VALUE, **_DOC},
    short="value",
    long=(
        lambda node: "value" in node and ("type" in node or "doc" in node),
        {"required": ["value"], "anyOf": [{"required": ["type"]}, {"required": ["doc"]}]},
    ),
)
_MEMBER = Struct({"value": _TEXT, **_CONDITIONAL}, required=("value",), short="value")
_MEMBERS = Either(MapOf(_MEMBER, key=_TEXT), _VALUE)
_ENUM = Struct(
    {"members": _MEMBERS, "flags": _MEMBERS, **_SPELLING, **_CONDITIONAL},
    required=("members|flags",),
    short="members",
    long=(_lists_members, _LISTS_MEMBERS),
)
_FIELD = Struct(
    {"type": _TEXT, "default": _VALUE, "value": _VALUE, **_DOC}, required=("type",), short="type"
)
_CLASS = Struct(
    {
        "extends": _NAME,
        "enum": Struct(
            {"name": _NAME, "value": _NAME, **_SPELLING}, required=("name",), short="name"
        ),
        "fields": MapOf(_FIELD),
        "defaults": _VALUES,
        **_CONDITIONAL,
    }
)
_RECORDS = Struct(
    {
        "class": _NAME,
        "name": _TEXT,
        "set": _VALUES,
        "columns": _NAMES,
        "rows": ListOf(_VALUE),
        **_CONDITIONAL,
    },
    required=("class",),
)
_EXPANSION = Struct(
    {"class": _NAME, "name": _TEXT, "set": _VALUES, **_AXES}, required=("class", "for")
)
_ARGUMENT = Struct({"type": _TEXT, "in": _VALUE, **_DOC}, required=("type",), short="type")
_RESULT = Struct({"type": _TEXT, **_DOC}, required=("type",), short="type")
_FUNCTION = Struct(
    {
        "args": Either(MapOf(_ARGUMENT), _NAMES),
        "returns": Either(MapOf(_RESULT), _TEXT),
        "let": _VALUES,
        "filter": _CONDITIONS,
        "value": _VALUE,
        "rules": ListOf(Struct({"value": _VALUE, **_CONDITIONAL}, required=("value",))),
        "lookup": _NAME,
        "internal": _FLAG,
        **_TABULAR,
        **_CONDITIONAL,
    },
    required=("value|rules",),
)
_COLUMN = Struct({"name": _NAME, "from": _NAME, **_CONDITIONAL}, required=("name",), short="name")
_INDEX = Struct(
    {"key": _NAMES, "match": Choice("one", "first", "all"), "ignore_case": _FLAG, **_CONDITIONAL},
    required=("key",),
    short="key",
)
_ENCODING = Struct(
    {"name": _NAME, "layout": _NAME, "fixed": _NAME, "alias": _NAME},
    required=("name", "layout", "fixed"),
)
_TABLE = Struct(
    {
        "of": _NAME,
        "fields": ListOf(_COLUMN, single=True),
        "filter": _CONDITIONS,
        "indices": MapOf(_INDEX),
        "order": _NAMES,
        "identity": _NAMES,
        "encoding": _ENCODING,
        **_TABULAR,
        **_CONDITIONAL,
    },
    required=("of",),
)
_BIT_FIELD = Struct(
    {"bits": ListOf(_TEXT, single=True), "signed": _FLAG, "scale": _TEXT, **_DOC},
    required=("bits",),
    short="bits",
)
_LAYOUT = Struct(
    {
        "bytes": _TEXT,
        "fixed": MapOf(_TEXT, key=_TEXT),
        "fields": MapOf(_BIT_FIELD),
        "extra_words": _NAME,
        **_CONDITIONAL,
    },
    required=("bytes",),
)
_CHECK = Struct({"assert": _CONDITIONS, "message": _TEXT, **_AXES}, required=("assert",))
_PATHS = ListOf(_TEXT, single=True)
_OUTPUT = Struct(
    {
        "tables": _NAMES,
        "enums": _NAMES,
        "constants": _NAMES,
        "helpers": Struct({"c": _PATHS, "python": _PATHS}),
        "uses": _NAMES,
        "template": _TEXT,
        "file": _TEXT,
        **_CONDITIONAL,
    }
)

DOCUMENT = Struct(
    {
        "format": _TEXT,
        "package": _NAME,
        "include": _PATHS,
        "parameters": MapOf(_PARAMETER),
        "constants": MapOf(_CONSTANT),
        "enums": MapOf(_ENUM),
        "classes": MapOf(_CLASS),
        "records": ListOf(_RECORDS),
        "expand": MapOf(_EXPANSION, key=_TEXT),
        "functions": MapOf(_FUNCTION),
        "tables": MapOf(_TABLE),
        "revision_aliases": MapOf(_TEXT, key=_TEXT),
        "layouts": MapOf(_LAYOUT),
        "checks": MapOf(_CHECK, key=_TEXT),
        "outputs": MapOf(_OUTPUT),
        **_DOC,
    }
)


def json_schema() -> Schema:
    """Return the JSON Schema of a definition file."""
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"tablegen definitions, format {FORMAT}",
        **DOCUMENT.schema(),
    }
