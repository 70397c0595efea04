# CDNA's matrix multiplications. Facts from IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8.
#
# An instruction multiplies `blocks` pairs of matrices, size x K by K x size, spread over 64 lanes.
# So K follows from the inputs that a lane holds, and the accumulator from the size.

constants:
  MFMA_LANES: 64
  # Pairs of size and blocks.
  MFMA_TILES:
    single: [[32, 1], [16, 1]]
    all: [[32, 1], [16, 1], [32, 2], [16, 4], [4, 16]]
    double: [[16, 1], [4, 4]]

classes:
  MfmaFormat:
    when: =since <= llvm
    fields:
      kind: string
      since: u8
      accumulator: string
      inputs: {type: list<string>, doc: Each way that the name can end.}
      per_lane: {type: u8, doc: The elements of B in a lane.}
      sources: {type: list<string>, doc: The types of A and B.}
      controls: {type: list<string>, doc: The operands after the accumulator.}
      tiles: {type: string, default: single, doc: A key of `MFMA_TILES`.}
      clang: {type: bool, default: true}

records:
  # Names from CDNA 3 on set the input type apart. Controls: cbsz, abid, blgp.
  - class: MfmaFormat
    set: {kind: mfma, controls: [i32 imm, i32 imm, i32 imm]}
    columns: [since, accumulator, inputs, per_lane, sources]
    rows:
      - [15, f32, [f32],     1,  [f32, f32],     {tiles: all}]
      - [15, f32, [f16],     4,  [v4f16, v4f16], {tiles: all}]
      - [15, f32, [bf16],    2,  [v2i16, v2i16], {tiles: all}]
      - [15, f32, [bf16_1k], 4,  [v4i16, v4i16], {tiles: all}]
      - [15, i32, [i8],      4,  [i32, i32],     {tiles: all}]
      - [15, f64, [f64],     1,  [f64, f64],     {tiles: double}]
      - [15, f32, [_xf32],   2,  [v2f32, v2f32]]
      - [15, i32, [_i8],     8,  [i64, i64]]
      - [15, f32, &fp8_pairs [_bf8_bf8, _bf8_fp8, _fp8_bf8, _fp8_fp8], 8, [i64, i64]]
      - [22, f32, [_f16],    8,  [v8f16, v8f16]]
      - [22, f32, [_bf16],   8,  [v8bf16, v8bf16]]
      - [22, i32, [_i8],     16, [v4i32, v4i32]]

  # A is sparse, and half as large. Controls: the index of its elements, cbsz, abid.
  - class: MfmaFormat
    set: {kind: smfmac, controls: [i32, i32 imm, i32 imm]}
    columns: [since, accumulator, inputs, per_lane, sources]
    rows:
      - [15, f32, [_f16],     8,  [v4f16, v8f16]]
      - [15, f32, [_bf16],    8,  [v4i16, v8i16]]
      - [15, i32, [_i8],      16, [v2i32, v4i32]]
      - [15, f32, *fp8_pairs, 16, [v2i32, v4i32]]
      - [22, f32, [_f16],     16, [v8f16, v16f16]]
      - [22, f32, [_bf16],    16, [v8bf16, v16bf16]]
      - [22, i32, [_i8],      32, [v4i32, v8i32]]
      - [22, f32, *fp8_pairs, 32, [v4i32, v8i32]]

  # Controls: the formats of A and B, then a byte selector and a scale for each.
  - class: MfmaFormat
    set: {kind: mfma_scale, controls: [i32 imm, i32 imm, i32 imm, i32, i32 imm, i32], clang: no}
    columns: [since, accumulator, inputs, per_lane, sources]
    rows:
      - [22, f32, [_f8f6f4], 32, [anyvector, anyvector]]

expand:
  mfma_intrinsics:
    class: Intrinsic
    for:
      format: =MfmaFormat
      input: =format.inputs
      tile: =MFMA_TILES[format.tiles]
    let:
      size: =tile[0]
      blocks: =tile[1]
      k: =format.per_lane * MFMA_LANES // (size * blocks)
      accumulator: =vector_type(size * size * blocks // MFMA_LANES, format.accumulator)
    name: =f"amdgcn_{format.kind}_{format.accumulator}_{size}x{size}x{k}{input}"
    set:
      since: =format.since
      clang: =format.clang
      results: =[accumulator]
      operands: =[*format.sources, accumulator, *format.controls]
      effects: [wave_wide, defined]
