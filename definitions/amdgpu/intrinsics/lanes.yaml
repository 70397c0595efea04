# Operations across the lanes of a wave.
# Transcribed from llvm-tblgen's dump of IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8.

records:
  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      # Masks of lanes.
      - [amdgcn_ballot,         15, no,  [anyint], [i1],                          [cross_lane, defined]]
      - [amdgcn_inverse_ballot, 19, no,  [i1],     [anyint],                      [returning, NoMem, defined, convergent_since_22]]
      - [amdgcn_icmp,           15, no,  [anyint], [anyint, match<1>, i32 imm],   [cross_lane]]
      - [amdgcn_fcmp,           15, no,  [anyint], [anyfloat, match<1>, i32 imm], [cross_lane]]
      - [amdgcn_wqm_vote,       15, no,  [i1],     [i1],                          [cross_lane]]
      - [amdgcn_mbcnt_lo,       15, yes, [i32],    [i32, i32],                    [no_memory, defined]]
      - [amdgcn_mbcnt_hi,       15, yes, [i32],    [i32, i32],                    [no_memory, defined]]
      - [amdgcn_s_bitreplicate, 19, no,  [i64],    [i32],                         [wave_wide]]
      - [amdgcn_s_quadmask,     19, no,  [anyint], [anyint],                      [wave_wide]]
      - [amdgcn_s_wqm,          19, no,  [anyint], [anyint],                      [wave_wide]]

      # Moves between lanes. Several gained an overload, and so lost their direct builtin.
      - [amdgcn_readfirstlane,      15, yes, [i32], [i32],                     [cross_lane], {until: 15}]
      - [amdgcn_readfirstlane,      19, no,  [any], [match<0>],                [cross_lane, defined]]
      - [amdgcn_readlane,           15, yes, [i32], [i32, i32],                [cross_lane], {until: 15}]
      - [amdgcn_readlane,           19, no,  [any], [match<0>, i32],           [cross_lane]]
      - [amdgcn_writelane,          15, yes, [i32], [i32, i32, i32],           [cross_lane], {until: 15}]
      - [amdgcn_writelane,          19, no,  [any], [match<0>, i32, match<0>], [cross_lane]]
      - [amdgcn_permlane64,         15, no,  [i32], [i32],                     [cross_lane], {until: 15}]
      - [amdgcn_permlane64,         19, no,  [any], [match<0>],                [cross_lane]]
      - [amdgcn_permlane_idx_gen,   22, yes, [i32], [i32, i32],                [cross_lane]]
      - [amdgcn_ds_permute,         15, yes, [i32], [i32, i32],                [cross_lane]]
      - [amdgcn_ds_bpermute,        15, yes, [i32], [i32, i32],                [cross_lane]]
      - [amdgcn_ds_bpermute_fi_b32, 22, yes, [i32], [i32, i32],                [cross_lane]]
      - [amdgcn_ds_swizzle,         15, yes, [i32], [i32, i32 imm],            [cross_lane]]
      - [amdgcn_wave_shuffle,       22, no,  [any], [match<0>, i32],           [wave_wide]]

  - class: IntrinsicGroup
    columns: [pattern, each, since, clang, results, operands, effects]
    rows:
      - [amdgcn_permlane*,      [16, x16],              15, yes, [i32],      [i32, i32, i32, i32, i1 imm, i1 imm],           [cross_lane], {until: 15}]
      - [amdgcn_permlane*,      [16, x16],              19, no,  [any],      [match<0>, match<0>, i32, i32, i1 imm, i1 imm], [cross_lane]]
      - [amdgcn_permlane*_var,  [16, x16],              19, yes, [i32],      [i32, i32, i32, i1 imm, i1 imm],                [cross_lane]]
      - [amdgcn_permlane*_swap, [16, 32],               22, no,  [i32, i32], [i32, i32, i1 imm, i1 imm],                     [cross_lane]]
      - [amdgcn_permlane_*,     [bcast, down, up, xor], 22, yes, [i32],      [i32, i32, i32],                                [cross_lane]]

  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      - [amdgcn_mov_dpp,    15, no, [anyint], [match<0>, i32 imm, i32 imm, i32 imm, i1 imm],           [cross_lane]]
      - [amdgcn_mov_dpp8,   15, no, [anyint], [match<0>, i32 imm],                                     [cross_lane], {until: 19}]
      - [amdgcn_mov_dpp8,   22, no, [any],    [match<0>, i32 imm],                                     [cross_lane]]
      - [amdgcn_update_dpp, 15, no, [anyint], [match<0>, match<0>, i32 imm, i32 imm, i32 imm, i1 imm], [cross_lane], {until: 15}]
      - [amdgcn_update_dpp, 19, no, [any],    [match<0>, match<0>, i32 imm, i32 imm, i32 imm, i1 imm], [cross_lane]]

  - class: IntrinsicGroup
    columns: [pattern, each, since, clang, results, operands, effects]
    rows:
      # Reductions.
      - [amdgcn_wave_reduce_*, [umin, umax],             19, no, [anyint], [match<0>, i32 imm], [cross_lane], {until: 19}]
      - [amdgcn_wave_reduce_*, [umin, umax, min, max],   22, no, [any],    [match<0>, i32 imm], [cross_lane]]
      - [amdgcn_wave_reduce_*, [add, sub, and, or, xor], 22, no, [any],    [match<0>, i32 imm], [cross_lane]]
      - [amdgcn_wave_reduce_*, [fadd, fsub, fmin, fmax], 22, no, [any],    [match<0>, i32 imm], [cross_lane]]

  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      # Values computed in whole quads or in the whole wave, inactive lanes included.
      - [amdgcn_wqm,                    15, no, [any],    [match<0>],           [returning, NoMem, Speculatable]]
      - [amdgcn_softwqm,                15, no, [any],    [match<0>],           [returning, NoMem, Speculatable]]
      - [amdgcn_strict_wqm,             15, no, [any],    [match<0>],           [cross_lane, Speculatable]]
      - [amdgcn_wwm,                    15, no, [any],    [match<0>],           [cross_lane, Speculatable]]
      - [amdgcn_strict_wwm,             15, no, [any],    [match<0>],           [cross_lane, Speculatable]]
      - [amdgcn_set_inactive,           15, no, [anyint], [match<0>, match<0>], [cross_lane], {until: 15}]
      - [amdgcn_set_inactive,           19, no, [any],    [match<0>, match<0>], [cross_lane]]
      - [amdgcn_set_inactive_chain_arg, 19, no, [anyint], [match<0>, match<0>], [cross_lane]]
