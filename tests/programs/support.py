"""Assembles programs here, and with LLVM's tools."""

from functools import cache
from pathlib import Path

import pytest

import tablegen
from measure.llvm import run
from tablegen.tools.runnable import runnable
from tests.support import ROOT

HERE = Path(__file__).parent
MSP430 = str(ROOT / "examples/msp430")
GENERATIONS = ["gfx803", "gfx900", "gfx908", "gfx90a", "gfx942", "gfx950"]
GENERATIONS += ["gfx1010", "gfx1030", "gfx1100", "gfx1150", "gfx1200", "gfx1250"]


@cache
def loaded(source):
    return runnable(source, {})


def source_of(on):
    return {"gf": "amdgpu", "rv": "riscv", "de": MSP430}[on[:2]]


def ours(text, on="rv64gc", **options):
    return tablegen.assemble(source_of(on), text, on=on, **options).data


def refusals(text, on="rv64gc", **options):
    """Return the line, the column and the message of each error."""
    with pytest.raises(tablegen.TablegenError) as caught:
        ours(text, on, **options)
    return [(d.where.line, d.where.column, d.message) for d in caught.value.diagnostics]


def target_flags(on, features=""):
    if on == "default":
        return ["-triple=msp430"]
    if on.startswith("gfx"):
        return ["-triple=amdgcn-amd-amdhsa", f"-mcpu={on}", f"-mattr={features}"]
    usual = "+m,+a,+f,+d,+c" if on.endswith("gc") else "+m,+a"
    return [f"-triple=riscv{on[2:4]}", f"-mattr={usual},{features}"]


def llvms(text, on="rv64gc", features="", address=None):
    """Return the `.text` of llvm-mc. With an `address` it is linked; else it needs no linker."""
    run("llvm-mc-22", *target_flags(on, features), "-filetype=obj", "-o", "llvm.o", stdin=text)
    if address is None:
        assert ".rela.text" not in run("llvm-readelf-22", "-S", "llvm.o")
    else:
        placed = [f"-Ttext={address:#x}", "--image-base=0", "-e0", "--no-relax"]
        run("ld.lld-22", *placed, "llvm.o", "-o", "llvm.o")
    return text_of("llvm.o")


def text_of(file):
    run("llvm-objcopy-22", "-O", "binary", "--only-section=.text", file, "text.bin")
    return Path("text.bin").read_bytes()
