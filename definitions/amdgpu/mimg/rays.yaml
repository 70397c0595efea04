# Ray intersections, from MIMGInstructions.td, LLVM 15 to 22.

classes:
  ImageRay:
    doc: Intersects a ray with a node of a bounding volume hierarchy.
    extends: MIMGBaseOpcode
    fields:
      address_groups:
        type: list<u8>
        doc: The dwords of each part of the address. From GFX11, each part is one NSA operand.
      transforms_ray: {type: bool, default: false, doc: It puts the transformed ray back in its registers.}
    defaults:
      BVH: true
      # GFX12 takes each without its prefix too.
      spelled: '={"gfx12": [mnemonic, mnemonic.removeprefix("image_")]}'
      form_of: =MIMGBaseOpcode[name.removesuffix("_a16")] if A16 else null
      address_sizes: ["=sum(address_groups)"]

records:
  # The address is the node, the ray's extent, its origin, its direction and the inverse of that.
  # With a16, the last two share three dwords.
  - class: ImageRay
    set:
      since: 15
      data_sizes: [4]
      opcode_columns:                   [gfx10, gfx11]
    columns: [name, opcode_row, address_groups]
    rows:
      - [IMAGE_BVH_INTERSECT_RAY,       [0xe6,  0x19],       [1, 1, 3, 3, 3]]
      - [IMAGE_BVH_INTERSECT_RAY_a16,   =form_of.opcode_row, [1, 1, 3, 3]]
      - [IMAGE_BVH64_INTERSECT_RAY,     [0xe7,  0x1a],       [2, 1, 3, 3, 3]]
      - [IMAGE_BVH64_INTERSECT_RAY_a16, =form_of.opcode_row, [2, 1, 3, 3]]

  # The address is the hierarchy, the extent with an instance mask, the origin, the direction, and
  # the offset of each node.
  - class: ImageRay
    set:
      since: 22
      data_sizes: [10]
      transforms_ray: true
      opcode_columns:                  [gfx12]
    columns: [name, opcode_row, address_groups]
    rows:
      - [IMAGE_BVH_DUAL_INTERSECT_RAY, [0x80], [2, 2, 3, 3, 2]]
      - [IMAGE_BVH8_INTERSECT_RAY,     [0x81], [2, 2, 3, 3, 1]]

expand:
  # There is one size in each encoding, so the names have no labels.
  ray_variants:
    class: MIMGVariant
    for:
      op: =ImageRay
      encoding: =op.encodings
    let:
      address: =sum(op.address_groups)
      operands: =address if encoding == MIMGEncGfx10NSA else len(op.address_groups)
    name: =f"{op}{'' if encoding.nsa else '_sa'}{encoding.suffix}"
    set:
      BaseOpcode: =op
      MIMGEncoding: =encoding
      VDataDwords: =op.data_sizes[0]
      VAddrDwords: =address if encoding.nsa else register_range(address)
      VAddrOperands: =operands if encoding.nsa else 1
