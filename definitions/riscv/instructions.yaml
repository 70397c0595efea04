# The base integer instructions, M and Zicsr.
# Facts from RISCVInstrInfo.td and RISCVInstrInfoM.td of LLVM 19.1.7, checked with llvm-mc 22.1.8.

enums:
  Extension:
    # A member that an expression gives is no bare name, so these letters do not hide those of a user's enums.
    members: [I, M, A, Zicsr, ="F", ="D", ="C", ="H", ="Q", ="V", Zifencei, Privileged, Custom, Smrnmi, Ssctr, Svinval,
              Zabha, Zacas, Zalasr, Zawrs, Zba, Zbb, Zbc, Zbkb, Zbkx, Zbs, Zcb, Zclsd, Zcmop, Zcmp, Zcmt, Zfa, Zfbfmin,
              Zfh, Zfhmin, Zicbom, Zicbop, Zicboz, Zicond, Zilsd, Zimop, Zknd, Zkne, Zknh, Zksed, Zksh, Zvbb, Zvbc,
              Zvfbfmin, Zvfbfwma, Zvkb, Zvkg, Zvkned, Zvknha, Zvksed, Zvksh]
    prefix: EXTENSION_

constants:
  WORD_OPCODES: {OP: =MajorOpcode.OP_32, OP_IMM: =MajorOpcode.OP_IMM_32}

classes:
  Instruction:
    doc: One mnemonic on one register width. isa/integer.yaml makes a form of each.
    fields:
      xlen: Xlen
      mnemonic: string
      suffix: {type: string, default: "", doc: The end of the mnemonic that gives `aq` and `rl`.}
      operation: {type: string, default: =mnemonic.removesuffix(suffix), doc: The mnemonic without `aq` and `rl`.}
      extension: Extension
      layout: Layout
      fixed: {type: "map<string, u8>", doc: The bit fields that are not operands.}
      <<: &text
        family: {type: string, default: custom}
        operands: {type: optional<string>, doc: "As in isa/operands.yaml. By default, those of its layout."}
        effects: {type: optional<list<string>>, doc: "By default, those of its opcode."}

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
      <<: *text

records:
  - class: Operation
    columns: [name, layout, opcode, family]
    rows:
      - [lui,   UType, LUI,   arithmetic]
      - [auipc, UType, AUIPC, arithmetic]
      - [jal,   JType, JAL,   jump]
      - [jalr,  IType, JALR,  jump, {funct3: 0}]

  - class: Operation
    set: {layout: BType, opcode: BRANCH, family: branch}
    columns: [name, funct3]
    rows: [[beq, 0], [bne, 1], [blt, 4], [bge, 5], [bltu, 6], [bgeu, 7]]

  - class: Operation
    set: {layout: IType, opcode: LOAD, family: load}
    columns: [name, funct3]
    rows: [[lb, 0], [lh, 1], [lw, 2], [ld, 3, {rv64_only: true}], [lbu, 4], [lhu, 5], [lwu, 6, {rv64_only: true}]]

  - class: Operation
    set: {layout: SType, opcode: STORE, family: store}
    columns: [name, funct3]
    rows: [[sb, 0], [sh, 1], [sw, 2], [sd, 3, {rv64_only: true}]]

  - class: Operation
    set: {layout: IType, opcode: OP_IMM}
    columns: [name, funct3, family]
    rows:
      - [addi,  0, arithmetic, {word_form: true}]
      - [slti,  2, arithmetic]
      - [sltiu, 3, arithmetic]
      - [xori,  4, logic]
      - [ori,   6, logic]
      - [andi,  7, logic]

  - class: Operation
    set: {layout: Shift32, opcode: OP_IMM, word_form: true, family: shift}
    columns: [name, funct3, funct7]
    rows: [[slli, 1, 0x00], [srli, 5, 0x00], [srai, 5, 0x20]]

  - class: Operation
    set: {layout: RType, opcode: OP}
    columns: [name, funct3, funct7, word_form, family]
    rows:
      - [add,  0, 0x00, true,  arithmetic]
      - [sub,  0, 0x20, true,  arithmetic]
      - [sll,  1, 0x00, true,  shift]
      - [slt,  2, 0x00, false, arithmetic]
      - [sltu, 3, 0x00, false, arithmetic]
      - [xor,  4, 0x00, false, logic]
      - [srl,  5, 0x00, true,  shift]
      - [sra,  5, 0x20, true,  shift]
      - [or,   6, 0x00, false, logic]
      - [and,  7, 0x00, false, logic]

  # As in LLVM, a fence whose reserved fields are not zero does not decode.
  - class: Operation
    set: {layout: Fence, opcode: MISC_MEM, funct3: 0, family: fence, effects: [barrier]}
    columns: [name, others]
    rows:
      - [fence,     {rd: 0, rs1: 0, fm: 0}]
      - [fence.tso, {rd: 0, rs1: 0, fm: 8, pred: 0b0011, succ: 0b0011}]

  - class: Operation
    set: {layout: Environment, opcode: SYSTEM, funct3: 0, family: system, effects: [trap]}
    columns: [name, others]
    rows:
      - [ecall,  {rd: 0, rs1: 0, funct12: 0}]
      - [ebreak, {rd: 0, rs1: 0, funct12: 1}]

  - class: Operation
    set: {extension: M, layout: RType, opcode: OP, funct7: 0x01}
    columns: [name, funct3, word_form, family]
    rows:
      - [mul,    0, true,  multiply]
      - [mulh,   1, false, multiply]
      - [mulhsu, 2, false, multiply]
      - [mulhu,  3, false, multiply]
      - [div,    4, true,  divide]
      - [divu,   5, true,  divide]
      - [rem,    6, true,  divide]
      - [remu,   7, true,  divide]

  - class: Operation
    set: {extension: Zicsr, opcode: SYSTEM, family: csr}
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
    for: {xlen: =Xlen, op: =Operation, word: "=[false, true] if op.word_form and xlen == rv64 else [false]"}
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
    set: {xlen: =xlen, mnemonic: =mnemonic, layout: =Shift64 if wide_shift else op.layout,
          fixed: '={**{field: bits for field, bits in fields.items() if bits is not null}, **op.others}',
          extension: =op.extension, family: =op.family, operands: =op.operands, effects: =op.effects}
