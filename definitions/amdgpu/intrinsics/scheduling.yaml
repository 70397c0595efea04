# Barriers and waits, for the hardware and for the compiler's scheduler.
# Transcribed from llvm-tblgen's dump of IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8.

records:
  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      # These emit no instruction. The first operand of the first two is a `SchedGroupMask`.
      - [amdgcn_sched_barrier,       15, yes, [], [i32 imm],                   [barrier]]
      - [amdgcn_sched_group_barrier, 19, yes, [], [i32 imm, i32 imm, i32 imm], [barrier]]
      - [amdgcn_iglp_opt,            19, yes, [], [i32 imm],                   [barrier]]
      - [amdgcn_wave_barrier,        15, yes, [], [],                          [barrier]]

      # Barriers. LLVM 22 names one by an object in shared memory, where LLVM 19 has a number.
      - [amdgcn_s_barrier,                    15, yes, [],    [],            [barrier]]
      - [amdgcn_s_barrier_signal,             19, yes, [],    [i32 imm],     [barrier]]
      - [amdgcn_s_barrier_signal_isfirst,     19, yes, [i1],  [i32 imm],     [barrier]]
      - [amdgcn_s_barrier_wait,               19, yes, [],    [i16 imm],     [barrier]]
      - [amdgcn_s_get_barrier_state,          19, yes, [i32], [i32],         [barrier]]
      - [amdgcn_s_barrier_init,               19, yes, [],    [i32, i32],    [barrier], {until: 19}]
      - [amdgcn_s_barrier_join,               19, yes, [],    [i32],         [barrier], {until: 19}]
      - [amdgcn_s_barrier_leave,              19, yes, [i1],  [],            [barrier], {until: 19}]
      - [amdgcn_s_barrier_signal_var,         19, yes, [],    [i32],         [barrier], {until: 19}]
      - [amdgcn_s_barrier_signal_isfirst_var, 19, yes, [i1],  [i32],         [barrier], {until: 19}]
      - [amdgcn_s_wakeup_barrier,             19, yes, [],    [i32],         [barrier], {until: 19}]
      - [amdgcn_s_barrier_init,               22, yes, [],    [ptr<3>, i32], [barrier]]
      - [amdgcn_s_barrier_join,               22, yes, [],    [ptr<3>],      [barrier]]
      - [amdgcn_s_barrier_leave,              22, yes, [],    [i16 imm],     [barrier]]
      - [amdgcn_s_barrier_signal_var,         22, yes, [],    [ptr<3>, i32], [barrier]]
      - [amdgcn_s_wakeup_barrier,             22, yes, [],    [ptr<3>],      [barrier]]
      - [amdgcn_s_get_named_barrier_state,    22, yes, [i32], [ptr<3>],      [barrier]]
      - [amdgcn_s_cluster_barrier,            22, yes, [],    [],            [barrier]]

      - [amdgcn_ds_atomic_barrier_arrive_rtn_b64,   22, yes, [i64], [ptr<3> nocapture, i64], [WillReturn, Convergent, ArgMemOnly]]
      - [amdgcn_ds_atomic_async_barrier_arrive_b64, 22, yes, [],    [ptr<3>],                [WillReturn, Convergent, InaccessibleMemOrArgMemOnly]]

      # Global wave sync.
      - [amdgcn_ds_gws_init,             15, yes, [], [i32, i32], [wave_sync, WriteMem]]
      - [amdgcn_ds_gws_barrier,          15, yes, [], [i32, i32], [wave_sync]]
      - [amdgcn_ds_gws_sema_br,          15, yes, [], [i32, i32], [wave_sync]]
      - [amdgcn_ds_gws_sema_p,           15, yes, [], [i32],      [wave_sync]]
      - [amdgcn_ds_gws_sema_v,           15, yes, [], [i32],      [wave_sync]]
      - [amdgcn_ds_gws_sema_release_all, 15, yes, [], [i32],      [wave_sync]]

      # Waits.
      - [amdgcn_s_waitcnt,                 15, yes, [], [i32 imm], [ordered]]
      - [amdgcn_s_wait_event_export_ready, 19, yes, [], [],        [NoMem, HasSideEffects, WillReturn]]

  - class: IntrinsicGroup
    columns: [pattern, each, since, clang, results, operands, effects]
    rows:
      - [amdgcn_s_wait_*cnt, [load, store, sample, bvh, exp, ds, km], 19, no,  [], [i16 imm], [ordered]]
      - [amdgcn_s_wait_*cnt, [async, tensor],                         22, yes, [], [i16 imm], [returning, InaccessibleMemOnly]]

enums:
  # The names are those of AMDGPUIGroupLP.cpp, LLVM 19.1.7.
  SchedGroupMask:
    doc: >-
      The classes of instruction that may cross `llvm.amdgcn.sched.barrier`, or that make up the
      group of `llvm.amdgcn.sched.group.barrier`.
    when: =AMDGPU_RELEASE.intrinsics
    prefix: SCHED_
    flags:
      NONE: 0
      ALU: 0x001
      VALU: 0x002
      SALU: 0x004
      MFMA: 0x008
      VMEM: 0x010
      VMEM_READ: 0x020
      VMEM_WRITE: 0x040
      DS: 0x080
      DS_READ: 0x100
      DS_WRITE: 0x200
      TRANS: {value: 0x400, when: =llvm >= 19}  # Until then, part of VALU.
