# What each generation offers to control its caches, and how LLVM uses it. A release that changes
# something adds a record with only that change.
# Facts from the SICacheControl classes in SIMemoryLegalizer.cpp, measured with llc for amdhsa.

records:
  # LLVM 19.1.7

  - class: CacheControl
    name: GFX6
    set: &gfx6
      load_bypass: {AGENT: [glc], SYSTEM: [glc]}
      invalidate: {AGENT: [buffer_wbinvl1], SYSTEM: [buffer_wbinvl1]}
      volatile_bits: {load: [glc]}
      nontemporal_bits: {load: [glc, slc], store: [glc, slc]}

  # GFX7 to GFX9 invalidate only the lines that may be shared.
  - class: CacheControl
    name: GFX7
    set: &gfx7
      <<: *gfx6
      invalidate: {AGENT: [buffer_wbinvl1_vol], SYSTEM: [buffer_wbinvl1_vol]}

  # The L2 cache is no longer coherent with the rest of the system.
  - class: CacheControl
    name: GFX90A
    set: &gfx90a
      <<: *gfx6
      load_bypass: {CUS: [glc], AGENT: [glc], SYSTEM: [glc]}
      write_back: {SYSTEM: [buffer_wbl2]}
      invalidate:
        CUS: [buffer_wbinvl1_vol]
        AGENT: [buffer_wbinvl1_vol]
        SYSTEM: [buffer_invl2, buffer_wbinvl1_vol]

  # sc0 and sc1 spell the scope, and the hardware works out what to bypass. On a read-modify-write
  # sc0 is taken: it asks for the result.
  - class: CacheControl
    name: GFX940
    set: &gfx940
      load_bypass: &gfx940_scope {CU: [sc0], CUS: [sc0], AGENT: [sc1], SYSTEM: [sc0, sc1]}
      store_bypass: *gfx940_scope
      rmw_bypass: {SYSTEM: [sc1]}
      write_back: {AGENT: [buffer_wbl2 sc1], SYSTEM: [buffer_wbl2 sc0 sc1]}
      invalidate: {CUS: [buffer_inv sc0], AGENT: [buffer_inv sc1], SYSTEM: [buffer_inv sc0 sc1]}
      volatile_bits: {load: [sc0, sc1], store: [sc0, sc1]}
      nontemporal_bits: {load: [nt], store: [nt]}

  # Each compute unit has an L0 cache, with an L1 behind it. Stores get a counter of their own.
  - class: CacheControl
    name: GFX10
    set: &gfx10
      load_bypass: {CUS: [glc], AGENT: [glc, dlc], SYSTEM: [glc, dlc]}
      invalidate:
        CUS: [buffer_gl0_inv]
        AGENT: [buffer_gl1_inv, buffer_gl0_inv]
        SYSTEM: [buffer_gl1_inv, buffer_gl0_inv]
      volatile_bits: {load: [glc, dlc]}
      nontemporal_bits: {load: [slc], store: [glc, slc]}
      counters: {vmcnt: [LOADS], lgkmcnt: [SHARED], vscnt: [STORES]}

  # glc now bypasses both L0 and L1, and dlc keeps the data out of the last-level cache.
  - class: CacheControl
    name: GFX11
    set: &gfx11
      <<: *gfx10
      load_bypass: {CUS: [glc], AGENT: [glc], SYSTEM: [glc]}
      volatile_bits: {load: [glc, dlc], store: [dlc]}
      nontemporal_bits: {load: [slc, dlc], store: [glc, slc, dlc]}

  # The scope and the temporal hint are separate operands, so an access can have both.
  - class: CacheControl
    name: GFX12
    set: &gfx12
      load_bypass: &gfx12_scope {CUS: ["scope:SE"], AGENT: ["scope:DEV"], SYSTEM: ["scope:SYS"]}
      store_bypass: *gfx12_scope
      rmw_bypass: *gfx12_scope
      write_back:
        CUS: ["global_wb scope:SE"]
        AGENT: ["global_wb scope:DEV"]
        SYSTEM: ["global_wb scope:SYS"]
      invalidate:
        CUS: ["global_inv scope:SE"]
        AGENT: ["global_inv scope:DEV"]
        SYSTEM: ["global_inv scope:SYS"]
      volatile_bits: {load: ["scope:SYS"], store: ["scope:SYS"]}
      nontemporal_bits: {load: ["th:NT"], store: ["th:NT"]}
      volatile_hides_nontemporal: false
      # LLVM waits even before a store to LDS, and lists these counters in an order of their own.
      before_volatile_store: [wait loadcnt samplecnt bvhcnt kmcnt storecnt]
      counters:
        {bvhcnt: [LOADS], samplecnt: [LOADS], loadcnt: [LOADS], storecnt: [STORES], dscnt: [SHARED]}

  # LLVM 22.1.8. Every family gains the cluster scope.

  - class: CacheControl
    name: GFX6_LLVM22
    set:
      <<: [*gfx6, &llvm22 {since: 22, cluster_reach: AGENT}]
      family: GFX6

  - class: CacheControl
    name: GFX7_LLVM22
    set:
      <<: [*gfx7, *llvm22]
      family: GFX7

  # GFX9 and GFX10 can load straight into LDS, and a release now waits for that.
  - class: CacheControl
    name: GFX9_LLVM22
    set:
      <<: [*gfx7, *llvm22]
      family: GFX9
      direct_lds_wait: &direct_lds_wait [s_waitcnt_lds_direct]

  - class: CacheControl
    name: GFX90A_LLVM22
    set:
      <<: [*gfx90a, *llvm22]
      family: GFX90A
      direct_lds_wait: *direct_lds_wait

  - class: CacheControl
    name: GFX940_LLVM22
    set:
      <<: [*gfx940, *llvm22]
      family: GFX940
      direct_lds_wait: *direct_lds_wait

  # From GFX10, a release waits even within one compute unit, so that another wave can pass on what
  # it acquires to a wider scope. llc crashes on a region atomic for GFX10 and GFX11.
  - class: CacheControl
    name: GFX10_LLVM22
    set:
      <<: [*gfx10, *llvm22]
      family: GFX10
      release_waits_within_cu: true
      direct_lds_wait: *direct_lds_wait
      counters_after_direct_lds: [vscnt]
      broken_address_spaces: [region]

  - class: CacheControl
    name: GFX11_LLVM22
    set:
      <<: [*gfx11, *llvm22]
      family: GFX11
      release_waits_within_cu: true
      broken_address_spaces: [region]

  # Only the system scope needs a write-back, and an acquire no longer waits for images.
  - class: CacheControl
    name: GFX12_LLVM22
    set:
      <<: [*gfx12, *llvm22]
      family: GFX12
      release_waits_within_cu: true
      write_back: {SYSTEM: ["global_wb scope:SYS"]}
      before_volatile_lds_store: []
      counters:
        {bvhcnt: [IMAGE_READS], samplecnt: [IMAGE_READS], loadcnt: [LOADS], storecnt: [STORES],
         dscnt: [SHARED]}

  # A workgroup shares one cache, whose two ports keep no order between them. A cluster spans
  # several such caches, an agent may have several L2 caches, and scratch is not private.
  - class: CacheControl
    name: GFX1250_LLVM22
    set:
      <<: [*gfx12, *llvm22]
      family: GFX1250
      cluster_reach: CUS
      waits_within_cu: true
      private_atomics_are_flat: true
      write_back: {AGENT: ["global_wb scope:DEV"], SYSTEM: ["global_wb scope:SYS"]}
      before_volatile_store: []
      before_single_access: [wait xcnt]
      counters: {loadcnt: [LOADS], storecnt: [STORES], dscnt: [SHARED]}
