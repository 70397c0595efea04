"""Which forms an alias spells, which of two forms wins, and which are only printed."""

import pytest

import tablegen
from tests.support.instructions import Refusal, from_text

SET = """
instruction_set:
  features: {modes: A mode operand.}
  revisions: [{name: old}, {name: new, features: [modes]}]
  registers: {r: '=[f"r{n}" for n in range(32)]'}
  layouts:
    Reg: {bytes: 4, fields: {op: 31:24, a: 20:16, b: 12:8, c: 4:0}}
    Imm: {bytes: 4, fields: {op: 31:24, a: 20:16, imm: 15:0}}
  operands:
    Shown: {rules: [{syntax: "{imm}", parse: false}]}
  instructions:
    - {name: or, layout: Reg, fixed: {op: 1}, syntax: &three "{r(a):w}, {r(b)}, {r(c)}"}
    - {name: or, layout: Imm, fixed: {op: 2}, syntax: &two "{r(a):w}, {imm}"}
    - layout: Imm
      syntax: *two
      columns: [name, op]
      rows: [[bc, 3], [bc., 4], [bc+, 5], [bc-, 6], [or., 7], [or, 8, {parse: false}]]
    - {name: half, layout: Imm, fixed: {op: 9, a: 0}, syntax: "{imm}"}
    - {name: half, layout: Imm, fixed: {op: 9, a: 1}, syntax: "{Shown}"}
    - {name: half, layout: Imm, fixed: {op: 9, a: 2}, syntax: "{Shown}"}
    - {name: odd, layout: Reg, fixed: {op: 10}, syntax: "<unread>", parse: false}
    - {name: count, layout: Imm, fixed: {op: 11, a: 0}, syntax: "{imm}", special_case_of: count}
    - {name: count, layout: Imm, fixed: {op: 11}, syntax: "{imm}, {a}", needs: modes}
    - {name: x, layout: Imm, fixed: {op: 12}, syntax: *two}
    - {name: y, layout: Imm, fixed: {op: 12, a: 0}, syntax: "{imm}", special_case_of: x}
    - {name: y, layout: Imm, fixed: {op: 13}, syntax: *two}
    - {name: x, layout: Imm, fixed: {op: 13}, require: =a == 0, syntax: "{imm}", special_case_of: y}
    - {name: p, layout: Imm, fixed: {op: 14}, syntax: *two, special_case_of: q}
    - {name: q, layout: Imm, fixed: {op: 14, a: 0}, syntax: "{imm}", special_case_of: p}
    - {layout: Imm, syntax: "{a}, {imm}, {parse}", columns: [name, op, parse], rows: [[z, 15, 7]]}
  aliases:
    - {name: keep, of: or, require: [=a == b, =b == c], syntax: "{r(a)}", print: true}
    - {name: third, of: or, require: [=a == 3, =b == a], syntax: "{r(c)}", print: true}
    - {name: zero, of: or, fixed: {imm: 0}, syntax: "{r(a)}", print: true}
    - {name: what, of: bc, fixed: {a: 31}, syntax: "<unread>", print: true, parse: false}
"""


def word(op, a, rest):
    return (op << 24 | a << 16 | rest).to_bytes(4, "little")


BOTH_WAYS = {
    "keep r5": word(1, 5, 0x505),
    "third r9": word(1, 3, 0x309),
    "or r1, r2, r3": word(1, 1, 0x203),
    "zero r1": word(2, 1, 0),
    "or r1, 4": word(2, 1, 4),
    "bc r1, 4": word(3, 1, 4),
    "bc. r1, 4": word(4, 1, 4),
    "bc+ r1, 4": word(5, 1, 4),
    "bc- r1, 4": word(6, 1, 4),
    "half 5": word(9, 0, 5),
    "count 3": word(11, 0, 3),
    "count 3, 2": word(11, 2, 3),
    "x r1, 2": word(12, 1, 2),
    "y 2": word(12, 0, 2),
    "y r1, 2": word(13, 1, 2),
    "x 2": word(13, 0, 2),
    "p r1, 2": word(14, 1, 2),
    "q 2": word(14, 0, 2),
    "z 1, 2, 7": word(15, 1, 2),
}
ONLY_PRINTED = {
    word(8, 1, 4): "or r1, 4",
    word(8, 1, 0): "zero r1",
    word(9, 1, 5): "half 5",
    word(9, 2, 5): "half 5",
    word(10, 1, 0x203): "odd <unread>",
    word(3, 31, 9): "what <unread>",
}


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return from_text(SET, tmp_path_factory.mktemp("forms"))


def loaded(text, folder):
    (folder / "toy.yaml").write_text(text)
    model = tablegen.load(folder / "toy.yaml")
    model.validate()
    return model


def test_each_line_has_one_meaning(toy, tmp_path):
    assert toy.on("new").texts(list(BOTH_WAYS.values())) == list(BOTH_WAYS)
    assert toy.on("new").assemble(list(BOTH_WAYS)) == list(BOTH_WAYS.values())
    assert loaded(SET, tmp_path).warnings() == ()


def test_some_forms_are_only_printed(toy):
    machine = toy.on("new")
    assert machine.texts(list(ONLY_PRINTED)) == list(ONLY_PRINTED.values())
    assert all(machine.pieces(list(ONLY_PRINTED)))
    assert all(machine.decode(list(ONLY_PRINTED)))
    assert {*map(type, machine.assemble(["odd <unread>", "what <unread>"]))} == {Refusal}


def test_mnemonics_that_differ_in_a_sign_have_identifiers(toy):
    words = {"bc": "bc", "bc_dot": "bc.", "bc_plus": "bc+", "bc_minus": "bc-"}
    in_python, in_c = words | {"or_": "or", "or_dot": "or."}, words | {"or": "or", "or_": "or."}
    assert {each: getattr(toy.isa.Mnemonic, each).name for each in in_python} == in_python
    body = "".join(f"puts(toy_Mnemonic_name(toy_MNEMONIC_{each}));" for each in in_c)
    assert toy.run_c(body, "isa").split() == list(in_c.values())


@pytest.mark.parametrize(
    ("alias", "message"),
    [
        ("fixed: {imn: 0}", "has no field 'imn'"),
        ("fixed: {imm: 0, b: 0}", "has no field"),
        ("fixed: {a: 32}", "32 does not fit"),
        ("require: =imm == 0 and b == 0", "has no field"),
        ("require: =b == c, syntax: '{r(a)}', print: true", "print alike"),
    ],
)
def test_an_alias_must_fit_some_form(alias, message, tmp_path):
    with pytest.raises(tablegen.TablegenError, match=message):
        loaded(f"{SET}    - {{name: bad, of: or, {alias}}}\n", tmp_path)


def test_an_attribute_may_be_called_parse(tmp_path):
    text = """
    instruction_set:
      attributes: {parse: bool}
      layouts: {L: {bytes: 1, fields: {op: 7:0}}}
      instructions: [{layout: L, columns: [name, op], rows: [[a, 1, {parse: false}]]}]
    """
    machine = from_text(text, tmp_path).on().python
    assert machine.decode(machine.assemble("a")).attributes.parse is False
