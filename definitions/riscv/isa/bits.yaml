# Bit manipulation: Zba, Zbb, Zbc and Zbs, and for cryptography Zbkb, Zbkc and Zbkx.
#
# `major` is the opcode. Those that end in `_32` work on words, and only RV64 has them.

instruction_set:
  layouts:
    Unary:
      doc: One register to another.
      extends: IType
      fields: {funct12: 31:20}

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
      columns: [name, needs, major, funct3, funct7]
      rows:
        - [sh1add,    zba,      OP,        2, 0x10]
        - [sh2add,    zba,      OP,        4, 0x10]
        - [sh3add,    zba,      OP,        6, 0x10]
        - [add.uw,    zba,      OP_32,     0, 0x04]
        - [sh1add.uw, zba,      OP_32,     2, 0x10]
        - [sh2add.uw, zba,      OP_32,     4, 0x10]
        - [sh3add.uw, zba,      OP_32,     6, 0x10]
        - [xnor,      zbb|zbkb, OP,        4, 0x20]
        - [orn,       zbb|zbkb, OP,        6, 0x20]
        - [andn,      zbb|zbkb, OP,        7, 0x20]
        - [min,       zbb,      OP,        4, 0x05]
        - [minu,      zbb,      OP,        5, 0x05]
        - [max,       zbb,      OP,        6, 0x05]
        - [maxu,      zbb,      OP,        7, 0x05]
        - [rol,       zbb|zbkb, OP,        1, 0x30]
        - [ror,       zbb|zbkb, OP,        5, 0x30]
        - [rolw,      zbb|zbkb, OP_32,     1, 0x30]
        - [rorw,      zbb|zbkb, OP_32,     5, 0x30]
        - [bclr,      zbs,      OP,        1, 0x24]
        - [bext,      zbs,      OP,        5, 0x24]
        - [binv,      zbs,      OP,        1, 0x34]
        - [bset,      zbs,      OP,        1, 0x14]
        - [clmul,     zbc|zbkc, OP,        1, 0x05]
        - [clmulr,    zbc,      OP,        2, 0x05]
        - [clmulh,    zbc|zbkc, OP,        3, 0x05]
        - [pack,      zbkb,     OP,        4, 0x04]
        - [packh,     zbkb,     OP,        7, 0x04]
        - [packw,     zbkb,     OP_32,     4, 0x04]
        - [xperm4,    zbkx,     OP,        2, 0x14]
        - [xperm8,    zbkx,     OP,        4, 0x14]

    # On RV64, the amount takes the low bit of funct7, unless it is that of a 32-bit word.
    - layout: ="Shift64" if wide else "Shift32"
      let: {operands: "rd, rs1, shamt", wide: '=base == "rv64"'}
      <<: *bits
      fixed:
        opcode: =MajorOpcode[major]
        funct6: =function >> 1 if wide else null
        funct7: =null if wide else function
      columns: [name, needs, major, funct3, function]
      rows:
        - [slli.uw,   zba,      OP_IMM_32, 1, 0x04]
        - [rori,      zbb|zbkb, OP_IMM,    5, 0x30]
        - [roriw,     zbb|zbkb, OP_IMM_32, 5, 0x30, {wide: false}]
        - [bclri,     zbs,      OP_IMM,    1, 0x24]
        - [bexti,     zbs,      OP_IMM,    5, 0x24]
        - [binvi,     zbs,      OP_IMM,    1, 0x34]
        - [bseti,     zbs,      OP_IMM,    1, 0x14]

    - layout: Unary
      let: {operands: "rd, rs1"}
      <<: *bits
      columns: [name, needs, major, funct3, funct12]
      rows:
        - [clz,       zbb,      OP_IMM,    1, 0x600]
        - [ctz,       zbb,      OP_IMM,    1, 0x601]
        - [cpop,      zbb,      OP_IMM,    1, 0x602]
        - [sext.b,    zbb,      OP_IMM,    1, 0x604]
        - [sext.h,    zbb,      OP_IMM,    1, 0x605]
        - [clzw,      zbb,      OP_IMM_32, 1, 0x600]
        - [ctzw,      zbb,      OP_IMM_32, 1, 0x601]
        - [cpopw,     zbb,      OP_IMM_32, 1, 0x602]
        - [orc.b,     zbb,      OP_IMM,    5, 0x287]
        - [rev8,      zbb|zbkb, OP_IMM,    5, 0x698, {when: =base == "rv32"}]
        - [rev8,      zbb|zbkb, OP_IMM,    5, 0x6B8, {when: =base == "rv64"}]
        - [zext.h,    zbb,      OP,        4, 0x080, {when: =base == "rv32", special_case_of: pack}]
        - [zext.h,    zbb,      OP_32,     4, 0x080, {special_case_of: packw}]
        - [brev8,     zbkb,     OP_IMM,    5, 0x687]
        - [zip,       zbkb,     OP_IMM,    1, 0x08F, {when: =base == "rv32"}]
        - [unzip,     zbkb,     OP_IMM,    5, 0x08F, {when: =base == "rv32"}]

  aliases:
    - {name: zext.w, of: add.uw, fixed: {rs2: 0}, syntax: '=syntax_of("rd, rs1")', print: true}
    - {name: '="pack" if since_rv32 else "packw"', of: zext.h, needs: zbkb, syntax: '=syntax_of("rd, rs1, zero")'}
    - {name: zext.h, of: '="pack" if since_rv32 else "packw"', fixed: {rs2: 0}, needs: -zbb, syntax: '=syntax_of("rd, rs1")', print: true}
