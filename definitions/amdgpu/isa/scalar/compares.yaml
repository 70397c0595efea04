# Comparisons, which set scc. Within a type, the opcodes follow the order of the conditions.

constants:
  SCALAR_CONDITIONS: [eq, lg, gt, ge, lt, le]
  SCALAR_FLOAT_CONDITIONS: [lt, eq, le, gt, lg, ge, o, u, nge, nlg, ngt, nle, neq, nlt]

expand:
  scalar_compares:
    class: ScalarOperation
    for: &integers {type: [i32, u32], condition: =SCALAR_CONDITIONS}
    let: &place {op: '=SCALAR_CONDITIONS.index(condition) + (6 if type == "u32" else 0)'}
    name: =f"s_cmp_{condition}_{type}"
    set:
      {family: Scalar compare, signature: =scc_i32_i32 if type == "i32" else scc_b32_b32, writes: [scc],
       gfx8: =op, gfx9: =op, gfx10: =op, gfx11: =op, gfx12: =op}

  scalar_compares_with_immediate:
    class: ScalarOperation
    for: *integers
    let: *place
    name: =f"s_cmpk_{condition}_{type}"
    set:
      {family: Scalar compare, signature: =none_reg32_u16 if type == "u32" else none_reg32_i16, writes: [scc],
       gfx8: =0x02 + op, gfx9: =0x02 + op, gfx10: =0x03 + op, gfx11: =0x03 + op}

  scalar_float_compares:
    class: ScalarOperation
    for: {bits: [32, 16], condition: =SCALAR_FLOAT_CONDITIONS}
    let: {op: =SCALAR_FLOAT_CONDITIONS.index(condition) + (0x41 if bits == 32 else 0x51)}
    name: =f"s_cmp_{condition}_f{bits}"
    set:
      {family: Scalar float, signature: '=f"scc_f{bits}_f{bits}"', reads: [mode], writes: [scc],
       needs: [salu-float], gfx11: =op, gfx12: =op}

records:
  - class: ScalarOperation
    set: {family: Scalar compare, writes: [scc]}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [s_cmp_eq_u64,  scc_b64_b64, 0x12, 0x12, 0x12, 0x10, 0x10]
      - [s_cmp_lg_u64,  scc_b64_b64, 0x13, 0x13, 0x13, 0x11, 0x11]
      - [s_bitcmp0_b32, scc_b32_b32, 0x0C, 0x0C, 0x0C, 0x0C, 0x0C]
      - [s_bitcmp1_b32, scc_b32_b32, 0x0D, 0x0D, 0x0D, 0x0D, 0x0D]
      - [s_bitcmp0_b64, scc_b64_b32, 0x0E, 0x0E, 0x0E, 0x0E, 0x0E]
      - [s_bitcmp1_b64, scc_b64_b32, 0x0F, 0x0F, 0x0F, 0x0F, 0x0F]
