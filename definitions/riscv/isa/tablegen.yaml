# The disassembler and the assembler. Facts from the RISC-V manuals, checked with llvm-mc 22.1.8.
# Each doc is a summary that a model wrote, and the manuals rule.
# Layouts and operands have the manuals' names. Other new names start with `riscv`, so that they hide none of a user's.
include: [machines.yaml, operands.yaml, integer.yaml, privileged.yaml, atomics.yaml, hints.yaml, float.yaml, bits.yaml,
          cryptography.yaml, compressed.yaml, code_size.yaml, vector, meanings.yaml, programs.yaml, constants.yaml]

constants:
  # The extension of an instruction that needs a feature. Some features are just a part of one.
  RISCV_EXTENSIONS: >-
    ={**{each.name.lower(): each for each in Extension},
      "zmmul": "M", "zaamo": "A", "zalrsc": "A", "zca": "C", "zve32x": "V", "zve32f": "V", "zve64x": "V"}

instruction_set:
  export: [Instructions, InstructionForms]

  attributes:
    extension:
      type: Extension
      doc: The extension that brings it. Of several, it is the first that the instruction names under `needs`.
      default: =RISCV_EXTENSIONS.get(needs[0].split("|")[0], "Custom") if needs else "Custom"

  # The low bits give the length of any instruction, known or not. That of 24 bytes or more is open.
  lengths:
    - {when: "=parcel[1:0] != 0b11", bytes: 2}
    - {when: "=parcel[4:2] != 0b111", bytes: 4}
    - {when: "=not parcel[5]", bytes: 6}
    - {when: "=not parcel[6]", bytes: 8}
    - {when: "=parcel[14:12] != 0b111", bytes: "=10 + 2 * parcel[14:12]"}
