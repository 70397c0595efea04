// Adds up the rows of a tile, with registers that are handed out by name.
.amdgcn_target "amdgcn-amd-amdhsa--gfx942"

.set next_v, 0
.set next_s, 2
.macro vgprs name, count=1, align=1
  next_v = (next_v + \align - 1) / \align * \align
  \name = next_v
  next_v = next_v + \count
.endm
.macro sgprs name:req, count=1
  \name = next_s
  next_s = next_s + \count
.endm

.equ ROWS, 4
.equ STRIDE, 1 << 4
vgprs lane
vgprs offset            // These three are also words of instructions.
vgprs a, ROWS * 2, align=2
vgprs off
vgprs sum
sgprs base, 2
sgprs left
sgprs M0

.macro load_rows first, rest:vararg
  global_load_dwordx2 v[a+2*\first:a+2*\first+1], v[offset], s[base:base+1] offset:STRIDE*\first
  .ifnb \rest
    load_rows \rest
  .endif
.endm

.macro wait_for count
  .if \count > 63
    .error "too many loads"
  .elseif .amdgcn.gfx_generation_number >= 9
    s_waitcnt vmcnt(\count) & lgkmcnt(0)
  .else
    s_waitcnt 0
  .endif
.endm

.text
.globl tile
.p2align 8
.type tile, @function
tile:
  s_load_dwordx2 s[base:base + 1], s[0:1], 2 * 4
  s_mov_b32 s[left], (.Lend - .Lloop) / 4
  s_mov_b32 s[M0], M0
  v_lshlrev_b32 v[offset], 3, v[lane]
  v_mov_b32 v[sum], -ROWS
  v_mov_b32 v[off], ~0x7f & 0xffff
  .p2align 4
.Lloop:
  load_rows 0, 1, 2, 3
  row = 0
  .rept ROWS
    wait_for ROWS - 1 - row
    v_add_f32 v[sum], -|v[a + 2 * row]|, v[sum]
    v_fma_f32 v[sum], abs(v[a+2*row+1]), 0.5, v[(sum)]
    row = row + 1
  .endr
  .irp shift, 1, 2, 4, 8
    s_nop 1
    v_add_f32 v[sum], v[sum], v[sum] row_shr:\shift bound_ctrl:0
  .endr
  ds_write2_b32 v[offset], v[sum], v[off] offset0:offset offset1:(offset + 1) * 4
  buffer_store_dword v[off], off, s[8:11], off offset:off
  v_accvgpr_write_b32 a[a], v[sum]
  s_sub_u32 s[left], s[left], 'a' - 96
  s_cbranch_scc1 1f
  s_branch .Lloop
1:
  s_getreg_b32 s[left], hwreg(HW_REG_MODE, ROWS, ROWS + 1)
  s_endpgm
.Lend:
.size tile, .Lend - tile

.rodata
.p2align 6
.amdhsa_kernel tile
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
  .amdhsa_next_free_sgpr next_s
  .amdhsa_accum_offset 4
.end_amdhsa_kernel
