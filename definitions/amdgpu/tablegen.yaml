format: 1
doc: AMDGPU instructions, intrinsics, atomic operations and the memory model, as in LLVM.

include: [releases.yaml, processors, mimg, encodings, intrinsics, atomics, memory_model]

instruction_set:
  name: amdgpu
  when: =llvm >= 22
  include: [isa]
