# The loads, stores and atomics that the flat, global, scratch and buffer formats have in common, with
# the same opcodes. Each format puts its own word in front of these names.

classes:
  Access:
    doc: What an instruction does to memory. Each format has a syntax for the accesses that it has.
    fields:
      hint: {type: string, doc: Which names GFX12 has for its temporal hints.}
      effects: list<string>
      traffic:
        type: list<string>
        default: =["load", "store", "translation"] if hint == "atomic" else [hint, "translation"]
        doc: What it makes in a vector format, among the keys of `TRAFFIC_COUNTERS`.
      with_lds: {type: bool, default: false, doc: It moves data to or from the local data share.}

  MemoryOperation:
    extends: Operation
    fields:
      access: Access
      dwords: {type: u8, doc: "Those of one value, or 0 if no register holds it."}
      signature: {type: string, value: '=f"{access} b{32 * dwords}" if dwords else access.name'}
      later: {type: optional<string>, doc: Its name from GFX11.}
      to_lds: {type: bool, default: false, doc: A bit sends what it loads to the local data share instead.}
      traffic: {type: list<string>, default: =access.traffic}
      opcodes_of: {type: Operation, default: =self, doc: The row that has its opcodes.}
    defaults:
      effects: =access.effects
      renamed: '={} if later is null else {"gfx11": later}'

  CommonOperation:
    extends: MemoryOperation
    fields:
      spaces: {type: list<string>, default: [flat, global, scratch], doc: Buffers have it too.}

records:
  - class: Access
    columns: [name,       hint,   effects]
    rows:
      - [load,            load,   [load]]
      - [load_half,       load,   [load]]         # It keeps the other half of its register.
      - [load_block,      load,   [load]]         # It keeps some of its registers.
      - [load_channels,   load,   [load]]         # Of 16 bits each.
      - [load_transposed, load,   [load]]
      - [load_unaligned,  load,   [load]]
      - [load_by_lane,    load,   [load]]         # The number of the lane stands for an address.
      - [prefetch,        load,   [load], {traffic: []}]
      - [prefetch_near,   load,   [load]]         # Its address counts from the instruction's.
      - [store,           store,  [store]]
      - [store_channels,  store,  [store]]
      - [store_by_lane,   store,  [store]]
      - [atomic,          atomic, [load, store]]
      - [compare_swap,    atomic, [load, store]]  # It takes two values, and returns one.
      - [cache,           load,   [], {traffic: [load]}]
      - [cache_in_scope,  load,   [], {traffic: [load]}]
      - [cache_line,      load,   [store]]        # It drops what was stored there.
      - [probe,           load,   []]
      - [query,           load,   []]
      - [save_tensors,    store,  [store]]
      - [stop_tensors,    store,  [store]]

  - class: Access
    set: {with_lds: true, effects: [load, store]}
    columns: [name,      hint]
    rows:
      - [load_to_lds,    load]                        # To the address in m0.
      - [lane_to_lds,    load]                        # Likewise, from an address by the number of the lane.
      - [async_to_lds,   load,  {traffic: [async]}]   # To the address in a vector register.
      - [store_from_lds, store]
      - [async_from_lds, store, {traffic: [async]}]

  - class: CommonOperation
    columns: [name,          later,            access,    dwords, gfx8, gfx9, gfx10, gfx11]
    set: {gfx12: =gfx11}
    rows:
      - [load_ubyte,         load_u8,          load,      1,      0x10, 0x10, 0x08,  0x10, {to_lds: true}]
      - [load_sbyte,         load_i8,          load,      1,      0x11, 0x11, 0x09,  0x11, {to_lds: true}]
      - [load_ushort,        load_u16,         load,      1,      0x12, 0x12, 0x0A,  0x12, {to_lds: true}]
      - [load_sshort,        load_i16,         load,      1,      0x13, 0x13, 0x0B,  0x13, {to_lds: true}]
      - [load_dword,         load_b32,         load,      1,      0x14, 0x14, 0x0C,  0x14, {to_lds: true}]
      - [load_dwordx2,       load_b64,         load,      2,      0x15, 0x15, 0x0D,  0x15]
      - [load_dwordx3,       load_b96,         load,      3,      0x16, 0x16, 0x0F,  0x16, {to_lds: true}]
      - [load_dwordx4,       load_b128,        load,      4,      0x17, 0x17, 0x0E,  0x17, {to_lds: true}]
      - [load_ubyte_d16,     load_d16_u8,      load_half, 1,      ~,    0x20, 0x20,  0x1E]
      - [load_ubyte_d16_hi,  load_d16_hi_u8,   load_half, 1,      ~,    0x21, 0x21,  0x21]
      - [load_sbyte_d16,     load_d16_i8,      load_half, 1,      ~,    0x22, 0x22,  0x1F]
      - [load_sbyte_d16_hi,  load_d16_hi_i8,   load_half, 1,      ~,    0x23, 0x23,  0x22]
      - [load_short_d16,     load_d16_b16,     load_half, 1,      ~,    0x24, 0x24,  0x20]
      - [load_short_d16_hi,  load_d16_hi_b16,  load_half, 1,      ~,    0x25, 0x25,  0x23]
      - [store_byte,         store_b8,         store,     1,      0x18, 0x18, 0x18,  0x18]
      - [store_byte_d16_hi,  store_d16_hi_b8,  store,     1,      ~,    0x19, 0x19,  0x24]
      - [store_short,        store_b16,        store,     1,      0x1A, 0x1A, 0x1A,  0x19]
      - [store_short_d16_hi, store_d16_hi_b16, store,     1,      ~,    0x1B, 0x1B,  0x25]
      - [store_dword,        store_b32,        store,     1,      0x1C, 0x1C, 0x1C,  0x1A]
      - [store_dwordx2,      store_b64,        store,     2,      0x1D, 0x1D, 0x1D,  0x1B]
      - [store_dwordx3,      store_b96,        store,     3,      0x1E, 0x1E, 0x1F,  0x1C]
      - [store_dwordx4,      store_b128,       store,     4,      0x1F, 0x1F, 0x1E,  0x1D]

  - class: CommonOperation
    columns: [name,         later,              access,       dwords, gfx8, gfx10, gfx11]
    set: {spaces: [flat, global], gfx9: =gfx8, gfx12: =gfx11}
    rows:
      - [atomic_swap,       atomic_swap_b32,    atomic,       1,      0x40, 0x30,  0x33]
      - [atomic_cmpswap,    atomic_cmpswap_b32, compare_swap, 1,      0x41, 0x31,  0x34]
      - [atomic_add,        atomic_add_u32,     atomic,       1,      0x42, 0x32,  0x35]
      - [atomic_sub,        atomic_sub_u32,     atomic,       1,      0x43, 0x33,  0x36]
      - [atomic_smin,       atomic_min_i32,     atomic,       1,      0x44, 0x35,  0x38]
      - [atomic_umin,       atomic_min_u32,     atomic,       1,      0x45, 0x36,  0x39]
      - [atomic_smax,       atomic_max_i32,     atomic,       1,      0x46, 0x37,  0x3A]
      - [atomic_umax,       atomic_max_u32,     atomic,       1,      0x47, 0x38,  0x3B]
      - [atomic_and,        atomic_and_b32,     atomic,       1,      0x48, 0x39,  0x3C]
      - [atomic_or,         atomic_or_b32,      atomic,       1,      0x49, 0x3A,  0x3D]
      - [atomic_xor,        atomic_xor_b32,     atomic,       1,      0x4A, 0x3B,  0x3E]
      - [atomic_inc,        atomic_inc_u32,     atomic,       1,      0x4B, 0x3C,  0x3F]
      - [atomic_dec,        atomic_dec_u32,     atomic,       1,      0x4C, 0x3D,  0x40]
      - [atomic_swap_x2,    atomic_swap_b64,    atomic,       2,      0x60, 0x50,  0x41]
      - [atomic_cmpswap_x2, atomic_cmpswap_b64, compare_swap, 2,      0x61, 0x51,  0x42]
      - [atomic_add_x2,     atomic_add_u64,     atomic,       2,      0x62, 0x52,  0x43]
      - [atomic_sub_x2,     atomic_sub_u64,     atomic,       2,      0x63, 0x53,  0x44]
      - [atomic_smin_x2,    atomic_min_i64,     atomic,       2,      0x64, 0x55,  0x45]
      - [atomic_umin_x2,    atomic_min_u64,     atomic,       2,      0x65, 0x56,  0x46]
      - [atomic_smax_x2,    atomic_max_i64,     atomic,       2,      0x66, 0x57,  0x47]
      - [atomic_umax_x2,    atomic_max_u64,     atomic,       2,      0x67, 0x58,  0x48]
      - [atomic_and_x2,     atomic_and_b64,     atomic,       2,      0x68, 0x59,  0x49]
      - [atomic_or_x2,      atomic_or_b64,      atomic,       2,      0x69, 0x5A,  0x4A]
      - [atomic_xor_x2,     atomic_xor_b64,     atomic,       2,      0x6A, 0x5B,  0x4B]
      - [atomic_inc_x2,     atomic_inc_u64,     atomic,       2,      0x6B, 0x5C,  0x4C]
      - [atomic_dec_x2,     atomic_dec_u64,     atomic,       2,      0x6C, 0x5D,  0x4D]

  # The later atomics. Those that came to the formats at different times are in each one's file.
  # Here and there, one on floats reads `mode`, which may say whether it flushes denormals.
  - class: CommonOperation
    columns: [name,           access,       dwords, gfx90a, gfx10, gfx11, gfx12, gfx1250]
    set: {spaces: [flat, global], reads: [mode]}
    rows:
      - [atomic_fcmpswap,     compare_swap, 1,      ~,      0x3E,  0x50,  ~,     ~, {later: atomic_cmpswap_f32}]
      - [atomic_fmin,         atomic,       1,      ~,      0x3F,  0x51,  0x51,  0x51,
         {renamed: {gfx11: atomic_min_f32, gfx12: atomic_min_num_f32}}]
      - [atomic_fmax,         atomic,       1,      ~,      0x40,  0x52,  0x52,  0x52,
         {renamed: {gfx11: atomic_max_f32, gfx12: atomic_max_num_f32}}]
      - [atomic_fcmpswap_x2,  compare_swap, 2,      ~,      0x5E,  ~,     ~,     ~]
      - [atomic_fmin_x2,      atomic,       2,      ~,      0x5F,  ~,     ~,     ~]
      - [atomic_fmax_x2,      atomic,       2,      ~,      0x60,  ~,     ~,     ~]
      - [atomic_add_f64,      atomic,       2,      0x4F,   ~,     ~,     ~,     0x55]
      - [atomic_min_f64,      atomic,       2,      0x50,   ~,     ~,     ~,     0x5B,
         {renamed: {gfx1250: atomic_min_num_f64}}]
      - [atomic_max_f64,      atomic,       2,      0x51,   ~,     ~,     ~,     0x5C,
         {renamed: {gfx1250: atomic_max_num_f64}}]
      - [atomic_cond_sub_u32, atomic,       1,      ~,      ~,     ~,     0x50,  0x50, {reads: []}]

  - class: CommonOperation
    columns: [name,         access, dwords, gfx9, gfx10, gfx11, gfx12]
    set: {spaces: [global], needs: [atomic-fadd-no-rtn-insts], reads: [mode]}
    rows:
      - [atomic_add_f32,    atomic, 1,      0x4D, ~,     0x56,  0x56]
      - [atomic_pk_add_f16, atomic, 1,      0x4E, ~,     ~,     0x59]
      - [atomic_csub,       atomic, 1,      ~,    0x34,  0x37,  0x37,
         {needs: [gfx10-3-insts], reads: [], renamed: {gfx11: atomic_csub_u32, gfx12: atomic_sub_clamp_u32}}]

  - class: CommonOperation
    columns: [name,    gfx11]
    set: {spaces: [global, scratch], access: load_to_lds, dwords: 0, needs: [gfx11-lds-loads]}
    rows:
      - [load_lds_u8,  0x2D]
      - [load_lds_i8,  0x2E]
      - [load_lds_u16, 0x2F]
      - [load_lds_i16, 0x30]
      - [load_lds_b32, 0x31]

expand:
  flat_accesses:
    class: FlatOperation
    for: {each: =CommonOperation, space: =each.spaces}
    name: =f"{space}_{each}"
    set:
      <<: &common
        {opcodes_of: =each, access: =each.access, dwords: =each.dwords, to_lds: =each.to_lds,
         needs: =each.needs, reads: =each.reads, writes: =each.writes, effects: =each.effects, traffic: =each.traffic,
         renamed: '={since: f"{space}_{later}" for since, later in each.renamed.items()}'}
      space: =space

  buffer_accesses:
    class: BufferOperation
    for: {each: =CommonOperation, space: [buffer]}
    name: =f"{space}_{each}"
    set: *common

constants:
  # The loads that can go to the local data share in every format that has the bit.
  LOADS_TO_LDS: =[each.name for each in CommonOperation if each.to_lds and each.dwords == 1]

functions:
  refused_cache_bits:
    doc: The bits that must be clear in a float atomic. gfx908's cannot return, and gfx90a's have no `scc`.
    args: [operation, base]
    rules:
      - {when: =operation.access != Access.atomic or operation.opcodes_of.gfx10 is not null, value: {}}
      - {value: '={"gfx9": {"glc": 0}, "gfx90a": {"scc": 0}}.get(base, {})'}

instruction_set:
  features:
    gfx11-lds-loads:
      doc: >-
        GFX11's loads to the local data share. AMD's machine-readable ISA of RDNA 3.5 lists them. Its
        manual does not, and LLVM holds that they do not exist, so no processor has this by default.
    atomic-fadd-no-rtn-insts:
      doc: Atomics that add floats in global memory.
      revisions: [gfx908, gfx90a, gfx942, gfx950, gfx9-4-generic, gfx1100, gfx1150, gfx1200, gfx1250, gfx1251]
