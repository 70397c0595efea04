# FLAT, GLOBAL and SCRATCH: an address for each lane, in any memory, in global memory or in the lane's
# own. accesses.yaml has the instructions that they share.

classes:
  FlatOperation:
    extends: MemoryOperation
    fields:
      space:
        type: string
        default: ="flat" if unstated(name, "flat_") else "scratch" if unstated(name, "scratch_") else "global"
        doc: Its format, which is `flat`, `global` or `scratch`. Every bundled row states it.

records:
  - class: FlatOperation
    set: {space: flat}
    columns: [name,                 access,   dwords, gfx940, gfx11, gfx12, gfx1250]
    rows:
      - [flat_atomic_add_f32,       atomic,   1,      0x4D,   0x56,  0x56,  0x56, &float {reads: [mode]}]
      - [flat_atomic_pk_add_f16,    atomic,   1,      0x4E,   ~,     0x59,  0x59, *float]
      - [flat_atomic_pk_add_bf16,   atomic,   1,      0x52,   ~,     0x5A,  0x5A, *float]
      - [flat_atomic_sub_clamp_u32, atomic,   1,      ~,      ~,     0x37,  0x37]
      - [flat_prefetch_b8,          prefetch, 0,      ~,      ~,     ~,     0x5D]
      - [flat_load_monitor_b32,     load,     1,      ~,      ~,     ~,     0x70]
      - [flat_load_monitor_b64,     load,     2,      ~,      ~,     ~,     0x71]
      - [flat_load_monitor_b128,    load,     4,      ~,      ~,     ~,     0x72]

  - class: FlatOperation
    set: {space: global}
    columns: [name,                     access,          dwords, gfx940, gfx10, gfx11, gfx12]
    rows:
      - [global_atomic_pk_add_bf16,     atomic,          1,      0x52,   ~,     ~,     0x5A,  *float]
      - [global_atomic_ordered_add_b64, atomic,          2,      ~,      ~,     ~,     0x73,  {gfx1250: ~}]
      - [global_load_dword_addtid,      load_by_lane,    1,      ~,      0x16,  0x28,  0x28,
         {needs: [gfx10-3-insts], renamed: {gfx11: global_load_addtid_b32}}]
      - [global_store_dword_addtid,     store_by_lane,   1,      ~,      0x17,  0x29,  0x29,
         {needs: [gfx10-3-insts], renamed: {gfx11: global_store_addtid_b32}}]
      - [global_load_lds_addtid_b32,    lane_to_lds,     0,      ~,      ~,     0x2A,  ~,
         {needs: [gfx11-lds-loads]}]
      - [global_load_tr_b128,           load_transposed, 4,      ~,      ~,     ~,     0x57,
         {renamed: {gfx1250: global_load_tr16_b128}}]
      - [global_load_tr_b64,            load_transposed, 2,      ~,      ~,     ~,     0x58,
         {renamed: {gfx1250: global_load_tr8_b64}}]
      - [global_inv,                    cache_in_scope,  0,      ~,      ~,     ~,     0x2B]
      - [global_wb,                     cache_in_scope,  0,      ~,      ~,     ~,     0x2C,  &stores {traffic: [store]}]
      - [global_wbinv,                  cache_in_scope,  0,      ~,      ~,     ~,     0x4F,  *stores]

  # m0 has a bit for each register that takes part, and a load keeps the others.
  - class: FlatOperation
    set: {dwords: 32, reads: [exec, m0]}
    columns: [name,           space,   access,     gfx12]
    rows:
      - [global_load_block,   global,  load_block, 0x53]
      - [global_store_block,  global,  store,      0x54]
      - [scratch_load_block,  scratch, load_block, 0x53]
      - [scratch_store_block, scratch, store,      0x54]

  # From CDNA 3, these have opcodes of their own in place of the bit `lds`.
  - class: FlatOperation
    set: {access: load_to_lds, dwords: 0}
    columns: [name,               space,   gfx940]
    rows:
      - [global_load_lds_ubyte,   global,  0x26]
      - [global_load_lds_sbyte,   global,  0x27]
      - [global_load_lds_ushort,  global,  0x28]
      - [global_load_lds_sshort,  global,  0x29]
      - [global_load_lds_dword,   global,  0x2A]
      - [global_load_lds_dwordx3, global,  0x7E,   {needs: [gfx950-insts]}]
      - [global_load_lds_dwordx4, global,  0x7D,   {needs: [gfx950-insts]}]
      - [scratch_load_lds_ubyte,  scratch, 0x26]
      - [scratch_load_lds_sbyte,  scratch, 0x27]
      - [scratch_load_lds_ushort, scratch, 0x28]
      - [scratch_load_lds_sshort, scratch, 0x29]
      - [scratch_load_lds_dword,  scratch, 0x2A]

  - class: FlatOperation
    set: {space: global}
    columns: [name,                access,         dwords, gfx1250]
    rows:
      - [global_prefetch_b8,       prefetch,       0,      0x5D]
      - [global_load_monitor_b32,  load,           1,      0x70]
      - [global_load_monitor_b64,  load,           2,      0x71]
      - [global_load_monitor_b128, load,           4,      0x72]
      - [global_load_tr4_b64,      load,           2,      0x73]
      - [global_load_tr6_b96,      load_unaligned, 3,      0x74]
      - [cluster_load_b32,         load,           1,      0x67,    {reads: [exec, m0]}]
      - [cluster_load_b64,         load,           2,      0x68,    {reads: [exec, m0]}]
      - [cluster_load_b128,        load,           4,      0x69,    {reads: [exec, m0]}]
      - [tensor_save,              save_tensors,   0,      0x6E]
      - [tensor_stop,              stop_tensors,   0,      0x6F]

  - class: FlatOperation
    set: {space: global, dwords: 0, reads: [exec, asynccnt], writes: [asynccnt]}
    columns: [name,                        access,         gfx1250]
    rows:
      - [global_load_async_to_lds_b8,      async_to_lds,   0x5F]
      - [global_load_async_to_lds_b32,     async_to_lds,   0x60]
      - [global_load_async_to_lds_b64,     async_to_lds,   0x61]
      - [global_load_async_to_lds_b128,    async_to_lds,   0x62]
      - [global_store_async_from_lds_b8,   async_from_lds, 0x63]
      - [global_store_async_from_lds_b32,  async_from_lds, 0x64]
      - [global_store_async_from_lds_b64,  async_from_lds, 0x65]
      - [global_store_async_from_lds_b128, async_from_lds, 0x66]
      - [cluster_load_async_to_lds_b8,     async_to_lds,   0x6A, &in_cluster {reads: [exec, asynccnt, m0]}]
      - [cluster_load_async_to_lds_b32,    async_to_lds,   0x6B, *in_cluster]
      - [cluster_load_async_to_lds_b64,    async_to_lds,   0x6C, *in_cluster]
      - [cluster_load_async_to_lds_b128,   async_to_lds,   0x6D, *in_cluster]

constants:
  # The operands before the scalar base. Those of the accesses in FLAT_WHOLE_SYNTAX have none.
  FLAT_OPERANDS:
    load: "{Data(vdst, dwords):w}, {LaneAddress(space)}"
    load_half: "{Data(vdst, dwords):rw}, {LaneAddress(space)}"
    load_block: "{Data(vdst, dwords):rw}, {LaneAddress(space)}"
    load_transposed:
      "{Data(vdst, dwords // 2 if since_gfx12 and not since_gfx1250 and has_wavefrontsize64 else dwords):w},
       {LaneAddress(space)}"
    load_unaligned: "{UnalignedData(vdst, dwords):w}, {LaneAddress(space)}"
    load_to_lds: "{LaneAddress(space)}"
    async_to_lds: "{v(vdst)}, {LaneAddress(space)}"
    prefetch: "{LaneAddress(space)}"
    store: "{LaneAddress(space)}, {Data(vdata, dwords)}"
    async_from_lds: "{LaneAddress(space)}, {v(vdata)}"
    atomic: "{OldValue(dwords)}{LaneAddress(space)}, {Data(vdata, dwords)}"
    compare_swap: "{OldValue(dwords)}{LaneAddress(space)}, {Data(vdata, 2 * dwords)}"
  FLAT_ENDING: "{FlatBase(space, lax)}{FlatOffset(space)}{ScaledOffset(space)}{CachePolicy(hint)}"
  FLAT_WHOLE_SYNTAX:
    load_by_lane: "{v(vdst):w}, {BaseOrOff(2, true)}{Setting(offset, 'offset')}{CachePolicy(hint)}"
    lane_to_lds: "{BaseOrOff(2, true)}{Setting(offset, 'offset')}{CachePolicy(hint)}"
    store_by_lane: "{v(vdata)}, {BaseOrOff(2, true)}{Setting(offset, 'offset')}{CachePolicy(hint)}"
    save_tensors: "{Scalar(saddr, 2)}{Setting(offset, 'offset')}{CachePolicy(hint)}"
    stop_tensors: "{' ' if th or scope or nv else ''}{CachePolicy(hint)}"  # LLVM prints two spaces.
    cache_in_scope: "{CachePolicy(hint)}"
  FLAT_MEMORY: {flat: [GLOBAL, SCRATCH, LDS], global: [GLOBAL], scratch: [SCRATCH]}
  # The `saddr` of an instruction that has no scalar base.
  NO_BASE: >-
    ={"gfx9": 0x7F, "gfx90a": 0x7F, "gfx940": 0x7F, "gfx10": 0x7D,
      **{base: 0x7C for base in ["gfx11", "gfx12", "gfx1250", *LATER_BASES.keys()]}}

instruction_set:
  layouts:
    FLAT:
      bytes: 8
      fixed: {31:26: 0b110111, 15:0: 0, 54:48: 0, 55: 0}
      fields: {op: 24:18, glc: 16, slc: 17, vaddr: 39:32, vdata: 47:40, vdst: 63:56}
      since:
        gfx9: {fields: {seg: 15:14, offset: {bits: 12:0, signed: true}, lds: 13, saddr: 54:48}}
        gfx90a: {fields: {scc: 25, acc: 55}}
        gfx940: {fields: {sve: 13}}
        gfx10: {fields: {offset: {bits: 11:0, signed: true}, dlc: 12}}
        gfx11: {fields: {seg: 17:16, offset: {bits: 12:0, signed: true}, dlc: 13, glc: 14, slc: 15, sve: 55}}
        gfx12:
          bytes: 12
          fixed: {31:26: 0b111011}
          fields:
            {seg: 25:24, op: 21:14, saddr: 6:0, vdst: 39:32, sve: 49, scope: 51:50, th: 54:52, vdata: 62:55,
             vaddr: 71:64, offset: {bits: 95:72, signed: true}, dlc: null}
        gfx1250: {fields: {nv: 7, scale_offset: 48}, banks: {vdst: =DstBank, vaddr: =Src0Bank, vdata: =Src1Bank}}
    SCRATCH: {extends: FLAT}
    GLOBAL: {extends: FLAT}

  operands:
    OldValue:
      doc: What an atomic returns, if a bit of its cache policy asks for that.
      args: [dwords]
      rules:
        - {when: "=th[0] if since_gfx12 else glc", syntax: "{Data(vdst, dwords):w}, "}
        - ""

    LaneAddress:
      doc: A whole address, or an offset from the scalar base.
      args: [space]
      rules:
        - {when: =space == "flat" and not since_gfx1250, syntax: "{Vector(vaddr, 2)}"}
        - {when: =space != "scratch", syntax: "{Vector(vaddr, 2 if saddr == NO_BASE[base] else 1)}"}
        # Scratch has either an offset or a base, until `sve` lets it have both.
        - {when: =since_gfx940 or since_gfx11, syntax: "{v(vaddr) if sve else 'off'}"}
        - "{v(vaddr) if saddr == NO_BASE[base] else 'off'}"

    BaseOrOff:
      doc: The top of exec is no base, unless it is `lax`.
      args: [dwords, lax]
      rules:
        - when: =saddr == NO_BASE[base]
          syntax: "off"
          accept: ["{Null if dwords == 1 and since_gfx11 else null}"]
        # So GFX10.3 says that scratch has neither a base nor an offset.
        - when: =dwords == 1 and base == "gfx10" and saddr == 0x7F and (lax or has_gfx10_3_insts)
          syntax: "off"
        - {when: =saddr + dwords < 128 or lax, syntax: "{Scalar(saddr, dwords)}"}

    FlatBase:
      args: [space, lax]
      rules:
        - {when: =space == "scratch", syntax: ", {BaseOrOff(1, lax)}"}
        - {when: =space == "flat" and not since_gfx1250, syntax: ""}
        - {when: "=space == 'flat' and saddr == NO_BASE[base]", syntax: ""}
        - ", {BaseOrOff(2, lax)}"

    FlatOffset:
      doc: Before GFX12, that of a flat address cannot be negative.
      args: [space]
      rules:
        - {when: =space != "flat" or since_gfx12, syntax: "{Setting(offset, 'offset')}"}
        - {when: =base == "gfx10", syntax: "{null if offset[11] else Setting(offset[10:0], 'offset')}"}
        - "{null if offset[12] else Setting(offset[11:0], 'offset')}"

    ScaledOffset:
      doc: The lane's offset counts values instead of bytes.
      args: [space]
      modifier: true
      rules:
        - {when: =not scale_offset, syntax: ""}
        - {when: "=sve if space == 'scratch' else saddr != NO_BASE[base]", syntax: " scale_offset"}

  instructions:
    - for:
        each: =FlatOperation
        to_lds: =[False, True] if may_go_to_lds else [False]
      from: =each
      when:
        - =opcode is not null and (since_gfx9 or space == "flat")
        - =not (to_lds and (since_gfx940 or since_gfx11))
      let:
        opcode: =each.opcodes_of[base]
        space: =each.space
        dwords: =each.dwords
        may_go_to_lds: =each.to_lds and dwords == 1 and space != "flat"
        access: =Access.load_to_lds if to_lds else each.access
        hint: =access.hint
        # LLVM checks the base of these less closely: it may be exec, and scratch may go without one.
        lax: >-
          =access in ["load_to_lds", "async_to_lds", "async_from_lds", "prefetch"]
          or space == "flat" and hint == "atomic"
        # These two hold for the mnemonic, with the bit `lds` or without.
        with_lds: =each.access.with_lds or may_go_to_lds and not (since_gfx940 or since_gfx11)
        # What may wait for the local data share raises its counter too, unless it is left to run alone.
        shares: =(space == "flat" or with_lds) and ("load" in each.traffic or "store" in each.traffic)
        no_base: =NO_BASE[base] if since_gfx10 else 0
        has_base: =access not in ["cache_in_scope", "stop_tensors"] and (space != "flat" or since_gfx1250)
      other_names: =names_on(each, lineage)[:-1]
      family: Flat memory
      signature: =each.signature
      layout: =space.upper()
      fixed: >-
        ={"op": opcode, "seg": ["flat", "scratch", "global"].index(space), "lds": int(to_lds),
          "saddr": null if has_base else no_base, "sve": null if space == "scratch" else 0,
          "scale_offset": 0 if access.name in FLAT_WHOLE_SYNTAX else null,
          "acc": 0 if access == Access.load_to_lds else null, **refused_cache_bits(each, base)}
      unshown: ignored
      syntax: >-
        =FLAT_WHOLE_SYNTAX[access.name] if access.name in FLAT_WHOLE_SYNTAX
        else FLAT_OPERANDS[access.name] + FLAT_ENDING + ("{Flag(1, 'lds')}" if to_lds else "")
      reads:
        - exec
        - =null if space == "global" else "flat_scratch"
        # On GFX8 it limits a flat address that lies in the local data share.
        - ="m0" if access in ["load_to_lds", "lane_to_lds"] or not since_gfx9 else null
      effects: =access.effects if to_lds else null
      attributes:
        memory: =FLAT_MEMORY[space] + (["LDS"] if with_lds and space != "flat" else [])
        counters: =counters_of(each.traffic + (["share"] if shares else []), lineage)

  aliases:
    - {name: flat_atomic_csub_u32, of: flat_atomic_sub_clamp_u32}
    - when: =since_gfx1250
      columns: [name,               of]
      rows:
        - [global_load_b64_tr_b4,   global_load_tr4_b64]
        - [global_load_b96_tr_b6,   global_load_tr6_b96]
        - [global_load_b64_tr_b8,   global_load_tr8_b64]
        - [global_load_b128_tr_b16, global_load_tr16_b128]
