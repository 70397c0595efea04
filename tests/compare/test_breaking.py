"""`--breaking` passes what old consumers would not notice, and stops the rest."""

import pytest

from tablegen.compare import diff
from tests.compare.support import TOY, edited

MUL = "      - [MUL,   ALU, {big: 6}, {since: 2}]\n"

HARMLESS = {
    "an instruction that shifts numbers": (MUL, MUL + "      - [ABS, ALU, {big: 7}]\n"),
    "a member": ("MEM: 1}", "MEM: 1, FPU: 2}", "unit == ALU", "unit != MEM"),
    "a column": ("[variant, op, dwords]", "[variant, op, dwords, name]"),
    "a lookup": ("{getOp: {key: [op]}}", "{getOp: {key: [op]}, by: {key: [unit], match: all}}"),
    "a layout that shifts numbers": ("layouts:\n", "layouts:\n  A: {bytes: 1, fields: {x: 0}}\n"),
    "a revision gained": ("cores: [=core]", "cores: [big, =core]"),
    "a bit field": ("sync: 11", "sync: 11, wide: 12"),
    "a flag": ("{access: [READ]}", "{access: [READ, WRITE]}"),
    "a value where there was none": ("{since: 2}", "{since: 2, note: New.}"),
    "other words": ("Adds.", "Sums."),
}

BREAKING = {
    "a row removed": ((MUL, ""), "- MUL"),
    "an opcode renumbered": (("big: 4", "big: 9"), "opcode 4 → 9"),
    "a key renamed": (("'put'", "'set'"), "mnemonic put → set"),
    "a value removed": ((", {note: Adds.}", ""), "note Adds. → null"),
    "a flag removed": (("{access: [READ]}", "{}"), "access [READ] → []"),
    "a member renumbered": (("MEM: 1", "MEM: 2"), "MEM 1 → 2"),
    "members reordered": (("Core: [small, big]", "Core: [big, small]"), "small 0 → 1"),
    "a column retyped": (("dwords: u8", "dwords: u16"), "column dwords: u8 → u16"),
    "a column removed": (("codes, note]", "codes]"), "column note"),
    "columns reordered": (("[name, note]", "[note, name]"), "name, note → note, name"),
    "a table removed": (("  Notes:", "  Remarks:"), "- table Notes"),
    "a lookup renamed": (("getOp:", "findOp:"), "lookup getOp"),
    "a lookup's key": (("key: [core, mnemonic]", "key: [mnemonic, core]"), "→ (mnemonic, core)"),
    "a constant": (("value: 32", "value: 64"), "constant LANES: u8 32 → u8 64"),
    "a bit field moved": (("sync: 11", "sync: 12"), "sync 11 → 12"),
    "fixed bits": (("0b01", "0b10"), "fixed 1:0=0b01 → 1:0=0b10"),
    "a free field fixed": (('"op": opcode', '"op": opcode, "reg": 3'), "fixed.reg null → 3"),
    "a revision lost": (("cores: [=core]", "cores: [big]"), "revisions [small] → [big]"),
    "a row type renamed": (("  Ops:\n", "  Ops:\n    row: O\n"), "Ops: row OpsRow → row O"),
    "a guard": (("  Ops:\n", "  Ops:\n    guard: G\n"), "→ row OpsRow with guard G"),
    "a table withheld": (("  Notes:\n", "  Notes:\n    export: false\n"), "→ not exported"),
    "a prefix": (("WRITE]\n", "WRITE]\n    prefix: A_\n"), "flags → flags with prefix A_"),
    "a step removed": (("[wait, flush]", "[flush]"), "steps [wait, flush] → [flush]"),
}


@pytest.mark.parametrize("edit", HARMLESS.values(), ids=HARMLESS)
def test_harmless(tmp_path, edit):
    new = edited(tmp_path, *edit)
    assert diff(TOY, new)
    found = diff(TOY, new, breaking=True)
    assert not found
    assert found.render().endswith("\nNo breaking changes.\n")


@pytest.mark.parametrize(("edit", "reported"), BREAKING.values(), ids=BREAKING)
def test_breaking(tmp_path, edit, reported):
    found = diff(TOY, edited(tmp_path, *edit), breaking=True)
    assert found
    assert reported in found.render()
    assert "\n  +" not in found.render()
