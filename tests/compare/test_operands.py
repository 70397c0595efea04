"""The values of operands between two revisions, and a report limited to some code."""

import json
import random
import re

import pytest

import tablegen
from tablegen import diff, snapshot
from tests.compare.support import TOY, edited, refusal
from tests.support import run_tablegen

PORTS = TOY.with_name("ports.yaml")


def between(source=PORTS, old="old", new="new", **options):
    return diff(source, from_=old, to=new, **options)


def words_of(text):
    return " ".join(text.split())


@pytest.fixture(scope="module")
def machines():
    isa = tablegen.read_code(PORTS, b"", on="old").isa
    return isa.Machine(isa.Revision.old), isa.Machine(isa.Revision.new)


@pytest.fixture
def program(tmp_path, machines):
    def write(*lines, after=b""):
        (path := tmp_path / "code.bin").write_bytes(
            b"".join(map(machines[0].assemble, lines)) + after
        )
        return path

    return write


def test_each_kind_of_change_is_named():
    listed = between().render(full=True).partition("\nOperandValues\n")[2].partition("\n\n")[0]
    assert list(map(words_of, listed.splitlines())) == [
        "- r8…r11 gone in b of mov (was 8)",
        "- sat gone in add",
        "- the .l form gone in add.l",
        *(f"- out{n} gone in b of send (was {n})" for n in range(4)),
        "- the operands 'r0, 3 sat' together gone in shift",
        "~ 0…65535 → 0…1023 narrower in imm of jump",
        "~ keep required in swap",
        "~ the registers must differ stricter in swap",
        "~ pc 12 → 13 renumbered in b of mov",
        "~ sp 13 → 12 renumbered in b of mov",
        "~ loads imm[7:4] → imm[3:0] moved in imm of wait",
        "~ stores imm[3:0] → imm[7:4] moved in imm of wait",
        "~ STATUS → IO_STATUS renamed in b of send",
        "+ link new in b of mov (is 14; with wide)",
    ]


def test_the_summary_speaks_of_instructions():
    text = words_of(between().render())
    for said in ("send no longer takes out0…out3", "swap now needs keep", "mov also takes link"):
        assert said in text
    assert "mov renamed to mov_b16; the old name is not taken for it" in text
    assert "InstructionForms" not in text


def test_the_way_back_has_the_opposite_changes():
    text = words_of(between(old="new", new="old").render())
    for said in (
        "no longer takes link (b; without wide)",
        "also takes r8…r11",
        "takes more numbers: 0…1023 → 0…65535",
        "has an eased rule: no longer: the registers must differ",
    ):
        assert said in text


def test_a_form_that_goes_with_a_feature_is_one_change(tmp_path):
    found = between(new="plus").tables
    assert "OperandValues" not in found
    assert [each.fields.keys() for each in found["Instructions"].changed] == [{"forms"}] * 2
    (path := tmp_path / "code.bin").write_bytes(bytes([0, 0xB0, 7, 0]))
    text = words_of(between(old="plus", new="old", code=path).render())
    assert "- send has lost its form that needs extra (1 time in" in text


def test_a_set_in_another_order_is_the_same_set():
    changes = {each.row["mnemonic"]: each for each in between().tables["Instructions"].changed}
    assert changes["add"].row["writes"] == ("zero", "carry")
    assert changes["add"].fields.keys() == {"opcode", "forms"}


def test_no_differences_says_what_was_compared():
    assert between(new="twin").render().splitlines()[1:] == [
        "Compared: Instructions, OperandValues, InstructionForms, InstructionAliases, Features.",
        "No differences.",
    ]


def test_json_has_each_value_with_its_instructions():
    rows = between().to_dict()["tables"]["OperandValues"]
    assert rows["added"] == [
        {"value": "link", "operand": "b", "number": 14, "bits": None, "required": False}
        | {"rule": None, "refuses": False, "feature": "+wide", "instructions": ["mov"]}
    ]
    [pc] = (each for each in rows["changed"] if each["identity"].get("value") == "pc")
    assert pc["fields"] == {"number": [12, 13]} and pc["identity"]["instructions"] == ["mov"]


def test_only_what_breaks_an_old_line_or_its_bytes():
    rows = between(breaking=True).tables["OperandValues"]
    assert not rows.added and len(rows.removed) == 8
    kept = {change.old_row["value"] for change in rows.changed}
    assert kept == {"0…65535", "keep", "distinct", "pc", "sp", "loads", "stores"}


def test_the_table_can_be_asked_for_alone(tmp_path):
    assert list(between(tables=["operandvalues"]).tables) == ["OperandValues"]
    assert "compares two hardware revisions" in refusal(PORTS, PORTS, tables=["OperandValues"])
    own = "classes: {C: {fields: {n: u8}}}\ntables: {OperandValues: {of: C}}\ninstruction_set:"
    assert (
        "OperandValues_" in between(edited(tmp_path, "instruction_set:", own, source=PORTS)).tables
    )


def test_a_snapshot_gives_the_same_report(tmp_path):
    (stored := tmp_path / "ports.json").write_text(snapshot.dumps(tablegen.load(PORTS)))
    assert between(stored).to_dict() == between().to_dict()


def test_code_has_only_what_it_uses(program):
    path = program("mov r1, pc", "mov r1, pc", "mov r2, r9", "jump 5", "jump 5000", "halt")
    found = json.loads(between(code=path).render("json"))
    instructions, values = (found["tables"].pop(name) for name in ("Instructions", "OperandValues"))
    assert not found["tables"] and not instructions["added"] and not values["added"]
    assert [(row["mnemonic"], row["uses"]) for row in instructions["removed"]] == [("halt", 1)]
    [renamed] = instructions["changed"]
    assert (renamed["fields"], renamed["uses"]) == ({"mnemonic": ["mov", "mov_b16"]}, 3)
    assert [(row["value"], row["uses"]) for row in values["removed"]] == [("r8…r11", 1)]
    assert [(each["fields"], each["uses"]) for each in values["changed"]] == [
        ({"number": [12, 13]}, 2),
        ({"value": ["0…65535", "0…1023"]}, 1),
    ]
    assert found["scope"]["code"] == {
        "file": str(path),
        "instructions": 6,
        "functions": 1,
        "to_edit": {str(path): 5},
        "unknown_bytes": 0,
        "warnings": [],
    }


def test_code_that_nothing_bears_on_has_no_differences(program):
    found = between(code=program("jump 5", "shift r1, 2 sat", "swap r1, r2 keep", after=b"\0\0"))
    assert not found
    said = "It has 3 instructions in 1 function, of which none must be edited."
    assert f"{said} Not compared: 2 bytes that did not decode. No differences." in words_of(
        found.render()
    )


def test_a_line_needs_an_edit_just_if_the_new_assembler_refuses_it(program, machines):
    old, new = machines
    rng, kinds = random.Random(5), set()
    drawn = (old.disassemble(rng.randbytes(4)) for _ in range(20_000))
    shapes = {re.sub(r"\d+", lambda n: str(len(n[0])), f[0]): f[0] for f in drawn if f}
    for line in [*rng.sample(sorted(shapes.values()), 12), "shift r4, 3 sat", "swap r1, r1 keep"]:
        try:
            is_refused = not new.assemble(line)
        except ValueError:
            is_refused = True
        scope = json.loads(between(code=program(line)).render("json"))["scope"]["code"]
        assert bool(scope["to_edit"]) == is_refused, line
        kinds.add(is_refused)
    assert kinds == {False, True}


def test_operands_that_no_longer_go_together_get_the_reason(program):
    text = words_of(between(code=program("shift r4, 3 sat", "swap r1, r1 keep")).render())
    assert "the registers must differ stricter in swap (1 time in" in text
    assert re.search(r"~ [^~]+ stricter in shift \(1 time in", text)


def test_what_code_cannot_be_given_with(program, tmp_path):
    path = program("halt")
    assert "--code needs two hardware revisions" in refusal(PORTS, PORTS, code=path)
    assert "needs two" in refusal(PORTS, from_="old", to="old", code=path)
    assert "with an instruction set" in refusal(TOY, TOY, code=path)
    assert "cannot read" in refusal(PORTS, from_="old", to="new", code=tmp_path / "none")
    (stored := tmp_path / "ports.json").write_text(snapshot.dumps(tablegen.load(PORTS)))
    assert "cannot run a snapshot" in refusal(stored, from_="old", to="new", code=path)
    partly = TOY.with_name("set.yaml")
    assert "only its moves are modelled" in refusal(partly, from_="small", to="tiny", code=path)


def test_the_command_takes_code(program):
    ran = run_tablegen("diff", PORTS, "--from", "old", "--to", "new", "--code", program("halt"))
    assert (ran.returncode, ran.stderr) == (1, "")
    assert "- halt gone (1 time in" in words_of(ran.stdout)
