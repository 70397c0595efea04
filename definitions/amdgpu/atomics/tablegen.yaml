doc: The read-modify-write operations of LLVM's `atomicrmw`, and what other targets call them.

include: [operations.yaml, types.yaml, counterparts.yaml, instructions.yaml]

outputs:
  atomics:
    doc: Atomic read-modify-write operations, their counterparts and what they compute.
    # The operations refer to image atomics that LLVM 15 lacks.
    when: =AMDGPU_RELEASE.atomics
    tables: [AtomicOps, AtomicInstructions, ImageAtomicOps, AtomicTypes]
    enums: [AtomicOp, AtomicType, AtomicPlace]
    helpers:
      c: [apply.c.jinja]
      python: [apply.py.jinja]
