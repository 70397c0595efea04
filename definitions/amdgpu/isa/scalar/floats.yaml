# Floating point on the scalar unit. Its comparisons are in compares.yaml.

instruction_set:
  features:
    salu-float: {doc: Floats in the scalar unit., revisions: [gfx1150, gfx1200, gfx1250, gfx1251]}

records:
  - class: ScalarOperation
    set: {family: Scalar float, needs: [salu-float], reads: [mode]}
    columns: [name, signature, gfx11, gfx12]
    rows:
      - [s_add_f32,            f32_f32_f32,   0x40, 0x40]
      - [s_sub_f32,            f32_f32_f32,   0x41, 0x41]
      - [s_min_f32,            f32_f32_f32,   0x42, 0x42, {renamed: {gfx12: s_min_num_f32}}]
      - [s_max_f32,            f32_f32_f32,   0x43, 0x43, {renamed: {gfx12: s_max_num_f32}}]
      - [s_mul_f32,            f32_f32_f32,   0x44, 0x44]
      - [s_fmaak_f32,          f32_f32_f32_k, 0x45, 0x45]
      - [s_fmamk_f32,          f32_f32_k_f32, 0x46, 0x46]
      - [s_fmac_f32,           rwf32_f32_f32, 0x47, 0x47]
      - [s_cvt_pk_rtz_f16_f32, v2f16_f32_f32, 0x48, 0x48]
      - [s_add_f16,            b32_f16_f16,   0x49, 0x49]
      - [s_sub_f16,            b32_f16_f16,   0x4A, 0x4A]
      - [s_min_f16,            b32_f16_f16,   0x4B, 0x4B, {renamed: {gfx12: s_min_num_f16}}]
      - [s_max_f16,            b32_f16_f16,   0x4C, 0x4C, {renamed: {gfx12: s_max_num_f16}}]
      - [s_mul_f16,            b32_f16_f16,   0x4D, 0x4D]
      - [s_fmac_f16,           rw32_f16_f16,  0x4E, 0x4E]
      - [s_minimum_f32,        f32_f32_f32,   null, 0x4F, {reads: []}]
      - [s_maximum_f32,        f32_f32_f32,   null, 0x50, {reads: []}]
      - [s_minimum_f16,        b32_f16_f16,   null, 0x51, {reads: []}]
      - [s_maximum_f16,        b32_f16_f16,   null, 0x52, {reads: []}]
      # LLVM takes the source of these as 32 bits, also where it is a half (`w16`).
      - [s_ceil_f32,           f32_f32,       0x60, 0x60]
      - [s_floor_f32,          f32_f32,       0x61, 0x61]
      - [s_trunc_f32,          f32_f32,       0x62, 0x62]
      - [s_rndne_f32,          f32_f32,       0x63, 0x63]
      - [s_cvt_f32_i32,        f32_i32,       0x64, 0x64]
      - [s_cvt_f32_u32,        f32_b32,       0x65, 0x65]
      - [s_cvt_i32_f32,        i32_f32,       0x66, 0x66]
      - [s_cvt_u32_f32,        b32_f32,       0x67, 0x67]
      - [s_cvt_f16_f32,        w16_f32,       0x68, 0x68]
      - [s_cvt_f32_f16,        f32_w16,       0x69, 0x69]
      - [s_cvt_hi_f32_f16,     f32_b32,       0x6A, 0x6A]
      - [s_ceil_f16,           w16_w16,       0x6B, 0x6B]
      - [s_floor_f16,          w16_w16,       0x6C, 0x6C]
      - [s_trunc_f16,          w16_w16,       0x6D, 0x6D]
      - [s_rndne_f16,          w16_w16,       0x6E, 0x6E]
