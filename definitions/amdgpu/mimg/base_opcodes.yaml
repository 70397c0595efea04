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
      form_of:
        type: optional<MIMGBaseOpcode>
        doc: For a no-return or a16 form, the base opcode whose spellings and opcodes it shares.

      # Hardware opcodes. A processor may still lack the instruction: ImageOpcodes says which has it.
      opcode_columns:
        type: list<string>
        default: =[] if form_of is null else AMDGPU_MIMG_GENERATIONS
        doc: The generations that number it anew. The others keep the number before.
      opcode_row:
        type: list<optional<u8>>
        default: =[] if form_of is null else [form_of.opcodes[column] for column in opcode_columns]
        doc: Its opcode from each of those generations on, or null from one that drops it.
      listed_opcodes:
        type: map<string, optional<u8>>
        value: =amdgpu_by_mimg_generation(null, dict(zip(opcode_columns, opcode_row)))
      opcodes:
        type: map<string, optional<u8>>
        value: >-
          ={column: {"gfx6": gfx6, "gfx8": gfx8, "gfx10": gfx10, "gfx11": gfx11, "gfx12": gfx12}
                    .get(column, listed) for column, listed in listed_opcodes.items()}
        doc: Its opcode in every generation.

      mnemonic: {type: string, default: =name.lower() if form_of is null else form_of.mnemonic}
      renamed: {type: "map<string, string>", default: {}, doc: Its name from a generation on.}
      spelled:
        type: map<string, list<string>>
        default: ={} if form_of is null else form_of.spellings
        doc: From a generation on, the name that is printed and any aliases. `mnemonic` stays valid.
      listed_spellings:
        type: map<string, list<string>>
        value: >-
          =amdgpu_by_mimg_generation([mnemonic], {**spelled, **{at: [new] for at, new in renamed.items()}})
      spellings:
        type: map<string, list<string>>
        value: >-
          ={column: [gfx12_mnemonic, *gfx12_aliases] if column == "gfx12"
                    else unique([*listed, mnemonic]) for column, listed in listed_spellings.items()}
        doc: In every generation, the name that is printed and then the others that are accepted.

      # For the instruction set, as in each of its other families.
      needs: {type: list<string>, default: []}
      reads: {type: list<string>, default: [], doc: Registers that the text does not show.}
      writes: {type: list<string>, default: []}
      effects:
        type: list<string>
        default: =["load", "store"] if Atomic else ["store"] if Store else ["load"]

      # One generation alone, to read or to set. A new generation needs no such field.
      gfx6: {type: optional<u8>, default: =listed_opcodes.gfx6, doc: On GFX6 and GFX7.}
      gfx8: {type: optional<u8>, default: =listed_opcodes.gfx8, doc: On GFX8 and GFX9.}
      gfx10: {type: optional<u8>, default: =listed_opcodes.gfx10}
      gfx11: {type: optional<u8>, default: =listed_opcodes.gfx11}
      gfx12: {type: optional<u8>, default: =listed_opcodes.gfx12}
      gfx12_mnemonic: {type: string, default: "=listed_spellings.gfx12[0]"}
      gfx12_aliases:
        type: list<string>
        default: =[s for s in unique([*listed_spellings.gfx12, mnemonic]) if s != gfx12_mnemonic]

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
