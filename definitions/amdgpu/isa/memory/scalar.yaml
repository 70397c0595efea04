# SMEM: one access for the whole wave, to and from scalar registers.

classes:
  ScalarMemoryOperation:
    extends: MemoryOperation
    fields:
      buffer: {type: bool, default: '=unstated(name, "s_buffer_")', doc: Its base is the descriptor of a buffer.}

records:
  - class: ScalarMemoryOperation
    set: &loads {access: load, gfx9: =gfx8, gfx10: =gfx8, gfx11: =gfx8}
    columns: [name,              later,              dwords, gfx8, gfx12]
    rows:
      - [s_load_dword,           s_load_b32,         1,      0x00, 0x00]
      - [s_load_dwordx2,         s_load_b64,         2,      0x01, 0x01]
      - [s_load_dwordx4,         s_load_b128,        4,      0x02, 0x02]
      - [s_load_dwordx8,         s_load_b256,        8,      0x03, 0x03]
      - [s_load_dwordx16,        s_load_b512,        16,     0x04, 0x04]
      - [s_load_b96,             ~,                  3,      ~,    0x05]
      - [s_load_i8,              ~,                  1,      ~,    0x08]
      - [s_load_u8,              ~,                  1,      ~,    0x09]
      - [s_load_i16,             ~,                  1,      ~,    0x0A]
      - [s_load_u16,             ~,                  1,      ~,    0x0B]

  - class: ScalarMemoryOperation
    set: {<<: *loads, buffer: true}
    columns: [name,              later,              dwords, gfx8, gfx12]
    rows:
      - [s_buffer_load_dword,    s_buffer_load_b32,  1,      0x08, 0x10]
      - [s_buffer_load_dwordx2,  s_buffer_load_b64,  2,      0x09, 0x11]
      - [s_buffer_load_dwordx4,  s_buffer_load_b128, 4,      0x0A, 0x12]
      - [s_buffer_load_dwordx8,  s_buffer_load_b256, 8,      0x0B, 0x13]
      - [s_buffer_load_dwordx16, s_buffer_load_b512, 16,     0x0C, 0x14]
      - [s_buffer_load_b96,      ~,                  3,      ~,    0x15]
      - [s_buffer_load_i8,       ~,                  1,      ~,    0x18]
      - [s_buffer_load_u8,       ~,                  1,      ~,    0x19]
      - [s_buffer_load_i16,      ~,                  1,      ~,    0x1A]
      - [s_buffer_load_u16,      ~,                  1,      ~,    0x1B]

  # GFX10.3 dropped all that writes to memory.
  - class: ScalarMemoryOperation
    set: {needs: [-gfx10-3-insts]}
    columns: [name,                 access,     dwords, gfx8, gfx9, gfx10]
    rows:
      - [s_store_dword,             store,      1,      0x10, 0x10, 0x10]
      - [s_store_dwordx2,           store,      2,      0x11, 0x11, 0x11]
      - [s_store_dwordx4,           store,      4,      0x12, 0x12, 0x12]
      - [s_buffer_store_dword,      store,      1,      0x18, 0x18, 0x18, {buffer: true}]
      - [s_buffer_store_dwordx2,    store,      2,      0x19, 0x19, 0x19, {buffer: true}]
      - [s_buffer_store_dwordx4,    store,      4,      0x1A, 0x1A, 0x1A, {buffer: true}]
      - [s_scratch_load_dword,      load,       1,      ~,    0x05, 0x05, {reads: [flat_scratch]}]
      - [s_scratch_load_dwordx2,    load,       2,      ~,    0x06, 0x06, {reads: [flat_scratch]}]
      - [s_scratch_load_dwordx4,    load,       4,      ~,    0x07, 0x07, {reads: [flat_scratch]}]
      - [s_scratch_store_dword,     store,      1,      ~,    0x15, 0x15, {reads: [flat_scratch]}]
      - [s_scratch_store_dwordx2,   store,      2,      ~,    0x16, 0x16, {reads: [flat_scratch]}]
      - [s_scratch_store_dwordx4,   store,      4,      ~,    0x17, 0x17, {reads: [flat_scratch]}]
      - [s_dcache_wb,               cache,      0,      0x21, 0x21, 0x21]
      - [s_dcache_discard,          cache_line, 0,      ~,    0x28, 0x28]
      - [s_dcache_discard_x2,       cache_line, 0,      ~,    0x29, 0x29]
      - [s_get_waveid_in_workgroup, query,      1,      ~,    ~,    0x2A]

  - class: ScalarMemoryOperation
    columns: [name,              access,        dwords, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [s_gl1_inv,              cache,         0,      ~,    ~,    0x1F,  0x20,  ~]
      - [s_dcache_inv,           cache,         0,      0x20, 0x20, 0x20,  0x21,  0x21]
      - [s_dcache_inv_vol,       cache,         0,      0x22, 0x22, ~,     ~,     ~]
      - [s_dcache_wb_vol,        cache,         0,      0x23, 0x23, ~,     ~,     ~]
      - [s_memtime,              query,         2,      0x24, 0x24, 0x24,  ~,     ~]
      - [s_memrealtime,          query,         2,      0x25, 0x25, 0x25,  ~,     ~]
      - [s_atc_probe,            probe,         0,      0x26, 0x26, 0x26,  0x22,  0x22]
      - [s_atc_probe_buffer,     probe,         0,      0x27, 0x27, 0x27,  0x23,  0x23, {buffer: true}]
      - [s_prefetch_inst,        prefetch,      0,      ~,    ~,    ~,     ~,     0x24]
      - [s_prefetch_inst_pc_rel, prefetch_near, 0,      ~,    ~,    ~,     ~,     0x25]
      - [s_prefetch_data,        prefetch,      0,      ~,    ~,    ~,     ~,     0x26]
      - [s_buffer_prefetch_data, prefetch,      0,      ~,    ~,    ~,     ~,     0x27, {buffer: true}]
      - [s_prefetch_data_pc_rel, prefetch_near, 0,      ~,    ~,    ~,     ~,     0x28]

expand:
  # These are the vector atomics of GFX8, and keep its numbers.
  scalar_atomics:
    class: ScalarMemoryOperation
    for: {each: =CommonOperation, buffer: [true, false]}
    when: =each.access.hint == "atomic" and each.gfx8 is not null
    let: {space: ="s_buffer" if buffer else "s", opcode: =each.gfx8 + (0 if buffer else 0x40)}
    name: =f"{space}_{each}"
    set:
      {access: =each.access, dwords: =each.dwords, buffer: =buffer, gfx9: =opcode, gfx10: =opcode,
       needs: "=[*each.needs, '-gfx10-3-insts']", reads: =each.reads, writes: =each.writes, effects: =each.effects,
       renamed: '={since: f"{space}_{later}" for since, later in each.renamed.items()}'}

constants:
  SMEM_SYNTAX:
    load: "{ScalarData(dwords):w}, {ScalarAddress(buffer)}{ScalarPolicy(buffer)}"
    store: "{ScalarData(dwords)}, {ScalarAddress(buffer)}{ScalarPolicy(buffer)}"
    atomic: "{ScalarAtomicData(dwords)}, {ScalarAddress(buffer)}{ScalarPolicy(buffer)}"
    compare_swap: "{ScalarSwapData(dwords)}, {ScalarAddress(buffer)}{ScalarPolicy(buffer)}"
    query: "{ScalarData(dwords):w}"
    cache: ""
    cache_line: "{ScalarAddress(buffer)}"
    probe: "{SmallCount}, {ScalarAddress(buffer)}"
    prefetch: "{ScalarBase(buffer)}, {ByteOffset(buffer)}, {Scalar(soffset)}, {SmallCount}"
    prefetch_near: "{ByteOffset(buffer)}, {Scalar(soffset)}, {SmallCount}"

instruction_set:
  layouts:
    SMEM:
      bytes: 8
      fixed: {31:26: 0b110000}
      fields: {op: 25:18, sdata: 12:6, sbase: {bits: 5:0, scale: 2}, glc: 16, imm: 17, offset: 51:32}
      since:
        gfx9: {fields: {soe: 14, offset: {bits: 52:32, signed: true}, soffset: 63:57}}
        gfx10: {fixed: {31:26: 0b111101}, fields: {dlc: 14, imm: null}}
        gfx11: {fields: {dlc: 13, glc: 14}}
        gfx12: {fields: {op: 18:13, scope: 22:21, th: 24:23, offset: {bits: 55:32, signed: true}}}
        gfx1250: {fields: {nv: 20, scale_offset: 56}}

  operands:
    ScalarData:
      doc: Neither m0 nor exec will do, nor three of the trap handler's registers.
      args: [dwords]
      expected: >-
        ="a scalar register other than m0 and exec" if dwords == 1 else f"{dwords} aligned scalar registers"
      let: {is_null: =sdata == (124 if since_gfx11 else 125)}
      rules:
        - {when: =sdata < (108 if dwords == 3 else 124) or is_null, syntax: "{Scalar(sdata, dwords)}"}

    ScalarAtomicData:
      args: [dwords]
      rules:
        - {when: =glc, syntax: "{ScalarData(dwords):rw}"}
        - "{ScalarData(dwords)}"

    ScalarSwapData:
      doc: Two values. The first takes the old one; in special registers both count as written.
      args: [dwords]
      rules:
        - {when: =glc and sdata < 102, syntax: "{ScalarData(2 * dwords)}{s(sdata, dwords, implicit=true):w}"}
        - "{ScalarAtomicData(2 * dwords)}"

    SmallCount:
      doc: A number in the place of the data.
      rules:
        - {when: =since_gfx12 and sdata >= 32, syntax: null}
        - {when: =sdata > 64, syntax: "{sdata:#x}"}
        - "{sdata}"

    ScalarBase:
      args: [buffer]
      syntax: "{Descriptor(sbase, 4) if buffer else Scalar(sbase, 2)}"

    ByteOffset:
      doc: That into a buffer cannot be negative.
      args: [buffer]
      rules:
        - {when: [=buffer, =since_gfx12, "=offset[23]"], syntax: null}
        - {when: [=buffer, =since_gfx9, =not since_gfx12, "=offset[20]"], syntax: "{offset:#x}", parse: false}
        - "{offset:#x}"

    ScalarAddress:
      args: [buffer]
      syntax: "{ScalarBase(buffer)}{ScalarOffset(buffer) if since_gfx10 else FlaggedScalarOffset(buffer)}"

    FlaggedScalarOffset:
      doc: Before GFX10, `imm` says that there is a number, and `soe` that there is a register too.
      args: [buffer]
      rules:
        - {when: =imm and soe, syntax: ", {Scalar(soffset)} offset:{ByteOffset(buffer)}"}
        - {when: =imm and offset == 0, syntax: ", 0x0", accept: [""]}
        - {when: =imm, syntax: ", {ByteOffset(buffer)}"}
        - {when: =soe, syntax: ", {Scalar(soffset)}", parse: false}
        - ", {Scalar(offset[6:0])}"

    ScalarOffset:
      doc: From GFX10 there are always both, and a null register or a zero may be left out.
      args: [buffer]
      let: {is_null: =soffset == (124 if since_gfx11 else 125)}
      rules:
        - when: =is_null and offset == 0
          syntax: ", {'0x0' if since_gfx12 else Scalar(soffset)}"
          accept: ["", ", 0", ", null", ", null offset:0"]
        - {when: =is_null, syntax: ", {ByteOffset(buffer)}", accept: [", null offset:{ByteOffset(buffer)}"]}
        - when: =offset == 0
          syntax: ", {Scalar(soffset)}{' offset:0x0' if since_gfx12 else ''}"
          accept: [", {Scalar(soffset)}{'' if since_gfx12 else ' offset:0'}"]
        - ", {Scalar(soffset)} offset:{ByteOffset(buffer)}"

    ScalarPolicy:
      args: [buffer]
      rules:
        - {when: =not since_gfx10, syntax: "{CacheBit(glc, 'glc')}"}
        - {when: =not since_gfx12, syntax: "{CacheBit(glc, 'glc')}{CacheBit(dlc, 'dlc')}"}
        - {when: =not buffer, syntax: "{Flag(scale_offset, 'scale_offset')}{CachePolicy('load')}"}
        - {when: =not scale_offset, syntax: "{CachePolicy('load')}"}

  instructions:
    - for: {each: =ScalarMemoryOperation}
      from: =each
      when: =opcode is not null
      let: {opcode: "=each.opcodes_of[base]", dwords: =each.dwords, buffer: =each.buffer}
      other_names: =names_on(each, lineage)[:-1]
      family: Scalar memory
      signature: =each.signature
      layout: SMEM
      fixed:
        op: =opcode
        imm: =0 if each.access in ["cache", "query"] else null
        glc: &no_policy =0 if base == "gfx11" and each.access != Access.load else null
        dlc: *no_policy
      unshown: ignored
      syntax: =SMEM_SYNTAX[each.access.name]
      attributes:
        memory: =[] if each.access == Access.query else ["SCRATCH" if "flat_scratch" in each.reads else "GLOBAL"]
        counters: =counters_of(["scalar", "translation"], lineage)
      # A bit of the mode turns the prefetches on.
      reads: ="mode" if each.access in ["prefetch", "prefetch_near"] else null
