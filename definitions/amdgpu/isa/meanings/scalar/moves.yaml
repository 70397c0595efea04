# Moves and selections. `$n` stands for each width, 32 and 64.

instruction_set:
  annotations:
    - for: {n: [32, 64], called: '=doc_scalar_names(first.replace("$n", str(n)))'}
      name: =called
      doc: =text.replace("$n", str(n))
      columns: [first, text]
      rows:
        - [s_mov_b$n,     "Makes a copy (move) of a $n-bit scalar value."]
        - [s_cmov_b$n,    "Makes a copy of a $n-bit value if SCC is set, and otherwise keeps dst (conditional move)."]
        - [s_cselect_b$n, "Selects one of two $n-bit values: src0 if SCC is set, and otherwise src1."]
        - [s_movrels_b$n, "Moves to dst a copy of $n bits from the SGPR that lies m0 registers after src0 (indexed)."]
        - [s_movreld_b$n, "Moves a copy of the $n-bit src0 to the SGPR that lies m0 registers after dst (indexed)."]

    - for: {called: =doc_scalar_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [s_movk_i32,       "Sets a 32-bit register to a sign-extended 16-bit immediate."]
        - [s_cmovk_i32,      "Sets a 32-bit register to a sign-extended 16-bit immediate if SCC is set, and otherwise
                              keeps it (conditional move)."]
        - [s_movrelsd_2_b32, "Moves a copy of 32 bits from the SGPR that lies m0[9:0] registers after src0 to the one
                              that lies m0[25:16] registers after dst (indexed)."]
