# The A extension. Facts from RISCVInstrInfoA.td of LLVM 19.1.7, checked with llvm-mc 22.1.8.

constants:
  WIDTH_FUNCT3: {w: 2, d: 3}

classes:
  AtomicOperation:
    doc: An atomic instruction, whatever its width and ordering.
    fields:
      funct5: bits<5>
      others: {type: "map<string, u8>", default: {}, doc: Any further fields that it fixes.}

records:
  - class: AtomicOperation
    columns: [name, funct5]
    rows:
      - [amoadd,  0x00]
      - [amoswap, 0x01]
      - [lr,      0x02, {others: {rs2: 0}}]
      - [sc,      0x03]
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
    for:
      xlen: =Xlen
      op: =AtomicOperation
      width: =["w", "d"] if xlen == rv64 else ["w"]
      aq: [0, 1]
      rl: [0, 1]
    let:
      ordering: ="aq" * aq + "rl" * rl
      operation: =f"{op}.{width}"
      mnemonic: =f"{operation}.{ordering}" if ordering else operation
      fields:
        opcode: =number(MajorOpcode.AMO)
        funct3: =WIDTH_FUNCT3[width]
        funct5: =op.funct5
        aq: =aq
        rl: =rl
    name: =f"{xlen}_{mnemonic}"
    set:
      xlen: =xlen
      mnemonic: =mnemonic
      operation: =operation
      extension: A
      layout: Atomic
      fixed: ={**fields, **op.others}
