# The words that the families share.

constants:
  # A value of each type, by the type's letters in a mnemonic.
  VECTOR_DOC_ONE:
    f64: a 64-bit float
    f32: a 32-bit float
    f16: a 16-bit float
    bf16: a bfloat16 (BF16) number
    fp8: an FP8 (OCP E4M3) number
    bf8: a BF8 (OCP E5M2) number
    fp8_fnuz: an FP8 (FNUZ E4M3) number
    bf8_fnuz: a BF8 (FNUZ E5M2) number
    fp6: an FP6 (E2M3) number
    bf6: a BF6 (E3M2) number
    fp4: an FP4 (E2M1) number
    i64: a signed 64-bit integer
    i32: a signed 32-bit integer
    i24: a signed 24-bit integer
    i16: a signed 16-bit integer
    i8: a signed 8-bit integer
    i4: a signed 4-bit integer
    u64: an unsigned 64-bit integer
    u32: an unsigned 32-bit integer
    u24: an unsigned 24-bit integer
    u16: an unsigned 16-bit integer
    u8: an unsigned 8-bit integer
    u4: an unsigned 4-bit integer
    b64: a 64-bit value
    b32: a 32-bit value
    b16: a 16-bit value

  VECTOR_DOC_MANY: '={type: " ".join(one.split(" ")[1:]) + "s" for type, one in VECTOR_DOC_ONE.items()}'

  # What a prefix after `v_` adds to an operation.
  VECTOR_DOC_PREFIXES:
    "": ""
    pk_: ", in each half of packed operands"
    dual_: ", as one operation of a dual issue (VOPD)"

functions:
  vector_doc_formula:
    doc: A sentence that ends in the formula of its result, and perhaps a note.
    args: [does, prefix, formula, note]
    value: '=f"{does}{VECTOR_DOC_PREFIXES[prefix]}: dst = {formula}" + (f"; {note}." if note else ".")'

  vector_doc_flavors:
    doc: >-
      What may follow the letters of a type on a base. The 8-bit floats of gfx942 have another bias than OCP's, and
      neither an infinity nor a negative zero. gfx950 shares its base, and has those of OCP.
    args: [type, base]
    value: '=["", "_fnuz"] if type in ["fp8", "bf8"] and base == "gfx940" else [""]'
