"""The two sides of the benchmarks do the same work. Nothing here is timed."""

import shutil
import subprocess
import sys

import pytest

from benchmarks.llvm import LLVM_TBLGEN, searchable_tables
from benchmarks.measure import BenchmarkError, run
from benchmarks.workload import check_same_rows, write_workload
from tests.support import ROOT
from tests.support.generated import generated


@pytest.mark.skipif(not shutil.which(LLVM_TBLGEN), reason=f"needs {LLVM_TBLGEN}")
def test_the_workload_gives_llvms_row_lines(tmp_path):
    definitions, records = write_workload(1000, tmp_path / "workload")
    run(*searchable_tables(records))
    ours, theirs = generated(definitions).c.folder / "workload.inc", records.with_suffix(".inc")
    check_same_rows(ours, theirs, 1000)
    first = '{ 0x0, IMAGE_OP0, GFX6, 0x1, 0x1, 0x2, "IMAGE_OP0_V1_A1_GFX6" }, // 0'
    assert first in ours.read_text()

    theirs.write_text(theirs.read_text().replace(first, first.replace("0x2", "0x3")))
    with pytest.raises(BenchmarkError):
        check_same_rows(ours, theirs, 1000)


def test_a_missing_peer_skips_its_lines_and_the_run_goes_on(tmp_path):
    command = sys.executable, "-m", "benchmarks", "--only=workload", "--only=listings"
    done = subprocess.run(
        command, cwd=ROOT, env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert done.returncode == 0
    assert f"no {LLVM_TBLGEN}" in done.stdout
    skipped = [line.startswith("benchmarks: skipped ") for line in done.stderr.splitlines()]
    assert skipped == [True] * 4
