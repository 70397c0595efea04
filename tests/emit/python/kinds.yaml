# Something of every kind that the Python output has, over two modules.
doc: 'The "package", with a \ in its """doc"""'

enums:
  Unit: {ALU: 0, MEM: 1, MEMORY: 1, LOWEST: -0x8000_0000_0000_0000}
  Core: [small, big, none]
  Access: {flags: {NONE: 0, READ: 1, WRITE: 2, TOP: 0x8000_0000_0000_0000}}
  Odd: [agent-one-as, and, 1D, name, real, None, a-b, a_b, x.y, x-y, "q\"\\\t\n", é, Odd, __init__]
  Large: {members: '=[f"M{n}" for n in range(2500)]'}
  Nothing: []

constants:
  LIMIT: {type: u64, value: 0xFFFF_FFFF_FFFF_FFFF}
  GREETING: {type: string, value: "é'\"\n"}
  SHAPES: {type: "map<Unit, list<optional<Access>>>", value: {ALU: [[READ, WRITE], null, []]}}

layouts:
  Short:
    bytes: 2
    fixed: {1:0: 0b01}
    fields:
      op: 3:2
      class: 7:4
      offset: {bits: [8, 15:12], signed: true, scale: 4}
  Long:
    bytes: 4
    fixed: {1:0: 0b10}
    extra_words: words
    fields: {op: 3:2, words: 5:4, row: 39:32, second: 95:64}

classes:
  Plain: {fields: {}}
  Op:
    enum: Opcode
    fields:
      op: {type: Op, value: =self}
      Unit: {type: Unit, doc: Named like its type.}
      count: i64
      index: {type: u64, default: 0}
      class: {type: bool, default: false}
      int: optional<u8>
      tuple: {type: list<list<Unit>>, default: []}
      access: {type: Access, default: []}
      costs: {type: "map<Core, map<u8, bool>>", default: {}}
      plain: optional<Plain>
      formula: {type: code, default: a + b}
      text: string
  Insn:
    fields:
      mnemonic: string
      layout: Layout
      fixed: map<string, u8>
      cores: {type: list<Core>, default: [small, big]}
      alias: {type: bool, default: false}

records:
  - {class: Plain, name: P}
  - class: Op
    columns: [name, Unit, count, text]
    rows:
      - [ADD, ALU, -0x8000_0000_0000_0000, Straße]
      - [LOAD, MEM, 0x20_0000_0000_0001, kelvin, {int: 0}]
      - name: STORE
        Unit: MEM
        count: 0
        index: 0xFFFF_FFFF_FFFF_FFFF
        class: true
        int: 7
        tuple: [[ALU, MEM], []]
        access: [WRITE, TOP]
        costs: {big: {2: true, 1: false}, small: {}}
        plain: P
        text: ""
  - class: Insn
    columns: [mnemonic, layout, fixed]
    rows:
      - [jump, Short, {op: 0}]
      - [halt, Short, {op: 0, class: 15}, {alias: true}]
      - [move, Short, {op: 1}, {cores: [small]}]
      - [move, Short, {op: 2}, {cores: [big]}]
      - [send, Long, {op: 0}]
      - [post, Long, {op: 1, words: 1}]

tables:
  Ops:
    of: Op
    row: OpInfo
    indices:
      getOp: {key: [op]}
      getOpByUnitAndCount: {key: [Unit, count]}
      firstOn: {key: [Unit], match: first}
      allOn: {key: [Unit], match: all}
      byInt: {key: [int]}
      byText: {key: [text], ignore_case: true}
      byClassAndText: {key: [class, text], ignore_case: true, match: all}
  SameRow: {of: Op, row: OpInfo, filter: =count == 0}
  Empty: {of: Op, fields: [op, text], filter: =false, indices: {nowhere: {key: [op, text]}}}
  Insns:
    of: Insn
    fields: [mnemonic]
    order: declared
    revision: cores
    encoding: {name: Insn, layout: layout, fixed: fixed, alias: alias}
  Longs:
    of: Insn
    fields: [mnemonic]
    filter: =layout == Long
    encoding: {name: LongInsn, layout: layout, fixed: fixed}

functions:
  Cost:
    args:
      op: Op
      core: optional<Core>
      lanes: {type: u8, in: [1, 64]}
      global: bool
    returns: {cycles: u16, waits: list<string>}
    filter: =op != ADD or lanes == 1
    value: {cycles: '=lanes * (number(op) + 1)', waits: '=[] if core is None else [f"on {core}"]'}
  IsWord:
    args: {suffix: {type: string, in: [w, b, ""]}}
    returns: optional<bool>
    value: =None if suffix == "" else suffix == "w"
  Never: {args: {bool: bool, int: bool}, returns: u8, filter: =false, value: 0}
  Home:
    args: {access: {type: Access, in: [[], [READ, TOP]]}}
    returns: Unit
    value: =MEM if access else ALU

outputs:
  base: {enums: [Unit, Core, Access, Odd, Large, Nothing], doc: The enums.}
  import:
    tables: [Ops, SameRow, Empty, Insns, Longs, Cost, IsWord, Never, Home]
    constants: [LIMIT, GREETING, SHAPES]
