# Uses every key of an instruction set in format 1. It must keep building: add to it, change nothing.
instruction_set:
  name: frozen
  doc: Parcels of 16 bits, the most significant first.
  when: =true
  include: [more.yaml]
  module: code
  comments: ["#"]
  byte_order: little
  parcel: 2
  parcel_order: big
  elf_machine: 83
  elf_mask: 0x7F
  lengths: [{when: "=parcel[15:8] == 0xFF", bytes: 4}]
  context: {page: {width: 1}}
  bases:
    old: {only: moves, doc: The first core.}
    new: {extends: old}
  features:
    far: {implies: [near], doc: Long jumps.}
    near: Short jumps.
    tiny: {implies: near, drops: near, excludes: far, bases: old}
  firm: [far]
  replaceable: false
  revisions:
    - {name: first, base: old, number: 3}
    - {name: second, base: new, features: [far]}
    - {for: {n: [1, 2]}, let: {tag: =str(n)}, name: ="second_v" + tag, like: second}
    - {name: third, like: second, elf_class: 32, elf_flags: 5}
  registers:
    w: {names: [w0, w1, w2, w3], bank: 2}
    r: {names: [r0, r1, r2, r3], other_names: {acc: 0}, range: "r{last}:r{first}"}
    status: [status]
    spare: {names: [u0, u1], needs: {-tiny: [1]}}
    p: {names: [p0, p1], parts: {.l: 7:0}}
    low: {names: [l0, l1], part_of: p, bits: 3:0, clears: true}
  layouts:
    Short:
      bytes: 2
      fields: {op: 15:8, spare: 7:6, mode: 5:4, a: 3:2, b: 1:0}
      trailing: [{bytes: 2, when: =mode == 3, fixed: {15: 1}, fields: {word: 14:0}}]
    Unary: {extends: Short, fixed: {5:2: 0}, trailing: []}
    Wide: {extends: Short, since: {new: {extends: Long}}}
    Long:
      bytes: 4
      fields: {op: 31:24, address: {bits: 21:0, scale: 2, signed: false}}
      since: {new: {fixed: {23:22: 0b11}}}
    Lax: {bytes: 2, fields: {op: 15:8, n: 1:0}, should_be: {7:2: 0b111111}}
    Paged: {bytes: 2, fields: {op: 15:8, reg: 0}, banks: {reg: =page}}
  operands:
    Source:
      fields: [register]
      args: [count]
      defaults: {count: 1}
      let: {is_direct: =mode < 2}
      expected: a source
      rules:
        - {when: =mode == 1, syntax: "{r(register, count)}", parse: false}
        - {when: =is_direct, syntax: "{r(register, count)}"}
        - {when: =mode == 3, syntax: "{word}({r(register)})", accept: ["({r(register)}+{word})"]}
    Tiny: {syntax: "-{b}", name: amount, type: f4, applies: neg, signed: false, float: {bits: 4, exponent: 2}}
    Rare: {fields: [n], rules: [{when: =n == 0, syntax: never, listed: false}, "{n}"]}
    Port: {fields: [n], rules: [{names: {0: ~, 2: uart}}, {when: =has_far, names: {4: net}}, "{n}"]}
    Beside: {syntax: idle, operation: idle}
    Quiet: {modifier: true, syntax: "{' quiet' if a[0] else ''}{' slow' if a[1] else ''}"}
  instructions:
    - layout: Short
      family: Moves
      format: Brief
      signature: r, source
      syntax: "{r(a):w}, {Source(b)}"
      ignored: {spare: 3}
      columns: [name, op]
      rows: [[mov, 1, {identity: move, other_names: [ld]}], [adc, 2, {reads: status, writes: status}]]
    - {name: nop, layout: Short, fixed: {op: 1}, unshown: zero, special_case_of: mov}
    - {name: wait, layout: Short, fixed: {op: 3}, syntax: "{Quiet}", unshown: zero}
    - {name: half, layout: Unary, fixed: {op: 4}, syntax: "{r(b)}", unshown: ignored, slot: true}
    - name: jmp
      suffix: .far
      layout: Long
      fixed: {op: =JUMP}
      require: =address != 0
      syntax: "{address:#x}{target(address, absolute=true)}"
      needs: far
      effects: branch
      example: {address: 0x40}
    - {name: turn, layout: Paged, fixed: {op: 5}, syntax: "{w(reg)}", sets_context: {page: =1 - page}}
    - {name: idle, layout: Paged, fixed: {op: 6, reg: 0}, attributes: {cycles: 9}, weak: true}
    - name: both
      layout: Unary
      fixed: {op: 7}
      syntax: "{low(spare[0]):w}, {Tiny} || {Beside}"
      unshown: zero
      falls_through: =b != 0
    - {name: swap, layout: Short, fixed: {op: 0, mode: 0}, syntax: "{r(a):rw}, {r(b):rw}", unshown: zero,
       obeys: [apart, few, alike]}
    - {name: in, layout: Long, fixed: {op: 0x95}, syntax: "{Port(address)}"}
    - {name: in, layout: Long, fixed: {op: 0x96}, syntax: "<unread>", parse: false}
    - {name: skip, layout: Lax, fixed: {op: 8}, syntax: "{n}"}
    - {name: if, suffix: ".{['eq', 'ne', 'lt', null][n]}", layout: Lax, fixed: {op: 9}}
  export: [Features]
  attributes: {cycles: {type: u8, default: 1}}
  annotations: [{name: jmp, revisions: [second], attributes: {cycles: 3}}]
  aliases:
    - {name: rol, of: adc, fixed: {mode: 0}, require: =a == b, syntax: "{r(a):rw}", print: true}
    - {name: poll, of: in, fixed: {address: 2}, print: true, parse: false}
  restrictions:
    - {name: apart, of: [a, b], apart: true, modulo: 2, or_same: true, message: one is odd}
    - {name: few, only_if: =a != 0, access: r, among: r, implicit: status, trailing: true, at_most: 2, message: few}
    - {name: alike, all_or_none: true, message: all or none}
  optional_commas: true
  register_lists: true
  synonyms: {hush: quiet}
  nop: nop
  relative_labels: true
  late_number: "{}"
  passed_over: {.about: ~}
  symbols: [{name: PAGES, value: 2}]
  operators: [{name: "%low", args: x, if: x >= 0, value: x & 255}]
  macros: [{name: twice, syntax: "{n:number}", with: {m: 2 * n}, lines: ["jmp.far {m}"]}]
