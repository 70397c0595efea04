# What an import of LLVM's AArch64 leaves unread, since it follows a rule that only a person can state.
# Import the target into the folder `imported` beside this file: see docs/import.md.
# The rules are those of Arm's Architecture Reference Manual for A-profile.
package: aarch64
include: [imported]

functions:
  element_bits:
    doc: The size of the pattern that a bit mask repeats.
    args: [n, imms]
    value: =1 << max(bit_length(n << 6 | ~imms & 63) - 1, 0)
  bit_mask:
    doc: The manual's DecodeBitMasks, or null for a reserved encoding.
    args: [n, immr, imms, width]
    let:
      size: =element_bits(n, imms)
      ones: =(1 << imms % size + 1) - 1
      turn: =immr % size
      element: =(ones >> turn | ones << size - turn) & (1 << size) - 1
    value: =null if imms % size == size - 1 else sum([element << at for at in range(0, width, size)])
  is_one_half:
    doc: Whether all of a number's ones are in one of its runs of 16 bits.
    args: [number, width]
    value: =any([number & ~(0xFFFF << at) == 0 for at in range(0, width, 16)])
  moved:
    doc: A bit mask as a signed number, or null if movz or movn gives it and so has the name mov.
    args: [n, immr, imms, width]
    let:
      mask: =bit_mask(n, immr, imms, width) or 0
      wide: =is_one_half(mask, width) or is_one_half((1 << width) - 1 - mask, width)
    value: =null if wide else mask - (mask >> width - 1 << width)

instruction_set:
  operands:
    # An expression reads at most 12 bits, so the 13th chooses the rule.
    logical_imm32: {fields: [value], syntax: "{BitMask(value[11:6], value[5:0], 0, 32)}"}
    logical_imm64:
      fields: [value]
      rules:
        - {when: "=value[12]", syntax: "{BitMask(value[11:6], value[5:0], 1, 64)}"}
        - "{BitMask(value[11:6], value[5:0], 0, 64)}"
    BitMask:
      fields: [immr, imms]
      args: [n, width]
      rules:
        - {when: "=immr < element_bits(n, imms)", syntax: "#{bit_mask(n, immr, imms, width):#x}"}
        # A rotation by more than the pattern's size is a second encoding.
        - {syntax: "#{bit_mask(n, immr, imms, width):#x}", parse: false}
    MovedMask:
      fields: [immr, imms]
      args: [n, width]
      rules:
        - {when: "=immr < element_bits(n, imms)", syntax: "#{moved(n, immr, imms, width)}"}
        - {syntax: "#{moved(n, immr, imms, width)}", parse: false}

  layouts:
    LogicalImm: {bytes: 4, fields: {op: 31:23, imm: 22:10, Rn: 9:5, Rd: 4:0}}
    Page: {bytes: 4, fields: {op: [31, 28:24], label: [23:5, 30:29], Xd: 4:0}}

  instructions:
    - layout: LogicalImm
      columns: [name, op, syntax]
      rows:
        - [orr,  0x064, "{GPR32sp(Rd):w}, {GPR32(Rn)}, {logical_imm32(imm[11:0])}", {require: "=not imm[12]"}]
        - [orr,  0x164, "{GPR64sp(Rd):w}, {GPR64(Rn)}, {logical_imm64(imm)}"]
        - [ands, 0x0E4, "{GPR32(Rd):w}, {GPR32(Rn)}, {logical_imm32(imm[11:0])}",   {require: "=not imm[12]", writes: nzcv}]
        - [ands, 0x1E4, "{GPR64(Rd):w}, {GPR64(Rn)}, {logical_imm64(imm)}",         {writes: nzcv}]
    # Only a linker fills in this distance, so llvm-mc cannot show where it leads.
    - name: adrp
      layout: Page
      fixed: {op: 0x30}
      syntax: "{GPR64(Xd):w}, {adrplabel(label)}{target(label, scale=4096, align=4096)}"

  aliases:
    - name: mov
      of: orr
      layout: LogicalImm
      print: always
      require: [=Rn == 31, "=imm[12] == n"]
      syntax: '="{" + register + "(Rd)}, {MovedMask(imm[11:6], imm[5:0], " + f"{n}, {width}" + ")}"'
      columns: [op, register, n, width]
      rows:
        - [0x064, GPR32sp, 0, 32]
        - [0x164, GPR64sp, 0, 64]
        - [0x164, GPR64sp, 1, 64]
    - name: tst
      of: ands
      layout: LogicalImm
      print: true
      require: =Rd == 31
      columns: [op, syntax]
      rows:
        - [0x0E4, "{GPR32(Rn)}, {logical_imm32(imm[11:0])}"]
        - [0x1E4, "{GPR64(Rn)}, {logical_imm64(imm)}"]
