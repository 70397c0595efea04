"""`disasm --hex` on what other tools really print for the same code."""

import re
from pathlib import Path

import pytest

from measure.llvm import run
from tests.files import pastes
from tests.files.pastes import AMDGPU, MACHINES, PASTED, RISCV
from tests.files.support import assembled, read, texts

pytestmark = pastes.needs_all_tools


@pytest.mark.parametrize(
    ("on", "tool"), [(on, tool) for on, (*_, tools) in MACHINES.items() for tool in tools], ids=str
)
def test_a_tools_whole_output_gives_the_code(rows, on, tool):
    source = MACHINES[on][0]
    pastes.make_code(on)
    expected = texts(rows(source, "--on", on, "text"))
    assert len(expected) > 5 and len(read("text")) in (28, 30, 36)
    shown = run(*tool)
    for pasted in PASTED:
        assert texts(rows(source, "--on", on, "--hex", stdin=pasted(shown))) == expected


@pytest.mark.parametrize(
    ("source", "on", "cpu"), [("riscv", "rv64gc", "riscv64"), ("amdgpu", *["gfx1250"] * 2)]
)
def test_our_own_listing_comes_back_line_for_line(rows, command, source, on, cpu):
    text = (RISCV if source == "riscv" else AMDGPU) + ".type t,@object\nt: .long 1, 2, 3\n"
    expected = [(row["address"], row["text"]) for row in rows(source, assembled(text, cpu=cpu))]
    listing = command("disasm", source, "a.o")[1]
    found = rows(source, "--on", on, "--hex", stdin=listing)
    assert len(found) == listing.count("\n")
    assert [(row["address"], row["text"]) for row in found if row["size"]] == expected


@pytest.mark.parametrize("tool", pastes.WITH_STARS, ids=str)
def test_a_star_repeats_a_line(rows, tool):
    Path("text").write_bytes(pastes.SPARSE)
    dump, arguments = run(*tool, "text"), ("amdgpu", "--on", "gfx942")
    assert "*" in dump
    assert texts(rows(*arguments, "--hex", stdin=dump)) == texts(rows(*arguments, "text"))
    rows(*arguments, "--hex", stdin=dump.partition("*")[0] + "*", status=1, says="'*' repeats")


@pytest.mark.parametrize("tool", ["riscv64-linux-gnu-objdump", "llvm-objdump-22"])
def test_data_and_relocations_in_a_listing_stay_what_they_are(rows, tool):
    text = 'f: jal far\nj f\n.type t,@object\nt: .ascii "hello world, 012"\n.size t, 16'
    listing = run(tool, "-dr", assembled(text, cpu="riscv64"))
    found = [row for row in rows("riscv", "--on", "rv64gc", "--hex", stdin=listing) if row["size"]]
    assert [row["target"] for row in found[:2]] == [None, 0]
    assert (
        "".join(row["bytes"] for row in found if row["kind"] == "data") == b"hello world, 012".hex()
    )


@pytest.mark.parametrize("tool", [["od"], ["od", "-tu1"], ["hexdump", "-d"]], ids=str)
def test_numbers_that_are_not_hex_are_refused(rows, tool):
    Path("text").write_bytes(bytes([10, 20, 30, 40]))
    dump = run(*tool, "text")
    assert not texts(rows("riscv", "--on", "rv64gc", "--hex", stdin=dump, status=1, says="error"))


def test_a_file_of_code_is_no_hex(rows):
    rows("amdgpu", assembled("s_endpgm"), "--on", "gfx942", "--hex", status=2, says="not text")


def test_llvm_mcs_encodings_are_read(rows):
    shown = run("llvm-mc-22", "-triple=riscv64", "-show-encoding", stdin="add a0, a1, a2\nj far")
    found = rows("riscv", "--on", "rv64gc", "--hex", stdin=shown, status=1, says="a fixup")
    assert [row["text"] for row in found if row["text"]] == ["add a0, a1, a2", "<error>"]


def test_directives_are_passed_over_and_a_fixup_keeps_its_room(command):
    arguments = ("disasm", "riscv", "--on", "rv64gc", "--hex", "--address=0", "--format=jsonl")
    _, output, errors = command(*arguments, stdin=pastes.encodings("rv64gc"))
    assert errors.count("error:") == errors.count("error: a fixup") == 2
    assert re.search(r'"address": ?22,.*"text": ?"ret"', output)
    assert "error:" in command(*arguments, stdin=".long 5")[2]


@pytest.mark.parametrize(("line", "order", "text"), pastes.LINES)
def test_a_line_is_read_in_its_order(command, line, order, text):
    found = command("disasm", "amdgpu", "--on", "gfx942", f"--{order or 'hex'}", stdin=line)
    assert found == (0, f"{text}\n", "")


@pytest.mark.parametrize(("line", "as_bytes", "as_words"), pastes.AMBIGUOUS)
def test_what_may_be_either_shows_both_readings(command, line, as_bytes, as_words):
    status, output, errors = command("disasm", "amdgpu", "--on", "gfx942", "--hex", stdin=line)
    assert (status, output) == (1, "<error>\n")
    assert re.search(rf"ambiguous(?s:.*)--bytes .*'{as_bytes}.*\n.*--words .*'{as_words}", errors)


def test_bare_lines_carry_a_context_only_once_they_are_placed(rows):
    arguments, lines = ("amdgpu", "--on", "gfx1250", "--hex"), "400086bf\n0103067e\n"
    assert rows(*arguments, stdin=lines)[1]["writes"] == ["v3"]
    last = rows(*arguments, "--address", "16", stdin=lines)[1]
    assert (last["address"], last["writes"]) == (20, ["v259"])


def test_a_line_without_its_bytes_says_so(rows):
    line = "   0x22 <_start>:\tadd\ta0,a0,a1"
    rows("riscv", "--on", "rv64gc", "--hex", stdin=line, status=1, says="shows no bytes")


def test_a_garbled_listing_never_ends_in_a_traceback(command):
    lines = "\n".join(pastes.garbled(3000))
    status, output, _ = command("disasm", "riscv", "--on", "rv64gc", "--hex", stdin=lines)
    assert status == 1 and output.count("\n") > 2000
