"""A small change of the definitions changes few of the generated lines."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

import tablegen

RISCV = Path(__file__).parents[2] / "definitions" / "riscv"
ROW = "        - [add.uw, "


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """RISC-V, before and after it gains the instruction that is first in the alphabet."""
    folder = tmp_path_factory.mktemp("small_changes")
    source = shutil.copytree(RISCV, folder / "riscv")
    tablegen.build(tablegen.load(source), folder / "before")
    bits = source / "isa" / "bits.yaml"
    bits.write_text(bits.read_text().replace(ROW, f"        - [abd, zbb, OP, 2, 0x11, New]\n{ROW}"))
    tablegen.build(tablegen.load(source), folder / "after")
    return folder / "before", folder / "after"


@pytest.mark.parametrize(
    ("file", "share"),
    [("c/riscv/isa.c", 0.03), ("c/riscv/isa.inc", 0.1), ("python/riscv/_isa_data.py", 0.03)],
)
def test_a_new_instruction_leaves_most_lines_alone(outputs, file, share):
    before, after = (Counter((folder / file).read_text().splitlines()) for folder in outputs)
    assert 0 < (after - before).total() < share * after.total()
