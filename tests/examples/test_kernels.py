"""The two examples that read a whole kernel."""

import subprocess
import sys

import pytest

from tests.support import ROOT
from tests.support.c_side import C99, SANITIZERS

# As llvm-mc 22 assembles and prints it for gfx1100.
KERNEL = {
    "000108f4100000f8": "s_load_b128 s[4:7], s[0:1], 0x10",
    "02ff028bffff0000": "s_and_b32 s2, s2, 0xffff",
    "07fc89bf": "s_waitcnt lgkmcnt(0)",
    "f05f5edc00000404": "global_load_b128 v[4:7], v0, s[4:5] offset:-16 glc",
    "080034d901040000": "ds_store_b64 v1, v[4:5] offset:8",
    "0502d6f0010b061809040000": "image_gather4_o  v[11:12], [v1, v9, v4], s[24:31], s[24:27] "
    "dmask:0x2 dim:SQ_RSRC_IMG_2D d16",
    "0100a5bf": "s_cbranch_execz 1",
    "0202027e": "v_mov_b32_e32 v1, s2",
    "0000b0bf": "s_endpgm",
}
CODE = bytes.fromhex("".join(KERNEL))
NO_INSTRUCTION = bytes.fromhex("ffffffff")
STATS = [sys.executable, "-S", ROOT / "examples" / "kernel_stats.py"]


@pytest.fixture(scope="module")
def disassemble(tmp_path_factory):
    program, generated = tmp_path_factory.mktemp("example") / "disassemble", ROOT / "generated/c"
    sources = [ROOT / "examples" / "disassemble.c", generated / "amdgpu" / "isa.c"]
    subprocess.run([*C99, *SANITIZERS, "-I", generated, *sources, "-o", program], check=True)
    return [program]


@pytest.fixture
def run(tmp_path):
    def run(command, cpu, code):
        """Return the status, the lines printed and the complaints. `code` of None is no file."""
        if code is not None:
            (tmp_path / "code.bin").write_bytes(code)
        done = subprocess.run(
            [*command, cpu, "code.bin"], cwd=tmp_path, capture_output=True, text=True, check=False
        )
        return done.returncode, done.stdout.splitlines(), done.stderr

    return run


@pytest.mark.parametrize("copies", [0, 1, 5000])
def test_each_instruction_is_a_line_however_long_the_file(run, disassemble, copies):
    assert run(disassemble, "gfx1100", CODE * copies) == (0, [*KERNEL.values()] * copies, "")


def test_what_is_no_instruction_is_stepped_over(run, disassemble):
    lines = ["<unknown>", *KERNEL.values(), "<unknown>", "<unknown>"]
    assert run(disassemble, "gfx1100", NO_INSTRUCTION + CODE + CODE[:6]) == (1, lines, "")


def test_a_processor_that_is_partly_modelled_says_so(run, disassemble):
    note = "only the image instructions of gfx700 are modelled\n"
    assert run(disassemble, "gfx700", NO_INSTRUCTION) == (1, ["<unknown>"], note)
    status, lines, complaint = run(STATS, "gfx700", CODE)
    assert (status, lines, complaint.endswith(note)) == (2, [], True)


@pytest.mark.parametrize(
    ("cpu", "code", "message"), [("gfx11", CODE, "gfx1100"), ("gfx1100", None, "code.bin")]
)
def test_a_wrong_argument_is_refused(run, disassemble, cpu, code, message):
    for command in (disassemble, STATS):
        status, lines, complaint = run(command, cpu, code)
        assert (status, lines) == (2, [])
        assert message in complaint


def test_instructions_are_counted_and_the_highest_registers_found(run):
    status, lines, _ = run(STATS, "gfx1100", CODE + NO_INSTRUCTION)
    assert status == 0
    assert [line.strip() for line in lines] == [
        "2 scalar",
        "2 vector memory",
        "2 branch",
        "1 scalar memory",
        "1 data share",
        "1 vector",
        "1 unknown dwords",
        "highest registers: s31, v12",
    ]


def test_an_empty_kernel_uses_no_register(run):
    assert run(STATS, "gfx1100", b"") == (0, ["highest registers: none"], "")


def test_every_layout_has_a_kind():
    script = (
        "from kernel_stats import KINDS, isa\n"
        "print([it for it in isa.Layout if not it.name.startswith(sum(KINDS.values(), ()))])"
    )
    command = [sys.executable, "-B", "-c", script]
    assert subprocess.check_output(command, cwd=ROOT / "examples", text=True) == "[]\n"
