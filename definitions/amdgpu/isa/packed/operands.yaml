# The format VOP3P, whose modifiers have a bit for each source.

instruction_set:
  layouts:
    VOP3P_Words:
      bytes: 8
      fixed: {31:23: 0b110100111}
      fields: {vdst: 7:0, neg_hi: 10:8, op_sel: 13:11, op_sel_hi: [14, 60:59], clamp: 15, op: 22:16,
               src0: 40:32, src1: 49:41, src2: 58:50, neg: 63:61}
      since:
        gfx10: {fixed: {31:23: 0b110011000}}
        gfx12: {fixed: {31:24: 0b11001100}, fields: {op: 23:16}}
        gfx1250: {banks: {vdst: =DstBank, src0: =Src0Bank, src1: =Src1Bank, src2: =Src2Bank}}
    VOP3P:
      extends: VOP3P_Words
      since:
        gfx10: {trailing: [{bytes: 4, fields: {literal: 31:0}}]}

  operands:
    BitList:
      doc: >-
        `word:[1,0,0]`, from the lowest bit. It is left out at its `usual` value, and only the bits
        that are `allowed` may be set. Zeros at the end need not be typed.
      fields: [bits]
      args: [word, count, usual, allowed]
      defaults: {count: 3, usual: 0, allowed: 15}
      modifier: true
      rules:
        - {when: =bits >> count or bits & ~allowed, syntax: null}
        - syntax: "{'' if bits == usual else ' {word}:[{Digits([bits >> n & 1 for n in range(count)])}]'}"
          accept:
            - " {word}:[{Digits([bits >> n & 1 for n in range(count)])}]"
            - " {word}:[{list([bits[0], bits[1], 1], between=',') if usual == 0b11 else null}]"

    Selects:
      doc: The half of each source that the low half of the result takes, and that the high half does.
      args: [count, usual]
      syntax: "{BitList(op_sel, 'op_sel', count)}\
               {BitList(op_sel_hi if count == 3 else op_sel_hi[1:0], 'op_sel_hi', count, usual)}"
    Negations:
      args: [count, low, high]
      defaults: {count: 3, low: 7, high: 7}
      syntax: "{BitList(neg, 'neg_lo', count, allowed=low)}{BitList(neg_hi, 'neg_hi', count, allowed=high)}"

    VectorOnly:
      doc: A source field that can only name vector registers.
      fields: [code]
      args: [dwords]
      defaults: {dwords: 1}
      syntax: "{Vector(code[7:0], dwords) if code[8] else null}"
