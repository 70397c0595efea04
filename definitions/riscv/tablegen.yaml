format: 1
doc: RV32 and RV64 with their ratified extensions, and the standard control and status registers.

include: [layouts.yaml, instructions.yaml, atomics.yaml, rows.yaml, csrs.yaml]

instruction_set:
  name: riscv
  doc: RV32 and RV64, with every standard extension that LLVM 22 does not call experimental.
  elf_machine: 243
  comments: ["#", "//"]
  include: [isa]

enums:
  Xlen: {doc: "The width of a register, which is the hardware revision.", members: {rv32: 32, rv64: 64}, prefix: XLEN_}

tables:
  Instructions:
    doc: Every instruction, once for each register width that has it.
    of: RiscvRow
    row: InstructionInfo
    fields: [xlen, mnemonic, operation, extension, layout, fixed]
    revision: xlen
    identity: [mnemonic]
    group: operation
    indices:
      getInstruction: {key: [xlen, mnemonic], ignore_case: true}
    encoding: {name: Instruction, layout: layout, fixed: fixed, base: base}

  CSRs:
    doc: The standard control and status registers.
    of: CSR
    row: CSRInfo
    fields: [name, number, rv32_only, family]
    revision: xlens
    identity: [name]
    group: family
    indices:
      getCSR: {key: [number]}
      getCSRByName: {key: [name], ignore_case: true}

outputs:
  instructions: {tables: [Instructions, Layouts], enums: [Xlen, MajorOpcode]}
  csrs: {tables: [CSRs]}
