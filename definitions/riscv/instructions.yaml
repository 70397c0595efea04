# The base integer instructions, M and Zicsr.
# Facts from RISCVInstrInfo.td and RISCVInstrInfoM.td of LLVM 19.1.7, checked with llvm-mc 22.1.8.

enums:
  Extension: {members: [I, M, A, Zicsr], prefix: EXTENSION_}

constants:
  WORD_OPCODES: {OP: =MajorOpcode.OP_32, OP_IMM: =MajorOpcode.OP_IMM_32}

classes:
  Instruction:
    doc: One mnemonic on one register width.
    fields:
      xlen: Xlen
      mnemonic: string
      operation: {type: string, default: =mnemonic, doc: The mnemonic without `aq` and `rl`.}
      extension: Extension
      layout: Layout
      fixed: {type: "map<string, u8>", doc: The bit fields that are not operands.}

  Operation:
    doc: An instruction that is not atomic, whatever the register width.
    fields:
      extension: {type: Extension, default: I}
      layout: Layout
      opcode: MajorOpcode
      funct3: optional<bits<3>>
      funct7: optional<bits<7>>
      others: {type: "map<string, u8>", default: {}, doc: Any further fields that it fixes.}
      word_form: {type: bool, default: false, doc: RV64 also has it for the low 32 bits.}
      rv64_only: {type: bool, default: false}

records:
  - class: Operation
    columns: [name, layout, opcode]
    rows:
      - [lui,   UType, LUI]
      - [auipc, UType, AUIPC]
      - [jal,   JType, JAL]
      - [jalr,  IType, JALR, {funct3: 0}]

  - class: Operation
    set: {layout: BType, opcode: BRANCH}
    columns: [name, funct3]
    rows:
      - [beq,  0]
      - [bne,  1]
      - [blt,  4]
      - [bge,  5]
      - [bltu, 6]
      - [bgeu, 7]

  - class: Operation
    set: {layout: IType, opcode: LOAD}
    columns: [name, funct3]
    rows:
      - [lb,  0]
      - [lh,  1]
      - [lw,  2]
      - [ld,  3, {rv64_only: true}]
      - [lbu, 4]
      - [lhu, 5]
      - [lwu, 6, {rv64_only: true}]

  - class: Operation
    set: {layout: SType, opcode: STORE}
    columns: [name, funct3]
    rows:
      - [sb, 0]
      - [sh, 1]
      - [sw, 2]
      - [sd, 3, {rv64_only: true}]

  - class: Operation
    set: {layout: IType, opcode: OP_IMM}
    columns: [name, funct3]
    rows:
      - [addi,  0, {word_form: true}]
      - [slti,  2]
      - [sltiu, 3]
      - [xori,  4]
      - [ori,   6]
      - [andi,  7]

  - class: Operation
    set: {layout: Shift32, opcode: OP_IMM, word_form: true}
    columns: [name, funct3, funct7]
    rows:
      - [slli, 1, 0x00]
      - [srli, 5, 0x00]
      - [srai, 5, 0x20]

  - class: Operation
    set: {layout: RType, opcode: OP}
    columns: [name, funct3, funct7, word_form]
    rows:
      - [add,  0, 0x00, true]
      - [sub,  0, 0x20, true]
      - [sll,  1, 0x00, true]
      - [slt,  2, 0x00, false]
      - [sltu, 3, 0x00, false]
      - [xor,  4, 0x00, false]
      - [srl,  5, 0x00, true]
      - [sra,  5, 0x20, true]
      - [or,   6, 0x00, false]
      - [and,  7, 0x00, false]

  # As in LLVM, a fence whose reserved fields are not zero does not decode.
  - class: Operation
    set: {layout: Fence, opcode: MISC_MEM, funct3: 0}
    columns: [name, others]
    rows:
      - [fence,     {rd: 0, rs1: 0, fm: 0}]
      - [fence.tso, {rd: 0, rs1: 0, fm: 8, pred: 0b0011, succ: 0b0011}]

  - class: Operation
    set: {layout: Environment, opcode: SYSTEM, funct3: 0}
    columns: [name, others]
    rows:
      - [ecall,  {rd: 0, rs1: 0, funct12: 0}]
      - [ebreak, {rd: 0, rs1: 0, funct12: 1}]

  - class: Operation
    set: {extension: M, layout: RType, opcode: OP, funct7: 0x01}
    columns: [name, funct3, word_form]
    rows:
      - [mul,    0, true]
      - [mulh,   1, false]
      - [mulhsu, 2, false]
      - [mulhu,  3, false]
      - [div,    4, true]
      - [divu,   5, true]
      - [rem,    6, true]
      - [remu,   7, true]

  - class: Operation
    set: {extension: Zicsr, opcode: SYSTEM}
    columns: [name, layout, funct3]
    rows:
      - [csrrw,  CSRRegister,  1]
      - [csrrs,  CSRRegister,  2]
      - [csrrc,  CSRRegister,  3]
      - [csrrwi, CSRImmediate, 5]
      - [csrrsi, CSRImmediate, 6]
      - [csrrci, CSRImmediate, 7]

expand:
  instructions:
    class: Instruction
    for:
      xlen: =Xlen
      op: =Operation
      word: =[false, true] if op.word_form and xlen == rv64 else [false]
    when: =xlen == rv64 or not op.rv64_only
    let:
      mnemonic: =f"{op}w" if word else op.name
      wide_shift: =op.layout == Shift32 and xlen == rv64 and not word
      fields:
        opcode: =number(WORD_OPCODES[op.opcode] if word else op.opcode)
        funct3: =op.funct3
        funct6: =op.funct7 >> 1 if wide_shift else null
        funct7: =null if wide_shift else op.funct7
    name: =f"{xlen}_{mnemonic}"
    set:
      xlen: =xlen
      mnemonic: =mnemonic
      extension: =op.extension
      layout: =Shift64 if wide_shift else op.layout
      fixed: '={**{field: bits for field, bits in fields.items() if bits is not null}, **op.others}'
