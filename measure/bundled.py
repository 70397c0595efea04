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
from tablegen.checker.results import CheckResult, Fault, FaultGroup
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
# What docs/amdgpu/instructions.md lists under "Differences from LLVM".
_ON_PURPOSE = [
    # Only AMD's XML has them.
    (Fault.ONLY_HERE, r"s_set_valu_coexec_mode|v_(readfirstlane|swap|accvgpr_mov)_b32_e64"),
    # Stray bits.
    (Fault.ONLY_HERE, r"buffer_wbinvl1(_vol)?|v_cvt_(pk_)?f32_(fp|bf)8_sdwa"),
    (Fault.ONLY_HERE, r"v_permlanex?16_var_b32|image_bvh(64)?_intersect_ray"),
    # A result in `a` registers.
    (Fault.ONLY_HERE, r"global_atomic_add_f32"),
    # A vector source.
    (Fault.ONLY_LLVM, r"v_s_\w+"),
]


def _is_expected(machine: Checked, result: CheckResult, place: FaultGroup) -> bool:
    """AMDGPU's set follows LLVM only on bytes that LLVM can assemble back."""
    if machine.source != "amdgpu":
        return False
    example = result.examples[place]
    if not example.is_firm:
        return True
    # Stray low bits in a buffer's resource, which LLVM refuses only if that is `null`.
    if place.fault is Fault.ONLY_HERE and re.match(r"t?buffer_.*, null, ", example.ours):
        return True
    return any(
        fault is place.fault and re.fullmatch(names, place.instruction)
        for fault, names in _ON_PURPOSE
    )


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
