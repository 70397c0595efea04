# The sources and results that all the formats share.
#
# A source has nine bits: 256 and up are the vector registers. Its `slot` says which constants fit:
#   short   `src0` of VOP1, VOP2 and VOPC, which can be any literal
#   first   `src0` of VOP3, which can be a literal from GFX10 on
#   other   another source of VOP3, which cannot be `lds_direct` either
#   inline  one that is never a literal, beside DPP or SDWA

functions:
  keeps_half:
    doc: >-
      Whether a 16-bit result leaves the other half of its register as it is. GFX8 clears that half,
      GFX9 does so for the instructions that it took over from GFX8, and later generations keep it.
    args: [signature, lineage]
    value: =signature.result.half and ("gfx10" in lineage or "gfx9" in lineage and signature.keeps_half_on_gfx9)

instruction_set:
  operands:
    Half:
      doc: A 16-bit operand in a vector register. The text names its half, unless that is null.
      fields: [code, high]
      rules:
        - {when: =high is null, syntax: "{Vector(code)}"}
        # With true16 and without a suffix it is the low half, unless `op_sel` says otherwise.
        - syntax: "{v(code, suffix='.h') if high else v(code, suffix='.l')}"
          accept: ["{Vector(code) if has_real_true16 else null}"]
          all_or_none: halves

    TypedVector:
      doc: Vector registers for a type. `high` counts only for one of 16 bits.
      fields: [code, high]
      args: [type]
      type: =type.meant
      rules:
        - {when: =type.place == agpr, syntax: "{a(code)}"}
        - {when: =type.half and since_gfx11, syntax: "{Half(code, high)}"}
        - "{Vector(code, type.dwords)}"

    Source:
      fields: [code, high]
      args: [type, slot]
      type: =type.meant
      let:
        in_vector: =type.place in [vgpr, agpr]
        literals: =type != lane and (slot == 'short' or slot != 'inline' and since_gfx10)
        takes_lds: >-
          =slot in ['short', 'first'] and (type == vlds or not in_vector) and (type.place != sgpr or since_gfx10)
      expected: >-
        ="a mask of lanes" if type == mask
        else "a scalar register or a constant" if type.place == sgpr
        else "an accumulation register" if type.place == agpr
        else ("a vector register" if type.dwords == 1 else f"{type.dwords} vector registers") if in_vector
        else "a register or a constant" if type.dwords == 1
        else f"{type.dwords} aligned registers or a constant"
      rules:
        - {when: "=type.place in [sgpr, lane_mask] and code >= 256", syntax: null}
        - {when: =code >= 256, syntax: "{TypedVector(code[7:0], high, type)}"}
        - {when: =type.dwords == 1 and code == 254, syntax: "{LdsDirect(takes_lds)}"}
        - {when: =type == mask, syntax: "{WideLaneMask(code[7:0])}"}
        - {when: =type == v2f32, syntax: "{SpecialSource(code[7:0], type.dwords)}"}
        # LLVM prints these where only a vector register will assemble.
        - {when: =in_vector, syntax: "{SpecialSource(code[7:0], type.dwords)}", parse: false}
        # Beside DPP or SDWA, LLVM has no text that gives 1/(2*pi) to a 16-bit integer.
        - when: =slot == 'inline' and type.bits == 16 and not type.is_float and code == 248
          syntax: "{InlineConstant(code[7:0], type)}"
          parse: false
        # These print as floats, which assemble as a literal for the low half alone.
        - when: =type == splat16 and 240 <= code <= 248
          syntax: "{constant(type.floats[code - 240], FLOAT_TEXTS[code - 240])}"
          parse: false
          accept: ["{type.floats[code - 240]}"]
        - {when: =type == pair16 and code >= 128, syntax: "{LiteralPair(code[7:0], literals)}"}
        - "{ScalarSource(code[7:0], type, literals, slot == 'short')}"

    SignedSource:
      doc: A source with its `neg` and `abs`.
      fields: [code, neg, abs, high]
      args: [type, slot]
      rules:
        - {when: =not neg and not abs, syntax: "{Source(code, high, type, slot)}"}
        # LLVM prints signs around the bits of a double, and assembles them only around a number such as 42.0.
        - when: =type == f64 and code in [254, 255]
          syntax: &signs "{WithSigns(code, neg, abs, high, type, slot)}"
          listed: false
        - *signs

    WithSigns:
      doc: One of the two is set. A negated constant is `neg(1)`, since `-1` is another one.
      fields: [code, neg, abs, high]
      args: [type, slot]
      let:
        is_literal: =code == 255 or code == 254 and type.dwords == 2
        is_constant: =128 <= code <= 208 or 240 <= code <= 248 or is_literal
      rules:
        - {when: =not neg, syntax: "{AbsoluteSource(code, high, type, slot)}"}
        - when: =abs
          syntax: "-{AbsoluteSource(code, high, type, slot)}"
          accept: ["neg({AbsoluteSource(code, high, type, slot)})"]
          applies: neg
        - {when: =is_constant, syntax: "neg({Source(code, high, type, slot)})", applies: neg}
        - {syntax: "-{Source(code, high, type, slot)}", accept: ["neg({Source(code, high, type, slot)})"], applies: neg}

    AbsoluteSource:
      fields: [code, high]
      args: [type, slot]
      applies: abs
      rules:
        - {syntax: "|{Source(code, high, type, slot)}|", accept: ["abs({Source(code, high, type, slot)})"]}

    SignedVector:
      doc: The same, for a field of eight bits that can only name a vector register.
      fields: [code, neg, abs, high]
      args: [type]
      rules:
        - {when: =not neg and not abs, syntax: "{TypedVector(code, high, type)}"}
        - {when: =not neg, syntax: "{AbsoluteVector(code, high, type)}"}
        - when: =abs
          syntax: "-{AbsoluteVector(code, high, type)}"
          accept: ["neg({AbsoluteVector(code, high, type)})"]
          applies: neg
        - {syntax: "-{TypedVector(code, high, type)}", accept: ["neg({TypedVector(code, high, type)})"], applies: neg}

    AbsoluteVector:
      fields: [code, high]
      args: [type]
      applies: abs
      rules:
        - {syntax: "|{TypedVector(code, high, type)}|", accept: ["abs({TypedVector(code, high, type)})"]}

    LdsDirect:
      doc: >-
        What m0 points to in the local data share. LLVM prints it in more places than it assembles. On
        GFX12.5 its code is that of a 64-bit literal.
      args: [allowed]
      rules:
        - {when: =allowed and not since_gfx90a and not since_gfx11, syntax: "{LdsValue}"}
        - {when: =not since_gfx1250, syntax: "{LdsValue}", parse: false}
    LdsValue: "{special(10)}{m0(0, implicit=true):r}"

    LiteralPair:
      doc: The codes from 128 on, for the type whose constants all assemble as literals.
      fields: [code]
      args: [literals]
      rules:
        - {when: =code in SPECIAL_SOURCES, syntax: "{SpecialSource(code, 1)}"}
        - {when: =code != 255, syntax: "{InlineConstant(code, b32)}", parse: false}
        - {when: =not literals, syntax: null}
        - when: =literal in [n % 2**32 for n in range(-16, 65)]
          syntax: "{signed(literal)}"
          accept: &typed ["{TypedLiteral(pair16)}", "lit({TypedLiteral(pair16)})"]
        - {syntax: "{literal:#x}", accept: *typed}

    WideLaneMask:
      doc: A mask of lanes in a field of eight bits, which can name the special sources too.
      fields: [code]
      type: mask
      rules:
        - {when: =code < 128, syntax: "{LaneMask(code[6:0])}"}
        - "{SpecialSource(code, 2 if not since_gfx10 or has_wavefrontsize64 else 1)}"

    ScalarResult:
      doc: A float cannot go to `exec`, nor a lane's value to `m0`. The bounds of an aperture are only read.
      fields: [code]
      args: [type]
      type: =type.meant
      rules:
        - {when: "=code in ([126, 127] if type.is_float else [125 if since_gfx11 else 124])", syntax: null}
        - {when: =code < 128, syntax: "{Scalar(code[6:0])}"}
        - {when: =235 <= code <= 238, syntax: "{SpecialSource(code, 1)}", parse: false}
        - "{SpecialSource(code, 1)}"
