# Instructions that take a sampler, from MIMGInstructions.td, LLVM 9 to 22.
#
# The name says what the address holds beside the coordinates:
#   O   an offset             D, CD  gradients, fine or coarse     L   a level of detail
#   B   a bias                G16    gradients of 16 bits          LZ  nothing: the level is zero
#   C   a value to compare                                         CL  a clamp on the level

classes:
  ImageSampling:
    doc: Reads an image through a sampler.
    extends: MIMGBaseOpcode
    fields:
      offset: {type: bool, default: ="O" in words}
      bias: {type: bool, default: ="B" in words}
      compare: {type: bool, default: ="C" in words}
    defaults:
      Sampler: true
      HasD16: true
      NumExtraArgs: =int(offset) + int(bias) + int(compare)
      Gradients: ="D" in words or "CD" in words
      address_sizes: =[NumExtraArgs + size for size in sampled_sizes(self)]
  ImageSample: {extends: ImageSampling}
  NoReturnSample: {extends: ImageSampling, defaults: {since: 19, NoReturn: true, data_sizes: [0]}}

functions:
  sampled_sizes:
    doc: The dwords that gradients, coordinates and level can take, over all dimensions and a16.
    args: [op]
    let:
      # A 3D image has the most coordinates and gradients: 3 and 6.
      longest: =3 + int(op.LodOrClampOrMip)
      gradients: =AMDGPU_RELEASE.g16_gradients if op.G16 else 6
      listed: =AMDGPU_RELEASE.gradient_sizes
    rules:
      - {when: =not op.Gradients, value: "=range(1, longest + 1)"}
      - {when: =listed is null, value: "=range(2, gradients + longest + 1)"}
      - {value: =listed.clamped if op.LodOrClampOrMip else listed.plain}

records:
  - class: ImageSample
    set:
      opcode_columns:            [gfx6, gfx11]
    columns: [name, opcode_row]
    rows:
      - [IMAGE_SAMPLE,           [0x20, 0x1b], {PointSampleAccel: true}]
      - [IMAGE_SAMPLE_CL,        [0x21, 0x40]]
      - [IMAGE_SAMPLE_D,         [0x22, 0x1c]]
      - [IMAGE_SAMPLE_D_CL,      [0x23, 0x41]]
      - [IMAGE_SAMPLE_L,         [0x24, 0x1d], {PointSampleAccel: true}]
      - [IMAGE_SAMPLE_B,         [0x25, 0x1e]]
      - [IMAGE_SAMPLE_B_CL,      [0x26, 0x42]]
      - [IMAGE_SAMPLE_LZ,        [0x27, 0x1f], {PointSampleAccel: true}]
      - [IMAGE_SAMPLE_C,         [0x28, 0x20]]
      - [IMAGE_SAMPLE_C_CL,      [0x29, 0x43]]
      - [IMAGE_SAMPLE_C_D,       [0x2a, 0x21]]
      - [IMAGE_SAMPLE_C_D_CL,    [0x2b, 0x44]]
      - [IMAGE_SAMPLE_C_L,       [0x2c, 0x22]]
      - [IMAGE_SAMPLE_C_B,       [0x2d, 0x23]]
      - [IMAGE_SAMPLE_C_B_CL,    [0x2e, 0x45]]
      - [IMAGE_SAMPLE_C_LZ,      [0x2f, 0x24]]
      - [IMAGE_SAMPLE_O,         [0x30, 0x25]]
      - [IMAGE_SAMPLE_CL_O,      [0x31, 0x46]]
      - [IMAGE_SAMPLE_D_O,       [0x32, 0x26]]
      - [IMAGE_SAMPLE_D_CL_O,    [0x33, 0x47]]
      - [IMAGE_SAMPLE_L_O,       [0x34, 0x27]]
      - [IMAGE_SAMPLE_B_O,       [0x35, 0x28]]
      - [IMAGE_SAMPLE_B_CL_O,    [0x36, 0x48]]
      - [IMAGE_SAMPLE_LZ_O,      [0x37, 0x29]]
      - [IMAGE_SAMPLE_C_O,       [0x38, 0x2a]]
      - [IMAGE_SAMPLE_C_CL_O,    [0x39, 0x49]]
      - [IMAGE_SAMPLE_C_D_O,     [0x3a, 0x2b]]
      - [IMAGE_SAMPLE_C_D_CL_O,  [0x3b, 0x4a]]
      - [IMAGE_SAMPLE_C_L_O,     [0x3c, 0x2c]]
      - [IMAGE_SAMPLE_C_B_O,     [0x3d, 0x2d]]
      - [IMAGE_SAMPLE_C_B_CL_O,  [0x3e, 0x4b]]
      - [IMAGE_SAMPLE_C_LZ_O,    [0x3f, 0x2e]]
      - [IMAGE_SAMPLE_CD,        [0x68, ~]]
      - [IMAGE_SAMPLE_CD_CL,     [0x69, ~]]
      - [IMAGE_SAMPLE_C_CD,      [0x6a, ~]]
      - [IMAGE_SAMPLE_C_CD_CL,   [0x6b, ~]]
      - [IMAGE_SAMPLE_CD_O,      [0x6c, ~]]
      - [IMAGE_SAMPLE_CD_CL_O,   [0x6d, ~]]
      - [IMAGE_SAMPLE_C_CD_O,    [0x6e, ~]]
      - [IMAGE_SAMPLE_C_CD_CL_O, [0x6f, ~]]

  - class: ImageSample
    set:
      since: 15
      opcode_columns:                [gfx10, gfx11]
    columns: [name, opcode_row]
    rows:
      - [IMAGE_SAMPLE_D_G16,         [0xa2,  0x39]]
      - [IMAGE_SAMPLE_D_CL_G16,      [0xa3,  0x5f]]
      - [IMAGE_SAMPLE_C_D_G16,       [0xaa,  0x3a]]
      - [IMAGE_SAMPLE_C_D_CL_G16,    [0xab,  0x54]]
      - [IMAGE_SAMPLE_D_O_G16,       [0xb2,  0x3b]]
      - [IMAGE_SAMPLE_D_CL_O_G16,    [0xb3,  0x55]]
      - [IMAGE_SAMPLE_C_D_O_G16,     [0xba,  0x3c]]
      - [IMAGE_SAMPLE_C_D_CL_O_G16,  [0xbb,  0x56]]
      - [IMAGE_SAMPLE_CD_G16,        [0xe8,  ~]]
      - [IMAGE_SAMPLE_CD_CL_G16,     [0xe9,  ~]]
      - [IMAGE_SAMPLE_C_CD_G16,      [0xea,  ~]]
      - [IMAGE_SAMPLE_C_CD_CL_G16,   [0xeb,  ~]]
      - [IMAGE_SAMPLE_CD_O_G16,      [0xec,  ~]]
      - [IMAGE_SAMPLE_CD_CL_O_G16,   [0xed,  ~]]
      - [IMAGE_SAMPLE_C_CD_O_G16,    [0xee,  ~]]
      - [IMAGE_SAMPLE_C_CD_CL_O_G16, [0xef,  ~]]

  # It returns the level that a sample would use, and reads no texel.
  - class: ImageSampling
    set:
      HasD16: false
      effects: []
      opcode_columns:       [gfx6, gfx11]
    columns: [name, opcode_row]
    rows:
      - [IMAGE_GET_LOD,     [0x60, 0x38]]

expand:
  # From GFX10, a sample with `off` for its data only fetches the texels into the cache.
  no_return_samples:
    class: NoReturnSample
    for: {op: =ImageSample}
    name: =f"{op}_nortn"
    set:
      form_of: =op
      opcode_columns: =AMDGPU_MIMG_GENERATIONS[AMDGPU_MIMG_GENERATIONS.index("gfx10"):]

  # Of samples and of gathers.
  sampling_variants:
    class: MIMGVariant
    for:
      op: =ImageSampling
      encoding: =op.encodings
      address: =encoded_address_sizes(op, encoding)
      data: =op.data_sizes
    let:
      label: =f"_V{data}" if data > 0 else ""
    name: =f"{op}{label}_V{address}{encoding.suffix}"
    set: {BaseOpcode: =op, MIMGEncoding: =encoding, VDataDwords: =data, VAddrDwords: =address}
