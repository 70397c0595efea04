# Moves: within a lane, and between lanes. A row of a wave is 16 lanes.

instruction_set:
  annotations:
    - <<: &by_op
        when: =op in Operation and Operation[op][base] is not null
        name: =names_on(Operation[op], lineage)[-1]
      for: {prefix: ["", dual_], type: [b16, b32, b64]}
      let: {op: '=f"v_{prefix}{stem}_{type}"'}
      doc: =vector_doc_formula(f"{does} {VECTOR_DOC_ONE[type]}", prefix, formula, null)
      columns: [stem, does, formula]
      rows:
        - [mov,     Makes a copy (move) of, src0]
        - [cndmask, Selects,                "src1 if the lane's bit of the condition mask is set, else src0"]

    - <<: *by_op
      columns: [op, doc]
      rows:
        - [v_swap_b16, "Swaps the 16-bit values in dst and src0."]
        - [v_swap_b32, "Swaps the 32-bit values in dst and src0."]
        - [v_pk_mov_b32,
           "Moves a copy of two 32-bit values: the half of src0 that op_sel picks to the low half of dst, and that of
            src1 to the high half."]
        - [v_accvgpr_mov_b32,   "Moves a copy of a 32-bit value from one accumulation register (AGPR) to another."]
        - [v_accvgpr_read_b32,  "Moves a copy of a 32-bit value from an accumulation register (AGPR) to a VGPR."]
        - [v_accvgpr_write_b32, "Moves a copy of the 32-bit value src0 to an accumulation register (AGPR)."]

        # Registers that m0 indexes.
        - [v_movreld_b32,  "Moves a copy of 32 bits to an indexed vector register: v[dst + m0] = src0."]
        - [v_movrels_b32,  "Moves a copy of 32 bits from an indexed vector register: dst = v[src0 + m0]."]
        - [v_movrelsd_b32, "Moves a copy of 32 bits between indexed vector registers: v[dst + m0] = v[src0 + m0]."]
        - [v_movrelsd_2_b32,
           "Moves a copy of 32 bits between vector registers with an index each:
            v[dst + m0[25:16]] = v[src0 + m0[9:0]]."]
        - [v_swaprel_b32, "Swaps two indexed vector registers, v[dst + m0[25:16]] and v[src0 + m0[9:0]]."]

        # Between lanes.
        - [v_readfirstlane_b32,
           "Reads src0 of the lowest active lane, or of lane 0 if none is active, into a scalar register."]
        - [v_readlane_b32,  "Reads src0 of lane number src1 into a scalar register, whether or not the lane is active."]
        - [v_writelane_b32, "Writes the scalar src0 to dst of lane number src1, whether or not the lane is active."]
        - [v_permlane16_b32,
           "Permutes (shuffles) src0 within each row of 16 lanes: lane i of a row reads the lane that nibble i of
            {src2, src1} names."]
        - [v_permlanex16_b32,
           "Permutes (shuffles) src0 across each pair of rows of 16 lanes: lane i of a row reads the lane of the other
            row that nibble i of {src2, src1} names."]
        - [v_permlane16_var_b32,
           "Permutes (shuffles) src0 within each row of 16 lanes: a lane reads the lane that its own src1[3:0] names."]
        - [v_permlanex16_var_b32,
           "Permutes (shuffles) src0 across each pair of rows of 16 lanes: a lane reads the lane of the other row that
            its own src1[3:0] names."]
        - [v_permlane64_b32,
           "Exchanges the halves of a wave of 64: lane i reads src0 of lane i ^ 32; in a wave of 32 it does nothing."]
        - [v_permlane16_swap_b32, "Swaps each odd row of 16 lanes of dst with the even row before it of src0."]
        - [v_permlane32_swap_b32, "Swaps lanes 32 to 63 of dst with lanes 0 to 31 of src0."]
        - [v_permlane_bcast_b32,  "Broadcasts src0 within each group of src2 lanes, from the group's lane number src1."]
        - [v_permlane_up_b32,
           "Shuffles src0 up within each group of src2 lanes: lane i reads lane i - src1, or its own value if that lane
            is outside the group."]
        - [v_permlane_down_b32,
           "Shuffles src0 down within each group of src2 lanes: lane i reads lane i + src1, or its own value if that
            lane is outside the group."]
        - [v_permlane_xor_b32,
           "Shuffles src0 as a butterfly within each group of src2 lanes: lane i reads lane i ^ src1, or its own value
            if that lane is past the end of the group."]
        - [v_permlane_idx_gen_b32,
           "Computes the index with which ds_bpermute_b32 reads lane src0 of this lane's group of src1 lanes: 4 times
            that lane's number in the wave."]

        # Without operands.
        - [v_nop,       "Does nothing, and takes a slot of the vector ALU."]
        - [v_clrexcp,   "Clears the exceptions that the vector ALU has recorded for the wave."]
        - [v_pipeflush, "Flushes the cache in which the vector ALU keeps its results."]

    - {name: v_illegal, doc: "Raises an illegal instruction exception; its encoding is a word of zeros."}
