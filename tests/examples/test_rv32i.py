"""The RV32I emulator. Expected values are counts of primes, or follow from RISC-V's manual."""

import subprocess

import pytest

import tablegen
from tests.support import ROOT
from tests.support.c_side import C99, SANITIZERS

EXAMPLE = ROOT / "examples" / "rv32i"
# Each computes on -20 and 3, which tells signed from unsigned.
RESULTS = {"add": -17, "sub": -23, "slt": 1, "sltu": 0, "xor": -17, "or": -17, "and": 0}
RESULTS |= {"sll": -160, "srl": 0x1FFFFFFD, "sra": -3}
TAKEN = {"beq": 0, "bne": 1, "blt": 1, "bge": 0, "bltu": 0, "bgeu": 1}
LOADED = {"lb": -0x7F, "lbu": 0x81, "lh": -0x7D7F, "lhu": 0x8281, "lw": 0x84838281}
STORED = {"sb": 0xEC, "sh": 0xFFEC, "sw": -20}
CASES = {
    **{f"{name} a0, t0, t1": result for name, result in RESULTS.items()},
    **{
        f"{'sltiu' if name == 'sltu' else name + 'i'} a0, t0, 3": result
        for name, result in RESULTS.items()
        if name != "sub"
    },
    **{f"li a0, 1\n{name} t0, t1, 1f\nli a0, 0\n1:": taken for name, taken in TAKEN.items()},
    **{f"li t1, 0x84838281\nsw t1, 256(x0)\n{n} a0, 256(x0)": v for n, v in LOADED.items()},
    **{f"{name} t0, 256(x0)\nlw a0, 256(x0)": value for name, value in STORED.items()},
    "auipc a0, 1": 0x1008,
    "jalr a0, 14(t1)\nli a0, 0": 12,
    "fence\nadd x0, t0, t1\nmv a0, x0": 0,
}


@pytest.fixture(scope="module")
def emulate(tmp_path_factory):
    folder, generated = tmp_path_factory.mktemp("example"), ROOT / "generated/c"
    program, code = folder / "emulator", folder / "code.bin"
    sources = [EXAMPLE / "emulator.c", generated / "riscv" / "isa.c"]
    subprocess.run([*C99, *SANITIZERS, "-I", generated, *sources, "-o", program], check=True)

    def emulate(source, number=0):
        code.write_bytes(tablegen.assemble("riscv", source, on="rv32").data)
        return subprocess.run([program, code, str(number)], capture_output=True, text=True)

    return emulate


@pytest.mark.parametrize(("limit", "primes"), [(100, 25), (10_000, 1229)])
def test_the_primes_are_counted(emulate, limit, primes):
    done = emulate((EXAMPLE / "primes.s").read_text(encoding="utf-8"), limit)
    assert (done.returncode, done.stdout.split()[:3]) == (0, ["a0", "=", str(primes)])


def test_each_instruction(emulate):
    found = {lines: emulate(f"li t0, -20\nli t1, 3\n{lines}\necall\n").stdout for lines in CASES}
    assert {lines: int(printed.split()[2]) for lines, printed in found.items()} == {
        lines: value % 2**32 for lines, value in CASES.items()
    }


@pytest.mark.parametrize("line", ["mul a0, a0, a0", ".word 0"])
def test_it_stops_at_what_is_not_rv32i(emulate, line):
    done = emulate(f"{line}\necall\n")
    assert (done.returncode, done.stdout) == (1, "")
    assert "not RV32I's" in done.stderr
