# Integer arithmetic, bits and moves.

records:
  - class: ScalarOperation
    set: {family: Scalar arithmetic, writes: [scc]}
    columns: &columns [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [s_add_u32,       b32_b32_b32, 0x00, 0x00, 0x00, 0x00, 0x00, {renamed: {gfx12: s_add_co_u32}}]
      - [s_sub_u32,       b32_b32_b32, 0x01, 0x01, 0x01, 0x01, 0x01, {renamed: {gfx12: s_sub_co_u32}}]
      - [s_add_i32,       i32_i32_i32, 0x02, 0x02, 0x02, 0x02, 0x02, {renamed: {gfx12: s_add_co_i32}}]
      - [s_sub_i32,       i32_i32_i32, 0x03, 0x03, 0x03, 0x03, 0x03, {renamed: {gfx12: s_sub_co_i32}}]
      - [s_addc_u32,      b32_b32_b32, 0x04, 0x04, 0x04, 0x04, 0x04, {reads: [scc], renamed: {gfx12: s_add_co_ci_u32}}]
      - [s_subb_u32,      b32_b32_b32, 0x05, 0x05, 0x05, 0x05, 0x05, {reads: [scc], renamed: {gfx12: s_sub_co_ci_u32}}]
      - [s_addk_i32,      rw32_i16,    0x0E, 0x0E, 0x0F, 0x0F, 0x0F, {renamed: {gfx12: s_addk_co_i32}}]
      - [s_lshl1_add_u32, b32_b32_b32, null, 0x2E, 0x2E, 0x0E, 0x0E]
      - [s_lshl2_add_u32, b32_b32_b32, null, 0x2F, 0x2F, 0x0F, 0x0F]
      - [s_lshl3_add_u32, b32_b32_b32, null, 0x30, 0x30, 0x10, 0x10]
      - [s_lshl4_add_u32, b32_b32_b32, null, 0x31, 0x31, 0x11, 0x11]
      - [s_min_i32,       i32_i32_i32, 0x06, 0x06, 0x06, 0x12, 0x12]
      - [s_min_u32,       b32_b32_b32, 0x07, 0x07, 0x07, 0x13, 0x13]
      - [s_max_i32,       i32_i32_i32, 0x08, 0x08, 0x08, 0x14, 0x14]
      - [s_max_u32,       b32_b32_b32, 0x09, 0x09, 0x09, 0x15, 0x15]
      - [s_abs_i32,       i32_i32,     0x30, 0x30, 0x34, 0x15, 0x15]
      - [s_absdiff_i32,   i32_i32_i32, 0x2A, 0x2A, 0x2C, 0x06, 0x06]

  - class: ScalarOperation
    set: {family: Scalar arithmetic}
    columns: *columns
    rows:
      - [s_add_nc_u64,   b64_b64_b64, null, null, null, null, 0x53, {other_names: [s_add_u64]}]
      - [s_sub_nc_u64,   b64_b64_b64, null, null, null, null, 0x54, {other_names: [s_sub_u64]}]
      - [s_mul_i32,      i32_i32_i32, 0x24, 0x24, 0x26, 0x2C, 0x2C]
      - [s_mulk_i32,     rw32_i16,    0x0F, 0x0F, 0x10, 0x10, 0x10]
      - [s_mul_hi_u32,   b32_b32_b32, null, 0x2C, 0x35, 0x2D, 0x2D]
      - [s_mul_hi_i32,   i32_i32_i32, null, 0x2D, 0x36, 0x2E, 0x2E]
      - [s_mul_u64,      b64_b64_b64, null, null, null, null, 0x55]
      - [s_sext_i32_i8,  b32_b32,     0x16, 0x16, 0x19, 0x0E, 0x0E]
      - [s_sext_i32_i16, b32_b32,     0x17, 0x17, 0x1A, 0x0F, 0x0F]

  - class: ScalarOperation
    set: {family: Scalar bits, writes: [scc]}
    columns: *columns
    rows:
      - [s_not_b32,       b32_b32,     0x04, 0x04, 0x07, 0x1E, 0x1E]
      - [s_not_b64,       b64_b64,     0x05, 0x05, 0x08, 0x1F, 0x1F]
      - [s_and_b32,       b32_b32_b32, 0x0C, 0x0C, 0x0E, 0x16, 0x16]
      - [s_and_b64,       b64_b64_b64, 0x0D, 0x0D, 0x0F, 0x17, 0x17]
      - [s_or_b32,        b32_b32_b32, 0x0E, 0x0E, 0x10, 0x18, 0x18]
      - [s_or_b64,        b64_b64_b64, 0x0F, 0x0F, 0x11, 0x19, 0x19]
      - [s_xor_b32,       b32_b32_b32, 0x10, 0x10, 0x12, 0x1A, 0x1A]
      - [s_xor_b64,       b64_b64_b64, 0x11, 0x11, 0x13, 0x1B, 0x1B]
      - [s_andn2_b32,     b32_b32_b32, 0x12, 0x12, 0x14, 0x22, 0x22, {renamed: {gfx11: s_and_not1_b32}}]
      - [s_andn2_b64,     b64_b64_b64, 0x13, 0x13, 0x15, 0x23, 0x23, {renamed: {gfx11: s_and_not1_b64}}]
      - [s_orn2_b32,      b32_b32_b32, 0x14, 0x14, 0x16, 0x24, 0x24, {renamed: {gfx11: s_or_not1_b32}}]
      - [s_orn2_b64,      b64_b64_b64, 0x15, 0x15, 0x17, 0x25, 0x25, {renamed: {gfx11: s_or_not1_b64}}]
      - [s_nand_b32,      b32_b32_b32, 0x16, 0x16, 0x18, 0x1C, 0x1C]
      - [s_nand_b64,      b64_b64_b64, 0x17, 0x17, 0x19, 0x1D, 0x1D]
      - [s_nor_b32,       b32_b32_b32, 0x18, 0x18, 0x1A, 0x1E, 0x1E]
      - [s_nor_b64,       b64_b64_b64, 0x19, 0x19, 0x1B, 0x1F, 0x1F]
      - [s_xnor_b32,      b32_b32_b32, 0x1A, 0x1A, 0x1C, 0x20, 0x20]
      - [s_xnor_b64,      b64_b64_b64, 0x1B, 0x1B, 0x1D, 0x21, 0x21]
      - [s_lshl_b32,      b32_b32_b32, 0x1C, 0x1C, 0x1E, 0x08, 0x08]
      - [s_lshl_b64,      b64_b64_b32, 0x1D, 0x1D, 0x1F, 0x09, 0x09]
      - [s_lshr_b32,      b32_b32_b32, 0x1E, 0x1E, 0x20, 0x0A, 0x0A]
      - [s_lshr_b64,      b64_b64_b32, 0x1F, 0x1F, 0x21, 0x0B, 0x0B]
      - [s_ashr_i32,      i32_i32_b32, 0x20, 0x20, 0x22, 0x0C, 0x0C]
      - [s_ashr_i64,      i64_i64_b32, 0x21, 0x21, 0x23, 0x0D, 0x0D]
      - [s_bfe_u32,       b32_b32_b32, 0x25, 0x25, 0x27, 0x26, 0x26]
      - [s_bfe_i32,       i32_i32_b32, 0x26, 0x26, 0x28, 0x27, 0x27]
      - [s_bfe_u64,       b64_b64_b32, 0x27, 0x27, 0x29, 0x28, 0x28]
      - [s_bfe_i64,       i64_i64_b32, 0x28, 0x28, 0x2A, 0x29, 0x29]
      - [s_bcnt0_i32_b32, b32_b32,     0x0A, 0x0A, 0x0D, 0x16, 0x16]
      - [s_bcnt0_i32_b64, b32_b64,     0x0B, 0x0B, 0x0E, 0x17, 0x17]
      - [s_bcnt1_i32_b32, b32_b32,     0x0C, 0x0C, 0x0F, 0x18, 0x18]
      - [s_bcnt1_i32_b64, b32_b64,     0x0D, 0x0D, 0x10, 0x19, 0x19]
      - [s_wqm_b32,       b32_b32,     0x06, 0x06, 0x09, 0x1C, 0x1C]
      - [s_wqm_b64,       b64_b64,     0x07, 0x07, 0x0A, 0x1D, 0x1D]
      - [s_quadmask_b32,  b32_b32,     0x28, 0x28, 0x2C, 0x1A, 0x1A]
      - [s_quadmask_b64,  b64_b64,     0x29, 0x29, 0x2D, 0x1B, 0x1B]

  - class: ScalarOperation
    set: {family: Scalar bits}
    columns: *columns
    rows:
      - [s_bfm_b32,              b32_b32_b32, 0x22, 0x22, 0x24, 0x2A, 0x2A]
      - [s_bfm_b64,              b64_b32_b32, 0x23, 0x23, 0x25, 0x2B, 0x2B]
      - [s_brev_b32,             b32_b32,     0x08, 0x08, 0x0B, 0x04, 0x04]
      - [s_brev_b64,             b64_b64,     0x09, 0x09, 0x0C, 0x05, 0x05]
      - [s_ff0_i32_b32,          b32_b32,     0x0E, 0x0E, 0x11, null, null]
      - [s_ff0_i32_b64,          b32_b64,     0x0F, 0x0F, 0x12, null, null]
      - [s_ff1_i32_b32,          b32_b32,     0x10, 0x10, 0x13, 0x08, 0x08, {renamed: {gfx11: s_ctz_i32_b32}}]
      - [s_ff1_i32_b64,          b32_b64,     0x11, 0x11, 0x14, 0x09, 0x09, {renamed: {gfx11: s_ctz_i32_b64}}]
      - [s_flbit_i32_b32,        b32_b32,     0x12, 0x12, 0x15, 0x0A, 0x0A, {renamed: {gfx11: s_clz_i32_u32}}]
      - [s_flbit_i32_b64,        b32_b64,     0x13, 0x13, 0x16, 0x0B, 0x0B, {renamed: {gfx11: s_clz_i32_u64}}]
      - [s_flbit_i32,            i32_i32,     0x14, 0x14, 0x17, 0x0C, 0x0C, {renamed: {gfx11: s_cls_i32}}]
      - [s_flbit_i32_i64,        i32_i64,     0x15, 0x15, 0x18, 0x0D, 0x0D, {renamed: {gfx11: s_cls_i32_i64}}]
      - [s_bitset0_b32,          rw32_b32,    0x18, 0x18, 0x1B, 0x10, 0x10]
      - [s_bitset1_b32,          rw32_b32,    0x1A, 0x1A, 0x1D, 0x12, 0x12]
      - [s_bitset0_b64,          rw64_b32,    0x19, 0x19, 0x1C, 0x11, 0x11]
      - [s_bitset1_b64,          rw64_b32,    0x1B, 0x1B, 0x1E, 0x13, 0x13]
      - [s_bitreplicate_b64_b32, b64_b32,     null, 0x37, 0x3B, 0x14, 0x14]
      - [s_pack_ll_b32_b16,      b32_b32_b32, null, 0x32, 0x32, 0x32, 0x32]
      - [s_pack_lh_b32_b16,      b32_b32_b32, null, 0x33, 0x33, 0x33, 0x33]
      - [s_pack_hh_b32_b16,      b32_b32_b32, null, 0x34, 0x34, 0x34, 0x34]
      - [s_pack_hl_b32_b16,      b32_b32_b32, null, null, null, 0x35, 0x35]

  - class: ScalarOperation
    set: {family: Scalar move}
    columns: *columns
    rows:
      - [s_mov_b32,        b32_b32,     0x00, 0x00, 0x03, 0x00, 0x00]
      - [s_mov_b64,        b64_b64,     0x01, 0x01, 0x04, 0x01, 0x01]
      - [s_movk_i32,       b32_i16,     0x00, 0x00, 0x00, 0x00, 0x00]
      - [s_cmov_b32,       rw32_b32,    0x02, 0x02, 0x05, 0x02, 0x02, {reads: [scc]}]
      - [s_cmov_b64,       rw64_b64,    0x03, 0x03, 0x06, 0x03, 0x03, {reads: [scc]}]
      - [s_cmovk_i32,      rw32_i16,    0x01, 0x01, 0x02, 0x02, 0x02, {reads: [scc]}]
      - [s_cselect_b32,    b32_b32_b32, 0x0A, 0x0A, 0x0A, 0x30, 0x30, {reads: [scc]}]
      - [s_cselect_b64,    b64_b64_b64, 0x0B, 0x0B, 0x0B, 0x31, 0x31, {reads: [scc]}]
      - [s_movrels_b32,    b32_reg32,   0x2A, 0x2A, 0x2E, 0x40, 0x40, {reads: [m0, any s]}]
      - [s_movrels_b64,    b64_reg64,   0x2B, 0x2B, 0x2F, 0x41, 0x41, {reads: [m0, any s]}]
      - [s_movreld_b32,    base32_b32,  0x2C, 0x2C, 0x30, 0x42, 0x42, {reads: [m0], writes: [any s]}]
      - [s_movreld_b64,    base64_b64,  0x2D, 0x2D, 0x31, 0x43, 0x43, {reads: [m0], writes: [any s]}]
      - [s_movrelsd_2_b32, base32_b32,  null, null, 0x49, 0x44, 0x44, {reads: [m0], writes: [any s]}]

  # These combine a source with the mask of active lanes.
  - class: ScalarOperation
    set: {family: Scalar bits, reads: [exec], writes: [exec, scc]}
    columns: *columns
    rows:
      - [s_and_saveexec_b64,   b64_b64, 0x20, 0x20, 0x24, 0x21, 0x21]
      - [s_or_saveexec_b64,    b64_b64, 0x21, 0x21, 0x25, 0x23, 0x23]
      - [s_xor_saveexec_b64,   b64_b64, 0x22, 0x22, 0x26, 0x25, 0x25]
      - [s_andn2_saveexec_b64, b64_b64, 0x23, 0x23, 0x27, 0x31, 0x31, {renamed: {gfx11: s_and_not1_saveexec_b64}}]
      - [s_orn2_saveexec_b64,  b64_b64, 0x24, 0x24, 0x28, 0x33, 0x33, {renamed: {gfx11: s_or_not1_saveexec_b64}}]
      - [s_nand_saveexec_b64,  b64_b64, 0x25, 0x25, 0x29, 0x27, 0x27]
      - [s_nor_saveexec_b64,   b64_b64, 0x26, 0x26, 0x2A, 0x29, 0x29]
      - [s_xnor_saveexec_b64,  b64_b64, 0x27, 0x27, 0x2B, 0x2B, 0x2B]
      - [s_andn1_saveexec_b64, b64_b64, null, 0x33, 0x37, 0x2D, 0x2D, {renamed: {gfx11: s_and_not0_saveexec_b64}}]
      - [s_orn1_saveexec_b64,  b64_b64, null, 0x34, 0x38, 0x2F, 0x2F, {renamed: {gfx11: s_or_not0_saveexec_b64}}]
      - [s_andn1_wrexec_b64,   b64_b64, null, 0x35, 0x39, 0x35, 0x35, {renamed: {gfx11: s_and_not0_wrexec_b64}}]
      - [s_andn2_wrexec_b64,   b64_b64, null, 0x36, 0x3A, 0x37, 0x37, {renamed: {gfx11: s_and_not1_wrexec_b64}}]

  # And these with its low half.
  - class: ScalarOperation
    set: {family: Scalar bits, reads: [exec_lo], writes: [exec_lo, scc]}
    columns: *columns
    rows:
      - [s_and_saveexec_b32,   b32_b32, null, null, 0x3C, 0x20, 0x20]
      - [s_or_saveexec_b32,    b32_b32, null, null, 0x3D, 0x22, 0x22]
      - [s_xor_saveexec_b32,   b32_b32, null, null, 0x3E, 0x24, 0x24]
      - [s_andn2_saveexec_b32, b32_b32, null, null, 0x3F, 0x30, 0x30, {renamed: {gfx11: s_and_not1_saveexec_b32}}]
      - [s_orn2_saveexec_b32,  b32_b32, null, null, 0x40, 0x32, 0x32, {renamed: {gfx11: s_or_not1_saveexec_b32}}]
      - [s_nand_saveexec_b32,  b32_b32, null, null, 0x41, 0x26, 0x26]
      - [s_nor_saveexec_b32,   b32_b32, null, null, 0x42, 0x28, 0x28]
      - [s_xnor_saveexec_b32,  b32_b32, null, null, 0x43, 0x2A, 0x2A]
      - [s_andn1_saveexec_b32, b32_b32, null, null, 0x44, 0x2C, 0x2C, {renamed: {gfx11: s_and_not0_saveexec_b32}}]
      - [s_orn1_saveexec_b32,  b32_b32, null, null, 0x45, 0x2E, 0x2E, {renamed: {gfx11: s_or_not0_saveexec_b32}}]
      - [s_andn1_wrexec_b32,   b32_b32, null, null, 0x46, 0x34, 0x34, {renamed: {gfx11: s_and_not0_wrexec_b32}}]
      - [s_andn2_wrexec_b32,   b32_b32, null, null, 0x47, 0x36, 0x36, {renamed: {gfx11: s_and_not1_wrexec_b32}}]
