# A made-up instruction set with two cores, small enough to check its diffs by eye.
package: toy
doc: Two cores.

parameters:
  release: {values: [1, 2], default: 2}

revision_aliases: {first: small}

enums:
  Core: [small, big]
  Unit: {ALU: 0, MEM: 1}
  Access:
    flags: [READ, WRITE]

constants:
  LANES: {type: u8, value: 32}

layouts:
  Short:
    bytes: 2
    fixed: {1:0: 0b01}
    fields: {op: 6:2, reg: 10:7, sync: 11}
  Long:
    bytes: 4
    fixed: {1:0: 0b11}
    fields: {op: 6:2, reg: 12:8, offset: {bits: [31, 20:14], signed: true, scale: 2}}

classes:
  Op:
    enum: OpCode
    when: =since <= release
    fields:
      op: {type: Op, value: =self}
      since: {type: u8, default: 1}
      unit: Unit
      access: {type: Access, default: []}
      codes: map<Core, u8>
      note: {type: optional<string>}
  Insn:
    fields:
      core: Core
      op: Op
      mnemonic: string
      opcode: u8
      layout: {type: Layout, value: "='Short' if core == small else 'Long'"}
      fixed: {type: "map<string, u8>", value: '={"op": opcode}'}
  Variant:
    enum: VariantCode
    fields: {variant: {type: Variant, value: =self}, cores: list<Core>, op: Op, dwords: u8}

records:
  - class: Op
    columns: [name, unit, codes]
    rows:
      - [ADD,   ALU, {small: 1, big: 1}, {note: Adds.}]
      - [LOAD,  MEM, {small: 2, big: 4}, {access: [READ]}]
      - [STORE, MEM, {small: 3, big: 3}, {access: [WRITE]}]
      - [SKIP,  ALU, {small: 5}]
      - [MUL,   ALU, {big: 6}, {since: 2}]

expand:
  instructions:
    class: Insn
    for: {op: =Op, core: =op.codes.keys()}
    name: =f"{op}_{core}"
    set:
      core: =core
      op: =op
      mnemonic: ='put' if op == STORE and core == big else op.name.lower()
      opcode: =op.codes[core]
  variants:
    class: Variant
    for:
      op: =Op
      core: =op.codes.keys()
      dwords: =range(1, 6 if core == big and op.unit == MEM else 3)
    name: =f"{op}_V{dwords}_{core}"
    set: {cores: [=core], op: =op, dwords: =dwords}

functions:
  Fence:
    args: {core: Core, unit: Unit, strong: bool}
    returns: {steps: list<string>}
    revision: core
    rules:
      - {when: =unit == ALU, value: {steps: []}}
      - {when: =strong and core == big, value: {steps: [wait, flush]}}
      - {value: {steps: [wait]}}

tables:
  Ops:
    of: Op
    fields: [op, unit, {name: access, when: =release > 1}, codes, note]
    indices: {getOp: {key: [op]}}
  Instructions:
    of: Insn
    fields: [core, op, mnemonic, opcode]
    revision: core
    identity: [op]
    group: op
    indices: {getInstruction: {key: [core, mnemonic]}}
    encoding: {name: Insn, layout: layout, fixed: fixed}
  Variants:
    of: Variant
    fields: [variant, op, dwords]
    revision: cores
    identity: [op, dwords]
    group: op
    indices: {getVariant: {key: [variant]}}
  Notes:
    when: =release > 1
    of: Op
    fields: [name, note]

outputs:
  toy: {tables: [Ops, Instructions, Variants, Fence], constants: [LANES]}
