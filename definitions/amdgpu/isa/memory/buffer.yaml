# MUBUF and MTBUF: an access through a buffer's descriptor. accesses.yaml has the instructions that
# MUBUF shares with the flat formats.

classes:
  BufferOperation:
    extends: MemoryOperation
    fields:
      typed: {type: bool, default: '=unstated(name, "tbuffer_")', doc: It names the format of its data itself.}

records:
  - class: BufferOperation
    columns: [name,                    access,         dwords, gfx8, gfx9, gfx90a, gfx940, gfx10, gfx11, gfx12]
    set: {gfx1250: ~}
    rows:
      - [buffer_load_format_d16_hi_x,  load_half,      1,      ~,    0x26, 0x26,   0x26,   0x26,  0x26,  0x26,
         {renamed: {gfx11: buffer_load_d16_hi_format_x}}]
      - [buffer_store_format_d16_hi_x, store,          1,      ~,    0x27, 0x27,   0x27,   0x27,  0x27,  0x27,
         {renamed: {gfx11: buffer_store_d16_hi_format_x}}]
      - [buffer_store_lds_dword,       store_from_lds, 0,      0x3D, 0x3D, 0x3D,   ~,      ~,     ~,     ~]
      - [buffer_load_lds_format_x,     load_to_lds,    0,      ~,    ~,    ~,      ~,      ~,     0x32,  ~,
         {needs: [gfx11-lds-loads]}]
      - [buffer_wbinvl1,               cache,          0,      0x3E, 0x3E, 0x3E,   ~,      ~,     ~,     ~]
      - [buffer_wbinvl1_vol,           cache,          0,      0x3F, 0x3F, 0x3F,   ~,      ~,     ~,     ~]
      - [buffer_wbl2,                  cache_in_scope, 0,      ~,    ~,    0x28,   0x28,   ~,     ~,     ~]
      - [buffer_invl2,                 cache,          0,      ~,    ~,    0x29,   ~,      ~,     ~,     ~]
      - [buffer_inv,                   cache_in_scope, 0,      ~,    ~,    ~,      0x29,   ~,     ~,     ~]
      - [buffer_gl0_inv,               cache,          0,      ~,    ~,    ~,      ~,      0x71,  0x2B,  ~]
      - [buffer_gl1_inv,               cache,          0,      ~,    ~,    ~,      ~,      0x72,  0x2C,  ~]

  - class: BufferOperation
    name: buffer_atomic_pk_add_bf16
    set: {access: atomic, dwords: 1, gfx940: 0x52, gfx12: 0x5A, reads: [mode], needs: [atomic-buffer-pk-add-bf16-inst]}

expand:
  # Loads and stores that convert one to four channels, of 32 or 16 bits.
  converting_accesses:
    class: BufferOperation
    for: {typed: [false, true], d16: [false, true], verb: [load, store], count: [1, 2, 3, 4]}
    let:
      prefix: ="tbuffer" if typed else "buffer"
      channels: ="xyzw"[:count]
      opcode: =(8 if d16 else 0) + (4 if verb == "store" else 0) + count - 1
    name: =f"{prefix}_{verb}_format_{'d16_' if d16 else ''}{channels}"
    set:
      access: =f"{verb}_channels" if d16 else verb
      dwords: =count
      typed: =typed
      to_lds: =verb == "load" and count == 1 and not d16 and not typed
      renamed: '={"gfx11": f"{prefix}_{verb}_d16_format_{channels}"} if d16 else {}'
      gfx8: =opcode
      gfx9: =opcode
      gfx10: =opcode + (0x78 if d16 and not typed else 0)
      gfx11: =opcode
      gfx12: =opcode
      gfx1250: ~

constants:
  BUFFER_SYNTAX:
    load: "{BufferResult(dwords)}, {BufferAddress(typed)}{CachePolicy(hint)}{Flag(tfe, 'tfe')}"
    load_half: "{BufferData(dwords):rw}, {BufferAddress(typed)}{CachePolicy(hint)}{Flag(tfe, 'tfe')}"
    load_channels: "{LoadedChannels(dwords)}, {BufferAddress(typed)}{CachePolicy(hint)}{Flag(tfe, 'tfe')}"
    load_to_lds: "{BufferAddress(typed)}{CachePolicy(hint)}{'' if since_gfx11 else Flag(1, 'lds')}"
    store: "{BufferSource(dwords)}, {BufferAddress(typed)}{CachePolicy(hint)}{StoreStatus}"
    store_channels: "{StoredChannels(dwords)}, {BufferAddress(typed)}{CachePolicy(hint)}{StoreStatus}"
    store_from_lds: >-
      {Descriptor(rsrc, 4)}, {WaveOffset}{Setting(offset, 'offset')}{Flag(1, 'lds')}{CachePolicy(hint)}
    atomic: "{BufferAtomicData(dwords)}, {BufferAddress(typed)}{CachePolicy(hint)}"
    compare_swap: "{BufferSwapData(dwords)}, {BufferAddress(typed)}{CachePolicy(hint)}"
    cache: ""
    cache_in_scope: "{ScopeBits}"
  # By access, the fields that must be 0. Any others that the syntax does not show are ignored.
  BUFFER_ZEROS:
    load_to_lds: [tfe, acc]
    store_from_lds: [tfe, acc, offen, idxen]
    atomic: [tfe]
    compare_swap: [tfe]
    cache: [tfe, acc, offen, idxen, glc, dlc, scc]
    cache_in_scope: [acc, offen, idxen]

instruction_set:
  features:
    atomic-buffer-pk-add-bf16-inst:
      doc: An atomic that adds pairs of bf16 in a buffer.
      revisions: [gfx950, gfx1200, gfx1250, gfx1251]

  layouts:
    MUBUF:
      bytes: 8
      fixed: {31:26: 0b111000}
      fields:
        <<: &buffer
          {offset: 11:0, offen: 12, idxen: 13, glc: 14, vaddr: 39:32, vdata: 47:40, tfe: 55, soffset: 63:56,
           rsrc: {bits: 52:48, scale: 4}}
        op: 24:18
        lds: 16
        slc: 17
      since:
        gfx90a: {fields: {scc: 15, acc: 55}}
        gfx10: {fields: {op: 25:18, dlc: 15, slc: 54}}
        gfx11: {fields: {<<: &gfx11 {slc: 12, dlc: 13, tfe: 53, offen: 54, idxen: 55}, lds: null}}
        gfx12:
          bytes: 12
          fixed: &gfx12_fixed {31:26: 0b110001, 49:48: 0, 95: 0}
          fields:
            <<: &gfx12
              {soffset: 6:0, tfe: 22, vdata: 39:32, rsrc: {bits: 47:43, scale: 4}, scope: 51:50, th: 54:52,
               format: 61:55, offen: 62, idxen: 63, vaddr: 71:64, offset: 94:72, slc: null, dlc: null}
            op: 21:14
        gfx1250: {fields: {nv: 7}, banks: {vdata: =DstBank, vaddr: =Src0Bank}}
    MTBUF:
      bytes: 8
      fixed: {31:26: 0b111010}
      fields: {<<: *buffer, op: 18:15, format: 25:19, slc: 54}
      since:
        gfx90a: {fields: {scc: 53, acc: 55}}
        gfx10: {fields: {op: [53, 18:16], dlc: 15}}
        gfx11: {fields: {<<: *gfx11, op: 18:15}}
        gfx12: {bytes: 12, fixed: {<<: *gfx12_fixed, 21:18: 0b1000}, fields: {<<: *gfx12, op: 17:14}}

  operands:
    BufferData:
      doc: With `tfe`, one more register takes the status of the access.
      args: [dwords]
      syntax: "{Data(vdata, dwords + tfe)}"

    BufferChannels:
      args: [channels]
      syntax: "{BufferData(ceil_div(channels, 2) if since_gfx9 or not has_unpacked_d16_vmem else channels)}"

    BufferResult:
      doc: With `tfe`, an access that fails leaves the data as it was.
      args: [dwords]
      rules: [{when: =tfe, syntax: "{BufferData(dwords):rw}"}, "{BufferData(dwords):w}"]

    LoadedChannels:
      doc: An odd number of packed channels keeps the top half of the last register.
      args: [channels]
      let: {keeps_half: =channels % 2 == 1 and (since_gfx9 or not has_unpacked_d16_vmem)}
      rules:
        - {when: =tfe or keeps_half, syntax: "{BufferChannels(channels):rw}"}
        - "{BufferChannels(channels):w}"

    BufferSource:
      args: [dwords]
      rules: [{when: =tfe, syntax: "{BufferData(dwords):rw}"}, "{BufferData(dwords)}"]

    StoredChannels:
      args: [channels]
      rules: [{when: =tfe, syntax: "{BufferChannels(channels):rw}"}, "{BufferChannels(channels)}"]

    BufferSwapData:
      args: [dwords]
      syntax: "{Data(vdata, 2 * dwords)}{ReturnedToData(dwords) if (th[0] if since_gfx12 else glc) else ''}"

    BufferAtomicData:
      args: [dwords]
      rules:
        - {when: "=th[0] if since_gfx12 else glc", syntax: "{Data(vdata, dwords):rw}"}
        - "{Data(vdata, dwords)}"

    StoreStatus:
      doc: LLVM prints `tfe` on a store, and does not assemble it.
      rules: [{when: =tfe, syntax: " tfe", parse: false}, ""]

    ScopeBits:
      rules: [{when: =since_gfx940, syntax: "{Flag(glc, 'sc0')}{Flag(scc, 'sc1')}"}, ""]

    BufferAddress:
      args: [typed]
      syntax:
        "{IndexAndOffset}, {Descriptor(rsrc, 4)}, {TypedWaveOffset if typed else WaveOffset}\
        {Flag(idxen, 'idxen')}{Flag(offen, 'offen')}{Setting(offset, 'offset')}"

    IndexAndOffset: "{Vector(vaddr, idxen + offen) if idxen or offen else 'off'}"

    WaveOffset: "{Scalar(soffset) if since_gfx12 else ScalarSource(soffset, Type.b32, false)}"

  instructions:
    - for:
        each: =BufferOperation
        to_lds: =[False, True] if each.to_lds else [False]
      from: =each
      when: [=opcode is not null, =not to_lds or has_lds_form]
      let:
        opcode: =each.opcodes_of[base]
        access: =Access.load_to_lds if to_lds else each.access
        with_lds: =access.with_lds
        has_lds_form: =each.to_lds and (since_gfx940 or dwords == 1 and not since_gfx11)
        dwords: =each.dwords
        typed: =each.typed
        hint: =access.hint
        # No atomic of GFX10 has `dlc`.
        zeros: =[*BUFFER_ZEROS.get(access.name, []), *(["dlc"] if hint == "atomic" and base == "gfx10" else [])]
      other_names: =names_on(each, lineage)[:-1]
      family: Buffer
      signature: =each.signature
      layout: ="MTBUF" if typed else "MUBUF"
      fixed: >-
        ={"op": opcode, "tfe" if typed else "lds": int(with_lds and not since_gfx11),
          **{field: 0 for field in zeros}, **refused_cache_bits(each, base)}
      ignored: {format: "=1 if since_gfx12 and not typed else null"}
      unshown: ignored
      syntax: =BUFFER_SYNTAX[access.name]
      needs: ="gfx950-insts" if to_lds and dwords > 1 else null
      reads: [exec, "='m0' if with_lds else null"]
      effects: =access.effects if to_lds else null
      attributes:
        # Until the hardware sets up `flat_scratch`, compiled code reaches its stack through a descriptor.
        memory: >-
          =["GLOBAL", *([] if since_gfx940 or since_gfx11 else ["SCRATCH"]),
            *(["LDS"] if with_lds or has_lds_form else [])]
        counters: =counters_of(each.traffic, lineage)
