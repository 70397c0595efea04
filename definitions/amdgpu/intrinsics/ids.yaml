# Where a thread is in the grid, and what its kernel was given.
# Transcribed from llvm-tblgen's dump of IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8.

records:
  - class: IntrinsicGroup
    columns: [pattern, each, since, clang, results, operands, effects]
    rows:
      - [amdgcn_workitem_id_*,              [x, y, z], 15, no,  [i32 noundef],         [], [speculatable], {until: 19}]
      - [amdgcn_workitem_id_*,              [x, y, z], 22, yes, [i32 noundef 0..1023], [], [speculatable]]
      - [amdgcn_workgroup_id_*,             [x, y, z], 15, yes, [i32 noundef],         [], [speculatable]]
      - [amdgcn_cluster_id_*,               [x, y, z], 22, yes, [i32 noundef],         [], [speculatable]]
      - [amdgcn_cluster_workgroup_id_*,     [x, y, z], 22, yes, [i32 noundef],         [], [speculatable]]
      - [amdgcn_cluster_workgroup_max_id_*, [x, y, z], 22, yes, [i32 noundef],         [], [speculatable]]

  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      - [amdgcn_cluster_workgroup_flat_id,     22, yes, [i32],                           [], [NoMem, Speculatable]]
      - [amdgcn_cluster_workgroup_max_flat_id, 22, yes, [i32],                           [], [NoMem, Speculatable]]
      - [amdgcn_dispatch_id,                   15, yes, [i64 noundef],                   [], [speculatable]]
      - [amdgcn_wave_id,                       19, no,  [i32 noundef],                   [], [speculatable]]
      - [amdgcn_s_get_waveid_in_workgroup,     15, yes, [i32 noundef],                   [], [ordered]]
      - [amdgcn_wavefrontsize,                 15, yes, [i32 noundef 32..64],            [], [speculatable]]

      # Pointers into constant memory.
      - [amdgcn_dispatch_ptr,                  15, no,  [ptr<4> align4 noundef nonnull], [], [speculatable]]
      - [amdgcn_queue_ptr,                     15, yes, [ptr<4> align4 noundef nonnull], [], [speculatable]]
      - [amdgcn_kernarg_segment_ptr,           15, yes, [ptr<4> align4 noundef],         [], [speculatable]]
      - [amdgcn_implicitarg_ptr,               15, yes, [ptr<4> align4 noundef],         [], [speculatable]]
      - [amdgcn_implicit_buffer_ptr,           15, yes, [ptr<4> align4 noundef],         [], [speculatable]]

      # Known once the kernel is linked or loaded.
      - [amdgcn_groupstaticsize, 15, yes, [i32 noundef], [],         [speculatable]]
      - [amdgcn_lds_kernel_id,   15, no,  [i32 noundef], [],         [speculatable]]
      - [amdgcn_s_getpc,         15, yes, [i64 noundef], [],         [speculatable]]
      - [amdgcn_reloc_constant,  15, no,  [i32],         [metadata], [speculatable]]
