"""Importing instructions again, without llvm-mc, and with an llvm-mc that will not do."""

import shutil
from pathlib import Path

import pytest

from tests.importer.small_targets import LLVM_MC, llvm_mc
from tests.output.support import command, tree
from tests.support import needs_llvm, run_tablegen
from tests.support.instructions import from_text

pytestmark = needs_llvm

LINES = ["xor ra, sp, gp", "sub a0, a1, t6", "lw t0, -8(a1)", "mul a0, a1, a2"]
OWN = """
include: [riscv]
instruction_set:
  operands:
    Signed12: {fields: [value], syntax: "{signed(value) * 2}"}
  layouts:
    Own: {bytes: 4, fields: {op: [31:25, 14:12, 6:0], b: 24:20, a: 19:15, to: 11:7}}
  instructions:
    - {name: eor, layout: Own, fixed: {op: 0x233}, syntax: "{Integer(to)}, {x(a)}, {x(b)}"}
"""
# Dies if its input matches a pattern of the shell.
CRASHING = """\
#!/bin/sh
input=$(cat)
case $input in {}) kill -KILL $$;; esac
printf '%s\\n' "$input" | llvm-mc-22 "$@"
"""


@pytest.fixture(scope="module")
def codes():
    return [each.data for each in llvm_mc("RISCV", "sifive-e31").assemble(LINES)]


@pytest.fixture
def earlier(imported):
    """Puts an import into `riscv`, beside its `records`, and gives its files."""
    shutil.copy(imported("RISCV").records, "records")
    return tree(shutil.copytree(imported("RISCV").folder, "riscv"))


def options(program=LLVM_MC, triple="riscv32"):
    return "import", "records", "-o", "riscv", "--force", "--llvm-mc", program, "--triple", triple


def crashing(pattern):
    script = Path("crashing-mc").absolute()
    script.write_text(CRASHING.format(pattern))
    script.chmod(0o755)
    return script


def texts(codes, definitions="include: [riscv]"):
    machine = from_text(definitions, Path.cwd()).on("sifive-e31").python
    return [machine.disassemble(code)[0] for code in codes]


def test_a_second_import_gives_the_same_files_and_own_definitions_still_win(earlier, codes):
    Path("riscv/instruction_set/operands.yaml").write_text("edited")
    # Another process has other hashes and addresses, on which the order of a set depends.
    done = run_tablegen(*options(), env={"PYTHONHASHSEED": "1"})
    assert done.returncode == 0, done.stderr
    assert tree("riscv") == earlier
    assert texts(codes, OWN) == ["eor ra, sp, gp", LINES[1], "lw t0, -16(a1)", LINES[3]]


def test_without_llvm_mc_all_text_is_unread_and_a_diff_finds_a_change(imported, codes):
    records = imported("RISCV").records.read_text()
    Path("old.txt").write_text(records)
    Path("new.txt").write_text(records.replace('"xor $rd', '"eor $rd'))
    status, summary, _ = command("import", "old.txt", "-o", "riscv")
    assert status == 0
    assert "--llvm-mc" in summary
    assert texts(codes) == [f"{line.split()[0]} <unread>" for line in LINES]

    assert command("import", "new.txt", "-o", "new/riscv")[0] == 0
    status, report, _ = command("diff", "./riscv", "new/riscv")
    assert status == 1
    assert "eor" in report
    assert "sub" not in report


def test_only_the_instruction_that_crashes_llvm_mc_is_unread(earlier, codes):
    status, summary, messages = command(*options(crashing(r"*\[0x[08]3*")))
    assert status == 0, messages
    assert texts(codes) == [*LINES[:2], "lw <unread>", LINES[3]]
    (gap,) = (line for line in summary.splitlines() if "crashes" in line)
    assert gap.endswith(": LW")


def refusal(arguments, earlier):
    """Return the messages of an import that must fail, and must leave the earlier one whole."""
    status, summary, messages = command(*arguments)
    assert (status, summary) == (2, "")
    assert tree("riscv") == earlier
    return messages


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (options("no-such-mc"), "cannot run 'no-such-mc': No such file"),
        (options("true"), "'true' is not llvm-mc"),
        (options(triple="riscv33"), "unable to get target for 'riscv33'"),
        (options(triple="s390x"), "knows no processor generic-rv32"),
        (options()[:-2], "--llvm-mc and --triple go together"),
    ],
)
def test_a_wrong_program_or_triple_is_an_error(earlier, arguments, message):
    assert message in refusal(arguments, earlier)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"sifive-e31"', '"sifive-e0"', "knows no processor sifive-e0"),
        ('Name = "m"', 'Name = "nosuch"', "nosuch"),
        (" Inst = { ", " Unused = { ", "has no instruction with a Size and an Inst"),
    ],
)
def test_records_that_llvm_mc_does_not_match_are_an_error(earlier, old, new, message):
    Path("records").write_text(Path("records").read_text().replace(old, new))
    assert message in refusal(options(), earlier)


@pytest.mark.parametrize("pattern", ["*", "*0x*"], ids=["at once", "on every word"])
def test_an_llvm_mc_that_always_crashes_is_an_error(earlier, pattern):
    assert "crashing-mc' crashed" in refusal(options(crashing(pattern)), earlier)
