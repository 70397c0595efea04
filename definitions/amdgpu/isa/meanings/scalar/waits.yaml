# Waiting: for counters of outstanding work, for earlier results, and at barriers.

instruction_set:
  annotations:
    - for: {called: '=doc_scalar_names("s_waitcnt")'}
      name: =called
      doc: >-
        ="Waits until the wave has no work outstanding, as s_wait_idle does, whatever its operand says."
        if since_gfx12 else
        f"Waits until no more than the given numbers of vector memory {'loads' if since_gfx10 else 'accesses'} "
        + "(vmcnt), exports (expcnt), and LDS, GDS, scalar memory and message operations (lgkmcnt) are outstanding."

    - for: {called: '=doc_scalar_names(f"s_waitcnt_{counter}")'}
      name: =called
      doc: =f"Waits until no more {work} ({counter}) are outstanding than the sum of its two operands."
      columns: [counter, work]
      rows:
        - [vmcnt,   vector memory loads]
        - [vscnt,   vector memory stores]
        - [expcnt,  exports]
        - [lgkmcnt, "LDS, GDS, scalar memory and message operations"]

    - for: {called: '=doc_scalar_names(f"s_wait_{counter}")'}
      name: =called
      doc: =f"Waits until no more {work} ({counter}) are outstanding than its operand says."
      columns: [counter, work]
      rows:
        - [loadcnt,   vector memory loads and atomics that return a value]
        - [storecnt,  vector memory stores and atomics that return nothing]
        - [samplecnt, image samples and gathers]
        - [bvhcnt,    BVH ray intersections]
        - [expcnt,    exports and direct or parameter loads from LDS]
        - [dscnt,     LDS operations]
        - [kmcnt,     scalar memory operations and messages]
        - [xcnt,      address translations of memory operations]
        - [asynccnt,  asynchronous copies to or from LDS]
        - [tensorcnt, tensor transfers]

    - for: {access: [load, store], called: '=doc_scalar_names(f"s_wait_{access}cnt_dscnt")'}
      name: =called
      doc: >-
        =f"Waits until at most simm16[13:8] vector memory {access}s and simm16[5:0] LDS operations are outstanding."

    - for: {called: =doc_scalar_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [s_waitcnt_depctr,         "Waits until the counters of pending register reads and writes, such as va_vdst,
                                      are down to the given values, to avoid a hazard between instructions."]
        - [s_delay_alu,              "Hints that up to two coming ALU instructions depend on recent results, so that
                                      they are delayed and other waves can issue meanwhile."]
        - [s_wait_idle,              "Waits until the wave has no work of any kind outstanding."]
        - [s_wait_event,             "Waits for the event that the immediate selects, such as being ready to export."]
        - [s_barrier,                "Waits until every wave of the workgroup has reached a barrier or has ended."]
        - [s_barrier_signal,         "Signals that the wave has arrived at a barrier, and does not wait."]
        - [s_barrier_signal_isfirst, "Signals that the wave has arrived at a barrier, and sets SCC to whether it is the
                                      first to arrive."]
        - [s_barrier_wait,           "Waits until all the member waves of a barrier have signaled it."]
        - [s_barrier_init,           "Initializes a named barrier, with the number of members that m0 gives."]
        - [s_barrier_join,           "Joins a named barrier, which becomes the one that the wave can wait for."]
        - [s_barrier_leave,          "Ends the wave's membership of its named barrier, and sets SCC to whether no
                                      member is left."]
        - [s_get_barrier_state,      "Reads the state of a barrier: whether it is valid, and its counts of members and
                                      of signals."]
        - [s_wakeup_barrier,         "Wakes the sleeping waves that have joined a named barrier."]
