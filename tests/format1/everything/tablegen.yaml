# Uses every key of format 1. It must keep building, unchanged, in every later release.
format: 1
package: toy
doc: A toy instruction set.
include: [cores.yaml]

parameters:
  release: {values: [1, 2], default: 2, doc: Which manual to follow.}
  lanes: {type: u8, default: 4}

constants:
  SIZES: [1, 2, 4]
  WIDEST: {type: u16, value: =max(SIZES) * lanes, doc: In bytes.}

enums:
  Unit: {ALU: 1, MEM: 4}
  Access: {flags: [READ, WRITE], prefix: ACCESS_, guard: Accesses}
  Scope:
    when: =release > 0
    members:
      core: 0
      cluster: {value: 1, when: =release >= 2}

classes:
  Op:
    enum: {name: OpCode, value: opcode, prefix: OP_}
    when: =since <= release
    fields:
      opcode: bits<4>
      since: {type: u8, default: 1}
      unit: {type: Unit, default: ALU}
      access: {type: Access, default: []}
      cores: {type: list<Core>, default: =Core}
      instead: optional<Op>
      format: {type: Layout, default: Short}
      pattern: {type: "map<string, u8>", value: {op: =opcode}}
      spelling: {type: bool, default: false}
  Memory:
    extends: Op
    defaults: {unit: MEM, format: Long}
  Variant:
    fields: {op: Op, size: u8, mask: code<u32>}

records:
  - {class: Op, name: add, set: {opcode: 1}}
  - {class: Op, name: plus, set: {opcode: 1, spelling: true, instead: add}}
  - class: Memory
    when: =release >= 1
    columns: [name, opcode, access]
    rows:
      - [load, 0x2, [READ]]
      - [swap, 0x3, [WRITE, READ], {since: 2, cores: [big]}]

expand:
  sizes:
    class: Variant
    for: {op: =Memory, size: =SIZES}
    let: {bits: =8 * size}
    when: =op == load or bits == 32
    name: =f"{op}.{bits}"
    set: {op: =op, size: =size, mask: '=f"(1u << {size}) - 1"'}

functions:
  twice: {args: [x], value: =2 * x, internal: true}
  Cost:
    args:
      core: Core
      op: Op
      words: {type: u8, in: [1, 2]}
    returns: {cycles: u8, split: {type: bool, doc: Takes two slots.}}
    filter: =core in op.cores
    rules:
      - {when: =core == small, value: {cycles: =twice(words), split: =words > 1}}
      - {value: {cycles: =words, split: false}}
    lookup: getCost
    row: CostInfo
    revision: core
    covers: [small, big]
    group: op

tables:
  Ops:
    of: Op
    row: OpInfo
    fields: [{name: mnemonic, from: name}, opcode, unit, access, instead]
    revision: cores
    identity: [mnemonic]
    encoding: {name: Instruction, layout: format, fixed: pattern, alias: spelling}
    indices:
      getOp: {key: [mnemonic], ignore_case: true}
      getOpsAt: {key: [opcode], match: all}
  Variants:
    of: Variant
    order: [size]
    group: op
    filter: =size > 1
    export: true

revision_aliases: {newest: big}

layouts:
  Short: {bytes: 2, fixed: {1:0: 1}, fields: {op: 5:2, reg: 10:6}}
  Long:
    bytes: 4
    fixed: {1:0: 3}
    extra_words: more
    fields:
      op: 5:2
      more: 6
      offset: {bits: [31, 15:8], signed: true, scale: 2}
      segment: 39:32

checks:
  memory_is_accessed:
    for: {op: =Memory}
    assert: =len(op.access) > 0
    message: =f"{op} neither reads nor writes"

outputs:
  ops:
    tables: [Ops, Cost]
    enums: [Scope]
    constants: [WIDEST]
  sizes:
    tables: [Variants]
    uses: [ops]
    helpers: {c: note.jinja, python: note.jinja}
  listing: {template: listing.jinja, file: doc/listing.txt, tables: [Ops]}
