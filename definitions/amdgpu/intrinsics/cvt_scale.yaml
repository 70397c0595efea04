# Scaled conversions between wide floats and narrow ones, which are packed into integers.
# Facts from IntrinsicsAMDGPU.td, LLVM 22.1.8.
#
# A name ends with the format of the result, then that of the source. `sr` rounds stochastically,
# and takes a seed after the source. A conversion that fills or reads only part of a register takes
# a selector for that part and, if it fills it, the register's old value.

constants:
  WIDE_FLOATS: [f32, f16, bf16]
  NARROW_FLOAT_BITS: {fp8: 8, bf8: 8, fp6: 6, bf6: 6, fp4: 4}
  # By the bits in the part.
  PART_SELECTOR: {8: i32 imm 0..3, 16: i1 imm}

classes:
  ScaledConversion:
    extends: Intrinsic
    defaults: {since: 22, clang: true, effects: [pure]}

functions:
  packed_type:
    args: [count, narrow]
    value: =vector_type(count * NARROW_FLOAT_BITS[narrow] // 32, "i32")

expand:
  widen_with_packed_scales:
    doc: The scale is one of several in a register, which may be another lane's.
    class: ScaledConversion
    for: &formats
      wide: =WIDE_FLOATS
      narrow: =list(NARROW_FLOAT_BITS)
    let:
      count: =16 if NARROW_FLOAT_BITS[narrow] == 6 else 8
    name: =f"amdgcn_cvt_scale_pk{count}_{wide}_{narrow}"
    set:
      results: =[vector_type(count, wide)]
      operands: =[packed_type(count, narrow), "i32", "i32 imm 0..15"]
      effects: [wave_wide, defined]

  widen_registers:
    class: ScaledConversion
    for: *formats
    when: =NARROW_FLOAT_BITS[narrow] == 6
    name: =f"amdgcn_cvt_scalef32_pk32_{wide}_{narrow}"
    set:
      results: =[vector_type(32, wide)]
      operands: =[packed_type(32, narrow), "f32"]

  narrow_to_registers:
    class: ScaledConversion
    for:
      <<: *formats
      count: =[16, 32] if NARROW_FLOAT_BITS[narrow] == 6 else [8]
      sr: [false, true]
    let:
      halves: =count == 32 and wide == "f32" and not sr
      packing: ="2xpk16" if halves else f"pk{count}"
      sources: =["v16f32", "v16f32"] if halves else [vector_type(count, wide)]
    name: =f"amdgcn_cvt_scalef32_{'sr_' if sr else ''}{packing}_{narrow}_{wide}"
    set:
      results: =[packed_type(count, narrow)]
      operands: =sources + (["i32", "f32"] if sr else ["f32"])

  widen_a_pair:
    class: ScaledConversion
    for: *formats
    when: =NARROW_FLOAT_BITS[narrow] != 6
    name: =f"amdgcn_cvt_scalef32_pk_{wide}_{narrow}"
    set:
      results: =[vector_type(2, wide)]
      operands: =["i32", "f32", PART_SELECTOR[2 * NARROW_FLOAT_BITS[narrow]]]

  narrow_a_pair:
    class: ScaledConversion
    for: *formats
    when: =NARROW_FLOAT_BITS[narrow] != 6
    let:
      bits: =2 * NARROW_FLOAT_BITS[narrow]
      register: ="v2i16" if bits == 16 else "i32"
      sources: =["f32", "f32"] if wide == "f32" else [vector_type(2, wide)]
    name: =f"amdgcn_cvt_scalef32_pk_{narrow}_{wide}"
    set:
      results: =[register]
      operands: =[register, *sources, "f32", PART_SELECTOR[bits]]

  narrow_to_a_byte:
    class: ScaledConversion
    for: *formats
    when: =NARROW_FLOAT_BITS[narrow] != 6
    let:
      count: =8 // NARROW_FLOAT_BITS[narrow]
    name: =f"amdgcn_cvt_scalef32_sr_{'pk_' if count == 2 else ''}{narrow}_{wide}"
    set:
      results: [i32]
      operands: =["i32", vector_type(count, wide), "i32", "f32", PART_SELECTOR[8]]

  widen_a_byte:
    class: ScaledConversion
    for:
      wide: [f32, f16]
      narrow: [fp8, bf8]
    let:
      source: =["i32", "f32", PART_SELECTOR[8]]
    name: =f"amdgcn_cvt_scalef32_{wide}_{narrow}"
    set:
      results: =["f32" if wide == "f32" else "v2f16"]
      operands: =source if wide == "f32" else ["v2f16", *source, PART_SELECTOR[16]]
