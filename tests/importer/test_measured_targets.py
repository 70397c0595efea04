"""The subject `targets` of the measuring command, on a source tree with one small target."""

import argparse
import shutil
from pathlib import Path

import pytest

from measure import targets
from measure.__main__ import main as measure
from measure.llvm import run
from tablegen.cli import import_
from tests.importer.small_targets import LLVM_MC, TARGETS, include_folder
from tests.support import needs_llvm

pytestmark = needs_llvm

UNSIGNED = """
include: [imported]
instruction_set:
  operands: {Signed12: {fields: [value], syntax: "{value}"}}
"""


@pytest.fixture
def measured(imported, monkeypatch, capsys):
    def copy_import(*arguments):
        """Stands for the import, which other tests have already paid for."""
        parser = argparse.ArgumentParser()
        import_.configure(parser)
        asked = parser.parse_args(map(str, arguments[arguments.index("import") + 1 :]))
        assert Path(asked.records).read_text() == imported("RISCV").records.read_text()
        assert (Path(asked.llvm_mc).name, asked.triple) == ("llvm-mc", "riscv32")
        shutil.copytree(imported("RISCV").folder, asked.output)
        return imported("RISCV").summary

    monkeypatch.setattr(targets, "run", copy_import)
    Path("llvm/lib").mkdir(parents=True)
    Path("llvm/lib/Target").symlink_to(TARGETS)
    Path("llvm/include").symlink_to(include_folder())
    code = "lw t0, -8(a1)\nneg a0, a1\nneg a0, a1\n.data\n.word 0x13\n"
    run(LLVM_MC, "-triple=riscv32", "-filetype=obj", "-o=libtwo.so.1", stdin=code)
    monkeypatch.setattr(targets, "WORDS", 5_000)

    def measured(**figures):
        small = targets.MeasuredTarget("RISCV.td", "riscv32", ("generic-rv32",), **figures)
        monkeypatch.setitem(targets.TARGETS, "Small", small._replace(libraries=Path.cwd()))
        return measure(["22", "--source=.", "--target=Small"]), capsys.readouterr().out

    return measured


def test_a_target_that_reaches_its_figures_agrees(measured):
    status, report = measured(floor="1", c_limit=1_000_000)
    assert status == 0, report
    assert " s of CPU time" in report
    assert "Wrong texts: 0\n" in report
    assert "2 of 2 distinct words have llvm-mc's text" in report


def test_each_figure_that_is_missed_is_named(measured):
    corrections = Path("own/tablegen.yaml")
    corrections.parent.mkdir()
    corrections.write_text(UNSIGNED)
    status, report = measured(floor="99.5", c_limit=1_000, corrections=corrections)
    assert status == 1
    assert [line.strip() for line in report.splitlines() if "Differs: " in line] == [
        "Differs: some text is wrong",
        "Differs: less than 99.5% of the legal words have llvm-mc's text",
        "Differs: it is not under 1,000 bytes",
        "Differs: some words lack llvm-mc's text",
    ]
    assert "lw t0, 4088(a1) here, lw t0, -8(a1) in llvm-mc" in report


def test_without_a_source_tree_it_is_passed_over(capsys):
    assert measure(["22", "--only=targets"]) == 2
    printed = capsys.readouterr()
    assert "not imported, since --source names no source tree" in printed.out
    assert printed.err == "error: nothing was compared\n"
