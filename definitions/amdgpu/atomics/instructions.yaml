# The AMDGPU instruction that llc selects for each operation on 32 bits, when the result is used.
# LLVM 19.1.7, or 22.1.8 for the operations that came later.

enums:
  AtomicPlace:
    doc: What an atomic operation works on, which is an address space or an image.
    prefix: ATOMIC_PLACE_
    members: [global, flat, local, image]

constants:
  # The rules below were compared with llc on these alone, so any other processor is a miss.
  ATOMIC_PROCESSORS: =[gfx803, gfx90a, gfx1030, gfx1200]

classes:
  HardwareAtomic:
    doc: The instructions for the AtomicOp of the same name. One without a record has none.
    when: =llvm >= 19
    fields:
      stem: string
      type: string
      images: list<MIMGBaseOpcode>
      generation: {type: u8, default: 6, doc: The first that has it in every address space.}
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
        doc: Agent scope, unsafe floating-point atomics, and no fine-grained or remote memory.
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
      - [fadd,      add,       f32,  [IMAGE_ATOMIC_ADD_FLT]]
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
      column: ="gfx8" if cpu.generation == 9 else f"gfx{cpu.generation}"
      found: =[image for image in op.image_atomics if image.opcodes[column] is not null]
    rules:
      - {when: =len(found) == 0, value: null}
      - {when: =cpu.generation >= 12, value: "=found[0].gfx12_mnemonic"}
      - {value: "=found[0].mnemonic"}

  local_atomic_instruction:
    args: [hardware, cpu]
    let:
      swap: ="storexchg" if cpu.generation >= 11 else "wrxchg"
      stem: =hardware.gfx12_stem if cpu.generation >= 12 else hardware.stem
    value: =f"ds_{swap if stem == 'swap' else stem}_rtn_{hardware.type}"

  memory_atomic_instruction:
    args: [hardware, cpu, place]
    rules:
      - when: =cpu.generation >= 12
        value: =f"{place}_atomic_{hardware.gfx12_stem}_{hardware.type}"
      # Global instructions came with GFX9.
      - value: =f"{place if cpu.generation >= 9 else 'flat'}_atomic_{hardware.short_name}"

  atomic_instruction:
    args: [op, cpu, place, relaxed]
    let:
      hardware: =op.hardware
      gfx10_usub_sat: =op == "usub_sat" and cpu.generation == 10 and (relaxed or place == "local")
      gfx90a_fadd: =op == "fadd" and cpu.gfx90a_insts and relaxed
      has_float: =cpu.generation >= (12 if op == "fadd" else 10)
    rules:
      - when: =place == "image"
        value: =image_atomic_instruction(op, cpu)

      # GFX10.3 has usub_sat in global memory alone, and GFX12 not for a flat address. LLVM 22 takes
      # it for legal there too, and then fails to select it.
      - when: =gfx10_usub_sat and place == "global"
        value: global_atomic_csub
      - when: =gfx10_usub_sat or (op == "usub_sat" and cpu.generation >= 12 and place == "flat")
        value: llc_error

      - when: =hardware is null or cpu.generation < hardware.generation
        value: cmpxchg_loop
      - when: =place == "local"
        value: =local_atomic_instruction(hardware, cpu)

      # gfx90a has no flat fadd, so it branches on where the address points.
      - when: =gfx90a_fadd and place == "flat"
        value: =local_atomic_instruction(hardware, cpu) + "+global_atomic_add_f32"
      - when: =gfx90a_fadd
        value: global_atomic_add_f32
      # Floating-point atomics do not work on every kind of memory, so llc uses them only if told.
      - when: =op.is_float and not (relaxed and has_float)
        value: cmpxchg_loop
      - value: =memory_atomic_instruction(hardware, cpu, place)

  atomic_instructions:
    args: [op, relaxed]
    when: =llvm >= 19
    value: >-
      ={cpu: {place: atomic_instruction(op, cpu, place, relaxed) for place in AtomicPlace}
      for cpu in ATOMIC_PROCESSORS}

expand:
  atomic_instructions:
    class: AtomicInstruction
    for:
      op: =AtomicOp
      cpu: =ATOMIC_PROCESSORS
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
    when: =llvm >= 19
    of: AtomicInstruction
    row: AtomicInstructionInfo
    fields: [op, cpu, place, relaxed, instruction]
    group: op
    indices:
      getAtomicInstruction: {key: [op, cpu, place, relaxed]}
      getAtomicInstructionUses: {key: [instruction], match: all}

  ImageAtomicOps:
    doc: The operation of each image atomic. Compare-and-swap, rsub and packed sums have none.
    when: =llvm >= 19
    of: ImageAtomicOp
    row: ImageAtomicOpInfo
    fields: [BaseOpcode, op]
    indices:
      getImageAtomicOp: {key: [BaseOpcode]}
