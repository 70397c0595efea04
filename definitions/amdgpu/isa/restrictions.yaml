# What the hardware cannot run, though each operand alone is legal. Only the assembler checks these.

constants:
  # `null` and `lds_direct` do not come over the constant bus.
  AMDGPU_CONSTANT_BUS:
    [s, ttmp, vcc, exec, flat_scratch, xnack_mask, tba, tma, m0, src_flat_scratch_base_lo, src_flat_scratch_base_hi,
     src_shared_base, src_shared_limit, src_private_base, src_private_limit, src_pops_exiting_wave_id, src_vccz,
     src_execz, src_scc]

instruction_set:
  restrictions:
    - among: =AMDGPU_CONSTANT_BUS
      access: r
      trailing: true
      implicit: [vcc, m0]
      let: {width: =2 if since_gfx10 else 1}
      message: >-
        ="the constant bus carries " + ("two scalar registers or literals" if limit == 2 else "one scalar register or literal")
        + why
      at_most: =limit
      columns: [name, limit, why]
      rows:
        - [constant_bus, =width, ""]
        - [left_shift,   1,      &shift " for a shift of 64 bits", {when: =since_gfx10}]
        - [right_shift,  1,      *shift, {when: =since_gfx10 and not since_gfx1250}]
        # The lane that `v_writelane_b32` writes does not take the bus if it is in `m0`.
        - [lane_bus,     =width, "", {only_if: =src1 != 124}]

    - name: reversed
      of: src0
      among: src_lds_direct
      at_most: 0
      message: an instruction with reversed sources cannot read lds_direct

    # As LLVM does, this lets `lit64()` pass around what a literal of 32 bits could hold.
    - when: =since_gfx1250
      among: []
      trailing: true
      at_most: 0
      message: VOP3 has no room for a literal of 64 bits
      columns: [name, only_if]
      rows:
        - [short_literals, "=literal64[63:32] not in [0, 0xFFFFFFFF] and literal64[31:0] != 0"]
        - [short_literals, "=literal64[63:32] == 0xFFFFFFFF and literal64[31:0] != 0 and not literal64[31]"]
        - [short_integers, "=literal64[63:32] != 0 and literal64[31:0] == 0"]

    - name: whole_addend
      of: [vdst, src2]
      apart: true
      or_same: true
      message: a result of more than four registers is its addend, or lies apart from it

    - name: whole_sum
      only_if: =dst_sel != 6
      of: vdst
      at_most: 0
      message: an instruction that adds to its result needs dst_sel:DWORD

    - name: low_scalar
      when: =since_gfx1250
      for: {n: [0, 1, 2]}
      only_if: =(op_sel | op_sel_hi) >> n & 1
      of: =f"src{n}"
      among: =AMDGPU_CONSTANT_BUS
      at_most: 0
      message: op_sel and op_sel_hi must take the low half of a scalar source

    - name: halves
      when: =since_gfx11
      all_or_none: true
      among: v
      message: all 16-bit operands name their half, or none does

    - name: carries
      all_or_none: true
      among: vcc
      message: a carry in and a carry out are both named, or neither is
