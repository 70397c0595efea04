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
      widths: {type: list<u8>, default: [32, 64], doc: "The sizes of data that it takes, in bits."}
  Instruction:
    enum: Opcode
    fields:
      opcode: {type: Instruction, value: =self}
      mnemonic: string
      encoding: u16
      unit: Unit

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

tables:
  Instructions:
    of: Instruction
    row: InstructionInfo
    fields: [opcode, mnemonic, encoding, unit]
    indices:
      getInstruction: {key: [opcode]}
      findByMnemonic: {key: [mnemonic], ignore_case: true}
      findByEncoding: {key: [encoding]}
