"""RISC-V's disassembler and assembler against LLVM, through the generated Python and C."""

import random

import pytest

import tablegen
from measure.llvm import LLVM
from measure.machine_code import Target
from measure.subjects.riscv_text import questions
from measure.subjects.riscv_text.measure import assembled, printed, texts_of, uses
from tests.conformance.riscv_support import (
    by_machine,
    check_lines,
    check_words,
    machine,
)
from tests.support import needs_llvm, reference
from tests.support.instructions import Refusal, from_text


def test_words_print_as_in_llvm_on_every_machine():
    words = reference("riscv_text/words.jsonl")
    assert {row["machine"] for row in words} == set(questions.MACHINES)
    check_words(words)


def test_lines_assemble_as_in_llvm_or_are_refused():
    check_lines(reference("riscv_text/lines.jsonl"))


def test_the_stored_words_have_every_instruction_and_no_other():
    forms = [form for form in tablegen.load("riscv").instruction_set().forms() if not form.of]
    words = [row for row in reference("riscv_text/words.jsonl") if row["plain"]]
    theirs = {(f"rv{questions.width_of(row['machine'])}", row["plain"].split()[0]) for row in words}
    assert {(form.base, form.mnemonic) for form in forms} == theirs
    assert [form.name for form in forms if not form.family or "{" in form.operands] == []


def test_registers_effects_and_targets_are_llvms():
    for ours, rows in by_machine(reference("riscv_text/uses.jsonl")):
        found = ours.decode([bytes.fromhex(row["bytes"]) for row in rows])
        assert [
            row for row, it in zip(rows, found, strict=True) if row | uses(it, row) != row
        ] == []


@needs_llvm
@pytest.mark.parametrize("name", questions.FULLEST)
def test_random_words_and_their_texts_agree_with_llvm_mc(name):
    llvm, rng = LLVM.find("22"), random.Random(name)
    codes = rng.sample(questions.halfwords(), 4000) + questions.random_words(rng, 4000)
    words = printed(llvm, name, codes)
    check_words(words)
    texts = rng.sample(texts_of(words), 1500)
    check_lines(assembled(llvm, name, texts + [questions.retyped(rng, text) for text in texts]))


REFUSED = {
    "addi a0, a0, 5000": (14, "expected a number from -2048 to 2047, not '5000'"),
    "li a0, 5000": (8, "expected a number from -2048 to 2047, not '5000'"),
    "j 3": (3, "expected a multiple of 2 from -1048576 to 1048574, not '3'"),
    "add a0, a1, fa0": (13, "expected a register such as zero or t6, not 'fa0'"),
    "c.lw t0, 0(a0)": (6, "expected a register such as s0 or a5, not 't0'"),
    "c.add a0, zero": (1, "these operands would make it c.jalr"),
    "csrr a0, cycleh": (10, "expected a CSR's name, or a number from 0 to 4095, not 'cycleh'"),
    "sh1add a0, a0, a0": (1, "'sh1add' needs the feature +zba"),
    "andn a0, a0, a0": (1, "'andn' needs the feature +zbb or +zbkb"),
    "fminm.h fa0, fa0, fa0": (1, "'fminm.h' needs the features +zfh,+zfa"),
    "fli.h fa0, 1.0": (1, "'fli.h' needs the features +zfa,+zfh or +zvfh"),
    "c.flw fa0, 0(a0)": (1, "'c.flw' is not on this revision"),
    "nop; nop": (4, "expected the end of the line, not ';'"),
}


def test_a_refusal_speaks_of_the_instruction_and_not_of_its_compressed_form():
    assert dict(zip(REFUSED, machine("rv64gc").assemble(list(REFUSED)), strict=True)) == REFUSED


EXTENDED = """
include: [riscv]
records:
  - {class: Register, name: mine, set: {low: 0x7C0}}
instruction_set:
  features: {xventanacondops: Conditional operations.}
  revisions: [{name: core, like: rv64gc, features: [zba, xventanacondops]}]
  instructions:
    - layout: RType
      needs: xventanacondops
      fixed: {opcode: 0x7B, funct7: 0}
      syntax: =syntax_of("rd, rs1, rs2")
      columns: [name, funct3]
      rows: [[vt.maskc, 6], [vt.maskcn, 7]]
"""


@needs_llvm
def test_a_user_adds_an_extension_a_processor_and_a_csr(tmp_path):
    extended = from_text(EXTENDED, tmp_path)
    core, lines = extended.on("core"), ["vt.maskc a0, a1, t6", "vt.maskcn s0, ra, a2"]
    lines += ["sh1add a0, a1, a2", "mv a0, a1", "csrr a0, 0x7c0"]
    theirs = Target(LLVM.find("22"), "riscv64", b"", "+c,+zba,+xventanacondops").assemble(lines)
    assert core.assemble(lines) == theirs
    assert core.texts(theirs) == [*lines[:-1], "csrr a0, mine"]
    refusal = Refusal(1, "'vt.maskc' needs the feature +xventanacondops")
    assert extended.on("rv64gc").assemble(lines[:1]) == [refusal]


# Written for the tables alone. Its names are ones that the instruction set has too.
ADDS_TO_THE_TABLES = """
include: [riscv]
constants: {OPERANDS: 1, x: 2, syntax_of: 3}
enums: {Precision: [OP, SYSTEM, s]}
classes: {FloatOperation: {fields: {code: u8}}}
layouts:
  Unary: {bytes: 4, fields: {base: 31:25, operands: 24:20, funct3: 14:12, opcode: 6:0}}
  Odd: {bytes: 3, fields: {effect: 3:0, name: 7:4, major: 11:8, has_c: 12, family: 13, each: 14}}
records:
  - class: Operation
    columns: [name, layout, opcode, funct3, funct7]
    rows:
      - [sh1add, RType, OP, 2, 0x10]
      - [mine, Unary, MISC_MEM, 7, ~]
  - {class: AtomicOperation, name: amocas, set: {funct5: 5}}
"""


def test_files_that_add_to_the_tables_still_build_and_keep_what_the_set_has(tmp_path):
    def patterns(model):
        forms = model.instruction_set().forms()
        return [(form.base, form.mnemonic, form.mask, form.bits, form.operands) for form in forms]

    (tmp_path / "mine.yaml").write_text(ADDS_TO_THE_TABLES)
    model = tablegen.load(tmp_path / "mine.yaml")
    model.validate()
    assert {"sh1add", "mine", "amocas.w"} <= {row[1] for row in model.tables["Instructions"].rows}
    ours, bundled = set(patterns(model)), set(patterns(tablegen.load("riscv")))
    # The record takes the place of the bundled instructions of the same names.
    replaced = {("rv32", "amocas.w"), ("rv64", "amocas.w"), ("rv64", "amocas.d")}
    for gone_or_new in (bundled - ours, ours - bundled):
        assert {(base, name[:8]) for base, name, *_ in gone_or_new} == replaced
