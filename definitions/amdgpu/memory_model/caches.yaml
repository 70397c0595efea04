# What each generation offers to control its caches.
# Facts from the SICacheControl classes in SIMemoryLegalizer.cpp of LLVM 19.1.7, for amdhsa.

enums:
  CacheReach:
    doc: >-
      The hardware that a scope spans. A workgroup is on one compute unit (CU), and so behind one
      first-level cache, or on several (CUS). AGENT shares the L2 cache; SYSTEM does not.
    members: [WAVE, CU, CUS, AGENT, SYSTEM]
    prefix: CACHE_REACH_
  MemoryTraffic:
    doc: What a counter counts. SHARED is any access to LDS or GDS.
    members: [LOADS, STORES, SHARED]
    prefix: MEMORY_TRAFFIC_

constants:
  MODELLED_PROCESSORS: =[cpu for cpu in Processor if cache_control_of(cpu) is not null]

classes:
  CacheControl:
    doc: One generation's cache bits, cache instructions and counters. What a map lacks needs none.
    fields:
      load_bypass: &by_reach {type: "map<CacheReach, list<string>>", default: {}}
      store_bypass: *by_reach
      rmw_bypass: *by_reach
      write_back: *by_reach
      invalidate: *by_reach
      volatile_bits: map<MemoryOp, list<string>>
      nontemporal_bits: map<MemoryOp, list<string>>
      volatile_hides_nontemporal: {type: bool, default: true}
      before_volatile_store: {type: list<string>, default: []}
      counters:
        type: map<string, list<MemoryTraffic>>
        default: {vmcnt: [LOADS, STORES], lgkmcnt: [SHARED]}
        doc: In the order in which LLVM waits for them.
      processors:
        type: list<Processor>
        value: =[cpu for cpu in Processor if cache_control_of(cpu) == name]

  CacheModel:
    doc: A cache control in one of its modes. Processors that share one get the same sequences.
    enum: {name: CacheModel, prefix: CACHE_MODEL_}
    fields:
      control: CacheControl
      tgsplit: bool
      cumode: bool
      force_store_sc0_sc1: bool
      workgroup_reach:
        type: CacheReach
        value: >-
          =CUS if tgsplit or (any([cpu.cumode for cpu in control.processors]) and not cumode)
          else CU
      address_spaces:
        type: list<AddressSpace>
        value: >-
          =[space for space in AddressSpace
            if all([has_address_space(cpu, space) for cpu in control.processors])]

records:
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
    set:
      <<: *gfx6
      invalidate: {AGENT: [buffer_wbinvl1_vol], SYSTEM: [buffer_wbinvl1_vol]}

  # The L2 cache is no longer coherent with the rest of the system.
  - class: CacheControl
    name: GFX90A
    set:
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
    set:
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
    set:
      <<: *gfx10
      load_bypass: {CUS: [glc], AGENT: [glc], SYSTEM: [glc]}
      volatile_bits: {load: [glc, dlc], store: [dlc]}
      nontemporal_bits: {load: [slc, dlc], store: [glc, slc, dlc]}

  # The scope and the temporal hint are separate operands, so an access can have both.
  - class: CacheControl
    name: GFX12
    set:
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

expand:
  cache_models:
    class: CacheModel
    for:
      control: =CacheControl
      forced: =unique([cpu.force_store_sc0_sc1 for cpu in control.processors])
      tgsplit: =settings(any([cpu.tgsplit for cpu in control.processors]))
      cumode: =settings(any([cpu.cumode for cpu in control.processors]))
    name: =cache_model_name(control, forced, tgsplit, cumode)
    set: {control: =control, force_store_sc0_sc1: =forced, tgsplit: =tgsplit, cumode: =cumode}

functions:
  settings:
    doc: The values of a switch, which can be on only where it is available.
    args: [available]
    value: =[false, true] if available else [false]

  has_address_space:
    args: [cpu, space]
    value: =(cpu.flat or space != "flat") and (cpu.gds or space != "region")

  cache_control_of:
    doc: The name of a processor's cache control, or null if LLVM 19 does not know the processor.
    args: [cpu]
    rules:
      - {when: =not cpu.llvm19, value: null}
      - {when: =cpu.gfx940_insts, value: GFX940}
      - {when: =cpu.gfx90a_insts, value: GFX90A}
      - {when: =7 <= cpu.generation <= 9, value: GFX7}
      - {value: '=f"GFX{cpu.generation}"'}

  cache_model_name:
    args: [control, forced, tgsplit, cumode]
    value: =f"{control}" + "_SC0_SC1" * forced + "_TGSPLIT" * tgsplit + "_CUMODE" * cumode

  CacheModelOf:
    doc: A processor's cache model. A mode that the processor lacks is a miss.
    args:
      cpu: {type: Processor, in: =MODELLED_PROCESSORS}
      tgsplit: {type: bool, in: =settings(cpu.tgsplit)}
      cumode: {type: bool, in: =settings(cpu.cumode)}
    returns: CacheModel
    lookup: getCacheModel
    revision: cpu
    value: =cache_model_name(cache_control_of(cpu), cpu.force_store_sc0_sc1, tgsplit, cumode)
