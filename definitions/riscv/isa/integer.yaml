# I, M, A and Zicsr, from the records of `Instruction`; and Zifencei, Zicond and Zilsd.

constants:
  # The operands of a layout, less any that an instruction fixes. Some opcodes have their own.
  LAYOUT_OPERANDS:
    RType:        [rd, rs1, rs2]
    IType:        [rd, rs1, imm]
    SType:        [rs2, offset(rs1)]
    BType:        [rs1, rs2, target]
    UType:        [rd, imm]
    JType:        [rd, target]
    Shift32:      [rd, rs1, shamt]
    Shift64:      [rd, rs1, shamt]
    Fence:        [pred, succ]
    Environment:  [rd, rs1]
    CSRRegister:  [rd, csr, rs1]
    CSRImmediate: [rd, csr, uimm]
    Atomic:       [rd, rs2, (rs1)]
  OPCODE_OPERANDS: {LOAD: [rd, offset(rs1)], JALR: [rd, target(rs1)]}
  OPCODE_EFFECTS: {LOAD: load, STORE: store, BRANCH: branch}
  # A jump's effect depends on its registers.
  OPCODE_JUMPS: {JAL: "{Jump(rd)}", JALR: "{Jump(rd, rs1)}"}
  OPCODE_NAMES: '={number(opcode): opcode.name for opcode in MajorOpcode}'
  EXTENSION_FEATURES: >-
    ={each.name: each.name.lower() for each in Extension if each not in [I, Zicsr, Zifencei, Privileged, Custom]}
  # What these do to their CSR depends on the other operands.
  CSR_SYNTAX:
    CSRRegister:  "{x(rd):w}, {UpdatedCsr(rs1)}, {x(rs1)}"
    CSRImmediate: "{x(rd):w}, {UpdatedCsr(uimm)}, {uimm}"

instruction_set:
  instructions:
    # The records of `Instruction`, which come from those of `Operation` and `AtomicOperation`.
    - for: {each: =Instruction}
      when: =each.xlen == base
      from: =each
      let:
        major: =OPCODE_NAMES.get(each.fixed.get("opcode"))
        usual: =OPCODE_OPERANDS.get(major) or LAYOUT_OPERANDS.get(each.layout.name, [])
        operands: =each.operands or ", ".join([operand for operand in usual if operand not in each.fixed])
        # Of M and A, these come without the rest too.
        part: '={"multiply": "zmmul", "atomic": "zaamo" if name.startswith("amo") else "zalrsc"}.get(each.family)'
        plain: =syntax_of(operands) + OPCODE_JUMPS.get(major, "")
      name: =each.mnemonic.removesuffix(each.suffix)
      fixed: =each.fixed
      signature: =operands
      syntax: =CSR_SYNTAX.get(each.layout.name, plain) if each.family == "csr" else plain
      other_names: =OTHER_NAMES.get(name)
      needs: =part or EXTENSION_FEATURES.get(each.extension.name)
      effects: =OPCODE_EFFECTS.get(major) if each.effects is null else null
      falls_through: =rd != 0 if major in OPCODE_JUMPS else null
      # A record of your own may repeat what `instruction_set` says, or have a layout without operands here.
      weak: =each.family == "custom" and each.operands is null

    - name: fence.i
      layout: IType
      fixed: {opcode: =MajorOpcode.MISC_MEM, funct3: 1, rd: 0, rs1: 0, imm: 0}
      family: fence
      attributes: {extension: Zifencei}
      effects: barrier

    - name: unimp
      doc: Traps, since it writes a CSR that can only be read.
      layout: CSRRegister
      fixed: {opcode: =MajorOpcode.SYSTEM, funct3: 1, rd: 0, rs1: 0, csr: =CSR.cycle.number}
      special_case_of: csrrw
      family: system
      attributes: {extension: Zicsr}
      effects: trap
      falls_through: false

    - layout: RType
      needs: zicond
      family: logic
      fixed: {opcode: =MajorOpcode.OP, funct7: 0x07}
      signature: rd, rs1, rs2
      syntax: =syntax_of("rd, rs1, rs2")
      doc: '=f"Selects by a condition: rd is 0 if rs2 is {condition}, and otherwise rs1."'
      columns: [name, funct3, condition]
      rows: [[czero.eqz, 5, "0"], [czero.nez, 7, not 0]]

    - when: =since_rv32
      needs: zilsd
      fixed: {opcode: "=MajorOpcode[effect.upper()]", funct3: 3}
      family: =effect
      effects: =effect
      signature: =operands
      syntax: =syntax_of(operands)
      columns: [name, operands, layout, effect]
      rows: [[ld, "rd pair, offset(rs1)", IType, load], [sd, "rs2 pair, offset(rs1)", SType, store]]

  aliases:
    # Of those that fit an instruction, the first is printed.
    - print: true
      <<: &alias {syntax: =syntax_of(operands), other_names: =OTHER_NAMES.get(name)}
      columns: [name, operands, of, fixed]
      rows:
        - [nop,        "",            addi,       {rd: 0, rs1: 0, imm: 0}]
        - [li,         "rd, imm",     addi,       {rs1: 0}]
        - [mv,         "rd, rs1",     addi,       {imm: 0}]
        - [not,        "rd, rs1",     xori,       {imm: -1}]
        - [neg,        "rd, rs2",     sub,        {rs1: 0}]
        - [negw,       "rd, rs2",     subw,       {rs1: 0}]
        - [sext.w,     "rd, rs1",     addiw,      {imm: 0}]
        - [zext.b,     "rd, rs1",     andi,       {imm: 255}]
        - [seqz,       "rd, rs1",     sltiu,      {imm: 1}]
        - [snez,       "rd, rs2",     sltu,       {rs1: 0}]
        - [sltz,       "rd, rs1",     slt,        {rs2: 0}]
        - [sgtz,       "rd, rs2",     slt,        {rs1: 0}]
        - [beqz,       "rs1, target", beq,        {rs2: 0}]
        - [bnez,       "rs1, target", bne,        {rs2: 0}]
        - [blez,       "rs2, target", bge,        {rs1: 0}]
        - [bgez,       "rs1, target", bge,        {rs2: 0}]
        - [bltz,       "rs1, target", blt,        {rs2: 0}]
        - [bgtz,       "rs2, target", blt,        {rs1: 0}]
        - [j,          "target",      jal,        {rd: 0}]
        - [jal,        "target",      jal,        {rd: 1}]
        - [ret,        "",            jalr,       {rd: 0, rs1: 1, imm: 0}]
        - [jr,         "rs1",         jalr,       {rd: 0, imm: 0}]
        - [jr,         "target(rs1)", jalr,       {rd: 0}]
        - [jalr,       "rs1",         jalr,       {rd: 1, imm: 0}]
        - [jalr,       "target(rs1)", jalr,       {rd: 1}]
        - [jalr,       "rd, rs1",     jalr,       {imm: 0}]
        - [fence,      "",            fence,      {pred: 0b1111, succ: 0b1111}]

    # The counters, and the CSRs of floats.
    - for: {counter: [cycle, cycleh, time, timeh, instret, instreth]}
      when: =base in CSR[counter].xlens
      name: ="rd" + counter
      of: csrrs
      fixed: {csr: "=CSR[counter].number", rs1: 0}
      syntax: =syntax_of("rd")
      print: true
    - for: {register: [fcsr, frm, fflags]}
      when: =register != "fcsr" or "uimm" not in operands
      name: =pattern.replace("$", register[1:])
      needs: f|zfinx
      fixed: {csr: "=CSR[register].number"}
      print: true
      <<: *alias
      columns: [pattern, operands, of, fixed]
      rows:
        - [fr$,  "rd",       csrrs,  {rs1: 0}]
        - [fs$,  "rs1",      csrrw,  {rd: 0}]
        - [fs$,  "rd, rs1",  csrrw,  {}]
        - [fs$i, "uimm",     csrrwi, {rd: 0}]
        - [fs$i, "rd, uimm", csrrwi, {}]

    - {name: csrr, of: csrrs, fixed: {rs1: 0}, syntax: '=syntax_of("rd, csr")', print: true}
    - for: {change: [w, s, c], i: ["", i]}
      let: {operands: '="csr, uimm" if i else "csr, rs1"'}
      <<: *alias
      name: =f"csr{change}{i}"
      of: =f"csrr{change}{i}"
      fixed: {rd: 0}
      print: true

    # These are only typed.
    - <<: *alias
      columns: [name, operands, of]
      rows:
        - [bgt,   "rs2, rs1, target", blt]
        - [ble,   "rs2, rs1, target", bge]
        - [bgtu,  "rs2, rs1, target", bltu]
        - [bleu,  "rs2, rs1, target", bgeu]
        - [sgt,   "rd, rs2, rs1",     slt]
        - [sgtu,  "rd, rs2, rs1",     sltu]
        - [csrrw, "rd, csr, rs1",     unimp]
        - [csrw,  "csr, rs1",         unimp]
