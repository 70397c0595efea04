"""The bundled sets come ready-made, for `import` and for `disasm` and `asm`."""

import os
import shutil
import subprocess
import sys

import pytest

from tablegen import paths
from tests.support import ROOT

# As llvm-mc assembles them.
KNOWN = {"amdgpu": ("gfx942", "s_endpgm", "000081bf"), "riscv": ("rv32", "ecall", "73000000")}


def python(folder, *arguments, stdin="", path=ROOT):
    env = {**os.environ, "PYTHONPATH": str(path), "TABLEGEN_CACHE_DIR": str(folder / "cache")}
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=env,
        input=stdin,
        text=True,
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


@pytest.mark.parametrize("name", paths.bundled())
def test_a_set_is_imported_beside_a_package_of_the_same_name(tmp_path, name):
    on, text, code = KNOWN[name]
    (tmp_path / f"{name}.py").write_text("isa = 'mine'")
    program = f"""
import {name}, sys
from tablegen.bundled.{name} import isa
print({name}.isa, isa.Machine(isa.Revision.{on}).assemble("{text}").hex(), "yaml" in sys.modules)
"""
    assert python(tmp_path, "-c", program) == ["mine", code, "False"]


@pytest.mark.parametrize("name", paths.bundled())
def test_the_first_run_builds_nothing(tmp_path, name):
    on, text, code = KNOWN[name]
    program = f"""
import sys
from tablegen.cli import main
main(["asm", "{name}", "--on={on}", "--hex"])
print("tablegen.evaluate" in sys.modules)
"""
    assert python(tmp_path, "-c", program, stdin=text) == [code, "False"]


def test_an_edit_to_the_installed_definitions_counts(tmp_path):
    for folder in ("tablegen", "templates", "definitions", "generated/python/riscv"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "generated/python/_riscv_facts.py", tmp_path / "generated/python")
    for file in (tmp_path / "definitions/riscv").rglob("*.yaml"):
        file.write_text(file.read_text().replace("ecall", "scram"))
    command = "-m", "tablegen", "asm", "riscv", "--on=rv32", "--hex"
    assert python(tmp_path, *command, stdin="scram", path=tmp_path) == [KNOWN["riscv"][2]]
