# What every image instruction has. The capitalized fields are those of MIMGInstructions.td,
# LLVM 9 to 22. Each family's file gives the rows, and the defaults that set the family apart.

classes:
  MIMGBaseOpcode:
    doc: An image operation, whatever its encoding and the sizes of its data and address.
    enum: MIMGBaseOpcode
    when: =since <= llvm
    fields:
      BaseOpcode: {type: MIMGBaseOpcode, value: =self}
      since: {type: u8, default: 9, doc: The first of our LLVM releases that has it.}
      words:
        type: list<string>
        value: =name.split("_")
        doc: The parts of its name, from which most flags follow.

      # Hardware opcodes. A processor may still lack the instruction: ImageOpcodes says which has it.
      gfx6: {type: optional<u8>, doc: Its opcode on GFX6 and GFX7.}
      gfx8: {type: optional<u8>, doc: "Its opcode on GFX8 and GFX9, gfx90a included."}
      gfx10: {type: optional<u8>, doc: Its opcode on GFX10.}
      gfx11: {type: optional<u8>, doc: Its opcode on GFX11.}
      gfx12: {type: optional<u8>, doc: Its opcode on GFX12.}
      opcodes:
        type: map<string, optional<u8>>
        value: '={"gfx6": gfx6, "gfx8": gfx8, "gfx10": gfx10, "gfx11": gfx11, "gfx12": gfx12}'

      mnemonic: {type: string, default: =name.lower()}
      gfx12_mnemonic: {type: string, default: =mnemonic}
      gfx12_aliases:
        type: list<string>
        default: =[] if gfx12_mnemonic == mnemonic else [mnemonic]
        doc: Other spellings that the assembler accepts on GFX12.
      form_of:
        type: optional<MIMGBaseOpcode>
        doc: For a no-return or a16 form, the base opcode whose mnemonic and opcodes it shares.

      # What its variants range over.
      encodings:
        type: list<MIMGEncoding>
        value: =[encoding for encoding in MIMGEncoding if has_variants_in(self, encoding)]
      data_sizes:
        type: list<u8>
        default: [1, 2, 3, 4, 5]
        doc: In dwords. By default up to four channels, and one more for tfe.
      address_sizes:
        type: list<u8>
        default: [1, 2, 3, 4]
        doc: In dwords, before any padding to a range of registers.

      Store: {type: bool, default: false, doc: Writes the image.}
      Atomic: {type: bool, default: false, doc: "Reads, modifies and writes the image."}
      AtomicX2: {type: bool, default: false, doc: "Is a compare-and-swap, with two data values."}
      Sampler: {type: bool, default: false, doc: Takes a sampler.}
      Gather4: {type: bool, default: false, doc: "Returns four lanes, whatever the dmask."}
      NumExtraArgs:
        type: u8
        default: 0
        doc: How many of offset, bias and compare value come first in the address.
      Gradients: {type: bool, default: false, doc: The address holds gradients.}
      G16: {type: bool, default: ="G16" in words, doc: Its gradients have 16 bits.}
      Coordinates: {type: bool, default: true, doc: The address holds coordinates.}
      LodOrClampOrMip:
        type: bool
        default: ="L" in words or "CL" in words or "MIP" in words
        doc: The address ends with a level of detail, a clamp or a mip level.
      HasD16: {type: bool, default: false, doc: Allows 16-bit data.}
      MSAA: {type: bool, default: ="MSAA" in words, doc: Loads from a multisample image.}
      BVH: {type: bool, default: false, doc: Intersects a ray with a bounding volume hierarchy.}
      A16: {type: bool, default: ="a16" in words, doc: Is the 16-bit form of a ray intersection.}
      NoReturn: {type: bool, default: false, doc: Returns nothing.}
      PointSampleAccel: {type: bool, default: false, doc: Is eligible for point sample acceleration.}

tables:
  MIMGBaseOpcodesTable:
    doc: What each image operation does, and what its address holds.
    of: MIMGBaseOpcode
    row: MIMGBaseOpcodeInfo
    fields:
      - BaseOpcode
      - Store
      - Atomic
      - AtomicX2
      - Sampler
      - Gather4
      - NumExtraArgs
      - Gradients
      - {name: G16, when: =llvm >= 15}
      - Coordinates
      - LodOrClampOrMip
      - HasD16
      - {name: MSAA, when: =llvm >= 15}
      - {name: BVH, when: =llvm >= 15}
      - {name: A16, when: =llvm >= 19}
      - {name: NoReturn, when: =llvm >= 19}
      - {name: PointSampleAccel, when: =llvm >= 22}
    indices:
      getMIMGBaseOpcodeInfo: {key: [BaseOpcode]}
