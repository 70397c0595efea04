# The memory model of LLVM 19.1.7, whatever `llvm` is set to.

include: [accesses.yaml, caches.yaml, rules.yaml]

functions:
  address_spaces_of:
    args: [model, op]
    value: =[space for space in op.address_spaces if space is null or space in model.address_spaces]

  effective_scopes_of:
    args: [addrspace]
    value: =unique([EffectiveScope(addrspace, scope).effective_scope for scope in SyncScope])

  CacheSequence:
    doc: What a cache model needs for an effective access at an effective scope.
    args:
      model: CacheModel
      op: {type: MemoryOp, in: "=[op for op in MemoryOp if op != cmpxchg]"}
      addrspace: {type: optional<AddressSpace>, in: "=address_spaces_of(model, op)"}
      ordering: &ordering {type: AtomicOrdering, in: =op.orderings}
      scope:
        type: optional<SyncScope>
        in: =[null] if ordering == not_atomic else effective_scopes_of(addrspace)
      returns: &returns {type: optional<bool>, in: =op.uses_of_result}
      volatile: &unless_atomic {type: bool, in: =settings(ordering == not_atomic)}
      nontemporal: *unless_atomic
    returns: &sequence {cache_bits: list<string>, before: list<string>, after: list<string>}
    lookup: getCacheSequence
    row: MemorySequence
    rules:
      - when: =op == fence
        value: =fence_sequence(model, ordering, scope)
      - when: =ordering == not_atomic
        value: =plain_sequence(model, op, addrspace, volatile, nontemporal)
      - value: =atomic_sequence(model, op, addrspace, ordering, scope, returns)

  # The outputs get this from the helpers, which chain the same four lookups.
  MemoryModel:
    doc: The cache bits of a memory access, and the steps that go before and after it.
    args:
      cpu: {type: Processor, in: =MODELLED_PROCESSORS}
      tgsplit: {type: bool, in: =settings(cpu.tgsplit)}
      cumode: {type: bool, in: =settings(cpu.cumode)}
      op: MemoryOp
      addrspace: {type: optional<AddressSpace>, in: "=address_spaces_of(model, op)"}
      ordering: *ordering
      failure_ordering: {type: optional<AtomicOrdering>, in: =op.failure_orderings}
      scope: {type: optional<SyncScope>, in: "=[null] if ordering == not_atomic else SyncScope"}
      returns: *returns
      volatile: *unless_atomic
      nontemporal: *unless_atomic
    returns: *sequence
    revision: cpu
    group: op
    export: false
    let:
      model: =CacheModelOf(cpu, tgsplit, cumode)
      access: =EffectiveAccess(op, ordering, failure_ordering)
      effective_op: =access.effective_op
      effective_ordering: =access.effective_ordering
      effective_scope: =EffectiveScope(addrspace, scope).effective_scope
    value: >-
      =CacheSequence(model, effective_op, addrspace, effective_ordering, effective_scope,
                     returns, volatile, nontemporal)

outputs:
  memory_model:
    doc: The cache bits, waits and cache instructions that each memory access needs.
    tables: [CacheModelOf, EffectiveAccess, EffectiveScope, CacheSequence]
    enums: [MemoryOp, AddressSpace, AtomicOrdering, SyncScope, CacheModel]
    helpers: {c: [helpers.c.jinja], python: [helpers.py.jinja]}
