# Opcodes and spellings are stated for the generations that change them, and hold for later ones.

constants:
  # The columns that a table of opcodes can have, oldest first. A new processor brings its own.
  AMDGPU_MIMG_GENERATIONS: >-
    =unique([amdgpu_mimg_generation(number) for number in sorted([cpu.generation for cpu in Processor])])

functions:
  amdgpu_mimg_generation:
    doc: The column of a generation. GFX7 keeps the numbers of GFX6, and GFX9 those of GFX8.
    args: [number]
    value: =f"gfx{number // 2 * 2 if number < 10 else number}"

  amdgpu_by_mimg_generation:
    doc: A value for every generation, which is `first` until one of the `changes`.
    args: [first, changes]
    value: >-
      ={column: [first, *[changes[c] for c in AMDGPU_MIMG_GENERATIONS[:at + 1] if c in changes]][-1]
        for at, column in enumerate(AMDGPU_MIMG_GENERATIONS)}

checks:
  amdgpu_mimg_opcodes_fill_their_columns:
    for: {op: =MIMGBaseOpcode}
    assert: =len(op.opcode_row) == len(op.opcode_columns)
    message: =f"{op} needs one opcode for each of {', '.join(op.opcode_columns)}"

  amdgpu_mimg_generations_have_processors:
    for:
      op: =MIMGBaseOpcode
      column: =[*op.opcode_columns, *op.renamed.keys(), *op.spelled.keys()]
    assert: =column in AMDGPU_MIMG_GENERATIONS
    message: =f"{op} names {column}, but the generations are {', '.join(AMDGPU_MIMG_GENERATIONS)}"
