# Float arithmetic. In a row, `does` is the start of the sentence, which goes on with the type.

constants:
  VECTOR_DOC_PRODUCT: Computes the product (multiply) of two
  VECTOR_DOC_FUSED: Computes a fused multiply-add (FMA) of
  VECTOR_DOC_UNFUSED: Computes an unfused multiply-add of
  VECTOR_DOC_DX9: as in DirectX 9, zero times anything is zero, even times an infinity or a NaN
  VECTOR_DOC_GFX8_HALF: as on GFX8, a result in the low half of dst clears the high half
  VECTOR_DOC_FIXUP:
    ", src2 / src1: gives the quotient src0 its sign, or replaces it in a special case such as a zero, an infinity or
     a NaN"

instruction_set:
  annotations:
    - <<: &by_op
        when: =op in Operation and Operation[op][base] is not null
        name: =names_on(Operation[op], lineage)[-1]
      for: {prefix: ["", pk_, dual_], type: [f16, bf16, f32, f64]}
      let: {op: '=f"v_{prefix}{stem}_{type}"'}
      doc: =vector_doc_formula(f"{does} {VECTOR_DOC_MANY[type]}", prefix, formula, null)
      columns: [stem, does, formula]
      rows:
        - [add,    Adds two,                                    src0 + src1]
        - [sub,    Subtracts two,                               src0 - src1]
        - [subrev, "Subtracts, with the sources reversed, two", src1 - src0]
        - [mul,    =VECTOR_DOC_PRODUCT,                         src0 * src1]
        - [fma,    =VECTOR_DOC_FUSED,                           src0 * src1 + src2]
        - [fmac,   =VECTOR_DOC_FUSED,                           src0 * src1 + dst]
        - [fmamk,  =VECTOR_DOC_FUSED,                           src0 * literal + src1]
        - [fmaak,  =VECTOR_DOC_FUSED,                           src0 * src1 + literal]

    - <<: *by_op
      for: {type: [f16, f32]}
      let: {op: '=f"v_{stem}_{type}"'}
      doc: =vector_doc_formula(f"{VECTOR_DOC_UNFUSED} {VECTOR_DOC_MANY[type]}", "", formula, null)
      columns: [stem, formula]
      rows:
        - [mad,   src0 * src1 + src2]
        - [mac,   src0 * src1 + dst]
        - [madmk, src0 * literal + src1]
        - [madak, src0 * src1 + literal]

    # `legacy` means one thing for 32 bits, and another for 16.
    - <<: *by_op
      for: {type: [f16, f32]}
      let:
        op: =f"v_{prefix}{stem}_{type}"
        note: =VECTOR_DOC_DX9 if type == "f32" else VECTOR_DOC_GFX8_HALF
      doc: =vector_doc_formula(f"{does} {VECTOR_DOC_MANY[type]}", prefix, formula, note)
      columns: [prefix, stem, does, formula]
      rows:
        - ["",    mul_legacy,   =VECTOR_DOC_PRODUCT, src0 * src1]
        - [dual_, mul_dx9_zero, =VECTOR_DOC_PRODUCT, src0 * src1]
        - ["",    fma_legacy,   =VECTOR_DOC_FUSED,   src0 * src1 + src2]
        - ["",    fmac_legacy,  =VECTOR_DOC_FUSED,   src0 * src1 + dst]
        - ["",    mad_legacy,   =VECTOR_DOC_UNFUSED, src0 * src1 + src2]
        - ["",    mac_legacy,   =VECTOR_DOC_UNFUSED, src0 * src1 + dst]

    # Mixed precision. `half` is the type of a 16-bit source.
    - <<: *by_op
      for: {stem: [fma, mad]}
      let:
        op: =f"v_{stem}_{ending}"
        does: =VECTOR_DOC_FUSED if stem == "fma" else VECTOR_DOC_UNFUSED
      doc: >-
        =f"{does} mixed precision, src0 * src1 + src2, in which op_sel_hi makes each source a 32-bit float or "
        + f"{VECTOR_DOC_ONE[half]}, and writes {VECTOR_DOC_ONE[result]} to {place}."
      columns: [ending, half, result, place]
      rows:
        - [mix_f32,      f16,  f32,  dst]
        - [mixlo_f16,    f16,  f16,  the low half of dst]
        - [mixhi_f16,    f16,  f16,  the high half of dst]
        - [mix_f32_bf16, bf16, f32,  dst]
        - [mixlo_bf16,   bf16, bf16, the low half of dst]
        - [mixhi_bf16,   bf16, bf16, the high half of dst]

    # Transcendental functions. With `s_`, they are worked out once for the wave.
    - <<: *by_op
      for: {prefix: ["", s_], type: [f16, bf16, f32, f64]}
      let:
        op: =f"v_{prefix}{stem}_{type}"
        where: =", from a scalar source to a scalar register" if prefix else ""
      doc: =vector_doc_formula(f"Approximates the {function} of {VECTOR_DOC_ONE[type]}{where}", "", formula, null)
      columns: [stem, function, formula]
      rows:
        - [rcp,  reciprocal,             1 / src0]
        - [sqrt, square root,            sqrt(src0)]
        - [rsq,  reciprocal square root, 1 / sqrt(src0)]
        - [log,  base-2 logarithm,       log2(src0)]
        - [exp,  base-2 exponential,     2 ** src0]
        - [sin,  sine,                   sin(2 * pi * src0)]
        - [cos,  cosine,                 cos(2 * pi * src0)]
        - [tanh, hyperbolic tangent,     tanh(src0)]

    # Rounding, the parts of a float, and the steps of a division. The type stands between `does` and `rest`.
    - <<: *by_op
      for: {type: [f16, f32, f64]}
      let: {op: '=f"v_{stem}_{type}"'}
      doc: =f"{does} {VECTOR_DOC_ONE[type]}{rest}."
      columns: [stem, does, rest]
      rows:
        - [trunc, Rounds, " toward zero (truncates it) to a whole number, which stays a float"]
        - [ceil,  Rounds, " up (ceiling) to a whole number, which stays a float"]
        - [floor, Rounds, " down (floor) to a whole number, which stays a float"]
        - [rndne, Rounds, " to the nearest whole number (ties to even), which stays a float"]
        - [fract, Takes the fractional part of, ": dst = src0 - floor(src0)"]
        - [ldexp, Computes the product (multiply) of,
           " and a power of two with a signed integer exponent: dst = src0 * 2 ** src1"]
        - [frexp_mant,    Extracts the mantissa of, " as frexp does: signed, with a magnitude from 0.5 to below 1"]
        - [frexp_exp_i16, Extracts the exponent of, " as frexp does, as a signed 16-bit integer"]
        - [frexp_exp_i32, Extracts the exponent of, " as frexp does, as a signed 32-bit integer"]
        - [div_scale, Prepares a divide (division) of,
           ", src2 / src1: scales src0, which is one of the two, by a power of two where a step would leave the normal
            range, and writes a lane mask of the quotients that v_div_fmas must scale back"]
        - [div_fmas, Computes the last fused multiply-add in a divide (division) of,
           ", src0 * src1 + src2, and in the lanes whose bit of vcc is set scales it by a power of two to undo
            v_div_scale"]
        - [div_fixup,        Finishes a divide (division) of, =VECTOR_DOC_FIXUP]
        - [div_fixup_legacy, Finishes a divide (division) of,
           '=f"{VECTOR_DOC_FIXUP}; {VECTOR_DOC_GFX8_HALF}"']

    - <<: *by_op
      columns: [op, doc]
      rows:
        - [v_rcp_iflag_f32,
           "Approximates the reciprocal of a 32-bit float for an integer divide: dst = 1 / src0; the only exception
            that it raises is integer division by zero."]
        - [v_log_legacy_f32,
           "Approximates the base-2 logarithm of a 32-bit float as older processors did: dst = log2(src0)."]
        - [v_exp_legacy_f32,
           "Approximates the base-2 exponential of a 32-bit float as older processors did: dst = 2 ** src0."]
        - [v_trig_preop_f64,
           "Looks up 53 bits of 2 / pi as a 64-bit float, for the range reduction of a sine or cosine of src0; src1
            says which segment, counted from where the exponent of src0 puts the first."]
