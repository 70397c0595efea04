# The types that the generated `applyAtomicOp` computes in.

classes:
  AtomicType:
    doc: An integer type, or one of IEEE 754.
    enum: {name: AtomicType, value: id, prefix: ATOMIC_TYPE_}
    when: =AMDGPU_RELEASE.atomics
    fields:
      type: {type: AtomicType, value: =self}
      id: u8
      width: {type: u8, doc: In bits.}
      is_float: bool

records:
  - class: AtomicType
    columns: [name, id, width, is_float]
    rows:
      - [i8,        0,  8,     false]
      - [i16,       1,  16,    false]
      - [i32,       2,  32,    false]
      - [i64,       3,  64,    false]
      - [f32,       4,  32,    true]
      - [f64,       5,  64,    true]

tables:
  AtomicTypes:
    doc: The types that `applyAtomicOp` computes in.
    when: =AMDGPU_RELEASE.atomics
    of: AtomicType
    row: AtomicTypeInfo
    fields: [type, width, is_float]
    indices:
      getAtomicType: {key: [type]}
