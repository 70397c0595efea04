"""The schema explains every key, and refuses the scalars that a build would."""

import json
import re

import jsonschema
import pytest
import yaml

import tablegen
from tablegen.source.help import HELP
from tablegen.source.schema import json_schema

VALIDATOR = jsonschema.Draft7Validator(json_schema())


def keys(schema, path=()):
    for part in ("then", "else", "items", "additionalProperties"):
        if isinstance(schema.get(part), dict):
            yield from keys(schema[part], path)
    for key, value in schema.get("properties", {}).items():
        yield ".".join((*path, key)), value.get("description")
        yield from keys(value, (*path, key))


def test_every_key_has_a_line_in_help_py_and_every_line_a_key():
    found = dict(keys(VALIDATOR.schema))
    assert [path for path, text in found.items() if not text] == []
    assert set(found.values()) == set(HELP.values())


def layout(text):
    return f"layouts: {{L: {{{text}}}}}"


def field(type_):
    return f"enums: {{Unit9: [A]}}\nclasses: {{C: {{fields: {{f: '{type_}'}}}}}}"


GOOD = [
    *map(layout, ["bytes: 4", "bytes: '0x4'", "bytes: =2 * 2", "bytes: 1, when: [=true, 'Yes']"]),
    layout("bytes: 2, fixed: {'15, 13': 0b1}, fields: {a: '7:0', b: [9, 8], c: '11 : 10, 12'}"),
    layout("bytes: 2, fields: {a: {bits: 3, signed: 'ON', scale: 8}}"),
    *map(field, ["u8", "bits<64>", "code", "code<i16>", " map< string , list<optional<Unit9>> >"]),
    "format: 1.0\nenums: {E: [A]}",
]
BAD = [
    *map(
        layout, ["bytes: banana", "bytes: 0", "bytes: 65", "bytes: 1.5", "bytes: ", "bytes: true"]
    ),
    layout("bytes: 1, when: llvm > 9"),
    layout("bytes: 1, fixed: {a: 1}"),
    layout("bytes: 1, fixed: {0: one}"),
    layout("bytes: 1, fields: {a: 7..0}"),
    layout("bytes: 1, fields: {a: [7, x]}"),
    layout("bytes: 1, fields: {a: {bits: 1, scale: 3}}"),
    layout("bytes: 1, fields: {a: {bits: 1, signed: maybe}}"),
    *map(
        field, ["u9", "list<i7>", "bits<65>", "bits", "list", "set<u8>", "list<u8", "u8[]", "a b"]
    ),
    "constants: {C: {type: u9, value: 1}}",
    "functions: {f: {args: {x: u9}, returns: u8, value: 1}}",
    "functions: {f: {args: [], returns: u9, value: 1}}",
    "classes: {my class: {}}",
    "outputs: {o: {tables: my table}}",
    "format: 2",
    "instruction_set: {parcel: two}",
    "instruction_set: {layouts: {L: {bytes: 1, trailing: [{bytes: many}]}}}",
]


@pytest.mark.parametrize("text", GOOD + BAD, ids=lambda text: re.sub(r"\s+", " ", text))
def test_the_schema_and_a_build_agree_on_a_scalar(text, tmp_path):
    (tmp_path / "a.yaml").write_text(text)
    try:
        tablegen.load(tmp_path / "a.yaml").validate()
        builds = True
    except tablegen.TablegenError:
        builds = False
    valid = VALIDATOR.is_valid(json.loads(json.dumps(yaml.safe_load(text))))
    assert valid == builds == (text in GOOD)
