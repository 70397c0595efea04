# Integer arithmetic. `rev` swaps the sources, since only the first of VOP2 can be a scalar or a constant.

records:
  # `co` is a carry out, `ci` a carry in, and `nc` neither. Most have had several names. A row has the
  # one that the assembler still takes on GFX11, which is not always the first.
  - class: VectorOperation
    set: {family: Vector integer}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_add_nc_u16,       b16_b16_b16+clamp,      0x26, 0x26,  0x303, 0x303, 0x303,
         {renamed: {gfx8: v_add_u16, gfx10: v_add_nc_u16}, retyped: {gfx10: b16_b16_b16+op_sel}}]
      - [v_sub_nc_u16,       b16_b16_b16+clamp,      0x27, 0x27,  0x304, 0x304, 0x304,
         {renamed: {gfx8: v_sub_u16, gfx10: v_sub_nc_u16}, retyped: {gfx10: b16_b16_b16+op_sel}}]
      - [v_subrev_u16,       b16_b16_b16+clamp,      0x28, 0x28,  null,  null,  null, {obeys: [reversed]}]
      - [v_add_nc_i16,       i16_i16_i16+op_sel,     null, 0x29E, 0x30D, 0x30D, 0x30D,
         {renamed: {gfx9: v_add_i16, gfx10: v_add_nc_i16}}]
      - [v_sub_nc_i16,       i16_i16_i16+op_sel,     null, 0x29F, 0x30E, 0x30E, 0x30E,
         {renamed: {gfx9: v_sub_i16, gfx10: v_sub_nc_i16}}]
      - [v_add_u32,          b32_b32_b32+clamp,      null, 0x34,  0x25,  0x25,  0x25, {renamed: {gfx10: v_add_nc_u32}}]
      - [v_sub_u32,          b32_b32_b32+clamp,      null, 0x35,  0x26,  0x26,  0x26, {renamed: {gfx10: v_sub_nc_u32}}]
      - [v_subrev_u32,       b32_b32_b32+clamp,      null, 0x36,  0x27,  0x27,  0x27,
         {renamed: {gfx10: v_subrev_nc_u32}, obeys: [reversed]}]
      - [v_add_i32,          i32_i32_i32+clamp,      null, 0x29C, 0x37F, 0x326, 0x326, {renamed: {gfx10: v_add_nc_i32}}]
      - [v_sub_i32,          i32_i32_i32+clamp,      null, 0x29D, 0x376, 0x325, 0x325, {renamed: {gfx10: v_sub_nc_i32}}]
      - [v_add_co_u32,       b32_b32_b32+carry,      0x19, 0x19,  0x30F, 0x300, 0x300,
         {renamed: {gfx8: v_add_u32, gfx9: v_add_co_u32}}]
      - [v_sub_co_u32,       b32_b32_b32+carry,      0x1A, 0x1A,  0x310, 0x301, 0x301,
         {renamed: {gfx8: v_sub_u32, gfx9: v_sub_co_u32}}]
      - [v_subrev_co_u32,    b32_b32_b32+carry,      0x1B, 0x1B,  0x319, 0x302, 0x302,
         {renamed: {gfx8: v_subrev_u32, gfx9: v_subrev_co_u32}, obeys: [reversed]}]
      - [v_add_co_ci_u32,    b32_b32_b32_mask+carry, 0x1C, 0x1C,  0x28,  0x20,  0x20,
         {renamed: {gfx8: v_addc_u32, gfx9: v_addc_co_u32, gfx10: v_add_co_ci_u32}}]
      - [v_sub_co_ci_u32,    b32_b32_b32_mask+carry, 0x1D, 0x1D,  0x29,  0x21,  0x21,
         {renamed: {gfx8: v_subb_u32, gfx9: v_subb_co_u32, gfx10: v_sub_co_ci_u32}}]
      - [v_subrev_co_ci_u32, b32_b32_b32_mask+carry, 0x1E, 0x1E,  0x2A,  0x22,  0x22,
         {renamed: {gfx8: v_subbrev_u32, gfx9: v_subbrev_co_u32, gfx10: v_subrev_co_ci_u32}, obeys: [reversed]}]
      - [v_add3_u32,         b32_b32_b32_b32,        null, 0x1FF, 0x36D, 0x255, 0x255]
      - [v_xad_u32,          b32_b32_b32_b32,        null, 0x1F3, 0x345, 0x245, 0x245]
      - [v_lshl_add_u32,     b32_b32_b32_b32,        null, 0x1FD, 0x346, 0x246, 0x246]
      - [v_add_lshl_u32,     b32_b32_b32_b32,        null, 0x1FE, 0x347, 0x247, 0x247]
      - [v_lshl_add_u64,     b64_b64_b32_b64,        null, null,  null,  null,  null, {gfx940: 0x208, gfx1250: 0x252}]
      - [v_mul_i32_i24,    i32_i32_i32+clamp,     0x06,  0x06,  0x09,  0x09,  0x09]
      - [v_mul_u32_u24,    b32_b32_b32+clamp,     0x08,  0x08,  0x0B,  0x0B,  0x0B]
      - [v_mul_hi_i32_i24, i32_i32_i32,           0x07,  0x07,  0x0A,  0x0A,  0x0A]
      - [v_mul_hi_u32_u24, b32_b32_b32,           0x09,  0x09,  0x0C,  0x0C,  0x0C]
      - [v_mul_lo_u32,     b32_b32_b32+double,    0x285, 0x285, 0x169, 0x32C, 0x32C]
      - [v_mul_hi_u32,     b32_b32_b32+double,    0x286, 0x286, 0x16A, 0x32D, 0x32D]
      - [v_mul_hi_i32,     i32_i32_i32+double,    0x287, 0x287, 0x16C, 0x32E, 0x32E]
      - [v_mul_lo_i32,     i32_i32_i32+double,    null,  null,  0x16B, null,  null,  {needs: [-gfx10-3-insts]}]
      - [v_mad_u16,        b16_b16_b16_b16,       0x1EB, 0x204, 0x340, 0x241, 0x241]
      - [v_mad_i16,        i16_i16_i16_i16,       0x1EC, 0x205, 0x35E, 0x253, 0x253]
      - [v_mad_legacy_u16, b16_b16_b16_b16+low,   null,  0x1EB, null,  null,  null]
      - [v_mad_legacy_i16, i16_i16_i16_i16+low,   null,  0x1EC, null,  null,  null]
      - [v_mad_u32_u16,    b32_b16_b16_b32,       null,  0x1F1, 0x373, 0x259, 0x259]
      - [v_mad_i32_i16,    i32_i16_i16_i32,       null,  0x1F2, 0x375, 0x25A, 0x25A]
      - [v_mad_u32_u24,    b32_b32_b32_b32+clamp, 0x1C3, 0x1C3, 0x143, 0x20B, 0x20B]
      - [v_mad_i32_i24,    i32_i32_i32_i32+clamp, 0x1C2, 0x1C2, 0x142, 0x20A, 0x20A]
      - [v_mad_u64_u32,    b64_b32_b32_b64+carry, 0x1E8, 0x1E8, 0x176, 0x2FE, 0x2FE,
         {renamed: {gfx12: v_mad_co_u64_u32}}]
      - [v_mad_i64_i32,    i64_i32_i32_i64+carry, 0x1E9, 0x1E9, 0x177, 0x2FF, 0x2FF,
         {renamed: {gfx12: v_mad_co_i64_i32}}]

  # On GFX10 alone these have `op_sel` and `clamp`.
  - class: VectorOperation
    set: {family: Vector integer, retyped: {gfx10: b16_b16_b16+op_sel, gfx11: b16_b16_b16}}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_mul_lo_u16, b16_b16_b16, 0x29, 0x29, 0x305, 0x305, 0x305]
      - [v_min_u16,    b16_b16_b16, 0x31, 0x31, 0x30B, 0x30B, 0x30B]
      - [v_min_i16,    i16_i16_i16, 0x32, 0x32, 0x30C, 0x30C, 0x30C,
         &signed {retyped: {gfx10: i16_i16_i16+op_sel, gfx11: i16_i16_i16}}]
      - [v_max_u16,    b16_b16_b16, 0x2F, 0x2F, 0x309, 0x309, 0x309]
      - [v_max_i16,    i16_i16_i16, 0x30, 0x30, 0x30A, 0x30A, 0x30A, *signed]

  - class: VectorOperation
    set: {family: Vector integer}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_min_u32,    b32_b32_b32,     0x0E,  0x0E,  0x13,  0x13,  0x13]
      - [v_min_i32,    i32_i32_i32,     0x0C,  0x0C,  0x11,  0x11,  0x11]
      - [v_max_u32,    b32_b32_b32,     0x0F,  0x0F,  0x14,  0x14,  0x14]
      - [v_max_i32,    i32_i32_i32,     0x0D,  0x0D,  0x12,  0x12,  0x12]
      - [v_min3_u16,   b16_b16_b16_b16, null,  0x1F6, 0x353, 0x24B, 0x24B]
      - [v_min3_i16,   i16_i16_i16_i16, null,  0x1F5, 0x352, 0x24A, 0x24A]
      - [v_max3_u16,   b16_b16_b16_b16, null,  0x1F9, 0x356, 0x24E, 0x24E]
      - [v_max3_i16,   i16_i16_i16_i16, null,  0x1F8, 0x355, 0x24D, 0x24D]
      - [v_med3_u16,   b16_b16_b16_b16, null,  0x1FC, 0x359, 0x251, 0x251]
      - [v_med3_i16,   i16_i16_i16_i16, null,  0x1FB, 0x358, 0x250, 0x250]
      - [v_min3_u32,   b32_b32_b32_b32, 0x1D2, 0x1D2, 0x153, 0x21B, 0x21B]
      - [v_min3_i32,   i32_i32_i32_i32, 0x1D1, 0x1D1, 0x152, 0x21A, 0x21A]
      - [v_max3_u32,   b32_b32_b32_b32, 0x1D5, 0x1D5, 0x156, 0x21E, 0x21E]
      - [v_max3_i32,   i32_i32_i32_i32, 0x1D4, 0x1D4, 0x155, 0x21D, 0x21D]
      - [v_med3_u32,   b32_b32_b32_b32, 0x1D8, 0x1D8, 0x159, 0x221, 0x221]
      - [v_med3_i32,   i32_i32_i32_i32, 0x1D7, 0x1D7, 0x158, 0x220, 0x220]
      - [v_minmax_u32, b32_b32_b32_b32, null,  null,  null,  0x263, 0x263]
      - [v_minmax_i32, i32_i32_i32_i32, null,  null,  null,  0x265, 0x265]
      - [v_maxmin_u32, b32_b32_b32_b32, null,  null,  null,  0x262, 0x262]
      - [v_maxmin_i32, i32_i32_i32_i32, null,  null,  null,  0x264, 0x264]

  - class: VectorOperation
    set: {family: Vector integer}
    columns: [name, signature, gfx1250]
    rows:
      - [v_add_nc_u64,     b64_b64_b64+clamp,      0x28]
      - [v_sub_nc_u64,     b64_b64_b64+clamp,      0x29]
      - [v_mul_u64,        b64_b64_b64,            0x2A,  {lacks: {gfx1250: [dpp]}}]
      - [v_mad_u32,        b32_b32_b32_b32+double, 0x235]
      - [v_mad_nc_u64_u32, b64_b32_b32_b64,        0x2FA]
      - [v_mad_nc_i64_i32, i64_i32_i32_i64,        0x2FB]
      - [v_min_u64,        b64_b64_b64,            0x318]
      - [v_min_i64,        i64_i64_i64,            0x31A]
      - [v_max_u64,        b64_b64_b64,            0x319]
      - [v_max_i64,        i64_i64_i64,            0x31B]
      - [v_add_min_u32,    b32_b32_b32_b32+clamp,  0x261]
      - [v_add_min_i32,    i32_i32_i32_i32+clamp,  0x260]
      - [v_add_max_u32,    b32_b32_b32_b32+clamp,  0x25F]
      - [v_add_max_i32,    i32_i32_i32_i32+clamp,  0x25E]

  # Averages and sums of absolute differences, for pixels; and random numbers.
  - class: VectorOperation
    set: {family: Vector integer}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_lerp_u8,                  b32_b32_b32_b32,       0x1CD, 0x1CD, 0x14D, 0x215, 0x215]
      - [v_sad_u8,                   b32_b32_b32_b32+clamp, 0x1D9, 0x1D9, 0x15A, 0x222, 0x222]
      - [v_sad_hi_u8,                b32_b32_b32_b32+clamp, 0x1DA, 0x1DA, 0x15B, 0x223, 0x223]
      - [v_sad_u16,                  b32_b32_b32_b32+clamp, 0x1DB, 0x1DB, 0x15C, 0x224, 0x224]
      - [v_sad_u32,                  b32_b32_b32_b32+clamp, 0x1DC, 0x1DC, 0x15D, 0x225, 0x225]
      - [v_msad_u8,                  b32_b32_b32_b32+clamp, 0x1E4, 0x1E4, 0x171, 0x239, 0x239]
      - [v_qsad_pk_u16_u8,           b64_b64_b32_b64+clamp, 0x1E5, 0x1E5, 0x172, 0x23A, 0x23A]
      - [v_mqsad_pk_u16_u8,          b64_b64_b32_b64+clamp, 0x1E6, 0x1E6, 0x173, 0x23B, 0x23B]
      - [v_mqsad_u32_u8,             v128_b64_b32_v128,     0x1E7, 0x1E7, 0x175, 0x23D, 0x23D]
      - [v_screen_partition_4se_b32, b32_b32,               null,  0x37,  null,  null,  null]
      - [v_prng_b32,                 b32_b32,               null,  null,  null,  null,  null,
         {gfx940: 0x58, gfx1250: 0x4B, needs: [prng-inst]}]

instruction_set:
  features:
    prng-inst: {doc: "`v_prng_b32`.", revisions: [gfx950, gfx1250, gfx1251]}

  aliases:
    # The low half of a product is the same with a sign and without.
    - {name: v_mul_lo_i32, other_names: v_mul_lo_i32_e64, of: v_mul_lo_u32,
       when: =since_gfx8 and not since_gfx10}
