doc: A made-up instruction set that uses each part of the language once.

instruction_set:
  bases: {one: , two: one}
  features:
    mul: Multiplication.
    wide: {implies: mul, doc: Pairs of registers.}
  revisions:
    - {name: small, base: one}
    - {name: big, base: two, features: [wide]}
  registers:
    r:
      names: '=[f"r{n}" for n in range(15)] + ["sp"]'
      other_names: {r15: 15}
      range: "r[{first}:{last}]"
    flags: [flags]
  layouts:
    Pair:
      bytes: 2
      fields: {op: 15:12, dst: 11:8, src: 4:0}
      trailing: [{bytes: 4, fields: {literal: 31:0}}]
      since:
        two: {fields: {sat: 7, neg: 6}}
    Branch: {bytes: 2, fields: {op: 15:12, offset: {bits: 11:0, signed: true, scale: 2}}}
    Long: {bytes: 4, fields: {op: 15:12, count: 31:16}}
    Memory:
      bytes: 2
      fields: {op: 15:12, data: 11:8, address: 7:4, far: 1, pair: 0}
      trailing:
        - {bytes: 2, when: =far, fixed: {15:14: 0b10}, fields: {offset: {bits: 13:0, signed: true}}}
  operands:
    Source:
      fields: [code]
      expected: a register or a number
      rules:
        - {when: =code < 16, syntax: "{r(code[3:0])}"}
        - {when: =code < 24, syntax: "{code - 16}"}
        - {when: =code == 25, syntax: "{constant(0x3F000000, '0.5')}"}
        - when: [=code == 31, =literal not in range(8)]
          syntax: "{literal:#x}"
          accept: ["{signed(literal)}", "{float(literal, 8)}"]
    Flag:
      fields: [bit]
      args: [word]
      modifier: true
      syntax: "{' {word}' if bit else ''}"
  instructions:
    - layout: Pair
      syntax: "{r(dst):rw}, {Source(src)}{Flag(sat, 'sat')}{Flag(neg, 'neg')}"
      writes: flags
      columns: [name, op]
      rows:
        - [add, 0, {other_names: plus}]
        - [mul, 1, {needs: mul}]
        - [mov, 2, {syntax: "{r(dst):w}, {Source(src)}", unshown: zero, writes: null}]
    - name: halt
      layout: Pair
      fixed: {op: 2, dst: 0, src: 0}
      unshown: zero
      special_case_of: mov
    - {name: jump, layout: Branch, fixed: {op: 3}, syntax: "{offset}{target(offset)}{effect('branch')}"}
    - {name: wait, layout: Long, fixed: {op: 5}, syntax: "{count - 100}"}
    - name: load
      layout: Memory
      fixed: {op: 4}
      require: [=data != address, =not pair or data % 2 == 0 and has_wide]
      syntax: "{r(data, 1 + pair):w}, [{r(address)}{'{offset:+d}' if far else ''}]"
      effects: load
  aliases:
    - {name: inc, of: add, fixed: {src: 17, sat: 0, neg: 0}, syntax: "{r(dst):rw}", print: true}
    - {name: double, of: add, fixed: {sat: 0, neg: 0}, require: =src == dst, syntax: "{r(dst)}"}
