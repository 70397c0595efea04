# Comparisons, which write only SCC.

instruction_set:
  annotations:
    - for: {type: [i, u], n: [32, 64], called: '=doc_scalar_names(f"s_cmp_{condition}_{type}{n}")'}
      name: =called
      doc: =f"Compares two {DOC_SCALAR_SIGNS[type]} {n}-bit integers, and sets SCC to whether src0 is {words} src1."
      columns: [condition, words]
      rows: &integer_conditions
        - [eq, equal to]
        - [lg, not equal to]
        - [gt, greater than]
        - [ge, greater than or equal to]
        - [lt, less than]
        - [le, less than or equal to]

    - for: {type: [i, u], called: '=doc_scalar_names(f"s_cmpk_{condition}_{type}32")'}
      name: =called
      doc: >-
        =f"Compares a register with a {'sign' if type == 'i' else 'zero'}-extended 16-bit immediate, as "
        + f"{DOC_SCALAR_SIGNS[type]} 32-bit integers, and sets SCC to whether the register is {words} the immediate."
      columns: [condition, words]
      rows: *integer_conditions

    - for: {n: [16, 32], called: '=doc_scalar_names(f"s_cmp_{condition}_f{n}")'}
      name: =called
      doc: =f"Compares two {n}-bit floats, and sets SCC to whether {words}."
      columns: [condition, words]
      rows:
        - [lt,  "src0 is less than src1; a NaN gives 0"]
        - [eq,  "src0 is equal to src1; a NaN gives 0"]
        - [le,  "src0 is less than or equal to src1; a NaN gives 0"]
        - [gt,  "src0 is greater than src1; a NaN gives 0"]
        - [lg,  "src0 is less than or greater than src1; a NaN gives 0"]
        - [ge,  "src0 is greater than or equal to src1; a NaN gives 0"]
        - [o,   "they are ordered: neither is a NaN"]
        - [u,   "they are unordered: at least one is a NaN"]
        - [nge, "src0 is not greater than or equal to src1; a NaN gives 1"]
        - [nlg, "src0 is neither less than nor greater than src1; a NaN gives 1"]
        - [ngt, "src0 is not greater than src1; a NaN gives 1"]
        - [nle, "src0 is not less than or equal to src1; a NaN gives 1"]
        - [neq, "src0 is not equal to src1; a NaN gives 1"]
        - [nlt, "src0 is not less than src1; a NaN gives 1"]

    - for: {bit: [0, 1], n: [32, 64], called: '=doc_scalar_names(f"s_bitcmp{bit}_b{n}")'}
      name: =called
      doc: =f"Compares bit number src1 of the {n}-bit src0 with {bit}, and sets SCC to whether they are equal."
