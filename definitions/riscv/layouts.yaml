# Instruction formats. Facts from RISCVInstrFormats.td of LLVM 19.1.7, checked with llvm-mc 22.1.8.

enums:
  MajorOpcode:
    doc: The values of the field `opcode`.
    prefix: OPCODE_
    members: {LOAD: 0x03, MISC_MEM: 0x0F, OP_IMM: 0x13, AUIPC: 0x17, OP_IMM_32: 0x1B, STORE: 0x23, AMO: 0x2F,
              OP: 0x33, LUI: 0x37, OP_32: 0x3B, BRANCH: 0x63, JALR: 0x67, JAL: 0x6F, SYSTEM: 0x73}

layouts:
  RType: {doc: Two registers to a third.,
          bytes: 4, fields: {funct7: 31:25, rs2: 24:20, rs1: 19:15, funct3: 14:12, rd: 11:7, opcode: 6:0}}
  IType:
    doc: A register and an immediate to a register.
    bytes: 4
    fields:
      imm: {bits: 31:20, signed: true}
      <<: &one_source {rs1: 19:15, funct3: 14:12, rd: 11:7, opcode: 6:0}
  SType:
    doc: A store of rs2 at rs1 + imm.
    bytes: 4
    fields:
      imm: {bits: [31:25, 11:7], signed: true}
      <<: &two_sources {rs2: 24:20, rs1: 19:15, funct3: 14:12, opcode: 6:0}
  BType:
    doc: A branch by imm bytes.
    bytes: 4
    fields:
      imm: {bits: [31, 7, 30:25, 11:8], signed: true, scale: 2}
      <<: *two_sources
  UType: {doc: "The upper 20 bits of a value. As in assembly, imm is those bits, not the value.",
          bytes: 4, fields: {imm: 31:12, rd: 11:7, opcode: 6:0}}
  JType:
    doc: A jump by imm bytes.
    bytes: 4
    fields:
      imm: {bits: [31, 19:12, 20, 30:21], signed: true, scale: 2}
      rd: 11:7
      opcode: 6:0

  Shift32: {doc: A shift of 32 bits by a constant., bytes: 4, fields: {funct7: 31:25, shamt: 24:20, <<: *one_source}}
  Shift64: {doc: "A shift of 64 bits by a constant, which takes the low bit of funct7.",
            bytes: 4, fields: {funct6: 31:26, shamt: 25:20, <<: *one_source}}
  Fence: {doc: "Orders the accesses in pred before those in succ. The bits are i, o, r and w, from the top.",
          bytes: 4, fields: {fm: 31:28, pred: 27:24, succ: 23:20, <<: *one_source}}
  Environment: {doc: A call to the execution environment., bytes: 4, fields: {funct12: 31:20, <<: *one_source}}
  CSRRegister: {doc: Updates a CSR from a register., bytes: 4, fields: {csr: 31:20, <<: *one_source}}
  CSRImmediate: {doc: Updates a CSR from a constant.,
                 bytes: 4, fields: {csr: 31:20, uimm: 19:15, funct3: 14:12, rd: 11:7, opcode: 6:0}}
  Atomic: {doc: An atomic access at rs1. aq and rl make it acquire and release.,
           bytes: 4, fields: {funct5: 31:27, aq: 26, rl: 25, rs2: 24:20, <<: *one_source}}
