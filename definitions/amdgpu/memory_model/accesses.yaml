# What LLVM IR can say about a memory access.
# Facts from AtomicOrdering.h, AMDGPUAddrSpace.h and SIMemoryLegalizer.cpp of LLVM 19 and 22.

enums:
  ScopeLevel:
    doc: The threads that an atomic access synchronizes with.
    # From fewest to most. A number never changes, so that of a later level is out of order.
    members:
      singlethread: 0
      wavefront: 1
      workgroup: 2
      cluster: {value: 5, when: =llvm >= 22}
      agent: 3
      system: 4
    prefix: SCOPE_LEVEL_
  Memory:
    doc: Where data lives. LDS belongs to a workgroup, GDS to an agent, and scratch to a thread.
    members: [GLOBAL, SCRATCH, LDS, GDS]
    prefix: MEMORY_

classes:
  SyncScope:
    doc: A `syncscope`. IR writes none for `system`, and "one-as" for `system-one-as`.
    enum: {name: SyncScope, value: position, prefix: SYNC_SCOPE_}
    fields:
      level: ScopeLevel
      one_as: {type: bool, doc: Orders only the address space that is accessed.}
      position:
        type: u8
        value: >-
          =number(level) + 5 * int(one_as) if level <= system else 2 * number(level) + int(one_as)
        doc: The first five levels come first in both forms, and later ones follow in pairs.

  AddressSpace:
    doc: An address space that atomic accesses can use, with its number in IR.
    enum: {name: AddressSpace, value: ir_number, prefix: ADDRESS_SPACE_}
    fields:
      ir_number: u8
      memories: {type: list<Memory>, doc: What its pointers can point into.}
      widest: {type: ScopeLevel, doc: No thread outside this scope can see it.}
      takes_cache_bits:
        type: bool
        value: =GLOBAL in memories or SCRATCH in memories
        doc: The instructions of the two data shares have no cache bits.

  AtomicOrdering:
    doc: A memory ordering, with its number in LLVM.
    enum: {name: AtomicOrdering, value: llvm_number, prefix: ORDERING_}
    fields:
      llvm_number: u8
      acquires: bool
      releases: bool

  MemoryOp:
    doc: An IR instruction that touches or orders memory, and the forms that it can take.
    enum: {name: MemoryOp, prefix: MEMORY_OP_}
    fields:
      orderings: list<AtomicOrdering>
      failure_orderings: {type: list<optional<AtomicOrdering>>, default: [null]}
      uses_of_result: {type: list<optional<bool>>, default: [null]}
      address_spaces: list<optional<AddressSpace>>

expand:
  sync_scopes:
    class: SyncScope
    for: {one_as: [false, true], level: =ScopeLevel}
    name: =scope_name(level, one_as)
    set: {level: =level, one_as: =one_as}

records:
  - class: AddressSpace
    columns: [name, ir_number, memories, widest]
    rows:
      - [flat,    0, [GLOBAL, SCRATCH, LDS], system]
      - [global,  1, [GLOBAL],               system]
      - [region,  2, [GDS],                  agent]
      - [local,   3, [LDS],                  workgroup]
      - [private, 5, [SCRATCH],              singlethread]

  - class: AtomicOrdering
    columns: [name, llvm_number, acquires, releases]
    rows:
      - [not_atomic, 0, false, false]
      - [unordered,  1, false, false]
      - [monotonic,  2, false, false]
      - [acquire,    4, true,  false]
      - [release,    5, false, true]
      - [acq_rel,    6, true,  true]
      - [seq_cst,    7, true,  true]

  # llc has no instruction to load from or store to a region.
  - class: MemoryOp
    set: {address_spaces: [flat, global, local, private]}
    columns: [name, orderings]
    rows:
      - [load,  [not_atomic, unordered, monotonic, acquire, seq_cst]]
      - [store, [not_atomic, unordered, monotonic, release, seq_cst]]

  # A private read-modify-write becomes a plain load and store.
  - class: MemoryOp
    set:
      orderings: [monotonic, acquire, release, acq_rel, seq_cst]
      uses_of_result: [false, true]
      address_spaces: [flat, global, region, local]
    columns: [name]
    rows:
      - [atomicrmw]
      - [cmpxchg, {failure_orderings: [monotonic, acquire, seq_cst]}]

  - class: MemoryOp
    name: fence
    set: {orderings: [acquire, release, acq_rel, seq_cst], address_spaces: [null]}

functions:
  scope_name:
    args: [level, one_as]
    value: =f"{level}-one-as" if one_as else str(level)

  EffectiveScope:
    doc: >-
      The narrowest scope that needs the same from the caches. An address space limits the scope to
      the threads that can see it, and a wavefront needs no more than a single thread.
    args: {addrspace: optional<AddressSpace>, scope: optional<SyncScope>}
    returns: {effective_scope: optional<SyncScope>}
    lookup: getEffectiveScope
    filter: =AMDGPU_RELEASE.memory_model
    let:
      levels: =list(ScopeLevel)
      limited: =addrspace is not null and levels.index(addrspace.widest) < levels.index(scope.level)
      level: =addrspace.widest if limited else scope.level
    rules:
      - {when: =scope is null, value: {effective_scope: null}}
      - {when: =level <= wavefront, value: {effective_scope: singlethread}}
      - {value: {effective_scope: "=scope_name(level, scope.one_as)"}}

  EffectiveAccess:
    doc: >-
      The operation and ordering that the caches must provide. A `cmpxchg` is an `atomicrmw` that is
      as strong as both of its orderings. Where none is, it stays a `cmpxchg`, which starts as
      seq_cst and ends as acquire.
    args:
      op: MemoryOp
      ordering: {type: AtomicOrdering, in: =op.orderings}
      failure_ordering: {type: optional<AtomicOrdering>, in: =op.failure_orderings}
    returns: {effective_op: MemoryOp, effective_ordering: AtomicOrdering}
    lookup: getEffectiveAccess
    filter: =AMDGPU_RELEASE.memory_model
    rules:
      - when: =op != cmpxchg
        value: {effective_op: =op, effective_ordering: =ordering}
      - when:
          - =AMDGPU_RELEASE.cmpxchg_waits_as_on_success
          - =failure_ordering == seq_cst and not ordering.releases
        value: {effective_op: cmpxchg, effective_ordering: acquire}
      - when: =ordering == release and failure_ordering == acquire
        value: {effective_op: atomicrmw, effective_ordering: acq_rel}
      - value: {effective_op: atomicrmw, effective_ordering: "=max(ordering, failure_ordering)"}
