"""What people paste into `disasm --hex` and into the site's decoder. Both are tested on these."""

import random
import shutil

import pytest

from measure.llvm import run
from tests.files.support import needs_tools
from tests.support import ROOT

OTHERS = ("xxd", "hexdump", "od", "riscv64-linux-gnu-objdump", "gdb-multiarch")
needs_all_tools = [
    needs_tools,
    pytest.mark.skipif(not all(map(shutil.which, OTHERS)), reason=f"needs {', '.join(OTHERS)}"),
]
RISCV = """
.attribute arch, "rv64gc"
.type f,@function
f: addi a0, a0, 1
   fadd.s fa0, fa1, fa2
   add a0, a0, a1
   lui a5, 0x41424
   beqz a0, f
   call f
   ret
   nop
   nop
.size f, .-f
"""
AMDGPU = """
f: s_set_vgpr_msb 0x40
   v_mov_b32 v3, 0x41424344
   v_fma_f32 v0, v1, v2, v3
   s_cbranch_scc0 f
   s_add_u32 s0, s0, table@rel32@lo+4
   s_endpgm
"""
GDB = ["gdb-multiarch", "-nx", "-batch", "a.o", "-ex"]
DUMPS = [
    ["xxd", "text"],
    ["xxd", "-u", "-c", "6", "text"],
    ["xxd", "-g1", "text"],
    ["xxd", "-g4", "text"],
    ["xxd", "-e", "text"],
    ["xxd", "-e", "-g2", "text"],
    ["hexdump", "-C", "text"],
    ["hexdump", "text"],
    ["od", "-tx1", "text"],
    ["od", "-x", "text"],
    ["od", "-Ad", "-tx8", "text"],
    ["od", "-Ax", "-tx1z", "text"],
    ["od", "-Ax", "-tx4", "text"],
    ["llvm-objdump-22", "-s", "-j", ".text", "a.o"],
    ["llvm-readelf-22", "-x", ".text", "a.o"],
    ["llvm-objdump-22", "-dr", "a.o"],
]
OF_RISCV = [
    ["riscv64-linux-gnu-objdump", "-dr", "a.o"],
    ["riscv64-linux-gnu-objdump", "-d", "--disassembler-color=on", "a.o"],
    [*GDB, "disassemble /r f"],
    [*GDB, "disassemble /b f"],
    [*GDB, "x/7xw f"],
    [*GDB, "x/28xb f"],
]
PASTED = [
    lambda text: text,
    lambda text: text.expandtabs(),
    lambda text: text.replace("\t", " ").replace("\n", "\r\n"),
    lambda text: text.expandtabs().replace(" ", "\N{NO-BREAK SPACE}"),
    lambda text: "\n".join(line.strip() for line in text.splitlines()),
    lambda text: "\n".join(f"    {line}" for line in text.splitlines()),
]
SYSTEMZ = """
f: lr %r1, %r2
   ahi %r3, -5
   lgfi %r4, 0x41424344
   srag %r1, %r2, 3(%r4)
   ar %r5, %r6
   ahi %r7, 0x4142
   lgfi %r8, -2
"""
# For each processor: its definitions, some code, how llvm-mc is told of it, and the tools for it.
MACHINES = {
    "gfx1250": ("amdgpu", AMDGPU, ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1250"], DUMPS),
    "rv64gc": ("riscv", RISCV, ["-triple=riscv64"], DUMPS + OF_RISCV),
    "default": (ROOT / "tests/instructions/systemz.yaml", SYSTEMZ, ["-triple=s390x"], DUMPS),
}

# A line for gfx942, the order that is given for it, and its text.
LINES = [
    ("000081bf", None, "s_endpgm"),
    ("00 00 81 BF", None, "s_endpgm"),
    ("{0x0, 0x0, 0x81, 0xbf};", None, "s_endpgm"),
    ("01050002", None, "v_add_f32_e32 v0, v1, v2"),
    ("000081BF", "bytes", "s_endpgm"),
    ("BF810000", "words", "s_endpgm"),
    ("0xbf810000", "words", "s_endpgm"),
    ("0x2000501", "words", "v_add_f32_e32 v0, v1, v2"),
    ("260400FF 000003FF", "words", "v_and_b32_e32 v2, 0x3ff, v0"),
    ("00000000  00 00 81 bf              |....|", None, "s_endpgm"),
    ("00000000: 0000 81bf", None, "s_endpgm"),
    ("00000000: bf810000                             ....", "words", "s_endpgm"),
]
# A line for gfx942 that does not show its order, and how its text starts as bytes and as words.
AMBIGUOUS = [
    ("BF810000", "v_cndmask_b32_e32", "s_endpgm"),
    ("0614190B", "v_mul_f32_e32", "v_subrev_f32_e32"),
    ("00000000: bf810000       ....", "v_cndmask_b32_e32", "s_endpgm"),
]
# Its lines of zeros become a `*`.
SPARSE = bytes(80) + bytes.fromhex("000081bf") + bytes(76)
WITH_STARS = [["hexdump", "-C"], ["hexdump"], ["od", "-tx1"], ["xxd", "-a"]]


def make_code(on):
    """Write a processor's code as `a.o`, and its bytes alone as `text`, in the working folder."""
    _, text, target, _ = MACHINES[on]
    run("llvm-mc-22", *target, "-filetype=obj", "-o", "a.o", stdin=text)
    run("llvm-objcopy-22", "-O", "binary", "--only-section=.text", "a.o", "text")


def encodings(on):
    """Return what llvm-mc shows for that code. In RISC-V's and AMDGPU's, two lines have fixups."""
    _, text, target, _ = MACHINES[on]
    return run("llvm-mc-22", *target, "-show-encoding", stdin=text)


def garbled(count):
    """Return lines of RISC-V's tools, each with a slip."""
    make_code("rv64gc")
    outputs = [encodings("rv64gc"), *(run(*tool) for tool in DUMPS + OF_RISCV[:3])]
    lines = [line for output in outputs for line in output.splitlines() if line]
    rng, slipped = random.Random(0), []
    for line in rng.choices(lines, k=count):
        at, other = rng.randrange(len(line)), rng.choice([*"0xF: \t<>#[,", rng.choice(lines)[-9:]])
        slipped.append(line[:at] + other + line[at + rng.randrange(4) :])
    return slipped
