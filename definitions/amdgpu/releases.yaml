# How LLVM 9.0.1, 15.0.6, 19.1.7 and 22.1.8 differ. There are two ways to say it:
#
# - What a release adds or drops says so itself: a record has `since` and `until`, and a table,
#   column or enum member has `when: =llvm >= N`.
# - Any other difference is an entry below, which rules read from AMDGPU_RELEASE. No rule compares
#   `llvm` with a number.
#
# Each release states only what it changed. docs/new-llvm-release.md has the steps for the next one.

parameters:
  llvm:
    values: [9, 15, 19, 22]
    default: 22
    doc: The LLVM release whose tables to reproduce.

constants:
  AMDGPU_RELEASES:
    9: &llvm9
      # The modules that were compared with the release. The others do not exist for it.
      intrinsics: false
      atomics: false
      dmask: false
      encodings: false
      # Whether the memory model was. If not, it keeps its names, and every lookup is a miss.
      memory_model: false

      # The lengths that a range of consecutive address registers can have.
      register_ranges: [1, 2, 3, 4, 8, 16]
      # A sample with gradients has these address sizes, less its offset, bias and compare value:
      # the dwords of each dimension, and half of them for a16. Null is all up to the longest.
      gradient_sizes: {plain: [2, 3, 4, 5, 6, 7, 9], clamped: [2, 3, 4, 5, 7, 8, 10]}
      # The longest gradients of a G16 opcode, in dwords.
      g16_gradients: 6
      # Whether the last address slot of GFX11 takes a range, for addresses beyond the slots.
      partial_nsa: false
      store_data: [1, 2, 3, 4]
      # An atomic's data label, the first `_Vn` of its name, to its VDataDwords.
      atomic_data: {1: 1, 2: 2}
      cmpswap_data: {1: 2, 2: 4}

      # The types of intrinsics' operands.
      image_descriptor: v8i32
      sampler_descriptor: v4i32
      image_swap_data: anyint
      dot_bf16: i16
      # While GFX11 alone had wmma, a lane held 16 inputs whatever the size of the wave.
      wmma_inputs: {f16: v16f16, bf16: v16i16, iu8: v4i32, iu4: v2i32}
      # Those whose `raw` intrinsic has the type of the `struct` one. Its `ptr` twin does not.
      widened_raw_buffer_operations: []
      # Whether `buffer.load.lds` through a pointer has a Clang builtin.
      buffer_load_lds_builtin: false

      # Whether the waits after a cmpxchg heed only its ordering on success. The other differences
      # in the memory model depend on the hardware, and are records in memory_model/controls.yaml.
      cmpxchg_waits_as_on_success: false

    15: &llvm15
      <<: *llvm9
      intrinsics: true
      register_ranges: [1, 2, 3, 4, 5, 6, 7, 8, 16]
      gradient_sizes: null
      store_data: [1, 2, 3, 4, 5]

    19: &llvm19
      <<: *llvm15
      atomics: true
      dmask: true
      memory_model: true
      register_ranges: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16]
      g16_gradients: 4
      partial_nsa: true
      # V3 and V4 are the forms with tfe, but their size leaves its dword out, so keys repeat.
      atomic_data: {1: 1, 2: 2, 3: 2, 4: 4}
      cmpswap_data: {1: 2, 2: 4, 3: 2, 4: 4}
      dot_bf16: bf16
      wmma_inputs: {}  # They are overloads.
      # The order of `AtomicRMWInst::BinOp`.
      atomic_op_order:
        [xchg, add, sub, and, nand, or, xor, max, min, umax, umin, fadd, fsub, fmax, fmin,
         uinc_wrap, udec_wrap]
      # The operations whose instruction llc uses outside LDS only if it is told that no memory is
      # fine-grained or remote. It need not be told on CDNA 3, nor from this generation on.
      restricted_atomics: [fadd, fmax, fmin]
      unrestricted_atomics_generation: 255

    22: &llvm22
      <<: *llvm19
      encodings: true
      atomic_data: {1: 1, 2: 2, 3: 3}
      cmpswap_data: {2: 2, 3: 3, 4: 4, 5: 5}
      image_descriptor: any
      sampler_descriptor: any
      image_swap_data: any
      widened_raw_buffer_operations: [buffer_load_format]
      buffer_load_lds_builtin: true
      cmpxchg_waits_as_on_success: true
      atomic_op_order:
        [xchg, add, sub, and, nand, or, xor, max, min, umax, umin, fadd, fsub, fmax, fmin,
         fmaximum, fminimum, uinc_wrap, udec_wrap, usub_cond, usub_sat]
      # All but xchg and add, which PCIe has too.
      restricted_atomics:
        [sub, and, or, xor, max, min, umax, umin, fadd, fmax, fmin, uinc_wrap, udec_wrap, usub_cond]
      unrestricted_atomics_generation: 12

  AMDGPU_RELEASE: =AMDGPU_RELEASES[llvm]

  # Other names for these, which definitions that include ours may use.
  MIMG_RELEASES: =AMDGPU_RELEASES
  MIMG_RELEASE: =AMDGPU_RELEASE
  WMMA_LLVM15_INPUTS: =AMDGPU_RELEASES[15].wmma_inputs
