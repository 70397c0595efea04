# What each operation is elsewhere, for 32 bits. RISC-V is from llc with `+a,+f,+d`, and SPIR-V from
# LLVM 22's back end with the floating-point atomic extensions. NIR is matched by name with Mesa's.
# `+` joins several instructions.

classes:
  AtomicCounterpart:
    doc: The counterparts of the AtomicOp of the same name.
    fields:
      riscv: string
      spirv: optional<string>
      nir: optional<string>
      tsan: optional<string>

records:
  - class: AtomicCounterpart
    columns: [name, riscv,        spirv,                     nir,      tsan]
    rows:
      - [xchg,      amoswap,      OpAtomicExchange,          xchg,     exchange]
      - [add,       amoadd,       OpAtomicIAdd,              iadd,     fetch_add]
      - [sub,       neg+amoadd,   OpAtomicISub,              isub,     fetch_sub]
      - [and,       amoand,       OpAtomicAnd,               iand,     fetch_and]
      - [nand,      lr_sc_loop,   ~,                         ~,        fetch_nand]
      - [or,        amoor,        OpAtomicOr,                ior,      fetch_or]
      - [xor,       amoxor,       OpAtomicXor,               ixor,     fetch_xor]
      - [max,       amomax,       OpAtomicSMax,              imax,     ~]
      - [min,       amomin,       OpAtomicSMin,              imin,     ~]
      - [umax,      amomaxu,      OpAtomicUMax,              umax,     ~]
      - [umin,      amominu,      OpAtomicUMin,              umin,     ~]
      - [fadd,      cmpxchg_loop, OpAtomicFAddEXT,           fadd,     ~]
      - [fsub,      cmpxchg_loop, OpFNegate+OpAtomicFAddEXT, ~,        ~]
      - [fmax,      cmpxchg_loop, OpAtomicFMaxEXT,           fmax,     ~]
      - [fmin,      cmpxchg_loop, OpAtomicFMinEXT,           fmin,     ~]
      - [uinc_wrap, cmpxchg_loop, ~,                         inc_wrap, ~]
      - [udec_wrap, cmpxchg_loop, ~,                         dec_wrap, ~]
      - [usub_cond, cmpxchg_loop, ~,                         ~,        ~]
      - [usub_sat,  cmpxchg_loop, ~,                         ~,        ~]
      - [fmaximum,  cmpxchg_loop, ~,                         ~,        ~]
      - [fminimum,  cmpxchg_loop, ~,                         ~,        ~]
