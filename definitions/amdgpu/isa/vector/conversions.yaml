# Conversions. A name has the result's type and then the source's. `pk` packs two results into a
# register, and `sr` rounds stochastically, by the random bits of its last source.

records:
  - class: VectorOperation
    set: {family: Vector conversion}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_cvt_f16_u16,        f16_b16,         0x39,  0x39,  0x50,  0x50,  0x50]
      - [v_cvt_f16_i16,        f16_i16,         0x3A,  0x3A,  0x51,  0x51,  0x51]
      - [v_cvt_u16_f16,        b16_f16,         0x3B,  0x3B,  0x52,  0x52,  0x52]
      - [v_cvt_i16_f16,        i16_f16,         0x3C,  0x3C,  0x53,  0x53,  0x53]
      - [v_cvt_norm_u16_f16,   b16_f16,         null,  0x4E,  0x64,  0x64,  0x64]
      - [v_cvt_norm_i16_f16,   b16_f16,         null,  0x4D,  0x63,  0x63,  0x63]
      - [v_cvt_f32_u32,        f32_b32,         0x06,  0x06,  0x06,  0x06,  0x06]
      - [v_cvt_f32_i32,        f32_i32,         0x05,  0x05,  0x05,  0x05,  0x05]
      - [v_cvt_u32_f32,        b32_f32+omod,    0x07,  0x07,  0x07,  0x07,  0x07]
      - [v_cvt_i32_f32,        i32_f32+omod,    0x08,  0x08,  0x08,  0x08,  0x08]
      - [v_cvt_f64_u32,        f64_b32,         0x16,  0x16,  0x16,  0x16,  0x16]
      - [v_cvt_f64_i32,        f64_i32,         0x04,  0x04,  0x04,  0x04,  0x04]
      - [v_cvt_u32_f64,        b32_f64,         0x15,  0x15,  0x15,  0x15,  0x15]
      - [v_cvt_i32_f64,        i32_f64,         0x03,  0x03,  0x03,  0x03,  0x03]
      - [v_cvt_f16_f32,        f16_f32,         0x0A,  0x0A,  0x0A,  0x0A,  0x0A]
      - [v_cvt_f32_f16,        f32_f16,         0x0B,  0x0B,  0x0B,  0x0B,  0x0B]
      - [v_cvt_f32_f64,        f32_f64,         0x0F,  0x0F,  0x0F,  0x0F,  0x0F]
      - [v_cvt_f64_f32,        f64_f32,         0x10,  0x10,  0x10,  0x10,  0x10]
      - [v_cvt_pkrtz_f16_f32,  v2f16_f32_f32,   0x296, 0x296, 0x2F,  0x2F,  0x2F,
         {renamed: {gfx11: v_cvt_pk_rtz_f16_f32}}]
      - [v_cvt_pk_u16_f32,     b32_f32_f32,     null,  null,  null,  0x307, 0x307]
      - [v_cvt_pk_i16_f32,     b32_f32_f32,     null,  null,  null,  0x306, 0x306]
      - [v_cvt_pknorm_u16_f16, b32_f16_f16,     null,  0x29A, 0x313, 0x313, 0x313,
         {renamed: {gfx11: v_cvt_pk_norm_u16_f16}}]
      - [v_cvt_pknorm_i16_f16, b32_f16_f16,     null,  0x299, 0x312, 0x312, 0x312,
         {renamed: {gfx11: v_cvt_pk_norm_i16_f16}}]
      - [v_pack_b32_f16,       b32_f16_f16,     null,  0x2A0, 0x311, 0x311, 0x311]
      - [v_cvt_pk_u8_f32,      b32_f32_b32_b32, 0x1DD, 0x1DD, 0x15E, 0x226, 0x226]
      - [v_cvt_pkaccum_u8_f32, b32_f32_b32+add, 0x1F0, 0x1F0, null,  null,  null]

  # These do not read the mode.
  - class: VectorOperation
    set: {family: Vector conversion, mode: false}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_cvt_rpi_i32_f32,    i32_f32,     0x0C,  0x0C,  0x0C,  0x0C,  0x0C, {renamed: {gfx11: v_cvt_nearest_i32_f32}}]
      - [v_cvt_flr_i32_f32,    i32_f32,     0x0D,  0x0D,  0x0D,  0x0D,  0x0D, {renamed: {gfx11: v_cvt_floor_i32_f32}}]
      - [v_cvt_off_f32_i4,     f32_b32,     0x0E,  0x0E,  0x0E,  0x0E,  0x0E]
      - [v_cvt_f32_ubyte0,     f32_b32,     0x11,  0x11,  0x11,  0x11,  0x11]
      - [v_cvt_f32_ubyte1,     f32_b32,     0x12,  0x12,  0x12,  0x12,  0x12]
      - [v_cvt_f32_ubyte2,     f32_b32,     0x13,  0x13,  0x13,  0x13,  0x13]
      - [v_cvt_f32_ubyte3,     f32_b32,     0x14,  0x14,  0x14,  0x14,  0x14]
      - [v_cvt_pknorm_u16_f32, b32_f32_f32, 0x295, 0x295, 0x369, 0x322, 0x322,
         {renamed: {gfx11: v_cvt_pk_norm_u16_f32}}]
      - [v_cvt_pknorm_i16_f32, b32_f32_f32, 0x294, 0x294, 0x368, 0x321, 0x321,
         {renamed: {gfx11: v_cvt_pk_norm_i16_f32}}]
      - [v_cvt_u32_u16,        b32_b16,     null,  null,  null,  0x6B,  0x6B]
      - [v_cvt_i32_i16,        i32_i16,     null,  null,  null,  0x6A,  0x6A]
      - [v_cvt_pk_u16_u32,     b32_b32_b32, 0x297, 0x297, 0x36A, 0x323, 0x323]
      - [v_cvt_pk_i16_i32,     b32_i32_i32, 0x298, 0x298, 0x36B, 0x324, 0x324]
      - [v_sat_pk_u8_i16,      b16_b32,     null,  0x4F,  0x62,  0x62,  0x62]

  - class: VectorOperation
    set: {family: Vector conversion, mode: false}
    columns: [name, signature, gfx940, gfx1250]
    rows:
      - [v_sat_pk4_u4_u8,      b16_b32,              null,  0x74]
      - [v_sat_pk4_i4_i8,      b16_b32,              null,  0x73]
      - [v_ashr_pk_u8_i32,     b32_i32_i32_b32+pack, 0x266, 0x291, {needs: [ashr-pk-insts]}]
      - [v_ashr_pk_i8_i32,     b32_i32_i32_b32+pack, 0x265, 0x290, {needs: [ashr-pk-insts]}]
      - [v_cvt_pk_f16_f32,     v2f16_f32_f32,        0x267, 0x36F, {needs: [cvt-pk-f16-f32-inst]}]
      - [v_cvt_pk_bf16_f32,    v2bf16_f32_f32,       0x268, 0x36D, {needs: [bf16-cvt-insts]}]
      - [v_cvt_sr_pk_f16_f32,  v2f16_f32_f32_b32,    null,  0x370]
      - [v_cvt_sr_pk_bf16_f32, v2bf16_f32_f32_b32,   null,  0x36E]
      - [v_cvt_pk_fp8_f16,     b16_pair16,           null,  0x372]
      - [v_cvt_pk_bf8_f16,     b16_pair16,           null,  0x373]
      - [v_cvt_sr_fp8_f16,     b32_f16_b32+byte,     null,  0x374]
      - [v_cvt_sr_bf8_f16,     b32_f16_b32+byte,     null,  0x375]

  - class: VectorOperation
    set: {family: Vector conversion}
    columns: [name, signature, gfx940, gfx1250]
    rows:
      - [v_cvt_f32_bf16,    f32_bf16,     0x5B,  0x72, {needs: [bf16-cvt-insts], retyped: {gfx1250: f32_bf16+op_sel}}]
      - [v_cvt_sr_f16_f32,  f16_f32_b32,  0x2A6, null, {needs: [f32-to-f16bf16-cvt-sr-insts]}]
      - [v_cvt_sr_bf16_f32, bf16_f32_b32, 0x2A7, null, {needs: [f32-to-f16bf16-cvt-sr-insts]}]
      - [v_cvt_f16_fp8,     f16_b32+byte, null,  0x77]
      - [v_cvt_f16_bf8,     f16_b32+byte, null,  0x78]
      - [v_cvt_pk_f16_fp8,  v2f16_b16,    null,  0x75, {bare: true}]
      - [v_cvt_pk_f16_bf8,  v2f16_b16,    null,  0x76, {bare: true}]

  # GFX12 picks a byte with `byte_sel` where CDNA 3 uses SDWA or `op_sel`. On GFX12.5, `clamp` makes fp8
  # the format E5M3.
  - class: VectorOperation
    set: {family: Vector conversion, needs: [fp8-conversion-insts]}
    columns: [name, signature, gfx940, gfx12]
    rows:
      - [v_cvt_f32_fp8,    f32_b32+whole,      0x54,  0x6C,
         {retyped: {gfx12: f32_b32+byte, gfx1250: f32_b32+byte_clamp}}]
      - [v_cvt_f32_bf8,    f32_b32+whole,      0x55,  0x6D,  {retyped: {gfx12: f32_b32+byte}}]
      - [v_cvt_pk_f32_fp8, v2f32_b32+whole,    0x56,  0x6E,  {retyped: {gfx12: v2f32_h16}}]
      - [v_cvt_pk_f32_bf8, v2f32_b32+whole,    0x57,  0x6F,  {retyped: {gfx12: v2f32_h16}}]
      - [v_cvt_pk_fp8_f32, b16_f32_f32,        0x2A2, 0x369, {retyped: {gfx1250: b16_f32_f32+clamp}}]
      - [v_cvt_pk_bf8_f32, b16_f32_f32,        0x2A3, 0x36A]
      - [v_cvt_sr_fp8_f32, b32_f32_b32+op_sel, 0x2A4, 0x36B,
         {retyped: {gfx12: b32_f32_b32+byte, gfx1250: b32_f32_b32+byte_clamp}}]
      - [v_cvt_sr_bf8_f32, b32_f32_b32+op_sel, 0x2A5, 0x36C, {retyped: {gfx12: b32_f32_b32+byte}}]

instruction_set:
  features:
    fp8-conversion-insts:
      doc: Conversions between 8-bit and 32-bit floats.
      revisions: [gfx942, gfx950, gfx1200, gfx1250, gfx1251]
    bf16-cvt-insts: {doc: Conversions between bfloats and 32-bit floats., revisions: [gfx950, gfx1250, gfx1251]}
    cvt-pk-f16-f32-inst: {doc: "`v_cvt_pk_f16_f32`.", revisions: [gfx950, gfx1250, gfx1251]}
    ashr-pk-insts: {doc: Shifts that saturate to bytes and pack., revisions: [gfx950, gfx1250, gfx1251]}
    f32-to-f16bf16-cvt-sr-insts: {doc: Stochastic rounding to 16-bit floats., revisions: [gfx950]}
