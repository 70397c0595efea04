# Float arithmetic. `legacy` or `dx9_zero` on a 32-bit multiplication makes 0 times anything 0. On a 16-bit
# instruction, `legacy` keeps the behaviour of GFX8, which has no `op_sel`.

records:
  - class: VectorOperation
    set: {family: Vector float}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_add_f16,        f16_f16_f16,     0x1F,  0x1F,  0x32,  0x32,  0x32]
      - [v_sub_f16,        f16_f16_f16,     0x20,  0x20,  0x33,  0x33,  0x33]
      - [v_subrev_f16,     f16_f16_f16,     0x21,  0x21,  0x34,  0x34,  0x34, {obeys: [reversed]}]
      - [v_mul_f16,        f16_f16_f16,     0x22,  0x22,  0x35,  0x35,  0x35]
      - [v_add_f32,        f32_f32_f32,     0x01,  0x01,  0x03,  0x03,  0x03]
      - [v_sub_f32,        f32_f32_f32,     0x02,  0x02,  0x04,  0x04,  0x04]
      - [v_subrev_f32,     f32_f32_f32,     0x03,  0x03,  0x05,  0x05,  0x05, {obeys: [reversed]}]
      - [v_mul_f32,        f32_f32_f32,     0x05,  0x05,  0x08,  0x08,  0x08]
      - [v_mul_legacy_f32, f32_f32_f32,     0x04,  0x04,  0x07,  0x07,  0x07,
         {gfx90a: 0x2A1, renamed: {gfx11: v_mul_dx9_zero_f32}}]
      - [v_mullit_f32,     f32_f32_f32_f32, null,  null,  0x150, 0x218, 0x218]
      - [v_add_f64,        f64_f64_f64,     0x280, 0x280, 0x164, 0x327, 0x02]
      - [v_mul_f64,        f64_f64_f64,     0x281, 0x281, 0x165, 0x328, 0x06]
      - [v_ldexp_f16,      f16_f16_h16,     0x33,  0x33,  0x3B,  0x3B,  0x3B]
      - [v_ldexp_f32,      f32_f32_i32,     0x288, 0x288, 0x362, 0x31C, 0x31C]
      - [v_ldexp_f64,      f64_f64_i32,     0x284, 0x284, 0x168, 0x32B, 0x32B]
      # Multiply and add. `mac` adds to the result, `mk` multiplies by a constant, and `ak` adds one.
      - [v_mad_f16,        f16_f16_f16_f16,     0x1EA, 0x203, null, null, null]
      - [v_mad_legacy_f16, f16_f16_f16_f16+low, null,  0x1EA, null, null, null]
      - [v_mac_f16,        f16_f16_f16+add,     0x23,  0x23,  null, null, null]
      - [v_madmk_f16,      f16_f16_k16_f16,     0x24,  0x24,  null, null, null]
      - [v_madak_f16,      f16_f16_f16_k16,     0x25,  0x25,  null, null, null]

  - class: VectorOperation
    set: {family: Vector float, needs: [-gfx10-3-insts]}
    columns: [name, signature, gfx8, gfx9, gfx940, gfx10]
    rows:
      - [v_mad_f32,        f32_f32_f32_f32, 0x1C1, 0x1C1, null, 0x141]
      - [v_mad_legacy_f32, f32_f32_f32_f32, 0x1C0, 0x1C0, null, 0x140]
      - [v_mac_f32,        f32_f32_f32+add, 0x16,  0x16,  null, 0x1F]
      - [v_mac_legacy_f32, f32_f32_f32+add, null,  null,  null, 0x06,  {lacks: {gfx10: [dpp]}}]
      - [v_madmk_f32,      f32_f32_k32_f32, 0x17,  0x17,  null, 0x20]
      - [v_madak_f32,      f32_f32_f32_k32, 0x18,  0x18,  null, 0x21]

  # The same, rounded only once.
  - class: VectorOperation
    set: {family: Vector float}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_fma_f16,         f16_f16_f16_f16,     0x1EE, 0x206, 0x34B, 0x248, 0x248]
      - [v_fma_legacy_f16,  f16_f16_f16_f16+low, null,  0x1EE, null,  null,  null]
      - [v_fmac_f16,        f16_f16_f16+add,     null,  null,  0x36,  0x36,  0x36]
      - [v_fmamk_f16,       f16_f16_k16_f16,     null,  null,  0x37,  0x37,  0x37]
      - [v_fmaak_f16,       f16_f16_f16_k16,     null,  null,  0x38,  0x38,  0x38]
      - [v_pk_fmac_f16,     v2f16_v2f16_v2f16+add, null, 0x3C, 0x3C,  0x3C,  0x3C,
         {needs: [pk-fmac-f16-inst], retyped: {gfx11: v2f16_splat16_v2f16+add},
          lacks: {gfx10: [e64, sdwa], gfx11: [e64, dpp]}}]
      - [v_fma_f32,         f32_f32_f32_f32,     0x1CB, 0x1CB, 0x14B, 0x213, 0x213]
      - [v_fma_legacy_f32,  f32_f32_f32_f32,     null,  null,  0x140, 0x209, 0x209,
         {renamed: {gfx11: v_fma_dx9_zero_f32}, needs: [gfx10-3-insts], lacks: {gfx10: [dpp]}}]
      - [v_fmac_f32,        f32_f32_f32+add,     null,  0x3B,  0x2B,  0x2B,  0x2B,  {needs: [dl-insts]}]
      - [v_fmac_legacy_f32, f32_f32_f32+add,     null,  null,  0x06,  0x06,  null,
         {renamed: {gfx11: v_fmac_dx9_zero_f32}, needs: [gfx10-3-insts], lacks: {gfx10: [dpp]}}]
      - [v_fmamk_f32,       f32_f32_k32_f32,     null,  null,  0x2C,  0x2C,  0x2C,  {gfx940: 0x17}]
      - [v_fmaak_f32,       f32_f32_f32_k32,     null,  null,  0x2D,  0x2D,  0x2D,  {gfx940: 0x18}]
      - [v_fma_f64,         f64_f64_f64_f64,     0x1CC, 0x1CC, 0x14C, 0x214, 0x214]
      - [v_fmac_f64,        f64_f64_f64+add,     null,  null,  null,  null,  null, {gfx90a: 0x04, gfx1250: 0x17}]
      - [v_fmamk_f64,       f64_f64_k64_f64,     null,  null,  null,  null,  null,  {gfx1250: 0x23}]
      - [v_fmaak_f64,       f64_f64_f64_k64,     null,  null,  null,  null,  null,  {gfx1250: 0x24}]

  # Those of VOP3P are with the packed instructions.
  - class: VectorOperation
    set: {family: Dot product}
    columns: [name, signature, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_dot2c_f32_f16,  f32_v2f16_v2f16+add,     0x37, 0x02, 0x02,  null,
         {renamed: {gfx11: v_dot2acc_f32_f16}, needs: [dot5-insts], lacks: {gfx10: [e64]}}]
      - [v_dot2c_f32_bf16, f32_v2bf16_v2bf16+add,   null, null, null,  null, {gfx940: 0x16, needs: [dot13-insts]}]
      - [v_dot2c_i32_i16,  b32_b32_b32+add,         0x38, null, null,  null,  {needs: [dot4-insts]}]
      - [v_dot4c_i32_i8,   b32_b32_b32+add,         0x39, 0x0D, null,  null,
         {needs: [dot6-insts], lacks: {gfx10: [e64]}}]
      - [v_dot8c_i32_i4,   b32_b32_b32+add,         0x3A, null, null,  null,  {needs: [dot3-insts]}]
      - [v_dot2_f16_f16,   f16_v2f16_v2f16_f16,     null, null, 0x266, 0x266, {gfx1250: null}]
      - [v_dot2_bf16_bf16, bf16_v2bf16_v2bf16_bf16, null, null, 0x267, 0x267, {gfx1250: null}]

  # These prefer a number to a NaN, which GFX12 says in their names.
  - class: VectorOperation
    set: {family: Vector float}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_min_f16,    f16_f16_f16,     0x2E,  0x2E,  0x3A,  0x3A,  0x30,  {renamed: {gfx12: v_min_num_f16}}]
      - [v_max_f16,    f16_f16_f16,     0x2D,  0x2D,  0x39,  0x39,  0x31,  {renamed: {gfx12: v_max_num_f16}}]
      - [v_min_f32,    f32_f32_f32,     0x0A,  0x0A,  0x0F,  0x0F,  0x15,  {renamed: {gfx12: v_min_num_f32}}]
      - [v_max_f32,    f32_f32_f32,     0x0B,  0x0B,  0x10,  0x10,  0x16,  {renamed: {gfx12: v_max_num_f32}}]
      - [v_min_f64,    f64_f64_f64,     0x282, 0x282, 0x166, 0x329, 0x0D,  {renamed: {gfx12: v_min_num_f64}}]
      - [v_max_f64,    f64_f64_f64,     0x283, 0x283, 0x167, 0x32A, 0x0E,  {renamed: {gfx12: v_max_num_f64}}]
      - [v_min3_f16,   f16_f16_f16_f16, null,  0x1F4, 0x351, 0x249, 0x22B, {renamed: {gfx12: v_min3_num_f16}}]
      - [v_max3_f16,   f16_f16_f16_f16, null,  0x1F7, 0x354, 0x24C, 0x22C, {renamed: {gfx12: v_max3_num_f16}}]
      - [v_med3_f16,   f16_f16_f16_f16, null,  0x1FA, 0x357, 0x24F, 0x232, {renamed: {gfx12: v_med3_num_f16}}]
      - [v_minmax_f16, f16_f16_f16_f16, null,  null,  null,  0x261, 0x26A, {renamed: {gfx12: v_minmax_num_f16}}]
      - [v_maxmin_f16, f16_f16_f16_f16, null,  null,  null,  0x260, 0x26B, {renamed: {gfx12: v_maxmin_num_f16}}]
      - [v_min3_f32,   f32_f32_f32_f32, 0x1D0, 0x1D0, 0x151, 0x219, 0x229, {renamed: {gfx12: v_min3_num_f32}}]
      - [v_max3_f32,   f32_f32_f32_f32, 0x1D3, 0x1D3, 0x154, 0x21C, 0x22A, {renamed: {gfx12: v_max3_num_f32}}]
      - [v_med3_f32,   f32_f32_f32_f32, 0x1D6, 0x1D6, 0x157, 0x21F, 0x231, {renamed: {gfx12: v_med3_num_f32}}]
      - [v_minmax_f32, f32_f32_f32_f32, null,  null,  null,  0x25F, 0x268, {renamed: {gfx12: v_minmax_num_f32}}]
      - [v_maxmin_f32, f32_f32_f32_f32, null,  null,  null,  0x25E, 0x269, {renamed: {gfx12: v_maxmin_num_f32}}]

  # These pass a NaN on, whatever the mode.
  - class: VectorOperation
    set: {family: Vector float, mode: false}
    columns: [name, signature, gfx940, gfx12]
    rows:
      - [v_minimum_f16,        f16_f16_f16+op_sel, null,  0x367]
      - [v_maximum_f16,        f16_f16_f16+op_sel, null,  0x368]
      - [v_minimum_f32,        f32_f32_f32,        null,  0x365]
      - [v_maximum_f32,        f32_f32_f32,        null,  0x366]
      - [v_minimum_f64,        f64_f64_f64,        null,  0x341]
      - [v_maximum_f64,        f64_f64_f64,        null,  0x342]
      - [v_minimum3_f16,       f16_f16_f16_f16,    null,  0x22F]
      - [v_maximum3_f16,       f16_f16_f16_f16,    null,  0x230]
      - [v_minimummaximum_f16, f16_f16_f16_f16,    null,  0x26E]
      - [v_maximumminimum_f16, f16_f16_f16_f16,    null,  0x26F]
      - [v_minimum3_f32,       f32_f32_f32_f32,    0x2A8, 0x22D, {needs: [minimum3-maximum3-f32]}]
      - [v_maximum3_f32,       f32_f32_f32_f32,    0x2A9, 0x22E, {needs: [minimum3-maximum3-f32]}]
      - [v_minimummaximum_f32, f32_f32_f32_f32,    null,  0x26C]
      - [v_maximumminimum_f32, f32_f32_f32_f32,    null,  0x26D]

  # Rounding, and the parts of a float.
  - class: VectorOperation
    set: {family: Vector float}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_trunc_f16,         f16_f16, 0x46, 0x46, 0x5D, 0x5D, 0x5D]
      - [v_ceil_f16,          f16_f16, 0x45, 0x45, 0x5C, 0x5C, 0x5C]
      - [v_rndne_f16,         f16_f16, 0x47, 0x47, 0x5E, 0x5E, 0x5E]
      - [v_floor_f16,         f16_f16, 0x44, 0x44, 0x5B, 0x5B, 0x5B]
      - [v_fract_f16,         f16_f16, 0x48, 0x48, 0x5F, 0x5F, 0x5F]
      - [v_frexp_mant_f16,    f16_f16, 0x42, 0x42, 0x59, 0x59, 0x59]
      - [v_trunc_f32,         f32_f32, 0x1C, 0x1C, 0x21, 0x21, 0x21]
      - [v_ceil_f32,          f32_f32, 0x1D, 0x1D, 0x22, 0x22, 0x22]
      - [v_rndne_f32,         f32_f32, 0x1E, 0x1E, 0x23, 0x23, 0x23]
      - [v_floor_f32,         f32_f32, 0x1F, 0x1F, 0x24, 0x24, 0x24]
      - [v_fract_f32,         f32_f32, 0x1B, 0x1B, 0x20, 0x20, 0x20]
      - [v_frexp_mant_f32,    f32_f32, 0x34, 0x34, 0x40, 0x40, 0x40]
      - [v_trunc_f64,         f64_f64, 0x17, 0x17, 0x17, 0x17, 0x17]
      - [v_ceil_f64,          f64_f64, 0x18, 0x18, 0x18, 0x18, 0x18]
      - [v_rndne_f64,         f64_f64, 0x19, 0x19, 0x19, 0x19, 0x19]
      - [v_floor_f64,         f64_f64, 0x1A, 0x1A, 0x1A, 0x1A, 0x1A]
      - [v_fract_f64,         f64_f64, 0x32, 0x32, 0x3E, 0x3E, 0x3E]
      - [v_frexp_mant_f64,    f64_f64, 0x31, 0x31, 0x3D, 0x3D, 0x3D]
      - [v_frexp_exp_i16_f16, b16_f16, 0x43, 0x43, 0x5A, 0x5A, 0x5A]
      - [v_frexp_exp_i32_f32, b32_f32, 0x33, 0x33, 0x3F, 0x3F, 0x3F]
      - [v_frexp_exp_i32_f64, b32_f64, 0x30, 0x30, 0x3C, 0x3C, 0x3C]
      # The steps of a division, and of finding the face of a cube map.
      - [v_div_scale_f32,        f32_f32_f32_f32+scale, 0x1E0, 0x1E0, 0x16D, 0x2FC, 0x2FC]
      - [v_div_scale_f64,        f64_f64_f64_f64+scale, 0x1E1, 0x1E1, 0x16E, 0x2FD, 0x2FD]
      - [v_div_fmas_f32,         f32_f32_f32_f32,       0x1E2, 0x1E2, 0x16F, 0x237, 0x237,
         {reads: [vcc], lacks: {gfx8: [dpp]}}]
      - [v_div_fmas_f64,         f64_f64_f64_f64,       0x1E3, 0x1E3, 0x170, 0x238, 0x238, {reads: [vcc]}]
      - [v_div_fixup_f16,        f16_f16_f16_f16,       0x1EF, 0x207, 0x35F, 0x254, 0x254]
      - [v_div_fixup_legacy_f16, f16_f16_f16_f16+low,   null,  0x1EF, null,  null,  null]
      - [v_div_fixup_f32,        f32_f32_f32_f32,       0x1DE, 0x1DE, 0x15F, 0x227, 0x227, {lacks: {gfx8: [dpp]}}]
      - [v_div_fixup_f64,        f64_f64_f64_f64,       0x1DF, 0x1DF, 0x160, 0x228, 0x228]
      - [v_cubeid_f32,           f32_f32_f32_f32,       0x1C4, 0x1C4, 0x144, 0x20C, 0x20C]
      - [v_cubesc_f32,           f32_f32_f32_f32,       0x1C5, 0x1C5, 0x145, 0x20D, 0x20D]
      - [v_cubetc_f32,           f32_f32_f32_f32,       0x1C6, 0x1C6, 0x146, 0x20E, 0x20E]
      - [v_cubema_f32,           f32_f32_f32_f32,       0x1C7, 0x1C7, 0x147, 0x20F, 0x20F]

  - class: VectorOperation
    set: {family: Vector transcendental}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_rcp_f16,        f16_f16,     0x3D,  0x3D,  0x54,  0x54,  0x54]
      - [v_sqrt_f16,       f16_f16,     0x3E,  0x3E,  0x55,  0x55,  0x55]
      - [v_rsq_f16,        f16_f16,     0x3F,  0x3F,  0x56,  0x56,  0x56]
      - [v_log_f16,        f16_f16,     0x40,  0x40,  0x57,  0x57,  0x57]
      - [v_exp_f16,        f16_f16,     0x41,  0x41,  0x58,  0x58,  0x58]
      - [v_sin_f16,        f16_f16,     0x49,  0x49,  0x60,  0x60,  0x60]
      - [v_cos_f16,        f16_f16,     0x4A,  0x4A,  0x61,  0x61,  0x61]
      - [v_rcp_f32,        f32_f32,     0x22,  0x22,  0x2A,  0x2A,  0x2A]
      - [v_rcp_iflag_f32,  f32_f32,     0x23,  0x23,  0x2B,  0x2B,  0x2B]
      - [v_sqrt_f32,       f32_f32,     0x27,  0x27,  0x33,  0x33,  0x33]
      - [v_rsq_f32,        f32_f32,     0x24,  0x24,  0x2E,  0x2E,  0x2E]
      - [v_log_f32,        f32_f32,     0x21,  0x21,  0x27,  0x27,  0x27]
      - [v_log_legacy_f32, f32_f32,     0x4C,  0x4C,  null,  null,  null]
      - [v_exp_f32,        f32_f32,     0x20,  0x20,  0x25,  0x25,  0x25]
      - [v_exp_legacy_f32, f32_f32,     0x4B,  0x4B,  null,  null,  null]
      - [v_sin_f32,        f32_f32,     0x29,  0x29,  0x35,  0x35,  0x35]
      - [v_cos_f32,        f32_f32,     0x2A,  0x2A,  0x36,  0x36,  0x36]
      - [v_rcp_f64,        f64_f64,     0x25,  0x25,  0x2F,  0x2F,  0x2F,  {lacks: {gfx10: [dpp]}}]
      - [v_sqrt_f64,       f64_f64,     0x28,  0x28,  0x34,  0x34,  0x34,  {lacks: {gfx10: [dpp]}}]
      - [v_rsq_f64,        f64_f64,     0x26,  0x26,  0x31,  0x31,  0x31,  {lacks: {gfx10: [dpp]}}]
      - [v_trig_preop_f64, f64_f64_b32, 0x292, 0x292, 0x174, 0x32F, 0x32F, {lacks: {gfx8: [dpp]}}]

  - class: VectorOperation
    set: {family: Vector transcendental}
    columns: [name, signature, gfx1250]
    rows:
      - [v_tanh_f16,  f16_f16,   0x1F]
      - [v_tanh_f32,  f32_f32,   0x1E]
      - [v_tanh_bf16, bf16_bf16, 0x4A]
      - [v_rcp_bf16,  bf16_bf16, 0x79]
      - [v_sqrt_bf16, bf16_bf16, 0x7A]
      - [v_rsq_bf16,  bf16_bf16, 0x7B]
      - [v_log_bf16,  bf16_bf16, 0x7C]
      - [v_exp_bf16,  bf16_bf16, 0x7D]
      - [v_sin_bf16,  bf16_bf16, 0x7E]
      - [v_cos_bf16,  bf16_bf16, 0x7F]

  # The vector unit works these out once for the wave, from a scalar to a scalar.
  - class: VectorOperation
    set: {family: Vector transcendental}
    columns: [name, signature, gfx12]
    rows:
      - [v_s_exp_f16,  sf32_sf16, 0x281]
      - [v_s_log_f16,  sf32_sf16, 0x283]
      - [v_s_rcp_f16,  sf32_sf16, 0x285]
      - [v_s_rsq_f16,  sf32_sf16, 0x287]
      - [v_s_sqrt_f16, sf32_sf16, 0x289]
      - [v_s_exp_f32,  sf32_sf32, 0x280]
      - [v_s_log_f32,  sf32_sf32, 0x282]
      - [v_s_rcp_f32,  sf32_sf32, 0x284]
      - [v_s_rsq_f32,  sf32_sf32, 0x286]
      - [v_s_sqrt_f32, sf32_sf32, 0x288]

instruction_set:
  features:
    dl-insts:
      doc: "`v_fmac_f32` and `v_xnor_b32`."
      revisions: [gfx906, gfx908, gfx90a, gfx942, gfx950, gfx9-4-generic, gfx1010, gfx1011, gfx1013,
                  gfx1030, gfx1100, gfx1150, gfx1200, gfx1250, gfx1251]
    pk-fmac-f16-inst:
      doc: "`v_pk_fmac_f16`."
      revisions: [gfx908, gfx90a, gfx942, gfx950, gfx9-4-generic, gfx1010, gfx1011, gfx1013, gfx1030,
                  gfx1100, gfx1150, gfx1200, gfx1250, gfx1251]
    dot3-insts: {doc: "`v_dot8c_i32_i4`.", revisions: [gfx908, gfx90a, gfx942, gfx950, gfx9-4-generic]}
    dot4-insts: {doc: "`v_dot2c_i32_i16`.", revisions: [gfx908, gfx90a, gfx942, gfx950, gfx9-4-generic]}
    dot5-insts:
      doc: "`v_dot2c_f32_f16`."
      revisions: [gfx908, gfx90a, gfx942, gfx950, gfx9-4-generic, gfx1011, gfx1030, gfx1100, gfx1150]
    dot6-insts:
      doc: "`v_dot4c_i32_i8`."
      revisions: [gfx908, gfx90a, gfx942, gfx950, gfx9-4-generic, gfx1011, gfx1030]
    dot13-insts: {doc: "`v_dot2c_f32_bf16`.", revisions: [gfx950]}
    minimum3-maximum3-f32:
      doc: "`v_minimum3_f32` and `v_maximum3_f32`."
      revisions: [gfx950, gfx1200, gfx1250, gfx1251]
