# What a cache control can say, and which one a processor has. The facts are in controls.yaml.

enums:
  CacheReach:
    doc: >-
      The hardware that a scope spans. A workgroup is on one compute unit (CU), and so behind one
      first-level cache, or on several (CUS). AGENT shares the L2 cache; SYSTEM does not.
    members: [WAVE, CU, CUS, AGENT, SYSTEM]
    prefix: CACHE_REACH_
  MemoryTraffic:
    doc: >-
      What a counter counts. SHARED is any access to LDS or GDS. IMAGE_READS are samples and ray
      intersections, where LLVM tells them from other loads.
    members: [LOADS, STORES, SHARED, IMAGE_READS]
    prefix: MEMORY_TRAFFIC_

constants:
  MODELLED_PROCESSORS: >-
    =[cpu for cpu in Processor if AMDGPU_RELEASE.memory_model and cache_control_of(cpu) is not null]
  # The enum's members, in the order of their numbers. A new one goes last.
  AMDGPU_CACHE_MODEL_ORDER:
    [GFX10, GFX10_CUMODE, GFX11, GFX11_CUMODE, GFX12, GFX12_CUMODE, GFX6, GFX7, GFX90A,
     GFX90A_TGSPLIT, GFX940, GFX940_SC0_SC1, GFX940_SC0_SC1_TGSPLIT, GFX940_TGSPLIT, GFX9, GFX1250]

classes:
  CacheControl:
    doc: One generation's cache bits, cache instructions and counters. What a map lacks needs none.
    fields:
      family: {type: string, default: =name, doc: The hardware. It has a record for each change.}
      since: {type: u8, default: 19, doc: It holds until the family's next record.}

      load_bypass: &by_reach {type: "map<CacheReach, list<string>>", default: {}}
      store_bypass: *by_reach
      rmw_bypass: *by_reach
      write_back: *by_reach
      invalidate: *by_reach
      volatile_bits: map<MemoryOp, list<string>>
      nontemporal_bits: map<MemoryOp, list<string>>
      volatile_hides_nontemporal: {type: bool, default: true}
      before_volatile_store: {type: list<string>, default: []}
      before_volatile_lds_store: {type: list<string>, default: =before_volatile_store}
      before_single_access:
        type: list<string>
        default: []
        doc: Goes before a volatile or writing atomic vector access, which must not be replayed.

      counters:
        type: map<string, list<MemoryTraffic>>
        default: {vmcnt: [LOADS, STORES], lgkmcnt: [SHARED]}
        doc: In the order in which LLVM waits for them.
      waits_within_cu:
        type: bool
        default: false
        doc: A workgroup on one compute unit still waits for its vector accesses.
      release_waits_within_cu: {type: bool, default: =waits_within_cu, doc: When it releases.}
      direct_lds_wait:
        type: list<string>
        default: []
        doc: Lets loads that go straight into LDS finish, for a release of LDS to a workgroup.
      counters_after_direct_lds: {type: list<string>, default: []}

      cluster_reach: {type: optional<CacheReach>, doc: Null if there is no cluster scope.}
      private_atomics_are_flat: {type: bool, default: false}
      broken_address_spaces:
        type: list<AddressSpace>
        default: []
        doc: The hardware has them, but llc cannot compile an access.
      processors:
        type: list<Processor>
        value: =[cpu for cpu in Processor if cache_control_of(cpu) == name]

  CacheModel:
    doc: A cache control in one of its modes. Processors that share one get the same sequences.
    enum: {name: CacheModel, value: position, prefix: CACHE_MODEL_}
    fields:
      position:
        type: u8
        value: =unique(AMDGPU_CACHE_MODEL_ORDER + sorted([model.name for model in CacheModel])).index(name)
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
          =[space for space in AddressSpace if space not in control.broken_address_spaces
            and all([has_address_space(cpu, space) for cpu in control.processors])]
      scopes:
        type: list<SyncScope>
        value: >-
          =[scope for scope in SyncScope
            if scope.level != "cluster" or control.cluster_reach is not null]

expand:
  cache_models:
    class: CacheModel
    for:
      control: =CacheControl
      forced: =unique([cpu.force_store_sc0_sc1 for cpu in control.processors])
      tgsplit: =settings(any([cpu.tgsplit for cpu in control.processors]))
      cumode: =settings(any([cpu.cumode for cpu in control.processors]))
    name: =cache_model_name(control.family, forced, tgsplit, cumode)
    set: {control: =control, force_store_sc0_sc1: =forced, tgsplit: =tgsplit, cumode: =cumode}

functions:
  settings:
    doc: The values of a switch, which can be on only where it is available.
    args: [available]
    value: =[false, true] if available else [false]

  has_address_space:
    args: [cpu, space]
    value: =(cpu.flat or space != "flat") and (cpu.gds or space != "region")

  amdgpu_cache_families_of:
    doc: The families that can describe a processor. The last that a release has is the one.
    args: [cpu]
    rules:
      - {when: =cpu.gfx1250_insts, value: [GFX1250]}
      - {when: =cpu.gfx940_insts, value: [GFX940]}
      - {when: =cpu.gfx90a_insts, value: [GFX90A]}
      - {when: =7 <= cpu.generation <= 9, value: [GFX7, '=f"GFX{cpu.generation}"']}
      - {value: ['=f"GFX{cpu.generation}"']}

  cache_control_of:
    doc: >-
      The name of a processor's cache control, or null if it is not modelled. A processor that the
      release has dropped keeps the one that it had last.
    args: [cpu]
    let:
      # Earlier releases have no model, but the enum CacheModel keeps the members of 19 for them.
      releases: =[release for release in cpu.releases if release <= max(llvm, 19)]
      controls: >-
        =[control.name for family in amdgpu_cache_families_of(cpu) for release in releases
          for control in CacheControl if control.family == family and control.since <= release]
    value: =controls[-1] if controls else null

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
    covers: =MODELLED_PROCESSORS
    let:
      family: =CacheControl[cache_control_of(cpu)].family
    value: =cache_model_name(family, cpu.force_store_sc0_sc1, tgsplit, cumode)
