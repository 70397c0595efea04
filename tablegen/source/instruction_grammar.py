"""The keys under `instruction_set`."""

from tablegen.source.shapes import (
    FLAG,
    NAME,
    TEXT,
    VALUE,
    Either,
    ListShape,
    MapShape,
    Struct,
    one_of,
)

_NAMES, _TEXTS = ListShape(NAME, single=True), ListShape(TEXT, single=True)
_VALUES = MapShape(VALUE)
_DOC = {"doc": TEXT}
_BLOCK = {
    "name": TEXT,
    "for": _VALUES,
    "let": _VALUES,
    "when": _TEXTS,
    "columns": _NAMES,
    "rows": ListShape(VALUE),
    **_DOC,
}
_ORDER = one_of("little", "big")

FIELD = Struct(
    {"type": TEXT, "default": VALUE, "value": VALUE, **_DOC}, required=("type",), short="type"
)
BIT_FIELD = Struct(
    {"bits": _TEXTS, "signed": FLAG, "scale": TEXT, **_DOC}, required=("bits",), short="bits"
)
_WORD = {"bytes": TEXT, "fixed": MapShape(TEXT, key=TEXT), "fields": MapShape(BIT_FIELD)}
_TRAILING = ListShape(Struct({**_WORD, "when": _TEXTS, **_DOC}, required=("bytes",)))
_CHANGE = {"extends": _NAMES, **_WORD, "trailing": _TRAILING, "banks": MapShape(TEXT), **_DOC}
_LAYOUT = Struct({**_CHANGE, "since": MapShape(Struct(_CHANGE))})

_BASE = Struct({"extends": TEXT, "only": TEXT, **_DOC}, short="extends")
_FEATURE = Struct({"implies": _TEXTS, "revisions": _TEXTS, **_DOC}, short="doc")
REVISION = Struct(
    {
        **_BLOCK,
        "base": TEXT,
        "like": TEXT,
        "features": VALUE,
        "number": TEXT,
        "elf_class": TEXT,
        "elf_flags": TEXT,
    }
)
_LENGTH = Struct({"when": _TEXTS, "bytes": TEXT, **_DOC}, required=("bytes",))
_CONTEXT = Struct({"width": TEXT, **_DOC}, required=("width",), short="width")
_REGISTERS = Struct(
    {"names": VALUE, "other_names": VALUE, "range": TEXT, "bank": TEXT, **_DOC},
    required=("names",),
    short="names",
)
_SPELLING = {"syntax": TEXT, "accept": _TEXTS}
_RULE = Struct(
    {"when": _TEXTS, **_SPELLING, "parse": FLAG, **_DOC}, required=("syntax",), short="syntax"
)
_KIND = Struct(
    {
        "fields": _NAMES,
        "args": _NAMES,
        "defaults": _VALUES,
        "let": _VALUES,
        "modifier": FLAG,
        "expected": TEXT,
        "rules": ListShape(_RULE),
        **_SPELLING,
        **_DOC,
    },
    required=("syntax|rules",),
    short="syntax",
)
_FORM = {
    **_BLOCK,
    "suffix": TEXT,
    "fixed": Either(_VALUES, TEXT),
    "other_names": VALUE,
    "require": _TEXTS,
    "syntax": TEXT,
    "needs": VALUE,
}
INSTRUCTION = Struct(
    {
        **_FORM,
        "from": TEXT,
        "attributes": _VALUES,
        "layout": TEXT,
        "ignored": _VALUES,
        "unshown": TEXT,
        "example": _VALUES,
        "special_case_of": VALUE,
        "reads": VALUE,
        "writes": VALUE,
        "effects": VALUE,
        "sets_context": MapShape(TEXT),
        "identity": TEXT,
        "family": TEXT,
        "format": TEXT,
        "signature": TEXT,
        "slot": TEXT,
        "weak": TEXT,
    }
)
ALIAS = Struct({**_FORM, "of": VALUE, "layout": TEXT, "print": TEXT})
ANNOTATION = Struct({**_BLOCK, "revisions": VALUE, "attributes": _VALUES})

INSTRUCTION_SET = Struct(
    {
        "name": NAME,
        "include": _TEXTS,
        "when": _TEXTS,
        "module": NAME,
        "export": _NAMES,
        "comments": _TEXTS,
        "byte_order": _ORDER,
        "parcel": TEXT,
        "parcel_order": _ORDER,
        "lengths": ListShape(_LENGTH),
        "context": MapShape(_CONTEXT),
        "elf_machine": TEXT,
        "elf_mask": TEXT,
        "bases": MapShape(_BASE),
        "features": MapShape(_FEATURE, key=TEXT),
        "revisions": ListShape(REVISION),
        "registers": MapShape(_REGISTERS),
        "layouts": MapShape(_LAYOUT),
        "operands": MapShape(_KIND),
        "instructions": ListShape(INSTRUCTION),
        "aliases": ListShape(ALIAS),
        "attributes": MapShape(FIELD),
        "annotations": ListShape(ANNOTATION),
        **_DOC,
    }
)
