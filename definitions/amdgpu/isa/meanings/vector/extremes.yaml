# Minimum, maximum and median. In a row, `does` is the start of the sentence, which goes on with the type.
# Of floats, `min` and `max` pass over a NaN, with or without `_num` in their names, and `minimum` and `maximum` do not.

functions:
  vector_doc_skips_nan:
    doc: Before GFX12, a signaling NaN is not passed over in IEEE mode.
    args: [since_gfx12]
    value: =f"a number is preferred to {'any' if since_gfx12 else 'a quiet'} NaN"

instruction_set:
  annotations:
    - <<: &by_op
        when: =op in Operation and Operation[op][base] is not null
        name: =names_on(Operation[op], lineage)[-1]
      for:
        prefix: ["", pk_, dual_]
        type: [u16, i16, u32, i32, u64, i64, f16, bf16, f32, f64]
        num: '=["", "_num"] if is_float else [""]'
      let:
        op: =f"v_{prefix}{stem}{num}_{type}"
        is_float: =type in ["f16", "bf16", "f32", "f64"]
        nan: =vector_doc_skips_nan(since_gfx12)
      doc: =vector_doc_formula(f"{does} {VECTOR_DOC_MANY[type]}", prefix, formula, nan if is_float else null)
      columns: [stem, does, formula]
      rows:
        - [min,  Takes the minimum of two,   "min(src0, src1)"]
        - [max,  Takes the maximum of two,   "max(src0, src1)"]
        - [min3, Takes the minimum of three, "min(src0, src1, src2)"]
        - [max3, Takes the maximum of three, "max(src0, src1, src2)"]

    - <<: *by_op
      for: {type: [u16, i16, u32, i32, f16, f32]}
      let: {op: '=f"v_{stem}_{type}"'}
      doc: =vector_doc_formula(f"{does} {VECTOR_DOC_MANY[type]}", "", formula, nan if type in ["f16", "f32"] else null)
      columns: [stem, does, formula, nan]
      rows:
        - [med3,   Takes the median of three, "median(src0, src1, src2)", "if one is a NaN, it takes their minimum"]
        - [minmax, Takes a minimum and then a maximum of, "max(min(src0, src1), src2)",
           =vector_doc_skips_nan(since_gfx12)]
        - [maxmin, Takes a maximum and then a minimum of, "min(max(src0, src1), src2)",
           =vector_doc_skips_nan(since_gfx12)]

    - <<: *by_op
      for: {prefix: ["", pk_], type: [f16, f32, f64]}
      let: {op: '=f"v_{prefix}{stem}_{type}"'}
      doc: =vector_doc_formula(f"{does} {VECTOR_DOC_MANY[type]}", prefix, formula, "a NaN in any source gives a NaN")
      columns: [stem, does, formula]
      rows:
        - [minimum,        Takes the IEEE 754 minimum of two,               "min(src0, src1)"]
        - [maximum,        Takes the IEEE 754 maximum of two,               "max(src0, src1)"]
        - [minimum3,       Takes the IEEE 754 minimum of three,             "min(src0, src1, src2)"]
        - [maximum3,       Takes the IEEE 754 maximum of three,             "max(src0, src1, src2)"]
        - [minimummaximum, Takes an IEEE 754 minimum and then a maximum of, "max(min(src0, src1), src2)"]
        - [maximumminimum, Takes an IEEE 754 maximum and then a minimum of, "min(max(src0, src1), src2)"]

    - <<: *by_op
      for: {prefix: ["", pk_], type: [u16, i16, u32, i32]}
      let: {op: '=f"v_{prefix}add_{stem}_{type}"'}
      doc: >-
        =vector_doc_formula(f"Adds two {VECTOR_DOC_MANY[type]} with saturation and takes the {word} with a third",
                            prefix, f"{stem}(src0 + src1, src2)", null)
      columns: [stem, word]
      rows: [[min, minimum], [max, maximum]]
