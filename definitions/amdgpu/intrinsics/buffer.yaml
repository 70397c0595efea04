# Buffer loads, stores and atomics. Facts from IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8.
#
# The operands are the data, the descriptor, the address and the controls. A `struct` address is an
# index and two offsets; a `raw` one has no index. The `ptr` forms take the descriptor as a pointer.

classes:
  BufferOperation:
    when: =since <= llvm
    fields:
      since: {type: u8, default: 15}
      struct_since: {type: u8, default: =since, doc: The first release with the `struct` form.}
      type: {type: string, doc: The overload of its data.}
      raw_type: {type: string, default: =type, doc: The same in the `raw` form.}
      returns: {type: bool, default: true}
      sources: {type: u8, default: 0, doc: The number of data operands.}
      typed: {type: bool, default: false, doc: Takes the format as an operand.}
      effect: IntrinsicEffect
      access: {type: string, default: "", doc: What it does through a pointer to the descriptor.}
      legacy_type: {type: optional<string>, doc: "Its data in the legacy form, if it has one."}

records:
  - class: BufferOperation
    set: {effect: reads, access: readonly}
    columns: [name, type, legacy_type]
    rows:
      - [buffer_load,        any, any]
      - [buffer_load_format, any, anyfloat, {raw_type: anyfloat}]
      - [tbuffer_load,       any, any,      {typed: true}]
      - [atomic_buffer_load, any, null, {since: 19, struct_since: 22, effect: returning, access: ""}]

  - class: BufferOperation
    set: {effect: writes, access: writeonly, returns: false, sources: 1}
    columns: [name, type, legacy_type]
    rows:
      - [buffer_store,        any, any]
      - [buffer_store_format, any, anyfloat, {raw_type: anyfloat}]
      - [tbuffer_store,       any, any,      {typed: true}]

  - class: BufferOperation
    set: {effect: returning, sources: 1}
    columns: [name, type, legacy_type]
    rows:
      - [buffer_atomic_swap,          any,      anyint]
      - [buffer_atomic_cmpswap,       anyint,   i32,  {sources: 2}]
      - [buffer_atomic_add,           any,      anyint]
      - [buffer_atomic_sub,           any,      anyint]
      - [buffer_atomic_smin,          any,      anyint]
      - [buffer_atomic_umin,          any,      anyint]
      - [buffer_atomic_smax,          any,      anyint]
      - [buffer_atomic_umax,          any,      anyint]
      - [buffer_atomic_and,           any,      anyint]
      - [buffer_atomic_or,            any,      anyint]
      - [buffer_atomic_xor,           any,      anyint]
      - [buffer_atomic_inc,           any,      null]
      - [buffer_atomic_dec,           any,      null]
      - [buffer_atomic_fadd,          anyfloat, anyfloat]
      - [buffer_atomic_fmin,          anyfloat, null]
      - [buffer_atomic_fmax,          anyfloat, null]
      - [buffer_atomic_cond_sub_u32,  any,      null, {since: 19}]
      - [buffer_atomic_sub_clamp_u32, any,      null, {since: 22}]

  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      - [amdgcn_s_buffer_load,          15, no,  [any], [v4i32, i32, i32 imm],  [no_memory],          {RsrcArg: 0}]
      - [amdgcn_s_buffer_prefetch_data, 22, yes, [],    [ptr<8>, i32 imm, i32], [background, NoSync], {RsrcArg: 0}]

      # It has the legacy form alone.
      - [amdgcn_buffer_atomic_csub, 15, no, [anyint], [match<0>, v4i32, i32, i32, i1 imm], [returning], {until: 15}]

constants:
  BUFFER_ADDRESS: {raw: [i32, i32], struct: [i32, i32, i32]}

functions:
  buffer_data:
    doc: The data operands. Where there is a result, they have its type.
    args: [op, type]
    value: =["match<0>" if op.returns and type.startswith("any") else type] * op.sources
  buffer_descriptor:
    args: [pointer, access]
    value: =f"ptr<8> nocapture {access}" if pointer else "v4i32"

expand:
  buffer_intrinsics:
    class: Intrinsic
    for:
      op: =BufferOperation
      kind: [raw, struct]
      pointer: [false, true]
    let:
      widened: =op in AMDGPU_RELEASE.widened_raw_buffer_operations and not pointer
      type: =op.raw_type if kind == "raw" and not widened else op.type
    name: =f"amdgcn_{kind}{'_ptr' if pointer else ''}_{op}"
    set:
      since: =max(op.since if kind == "raw" else op.struct_since, 19 if pointer else 15)
      results: =[type] if op.returns else []
      operands: >-
        =[*buffer_data(op, type), buffer_descriptor(pointer, op.access), *BUFFER_ADDRESS[kind],
          *(["i32 imm"] if op.typed else []), "i32 imm"]
      effects: =[op.effect, ArgMemOnly] if pointer else [op.effect]
      RsrcArg: =op.sources

  buffer_to_lds_intrinsics:
    doc: The destination and the size come before the address, and a constant offset after it.
    class: Intrinsic
    for:
      kind: [raw, struct]
      pointer: [false, true]
    name: =f"amdgcn_{kind}{'_ptr' if pointer else ''}_buffer_load_lds"
    set:
      since: =19 if pointer else 15
      clang: =pointer and AMDGPU_RELEASE.buffer_load_lds_builtin
      results: []
      operands: >-
        =[buffer_descriptor(pointer, "readonly"),
          "ptr<3> nocapture writeonly" if pointer else "ptr<3> nocapture",
          "i32 imm", *BUFFER_ADDRESS[kind], "i32 imm", "i32 imm"]
      effects: =[returning, ArgMemOnly] if pointer else [returning]
      RsrcArg: 0

  legacy_buffer_intrinsics:
    doc: Neither `raw` nor `struct`. Each cache bit is an operand, and an atomic has no glc.
    class: Intrinsic
    for:
      op: =BufferOperation
    when: =op.legacy_type is not null
    let:
      atomic: =op.returns and op.sources > 0
    name: =f"amdgcn_{op}"
    set:
      until: 15
      results: =[op.legacy_type] if op.returns else []
      operands: >-
        =[*buffer_data(op, op.legacy_type), "v4i32", "i32", "i32",
          *(["i32", "i32 imm", "i32 imm", "i32 imm"] if op.typed else []),
          *["i1 imm"] * (1 if atomic else 2)]
      effects: =[op.effect]
