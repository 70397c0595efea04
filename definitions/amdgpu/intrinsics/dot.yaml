# Dot products. Facts from IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8.
#
# The operands are two packed registers, the value to add and, for most, whether to clamp.

expand:
  integer_dot_intrinsics:
    class: Intrinsic
    for:
      signs: [s, u, su]
      count: =[4, 8] if signs == "su" else [2, 4, 8]
    let:
      packed: ="v2i16" if count == 2 else "i32"
      # With mixed signs, each source comes after a bit that says whether it is signed.
      source: =["i1 imm", packed] if signs == "su" else [packed]
    name: =f"amdgcn_{signs}dot{count}"
    set:
      clang: true
      results: [i32]
      operands: =[*source, *source, "i32", "i1 imm"]
      effects: [pure]

  float_dot_intrinsics:
    class: Intrinsic
    for:
      op:
        - {name: fdot2,           since: 15, sum: f32,  input: f16}
        - {name: fdot2_f16_f16,   since: 15, sum: f16,  input: f16}
        - {name: fdot2_f32_bf16,  since: 15, sum: f32,  input: bf16}
        - {name: fdot2_bf16_bf16, since: 15, sum: bf16, input: bf16}
        - {name: fdot2c_f32_bf16, since: 22, sum: f32,  input: bf16}
    let:
      total: =op.sum.replace("bf16", AMDGPU_RELEASE.dot_bf16)
      packed: =vector_type(2, op.input.replace("bf16", AMDGPU_RELEASE.dot_bf16))
    name: =f"amdgcn_{op.name}"
    set:
      since: =op.since
      clang: true
      results: =[total]
      operands: =[packed, packed, total] + (["i1 imm"] if total == "f32" else [])
      effects: [pure]

  fp8_dot_intrinsics:
    class: Intrinsic
    for:
      a: [fp8, bf8]
      b: [fp8, bf8]
    name: =f"amdgcn_dot4_f32_{a}_{b}"
    set:
      since: 19
      clang: true
      results: [f32]
      operands: [i32, i32, f32]
      effects: [pure]
