# The operands of the wave matrix multiplications, D = A * B + C, in order.
# Facts from IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8. The operands' names are ours.
#
# The matrices are overloads, since their length depends on the size of the wave. `match<0>` is the
# type of D, and `match<1>` that of A. `input` is anyfloat or anyint, as `overload_of` says.

classes:
  AmdgpuWmmaSignature:
    doc: An intrinsic has the first signature that lists its kind, generation and formats.
    fields:
      kinds: list<string>
      gfx1250: bool
      inputs: {type: optional<list<string>>, doc: "`~` is any."}
      accumulators: {type: optional<list<string>>, doc: "`~` is any."}
      operands: map<string, string>
      effects: {type: list<IntrinsicEffect>, default: [cross_lane, defined]}

records:
  # GFX11 and GFX12, dense.
  - class: AmdgpuWmmaSignature
    set: {gfx1250: false, kinds: [wmma]}
    columns: [accumulators, operands]
    rows:
      - [[f16, bf16], {A: input, B: match<1>, C: match<0>, high_half_of_registers: i1 imm}]
      - [[i32],       {a_signed: i1 imm, A: anyint, b_signed: i1 imm, B: match<1>, C: match<0>,
                       clamp: i1 imm}]
      - [~,           {A: input, B: match<1>, C: match<0>}]

  # GFX12, with a sparse A.
  - class: AmdgpuWmmaSignature
    set:
      {gfx1250: false, kinds: [swmmac], effects: &sparse [WillReturn, NoMem, Convergent, defined]}
    columns: [accumulators, operands]
    rows:
      - [[i32], {a_signed: i1 imm, A: anyint, b_signed: i1 imm, B: anyint, C: match<0>,
                 index: anyint, clamp: i1 imm}]
      - [~,     {A: input, B: input, C: match<0>, index: anyint}]

  # GFX12.5, dense. `reuse` hints that the next instruction takes the same matrix. LLVM does not
  # call the result of some `defined`.
  - class: AmdgpuWmmaSignature
    set: {gfx1250: true, kinds: [wmma]}
    rows:
      - inputs: [bf16]
        accumulators: [bf16f32]  # D is bf16, and C is f32.
        operands: {a_negated: i1 imm, A: anyfloat, b_negated: i1 imm, B: match<1>,
                   c_modifier: i16 imm, C: anyfloat, a_reuse: i1 imm, b_reuse: i1 imm}
        effects: [cross_lane]
      - inputs: [f32, f16, bf16]
        operands: {a_negated: i1 imm, A: anyfloat, b_negated: i1 imm, B: match<1>,
                   c_modifier: i16 imm, C: match<0>, a_reuse: i1 imm, b_reuse: i1 imm}
        effects: [cross_lane]
      - inputs: [iu8, iu4]
        operands: {a_signed: i1 imm, A: anyint, b_signed: i1 imm, B: match<1>,
                   C: match<0>, a_reuse: i1 imm, b_reuse: i1 imm, clamp: i1 imm}
      - inputs: [f8f6f4]
        operands: {a_format: i32 imm, A: anyint, b_format: i32 imm, B: anyint,
                   c_modifier: i16 imm, C: match<0>}
        effects: [cross_lane]
      - inputs: [f4]
        operands: {A: anyint, B: anyint, c_modifier: i16 imm, C: match<0>}
      - inputs: ~  # fp8 and bf8
        operands: {A: anyint, B: match<1>,
                   c_modifier: i16 imm, C: match<0>, a_reuse: i1 imm, b_reuse: i1 imm}

  # GFX12.5, with scales. `scale` is i32, or i64 for wmma_scale16.
  - class: AmdgpuWmmaSignature
    set: {gfx1250: true, kinds: [wmma_scale, wmma_scale16]}
    rows:
      - inputs: [f8f6f4]
        operands: {a_format: i32 imm, A: anyint, b_format: i32 imm, B: anyint,
                   c_modifier: i16 imm, C: match<0>,
                   a_scale_row: i32 imm, a_scale_format: i32 imm, a_scale: scale,
                   b_scale_row: i32 imm, b_scale_format: i32 imm, b_scale: scale,
                   a_reuse: i1 imm, b_reuse: i1 imm}
      - inputs: [f4]
        operands: {A: anyint, B: anyint,
                   c_modifier: i16 imm, C: match<0>,
                   a_scale_row: i32 imm, a_scale_format: i32 imm, a_scale: scale,
                   b_scale_row: i32 imm, b_scale_format: i32 imm, b_scale: scale,
                   a_reuse: i1 imm, b_reuse: i1 imm}

  # GFX12.5, with a sparse A.
  - class: AmdgpuWmmaSignature
    set: {gfx1250: true, kinds: [swmmac], effects: *sparse}
    rows:
      - inputs: [f16, bf16]
        operands: {a_negated: i1 imm, A: anyfloat, b_negated: i1 imm, B: anyfloat, C: match<0>,
                   index: anyint, a_reuse: i1 imm, b_reuse: i1 imm}
      - inputs: [iu8, iu4]
        operands: {a_signed: i1 imm, A: anyint, b_signed: i1 imm, B: anyint, C: match<0>,
                   index: anyint, a_reuse: i1 imm, b_reuse: i1 imm, clamp: i1 imm}
      - inputs: ~  # fp8 and bf8
        operands: {A: anyint, B: anyint, C: match<0>,
                   index: anyint, a_reuse: i1 imm, b_reuse: i1 imm}
