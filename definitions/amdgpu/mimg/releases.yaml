# How the sizes of the variants differ between LLVM 9.0.1, 15.0.6, 19.1.7 and 22.1.8. Each release
# states only what it changed. Instructions and encodings that came later have a `since` instead.

constants:
  MIMG_RELEASES:
    9: &llvm9
      # The lengths that a range of consecutive address registers can have.
      register_ranges: [1, 2, 3, 4, 8, 16]
      # A sample with gradients has these address sizes, less its offset, bias and compare value:
      # the dwords of each dimension, and half of them for a16. Null is every size up to the longest.
      gradient_sizes: {plain: [2, 3, 4, 5, 6, 7, 9], clamped: [2, 3, 4, 5, 7, 8, 10]}
      # The longest gradients of a G16 opcode, in dwords.
      g16_gradients: 6
      # Whether the last address slot of GFX11 takes a range, for addresses that outnumber the slots.
      partial_nsa: false
      store_data: [1, 2, 3, 4]
      # An atomic's data label, the first `_Vn` of its name, to its VDataDwords.
      atomic_data: {1: 1, 2: 2}
      cmpswap_data: {1: 2, 2: 4}

    15: &llvm15
      <<: *llvm9
      register_ranges: [1, 2, 3, 4, 5, 6, 7, 8, 16]
      gradient_sizes: null
      store_data: [1, 2, 3, 4, 5]

    19: &llvm19
      <<: *llvm15
      register_ranges: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16]
      g16_gradients: 4
      partial_nsa: true
      # V3 and V4 are the forms with tfe, but their size leaves its dword out, so keys repeat.
      atomic_data: {1: 1, 2: 2, 3: 2, 4: 4}
      cmpswap_data: {1: 2, 2: 4, 3: 2, 4: 4}

    22:
      <<: *llvm19
      atomic_data: {1: 1, 2: 2, 3: 3}
      cmpswap_data: {2: 2, 3: 3, 4: 4, 5: 5}

  MIMG_RELEASE: =MIMG_RELEASES[llvm]
