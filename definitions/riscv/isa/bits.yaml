# Bit manipulation: Zba, Zbb, Zbc and Zbs, and for cryptography Zbkb, Zbkc and Zbkx.
#
# `major` is the opcode. Those that end in `_32` work on words, and only RV64 has them.

instruction_set:
  layouts:
    Unary: {doc: One register to another., extends: IType, fields: {funct12: 31:20}}

  instructions:
    - layout: RType
      let: {operands: "rd, rs1, rs2"}
      <<: &bits
        when: '=base == "rv64" or major in ["OP", "OP_IMM"]'
        fixed: {opcode: "=MajorOpcode[major]"}
        signature: =operands
        syntax: =syntax_of(operands)
        other_names: =OTHER_NAMES.get(name)
        family: bit manipulation
        doc: =f"{text}, {DOC_RISCV_WORD}." if name in ["rolw", "rorw", "roriw", "packw"] else text + "."
      columns: [name, needs, major, funct3, funct7, text]
      rows:
        - [add.uw, zba,      OP_32, 0, 0x04, Adds the zero-extended low word of rs1 to rs2]
        - [xnor,   zbb|zbkb, OP,    4, 0x20, "Takes the bitwise XNOR: rd = ~(rs1 ^ rs2)"]
        - [orn,    zbb|zbkb, OP,    6, 0x20, "Takes the bitwise OR with an inverted operand: rd = rs1 | ~rs2"]
        - [andn,   zbb|zbkb, OP,    7, 0x20, "Takes the bitwise AND with an inverted operand: rd = rs1 & ~rs2"]
        - [min,    zbb,      OP,    4, 0x05, Takes the minimum of two signed integers]
        - [minu,   zbb,      OP,    5, 0x05, Takes the minimum of two unsigned integers]
        - [max,    zbb,      OP,    6, 0x05, Takes the maximum of two signed integers]
        - [maxu,   zbb,      OP,    7, 0x05, Takes the maximum of two unsigned integers]
        - [rol,    zbb|zbkb, OP,    1, 0x30, Rotates rs1 left by (rs2 modulo XLEN) bits]
        - [ror,    zbb|zbkb, OP,    5, 0x30, Rotates rs1 right by (rs2 modulo XLEN) bits]
        - [rolw,   zbb|zbkb, OP_32, 1, 0x30, Rotates the low word of rs1 left by rs2 bits]
        - [rorw,   zbb|zbkb, OP_32, 5, 0x30, Rotates the low word of rs1 right by rs2 bits]
        - [bclr,   zbs,      OP,    1, 0x24, "Clears bit number (rs2 modulo XLEN) of rs1, and puts the result in rd"]
        - [bext,   zbs,      OP,    5, 0x24, "Extracts bit number (rs2 modulo XLEN) of rs1: rd is 0 or 1"]
        - [binv,   zbs,      OP,    1, 0x34, "Inverts bit number (rs2 modulo XLEN) of rs1, and puts the result in rd"]
        - [bset,   zbs,      OP,    1, 0x14, "Sets bit number (rs2 modulo XLEN) of rs1, and puts the result in rd"]
        - [clmul,  zbc|zbkc, OP,    1, 0x05, Computes the low half of the carry-less product (multiply) of rs1 and rs2]
        - [clmulr, zbc,      OP,    2, 0x05, Computes the carry-less product (multiply) shifted right by XLEN - 1 bits]
        - [clmulh, zbc|zbkc, OP,    3, 0x05, Computes the high half of the carry-less product (multiply) of rs1 and rs2]
        - [pack,   zbkb,     OP,    4, 0x04, "Packs the low half of rs1 and, above it, the low half of rs2"]
        - [packh,  zbkb,     OP,    7, 0x04, "Packs the low byte of rs1 and, above it, the low byte of rs2"]
        - [packw,  zbkb,     OP_32, 4, 0x04, "Packs the low 16 bits of rs1 and, above them, those of rs2"]
        - [xperm4, zbkx,     OP,    2, 0x14, "Looks up each 4 bits of rs2 in the table rs1, and gives 0 past its end"]
        - [xperm8, zbkx,     OP,    4, 0x14, "Looks up each byte of rs2 in the table rs1, and gives 0 past its end"]

    - <<: *bits
      for: {shift: [1, 2, 3], uw: ["", .uw]}
      let: {operands: "rd, rs1, rs2", major: '="OP_32" if uw else "OP"'}
      name: =f"sh{shift}add{uw}"
      layout: RType
      needs: zba
      fixed: {opcode: "=MajorOpcode[major]", funct3: =2 * shift, funct7: 0x10}
      doc: >-
        =f"Shifts {'the zero-extended low word of ' if uw else ''}rs1 left by {shift} and adds rs2, "
        + f"as to index an array of {1 << shift}-byte elements."

    # On RV64, the amount takes the low bit of funct7, unless it is that of a 32-bit word.
    - <<: *bits
      layout: ="Shift64" if wide else "Shift32"
      let: {operands: "rd, rs1, shamt", wide: =since_rv64 and name != "roriw"}
      fixed: {opcode: "=MajorOpcode[major]", funct6: =code >> 1 if wide else null, funct7: =null if wide else code}
      columns: [name, needs, major, funct3, code, text]
      rows:
        - [slli.uw, zba,      OP_IMM_32, 1, 0x04, Shifts the zero-extended low word of rs1 left by shamt bits]
        - [rori,    zbb|zbkb, OP_IMM,    5, 0x30, Rotates rs1 right by shamt bits]
        - [roriw,   zbb|zbkb, OP_IMM_32, 5, 0x30, Rotates the low word of rs1 right by shamt bits]
        - [bclri,   zbs,      OP_IMM,    1, 0x24, "Clears bit number shamt of rs1, and puts the result in rd"]
        - [bexti,   zbs,      OP_IMM,    5, 0x24, "Extracts bit number shamt of rs1: rd is 0 or 1"]
        - [binvi,   zbs,      OP_IMM,    1, 0x34, "Inverts bit number shamt of rs1, and puts the result in rd"]
        - [bseti,   zbs,      OP_IMM,    1, 0x14, "Sets bit number shamt of rs1, and puts the result in rd"]

    - <<: *bits
      layout: Unary
      let: {operands: "rd, rs1"}
      columns: [name, needs, major, funct3, funct12, text]
      rows:
        - [clz,    zbb,      OP_IMM,    1, 0x600, Counts the leading zeros of rs1]
        - [ctz,    zbb,      OP_IMM,    1, 0x601, Counts the trailing zeros of rs1]
        - [cpop,   zbb,      OP_IMM,    1, 0x602, "Counts the 1 bits (population count, popcount) of rs1"]
        - [clzw,   zbb,      OP_IMM_32, 1, 0x600, Counts the leading zeros of the low word of rs1]
        - [ctzw,   zbb,      OP_IMM_32, 1, 0x601, Counts the trailing zeros of the low word of rs1]
        - [cpopw,  zbb,      OP_IMM_32, 1, 0x602, "Counts the 1 bits (population count, popcount) of the low word of rs1"]
        - [sext.b, zbb,      OP_IMM,    1, 0x604, Sign-extends the low byte of rs1]
        - [sext.h, zbb,      OP_IMM,    1, 0x605, Sign-extends the low 16 bits of rs1]
        - [orc.b,  zbb,      OP_IMM,    5, 0x287, "Turns each byte of rs1 that is not 0 into 0xFF, and leaves the others 0"]
        - [brev8,  zbkb,     OP_IMM,    5, 0x687, Reverses the order of the bits in each byte of rs1]
        - [zip,    zbkb,     OP_IMM,    1, 0x08F, Interleaves the bits of the two halves of rs1, &rv32 {when: =since_rv32}]
        - [unzip,  zbkb,     OP_IMM,    5, 0x08F, Packs the even bits of rs1 and above them the odd ones, *rv32]
        - [rev8,   zbb|zbkb, OP_IMM,    5, "=0x678 + XLEN[base]", Reverses the order of the bytes of rs1 (byte swap)]
        - [zext.h, zbb,      '="OP" if since_rv32 else "OP_32"', 4, 0x080, Zero-extends the low 16 bits of rs1,
           {special_case_of: &pack '="pack" if since_rv32 else "packw"'}]

  aliases:
    - {name: zext.w, of: add.uw, fixed: {rs2: 0}, syntax: '=syntax_of("rd, rs1")', print: true}
    - {name: *pack, of: zext.h, needs: zbkb, syntax: '=syntax_of("rd, rs1, zero")'}
    - {name: zext.h, of: *pack, fixed: {rs2: 0}, needs: -zbb, syntax: '=syntax_of("rd, rs1")', print: true}
