"""No command's output replaces what the command reads, and an output keeps its mode."""

import os
import shutil
from pathlib import Path

import pytest

from tests.output.support import TOY, command, edit, tree, write
from tests.support import run_tablegen

SET = {
    "cpu.yaml": "include: [outer.yaml]\ninstruction_set: {include: [inner.yaml]}",
    "outer.yaml": "constants: {NOP: 1}",
    "inner.yaml": """
instruction_set:
  layouts: {Byte: {bytes: 1, fields: {op: 7:0}}}
  instructions: [{name: nop, layout: Byte, fixed: {op: =NOP}}]
""",
    "cpu.s": "nop",
}
RECORDS = """\
------------- Classes -----------------
------------- Defs -----------------
def A {	// Unit
}
def Units {	// GenericEnum
  string FilterClass = "Unit";
  string NameField = ?;
  string ValueField = ?;
}
"""


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(TOY | SET)


def refusal(*arguments):
    before = tree(".")
    status, _, messages = command(*arguments)
    assert (status, tree(".")) == (2, before)
    return messages


@pytest.mark.parametrize("victim", SET)
def test_asm_replaces_no_input_by_any_name(victim):
    os.symlink(victim, "link")
    os.link(victim, "twin")
    os.symlink(".", "here")
    what = "the input" if victim == "cpu.s" else "part of the definitions"
    # All but the first few find the instruction set in the cache.
    for name in (victim, "link", "twin", f"here/{victim}", f"new/../{victim}", f"{victim}/"):
        message = refusal("asm", "cpu.yaml", "cpu.s", "-o", name)
        assert message == f"tablegen: error: '{name}' is {what}, and would be lost\n"


@pytest.mark.parametrize(
    ("arguments", "victim", "message"),
    [
        ("asm cpu.yaml -o cpu.s", "cpu.s", "'cpu.s' is the input"),
        ("import - -o . --force", "tablegen.yaml", "'tablegen.yaml' is an input"),
        ("import tablegen.yaml -o . --force", "tablegen.yaml", "'tablegen.yaml' is an input"),
    ],
)
def test_standard_input_and_records_are_inputs_too(arguments, victim, message):
    write({"tablegen.yaml": RECORDS})
    before = tree(".")
    with open(victim) as stream:
        done = run_tablegen(*arguments.split(), stdin=stream)
    assert (done.returncode, tree(".")) == (2, before) and message in done.stderr


def test_a_device_may_be_both_input_and_output():
    with open(os.devnull) as stream:
        done = run_tablegen("asm", "cpu.yaml", "-o", os.devnull, stdin=stream)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("victim", ["toy/cycles.jinja", "toy/ops/rows.yaml"])
def test_the_site_replaces_no_input(victim):
    folder, name = os.path.split(victim)
    shutil.move(victim, f"{folder}/index.html")
    edit(f"{folder}/tablegen.yaml", name, "index.html")
    assert "index.html' is an input" in refusal("docs", "toy", "-o", folder, "--force")


@pytest.mark.parametrize(
    "victim", ["toy/unused.jinja", "pyproject.toml", "out/.tablegen/toy.sha256"]
)
def test_a_depfile_replaces_nothing_that_an_output_may_not(victim):
    write({"toy/unused.jinja": "mine", "pyproject.toml": "# mine"})
    edit("toy/tablegen.yaml", "outputs:", "outputs:\n  toy: {helpers: {c: unused.jinja}}")
    message = refusal("build", "toy", "-o", "out", "--emit=", "--depfile", victim)
    assert "is also an input or an output" in message


@pytest.mark.parametrize("mode", [0o600, 0o755])
@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        ("asm cpu.yaml cpu.s -o a.bin", "a.bin"),
        ("build toy --emit= --force -o out", "out/cycles.txt"),
        ("build toy --emit= --depfile toy.d", "toy.d"),
        ("init new --force", "new/tablegen.yaml"),
    ],
)
def test_an_output_keeps_its_mode(arguments, output, mode):
    write({output: "old"})
    os.chmod(output, mode)
    assert command(*arguments.split())[0] == 0
    assert Path(output).read_text() != "old" and os.stat(output).st_mode & 0o777 == mode
