"""A column knows the radix that its numbers were written in, also through expressions."""

import json

import pytest

import tablegen
from tablegen import snapshot
from tablegen.report.words import transition

SOURCE = """
parameters: {origin: {default: 0x100}}
constants:
  CODES: {a: 0x10, b: 0x20}
  SPECS: [{code: 0x10, size: 12}, {code: 0x11, size: 16}]
  SIZES: {type: "map<u8, u8>", value: {0x10: 4}}
enums: {Major: {LOAD: 0x03, OP: 0x33}, Unit: {ALU: 10, MEM: 11}}
functions:
  twice: {args: [x], let: {y: =x}, value: =2 * y}
  Cost:
    args: {op: Op, at: {type: u16, in: [0x10, 0x20]}, lanes: {type: u8, in: [1, 2]}}
    returns: {code: u16, size: u8}
    value: {code: =op.code, size: =op.size * lanes}
classes:
  Op:
    enum: {name: OpCode, value: code}
    fields: {code: u16, size: u8, mask: u8, major: Major, like: optional<Op>,
             own: {type: u16, value: =like.own if like else code}}
  Other: {fields: {code: u8, size: u8}}
  Wide: {extends: Op, fields: {more: {type: u16, default: 0o17}}}
  Row: {fields: {x: TYPE}}
records:
  - class: Op
    set: {major: OP}
    columns: [name, code, size, mask]
    rows: [[A, 0, 12, 0b01], [B, 0x11, 16, 0b10, {like: A}], [C, 0X12, 0x7f, 0]]
  - {class: Wide, name: W, set: {code: 0x13, size: 32, mask: 0, major: LOAD}}
  - {class: Other, name: O, set: {code: 12, size: 0x10}}
expand:
  rows: {class: Row, for: {op: =Op, spec: =SPECS, n: [1, 2]}, set: {x: VALUE}}
tables: {T: {of: Row, fields: [{name: y, from: x}]}}
"""

CASES = {
    "op.code": 16,
    "op.size": 10,
    "op.mask": 2,
    "op.mask | op.code": 16,
    "W.more": 8,
    "op.own": 16,
    "op.code + n": 16,
    "0x3A0 + n": 16,
    "origin + n": 16,
    "spec.code": 16,
    "CODES.a": 16,
    "CODES.get('a', 0)": 16,
    "twice(op.code)": 16,
    "twice(x=op.size)": 10,
    "number(Major.OP)": 16,
    "20 if op.code > 0x10 else 30": 10,
    "len(CODES)": 10,
    "popcount(op.code)": 10,
    "[12, 13][op.code & 0x1]": 10,
    "SIZES.get(op.code, 8)": 10,
    "int(op.name == 'origin')": 10,
    # Only names count: some class writes `code` in hexadecimal.
    "Other.O.code": 16,
}


def load(folder, value, type_="u16"):
    text = SOURCE.replace("VALUE", json.dumps(value)).replace("TYPE", json.dumps(type_))
    (folder / "t.yaml").write_text(text, encoding="utf-8")
    return tablegen.load(folder / "t.yaml")


@pytest.mark.parametrize(("expression", "radix"), CASES.items())
def test_through_expressions(tmp_path, expression, radix):
    table = load(tmp_path, f"={expression}").tables["T"]
    assert table.rows
    assert table.fields[0].base == radix


@pytest.mark.parametrize(
    ("type_", "value", "radix"),
    [
        ("list<u16>", [1, "=op.code"], 16),
        ("map<string, u16>", "={'op': op.code, **{'n': n}}", 16),
        ("string", "0x10", 10),
    ],
)
def test_within_other_types(tmp_path, type_, value, radix):
    assert load(tmp_path, value, type_).tables["T"].fields[0].base == radix


def test_fields_enums_and_constants(tmp_path):
    expected = {"Op.code": 16, "Op.size": 10, "Wide.code": 16, "Other.code": 10, "Other.size": 16}
    expected |= {"Major": 16, "Unit": 10, "OpCode": 16, "CODES": 16, "SIZES": 10}
    model = load(tmp_path, 1)
    assert {name: model.base_of(name) for name in expected} == expected


def test_a_mistake_in_another_class_does_not_matter(tmp_path):
    assert load(tmp_path, 1, "u16x").base_of("Op.code") == 16


def test_functions_and_snapshots(tmp_path):
    model = load(tmp_path, 1)
    (tmp_path / "t.json").write_text(snapshot.dumps(model))
    for side in (model, snapshot.load(str(tmp_path / "t.json"))):
        assert [field.base for field in side.tables["Cost"].fields] == [10, 16, 10, 16, 10]


@pytest.mark.parametrize(
    ("source", "columns"),
    [("amdgpu", ["ImageOpcodes.opcode"]), ("riscv", ["Instructions.fixed", "CSRs.number"])],
)
def test_bundled_opcodes_are_hexadecimal_and_counts_are_not(source, columns):
    tables = [t for t in tablegen.load(source).tables.values() if t.of or t.arguments]
    found = {f"{t.name}.{f.name}": f.base for t in tables for f in t.fields if f.base != 10}
    assert found == dict.fromkeys(columns, 16)


@pytest.fixture(scope="module")
def found():
    return tablegen.diff("riscv", from_="rv32", to="rv64", tables=["CSRs", "Instructions"])


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
@pytest.mark.parametrize("full", [False, True])
def test_reports_show_the_radix(found, form, full):
    said = found.render(form, full=full)
    assert "funct6=0x10" in said or "funct6: 0x10" in said
    assert ("0xc80" in said) == (full or form == "html")
    assert "0x" not in found.render("json")


def test_a_list_loses_and_gains_items():
    assert transition((4, 8), (4,)) == "lost 8"
    assert transition((1, 16), (1, 17, 18), 16) == "lost 0x10 and gained 0x11, 0x12"
    assert transition({"a": 1, "b": 2}, {"a": 1, "b": 3, "c": 4}) == "b=2 → 3 and gained c=4"
