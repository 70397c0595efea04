# The formats of image instructions. Facts from SIInstrFormats.td, measured with llvm-mc 22.1.8.
#
# `vdata` and `vaddr*` hold the number of the first vector register. `rsrc` and `samp` hold that of
# the first scalar register; before GFX12 they are `srsrc` and `ssamp`, and hold a quarter of it.

layouts:
  gfx6_mimg:
    doc: MIMG on GFX6 and GFX7.
    bytes: 8
    fixed: {7:0: 0, 31:26: 0b111100, 63:58: 0}
    fields:
      <<: &before_gfx10
        {dmask: 11:8, unorm: 12, glc: 13, da: 14, lwe: 17, op: 24:18, slc: 25,
         vaddr: 39:32, vdata: 47:40, srsrc: 52:48, ssamp: 57:53}
      r128: 15
      tfe: 16

  gfx8_mimg:
    doc: MIMG on GFX8, which adds 16-bit data.
    bytes: 8
    fixed: {7:0: 0, 31:26: 0b111100, 62:58: 0}
    fields: {<<: *before_gfx10, r128: 15, tfe: 16, d16: 63}

  gfx9_mimg:
    doc: MIMG on GFX9, where 16-bit addresses take the bit of r128.
    bytes: 8
    fixed: {7:0: 0, 31:26: 0b111100, 62:58: 0}
    fields: {<<: *before_gfx10, a16: 15, tfe: 16, d16: 63}

  gfx90a_mimg:
    doc: MIMG on CDNA 2, where the choice of accumulation registers takes the bit of tfe.
    bytes: 8
    fixed: {6:0: 0, 31:26: 0b111100, 62:58: 0}
    fields: {<<: *before_gfx10, scc: 7, a16: 15, acc: 16, d16: 63}

  gfx10_mimg:
    doc: MIMG on GFX10. Up to three more words name four address registers each.
    bytes: 8
    extra_words: nsa
    fixed: {6: 0, 14: 0, 31:26: 0b111100, 61:58: 0}
    fields:
      {nsa: 2:1, dim: 5:3, dlc: 7, dmask: 11:8, unorm: 12, glc: 13, r128: 15, tfe: 16, lwe: 17,
       op: [0, 24:18], slc: 25,
       vaddr0: 39:32, vdata: 47:40, srsrc: 52:48, ssamp: 57:53, a16: 62, d16: 63,
       vaddr1: 71:64,   vaddr2: 79:72,    vaddr3: 87:80,    vaddr4: 95:88,
       vaddr5: 103:96,  vaddr6: 111:104,  vaddr7: 119:112,  vaddr8: 127:120,
       vaddr9: 135:128, vaddr10: 143:136, vaddr11: 151:144, vaddr12: 159:152}

  gfx11_mimg:
    doc: MIMG on GFX11. One more word can name four address registers.
    bytes: 8
    extra_words: nsa
    fixed: {1: 0, 6:5: 0, 31:26: 0b111100, 57:55: 0, 63: 0}
    fields:
      {nsa: 0, dim: 4:2, unorm: 7, dmask: 11:8, slc: 12, dlc: 13, glc: 14, r128: 15, a16: 16,
       d16: 17, op: 25:18,
       vaddr0: 39:32, vdata: 47:40, srsrc: 52:48, tfe: 53, lwe: 54, ssamp: 62:58,
       vaddr1: 71:64, vaddr2: 79:72, vaddr3: 87:80, vaddr4: 95:88}

  gfx12_vimage:
    doc: VIMAGE on GFX12, for instructions without a sampler.
    bytes: 12
    fixed: {3: 0, 13:7: 0, 31:26: 0b110100, 40: 0}
    fields:
      <<: &gfx12
        {dim: 2:0, r128: 4, d16: 5, a16: 6, op: 21:14, dmask: 25:22,
         vdata: 39:32, rsrc: 49:41, scope: 51:50, th: 54:52,
         vaddr0: 71:64, vaddr1: 79:72, vaddr2: 87:80, vaddr3: 95:88}
      tfe: 55
      vaddr4: 63:56

  gfx12_vsample:
    doc: VSAMPLE on GFX12, for instructions with a sampler and for image_msaa_load.
    bytes: 12
    fixed: {12:7: 0, 31:26: 0b111001}
    fields: {<<: *gfx12, tfe: 3, unorm: 13, lwe: 40, samp: 63:55}
