# Gathers, from MIMGInstructions.td, LLVM 9 to 22. Their names, addresses and variants follow the
# rules of samples.yaml.

classes:
  ImageGather:
    doc: Returns one channel of four texels.
    extends: ImageSampling
    defaults:
      Gather4: true
      # Four lanes: packed by d16, plain, and with tfe.
      data_sizes: [2, 4, 5]

records:
  - class: ImageGather
    set:
      opcode_columns:            [gfx6, gfx11]
    columns: [name, opcode_row]
    rows:
      - [IMAGE_GATHER4,          [0x40, 0x2f]]
      - [IMAGE_GATHER4_CL,       [0x41, 0x60]]
      - [IMAGE_GATHER4_L,        [0x44, 0x30]]
      - [IMAGE_GATHER4_B,        [0x45, 0x31]]
      - [IMAGE_GATHER4_B_CL,     [0x46, 0x61]]
      - [IMAGE_GATHER4_LZ,       [0x47, 0x32]]
      - [IMAGE_GATHER4_C,        [0x48, 0x33]]
      - [IMAGE_GATHER4_C_CL,     [0x49, 0x62]]
      - [IMAGE_GATHER4_C_L,      [0x4c, 0x63]]
      - [IMAGE_GATHER4_C_B,      [0x4d, 0x64]]
      - [IMAGE_GATHER4_C_B_CL,   [0x4e, 0x65]]
      - [IMAGE_GATHER4_C_LZ,     [0x4f, 0x34]]
      - [IMAGE_GATHER4_O,        [0x50, 0x35]]
      - [IMAGE_GATHER4_CL_O,     [0x51, ~]]
      - [IMAGE_GATHER4_L_O,      [0x54, ~]]
      - [IMAGE_GATHER4_B_O,      [0x55, ~]]
      - [IMAGE_GATHER4_B_CL_O,   [0x56, ~]]
      - [IMAGE_GATHER4_LZ_O,     [0x57, 0x36]]
      - [IMAGE_GATHER4_C_O,      [0x58, ~]]
      - [IMAGE_GATHER4_C_CL_O,   [0x59, ~]]
      - [IMAGE_GATHER4_C_L_O,    [0x5c, ~]]
      - [IMAGE_GATHER4_C_B_O,    [0x5d, ~]]
      - [IMAGE_GATHER4_C_B_CL_O, [0x5e, ~]]
      - [IMAGE_GATHER4_C_LZ_O,   [0x5f, 0x37]]

  # It came with GFX9, so GFX8 itself lacks it.
  - class: ImageGather
    set:
      since: 19
      opcode_columns:            [gfx8, gfx10, gfx11]
    columns: [name, opcode_row]
    rows:
      - [IMAGE_GATHER4H,         [0x42, 0x61,  0x90]]
