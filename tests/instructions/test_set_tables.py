"""A set's enums are types, and its built-in tables are generated like any other."""

import subprocess
import sys
from pathlib import Path

import pytest

import tablegen
from tests.support.instructions import built, from_text

TIMED = Path(__file__).with_name("timed.yaml")
SET = """
instruction_set:
  export: [Instructions]
  layouts: {L: {bytes: 1, fields: {op: 7:0}}}
  instructions: [{name: halt, layout: L, fixed: {op: 1}}]
"""


def test_a_lookup_takes_what_a_decoded_instruction_gives():
    toy = built(TIMED)
    own, machine = toy.python_module("toy"), toy.on("small").python
    mul, add = machine.decode(b"\x12\x02").mnemonic, machine.decode(b"\x12\x01").mnemonic
    assert own.get_timing(mul, machine.revision)[3:] == (9, toy.isa.Feature.bits)
    assert (own.get_timing(add, machine.revision), own.name_length(mul)) == (None, 3)
    body = """
      toy_Machine machine; toy_Instruction it;
      toy_machine_init(&machine, toy_REVISION_small);
      toy_decode(&machine, (const uint8_t *)"\\x12\\x02", 2, 0, &it);
      const TimingsRow *row = getTiming(it.mnemonic, machine.revision);
      printf("%d %s", row->cycles, toy_Feature_name(row->helped_by.value));
      printf(" %d %d", !getTiming(toy_MNEMONIC_add, machine.revision),
             NameLength(it.mnemonic)->value);
    """
    assert toy.run_c(body, "toy", "isa") == "9 bits 1 3"


def test_every_built_in_table_has_its_rows_and_lookups():
    toy, model = built(TIMED), tablegen.load(TIMED)
    tables, isa = toy.python_module("isa_tables"), toy.isa
    counts = {name: len(table.rows) for name, table in model.tables.items() if table.part}
    assert {name: len(getattr(tables, name)) for name in counts} == counts
    small, big = isa.Revision.small, isa.Revision.big
    assert [row.mnemonic.name for row in tables.get_instructions(small)] == ["add", "mul", "sub"]
    assert tables.get_instruction(big, isa.Mnemonic.mul).latency == 2
    assert tables.get_instruction(small, isa.Mnemonic.rot) is None
    assert [row.needs for row in tables.get_forms_by_opcode(big, "Pair", 4)] == [("bits|crypto",)]
    assert tables.get_forms_by_opcode(small, "Pair", 4) == ()
    assert tables.get_register("r", 3).name == "r3"
    body = """
      const toy_InstructionsRow *row = NULL;
      while ((row = toy_getInstructions(toy_REVISION_small, row)))
        printf("%s ", toy_Mnemonic_name(row->mnemonic));
      printf("%d ", toy_getInstruction(toy_REVISION_big, toy_MNEMONIC_mul)->latency);
      printf("%s ", toy_getFormsByOpcode(toy_REVISION_big, "Pair", 4, 0)->needs.items[0]);
      printf("%s ", toy_getRegister("r", 3)->name);
      printf("%d", !toy_getInstruction(toy_REVISION_small, toy_MNEMONIC_rot)
             + !toy_getInstruction(256, toy_MNEMONIC_add) + !toy_getInstructions(9, NULL)
             + !toy_getFormsByOpcode(toy_REVISION_small, "Pair", 4, 0)
             + !toy_getFormsByOpcode(toy_REVISION_big, "Pair", 4, 1)
             + !toy_getAliases(toy_REVISION_big, "add", 0));
    """
    assert toy.run_c(body, "isa_tables", "isa") == "add mul sub 2 bits|crypto r3 6"


def test_the_python_passes_strict_mypy(tmp_path):
    package = built(TIMED).folder / "python" / "toy"
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", tmp_path, package]
    done = subprocess.run(command, text=True, capture_output=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout


def test_a_module_may_list_one(tmp_path):
    toy = from_text(SET + "outputs: {mine: {tables: [Instructions]}}", tmp_path)
    [row] = toy.python_module("mine").Instructions
    assert row.mnemonic is toy.isa.Mnemonic.halt
    assert not (toy.folder / "c" / "toy" / "isa_tables.h").exists()


def test_names_of_your_own_hide_those_of_the_set(tmp_path):
    own = """
enums: {Revision: [first], Token: [Mnemonic, Comma]}
classes: {Row: {fields: {own: Revision, its: InstructionSetRevision, token: Token, op: Mnemonic}}}
records: [{class: Row, set: {own: first, its: default, token: =Mnemonic, op: halt}}]
tables: {Instructions: {of: Row, indices: {getInstruction: {key: [its]}}}}
"""
    toy = from_text(own + SET, tmp_path)
    row = toy.python_module("toy").get_instruction(toy.isa.Revision.default)
    assert list(map(str, row[1:])) == ["first", "default", "Mnemonic", "halt"]
    assert toy.python_module("isa_tables").get_instruction(row.its, row.op).opcode == 1
    body = 'printf("%d", getInstruction(0)->op == toy_getInstruction(0, 0)->mnemonic);'
    assert toy.run_c(body, "toy", "isa_tables") == "1"
    tablegen.build(tmp_path / "toy.yaml", tmp_path / "out", emit=["json"])
    assert not tablegen.diff(tmp_path / "out" / "json" / "toy.json", tmp_path / "toy.yaml")


def test_a_table_that_is_no_longer_exported_breaks(tmp_path):
    listed = SET.replace("[Instructions]", "[Instructions, Features]")
    for name, text in {"old": listed, "new": SET}.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    assert tablegen.diff(tmp_path / "old.yaml", tmp_path / "new.yaml", breaking=True)
    assert not tablegen.diff(tmp_path / "new.yaml", tmp_path / "old.yaml", breaking=True)


def test_a_misspelt_mnemonic_in_a_record_is_refused(tmp_path):
    with pytest.raises(tablegen.TablegenError, match="has no member 'mull'; did you mean 'mul'"):
        from_text(TIMED.read_text().replace("[mul, big", "[mull, big"), tmp_path)
