# The wave matrix multiplications of GFX11 and later: dense (wmma) and with a sparse A (swmmac).
# Facts from IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8.
#
# The vectors are overloads, since their length depends on the size of the wave. The operands are
# A, B, the accumulator C, and the controls that the types and the generation call for.

classes:
  WmmaShape:
    when: =since <= llvm
    fields:
      kinds: list<string>
      since: u8
      gfx1250: bool
      accumulators: list<string>
      shape: string
      inputs: list<string>
      tied: {type: bool, default: false, doc: Keeps the other half of each register.}

  WmmaIntrinsic:
    extends: Intrinsic
    defaults:
      results: =[overload_of(accumulator, gfx1250)]
      operands: >-
        =[*modifier, a, *modifier, b, *c_modifier, c, *index, *scales, *half, *reuse, *clamp]
      effects: >-
        =([WillReturn, NoMem, Convergent] if sparse else [cross_lane])
         + ([] if may_poison else [defined])
    fields:
      kind: string
      gfx1250: bool
      accumulator: string
      input: string

      sparse: {type: bool, value: =kind == "swmmac"}
      scaled: {type: bool, value: =kind.startswith("wmma_scale")}
      integer: {type: bool, value: =accumulator == "i32"}
      float_input: {type: bool, value: =gfx1250 and a == "anyfloat"}
      microscaled: {type: bool, value: '=input in ["f8f6f4", "f4"]'}
      may_poison:
        type: bool
        value: =kind == "wmma" and (float_input or input == "f8f6f4")
        doc: LLVM 22's sweep passed these by.

      modifier:
        type: list<string>
        value: >-
          =["i32 imm"] if input == "f8f6f4" else ["i1 imm"] if integer or float_input else []
        doc: Comes before A and before B. Gives the format, or says that it is signed or negated.
      a:
        type: string
        value: =overload_of(input, gfx1250) if llvm >= 19 else WMMA_LLVM15_INPUTS[input]
      b:
        type: string
        value: =a if sparse or microscaled or not a.startswith("any") else "match<1>"
      c_modifier:
        type: list<string>
        value: =["i16 imm"] if gfx1250 and not sparse and not integer else []
      c:
        type: string
        value: ="anyfloat" if accumulator == "bf16f32" and not sparse else "match<0>"
      index: {type: list<string>, value: '=["anyint"] if sparse else []'}
      scales:
        type: list<string>
        value: >-
          =["i32 imm", "i32 imm", "i64" if kind == "wmma_scale16" else "i32"] * 2 if scaled else []
        doc: For A and for B, the row of the scale, its format and its value.
      half:
        type: list<string>
        value: =["i1 imm"] if accumulator in ["f16", "bf16"] and not (sparse or gfx1250) else []
        doc: Which half of each register holds a 16-bit accumulator.
      reuse:
        type: list<string>
        value: =["i1 imm"] * 2 if gfx1250 and (scaled or not microscaled) else []
        doc: Hints that the next instruction takes the same A, or the same B.
      clamp: {type: list<string>, value: '=["i1 imm"] if integer else []'}

constants:
  # LLVM 15 knows GFX11 alone, where a lane holds 16 inputs whatever the size of the wave.
  WMMA_LLVM15_INPUTS: {f16: v16f16, bf16: v16i16, iu8: v4i32, iu4: v2i32}

functions:
  overload_of:
    doc: Formats that IR lacks travel as integers, and so does bf16 before GFX12.5.
    args: [format, gfx1250]
    value: >-
      ="anyfloat" if format in ["f16", "f32"] or gfx1250 and format.startswith("bf16") else "anyint"

records:
  - class: WmmaShape
    set: {gfx1250: false}
    columns: [kinds, since, accumulators, shape, inputs]
    rows:
      - [[wmma],   15, [f32, f16],  16x16x16, [f16]]
      - [[wmma],   15, [f32, bf16], 16x16x16, [bf16]]
      - [[wmma],   15, [i32],       16x16x16, [iu8, iu4]]
      - [[wmma],   19, [f16],       16x16x16, [f16],  {tied: true}]
      - [[wmma],   19, [bf16],      16x16x16, [bf16], {tied: true}]
      - [[wmma],   19, [f32],       16x16x16, &fp8_pairs [bf8_bf8, bf8_fp8, fp8_bf8, fp8_fp8]]
      - [[wmma],   19, [i32],       16x16x32, [iu4]]
      - [[swmmac], 19, [f32, f16],  16x16x32, [f16]]
      - [[swmmac], 19, [f32, bf16], 16x16x32, [bf16]]
      - [[swmmac], 19, [f32],       16x16x32, *fp8_pairs]
      - [[swmmac], 19, [i32],       16x16x32, [iu8, iu4]]
      - [[swmmac], 19, [i32],       16x16x64, [iu4]]

  - class: WmmaShape
    set: {gfx1250: true, since: 22}
    columns: [kinds, accumulators, shape, inputs]
    rows:
      - [[wmma],   [f32],                16x16x4,   [f32]]
      - [[wmma],   [f32, f16],           16x16x32,  [f16]]
      - [[wmma],   [f32, bf16, bf16f32], 16x16x32,  [bf16]]
      - [[wmma],   [f32, f16],           16x16x64,  *fp8_pairs]
      - [[wmma],   [f32, f16],           16x16x128, *fp8_pairs]
      - [[wmma],   [i32],                16x16x64,  [iu8]]
      - [[swmmac], [f32, f16],           16x16x64,  [f16]]
      - [[swmmac], [f32, bf16, bf16f32], 16x16x64,  [bf16]]
      - [[swmmac], [f32, f16],           16x16x128, *fp8_pairs]
      - [[swmmac], [i32],                16x16x128, [iu8]]
      - [[wmma, wmma_scale, wmma_scale16], [f32], 16x16x128, [f8f6f4]]
      - [[wmma, wmma_scale, wmma_scale16], [f32], 32x16x128, [f4]]

expand:
  wmma_intrinsics:
    class: WmmaIntrinsic
    for:
      row: =WmmaShape
      kind: =row.kinds
      accumulator: =row.accumulators
      input: =row.inputs
    name: =f"amdgcn_{kind}_{accumulator}_{row.shape}_{input}{'_tied' if row.tied else ''}"
    set:
      since: =row.since
      gfx1250: =row.gfx1250
      kind: =kind
      accumulator: =accumulator
      input: =input
