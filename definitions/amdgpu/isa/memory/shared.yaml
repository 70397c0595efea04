# DS: the local data share, which is a workgroup's own memory, and with `gds` the global one.

classes:
  ShareSignature:
    doc: The operands of a DS instruction. In its syntax, `n` is the dwords of one value.
    fields:
      effects: list<string>
      syntax: string
      gds: {type: optional<bool>, doc: "The value that the bit `gds` must have, or null if it is a modifier."}
      two_data: {type: bool, default: false, doc: Stored rows may give it. It changes nothing.}

  ShareOperation:
    extends: Operation
    fields:
      signature: ShareSignature
      dwords: u8
      later: {type: optional<string>, doc: Its name from GFX11.}
      opcodes_of: {type: Operation, default: =self, doc: The row that has its opcodes.}
      opcode_offset: {type: u8, default: 0, doc: What is added to those.}
    defaults:
      renamed: '={} if later is null else {"gfx11": later}'
      effects: =signature.effects

  ShareAtomic:
    doc: An operation that comes in 32 and 64 bits, with and without a result. `renamed` changes its `operation`.
    extends: Operation
    fields:
      operation: string
      type: {type: string, doc: The letter before the width.}
      opcode: u8
      values: {type: u8, default: 1}
      bases: {type: list<string>, default: [gfx8, gfx9, gfx10, gfx11, gfx12]}
    defaults:
      gfx8: =opcode if "gfx8" in bases else null
      gfx9: =opcode if "gfx9" in bases else null
      gfx10: =opcode if "gfx10" in bases else null
      gfx11: =opcode if "gfx11" in bases else null
      gfx12: =opcode if "gfx12" in bases else null
      renamed: '={"gfx12": f"{operation}_num"} if type == "f" and values == 1 else {}'
      reads: =["mode"] if type == "f" else []   # It says whether denormals are flushed.
      effects: [load, store]

records:
  - class: ShareSignature
    columns: [name,      effects,       syntax]
    rows:
      - [load,           [load],        "{Data(vdst, n):w}, {v(addr)}{ShareOffset}"]
      - [load_half,      [load],        "{Data(vdst, n):rw}, {v(addr)}{ShareOffset}"]
      - [load_unaligned, [load],        "{UnalignedData(vdst, n):w}, {v(addr)}{ShareOffset}"]
      - [load_two,       [load],        "{Data(vdst, 2 * n):w}, {v(addr)}{TwoOffsets}"]
      - [load_by_lane,   [load],        "{Data(vdst, n):w}{ShareOffset}"]
      - [store,          [store],       "{v(addr)}, {Data(data0, n)}{ShareOffset}"]
      - [store_two,      [store],       "{v(addr)}, {TwoValues(n)}{TwoOffsets}"]
      - [store_by_lane,  [store],       "{Data(data0, n)}{ShareOffset}"]
      - [update,         [load, store], "{v(addr)}{ShareOffset}"]
      - [atomic,         [load, store], "{v(addr)}, {Data(data0, n)}{ShareOffset}"]
      - [atomic2,        [load, store], "{v(addr)}, {TwoValues(n)}{ShareOffset}"]
      - [atomic_rtn,     [load, store], "{Data(vdst, n):w}, {v(addr)}, {Data(data0, n)}{ShareOffset}"]
      - [atomic2_rtn,    [load, store], "{Data(vdst, n):w}, {v(addr)}, {TwoValues(n)}{ShareOffset}"]
      - [exchange_two,   [load, store], "{Data(vdst, 2 * n):w}, {v(addr)}, {TwoValues(n)}{TwoOffsets}"]
      - [count,          [load, store], "{Data(vdst, n):w}{ShareOffset}"]
      - [swizzle,        [],            "{Data(vdst, n):w}, {v(addr)}{Swizzle}{GlobalShare}"]
      - [permute,        [],            "{Data(vdst, n):w}, {v(addr)}, {Data(data0, n)}{LocalOffset}",
         &local {gds: false}]
      - [stack4,         [load, store], "{Data(vdst, n):w}, {v(addr):rw}, {StackValues(4)}{LocalOffset}", *local]
      - [stack8,         [load, store], "{Data(vdst, n):w}, {v(addr):rw}, {StackValues(8)}{LocalOffset}", *local]
      - [gds_count,      [load, store], "{v(vdst):w}, {v(addr)}{GlobalOffset}", &global {gds: true}]
      # A counter of 32 bits is returned in the first register alone.
      - [gds_register,   [load, store], "{Vector(vdst, n):rw}, {v(data0)}{GlobalOffset}", *global]
      - [sync,           &syncs [load, store, barrier], "{GlobalOffset}", *global]
      - [sync_value,     *syncs,        "{SyncValue}{GlobalOffset}", *global]
      - [none,           [],            "", *local]

  - class: ShareOperation
    set: {gfx11: =gfx10, gfx12: =gfx10}
    columns: [name,           later,                       signature, dwords, gfx8, gfx9, gfx10]
    rows:
      - [ds_read_i8,          ds_load_i8,                  load,      1,      0x39, 0x39, 0x39]
      - [ds_read_u8,          ds_load_u8,                  load,      1,      0x3A, 0x3A, 0x3A]
      - [ds_read_i16,         ds_load_i16,                 load,      1,      0x3B, 0x3B, 0x3B]
      - [ds_read_u16,         ds_load_u16,                 load,      1,      0x3C, 0x3C, 0x3C]
      - [ds_read_b32,         ds_load_b32,                 load,      1,      0x36, 0x36, 0x36]
      - [ds_read_b64,         ds_load_b64,                 load,      2,      0x76, 0x76, 0x76]
      - [ds_read_b96,         ds_load_b96,                 load,      3,      0xFE, 0xFE, 0xFE]
      - [ds_read_b128,        ds_load_b128,                load,      4,      0xFF, 0xFF, 0xFF]
      - [ds_read2_b32,        ds_load_2addr_b32,           load_two,  1,      0x37, 0x37, 0x37]
      - [ds_read2_b64,        ds_load_2addr_b64,           load_two,  2,      0x77, 0x77, 0x77]
      - [ds_read2st64_b32,    ds_load_2addr_stride64_b32,  load_two,  1,      0x38, 0x38, 0x38]
      - [ds_read2st64_b64,    ds_load_2addr_stride64_b64,  load_two,  2,      0x78, 0x78, 0x78]
      - [ds_read_u8_d16,      ds_load_u8_d16,              load_half, 1,      ~,    0x56, 0xA2]
      - [ds_read_u8_d16_hi,   ds_load_u8_d16_hi,           load_half, 1,      ~,    0x57, 0xA3]
      - [ds_read_i8_d16,      ds_load_i8_d16,              load_half, 1,      ~,    0x58, 0xA4]
      - [ds_read_i8_d16_hi,   ds_load_i8_d16_hi,           load_half, 1,      ~,    0x59, 0xA5]
      - [ds_read_u16_d16,     ds_load_u16_d16,             load_half, 1,      ~,    0x5A, 0xA6]
      - [ds_read_u16_d16_hi,  ds_load_u16_d16_hi,          load_half, 1,      ~,    0x5B, 0xA7]
      - [ds_write_b8,         ds_store_b8,                 store,     1,      0x1E, 0x1E, 0x1E]
      - [ds_write_b16,        ds_store_b16,                store,     1,      0x1F, 0x1F, 0x1F]
      - [ds_write_b32,        ds_store_b32,                store,     1,      0x0D, 0x0D, 0x0D]
      - [ds_write_b64,        ds_store_b64,                store,     2,      0x4D, 0x4D, 0x4D]
      - [ds_write_b96,        ds_store_b96,                store,     3,      0xDE, 0xDE, 0xDE]
      - [ds_write_b128,       ds_store_b128,               store,     4,      0xDF, 0xDF, 0xDF]
      - [ds_write2_b32,       ds_store_2addr_b32,          store_two, 1,      0x0E, 0x0E, 0x0E]
      - [ds_write2_b64,       ds_store_2addr_b64,          store_two, 2,      0x4E, 0x4E, 0x4E]
      - [ds_write2st64_b32,   ds_store_2addr_stride64_b32, store_two, 1,      0x0F, 0x0F, 0x0F]
      - [ds_write2st64_b64,   ds_store_2addr_stride64_b64, store_two, 2,      0x4F, 0x4F, 0x4F]
      - [ds_write_b8_d16_hi,  ds_store_b8_d16_hi,          store,     1,      ~,    0x54, 0xA0]
      - [ds_write_b16_d16_hi, ds_store_b16_d16_hi,         store,     1,      ~,    0x55, 0xA1]

  - class: ShareOperation
    set: {gfx9: =gfx8, gfx10: =gfx8, gfx11: =gfx8, gfx12: =gfx8}
    columns: [name,              later,                               signature,    dwords, gfx8]
    rows:
      - [ds_wrxchg_rtn_b32,      ds_storexchg_rtn_b32,                atomic_rtn,   1,      0x2D]
      - [ds_wrxchg_rtn_b64,      ds_storexchg_rtn_b64,                atomic_rtn,   2,      0x6D]
      - [ds_wrxchg2_rtn_b32,     ds_storexchg_2addr_rtn_b32,          exchange_two, 1,      0x2E]
      - [ds_wrxchg2_rtn_b64,     ds_storexchg_2addr_rtn_b64,          exchange_two, 2,      0x6E]
      - [ds_wrxchg2st64_rtn_b32, ds_storexchg_2addr_stride64_rtn_b32, exchange_two, 1,      0x2F]
      - [ds_wrxchg2st64_rtn_b64, ds_storexchg_2addr_stride64_rtn_b64, exchange_two, 2,      0x6F]
      - [ds_condxchg32_rtn_b64,  ~,                                   atomic_rtn,   2,      0x7E]

  - class: ShareAtomic
    columns: [operation, type, opcode]
    rows:
      - [add,            u,    0x00]
      - [sub,            u,    0x01]
      - [rsub,           u,    0x02]
      - [inc,            u,    0x03]
      - [dec,            u,    0x04]
      - [min,            i,    0x05]
      - [max,            i,    0x06]
      - [min,            u,    0x07]
      - [max,            u,    0x08]
      - [and,            b,    0x09]
      - [or,             b,    0x0A]
      - [xor,            b,    0x0B]
      - [mskor,          b,    0x0C,   {values: 2}]
      # GFX11 swapped the two values, so the old name is no alias of the new.
      - [cmpst,          b,    0x10,   {values: 2, bases: [gfx8, gfx9, gfx10]}]
      - [cmpst,          f,    0x11,   {values: 2, bases: [gfx8, gfx9, gfx10]}]
      - [cmpstore,       b,    0x10,   {values: 2, bases: [gfx11, gfx12]}]
      - [cmpstore,       f,    0x11,   {values: 2, bases: [gfx11]}]
      - [min,            f,    0x12]
      - [max,            f,    0x13]

  - class: ShareOperation
    set: {gfx9: =gfx8}
    columns: [name,            signature,   dwords, gfx8, gfx10, gfx11, gfx12]
    rows:
      - [ds_add_f32,           atomic,      1,      0x15, 0x15,  0x15,  0x15,  &float {reads: [mode]}]
      - [ds_add_rtn_f32,       atomic_rtn,  1,      0x35, 0x55,  0x79,  0x79,  *float]
      - [ds_add_f64,           atomic,      2,      ~,    ~,     ~,     ~,
         {gfx90a: 0x5C, gfx1250: 0x54, <<: *float}]
      - [ds_add_rtn_f64,       atomic_rtn,  2,      ~,    ~,     ~,     ~,
         {gfx90a: 0x7C, gfx1250: 0x74, <<: *float}]
      - [ds_pk_add_f16,        atomic,      1,      ~,    ~,     ~,     0x9A,  {gfx940: 0x17, <<: *float}]
      - [ds_pk_add_bf16,       atomic,      1,      ~,    ~,     ~,     0x9B,  {gfx940: 0x18, <<: *float}]
      - [ds_pk_add_rtn_f16,    atomic_rtn,  1,      ~,    ~,     ~,     0xAA,  {gfx940: 0xB7, <<: *float}]
      - [ds_pk_add_rtn_bf16,   atomic_rtn,  1,      ~,    ~,     ~,     0xAB,  {gfx940: 0xB8, <<: *float}]
      - [ds_wrap_rtn_b32,      atomic2_rtn, 1,      0x34, 0x34,  0x34,  ~]
      - [ds_cond_sub_u32,      atomic,      1,      ~,    ~,     ~,     0x98]
      - [ds_cond_sub_rtn_u32,  atomic_rtn,  1,      ~,    ~,     ~,     0xA8]
      - [ds_sub_clamp_u32,     atomic,      1,      ~,    ~,     ~,     0x99]
      - [ds_sub_clamp_rtn_u32, atomic_rtn,  1,      ~,    ~,     ~,     0xA9]
      # These move data between lanes, and use no memory.
      - [ds_swizzle_b32,       swizzle,     1,      0x3D, 0x35,  0x35,  0x35]
      - [ds_permute_b32,       permute,     1,      0x3E, 0xB2,  0xB2,  0xB2]
      - [ds_bpermute_b32,      permute,     1,      0x3F, 0xB3,  0xB3,  0xB3]
      - [ds_bpermute_fi_b32,   permute,     1,      ~,    ~,     ~,     0xCD,  {reads: [exec, m0]}]

  - class: ShareOperation
    set: {reads: [exec, m0]}
    columns: [name,               signature,     dwords, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [ds_nop,                  none,          0,      0x14, 0x14, 0x14,  0x14,  0x14]
      - [ds_write_addtid_b32,     store_by_lane, 1,      ~,    0x1D, 0xB0,  0xB0,  0xB0, {later: ds_store_addtid_b32}]
      - [ds_read_addtid_b32,      load_by_lane,  1,      ~,    0xB6, 0xB1,  0xB1,  0xB1, {later: ds_load_addtid_b32}]
      - [ds_consume,              count,         1,      0xBD, 0xBD, 0x3D,  0x3D,  0x3D]
      - [ds_append,               count,         1,      0xBE, 0xBE, 0x3E,  0x3E,  0x3E]
      - [ds_ordered_count,        gds_count,     1,      0xBF, 0xBF, 0x3F,  0x3F,  ~,     {gfx90a: ~}]
      - [ds_add_gs_reg_rtn,       gds_register,  2,      ~,    ~,    ~,     0x7A,  ~]
      - [ds_sub_gs_reg_rtn,       gds_register,  2,      ~,    ~,    ~,     0x7B,  ~]
      - [ds_gws_sema_release_all, sync,          0,      0x98, 0x98, 0x18,  0x18,  ~]
      - [ds_gws_init,             sync_value,    1,      0x99, 0x99, 0x19,  0x19,  ~,     {effects: [store, barrier]}]
      - [ds_gws_sema_v,           sync,          0,      0x9A, 0x9A, 0x1A,  0x1A,  ~]
      - [ds_gws_sema_br,          sync_value,    1,      0x9B, 0x9B, 0x1B,  0x1B,  ~]
      - [ds_gws_sema_p,           sync,          0,      0x9C, 0x9C, 0x1C,  0x1C,  ~]
      - [ds_gws_barrier,          sync_value,    1,      0x9D, 0x9D, 0x1D,  0x1D,  ~]

  # The stack of a ray's walk through a bounding volume hierarchy.
  - class: ShareOperation
    set: {reads: [exec, m0], gfx1250: ~}
    columns: [name,                       signature, dwords, gfx11, gfx12]
    rows:
      - [ds_bvh_stack_rtn_b32,            stack4,    1,      0xAD,  0xE0,
         {renamed: {gfx12: ds_bvh_stack_push4_pop1_rtn_b32}}]
      - [ds_bvh_stack_push8_pop1_rtn_b32, stack8,    1,      ~,     0xE1]
      - [ds_bvh_stack_push8_pop2_rtn_b64, stack8,    2,      ~,     0xE2]

  # Loads that transpose a matrix.
  - class: ShareOperation
    set: {signature: load, needs: "=[] if gfx940 is null else ['gfx950-insts']"}
    columns: [name,          dwords, gfx940, gfx1250]
    rows:
      - [ds_read_b64_tr_b4,  2,      0xE0,   ~]
      - [ds_read_b96_tr_b6,  3,      0xE1,   ~,       {signature: load_unaligned}]
      - [ds_read_b64_tr_b8,  2,      0xE2,   ~]
      - [ds_read_b64_tr_b16, 2,      0xE3,   ~]
      - [ds_load_tr4_b64,    2,      ~,      0xFA]
      - [ds_load_tr6_b96,    3,      ~,      0xFB,    {signature: load_unaligned}]
      - [ds_load_tr16_b128,  4,      ~,      0xFC]
      - [ds_load_tr8_b64,    2,      ~,      0xFD]

  - class: ShareOperation
    set: {effects: *syncs}
    columns: [name,                          signature,  dwords, gfx1250]
    rows:
      - [ds_atomic_async_barrier_arrive_b64, update,     2,      0x56, {reads: [exec, asynccnt], writes: [asynccnt]}]
      - [ds_atomic_barrier_arrive_rtn_b64,   atomic_rtn, 2,      0x75]

  # Two more like the `_src2` atomics below.
  - class: ShareOperation
    set: &second_in_memory
      {signature: update, reads: [exec, m0], needs: [-gfx10-3-insts], gfx9: =gfx8, gfx90a: ~, gfx10: =gfx8}
    columns: [name,         dwords, gfx8]
    rows:
      - [ds_write_src2_b32, 1,      0x8D]
      - [ds_write_src2_b64, 2,      0xCD]
      - [ds_add_src2_f32,   1,      0x95, {reads: [exec, m0, mode]}]

expand:
  # A result adds 0x20 to the opcode, and 64 bits add 0x40.
  share_atomics:
    class: ShareOperation
    for: {each: =ShareAtomic, rtn: ["", _rtn], dwords: [1, 2]}
    let: {ending: '=f"{rtn}_{each.type}{32 * dwords}"'}
    name: =f"ds_{each.operation}{ending}"
    set:
      <<: &of_atomic
        {dwords: =dwords, writes: =each.writes, effects: =each.effects,
         renamed: '={since: f"ds_{later}{ending}" for since, later in each.renamed.items()}'}
      signature: =("atomic2" if each.values == 2 else "atomic") + rtn
      opcodes_of: =each
      opcode_offset: =(0x20 if rtn else 0) + 0x40 * (dwords - 1)
      needs: =each.needs
      reads: =each.reads

  # These take their value from memory too.
  share_src2_atomics:
    class: ShareOperation
    for: {each: =ShareAtomic, dwords: [1, 2]}
    when: =each.values == 1
    let: {ending: '=f"_src2_{each.type}{32 * dwords}"', opcode: =0x80 + each.opcode + 0x40 * (dwords - 1)}
    name: =f"ds_{each.operation}{ending}"
    set:
      <<: [*of_atomic, *second_in_memory]
      gfx8: =opcode
      gfx9: =opcode
      gfx10: =opcode
      needs: =[*each.needs, "-gfx10-3-insts"]
      reads: =["exec", "m0", *each.reads]

instruction_set:
  layouts:
    DS:
      bytes: 8
      fixed: {31:26: 0b110110, 25: 0}
      fields: {op: 24:17, offset: 15:0, gds: 16, addr: 39:32, data0: 47:40, data1: 55:48, vdst: 63:56}
      since:
        gfx90a: {fields: {acc: 25}}
        gfx10: {fields: {op: 25:18, gds: 17}}
        gfx12: {fixed: {17: 0}}
        gfx1250: {banks: {vdst: =DstBank, addr: =Src0Bank, data0: =Src1Bank, data1: =Src2Bank}}

  operands:
    GlobalShare:
      doc: m0 has the base and the size of its part. From CDNA 2 only the waves' synchronization is left of it.
      rules:
        - {when: =since_gfx90a, syntax: ""}
        - "{Flag(gds, 'gds')}{m0(0, implicit=true) if gds else ''}"
    LocalOffset: "{Setting(offset, 'offset')}"
    GlobalOffset: {rules: [{when: =gds, syntax: "{LocalOffset}{Flag(gds, 'gds')}"}]}
    ShareOffset: "{LocalOffset}{GlobalShare}"
    TwoOffsets: "{Setting(offset[7:0], 'offset0')}{Setting(offset[15:8], 'offset1')}{GlobalShare}"
    TwoValues: {args: [dwords], syntax: "{Data(data0, dwords)}, {Data(data1, dwords)}"}
    StackValues: {args: [nodes], syntax: "{v(data0)}, {Vector(data1, nodes)}"}

    SyncValue:
      doc: It lies in the field of the address, and from CDNA 2 in an even register.
      rules:
        - {when: [=since_gfx90a, "=addr[0]"], syntax: "{Data(addr, 1)}", parse: false}
        - "{Data(addr, 1)}"

  instructions:
    - for: {each: =ShareOperation}
      from: =each
      when: =each.opcodes_of[base] is not null
      let:
        n: =each.dwords
        uses_memory: =len(each.effects) > 0
        gds: =each.signature.gds
        may_be_global: =not (since_gfx90a or since_gfx12) if gds is null else gds
        shares: =([] if gds == true else ["LDS"]) + (["GDS"] if may_be_global else [])
        traffic: =["async"] if "asynccnt" in each.writes else ["share", "export"] if may_be_global else ["share"]
      other_names: =names_on(each, lineage)[:-1]
      family: Data share
      signature: =f"{each.signature} b{32 * n}" if n else each.signature.name
      layout: DS
      fixed: {op: "=each.opcodes_of[base] + each.opcode_offset"}
      unshown: zero
      syntax: =each.signature.syntax
      # Before GFX9, m0 is the limit of an address.
      reads: [exec, "='m0' if uses_memory and not since_gfx9 else null"]
      attributes: {memory: "=shares if uses_memory else []", counters: "=counters_of(traffic, lineage)"}

  aliases:
    - for: {ending: [u32, u64, rtn_u32, rtn_u64]}
      when: =since_gfx12
      name: =f"ds_subrev_{ending}"
      of: =f"ds_rsub_{ending}"
    - when: =since_gfx1250
      columns: [name,           of]
      rows:
        - [ds_load_b64_tr_b4,   ds_load_tr4_b64]
        - [ds_load_b96_tr_b6,   ds_load_tr6_b96]
        - [ds_load_b64_tr_b8,   ds_load_tr8_b64,   {other_names: ds_load_tr_b64}]
        - [ds_load_b128_tr_b16, ds_load_tr16_b128, {other_names: ds_load_tr_b128}]
