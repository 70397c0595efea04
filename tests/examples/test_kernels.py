"""The two examples that read a whole kernel."""

import runpy
import subprocess
import sys

import pytest

from tests.files.support import bundle
from tests.instructions.test_elf import PROGBITS, elf
from tests.support import ROOT
from tests.support.c_side import C99, SANITIZERS
from tests.support.instructions import bundled

STATS = ROOT / "examples" / "kernel_stats.py"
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


@pytest.mark.parametrize(
    ("cpu", "code", "message"), [("gfx11", CODE, "gfx1100"), ("gfx1100", None, "code.bin")]
)
def test_a_wrong_argument_is_refused(run, disassemble, cpu, code, message):
    status, lines, complaint = run(disassemble, cpu, code)
    assert (status, lines) == (2, [])
    assert message in complaint


@pytest.fixture
def stats(monkeypatch, capsys, tmp_path):
    """Runs kernel_stats.py on some bytes, and returns its status, lines and complaints."""

    def run(data, *flags):
        (tmp_path / "file").write_bytes(data)
        monkeypatch.setattr(sys, "argv", ["kernel_stats.py", str(tmp_path / "file"), *flags])
        try:
            status = runpy.run_path(str(STATS))["main"]() or 0
        except SystemExit as stop:
            status = stop.code
        output, errors = capsys.readouterr()
        return status, [line.strip() for line in output.splitlines()], errors

    return run


def code_object(code, flags):
    return elf([(b".text", PROGBITS, 6, 0, code)], [(b"k", 0, 1)], machine=224, flags=flags)


def test_instructions_are_counted_and_the_highest_registers_found(stats):
    both = bundle(
        {"gfx1100": code_object(CODE + NO_INSTRUCTION, 0x41), "gfx700": code_object(CODE, 0x22)}
    )
    status, lines, _ = stats(both)
    assert status == 0
    assert lines == [
        "k (gfx1100)",
        "2 scalar",
        "2 vector memory",
        "2 branch",
        "1 scalar memory",
        "1 data share",
        "1 vector",
        "1 unknown dwords",
        "highest registers: s31, v12",
        "k (gfx700)",
        "only the image instructions of gfx700 are modelled",
    ]
    assert stats(both, "--on", "gfx1100")[1] == lines[:9]


def test_registers_in_other_banks_are_counted(stats):
    # s_set_vgpr_msb 0x40; v_mov_b32 v3, v1
    code = code_object(bytes.fromhex("400086bf 0103067e"), 0x49)
    assert stats(code)[1][-1] == "highest registers: v259"


@pytest.mark.parametrize(("data", "message"), [(CODE, "raw bytes"), (b"\x7fELF", "cut short")])
def test_a_file_without_kernels_is_refused(stats, data, message):
    status, lines, complaint = stats(data)
    assert (status, lines, message in complaint) == (2, [], True)


def test_every_layout_has_a_kind():
    starts = sum(runpy.run_path(str(STATS))["KINDS"].values(), ())
    assert [it for it in bundled("amdgpu").isa.Layout if not it.name.startswith(starts)] == []
