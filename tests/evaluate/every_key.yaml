# What test_every_key.py changes, a key at a time. Where it does, this has the long form.
format: 1
package: toy
parameters:
  release: {values: [1, 2], default: 2}
  lanes: {type: u8, default: 4}
constants:
  WIDEST: {type: u16, value: =lanes * release}
  SPARE: {type: u8, value: 1}
enums:
  Core: [small, big]
  Unit: {members: {ALU: {value: 1}, MEM: {value: 4}}}
  Access: {flags: {READ: {value: 1}, WRITE: {value: 2}}}
  Spare: [UNUSED]
classes:
  Op:
    enum: {name: OpCode}
    fields:
      opcode: {type: u8}
      cycles: {type: u8, default: 1}
      twice: {type: u8, value: =2 * opcode}
      cores: {type: list<Core>, default: [small]}
      short: {type: Layout, default: Short}
      long: {type: Layout, default: Long}
      pattern: {type: "map<string, u8>", value: {op: =opcode}}
      shifted: {type: "map<string, u8>", value: {op: =opcode + 1}}
      spelling: {type: bool, value: =opcode == 2}
      within: {type: optional<Op>, value: ="sub" if name == "add" else null}
  Memory: {extends: Op}
  Slow: {extends: Op, defaults: {cycles: 9}}
  Variant: {fields: {size: u8}}
  Other: {fields: {size: u8}}
records:
  - {class: Op, name: sub, set: {opcode: 1}}
  - {class: Op, columns: [name, opcode, cycles], rows: [[add, 2, 0]]}
  - {class: Memory, name: load, set: {opcode: 3}}
expand:
  sizes: {class: Variant, for: {n: [1, 2]}, let: {bits: =8 * n}, name: '=f"v{n}"', set: {size: =bits}}
functions:
  Cost:
    args: {core: Core, words: {type: u8, in: [1, 2]}}
    returns: {cycles: {type: u8}}
    revision: core
    let: {slow: =2 * words}
    rules: [{when: =core == small, value: {cycles: =slow}}, {value: {cycles: 1}}]
  Flag: {args: {on: bool}, returns: bool, value: =on}
  Width:
    args: {core: Core}
    returns: u8
    value: 4
    revision: core
    filter: =core == small
tables:
  Ops:
    of: Op
    fields: [{name: name}, {name: opcode}, {name: cycles}, {name: twice}, within]
    revision: cores
    encoding: {name: Instruction, layout: short, fixed: pattern}
    indices: {getOp: {key: [name]}}
  Variants: {of: Variant}
revision_aliases: {newest: big}
layouts:
  Short: {bytes: 2, fixed: {1:0: 1}, fields: {op: 5:2, more: 6, offset: {bits: 15:8}}}
  Long: {extends: Short, bytes: 4}
  Wide: {bytes: 4, fields: {op: 31:28}}
checks:
  low: {for: {op: =Op}, let: {most: 3}, when: =op.opcode > 0, assert: =op.opcode <= most}
  never: {when: false, assert: false}
outputs:
  ops: {tables: [Ops, Cost], enums: [Unit, Access], constants: [WIDEST]}
  sizes: {helpers: {c: one.jinja, python: one.jinja}}
  listing: {template: one.jinja, file: listing.txt}
