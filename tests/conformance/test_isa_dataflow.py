"""What scalar, vector and packed instructions use, and where they go on.

The values are from AMD's pseudocode and manuals. LLVM's descriptions lack most of them.
"""

from functools import cache

import pytest

from tests.support.instructions import ADDRESS, bundled

WAVE64, HALVES, NO_HALVES = " +wavefrontsize64", " +real-true16", " -real-true16"
PRESERVE = "dst_unused:UNUSED_PRESERVE"
CARRY = "v_add_co_ci_u32_sdwa v0, vcc_lo, v1, v2, vcc_lo"
WMMA = "v[0:7], v[8:15], v[16:23], v[24:31]"

# A machine, a line, and whether the line reads the register of its result.
RESULTS = [
    ("gfx900", "s_cmov_b32 s0, s2", True),
    ("gfx1200", "s_cmov_b64 s[0:1], s[2:3]", True),
    ("gfx1030", "s_cmovk_i32 s0, 1", True),
    ("gfx900", "s_cselect_b32 s0, s2, s3", False),
    ("gfx900", "s_bitset1_b64 s[0:1], s2", True),
    ("gfx1200", "s_add_f16 s0, s2, s3", False),
    ("gfx1030", "s_subvector_loop_begin s0, 1", True),
    ("gfx1030", "s_subvector_loop_end s0, 1", True),
    ("gfx942", "v_pk_fmac_f16_e32 v0, v1, v2", True),
    ("gfx942", "v_pk_fmac_f16_e64 v0, v1, v2", True),
    ("gfx942", "v_pk_fmac_f16_sdwa v0, v1, v2", True),
    ("gfx1100", "v_pk_fmac_f16 v0, v1, v2", True),
    ("gfx803", "v_cvt_pkaccum_u8_f32 v0, v1, v2", True),
    ("gfx950", "v_ashr_pk_i8_i32 v0, v1, v2, v3", True),
    ("gfx942", "v_cvt_sr_fp8_f32 v0, v1, v2", True),
    ("gfx942", "v_cvt_pk_fp8_f32 v0, v1, v2", True),
    ("gfx950", "v_cvt_sr_f16_f32 v0, v1, v2", True),
    ("gfx900", "v_mad_mixhi_f16 v0, v1, v2, v3", True),
    ("gfx900", "v_mad_mix_f32 v0, v1, v2, v3", False),
    ("gfx900", "v_writelane_b32 v0, s1, 2", True),
    ("gfx1100", "v_permlane64_b32 v0, v1", True),
    ("gfx1100" + WAVE64, "v_permlane64_b32 v0, v1", False),
    ("gfx1100", f"v_wmma_f16_16x16x16_f16 {WMMA}", True),
    ("gfx1100", f"v_wmma_f32_16x16x16_f16 {WMMA}", False),
    ("gfx1200", "v_wmma_f16_16x16x16_f16 v[0:3], v[4:7], v[8:11], v[12:15]", False),
    # SDWA
    ("gfx803", f"v_mov_b32_sdwa v0, v1 dst_sel:BYTE_0 {PRESERVE}", True),
    ("gfx942", f"v_add_f16_sdwa v0, v1, v2 dst_sel:WORD_1 {PRESERVE}", True),
    ("gfx942", f"v_mov_b32_sdwa v0, v1 dst_sel:DWORD {PRESERVE}", False),
    ("gfx942", "v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_SEXT", False),
    ("gfx1030", "v_add_f16_sdwa v0, v1, v2 dst_sel:WORD_0 dst_unused:UNUSED_PAD", False),
    ("gfx1030", f"{CARRY} dst_sel:BYTE_3 {PRESERVE}", True),
    ("gfx1030", f"{CARRY} dst_sel:DWORD {PRESERVE}", False),
    # Results of 16 bits
    ("gfx803", "v_add_f16 v0, v1, v2", False),
    ("gfx803", "v_fma_f16 v0, v1, v2, v3", False),
    ("gfx803", "v_madak_f16 v0, v1, v2, 0x1234", False),
    ("gfx900", "v_add_f16_e32 v0, v1, v2", False),
    ("gfx900", "v_add_f16_e64 v0, v1, v2", False),
    ("gfx900", "v_fma_legacy_f16 v0, v1, v2, v3", False),
    ("gfx900", "v_fma_f16 v0, v1, v2, v3", True),
    ("gfx900", "v_madak_f16 v0, v1, v2, 0x1234", True),
    ("gfx942", "v_add_i16 v0, v1, v2 op_sel:[0,0,1]", True),
    ("gfx1030", "v_add_f16_e32 v0, v1, v2", True),
    ("gfx1030", "v_cvt_f16_f32_e64 v0, v1", True),
    ("gfx1030", "v_cvt_f32_f16 v0, v1", False),
    ("gfx1030", "v_pk_add_f16 v0, v1, v2", False),
    ("gfx1100" + NO_HALVES, "v_add_f16_e32 v0, v1, v2", True),
    ("gfx1100" + NO_HALVES, "v_add_f16_e64 v0, v1, v2", True),
    ("gfx1100", "v_add_f16 v0.h, v1.l, v2.l", True),
    ("gfx1200", "v_fmaak_f16 v0, v1, v2, 0x1234", True),
    ("gfx1200" + HALVES, "v_fma_f16 v0.l, v1.l, v2.l, v3.l", True),
    # Interpolation
    ("gfx900", "v_interp_p1_f32_e64 v0, v1, attr0.x", False),
    ("gfx900", "v_interp_p2_f32_e64 v0, v1, attr0.x", True),
    ("gfx803", "v_interp_p2_f16 v0, v1, attr0.x, v2", False),
    ("gfx900", "v_interp_p2_legacy_f16 v0, v1, attr0.x, v2", False),
    ("gfx900", "v_interp_p2_f16 v0, v1, attr0.x, v2", True),
    ("gfx1200", "v_interp_p2_f16_f32 v0, v1, v2, v3", True),
    ("gfx1200", "v_interp_p10_f16_f32 v0, v1, v2, v3", False),
]

# A machine, a line, all that it reads and all that it writes. `v*` is any register of `v`.
REGISTERS = [
    ("gfx900", "s_mov_b32 s0, src_scc", "src_scc scc", "s0"),
    ("gfx900", "s_mov_b32 s0, src_execz", "src_execz exec", "s0"),
    ("gfx1030", "s_mov_b32 s0, src_execz", "src_execz exec_lo", "s0"),
    ("gfx1030", "v_mov_b32 v0, src_vccz", "src_vccz vcc_lo exec", "v0"),
    ("gfx1030" + WAVE64, "v_mov_b32 v0, src_vccz", "src_vccz vcc exec", "v0"),
    ("gfx900", "v_mov_b32 v0, lds_direct", "src_lds_direct m0 exec", "v0"),
    ("gfx900", "s_movrels_b32 s0, s1", "s1 m0 s*", "s0"),
    ("gfx900", "s_movreld_b64 s[0:1], s[2:3]", "s[0:1] s[2:3] m0 s*", "s*"),
    ("gfx1030", "s_movrelsd_2_b32 s0, s1", "s0 s1 m0 s*", "s*"),
    ("gfx803", "v_movrels_b32 v0, v1", "v1 m0 exec v*", "v0"),
    ("gfx1030", "v_movreld_b32_sdwa v0, v1", "v0 v1 m0 exec v*", "v*"),
    ("gfx1200", "v_movrelsd_2_b32 v0, v1", "v0 v1 m0 exec v*", "v*"),
    ("gfx1100", "v_swaprel_b32 v0, v1", "v0 v1 m0 exec v*", "v0 v1 v*"),
    ("gfx908", "s_set_gpr_idx_on s0, gpr_idx(DST)", "s0 m0 mode v* a*", "m0 mode v* a*"),
    ("gfx908", "s_set_gpr_idx_off", "m0 mode v* a*", "mode v* a*"),
    ("gfx900", "s_cbranch_i_fork s[0:1], 1", "s[0:1] exec mode s*", "exec mode s*"),
    ("gfx900", "s_cbranch_join s0", "s0 exec mode s*", "exec mode"),
    ("gfx900", "s_setvskip s0, s1", "s0 s1 mode", "mode"),
    ("gfx900", "s_trap 2", "tba", "ttmp0 ttmp1"),
    ("gfx1030", "s_subvector_loop_end s0, 1", "s0 exec", "s0 exec"),
    # Masks of lanes
    ("gfx900", "s_and_saveexec_b64 s[0:1], vcc", "vcc exec", "s[0:1] exec scc"),
    ("gfx1030", "s_and_saveexec_b32 s0, vcc_lo", "vcc_lo exec_lo", "s0 exec_lo scc"),
    ("gfx1030", "s_andn2_wrexec_b32 s0, s1", "s1 exec_lo", "s0 exec_lo scc"),
    ("gfx1030", "v_cmp_eq_u32_e32 vcc_lo, v1, v2", "v1 v2 exec", "vcc_lo"),
    ("gfx1030", "v_cmpx_eq_u32_e32 v1, v2", "v1 v2 exec", "exec"),
    ("gfx900", "v_cmpx_eq_u32_e32 vcc, v1, v2", "v1 v2 exec", "vcc exec"),
    ("gfx900", "v_cmp_class_f32_sdwa s[0:1], v1, v2", "v1 v2 exec", "s[0:1]"),
    ("gfx1030", "v_cmp_class_f32_sdwa vcc_lo, v1, v2", "v1 v2 exec", "vcc_lo"),
    (
        *("gfx1100", "v_dual_cndmask_b32 v0, v1, v2 :: v_dual_mov_b32 v3, v4"),
        *("v1 v2 v4 vcc_lo exec", "v0 v3"),
    ),
    # Hardware registers
    ("gfx1030", "s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), s0", "s0 mode", "flat_scratch_hi mode"),
    (
        *("gfx1030", "s_setreg_imm32_b32 hwreg(HW_REG_FLAT_SCR_LO, 0, 8), 1"),
        *("flat_scratch_lo mode", "flat_scratch_lo mode"),
    ),
    ("gfx900", "s_getreg_b32 s0, hwreg(HW_REG_TBA_HI)", "tba_hi mode", "s0"),
    ("gfx900", "s_getreg_b32 s0, hwreg(HW_REG_STATUS)", "scc exec vcc mode", "s0"),
    ("gfx900", "s_getreg_b32 s0, hwreg(HW_REG_STATUS, 1, 8)", "mode", "s0"),
    ("gfx900", "s_setreg_b32 hwreg(HW_REG_STATUS), s0", "s0 scc mode", "scc mode"),
    ("gfx1200", "s_getreg_b32 s0, hwreg(HW_REG_WAVE_STATE_PRIV, 9, 1)", "scc mode", "s0"),
]

# A machine, a line, its effects, whether it falls through, and how far its target lies from it.
FLOW = [
    ("gfx900", "s_nop 0", "", True, None),
    ("gfx900", "s_branch -2", "branch", False, -4),
    ("gfx900", "s_cbranch_execz 3", "branch", True, 16),
    ("gfx900", "s_cbranch_i_fork s[0:1], 3", "branch", True, 16),
    ("gfx900", "s_cbranch_g_fork s[0:1], s[2:3]", "branch", True, None),
    ("gfx900", "s_cbranch_join s0", "branch", True, None),
    ("gfx1030", "s_subvector_loop_end s0, -3", "branch", True, -8),
    ("gfx900", "s_setpc_b64 s[4:5]", "branch", False, None),
    ("gfx900", "s_setpc_b64 s[30:31]", "branch return", False, None),
    ("gfx1250", "s_set_pc_i64 s[30:31]", "branch return", False, None),
    ("gfx900", "s_swappc_b64 s[30:31], s[4:5]", "call", True, None),
    ("gfx900", "s_call_b64 s[30:31], 3", "call", True, 16),
    ("gfx900", "s_rfe_b64 s[0:1]", "return", False, None),
    ("gfx900", "s_rfe_restore_b64 s[0:1], s2", "return", False, None),
    ("gfx900", "s_endpgm", "return exit", False, None),
    ("gfx1100", "s_endpgm_ordered_ps_done", "return exit", False, None),
    ("gfx1250", "s_endpgm_saved", "return exit", False, None),
    ("gfx1250", "s_add_pc_i64 64", "branch", False, 68),
    ("gfx1250", "s_add_pc_i64 -16", "branch", False, -12),
    ("gfx1250", "s_add_pc_i64 0x100", "branch", False, 0x108),
    ("gfx1250", "s_add_pc_i64 lit64(8)", "branch", False, 20),
    ("gfx1250", "s_add_pc_i64 lit64(-256)", "branch", False, -244),
    ("gfx1250", "s_add_pc_i64 lit64(0x80000000)", "branch", False, 2**31 + 12),
    ("gfx1250", "s_add_pc_i64 s[0:1]", "branch", False, None),
    ("gfx900", "s_trap 3", "trap", True, None),
    ("gfx1030", "s_code_end", "trap", False, None),
    ("gfx1030", "v_illegal", "trap", False, None),
    ("gfx900", "s_barrier", "barrier", True, None),
    ("gfx1200", "s_barrier_signal -1", "barrier", True, None),
    ("gfx1200", "s_barrier_wait 1", "barrier", True, None),
    ("gfx1030", "s_waitcnt_vscnt null, 0", "", True, None),
    ("gfx1250", "s_wait_asynccnt 0", "", True, None),
]


@cache
def machine(name):
    return bundled("amdgpu").on(*name.split())


def decoded(name, line):
    return machine(name).decode([machine(name).python.assemble(line)])[0]


def spelt(registers):
    return {f"{it.file.name}*" if it.access.ANY in it.access else it.name for it in registers}


def reads_its_result(it):
    result = it.operands[0]
    assert result in it.writes
    return any(result.overlaps(each) for each in it.reads)


@pytest.mark.parametrize(("name", "line", "is_read"), RESULTS)
def test_a_result_is_read_if_some_of_it_may_stay(name, line, is_read):
    assert reads_its_result(decoded(name, line)) == is_read


@pytest.mark.parametrize(
    "line", ["v_fma_legacy_f16 v0, v1, v2, v3", "v_interp_p2_legacy_f16 v0, v1, attr0.x, v2"]
)
def test_an_unprinted_bit_for_the_high_half_keeps_the_low_one(line):
    low = decoded("gfx900", line)
    code = int.from_bytes(low.data, "little") | 1 << 14
    [high] = machine("gfx900").decode([code.to_bytes(8, "little")])
    assert str(high) == str(low)
    assert (reads_its_result(low), reads_its_result(high)) == (False, True)


@pytest.mark.parametrize(("name", "line", "reads", "writes"), REGISTERS)
def test_registers_that_the_text_does_not_show(name, line, reads, writes):
    it = decoded(name, line)
    assert (spelt(it.reads), spelt(it.writes)) == (set(reads.split()), set(writes.split()))


@pytest.mark.parametrize(("name", "line", "effects", "falls_through", "distance"), FLOW)
def test_control_flow(name, line, effects, falls_through, distance):
    it = decoded(name, line)
    assert {effect.name.lower() for effect in it.effects} == set(effects.split())
    assert it.falls_through == falls_through
    assert it.target == (None if distance is None else ADDRESS + distance)


def test_a_32_bit_offset_has_its_sign_extended():
    """LLVM's assembler takes 64 bits for a negative offset, so this is given as bytes."""
    [it] = machine("gfx1250").decode([bytes.fromhex("ff4b80be00ffffff")])
    assert (str(it), it.target) == ("s_add_pc_i64 0xffffff00", ADDRESS + 8 - 256)
