"""Whole programs give the `.text` of llvm-mc, byte for byte."""

import random
from pathlib import Path

import pytest

from measure.llvm import run
from tests.files.support import needs_tools
from tests.programs.support import GENERATIONS, HERE, llvms, ours, refusals, text_of

pytestmark = needs_tools

# Each is a program for RISC-V, where `;` separates statements.
PROGRAMS = {
    "numeric labels": "1: nop; 1: j 1b; j 1f; 0: nop; 1: bnez a0, 0b; beq a0, a1, 10f; 10: ret",
    "here": "j .; .option norvc; j . + 8; beqz a0, . - 4; j . - 100; .word . - 1f, . - 1f; 1:",
    "set": ".set n, 1; li a0, n; .equ n, n + 1; li a0, n; n = n * 50; li a0, n; m=3; li a0, m",
    "forward set": "addi a0, a0, %lo(n); .byte n, m; .set m, n + 1; .set n, 2",
    "symbol for a label": "t = 1f + 2; j t; 1: nop; nop; u = .; nop; j u",
    "distances": "a: nop; b: .byte b - a, c - a, (c - a) * 3 / 2, 0; j a; c: li a0, b - a",
    "expressions as operands": """
        n = 4; lw a0, n(sp); lw a0, (n)(sp); lw a0, (n + 4) * 2(sp); addi a0, a0, -n
        slli a0, a0, n+1; li a0, 'x'; li a0, 010; li a0, 10UL; csrr a0, 0x300 + n""",
    "symbols named like registers": "a0 = 5; A1 = 6; add a0, a0, a0; addi a1, a1, A1; j ra; ra:",
    "operators on numbers": """
        lui a0, %hi(0xdeadbeef); addi a1, a0, %lo(0xdeadbeef)
        lui a0, %hi(0x1001); addi a0, a0, %lo(0x1001); lw a0, %lo(0x1004)(a0)""",
    "pc-relative": "1: auipc a0, %pcrel_hi(x + 4); nop; lw a1, %pcrel_lo(1b)(a0); .zero 3000; x:",
    "pseudoinstructions": """
        x: la a0, y; lla a1, x; call y; call t0, x; tail y; jump x, t2; la a0, 70000
        lw a0, y; lbu a0, y + 1; ld a0, x; sw a0, y, t0; fld fa0, y, t1; fsw fa0, x, t2
        sext.b a0, a1; sext.h a0, a0; zext.h a0, a1; zext.w a0, a1
        call time; call x@plt; tail x@plt; .zero 2100; y: time:""",
    "options": """
        addi a0, a0, 1; .option push; .option norvc; addi a0, a0, 1; j 1f; .option pop
        1: addi a0, a0, 1; .option arch, +zbb, +zba; sext.b a0, a1; .option norelax
        .option arch, -zbb; .option norvc; sext.b a0, a1; .option rvc; nop""",
    "data": r"""
        .byte 1, -1, 255, 'a', '\n', ';'; .half 0x1234; .short -2; .2byte 3; .word 1; .long -1
        .int 2; .4byte 0xffffffff; .quad -1; .dword 1 << 63; .8byte 0xffffffffffffffff; .byte""",
    "floats": ".float 1.5, -0.1, 3, 1e10; .single 2; .double 0.1, -1e300",
    "strings": r'.ascii "a;b#c", "/* \" \\ */"; .asciz "\n\t\101\x41\0é"; .string ""',
    "filling": """
        .zero 3; .space 2, 7; .skip 1; .fill 2; .fill 2, 2, 0x102; .fill 1, 8, 5
        .fill 2, 3, 0x010203; .fill 0, 4, 1; a: nop; b: .fill b - a, 1, 9; .zero 5000""",
    "org": "nop; .org 8; nop; .org 16, 0xff; . = . + 3; .byte 1; a: .org a + 4; nop",
    "alignment": """
        nop; .align 4; .byte 1; .balign 8; nop; .p2align 3, 0xaa; nop; .balign 16,, 4; nop
        .balign 8, 0; nop; nop; .p2alignl 4, 0x01020304; .byte 1, 2; .balignw 8, 0x0506""",
    "conditions": """
        .if 0; .byte 1; .elseif 2 > 1; .byte 2; .else; .byte 3; .endif
        .if 0; .if 1; junk; .else; junk; .endif; .else; .byte 4; .endif
        x:; .ifdef x; .byte 5; .endif; .ifndef y; .byte 6; .endif; .ifeq 0; .byte 7; .endif
        .iflt -1; .byte 8; .endif; .ifc a b, a b; .byte 9; .endif
        .ifnes "a", "b"; .byte 10; .endif; .ifb; .byte 11; .endif""",
    "loops": r"""
        i = 0; .rept 3; .rept i; .byte i; .endr; i = i + 1; .endr; .rept 0; junk; .endr
        .irp r, a0, a1 a2; mv \r, t0; .endr; .irpc c, 123; .byte 1\c; .endr
        .irp n, 1, 2; l\n\(): j l\n; .endr""",
    "macros": r"""
        .macro add3 d, s=a5, n=1 + 2; addi \d, \s, \n; .endm; add3 a0; add3 a0 a1 4
        add3 a0,, 5; add3 n=7, d=t0; add3 a0, a1, 1 + 3; add3 a0, a1, (1 + 3) * 2
        .macro op i, rest:vararg; \i \rest; .endm; op add, a0, a1, a2; op "ret"
        .macro spin; .L\@: bnez a0, .L\@; .endm; spin; spin""",
    "recursion": r".macro to n; .if \n == 0; .exitm; .endif; .byte \n; to (\n - 1); .endm; to 5",
    "macro in a macro": r"""
        .macro outer n; .macro m\n; .byte \n; .endm; .endm; outer 1; outer 2
        m2; m1; .purgem m1; .macro m1; .byte 9; .endm; m1""",
    "macro over an instruction": """
        nop; .macro nop; ret; .endm; nop; .purgem nop; nop
        .macro addi a, b, c; nop; .endm; x: la a0, x; li a0, 70000; addi a0, a0, 368""",
    "alternate macros": r"""
        .altmacro; .macro save r; sd x\r, \r*8(sp); .byte r; .endm; .macro run what; what; .endm
        n = 5; .rept 3; save %n; n = n + 1; .endr; run <ret>; .noaltmacro""",
    "a known length": 's: .ascii "hel" "lo!"; .equ size, . - s; li a2, size',
    "raw instructions": ".insn 0x0001; .insn 0x13; .insn 4, 0x13; andi a0, a0, 0xfffffffffffffff0",
    "padding": "nop; .option norvc; .align 3; nop",
    "sections": """
        nop; .section .debug_info, "", @progbits; .uleb128 300; .word a; .text; a: ret
        .pushsection .note.x; .asciz "x"; .popsection; nop; .section .comment; .previous; j a""",
    "comments": 'nop /* a; b\n ret */ ; ret # nop; nop\n# 3 "x.c"\n nop // ret\n.end\njunk',
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program(name):
    assert ours(PROGRAMS[name]).hex() == llvms(PROGRAMS[name]).hex()


def random_expression(draw, depth):
    if not depth or draw.random() < 0.2:
        return draw.choice(
            ["0", "1", "7", "0x80", "0b101", "017", "n", "0xffffffffffffff00", "'a'"]
        )
    left, right = (random_expression(draw, depth - 1) for _ in range(2))
    sign = draw.choice(
        ["+", "-", "*", "|", "&", "^", "!", "==", "!=", "<>", "<", "<=", ">", ">=", "&&", "||"]
    )
    by_few = f"{left} {draw.choice(['/', '%', '<<', '>>'])} {draw.randint(1, 40)}"
    return draw.choice(
        [f"{left} {sign} {right}"] * 3 + [by_few, f"({left})", draw.choice("-~!+") + left]
    )


def test_expressions_have_the_precedence_of_gnu_as():
    draw = random.Random(1)
    text = "n = -9\n" + "".join(f".quad {random_expression(draw, 4)}\n" for _ in range(2000))
    assert ours(text) == llvms(text)


@pytest.mark.parametrize("seed", range(5))
def test_branches_are_as_short_as_they_can_be(seed):
    draw, lines = random.Random(seed), []
    for n in range(300):
        near = min(299, max(0, n + draw.randint(-40, 40)))
        branch = draw.choice(["beqz a0,", "bnez s1,", "j", "beq a0, a1,", "jal"])
        lines += [f"l{n}: {branch} l{near}", f".fill {draw.choice([0, 1, 2, 9])}, 2, 1"]
    assert ours("\n".join(lines), "rv32gc") == llvms("\n".join(lines), "rv32gc")


def test_a_chain_of_branches_that_push_each_other():
    text = "".join(f"beqz a0, l{n}\n.zero 124\nl{n - 1}:\n.zero 2\n" for n in range(1, 60))
    text += ".zero 300\nl59:"
    assert ours(text) == llvms(text)


@pytest.mark.parametrize(("on", "address"), [("rv32gc", 0x80000000), ("rv64gc", 0x12345000)])
def test_addresses_are_those_of_the_linker(on, address):
    text = "a: lui a0, %hi(b); addi a0, a0, %lo(b); sw a1, %lo(b + 4)(a0)\n"
    text += ".zero 2040; b: .word a, b + 1"
    text += "; andi a0, a0, 0xfffffff0" * (on == "rv32gc")
    assert ours(text, on, address=address) == llvms(text, on, address=address)


def test_a_call_of_a_number_goes_to_that_address():
    # llvm-mc takes the number for a distance, and so calls something else.
    text = ".option norvc; ROM = 0x100; nop; call ROM; tail LATER; LATER = 0x2000\n"
    run("riscv64-linux-gnu-as", "-o", "gnu.o", stdin=text)
    run("riscv64-linux-gnu-ld", "-Ttext=0x12345000", "-e0", "--no-relax", "gnu.o", "-o", "gnu.elf")
    assert ours(text, address=0x12345000) == text_of("gnu.elf")


def test_labels_on_the_msp430():
    text = """
    start: mov #table, r12
           mov.b 1(r12), &result
    1:     add table+2(r13), r15
           mov table, result
           add #300, table + 2
           dec r13
           jnz 1b
           call #done
           jmp start
    done:  br #start
           .balign 2
    table: .word 1, done
    result: .byte 0
    """
    assert ours(text, "default", address=0xC000) == llvms(text, "default", address=0xC000)


def constant(draw):
    bits, small = draw.getrandbits, lambda: draw.randint(-2048, 2047)
    place, ones = draw.randrange(64), -bits(11) % 2**64
    value = draw.choice(
        [
            bits(draw.randint(1, 64)),
            sum(1 << draw.randrange(64) for _ in range(draw.randint(1, 4))),
            (1 << place) + small(),
            bits(draw.randint(1, 33)) << place,
            bits(31) * draw.choice([3, 5, 9]),
            (bits(20) << 12) * draw.choice([3, 5, 9]) + small(),
            ones << place | ones >> 64 - place,
            (1 << place) - (1 << draw.randrange(64)) + draw.randint(-2, 2),
            sum(small() << draw.randrange(64) for _ in range(3)),
        ]
    )
    return value if draw.random() < 0.7 else ~value


@pytest.mark.parametrize(
    "features", ["", "+zba", "+zbb", "+zbs", "+zba,+zbb,+zbs", "+zbkb", "+b,+zbkb"]
)
@pytest.mark.parametrize("on", ["rv32gc", "rv64gc"])
def test_li_loads_a_constant_as_llvm_does(on, features):
    draw = random.Random(on + features)
    edges = [0, 0x7FF, 0x800, -0x801, 0x7FFFF800, 0x7FFFFFFF, 1 << 31, 2**32 - 1, 2**63, 2**63 - 9]
    edges += [half * (2**32 + 1) for half in (5, 0x12345678, 0x87654321, 0xFFFFF000)]
    values = [each % 2 ** int(on[2:4]) for each in (*edges, *(constant(draw) for _ in range(120)))]
    text = "".join(f"li a0, {value:#x}\n" for value in values)
    assert ours(text, on, features=features) == llvms(text, on, features)


def compiled(name, *flags):
    return run("clang-22", *flags, "-S", "-w", "-fno-builtin", str(HERE / name), "-o", "-")


@pytest.mark.parametrize("on", GENERATIONS)
def test_what_clang_writes_for_amdgpu(on):
    target = ["-target", "amdgcn-amd-amdhsa", f"-mcpu={on}", "-nogpulib"]
    for text in (
        compiled("functions.c", *target, "-O2"),
        compiled("kernel.cl", *target, "-O3", "-g"),
    ):
        assert ours(text, on) == llvms(text, on)


@pytest.mark.parametrize("flags", ["-O0", "-O2 -g", "-Os -fPIC"])
@pytest.mark.parametrize("on", ["rv32gc", "rv64gc"])
def test_what_clang_writes_for_riscv(on, flags):
    target = [f"--target=riscv{on[2:4]}", f"-march={on}_zba_zbb_zbs", "-mno-relax"]
    text, features = compiled("functions.c", *target, *flags.split()), "+zba,+zbb,+zbs"
    assert ours(text, on, features=features) == llvms(text, on, features)


def test_what_clang_writes_for_rva23():
    text = compiled("functions.c", "--target=riscv64", "-march=rva23u64", "-mno-relax", "-O3")
    assert "vsetvli" in text
    assert ours(text, "rva23u64") == llvms(text, "rv64", "+rva23u64")


def test_the_macros_of_riscvs_later_extensions():
    text = """
    vmsge.vx v1, v2, a0; vmsgeu.vx v1, v2, a0, v0.t
    vmsge.vx v0, v2, a0, v0.t, v3; vmsgeu.vx v1, v2, a0, v0.t, v3
    flh fa0, here, t0; fsq fa0, here, t0; ld a0, here; sd a0, here, t0
    .option norvc; zext.b a0, a0; .option rvc; zext.b a0, a0
    .option arch, +zfinx, -f
    here: fadd.s a0, a1, a2
    """
    features = "+v,+q,+zfh,+zilsd,+c,+zcb"
    # llvm-mc makes one change at a time.
    theirs = llvms(
        text.replace(
            "+zfinx, -f", "-v, -zve64d, -zve64f, -zve32f, -q, -d, -zfh, -zfhmin, -f, +zfinx"
        ),
        "rv32",
        features,
        address=0,
    )
    assert ours(text, "rv32", features=features) == theirs
    for line in ("v0, v2, a0, v0.t", "v1, v2, a0, v0.t, v0", "v1, v2, a0, v0.t, v1"):
        [(_, _, message)] = refusals(f"vmsge.vx {line}", "rva23u64")
        assert "temporary register" in message


def test_a_kernel_with_macros_and_symbols():
    text = (HERE / "tile.s").read_text()
    assert ours(text, "gfx942").hex(" ", 4) == llvms(text, "gfx942").hex(" ", 4)


@pytest.mark.parametrize("on", ["gfx900", "gfx1100", "gfx1250"])
def test_a_late_number_is_a_literal(on):
    text = """
    s_getpc_b64 s[0:1]
    here: s_add_u32 s0, s0, (there - here) & 4294967295
    s_addc_u32 s1, s1, (there - here) >> 32
    v_mov_b32 v0, there - here
    s_add_i32 s2, there, 4
    v_mov_b32 v0, here + 8
    .align 64
    there: s_call_b64 s[30:31], here
    """
    assert ours(text, on) == llvms(text, on)


@pytest.mark.parametrize("on", [*GENERATIONS, "gfx9-generic", "gfx9-4-generic", "gfx10-3-generic"])
def test_the_symbols_of_a_processor(on):
    text = ".long " + ", ".join(
        f".amdgcn.gfx_generation_{n}" for n in ("number", "minor", "stepping")
    )
    assert ours(text, on) == llvms(text, on)


def test_included_files():
    Path("sub").mkdir()
    Path("sub/a.inc").write_text('.macro twice x\n.byte \\x, \\x\n.endm\n.incbin "b.bin", 1, 2\n')
    Path("b.bin").write_bytes(b"abcd")
    text = '.include "sub/a.inc"\ntwice 3\n.incbin "b.bin"'
    assert ours(text) == llvms(text)
