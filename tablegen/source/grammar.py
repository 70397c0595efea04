"""The keys of the language. The loader and `tablegen schema` both read them here."""

from tablegen.source.instruction_grammar import FIELD, INSTRUCTION_SET, WORD
from tablegen.source.nodes import MapNode, Scalar
from tablegen.source.shapes import (
    FLAG,
    NAME,
    NAMES,
    TEXT,
    TEXTS,
    VALUE,
    VALUES,
    Either,
    ListShape,
    MapShape,
    Struct,
    one_of,
)

_CONDITIONAL = {"when": TEXTS, "doc": TEXT}
_SPELLING = {"prefix": NAME, "guard": NAME}
_AXES = {"for": VALUES, "let": VALUES, **_CONDITIONAL}
_TABULAR = {
    "row": NAME,
    "revision": NAME,
    "covers": VALUE,
    "group": NAME,
    "export": FLAG,
    "guard": NAME,
}


def _lists_members(enum: MapNode) -> bool:
    """Tell the long form of an enum from one with a member called `members` or `flags`."""
    bodies = (enum[key] for key in ("members", "flags") if key in enum)
    return any(not isinstance(body, Scalar) or body.is_expression for body in bodies)


_BODY = {"type": ["array", "object", "string"], "pattern": "^="}
_LISTS_MEMBERS = {
    "anyOf": [{"required": [key], "properties": {key: _BODY}} for key in ("members", "flags")]
}
_PARAMETER = Struct(
    {"values": ListShape(TEXT), "type": TEXT, "default": TEXT, "doc": TEXT}, required=("default",)
)
_CONSTANT = Struct(
    {"type": TEXT, "value": VALUE, "doc": TEXT},
    short="value",
    long=(
        lambda node: "value" in node and ("type" in node or "doc" in node),
        {"required": ["value"], "anyOf": [{"required": ["type"]}, {"required": ["doc"]}]},
    ),
)
_MEMBER = Struct({"value": TEXT, **_CONDITIONAL}, required=("value",), short="value")
_MEMBERS = Either(MapShape(_MEMBER, key=TEXT), VALUE)
_ENUM = Struct(
    {"members": _MEMBERS, "flags": _MEMBERS, **_SPELLING, **_CONDITIONAL},
    required=("members|flags",),
    short="members",
    long=(_lists_members, _LISTS_MEMBERS),
)
_CLASS = Struct(
    {
        "extends": NAME,
        "enum": Struct(
            {"name": NAME, "value": NAME, **_SPELLING}, required=("name",), short="name"
        ),
        "fields": MapShape(FIELD),
        "defaults": VALUES,
        **_CONDITIONAL,
    }
)
_RECORDS = Struct(
    {
        "class": NAME,
        "name": TEXT,
        "set": VALUES,
        "columns": NAMES,
        "rows": ListShape(VALUE),
        **_CONDITIONAL,
    },
    required=("class",),
)
_EXPANSION = Struct(
    {"class": NAME, "name": TEXT, "set": VALUES, **_AXES}, required=("class", "for")
)
_ARGUMENT = Struct({"type": TEXT, "in": VALUE, "doc": TEXT}, required=("type",), short="type")
_RESULT = Struct({"type": TEXT, "doc": TEXT}, required=("type",), short="type")
_FUNCTION = Struct(
    {
        "args": Either(MapShape(_ARGUMENT), NAMES),
        "returns": Either(MapShape(_RESULT), TEXT),
        "let": VALUES,
        "filter": TEXTS,
        "value": VALUE,
        "rules": ListShape(Struct({"value": VALUE, **_CONDITIONAL}, required=("value",))),
        "lookup": NAME,
        "internal": FLAG,
        **_TABULAR,
        **_CONDITIONAL,
    },
    required=("value|rules",),
)
_COLUMN = Struct({"name": NAME, "from": NAME, **_CONDITIONAL}, required=("name",), short="name")
_INDEX = Struct(
    {"key": NAMES, "match": one_of("one", "first", "all"), "ignore_case": FLAG, **_CONDITIONAL},
    required=("key",),
    short="key",
)
_ENCODING = Struct(
    dict.fromkeys(("name", "layout", "fixed", "alias", "special_case_of", "base"), NAME),
    required=("name", "layout", "fixed"),
)
_TABLE = Struct(
    {
        "of": NAME,
        "fields": ListShape(_COLUMN, single=True),
        "filter": TEXTS,
        "indices": MapShape(_INDEX),
        "order": NAMES,
        "identity": NAMES,
        "encoding": _ENCODING,
        **_TABULAR,
        **_CONDITIONAL,
    },
    required=("of",),
)
_LAYOUT = Struct({"extends": NAMES, **WORD, "extra_words": NAME, **_CONDITIONAL})
_CHECK = Struct({"assert": TEXTS, "message": TEXT, **_AXES}, required=("assert",))
_OUTPUT = Struct(
    {
        "tables": NAMES,
        "enums": NAMES,
        "constants": NAMES,
        "helpers": Struct({"c": TEXTS, "python": TEXTS}),
        "uses": NAMES,
        "template": TEXT,
        "file": TEXT,
        **_CONDITIONAL,
    }
)

DOCUMENT = Struct(
    {
        "format": TEXT,
        "package": NAME,
        "include": TEXTS,
        "parameters": MapShape(_PARAMETER),
        "constants": MapShape(_CONSTANT),
        "enums": MapShape(_ENUM),
        "classes": MapShape(_CLASS),
        "records": ListShape(_RECORDS),
        "expand": MapShape(_EXPANSION, key=TEXT),
        "functions": MapShape(_FUNCTION),
        "tables": MapShape(_TABLE),
        "revision_aliases": MapShape(TEXT, key=TEXT),
        "layouts": MapShape(_LAYOUT),
        "instruction_set": INSTRUCTION_SET,
        "checks": MapShape(_CHECK, key=TEXT),
        "outputs": MapShape(_OUTPUT),
        "doc": TEXT,
    }
)
