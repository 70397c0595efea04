"""The keys under `instruction_set`."""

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

_BLOCK = {
    "name": TEXT,
    "for": VALUES,
    "let": VALUES,
    "when": TEXTS,
    "columns": NAMES,
    "rows": ListShape(VALUE),
    "doc": TEXT,
}
_ORDER = one_of("little", "big")

FIELD = Struct(
    {"type": TEXT, "default": VALUE, "value": VALUE, "doc": TEXT}, required=("type",), short="type"
)
_BIT_FIELD = Struct(
    {"bits": TEXTS, "signed": FLAG, "scale": TEXT, "doc": TEXT}, required=("bits",), short="bits"
)
WORD = {"bytes": TEXT, "fixed": MapShape(TEXT, key=TEXT), "fields": MapShape(_BIT_FIELD)}
_TRAILING = ListShape(Struct({**WORD, "when": TEXTS, "doc": TEXT}, required=("bytes",)))
_CHANGE = {
    "extends": NAMES,
    **WORD,
    "should_be": WORD["fixed"],
    "trailing": _TRAILING,
    "banks": MapShape(TEXT),
    "doc": TEXT,
}
_LAYOUT = Struct({**_CHANGE, "since": MapShape(Struct(_CHANGE))})

_BASE = Struct({"extends": TEXT, "only": TEXT, "doc": TEXT}, short="extends")
_FEATURE = Struct(
    {**dict.fromkeys(("implies", "drops", "excludes", "bases", "revisions"), TEXTS), "doc": TEXT},
    short="doc",
)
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
_LENGTH = Struct({"when": TEXTS, "bytes": TEXT, "doc": TEXT}, required=("bytes",))
_CONTEXT = Struct({"width": TEXT, "doc": TEXT}, required=("width",), short="width")
_REGISTERS = Struct(
    {
        "names": VALUE,
        "other_names": VALUE,
        "range": TEXT,
        "needs": MapShape(VALUE, key=TEXT),
        "bank": TEXT,
        "parts": MapShape(TEXT, key=TEXT),
        "part_of": NAME,
        "bits": TEXTS,
        "clears": FLAG,
        "doc": TEXT,
    },
    required=("names",),
    short="names",
)
_SPELLING = {
    "syntax": TEXT,
    "accept": TEXTS,
    "name": TEXT,
    "type": TEXT,
    "applies": TEXT,
    "signed": TEXT,
    "float": Struct({"bits": TEXT, "exponent": TEXT}, required=("bits", "exponent")),
    "operation": TEXT,
    "all_or_none": TEXT,
}
_RULE = Struct(
    {
        "when": TEXTS,
        **_SPELLING,
        "names": Either(MapShape(TEXT, key=TEXT), TEXT),
        "parse": FLAG,
        "listed": FLAG,
        "doc": TEXT,
    },
    required=("syntax|names",),
    short="syntax",
)
_KIND = Struct(
    {
        "fields": NAMES,
        "args": NAMES,
        "defaults": VALUES,
        "let": VALUES,
        "modifier": FLAG,
        "expected": TEXT,
        "rules": ListShape(_RULE),
        **_SPELLING,
        "doc": TEXT,
    },
    required=("syntax|rules",),
    short="syntax",
)
_FORM = {
    **_BLOCK,
    "suffix": TEXT,
    "fixed": Either(VALUES, TEXT),
    "other_names": VALUE,
    "require": TEXTS,
    "syntax": TEXT,
    "needs": VALUE,
    "parse": TEXT,
}
INSTRUCTION = Struct(
    {
        **_FORM,
        "from": TEXT,
        "attributes": VALUES,
        "layout": TEXT,
        "ignored": VALUES,
        "unshown": TEXT,
        "example": VALUES,
        "special_case_of": VALUE,
        "reads": VALUE,
        "writes": VALUE,
        "effects": VALUE,
        "falls_through": TEXT,
        "sets_context": MapShape(TEXT),
        "obeys": VALUE,
        "identity": TEXT,
        "family": TEXT,
        "format": TEXT,
        "signature": TEXT,
        "slot": TEXT,
        "weak": TEXT,
    }
)
ALIAS = Struct({**_FORM, "of": VALUE, "layout": TEXT, "print": TEXT})
ANNOTATION = Struct({**_BLOCK, "revisions": VALUE, "attributes": VALUES})
RESTRICTION = Struct(
    {
        **_BLOCK,
        **dict.fromkeys(("message", "only_if", "access", "trailing"), TEXT),
        **dict.fromkeys(("of", "among", "implicit"), VALUE),
        **dict.fromkeys(("at_most", "apart", "modulo", "or_same", "all_or_none"), TEXT),
    }
)
SYMBOL = Struct({**_BLOCK, "value": TEXT, "revisions": VALUE})
OPERATOR = Struct({**_BLOCK, "args": TEXTS, "if": TEXTS, "value": TEXT})
MACRO = Struct(
    {
        **_BLOCK,
        "syntax": TEXT,
        "with": MapShape(TEXT),
        "if": TEXTS,
        "needs": VALUE,
        "lines": TEXTS,
    }
)

INSTRUCTION_SET = Struct(
    {
        "name": NAME,
        "include": TEXTS,
        "when": TEXTS,
        "module": NAME,
        "export": NAMES,
        "comments": TEXTS,
        "byte_order": _ORDER,
        "parcel": TEXT,
        "parcel_order": _ORDER,
        "lengths": ListShape(_LENGTH),
        "context": MapShape(_CONTEXT),
        "elf_machine": TEXT,
        "elf_mask": TEXT,
        "bases": MapShape(_BASE),
        "features": MapShape(_FEATURE, key=TEXT),
        "firm": TEXTS,
        "replaceable": FLAG,
        "revisions": ListShape(REVISION),
        "registers": MapShape(_REGISTERS),
        "layouts": MapShape(_LAYOUT),
        "operands": MapShape(_KIND),
        "instructions": ListShape(INSTRUCTION),
        "aliases": ListShape(ALIAS),
        "attributes": MapShape(FIELD),
        "annotations": ListShape(ANNOTATION),
        "restrictions": ListShape(RESTRICTION),
        "optional_commas": FLAG,
        "register_lists": FLAG,
        "synonyms": MapShape(TEXT, key=TEXT),
        "nop": TEXT,
        "late_number": TEXT,
        "relative_labels": FLAG,
        "passed_over": MapShape(TEXT, key=TEXT),
        "symbols": ListShape(SYMBOL),
        "operators": ListShape(OPERATOR),
        "macros": ListShape(MACRO),
        "doc": TEXT,
    }
)
