"""Editors, through the schema, and the loader agree on what a file may hold."""

import copy
import json

import jsonschema
import pytest
import yaml

from tablegen.diagnostics import Mistakes, SourceFile
from tablegen.source.grammar import DOCUMENT
from tablegen.source.reader import parse
from tests.support import ROOT, run_tablegen

EVERYTHING = ROOT / "tests" / "format1" / "everything" / "tablegen.yaml"
FOLDERS = ("definitions", "tests/format1", "examples/msp430")
FILES = sorted(file for folder in FOLDERS for file in ROOT.glob(f"{folder}/**/*.yaml"))


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(run_tablegen("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def as_json(path):
    return json.loads(json.dumps(yaml.load(path.read_bytes(), yaml.CSafeLoader)))


def loader_accepts(document):
    mistakes = Mistakes()
    DOCUMENT.check(parse(SourceFile("a", json.dumps(document))), "the file", mistakes)
    return not mistakes


def mappings(value, path=()):
    if isinstance(value, dict):
        yield path, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from mappings(item, (*path, key))


def test_every_bundled_file_is_valid(validator):
    assert len(FILES) > 10
    assert {str(f): e.message for f in FILES for e in validator.iter_errors(as_json(f))} == {}


def test_the_frozen_definitions_use_every_key(validator):
    declared = {key for _, part in mappings(validator.schema) for key in part.get("properties", ())}
    frozen = [as_json(EVERYTHING), as_json(EVERYTHING.parents[1] / "instruction_set/tablegen.yaml")]
    assert declared - {key for _, part in mappings(frozen) for key in part} == set()


def test_they_agree_on_a_key_added_or_removed_anywhere():
    # Without the tests of scalars, which the loader leaves to later stages.
    validator, verdicts = jsonschema.Draft7Validator(DOCUMENT.schema()), set()
    for section, body in as_json(EVERYTHING).items():
        for path, part in mappings({section: body}):
            for key in [*part, "stray"]:
                document = target = copy.deepcopy({section: body})
                for step in path:
                    target = target[step]
                if target.pop(key, ...) is ...:
                    target[key] = "x"
                verdicts.add(accepted := loader_accepts(document))
                assert validator.is_valid(document) == accepted, (path, key)
    assert verdicts == {True, False}
