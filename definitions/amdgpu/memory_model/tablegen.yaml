# The memory model of LLVM 19.1.7 and 22.1.8. For earlier releases every lookup is a miss.

include: [accesses.yaml, caches.yaml, controls.yaml, rules.yaml]

functions:
  address_spaces_of:
    args: [model, op]
    value: =[space for space in op.address_spaces if space is null or space in model.address_spaces]

  amdgpu_effective_orderings_of:
    args: [op]
    let:
      accesses: >-
        =[EffectiveAccess(op, ordering, failure)
          for ordering in op.orderings for failure in op.failure_orderings]
    value: =unique([access.effective_ordering for access in accesses if access.effective_op == op])

  effective_scopes_of:
    args: [addrspace]
    value: =unique([EffectiveScope(addrspace, scope).effective_scope for scope in SyncScope])

  AmdgpuEffectiveAddressSpace:
    doc: The address space that an access is made in. A scope that the model lacks is a miss.
    args:
      model: CacheModel
      op: MemoryOp
      addrspace: {type: optional<AddressSpace>, in: "=address_spaces_of(model, op)"}
      scope: {type: optional<SyncScope>, in: "=[null, *model.scopes]"}
    returns: {effective_addrspace: optional<AddressSpace>}
    lookup: getEffectiveAddressSpace
    filter: =AMDGPU_RELEASE.memory_model
    let:
      private_atomic: =addrspace == private and scope is not null
      as_flat: =private_atomic and model.control.private_atomics_are_flat
    value: {effective_addrspace: =flat if as_flat else addrspace}

  amdgpu_cache_sequence_scopes:
    doc: The effective scopes of the atomic accesses that stay in an address space.
    args: [model, op, addrspace]
    value: >-
      =[scope for scope in effective_scopes_of(addrspace) if scope in model.scopes
        and AmdgpuEffectiveAddressSpace(model, op, addrspace, scope).effective_addrspace == addrspace]

  CacheSequence:
    doc: What a cache model needs for an effective access at an effective scope.
    args:
      model: CacheModel
      op: MemoryOp
      addrspace: {type: optional<AddressSpace>, in: "=address_spaces_of(model, op)"}
      ordering: {type: AtomicOrdering, in: =amdgpu_effective_orderings_of(op)}
      scope:
        type: optional<SyncScope>
        in: =[null] if ordering == not_atomic else amdgpu_cache_sequence_scopes(model, op, addrspace)
      returns: &returns {type: optional<bool>, in: =op.uses_of_result}
      volatile: &unless_atomic {type: bool, in: =settings(ordering == not_atomic)}
      nontemporal: *unless_atomic
    returns: &sequence {cache_bits: list<string>, before: list<string>, after: list<string>}
    lookup: getCacheSequence
    filter: =AMDGPU_RELEASE.memory_model
    row: MemorySequence
    rules:
      - when: =op == fence
        value: =fence_sequence(model, ordering, scope)
      - when: =ordering == not_atomic
        value: =plain_sequence(model, op, addrspace, volatile, nontemporal)
      - value: =atomic_sequence(model, op, addrspace, ordering, scope, returns)

  # The outputs get this from the helpers, which chain the same five lookups.
  MemoryModel:
    doc: The cache bits of a memory access, and the steps that go before and after it.
    args:
      cpu: {type: Processor, in: =MODELLED_PROCESSORS}
      tgsplit: {type: bool, in: =settings(cpu.tgsplit)}
      cumode: {type: bool, in: =settings(cpu.cumode)}
      op: MemoryOp
      addrspace: {type: optional<AddressSpace>, in: "=address_spaces_of(model, op)"}
      ordering: {type: AtomicOrdering, in: =op.orderings}
      failure_ordering: {type: optional<AtomicOrdering>, in: =op.failure_orderings}
      scope: {type: optional<SyncScope>, in: "=[null] if ordering == not_atomic else model.scopes"}
      returns: *returns
      volatile: *unless_atomic
      nontemporal: *unless_atomic
    returns: *sequence
    revision: cpu
    covers: =MODELLED_PROCESSORS
    group: op
    export: false
    let:
      model: =CacheModelOf(cpu, tgsplit, cumode)
      access: =EffectiveAccess(op, ordering, failure_ordering)
      space: =AmdgpuEffectiveAddressSpace(model, op, addrspace, scope).effective_addrspace
      effective_scope: =EffectiveScope(space, scope).effective_scope
    value: >-
      =CacheSequence(model, access.effective_op, space, access.effective_ordering, effective_scope,
                     returns, volatile, nontemporal)

outputs:
  memory_model:
    doc: The cache bits, waits and cache instructions that each memory access needs.
    tables: [CacheModelOf, EffectiveAccess, AmdgpuEffectiveAddressSpace, EffectiveScope, CacheSequence]
    enums: [MemoryOp, AddressSpace, AtomicOrdering, SyncScope, CacheModel]
    helpers: {c: [helpers.c.jinja], python: [helpers.py.jinja]}
