"""The peer: Debian's `llvm-22` and `llvm-22-dev`."""

from functools import cache
from pathlib import Path

from benchmarks.measure import run

LLVM_TBLGEN = "llvm-tblgen-22"


@cache
def llvm_config(*options: str) -> str:
    """Return what `llvm-config` says."""
    return run("llvm-config-22", *options).strip()


def searchable_tables(source: Path) -> list[str | Path]:
    """Return the command that turns `name.td` into `name.inc`."""
    include, output = llvm_config("--includedir"), source.with_suffix(".inc")
    return [LLVM_TBLGEN, "--gen-searchable-tables", "-I", include, source, "-o", output]


def amdgpu_target(project: Path, release: int, output: Path) -> list[list[str | Path]]:
    """Return the commands that do what our build does, for the AMDGPU target in a source tree."""
    target = project / "llvm/lib/Target/AMDGPU"
    inputs: list[str | Path] = ["-I", project / "llvm/include", "-I", target, target / "AMDGPU.td"]
    jobs = ("searchable-tables", "disassembler", "emitter", "asm-writer", "asm-matcher")
    return [[f"llvm-tblgen-{release}", f"--gen-{job}", *inputs, "-o", output] for job in jobs]
