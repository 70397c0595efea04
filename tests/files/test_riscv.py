"""RISC-V's files with no flags, against llvm-objdump 22."""

import re
from pathlib import Path

import pytest

from measure.llvm import run
from tests.files.support import assembled, linked, needs_tools, read, texts

pytestmark = needs_tools
PROGRAM = """
extern int other(int);
long count(long *p, long n) {
  long s = 0;
  while (n--) s += __builtin_popcountl(p[s & 7]) * n;
  return s;
}
void scale(float *restrict a, float *restrict b, int n) {
  for (int i = 0; i < n; i++) a[i] *= b[i] + 1;
}
int pick(int n) { return n > 3 ? other(n) + 1 : n; }
"""


def compiled(march, *flags):
    target = "riscv32" if "rv32" in march else "riscv64"
    options = ["-target", target, f"-march={march}", "-O3", "-c", "-fPIC", *flags]
    run("clang-22", *options, "-x", "c", "-", "-o", "a.o", stdin=PROGRAM)
    return "a.o"


def objdump(file):
    """Return the size, the mnemonic and any target at each address."""
    listing = run("llvm-objdump-22", "-d", file)
    found = re.findall(r"^ *(\w+): (\w+) +\t(\S+)(?:.*?0x(\w+) <)?", listing, re.M)
    return {
        int(a, 16): (len(b) // 2, name, int(to, 16) if to else None) for a, b, name, to in found
    }


@pytest.mark.parametrize(
    ("march", "revision"),
    [
        ("rv64gc", "rv64gc"),
        ("rv32gc", "rv32gc"),
        ("rv32imac", "rv32"),
        ("rv64g_zba_zbb", "rv64gc"),
        ("rva22u64", "rva22u64"),
        ("rva23u64", "rva23u64"),
        ("rv32imafd_zce", "rv32gc"),
        ("rv32im_zdinx_zclsd", "rv32"),
    ],
)
def test_compiled_code_lists_as_in_llvm(rows, march, revision):
    for file in (compiled(march), linked("a.o")):
        found = rows("riscv", file)
        ours = {row["address"]: (row["size"], row["mnemonic"] or "<unknown>") for row in found}
        assert ours == {address: each[:2] for address, each in objdump(file).items()}
        assert {row["revision"] for row in found} == {revision}
    targets = {row["address"]: row["target"] for row in found if row["target"]}
    assert targets and targets == {address: objdump(file)[address][2] for address in targets}


def test_what_is_not_modelled_is_skipped_whole_and_named_once(rows, command):
    text = '.attribute arch, "rv64gcv_xtheadba"\nth.addsl a0, a1, a2, 1\nret'
    objects = (assembled(text, name, cpu="riscv64") for name in ("a.o", "b.o"))
    run("llvm-ar-22", "rc", "two.a", *objects)
    found = rows("riscv", "a.o", status=1, says="not modelled")
    assert [(row["size"], row["mnemonic"]) for row in found] == [(4, None), (2, "ret")]
    assert re.findall("not modelled: (.*)", command("disasm", "riscv", "two.a")[2]) == ["xtheadba"]


def test_extensions_that_exclude_each_other_are_named_until_one_is_dropped(rows, command):
    file = assembled('.attribute arch, "rv32imafdc_zcmop"\nc.fsdsp fa0, 0(sp)', cpu="riscv32")
    Path(file).write_bytes(read(file).replace(b"zcmop1p0", b"zcmp01p0"))
    status, _, said = command("disasm", "riscv", file)
    assert (status, "'zcmp' excludes" in said) == (2, True)
    for flag in ("--features=-zcmp", "--on=rv32imafdc"):
        assert texts(rows("riscv", file, flag)) == {0: "fsd fa0, 0(sp)"}


def test_a_file_for_sixteen_registers_has_no_others(rows):
    file = assembled('.attribute arch, "rv32e"\nmv a0, a5\n.insn 0x00080513', cpu="riscv32")
    assert [each[1] for each in objdump(file).values()] == ["mv", "<unknown>"]
    assert [row["mnemonic"] for row in rows("riscv", file, status=1, says="rv32")] == ["mv", None]


def test_an_extension_that_the_file_lacks_is_off_until_it_is_asked_for(rows):
    file = assembled('.attribute arch, "rv64i"\n.insn 0x02b50533', cpu="riscv64")
    assert objdump(file)[0][1] == "<unknown>"
    assert rows("riscv", file, status=1, says="no instruction")[0]["kind"] == "unknown"
    assert rows("riscv", file, "--features", "+m")[0]["text"] == "mul a0, a0, a1"
    assert rows("riscv", file, "--on", "rv64gc", says="is read as rv64gc")[0]["mnemonic"] == "mul"


def test_without_attributes_the_class_and_the_flags_decide(rows):
    file = assembled("flw fa0, 8(a0)", "a.o", "-mattr=+f,+c", cpu="riscv32")
    assert rows("riscv", file)[0]["text"] == "flw fa0, 8(a0)"
    assert not rows("riscv", file, "--on", "rv64gc", status=2, says="'a.o' is for rv32gc")
    assert rows("riscv", file, "--on", "rv32", status=1, says="no instruction of rv32")


def test_mapping_symbols_mark_data_and_extensions(rows):
    text = """
    .attribute arch, "rv64ic"
    f: j 1f
       .word 0x00130513
       .half 0x0013
    1: ret
    "$xrv64i2p1_zba1p0": .insn 0x20b52533
    "$x.1": .insn 0x20b52533
    """
    found = rows("riscv", assembled(text, cpu="riscv64"), status=1, says="1 place")
    assert [row["text"] for row in found] == [
        "j 8",
        ".byte 0x13, 0x05, 0x13, 0x00, 0x13, 0x00",
        "ret",
        "sh1add a0, a0, a1",
        "<unknown>",
    ]


@pytest.mark.parametrize(
    ("features", "text"), [("+d,+zcmp", "cm.push {ra}, -16"), ("+f,+zclsd", "c.ld a0, 8(a2)")]
)
def test_what_takes_the_place_of_a_compressed_float_is_read_as_itself(rows, features, text):
    file = assembled(
        text, "a.o", f"-mattr={features}", "-riscv-add-build-attributes", cpu="riscv32"
    )
    assert texts(rows("riscv", file, "--no-aliases")) == {0: text}


def test_a_relocated_branch_goes_where_the_linker_will_send_it(rows):
    text = ".globl f, g\nf: nop\njal g\njal elsewhere\ncall g\ng: ret"
    found = rows("riscv", assembled(text, "a.o", "-mattr=+relax", cpu="riscv64"))
    assert [row["target"] for row in found] == [None, 20, None, None, None, None]
    named = [(it["type"], it["symbol"]) for row in found for it in row["relocations"]]
    assert named == [("R_RISCV_JAL", "g"), ("R_RISCV_JAL", "elsewhere"), ("R_RISCV_CALL_PLT", "g")]


def test_without_section_headers_the_tables_in_a_segment_are_data(rows):
    run(
        "ld.lld-22",
        "-shared",
        "--no-rosegment",
        "--eh-frame-hdr",
        compiled("rv64gc_zbb", "-funwind-tables"),
        "-o",
        "a.so",
    )
    run("llvm-objcopy-22", "--strip-sections", "a.so", "bare.so")
    found = rows("riscv", "bare.so", says="has no section headers")
    # The zeros between two sections now lie in the segment.
    assert texts(row for row in found if row["text"] != "unimp") == texts(rows("riscv", "a.so"))
    assert "cpop" in {
        row["mnemonic"] for row in rows("riscv", "bare.so", "--symbol", "count", says="no section")
    }


@pytest.mark.parametrize("is_cut", [False, True])
def test_a_stripped_file_may_have_lost_its_attributes(rows, is_cut):
    file = linked(compiled("rv64gc"))
    data, at = bytearray(read(file)), read(file).index(b"riscv\0") - 5
    data[40:48], data[60:64] = bytes(8), bytes(4)
    data[at:] = b"" if is_cut else bytes(len(data) - at)
    assert texts(rows("riscv", file)).items() <= texts(rows("riscv", stdin=bytes(data))).items()


def test_a_table_of_jumps_is_data_though_its_section_is_executable(rows):
    file = assembled('.section .riscv.jvt,"ax"\n.word 0x00130513', cpu="riscv32")
    run("llvm-objcopy-22", "--strip-all", file)
    assert [row["kind"] for row in rows("riscv", file)] == ["data"]


def test_more_sections_than_a_header_can_count(rows):
    count = 65_300
    text = "".join(
        f'.section .t{n},"ax"\n.type f{n},@function\nf{n}: li a0, {n % 2000}\n'
        for n in range(count)
    )
    [found] = rows("riscv", assembled(text, cpu="riscv64"), "--symbol", f"f{count - 1}")
    assert (found["section"], found["text"]) == (f".t{count - 1}", "li a0, 1299")


def test_raw_bytes_lie_where_they_are_placed(rows):
    [found] = rows("riscv", "--on", "rv64gc", "--address", "0x8000", stdin=bytes.fromhex("11a0"))
    assert (found["address"], found["text"], found["target"]) == (0x8000, "j 4", 0x8004)
    assert not rows("riscv", "--on", "rv64gc", "--list", stdin=b"\1\0", status=2, says="raw bytes")
