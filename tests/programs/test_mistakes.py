"""A mistake in a program is told with its position, and a runaway is stopped."""

from pathlib import Path

import pytest

import tablegen
from tests.programs.support import ours, refusals

# A program for RISC-V, the line and the column of its one error, and a part of the message.
MISTAKES = [
    ("loop: nop\n  j lop", 2, 5, "'lop' is not defined; did you mean 'loop'?"),
    ("call memcpy", 1, 1, "'memcpy' is not defined"),
    ("j 1f\n1b:", 1, 3, "there is no label '1' after this line"),
    ("j 2b\n2:", 1, 3, "there is no label '2' before this line"),
    ("a: nop\nb: a: nop", 2, 4, "'a' is already defined"),
    ("a: a = 1", 1, 4, "'a' is already defined"),
    (".equiv a, 1\n.equiv a, 1", 2, 1, "'a' is already defined"),
    ("beqz a0, far\n.zero 5000\nfar:", 1, 10, "'far' is 908 bytes out of reach: it is 5,002 bytes"),
    ("back: .zero 300\nc.beqz a0, back", 2, 12, "44 bytes out of reach: it is 300 bytes behind"),
    ("j odd\n.byte 1\nodd:", 1, 3, "this branch goes in steps of 2"),
    ("n = 4000\naddi a0, a0, n + 1", 2, 14, "expected a number from -2048 to 2047, not '4001'"),
    ("n = 1\nlw a0, 4 * n(a9)", 2, 14, "not 'a9)'"),
    ("addi a0, a0, 1 / 0", 1, 16, "division by zero"),
    (".byte 1 << 64", 1, 9, "a shift is by 0 to 63 bits"),
    (".byte 1, 256", 1, 10, "256 does not fit 1 byte"),
    (".byte b - a\na: .zero 300\nb:", 1, 7, "300 does not fit 1 byte"),
    (".byte 1 +", 1, 10, "expected a number or a symbol"),
    (".byte (1", 1, 9, "expected ')'"),
    (".byte 1 2", 1, 9, "expected an operator, not '2'"),
    (".byte 1,,2", 1, 9, "expected a number or a symbol"),
    (".byte 09", 1, 7, "not '09'"),
    (".word 1, 1.5", 1, 10, "expected an integer, not '1.5'"),
    (".quad 0x10000000000000000", 1, 7, "more than 64 bits"),
    (".float 1e39", 1, 8, "expected a float that fits"),
    ('.ascii "a\\qb"', 1, 10, "unknown escape"),
    ('.ascii "open', 1, 8, "expected a string"),
    (".byte " + "(" * 100 + "1" + ")" * 100, 1, 72, "nested more than 64 deep"),
    ("a = b\nb = a\n.byte a", 3, 7, "is defined by itself"),
    (".if later\n.endif\nlater = 1", 1, 5, "'later' is not defined"),
    ("a: j a\n.rept . - a\n.endr", 2, 9, "addresses that are not known yet"),
    ("nop\n .if 1\nnop", 2, 2, "this '.if' has no '.endif'"),
    (".endif", 1, 1, "has no '.if'"),
    (".if 1\n.else\n.else\n.endif", 3, 1, "cannot follow '.else'"),
    (".macro m\nnop", 1, 1, "this has no '.endm'"),
    (".endr", 1, 1, "ends nothing"),
    (".macro m a\n.endm\nm 1, 2", 3, 6, "'m' takes 1 argument"),
    (".macro m a:req\n.endm\nm", 3, 1, "needs its argument 'a'"),
    (".macro m size\n.endm\nm sise=1", 3, 3, "did you mean 'size'?"),
    (".macro m\n.endm\n.macro M\n.endm", 3, 8, "there is a macro 'm' already"),
    (".rept -1\n.endr", 1, 7, "cannot be negative"),
    (".zero 8\n.org 4", 2, 6, "'.org' cannot go back"),
    (".balign 3", 1, 9, "expected a power of two"),
    ("a: .fill b - a + 1\nb:", 1, 4, "never settles"),
    ("b = 1\n+b", 2, 1, "unknown instruction '+b'"),
    (".bite 1", 1, 1, "unknown directive '.bite'; did you mean '.byte'?"),
    (".option rvv", 1, 9, "'.option' does not take this"),
    (".features +zbx", 1, 11, "unknown feature 'zbx'"),
    (".features pop", 1, 11, "has no 'push'"),
    ("nop\n.address 4", 2, 1, "must come before all code"),
    ('.error "stop here"', 1, 1, "stop here"),
    ("nop /* open\nnop", 1, 5, "never closed"),
    ('.include "none.inc"', 1, 10, "cannot find the file 'none.inc'"),
    ("li a0, 1 {6 bytes}", 1, 1, "no encoding of 6 bytes"),
    ("addi a0, a1, 1 {rd=3}", 1, 16, "these fields would make it 'addi gp, a1, 1'"),
    ("call", 1, 1, "'call' does not take these operands"),
    ("x: addi a0, a0, %pcrel_lo(x)", 1, 17, "the address of an instruction with %pcrel_hi"),
    ("x: lui a0, %high(x)", 1, 12, "unknown operator '%high'"),
    ("x: auipc a0, %pcrel_hi(x + (1 << 31))", 1, 14, "%pcrel_hi cannot reach"),
    # What needs a linker.
    ("x: auipc a0, %got_pcrel_hi(x)", 1, 14, "%got_pcrel_hi needs a linker"),
    ("x: lga a0, x", 1, 4, "'lga' needs a linker"),
    ("x: j x@plt", 1, 7, "'@plt' needs a linker"),
    ("lui a0, %hi(x)\n.data\nx:", 1, 9, "an address in the section '.data' needs a linker"),
    (".comm x, 4\n.quad x", 2, 7, "an address in the section '.bss' needs a linker"),
    (
        "nop\n.section .text.f\nret",
        3,
        1,
        "joining the code of '.text' and '.text.f' needs a linker",
    ),
    (".reloc 0, R_RISCV_32, x", 1, 1, "needs a linker"),
    (".data\nnop", 2, 1, "this instruction is in the section '.data'"),
]


@pytest.mark.parametrize(("text", "line", "column", "message"), MISTAKES)
def test_a_mistake(text, line, column, message):
    found = refusals(text)[0]
    assert (*found[:2], message if message in found[2] else found[2]) == (line, column, message)


def test_an_address_that_lui_would_extend_is_refused():
    assert "%hi cannot reach 0x80000000" in refusals("x: lui a0, %hi(x)", address=1 << 31)[0][2]


@pytest.mark.parametrize(
    ("on", "text", "message"),
    [
        ("gfx900", "s_branch 1f\n.zero 140000\n1:", "'1f' is 8,932 bytes out of reach"),
        ("gfx900", "f: s_add_u32 s0, s0, f@rel32@lo+4", "'@rel32@lo' needs a linker"),
        ("gfx900", "n = 255\nv_mov_b32 v[n + 1], 0", "expected a vector register"),
        ("default", "jmp 1f\n.zero 1030\n1:", "'1f' is 8 bytes out of reach"),
        ("gfx900", "v_mov_b32 v[vgprFoo + 1], 0", "'vgprFoo' is not defined"),
        ("gfx900", "s_mov_b32 s1, M0\nM0 = 64", "'M0' is already a word of an instruction"),
        ("default", "x: rla x", "expected operands with src == dst"),
    ],
)
def test_a_mistake_of_another_set(on, text, message):
    [(_, _, found)] = refusals(text, on)
    assert message in found


def test_every_mistake_is_told_once_and_in_order():
    text = "j nowhere\n.rept 1000\njunk\n.endr\n.byte 300\nnop"
    assert [line for line, _, _ in refusals(text)] == [1, 3, 5]


def test_a_mistake_in_a_macro_shows_where_that_was_used():
    Path("m.inc").write_text(".macro inner n\n  addi a0, a0, \\n\n.endm\n")
    text = '.include "m.inc"\n.macro outer\n.irp n, 1, 5000\ninner \\n\n.endr\n.endm\nnop\n outer'
    with pytest.raises(tablegen.TablegenError) as caught:
        ours(text, name="main.s")
    [found] = caught.value.diagnostics
    assert str(found.where) == "m.inc:2:3"
    assert found.notes == (
        "it reads 'addi a0, a0, 5000'",
        "in the macro 'inner', used at main.s:4:1",
        "in the .irp at main.s:3:1",
        "in the macro 'outer', used at main.s:8:2",
    )


TWICE = "".join(f".macro m{n + 1}\nm{n}\nm{n}\n.endm\n" for n in range(40))
RUNAWAYS = {
    ".macro m\nm\nm\n.endm\nm": "nested more than 100 deep",
    '.include "self.s"': "nested more than 100 deep",
    ".macro m a\nm \\a\\a\n.endm\nm x": "a line has at most 65,536 characters",
    f".macro m0\n.endm\n{TWICE}m40": "one use of a macro may give at most",
    ".macro f n\n.rept (\\n < 40) & 2\nf (\\n+1)\n.endr\n.endm\nf 0": "one use of a macro may give",
    ".rept 1 << 40\nnop\n.endr": "at most 4,000,000 lines",
    ".rept 100000\n.rept 10000\nnop\n.endr\n.endr": "at most 4,000,000 lines",
    ".fill 1 << 40, 4, 0": "at most 256 MiB",
    ".zero b - a + (1 << 40)\na: j a\nb:": "at most 256 MiB",
    ".org 1 << 40": "at most 256 MiB",
    "nop\n.p2align 31": "at most 256 MiB",
}


@pytest.mark.parametrize("text", RUNAWAYS, ids=range(len(RUNAWAYS)))
def test_a_runaway_is_stopped(text):
    Path("self.s").write_text('.include "self.s"\n.include "self.s"')
    [(_, _, message)] = refusals(text)
    assert RUNAWAYS[text] in message


@pytest.mark.parametrize(
    "text", ["addi a0, a0, " + "x," * 400 + "\nx:", '.byte "' + '\\"' * 30000], ids="ab"
)
def test_a_long_line_is_one_mistake(text):
    assert len(refusals(text)) == 1


def test_what_is_huge_and_gives_nothing_costs_nothing():
    program = tablegen.assemble("riscv", ".rept 1 << 60\n.endr\n.lcomm x, 1 << 40", on="rv64")
    assert program.data == b""
    assert "'.bss' is left out, with 1,099,511,627,776 bytes" in program.warnings[0].message
