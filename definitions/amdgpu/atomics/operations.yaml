# The 21 operations of `atomicrmw` in LLVM 22.1.8. LLVM 19.1.7 has the first 17, and `llvm=19` gives
# the last four as they are in 22. Numbers are from IR/Instructions.h and llvm-c/Core.h; constants
# from InstCombineAtomicRMW.cpp and AMDGPUAtomicOptimizer.cpp.

classes:
  AtomicConstant:
    doc: A value that every integer type, or every floating-point type, has.

  AtomicOp:
    doc: A read-modify-write operation, named by its keyword in LLVM IR.
    enum: {name: AtomicOp, value: c_api_value, prefix: ATOMIC_OP_}
    when: =AMDGPU_RELEASE.atomics
    fields:
      op: {type: AtomicOp, value: =self}
      since: {type: u8, default: 19, doc: The first measured LLVM release that has it.}
      is_float:
        type: bool
        value: =name.startswith("f")
        doc: False for xchg, which takes any type.

      enum_name: {type: string, doc: "Its name in `AtomicRMWInst::BinOp`."}
      enum_value:
        type: optional<u8>
        value: =amdgpu_atomic_enum_value(name, llvm)
        doc: Its number there in the release that `llvm` names.
      enum_value_19: {type: optional<u8>, default: "=amdgpu_atomic_enum_value(name, 19)"}
      enum_value_22:
        type: u8
        default: =amdgpu_atomic_enum_value(name, 22)
        doc: LLVM 22 put fmaximum and fminimum before uinc_wrap.
      c_api_name: {type: string, value: '=f"LLVMAtomicRMWBinOp{enum_name}"'}
      c_api_value: {type: u8, doc: "Never changes, so it is also its number in `AtomicOp`."}
      bitcode_code: {type: u8, value: =c_api_value}

      idempotent_operand:
        type: optional<AtomicConstant>
        doc: The operand that InstCombine knows to leave memory as it is.
      saturating_operand:
        type: optional<AtomicConstant>
        doc: The operand for which InstCombine makes it an xchg.
      scan_identity:
        type: optional<AtomicConstant>
        doc: What the atomic optimizer gives inactive lanes. It scans a subtraction with additions.
      atomic_optimizer:
        type: bool
        value: =scan_identity is not null
        doc: The AMDGPU atomic optimizer makes it one operation for the whole wave.

      # These are written into both languages, so they use only operators that C and Python share.
      # For an integer type, `old` and `operand` are unsigned, `sign` is the top bit, and the result
      # is cut to the width. For a floating-point type they are numbers.
      formula: {type: code, doc: "The new value of memory, unless a special case holds."}
      special_cases:
        type: map<code, code>
        default: {}
        doc: Conditions, tried in order, and the new value under each.

      counterpart: {type: AtomicCounterpart, value: =name}
      tsan_suffix:
        type: optional<string>
        value: =counterpart.tsan
        doc: ThreadSanitizer calls `__tsan_atomic32_` and this.
      riscv: {type: string, value: =counterpart.riscv}
      spirv: {type: optional<string>, value: =counterpart.spirv}
      nir:
        type: optional<string>
        value: =f"nir_atomic_op_{counterpart.nir}" if counterpart.nir else null
      mlir:
        type: string
        value: =f"_{name}" if name in ["and", "or", "xor"] else name
        doc: In MLIR's LLVM dialect, where a keyword of C++ takes an underscore.

      hardware: {type: optional<HardwareAtomic>, value: =HardwareAtomic.get(name)}
      image_atomics:
        type: list<MIMGBaseOpcode>
        value: =hardware.images if hardware else []
      image_intrinsics:
        type: list<string>
        value: =[image_intrinsic_suffix(image) for image in image_atomics]
        doc: What follows `llvm.amdgcn.image.atomic.`.
      amdgpu:
        type: map<Processor, map<AtomicPlace, optional<string>>>
        value: =atomic_instructions(self, false)
        doc: The instruction for 32 bits at agent scope, when the result is used.
      amdgpu_relaxed:
        type: optional<map<Processor, map<AtomicPlace, optional<string>>>>
        value: >-
          =atomic_instructions(self, true) if atomic_instructions(self, true) != amdgpu else null
        doc: The same with unsafe floating-point atomics and ordinary memory, if any differs.

functions:
  amdgpu_atomic_enum_value:
    args: [op, release]
    let:
      order: =AMDGPU_RELEASES[release].atomic_op_order
    value: =order.index(op) if op in order else null

records:
  - class: AtomicConstant
    columns: [name]
    rows: [[any], [zero], [all_ones], [signed_min], [signed_max],
           ["+0.0"], ["-0.0"], [+inf], [-inf], [nan]]

  - class: AtomicOp
    columns: &atomic_columns
      [name, enum_name, c_api_value,
       idempotent_operand, saturating_operand, scan_identity, formula]
    rows:
      #                       C   idempotent  saturating  scan
      - [xchg,      Xchg,     0,  ~,          any,        ~,          operand]
      - [add,       Add,      1,  zero,       ~,          zero,       old + operand]
      - [sub,       Sub,      2,  zero,       ~,          zero,       old - operand]
      - [and,       And,      3,  all_ones,   zero,       all_ones,   old & operand]
      - [nand,      Nand,     4,  ~,          ~,          ~,          ~(old & operand)]
      - [or,        Or,       5,  zero,       all_ones,   zero,       old | operand]
      - [xor,       Xor,      6,  zero,       ~,          zero,       old ^ operand]
      # Flipping the top bit gives unsigned numbers the order of signed ones.
      - [max,       Max,      7,  signed_min, signed_max, signed_min, operand,
         {special_cases: {(old ^ sign) > (operand ^ sign): old}}]
      - [min,       Min,      8,  signed_max, signed_min, signed_max, operand,
         {special_cases: {(old ^ sign) < (operand ^ sign): old}}]
      - [umax,      UMax,     9,  zero,       all_ones,   zero,       operand,
         {special_cases: {old > operand: old}}]
      - [umin,      UMin,     10, all_ones,   zero,       all_ones,   operand,
         {special_cases: {old < operand: old}}]
      - [fadd,      FAdd,     11, "-0.0",     nan,        "-0.0",     old + operand]
      - [fsub,      FSub,     12, "+0.0",     nan,        "-0.0",     old - operand]
      # These ignore one NaN, which is the only value that differs from itself.
      - [fmax,      FMax,     13, ~,          +inf,       nan,        old,
         {special_cases: {old != old: operand, old < operand: operand}}]
      - [fmin,      FMin,     14, ~,          -inf,       nan,        old,
         {special_cases: {old != old: operand, old > operand: operand}}]
      - [uinc_wrap, UIncWrap, 15, ~,          ~,          ~,          old + 1,
         {special_cases: {old >= operand: "0"}}]
      - [udec_wrap, UDecWrap, 16, ~,          ~,          ~,          old - 1,
         {special_cases: {old == 0: operand, old > operand: operand}}]

  - class: AtomicOp
    set: {since: 22}
    columns: *atomic_columns
    rows:
      - [usub_cond, USubCond, 17, ~,          ~,          ~,          old - operand,
         {special_cases: {old < operand: old}}]
      - [usub_sat,  USubSat,  18, ~,          ~,          ~,          old - operand,
         {special_cases: {old < operand: "0"}}]
      # These return a NaN, and put -0 below +0. A sum of two zeros is -0 only if both are.
      - [fmaximum,  FMaximum, 19, ~,          ~,          ~,          old,
         {special_cases: {operand != operand: operand, old < operand: operand,
                          (old == 0) & (operand == 0): old + operand}}]
      - [fminimum,  FMinimum, 20, ~,          ~,          ~,          old,
         {special_cases: {operand != operand: operand, old > operand: operand,
                          (old == 0) & (operand == 0): -(-old - operand)}}]

tables:
  AtomicOps:
    doc: Each read-modify-write operation, with its numbers, constants and counterparts.
    when: =AMDGPU_RELEASE.atomics
    of: AtomicOp
    row: AtomicOpInfo
    fields: [op, {name: llvm, from: since}, enum_name, enum_value_19, enum_value_22,
             c_api_name, c_api_value, bitcode_code, is_float,
             idempotent_operand, saturating_operand, atomic_optimizer, scan_identity,
             tsan_suffix, riscv, image_intrinsics, image_atomics, amdgpu, amdgpu_relaxed,
             spirv, nir, mlir, enum_value]
    indices:
      getAtomicOp: {key: [op]}
      getAtomicOpByEnumName: {key: [enum_name]}
      getAtomicOpByEnumValue: {key: [enum_value]}
      getAtomicOpByEnumValue19: {key: [enum_value_19]}
      getAtomicOpByEnumValue22: {key: [enum_value_22]}
      getAtomicOpByCApiName: {key: [c_api_name]}
      getAtomicOpByCApiValue: {key: [c_api_value]}
      getAtomicOpByBitcode: {key: [bitcode_code]}
      getAtomicOpByTsanSuffix: {key: [tsan_suffix]}
      getAtomicOpBySpirv: {key: [spirv]}
      getAtomicOpByNir: {key: [nir]}
      getAtomicOpByMlir: {key: [mlir]}
      # Many operations become the same kind of loop.
      getAtomicOpsByRiscv: {key: [riscv], match: all}

  AtomicFormulas:
    doc: What each operation computes. The generated `applyAtomicOp` is made from these.
    when: =AMDGPU_RELEASE.atomics
    export: false
    of: AtomicOp
    fields: [op, is_float, special_cases, formula]
    order: [op]
    identity: [op]
