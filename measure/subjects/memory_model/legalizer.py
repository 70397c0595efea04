"""Reads the machine code just before and after `si-memory-legalizer`, and spells the difference."""

import re
import subprocess
from collections.abc import Sequence

from measure.compare import Row
from measure.llvm import LLVM, checked, expect
from measure.subjects.memory_model.accesses import Access, function

_PASS = "si-memory-legalizer"
_OPTIONS = (
    "-mtriple=amdgcn-amd-amdhsa",
    "-O1",
    "-amdgpu-atomic-optimizer-strategy=None",
    "-amdhsa-code-object-version=6",  # The generic processors need it.
)


def _llc(
    llvm: LLVM, target: str, accesses: Sequence[Access], *options: str
) -> subprocess.CompletedProcess[str]:
    cpu, _, mode = target.partition("+")
    module = "".join(function(f"f{number}", access) for number, access in enumerate(accesses))
    chosen = [f"-mcpu={cpu}", *[f"-mattr=+{mode}"] * bool(mode)]
    return llvm.attempt("llc", *_OPTIONS, *chosen, *options, "-o", "-", stdin=module)


def compiles(llvm: LLVM, target: str, accesses: Sequence[Access]) -> bool:
    """Whether llc gets all the way to an object file."""
    return _llc(llvm, target, accesses, "-filetype=obj", "-verify-machineinstrs").returncode == 0


def _generation(target: str) -> int:
    """Return 10 for gfx1030 and for gfx10-3-generic."""
    number = target.removeprefix("gfx").partition("+")[0]
    return int(number.partition("-")[0] if "-" in number else number[:-2])


def _bit_names(target: str, bits: int) -> list[str]:
    if _generation(target) >= 12:
        hint, scope = bits & 0b111, bits >> 3
        expect(hint <= 1 and scope <= 3, f"{target} has an unknown cache policy, {bits:#x}")
        return ["th:NT"] * hint + [[], ["scope:SE"], ["scope:DEV"], ["scope:SYS"]][scope]
    names = {1: "glc", 2: "slc", 4: "dlc"}
    if target.startswith(("gfx94", "gfx95", "gfx9-4")):
        names = {1: "sc0", 16: "sc1", 2: "nt"}
    expect(not bits & ~sum(names), f"{target} has unknown cache bits, {bits:#x}")
    return [name for bit, name in names.items() if bits & bit]


def _counters(target: str, opcode: str, operands: Sequence[int]) -> list[str]:
    """Return the counters that an instruction waits for; none if it is no wait."""
    if opcode == "s_waitcnt_soft":
        vector, shared = (0xFC00, 0x3F0) if _generation(target) == 11 else (0xC00F, 0x3F00)
        masks = {"vmcnt": vector, "lgkmcnt": shared}
        return [name for name, mask in masks.items() if not operands[0] & mask]
    if found := re.fullmatch(r"s_wait(?:cnt)?_(\w+cnt)_soft", opcode):
        expect(operands == [0], f"{opcode} waits for {operands}, and not for 0")
        return [found[1]]
    return []


def _steps(target: str, lines: Sequence[str]) -> list[str]:
    """Spell inserted instructions, with adjacent waits as one step."""
    steps: list[list[str]] = []
    for line in lines:
        opcode = line.split()[0].lower()
        operands = [int(number) for number in re.findall(r" (-?\d+)(?=,|$)", line)]
        if counters := _counters(target, opcode, operands):
            if not steps or steps[-1][0] != "wait":
                steps.append(["wait"])
            steps[-1] += counters
        elif operands and not target.startswith("gfx90a"):
            steps.append([opcode, *_bit_names(target, operands[0])])
        else:
            # The pass gives gfx90a's `buffer_wbl2` bits that the real instruction does not have.
            steps.append([opcode])
    return [" ".join(step) for step in steps]


def _position_of_access(lines: Sequence[str]) -> int:
    found = [at for at, line in enumerate(lines) if " :: (" in line or "ATOMIC_FENCE" in line]
    expect(len(found) == 1, "expected one memory access in:\n" + "\n".join(lines))
    return found[0]


def _difference(target: str, access: Access, old: list[str], new: list[str]) -> Row:
    at = _position_of_access(old)
    added = new[at : len(new) - len(old[at + 1 :])]
    expect(old[:at] + added + old[at + 1 :] == new, f"{_PASS} changed more than {access}")
    if access.op == "fence":
        return {"cache_bits": [], "before": _steps(target, added), "after": []}
    own = _position_of_access(added)
    operands = zip(old[at].split(", "), added[own].split(", "), strict=True)
    changed = [(int(before), int(after)) for before, after in operands if before != after]
    only_sets_bits = len(changed) <= 1 and all(a & b == a for a, b in changed)
    expect(only_sets_bits, f"{_PASS} did more than set bits in {old[at]}")
    return {
        "cache_bits": _bit_names(target, sum(before ^ after for before, after in changed)),
        "before": _steps(target, added[:own]),
        "after": _steps(target, added[own + 1 :]),
    }


def legalized(llvm: LLVM, target: str, accesses: Sequence[Access]) -> list[Row]:
    """Return each access with what the pass adds. A target is `cpu` or `cpu+mode`."""
    options = [f"-{option}={_PASS}" for option in ("print-before", "print-after", "stop-after")]
    printed = checked(_llc(llvm, target, accesses, *options)).stderr
    dumps = [
        [line.strip() for line in dump.splitlines() if line.startswith("  ")]
        for dump in printed.split("# Machine code for function ")[1:]
    ]
    expect(len(dumps) == 2 * len(accesses), f"llc printed no machine code around {_PASS}")
    return [
        access._asdict() | _difference(target, access, old, new)
        for access, old, new in zip(accesses, dumps[::2], dumps[1::2], strict=True)
    ]
