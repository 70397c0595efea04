# The wave matrix multiplications of GFX11 and later: dense (wmma) and with a sparse A (swmmac).
# Facts from IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8.
# Their operands are in wmma_signatures.yaml.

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
      operands: =operand_types.values()
      effects: =signature.effects
    fields:
      kind: string
      gfx1250: bool
      accumulator: string
      input: string
      signature:
        type: AmdgpuWmmaSignature
        value: >-
          =[each for each in AmdgpuWmmaSignature
            if each.gfx1250 == gfx1250 and kind in each.kinds
            and input in (each.inputs or [input])
            and accumulator in (each.accumulators or [accumulator])][0]
      chosen_types:
        type: map<string, string>
        value:
          input: =overload_of(input, gfx1250)
          scale: ="i64" if kind == "wmma_scale16" else "i32"
      fixed_input:
        type: optional<string>
        value: =AMDGPU_RELEASE.wmma_inputs.get(input)
        doc: The type of A and B, in a release where they are no overloads.
      operand_types:
        type: map<string, string>
        value: >-
          ={operand: fixed_input if fixed_input and operand in ["A", "B"]
                     else chosen_types.get(type, type)
            for operand, type in signature.operands.items()}

      # Nothing here reads the rest. They are released names, which users' files may read.
      sparse: {type: bool, value: =kind == "swmmac"}
      scaled: {type: bool, value: ="a_scale" in operand_types}
      integer: {type: bool, value: ="a_signed" in operand_types}
      float_input: {type: bool, value: ="a_negated" in operand_types}
      microscaled: {type: bool, value: '=input in ["f8f6f4", "f4"]'}
      may_poison: {type: bool, value: =defined not in signature.effects}
      a: {type: string, value: =operand_types.A}
      b: {type: string, value: =operand_types.B}
      c: {type: string, value: =operand_types.C}
      modifier:
        type: list<string>
        value: '=amdgpu_wmma_types_of(self, ["a_format", "a_signed", "a_negated"])'
      c_modifier: {type: list<string>, value: '=amdgpu_wmma_types_of(self, ["c_modifier"])'}
      index: {type: list<string>, value: '=amdgpu_wmma_types_of(self, ["index"])'}
      scales:
        type: list<string>
        value: '=amdgpu_wmma_types_of(self, ["a_scale_row", "a_scale_format", "a_scale"]) * 2'
      half: {type: list<string>, value: '=amdgpu_wmma_types_of(self, ["high_half_of_registers"])'}
      reuse: {type: list<string>, value: '=amdgpu_wmma_types_of(self, ["a_reuse", "b_reuse"])'}
      clamp: {type: list<string>, value: '=amdgpu_wmma_types_of(self, ["clamp"])'}

functions:
  overload_of:
    doc: Formats that IR lacks travel as integers, and so does bf16 before GFX12.5.
    args: [format, gfx1250]
    value: >-
      ="anyfloat" if format in ["f16", "f32"] or gfx1250 and format.startswith("bf16") else "anyint"
  amdgpu_wmma_types_of:
    args: [intrinsic, operands]
    value: =[type for operand, type in intrinsic.operand_types.items() if operand in operands]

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
