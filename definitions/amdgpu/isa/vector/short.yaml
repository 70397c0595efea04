# VOP1, VOP2 and VOPC, the formats of one word. Their second source is a vector register, and a mask
# of lanes is always `vcc`.

instruction_set:
  layouts:
    VOP1_Word:
      bytes: 4
      fixed: {31:25: 0b0111111}
      fields: {vdst: 24:17, op: 16:9, src0: 8:0}
      since: {gfx1250: {banks: {vdst: =DstBank, src0: =Src0Bank}}}
    VOP2_Word:
      bytes: 4
      fixed: {31: 0}
      fields: {op: 30:25, vdst: 24:17, vsrc1: 16:9, src0: 8:0}
      since:
        # In `v_fmamk_*`, a constant is the second source, and this field is the third.
        gfx1250: {banks: {vdst: =DstBank, src0: =Src0Bank, vsrc1: "=Src2Bank if op in [0x23, 0x2C, 0x37] else Src1Bank"}}
    VOPC_Word:
      bytes: 4
      fixed: {31:25: 0b0111110}
      fields: {op: 24:17, vsrc1: 16:9, src0: 8:0}
      since: {gfx1250: {banks: {src0: =Src0Bank, vsrc1: =Src1Bank}}}
    VOP1: {extends: [VOP1_Word, WithLiteral]}
    VOP2: {extends: [VOP2_Word, WithLiteral]}
    VOPC: {extends: [VOPC_Word, WithLiteral]}

  operands:
    Short:
      doc: >-
        The operands of any form of one word, or of one with DPP. Without true16 LLVM cannot print a high
        half, so GFX12 has the text of true16 there: the halves are `named` whatever the feature says.
      args: [signature, dpp]
      let: {types: =signature.sources}
      rules:
        - {when: =not since_gfx12 or not signature.half_bits, syntax: &plain "{ShortForm(signature, dpp, false)}"}
        - {when: =signature.true16_only or has_real_true16, syntax: &named "{ShortForm(signature, dpp, true)}"}
        - {when: "=signature.result.half and vdst[7]", syntax: *named}
        - {when: "=types[0].half and dpp != 0 and src0[7]", syntax: *named}
        - {when: "=types[0].half and dpp == 0 and src0[8:7] == 0b11", syntax: *named}
        - {when: "=any([type.half for type in types[1:]]) and vsrc1[7]", syntax: *named}
        - {syntax: *plain, accept: [*named]}

    ShortForm:
      args: [signature, dpp, named]
      rules:
        - {when: =dpp == 16, syntax: "{Dpp16Operands(signature, named)}"}
        - {when: =dpp == 8, syntax: "{Dpp8Operands(signature, named)}"}
        - "{ShortOperands(signature, named)}"

    ShortOperands:
      args: [signature, named]
      defaults: {named: false}
      let:
        first: =signature.sources[0]
        second: =signature.sources[1]
        third: =signature.sources[2]
        # A result that names its half says by itself that the other is kept.
        access: >-
          ='rw' if keeps_half(signature, lineage) and not (since_gfx11 and (named or has_real_true16))
          or signature.idle_in_wave32 and not has_wavefrontsize64 else signature.access
      rules:
        - when: =signature.swaps
          syntax: "{ShortResults(signature, 'rw', named)}{'{ShortSource(first, named):rw}' if src0[8] else null}"
        - when: =len(signature.sources) == 1
          syntax: "{ShortResults(signature, access, named)}{ShortSource(first, named)}"
        - when: =second.place == literal_word
          syntax: "{ShortResults(signature, access, named)}{BesideConstant(first, named)}, {Constant(second)}, \
            {ShortVector(vsrc1, 0, 0, third, named)}"
        - when: =len(signature.sources) == 3 and third.place == literal_word
          syntax: "{ShortResults(signature, access, named)}{BesideConstant(first, named)}, \
            {ShortVector(vsrc1, 0, 0, second, named)}, {Constant(third)}"
        - "{ShortResults(signature, access, named)}{ShortSource(first, named)}, \
          {ShortVector(vsrc1, 0, 0, second, named)}{VccSource(signature)}"

    ShortResults:
      doc: All that comes before the sources. `vcc` may be left out.
      args: [signature, access, named]
      defaults: {named: false}
      let: {type: =signature.result}
      rules:
        - {when: =type.place == nowhere, syntax: ""}
        - {when: =type == mask, syntax: "{Vcc('vdst'):w}, ", accept: [""]}
        - {when: =type.place == sgpr, syntax: "{ScalarResult(vdst, type):w}, "}
        - {when: =access == 'r', syntax: "{ShortVector(vdst, 0, 0, type, named)}, "}
        - {when: =access == 'rw', syntax: "{ShortVector(vdst, 0, 0, type, named):rw}, {VccCarry(signature.carries)}"}
        - "{ShortVector(vdst, 0, 0, type, named):w}, {VccCarry(signature.carries)}"

    VccCarry:
      args: [carries]
      rules:
        - {when: =not carries, syntax: ""}
        # On GFX8, `v_add_u32` without it would pass for the later instruction that has no carry.
        - {when: =not since_gfx9, syntax: "{Vcc:w}, "}
        - {syntax: "{Vcc:w}, ", accept: [""], all_or_none: carries}

    VccSource:
      args: [signature]
      rules:
        - {when: "=signature.sources[-1] != mask", syntax: ""}
        - {when: =signature.carries and not since_gfx9, syntax: &named_mask ", {Vcc('src2')}"}
        - {syntax: *named_mask, accept: [""], all_or_none: carries}

    ShortVector:
      doc: From GFX11 a 16-bit operand is one of the first 128 registers, and bit 7 picks its half.
      fields: [code, neg, abs]
      args: [type, named]
      defaults: {named: false}
      rules:
        - {when: =not type.half or not since_gfx11, syntax: "{SignedVector(code, neg, abs, 0, type)}"}
        - {when: =named or has_real_true16, syntax: "{SignedVector(code[6:0], neg, abs, code[7], type)}"}
        - {when: "=not code[7]", syntax: "{SignedVector(code[6:0], neg, abs, null, type)}"}

    ShortSource:
      args: [type, named]
      defaults: {named: false}
      rules:
        - {when: "=type.half and since_gfx11 and src0[8]", syntax: "{ShortVector(src0[7:0], 0, 0, type, named)}"}
        # From GFX10 these have no VOP3 form. LLVM then prints `lit()`, and does not assemble it.
        - when: [=type == v2f16 and since_gfx10, =src0 == 255, =literal in type.inline]
          syntax: "{Source(src0, 0, type, 'short')}"
          listed: false
        - when: =type.is_float and type != splat16
          syntax: "{Source(src0, 0, type, 'short')}"
          accept: ["{Folded(src0[7:0], type) if not src0[8] else null}"]
        - "{Source(src0, 0, type, 'short')}"

    Constant:
      doc: The literal that `v_fmaak_f32` and its kin always have. A double whose low half is 0 drops that.
      args: [type]
      type: =type.meant
      rules:
        - when: =type.dwords == 1
          float: &whole {bits: "=type.meant_float[0]", exponent: "=type.meant_float[1]"}
          syntax: "{literal:#x}"
          parse: false
          accept: ["{TypedConstant(type)}", "lit({TypedConstant(type)})"]
        - when: "=literal64[63:32] == 0"
          syntax: "lit64({literal64:#x})"
          accept: ["{float(literal64, 11)}"]
          float: *whole
        - when: "=literal64[31:0] == 0"
          syntax: "{literal64[63:32]:#x}"
          accept: ["{signed(literal64[63:32])}", "{literal64}", "{float(literal64, 11)}"]
          float: &high {bits: 32, exponent: 11}
        - {syntax: "{literal64:#x}", accept: ["{float(literal64, 11)}"], float: *whole}

    TypedConstant:
      doc: Unlike another half float, a negative number fills the dword.
      args: [type]
      rules:
        - {when: =type == k32, syntax: "{TypedLiteral(type)}"}
        - {when: "=literal[31:16] == 0", syntax: "{literal[15:0]}", accept: ["{float(literal[15:0], 5)}"]}
        - {when: "=literal[31:15] == 0x1FFFF", syntax: "{signed(literal[15:0])}"}

    BesideConstant:
      doc: The first source of such an instruction. If it is a literal, it is the same one.
      args: [type, named]
      defaults: {named: false}
      rules:
        - {when: =type != f64, syntax: "{ShortSource(type, named)}"}
        - {when: =src0 == 255, syntax: null}
        - when: =src0 == 254 and literal64[31:0] == 0 and literal64[63:32] != 0
          syntax: "{literal64[63:32]:#x}"
          type: f64
          float: *high
        - "{ShortSource(type, named)}"
