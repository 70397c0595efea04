# The encoding families of MIMGInstructions.td, LLVM 9 to 22.

classes:
  MIMGEncoding:
    doc: A way to encode image instructions. A processor has one or two.
    enum: MIMGEncoding
    when: =since <= llvm
    fields:
      since: {type: u8, doc: The first of our LLVM releases that has it.}
      column: {type: string, doc: Which of an instruction's hardware opcodes it takes.}
      suffix: {type: string, doc: Ends the names of its variants.}
      nsa: {type: bool, doc: Addresses sit in separate registers instead of one range.}
      min_addresses:
        type: u8
        doc: A lone address is not NSA where there is another encoding for it.
      max_addresses: {type: u8, default: 16}

records:
  - class: MIMGEncoding
    columns: [name,         since, column, suffix,     nsa,   min_addresses]
    rows:
      - [MIMGEncGfx6,         9,   gfx6,   "",         false, 1]
      - [MIMGEncGfx8,         9,   gfx8,   _vi,        false, 1]
      - [MIMGEncGfx90a,       15,  gfx8,   _gfx90a,    false, 1]
      - [MIMGEncGfx10Default, 9,   gfx10,  _gfx10,     false, 1]
      - [MIMGEncGfx10NSA,     9,   gfx10,  _nsa_gfx10, true,  2]
      - [MIMGEncGfx11Default, 15,  gfx11,  _gfx11,     false, 1]
      - [MIMGEncGfx11NSA,     15,  gfx11,  _nsa_gfx11, true,  2,
         {max_addresses: =16 if AMDGPU_RELEASE.partial_nsa else 5}]
      - [MIMGEncGfx12,        19,  gfx12,  _gfx12,     true,  1]

functions:
  has_variants_in:
    doc: Whether LLVM has variants of a base opcode in an encoding.
    args: [op, encoding]
    rules:
      # GFX8 renumbered only atomics. For all else, GFX6 to GFX9 share the MIMGEncGfx6 variants.
      - when: =encoding == MIMGEncGfx8 and not op.Atomic
        value: false
      # LLVM makes those from the GFX10 opcode, even of instructions that came with GFX10.
      - when: =encoding == MIMGEncGfx6 and not op.Atomic
        value: =op.opcodes.gfx10 is not null and not op.BVH and not (op.Sampler and op.NoReturn)
      # gfx90a keeps only the plain sample. It lacks image_get_lod too, but LLVM has the variants.
      - when: =encoding == MIMGEncGfx90a and op.Sampler
        value: =op in [IMAGE_SAMPLE, IMAGE_GET_LOD]
      - value: =op.opcodes[encoding.column] is not null
