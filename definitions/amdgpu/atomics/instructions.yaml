# The AMDGPU instruction that llc selects for each operation on 32 bits at agent scope, when the
# result is used. Measured with LLVM 19.1.7 and 22.1.8, whose differences are in releases.yaml.

enums:
  AtomicPlace:
    doc: What an atomic operation works on, which is an address space or an image.
    prefix: ATOMIC_PLACE_
    members: [global, flat, local, image]

constants:
  # One of each style of naming and of floating-point support, for the summary in `AtomicOps`.
  SUMMARY_PROCESSORS: =[gfx803, gfx90a, gfx1030, gfx1200]

classes:
  HardwareAtomic:
    doc: The instructions for the AtomicOp of the same name. One without a record has none.
    when: =AMDGPU_RELEASE.atomics
    fields:
      stem: string
      type: string
      images: list<MIMGBaseOpcode>
      generation: {type: u8, default: 6, doc: The first that has it in LDS.}
      is_min_max: {type: bool, value: '=stem in ["min", "max"]'}
      # Before GFX11, only a minimum or maximum names its type, and does so by a first letter.
      short_name:
        type: string
        value: =type[0].replace("i", "s") + stem if is_min_max else stem
      gfx12_stem:
        type: string
        value: =f"{stem}_num" if is_min_max and type == "f32" else stem

  AtomicInstruction:
    doc: What one operation becomes on one processor.
    fields:
      op: AtomicOp
      cpu: Processor
      place: AtomicPlace
      relaxed:
        type: bool
        doc: Unsafe floating-point atomics are allowed, and no memory is fine-grained or remote.
      instruction: {type: string, doc: "Or several joined by `+`, `cmpxchg_loop` or `llc_error`."}

  ImageAtomicOp:
    doc: The operation that an image atomic performs.
    fields: {BaseOpcode: MIMGBaseOpcode, op: AtomicOp}

records:
  - class: HardwareAtomic
    columns: [name, stem,      type, images]
    rows:
      - [xchg,      swap,      b32,  [IMAGE_ATOMIC_SWAP]]
      - [add,       add,       u32,  [IMAGE_ATOMIC_ADD]]
      - [sub,       sub,       u32,  [IMAGE_ATOMIC_SUB]]
      - [and,       and,       b32,  [IMAGE_ATOMIC_AND]]
      - [or,        or,        b32,  [IMAGE_ATOMIC_OR]]
      - [xor,       xor,       b32,  [IMAGE_ATOMIC_XOR]]
      - [max,       max,       i32,  [IMAGE_ATOMIC_SMAX]]
      - [min,       min,       i32,  [IMAGE_ATOMIC_SMIN]]
      - [umax,      max,       u32,  [IMAGE_ATOMIC_UMAX]]
      - [umin,      min,       u32,  [IMAGE_ATOMIC_UMIN]]
      - [fadd,      add,       f32,  [IMAGE_ATOMIC_ADD_FLT], {generation: 8}]
      - [fmax,      max,       f32,  [IMAGE_ATOMIC_FMAX, IMAGE_ATOMIC_MAX_FLT]]
      - [fmin,      min,       f32,  [IMAGE_ATOMIC_FMIN, IMAGE_ATOMIC_MIN_FLT]]
      - [uinc_wrap, inc,       u32,  [IMAGE_ATOMIC_INC]]
      - [udec_wrap, dec,       u32,  [IMAGE_ATOMIC_DEC]]
      - [usub_cond, cond_sub,  u32,  [], {generation: 12}]
      - [usub_sat,  sub_clamp, u32,  [], {generation: 12}]

functions:
  image_intrinsic_suffix:
    args: [image]
    value: =".".join(image.words[2:]).lower()

  image_atomic_instruction:
    args: [op, cpu]
    let:
      found: =[image for image in op.image_atomics if hardware_opcode(cpu, image) is not null]
    rules:
      - {when: =not cpu.images or len(found) == 0, value: null}
      - {value: "=found[0].spellings[amdgpu_mimg_generation(cpu.generation)][0]"}

  local_atomic_instruction:
    args: [hardware, cpu]
    let:
      swap: ="storexchg" if cpu.generation >= 11 else "wrxchg"
      stem: =hardware.gfx12_stem if cpu.generation >= 12 else hardware.stem
    value: =f"ds_{swap if stem == 'swap' else stem}_rtn_{hardware.type}"

  memory_atomic_instruction:
    args: [hardware, cpu, place]
    let:
      # Flat instructions came with GFX7, and global ones with GFX9.
      kind: =place if cpu.generation >= 9 else "flat" if cpu.flat else "buffer"
      stem: =hardware.gfx12_stem if cpu.generation >= 12 else hardware.stem
    rules:
      - when: =cpu.generation >= 11 or hardware == "fadd"
        value: =f"{kind}_atomic_{stem}_{hardware.type}"
      - value: =f"{kind}_atomic_{hardware.short_name}"

  uses_float_atomic:
    doc: Whether a floating-point operation on global or flat memory is an instruction.
    args: [op, cpu, relaxed]
    rules:
      - {when: "=not relaxed and amdgpu_atomic_is_restricted(op, cpu)", value: false}
      - {when: =op == "fadd", value: =cpu.gfx90a_insts or cpu.generation >= 11}
      # GFX8 and GFX9 have no floating-point minimum or maximum.
      - {value: =not 8 <= cpu.generation <= 9}

  amdgpu_atomic_is_restricted:
    doc: Whether its instruction may not work on every kind of memory, so that llc must be told.
    args: [op, cpu]
    value: >-
      =op.name in AMDGPU_RELEASE.restricted_atomics and not cpu.gfx940_insts
      and cpu.generation < AMDGPU_RELEASE.unrestricted_atomics_generation

  usub_sat_instruction:
    doc: >-
      GFX10.3 and GFX11 have it in global memory alone, and GFX12 in LDS too. LLVM 22 takes it for
      legal elsewhere as well, and then fails to select it.
    args: [hardware, cpu, place, relaxed]
    rules:
      - {when: =not cpu.gfx10_3_insts, value: cmpxchg_loop}
      - {when: =cpu.generation < 12 and place != "local" and not relaxed, value: cmpxchg_loop}
      - {when: =place == "flat" or (place == "local" and cpu.generation < 12), value: llc_error}
      - {when: =cpu.generation == 10, value: global_atomic_csub}
      - {when: =cpu.generation == 11, value: global_atomic_csub_u32}
      - {when: =place == "local", value: "=local_atomic_instruction(hardware, cpu)"}
      - {value: "=memory_atomic_instruction(hardware, cpu, place)"}

  atomic_instruction:
    doc: Null where the processor has no such memory, or no image atomic for the operation.
    args: [op, cpu, place, relaxed]
    let:
      hardware: =op.hardware
    rules:
      - when: =place == "image"
        value: =image_atomic_instruction(op, cpu)
      - when: =place == "flat" and not cpu.flat
        value: null
      - when: =op == "usub_sat"
        value: =usub_sat_instruction(hardware, cpu, place, relaxed)
      - when: =hardware is null or cpu.generation < hardware.generation
        value: cmpxchg_loop
      - when: =place == "local"
        value: =local_atomic_instruction(hardware, cpu)
      - when: =not relaxed and amdgpu_atomic_is_restricted(op, cpu)
        value: cmpxchg_loop
      - when: =op.is_float and not uses_float_atomic(op, cpu, relaxed)
        value: cmpxchg_loop
      # CDNA 2 has no flat fadd, so it branches on where the address points.
      - when: =op == "fadd" and place == "flat" and cpu.gfx90a_insts and not cpu.gfx940_insts
        value: =local_atomic_instruction(hardware, cpu) + "+global_atomic_add_f32"
      - value: =memory_atomic_instruction(hardware, cpu, place)

  atomic_instructions:
    args: [op, relaxed]
    when: =AMDGPU_RELEASE.atomics
    value: >-
      ={cpu: {place: atomic_instruction(op, cpu, place, relaxed) for place in AtomicPlace}
      for cpu in SUMMARY_PROCESSORS}

expand:
  selected_atomics:
    class: AtomicInstruction
    for:
      op: =AtomicOp
      # A processor that LLVM dropped keeps the operations that it had by then.
      cpu: >-
        =[cpu for cpu in Processor
          if cpu.releases and cpu.releases[0] <= llvm and op.since <= cpu.releases[-1]]
      place: =AtomicPlace
      relaxed: [false, true]
    let:
      instruction: =atomic_instruction(op, cpu, place, relaxed)
    when: =instruction is not null
    set: {op: =op, cpu: =cpu, place: =place, relaxed: =relaxed, instruction: =instruction}

  image_atomic_ops:
    class: ImageAtomicOp
    for:
      op: =AtomicOp
      image: =ImageAtomic
    when: =(image.form_of or image) in op.image_atomics
    set: {BaseOpcode: =image, op: =op}

tables:
  AtomicInstructions:
    doc: The AMDGPU instruction for each operation, and the operation of each instruction.
    when: =AMDGPU_RELEASE.atomics
    of: AtomicInstruction
    row: AtomicInstructionInfo
    fields: [op, cpu, place, relaxed, instruction]
    revision: cpu
    covers: =[cpu for cpu in Processor if cpu.releases and cpu.releases[0] <= llvm]
    identity: [op, place, relaxed]
    group: op
    indices:
      getAtomicInstruction: {key: [op, cpu, place, relaxed]}
      getAtomicInstructionUses: {key: [instruction], match: all}

  ImageAtomicOps:
    doc: The operation of each image atomic. Compare-and-swap, rsub and packed sums have none.
    when: =AMDGPU_RELEASE.atomics
    of: ImageAtomicOp
    row: ImageAtomicOpInfo
    fields: [BaseOpcode, op]
    indices:
      getImageAtomicOp: {key: [BaseOpcode]}
