# Logic, shifts and bit fields.

instruction_set:
  annotations:
    - <<: &by_op
        when: =op in Operation and Operation[op][base] is not null
        name: =names_on(Operation[op], lineage)[-1]
      for: {prefix: ["", dual_], type: [b16, b32]}
      let: {op: '=f"v_{prefix}{stem}_{type}"'}
      doc: =vector_doc_formula(f"Takes the bitwise {does} {VECTOR_DOC_MANY[type]}", prefix, formula, null)
      columns: [stem, does, formula]
      rows:
        - [and,    AND of two,         src0 & src1]
        - [or,     OR of two,          src0 | src1]
        - [xor,    XOR of two,         src0 ^ src1]
        - [xnor,   XNOR of two,        ~(src0 ^ src1)]
        - [or3,    OR of three,        src0 | src1 | src2]
        - [xor3,   XOR of three,       src0 ^ src1 ^ src2]
        - [and_or, AND and then OR of, (src0 & src1) | src2]

    # The count comes first, and only its bits up to `top` matter.
    - <<: *by_op
      for: {prefix: ["", pk_, dual_], bits: [16, 32, 64]}
      let:
        op: =f"v_{prefix}{stem}_{letter}{bits}"
        top: =bit_length(bits) - 2
      doc: >-
        =vector_doc_formula(f"Shifts {VECTOR_DOC_ONE[f'{letter}{bits}']} {how}", prefix,
                            f"src1 {operator} src0[{top}:0]", null)
      columns: [stem, letter, how, operator]
      rows:
        - [lshlrev, b, left,                                     "<<"]
        - [lshrrev, b, "right logically, filling with zeros",    ">>"]
        - [ashrrev, i, "right arithmetically, copying its sign", ">>"]

    - <<: *by_op
      for: {type: [b16, b32]}
      let: {op: '=f"v_{stem}_{type}"'}
      doc: =f"{does} {VECTOR_DOC_ONE[type]}{rest}."
      columns: [stem, does, rest]
      rows:
        - ["not",  Takes the bitwise NOT of, ": dst = ~src0"]
        - [bitop3, Computes,
           " by any bitwise function of three sources: their bits pick bit 4 * src0 + 2 * src1 + src2 of the truth table
            bitop3"]

    - <<: *by_op
      for: {bits: [4, 6, 8]}
      let: {op: '=f"v_perm_pk16_b{bits}_u4"'}
      doc: >-
        =f"Looks up each of the sixteen 4-bit indices of src2 in a table of sixteen {bits}-bit entries, "
        + "{src0, src1}, and packs the results."

    - <<: *by_op
      columns: [op, doc]
      rows:
        - [v_dual_bitop2_b32,
           "Computes a 32-bit value by any bitwise function of two sources, which the truth table bitop3 gives, as one
            operation of a dual issue (VOPD)."]
        - [v_lshl_or_b32,
           "Shifts a 32-bit value left and takes the bitwise OR with another: dst = (src0 << src1[4:0]) | src2."]
        - [v_alignbit_b32,
           "Shifts two joined 32-bit values right (a funnel shift):
            dst = the low 32 bits of {src0, src1} >> src2[4:0]."]
        - [v_alignbyte_b32,
           "Shifts two joined 32-bit values right by whole bytes:
            dst = the low 32 bits of {src0, src1} >> (8 * src2[1:0])."]
        - [v_perm_b32,
           "Permutes bytes: each byte of src2 picks that byte of dst from {src0, src1} (0 to 7), or makes it copies of a
            sign bit (8 to 11), 0x00 (12) or 0xFF (above)."]

        - [v_bfe_u32,
           "Extracts the bit field of src0 that starts at bit src1[4:0] and has src2[4:0] bits, zero-extended."]
        - [v_bfe_i32,
           "Extracts the bit field of src0 that starts at bit src1[4:0] and has src2[4:0] bits, sign-extended."]
        - [v_bfi_b32, "Inserts a bit field: the bits of src1 where the mask src0 has ones, and of src2 elsewhere."]
        - [v_bfm_b32, "Makes a bit field mask of src0[4:0] ones that starts at bit src1[4:0]."]
        - [v_bfrev_b32, "Reverses the order of the 32 bits of src0."]

        - [v_bcnt_u32_b32, "Counts the set bits of a 32-bit value (population count): dst = popcount(src0) + src1."]
        - [v_mbcnt_lo_u32_b32,
           "Counts the set bits of src0, a mask of lanes 0 to 31, that stand for lanes below this one, and adds src1."]
        - [v_mbcnt_hi_u32_b32,
           "Counts the set bits of src0, a mask of lanes 32 to 63, that stand for lanes below this one, and adds src1."]
        - [v_ffbh_u32, "Counts the leading zeros of a 32-bit value, or gives -1 if it is 0."]
        - [v_ffbl_b32, "Counts the trailing zeros of a 32-bit value, or gives -1 if it is 0."]
        - [v_ffbh_i32,
           "Counts the leading bits of a signed 32-bit integer that equal its sign, the sign bit included, or gives -1
            if all do."]
