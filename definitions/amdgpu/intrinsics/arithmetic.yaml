# Arithmetic and conversions.
# Transcribed from llvm-tblgen's dump of IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8.

records:
  - class: IntrinsicGroup
    columns: [pattern, each, since, clang, results, operands, effects]
    rows:
      # Floats.
      - [amdgcn_*,             [sin, cos, fract, rcp, rsq, sqrt], 15, no,  [anyfloat], [match<0>],                    [pure]]
      - [amdgcn_*,             [log, exp2],                       19, no,  [anyfloat], [match<0>],                    [pure]]
      - [amdgcn_*_clamp,       [log, rsq],                        15, no,  [anyfloat], [match<0>],                    [pure]]
      - [amdgcn_*_legacy,      [rcp, rsq],                        15, yes, [f32],      [f32],                         [pure]]
      - [amdgcn_cube*,         [id, ma, sc, tc],                  15, yes, [f32],      [f32, f32, f32],               [pure]]

      # Integers.
      - [amdgcn_*bfe,          [s, u],                            15, no,  [anyint],   [match<0>, i32, i32],          [pure]]
      - [amdgcn_mul_*,         [i24, u24],                        15, no,  [i32],      [i32, i32],                    [pure], {until: 15}]
      - [amdgcn_mul_*,         [i24, u24],                        19, no,  [anyint],   [i32, i32],                    [pure]]
      - [amdgcn_mulhi_*,       [i24, u24],                        15, no,  [i32],      [i32, i32],                    [pure]]
      - [amdgcn_sad_*,         [u8, u16, hi_u8],                  15, yes, [i32],      [i32, i32, i32],               [pure]]
      - [amdgcn_*_pk_u16_u8,   [qsad, mqsad],                     15, yes, [i64],      [i64, i32, i64],               [pure]]
      - [amdgcn_add_*32,       [min_i, min_u, max_i, max_u],      22, yes, [i32],      [i32, i32, i32, i1 imm],       [pure]]
      - [amdgcn_pk_add_*16,    [min_i, min_u, max_i, max_u],      22, yes, [v2i16],    [v2i16, v2i16, v2i16, i1 imm], [pure]]
      - [amdgcn_ashr_pk_*_i32, [i8, u8],                          22, yes, [i16],      [i32, i32, i32],               [pure]]
      - [amdgcn_sat_pk4_*,     [i4_i8, u4_u8],                    22, yes, [i16],      [i32],                         [pure]]

  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      # Floats.
      - [amdgcn_class,           15, no,  [i1],           [anyfloat, i32],                         [pure]]
      - [amdgcn_div_fixup,       15, no,  [anyfloat],     [match<0>, match<0>, match<0>],          [pure]]
      - [amdgcn_div_fmas,        15, no,  [anyfloat],     [match<0>, match<0>, match<0>, i1],      [pure]]
      - [amdgcn_div_scale,       15, no,  [anyfloat, i1], [match<0>, match<0>, i1 imm],            [pure]]
      - [amdgcn_fdiv_fast,       15, no,  [f32],          [f32, f32],                              [pure]]
      - [amdgcn_fma_legacy,      15, no,  [f32],          [f32, f32, f32],                         [pure, Commutative]]
      - [amdgcn_fmad_ftz,        15, no,  [anyfloat],     [match<0>, match<0>, match<0>],          [pure]]
      - [amdgcn_fmed3,           15, yes, [anyfloat],     [match<0>, match<0>, match<0>],          [pure], {until: 15}]
      - [amdgcn_fmed3,           19, no,  [anyfloat],     [match<0>, match<0>, match<0>],          [pure]]
      - [amdgcn_fmul_legacy,     15, yes, [f32],          [f32, f32],                              [pure, Commutative]]
      - [amdgcn_frexp_exp,       15, no,  [anyint],       [anyfloat],                              [pure]]
      - [amdgcn_frexp_mant,      15, no,  [anyfloat],     [match<0>],                              [pure]]
      - [amdgcn_ldexp,           15, no,  [anyfloat],     [match<0>, i32],                         [pure], {until: 15}]
      - [amdgcn_tanh,            22, no,  [anyfloat],     [match<0>],                              [pure]]
      - [amdgcn_trig_preop,      15, no,  [anyfloat],     [match<0>, i32],                         [pure]]

      # Integers.
      - [amdgcn_alignbyte,       15, yes, [i32],          [i32, i32, i32],                         [speculatable]]
      - [amdgcn_bitop3,          22, no,  [anyint],       [match<0>, match<0>, match<0>, i32 imm], [pure]]
      - [amdgcn_lerp,            15, yes, [i32],          [i32, i32, i32],                         [pure]]
      - [amdgcn_mqsad_u32_u8,    15, yes, [v4i32],        [i64, i32, v4i32],                       [pure]]
      - [amdgcn_msad_u8,         15, yes, [i32],          [i32, i32, i32],                         [pure]]
      - [amdgcn_perm,            15, yes, [i32],          [i32, i32, i32],                         [returning, NoMem, Speculatable]]
      - [amdgcn_perm_pk16_b4_u4, 22, yes, [v2i32],        [i32, i32, v2i32],                       [pure]]
      - [amdgcn_perm_pk16_b6_u4, 22, yes, [v3i32],        [i32, i64, v2i32],                       [pure]]
      - [amdgcn_perm_pk16_b8_u4, 22, yes, [v4i32],        [i64, i64, v2i32],                       [pure]]
      - [amdgcn_prng_b32,        22, yes, [i32],          [i32],                                   [no_memory, defined]]
      - [amdgcn_sffbh,           15, no,  [anyint],       [match<0>],                              [pure]]

  - class: IntrinsicGroup
    columns: [pattern, each, since, clang, results, operands, effects]
    rows:
      # Conversions.
      - [amdgcn_cvt_pk_*,     [i16, u16], 15, yes, [v2i16], [i32, i32],                    [pure]]
      - [amdgcn_cvt_pknorm_*, [i16, u16], 15, yes, [v2i16], [f32, f32],                    [pure]]
      - [amdgcn_cvt_f32_*,    [fp8, bf8], 15, yes, [f32],   [i32, i32 imm],                [no_memory]]
      - [amdgcn_cvt_pk_f32_*, [fp8, bf8], 15, yes, [v2f32], [i32, i1 imm],                 [no_memory, pure_since_22]]
      - [amdgcn_cvt_pk_*_f32, [fp8, bf8], 15, yes, [i32],   [f32, f32, i32, i1 imm],       [no_memory, pure_since_22]]
      - [amdgcn_cvt_sr_*_f32, [fp8, bf8], 15, yes, [i32],   [f32, i32, i32, i32 imm],      [no_memory, pure_since_22]]
      - [amdgcn_cvt_pk_f16_*, [fp8, bf8], 22, yes, [v2f16], [i16],                         [pure]]
      - [amdgcn_cvt_pk_*_f16, [fp8, bf8], 22, yes, [i16],   [v2f16],                       [pure]]
      - [amdgcn_cvt_sr_*_f16, [fp8, bf8], 22, yes, [i32],   [f16, i32, i32, i32 imm 0..3], [pure]]

  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      - [amdgcn_cvt_pk_u8_f32,       15, yes, [i32],    [f32, i32, i32],            [pure]]
      - [amdgcn_cvt_pkrtz,           15, yes, [v2f16],  [f32, f32],                 [pure]]
      - [amdgcn_cvt_off_f32_i4,      22, yes, [f32],    [i32],                      [pure]]
      - [amdgcn_cvt_f16_bf8,         22, yes, [f16],    [i32, i32 imm],             [pure]]
      - [amdgcn_cvt_f16_fp8,         22, yes, [f16],    [i32, i32 imm],             [no_memory]]
      - [amdgcn_cvt_f32_fp8_e5m3,    22, yes, [f32],    [i32, i32 imm],             [no_memory]]
      - [amdgcn_cvt_pk_fp8_f32_e5m3, 22, yes, [i32],    [f32, f32, i32, i1 imm],    [pure]]
      - [amdgcn_cvt_sr_fp8_f32_e5m3, 22, yes, [i32],    [f32, i32, i32, i32 imm],   [pure]]
      - [amdgcn_cvt_sr_f16_f32,      22, yes, [v2f16],  [v2f16, f32, i32, i1 imm],  [pure]]
      - [amdgcn_cvt_sr_bf16_f32,     22, yes, [v2bf16], [v2bf16, f32, i32, i1 imm], [pure]]
      - [amdgcn_cvt_sr_pk_f16_f32,   22, yes, [v2f16],  [f32, f32, i32],            [pure]]
      - [amdgcn_cvt_sr_pk_bf16_f32,  22, yes, [v2bf16], [f32, f32, i32],            [pure]]
