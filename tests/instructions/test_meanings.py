"""What an instruction does is a fact, which its row or an annotation gives."""

import json
from pathlib import Path

import pytest

import tablegen
from tests.support.instructions import built

MEANT = Path(__file__).with_name("meant.yaml")
PLAIN = "Converts an FP8 value to a float."
OCP = "Converts an FP8 value in the OCP format to a float."


def edited(old, new):
    text = MEANT.read_text(encoding="utf-8")
    assert old in text
    Path("new.yaml").write_text(text.replace(old, new), encoding="utf-8")
    return "new.yaml"


def test_the_nearest_annotation_wins_and_then_the_first_form():
    table = tablegen.load(MEANT, strict=True).tables["Instructions"]
    assert table.columns[-2:] == ("doc", "revisions")
    docs = {on: {row[0]: row[-2] for row in table.on(on)} for on in ("ant", "bee", "cow", "doe")}
    usual = {"add": "Adds.", "sub": "Takes away.", "cvt8": PLAIN, "idle": "", "halt": ""}
    assert docs["ant"] == usual | {"halt": "Stops."}
    assert docs["bee"] == usual | {"cvt16": "Converts an FP16 value to a float."}
    assert docs["cow"] == docs["doe"] == docs["bee"] | {"cvt8": OCP}


def test_the_exported_table_has_it_and_the_decoder_does_not():
    toy = built(MEANT)
    isa, tables = toy.isa, toy.python_module("isa_tables")
    assert tables.get_instruction(isa.Revision.doe, isa.Mnemonic.cvt8).doc == OCP
    assert toy.on("doe").decode([b"\x03"])[0].attributes == ()
    body = 'printf("%s", toy_getInstruction(toy_REVISION_bee, toy_MNEMONIC_cvt8)->doc);'
    assert toy.run_c(body, "isa", "isa_tables") == PLAIN


def test_only_what_needs_the_docs_works_them_out(command):
    broken = edited('{name: halt, when: =base == "v1"', "{name: hlat")
    assert command("disasm", broken, "--on", "ant", "--hex", stdin="06\n")[:2] == (0, "halt\n")
    status, _, said = command("build", broken)
    assert status and "there is no instruction 'hlat'" in said


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("[[sub, A.], [sub, B.]]", "'doc' of sub is both"),
        ("[[sub, =3]]", "doc: expected"),
    ],
)
def test_a_mistake_in_a_doc_is_reported(command, rows, message):
    status, _, said = command("build", edited("[[sub, ~]]", rows))
    assert status and message in said


def test_one_annotation_gives_a_doc_and_an_attribute(command):
    both = """  attributes: {cost: {type: u8, default: 1}}
  annotations:
    - {columns: [name, cost], rows: [[idle, 9, {doc: Waits.}]]}"""
    source = edited("  annotations:", both)
    arguments = ["mnemonic=idle", "--columns", "doc,cost", "--format", "csv"]
    assert command("query", source, "Instructions", *arguments)[1].split()[1] == "Waits.,9"
    assert command("build", source, "--strict")[0] == 0


def test_query_shortens_it_unless_it_is_asked_for(command):
    source = edited("Stops.", long := "Stops" + " and stops" * 9)
    assert "Stops and stops" in (shown := command("query", source, "Instructions")[1])
    assert long not in shown
    assert long in command("query", source, "Instructions", "--columns", "doc")[1]
    assert long in command("query", source, "Instructions", "doc=*stops", "--format", "jsonl")[1]


def test_explain_says_where_each_holds(command):
    said = command("explain", MEANT, "cvt8")[1]
    assert f"On ant, bee: {PLAIN}" in said and f"On cow, doe: {OCP}" in said
    assert "Changes a type." not in said
    said = command("explain", MEANT, "sub")[1]
    assert (said.count("  Takes away."), said.count("Takes a constant away.")) == (2, 1)


def test_a_diff_shows_a_new_meaning_and_the_gate_lets_it_pass(command):
    said = command("diff", MEANT, "--from", "bee", "--to", "cow")[1]
    assert f"cvt8 doc {PLAIN} → {OCP}" in " ".join(said.split())
    assert command("diff", MEANT, "--from", "bee", "--to", "cow", "--breaking")[0] == 0
    assert command("build", MEANT, "--emit", "json")[0] == 0
    assert command("diff", "generated/json/toy.json", MEANT)[0] == 0
    for before in (MEANT, "generated/json/toy.json"):
        assert "(on cow, doe)" in command("diff", before, edited("OCP", "FNUZ"))[1]
        assert command("diff", before, "new.yaml", "--breaking")[0] == 0


def test_a_snapshot_without_docs_does_not_differ(command):
    assert command("build", MEANT, "--emit", "json")[0] == 0
    snapshot = json.loads(Path("generated/json/toy.json").read_text(encoding="utf-8"))
    del snapshot["instruction_set"]["docs"]
    Path("old.json").write_text(json.dumps(snapshot), encoding="utf-8")
    assert command("diff", "old.json", MEANT)[0] == 0
