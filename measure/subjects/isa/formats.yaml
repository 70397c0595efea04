# The formats of AMDGPU instructions, the most specific first.
#
# Bits are written `high:low`, and `+` joins pieces from the least significant. A mark gives its bits
# in binary, with `|` between alternatives. A list joins its items. A map gives what holds from each
# generation on, and `until` names the first generation that lacks a format.

SOP1:
  bytes: 4
  marks: 31:23=101111101
  opcode: 15:8
  fields: ssrc0=7:0 sdst=22:16
  tail: &literal {gfx8: literal=63:32, gfx125: literal=95:32}
SOPC: {bytes: 4, marks: 31:23=101111110, opcode: 22:16, fields: ssrc0=7:0 ssrc1=15:8, tail: *literal}
SOPP: {bytes: 4, marks: 31:23=101111111, opcode: 22:16, fields: simm16=15:0}
SOPK: {bytes: 4, marks: 31:28=1011, opcode: 27:23, fields: simm16=15:0 sdst=22:16, tail: literal=63:32}
SOP2: {bytes: 4, marks: 31:30=10, opcode: 29:23, fields: ssrc0=7:0 ssrc1=15:8 sdst=22:16, tail: *literal}
SMEM:
  bytes: 8
  marks: {gfx8: 31:26=110000, gfx10: 31:26=111101}
  opcode: {gfx8: 25:18, gfx12: 18:13}
  fields:
    - sbase=5:0 sdata=12:6
    - gfx8: glc=16 imm=17 offset=51:32
      gfx9: soe=14 glc=16 imm=17 offset=52:32 soffset=63:57
      gfx10: dlc=14 glc=16 offset=52:32 soffset=63:57
      gfx11: dlc=13 glc=14 offset=52:32 soffset=63:57
      gfx12: scope=22:21 th=24:23 offset=55:32 soffset=63:57
      gfx125: nv=20 scope=22:21 th=24:23 offset=55:32 scale_offset=56 soffset=63:57

VOP1_SDWA:
  until: gfx11
  bytes: 8
  marks: 31:25=0111111 8:0=011111001
  opcode: 16:9
  fields:
    - vdst=24:17
    - &sdwa_first [src0=39:32 src0_sel=50:48 src0_sext=51 src0_neg=52 src0_abs=53, {gfx9: s0=55}]
    - &sdwa_result [clamp=45 dst_sel=42:40 dst_unused=44:43, {gfx9: omod=47:46}]
VOP1_DPP16:
  bytes: 8
  marks: 31:25=0111111 8:0=011111010
  opcode: 16:9
  fields:
    - vdst=24:17
    - &dpp16
      - src0=39:32 dpp_ctrl=48:40 bound_ctrl=51 bank_mask=59:56 row_mask=63:60 src0_neg=52 src0_abs=53
      - gfx10: fi=50
VOP1_DPP8:
  since: gfx10
  bytes: 8
  marks: 31:25=0111111 8:0=011101001|011101010
  opcode: 16:9
  fields: vdst=24:17 src0=39:32 lane_sel=63:40
VOP1: {bytes: 4, marks: 31:25=0111111, opcode: 16:9, fields: src0=8:0 vdst=24:17, tail: *literal}

VOPC_SDWA:
  until: gfx11
  bytes: 8
  marks: 31:25=0111110 8:0=011111001
  opcode: 24:17
  fields:
    - vsrc1=16:9
    - *sdwa_first
    - {gfx8: clamp=45, gfx9: sdst=46:40 sd=47}
    - &sdwa_second [src1_sel=58:56 src1_sext=59 src1_neg=60 src1_abs=61, {gfx9: s1=63}]
VOPC_DPP16:
  bytes: 8
  marks: 31:25=0111110 8:0=011111010
  opcode: 24:17
  fields: [vsrc1=16:9, *dpp16, src1_neg=54 src1_abs=55]
VOPC_DPP8:
  since: gfx10
  bytes: 8
  marks: 31:25=0111110 8:0=011101001|011101010
  opcode: 24:17
  fields: vsrc1=16:9 src0=39:32 lane_sel=63:40
VOPC: {bytes: 4, marks: 31:25=0111110, opcode: 24:17, fields: src0=8:0 vsrc1=16:9, tail: *literal}

VOP2_SDWA:
  until: gfx11
  bytes: 8
  marks: 31=0 8:0=011111001
  opcode: 30:25
  fields: [vsrc1=16:9 vdst=24:17, *sdwa_first, *sdwa_result, *sdwa_second]
VOP2_DPP16:
  bytes: 8
  marks: 31=0 8:0=011111010
  opcode: 30:25
  fields: [vsrc1=16:9 vdst=24:17, *dpp16, src1_neg=54 src1_abs=55]
VOP2_DPP8:
  since: gfx10
  bytes: 8
  marks: 31=0 8:0=011101001|011101010
  opcode: 30:25
  fields: vsrc1=16:9 vdst=24:17 src0=39:32 lane_sel=63:40
VOP2: {bytes: 4, marks: 31=0, opcode: 30:25, fields: src0=8:0 vsrc1=16:9 vdst=24:17, tail: *literal}

VOP3PX2:
  bytes: 16
  marks:
    gfx9: 31:23=110100111 22:16=0101100 95:87=110100111
    gfx10: ""
    gfx125: 31:24=11001100 23:16=00110101 95:88=11001100
  opcode: {gfx9: 86:80, gfx125: 87:80}
  fields: &scaled_fields
    - scale_neg_hi=10:8 scale_op_sel=13:11 scale_op_sel_hi=60:59+14 scale_src0=40:32 scale_src1=49:41
    - scale_src2=58:50 scale_neg=63:61 src0=104:96 vdst=71:64 neg_hi=74:72 op_sel=77:75
    - op_sel_hi=124:123+78 clamp=79 src1=113:105 src2=122:114 neg=127:125
    - {gfx9: cbsz=74:72 abid=78:75 acc_cd=79 acc=124:123 blgp=127:125, gfx10: ""}
VOP3PX2_16:
  since: gfx125
  bytes: 16
  marks: 31:24=11001100 23:16=00111010 95:88=11001100
  opcode: 87:80
  fields: *scaled_fields
VOP3P_DPP16:
  since: gfx11
  bytes: 12
  marks: 31:24=11001100 40:32=011111010
  opcode: &packed_opcode {gfx9: 22:16, gfx12: 23:16}
  fields:
    - &packed vdst=7:0 neg_hi=10:8 op_sel=13:11 op_sel_hi=60:59+14 clamp=15 src1=49:41 src2=58:50 neg=63:61
    - &late_dpp16 src0=71:64 dpp_ctrl=80:72 bound_ctrl=83 bank_mask=91:88 row_mask=95:92 fi=82
VOP3P_DPP8:
  since: gfx11
  bytes: 12
  marks: 31:24=11001100 40:32=011101001|011101010
  opcode: *packed_opcode
  fields: [*packed, src0=71:64 lane_sel=95:72]
VOP3P:
  bytes: 8
  marks: {gfx9: 31:23=110100111, gfx10: 31:24=11001100}
  opcode: *packed_opcode
  fields: [src0=40:32, *packed, {gfx9: cbsz=10:8 abid=14:11 acc_cd=15 acc=60:59 blgp=63:61, gfx10: ""}]
  tail: {gfx10: literal=95:64}

VOP3_DPP16:
  since: gfx11
  bytes: 12
  marks: 31:26=110101 40:32=011111010
  opcode: 25:16
  fields:
    - &vop3 [vdst=7:0 abs=10:8 sdst=14:8 clamp=15 src1=49:41 src2=58:50 omod=60:59 neg=63:61, {gfx9: op_sel=14:11}]
    - *late_dpp16
VOP3_DPP8:
  since: gfx11
  bytes: 12
  marks: 31:26=110101 40:32=011101001|011101010
  opcode: 25:16
  fields: [*vop3, src0=71:64 lane_sel=95:72]
VOP3:
  bytes: 8
  marks: {gfx8: 31:26=110100, gfx10: 31:26=110101}
  opcode: 25:16
  fields: [src0=40:32, *vop3]
  tail: {gfx10: literal=95:64}

VOPD:
  since: gfx11
  bytes: 8
  marks: 31:26=110010
  opcode: 25:22 21:17
  fields: src0x=8:0 vsrc1x=16:9 src0y=40:32 vsrc1y=48:41 vdsty=55:49 vdstx=63:56
  tail: literal=95:64
VOPD3:
  since: gfx125
  bytes: 12
  marks: 31:24=11001111
  opcode: 23:18 17:12
  fields: src0x=8:0 src0y=40:32 negx=43:41 negy=46:44 vsrc1x=55:48 vsrc2x=63:56 vdstx=71:64 vsrc1y=79:72
    vsrc2y=87:80 vdsty=95:88
VINTERP:
  since: gfx11
  bytes: 8
  marks: 31:24=11001101
  opcode: {gfx11: 22:16, gfx12: 20:16}
  fields: vdst=7:0 wait_exp=10:8 op_sel=14:11 clamp=15 src0=40:32 src1=49:41 src2=58:50 neg=63:61
LDSDIR:
  since: gfx11
  bytes: 4
  marks: 31:24=11001110
  opcode: 21:20
  fields: [vdst=7:0 attr_chan=9:8 attr=15:10 wait_va_vdst=19:16, {gfx12: wait_vm_vsrc=23}]
VINTRP:
  until: gfx11
  bytes: 4
  marks: {gfx8: 31:26=110101, gfx10: 31:26=110010}
  opcode: 17:16
  fields: vsrc=7:0 attr_chan=9:8 attr=15:10 vdst=25:18

DS:
  bytes: 8
  marks: 31:26=110110
  opcode: {gfx8: 24:17, gfx10: 25:18}
  fields:
    - offset0=7:0 offset1=15:8 addr=39:32 data0=47:40 data1=55:48 vdst=63:56
    - {gfx8: gds=16, gfx9: gds=16 acc=25, gfx10: gds=17}
EXP:
  bytes: 8
  marks: {gfx8: 31:26=110001, gfx10: 31:26=111110}
  opcode: ""
  fields:
    - en=3:0 target=9:4 done=11 vsrc0=39:32 vsrc1=47:40 vsrc2=55:48 vsrc3=63:56
    - {gfx8: compr=10 vm=12, gfx11: row=13}

FLAT:
  bytes: &memory_bytes {gfx8: 8, gfx12: 12}
  marks: {gfx8: 31:26=110111, gfx9: 31:26=110111 15:14=00, gfx11: 31:26=110111 17:16=00, gfx12: 31:24=11101100}
  opcode: &flat_opcode {gfx8: 24:18, gfx12: 21:14}
  fields: &flat
    - {gfx8: vaddr=39:32 vdata=47:40 vdst=63:56, gfx12: saddr=6:0 vdst=39:32 vdata=62:55 vaddr=71:64}
    - gfx8: glc=16 slc=17
      gfx9: offset=12:0 lds=13 sve=13 glc=16 slc=17 scc=25 saddr=54:48 acc=55
      gfx10: offset=11:0 dlc=12 lds=13 glc=16 slc=17 saddr=54:48
      gfx11: offset=12:0 dlc=13 glc=14 slc=15 saddr=54:48 sve=55
      gfx12: [sve=49 offset=95:72, &policy [scope=51:50 th=54:52, {gfx125: nv=7}], {gfx125: scale_offset=48}]
SCRATCH:
  bytes: *memory_bytes
  marks: {gfx9: 31:26=110111 15:14=01, gfx11: 31:26=110111 17:16=01, gfx12: 31:24=11101101}
  opcode: *flat_opcode
  fields: *flat
GLOBAL:
  bytes: *memory_bytes
  marks: {gfx9: 31:26=110111 15:14=10, gfx11: 31:26=110111 17:16=10, gfx12: 31:24=11101110}
  opcode: *flat_opcode
  fields: *flat

MTBUF:
  bytes: *memory_bytes
  marks: {gfx8: 31:26=111010, gfx12: 31:26=110001 21:18=1000}
  opcode: {gfx8: 18:15, gfx10: 18:16+53, gfx11: 18:15, gfx12: 17:14}
  fields:
    - &buffer
      - gfx8: offset=11:0 vaddr=39:32 vdata=47:40 srsrc=52:48 soffset=63:56 glc=14
        gfx12: soffset=6:0 vdata=39:32 rsrc=49:41 format=61:55 vaddr=71:64 offset=95:72
      - gfx8: offen=12 idxen=13 tfe=55
        gfx9: offen=12 idxen=13 tfe=55 acc=55
        gfx10: offen=12 idxen=13 dlc=15 slc=54 tfe=55
        gfx11: slc=12 dlc=13 tfe=53 offen=54 idxen=55
        gfx12: [tfe=22 offen=62 idxen=63, *policy]
    - {gfx8: format=25:19 slc=54, gfx9: format=25:19 scc=53 slc=54, gfx10: format=25:19, gfx12: ""}
MUBUF:
  bytes: *memory_bytes
  marks: {gfx8: 31:26=111000, gfx12: 31:26=110001}
  opcode: {gfx8: 24:18, gfx10: 25:18, gfx12: 21:14}
  fields: [*buffer, {gfx8: lds=16 slc=17, gfx9: scc=15 lds=16 slc=17, gfx10: lds=16, gfx11: ""}]

MIMG:
  until: gfx12
  bytes: 8
  marks: 31:26=111100
  opcode: {gfx8: 24:18+0, gfx11: 25:18}
  fields:
    - dmask=11:8 vaddr0=39:32 vdata=47:40 srsrc=52:48
    - gfx8: unorm=12 glc=13 tfe=16 lwe=17 slc=25 ssamp=57:53 d16=63
      gfx11: unorm=7 glc=14 tfe=53 lwe=54 slc=12 ssamp=62:58 d16=17
    - gfx8: da=14 r128=15
      gfx9: acc=16 scc=7 da=14 a16=15
      gfx10: nsa=2:1 dim=5:3 dlc=7 r128=15 a16=62
      gfx11: nsa=0 dim=4:2 dlc=13 r128=15 a16=16
  tail:
    - gfx10: vaddr1=71:64 vaddr2=79:72 vaddr3=87:80 vaddr4=95:88
    - gfx10: vaddr5=103:96 vaddr6=111:104 vaddr7=119:112 vaddr8=127:120 vaddr9=135:128 vaddr10=143:136
        vaddr11=151:144 vaddr12=159:152
      gfx11: ""
VIMAGE:
  since: gfx12
  bytes: 12
  marks: 31:26=110100
  opcode: 21:14
  fields:
    - &image dim=2:0 r128=4 d16=5 a16=6 dmask=25:22 vdata=39:32 rsrc=49:41 vaddr0=71:64 vaddr1=79:72
      vaddr2=87:80 vaddr3=95:88
    - *policy
    - tfe=55 vaddr4=63:56
VSAMPLE:
  since: gfx12
  bytes: 12
  marks: 31:26=111001
  opcode: 21:14
  fields: [*image, *policy, tfe=3 unorm=13 lwe=40 samp=63:55]
