doc: A made-up instruction set with a renaming, a feature, aliases and a base that is modelled in part.

instruction_set:
  bases: {one: , two: one, zero: {only: jumps}}
  features: {mul: Multiplication.}
  revisions:
    - {name: small, base: one}
    - {name: big, base: two, features: [mul]}
    - {name: bigger, like: big}
    - {name: ancient, base: zero}
  registers:
    r: '=[f"r{n}" for n in range(16)]'
    flags: [flags]
  layouts:
    Pair:
      bytes: 2
      fields: {op: 15:12, dst: 11:8, sat: 7, src: 4:0}
      trailing: [{bytes: 4, fields: {literal: 31:0}}]
    Branch: {bytes: 2, fields: {op: 15:12, offset: {bits: 11:0, signed: true, scale: 2}}}
  operands:
    Source:
      fields: [code]
      rules:
        - {when: =code < 16, syntax: "{r(code[3:0])}"}
        - {when: =code < 24, syntax: "{code - 16}"}
        - {when: [=code == 31, =literal not in range(8)], syntax: "{literal:#x}"}
    Saturate: {modifier: true, syntax: "{' sat' if sat else ''}"}
  instructions:
    - {name: jump, family: Flow, layout: Branch, fixed: {op: 3}, syntax: "{offset}{target(offset)}"}
    - when: =base != "zero"
      family: Arithmetic
      layout: Pair
      syntax: "{r(dst):rw}, {Source(src)}{Saturate}"
      writes: flags
      columns: [name, op]
      rows:
        - [add, 0]
        - [mul, 1, {needs: mul}]
        - [xor, 15, {when: =base == "one"}]
        - [eor, 5, {when: =base == "two", identity: xor, other_names: xor}]
  aliases:
    - {name: inc, of: add, fixed: {src: 17, sat: 0}, syntax: "{r(dst):rw}", print: true}
    - {name: double, of: add, fixed: {sat: 0}, require: =src == dst, syntax: "{r(dst)}"}
