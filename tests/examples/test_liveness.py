"""examples/liveness.py on kernels that LLVM compiled, whose metadata says what they use."""

import re
import runpy
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT
from tests.support.instructions import bundled

EXAMPLE = ROOT / "examples" / "liveness.py"
OBJECTS = ROOT / "tests" / "reference" / "isa" / "objects"
needs_clang = pytest.mark.skipif(not shutil.which("clang-22"), reason="needs clang 22")
# Each of the 300 values is loaded before any is used, so all are live at once.
CROWDED = """
__attribute__((amdgpu_flat_work_group_size(32, 32)))
kernel void crowded(global volatile float *data) {
  float kept[300];
  unsigned lane = __builtin_amdgcn_workitem_id_x();
#pragma unroll
  for (int i = 0; i < 300; i++) kept[i] = data[32 * i + lane];
#pragma unroll
  for (int i = 0; i < 300; i++) data[32 * i + lane] = kept[299 - i] * kept[i];
}
"""


@pytest.fixture
def report(monkeypatch, capsys):

    def run(path):
        monkeypatch.setattr(sys, "argv", ["liveness.py", str(path)])
        runpy.run_path(str(EXAMPLE))["main"]()
        return capsys.readouterr().out

    return run


def counts(text, file):
    """Return, for each kernel, the registers that are used, stated and live at most."""
    found = re.findall(rf" {file}: (\d+) used, (\d+) in the metadata, at most (\d+) live", text)
    return [tuple(map(int, each)) for each in found]


@pytest.mark.parametrize("name", ["reduce_gfx900.o", "scan_gfx1100.hsaco"])
def test_the_vector_registers_are_those_of_the_metadata(report, name):
    found = counts(report(OBJECTS / name), "v")
    assert found
    assert all(0 < live <= used == stated for used, stated, live in found)


@needs_clang
def test_registers_beyond_the_first_bank_are_counted(report, tmp_path):
    options = [
        "-target",
        "amdgcn-amd-amdhsa",
        "-mcpu=gfx1250",
        "-nogpulib",
        "-O2",
        "-c",
        "-x",
        "cl",
    ]
    command = ["clang-22", *options, "-", "-o", tmp_path / "crowded.o"]
    subprocess.run(command, input=CROWDED, text=True, check=True)
    [(used, stated, live)] = counts(report(tmp_path / "crowded.o"), "v")
    assert 300 <= live <= used == stated


def test_a_loop_keeps_alive_what_its_next_round_reads():
    example, isa = runpy.run_path(str(EXAMPLE)), bundled("amdgpu").isa
    machine = isa.Machine(isa.Revision.gfx942)
    lines = [
        *("v_mov_b32 v1, 0", "v_mov_b32 v2, 1"),
        *("v_add_u32 v3, v1, v2", "v_mov_b32 v4, v3", "v_add_u32 v1, v3, v4", "s_cbranch_scc0 -4"),
        *("s_branch 1", "v_mov_b32 v1, v9", "s_endpgm"),
    ]
    code = list(machine.walk(b"".join(map(machine.assemble, lines))))
    blocks = example["graph_of"](code, isa)
    edges = {at: [to.instructions[0].address for to in b.successors] for at, b in blocks.items()}
    assert edges == {0: [8], 8: [24, 8], 24: [32], 28: [32], 32: []}
    assert example["most_live"](blocks, example["named_registers"](code, isa)) == {"v": 3}
    assert (blocks[0].live_in, blocks[8].live_in) == (set(), {("v", 1), ("v", 2)})


def test_it_is_short_and_names_no_mnemonic():
    text = EXAMPLE.read_text(encoding="utf-8")
    assert text.count("\n") < 150
    assert {each.name for each in bundled("amdgpu").isa.Mnemonic}.isdisjoint(
        re.findall(r"\w+", text)
    )
