# Shader inputs and exports, pixel masks and ray tracing.
# Transcribed from llvm-tblgen's dump of IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8.

records:
  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      # Interpolation.
      - [amdgcn_interp_mov,           15, yes, [f32], [i32 imm, i32 imm, i32 imm, i32],          [speculatable]]
      - [amdgcn_interp_p1,            15, yes, [f32], [f32, i32 imm, i32 imm, i32],              [speculatable]]
      - [amdgcn_interp_p2,            15, yes, [f32], [f32, f32, i32 imm, i32 imm, i32],         [speculatable]]
      - [amdgcn_interp_p1_f16,        15, yes, [f32], [f32, i32 imm, i32 imm, i1 imm, i32],      [speculatable]]
      - [amdgcn_interp_p2_f16,        15, yes, [f16], [f32, f32, i32 imm, i32 imm, i1 imm, i32], [speculatable]]
      - [amdgcn_interp_inreg_p10,     15, no,  [f32], [f32, f32, f32],                           [speculatable]]
      - [amdgcn_interp_inreg_p2,      15, no,  [f32], [f32, f32, f32],                           [speculatable]]
      - [amdgcn_interp_inreg_p10_f16, 15, no,  [f32], [f32, f32, f32, i1 imm],                   [speculatable]]
      - [amdgcn_interp_inreg_p2_f16,  15, no,  [f16], [f32, f32, f32, i1 imm],                   [speculatable]]
      - [amdgcn_interp_p10_rtz_f16,   19, no,  [f32], [f32, f32, f32, i1 imm],                   [speculatable]]
      - [amdgcn_interp_p2_rtz_f16,    19, no,  [f16], [f32, f32, f32, i1 imm],                   [speculatable]]
      - [amdgcn_lds_param_load,       15, no,  [f32], [i32 imm, i32 imm, i32],                   [speculatable]]
      - [amdgcn_lds_direct_load,      15, no,  [any], [i32],                                     [reads, Speculatable]]

      # Exports.
      - [amdgcn_exp,       15, no, [], [i32 imm, i32 imm, any, match<0>, match<0>, match<0>, i1 imm, i1 imm], [exports]]
      - [amdgcn_exp_row,   15, no, [], [i32 imm, i32 imm, any, match<0>, match<0>, match<0>, i1 imm, i32],    [exports]]
      - [amdgcn_exp_compr, 15, no, [], [i32 imm, i32 imm, anyvector, match<0>, i1 imm, i1 imm],               [exports]]

      # Live pixels, and the order of those that overlap.
      - [amdgcn_kill,                 15, no, [],           [i1], [leaf]]
      - [amdgcn_wqm_demote,           15, no, [],           [i1], [leaf, WriteMem, InaccessibleMemOnly]]
      - [amdgcn_ps_live,              15, no, [i1],         [],   [no_memory]]
      - [amdgcn_live_mask,            15, no, [i1 noundef], [],   [reads, InaccessibleMemOnly]]
      - [amdgcn_pops_exiting_wave_id, 19, no, [i32],        [],   [side_effect]]

      # Ray intersections have no dimension, and so are not in `ImageDimIntrinsicTable`.
      - [amdgcn_image_bvh_intersect_ray,      15, no, [v4i32],                [anyint, f32, v3f32, anyvector, match<1>, v4i32], [reads]]
      - [amdgcn_image_bvh8_intersect_ray,     22, no, [v10i32, v3f32, v3f32], [i64, f32, i8, v3f32, v3f32, i32, v4i32],         [returning, ReadMem]]
      - [amdgcn_image_bvh_dual_intersect_ray, 22, no, [v10i32, v3f32, v3f32], [i64, f32, i8, v3f32, v3f32, v2i32, v4i32],       [returning, ReadMem]]

      # The traversal stack.
      - [amdgcn_ds_bvh_stack_rtn,            19, no, [i32, i32], [i32, i32, v4i32, i32 imm], [returning]]
      - [amdgcn_ds_bvh_stack_push4_pop1_rtn, 22, no, [i32, i32], [i32, i32, v4i32, i32 imm], [returning]]
      - [amdgcn_ds_bvh_stack_push8_pop1_rtn, 22, no, [i32, i32], [i32, i32, v8i32, i32 imm], [returning]]
      - [amdgcn_ds_bvh_stack_push8_pop2_rtn, 22, no, [i64, i32], [i32, i32, v8i32, i32 imm], [returning]]
