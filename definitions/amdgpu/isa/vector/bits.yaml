# Logic, shifts and bit fields.

records:
  - class: VectorOperation
    set: {family: Vector bits}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_not_b16,     b16_b16,         null, null,  null,  0x69,  0x69]
      - [v_not_b32,     b32_b32,         0x2B, 0x2B,  0x37,  0x37,  0x37]
      - [v_and_b16,     b16_b16_b16,     null, null,  null,  0x362, 0x362]
      - [v_or_b16,      b16_b16_b16,     null, null,  null,  0x363, 0x363]
      - [v_xor_b16,     b16_b16_b16,     null, null,  null,  0x364, 0x364]
      - [v_and_b32,     b32_b32_b32,     0x13, 0x13,  0x1B,  0x1B,  0x1B]
      - [v_or_b32,      b32_b32_b32,     0x14, 0x14,  0x1C,  0x1C,  0x1C]
      - [v_xor_b32,     b32_b32_b32,     0x15, 0x15,  0x1D,  0x1D,  0x1D]
      - [v_xnor_b32,    b32_b32_b32,     null, 0x3D,  0x1E,  0x1E,  0x1E,  {needs: [dl-insts]}]
      - [v_or3_b32,     b32_b32_b32_b32, null, 0x202, 0x372, 0x258, 0x258]
      - [v_xor3_b32,    b32_b32_b32_b32, null, null,  0x178, 0x240, 0x240]
      - [v_and_or_b32,  b32_b32_b32_b32, null, 0x201, 0x371, 0x257, 0x257]
      - [v_lshl_or_b32, b32_b32_b32_b32, null, 0x200, 0x36F, 0x256, 0x256]

  # Any function of three bits, by its truth table.
  - class: VectorOperation
    set: {family: Vector bits, needs: [bitop3-insts]}
    columns: [name, signature, gfx940, gfx1250]
    rows:
      - [v_bitop3_b16, b16_b16_b16_b16+table, 0x233, 0x233]
      - [v_bitop3_b32, b32_b32_b32_b32+table, 0x234, 0x234]

  # The count of a shift comes first. On GFX10 alone these three have `op_sel` and `clamp`.
  - class: VectorOperation
    set: {family: Vector bits, retyped: {gfx10: b16_b16_b16+op_sel, gfx11: b16_b16_b16}}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_lshlrev_b16, b16_b16_b16, 0x2A, 0x2A, 0x314, 0x338, 0x338, {obeys: [reversed]}]
      - [v_lshrrev_b16, b16_b16_b16, 0x2B, 0x2B, 0x307, 0x339, 0x339, {obeys: [reversed]}]
      - [v_ashrrev_i16, i16_b16_i16, 0x2C, 0x2C, 0x308, 0x33A, 0x33A,
         {retyped: {gfx10: i16_b16_i16+op_sel, gfx11: i16_b16_i16}, obeys: [reversed]}]

  - class: VectorOperation
    set: {family: Vector bits}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_lshlrev_b32, b32_b32_b32, 0x12,  0x12,  0x1A,  0x18,  0x18, {obeys: [reversed]}]
      - [v_lshrrev_b32, b32_b32_b32, 0x10,  0x10,  0x16,  0x19,  0x19, {obeys: [reversed]}]
      - [v_ashrrev_i32, i32_b32_i32, 0x11,  0x11,  0x18,  0x1A,  0x1A, {obeys: [reversed]}]
      - [v_lshlrev_b64, b64_b32_b64, 0x28F, 0x28F, 0x2FF, 0x33C, 0x1F,  {obeys: [reversed, left_shift]}]
      - [v_lshrrev_b64, b64_b32_b64, 0x290, 0x290, 0x300, 0x33D, 0x33D, {obeys: [reversed, right_shift]}]
      - [v_ashrrev_i64, i64_b32_i64, 0x291, 0x291, 0x301, 0x33E, 0x33E, {obeys: [reversed, right_shift]}]

  - class: VectorOperation
    set: {family: Vector bits, retyped: {gfx9: b32_b32_b32_b32+op_sel, gfx11: b32_b32_b32_b16}}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_alignbit_b32,  b32_b32_b32_b32, 0x1CE, 0x1CE, 0x14E, 0x216, 0x216]
      - [v_alignbyte_b32, b32_b32_b32_b32, 0x1CF, 0x1CF, 0x14F, 0x217, 0x217]

  - class: VectorOperation
    set: {family: Vector bits}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_bfe_u32,          b32_b32_b32_b32, 0x1C8, 0x1C8, 0x148, 0x210, 0x210]
      - [v_bfe_i32,          i32_i32_b32_b32, 0x1C9, 0x1C9, 0x149, 0x211, 0x211]
      - [v_bfi_b32,          b32_b32_b32_b32, 0x1CA, 0x1CA, 0x14A, 0x212, 0x212]
      - [v_perm_b32,         b32_b32_b32_b32, 0x1ED, 0x1ED, 0x344, 0x244, 0x244]
      - [v_bfm_b32,          b32_b32_b32,     0x293, 0x293, 0x363, 0x31D, 0x31D]
      - [v_bcnt_u32_b32,     b32_b32_b32,     0x28B, 0x28B, 0x364, 0x31E, 0x31E]
      - [v_mbcnt_lo_u32_b32, b32_b32_b32,     0x28C, 0x28C, 0x365, 0x31F, 0x31F]
      - [v_mbcnt_hi_u32_b32, b32_b32_b32,     0x28D, 0x28D, 0x366, 0x320, 0x320]
      - [v_bfrev_b32,        b32_b32,         0x2C,  0x2C,  0x38,  0x38,  0x38]
      - [v_ffbh_u32,         b32_b32,         0x2D,  0x2D,  0x39,  0x39,  0x39, {renamed: {gfx11: v_clz_i32_u32}}]
      - [v_ffbh_i32,         i32_i32,         0x2F,  0x2F,  0x3B,  0x3B,  0x3B,  {renamed: {gfx11: v_cls_i32}}]
      - [v_ffbl_b32,         b32_b32,         0x2E,  0x2E,  0x3A,  0x3A,  0x3A, {renamed: {gfx11: v_ctz_i32_b32}}]

  # Sixteen look-ups in a table of 4-, 6- or 8-bit entries.
  - class: VectorOperation
    set: {family: Vector bits}
    columns: [name, signature, gfx1250]
    rows:
      - [v_perm_pk16_b4_u4, v64_b32_b32_v2b32,  0x23F]
      - [v_perm_pk16_b6_u4, v96_b32_b64_v2b32,  0x242]
      - [v_perm_pk16_b8_u4, v128_b64_b64_v2b32, 0x243]

instruction_set:
  features:
    bitop3-insts: {doc: "`v_bitop3_b16` and `v_bitop3_b32`.", revisions: [gfx950, gfx1250, gfx1251]}
