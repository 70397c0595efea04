# `tablegen build` in this folder writes C and Python to generated/.
format: 1
package: $package
include: [instructions.yaml]

enums:
  Unit: [ALU, MEMORY]

classes:
  Operation:
    fields:
      code: u8
      unit: Unit
      syntax: {type: string, doc: "How its operands are written. `:w` marks a register that it writes."}
      widths: {type: list<u8>, default: [32, 64], doc: "The sizes of data that it takes, in bits."}
  Instruction:
    enum: Opcode
    fields:
      opcode: {type: Instruction, value: =self}
      mnemonic: string
      encoding: u16
      unit: Unit
      syntax: string

# One instruction for each width of each operation.
expand:
  instructions:
    class: Instruction
    for:
      op: =Operation
      width: =op.widths
    name: =f"{op}_{width}"
    set:
      mnemonic: =f"{op.name.lower()}.{width}"
      encoding: =op.code << 8 | width // 8
      unit: =op.unit
      syntax: =op.syntax

# The disassembler and the assembler.
instruction_set:
  registers:
    r: '=[f"r{n}" for n in range(16)]'
  # A layout says where the fields lie.
  layouts:
    Pair: {bytes: 4, fields: {op: 31:16, dst: 15:12, src: 11:8, offset: {bits: 7:0, signed: true}}}
  # An instruction fixes some fields, and its syntax shows the others.
  instructions:
    - for: {each: =Instruction}
      name: =each.mnemonic
      layout: Pair
      fixed: {op: =each.encoding}
      syntax: =each.syntax
      unshown: zero

# A table to look instructions up in.
tables:
  Instructions:
    of: Instruction
    row: InstructionInfo
    fields: [opcode, mnemonic, encoding, unit]
    indices:
      getInstruction: {key: [opcode]}
      findByMnemonic: {key: [mnemonic], ignore_case: true}
      findByEncoding: {key: [encoding]}
