# Integer arithmetic.

instruction_set:
  annotations:
    - for: {called: =doc_scalar_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [s_add_u32,      "Adds two unsigned 32-bit integers, and sets SCC to the carry."]
        - [s_sub_u32,      "Subtracts unsigned 32-bit integers, and sets SCC to the borrow: dst = src0 - src1."]
        - [s_add_i32,      "Adds two signed 32-bit integers, and sets SCC to whether that overflowed."]
        - [s_sub_i32,      "Subtracts signed 32-bit integers, and sets SCC to whether that overflowed:
                            dst = src0 - src1."]
        - [s_addc_u32,     "Adds unsigned 32-bit integers with a carry, and sets SCC to the new carry:
                            dst = src0 + src1 + SCC."]
        - [s_subb_u32,     "Subtracts unsigned 32-bit integers with a borrow, and sets SCC to the new borrow:
                            dst = src0 - src1 - SCC."]
        - [s_addk_i32,     "Adds a sign-extended 16-bit immediate to a 32-bit register, and sets SCC to whether that
                            overflowed as a signed sum: dst += simm16."]
        - [s_add_nc_u64,   "Adds two 64-bit integers, with no carry to SCC."]
        - [s_sub_nc_u64,   "Subtracts 64-bit integers, with no borrow to SCC: dst = src0 - src1."]
        - [s_abs_i32,      "Takes the absolute value of a signed 32-bit integer, and sets SCC to whether it is not 0."]
        - [s_absdiff_i32,  "Takes the absolute difference of two signed 32-bit integers, and sets SCC to whether it is
                            not 0: dst = abs(src0 - src1)."]
        - [s_mul_i32,      "Computes the low 32 bits of the product (multiply) of two 32-bit integers."]
        - [s_mul_u64,      "Computes the low 64 bits of the product (multiply) of two 64-bit integers."]
        - [s_mulk_i32,     "Computes the product (multiply) of a 32-bit register and a sign-extended 16-bit immediate:
                            dst *= simm16."]
        - [s_sext_i32_i8,  "Sign-extends the low 8 bits of a value to 32 bits."]
        - [s_sext_i32_i16, "Sign-extends the low 16 bits of a value to 32 bits."]

    - for: {type: [i, u], called: '=doc_scalar_names(f"s_mul_hi_{type}32")'}
      name: =called
      doc: =f"Computes the high 32 bits of the product (multiply) of two {DOC_SCALAR_SIGNS[type]} 32-bit integers."

    - for: {type: [i, u], called: '=doc_scalar_names(f"s_{operation}_{type}32")'}
      name: =called
      doc: >-
        =f"Takes the {word} of two {DOC_SCALAR_SIGNS[type]} 32-bit integers, and sets SCC to whether it chose src0."
      columns: [operation, word]
      rows: [[min, minimum], [max, maximum]]

    - for: {shift: [1, 2, 3, 4], called: '=doc_scalar_names(f"s_lshl{shift}_add_u32")'}
      name: =called
      doc: >-
        =f"Shifts left by {shift} and adds, and sets SCC to whether the unsigned result overflowed 32 bits: "
        + f"dst = (src0 << {shift}) + src1."
