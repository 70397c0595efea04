"""Targets that count from a rounded address, as the manuals of AArch64, MIPS and Thumb say."""

import pytest

from tablegen.diagnostics import TablegenError
from tests.support import run_tablegen
from tests.support.instructions import ADDRESS, Refusal, from_text

SET = """
instruction_set:
  layouts: {L: %s}
  instructions: [{name: go, layout: L, syntax: "%s"}]
"""
ADRP = SET % (
    "{bytes: 4, fixed: {31: 1, 28:24: 0b10000, 4:0: 0},"
    " fields: {imm: {bits: [23:5, 30:29], signed: true, scale: 4096}}}",
    "{imm}{target(imm, align=4096)}",
)
JAL = SET % (
    "{bytes: 4, fixed: {31:26: 3}, fields: {imm: 25:0}}",
    "{imm * 4}{target(imm, scale=4, plus=4, align=2**28, signed=false, address_bits=32)}",
)
LDR = SET % (
    "{bytes: 2, fixed: {15:8: 0x48}, fields: {imm: 7:0}}",
    "[pc, #{imm * 4}]{target(imm, scale=4, plus=4, align=4, signed=false)}",
)


def words(size, *values):
    return b"".join(value.to_bytes(size, "little") for value in values)


def test_python_and_c_round_the_address(tmp_path):
    text = JAL.replace("plus=4, align=2**28", "plus=0x1234, align=0x1000")
    machine, origin = from_text(text, tmp_path).on(), (ADDRESS + 0x1234) // 0x1000 * 0x1000
    [found] = machine.decode([words(4, 0x0C000003)])
    assert found.target == (origin + 12) % 2**32
    near, odd = machine.retarget([(found.data, found.target + step) for step in (8, 1)])
    assert (near, type(odd)) == (words(4, 0x0C000005), Refusal)


@pytest.mark.parametrize(
    ("text", "address", "program", "expected"),
    [
        (ADRP, 0x10FFC, "a: go b\ngo b\nb: go a", words(4, 0xB0000000, 0x90000000, 0xF0FFFFE0)),
        (JAL, 0x1FFFFFF8, "a: go a\ngo b\nb: go b", words(4, 0x0FFFFFFE, 0x0C000000, 0x0C000000)),
        (
            LDR,
            0x102,
            "go [pc, #b]\ngo [pc, #b]\ngo [pc, #b]\nb: go [pc, #0]",
            words(2, 0x4801, 0x4800, 0x4800, 0x4800),
        ),
    ],
    ids=["adrp", "jal", "ldr"],
)
def test_a_program_reaches_its_labels_and_comes_back(tmp_path, text, address, program, expected):
    source, code = tmp_path / "set.yaml", tmp_path / "p.bin"
    source.write_text(text)
    for _ in range(2):
        (tmp_path / "p.s").write_text(
            f".address {address}\n" * (".address" not in program) + program
        )
        result = run_tablegen("asm", source, tmp_path / "p.s", "-o", code)
        assert (result.returncode, result.stderr, code.read_bytes()) == (0, "", expected)
        program = run_tablegen(
            "disasm", source, code, "--address", address, "--format", "asm"
        ).stdout


@pytest.mark.parametrize(
    ("text", "program", "message"),
    [
        (JAL, ".address 0xFFFFFF8\ngo b\ngo b\nb:", "'b' is 4 bytes out of reach"),
        (LDR, "go [pc, #b]\n.zero 4\nb:", "goes in steps of 4"),
    ],
    ids=["jal", "ldr"],
)
def test_a_label_that_cannot_be_hit_is_refused(tmp_path, text, program, message):
    (tmp_path / "set.yaml").write_text(text)
    (tmp_path / "p.s").write_text(program)
    result = run_tablegen("asm", tmp_path / "set.yaml", tmp_path / "p.s", "--hex")
    assert result.returncode == 1
    assert message in result.stderr


@pytest.mark.parametrize("wrong", ["align=3", "align=0", "align=4, absolute=true"])
def test_a_bad_alignment_has_a_place(tmp_path, wrong):
    with pytest.raises(TablegenError, match=r"toy.yaml:4:.*'align'"):
        from_text(ADRP.replace("align=4096", wrong), tmp_path)
