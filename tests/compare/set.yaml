# A made-up instruction set with three generations, small enough to check its diffs by eye.
package: cpu
revision_aliases: {latest: big}
constants: {WORDS: [lo, hi]}

instruction_set:
  bases: {zero: {only: moves}, one: zero, two: one}
  features:
    mul: Multiplication.
    extra: What no revision comes with.
  revisions:
    - {name: tiny, base: zero}
    - {name: small, base: one}
    - {name: medium, base: one, features: [mul]}
    - {name: big, base: two, features: [mul]}
  registers:
    r: {names: [r0, r1, r2, sp], other_names: {r3: 3}}
    flags: [flags]
  layouts:
    Pair:
      bytes: 2
      fields: {op: 15:12, dst: 9:8, half: 4, src: 3:0}
      since: {two: {fields: {dst: 11:10}}}
    Long: {extends: Pair, bytes: 4, fixed: {7: 1}, fields: {imm: 31:16}}
    Short: {extends: Pair, fixed: {7: 0}}
  operands:
    Half: {fields: [bit], syntax: "{WORDS[bit]}"}
    Source:
      fields: [code]
      expected: a register or a number
      rules:
        - {when: =code < 4, syntax: "{r(code[1:0])}.{Half(half)}"}
        - {when: [=code < 8, =not half], syntax: "{code - 4}", accept: ["#{code - 4}"]}
  instructions:
    - layout: Short
      family: Arithmetic
      signature: r, source
      syntax: "{r(dst):rw}, {Source(src)}"
      writes: flags
      when: =since_one
      columns: [name, op]
      rows:
        - [add, 0x1, {other_names: plus}]
        - [sub, =0x9 if since_two else 0x2]
        - [mul, 0x3, {needs: mul}]
        - [mac, 0x4, {needs: extra}]
        - [neg, 0x5, {when: =not since_two}]
    - name: ="mov_b16" if since_two else "mov"
      identity: mov
      family: Moves
      layout: Short
      fixed: {op: 0x6}
      syntax: "{r(dst):w}, {Source(src)}"
    - name: add
      suffix: .l
      family: Arithmetic
      when: =since_one
      layout: Long
      fixed: {op: =0x8 if since_two else 0x1}
      syntax: "{r(dst):rw}, {imm:#x}"
      unshown: zero
  aliases:
    - {name: inc, of: add, fixed: {src: 5, half: 0}, syntax: "{r(dst):rw}", print: true}
