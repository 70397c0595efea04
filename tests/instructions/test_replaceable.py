"""A file may correct what a `replaceable` file declares."""

import pytest

import tablegen
from tests.support.instructions import Refusal, from_text

IMPORTED = """
instruction_set:
  replaceable: true
  registers: {r: '=[f"r{n}" for n in range(16)]'}
  layouts:
    Pair: {bytes: 2, fields: {op: 15:8, a: 7:4, b: 3:0}}
    Odd: {bytes: 2, fields: {op: 15:8, n: 7:0}}
  operands:
    Number: {fields: [value], syntax: "{value}"}
  instructions:
    - layout: Pair
      syntax: "{r(a)}, {r(b)}"
      columns: [name, op]
      rows: [[add, 1], [sub, 2], [mul, 3], [div, 4]]
    - {name: nop, layout: Pair, fixed: {op: 2, a: 0, b: 0}, special_case_of: sub}
    - {name: add, layout: Odd, fixed: {op: 5}, syntax: "{Number(n)}"}
  aliases:
    - {name: twice, of: add, require: =a == b, syntax: "{r(a)}", print: true}
    - {name: clear, of: sub, require: =a == b, syntax: "{r(a)}", print: true}
    - {name: square, of: mul, require: =a == b, syntax: "{r(a)}", print: true}
    - {name: one, of: div, require: =a == b, syntax: "{r(a)}", print: true}
"""
OWN = """
instruction_set:
  registers: {r: '=[f"x{n}" for n in range(16)]'}
  layouts:
    Odd: {bytes: 2, fields: {op: 15:8, n: {bits: 7:0, signed: true}}}
  operands:
    Number: {fields: [value], syntax: "#{value}"}
  instructions:
    - {name: add, layout: Pair, fixed: {op: 1}, syntax: "{r(b)}, {r(a)}"}
    - {name: low, layout: Pair, fixed: {op: 2}, require: =a == 0, syntax: "{r(b)}"}
    - {name: high, layout: Pair, fixed: {op: 3, a: 15}, syntax: "{r(b)}"}
  aliases:
    - {name: unit, of: div, require: =a == b, syntax: "{r(a)}", print: true}
"""
TEXTS = {
    "1201": "add x2, x1",
    "1101": "add x1, x1",
    "ff05": "add #-1",
    "0002": "low x0",
    "1102": "clear x1",
    "ff03": "high x15",
    "1103": "square x1",
    "1104": "unit x1",
}


def loaded(text, folder, imported=IMPORTED):
    (folder / "imported.yaml").write_text(imported)
    (folder / "toy.yaml").write_text(f"include: [imported.yaml]{text}")
    model = tablegen.load(folder / "toy.yaml")
    model.validate()
    return model


def test_the_users_declarations_win(tmp_path):
    model = loaded(OWN, tmp_path)
    assert model.warnings() == ()
    names = [form.name for form in model.instruction_set().forms()]
    assert names.count("add") == 2
    assert {"twice", "nop"}.isdisjoint(names)
    machine = from_text(f"include: [imported.yaml]{OWN}", tmp_path).on()
    codes = list(map(bytes.fromhex, TEXTS))
    assert machine.texts(codes) == list(TEXTS.values())
    assert machine.assemble([*TEXTS.values(), "one x1"]) == [*codes, codes[-1]]
    assert {*map(type, machine.assemble(["twice x1", "nop", "mul x15, x1"]))} == {Refusal}


def test_the_sets_own_include_is_replaceable_too(tmp_path):
    (tmp_path / "imported.yaml").write_text(IMPORTED)
    machine = from_text(f"{OWN}  include: [imported.yaml]", tmp_path).on().python
    assert machine.disassemble(b"\x12\x01")[0] == "add x2, x1"


@pytest.mark.parametrize(
    ("own", "imported"),
    [(f"{OWN}  replaceable: true", IMPORTED), (OWN, IMPORTED.replace("able: true", "able: false"))],
    ids=["both", "neither"],
)
def test_files_of_one_kind_still_clash(own, imported, tmp_path):
    with pytest.raises(tablegen.TablegenError, match="'r' is already in 'registers'"):
        loaded(own, tmp_path, imported)


def test_an_alias_of_a_dropped_form_is_refused(tmp_path):
    own = OWN.replace("name: add", "name: add2").replace("of: div", "of: add, layout: Pair")
    with pytest.raises(tablegen.TablegenError, match="this alias can never be reached"):
        loaded(own, tmp_path)
