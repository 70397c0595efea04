# Generations, and the processors of each. A feature is declared beside the instructions that need
# it, under LLVM's name, and lists the processors that have it. Those that are `like` them follow.

instruction_set:
  bases: &bases
    gfx6: {only: image instructions, doc: GFX6 and GFX7.}
    gfx8: gfx6
    gfx9: gfx8
    gfx90a: {extends: gfx9, doc: CDNA 2.}
    gfx940: {extends: gfx90a, doc: CDNA 3 and 4.}
    gfx10: gfx9
    gfx11: gfx10
    gfx12: gfx11
    gfx1250: {extends: gfx12, doc: GFX12.5.}

  features:
    wavefrontsize64:
      doc: A wave has 64 lanes, so a mask of lanes takes two registers. Before GFX10 it always has.
      revisions: [gfx600, gfx700, gfx801, gfx803, gfx810, gfx900, gfx904, gfx906, gfx908,
                  gfx9-generic, gfx90a, gfx942, gfx950, gfx9-4-generic]
    wavefrontsize32:
      doc: A wave has 32 lanes, unless `wavefrontsize64` is there too.
      revisions: [gfx1010, gfx1011, gfx1013, gfx1030, gfx1100, gfx1150, gfx1200, gfx1250, gfx1251]
    real-true16: {doc: "A 16-bit operand is half of a register, `v1.l` or `v1.h`.", revisions: [gfx1100, gfx1150]}
    gfx10-3-insts:
      doc: GFX10.3 or later, which adds some instructions and drops others.
      revisions: [gfx1030, gfx1100, gfx1150, gfx1200, gfx1250, gfx1251]
    gfx950-insts: {doc: CDNA 4., revisions: [gfx950]}

  revisions:
    - for: {cpu: "=[cpu for cpu in Processor if cpu.like == cpu]"}
      name: =cpu.name
      number: =number(cpu)
      elf_flags: =cpu.elf_number
      base: =PROCESSOR_BASES[cpu.name]
    - for: {cpu: "=[cpu for cpu in Processor if cpu.like != cpu]"}
      name: =cpu.name
      number: =number(cpu)
      elf_flags: =cpu.elf_number
      like: =cpu.like.like.name
      base: =PROCESSOR_BASES[cpu.name]

constants:
  DECLARED_BASES: *bases
  # The generations after GFX12 that have a base, the oldest first.
  LATER_BASES: '={f"gfx{n}": n for n in range(13, 256) if f"gfx{n}" in DECLARED_BASES}'
  PROCESSOR_BASES: '={cpu.name: base_of_processor(cpu) for cpu in Processor}'

functions:
  base_of_processor:
    args: [cpu]
    let:
      later: =[base for base, generation in LATER_BASES.items() if generation <= cpu.generation]
      model: =cpu.like.like
    rules:
      # Once a later generation has a base, its processors take only their features from what they are `like`.
      - {when: =len(later) > 0, value: "=later[-1]"}
      - {when: =model.gfx1250_insts, value: gfx1250}
      - {when: =model.gfx940_insts, value: gfx940}
      - {when: =model.gfx90a_insts, value: gfx90a}
      - {when: =model.generation < 8, value: gfx6}
      - {value: '=f"gfx{min(model.generation, 12)}"'}

checks:
  bases_have_processors:
    for: {base: =DECLARED_BASES.keys()}
    assert: =base in PROCESSOR_BASES.values()
    message: =f"no processor has the base {base}; add a record of Processor"
