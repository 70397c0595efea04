"""`tablegen asm` and `tablegen.assemble` on whole files."""

from pathlib import Path

import pytest

import tablegen
from tests.programs.support import ours

ASM = ("asm", "riscv", "--on", "rv64gc")
LOOP = "n = 3\nstart: li a0, n\n.rept 2\n  nop\n.endr\n1: bnez a0, 1b  # spin\n.word start\n"


def test_hex_has_a_line_for_each_line(command):
    status, output, _ = command(*ASM, "--hex", "--address", "0x1000", stdin=LOOP + "junk\nnop")
    lines = ["", "0d45", "01000100", "", "", "01e1", "00100000", "<error>", "0100"]
    assert (status, output.splitlines()) == (1, lines)


def test_nothing_is_written_after_a_mistake(command):
    assert command(*ASM, "-o", "out.bin", stdin="nop\nj nowhere")[0] == 1
    assert not Path("out.bin").exists()


def test_an_included_file_is_not_overwritten(command):
    Path("a.inc").write_text("nop")
    status, _, errors = command(*ASM, "-o", "a.inc", stdin='.include "a.inc"')
    assert (status, Path("a.inc").read_text()) == (2, "nop")
    assert "included by the input" in errors


def test_a_file_is_also_looked_for_beside_the_one_that_includes_it(command):
    Path("src").mkdir()
    Path("src/main.s").write_text('.include "a.inc"')
    Path("src/a.inc").write_text("ret")
    assert command(*ASM, "src/main.s", "--hex") == (0, "8280\n", "")


def test_data_that_is_left_out_is_named(command):
    text = '.data\ntext: .ascii "hello"\nsize = . - text\n.text\naddi a0, a0, size {4 bytes}'
    status, output, errors = command(*ASM, "--hex", stdin=text)
    assert (status, output.split()) == (0, ["13055500"])
    assert "<stdin>:2:7: warning: the section '.data' is left out, with 5 bytes" in errors
    assert command(*ASM, "--strict", stdin=text)[:2] == (2, "")


@pytest.mark.parametrize("name", [".stable", ".notes_table", ".debug_uart", ".comments"])
def test_a_section_of_data_is_not_mistaken_for_one_about_the_file(name):
    program = tablegen.assemble("riscv", f'.section {name}, "a"\n.word 1', on="rv64")
    assert f"'{name}' is left out" in program.warnings[0].message


def test_the_one_section_of_code_may_have_any_name():
    assert ours('.text\n.p2align 4\n.section .boot, "ax"\na: nop\nj a') == ours("a: nop\nj a")


def test_a_line_for_the_c_preprocessor_is_pointed_out(command):
    status, _, errors = command(*ASM, "--hex", stdin="#ifdef X\nnop\n# if it is 0\n")
    assert (status, errors.count("warning: this line is taken for a comment")) == (0, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_as_people_save_it(encoding, newline):
    Path("a.inc").write_bytes(f"{LOOP}# café".replace("\n", newline).encode(encoding))
    shouted = ours(LOOP.replace(".rept", "\t.REPT").replace("nop", "NOP \t").encode(encoding))
    assert ours('.include "a.inc"') == shouted == ours(LOOP)


def test_a_string_that_is_not_utf8_is_refused():
    with pytest.raises(tablegen.TablegenError, match="this is not UTF-8"):
        ours('.ascii "café"'.encode("latin-1"))


def test_the_library_gives_the_symbols():
    program = tablegen.assemble("riscv", f".address 64\n{LOOP}end:\n.data\nd:", on="rv64gc")
    assert (program.address, program.symbols) == (64, {"n": 3, "start": 64, "end": 76})
    moved = tablegen.assemble("riscv", f".address 64\n{LOOP}", on="rv64gc", address=0)
    assert moved.data == ours(LOOP) != program.data
