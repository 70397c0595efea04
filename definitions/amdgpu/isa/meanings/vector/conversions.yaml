# Conversions between integers and floats of 16 bits or more. A name has the result's type and then the source's.
# In a row, `how` is the end of the sentence.

constants:
  VECTOR_DOC_TRUNCATING: ", rounding toward zero and saturating"
  VECTOR_DOC_NORMALIZED:
    i16: ", normalized (snorm) so that -1.0 to 1.0 becomes -32767 to 32767"
    u16: ", normalized (unorm) so that 0.0 to 1.0 becomes 0 to 65535"

instruction_set:
  annotations:
    - <<: &by_op
        when: =op in Operation and Operation[op][base] is not null
        name: =names_on(Operation[op], lineage)[-1]
      for: {result: =results, source: =sources}
      let: {op: '=f"v_{stem}_{result}_{source}"'}
      doc: =f"Converts {VECTOR_DOC_ONE[source]} to {VECTOR_DOC_ONE[result]}{how}."
      columns: [stem, results, sources, how]
      rows:
        - [cvt,      [f16],       [i16, u16, f32],            ""]
        - [cvt,      [f32],       [i32, u32, f16, bf16, f64], ""]
        - [cvt,      [f64],       [i32, u32, f32],            ""]
        - [cvt,      [i16, u16],  [f16],                      =VECTOR_DOC_TRUNCATING]
        - [cvt,      [i32, u32],  [f32, f64],                 =VECTOR_DOC_TRUNCATING]
        - [cvt,      [i32],       [i16],                      " by sign extension"]
        - [cvt,      [u32],       [u16],                      " by zero extension"]
        - [cvt_flr,  [i32],       [f32],                      ", rounding down: dst = floor(src0)"]
        - [cvt_rpi,  [i32],       [f32], ", rounding to nearest with ties upward: dst = floor(src0 + 0.5)"]
        - [cvt_norm, [i16, u16],  [f16], "=VECTOR_DOC_NORMALIZED[result]"]
        - [cvt_off,  [f32],       [i4],  ", as an offset for interpolation: dst = src0 / 16"]
        - [cvt_sr,   [f16, bf16], [f32],
           " in the half of dst that op_sel picks, with stochastic rounding by the random bits of src1"]
        - [cvt_pk,      [u8], [f32], ", and inserts it as byte number src1[1:0] into a copy of src2"]
        - [cvt_pkaccum, [u8], [f32], ", and writes it to byte number src1[1:0] of dst, which keeps its other bytes"]

    # Two at once.
    - <<: *by_op
      for: {result: =results, source: =sources}
      let: {op: '=f"v_{stem}_{result}_{source}"'}
      doc: >-
        =f"Converts two {VECTOR_DOC_MANY[source]} to packed {VECTOR_DOC_MANY[result]}{how}; "
        + "src0 gives the low half of dst, and src1 the high half."
      columns: [stem, results, sources, how]
      rows:
        - [cvt_pk,     [f16, bf16], [f32],      ", rounding to nearest even"]
        - [cvt_pkrtz,  [f16],       [f32],      ", rounding toward zero"]
        - [cvt_sr_pk,  [f16, bf16], [f32],      ", with stochastic rounding by the random bits of src2"]
        - [cvt_pk,     [i16, u16],  [f32],      =VECTOR_DOC_TRUNCATING]
        - [cvt_pk,     [i16, u16],  [i32, u32], ", saturating"]
        - [cvt_pknorm, [i16, u16],  [f16, f32], "=VECTOR_DOC_NORMALIZED[result]"]

    - <<: *by_op
      for: {byte: [0, 1, 2, 3]}
      let: {op: '=f"v_cvt_f32_ubyte{byte}"'}
      doc: =f"Converts the unsigned byte src0[{8 * byte + 7}:{8 * byte}] to a 32-bit float."

    - <<: *by_op
      let: {op: '=f"v_sat_{pk}_{result}_{source}"'}
      doc: >-
        =f"Converts the {count} {VECTOR_DOC_MANY[source]} of src0 to {VECTOR_DOC_MANY[result]}, saturating, "
        + "and packs them into 16 bits."
      columns: [pk, count, result, source]
      rows:
        - [pk,  two,  u8, i16]
        - [pk4, four, u4, u8]
        - [pk4, four, i4, i8]

    - <<: *by_op
      for: {result: [i8, u8]}
      let: {op: '=f"v_ashr_pk_{result}_i32"'}
      doc: >-
        ="Shifts the signed 32-bit integers src0 and src1 right arithmetically by src2[4:0], saturates them to "
        + f"{VECTOR_DOC_MANY[result]}, and packs them into 16 bits, with that of src0 in the low byte."

    - <<: *by_op
      columns: [op, doc]
      rows:
        - [v_pack_b32_f16, "Packs two 16-bit floats: src0 into the low half of dst, and src1 into the high half."]
