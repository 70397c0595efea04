# Moves: within a lane, and between lanes.

classes:
  VectorWithoutOperands:
    doc: It prints alike in every form, but for what DPP adds.
    extends: Operation
    fields:
      extended: {type: bool, default: false, doc: "Before GFX11, it has SDWA and DPP."}

records:
  - class: VectorOperation
    set: {family: Vector move}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_mov_b16,         b16_b16+true16,   null, null, null, 0x1C,  0x1C]
      - [v_mov_b32,         b32_b32,          0x01, 0x01, 0x01, 0x01,  0x01]
      - [v_mov_b64,         b64_b64,          null, null, null, null,  null,  {gfx940: 0x38, gfx1250: 0x1D}]
      - [v_swap_b16,        b16_b16+swap,     null, null, null, 0x66,  0x66]
      - [v_swap_b32,        v32_v32+swap,     null, 0x51, 0x65, 0x65,  0x65,  {extra_long: {gfx940: true}}]
      - [v_accvgpr_mov_b32, a32_a32,          null, null, null, null,  null,  {gfx90a: 0x52, extra_long: {gfx940: true}}]
      - [v_cndmask_b16,     b16_n16_n16_mask, null, null, null, 0x25D, 0x25D, {mode: false}]
      - [v_cndmask_b32,     b32_c32_c32_mask, 0x00, 0x00, 0x01, 0x01,  0x01,  {mode: false}]

  # m0 is added to the number of the source (`s`), of the result (`d`) or of both.
  - class: VectorOperation
    set: {family: Vector move, reads: [m0], writes: [any v], lacks: {gfx8: [sdwa, dpp], gfx10: []}}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_movreld_b32,    b32_b32+indexed, 0x36, null, 0x42, 0x42, 0x42]
      - [v_movrels_b32,    b32_v32,         0x37, null, 0x43, 0x43, 0x43, {reads: [m0, any v], writes: []}]
      - [v_movrelsd_b32,   b32_v32+indexed, 0x38, null, 0x44, 0x44, 0x44]
      - [v_movrelsd_2_b32, b32_v32+indexed, null, null, 0x48, 0x48, 0x48]
      - [v_swaprel_b32,    v32_v32+swap,    null, null, 0x68, 0x68, 0x68]

  - class: VectorOperation
    set: {family: Vector lanes}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_readfirstlane_b32,   s32_vlds,             0x02,  0x02,  0x02,  0x02,  0x02,
         {extra_long: {gfx940: true, gfx11: true, gfx1250: false}}]
      - [v_readlane_b32,        s32_vlds_lane,        0x289, 0x289, 0x360, 0x360, 0x360, {all_lanes: true}]
      - [v_writelane_b32,       v32_s32_lane,         0x28A, 0x28A, 0x361, 0x361, 0x361, {all_lanes: true}]
      - [v_permlane16_b32,      v32_v32_s32_s32+rows, null,  null,  0x377, 0x25B, 0x25B]
      - [v_permlanex16_b32,     v32_v32_s32_s32+rows, null,  null,  0x378, 0x25C, 0x25C]
      - [v_permlane16_var_b32,  v32_v32_v32+rows,     null,  null,  null,  null,  0x30F]
      - [v_permlanex16_var_b32, v32_v32_v32+rows,     null,  null,  null,  null,  0x310]
      - [v_permlane64_b32,      v32_v32+wide,         null,  null,  null,  0x67,  0x67]

  - class: VectorOperation
    set: {family: Vector lanes}
    columns: [name, signature, gfx940, gfx1250]
    rows:
      - [v_permlane16_swap_b32,  v32_v32+rows,    0x59, 0x49,  {needs: [permlane16-swap]}]
      - [v_permlane32_swap_b32,  v32_v32+rows,    0x5A, null,  {needs: [permlane32-swap]}]
      - [v_permlane_bcast_b32,   v32_v32_s32_s32, null, 0x270]
      - [v_permlane_up_b32,      v32_v32_s32_s32, null, 0x271]
      - [v_permlane_down_b32,    v32_v32_s32_s32, null, 0x272]
      - [v_permlane_xor_b32,     v32_v32_s32_s32, null, 0x273]
      - [v_permlane_idx_gen_b32, v32_v32_s32,     null, 0x314]

  - class: VectorWithoutOperands
    columns: [name, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_nop,       0x00, 0x00, 0x00, 0x00, 0x00, {extended: true}]
      - [v_clrexcp,   0x35, 0x35, 0x41, null, null]
      - [v_pipeflush, null, null, 0x1B, 0x1B, 0x1B]

instruction_set:
  features:
    permlane16-swap: {doc: Swaps between rows of 16 lanes., revisions: [gfx950, gfx1250, gfx1251]}
    permlane32-swap: {doc: Swaps between the halves of a wave., revisions: [gfx950]}

  instructions:
    - for: {each: =VectorWithoutOperands}
      from: =each
      when: =each[base] is not null
      let:
        has_more: =each.extended and not since_gfx11
      other_names: =[names_on(each, lineage)[:-1], name + form]
      family: Vector move
      signature: ""
      reads: exec
      fixed: {op: '=each[base] + (0 if form != "_e64" else 0x180 if since_gfx10 else 0x140)'}
      unshown: zero
      columns: [form, when, layout, syntax, ignored]
      rows:
        - [_e32,  true,                      VOP1,       "",        {}]
        - [_e64,  true,                      VOP3,       "",        {src0: 0, src1: 0, src2: 0, op_sel: 0}]
        - [_sdwa, =has_more,                 VOP1_SDWA,  "",        {}]
        - [_dpp,  =has_more,                 VOP1_DPP16, "{Dpp16}", {src0_neg: 0, src0_abs: 0}]
        - [_dpp,  =has_more and since_gfx10, VOP1_DPP8,  "{Dpp8}",  {}]

    # A word of zeros.
    - {name: v_illegal, other_names: v_illegal_e32, when: =since_gfx10, layout: VOP2, fixed: {op: 0},
       unshown: zero, reads: exec, effects: trap, falls_through: false, family: Vector move, signature: ""}
