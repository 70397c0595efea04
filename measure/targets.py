"""Imports whole targets from LLVM's source, and compares them with llvm-mc. Nothing is stored."""

import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import tablegen
from measure.compare import ROOT
from measure.llvm import LLVM, MeasureError, expect, run
from tablegen.binary.damage import EntryBudget
from tablegen.binary.elf import MAGIC, Elf
from tablegen.checker import check
from tablegen.checker.results import CheckResult, Fault
from tablegen.checker.text import difference_lines, summary_lines
from tablegen.tools.llvm_mc import LlvmMc
from tablegen.tools.runnable import runnable

NAME = "targets"
OLDEST = 19
WORDS = 1_000_000
_WORD_BYTES = 4
_EXAMPLES = 10


class MeasuredTarget(NamedTuple):
    """A target, and what its import must reach.

    Attributes:
        main_file: Its path in `lib/Target`.
        floor: The least percentage of legal random words that must have llvm-mc's text.
        corrections: Definitions that include the import, as the folder `imported` beside them.
        c_limit: The size in bytes that the built `isa.c` must stay under.
        libraries: A folder of real code, in words of four bytes, for the first processor.
    """

    main_file: str
    triple: str
    processors: tuple[str, ...]
    floor: str
    aliases: bool = True
    corrections: Path | None = None
    c_limit: int | None = None
    libraries: Path | None = None


class Finding(NamedTuple):
    """A heading with the lines under it, and what falls short of the target's figures."""

    lines: Sequence[str]
    shortfalls: Sequence[str] = ()


TARGETS = {
    "LoongArch": MeasuredTarget(
        "LoongArch/LoongArch.td", "loongarch64", ("la464", "generic-la64"), "99.9"
    ),
    "SystemZ": MeasuredTarget("SystemZ/SystemZ.td", "s390x", ("z16", "z10"), "99.9"),
    "Sparc": MeasuredTarget("Sparc/Sparc.td", "sparcv9", ("niagara4", "v8"), "99"),
    "PowerPC": MeasuredTarget("PowerPC/PPC.td", "powerpc64", ("pwr10", "e500"), "98.5"),
    "AArch64": MeasuredTarget(
        "AArch64/AArch64.td",
        "aarch64",
        ("neoverse-v2", "cortex-a53"),
        "99.5",
        aliases=False,
        corrections=ROOT / "examples" / "aarch64" / "tablegen.yaml",
        c_limit=5_000_000,
        # Debian's libc6-arm64-cross.
        libraries=Path("/usr/aarch64-linux-gnu/lib"),
    ),
}


def measured(llvm: LLVM, source: Path, target: MeasuredTarget, full: bool) -> Iterator[Finding]:
    """Import a target from the `llvm` folder of a source tree, and yield each step's finding."""
    program = LlvmMc(str(llvm.prefix / "bin" / "llvm-mc"), target.triple, aliases=target.aliases)
    machines = [replace(program, cpu=cpu) for cpu in target.processors]
    with tempfile.TemporaryDirectory() as scratch:
        records, definitions = Path(scratch, "records.txt"), Path(scratch, "imported")
        main = source / "lib" / "Target" / target.main_file
        inputs = "-I", source / "include", "-I", main.parent, main
        llvm.run("llvm-tblgen", "--print-records", *inputs, "-o", records)
        yield _import(records, definitions, program)
        if target.corrections:
            definitions = Path(shutil.copy(target.corrections, scratch))
        try:
            for machine in machines:
                result = check(str(definitions), machine, machine.cpu, words=WORDS)
                yield _random_words(result, target.floor, full)
            if target.c_limit:
                yield _c_size(definitions, Path(scratch, "built"), target.c_limit)
            if target.libraries:
                yield _real_code(definitions, machines[0], target.libraries, full)
        except tablegen.TablegenError as failure:
            raise MeasureError(str(failure)) from None


def _import(records: Path, output: Path, program: LlvmMc) -> Finding:
    options = "-o", output, "--llvm-mc", program.program, "--triple", program.triple
    before = os.times()
    summary = run(sys.executable, "-m", "tablegen", "import", records, *options)
    after = os.times()
    user = after.children_user - before.children_user
    system = after.children_system - before.children_system
    heading = f"Imported in {user + system:,.0f} s of CPU time, with that of llvm-mc"
    return Finding([heading, *summary.splitlines()])


def _random_words(result: CheckResult, floor: str, full: bool) -> Finding:
    expect(result.legal, f"llvm-mc decodes none of the random words on {result.revision}")
    wrong = Counter({place: n for place, n in result.groups.items() if place.fault is Fault.TEXT})
    lines = [*summary_lines(result), f"Wrong texts: {wrong.total():,}"]
    lines += difference_lines(result if full else replace(result, groups=wrong), full)
    shortfalls = ["some text is wrong"] if wrong else []
    if Fraction(100 * result.exact, result.legal) < Fraction(floor):
        shortfalls.append(f"less than {floor}% of the legal words have llvm-mc's text")
    return Finding(lines, shortfalls)


def _c_size(definitions: Path, output: Path, limit: int) -> Finding:
    tablegen.build(definitions, output, emit=["c"])
    (file,) = output.rglob("isa.c")
    size = file.stat().st_size
    shortfalls = [f"it is not under {limit:,} bytes"] if size >= limit else []
    return Finding([f"isa.c has {size:,} bytes"], shortfalls)


def _real_code(definitions: Path, llvm: LlvmMc, folder: Path, full: bool) -> Finding:
    words = sorted({word for file in folder.glob("*.so*") for word in _code_words(file)})
    if not words:
        return Finding([f"Real code: not compared, since {folder} has no libraries"])
    isa = runnable(str(definitions), {}).isa
    machine, differing = isa.Machine(isa.Revision[llvm.cpu]), []
    for word, answer in zip(words, llvm.disassemble(words), strict=True):
        found = machine.disassemble(word, 0, llvm.aliases)
        ours = " ".join(found[0].split()) if found else "no instruction"
        theirs = answer.text if answer else "no instruction"
        if ours != theirs:
            differing.append(f"{word.hex()}: {ours} here, {theirs} in llvm-mc")
    same = f"{len(words) - len(differing):,} of {len(words):,} distinct words"
    heading = f"Real code in {folder}, on {llvm.cpu}: {same} have llvm-mc's text"
    shown = differing if full else differing[:_EXAMPLES]
    return Finding([heading, *shown], ["some words lack llvm-mc's text"] if differing else [])


def _code_words(file: Path) -> Iterator[bytes]:
    data = file.read_bytes()
    if not data.startswith(MAGIC):  # libc.so is a linker script.
        return
    for section in Elf(memoryview(data), EntryBudget(len(data))).sections:
        if section.is_code:
            for at in range(0, len(section.data), _WORD_BYTES):
                yield bytes(section.data[at : at + _WORD_BYTES])
