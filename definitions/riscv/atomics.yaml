# The A extension. Facts from RISCVInstrInfoA.td of LLVM 19.1.7, checked with llvm-mc 22.1.8.

constants:
  WIDTH_FUNCT3: {w: 2, d: 3}

classes:
  AtomicOperation:
    doc: An atomic instruction, whatever its width and ordering.
    fields:
      funct5: bits<5>
      others: {type: "map<string, u8>", default: {}, doc: Any further fields that it fixes.}
      family: {type: string, default: custom}
      effects: {type: list<string>, default: [load, store]}

records:
  - class: AtomicOperation
    set: {family: atomic}
    columns: [name, funct5]
    rows:
      - [amoadd,  0x00]
      - [amoswap, 0x01]
      - [lr,      0x02, {effects: [load], others: {rs2: 0}}]
      - [sc,      0x03, {effects: [store]}]
      - [amoxor,  0x04]
      - [amoor,   0x08]
      - [amoand,  0x0C]
      - [amomin,  0x10]
      - [amomax,  0x14]
      - [amominu, 0x18]
      - [amomaxu, 0x1C]

expand:
  atomics:
    class: Instruction
    for: {xlen: =Xlen, op: =AtomicOperation, width: '=["w", "d"] if xlen == rv64 else ["w"]', rl: [0, 1], aq: [0, 1]}
    let:
      ordering: '=["", ".rl", ".aq", ".aqrl"][2 * aq + rl]'
      mnemonic: =f"{op}.{width}{ordering}"
      fields: {opcode: =number(MajorOpcode.AMO), funct3: "=WIDTH_FUNCT3[width]", funct5: =op.funct5, aq: =aq, rl: =rl}
    name: =f"{xlen}_{mnemonic}"
    set: {xlen: =xlen, mnemonic: =mnemonic, suffix: =ordering, extension: A, layout: Atomic, family: =op.family,
          fixed: "={**fields, **op.others}", effects: '=[*op.effects, "barrier"] if ordering else op.effects'}
