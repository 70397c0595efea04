# The vector extensions: their registers, layouts and operands, and the instructions that set `vl` and `vtype`.
#
# An operand names the first register of a group. How many more the group has depends on `vtype`, which is not in
# the instruction's bytes. A result is also read, since the elements that are masked off or past `vl` may be kept.
include: [memory.yaml, arithmetic.yaml, unary.yaml, cryptography.yaml, aliases.yaml]

constants:
  RISCV_VECTOR_OPCODES: {OP_V: 0x57, OP_VE: 0x77}
  RISCV_MULTIPLIERS: [m1, m2, m4, m8, null, mf8, mf4, mf2]

  # The CSRs that each sort of operation reads, and those that it writes. Each sets `vstart` back to 0.
  RISCV_VECTOR_STATE:
    plain:      {reads: [&vector [vl, vtype, vstart]],                  writes: [vstart]}
    whole:      {reads: [vstart],                                       writes: [vstart]}
    rounds:     {reads: [*vector, vxrm, vcsr],                          writes: [vstart]}
    saturates:  {reads: [*vector, vxsat, vcsr],                         writes: &saturated [vstart, vxsat, vcsr]}
    clips:      {reads: [*vector, vxrm, vxsat, vcsr],                   writes: *saturated}
    raises:     {reads: [*vector, fflags, fcsr],                        writes: &raised [vstart, fflags, fcsr]}
    float:      {reads: [*vector, frm, fflags, fcsr],                   writes: *raised}

instruction_set:
  registers:
    v: {names: '=[f"v{n}" for n in range(32)]', range: "v{first}-v{last}"}

  layouts:
    OPV: {doc: An operation on vectors. It is masked if vm is 0.,
          bytes: 4, fields: {funct6: 31:26, vm: 25, vs2: 24:20, vs1: 19:15, funct3: 14:12, vd: 11:7, opcode: 6:0}}
    OPVScalar:   {extends: OPV, fields: {rs1: 19:15}}
    OPVSigned:   {extends: OPV, fields: {imm: {bits: 19:15, signed: true}}}
    OPVUnsigned: {extends: OPV, fields: {uimm: 19:15}}
    OPVRotate:   {extends: OPV, fields: {funct5: 31:27, uimm: [26, 19:15]}}
    OPVToScalar: {extends: OPV, fields: {rd: 11:7}}
    VSetVli:     {extends: IType, fixed: {31: 0}, fields: {vtypei: 30:20}}
    VSetIVli:    {extends: IType, fixed: {31:30: 0b11}, fields: {vtypei: 29:20, uimm: 19:15}}

  operands:
    VectorGroup:
      doc: >-
        So many groups in a row, as a segment has one for each field. A group has 1, 2, 4 or 8 registers and starts at
        a multiple of that, and together they have at most 8. The registers that only `vtype` decides on are `any`.
      fields: [first]
      args: [count]
      defaults: {count: 1}
      type: group
      let:
        least: =min(count, 32 - first)
        most: =max([least, *[n * count for n in [2, 4, 8] if first % n == 0 and n * count <= min(8, 32 - first)]])
      syntax: "{VectorRun(first, least)}{v(first + least, most - least, any=true) if most > least else ''}"
    VectorRun:
      doc: So many registers, of which the text names the first.
      fields: [first]
      args: [count]
      syntax: "{v(first)}{list([v(first + n, implicit=true) for n in range(1, count)], between='')}"
    WholeRegisters: {fields: [first], args: [count], syntax: "{null if first % count else VectorRun(first, count)}"}
    VectorMask: {name: mask, syntax: "{'' if vm else ', {v(0)}.t'}"}
    VectorCarry: {name: mask, syntax: "{v(0)}"}

    VectorType:
      doc: The width of an element, the size of a group, and whether the tail and what is masked off may change.
      name: vtypei
      expected: a type such as e32, m1, ta, ma
      rules:
        - when: [=vtypei < 0x100, "=vtypei[5:3] < 4", "=vtypei[2:0] != 4"]
          syntax: "{VectorSettings(0)}"
          accept: ["{vtypei}", "{VectorSettings(1)}", "{VectorSettings(2)}", "{VectorSettings(3)}"]
        - "{vtypei}"
    VectorSettings:
      doc: Its four words from the `first` on. One whose bits are 0 need not be typed.
      args: [first]
      let:
        values: "=[vtypei[5:3], vtypei[2:0], vtypei[6], vtypei[7]]"
        words: '=[f"e{8 << values[0]}", RISCV_MULTIPLIERS[values[1]], "ta" if values[2] else "tu", "ma" if values[3] else "mu"]'
      syntax: "{null if any(values[:first]) else words[first]}\
               {list([VectorSetting(values[n], words[n]) for n in range(first + 1, 4)], between='')}"
    VectorSetting:
      args: [value, word]
      rules: [{when: =word is null, syntax: null}, {when: =value == 0, syntax: ", {word}", accept: [""]}, ", {word}"]
    KeptLength:
      doc: With `zero` for both registers, `vl` stays as it is, if the old type allows.
      syntax: "{'{csr(CSR.vl.number, implicit=true)}{csr(CSR.vtype.number, implicit=true)}' if rd == 0 and rs1 == 0 else ''}"

  # Each instruction obeys those that llvm-mc checks. Only the first register of a group is compared.
  restrictions:
    - apart: true
      name: =f"riscv_{other}"
      of: [vd, =other]
      columns: [other, message]
      rows:
        - [mask, the result cannot be v0 where that is the mask]
        - [vs1,  the result cannot overlap this source]
        - [vs2,  the result cannot overlap this source]

  instructions:
    - needs: zve32x
      family: vector configuration
      fixed: {opcode: =RISCV_VECTOR_OPCODES.OP_V, funct3: 7}
      writes: [vl, vtype, vstart]
      doc: =f"Sets vtype to {type}, and vl and rd to how many of {count} elements the next instructions will take."
      columns: [name, layout, signature, syntax, type, count]
      rows:
        - [vsetvli,  VSetVli,  "rd, rs1, vtypei",  "{x(rd):w}, {x(rs1)}, {VectorType}{KeptLength}", an immediate, rs1]
        - [vsetivli, VSetIVli, "rd, uimm, vtypei", "{x(rd):w}, {uimm}, {VectorType}",               an immediate, uimm]
        - [vsetvl,   RType,    "rd, rs1, rs2",     "{x(rd):w}, {x(rs1)}, {x(rs2)}{KeptLength}",     rs2,          rs1,
           {funct7: 0x40}]
