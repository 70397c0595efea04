# Sources: a register, one of the constants that need no bits of their own, or a literal, which is a
# trailing word that all the sources of an instruction share.

constants:
  # The inline floats are codes 240 to 248. The last is 1/(2*pi).
  FLOAT_TEXTS: ["0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", "0.15915494"]
  F16: [0x3800, 0xB800, 0x3C00, 0xBC00, 0x4000, 0xC000, 0x4400, 0xC400, 0x3118]
  BF16: [0x3F00, 0xBF00, 0x3F80, 0xBF80, 0x4000, 0xC000, 0x4080, 0xC080, 0x3E22]
  F32: =[*[bits << 16 for bits in BF16[:8]], 0x3E22F983]
  F64_HIGH: [0x3FE0, 0xBFE0, 0x3FF0, 0xBFF0, 0x4000, 0xC000, 0x4010, 0xC010]
  F64: =[*[bits << 48 for bits in F64_HIGH], 0x3FC45F306DC9C882]
  # For an operand's type whose literal is one float, its bits and those of its exponent.
  MEANT_FLOATS: {f16: [16, 5], bf16: [16, 8], f32: [32, 8], v2f32: [32, 8], f64: [64, 11]}
  # By code, the place of each in the register file `special`.
  SPECIAL_SOURCES: {230: 0, 231: 1, 235: 2, 236: 3, 237: 4, 238: 5, 239: 6, 251: 7, 252: 8, 253: 9}

enums:
  Place:
    doc: Where an operand of a vector instruction can be. A mask has a bit for each lane.
    members: [anywhere, vgpr, agpr, sgpr, lane_mask, literal_word, nowhere]

classes:
  Type:
    doc: What an operand holds, which decides its registers and how its constants are written.
    fields:
      dwords: u8
      bits: {type: u8, doc: "Those of one value, or of a packed pair that shares a literal."}
      floats: {type: list<u64>, doc: The bits of the inline floats.}
      exponent: {type: optional<u8>, doc: That of a literal that is typed as a float.}
      float_bits: {type: u8, default: =bits}
      inline:
        type: list<u64>
        default: =[*[n % 2**bits for n in range(-16, 65)], *floats]
        doc: The values that need no literal.
      is_float: {type: bool, default: true, doc: "A vector instruction can take it with `-` and `|...|`."}
      place: {type: Place, default: anywhere}
      meant:
        type: string
        default: =name
        doc: >-
          The type that a decoded operand has: `bN` for bits or an integer without a sign, `iN`, `fN`,
          `bf16`, or a pair such as `v2f16`.
      meant_float: {type: list<optional<u8>>, value: "=MEANT_FLOATS.get(meant, [null, null])"}
      is_signed: {type: bool, value: '=meant in ["i16", "i32", "i64"]'}
      is_long: {type: bool, value: =bits == 64 and exponent is null, doc: It has a 64-bit integer's constants.}
      is_short: {type: bool, value: =bits == 16 and exponent is null, doc: It has a 16-bit integer's constants.}
      half: {type: bool, value: =bits == 16 and place == anywhere, doc: True16 gives it half a register.}

records:
  - class: Type
    columns: [name, dwords, bits, floats, exponent]
    rows:
      - [b16,    1, 16, =F32,  null, {is_float: false}]
      - [i16,    1, 16, =F32,  null, {is_float: false}]
      - [f16,    1, 16, =F16,  5]
      - [bf16,   1, 16, =BF16, 8]
      - [b32,    1, 32, =F32,  8,    {is_float: false}]
      - [i32,    1, 32, =F32,  8,    {is_float: false}]
      - [f32,    1, 32, =F32,  8]
      - [v2f16,  1, 32, =F16,  5,    {float_bits: 16}]
      - [v2bf16, 1, 32, =BF16, 8,    {float_bits: 16}]
      - [v2b32,  2, 32, =F32,  8,    {is_float: false}]
      - [b64,    2, 64, =F64,  null, {is_float: false}]
      - [i64,    2, 64, =F64,  null, {is_float: false}]
      - [f64,    2, 64, =F64,  11]

instruction_set:
  layouts:
    WithLiteral:
      trailing: [&literal {bytes: 4, fields: {literal: 31:0}}]
      since:
        gfx1250: {trailing: [*literal, {bytes: 8, fields: {literal64: 63:0}}]}

  operands:
    ScalarSource:
      doc: >-
        The codes below 256. On GFX12.5 a number takes a 64-bit literal if it needs one, but where
        `long` is false only `lit64()` asks for that.
      fields: [code]
      args: [type, literals, long]
      defaults: {literals: true, long: true}
      type: =type.meant
      let:
        wide: =literals and since_gfx1250 and type.bits == 64
      expected: '="a register or a constant" if type.dwords == 1 else f"{type.dwords} aligned registers or a constant"'
      rules:
        - {when: =code < 128, syntax: "{Scalar(code[6:0], type.dwords)}"}
        - {when: =code <= 208 or 240 <= code <= 248, syntax: "{InlineConstant(code, type)}"}
        - {when: =code in SPECIAL_SOURCES, syntax: "{SpecialSource(code, type.dwords)}"}
        - {when: =wide and code == 254, syntax: "{Literal64(type, long)}"}
        - {when: =wide and code == 255, syntax: "{HalfLiteral(type, long)}"}
        - {when: =literals and code == 255, syntax: "{Literal(type)}"}

    SpecialSource:
      fields: [code]
      args: [dwords]
      rules:
        - {when: =code not in SPECIAL_SOURCES or dwords > 2 or code == 231 and dwords > 1, syntax: null}
        # LLVM prints these on any processor, and assembles them only where they exist.
        - when: >-
            =code <= 231 and not since_gfx1250 or code <= 239 and not since_gfx9
            or code in [239, 251, 252] and since_gfx11
          syntax: &special "{SpecialByNumber(SPECIAL_SOURCES[code])}"
          parse: false
        - {when: =code == 253, syntax: *special, accept: [scc]}
        - *special

    SpecialByNumber:
      doc: "`src_vccz`, `src_execz` and `src_scc` read the register whose state they give."
      args: [number]
      rules:
        - {when: =number == 7, syntax: "{special(7)}{ImplicitVcc:r}"}
        - {when: =number == 8, syntax: "{special(8)}{ImplicitExec:r}"}
        - {when: =number == 9, syntax: "{special(9)}{ImplicitScc:r}"}
        - "{special(number)}"
    ImplicitVcc: "{vcc(0, 2 if not since_gfx10 or has_wavefrontsize64 else 1, implicit=true)}"
    ImplicitExec: "{exec(0, 2 if not since_gfx10 or has_wavefrontsize64 else 1, implicit=true)}"
    ImplicitScc: "{state(0, implicit=true)}"

    InlineConstant:
      fields: [code]
      args: [type]
      let:
        number: =code - 128 if code <= 192 else 192 - code
        digits: ="309189532" if code == 248 and type.bits == 64 else ""
      rules:
        - {when: =code == 128, syntax: "{number}", accept: ["0.0", "{float(0, 11, bits=64)}"]}
        - {when: =128 < code <= 208 and type.is_short, syntax: "{number}"}
        - {when: =128 < code <= 208, syntax: "{number}", accept: ["{number % 2**type.bits}"]}
        # A 16-bit integer has the floats too. They print as the bits of a half, which assemble to a literal.
        - when: =240 <= code <= 248 and type.is_short
          syntax: "{F16[code - 240]:#x}"
          parse: false
          accept: ["{FLOAT_TEXTS[code - 240]}", "{float(F32[code - 240], 8, bits=32)}"]
        # A double may be typed as its high half, as its literals are.
        - when: =240 <= code <= 248
          syntax: "{constant(type.floats[code - 240], FLOAT_TEXTS[code - 240] + digits)}"
          accept:
            - "{type.floats[code - 240] >> 32 if type == f64 and code < 248 else null}"
            - "{float(type.floats[code - 240] % 2**type.float_bits, type.exponent or 11, bits=type.float_bits)}"

    Literal:
      doc: One that an inline constant could hold prints in `lit()`, or it would assemble shorter.
      args: [type]
      signed: =type.is_signed
      float: {bits: "=null if type.bits == 64 else type.meant_float[0]", exponent: "=type.meant_float[1]"}
      let:
        low: =literal[15:0]
      rules:
        - {when: =type == f64, syntax: "{DoubleLiteral}"}
        - when: =type.is_long and literal in range(65)
          syntax: "lit({literal:#x})"
        - when: =type.is_short and literal in Type.b32.inline
          syntax: "{ForcedHalf}"
          accept: &lit ["lit({TypedLiteral(type)})"]
        - {when: =type.bits == 16 and not type.is_short and low in type.inline, syntax: "{ForcedHalf}", accept: *lit}
        - {when: =type.bits == 32 and literal in type.inline, syntax: "lit({literal:#x})", accept: *lit}
        - syntax: "{low if type.bits == 16 and type.exponent != 8 else literal:#x}"
          parse: false
          accept: ["{TypedLiteral(type)}", "lit({TypedLiteral(type)})"]

    ForcedHalf:
      doc: LLVM prints all 32 bits of the literal of a 16-bit operand, and assembles only 16.
      rules:
        - {when: "=literal[31:16] == 0", syntax: "lit({literal:#x})"}
        - {syntax: "lit({literal:#x})", listed: false}

    TypedLiteral:
      doc: The ways to type one. A negative 16-bit integer fills the dword, and a 16-bit float does not.
      args: [type]
      let: {high: "=literal[31:16]", low: "=literal[15:0]"}
      rules:
        - {when: =type.is_long, syntax: "{literal}", accept: ["{signed(literal)}"]}
        - {when: =type.is_short and high == 0, syntax: "{low}"}
        - {when: "=type.is_short and high == 0xFFFF and low[15]", syntax: "{signed(low)}"}
        - {when: =type.is_short, syntax: "{float(literal, 8)}"}
        - when: =type.bits == 16 and high == 0
          syntax: "{low}"
          accept: ["{signed(low)}", "{float(low, type.exponent)}"]
        - when: =type.float_bits == 32
          syntax: "{literal}"
          accept: ["{signed(literal)}", "{float(literal, type.exponent)}"]
        # A float for a packed pair is its low half.
        - when: =type.bits == 32
          syntax: "{literal}"
          accept: ["{signed(literal)}", "{float(low, type.exponent) if high == 0 else null}"]

    DoubleLiteral:
      doc: The high half of a double.
      rules:
        - {when: =literal == 0, syntax: "0", parse: false, float: &high {bits: 32, exponent: 11}}
        - when: =literal in [bits << 16 for bits in F64_HIGH]
          syntax: "{constant(literal << 32, FLOAT_TEXTS[F64_HIGH.index(literal >> 16)])}"
          parse: false
        - {when: =literal in range(65), syntax: "{literal:#x}", parse: false, float: *high}
        - syntax: "{literal:#x}"
          accept: ["{signed(literal)}", "{float(literal, 11, exact=true)}"]
          float: *high
      accept: ["lit({literal})", "lit({signed(literal)})", "lit({float(literal, 11, exact=true)})"]

    HalfLiteral:
      doc: A 32-bit literal for a 64-bit operand of GFX12.5. There `lit()` always takes 64 bits.
      args: [type, long]
      signed: =type.is_signed
      rules:
        - when: =type == f64 and literal in [0, *[bits << 16 for bits in F64_HIGH]]
          syntax: "{DoubleLiteral}"
          parse: false
        - when: =type == f64 and literal in range(65)
          syntax: "{literal:#x}"
          parse: false
          accept: ["{literal << 32}"]
          float: *high
        - when: =type == f64
          syntax: "{literal:#x}"
          accept: ["{signed(literal)}", "{float(literal, 11, exact=true)}", "{literal << 32}"]
          float: *high
        - {when: =literal in range(65), syntax: "lit({literal:#x})", parse: false}
        - {when: "=long and literal[31]", syntax: "{literal:#x}", parse: false}
        - {syntax: "{literal:#x}", accept: ["{signed(literal)}"]}

    Literal64:
      args: [type, long]
      let: {high: "=literal64[63:32]", low: "=literal64[31:0]"}
      rules:
        - when: "=long and type.is_long and high == 0 and low[31]"
          syntax: "lit64({literal64:#x})"
          accept: ["{literal64}", "{ForcedLiteral(type)}"]
        - when: =high == 0
          syntax: "lit64({literal64:#x})"
          accept: &forced ["{ForcedLiteral(type)}"]
          float: &whole {bits: 64, exponent: "=type.meant_float[1]"}
        - {when: =literal64 in type.inline, syntax: "{InlineValue}", parse: false, accept: *forced}
        - {when: =type == f64 and low == 0, syntax: "{high:#x}", parse: false, accept: *forced, float: *high}
        - {when: =not long, syntax: "{literal64:#x}", parse: false, accept: *forced, float: *whole}
        # A negative number of 32 bits is taken as the high half of a double.
        - when: =type == f64 and high == 0xFFFFFFFF and low[31]
          syntax: "{literal64:#x}"
          parse: false
          accept: *forced
          float: *whole
        - syntax: "{literal64:#x}"
          float: *whole
          accept:
            ["{signed(literal64)}", "{float(literal64, 11) if type == f64 else null}", "{ForcedLiteral(type)}"]

    ForcedLiteral:
      args: [type]
      rules:
        - syntax: "lit64({literal64})"
          accept:
            - "lit64({signed(literal64)})"
            - "lit64({float(literal64, 11) if type == f64 else null})"
            - "lit({'{literal64[31:0]}' if literal64[63:32] == 0 else null})"
            - "lit({'{signed(literal64[31:0])}' if literal64[63:32] == 0 else null})"

    InlineValue:
      let: {text: '=FLOAT_TEXTS[F64.index(literal64)] + ("309189532" if literal64 == F64[8] else "")'}
      rules:
        - {when: =literal64 in F64, syntax: "{constant(literal64, text)}"}
        - "{signed(literal64)}"
