# C, which is Zca, Zcf and Zcd; and Zclsd.
#
# The manual's formats scatter an immediate in several ways, and each way is a layout here.

instruction_set:
  layouts:
    C:   {fields: {funct3: 15:13, opcode: 1:0}}
    CR:  {bytes: 2, fields: {funct4: 15:12, rd: 11:7, rs2: 6:2, opcode: 1:0}}
    CRJ: {extends: CR, fields: {rs1: 11:7}}
    CA:  {bytes: 2, fields: {funct6: 15:10, rdp: 9:7, funct2: 6:5, rs2p: 4:2, opcode: 1:0}}

    CI:      {extends: C, bytes: 2, fields: {rd: 11:7, imm: {bits: [12, 6:2], signed: true}}}
    CIShift: {extends: CI, fields: {shamt: [12, 6:2]}, since: &rv32 {rv32: {fixed: {12: 0}, fields: {shamt: 6:2}}}}
    CIStack: {extends: CI, fields: {imm: {bits: [12, 4:3, 5, 2, 6], signed: true, scale: 16}}}
    CIWord:  {extends: CI, fields: {imm: {bits: [3:2, 12, 6:4], scale: 4}}}
    CIDouble: {extends: CI, fields: {imm: {bits: [4:2, 12, 6:5], scale: 8}}}
    CIW:     {extends: C, bytes: 2, fields: {imm: {bits: [10:7, 12:11, 5, 6], scale: 4}, rdp: 4:2}}

    CSSWord:   {extends: C, bytes: 2, fields: {imm: {bits: [8:7, 12:9], scale: 4}, rs2: 6:2}}
    CSSDouble: {extends: CSSWord, fields: {imm: {bits: [9:7, 12:10], scale: 8}}}
    CLWord:    {extends: C, bytes: 2, fields: {imm: {bits: [5, 12:10, 6], scale: 4}, rs1p: 9:7, rdp: 4:2}}
    CLDouble:  {extends: CLWord, fields: {imm: {bits: [6:5, 12:10], scale: 8}}}
    CSWord:    {extends: CLWord, fields: {rs2p: 4:2}}
    CSDouble:  {extends: CLDouble, fields: {rs2p: 4:2}}

    CBImmediate: {extends: CI, fields: {funct2: 11:10, rdp: 9:7}}
    CBShift:     {extends: CBImmediate, fields: {shamt: [12, 6:2]}, since: *rv32}
    CB: {extends: C, bytes: 2, fields: {imm: {bits: [12, 6:5, 2, 11:10, 4:3], signed: true, scale: 2}, rs1p: 9:7}}
    CJ: {extends: C, bytes: 2, fields: {imm: {bits: [12, 8, 10:9, 6, 7, 2, 11, 5:3], signed: true, scale: 2}}}

  instructions:
    - <<: &compressed {needs: zca, signature: =operands, syntax: =syntax_of(operands)}
      let: {features: zca}
      needs: =features
      effects: =effect
      family: =effect
      columns: [name, operands, layout, opcode, funct3, effect]
      rows:
        - [c.fld,   "fd', offset(rs1')",  CLDouble,  0, 1, load,  &zcd {features: [c|zcd, d]}]
        - [c.lw,    "rd', offset(rs1')",  CLWord,    0, 2, load]
        - [c.flw,   "fd', offset(rs1')",  CLWord,    0, 3, load,  &zcf {features: [c|zcf|zce, f], when: =since_rv32}]
        - [c.ld,    "rd', offset(rs1')",  CLDouble,  0, 3, load,  {when: =since_rv64}]
        - [c.fsd,   "fs2', offset(rs1')", CSDouble,  0, 5, store, *zcd]
        - [c.sw,    "rs2', offset(rs1')", CSWord,    0, 6, store]
        - [c.fsw,   "fs2', offset(rs1')", CSWord,    0, 7, store, *zcf]
        - [c.sd,    "rs2', offset(rs1')", CSDouble,  0, 7, store, {when: =since_rv64}]
        - [c.fldsp, "fd, offset(sp)",     CIDouble,  2, 1, load,  *zcd]
        - [c.lwsp,  "rd, offset(sp)",     CIWord,    2, 2, load,  {require: =rd != 0}]
        - [c.flwsp, "fd, offset(sp)",     CIWord,    2, 3, load,  *zcf]
        - [c.ldsp,  "rd, offset(sp)",     CIDouble,  2, 3, load,  {require: =rd != 0, when: =since_rv64}]
        - [c.fsdsp, "fs2, offset(sp)",    CSSDouble, 2, 5, store, *zcd]
        - [c.swsp,  "rs2, offset(sp)",    CSSWord,   2, 6, store]
        - [c.fswsp, "fs2, offset(sp)",    CSSWord,   2, 7, store, *zcf]
        - [c.sdsp,  "rs2, offset(sp)",    CSSDouble, 2, 7, store, {when: =since_rv64}]

    - <<: *compressed
      when: =since_rv32
      needs: zclsd
      effects: =effect
      family: =effect
      columns: [name, operands, layout, opcode, funct3, effect]
      rows:
        - [c.ld,   "rd' pair, offset(rs1')",  CLDouble,  0, 3, load]
        - [c.sd,   "rs2' pair, offset(rs1')", CSDouble,  0, 7, store]
        - [c.ldsp, "rd pair, offset(sp)",     CIDouble,  2, 3, load, {require: =rd != 0}]
        - [c.sdsp, "rs2 pair, offset(sp)",    CSSDouble, 2, 7, store]

    - <<: &described {<<: *compressed, doc: =text + " (compressed)."}
      family: arithmetic
      columns: [name, operands, layout, opcode, funct3, text]
      rows:
        - [c.addi4spn, "rd', sp, imm", CIW,     0, 0, Sets rd to sp plus a positive multiple of 4, {require: =imm != 0}]
        - [c.nop,      "imm",          CI,      1, 0, Does nothing,
           {rd: 0, special_case_of: c.addi, syntax: "{' {imm}' if imm else ''}"}]
        - [c.addi,     "rd/rs1, imm",  CI,      1, 0, Adds a 6-bit signed immediate to rd]
        - [c.addiw,    "rd/rs1, imm",  CI,      1, 1, "Adds a 6-bit signed immediate to rd, and sign-extends the 32-bit result",
           {require: =rd != 0, when: =since_rv64}]
        - [c.li,       "rd, imm",      CI,      1, 2, Loads a 6-bit signed immediate into rd]
        - [c.addi16sp, "rd/rs1, imm",  CIStack, 1, 3, Adds a signed multiple of 16 to sp, {rd: 2, require: =imm != 0}]
        - [c.lui,      "rd, upper",    CI,      1, 3, Loads a signed imm << 12 into rd, {require: [=rd != 2, =imm != 0]}]

    - <<: *described
      columns: [name, operands, layout, opcode, funct3, funct2, family, text]
      rows:
        - [c.srli, "rd'/rs1', shamt", CBShift,     1, 4, 0, shift, "Shifts rd right by shamt bits, filling with zeros"]
        - [c.srai, "rd'/rs1', shamt", CBShift,     1, 4, 1, shift, "Shifts rd right by shamt bits, filling with its sign"]
        - [c.andi, "rd'/rs1', imm",   CBImmediate, 1, 4, 2, logic, Applies a bitwise AND with a 6-bit signed immediate to rd]
    - {<<: *compressed, name: c.slli, layout: CIShift, fixed: {opcode: 2, funct3: 0}, family: shift,
       let: {operands: "rd/rs1, shamt"}, doc: Shifts rd left by shamt bits (compressed).}

    - <<: *described
      let: {operands: "rd'/rs1', rs2'"}
      layout: CA
      fixed: {opcode: 1}
      when: =since_rv64 or funct6 == 0x23
      columns: [name, funct6, funct2, family, text]
      rows:
        - [c.sub,  0x23, 0, arithmetic, Subtracts rs2 from rd]
        - [c.xor,  0x23, 1, logic,      Applies a bitwise XOR with rs2 to rd]
        - [c.or,   0x23, 2, logic,      Applies a bitwise OR with rs2 to rd]
        - [c.and,  0x23, 3, logic,      Applies a bitwise AND with rs2 to rd]
        - [c.subw, 0x27, 0, arithmetic, "Subtracts rs2 from rd, and sign-extends the 32-bit result"]
        - [c.addw, 0x27, 1, arithmetic, "Adds rs2 to rd, and sign-extends the 32-bit result"]

    - <<: *described
      fixed: {opcode: 1}
      columns: [name, operands, layout, funct3, family, effects, text]
      rows:
        - [c.jal,  "target",       CJ, 1, jump,   call,   Calls the target, {writes: ra, when: =since_rv32}]
        - [c.j,    "target",       CJ, 5, jump,   branch, Jumps to the target, {falls_through: false}]
        - [c.beqz, "rs1', target", CB, 6, branch, branch, "Compares, and branches to the target if rs1 is 0"]
        - [c.bnez, "rs1', target", CB, 7, branch, branch, "Compares, and branches to the target if rs1 is not 0"]

    - <<: *described
      fixed: {opcode: 2}
      columns: [name, operands, layout, funct4, family, text]
      rows:
        - [c.jr,     "rs1",         CRJ, 8, jump,       "Jumps to the address in rs1, which for ra is a return",
           {rs2: 0, require: =rs1 != 0, falls_through: false, syntax: "{x(rs1)}{Jump(0, rs1)}"}]
        - [c.mv,     "rd, rs2",     CR,  8, arithmetic, Moves a copy of rs2 to rd, {require: =rs2 != 0}]
        - [c.ebreak, "",            CR,  9, system,     "Traps to a debugger, as a breakpoint",
           {rs2: 0, rd: 0, special_case_of: c.jalr, effects: trap}]
        - [c.jalr,   "rs1",         CRJ, 9, jump,       "Calls the address in rs1, and puts the return address in ra",
           {rs2: 0, special_case_of: c.add, effects: call, writes: ra}]
        - [c.add,    "rd/rs1, rs2", CR,  9, arithmetic, Adds rs2 to rd]
    - {name: c.unimp, needs: zca, layout: CIW, fixed: {opcode: 0, funct3: 0, imm: 0, rdp: 0}, family: system, effects: trap,
       falls_through: false, doc: "Traps, since 16 zero bits are always an illegal instruction (compressed)."}

  aliases:
    # Each prints as the instruction that it stands for, unless it is a hint, which changes nothing.
    # The assembler prefers the shortest bytes, so it also compresses whatever is written in these ways.
    - print: true
      <<: &alias {syntax: =syntax_of(operands), other_names: =OTHER_NAMES.get(name)}
      columns: [name, operands, of]
      rows:
        - [nop,    "",                   c.nop,   {imm: 0}]
        - [addi,   "rd, rd, imm",        c.addi,  {require: [=rd != 0, =imm != 0]}]
        - [addi,   "sp, sp, large",      c.addi16sp]
        - [addi,   "rd', sp, imm",       c.addi4spn]
        - [sext.w, "rd, rd",             c.addiw, {imm: 0}]
        - [addiw,  "rd, rd, imm",        c.addiw]
        - [li,     "rd, imm",            c.li,    {require: =rd != 0}]
        - [lui,    "rd, upper",          c.lui,   {require: =rd != 0}]
        - [mv,     "rd, rs2",            c.mv,    {require: =rd != 0}]
        - [add,    "rd, rd, rs2",        c.add,   {require: [=rd != 0, =rs2 != 0]}]
        - [slli,   "rd, rd, shamt",      c.slli,  {require: [=rd != 0, =shamt != 0]}]
        - [srli,   "rd', rd', shamt",    c.srli,  {require: =shamt != 0}]
        - [srai,   "rd', rd', shamt",    c.srai,  {require: =shamt != 0}]
        - [andi,   "rd', rd', imm",      c.andi]
        - [ret,    "",                   c.jr,    {rs1: 1}]
    - for: {same: [lw, ld, flw, fld, sw, sd, fsw, fsd], sp: ["", sp]}
      <<: &alike {name: =same, print: true, other_names: =OTHER_NAMES.get(name)}
      of: =f"c.{same}{sp}"
    - {<<: *alike, for: {same: [beqz, bnez, j, jal, jr, jalr, ebreak, unimp]}, of: ="c." + same}
    - {<<: *alike, for: {same: [sub, xor, or, and, subw, addw]}, of: ="c." + same, syntax: '=syntax_of("rd'', rd'', rs2''")'}

    # The other ways of writing what can be compressed.
    - <<: *alias
      columns: [name, operands, of]
      rows:
        - [c.addi, "zero, imm",          c.nop]
        - [addi,   "zero, zero, 0",      c.nop,  {imm: 0}]
        - [li,     "zero, 0",            c.nop,  {imm: 0}]
        - [mv,     "zero, zero",         c.nop,  {imm: 0}]
        - [addi,   "rd, zero, imm",      c.li,   {require: =rd != 0}]
        - [mv,     "rd, zero",           c.li,   {require: =rd != 0, imm: 0}]
        - [addiw,  "rd, zero, imm",      c.li,   {require: =rd != 0, when: =since_rv64}]
        - [sext.w, "rd, zero",           c.li,   {require: =rd != 0, when: =since_rv64, imm: 0}]
        - [addi,   "rd, rs2, 0",         c.mv,   {require: =rd != 0}]
        - [add,    "rd, zero, rs2",      c.mv,   {require: =rd != 0}]
        - [add,    "rd, rs2, zero",      c.mv,   {require: =rd != 0}]
        - [add,    "rd, rs2, rd",        c.add,  {require: =rd != 0}]
        - [beq,    "rs1', zero, target", c.beqz]
        - [beq,    "zero, rs1', target", c.beqz]
        - [bne,    "rs1', zero, target", c.bnez]
        - [bne,    "zero, rs1', target", c.bnez]
        - [jal,    "zero, target",       c.j]
        - [jal,    "ra, target",         c.jal]
        - [jr,     "0(rs1)",             c.jr]
        - [jalr,   "zero, 0(rs1)",       c.jr]
        - [jalr,   "0(rs1)",             c.jalr]
        - [jalr,   "ra, 0(rs1)",         c.jalr]
    - {for: {commutes: [xor, or, and, addw]}, name: =commutes, of: ="c." + name, syntax: '=syntax_of("rd'', rs2'', rd''")'}
