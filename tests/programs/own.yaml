# A processor whose branches count in other ways than those of the bundled sets.
instruction_set:
  byte_order: big
  features: {wide: Has `ldw`.}
  registers: {r: '=[f"r{n}" for n in range(16)]'}
  layouts:
    Short: {bytes: 2, fields: {op: 15:8, imm: 7:0}}
    Pair: {bytes: 2, fields: {op: 15:12, reg: 11:8, imm: 7:0}}
    Long: {bytes: 4, fields: {op: 31:24, imm: 15:0}}
  instructions:
    - unshown: zero
      columns: [name, layout, op, syntax, effects]
      rows:
        - [idle,  Short, 0x01, "", ~]
        # In words from the next instruction, and printed without a sign.
        - [b,     Short, 0x02, "{imm}{target(imm, scale=2, plus=2)}", branch]
        - [b,     Long,  0x03, "{imm}{target(imm, scale=2, plus=4)}", branch]
        - [rjmp,  Short, 0x04, ".{signed(imm):+d}{target(imm)}", branch]
        - [jmp,   Long,  0x05, "#{imm:#x}{target(imm, scale=2, absolute=true)}", branch]
        - [skip,  Short, 0x06, "{imm}{target(255 - imm, absolute=true)}", branch]
        - [vague, Short, 0x07, "{imm}", branch]
        - [lda,   Short, 0x08, "({imm}),y", load]
        - [lda,   Long,  0x09, "{imm},y", load]
        - ["mov:q", Short, 0x0A, "{imm}; {imm}", ~]
        - [ldi,   Pair,  0x1,  "{r(reg):w}, {imm}", ~]
        - [ldh,   Pair,  0x2,  "{r(reg):rw}, {imm}", ~]
        - [ld,    Pair,  0x3,  "[{r(reg)}{signed(imm):+d}]", load]
  comments: ["//"]
  nop: idle
  passed_over: {.note_*: ~, .about: .end_about}
  symbols: [{name: CORES, value: 4}]
  operators:
    - {name: lo8, args: x, value: x & 0xFF}
    - {name: hi8, args: x, if: x >> 16 == 0, value: x >> 8}
  macros:
    - name: ldw
      syntax: "{to}, {value:number}"
      lines: ["ldi {to}, {lo8(value)}", "ldh {to}, {hi8(value)}"]
    - {name: ldw, syntax: "{to}, {value:number}", if: value < 256, lines: "ldi {to}, {value}"}
    - name: ldw
      syntax: "{to}, {at:address}"
      lines: ["ldi {to}, lo8({at})", "ldh {to}, hi8({at})"]
    - {name: forever, lines: forever}
    - {name: widen, needs: wide, lines: idle}
