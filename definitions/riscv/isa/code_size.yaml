# The further compressed extensions: Zcb, Zcmp and Zcmt. Zclsd is in compressed.yaml, and Zcmop in hints.yaml.

constants:
  # s0 to s11, by their numbers.
  RISCV_SAVED: =[8, 9, *range(18, 28)]

instruction_set:
  layouts:
    CLByte:  {bytes: 2, fields: {funct6: 15:10, rs1p: 9:7, imm: [5, 6], rdp: 4:2, opcode: 1:0}}
    CLHalf:  {extends: CLByte, fields: {funct1: 6, imm: {bits: 5, scale: 2}}}
    CSByte:  {extends: CLByte, fields: {rs2p: 4:2}}
    CSHalf:  {extends: CLHalf, fields: {rs2p: 4:2}}
    CU:      {extends: CA, fields: {funct5: 6:2}}
    CMMV:    {extends: CA, fields: {r1s: 9:7, r2s: 4:2}}
    CMJT:    {bytes: 2, fields: {funct6: 15:10, index: 9:2, opcode: 1:0}}
    CMPP:    {bytes: 2, fields: {funct8: 15:8, rlist: 7:4, spimm: 3:2, opcode: 1:0}}

  operands:
    SavedRegisters:
      doc: ra and some of s0 to s11, as in `{ra, s0-s3}`. There is no list that ends at s10.
      name: rlist
      expected: a list such as {ra} or {ra, s0-s3}
      let: {saved: "=[1, *RISCV_SAVED[:12 if rlist == 15 else rlist - 4]]"}
      rules:
        - when: =rlist >= 4
          syntax: "{{{list([x(n) for n in saved], run='-')}}}"
          accept:
            - "{{{list([f'x{n}' for n in saved], run='-')}}}"
            - "{{ra, fp{null if rlist == 4 else '' if rlist == 5 else f'-s{len(saved) - 2}'}}}"
    StackFrame:
      doc: The room for those registers, in steps of 16 bytes, and `spimm` steps more.
      name: stack_adj
      args: [sign]
      let: {size: "=(13 if rlist == 15 else rlist - 3) * XLEN[base] // 8"}
      syntax: "{sign * 16 * (ceil_div(size, 16) + spimm)}"

  instructions:
    - <<: &zcb {signature: =operands, syntax: =syntax_of(operands), doc: '=f"{text} (compressed)."'}
      needs: zcb
      fixed: {opcode: 0}
      family: =effect
      effects: =effect
      columns: [name, operands, layout, funct6, effect, text]
      rows:
        - [c.lbu, "rd', offset(rs1')",  CLByte, 0x20, load,  Loads a byte from rs1 + offset and zero-extends it]
        - [c.lhu, "rd', offset(rs1')",  CLHalf, 0x21, load,  Loads 16 bits from rs1 + offset and zero-extends them, {funct1: 0}]
        - [c.lh,  "rd', offset(rs1')",  CLHalf, 0x21, load,  Loads 16 bits from rs1 + offset and sign-extends them, {funct1: 1}]
        - [c.sb,  "rs2', offset(rs1')", CSByte, 0x22, store, Stores the low byte of rs2 at rs1 + offset]
        - [c.sh,  "rs2', offset(rs1')", CSHalf, 0x23, store, Stores the low 16 bits of rs2 at rs1 + offset, {funct1: 0}]

    - <<: *zcb
      layout: CU
      let: {operands: "rd'/rs1'"}
      needs: =["zcb", also]
      fixed: {opcode: 1, funct6: 0x27}
      family: bit manipulation
      columns: [name, also, funct5, text]
      rows:
        - [c.zext.b, ~,     0x18, Zero-extends the low byte of rd]
        - [c.sext.b, zbb,   0x19, Sign-extends the low byte of rd]
        - [c.zext.h, zbb,   0x1A, Zero-extends the low 16 bits of rd]
        - [c.sext.h, zbb,   0x1B, Sign-extends the low 16 bits of rd]
        - [c.zext.w, zba,   0x1C, Zero-extends the low 32 bits of rd, {when: =since_rv64}]
        - [c.not,    ~,     0x1D, Inverts each bit of rd, {family: logic}]
        - [c.mul,    zmmul, ~,    Sets rd to the low half of its product (multiply) with rs2,
           {family: multiply, layout: CA, funct2: 2, operands: "rd'/rs1', rs2'"}]

    - <<: &stack {layout: CMPP, needs: zcmp, fixed: {opcode: 2}, family: stack, signature: "rlist, stack_adj", reads: sp}
      name: cm.push
      fixed: {opcode: 2, funct8: 0xB8}
      syntax: "{SavedRegisters}, {StackFrame(-1)}"
      writes: sp
      effects: store
      doc: Stores the listed registers below the stack pointer, and moves that down by the size of the frame.
    - <<: *stack
      syntax: "{SavedRegisters:w}, {StackFrame(1)}"
      doc: =f"Loads the listed registers from the top of the frame, and moves the stack pointer up past it{more}."
      columns: [name, funct8, writes, effects, more]
      rows:
        - [cm.pop,     0xBA, sp,       load,           ""]
        - [cm.popretz, 0xBC, [sp, a0], [load, return], "; then returns 0 in a0"]
        - [cm.popret,  0xBE, sp,       [load, return], "; then returns"]

    - layout: CMMV
      needs: zcmp
      fixed: {opcode: 2, funct6: 0x2B}
      family: stack
      signature: r1s, r2s
      columns: [name, funct2, syntax, doc]
      rows:
        - [cm.mvsa01, 1, "{x(RISCV_SAVED[r1s]):w}, {x(RISCV_SAVED[r2s]):w}",
           Moves a copy of a0 and a1 to two of s0 to s7., {reads: [a0, a1], obeys: riscv_two_results}]
        - [cm.mva01s, 3, "{x(RISCV_SAVED[r1s])}, {x(RISCV_SAVED[r2s])}",
           Moves a copy of two of s0 to s7 to a0 and a1., {writes: [a0, a1]}]

    - layout: CMJT
      needs: zcmt
      fixed: {opcode: 2, funct6: 0x28}
      family: jump
      signature: index
      syntax: "{index}"
      reads: jvt
      columns: [name, require, effects, doc]
      rows:
        - [cm.jt,   =index < 32,  [load, branch], Jumps to the address in that entry of the table at jvt.,
           {falls_through: false}]
        - [cm.jalt, =index >= 32, [load, call],   Calls the address in that entry of the table at jvt., {writes: ra}]

  restrictions:
    - {name: riscv_two_results, apart: true, message: the two results must be different registers}

  aliases:
    # As in compressed.yaml, each prints as the instruction that it stands for, and is what that assembles to.
    - {<<: &alike {name: =same, of: ="c." + same, print: true}, for: {same: [lbu, lhu, lh, sb, sh]}}
    - {<<: *alike, for: {same: [zext.b, sext.b, zext.h, sext.h, zext.w, not]}, syntax: '=syntax_of("rd'', rd''")'}
    - syntax: =syntax_of(operands)
      other_names: =OTHER_NAMES.get(name)
      columns: [name, operands, of]
      rows:
        - [mul,    "rd', rd', rs2'", c.mul, {print: true}]
        - [mul,    "rd', rs2', rd'", c.mul]
        - [andi,   "rd', rd', 255",  c.zext.b]
        - [xori,   "rd', rd', -1",   c.not]
        - [add.uw, "rd', rd', zero", c.zext.w]
