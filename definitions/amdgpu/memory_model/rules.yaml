# What an access needs from the caches. Each rule gives a list of cache bits or of steps.
# Facts from SIMemoryLegalizer.cpp of LLVM 19.1.7.

functions:
  reach:
    doc: The hardware that the threads of a scope can be on.
    args: [model, level]
    rules:
      - {when: =level == system, value: =CacheReach.SYSTEM}
      - {when: =level == agent, value: =CacheReach.AGENT}
      - {when: =level == workgroup, value: =model.workgroup_reach}
      - {value: =CacheReach.WAVE}

  for_caches:
    doc: A cache control's entry for a scope. Only global memory needs coherent caches.
    args: [entries, model, level, memories]
    value: =entries.get(reach(model, level), []) if GLOBAL in memories else []

  wait:
    doc: >-
      The step that lets earlier `traffic` to `memories` finish. One compute unit keeps its own
      vector accesses in order. So does a data share, which needs a wait only for an order `across`
      address spaces. With tgsplit there is no LDS.
    args: [model, level, memories, traffic, across]
    let:
      vector: =(GLOBAL in memories or SCRATCH in memories) and reach(model, level) >= CUS
      lds: =LDS in memories and level >= workgroup and not model.tgsplit
      gds: =GDS in memories and level >= (workgroup if model.tgsplit else agent)
      pending: =(traffic if vector else []) + ([SHARED] if across and (lds or gds) else [])
      counters: >-
        =[counter for counter, counted in model.control.counters.items()
          if any([kind in pending for kind in counted])]
    value: =["wait " + " ".join(counters)] if counters else []

  cache_bypass:
    doc: The bits that take an atomic access past every cache that its scope does not share.
    args: [model, op, level, memories]
    let:
      control: =model.control
      entries:
        load: =control.load_bypass
        store: =control.store_bypass
        atomicrmw: =control.rmw_bypass
    value: =for_caches(entries[op], model, level, memories)

  drain:
    doc: Every earlier load and store finishes.
    args: [model, level, memories, across]
    value: =wait(model, level, memories, [LOADS, STORES], across)

  release_steps:
    doc: Earlier writes become visible to the scope.
    args: [model, level, memories, across]
    value: >-
      =for_caches(model.control.write_back, model, level, memories)
      + drain(model, level, memories, across)

  acquire_steps:
    doc: Later reads see what the scope has written.
    args: [model, level, memories]
    value: =for_caches(model.control.invalidate, model, level, memories)

  access_bits:
    doc: The `wanted` bits as the instruction gets them, with those that the processor forces.
    args: [model, op, addrspace, wanted]
    rules:
      - {when: =not addrspace.takes_cache_bits, value: []}
      - when: =op == store and model.force_store_sc0_sc1
        value: =unique(["sc0", "sc1"] + wanted)
      - {value: =wanted}

  plain_sequence:
    doc: A volatile access bypasses the caches and finishes before the next one starts.
    args: [model, op, addrspace, volatile, nontemporal]
    let:
      control: =model.control
      streams: =nontemporal and not (volatile and control.volatile_hides_nontemporal)
      bits: >-
        =(control.nontemporal_bits[op] if streams else [])
        + (control.volatile_bits.get(op, []) if volatile else [])
      traffic: =[LOADS if op == load else STORES]
      finish: =wait(model, ScopeLevel.system, addrspace.memories, traffic, false)
    value:
      cache_bits: =access_bits(model, op, addrspace, bits)
      before: =control.before_volatile_store if volatile and op == store else []
      after: =finish if volatile else []

  fence_sequence:
    doc: Even an acquire fence drains stores, since an atomic without a result counts as one.
    args: [model, ordering, scope]
    let:
      level: =scope.level
      memories: =list(Memory)
      across: =not scope.one_as
      first: >-
        =release_steps(model, level, memories, across) if ordering.releases
        else drain(model, level, memories, across)
    value:
      cache_bits: []
      before: =first + (acquire_steps(model, level, memories) if ordering.acquires else [])
      after: []

  atomic_before:
    doc: A seq_cst load has nothing to release, but may not overtake earlier accesses.
    args: [model, op, ordering, level, ordered, across]
    rules:
      - {when: =not ordering.releases, value: []}
      - {when: =op == load, value: "=drain(model, level, ordered, across)"}
      - {value: "=release_steps(model, level, ordered, across)"}

  atomic_sequence:
    doc: An acquire waits for the access itself, which counts as a store if it has no result.
    args: [model, op, addrspace, ordering, scope, returns]
    let:
      level: =scope.level
      ordered: =addrspace.memories if scope.one_as else list(Memory)
      across: =not scope.one_as
      bypass: =[] if ordering == unordered else cache_bypass(model, op, level, addrspace.memories)
      traffic: =[LOADS if op == load or returns else STORES]
    value:
      cache_bits: =access_bits(model, op, addrspace, bypass)
      before: =atomic_before(model, op, ordering, level, ordered, across)
      after: >-
        =wait(model, level, addrspace.memories, traffic, across)
        + acquire_steps(model, level, ordered)
        if ordering.acquires and op != store else []
