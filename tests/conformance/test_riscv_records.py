"""A record of RISC-V's `Operation` is a row of the table, and assembles and disassembles."""

import pytest

import tablegen
from tests.support.instructions import bundled, from_text

RECORDS = """
include: [riscv]
classes:
  Mine: {extends: Operation, fields: {family: {type: string, default: own}, cycles: u8}}
records:
  - class: Operation
    columns: [name, layout, opcode, funct3, funct7]
    rows:
      - [czero.eqz, RType, OP, 5, 0x07, {operands: "rd, rs1, rs2"}]
      - [mulx,      RType, OP, 0, 0x07, {extension: M}]
      - [lq,        IType, LOAD, 7, ~]
  - class: Mine
    name: czero.nez
    set: {layout: RType, opcode: OP, funct3: 7, funct7: 7, cycles: 1}
  - {class: AtomicOperation, name: amocas, set: {funct5: 5}}
"""
# What had to be written while a record reached the table alone.
STORED = """
include: [riscv]
layouts:
  CR: {bytes: 2, fields: {mine: 15:2, low: 1:0}}
  Custom: {bytes: 4, fields: {payload: 31:7, opcode: 6:0}}
records:
  - class: Operation
    columns: [name, layout, opcode, funct3, funct7]
    rows:
      - [sh1add,    RType, OP, 2, 0x10]
      - [czero.eqz, RType, OP, 5, 0x07]
      - [other,     RType, OP, 4, 0x05]
      - [raw,       Custom, JAL, ~, ~, {others: {opcode: 0x0B}}]
instruction_set:
  features: {zicond: }
  instructions:
    - {name: czero.eqz, layout: RType, needs: zicond, syntax: '=syntax_of("rd, rs1, rs2")',
       fixed: {opcode: 0x33, funct3: 5, funct7: 7}}
    - {name: czero.nez, layout: RType, needs: zicond, syntax: '=syntax_of("rd, rs1, rs2")',
       fixed: {opcode: 0x33, funct3: 7, funct7: 7}}
"""


def test_records_assemble_and_disassemble(tmp_path):
    # The first three are what llvm-mc 22 gives with -mattr=+zicond,+zacas.
    lines = {
        "czero.eqz a0, a1, a2": "33d5c50e",
        "czero.nez a0, a1, a2": "33f5c50e",
        "amocas.w.aq a0, a1, (a2)": "2f25b62c",
        "mulx a0, a1, a2": "3385c50e",
        "lq a0, 8(sp)": "03758100",
    }
    toy = from_text(RECORDS, tmp_path)
    machine, codes = toy.on("rv64"), list(map(bytes.fromhex, lines.values()))
    assert (machine.assemble(list(lines)), machine.texts(codes)) == (codes, list(lines))
    assert [it.effects.value for it in machine.decode(codes)] == [0, 0, 131, 0, 1]
    assert toy.on("rv64", "-m").has(["mulx", "lq"]) == [False, True]
    table = toy.python_module("instructions")
    found = [table.decode_instruction(table.Xlen.rv64, code).row.mnemonic for code in codes]
    assert found == [line.split()[0] for line in lines]


def test_records_that_the_set_cannot_take_stay_in_the_table(tmp_path):
    (tmp_path / "toy.yaml").write_text(STORED)
    result = tablegen.build(tmp_path / "toy.yaml", tmp_path / "out", emit=[])
    left_out = {warning.notes[-1].split()[-2] for warning in result.warnings}
    assert left_out == {"other", "raw"}
    toy = from_text(STORED, tmp_path)
    table = toy.python_module("instructions")
    words = {"33a5c520": "sh1add", "33c5c50a": "other", "8b000000": "raw", "2e85": "c.mv"}
    words |= {"33d5c50e": "czero.eqz", "33f5c50e": "czero.nez"}
    rows = [table.decode_instruction(table.Xlen.rv64, bytes.fromhex(word)).row for word in words]
    assert [row.mnemonic for row in rows] == list(words.values())
    assert rows[-1].extension.name == "Zicond"
    machine = toy.on("rv64", "+zba,+zbb").python
    assert [machine.disassemble(bytes.fromhex(word)) for word in ("33c5c50a", "33d5c50e")] == [
        ("min a0, a1, a2", 4),
        None,
    ]


def test_a_record_with_operands_may_not_take_the_bytes_of_another(tmp_path):
    (tmp_path / "toy.yaml").write_text(RECORDS.replace("5, 0x07, {operands", "4, 0x05, {operands"))
    with pytest.raises(tablegen.TablegenError, match=r"can be both min and czero\.eqz"):
        tablegen.load(tmp_path / "toy.yaml").validate()


def test_without_the_set_the_table_has_the_records(tmp_path):
    (tmp_path / "toy.yaml").write_text(RECORDS + "instruction_set: {name: riscv, when: false}")
    model = tablegen.load(tmp_path / "toy.yaml", strict=True)
    assert {row[3] for row in model.tables["Instructions"].rows} == {"I", "M", "A", "Zicsr"}


@pytest.mark.parametrize(("opcode", "funct3", "other"), [("OP", 0, "sub"), ("AMO", 2, "amoor.w")])
def test_a_clash_leads_to_the_users_record(tmp_path, opcode, funct3, other):
    fields = f"extension: M, layout: RType, opcode: {opcode}, funct3: {funct3}, funct7: 0x20"
    record = f"{{class: Operation, name: foo, set: {{{fields}}}}}"
    (tmp_path / "toy.yaml").write_text(f"include: [riscv]\nrecords:\n  - {record}\n")
    model = tablegen.load(tmp_path / "toy.yaml")
    with pytest.raises(tablegen.TablegenError) as failure:
        model.validate()
    [first, *_] = failure.value.diagnostics
    assert {"rv32_foo", f"rv32_{other}"} <= set(first.message.split())
    for found in (first, *model.warnings()):
        assert f"foo is defined at {tmp_path / 'toy.yaml'}:3:5" in found.notes


def test_a_machine_has_attributes_for_all_but_what_its_base_lacks():
    isa, extension = bundled("riscv").isa, bundled("riscv").python_module("instructions").Extension
    machine = isa.Machine(isa.Revision.rv32)
    assert not machine.has(isa.Mnemonic["fadd.d"])
    assert [machine.attributes(isa.Mnemonic[name]) for name in ("fadd.d", "lwu")] == [
        (extension.D,),
        None,
    ]
