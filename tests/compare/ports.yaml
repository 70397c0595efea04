# Two generations of a made-up instruction set, with one of each change that an operand can undergo.
package: ports

instruction_set:
  parcel: 2
  bases: {one: {}, two: one}
  features: {wide: Pairs of registers., extra: A further form.}
  revisions:
    - {name: old, base: one}
    - {name: twin, base: one}
    - {name: plus, base: one, features: [extra]}
    - {name: new, base: two, features: [wide]}
  registers:
    r: '=[f"r{n}" for n in range(12)]'
    special: [pc, sp, link]
    flags: [carry, zero]
  layouts:
    Word: {bytes: 2, fields: {op: 15:12, sat: 11, keep: 10, a: 9:5, b: 4:0}}
    Long: {bytes: 4, fields: {op: 15:12, a: 9:5, imm: 31:16}}
  operands:
    Source:
      fields: [code]
      rules:
        - {when: =code < (8 if since_two else 12), syntax: "{r(code[3:0])}"}
        - {when: =code == (13 if since_two else 12), syntax: "{special(0)}"}
        - {when: =code == (12 if since_two else 13), syntax: "{special(1)}"}
        - {when: =code == 14 and has_wide, syntax: "{special(2)}"}
    Port:
      fields: [code]
      rules:
        - {when: =code < 4 and not since_two, syntax: "out{code[1:0]}"}
        - {when: =code == 4 and since_two, syntax: IO_STATUS, accept: [STATUS]}
        - {when: =code == 4, syntax: STATUS}
    Sat: {modifier: true, syntax: "{' sat' if sat else ''}"}
    Keep:
      modifier: true
      rules:
        - {when: =keep, syntax: " keep"}
        - {when: =not since_two, syntax: ""}
    Counts:
      rules:
        - {when: =since_two, syntax: "loads({imm[3:0]}) stores({imm[7:4]})"}
        - "loads({imm[7:4]}) stores({imm[3:0]})"
  restrictions:
    - {name: distinct, when: =since_two, of: [a, b], apart: true, message: the registers must differ}
  instructions:
    - name: ="mov_b16" if since_two else "mov"
      identity: mov
      layout: Word
      fixed: {op: 1, sat: 0, keep: 0}
      syntax: "{r(a[3:0]):w}, {Source(b)}"
      unshown: zero
    - name: add
      layout: Word
      fixed: {op: =9 if since_two else 2}
      syntax: "{r(a[3:0]):rw}, {r(b[3:0])}{Sat if not since_two else ''}"
      writes: =["zero", "carry"] if since_two else ["carry", "zero"]
      unshown: zero
    - {name: add, suffix: .l, when: =not since_two, layout: Long, fixed: {op: 3}, unshown: zero,
       syntax: "{r(a[3:0]):rw}, {imm}"}
    - {name: send, layout: Word, fixed: {op: 4}, syntax: "{Port(b)}", unshown: zero}
    - {name: wait, layout: Long, fixed: {op: 5}, syntax: "{Counts}", unshown: zero}
    - {name: jump, layout: Long, fixed: {op: 6}, syntax: "{imm[9:0] if since_two else imm}", unshown: zero}
    - {name: swap, layout: Word, fixed: {op: 7}, syntax: "{r(a[3:0]):rw}, {r(b[3:0]):rw}{Keep}", unshown: zero,
       obeys: '=["distinct"] if since_two else []'}
    - name: shift
      layout: Word
      fixed: {op: 8}
      syntax: "{r(a[3:0]):rw}, {b[1:0]}{Sat}"
      require: =not (since_two and sat and b[1:0] == 3)
      unshown: zero
    - {name: send, layout: Long, needs: extra, fixed: {op: 11}, syntax: "{imm}", unshown: zero}
    - {name: jump, layout: Word, needs: extra, fixed: {op: 12}, syntax: "{r(a[3:0])}", unshown: zero}
    - {name: halt, when: =not since_two, layout: Word, fixed: {op: 10}, syntax: "", unshown: zero}
