"""`disasm --format asm` gives a program that assembles to the very same bytes."""

import random
from pathlib import Path

import pytest

import tablegen
from measure.llvm import run
from tests.files import support as made
from tests.programs.support import HERE, MSP430, llvms, ours, source_of, text_of
from tests.support import ROOT

SETS = [("amdgpu", on) for on in ("gfx803", "gfx942", "gfx1030", "gfx1100", "gfx1250")]
SETS += [("riscv", "rv32gc"), ("riscv", "rv64gc"), (MSP430, "default")]
SETS += [(str(HERE / "own.yaml"), "default"), (str(ROOT / "tests/instructions/avr.yaml"), None)]


def listed(data, on="rv64gc", **options):
    [code] = tablegen.read_code(source_of(on), data, on=on, raw=True, **options)
    return tablegen.program_of(code)


def statements(text):
    return [line.strip() for line in text.splitlines()[1:] if line]


@pytest.mark.parametrize(("source", "on"), SETS, ids=range(len(SETS)))
def test_random_bytes_come_back(source, on):
    draw = random.Random(on)
    for size in (0, 1, 7, 6001):
        # Small bytes make near branches, and the instructions of the sparser sets.
        data = bytes(draw.getrandbits(draw.choice([3, 8, 8])) for _ in range(size))
        [code] = tablegen.read_code(source, data, on=on, raw=True, address=draw.choice([0, 0x2000]))
        text = tablegen.program_of(code, aliases=draw.random() < 0.5)
        assert tablegen.assemble(source, text, on=on).data == data


@made.needs_tools
def test_branches_get_labels_and_long_encodings_stay_text():
    text = "a: beqz a0, b; .option norvc; addi a0, a0, 1; b: j a; beqz a0, . + 6; .2byte 0x8000"
    assert statements(listed(llvms(text), address=0x100)) == [
        ".address 0x100",
        ".L100:",
        "beqz a0, .L106",
        "addi a0, a0, 1 {4 bytes}",
        ".L106:",
        "j .L100 {4 bytes}",
        "beqz a0, .L110 {4 bytes}",
        ".2byte 0x8000".ljust(48) + "# <unknown>",
        ".L110:",
    ]


@made.needs_tools
@pytest.mark.parametrize("between", range(250, 262, 2))
def test_a_long_branch_stays_long_where_a_short_one_would_just_reach(between):
    data = llvms(f".option norvc; a: beqz a0, b; .fill {between // 2}, 2, 1; b: beqz a0, a")
    assert ours(listed(data)) == data


@pytest.mark.parametrize(
    ("on", "code", "line"),
    [
        ("gfx1100", "000003d501050202", "v_add_f32_e64 v0, v1, v2 {src2=0x80}"),
        ("gfx900", "ff02084e0080ffff", "v_sub_u16_e32 v4, 0x8000, v1 {literal=0xffff8000}"),
        ("gfx1030", "000091d401050200", "v_cmpx_lt_i32_e64 v1, v2 {vdst=0x0}"),
    ],
)
def test_bits_that_the_text_does_not_show_are_kept_as_marks(on, code, line):
    assert statements(listed(bytes.fromhex(code), on)) == [line]
    assert ours(line, on).hex() == code


def test_what_the_assembler_refuses_is_data_with_its_text():
    [line] = statements(listed(bytes.fromhex("7d02007e"), "gfx900"))
    assert line.split(None, 2) == [".4byte", "0x7e00027d", "// v_mov_b32_e32 v0, null"]


def comes_back(command, source, file, on, *flags):
    """Return the program of a file, and its bytes."""
    status, text, errors = command("disasm", source, file, "--format=asm", *flags)
    assert (status, errors) == (0, "")
    assert command("asm", source, "--on", on, "-o", "back.bin", stdin=text) == (0, "", "")
    return text, Path("back.bin").read_bytes()


@made.needs_tools
@pytest.mark.parametrize("on", ["gfx900", "gfx1030", "gfx1200"])
def test_kernels_of_both_wave_sizes_come_back(command, on):
    file = made.linked(made.compiled(on, name="abs"), made.compiled(on, "-mwavefrontsize64"))
    text, data = comes_back(command, "amdgpu", file, on)
    assert data == text_of(file)
    assert "\nk:\n" in text
    assert "byte" not in text
    [code] = tablegen.read_code("amdgpu", file)
    [kernel] = (each for each in code.functions if each.name == "k")
    _, data = comes_back(command, "amdgpu", file, on, "--symbol", "k")
    assert data == b"".join(line.data for line in kernel.lines())


@made.needs_tools
def test_a_linked_riscv_program_comes_back_with_its_sections_in_place(command):
    flags = ["--target=riscv64", "-march=rv64gc_zba", "-O2", "-fPIC", "-w", "-c"]
    run("clang-22", *flags, str(HERE / "functions.c"), "-o", "a.o")
    calls = ".globl f; f: call g; tail checksum"
    file = made.linked("a.o", made.assembled(calls, "b.o", "-mattr=+c,+d", cpu="riscv64"))
    text, data = comes_back(command, "riscv", file, "rv64gc")
    run("llvm-objcopy-22", "-O", "binary", "-j", ".text", "-j", ".plt", file, "both.bin")
    assert data == Path("both.bin").read_bytes()
    assert "+zba" in text


@made.needs_tools
def test_the_objects_of_an_archive_follow_each_other(command):
    names = [made.assembled(f"f: s_nop {n}\ns_branch f", f"{n}.o") for n in range(2)]
    Path("a.a").write_bytes(made.archive({name: made.read(name) for name in names}))
    assert comes_back(command, "amdgpu", "a.a", "gfx942")[1] == b"".join(map(text_of, names))


@made.needs_tools
def test_a_program_is_for_one_processor(command):
    objects = {on: made.read(made.assembled("s_endpgm", cpu=on)) for on in ("gfx900", "gfx1100")}
    status, output, errors = command("disasm", "amdgpu", "--format=asm", stdin=made.bundle(objects))
    assert (status, output, "has code for gfx900, gfx1100" in errors) == (2, "", True)


def test_hex_gives_a_program_too(command):
    _, output, _ = command(
        "disasm", "riscv", "--on=rv64gc", "--hex", "--format=asm", stdin="0100\nfdbf"
    )
    assert statements(output) == [".L0:", "nop", "j .L0"]
