# Image intrinsics: one for each base opcode and each dimension that suits it. Facts from
# IntrinsicsAMDGPU.td (LLVM 15.0.6, 19.1.7 and 22.1.8) and MIMGInstructions.td (19.1.7 and 22.1.8).
#
# The operands, of which an operation has some:
#   data, dmask, offset, bias, compare, gradients, coordinates, level, image, sampler, unorm,
#   texfail control, cache policy

classes:
  ImageOperation:
    doc: What the intrinsics of one base opcode share.
    fields:
      op: MIMGBaseOpcode
      pattern:
        type: string
        value: >-
          =op.name.lower().replace("get_", "get").removesuffix("_nortn")
           + ("_*_nortn" if op in NoReturnSample else "_*")
        doc: The name, with `*` for the dimension.
      dimensions:
        type: list<MIMGDim>
        value: =[dim for dim in MIMGDim if suits_dimension(op, dim)]

      results: {type: list<string>, value: "=[] if op.NoReturn else [image_data_type(op)]"}
      data:
        type: list<string>
        value: >-
          =[image_data_type(op)] if op.Store else ["match<0>"] * (int(op.Atomic) + int(op.AtomicX2))
      dmask: {type: list<string>, value: '=[] if op.Atomic else ["i32 imm"]'}
      offset: {type: list<string>, value: '=["i32"] if op.Sampler and op.offset else []'}
      bias: {type: list<string>, value: '=["anyfloat"] if op.Sampler and op.bias else []'}
      compare: {type: list<string>, value: '=["f32"] if op.Sampler and op.compare else []'}
      descriptors:
        type: list<string>
        value: =[IMAGE_DESCRIPTOR] + ([SAMPLER_DESCRIPTOR, "i1 imm"] if op.Sampler else [])
        doc: With the unorm bit, which goes with a sampler.

      # The data is overload 0, where there is any.
      bias_overload: {type: u8, value: =int(op not in NoReturnSample)}
      gradient_overload: {type: u8, value: =bias_overload + len(bias)}
      coordinate_overload: {type: u8, value: =gradient_overload + int(op.Gradients)}

      needs_quad:
        type: bool
        value: >-
          =op.Sampler and not (op.Gradients or op.Gather4 or "L" in op.words or "LZ" in op.words)
        doc: Takes its level from the neighbouring lanes. LLVM does not count the gathers.
      effects:
        type: list<IntrinsicEffect>
        value: =[image_effect(op), convergent_since_22] if needs_quad else [image_effect(op)]

  ImageIntrinsic:
    doc: A position is filled in even if the operand is absent, as in LLVM.
    extends: Intrinsic
    defaults:
      results: =form.results
      operands: >-
        =[*form.data, *form.dmask, *form.offset, *form.bias, *form.compare,
          *overloaded_run("anyfloat", GradientTyArg, NumGradients),
          *overloaded_run("anyfloat" if BaseOpcode.Sampler else "anyint", CoordTyArg, coordinates),
          *form.descriptors, "i32 imm", "i32 imm"]
      effects: =form.effects
      RsrcArg: =RsrcIndex
      IsImage: true
    fields:
      form: ImageOperation
      Dim: MIMGDim
      BaseOpcode: {type: MIMGBaseOpcode, value: =form.op}
      AtomicNoRetBaseOpcode:
        type: MIMGBaseOpcode
        value: =MIMGBaseOpcode.get(f"{BaseOpcode}_NORTN", BaseOpcode)
      coordinates:
        type: u8
        value: =(Dim.NumCoords if BaseOpcode.Coordinates else 0) + int(BaseOpcode.LodOrClampOrMip)
        doc: With the level, which has their type.

      NumData:          {type: u8, value: =len(form.data)}
      NumDmask:         {type: u8, value: =len(form.dmask)}
      NumOffsetArgs:    {type: u8, value: =len(form.offset)}
      NumBiasArgs:      {type: u8, value: =len(form.bias)}
      NumZCompareArgs:  {type: u8, value: =len(form.compare)}
      NumGradients:     {type: u8, value: =Dim.NumGradients if BaseOpcode.Gradients else 0}
      NumVAddrs:        {type: u8, value: =VAddrEnd - VAddrStart}
      NumArgs:          {type: u8, value: =CachePolicyIndex + 1}

      DMaskIndex:       {type: u8, value: =NumData}
      VAddrStart:       {type: u8, value: =DMaskIndex + NumDmask}
      OffsetIndex:      {type: u8, value: =VAddrStart}
      BiasIndex:        {type: u8, value: =OffsetIndex + NumOffsetArgs}
      ZCompareIndex:    {type: u8, value: =BiasIndex + NumBiasArgs}
      GradientStart:    {type: u8, value: =ZCompareIndex + NumZCompareArgs}
      CoordStart:       {type: u8, value: =GradientStart + NumGradients}
      VAddrEnd:         {type: u8, value: =CoordStart + coordinates}
      LodIndex:         {type: u8, value: =VAddrEnd - 1}
      MipIndex:         {type: u8, value: =LodIndex}
      RsrcIndex:        {type: u8, value: =VAddrEnd}
      SampIndex:        {type: u8, value: =RsrcIndex + 1}
      UnormIndex:       {type: u8, value: =SampIndex + 1}
      TexFailCtrlIndex: {type: u8, value: =RsrcIndex + len(form.descriptors)}
      CachePolicyIndex: {type: u8, value: =TexFailCtrlIndex + 1}

      BiasTyArg:        {type: u8, value: =form.bias_overload}
      GradientTyArg:    {type: u8, value: =form.gradient_overload}
      CoordTyArg:       {type: u8, value: =form.coordinate_overload}

constants:
  IMAGE_DESCRIPTOR: =AMDGPU_RELEASE.image_descriptor
  SAMPLER_DESCRIPTOR: =AMDGPU_RELEASE.sampler_descriptor

functions:
  suits_dimension:
    args: [op, dim]
    rules:
      - {when: =op.MSAA, value: =dim.MSAA}
      - {when: =op.Gather4, value: =len(dim.axes) == 2 and not dim.MSAA}
      - {when: =op.Sampler or "MIP" in op.words, value: =not dim.MSAA}
      - {value: true}

  image_data_type:
    args: [op]
    rules:
      - {when: =op.Store or op == IMAGE_GET_RESINFO, value: anyfloat}
      - {when: =not op.Atomic, value: any}
      - {when: =op == IMAGE_ATOMIC_SWAP, value: =AMDGPU_RELEASE.image_swap_data}
      - when: =op.words[-1] in ["FMIN", "FMAX", "FLT", "F16", "BF16"]
        value: anyfloat
      - {value: anyint}

  image_effect:
    args: [op]
    rules:
      - {when: =op.Atomic, value: returning}
      - {when: =op.Store, value: writes}
      - {when: =op.NoReturn, value: plain}
      - {when: ="GET" in op.words, value: no_memory}
      - {value: reads}

  overloaded_run:
    doc: Operands of one type, which is the overload numbered `overload`.
    args: [type, overload, count]
    value: =[type] + [f"match<{overload}>"] * (count - 1) if count > 0 else []

expand:
  image_operations:
    class: ImageOperation
    for: {op: =MIMGBaseOpcode}
    when:
      - =AMDGPU_RELEASE.intrinsics
      # The compiler picks these from an intrinsic's types, and from whether its result is used.
      - =not op.G16 and op not in NoReturnAtomic
      # These have no dimension, or no intrinsic at all.
      - =not op.BVH and "PCK" not in op.words
      - =op.name not in ["IMAGE_ATOMIC_FCMPSWAP", "IMAGE_ATOMIC_RSUB", "IMAGE_GATHER4H"]
    set: {op: =op}

  image_intrinsics:
    class: ImageIntrinsic
    for:
      form: =ImageOperation
      dim: =form.dimensions
    name: ="amdgcn_" + form.pattern.replace("*", dim.name.removeprefix("AMDGPUDim").lower())
    set: {form: =form, Dim: =dim}

tables:
  ImageDimIntrinsicTable:
    doc: Which instruction each image intrinsic is, and where its operands are.
    when: =llvm >= 19
    of: ImageIntrinsic
    row: ImageDimIntrinsicInfo
    fields:
      [Intr, BaseOpcode, {name: AtomicNoRetBaseOpcode, when: =llvm >= 22}, Dim,
       NumOffsetArgs, NumBiasArgs, NumZCompareArgs, NumGradients, NumDmask, NumData, NumVAddrs,
       NumArgs, DMaskIndex, VAddrStart, OffsetIndex, BiasIndex, ZCompareIndex, GradientStart,
       CoordStart, LodIndex, MipIndex, VAddrEnd, RsrcIndex, SampIndex, UnormIndex,
       TexFailCtrlIndex, CachePolicyIndex, BiasTyArg, GradientTyArg, CoordTyArg]
    indices:
      getImageDimIntrinsicInfo: {key: [Intr]}
      getImageDimIntrinsicByBaseOpcode: {key: [BaseOpcode, Dim]}
    group: BaseOpcode
