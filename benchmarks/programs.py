"""`tablegen asm` on whole programs: ten times the lines."""

import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import TABLEGEN, Result, Usage, memory_of, time_of, usage

_REGISTERS = ("a0", "a1", "s0", "t0")
_LINES_OF_A_BLOCK = 10


def _program(lines: int) -> str:
    """Return RISC-V with a label, a symbol, a macro, a branch and an address in each block."""
    draw, blocks = random.Random(1), lines // _LINES_OF_A_BLOCK
    parts = [".macro bump r, n\naddi \\r, \\r, \\n\n.endm\nk = 0\n"]
    for block in range(blocks):
        near = min(blocks - 1, max(0, block + draw.randint(-20, 20)))
        a, b, c = draw.choices(_REGISTERS, k=3)
        parts.append(
            f"l{block}:\nk = (k + 1) % 64\nlw {a}, 4*k(sp)\nbump {b}, {draw.randrange(100)}\n"
            f"add a0, a1, {c}\nbeqz a0, l{near}\nslli a0, a0, {draw.randrange(1, 32)}\n"
            f".word l{block} - l0\nmv a0, a1\n{'nop' if block % 8 else 'call l0'}\n"
        )
    return "".join(parts)


def scaling(work: Path) -> Iterator[Result]:
    """Assemble 1,000,000 lines, and 100,000."""

    def assemble(lines: int) -> Usage:
        (source := work / "program.s").write_text(_program(lines), encoding="ascii")
        command = *TABLEGEN, "asm", "riscv", "--on", "rv64gc"
        return usage(work, *command, source, "-o", work / "program.bin")

    assemble(0)
    pairs = [(assemble(1_000_000), assemble(100_000))]
    yield time_of("Assemble 1,000,000 lines", "100,000 lines", pairs, 12)
    yield memory_of("100,000 lines", pairs, 12)
