# The disassembler and the assembler. Facts from the RISC-V manuals, checked with llvm-mc 22.1.8.
include: [operands.yaml, integer.yaml, float.yaml, bits.yaml, compressed.yaml, meanings.yaml, programs.yaml,
          constants.yaml]

instruction_set:
  export: [Instructions, InstructionForms]
  bases: {rv32: , rv64: }

  # As in LLVM, the CSR instructions, `fence.i` and the privileged ones need no feature.
  features:
    m: Multiplication and division.
    a: Atomic instructions.
    f: Single precision.
    d: {implies: f, doc: Double precision.}
    c: Compressed instructions.
    zba: Address generation.
    zbb: Basic bit manipulation.
    zbs: Single-bit instructions.

  revisions:
    - {name: rv32, base: rv32, features: [m, a]}
    - {name: rv64, base: rv64, features: [m, a]}
    # An ELF file that does not list its extensions is taken to be for one of these.
    - {name: rv32gc, like: rv32, features: [f, d, c], elf_class: 32}
    - {name: rv64gc, like: rv64, features: [f, d, c], elf_class: 64}

  # The low bits give the length of any instruction, known or not. That of 24 bytes or more is open.
  lengths:
    - {when: "=parcel[1:0] != 0b11", bytes: 2}
    - {when: "=parcel[4:2] != 0b111", bytes: 4}
    - {when: "=not parcel[5]", bytes: 6}
    - {when: "=not parcel[6]", bytes: 8}
    - {when: "=parcel[14:12] != 0b111", bytes: "=10 + 2 * parcel[14:12]"}
