"""The peer: Debian's `llvm-22` and `llvm-22-dev`."""

import re
from functools import cache
from pathlib import Path

from benchmarks.measure import BenchmarkError, run

LLVM_TBLGEN = "llvm-tblgen-22"


@cache
def llvm_config(*options: str) -> str:
    """Return what `llvm-config` says."""
    return run("llvm-config-22", *options).strip()


def searchable_tables(source: Path) -> list[str | Path]:
    """Return the command that turns `name.td` into `name.inc`."""
    include, output = llvm_config("--includedir"), source.with_suffix(".inc")
    return [LLVM_TBLGEN, "--gen-searchable-tables", "-I", include, source, "-o", output]


def amdgpu_tables(project: Path, output: Path) -> tuple[str, list[str | Path]]:
    """Return the release of a source tree, and the command that generates its AMDGPU tables."""
    try:
        versions = (project / "cmake/Modules/LLVMVersion.cmake").read_text()
    except OSError as failure:
        raise BenchmarkError(f"cannot read {failure.filename}: {failure.strerror}") from None
    release = re.findall(r"set\(LLVM_VERSION_MAJOR (\d+)", versions)[0]
    target = project / "llvm/lib/Target/AMDGPU"
    inputs: list[str | Path] = ["-I", project / "llvm/include", "-I", target, target / "AMDGPU.td"]
    return release, [f"llvm-tblgen-{release}", "--gen-searchable-tables", *inputs, "-o", output]
