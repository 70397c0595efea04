# Dot products of the `count` values that are packed in each of src0 and src1. With `c` or `acc` they add to dst.

instruction_set:
  annotations:
    - <<: &by_op
        when: =op in Operation and Operation[op][base] is not null
        name: =names_on(Operation[op], lineage)[-1]
      for: {source: =sources}
      let:
        op: =f"v_{prefix}dot{count}{acc}_{result}_{source}"
        # GFX11 turns the signed products of bytes and nibbles into those of either sign.
        either_sign: =since_gfx11 and source in ["i8", "i4"]
        values: =VECTOR_DOC_MANY[source].removeprefix("signed " if either_sign else "")
        does: =f"Adds the dot product of two vectors of {count} packed {values} to {VECTOR_DOC_ONE[result]}"
      doc: >-
        =vector_doc_formula(does, prefix, f"dot(src0, src1) + {'dst' if acc else 'src2'}",
                            "neg_lo says which of the two vectors are signed" if either_sign else null)
      columns: [prefix, count, acc, result, sources]
      rows:
        - ["",    2, "",  f32,  [f16, bf16]]
        - ["",    2, c,   f32,  [f16, bf16]]
        - [dual_, 2, acc, f32,  [f16, bf16]]
        - ["",    2, "",  f16,  [f16]]
        - ["",    2, "",  bf16, [bf16]]
        - ["",    2, "",  u32,  [u16]]
        - ["",    2, "",  i32,  [i16]]
        - ["",    2, c,   i32,  [i16]]
        - ["",    4, "",  u32,  [u8]]
        - ["",    4, "",  i32,  [i8]]
        - ["",    4, c,   i32,  [i8]]
        - ["",    8, "",  u32,  [u4]]
        - ["",    8, "",  i32,  [i4]]
        - ["",    8, c,   i32,  [i4]]

    - <<: *by_op
      for: {first: [fp8, bf8], second: [fp8, bf8]}
      let: {op: '=f"v_dot4_f32_{first}_{second}"'}
      doc: >-
        =f"Adds the dot product of 4 packed {VECTOR_DOC_MANY[first]} in src0 and 4 packed {VECTOR_DOC_MANY[second]} "
        + "in src1 to a 32-bit float: dst = dot(src0, src1) + src2."
