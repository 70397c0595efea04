# Logic, shifts, bit fields and masks of lanes. `$n` stands for each width, 32 and 64.

constants:
  DOC_SCALAR_NOT_ZERO: and sets SCC to whether the result is not 0
  # Each operation in words, and as a formula of A and B.
  DOC_SCALAR_LOGIC:
    and:   [AND,     A & B]
    or:    [OR,      A | B]
    xor:   [XOR,     A ^ B]
    nand:  [NAND,    ~(A & B)]
    nor:   [NOR,     ~(A | B)]
    xnor:  [XNOR,    ~(A ^ B)]
    andn1: [AND-NOT, ~A & B]
    andn2: [AND-NOT, A & ~B]
    orn1:  [OR-NOT,  ~A | B]
    orn2:  [OR-NOT,  A | ~B]

instruction_set:
  annotations:
    - for:
        operation: [and, or, xor, nand, nor, xnor, andn2, orn2]
        n: [32, 64]
        called: =doc_scalar_names(f"s_{operation}_b{n}")
      let:
        word: =DOC_SCALAR_LOGIC[operation][0]
        formula: =DOC_SCALAR_LOGIC[operation][1].replace("A", "src0").replace("B", "src1")
      name: =called
      doc: '=f"Takes the bitwise {word} of two {n}-bit values, {DOC_SCALAR_NOT_ZERO}: dst = {formula}."'

    - for: {operation: =operations, n: [32, 64], called: '=doc_scalar_names(f"s_{operation}_{kind}_b{n}")'}
      let:
        word: =DOC_SCALAR_LOGIC[operation][0]
        formula: =DOC_SCALAR_LOGIC[operation][1].replace("A", "src0").replace("B", "exec")
      name: =called
      doc: >-
        =f"Updates the {n}-bit mask of active lanes by a bitwise {word}, puts the {kept} mask in dst, "
        + f"and sets SCC to whether any lane is now active: exec = {formula}."
      columns: [kind, kept, operations]
      rows:
        - [saveexec,  old,  =DOC_SCALAR_LOGIC.keys()]
        - [wrexec,    new,  [andn1, andn2]]

    # These set SCC.
    - for: {n: [32, 64], called: '=doc_scalar_names(first.replace("$n", str(n)))'}
      name: =called
      doc: =f"{text.replace('$n', str(n))}, {DOC_SCALAR_NOT_ZERO}."
      columns: [first, text]
      rows:
        - [s_not_b$n,       "Inverts each bit of a $n-bit value (bitwise NOT)"]
        - [s_lshl_b$n,      "Shifts the $n-bit src0 left by src1 modulo $n"]
        - [s_lshr_b$n,      "Shifts the $n-bit src0 right by src1 modulo $n, filling with zeros (logical shift)"]
        - [s_ashr_i$n,      "Shifts the $n-bit src0 right by src1 modulo $n, filling with its sign (arithmetic shift)"]
        - [s_bfe_u$n,       "Extracts and zero-extends the bit field of the $n-bit src0 that starts at bit
                             src1 modulo $n and is src1[22:16] bits wide"]
        - [s_bfe_i$n,       "Extracts and sign-extends the bit field of the $n-bit src0 that starts at bit
                             src1 modulo $n and is src1[22:16] bits wide"]
        - [s_bcnt0_i32_b$n, "Counts the bits that are 0 in a $n-bit value"]
        - [s_bcnt1_i32_b$n, "Counts the bits that are 1 in a $n-bit value (population count, popcount)"]
        - [s_wqm_b$n,       "Fills each group of four bits of a $n-bit mask in which any bit is set (whole quad mode)"]
        - [s_quadmask_b$n,  "Reduces each group of four bits of a $n-bit mask to one bit, which is set if any of
                             the four is"]

    # These leave SCC alone.
    - for: {n: [32, 64], called: '=doc_scalar_names(first.replace("$n", str(n)))'}
      name: =called
      doc: =text.replace("$n", str(n))
      columns: [first, text]
      rows:
        - [s_bfm_b$n,       "Makes a $n-bit mask for a bit field: src0 ones, shifted left by src1, both modulo $n."]
        - [s_brev_b$n,      "Reverses the order of the bits of a $n-bit value."]
        - [s_ff0_i32_b$n,   "Finds the lowest 0 bit of a $n-bit value (counts trailing ones), or gives -1 if there
                             is none."]
        - [s_ff1_i32_b$n,   "Finds the lowest 1 bit of a $n-bit value (counts trailing zeros), or gives -1 if there
                             is none."]
        - [s_flbit_i32_b$n, "Counts the leading zeros of a $n-bit value, or gives -1 if the value is 0."]
        - [s_bitset0_b$n,   "Clears bit number src0 of the $n-bit dst, and keeps its other bits."]
        - [s_bitset1_b$n,   "Sets bit number src0 of the $n-bit dst, and keeps its other bits."]

    - for: {called: =doc_scalar_names(first)}
      name: =called
      doc: >-
        =f"Counts the leading bits of a {n}-bit integer that equal its sign, the sign bit included, "
        + "or gives -1 if all bits are alike."
      columns: [first, n]
      rows: [[s_flbit_i32, 32], [s_flbit_i32_i64, 64]]

    - for: {called: '=doc_scalar_names("s_bitreplicate_b64_b32")'}
      name: =called
      doc: Widens a 32-bit value to 64 bits by repeating each bit, so that bit i goes to bits 2i and 2i + 1.

    - for:
        first_half: [low, high]
        second_half: [low, high]
        called: =doc_scalar_names(f"s_pack_{first_half[0]}{second_half[0]}_b32_b16")
      name: =called
      doc: >-
        =f"Packs the {first_half} 16 bits of src0 into the low half of dst, "
        + f"and the {second_half} 16 bits of src1 into its high half."
