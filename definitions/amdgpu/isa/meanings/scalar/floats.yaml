# Floating point. `$n` stands for each width, 16 and 32, and `$nan` for those that `min` and `max` pass over.

instruction_set:
  annotations:
    - for: {n: [16, 32], called: '=doc_scalar_names(first.replace("$n", str(n)))'}
      name: =called
      doc: =text.replace("$nan", "a NaN" if since_gfx12 else "a quiet NaN").replace("$n", str(n))
      columns: [first, text]
      rows:
        - [s_add_f$n,     "Adds two $n-bit floats."]
        - [s_sub_f$n,     "Subtracts $n-bit floats: dst = src0 - src1."]
        - [s_mul_f$n,     "Computes the product (multiply) of two $n-bit floats."]
        - [s_fmac_f$n,    "Does a fused multiply-add (FMA) of $n-bit floats into the result: dst += src0 * src1."]
        - [s_min_f$n,     "Takes the minimum of two $n-bit floats; if just one is $nan, it gives the other."]
        - [s_max_f$n,     "Takes the maximum of two $n-bit floats; if just one is $nan, it gives the other."]
        - [s_minimum_f$n, "Takes the minimum of two $n-bit floats, which is a NaN if either of them is."]
        - [s_maximum_f$n, "Takes the maximum of two $n-bit floats, which is a NaN if either of them is."]
        - [s_ceil_f$n,    "Rounds a $n-bit float up to a whole number (ceiling), which stays a float."]
        - [s_floor_f$n,   "Rounds a $n-bit float down to a whole number (floor), which stays a float."]
        - [s_trunc_f$n,   "Rounds a $n-bit float toward zero to a whole number (truncates it), which stays a float."]
        - [s_rndne_f$n,   "Rounds a $n-bit float to the nearest whole number, ties to even, which stays a float."]

    - for: {called: =doc_scalar_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [s_fmaak_f32,          "Does a fused multiply-add (FMA) of 32-bit floats that adds a literal:
                                  dst = src0 * src1 + literal."]
        - [s_fmamk_f32,          "Does a fused multiply-add (FMA) of 32-bit floats that multiplies by a literal:
                                  dst = src0 * literal + src1."]
        - [s_cvt_f32_i32,        "Converts a signed 32-bit integer to a 32-bit float, in the scalar unit."]
        - [s_cvt_f32_u32,        "Converts an unsigned 32-bit integer to a 32-bit float, in the scalar unit."]
        - [s_cvt_i32_f32,        "Converts a 32-bit float to a signed 32-bit integer, rounding toward zero."]
        - [s_cvt_u32_f32,        "Converts a 32-bit float to an unsigned 32-bit integer, rounding toward zero."]
        - [s_cvt_f16_f32,        "Converts a 32-bit float to a 16-bit float, in the scalar unit."]
        - [s_cvt_f32_f16,        "Converts the 16-bit float in the low half of src0 to a 32-bit float."]
        - [s_cvt_hi_f32_f16,     "Converts the 16-bit float in the high half of src0 to a 32-bit float."]
        - [s_cvt_pk_rtz_f16_f32, "Converts two 32-bit floats to a packed pair of 16-bit floats, rounding toward zero;
                                  src0 gives the low half."]
