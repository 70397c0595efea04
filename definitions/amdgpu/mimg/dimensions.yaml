# The dimensions of an image, from IntrinsicsAMDGPU.td, LLVM 9 to 22.

classes:
  MIMGDim:
    doc: The shape of an image, which decides what its address holds.
    enum: MIMGDim
    fields:
      Dim: {type: MIMGDim, value: =self}
      Encoding: {type: u8, doc: "The `dim` field of an instruction, from GFX10."}
      AsmSuffix: {type: string, doc: "Follows `dim:SQ_RSRC_IMG_` in assembly."}
      axes: {type: list<string>, doc: The coordinates that have gradients.}
      indices: {type: list<string>, doc: "The coordinates that pick a face, a slice or a sample."}
      NumCoords: {type: u8, value: =len(axes) + len(indices)}
      NumGradients: {type: u8, value: =2 * len(axes), doc: In both screen directions together.}
      MSAA: {type: bool, value: ="fragid" in indices, doc: Has several samples to a texel.}
      DA:
        type: bool
        value: ="slice" in indices or "face" in indices
        doc: The array bit of an instruction, before GFX10.

records:
  - class: MIMGDim
    columns: [name,            Encoding, AsmSuffix, axes,      indices]
    rows:
      - [AMDGPUDim1D,          0,    1D,            [s],       []]
      - [AMDGPUDim2D,          1,    2D,            [s, t],    []]
      - [AMDGPUDim3D,          2,    3D,            [s, t, r], []]
      - [AMDGPUDimCube,        3,    CUBE,          [s, t],    [face]]
      - [AMDGPUDim1DArray,     4,    1D_ARRAY,      [s],       [slice]]
      - [AMDGPUDim2DArray,     5,    2D_ARRAY,      [s, t],    [slice]]
      - [AMDGPUDim2DMsaa,      6,    2D_MSAA,       [s, t],    [fragid]]
      - [AMDGPUDim2DArrayMsaa, 7,    2D_MSAA_ARRAY, [s, t],    [slice, fragid]]

tables:
  MIMGDimInfoTable:
    doc: What the address of each image dimension holds, and how the dimension is written.
    of: MIMGDim
    row: MIMGDimInfo
    fields:
      - Dim
      - NumCoords
      - NumGradients
      - {name: MSAA, when: =llvm >= 15}
      - DA
      - Encoding
      - AsmSuffix
    indices:
      getMIMGDimInfo: {key: [Dim]}
      getMIMGDimInfoByEncoding: {key: [Encoding]}
      getMIMGDimInfoByAsmSuffix: {key: [AsmSuffix], ignore_case: true}

functions:
  # The rule of the function of this name in Utils/AMDGPUBaseInfo.cpp, LLVM 15 to 22.
  getAddrSizeMIMGOp:
    doc: >-
      The dwords of address that an instruction takes for a dimension. It does not hold for ray
      intersections, whose size is their variant's VAddrDwords.
    when: =llvm >= 15
    args:
      BaseOpcode: MIMGBaseOpcode
      Dim: MIMGDim
      IsA16: bool
      IsG16Supported: bool
    returns: u8
    group: BaseOpcode
    let:
      coordinates: =Dim.NumCoords if BaseOpcode.Coordinates else 0
      components: =coordinates + int(BaseOpcode.LodOrClampOrMip)
      # On a processor without G16 opcodes, a16 halves the gradients too.
      packed_gradients: =BaseOpcode.G16 or (IsA16 and not IsG16Supported)
      # The two screen directions never share a dword.
      gradients: =2 * ceil_div(len(Dim.axes), 2) if packed_gradients else Dim.NumGradients
    value: >-
      =BaseOpcode.NumExtraArgs
      + (gradients if BaseOpcode.Gradients else 0)
      + (ceil_div(components, 2) if IsA16 else components)
