# Conversions from and to floats of 4, 6 and 8 bits, which share a scale: the last source. `pk8`, `pk16`
# and `pk32` convert that many values at once.

records:
  # CDNA 4. `op_sel` picks the part of a register that is read or written.
  - class: VectorOperation
    set: {family: Vector scaled conversion, needs: [gfx950-insts]}
    columns: [name, signature, gfx940]
    rows:
      - [v_cvt_scalef32_pk_fp8_f32,     v32_f32_f32_f32,     0x235]
      - [v_cvt_scalef32_pk_bf8_f32,     v32_f32_f32_f32,     0x236]
      - [v_cvt_scalef32_sr_fp8_f32,     v32_f32_b32_f32,     0x237]
      - [v_cvt_scalef32_sr_bf8_f32,     v32_f32_b32_f32,     0x238]
      - [v_cvt_scalef32_pk_f32_fp8,     v64_b32_f32,         0x239]
      - [v_cvt_scalef32_pk_f32_bf8,     v64_b32_f32,         0x23A]
      - [v_cvt_scalef32_f32_fp8,        v32_b32_f32,         0x23B]
      - [v_cvt_scalef32_f32_bf8,        v32_b32_f32,         0x23C]
      - [v_cvt_scalef32_pk_fp4_f32,     v32_f32_f32_f32,     0x23D]
      - [v_cvt_scalef32_sr_pk_fp4_f32,  v32_v2f32_b32_f32,   0x23E]
      - [v_cvt_scalef32_pk_f32_fp4,     v64_b32_f32,         0x23F]
      - [v_cvt_scalef32_pk_fp8_f16,     v32_v2f16_f32,       0x240]
      - [v_cvt_scalef32_pk_bf8_f16,     v32_v2f16_f32,       0x241]
      - [v_cvt_scalef32_sr_fp8_f16,     v32_f16_b32_f32,     0x242]
      - [v_cvt_scalef32_sr_bf8_f16,     v32_f16_b32_f32,     0x243]
      - [v_cvt_scalef32_pk_fp8_bf16,    v32_v2bf16_f32,      0x244]
      - [v_cvt_scalef32_pk_bf8_bf16,    v32_v2bf16_f32,      0x245]
      - [v_cvt_scalef32_sr_fp8_bf16,    v32_bf16_b32_f32,    0x246]
      - [v_cvt_scalef32_sr_bf8_bf16,    v32_bf16_b32_f32,    0x247]
      - [v_cvt_scalef32_pk_f16_fp8,     v32_b32_f32,         0x248]
      - [v_cvt_scalef32_pk_f16_bf8,     v32_b32_f32,         0x249]
      - [v_cvt_scalef32_f16_fp8,        v32_b32_f32+keep,    0x24A]
      - [v_cvt_scalef32_f16_bf8,        v32_b32_f32+keep,    0x24B]
      - [v_cvt_scalef32_pk_fp4_f16,     v32_v2f16_f32+part,  0x24C]
      - [v_cvt_scalef32_pk_fp4_bf16,    v32_v2bf16_f32+part, 0x24D]
      - [v_cvt_scalef32_sr_pk_fp4_f16,  v32_v2f16_b32_f32,   0x24E]
      - [v_cvt_scalef32_sr_pk_fp4_bf16, v32_v2bf16_b32_f32,  0x24F]
      - [v_cvt_scalef32_pk_f16_fp4,     v32_b32_f32,         0x250]
      - [v_cvt_scalef32_pk_bf16_fp4,    v32_b32_f32,         0x251]
      - [v_cvt_scalef32_pk_bf16_fp8,    v32_b32_f32,         0x269]
      - [v_cvt_scalef32_pk_bf16_bf8,    v32_b32_f32,         0x26A]

  - class: VectorOperation
    set: {family: Vector scaled conversion, needs: [gfx950-insts], mode: true}
    columns: [name, signature, gfx940]
    rows:
      - [v_cvt_scalef32_2xpk16_fp6_f32,   v192_v512_v512_b32, 0x252]
      - [v_cvt_scalef32_2xpk16_bf6_f32,   v192_v512_v512_b32, 0x253]
      - [v_cvt_scalef32_sr_pk32_fp6_f32,  v192_v1024_b32_b32, 0x254]
      - [v_cvt_scalef32_sr_pk32_bf6_f32,  v192_v1024_b32_b32, 0x255]
      - [v_cvt_scalef32_pk32_f32_fp6,     v1024_v192_b32,     0x256]
      - [v_cvt_scalef32_pk32_f32_bf6,     v1024_v192_b32,     0x257]
      - [v_cvt_scalef32_pk32_fp6_f16,     v192_v512_b32,      0x258]
      - [v_cvt_scalef32_pk32_fp6_bf16,    v192_v512_b32,      0x259]
      - [v_cvt_scalef32_pk32_bf6_f16,     v192_v512_b32,      0x25A]
      - [v_cvt_scalef32_pk32_bf6_bf16,    v192_v512_b32,      0x25B]
      - [v_cvt_scalef32_sr_pk32_fp6_f16,  v192_v512_b32_b32,  0x25C]
      - [v_cvt_scalef32_sr_pk32_fp6_bf16, v192_v512_b32_b32,  0x25D]
      - [v_cvt_scalef32_sr_pk32_bf6_f16,  v192_v512_b32_b32,  0x25E]
      - [v_cvt_scalef32_sr_pk32_bf6_bf16, v192_v512_b32_b32,  0x25F]
      - [v_cvt_scalef32_pk32_f16_fp6,     v512_v192_b32,      0x260]
      - [v_cvt_scalef32_pk32_bf16_fp6,    v512_v192_b32,      0x261]
      - [v_cvt_scalef32_pk32_f16_bf6,     v512_v192_b32,      0x262]
      - [v_cvt_scalef32_pk32_bf16_bf6,    v512_v192_b32,      0x263]

  # GFX12.5.
  - class: VectorOperation
    set: {family: Vector scaled conversion, mode: true}
    columns: [name, signature, gfx1250]
    rows:
      - [v_cvt_scalef32_sr_pk8_fp4_f32,   v32_v256_b32_b32, 0x297]
      - [v_cvt_scalef32_sr_pk8_fp8_f32,   v64_v256_b32_b32, 0x298]
      - [v_cvt_scalef32_sr_pk8_bf8_f32,   v64_v256_b32_b32, 0x299]
      - [v_cvt_scalef32_pk8_fp4_f32,      v32_v256_b32,     0x2B0]
      - [v_cvt_scalef32_pk8_fp4_f16,      v32_v128_b32,     0x2B3]
      - [v_cvt_scalef32_pk8_fp8_bf16,     v64_v128_b32,     0x2B4]
      - [v_cvt_scalef32_pk8_bf8_bf16,     v64_v128_b32,     0x2B5]
      - [v_cvt_scalef32_pk8_fp4_bf16,     v32_v128_b32,     0x2B8]
      - [v_cvt_scalef32_sr_pk8_fp4_f16,   v32_v128_b32_b32, 0x2B9]
      - [v_cvt_scalef32_sr_pk8_fp4_bf16,  v32_v128_b32_b32, 0x2BC]
      - [v_cvt_scalef32_sr_pk8_fp8_f16,   v64_v128_b32_b32, 0x2BF]
      - [v_cvt_scalef32_sr_pk8_fp8_bf16,  v64_v128_b32_b32, 0x2C0]
      - [v_cvt_scalef32_sr_pk8_bf8_f16,   v64_v128_b32_b32, 0x2C1]
      - [v_cvt_scalef32_sr_pk8_bf8_bf16,  v64_v128_b32_b32, 0x2C2]
      - [v_cvt_scalef32_pk8_fp8_f32,      v64_v256_b32,     0x2C3]
      - [v_cvt_scalef32_pk8_fp8_f16,      v64_v128_b32,     0x2C4]
      - [v_cvt_scalef32_pk8_bf8_f32,      v64_v256_b32,     0x2C5]
      - [v_cvt_scalef32_pk8_bf8_f16,      v64_v128_b32,     0x2C6]
      - [v_cvt_scalef32_pk16_fp6_f32,     v96_v512_b32,     0x2CD]
      - [v_cvt_scalef32_pk16_bf6_f32,     v96_v512_b32,     0x2CE]
      - [v_cvt_scalef32_pk16_fp6_f16,     v96_v256_b32,     0x2CF]
      - [v_cvt_scalef32_pk16_bf6_f16,     v96_v256_b32,     0x2D0]
      - [v_cvt_scalef32_pk16_fp6_bf16,    v96_v256_b32,     0x2D1]
      - [v_cvt_scalef32_pk16_bf6_bf16,    v96_v256_b32,     0x2D2]
      - [v_cvt_scalef32_sr_pk16_fp6_f32,  v96_v512_b32_b32, 0x2D3]
      - [v_cvt_scalef32_sr_pk16_bf6_f32,  v96_v512_b32_b32, 0x2D4]
      - [v_cvt_scalef32_sr_pk16_fp6_f16,  v96_v256_b32_b32, 0x2D5]
      - [v_cvt_scalef32_sr_pk16_bf6_f16,  v96_v256_b32_b32, 0x2D6]
      - [v_cvt_scalef32_sr_pk16_fp6_bf16, v96_v256_b32_b32, 0x2D7]
      - [v_cvt_scalef32_sr_pk16_bf6_bf16, v96_v256_b32_b32, 0x2D8]

  # Here the scale is a byte of the last source, which `scale_sel` picks.
  - class: VectorOperation
    set: {family: Vector scaled conversion}
    columns: [name, signature, gfx1250]
    rows:
      - [v_cvt_scale_pk8_f16_fp4,   v128_v32_b32+scale, 0x29F]
      - [v_cvt_scale_pk8_bf16_fp4,  v128_v32_b32+scale, 0x2A0]
      - [v_cvt_scale_pk8_f32_fp4,   v256_v32_b32+scale, 0x2A1]
      - [v_cvt_scale_pk8_f16_fp8,   v128_v64_b32+scale, 0x2A8]
      - [v_cvt_scale_pk8_bf16_fp8,  v128_v64_b32+scale, 0x2A9]
      - [v_cvt_scale_pk8_f32_fp8,   v256_v64_b32+scale, 0x2AA]
      - [v_cvt_scale_pk8_f16_bf8,   v128_v64_b32+scale, 0x2AB]
      - [v_cvt_scale_pk8_bf16_bf8,  v128_v64_b32+scale, 0x2AC]
      - [v_cvt_scale_pk8_f32_bf8,   v256_v64_b32+scale, 0x2AD]
      - [v_cvt_scale_pk16_f16_fp6,  v256_v96_b32+scale, 0x2C7]
      - [v_cvt_scale_pk16_bf16_fp6, v256_v96_b32+scale, 0x2C8]
      - [v_cvt_scale_pk16_f32_fp6,  v512_v96_b32+scale, 0x2C9]
      - [v_cvt_scale_pk16_f16_bf6,  v256_v96_b32+scale, 0x2CA]
      - [v_cvt_scale_pk16_bf16_bf6, v256_v96_b32+scale, 0x2CB]
      - [v_cvt_scale_pk16_f32_bf6,  v512_v96_b32+scale, 0x2CC]

  # Their signatures.
  - class: VectorSignature
    name: =vector_signature_name(types, tag)
    set: {modifiers: [op_sel], lacks: [dpp]}
    columns: [types, tag]
    rows:
      - [[v32, f32, f32, f32],    ~,    {access: rw}]
      - [[v32, f32, b32, f32],    ~,    {access: rw}]
      - [[v64, b32, f32],         ~]
      - [[v32, b32, f32],         ~]
      - [[v32, v2f32, b32, f32],  ~,    {access: rw}]
      - [[v32, v2f16, f32],       ~,    {access: rw}]
      - [[v32, f16, b32, f32],    ~,    {access: rw}]
      - [[v32, v2bf16, f32],      ~,    {access: rw}]
      - [[v32, bf16, b32, f32],   ~,    {access: rw}]
      - [[v32, b32, f32],         keep, {access: rw}]
      - [[v32, v2f16, f32],       part, {access: rw, digits: [0, 1, 2, 3]}]
      - [[v32, v2bf16, f32],      part, {access: rw, digits: [0, 1, 2, 3]}]
      - [[v32, v2f16, b32, f32],  ~,    {access: rw}]
      - [[v32, v2bf16, b32, f32], ~,    {access: rw}]

  # Here the scale is a float too, but takes no signs.
  - class: VectorSignature
    name: =vector_signature_name(types, tag)
    set: {modifiers: [], lacks: [dpp]}
    columns: [types]
    rows:
      - [[v1024, v192, b32]]
      - [[v192, v1024, b32, b32]]
      - [[v192, v512, b32, b32]]
      - [[v192, v512, b32]]
      - [[v192, v512, v512, b32]]
      - [[v32, v128, b32, b32]]
      - [[v32, v128, b32]]
      - [[v32, v256, b32, b32]]
      - [[v32, v256, b32]]
      - [[v512, v192, b32]]
      - [[v64, v128, b32, b32]]
      - [[v64, v128, b32]]
      - [[v64, v256, b32, b32]]
      - [[v64, v256, b32]]
      - [[v96, v256, b32, b32]]
      - [[v96, v256, b32]]
      - [[v96, v512, b32, b32]]
      - [[v96, v512, b32]]

  - class: VectorSignature
    name: =vector_signature_name(types, tag)
    set: {modifiers: [scale_sel], lacks: [dpp]}
    columns: [types, tag]
    rows:
      - [[v128, v32, b32], scale]
      - [[v128, v64, b32], scale]
      - [[v256, v32, b32], scale]
      - [[v256, v64, b32], scale]
      - [[v256, v96, b32], scale]
      - [[v512, v96, b32], scale]
