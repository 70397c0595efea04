# DS. The docs name the local data share (LDS), though `gds` turns many of these to the global one (GDS).
# A `size`, an `operation` and a `type` are keys of the tables in words.yaml.

instruction_set:
  annotations:
    - for: {called: =doc_memory_names(first)}
      name: =called
      doc: =doc_memory_access(verb, size, "ds") + "."
      columns: [first, verb, size]
      rows:
        - [ds_read_u8,          load,  u8]
        - [ds_read_i8,          load,  i8]
        - [ds_read_u16,         load,  u16]
        - [ds_read_i16,         load,  i16]
        - [ds_read_b32,         load,  b32]
        - [ds_read_b64,         load,  b64]
        - [ds_read_b96,         load,  b96]
        - [ds_read_b128,        load,  b128]
        - [ds_read_u8_d16,      load,  u8_lo]
        - [ds_read_u8_d16_hi,   load,  u8_hi]
        - [ds_read_i8_d16,      load,  i8_lo]
        - [ds_read_i8_d16_hi,   load,  i8_hi]
        - [ds_read_u16_d16,     load,  b16_lo]
        - [ds_read_u16_d16_hi,  load,  b16_hi]
        - [ds_write_b8,         store, b8]
        - [ds_write_b16,        store, b16]
        - [ds_write_b32,        store, b32]
        - [ds_write_b64,        store, b64]
        - [ds_write_b96,        store, b96]
        - [ds_write_b128,       store, b128]
        - [ds_write_b8_d16_hi,  store, b8_hi]
        - [ds_write_b16_d16_hi, store, b16_hi]

    # Two addresses, whose offsets count values, or 64 values each.
    - for: {stride: [1, 64], n: [32, 64], called: =doc_memory_names(first)}
      let:
        first: =f"ds_{stem}2{'st64' if stride == 64 else ''}{rtn}_b{n}"
        step: =stride * n // 8
      name: =called
      doc: >-
        =f"{verb} two {n}-bit values {preposition} {DOC_MEMORY_PLACES.ds}, "
        + f"at addr + {step} * offset0 and addr + {step} * offset1{', and returns the old ones' if rtn else ''}."
      columns: [stem, rtn, verb, preposition]
      rows:
        - [read,   "",   Loads,                        from]
        - [write,  "",   Stores,                       to]
        - [wrxchg, _rtn, Atomically swaps (exchanges), in]

    # Atomics: those that come in two widths, and then the others.
    - for: {operation: =operations, rtn: ["", _rtn], n: [32, 64], called: =doc_memory_names(first)}
      let:
        first: =f"ds_{operation}{rtn}_{type}{n}"
        rest: &rest =DOC_MEMORY_PLACES.ds + (", and returns the old value" if rtn else "")
      name: =called
      doc: =doc_memory_atomic(operation, type, n, rest, "data0", since_gfx12)
      columns: [type, operations]
      rows: &by_type
        - [u, [add, sub, rsub, inc, dec, min, max]]
        - [i, [min, max]]
        - [b, [and, or, xor, mskor, cmpst, cmpstore]]
        - [f, [add, min, max, cmpst, cmpstore]]

    - for: {rtn: ["", _rtn], called: =doc_memory_names(first)}
      let: {first: '=f"ds_{stem}{rtn}_{ending}"', rest: *rest}
      name: =called
      doc: =doc_memory_atomic(operation, type, n, rest, "data0", since_gfx12)
      columns: [stem, ending, operation, type, n]
      rows:
        - [wrxchg,    b32,  swap,      b,       32]
        - [wrxchg,    b64,  swap,      b,       64]
        - [pk_add,    f16,  add,       pk_f16,  32]
        - [pk_add,    bf16, add,       pk_bf16, 32]
        - [wrap,      b32,  wrap,      u,       32]
        - [cond_sub,  u32,  cond_sub,  u,       32]
        - [sub_clamp, u32,  sub_clamp, u,       32]

    # Those that take their data from memory too.
    - for: {operation: =operations, n: [32, 64], called: '=doc_memory_names(f"ds_{operation}_src2_{type}{n}")'}
      name: =called
      doc: >-
        =doc_memory_atomic(operation, type, n, f"{DOC_MEMORY_PLACES.ds} at addr, where other is the value at a second "
                           + "address, which lies at an offset from it", "other", since_gfx12)
      columns: [type, operations]
      rows: *by_type

    - for: {n: [32, 64], called: '=doc_memory_names(f"ds_write_src2_b{n}")'}
      name: =called
      doc: =f"Makes a copy of {n} bits within {DOC_MEMORY_PLACES.ds}, to addr from an address at an offset from it."

    - for: {called: =doc_memory_names(first)}
      name: =called
      doc: >-
        =f"Loads {n} bits for each lane from a matrix of {element}-bit elements in {DOC_MEMORY_PLACES.ds}, "
        + "and transposes the matrix across the lanes."
      columns: [first, n, element]
      rows:
        - [ds_read_b64_tr_b4,  64,  4]
        - [ds_read_b96_tr_b6,  96,  6]
        - [ds_read_b64_tr_b8,  64,  8]
        - [ds_read_b64_tr_b16, 64,  16]
        - [ds_load_tr4_b64,    64,  4]
        - [ds_load_tr6_b96,    96,  6]
        - [ds_load_tr8_b64,    64,  8]
        - [ds_load_tr16_b128,  128, 16]

    # On GFX10 and GFX11, these cannot cross between the halves of a wave64.
    - for: {called: =doc_memory_names(first)}
      let: {reach: '=" within its group of 32 lanes" if since_gfx10 and not since_gfx12 else ""'}
      name: =called
      doc: =f"{start} lane (addr + offset) / 4{reach}, and uses no LDS memory{end}."
      columns: [first, start, end]
      rows:
        - [ds_permute_b32,     "Permutes (shuffles) forward: each lane sends its 32 bits to",
           "; a lane that is sent nothing gets 0"]
        - [ds_bpermute_b32,    "Permutes (shuffles) backward: each lane reads 32 bits from",
           "; an inactive lane gives 0"]
        - [ds_bpermute_fi_b32, "Permutes (shuffles) backward: each lane reads 32 bits from",
           "; an inactive lane gives its value too"]

    - for: {called: =doc_memory_names(first)}
      name: =called
      doc: >-
        =f"Pushes up to {pushed} nodes on a ray's stack in LDS for walking a bounding volume hierarchy (BVH), "
        + f"pops the next {popped} to visit, and updates the stack's address."
      columns: [first, pushed, popped]
      rows:
        - [ds_bvh_stack_rtn_b32,            4, one]
        - [ds_bvh_stack_push8_pop1_rtn_b32, 8, one]
        - [ds_bvh_stack_push8_pop2_rtn_b64, 8, two]

    - for: {called: =doc_memory_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [ds_nop,                "Does nothing, as an instruction of the data share."]
        - [ds_swizzle_b32,        "Swizzles (shuffles) 32-bit values between lanes, in the fixed pattern that the offset
                                   encodes, and uses no LDS memory."]
        - [ds_read_addtid_b32,    "Loads 32 bits from LDS (shared memory), at m0[15:0] + offset + 4 * the lane's ID."]
        - [ds_write_addtid_b32,   "Stores 32 bits to LDS (shared memory), at m0[15:0] + offset + 4 * the lane's ID."]
        - [ds_append,             "Atomically adds the number of active lanes to a counter in the data share, and gives
                                   each lane the old value."]
        - [ds_consume,            "Atomically subtracts the number of active lanes from a counter in the data share,
                                   and gives each lane the old value."]
        - [ds_condxchg32_rtn_b64, "Atomically does two conditional exchanges of adjacent dwords in LDS (shared memory),
                                   and returns both old values: each dword of data0 whose top bit is set is stored,
                                   with that bit cleared."]
        - [ds_atomic_barrier_arrive_rtn_b64,
           "Arrives at a barrier in LDS: atomically subtracts data0 from its pending count, changes its phase if that
            runs out, and returns its old 64-bit state."]
        - [ds_atomic_async_barrier_arrive_b64,
           "Arrives at a barrier in LDS once the wave's earlier asynchronous loads are done: atomically subtracts 1
            from its pending count, and changes its phase if that runs out."]

    # The global data share (GDS), and global wave synchronization (GWS).
    - for: {called: =doc_memory_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [ds_ordered_count,        "Adds to or swaps a counter in GDS, in the order in which the waves were launched,
                                     and returns the old value."]
        - [ds_add_gs_reg_rtn,       "Atomically adds to a streamout register of the geometry shader in GDS, and returns
                                     the old value."]
        - [ds_sub_gs_reg_rtn,       "Atomically subtracts from a streamout register of the geometry shader in GDS, and
                                     returns the old value."]
        - [ds_gws_init,             "Initializes the count of a global wave sync (GWS) barrier or semaphore."]
        - [ds_gws_barrier,          "Waits at a global wave sync (GWS) barrier until enough waves, of any workgroups,
                                     have arrived."]
        - [ds_gws_sema_p,           "Waits until a global wave sync (GWS) semaphore is above 0, and decrements it."]
        - [ds_gws_sema_v,           "Signals a global wave sync (GWS) semaphore, by incrementing it."]
        - [ds_gws_sema_br,          "Signals a global wave sync (GWS) semaphore in bulk, to release the given number of
                                     waves."]
        - [ds_gws_sema_release_all, "Releases all the waves that wait for a global wave sync (GWS) semaphore."]
