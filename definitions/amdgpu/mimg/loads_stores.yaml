# Instructions that take no sampler, from MIMGInstructions.td, LLVM 9 to 22.

classes:
  ImageLoadStore:
    doc: Reads or writes texels, or asks for the size of an image.
    extends: MIMGBaseOpcode
    defaults:
      # The packed forms convert no format, so they have no 16-bit one.
      HasD16: ="PCK" not in words

records:
  - class: ImageLoadStore
    set:
      opcode_columns:            [gfx6]
    columns: [name, opcode_row]
    rows:
      - [IMAGE_LOAD,             [0x00]]
      - [IMAGE_LOAD_MIP,         [0x01]]
      - [IMAGE_LOAD_PCK,         [0x02]]
      - [IMAGE_LOAD_PCK_SGN,     [0x03]]
      - [IMAGE_LOAD_MIP_PCK,     [0x04]]
      - [IMAGE_LOAD_MIP_PCK_SGN, [0x05]]

  - class: ImageLoadStore
    set:
      Store: true
      NoReturn: true
      data_sizes: =AMDGPU_RELEASE.store_data
      opcode_columns:         [gfx6, gfx11]
    columns: [name, opcode_row]
    rows:
      - [IMAGE_STORE,         [0x08, 0x06]]
      - [IMAGE_STORE_MIP,     [0x09, 0x07]]
      - [IMAGE_STORE_PCK,     [0x0a, 0x08]]
      - [IMAGE_STORE_MIP_PCK, [0x0b, 0x09]]

  # Its address is a mip level alone.
  - class: ImageLoadStore
    set:
      Coordinates: false
      LodOrClampOrMip: true
      HasD16: false
      effects: []
      opcode_columns:       [gfx6, gfx11]
    columns: [name, opcode_row]
    rows:
      - [IMAGE_GET_RESINFO, [0x0e, 0x17]]

  # Two instructions share this mnemonic. GFX10's heeds the dmask as a load does. The later one
  # returns one channel of four samples, as a gather does: 2 dwords with d16, and 1 more with tfe.
  - class: ImageLoadStore
    set:
      since: 15
      mnemonic: image_msaa_load
      opcode_columns:       [gfx10, gfx11]
    columns: [name, opcode_row]
    rows:
      - [IMAGE_MSAA_LOAD_X, [0x80,  ~]]
      - [IMAGE_MSAA_LOAD,   [~,     0x18], {Gather4: true, data_sizes: [2, 3, 4, 5]}]

expand:
  load_store_variants:
    class: MIMGVariant
    for:
      op: =ImageLoadStore
      encoding: =op.encodings
      address: =encoded_address_sizes(op, encoding)
      data: =op.data_sizes
    name: =f"{op}_V{data}_V{address}{encoding.suffix}"
    set: {BaseOpcode: =op, MIMGEncoding: =encoding, VDataDwords: =data, VAddrDwords: =address}
