# What an access needs from the caches. Each rule gives a list of cache bits or of steps.
# Facts from SIMemoryLegalizer.cpp of LLVM 19.1.7 and 22.1.8.

functions:
  reach:
    doc: The hardware that the threads of a scope can be on.
    args: [model, level]
    rules:
      - {when: =level == system, value: =CacheReach.SYSTEM}
      - {when: =level == agent, value: =CacheReach.AGENT}
      - {when: =level == "cluster", value: =model.control.cluster_reach}
      - {when: =level == workgroup, value: =model.workgroup_reach}
      - {value: =CacheReach.WAVE}

  for_caches:
    doc: A cache control's entry for a scope. Only global memory needs coherent caches.
    args: [entries, model, level, memories]
    value: =entries.get(reach(model, level), []) if GLOBAL in memories else []

  amdgpu_wait_step:
    args: [counters]
    value: =["wait " + " ".join(counters)] if counters else []

  amdgpu_joined_steps:
    doc: One list of steps after another. Two waits that meet are one step.
    args: [first, second]
    rules:
      - when: =len([step for step in first[-1:] + second[:1] if step.startswith("wait ")]) == 2
        value: =[*first[:-1], first[-1] + second[0].removeprefix("wait"), *second[1:]]
      - value: =first + second

  amdgpu_ordered_wait:
    doc: >-
      The steps that let earlier `traffic` to `memories` finish, for an ordering that `releases` or
      not. Most compute units keep their own vector accesses in order. So does a data share, which
      needs a wait only for an order `across` address spaces. With tgsplit there is no LDS.
    args: [model, level, memories, traffic, across, releases]
    let:
      control: =model.control
      within_cu: =control.release_waits_within_cu if releases else control.waits_within_cu
      vector: >-
        =(GLOBAL in memories or SCRATCH in memories)
        and reach(model, level) >= (CU if within_cu else CUS)
      lds: =LDS in memories and level >= workgroup and not model.tgsplit
      gds: =GDS in memories and reach(model, level) >= (CUS if model.tgsplit else AGENT)
      pending: =(traffic if vector else []) + ([SHARED] if across and (lds or gds) else [])
      counters: >-
        =[counter for counter, counted in control.counters.items()
          if any([kind in pending for kind in counted])]
      late: =[counter for counter in counters if counter in control.counters_after_direct_lds]
      early: =[counter for counter in counters if counter not in late]
    rules:
      - when: =releases and lds and level == workgroup and len(control.direct_lds_wait) > 0
        value: =amdgpu_wait_step(early) + control.direct_lds_wait + amdgpu_wait_step(late)
      - value: =amdgpu_wait_step(counters)

  wait:
    doc: The same, where nothing is released.
    args: [model, level, memories, traffic, across]
    value: =amdgpu_ordered_wait(model, level, memories, traffic, across, false)

  cache_bypass:
    doc: The bits that take an atomic access past every cache that its scope does not share.
    args: [model, op, level, memories]
    let:
      control: =model.control
      entries:
        load: =control.load_bypass
        store: =control.store_bypass
        atomicrmw: =control.rmw_bypass
        cmpxchg: =control.rmw_bypass
    value: =for_caches(entries[op], model, level, memories)

  drain:
    doc: Every earlier access finishes, as a release needs.
    args: [model, level, memories, across]
    value: =amdgpu_ordered_wait(model, level, memories, [LOADS, IMAGE_READS, STORES], across, true)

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
      single: =control.before_single_access if addrspace.takes_cache_bits else []
      before_store: >-
        =control.before_volatile_store if addrspace.takes_cache_bits
        else control.before_volatile_lds_store
      traffic: =[LOADS, IMAGE_READS] if op == load else [STORES]
      finish: =wait(model, ScopeLevel.system, addrspace.memories, traffic, false)
    value:
      cache_bits: =access_bits(model, op, addrspace, bits)
      before: =amdgpu_joined_steps(single, before_store if op == store else []) if volatile else []
      after: =finish if volatile else []

  fence_sequence:
    doc: Even an acquire fence waits for stores, since an atomic without a result counts as one.
    args: [model, ordering, scope]
    let:
      level: =scope.level
      memories: =list(Memory)
      across: =not scope.one_as
      first: >-
        =release_steps(model, level, memories, across) if ordering.releases
        else wait(model, level, memories, [LOADS, STORES], across)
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
      # A cmpxchg gets here only if it may fail as seq_cst: see EffectiveAccess.
      starts_as: =seq_cst if op == cmpxchg else ordering
      bypass: =[] if ordering == unordered else cache_bypass(model, op, level, addrspace.memories)
      writes_vector: =op != load and addrspace.takes_cache_bits
      single: =model.control.before_single_access if writes_vector else []
      traffic: =[LOADS if op == load or returns else STORES]
    value:
      cache_bits: =access_bits(model, op, addrspace, bypass)
      before: =amdgpu_joined_steps(atomic_before(model, op, starts_as, level, ordered, across), single)
      after: >-
        =amdgpu_ordered_wait(model, level, addrspace.memories, traffic, across, ordering.releases)
        + acquire_steps(model, level, ordered)
        if ordering.acquires and op != store else []
