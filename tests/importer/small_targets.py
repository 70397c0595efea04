"""Imports the targets in `targets/`, each of which has a few instructions of a real one."""

from pathlib import Path
from typing import NamedTuple

from measure.llvm import run
from tablegen.tools.llvm_mc import LlvmMc
from tests.output.support import command

TARGETS = Path(__file__).with_name("targets")
TRIPLES = {"RISCV": "riscv32", "SystemZ": "s390x", "ARM": "armv7"}
LLVM_MC = "llvm-mc-22"


class Imported(NamedTuple):
    records: Path
    folder: Path
    summary: str


def llvm_mc(name, cpu):
    return LlvmMc(LLVM_MC, TRIPLES[name], cpu)


def include_folder():
    return run("llvm-config-22", "--includedir").strip()


def import_target(name, scratch):
    records, folder = scratch / "records.txt", scratch / name.lower()
    source = TARGETS / f"{name}.td"
    run("llvm-tblgen-22", "--print-records", "-I", include_folder(), source, "-o", records)
    options = "--llvm-mc", LLVM_MC, "--triple", TRIPLES[name]
    status, summary, messages = command("import", records, "-o", folder, *options)
    assert status == 0, messages
    return Imported(records, folder, summary)
