# Branches, and what steers a wave.

records:
  - class: ScalarOperation
    set: {family: Control flow, effects: [branch]}
    columns: &columns [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [s_branch,                   label,            0x02, 0x02, 0x02, 0x20, 0x20,
         {falls_through: false, msb: cleared}]
      - [s_cbranch_scc0,             label,            0x04, 0x04, 0x04, 0x21, 0x21, {reads: [scc]}]
      - [s_cbranch_scc1,             label,            0x05, 0x05, 0x05, 0x22, 0x22, {reads: [scc]}]
      - [s_cbranch_vccz,             label,            0x06, 0x06, 0x06, 0x23, 0x23, {reads: [vcc]}]
      - [s_cbranch_vccnz,            label,            0x07, 0x07, 0x07, 0x24, 0x24, {reads: [vcc]}]
      - [s_cbranch_execz,            label,            0x08, 0x08, 0x08, 0x25, 0x25, {reads: [exec]}]
      - [s_cbranch_execnz,           label,            0x09, 0x09, 0x09, 0x26, 0x26, {reads: [exec]}]
      - [s_cbranch_cdbgsys,          label,            0x17, 0x17, 0x17, 0x27, null]
      - [s_cbranch_cdbguser,         label,            0x18, 0x18, 0x18, 0x28, null]
      - [s_cbranch_cdbgsys_or_user,  label,            0x19, 0x19, 0x19, 0x29, null]
      - [s_cbranch_cdbgsys_and_user, label,            0x1A, 0x1A, 0x1A, 0x2A, null]
      - [s_setpc_b64,                none_address,     0x1D, 0x1D, 0x20, 0x48, 0x48,
         {falls_through: false, msb: cleared, renamed: {gfx1250: s_set_pc_i64}}]
      - [s_add_pc_i64,               none_offset,      null, null, null, null, null,
         {gfx1250: 0x4B, falls_through: false, msb: cleared}]
      - [s_subvector_loop_begin,     rw32_label,       null, null, 0x1B, 0x16, null, {reads: [exec], writes: [exec]}]
      - [s_subvector_loop_end,       rw32_label,       null, null, 0x1C, 0x17, null, {reads: [exec], writes: [exec]}]

  # A fork may push one of its paths on a stack in the scalar registers, and a join may pop it. The mode
  # has the depth of that stack.
  - class: ScalarOperation
    set: {family: Control flow, effects: [branch], reads: [exec, mode, any s], writes: [exec, mode, any s]}
    columns: *columns
    rows:
      - [s_cbranch_i_fork, none_reg64_label, 0x10, 0x10, null, null, null]
      - [s_cbranch_g_fork, none_b64_b64,     0x29, 0x29, null, null, null]
      - [s_cbranch_join,   none_reg32,       0x2E, 0x2E, null, null, null, {writes: [exec, mode]}]

  - class: ScalarOperation
    set: {family: Control flow}
    columns: *columns
    rows:
      - [s_getpc_b64,              b64_none,         0x1C, 0x1C, 0x1F, 0x47, 0x47, {renamed: {gfx1250: s_get_pc_i64}}]
      - [s_swappc_b64,             b64_b64,          0x1E, 0x1E, 0x21, 0x49, 0x49,
         {effects: [call], renamed: {gfx1250: s_swap_pc_i64}}]
      - [s_call_b64,               b64_label,        null, 0x15, 0x16, 0x14, 0x14,
         {effects: [call], renamed: {gfx1250: s_call_i64}}]
      - [s_rfe_b64,                none_reg64,       0x1F, 0x1F, 0x22, 0x4A, 0x4A,
         {effects: [return], msb: cleared, renamed: {gfx1250: s_rfe_i64}}]
      - [s_rfe_restore_b64,        none_b64_b32,     0x2B, 0x2B, null, null, null, {effects: [return]}]
      # The handler gets the address in ttmp[0:1], and may come back.
      - [s_trap,                   number,           0x12, 0x12, 0x12, 0x10, 0x10,
         {effects: [trap], reads: [tba], writes: [ttmp0, ttmp1]}]
      # It pads the end of the code, and is an illegal instruction to a wave that gets there.
      - [s_code_end,               none,             null, null, 0x1F, 0x1F, 0x1F,
         {effects: [trap], falls_through: false, msb: cleared}]

  - class: ScalarOperation
    set: {family: Control flow, effects: [return, exit], msb: cleared}
    columns: *columns
    rows:
      - [s_endpgm,                 exit, 0x01, 0x01, 0x01, 0x30, 0x30]
      - [s_endpgm_saved,           none, 0x1B, 0x1B, 0x1B, 0x31, 0x31]
      - [s_endpgm_ordered_ps_done, none, null, 0x1E, 0x1E, 0x32, null]

  - class: ScalarOperation
    set: {family: Wave control}
    columns: *columns
    rows:
      - [s_nop,                   number,      0x00, 0x00, 0x00, 0x00, 0x00]
      - [s_sleep,                 number,      0x0E, 0x0E, 0x0E, 0x03, 0x03]
      - [s_sleep_var,             none_b32,    null, null, null, null, 0x58]
      - [s_monitor_sleep,         number,      null, null, null, null, null, {gfx1250: 0x04}]
      - [s_wakeup,                none,        0x03, 0x03, 0x03, 0x34, 0x34]
      - [s_sethalt,               number,      0x0D, 0x0D, 0x0D, 0x02, 0x02]
      - [s_setkill,               number,      0x0B, 0x0B, 0x0B, 0x01, 0x01, {gfx1250: null}]
      - [s_setprio,               number,      0x0F, 0x0F, 0x0F, 0x35, 0x35]
      - [s_setprio_inc_wg,        number,      null, null, null, null, null, {gfx1250: 0x3E}]
      - [s_setvskip,              scc_b32_b32, 0x10, 0x10, null, null, null, {reads: [mode], writes: [mode]}]
      - [s_alloc_vgpr,            none_b32,    null, null, null, null, 0x53, {writes: [scc]}]
      - [s_set_vgpr_msb,          number,      null, null, null, null, null,
         {reads: [mode], writes: [mode], gfx1250: 0x06, msb: given}]
      - [s_set_valu_coexec_mode,  number,      null, null, null, null, null, {gfx940: 0x1F}]   # LLVM lacks it.
      - [s_clause,                i16,         null, null, 0x21, 0x05, 0x05]
      - [s_inst_prefetch,         i16,         null, null, 0x20, 0x04, null,
         {renamed: {gfx11: s_set_inst_prefetch_distance}}]
      - [s_icache_inv,            none,        0x13, 0x13, 0x13, 0x3C, 0x3C]
      - [s_incperflevel,          number,      0x14, 0x14, 0x14, 0x38, 0x38]
      - [s_decperflevel,          number,      0x15, 0x15, 0x15, 0x39, 0x39]
      - [s_ttracedata,            none,        0x16, 0x16, 0x16, 0x3A, 0x3A, {reads: [m0]}]
      - [s_ttracedata_imm,        i16,         null, null, 0x28, 0x3B, 0x3B]
      - [s_get_shader_cycles_u64, b64_none,    null, null, null, null, null, {gfx1250: 0x06}]
      - [s_version,               version,     null, null, 0x01, 0x01, 0x01]

  - class: ScalarOperation
    set: {family: Wave control, reads: [mode], writes: [mode]}
    columns: *columns
    rows:
      - [s_getreg_b32,       b32_hwreg,      0x11, 0x11, 0x12, 0x11, 0x11, {writes: []}]
      - [s_setreg_b32,       hwreg_reg32,    0x12, 0x12, 0x13, 0x12, 0x12]
      - [s_setreg_imm32_b32, hwreg_k,        0x14, 0x14, 0x15, 0x13, 0x13, {msb: from_mode}]
      - [s_round_mode,       i16,            null, null, 0x24, 0x11, 0x11]
      - [s_denorm_mode,      number,         null, null, 0x25, 0x12, 0x12]
      - [s_set_gpr_idx_idx,  none_b32,       0x32, 0x32, null, null, null, {reads: [m0, mode], writes: [m0, mode]}]
      - [s_set_gpr_idx_mode, index,          0x1D, 0x1D, null, null, null, {reads: [m0, mode], writes: [m0, mode]}]
      # Between these two, m0 is added to the numbers of vector registers. What runs there cannot say so.
      - [s_set_gpr_idx_on,   none_b32_index, 0x11, 0x11, null, null, null,
         {reads: [m0, mode], writes: [m0, mode, any v, any a]}]
      - [s_set_gpr_idx_off,  none,           0x1C, 0x1C, null, null, null,
         {reads: [m0, mode], writes: [mode, any v, any a]}]

constants:
  INDEXED_OPERANDS: [SRC0, SRC1, SRC2, DST]
  MICROCODE_VERSIONS: {0: UC_VERSION_GFX7, 4: UC_VERSION_GFX10, 6: UC_VERSION_GFX11, 9: UC_VERSION_GFX12}
  MICROCODE_FLAGS: ["|UC_VERSION_W64_BIT", "|UC_VERSION_W32_BIT", "|UC_VERSION_MDP_BIT"]

functions:
  names_of_bits:
    args: [names, bits]
    value: =[name for bit, name in enumerate(names) if bits >> bit & 1]

instruction_set:
  operands:
    Label:
      doc: A number of dwords from the next instruction. It is signed, and LLVM prints it unsigned.
      signed: true
      rules: [{syntax: "{simm16}{target(simm16, scale=4, plus=4)}", accept: ["{signed(simm16)}"]}]

    OffsetTarget:
      doc: A constant is a number of bytes from the next instruction. The sign of a literal is extended.
      rules:
        - {when: =128 <= ssrc0 <= 208, syntax: "{target(ssrc0 - 128 if ssrc0 <= 192 else 192 - ssrc0, plus=4)}"}
        - {when: =ssrc0 == 255, syntax: "{target(literal, plus=8)}"}
        - {when: =ssrc0 == 254 and since_gfx1250, syntax: "{target(literal64, plus=12)}"}
        - ""

    ExitCode:
      rules:
        - {when: =simm16 == 0, syntax: "", accept: [" 0"]}
        - " {simm16}"

    IndexMode:
      doc: The operands of vector instructions to which m0 is added.
      fields: [bits]
      name: gpr_idx
      rules:
        - when: =bits in range(16)
          syntax: "gpr_idx({','.join(names_of_bits(INDEXED_OPERANDS, bits[3:0]))})"
          accept:
            - "{bits}"
            - "gpr_idx({Indexed(bits[0], 0)}{Indexed(bits[1], 1)}{Indexed(bits[2], 2)}{Indexed(bits[3], 3)})"
        - {syntax: "{bits:#x}", parse: false}
    Indexed:
      fields: [bit]
      args: [place]
      modifier: true
      rules:
        - {when: =bit, syntax: " {INDEXED_OPERANDS[place]}", accept: [", {INDEXED_OPERANDS[place]}"]}
        - ""

    Version:
      doc: LLVM prints it as an expression, `(UC_VERSION_GFX11|UC_VERSION_W64_BIT)|UC_VERSION_W32_BIT`.
      name: version
      let:
        version: =MICROCODE_VERSIONS.get(simm16[7:0], simm16[7:0])
        flags: =names_of_bits(MICROCODE_FLAGS, simm16[15:13])
      rules:
        - when: "=simm16[12:8] == 0"
          syntax: "{'(' * (len(flags) - 1)}{version}{')'.join(flags)}"
          accept:
            - "{Immediate}"
            - "{version}{Flag(simm16[13], MICROCODE_FLAGS[0])}{Flag(simm16[14], MICROCODE_FLAGS[1])}\
               {Flag(simm16[15], MICROCODE_FLAGS[2])}"
        - "{Immediate}"
