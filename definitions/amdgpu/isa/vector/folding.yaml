# The short formats have no bits for `neg` and `abs`. Around a constant the assembler applies them
# itself, to the sign bit, and so takes `neg(1.0)` for -1.0 and `neg(1)` for 0x80000001. Of a packed pair
# that is the low half's sign. None of this is ever printed.

instruction_set:
  operands:
    Folded:
      doc: The ways to arrive at a constant through `neg` and `abs`.
      fields: [code]
      args: [type]
      let:
        is_float: =240 <= code <= 248
      rules:
        - {when: =is_float and code % 2, syntax: "{FoldedNegative(code, type)}"}
        - {when: =is_float, syntax: "{FoldedPositive(code, type)}"}
        - when: =type == f64 and since_gfx1250 and code == 254 and literal64 == F64[8] + 2**63
          syntax: "{FoldedNegative(code, type)}"
        - {when: =type == f64, syntax: null}
        - {when: =128 <= code <= 192, syntax: "{FoldedPositive(code, type)}"}
        - {when: =192 < code <= 208, syntax: "{FoldedNegative(code, type)}"}
        - {when: =code != 255, syntax: null}
        - {when: "=type.float_bits == 16 and literal[15]", syntax: "{FoldedNegative(code, type)}"}
        - {when: "=type.float_bits == 32 and literal[31]", syntax: "{FoldedNegative(code, type)}"}
        - "{FoldedPositive(code, type)}"

    FoldedPositive:
      fields: [code]
      args: [type]
      rules:
        - syntax: "neg({WithSign(code, type, 1)})"
          accept: ["|{EitherSign(code, type)}|", "abs({EitherSign(code, type)})"]

    FoldedNegative:
      fields: [code]
      args: [type]
      rules:
        - syntax: "neg({WithSign(code, type, 0)})"
          accept: ["-|{EitherSign(code, type)}|", "-abs({EitherSign(code, type)})"]

    EitherSign:
      fields: [code]
      args: [type]
      rules:
        - {syntax: "{WithSign(code, type, 0)}", accept: ["{WithSign(code, type, 1)}"]}

    WithSign:
      doc: A constant as it would be written if its sign bit were `sign`.
      fields: [code]
      args: [type, sign]
      let:
        top: =1 << type.float_bits - 1
        minus: ="-" if sign else ""
        inverse_2pi: =FLOAT_TEXTS[8] + ("309189532" if type == f64 else "")
        # As a bfloat that rounds up, where the inline constant is cut short.
        rounded: =type.floats[8] + int(type.exponent == 8)
        text: =inverse_2pi if code == 248 else FLOAT_TEXTS[code - 240].removeprefix("-")
      rules:
        - when: =240 <= code <= 248
          syntax: "{constant(type.floats[code - 240] % top + sign * top, minus + text)}"
        - {when: =type == f64, syntax: "{minus + inverse_2pi if code == 254 else null}"}
        - {when: =128 <= code <= 192, syntax: "{code - 128 + sign * top}"}
        - {when: =192 < code <= 208, syntax: "{192 - code if sign else (192 - code) % 2**type.bits - top}"}
        - {when: =code != 255, syntax: null}
        - when: =type.float_bits == 32
          syntax: "{literal[30:0] + sign * top}"
          accept: ["{literal[30:0] - top if sign else inverse_2pi if literal[30:0] == F32[8] else null}"]
        - when: =type.bits == 32 and literal[31:16] == 0xFFFF
          syntax: "{literal[14:0] - top if sign else null}"
        - when: "=literal[31:16] == 0"
          syntax: "{literal[14:0] + sign * top}"
          accept:
            - "{literal[14:0] - top if sign and type.bits == 16 else null}"
            - "{inverse_2pi if not sign and literal[14:0] == rounded else null}"
