# Image atomics, from MIMGInstructions.td, LLVM 9 to 22.

classes:
  ImageAtomic:
    doc: Reads, modifies and writes one texel.
    extends: MIMGBaseOpcode
    fields:
      data_labels:
        type: map<u8, u8>
        value: =AMDGPU_RELEASE.cmpswap_data if AtomicX2 else AMDGPU_RELEASE.atomic_data
        doc: The number that stands for the data in a variant's name, to the size of the data.
    defaults:
      Atomic: true
      AtomicX2: ="CMPSWAP" in name
      data_sizes: =unique(data_labels.values())
  ReturningAtomic: {extends: ImageAtomic}
  NoReturnAtomic: {extends: ImageAtomic, defaults: {since: 22, NoReturn: true}}

records:
  - class: ReturningAtomic
    set:
      opcode_columns:          [gfx6, gfx8, gfx10, gfx11]
    columns: [name, opcode_row]
    rows:
      - [IMAGE_ATOMIC_SWAP,    [0x0f, 0x10, 0x0f,  0x0a]]
      - [IMAGE_ATOMIC_CMPSWAP, [0x10, 0x11, 0x10,  0x0b]]
      - [IMAGE_ATOMIC_ADD,     [0x11, 0x12, 0x11,  0x0c], {spelled: {gfx12: [image_atomic_add_uint]}}]
      - [IMAGE_ATOMIC_SUB,     [0x12, 0x13, 0x12,  0x0d], {spelled: {gfx12: [image_atomic_sub_uint]}}]
      - [IMAGE_ATOMIC_SMIN,    [0x14, 0x14, 0x14,  0x0e], {spelled: {gfx12: [image_atomic_min_int]}}]
      - [IMAGE_ATOMIC_UMIN,    [0x15, 0x15, 0x15,  0x0f], {spelled: {gfx12: [image_atomic_min_uint]}}]
      - [IMAGE_ATOMIC_SMAX,    [0x16, 0x16, 0x16,  0x10], {spelled: {gfx12: [image_atomic_max_int]}}]
      - [IMAGE_ATOMIC_UMAX,    [0x17, 0x17, 0x17,  0x11], {spelled: {gfx12: [image_atomic_max_uint]}}]
      - [IMAGE_ATOMIC_AND,     [0x18, 0x18, 0x18,  0x12]]
      - [IMAGE_ATOMIC_OR,      [0x19, 0x19, 0x19,  0x13]]
      - [IMAGE_ATOMIC_XOR,     [0x1a, 0x1a, 0x1a,  0x14]]
      - [IMAGE_ATOMIC_INC,     [0x1b, 0x1b, 0x1b,  0x15], {spelled: {gfx12: [image_atomic_inc_uint]}}]
      - [IMAGE_ATOMIC_DEC,     [0x1c, 0x1c, 0x1c,  0x16], {spelled: {gfx12: [image_atomic_dec_uint]}}]

  - class: ReturningAtomic
    set:
      since: 15
      opcode_columns:           [gfx6, gfx8, gfx10, gfx11]
    columns: [name, opcode_row]
    rows:
      - [IMAGE_ATOMIC_RSUB,     [0x13, ~,    ~,     ~]]
      - [IMAGE_ATOMIC_FCMPSWAP, [0x1d, ~,    0x1d,  ~], &float {reads: [mode]}]
      - [IMAGE_ATOMIC_FMIN,     [0x1e, ~,    0x1e,  ~], *float]
      - [IMAGE_ATOMIC_FMAX,     [0x1f, ~,    0x1f,  ~], *float]

  - class: ReturningAtomic
    set:
      since: 19
      reads: [mode]
      opcode_columns:              [gfx12]
    columns: [name, opcode_row]
    rows:
      - [IMAGE_ATOMIC_ADD_FLT,     [0x83]]
      - [IMAGE_ATOMIC_MIN_FLT,     [0x84],
         {spelled: {gfx12: [image_atomic_min_flt, image_atomic_fmin, image_atomic_min_num_flt]}}]
      - [IMAGE_ATOMIC_MAX_FLT,     [0x85],
         {spelled: {gfx12: [image_atomic_max_flt, image_atomic_fmax, image_atomic_max_num_flt]}}]
      - [IMAGE_ATOMIC_PK_ADD_F16,  [0x86]]
      - [IMAGE_ATOMIC_PK_ADD_BF16, [0x87]]

expand:
  # The same instruction with the bit clear that asks for the old value.
  no_return_atomics:
    class: NoReturnAtomic
    for: {op: =ReturningAtomic}
    name: =f"{op}_NORTN"
    set: {form_of: =op}

  atomic_variants:
    class: MIMGVariant
    for:
      op: =ImageAtomic
      encoding: =op.encodings
      address: =encoded_address_sizes(op, encoding)
      label: =op.data_labels.keys()
    let:
      # Atomics alone have a MIMGEncGfx8 form, so theirs alone need a suffix for GFX6.
      suffix: ="_si" if encoding == MIMGEncGfx6 else encoding.suffix
    name: =f"{op}_V{label}_V{address}{suffix}"
    set:
      BaseOpcode: =op
      MIMGEncoding: =encoding
      VDataDwords: =op.data_labels[label]
      VAddrDwords: =address
