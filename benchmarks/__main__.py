"""Runs the benchmarks, and prints a Markdown table. Exits with 1 if a target is missed."""

import argparse
import math
import os
import platform
import re
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median

from benchmarks import (
    c_lookups,
    emulator,
    footprint,
    generation,
    instructions,
    listings,
    programs,
    python_lookups,
    waiting,
)
from benchmarks.llvm import LLVM_TBLGEN
from benchmarks.measure import BenchmarkError, MissingError, Result, run, skipping

_PARTS = (
    *("workload", "scaling", "amdgpu", "c", "python"),
    *("amdgpu-isa", "riscv-isa", "aarch64-isa", "emulator"),
    *("waiting", "listings", "programs", "footprint"),
)


def main() -> int:
    """Run the parts that the command line asks for."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=_PARTS, help="may be repeated")
    parser.add_argument(
        "--llvm-source",
        type=Path,
        metavar="DIR",
        help="llvm-project's source, to time llvm-tblgen on its AMDGPU target",
    )
    parser.add_argument(
        "--llvm-release", type=int, default=22, metavar="N", help="its release (default: 22)"
    )
    parser.add_argument(
        "--real-code",
        type=Path,
        default=instructions.REAL_CODE,
        metavar="FILE",
        help="AMDGPU instructions in the form of tests/reference/isa/real.jsonl.gz, the default",
    )
    parser.add_argument(
        "--aarch64",
        type=Path,
        metavar="DIR",
        help="definitions that include an import of LLVM's AArch64, as examples/aarch64 does",
    )
    args = parser.parse_args()
    if not args.real_code.is_file():
        parser.error(f"there is no file {args.real_code}")
    if args.llvm_source and not (args.llvm_source / "llvm/lib/Target/AMDGPU").is_dir():
        parser.error(f"{args.llvm_source} has no llvm/lib/Target/AMDGPU")
    parts: dict[str, Callable[[Path], Iterable[Result]]] = {
        "workload": generation.workload,
        "scaling": generation.scaling,
        "amdgpu": lambda work: generation.amdgpu(work, args.llvm_source, args.llvm_release),
        "c": c_lookups.measure,
        "python": python_lookups.measure,
        "amdgpu-isa": lambda work: instructions.amdgpu(work, args.real_code),
        "riscv-isa": instructions.riscv,
        "aarch64-isa": lambda work: instructions.aarch64(work, args.aarch64),
        "emulator": emulator.measure,
        "waiting": waiting.measure,
        "listings": listings.measure,
        "programs": programs.scaling,
        "footprint": footprint.measure,
    }
    missed = False
    try:
        print(_heading())
        for name in args.only or parts:
            with tempfile.TemporaryDirectory() as work:
                os.environ["TABLEGEN_CACHE_DIR"] = os.path.join(work, "cache")
                with skipping(f"what is left of '{name}'"):
                    for result in parts[name](Path(work)):
                        print(_line(result), flush=True)
                        missed |= result.ratio > result.target
    except BenchmarkError as failure:
        print(f"benchmarks: {failure}", file=sys.stderr)
        return 2
    return int(missed)


def _heading() -> str:
    python = f"{platform.python_implementation()} {platform.python_version()}"
    llvm, compiler = _version(LLVM_TBLGEN), _version("cc")
    return (
        f"{platform.machine()}, {os.cpu_count()} cores; {python}; {llvm}; {compiler}.\n\n"
        "| Measure | Ours | Peer | | Ratio | Target |\n|---|--:|--:|---|--:|---|"
    )


def _version(program: str) -> str:
    try:
        lines = run(program, "--version").splitlines()
    except MissingError:
        return f"no {program}"
    return next(line.strip() for line in lines if re.search(r"\d\.\d", line))


def _line(result: Result) -> str:
    ours, theirs = (
        f"{_figure(median(side))} {result.unit}".strip()
        for side in zip(*result.samples, strict=True)
    )
    target = f"≤ {result.target:g}{', **missed**' if result.ratio > result.target else ''}"
    target = "none" if result.target == math.inf else target
    cells = (result.measure, ours, theirs, result.peer, _figure(result.ratio), target)
    return f"| {' | '.join(cells)} |"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.{3 if value >= 1 else 2}g}"


sys.exit(main())
