"""What AMDGPU's assembler refuses and takes beside printed text, against llvm-mc."""

import random

import pytest

from measure.llvm import attempt
from tests.conformance.test_isa import answers, machine
from tests.fuzz.amdgpu_against_llvm import (
    llvms,
    respelt,
    stored_lines,
    verdicts,
    with_other_registers,
)
from tests.support import needs_llvm

pytestmark = needs_llvm
CPUS = ["gfx803", "gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200", "gfx1250"]
ONE = "the constant bus carries one scalar register or literal"
TWO = "the constant bus carries two scalar registers or literals"
BROKEN = [
    ("gfx942", "v_add_f32 v0, s0, s1", f"{ONE}: s0, s1"),
    ("gfx942", "v_cndmask_b32 v0, s0, v1, vcc", f"{ONE}: s0, vcc"),
    ("gfx900", "v_madak_f32 v0, s0, v1, 0x1234", f"{ONE}: s0, 0x1234"),
    ("gfx900", "v_div_fmas_f32 v0, s0, v1, v2", f"{ONE}: s0, vcc"),
    ("gfx803", "v_movreld_b32 v0, s0", f"{ONE}: s0, m0"),
    ("gfx900", "v_writelane_b32 v0, s0, s1", f"{ONE}: s0, s1"),
    ("gfx1030", "v_fma_f32 v0, s0, s1, 1.5", f"{TWO}: s0, s1, 0x3fc00000"),
    ("gfx1030", "v_lshlrev_b64 v[0:1], s0, s[2:3]", f"{ONE} for a shift of 64 bits: s0, s[2:3]"),
    (
        "gfx1100",
        "v_dual_add_f32 v0, v4, v1 :: v_dual_add_f32 v1, v8, v2",
        "the first sources of both halves must differ modulo 4: v4, v8",
    ),
    (
        "gfx1100",
        "v_dual_fmac_f32 v0, v4, v1 :: v_dual_fmamk_f32 v1, v5, 0x1234, v2",
        "the third sources of both halves must differ modulo 2: v0, v2",
    ),
    (
        "gfx1250",
        "v_dual_add_f64 v[0:1], v[4:5], v[8:9] :: v_dual_mov_b32 v1, v2",
        "the two results must lie apart: v[0:1], v1",
    ),
    (
        "gfx942",
        "v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[8:23]",
        "a result of more than four registers is its addend, or lies apart from it: "
        "a[0:15], a[8:23]",
    ),
    (
        "gfx900",
        "v_subrev_f32 v0, lds_direct, v1",
        "an instruction with reversed sources cannot read lds_direct: src_lds_direct",
    ),
    (
        "gfx900",
        "v_pk_lshlrev_b16 v0, lds_direct, v1",
        "an instruction with reversed sources cannot read lds_direct: src_lds_direct",
    ),
    (
        "gfx1100",
        "v_add_f16 v0.l, v1, v2.h",
        "all 16-bit operands name their half, or none does: v0.l, v1.l, v2.h",
    ),
    (
        "gfx1100",
        "v_lshlrev_b16 v114, s12, v150 op_sel:[0,0,1]",
        "all 16-bit operands name their half, or none does: v114.h, v150.l",
    ),
    (
        "gfx803",
        "v_mac_f32_sdwa v1, v2, v3 dst_sel:WORD_1",
        "an instruction that adds to its result needs dst_sel:DWORD: v1",
    ),
    (
        "gfx1030",
        "v_add_co_ci_u32 v0, v1, v2, vcc_lo",
        "a carry in and a carry out are both named, or neither is: vcc_lo, vcc_lo",
    ),
    (
        "gfx1250",
        "v_pk_add_f32 v[0:1], s[0:1], v[2:3]",
        "op_sel and op_sel_hi must take the low half of a scalar source: s[0:1]",
    ),
    (
        "gfx1250",
        "v_fma_f64 v[4:5], v[2:3], v[6:7], lit64(0x123456789abcdef0)",
        "VOP3 has no room for a literal of 64 bits: 0x123456789abcdef0",
    ),
]
DPP = "quad_perm:[0,1,2,3]"
# Each line is legal with the first of two texts, and not with the second.
NEAR_MISSES = [
    ("gfx900", "v_add_u16_sdwa v1, v2, {}", "0.5", "0.15915494"),
    ("gfx900", "v_add_u16_{} v1, v2, 0.15915494", "e64", "sdwa"),
    ("gfx1200", "v_ldexp_f16_e64_dpp v1, v2, {} " + DPP, "0.5", "0.15915494"),
    ("gfx900", "v_ldexp_f16_sdwa v1, v2, sext({})", "s1", "1"),
    ("gfx900", "v_readfirstlane_b32 {}, v1", "vcc_lo", "src_shared_base"),
    ("gfx1200", "v_s_rcp_f32 {}, s0", "s1", "src_private_limit"),
    ("gfx1030", "v_interp_p1lv_f16 v1, v1, attr0.x, -{}", "v2", "src_scc"),
    ("gfx1200", "v_fma_mix_f32_e64_dpp v1, v2, {}, v4 " + DPP, "v3", "src_scc"),
    ("gfx900", "v_writelane_b32 v1, {}, 1", "m0", "src_lds_direct"),
    ("gfx1100", "v_ashrrev_i16 {}, s26 op_sel:[1,1,1]", "v80.h, v254.h", "v80, v254"),
    ("gfx1100", "v_cvt_f32_f16_e64 v1, {} op_sel:[0,0]", "s2", "v2"),
    ("gfx1100", "{} op_sel:[1,0,0]", "v_add_nc_u16 v1, v2, v3", "v_add_f16_e64 v1, v2, v3"),
]
# What LLVM prints and does not assemble.
ONLY_PRINTED_BY_LLVM = [
    ("gfx900", "v_add_u16_e32 v1, lit(0x3f800000), v2"),
    ("gfx1030", "v_pk_fmac_f16 v10, lit(0x0), v76"),
    ("gfx1100", "v_add_f64 v[0:1], |0x40450000|, v[2:3]"),
    ("gfx1100", "v_fmac_f16_e64 v1.h, v2.l, v3.l op_sel:[0,0,0,1]"),
    ("gfx1200", "v_wmma_bf16_16x16x16_bf16 v[10:13], v[43:46], v[76:79], 0.15915494"),
    ("gfx1200", "v_dot2_f32_bf16_e64_dpp v1, v2, 0.15915494, v3 dpp8:[0,1,2,3,4,5,6,7]"),
    ("gfx1250", "v_dual_dot2acc_f32_f16 v20, 0.5, v76 :: v_dual_mov_b32 v30, v175"),
]
TAKEN = {
    "gfx900": ["v_add_f32 v0, s0, s0", "v_writelane_b32 v0, s0, m0", "v_mov_b32 v0, src_vccz"],
    "gfx942": [
        *("v_add_f32 v0 v1 v2", "s_mov_b32 s0, s1,", "v_mov_b32 v0, +1", "v_mov_b32 v0 +1"),
        *("v_mov_b32 v0, 1e0", "v_mov_b32 v0, 010", "v_mov_b32 v[010], 0777", "s_nop +3"),
        *("s_mov_b64 [s0,s1], [exec_lo, exec_hi]", "v_add_f64 [v0,v1], -[v2,v3], |[s0,s1]|"),
        "v_mfma_f32_4x4x1_16b_f32 acc[0:3], v0, v1, acc[0:3]",
        "global_load_dword v0, v[0:1], off inst_offset:16",
    ],
    "gfx1100": [
        *(f"v_mul_f32 v3, {x}, v4" for x in ("0.15915494309189532", "0.99999999999", "0.0e0")),
        *(f"v_add_f16 v3.l, {x}, v4.l" for x in ("0.1592", "1.0001", "-5e-1", "1.001")),
        *(f"v_add_f64 v[2:3], {x}, v[4:5]" for x in ("lit(42.0)", "lit(1.0)", "lit(0.0)", "4e0")),
        *("v_add_nc_u16 v0.l, 1e0, v1.l", "v_pk_add_f16 v0, 2.0001, v1", "s_mov_b64 s[0:1], 1e0"),
        "v_fmac_f16_e64 v1.h, v2.h, v3.l op_sel:[1,0,1,1]",
    ],
    "gfx1200": ["s_add_u64 s[8:9], s[10:11], 16", "s_sub_u64 s[8:9], s[10:11], 16"],
}


@pytest.mark.parametrize(("cpu", "line", "reason"), BROKEN)
def test_a_refusal_says_which_rule_and_which_operands(cpu, line, reason):
    assert llvms(cpu, [line]) == [None]
    assert machine(cpu).assemble([line])[0].reason == reason


@pytest.mark.parametrize(("cpu", "line", "right", "wrong"), NEAR_MISSES)
def test_a_value_is_refused_where_llvm_refuses_it(cpu, line, right, wrong):
    lines = [line.format(right), line.format(wrong)]
    expected = llvms(cpu, lines)
    assert list(map(bool, expected)) == [True, False]
    assert list(verdicts(lines, machine(cpu).assemble(lines), expected)) == []


@pytest.mark.parametrize(("cpu", "line"), ONLY_PRINTED_BY_LLVM)
def test_what_llvm_prints_and_refuses_is_assembled(cpu, line):
    assert llvms(cpu, [line]) == [None]
    (code,) = machine(cpu).assemble([line])
    options = "-triple=amdgcn", f"-mcpu={cpu}", "-disassemble"
    done = attempt("llvm-mc-22", *options, stdin=" ".join(map(hex, code)))
    assert (done.returncode, done.stdout.splitlines()[-1].strip()) == (0, line)


@pytest.mark.parametrize("cpu", TAKEN)
def test_what_people_type(cpu):
    expected = llvms(cpu, TAKEN[cpu])
    assert all(expected)
    assert list(verdicts(TAKEN[cpu], machine(cpu).assemble(TAKEN[cpu]), expected)) == []


def test_a_missing_comma_does_not_cut_a_difference_in_two():
    found = machine("gfx942").assemble(["v_add_f32 v0, 4 -1", "v_add_f32 v0, 4+1", "s_nop 1,,"])
    assert not any(isinstance(each, bytes) for each in found)


def differences(cpu, change, start, count):
    draw = random.Random(cpu)
    source = [line for line in stored_lines(answers(), cpu) if line.startswith(start)]
    lines = [change(line, draw) for line in draw.choices(source, k=count)]
    expected = llvms(cpu, lines)
    assert sum(map(bool, expected)) > count / 3
    return list(verdicts(lines, machine(cpu).assemble(lines), expected))


@pytest.mark.parametrize("cpu", CPUS)
def test_lines_with_other_registers(cpu):
    """LLVM also takes a few results that cannot be written, such as `src_scc`."""
    found = differences(cpu, with_other_registers, "v_", 1200)
    assert len([line for how, line in found if how == "taken"]) <= 1, found
    assert [line for how, line in found if how != "taken" and "// expected" not in line] == []


@pytest.mark.parametrize("cpu", CPUS)
def test_lines_as_people_type_them(cpu):
    assert [each for each in differences(cpu, respelt, "", 300) if each[0] != "taken"] == []
