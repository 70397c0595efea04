# Flat, global and shared memory, and the caches.
# Transcribed from llvm-tblgen's dump of IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8.

records:
  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      # Pointers.
      - [amdgcn_addrspacecast_nonnull, 19, no, [anyptr], [anyptr],                         [speculatable]]
      - [amdgcn_make_buffer_rsrc,      19, no, [ptr<8>], [anyptr readnone, i16, i32, i32], [pure], {until: 19}]
      - [amdgcn_make_buffer_rsrc,      22, no, [anyptr], [anyptr readnone, i16, i64, i32], [pure]]

  - class: IntrinsicGroup
    columns: [pattern, each, since, clang, results, operands, effects]
    rows:
      - [amdgcn_is_*, [private, shared], 15, yes, [i1], [ptr nocapture], [pure], {until: 19}]
      - [amdgcn_is_*, [private, shared], 22, yes, [i1], [ptr],           [pure]]

      # Atomics. Most have given way to `atomicrmw`.
      - [amdgcn_atomic_*, [inc, dec],         15, no, [anyint], [anyptr nocapture, match<0>, i32 imm, i32 imm, i1 imm], [via_pointer], {until: 15}]
      - [amdgcn_ds_*,     [fadd, fmin, fmax], 15, no, [any],    [ptr<3> nocapture, match<0>, i32 imm, i32 imm, i1 imm], [via_pointer], {until: 15}]

      - [amdgcn_flat_atomic_*,        [fadd, fmin, fmax], 15, no, [anyfloat], [anyptr nocapture, anyfloat], [via_pointer], {until: 19}]
      - [amdgcn_global_atomic_*,      [fadd, fmin, fmax], 15, no, [anyfloat], [anyptr nocapture, anyfloat], [via_pointer], {until: 19}]
      - [amdgcn_*_atomic_fadd_v2bf16, [flat, global],     15, no, [v2i16],    [anyptr nocapture, v2i16],    [via_pointer], {until: 19}]
      - [amdgcn_flat_atomic_*_num,    [fmin, fmax],       19, no, [anyfloat], [anyptr nocapture, anyfloat], [via_pointer]]
      - [amdgcn_global_atomic_*_num,  [fmin, fmax],       19, no, [anyfloat], [anyptr nocapture, anyfloat], [via_pointer]]

  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      - [amdgcn_global_atomic_csub,            15, no, [i32], [anyptr nocapture, i32], [via_pointer], {until: 19}]
      - [amdgcn_atomic_cond_sub_u32,           19, no, [i32], [anyptr nocapture, i32], [via_pointer], {until: 19}]
      - [amdgcn_global_atomic_ordered_add_b64, 19, no, [i64], [ptr<1> nocapture, i64], [via_pointer]]

  - class: Intrinsic
    name: amdgcn_ds_fadd_v2bf16
    set:
      until: 15
      builtin: __builtin_amdgcn_ds_atomic_fadd_v2bf16
      results: [v2i16]
      operands: [ptr<3> nocapture, v2i16]
      effects: [via_pointer]

  - class: IntrinsicGroup
    columns: [pattern, each, since, clang, results, operands, effects]
    rows:
      # Counters.
      - [amdgcn_ds_*,            [append, consume], 15, no,  [i32],    [anyptr nocapture, i1 imm],        [via_pointer, Convergent], {until: 19}]
      - [amdgcn_ds_*,            [append, consume], 22, no,  [i32],    [anyptr nocapture align4, i1 imm], [via_pointer, Convergent]]
      - [amdgcn_ds_*_gs_reg_rtn, [add, sub],        15, yes, [anyint], [i32, i32 imm],                    [returning, HasSideEffects]]

      - [amdgcn_ds_ordered_*, [add, swap], 15, no, [i32], [ptr<2> nocapture, i32, i32 imm, i32 imm, i1 imm, i32 imm, i1 imm, i1 imm], [returning]]

      # Loads that transpose a matrix.
      - [amdgcn_global_load_tr_*, [b64, b128],                            19, no, [any], [ptr<1> nocapture], [returning, ReadMem, Convergent], {until: 19}]
      - [amdgcn_global_load_*,    [tr_b64, tr_b128, tr4_b64, tr6_b96],    22, no, [any], [ptr<1> nocapture], [wave_load]]
      - [amdgcn_ds_load_*,        [tr4_b64, tr6_b96, tr8_b64, tr16_b128], 22, no, [any], [ptr<3> nocapture], [wave_load]]
      - [amdgcn_ds_read_*,        [tr4_b64, tr6_b96, tr8_b64, tr16_b64],  22, no, [any], [ptr<3> nocapture], [wave_load]]

      # Loads that watch their address, or that a cluster shares.
      - [amdgcn_flat_load_monitor_*,   [b32, b64, b128], 22, no, [any], [ptr nocapture readonly, i32 imm],         [wave_load]]
      - [amdgcn_global_load_monitor_*, [b32, b64, b128], 22, no, [any], [ptr<1> nocapture readonly, i32 imm],      [wave_load]]
      - [amdgcn_cluster_load_*,        [b32, b64, b128], 22, no, [any], [ptr<1> nocapture readonly, i32 imm, i32], [wave_load]]

  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      # Copies between shared memory and the rest.
      - [amdgcn_global_load_lds, 15, no,  [], [ptr<1> nocapture, ptr<3> nocapture, i32 imm, i32 imm, i32 imm], [returning], {until: 15}]
      - [amdgcn_global_load_lds, 19, yes, [], [ptr<1> nocapture, ptr<3> nocapture, i32 imm, i32 imm, i32 imm], [returning]]

  - class: Intrinsic
    name: amdgcn_load_to_lds
    set:
      since: 22
      results: []
      operands: [anyptr nocapture readonly, ptr<3> nocapture writeonly, i32 imm, i32 imm, i32 imm]
      effects: [via_pointer]

  - class: IntrinsicGroup
    set: {since: 22, clang: yes, each: [b8, b32, b64, b128], results: [], effects: [background]}
    rows:
      - pattern: amdgcn_global_load_async_to_lds_*
        operands: [ptr<1> nocapture readonly, ptr<3> nocapture writeonly, i32 imm, i32 imm]
      - pattern: amdgcn_cluster_load_async_to_lds_*
        operands: [ptr<1> nocapture readonly, ptr<3> nocapture writeonly, i32 imm, i32 imm, i32]
      - pattern: amdgcn_global_store_async_from_lds_*
        operands: [ptr<1> nocapture writeonly, ptr<3> nocapture readonly, i32 imm, i32 imm]

  - class: IntrinsicGroup
    columns: [pattern, each, since, clang, results, operands, effects]
    rows:
      - [amdgcn_tensor_*_lds,    [load_to, store_from], 22, yes, [], [v4i32, v8i32, v4i32, v4i32, i32 imm], [background, Convergent]]
      - [amdgcn_tensor_*_lds_d2, [load_to, store_from], 22, yes, [], [v4i32, v8i32, i32 imm],               [background, Convergent]]

  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      # Caches.
      - [amdgcn_flat_prefetch,      22, yes, [], [ptr nocapture, i32 imm],    [background]]
      - [amdgcn_global_prefetch,    22, yes, [], [ptr<1> nocapture, i32 imm], [background]]
      - [amdgcn_s_prefetch_data,    22, no,  [], [anyptr nocapture, i32],     [background]]
      - [amdgcn_buffer_wbinvl1,     15, yes, [], [],                          [side_effect]]
      - [amdgcn_buffer_wbinvl1_sc,  15, yes, [], [],                          [side_effect]]
      - [amdgcn_buffer_wbinvl1_vol, 15, yes, [], [],                          [side_effect]]
      - [amdgcn_s_dcache_inv,       15, yes, [], [],                          [side_effect]]
      - [amdgcn_s_dcache_inv_vol,   15, yes, [], [],                          [side_effect]]
      - [amdgcn_s_dcache_wb,        15, yes, [], [],                          [ordered]]
      - [amdgcn_s_dcache_wb_vol,    15, yes, [], [],                          [ordered]]

expand:
  cooperative_atomic_intrinsics:
    doc: A group of lanes accesses 128 bytes as one. An ordering and a scope end the operands.
    class: Intrinsic
    for:
      op: [load, store]
      lanes: [8, 16, 32]
    let:
      data: =vector_type(32 // lanes, "i32")
      access: >-
        =["anyptr nocapture readonly"] if op == "load" else ["anyptr nocapture writeonly", data]
    name: =f"amdgcn_cooperative_atomic_{op}_{lanes}x{128 // lanes}B"
    set:
      since: 22
      results: =[data] if op == "load" else []
      operands: =[*access, "i32 imm", "metadata"]
      effects: =[leaf, Convergent, ReadMem if op == "load" else WriteMem]
