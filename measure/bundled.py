"""Runs `tablegen check` on some machines of the bundled instruction sets. Nothing is stored."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from measure.compare import ROOT
from measure.llvm import LLVM, MeasureError
from tablegen import TablegenError
from tablegen.checker import check
from tablegen.checker.results import CheckResult, Fault, Place
from tablegen.checker.text import difference_lines, summary_lines
from tablegen.tools.llvm_mc import LlvmMc

NAME = "check"
OLDEST = 22


class Checked(NamedTuple):
    """A machine of a bundled set, and what llvm-mc must be given for it."""

    source: str
    revision: str
    triple: str
    mattr: str = ""
    features: str = ""


MACHINES = [
    Checked("riscv", "rv32gc", "riscv32", "+m,+a,+f,+d,+c"),
    Checked("riscv", "rv64gc", "riscv64", "+m,+a,+f,+d,+c"),
    Checked("riscv", "rva23u64", "riscv64", "+rva23u64"),
    Checked("amdgpu", "gfx942", "amdgcn"),
    Checked("amdgpu", "gfx1100", "amdgcn"),
    # Without this feature, LLVM cannot name the high half of a register.
    Checked("amdgpu", "gfx1200", "amdgcn", "+real-true16", "+real-true16"),
]
# The instructions of docs/amdgpu/instructions.md's "Differences from LLVM".
_ON_PURPOSE = {
    Fault.ONLY_HERE: r"buffer_wbinvl1(_vol)?",
}


def _is_expected(machine: Checked, result: CheckResult, place: Place) -> bool:
    """AMDGPU's set follows LLVM only on bytes that LLVM can assemble back."""
    if machine.source != "amdgpu":
        return False
    is_listed = re.fullmatch(_ON_PURPOSE.get(place.fault, ""), place.instruction)
    return bool(is_listed) or not result.examples[place].is_firm


def checked(llvm: LLVM, full: bool) -> Iterator[tuple[list[str], int, int]]:
    """Yield each machine's report, and how many differences are expected and how many are not."""
    for machine in MACHINES:
        program = LlvmMc(str(llvm.prefix / "bin" / "llvm-mc"), machine.triple, "", machine.mattr)
        source = str(ROOT / "definitions" / machine.source)
        try:
            result = check(source, program, machine.revision, [machine.features])
        except TablegenError as failure:
            raise MeasureError(str(failure)) from None
        others = Counter(
            {p: n for p, n in result.groups.items() if not _is_expected(machine, result, p)}
        )
        expected = result.groups.total() - others.total()
        lines = [*summary_lines(result)]
        if expected:
            lines.append(f"Expected: {expected:,} of them." + " --full lists them." * (not full))
        lines += difference_lines(result if full else replace(result, groups=others), full)
        yield lines, expected, others.total()
