format: 1
doc: AMDGPU image instructions, intrinsics, atomic operations and the memory model, as in LLVM.

parameters:
  llvm:
    values: [9, 15, 19, 22]
    default: 22
    doc: The LLVM release whose tables to reproduce.

include: [processors, mimg, encodings, intrinsics, atomics, memory_model]
