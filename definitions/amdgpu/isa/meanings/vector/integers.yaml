# Integer arithmetic. In a row, `does` is the start of the sentence, which goes on with the type.

instruction_set:
  annotations:
    # Without a carry. Some rows have `_nc` in their names, and some get it only when they are renamed.
    - <<: &by_op
        when: =op in Operation and Operation[op][base] is not null
        name: =names_on(Operation[op], lineage)[-1]
      for: {prefix: ["", pk_, dual_], nc: ["", _nc], type: [u16, i16, u32, i32, u64]}
      let:
        op: =f"v_{prefix}{stem}{nc}_{type}"
        note: =null if prefix == "dual_" else "it wraps around, or with clamp saturates"
      doc: =vector_doc_formula(f"{does} {VECTOR_DOC_MANY[type]} without a carry", prefix, formula, note)
      columns: [stem, does, formula]
      rows:
        - [add,    Adds two,                                              src0 + src1]
        - [sub,    Subtracts two,                                         src0 - src1]
        - [subrev, &reversed "Subtracts, with the sources reversed, two", src1 - src0]

    # With one. On GFX8, the first three are `v_add_u32`, `v_sub_u32` and `v_subrev_u32`.
    - <<: *by_op
      let:
        op: =f"v_{stem}_co{'_ci' if takes else ''}_u32"
        taken: =f"reads the {bit}-in from a lane mask and " if takes else ""
      doc: >-
        =vector_doc_formula(f"{does} {VECTOR_DOC_MANY.u32} with a {bit}", "", formula,
                            f"it {taken}writes the {bit}-out to a lane mask")
      columns: [stem, takes, does, bit, formula]
      rows:
        - [add,    false, Adds two,      carry,  src0 + src1]
        - [sub,    false, Subtracts two, borrow, src0 - src1]
        - [subrev, false, *reversed,     borrow, src1 - src0]
        - [add,    true,  Adds two,      carry,  src0 + src1 + carry]
        - [sub,    true,  Subtracts two, borrow, src0 - src1 - borrow]
        - [subrev, true,  *reversed,     borrow, src1 - src0 - borrow]

    # Products. A 24-bit integer is the low 24 bits of its source.
    - <<: *by_op
      for: {sign: [u, i]}
      let:
        op: =f"v_{prefix}{stem}_" + "_".join([f"{sign}{bits}" for bits in unique([result, source])])
      doc: >-
        =f"Computes {kept} of the product (multiply) of two {VECTOR_DOC_MANY[f'{sign}{source}']}"
        + f"{VECTOR_DOC_PREFIXES[prefix]}."
      columns: [prefix, stem, result, source, kept]
      rows:
        - ["",  mul_lo, 16, 16, the low 16 bits]
        - [pk_, mul_lo, 16, 16, the low 16 bits]
        - ["",  mul,    32, 24, the low 32 bits]
        - ["",  mul_hi, 32, 24, bits 32 and up]
        - ["",  mul_lo, 32, 32, the low 32 bits]
        - ["",  mul_hi, 32, 32, the high 32 bits]
        - ["",  mul,    64, 64, the low 64 bits]

    - <<: *by_op
      for: {sign: [u, i]}
      let:
        op: =f"v_{prefix}{stem}_" + "_".join([f"{sign}{bits}" for bits in unique([result, source])])
        addend: =f" with a {result}-bit addend and result" if result != source else ""
      doc: >-
        =vector_doc_formula(f"Computes a multiply-add of {VECTOR_DOC_MANY[f'{sign}{source}']}{addend}", prefix,
                            "src0 * src1 + src2", note)
      columns: [prefix, stem, result, source, note]
      rows:
        - ["",  mad,        16, 16, ~]
        - [pk_, mad,        16, 16, ~]
        - ["",  mad_legacy, 16, 16, =VECTOR_DOC_GFX8_HALF]
        - ["",  mad,        32, 16, ~]
        - ["",  mad,        32, 24, ~]
        - ["",  mad,        32, 32, ~]
        - ["",  mad,        64, 32, it writes the carry-out (bit 64) to a lane mask]
        - ["",  mad_nc,     64, 32, it has no carry-out]

    - <<: *by_op
      columns: [op, doc]
      rows:
        - [v_add3_u32,     "Adds three 32-bit integers: dst = src0 + src1 + src2."]
        - [v_xad_u32,      "Takes the bitwise XOR of two 32-bit integers and adds a third: dst = (src0 ^ src1) + src2."]
        - [v_add_lshl_u32, "Adds two 32-bit integers and shifts the sum left: dst = (src0 + src1) << src2[4:0]."]
        - [v_lshl_add_u32, "Shifts a 32-bit integer left and adds another: dst = (src0 << src1[4:0]) + src2."]
        - [v_lshl_add_u64,
           "Shifts a 64-bit integer left by 0 to 4 bits and adds another: dst = (src0 << src1[2:0]) + src2."]
        - [v_prng_b32,
           "Computes the next pseudo-random number after src0, by one step of a 32-bit linear feedback shift register."]

        # Averages and sums of absolute differences.
        - [v_lerp_u8,
           "Averages each of the four unsigned bytes of src0 with that of src1, rounding up if the lowest bit of that
            byte of src2 is set, and else down."]
        - [v_sad_u8,
           "Sums the absolute differences (SAD) of the four unsigned bytes of src0 and src1, and adds src2."]
        - [v_sad_hi_u8,
           "Sums the absolute differences (SAD) of the four unsigned bytes of src0 and src1, shifts the sum left by 16
            bits, and adds src2."]
        - [v_sad_u16,
           "Sums the absolute differences (SAD) of the two unsigned 16-bit halves of src0 and src1, and adds src2."]
        - [v_sad_u32,
           "Adds the absolute difference (SAD) of two unsigned 32-bit integers to a third:
            dst = abs(src0 - src1) + src2."]
        - [v_msad_u8,
           "Sums the absolute differences (SAD) of the four unsigned bytes of src0 and src1, leaving out those where the
            byte of src1 is 0, and adds src2."]

    - <<: *by_op
      let: {mask: '=" leaving out the bytes of src1 that are 0," if masked else ""'}
      doc: >-
        ="Computes four sums of absolute differences (SAD), between the unsigned bytes of src1 and the four bytes of "
        + f"src0 from byte 0, 1, 2 and 3 on,{mask} and adds each to its {bits}-bit part of src2."
      columns: [op, masked, bits]
      rows:
        - [v_qsad_pk_u16_u8,  false, 16]
        - [v_mqsad_pk_u16_u8, true,  16]
        - [v_mqsad_u32_u8,    true,  32]
