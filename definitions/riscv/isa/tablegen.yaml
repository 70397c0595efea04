# The disassembler and the assembler. Facts from the RISC-V manuals, checked with llvm-mc 22.1.8.
include: [operands.yaml, integer.yaml, float.yaml, bits.yaml, compressed.yaml]

instruction_set:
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
    - {name: rv32gc, like: rv32, features: [f, d, c]}
    - {name: rv64gc, like: rv64, features: [f, d, c]}
