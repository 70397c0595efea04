# The whole instruction set, as LLVM 22.1.8 prints and assembles it.
# Its facts were measured with LLVM's disassembler and assembler.

include:
  - machines.yaml
  - operations.yaml
  - registers.yaml
  - sources.yaml
  - modifiers.yaml
  - restrictions.yaml
  - scalar
  - vector
  - packed
  - memory
  - meanings/scalar
  - meanings/memory
  - programs.yaml

instruction_set:
  export: [Instructions, InstructionForms]
  doc: Every instruction of GFX8 to GFX12.5, and the image instructions of GFX6 and GFX7.
  comments: ["//", ";"]
  optional_commas: true
  register_lists: true
  synonyms: {acc: a, inst_offset: offset}
  elf_machine: 224
  elf_mask: 0xFF
  parcel: 4
