# Vector operations on one source or none. The field of the missing source says which operation it is.
#
# `operands`, `apart` and `state` are as in arithmetic.yaml.

instruction_set:
  instructions:
    - <<: &unary
        layout: OPV
        fixed: {opcode: =RISCV_VECTOR_OPCODES.OP_V, funct3: =unit, vm: =riscv_vm(operands)}
        signature: =operands.replace("'", "")
        syntax: =riscv_vector_syntax(operands)
        obeys: =[f"riscv_{other}" for other in apart]
        reads: =RISCV_VECTOR_STATE[state].reads
        writes: =RISCV_VECTOR_STATE[state].writes
      for: {factor: [8, 4, 2], signed: [false, true]}
      let: &integer {unit: 2, operands: "vd, vs2, vm", apart: [mask], state: plain}
      name: =f"v{'s' if signed else 'z'}ext.vf{factor}"
      needs: zve32x
      family: vector integer
      fixed: {opcode: =RISCV_VECTOR_OPCODES.OP_V, funct3: =unit, funct6: 0x12, vs1: "={8: 2, 4: 4, 2: 6}[factor] + signed"}
      doc: =f"{'Sign' if signed else 'Zero'}-extends the elements of vs2 to {factor} times their width."

    - <<: *unary
      let: *integer
      family: vector bit manipulation
      columns: [name, needs, funct6, vs1, doc]
      rows:
        - [vbrev8.v, zvkb, 0x12, 0x08, Reverses the bits of each byte of vs2.]
        - [vrev8.v,  zvkb, 0x12, 0x09, Reverses the bytes of each element of vs2 (byte swap).]
        - [vbrev.v,  zvbb, 0x12, 0x0A, Reverses the bits of each element of vs2.]
        - [vclz.v,   zvbb, 0x12, 0x0C, Counts the leading zeros of each element of vs2.]
        - [vctz.v,   zvbb, 0x12, 0x0D, Counts the trailing zeros of each element of vs2.]
        - [vcpop.v,  zvbb, 0x12, 0x0E, "Counts the 1 bits (population count, popcount) of each element of vs2."]

    - <<: *unary
      let: {unit: 2, apart: [mask, vs2], state: plain}
      needs: zve32x
      family: vector mask
      columns: [name, operands, funct6, vs1, doc]
      rows:
        - [vmsbf.m,  "vd', vs2', vm", 0x14, 0x01, Sets the bits of a mask before the first that is set in vs2.]
        - [vmsof.m,  "vd', vs2', vm", 0x14, 0x02, Sets just the bit of a mask that is the first to be set in vs2.]
        - [vmsif.m,  "vd', vs2', vm", 0x14, 0x03, Sets the bits of a mask up to the first that is set in vs2 inclusive.]
        - [viota.m,  "vd, vs2', vm",  0x14, 0x10, Gives each element the number of bits before it that are set in vs2.]
        - [vid.v,    "vd, vm",        0x14, 0x11, Gives each element its own index., {vs2: 0}]
        - [vcpop.m,  "rd, vs2', vm",  0x10, 0x10, Counts the bits that are set in the mask vs2 (popcount).,
           &counts {layout: OPVToScalar, apart: []}]
        - [vfirst.m, "rd, vs2', vm",  0x10, 0x11, "Finds the first bit that is set in the mask vs2, or gives -1.", *counts]

    - <<: *unary
      let: {apart: [], state: plain}
      family: vector permutation
      doc: =f"Moves a copy of {what}."
      columns: [name, needs, operands, layout, funct6, unit, what]
      rows:
        - [vmv.x.s,  zve32x, "rd, vs2'", OPVToScalar, 0x10, 2, "the first element of vs2 to rd, sign-extended", {vs1: 0}]
        - [vfmv.f.s, zve32f, "fd, vs2'", OPVToScalar, 0x10, 1, the first element of vs2 to a float register, {vs1: 0}]
        - [vmv.s.x,  zve32x, "vd', rs1", OPVScalar,   0x10, 6, rs1 to the first element of vd, {vs2: 0}]
        - [vfmv.s.f, zve32f, "vd', fs1", OPVScalar,   0x10, 5, a float register to the first element of vd, {vs2: 0}]

    - for: {count: [1, 2, 4, 8]}
      name: =f"vmv{count}r.v"
      layout: OPV
      needs: zve32x
      family: vector permutation
      fixed: {opcode: =RISCV_VECTOR_OPCODES.OP_V, funct3: 3, funct6: 0x27, vm: 1, vs1: =count - 1}
      signature: vd, vs2
      syntax: "{WholeRegisters(vd, count):w}, {WholeRegisters(vs2, count)}"
      reads: [vtype, vstart]
      writes: vstart
      doc: =f"Moves a copy of whole registers, {count} in all, whatever vl is."

    - <<: *unary
      let: {<<: *integer, unit: 1}
      needs: zve32f
      family: vector float
      columns: [name, funct6, vs1, state, doc]
      rows:
        - [vfsqrt.v,   0x13, 0x00, float,  Takes the square root of each float of vs2.]
        - [vfrsqrt7.v, 0x13, 0x04, raises, Estimates the reciprocal of the square root of each float of vs2 to 7 bits.]
        - [vfrec7.v,   0x13, 0x05, float,  Estimates the reciprocal of each float of vs2 to 7 bits.]
        - [vfclass.v,  0x13, 0x10, plain,  Classifies each float of vs2 as fclass does.]

    # Conversions keep the width, widen or narrow. In a name, the result's type comes before the source's.
    - <<: *unary
      for: {change: =changes}
      let:
        <<: *integer
        unit: 1
        way: '=[["", "v", ""], ["w", "v", " of twice the width"], ["n", "w", " of half the width"]][change]'
        apart: '=["mask", "vs2"] if change == 1 else ["mask"]'
        state: ="raises" if "rtz" in types or "rod" in types else "float"
        feature: zve32f
      name: =f"vf{way[0]}cvt{types}.{way[1]}"
      needs: =feature
      family: vector float
      fixed: {opcode: =RISCV_VECTOR_OPCODES.OP_V, funct3: =unit, funct6: 0x12, vs1: =8 * change + code}
      doc: ="Converts " + text.replace("$", way[2]) + "."
      columns: [types, code, changes, text]
      rows:
        - [.xu.f,     0,  [0, 1, 2], floats to unsigned integers$]
        - [.x.f,      1,  [0, 1, 2], floats to signed integers$]
        - [.f.xu,     2,  [0, 1, 2], unsigned integers to floats$]
        - [.f.x,      3,  [0, 1, 2], signed integers to floats$]
        - [.f.f,      4,  [1, 2],    floats to floats$]
        - [.rod.f.f,  5,  [2],       "floats to floats$, rounding to odd"]
        - [.rtz.xu.f, 6,  [0, 1, 2], "floats to unsigned integers$, rounding toward zero"]
        - [.rtz.x.f,  7,  [0, 1, 2], "floats to signed integers$, rounding toward zero"]
        - [bf16.f.f,  5,  [1],       bfloat16 to single precision, {feature: zvfbfmin}]
        - [bf16.f.f,  13, [2],       single precision to bfloat16, {feature: zvfbfmin}]
