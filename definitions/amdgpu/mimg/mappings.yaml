# From a base opcode to a cheaper one, as at the end of MIMGInstructions.td, LLVM 9 to 22. The
# cheaper one's name differs by one word.

classes:
  MIMGMapping:
    doc: A base opcode, and a cheaper one that does the same for some operands.
    fields:
      op: MIMGBaseOpcode
      cheaper: MIMGBaseOpcode
  LZMapping: {extends: MIMGMapping}
  MIPMapping: {extends: MIMGMapping}
  BiasMapping: {extends: MIMGMapping}
  OffsetMapping: {extends: MIMGMapping}
  G16Mapping: {extends: MIMGMapping}

constants:
  # LLVM 19 and 22 map this one to a form that returns data. It is surely a slip, and we keep it.
  ODD_OFFSET_MAPPINGS: {IMAGE_SAMPLE_CD_O_nortn: IMAGE_SAMPLE_CD}

functions:
  without_word:
    args: [op, word]
    value: ="_".join([other for other in op.words if other != word])

expand:
  lz_mappings:
    class: LZMapping
    for: {op: =ImageSampling}
    when: ="L" in op.words
    set:
      op: =op
      cheaper: ="_".join(["LZ" if word == "L" else word for word in op.words])

  # The packed forms have a mip level too, but LLVM does not map them.
  mip_mappings:
    class: MIPMapping
    for: {op: =ImageLoadStore}
    when: ="MIP" in op.words and "PCK" not in op.words
    set:
      op: =op
      cheaper: =without_word(op, "MIP")

  bias_mappings:
    class: BiasMapping
    for: {op: =ImageSampling}
    when: =op.bias
    set:
      op: =op
      cheaper: =without_word(op, "B")

  offset_mappings:
    class: OffsetMapping
    for: {op: =ImageSampling}
    when: =op.offset
    set:
      op: =op
      cheaper: =ODD_OFFSET_MAPPINGS.get(op.name, without_word(op, "O"))

  g16_mappings:
    class: G16Mapping
    for: {g16: =ImageSampling}
    when: =g16.G16
    set:
      op: =without_word(g16, "G16")
      cheaper: =g16

tables:
  MIMGLZMappingTable:
    doc: The opcode to use when the level of detail is zero.
    of: LZMapping
    row: MIMGLZMappingInfo
    fields: [{name: L, from: op}, {name: LZ, from: cheaper}]
    indices:
      getMIMGLZMappingInfo: {key: [L]}

  MIMGMIPMappingTable:
    doc: The opcode to use when the mip level is zero.
    of: MIPMapping
    row: MIMGMIPMappingInfo
    fields: [{name: MIP, from: op}, {name: NONMIP, from: cheaper}]
    indices:
      getMIMGMIPMappingInfo: {key: [MIP]}

  MIMGBiasMappingTable:
    doc: The opcode to use when the bias is zero.
    when: =llvm >= 15
    of: BiasMapping
    row: MIMGBiasMappingInfo
    fields: [{name: Bias, from: op}, {name: NoBias, from: cheaper}]
    indices:
      getMIMGBiasMappingInfo: {key: [Bias]}

  MIMGOffsetMappingTable:
    doc: The opcode to use when the offset is zero.
    when: =llvm >= 15
    of: OffsetMapping
    row: MIMGOffsetMappingInfo
    fields: [{name: Offset, from: op}, {name: NoOffset, from: cheaper}]
    indices:
      getMIMGOffsetMappingInfo: {key: [Offset]}

  MIMGG16MappingTable:
    doc: The opcode to use when the gradients have 16 bits.
    when: =llvm >= 15
    of: G16Mapping
    row: MIMGG16MappingInfo
    fields: [{name: G, from: op}, {name: G16, from: cheaper}]
    indices:
      getMIMGG16MappingInfo: {key: [G]}
