"""Rules with `names`. The words and texts of `mrs` are those of llvm-mc 19 for AArch64."""

import re

import pytest

import tablegen
from tests.support.instructions import Refusal, from_text

SET = """
constants:
  SCALABLE: {0xDA12: SVCR, 0xDE85: TPIDR2_EL0}
instruction_set:
  features: {sme: Matrices., v8r: Real time.}
  revisions: [{name: v8}]
  registers: {x: '=[f"x{n}" for n in range(31)]'}
  layouts:
    System: {bytes: 4, fields: {op: 31:21, reg: 20:5, rt: 4:0}}
    Small: {bytes: 4, fields: {op: 31:21, n: {bits: 3:0, signed: true}}}
  operands:
    Register:
      name: register
      fields: [code]
      rules:
        - {names: {0xDA10: NZCV, 0xDA11: DAIF, 0xC211: ~}}
        - {when: =has_sme, names: =SCALABLE}
        - {when: =has_v8r, names: {0xE100: VSCTLR_EL2}}
        - {names: {0xE100: TTBR0_EL2}}
        - "S{code[15:14]}_{code[13:11]}_C{code[10:7]}_C{code[6:3]}_{code[2:0]}"
    Option:
      fields: [value]
      rules:
        - {when: =value == 1, syntax: first}
        - {names: {-1: sy, 1: hidden, 2: two}}
        - {when: =value > 0, syntax: "#{value}"}
        - {names: {0: none}}
  instructions:
    - {name: mrs, layout: System, fixed: {op: 0x6A9}, syntax: "{x(rt):w}, {Register(reg)}"}
    - {name: bar, layout: Small, fixed: {op: 1}, syntax: "{Option(n)}"}
  aliases:
    - {name: flags, of: mrs, fixed: {reg: 0xDA10, rt: 0}, syntax: "{Register(reg)}"}
"""
# On no feature, and on both.
WORDS = {
    0xD53B4201: ("NZCV", "NZCV"),
    0xD53B4221: ("DAIF", "DAIF"),
    0xD53B4241: ("S3_3_C4_C2_2", "SVCR"),
    0xD53BD0A1: ("S3_3_C13_C0_5", "TPIDR2_EL0"),
    0xD53C2001: ("TTBR0_EL2", "VSCTLR_EL2"),
    0xD53FFFE1: ("S3_7_C15_C15_7", "S3_7_C15_C15_7"),
}


def code(word):
    return word.to_bytes(4, "little")


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return from_text(SET, tmp_path_factory.mktemp("names"))


@pytest.mark.parametrize(("column", "features"), [(0, ""), (1, "+sme,+v8r")])
def test_a_value_has_the_first_name_that_the_machine_has(toy, column, features):
    machine, codes = toy.on("v8", features), list(map(code, WORDS))
    lines = [f"mrs x1, {names[column]}" for names in WORDS.values()]
    assert machine.texts(codes) == lines
    assert machine.assemble(lines) == codes
    assert machine.assemble([f"mrs x1, {names[0]}" for names in WORDS.values()]) == codes
    assert all(machine.pieces(codes))


def test_a_named_value_may_be_typed_as_the_later_rules_have_it(toy):
    lines = ["mrs x0, s3_3_c4_c2_0", "flags nzcv", "flags s3_3_c4_c2_0"]
    assert toy.on("v8").assemble(lines) == [code(0xD53B4200)] * 3


def test_what_is_refused(toy):
    machine = toy.on("v8")
    assert machine.texts([code(0xD5384221)]) == [None]
    lines = ["mrs x1, S3_0_C4_C2_1", "mrs x1, SVCR", "mrs x1, VSCTLR_EL2", "flags daif"]
    assert {*map(type, machine.assemble(lines))} == {Refusal}


def test_names_take_their_turn_among_other_rules(toy):
    texts = {15: "bar sy", 0: "bar none", 1: "bar first", 2: "bar two", 3: "bar #3"}
    machine, codes = toy.on("v8"), [code(1 << 21 | n) for n in texts]
    assert machine.texts([*codes, code(1 << 21 | 14)]) == [*texts.values(), None]
    assert machine.assemble([*texts.values(), "bar #2"]) == [*codes, codes[3]]
    assert [each.operands[0].value for each in machine.decode(codes[3:])] == [2, 3]


def test_many_names_leave_no_search_unfinished(tmp_path):
    features = ", ".join(f"f{n}: F." for n in range(60))
    groups = [{0x8000 + 61 * n + at: f"R{at}_{n}" for n in range(20)} for at in range(60)]
    rules = "".join(f"        - {{when: =has_f{n}, names: {g}}}\n" for n, g in enumerate(groups))
    text = SET.replace("{sme:", f"{{{features}, sme:").replace(
        '        - "S', f'{rules}        - "S'
    )
    (tmp_path / "toy.yaml").write_text(text)
    model = tablegen.load(tmp_path / "toy.yaml")
    assert not model.instruction_set().rivals()
    assert model.warnings() == ()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("DAIF", "NZCV", "both print as 'nzcv'"),
        ("0xDA11", "55824", "55824|0xDA10"),
        ("0xDA11", "daif", "daif"),
        ("      fields: [value]\n", "", "Option has no 'fields'"),
        ("_{code[2:0]}", "", "print alike|can mean both"),
    ],
)
def test_mistakes(old, new, message, tmp_path, command):
    (tmp_path / "toy.yaml").write_text(SET.replace(old, new))
    status, _, errors = command(
        "build", str(tmp_path / "toy.yaml"), "-o", str(tmp_path / "out"), "--strict"
    )
    assert status and re.search(message, errors), errors
