doc: A made-up set in which the same bytes are not always the same line.

instruction_set:
  features: {wide: Longer instructions.}
  bases: {one: }
  revisions:
    - {name: plain, base: one}
  lengths:
    - {when: "=parcel[15:12] == 15", bytes: 8}
  context: {bank: 1}
  registers:
    r: {names: '=[f"%r{n}" for n in range(32)]', bank: 16}
  layouts:
    Short: {bytes: 2, fields: {op: 15:12, a: 3:0}, banks: {a: =bank}}
    Jump: {bytes: 2, fields: {op: 15:12, to: {bits: 7:0, signed: true}}}
    Long: {bytes: 4, fields: {op: 15:12, a: 3:0, more: 31:28, b: 19:16}}
    Immediate: {bytes: 4, fields: {op: 15:12, value: 31:16}}
  instructions:
    - {name: inc, layout: Short, fixed: {op: 1}, syntax: "{r(a)}"}
    - {name: dec, layout: Short, fixed: {op: 2}, syntax: "{r(a)}"}
    - {name: push, layout: Short, fixed: {op: 3}, syntax: "{r(a)}"}
    - {name: use, layout: Jump, fixed: {op: 4}, syntax: "{to[0]}", unshown: zero, sets_context: {bank: "=to[0]"}}
    - {name: jump, layout: Jump, fixed: {op: 5}, syntax: "{to}{target(to)}"}
    - {name: load, layout: Immediate, fixed: {op: 6}, syntax: "{value}"}
    - {name: neg, layout: Short, fixed: {op: 7}, syntax: "{r(a)}", needs: wide}
    # Its mask tells it from `dec`.
    - {name: dec2, layout: Long, fixed: {op: 2, more: 2}, syntax: "{a}, {b}", special_case_of: dec}
    # Only its syntax tells it from `push`.
    - {name: push2, layout: Long, fixed: {op: 3}, require: =more == b, syntax: "{a}, {b}", special_case_of: push}
  aliases:
    - {name: tick, of: inc, fixed: {a: 0}, syntax: "", print: true}
