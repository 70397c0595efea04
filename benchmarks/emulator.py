"""The example of an RV32I emulator, against one whose decoder is a `switch` that is written out."""

import math
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import ROOT, TABLEGEN, BenchmarkError, Result, alternately, run, seconds

_EXAMPLE = ROOT / "examples/rv32i"
_LIMIT, _PRIMES = "1000000", "78498"


def measure(work: Path) -> Iterator[Result]:
    """Count the primes below a million on both."""
    code, ours, theirs = work / "primes.bin", work / "emulator", work / "switch"
    run(*TABLEGEN, "asm", "riscv", _EXAMPLE / "primes.s", "--on", "rv32", "-o", code)
    generated = ROOT / "generated/c"
    run(
        "cc", "-O2", "-I", generated, _EXAMPLE / "emulator.c", generated / "riscv/isa.c", "-o", ours
    )
    run("cc", "-O2", ROOT / "benchmarks/rv32i_switch.c", "-o", theirs)
    answer, expected = run(ours, code, _LIMIT), run(theirs, code, _LIMIT)
    if answer != expected or not answer.startswith(f"a0 = {_PRIMES} "):
        raise BenchmarkError(f"the emulators end with {answer!r} and {expected!r}")
    count = int(answer.split()[-2])
    samples = alternately(
        lambda: seconds(ours, code, _LIMIT) / count * 1e9,
        lambda: seconds(theirs, code, _LIMIT) / count * 1e9,
        5,
    )
    yield Result("C, an RV32I emulator's step", "a `switch` of its own", "ns", samples, math.inf)
