"""What an analysis of RISC-V code relies on, and LLVM's tables leave out.

The values follow the manuals' chapters on Zicsr, F, A, fences, traps and debugging.
"""

import re

import pytest

from tests.conformance.riscv_support import by_machine, machine
from tests.support import reference

FLAGS = "fflags fcsr"
# What each line reads, and what it writes.
USES = {
    "csrrw a0, mscratch, a1": ("mscratch a1", "a0 mscratch"),
    "csrw mscratch, a1": ("a1", "zero mscratch"),
    "csrwi mscratch, 0": ("", "zero mscratch"),
    "csrr a0, mscratch": ("mscratch zero", "a0"),
    "csrrci a0, mscratch, 0": ("mscratch", "a0"),
    "csrs mscratch, a1": ("mscratch a1", "zero mscratch"),
    "csrrsi a0, mscratch, 1": ("mscratch", "a0 mscratch"),
    "csrrw a0, 0x7c0, a1": ("a1 unnamed_csrs", "a0 unnamed_csrs"),
    "csrwi 0x7c0, 1": ("unnamed_csrs", "zero unnamed_csrs"),
    "csrr a0, 0x7c0": ("zero unnamed_csrs", "a0"),
    "frcsr a0": ("zero fcsr fflags frm", "a0"),
    "fscsr a0": ("a0", "zero fcsr fflags frm"),
    "csrs fcsr, a0": ("a0 fcsr fflags frm", "zero fcsr fflags frm"),
    "frflags a0": ("zero fflags fcsr", "a0"),
    "fsflags a0": ("a0 fcsr", "zero fflags fcsr"),
    "frrm a0": ("zero frm fcsr", "a0"),
    "fsrmi 1": ("fcsr", "zero frm fcsr"),
    "fsrm a0, a1": ("a1 frm fcsr", "a0 frm fcsr"),
    "csrwi vxrm, 1": ("vcsr", "zero vxrm vcsr"),
    "csrci sstatus, 2": ("sstatus mstatus", "zero sstatus mstatus"),
    "csrw sie, a0": ("a0 mie", "zero sie mie"),
    "csrr a0, sip": ("zero sip mip", "a0"),
    "rdcycle a0": ("zero cycle mcycle", "a0"),
    "csrr a0, hpmcounter31": ("zero hpmcounter31 mhpmcounter31", "a0"),
    "csrr a0, sireg6": ("zero sireg6 siselect", "a0"),
    "csrw tdata1, a0": ("a0 tdata1 tselect", "zero tdata1"),
    "fadd.s fa0, fa1, fa2": (f"fa1 fa2 frm {FLAGS}", f"fa0 {FLAGS}"),
    "fadd.s fa0, fa1, fa2, rtz": (f"fa1 fa2 {FLAGS}", f"fa0 {FLAGS}"),
    "fcvt.d.w fa0, a1, dyn": ("a1 frm fcsr", "fa0"),
    "sret": ("sepc sstatus mstatus hstatus", "sstatus mstatus hstatus"),
    "dret": ("dpc dcsr mstatus", "mstatus"),
}
ON_ONE_WIDTH = {
    "rv32gc": {
        "mret": ("mepc mstatus mstatush tcontrol", "mstatus mstatush tcontrol"),
        "rdinstreth a0": ("zero instreth minstreth", "a0"),
    },
    "rv64gc": {"mret": ("mepc mstatus tcontrol", "mstatus tcontrol")},
}
# The effects of each line, and whether it falls through.
FLOW = {
    "beq a0, a1, 8": ("branch", True),
    "c.bnez a0, 8": ("branch", True),
    "j 0x10000": ("branch", False),
    "c.j 8": ("branch", False),
    "jr 4(a0)": ("branch", False),
    "c.jr a0": ("branch", False),
    "jal 0x10000": ("call", True),
    "jal t0, 8": ("call", True),
    "jalr 4(a0)": ("call", True),
    "jalr t0, 0(ra)": ("call", True),
    "c.jal 8": ("call", True),
    "c.jalr a0": ("call", True),
    "jr 4(ra)": ("return", False),
    "c.jr ra": ("return", False),
    "c.jr t0": ("return", False),
    "sret": ("return", False),
    "mret": ("return", False),
    "dret": ("return", False),
    "ecall": ("trap", True),
    "c.ebreak": ("trap", True),
    "c.unimp": ("trap", False),
    "wfi": ("", True),
    "lr.w a0, (a1)": ("load", True),
    "lr.w.aq a0, (a1)": ("load barrier", True),
    "sc.w.rl a0, a2, (a1)": ("store barrier", True),
}


def decoded(ours, lines):
    return zip(lines, ours.decode(ours.assemble(list(lines))), strict=True)


def names(things):
    return {each.name.lower() for each in things}


@pytest.fixture(scope="module")
def sample():
    """Every instruction on both widths, each with the text and the effects that LLVM gives it."""
    return [
        pair
        for ours, rows in by_machine(reference("riscv_text/uses.jsonl"))
        for pair in zip(rows, ours.decode([bytes.fromhex(r["bytes"]) for r in rows]), strict=True)
    ]


@pytest.mark.parametrize("revision", ON_ONE_WIDTH)
def test_csrs_are_read_and_written_as_the_manuals_say(revision):
    uses = USES | ON_ONE_WIDTH[revision]
    found = {n: [names(it.reads), names(it.writes)] for n, it in decoded(machine(revision), uses)}
    assert found == {line: [set(each.split()) for each in both] for line, both in uses.items()}


def test_every_float_operation_has_its_flags_and_its_rounding_mode(sample):
    never_raises = re.compile(r"(c\.)?f[ls][wd]|fsgnj|fmv|fclass|fcvt\.d\.w|fence")
    floats = [(row["plain"], it) for row, it in sample if re.match(r"(c\.)?f", row["plain"])]
    assert len({text.split()[0] for text, _ in floats}) == 73
    for text, it in floats:
        flags = set() if never_raises.match(text) else {"fflags", "fcsr"}
        mode = {"frm", "fcsr"} if text.endswith("dyn") else set()
        used = [names(r for r in each if r.file.name == "csr") for each in (it.reads, it.writes)]
        assert used == [flags | mode, flags], text


def test_jumps_calls_returns_and_traps_are_told_apart():
    found = {n: (names(it.effects), it.falls_through) for n, it in decoded(machine("rv32gc"), FLOW)}
    assert found == {line: (set(effects.split()), on) for line, (effects, on) in FLOW.items()}


def test_nothing_else_stops_traps_or_orders(sample):
    for row, it in sample:
        name = row["plain"].split()[0].removeprefix("c.")
        jumps = "branch" in row["effects"] and not name.startswith("b")
        stops = jumps or "return" in row["effects"] or name == "unimp"
        traps = name in ("ecall", "ebreak", "unimp")
        orders = "fence" in name or name.endswith((".aq", ".rl", ".aqrl"))
        effects = names(it.effects)
        found = not it.falls_through, "trap" in effects, "barrier" in effects
        assert found == (stops, traps, orders), row
