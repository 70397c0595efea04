"""Each part of the language, in both outputs. The bytes are worked out from toy.yaml's layouts."""

import random
from pathlib import Path

import pytest

import tablegen
from tests.support.instructions import ADDRESS, Refusal, built, from_text

TOY = Path(__file__).with_name("toy.yaml")
PRINTED = {
    "add r1, r2": "0201",
    "add sp, 7 sat neg": "d70f",
    "inc r3": "1103",
    "mul r1, 0x12345678 neg": "5f1178563412",
    "mov r0, r1": "0120",
    "halt": "0020",
    "jump -4": "fe3f",
    "wait -99": "00500100",
    "load r1, [sp]": "f041",
    "load r[2:3], [r4-1]": "4342ffbf",
}
TYPED = {
    "  ADD\tr15 ,0x7  neg sat ; a comment": "d70f",
    "plus r[1:1], /* two */ r2": "0201",
    "add sp, 7, neg, sat": "d70f",
    "mov r1, .50": "1921",
    "add r3, 1": "1103",
    "add r1, 010": "1f0108000000",
    "double r5": "0505",
    "mov r1, -1": "1f21ffffffff",
    "mov r1, 1.5": "1f210000c03f",
    "load r[ 2 : 3 ], [r4 - 0b1]": "4342ffbf",
    "// nothing": "",
}
REFUSED = {
    "add r1, r16": (9, "expected a register or a number, not 'r16'"),
    "add r1 r2": (8, "expected ',', not 'r2'"),
    "add r1, r2 sat sat": (16, "expected the end of the line, not 'sat'"),
    "add r1, 019": (9, "'019' starts with 0, but is no octal number"),
    "add r1, 0x100000000": (9, "expected a number from 0 to 4294967295, not '0x100000000'"),
    "mov r1, 1e39": (9, "'1e39' does not fit this float"),
    "jump 3": (6, "expected a multiple of 2 from -4096 to 4094, not '3'"),
    "wait -101": (6, "expected a number from -100 to 65435, not '-101'"),
    "mov r0, r0": (1, "these operands would make it halt"),
    "load r1, [r1]": (6, "expected operands with data != address"),
    "sub r1, r2": (1, "unknown instruction 'sub'"),
    "loop: jump 0": (1, "labels and directives are not supported"),
    "add r1,\u00a0r2": (8, "this character cannot be part of an instruction"),
}


@pytest.fixture(scope="module")
def big():
    return built(TOY).on("big")


def test_bytes_and_text_lead_to_each_other(big):
    codes = list(map(bytes.fromhex, PRINTED.values()))
    assert big.texts(codes) == list(PRINTED)
    assert big.assemble(list(PRINTED)) == codes
    assert big.texts([bytes.fromhex("1103")], aliases=False) == ["add r3, 1"]


def test_the_parser_takes_what_people_type(big):
    assert big.assemble(list(TYPED)) == list(map(bytes.fromhex, TYPED.values()))


def test_a_refusal_has_a_column_and_a_reason(big):
    assert dict(zip(REFUSED, big.assemble(list(REFUSED)), strict=True)) == REFUSED


def test_bytes_that_are_illegal_or_end_too_soon_are_unknown(big):
    codes = ["", "02", "1801", "5f11785634", "4342ff3f", "1041", "00f0"]
    assert big.disassemble(list(map(bytes.fromhex, codes))) == [None] * len(codes)


def test_features_and_bases_decide_what_there_is():
    toy, lines = built(TOY), ["mul r1, r2", "load r[2:3], [r4]", "add r1, r2 sat"]
    mul, pair, saturating = toy.on("small").assemble(lines)
    assert mul == Refusal(1, "'mul' needs the feature +mul")
    assert (type(pair), type(saturating)) == (Refusal, Refusal)
    assert toy.on("small", "+wide").assemble(lines[:2]) == [b"\x02\x11", b"\x41\x42"]
    assert toy.on("big", "-mul").texts([b"\x02\x11", b"\x41\x42"]) == [None, None]


def test_an_instruction_says_what_it_does(big):
    isa = big.isa
    mul, jump, load = big.decode(list(map(bytes.fromhex, ["5f1178563412", "fe3f", "4342ffbf"])))
    assert mul.operands[1] == isa.Constant(0x12345678)
    assert [str(register) for register in (*mul.reads, *mul.writes)] == ["r1", "r1", "flags"]
    assert (jump.target, jump.effects) == (ADDRESS - 4, isa.Effect.BRANCH)
    assert load.writes == (isa.Register("r[2:3]", isa.RegisterFile.r, 2, 2, isa.Access.WRITE),)
    assert load.fields == {"op": 4, "data": 2, "address": 4, "far": 1, "pair": 1, "offset": -1}


@pytest.mark.parametrize("revision", ["small", "big"])
def test_random_bytes_come_back_from_their_text(revision):
    machine, draw = built(TOY).on(revision), random.Random(1)
    codes = [
        bytes([draw.randrange(256), draw.randrange(0x50), *draw.randbytes(4)]) for _ in range(3000)
    ]
    texts = [found.text() for found in machine.decode(codes) if found]
    assert len(texts) > 1000
    assert machine.texts(machine.assemble(texts)) == texts


def test_a_function_of_the_set_calls_one_of_the_tables(tmp_path):
    (tmp_path / "part.yaml").write_text(
        """
functions:
  quadruple: {args: {n: u8}, returns: u8, value: =double(double(n))}
instruction_set:
  instructions:
    - {name: rest, layout: Long, fixed: {op: =quadruple(2), count: 0}}
"""
    )
    main = f"""
include: ["{TOY}"]
functions:
  double: {{args: {{n: u8}}, returns: u8, value: =2 * n}}
instruction_set: {{include: [part.yaml]}}
"""
    assert from_text(main, tmp_path).on("small").texts([b"\x00\x80\x00\x00"]) == ["rest"]


@pytest.mark.parametrize("line", ["", "  \t", "; a comment"])
def test_a_blank_line_is_no_bytes(big, line):
    assert big.assemble([line]) == [b""]


@pytest.mark.parametrize("revision", ["small", "big"])
def test_a_narrowed_set_has_the_forms_of_its_base(revision):
    def seen(forms):
        return [(form.base, form.mnemonic, form.mask, form.bits, form.rank) for form in forms]

    whole = tablegen.load(TOY).instruction_set()
    part = whole.narrowed([revision])
    base = whole.revisions[revision].base
    assert list(part.revisions) == [revision]
    assert seen(part.forms()) == seen(form for form in whole.forms() if form.base == base) != []
