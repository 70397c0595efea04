"""What a template is told of the plans is enough to decode, and to answer a function."""

import json

import pytest

from tablegen.emit import render
from tests.emit.support import load, mistakes, write
from tests.support import ROOT
from tests.support.generated import generated

EVERYTHING = ROOT / "tests" / "format1" / "everything"
DEFINITIONS = f"""
    include: [{json.dumps(str(EVERYTHING / "tablegen.yaml"))}]
    outputs:
      mine: {{template: mine.jinja, file: mine.json}}
"""


def seen_by_a_template(folder, expression):
    write(folder, {"mine.jinja": f"{{{{ {expression} | quote }}}}"})
    model = load(folder, DEFINITIONS)
    return model, json.loads(render(model, ()).files["mine.json"])


def read(field, word):
    value = width = 0
    for high, low in field["pieces"]:
        value |= (word >> low) % (1 << high - low + 1) << width
        width += high - low + 1
    return (value - (field["signed"] and value >> width - 1 << width)) * field["scale"]


def decode(decoder, revision, data):
    word = int.from_bytes(data, "little")
    for group in decoder["groups"]:
        position = group["rows"].get(str(word & group["mask"]))
        if revision in group["revisions"] and position is not None:
            size = group["size"] + (
                4 * read(counter, word) if (counter := group["extra_words"]) else 0
            )
            present = [f for f in group["operands"] if max(f["pieces"])[0] < 8 * size]
            if size <= len(data):
                return position, {field["name"]: read(field, word) for field in present}, size
    return None


def test_a_decoder_from_the_plan_answers_as_the_generated_ones_do(tmp_path):
    model, decoders = seen_by_a_template(tmp_path, "plans.decoders")
    ((name, decoder),) = decoders.items()
    table = model.tables[name]
    questions = [
        (revision, bytes([first, 0xFF, 0, last, 7, 0, 0, 0])[:size])
        for revision in model.enums[decoder["revision_enum"]].members
        for first in range(0, 256, 3)
        for last, size in [(0, 2), (0, 4), (0x80, 4), (0x80, 8)]
    ]
    expected = generated(EVERYTHING).decode(decoder["name"], questions)
    assert {found and found[2] for found in expected} >= {None, 4, 8}
    at = table.columns.index("mnemonic")
    ours = [decode(decoder, *question) for question in questions]
    assert [f and (table.rows[f[0]][at], *f[1:]) for f in ours] == [
        f and (f[0]["mnemonic"], *f[1:]) for f in expected
    ]


def test_a_diagram_holds_the_rows_of_its_function(tmp_path):
    model, diagram = seen_by_a_template(tmp_path, "plans.diagrams.Cost")
    paths = [((), 0)]
    for nodes in diagram["levels"]:
        paths = [((*path, value), to) for path, at in paths for value, to in nodes[at].items()]
    rows = {(*path, *diagram["results"][at].values()) for path, at in paths}
    assert rows == {(*map(str, row[:3]), *row[3:]) for row in model.tables["Cost"].rows}


@pytest.mark.parametrize(
    ("plan", "kind"), [("decoders", "encoded table"), ("diagrams", "function")]
)
def test_a_plan_that_does_not_exist_is_an_error(tmp_path, plan, kind):
    write(tmp_path, {"mine.jinja": f"{{{{ plans.{plan}.Layouts }}}}"})
    assert f"there is no {kind} 'Layouts'" in mistakes(tmp_path, DEFINITIONS)
