# What a profiler or a scheduler asks of an instruction: its family, the memories that it touches and
# the counters that it raises. Each memory format's file states the last two for its instructions.

enums:
  MemorySpace:
    doc: >-
      What an instruction reads or writes besides registers. `GLOBAL` takes in buffers, images,
      constants and their caches, `GDS` the counters and semaphores beside it, and `EXPORT` is the
      graphics pipeline's buffers.
    flags: [GLOBAL, SCRATCH, LDS, GDS, EXPORT]
  WaitCounter:
    doc: A count of outstanding work, which `s_waitcnt` or one of its kin waits for.
    flags:
      [vmcnt, vscnt, lgkmcnt, expcnt, loadcnt, storecnt, dscnt, kmcnt, samplecnt, bvhcnt, xcnt, asynccnt,
       tensorcnt]

constants:
  # For each kind of traffic, the counter that it raises from a base on.
  TRAFFIC_COUNTERS:
    load:        {gfx6: vmcnt, gfx12: loadcnt}
    store:       {gfx6: vmcnt, gfx10: vscnt, gfx12: storecnt}
    sample:      {gfx6: vmcnt, gfx12: samplecnt}
    ray:         {gfx6: vmcnt, gfx12: bvhcnt}
    share:       {gfx6: lgkmcnt, gfx12: dscnt}
    scalar:      {gfx6: lgkmcnt, gfx12: kmcnt}   # Messages too.
    export:      {gfx6: expcnt}                  # And all else whose registers are used after it has issued.
    translation: {gfx1250: xcnt}                 # Until its address is translated, it may be tried again.
    async:       {gfx1250: asynccnt}
    tensor:      {gfx1250: tensorcnt}

  # The families that work in registers alone, but for the annotations below.
  REGISTER_FAMILIES:
    [Control flow, Wave control, Synchronization, Scalar arithmetic, Scalar bits, Scalar compare, Scalar float,
     Scalar move, Vector bits, Vector compare, Vector conversion, Vector float, Vector integer, Vector lanes,
     Vector move, Vector scaled conversion, Vector transcendental, Packed arithmetic, Dot product, Matrix,
     Dual issue, Interpolation]

functions:
  counters_of:
    doc: The counters that some kinds of traffic raise on a base.
    args: [traffic, lineage]
    value: >-
      =unique([counter for kind in traffic
               for counter in [TRAFFIC_COUNTERS[kind][b] for b in lineage if b in TRAFFIC_COUNTERS[kind]][-1:]])

instruction_set:
  attributes:
    family: {type: string, doc: "Its group, such as `Vector float` or `Data share`."}
    memory:
      type: optional<MemorySpace>
      default: &nothing =[] if family in REGISTER_FAMILIES else null
      doc: >-
        Every memory that it may touch, whatever its address and its modifiers, such as `gds` and `lds`;
        null if that is not known. A source `src_lds_direct` does not count.
    counters:
      type: optional<WaitCounter>
      default: *nothing
      doc: >-
        Every counter that it may raise, whatever its modifiers; null if that is not known. So an atomic
        has the counter of a load, for when it returns a value, and that of a store.

  annotations:
    - for: {each: =Interpolation}
      when: =each[base] is not null
      name: =names_on(each, lineage)[-1]
      attributes: {memory: [LDS]}
    # Each sends a message to another unit.
    - columns: [name]
      rows:
        - [s_sendmsg]
        - [s_sendmsghalt]
        - [s_sendmsg_rtn_b32]
        - [s_sendmsg_rtn_b64]
        - [s_barrier_signal_isfirst]
        - [s_barrier_leave]
        - [s_get_barrier_state]
      attributes: {counters: '=counters_of(["scalar"], lineage)'}
