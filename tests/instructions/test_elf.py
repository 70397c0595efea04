"""`tablegen disasm` on ELF files: sound, odd and damaged."""

import json
import random
import re
import struct
from pathlib import Path

import pytest

from measure.llvm import LLVM
from tests.support import ROOT, needs_llvm

ON = ("--on", "big")
ADD, JUMP_BACK = bytes.fromhex("0201"), bytes.fromhex("fe3f")
PROGBITS, SYMTAB, STRTAB, NOBITS = 1, 2, 3, 8
CODE, DATA = 6, 3


def elf(sections, symbols=(), order="<", machine=0, flags=0):
    """Return a linked 32-bit file. A section is its name, type, flags, address and bytes.

    A symbol is its name, its address and the number of its section, which counts from 1.
    """
    names = [b"", *(each[0] for each in (*sections, *symbols)), b".symtab", b".strtab"]
    strings = b"".join(name + b"\0" for name in names)
    start = {name: len(b"\0".join([*names[:at], b""])) for at, name in enumerate(names)}
    entries = (
        struct.pack(f"{order}3I2BH", start[n], at, 0, 0x12, 0, own) for n, at, own in symbols
    )
    table = (b".symtab", SYMTAB, 0, 0, bytes(16) + b"".join(entries))
    every = [(b"", 0, 0, 0, b""), *sections, table, (b".strtab", STRTAB, 0, 0, strings)]
    body, headers, last = b"", b"", len(every) - 1
    for name, kind, access, address, data in every:
        place = (start[name], kind, access, address, 52 + len(body), len(data))
        headers += struct.pack(f"{order}10I", *place, last, 1, 1, 16)
        body += data
    header = (2, machine, 1, 0, 0, 52 + len(body), flags, 52, 0, 0, 40, len(every), last)
    magic = b"\x7fELF" + bytes([1, 1 + (order == ">"), 1])
    return struct.pack(f"{order}16s2H5I6H", magic, *header) + body + headers


SECTIONS = [
    (b".text", PROGBITS, CODE, 0x100, ADD + ADD + JUMP_BACK + bytes(16) + ADD),
    (b".data", PROGBITS, DATA, 0x200, ADD),
    (b".fini", PROGBITS, CODE, 0x300, JUMP_BACK),
]
SYMBOLS = [(b"start", 0x100, 1), (b"loop", 0x102, 1), (b"$x", 0x104, 1), (b"datum", 0x200, 2)]


def lines_of(listing):
    return [" ".join(line.split()) for line in listing.splitlines() if line]


@pytest.mark.parametrize("order", "<>")
def test_executable_sections_are_listed_with_their_symbols(command, toy, order):
    status, output, errors = command("disasm", toy, *ON, stdin=elf(SECTIONS, SYMBOLS, order))
    assert (status, errors) == (0, "")
    assert lines_of(output) == [
        "<stdin>: file format elf32-none",
        "Disassembly of section .text:",
        "0000000000000100 <start>:",
        "add r1, r2 ; 000000000100: 0102",
        "0000000000000102 <loop>:",
        "add r1, r2 ; 000000000102: 0102",
        "jump -4 ; 000000000104: 3FFE <start>",
        "...",
        "add r1, r2 ; 000000000116: 0102",
        "Disassembly of section .fini:",
        "0000000000000300 <.fini>:",
        "jump -4 ; 000000000300: 3FFE <loop+0x1fa>",
    ]


def test_jsonl_says_where_each_instruction_lies(command, toy):
    _, output, _ = command("disasm", toy, *ON, "--format=jsonl", stdin=elf(SECTIONS, SYMBOLS))
    rows = list(map(json.loads, output.splitlines()))
    assert [(row["section"], row["symbol"], row["address"]) for row in rows] == [
        (".text", "start", 0x100),
        *((".text", "loop", address) for address in (0x102, 0x104, 0x106, 0x116)),
        (".fini", ".fini", 0x300),
    ]


def test_decoding_starts_afresh_at_a_symbol_and_odd_names_stay_on_their_line(command, toy):
    sections = [(b".te\nxt", PROGBITS, CODE, 0, b"\x5f" + ADD), (b".none", PROGBITS, CODE, 8, b"")]
    symbols = [(b"\x1b[2J", 1, 1), (b"beyond", 0x999, 1), (b"nowhere", 0, 77)]
    status, output, _ = command("disasm", toy, *ON, stdin=elf(sections, symbols))
    assert status == 1
    assert lines_of(output)[1:6] == [
        r"Disassembly of section .te\nxt:",
        r"0000000000000000 <.te\nxt>:",
        "<unknown> ; 000000000000: 5F",
        r"0000000000000001 <\x1b[2J>:",
        "add r1, r2 ; 000000000001: 0102",
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (elf(SECTIONS[1:2]), "is an ELF file without an executable section"),
        (elf([(b".text", NOBITS, CODE, 0, ADD)]), "is an ELF file without an executable section"),
        (b"!<arch>\n", "holds no machine code"),
        (b":020000000201FB\r\n", "is Intel HEX; convert it with 'objcopy -I ihex -O binary'"),
        (b"S0030000FC\n", "is S-records; convert it with 'objcopy -I srec -O binary'"),
    ],
    ids=["data", "debugging information", "archive", "Intel HEX", "S-records"],
)
def test_a_file_without_code_says_so(command, toy, data, message):
    Path("a.out").write_bytes(data)
    status, output, errors = command("disasm", toy, "a.out", *ON)
    assert (status, output, errors.split("\n")[0]) == (2, "", f"tablegen: error: 'a.out' {message}")


def test_a_file_for_another_machine_is_refused(command):
    found = command("disasm", ROOT / "examples" / "msp430", stdin=elf(SECTIONS, machine=62))
    message = "'<stdin>' holds code for x86_64, which is not this instruction set"
    assert found == (2, "", f"tablegen: error: {message}\n")


def test_a_file_that_is_cut_short_is_refused(command, toy):
    whole = elf(SECTIONS, SYMBOLS)
    for size in [*range(4, len(whole), 23), len(whole) - 1]:
        status, output, errors = command("disasm", toy, *ON, stdin=whole[:size])
        assert (status, output) == (2, "")
        assert re.fullmatch(r".* is an ELF file that is cut short or damaged: .+\n", errors)


def test_a_damaged_file_is_listed_or_refused(command, toy):
    rng, statuses = random.Random(1), set()
    for _ in range(60):
        data = bytearray(elf(SECTIONS, SYMBOLS))
        for _ in range(3):
            data[rng.randrange(4, len(data))] = rng.choice([0, 1, 0x80, 0xFF])
        status, _, errors = command("disasm", toy, *ON, stdin=bytes(data))
        assert errors.count("\n") == (status > 0)
        statuses.add(status)
    assert statuses >= {0, 2}


SOURCE = """
first: mov #0x1234, r5
again: dec r5
       jne again
       .section .text.other, "ax"
other: add 2(r4), &512
       jmp other
"""


@needs_llvm
def test_an_object_file_is_listed_as_llvm_objdump_lists_it(command):
    llvm = LLVM.find("22")
    llvm.run("llvm-mc", "-triple=msp430", "-filetype=obj", "-o", "a.o", stdin=SOURCE)
    theirs = lines_of(
        llvm.run("llvm-objdump", "-d", "--no-show-raw-insn", "--no-leading-addr", "a.o")
    )
    status, output, _ = command("disasm", ROOT / "examples" / "msp430", "a.o")
    assert (status, [re.sub(r"^0{8}\w+ | ;.*", "", line) for line in lines_of(output)]) == (
        0,
        theirs,
    )
    assert re.findall(r" <(\w+)>\n", output) == ["again", "other"]
