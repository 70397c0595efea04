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
VECTOR = "vl vtype vstart"
# On `LATER`. A range is the rest of a group: any of it may be used, as `vtype` decides.
OF_LATER_EXTENSIONS = {
    "vadd.vv v1, v3, v5": (f"v1 v3 v5 {VECTOR}", "v1 vstart"),
    "vadd.vx v8, v4, a0, v0.t": (f"v8 v9-v15 v4 v5-v7 a0 v0 {VECTOR}", "v8 v9-v15 vstart"),
    "vmseq.vi v8, v3, 1": (f"v8 v3 {VECTOR}", "v8 vstart"),
    "vredsum.vs v8, v4, v16": (f"v8 v4 v5-v7 v16 {VECTOR}", "v8 vstart"),
    "vadc.vvm v1, v3, v5, v0": (f"v1 v3 v5 v0 {VECTOR}", "v1 vstart"),
    "vsmul.vv v1, v3, v5": (f"v1 v3 v5 vxrm vxsat vcsr {VECTOR}", "v1 vstart vxsat vcsr"),
    "vfadd.vf v1, v3, fa0": (f"v1 v3 fa0 frm {FLAGS} {VECTOR}", f"v1 vstart {FLAGS}"),
    "vfcvt.rtz.x.f.v v1, v3": (f"v1 v3 {FLAGS} {VECTOR}", f"v1 vstart {FLAGS}"),
    "vle8ff.v v1, (a0)": (f"v1 a0 {VECTOR}", "v1 vstart vl"),
    "vsseg3e8.v v4, (a0)": (f"v4 v5 v6 v7-v9 a0 {VECTOR}", "vstart"),
    "vl2re8.v v2, (a0)": ("a0 vstart", "v2 v3 vstart"),
    "vmv2r.v v2, v4": ("v4 v5 vtype vstart", "v2 v3 vstart"),
    "vsetvli a0, a1, e8, m1, ta, ma": ("a1", f"a0 {VECTOR}"),
    "vsetvli zero, zero, e8, m1, ta, ma": ("zero vl vtype", f"zero {VECTOR}"),
    "csrw vcsr, a0": ("a0", "zero vcsr vxrm vxsat"),
    "cm.push {ra, s0-s2}, -16": ("ra s0 s1 s2 sp", "sp"),
    "cm.popretz {ra, s0}, 16": ("sp", "ra s0 sp a0"),
    "cm.jalt 32": ("jvt", "ra"),
    "amocas.d a0, a2, (a4)": ("a0 a1 a2 a3 a4", "a0 a1"),
    "sd zero, 0(a0)": ("zero a0", ""),
    "mnret": ("mnepc mnstatus mstatus", "mnstatus mstatus"),
}
LATER = "rv32 +v,+zce,+zacas,+zilsd,+smrnmi,+zicbop"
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
LATER_FLOW = {
    "cm.push {ra}, -16": ("store", True),
    "cm.pop {ra}, 16": ("load", True),
    "cm.popret {ra}, 16": ("load return", False),
    "cm.jt 1": ("load branch", False),
    "cm.jalt 32": ("load call", True),
    "prefetch.w 0(a0)": ("load", True),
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


def test_the_later_extensions_use_the_registers_that_the_manuals_say():
    uses = OF_LATER_EXTENSIONS
    found = {n: [names(it.reads), names(it.writes)] for n, it in decoded(machine(LATER), uses)}
    assert found == {line: [set(each.split()) for each in both] for line, both in uses.items()}
    found = {
        n: (names(it.effects), it.falls_through) for n, it in decoded(machine(LATER), LATER_FLOW)
    }
    assert found == {line: (set(effects.split()), on) for line, (effects, on) in LATER_FLOW.items()}


def test_every_vector_instruction_reads_its_length_its_type_and_its_mask(sample):
    vectors = [(row["plain"], it) for row, it in sample if row["plain"][0] == "v"]
    assert len({text.split()[0] for text, _ in vectors}) > 660
    for text, it in vectors:
        expected = set() if re.match(r"vset|v(l|s|mv)\dr", text) else {"vl", "vtype"}
        assert names(it.reads) >= expected | ({"v0"} if text.endswith("v0.t") else set()), text


def test_every_float_operation_has_its_flags_and_its_rounding_mode(sample):
    never_raises = re.compile(
        r"(c\.)?f[ls][hwdq](sp)? |fli|fsgnj|fmv|fclass|fcvt\.(d\.w|q\.[wl])|fence"
    )
    floats = [(row["plain"], it) for row, it in sample if re.match(r"(c\.)?f", row["plain"])]
    assert len({text.split()[0] for text, _ in floats}) == 174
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
        orders = (
            "fence" in name
            or "inval.v" in name
            or "inval.g" in name
            or name.endswith((".aq", ".rl", ".aqrl"))
        )
        effects = names(it.effects)
        found = not it.falls_through, "trap" in effects, "barrier" in effects
        assert found == (stops, traps, orders), row
