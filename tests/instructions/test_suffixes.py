"""Placeholders in a suffix. The words and texts of `b` are those of llvm-mc 19 for AArch64."""

import re

import pytest

import tablegen
from tests.support.instructions import Refusal, from_text

SET = """
constants: {COND: [eq, ne, hs, lo, mi, pl, vs, vc, hi, ls, ge, lt, gt, le, al, nv]}
instruction_set:
  features: {f: F.}
  registers: {r: [r0, r1]}
  layouts:
    Branch:
      bytes: 4
      fixed: {4: 0}
      fields: {op: 31:24, to: {bits: 23:5, signed: true, scale: 4}, cond: 3:0}
    Other: {bytes: 4, fields: {op: 31:24, n: 3:0}}
  operands:
    Cond:
      fields: [code]
      rules: [{when: =code == 2, syntax: hs, accept: cs}, "{COND[code]}"]
  instructions:
    - {name: b, suffix: ".{Cond(cond)}", layout: Branch, fixed: {op: 0x54}, syntax: "#{to}"}
    - {name: add, suffix: "{['', 's', 'c', null][n[3:2]]}", layout: Other, fixed: {op: 1},
       syntax: "{n[1:0]}"}
    - {name: j, layout: Branch, fixed: {op: 2}, syntax: "{cond}, {to}"}
    - {name: j, layout: Other, fixed: {op: 3}, syntax: "{n}"}
    - {name: round, suffix: "{sae}", layout: Other, fixed: {op: 4, n: 0}}
  aliases:
    - {name: j, suffix: "{COND[cond]}", of: j, require: =cond < 14, syntax: "{to}", print: true}
"""
WORDS = {
    "b.eq #8": 0x54000040,
    "b.hs #8": 0x54000042,
    "b.nv #-4": 0x54FFFFEF,
    "add 1": 0x01000001,
    "addc 3": 0x0100000B,
    "jne 4": 0x02000021,
    "j 14, 4": 0x0200002E,
    "round{sae}": 0x04000000,
}


def code(word):
    return word.to_bytes(4, "little")


def test_each_value_is_a_form_of_one_mnemonic(tmp_path):
    machine, codes = from_text(SET, tmp_path).on(), list(map(code, WORDS.values()))
    assert machine.texts([*codes, code(0x0100000C)]) == [*WORDS, None]
    assert machine.assemble([*WORDS, "b.cs #8"]) == [*codes, codes[1]]
    assert {*map(type, machine.assemble(["b #8", "b. #8", "jal 4"]))} == {Refusal}
    assert {each.mnemonic.name for each in machine.decode(codes[:3])} == {"b"}
    assert machine.encode_strictly([("b", {"cond": 2, "to": 8})]) == [codes[1]]
    assert tablegen.load(tmp_path / "toy.yaml").warnings() == ()


@pytest.mark.parametrize(
    ("suffix", "message"),
    [
        (".{to}", "this suffix reads 19 bits, and may read 8"),
        (".{cond}{'f' if has_f else ''}", "cannot read a feature"),
        (".{r(cond[0])}", "a suffix is only text"),
        (" {cond}", "no space"),
        (".{n}", "has no field 'n'"),
        (".{COND[cond]", "never closed"),
        (".{cond // 2}", "does not show all of 'cond'|has the same text"),
    ],
)
def test_mistakes(suffix, message, tmp_path):
    with pytest.raises(tablegen.TablegenError, match=message):
        from_text(SET.replace(".{Cond(cond)}", suffix), tmp_path)


def test_a_snapshot_and_a_diff_know_what_may_be_typed(tmp_path, command):
    source = tmp_path / "toy.yaml"
    source.write_text(SET)
    assert command("build", str(source), "-o", str(tmp_path), "--emit", "json")[0] == 0
    snapshot = str(tmp_path / "json" / "toy.json")
    assert "No differences" in command("diff", snapshot, str(source))[1]
    source.write_text(SET.replace(", accept: cs", ""))
    assert "other suffixes [.cs]" in command("diff", snapshot, str(source))[1]


def test_a_special_case_may_take_all_of_one_value(tmp_path):
    always = (
        '    - {name: b.al, layout: Branch, fixed: {op: 0x54, cond: 14}, syntax: "#{to}",\n'
        "       special_case_of: b}\n  aliases:"
    )
    machine = from_text(SET.replace("  aliases:", always), tmp_path).on()
    codes = [code(0x5400004E), code(0x54000040)]
    assert machine.texts(codes) == ["b.al #8", "b.eq #8"]
    assert machine.assemble(["b.al #8", "b.eq #8"]) == codes
    assert [each.mnemonic.name for each in machine.decode(codes)] == ["b.al", "b"]


def test_a_set_of_very_many_forms_has_no_sections_and_the_same_answers(tmp_path, monkeypatch):
    monkeypatch.setattr("tablegen.plan.instructions.sections._MOST_FORMS", 16)
    outputs = from_text(SET, tmp_path)
    machine, codes = outputs.on(), list(map(code, WORDS.values()))
    assert machine.texts(codes) == list(WORDS)
    assert machine.assemble(list(WORDS)) == codes
    [source] = outputs.folder.rglob("isa.c")
    assert not re.search(r"\b[a-zA-Z]_[0-9a-f]{4}\b", source.read_text())
