# Matrix multiplication. A shape MxNxK has an A of M by K, a B of K by N, and a C and D of M by N.
# In a row, `results` are the types that C and D may have, and `sources` those of A and B.

constants:
  VECTOR_DOC_ELEMENTS:
    type: map<string, string>
    value: >-
      ={**VECTOR_DOC_MANY,
        "xf32": "32-bit floats, used with the reduced precision of XF32 (TF32)",
        "iu8": "8-bit integers, signed or unsigned as neg_lo says",
        "iu4": "4-bit integers, signed or unsigned as neg_lo says",
        "f4": VECTOR_DOC_MANY.fp4,
        "f8f6f4": "FP8 or BF8 (OCP), FP6, BF6 or FP4 numbers, as a modifier says for each"}

functions:
  vector_doc_matrix:
    doc: The sentence of a matrix instruction, without its full stop.
    args: [stem, shape, first, second, result]
    let:
      sparse: =stem in ["smfmac", "swmmac"]
      size: =shape.split("x")
      a: =f"A ({size[0]}x{size[2]})"
      b: =f"B ({size[2]}x{size[1]})"
      d: =f"D ({size[0]}x{size[1]})"
      factors: >-
        =f"{a} and {b} hold {VECTOR_DOC_ELEMENTS[first]}" if first == second
        else f"{a} holds {VECTOR_DOC_ELEMENTS[first]}, {b} holds {VECTOR_DOC_ELEMENTS[second]}"
      sums: >-
        =f"{d} holds 32-bit floats before and {VECTOR_DOC_MANY.bf16} after" if result == "bf16f32" and sparse
        else f"C holds 32-bit floats and {d} {VECTOR_DOC_MANY.bf16}" if result == "bf16f32"
        else f"{d} holds {VECTOR_DOC_MANY[result]}" if sparse
        else f"C and {d} hold {VECTOR_DOC_MANY[result]}"
    rules:
      - when: =sparse
        value: >-
          =f"Computes a sparse matrix multiply-add, D = A * B + D, where {factors}, and {sums}; "
          + "src0 has two of every four values of A, and src2 their indices"
      - value: =f"Computes a matrix multiply-add, D = A * B + C, where {factors}, and {sums}"

instruction_set:
  annotations:
    # The first MFMAs, whose rows have no `_` before the type. Some work on several blocks at once, as many as fill
    # the registers of the result in 64 lanes.
    - <<: &by_op
        when: =op in Operation and Operation[op][base] is not null
        name: =names_on(Operation[op], lineage)[-1]
      for: {shape: =shapes}
      let:
        op: =f"v_mfma_{result}_{shape}{source}{tail}"
        size: =[int(each) for each in shape.split("x")]
        blocks: =64 * Operation[op].result // (size[0] * size[1] * (2 if result == "f64" else 1))
      doc: >-
        =vector_doc_matrix("mfma", shape, source, source, result)
        + (f"; it does so for each of {blocks} independent blocks." if blocks > 1 else ".")
      columns: [result, source, tail, shapes]
      rows:
        - [f64, f64,  "",  [4x4x4, 16x16x4]]
        - [f32, f32,  "",  [4x4x1, 16x16x1, 16x16x4,  32x32x1, 32x32x2]]
        - [f32, f16,  "",  [4x4x4, 16x16x4, 16x16x16, 32x32x4, 32x32x8]]
        - [f32, bf16, "",  [4x4x2, 16x16x2, 16x16x8,  32x32x2, 32x32x4]]
        - [f32, bf16, _1k, [4x4x4, 16x16x4, 16x16x16, 32x32x4, 32x32x8]]
        - [i32, i8,   "",  [4x4x4, 16x16x4, 16x16x16, 32x32x4, 32x32x8]]

    - <<: *by_op
      for: {result: =results, source: =sources, shape: =shapes}
      let: {op: '=f"v_{stem}_{result}_{shape}_{source}"'}
      doc: =vector_doc_matrix(stem, shape, source, source, result) + "."
      columns: [stem, results, sources, shapes]
      rows:
        - [mfma,   [f32],                [xf32],      [16x16x8, 32x32x4]]
        - [mfma,   [f32],                [f16, bf16], [16x16x32, 32x32x16]]
        - [mfma,   [f32],                [f8f6f4],    [16x16x128, 32x32x64]]
        - [mfma,   [i32],                [i8],        [16x16x32, 16x16x64, 32x32x16, 32x32x32]]
        - [smfmac, [f32],                [f16, bf16], [16x16x32, 16x16x64, 32x32x16, 32x32x32]]
        - [smfmac, [i32],                [i8],        [16x16x64, 16x16x128, 32x32x32, 32x32x64]]
        - [wmma,   [f32],                [f32],       [16x16x4]]
        - [wmma,   [f32, f16],           [f16],       [16x16x16, 16x16x32]]
        - [wmma,   [f32, bf16, bf16f32], [bf16],      [16x16x16, 16x16x32]]
        - [wmma,   [f32],                [f8f6f4],    [16x16x128]]
        - [wmma,   [f32],                [f4],        [32x16x128]]
        - [wmma,   [i32],                [iu8, iu4],  [16x16x16, 16x16x32, 16x16x64]]
        - [swmmac, [f32, f16],           [f16],       [16x16x32, 16x16x64]]
        - [swmmac, [f32, bf16, bf16f32], [bf16],      [16x16x32, 16x16x64]]
        - [swmmac, [i32],                [iu8, iu4],  [16x16x32, 16x16x64, 16x16x128]]

    # Of 8-bit floats, where A and B each have a type.
    - <<: *by_op
      for:
        result: =results
        shape: =shapes
        first: [fp8, bf8]
        second: [fp8, bf8]
        flavor: =vector_doc_flavors(first, base)
      let: {op: '=f"v_{stem}_{result}_{shape}_{first}_{second}"'}
      revisions: ="gfx942" if flavor else null
      doc: =vector_doc_matrix(stem, shape, first + flavor, second + flavor, result) + "."
      columns: [stem, results, shapes]
      rows:
        - [mfma,   [f32],      [16x16x32, 32x32x16]]
        - [smfmac, [f32],      [16x16x64, 16x16x128, 32x32x32, 32x32x64]]
        - [wmma,   [f32, f16], [16x16x16, 16x16x64, 16x16x128]]
        - [swmmac, [f32, f16], [16x16x32, 16x16x128]]

    # With scales. These are made from the row of the instruction without scales.
    - <<: *by_op
      let: {op: '=f"v_{stem}_f32_{shape}_{source}"'}
      name: =names_on(Operation[op], lineage)[-1].replace(stem, f"{stem}_{scale}")
      doc: >-
        =vector_doc_matrix(stem, shape, source, source, "f32")
        + f"; each block of {block} values along a row of A or a column of B is multiplied by its own scale, "
        + "from the last two operands."
      columns: [stem, scale, block, shape, source]
      rows:
        - [mfma, scale,   32, 16x16x128, f8f6f4]
        - [mfma, scale,   32, 32x32x64,  f8f6f4]
        - [wmma, scale,   32, 16x16x128, f8f6f4]
        - [wmma, scale16, 16, 16x16x128, f8f6f4]
        - [wmma, scale,   32, 32x16x128, f4]
        - [wmma, scale16, 16, 32x16x128, f4]

    - <<: *by_op
      doc: >-
        =f"Loads the scales for the matrix multiply-add that follows it, one for each block of {block} values: "
        + "those of A from the first operand, and those of B from the second."
      columns: [op, block]
      rows:
        - [v_mfma_ld_scale_b32,          32]
        - [v_wmma_ld_scale_paired_b32,   32]
        - [v_wmma_ld_scale16_paired_b64, 16]
