"""The operands of the bundled sets against LLVM's texts, and edits against llvm-mc's bytes."""

import random
import re

import pytest

from measure.llvm import LLVM
from measure.subjects.isa.measure import CPUS
from measure.subjects.isa.views import codes_of
from tests.conformance import riscv_support
from tests.conformance.test_isa import machine, round_trips, some, stored
from tests.support import needs_llvm, reference
from tests.support.instructions import ADDRESS, bundled


def unclaimed(it, text):
    """Return what is left of LLVM's text without the operands and modifiers, in their order."""
    rest, left = text.partition(" ")[2], ""
    for operand in it.operands:
        before, found, rest = rest.partition(operand.text)
        assert found, (text, operand.text)
        left += before
    left += rest
    for each in (*(m.text for m in it.modifiers), *(o.mnemonic.name for o in it.operations[1:])):
        left = left.replace(each, "", 1)
    return re.sub(r"[ ,\[\]()]|::", "", left.replace(" | ", ""))


def one(cpu, line):
    return machine(cpu).pieces(machine(cpu).assemble([line]))[0]


@pytest.mark.parametrize("cpu", CPUS)
def test_amdgpus_operands_and_modifiers_make_up_llvms_text(cpu):
    rows = [row for name in ("cases", "spellings") for row in some(stored(name)[cpu], 250)]
    rows = round_trips(rows)
    pairs = zip(machine(cpu).pieces(codes_of(rows)), rows, strict=True)
    assert [row["text"] for it, row in pairs if unclaimed(it, row["text"])] == []


def test_riscvs_operands_make_up_llvms_text():
    words = [row for row in reference("riscv_text/words.jsonl") if row["plain"]]
    for ours, rows in riscv_support.by_machine(some(words, 3000)):
        pairs = zip(ours.pieces(codes_of(rows)), rows, strict=True)
        assert [row["plain"] for it, row in pairs if unclaimed(it, row["plain"])] == []


@pytest.mark.parametrize(
    ("cpu", "line", "expected"),
    [
        ("gfx942", "v_fma_f32 v0, -|v1|, s2, 0.5", "vdst:f32 src0:f32:neg:abs src1:f32 src2:f32"),
        (
            "gfx942",
            "v_addc_co_u32 v0, vcc, v1, v2, vcc",
            "vdst:b32 sdst:mask src0:b32 vsrc1:b32 src2:mask",
        ),
        ("gfx942", "v_cmp_lt_i16 vcc, v1, v2", "vdst:mask src0:i16 vsrc1:i16"),
        ("gfx942", "v_mov_b32_sdwa v0, sext(v1)", "vdst:b32 src0:b32:sext"),
        ("gfx942", "s_getreg_b32 s0, hwreg(HW_REG_MODE, 0, 4)", "sdst:b32 hwreg:None"),
        ("gfx942", "global_load_dword v1, v[2:3], off", "vdst:b32 vaddr:b64 saddr:None"),
        ("gfx1200", "v_cmp_lt_f16_e32 vcc_lo, v1, v2", "vdst:mask src0:f16 vsrc1:f16"),
        ("gfx1200", "v_pk_add_f16 v0, v1, v2", "vdst:v2f16 src0:v2f16 src1:v2f16"),
    ],
)
def test_roles_types_and_modifiers(cpu, line, expected):
    found = (":".join([o.role, str(o.type), *o.modifiers]) for o in one(cpu, line).operands)
    assert " ".join(found) == expected


# Each number comes back as it was typed.
@pytest.mark.parametrize(
    ("cpu", "line", "number"),
    [
        ("gfx942", "s_movk_i32 s0, {}", -3),
        ("gfx942", "s_cmpk_lt_i32 s0, {}", -3),
        ("gfx942", "s_cmpk_lt_u32 s0, {}", 65533),
        ("gfx942", "s_branch {}", -3),
        ("gfx942", "s_add_i32 s0, s1, {}", -100),
        ("gfx942", "s_and_b32 s0, s1, {}", 0xFFFFFF00),
        ("gfx942", "s_load_dword s0, s[2:3], {}", -16),
        ("gfx942", "v_cvt_f32_i32 v0, {}", -100),
        ("gfx942", "v_cvt_f16_i16 v0, {}", -100),
        ("gfx942", "v_mov_b32 v0, {}", -1),
        ("gfx942", "v_rcp_f32 v0, {}", -2.5),
        ("gfx942", "v_rcp_f32 v0, {}", -4.0),
        ("gfx942", "v_rcp_f16 v0, {}", 2.5),
        ("gfx942", "v_rcp_f64 v[0:1], {}", 2.5),
        ("gfx942", "v_fmaak_f32 v0, v1, v2, {}", 2.5),
        ("gfx1200", "s_add_f32 s0, s1, {}", 2.5),
        ("gfx1200", "s_barrier_wait {}", -1),
        ("gfx1200", "v_cndmask_b32_e64 v0, v1, {}, s0", 0x12345678),
        ("gfx1250", "v_rcp_f64 v[0:1], {}", 0.1),
        ("gfx1250", "v_rcp_bf16 v0, {}", 2.5),
    ],
)
def test_a_constant_has_its_sign_and_knows_if_it_is_a_float(cpu, line, number):
    operands = one(cpu, line.format(number)).operands
    [constant] = [each for each in operands if isinstance(each, machine(cpu).isa.Constant)]
    found = constant.value if constant.as_float is None else constant.as_float
    assert repr(found) == repr(number)


@pytest.mark.parametrize(
    ("cpu", "line", "expected"),
    [
        ("gfx942", "s_waitcnt vmcnt(35) lgkmcnt(2)", {"vmcnt": 35, "lgkmcnt": 2}),
        ("gfx1100", "s_waitcnt vmcnt(63)", {"vmcnt": 63, "expcnt": 7, "lgkmcnt": 63}),
        ("gfx1200", "s_wait_kmcnt 3", {"kmcnt": 3}),
        ("gfx1200", "s_wait_loadcnt_dscnt 0x102", {"simm16": 0x102, "loadcnt": 1, "dscnt": 2}),
        (
            "gfx1200",
            "s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT)",
            {"instid0": 2, "instskip": 1},
        ),
    ],
)
def test_counters_are_readable_by_name(cpu, line, expected):
    it = one(cpu, line)
    assert {each.role: each.value for each in (*it.operands, *it.modifiers)} == expected


def test_both_operations_of_a_vopd_are_visible():
    it = one("gfx1100", "v_dual_mul_f32 v4, v1, v9 :: v_dual_add_f32 v7, v2, v3")
    found = [(each.mnemonic.name, *(o.name for o in each.operands)) for each in it.operations]
    assert found == [("v_dual_mul_f32", "v4", "v1", "v9"), ("v_dual_add_f32", "v7", "v2", "v3")]


def moved(register):
    """Return the name of the registers four further on, or four back."""
    step = 4 if register.first % 8 < 4 else -4
    return re.sub(r"\d+", lambda number: str(int(number[0]) + step), register.name)


@needs_llvm
@pytest.mark.parametrize("cpu", ["gfx803", "gfx950", "gfx1030", "gfx1100", "gfx1250"])
def test_a_replaced_register_gives_the_bytes_of_the_edited_text(cpu):
    draw, rows, edits, lines = (
        random.Random(0),
        round_trips(some(stored("cases")[cpu], 250)),
        [],
        [],
    )
    for row, it in zip(rows, machine(cpu).decode(codes_of(rows)), strict=True):
        places = [
            at
            for at, each in enumerate(it.operands)
            if re.fullmatch(r"[sva][\[\d].*", getattr(each, "name", ""))
            and row["text"].count(each.name) == 1
        ]
        if places:
            old = it.operands[at := draw.choice(places)]
            edits.append((it.data, at, old.text.replace(old.name, moved(old))))
            lines.append(row["text"].replace(old.name, moved(old)))
    answers = zip(
        lines, machine(cpu).replace(edits), LLVM.find("22").assemble(cpu, lines), strict=True
    )
    taken = [each for each in answers if not isinstance(each[2], str)]
    assert len(taken) > 50
    assert [(line, ours) for line, ours, theirs in taken if ours != bytes.fromhex(theirs[1])] == []


@needs_llvm
@pytest.mark.parametrize(
    ("cpu", "line", "role", "old", "new"),
    [
        ("gfx1100", "v_dual_mul_f32 v4, v1, v9 :: v_dual_add_f32 v7, v2, v3", "vdsty", "v7", "v5"),
        (
            "gfx900",
            "v_mov_b32_sdwa v8, v16 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE",
            "vdst",
            "v8",
            "v9",
        ),
        (
            "gfx1200",
            "buffer_atomic_add_u32 v8, off, s[8:11], s3 th:TH_ATOMIC_RETURN",
            "vdata",
            "v8",
            "v9",
        ),
        (
            "gfx1200",
            "s_load_b32 s0, s[2:3], 0 th:TH_LOAD_LU scope:SCOPE_SE",
            "th",
            "th:TH_LOAD_LU",
            "th:TH_LOAD_NT",
        ),
        (
            "gfx900",
            "v_pk_add_f16 v2, v1, v3 op_sel_hi:[1,0]",
            "op_sel_hi",
            "op_sel_hi:[1,0]",
            "op_sel_hi:[0,1]",
        ),
        ("gfx1030", "v_max3_u16 v2, v1, v3, v4 op_sel:[1,0,0,1]", "op_sel", "op_sel:[1,0,0,1]", ""),
        ("gfx1030", "v_mov_b32_dpp v1, v2 dpp8:[0,1,2,3,4,5,6,7] fi:1", "fi", "fi:1", ""),
        ("gfx803", "s_load_dword s1, s[2:3], 0x10", "offset", "0x10", "s4"),
        ("gfx942", "v_add_f32 v0, v1, v2", "src0", "v1", "2.5"),
        ("gfx942", "s_waitcnt vmcnt(1) lgkmcnt(2)", "vmcnt", "vmcnt(1)", "vmcnt(0)"),
    ],
)
def test_an_edit_changes_nothing_else(cpu, line, role, old, new):
    before, after = LLVM.find("22").assemble(cpu, [line, line.replace(old, new)])
    assert machine(cpu).replace([(bytes.fromhex(before[1]), role, new)]) == [
        bytes.fromhex(after[1])
    ]


def test_each_direct_branch_of_riscv_can_be_given_another_target():
    # LLVM's own targets show that these bytes go where `target` says.
    rows = [row for row in reference("riscv_text/uses.jsonl") if row.get("target") is not None]
    for ours, branches in riscv_support.by_machine(rows):
        found = [it for it in ours.decode(codes_of(branches)) if it.mnemonic.name != "jalr"]
        elsewhere = ours.retarget([(it.data, ADDRESS + 10) for it in found])
        assert {it.target for it in ours.decode(elsewhere)} == {ADDRESS + 10}
        back = ours.retarget([(code, it.target) for code, it in zip(elsewhere, found, strict=True)])
        assert back == [it.data for it in found]


def test_a_forgotten_literal_does_not_make_another_form():
    [found] = machine("gfx1100").encode_strictly(
        [("v_add_f32", {"vdst": 1, "src0": 255, "vsrc1": 2})]
    )
    assert found.reason == "literal is not given"


def test_what_is_not_modelled_is_not_called_unknown():
    assert machine("gfx700").diagnose([bytes.fromhex("000081bf")]) == ["NOT_MODELLED"]


def test_a_long_unknown_instruction_is_not_called_truncated():
    codes = [bytes.fromhex("9f8aeee1b715"), bytes.fromhex("9f8aeee1b7")]
    assert bundled("riscv").on("rv64").diagnose(codes) == ["UNKNOWN", "TRUNCATED"]
