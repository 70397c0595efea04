# The `llvm.amdgcn.*` intrinsics of LLVM 15.0.6, 19.1.7 and 22.1.8.

include:
  - intrinsic.yaml
  - effects.yaml
  # Families, whose signatures follow from rules.
  - image.yaml
  - buffer.yaml
  - mfma.yaml
  - wmma.yaml
  - wmma_signatures.yaml
  - dot.yaml
  - cvt_scale.yaml
  # The others, whose signatures are listed.
  - arithmetic.yaml
  - control.yaml
  - graphics.yaml
  - ids.yaml
  - lanes.yaml
  - memory.yaml
  - scheduling.yaml

tables:
  Intrinsics:
    doc: Every `llvm.amdgcn.*` intrinsic.
    when: =AMDGPU_RELEASE.intrinsics
    of: Intrinsic
    row: IntrinsicInfo
    fields: [{name: name, from: ir_name}, builtin, ret, params, properties, overloaded, Intr]
    indices:
      getIntrinsicByName: {key: [name]}
      getIntrinsicByBuiltin: {key: [builtin]}
      getIntrinsicInfo: {key: [Intr]}
    identity: [name]

  # AMDGPUSearchableTables.td
  RsrcIntrinsics:
    doc: The intrinsics that take a buffer or image descriptor, and where.
    when: =llvm >= 19
    of: Intrinsic
    row: RsrcIntrinsic
    filter: =RsrcArg is not null
    fields: [Intr, RsrcArg, IsImage]
    indices:
      lookupRsrcIntrinsic: {key: [Intr]}

checks:
  intrinsics_in_byte_order:
    doc: A table sorts text without regard to case, and `lookupIntrinsic` bisects it by bytes.
    let:
      folded: =[name.upper() for name in sorted([intrinsic.ir_name for intrinsic in Intrinsic])]
    assert: =folded == sorted(folded)
    message: a capital letter puts an intrinsic out of order; write its name in lower case

outputs:
  intrinsics:
    doc: The AMDGPU intrinsics, their operands and the scheduling mask.
    when: =AMDGPU_RELEASE.intrinsics
    tables: [Intrinsics, ImageDimIntrinsicTable, RsrcIntrinsics]
    enums: [Intrinsic, SchedGroupMask]
    helpers: {c: [lookup.c.jinja], python: [lookup.py.jinja]}
