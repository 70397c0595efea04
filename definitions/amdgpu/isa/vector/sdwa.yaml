# Sub-dword addressing, up to GFX10: a further word picks a byte or a half of each operand. A marker in
# the place of `src0` announces the word, which holds the real `src0`.

constants:
  SDWA_PARTS: [BYTE_0, BYTE_1, BYTE_2, BYTE_3, WORD_0, WORD_1]
  SDWA_UNUSED: [UNUSED_PAD, UNUSED_SEXT]

instruction_set:
  layouts:
    SdwaFirst:
      bytes: 8
      fixed: {8:0: 0xF9}
      fields: {src0: 39:32, clamp: 45, src0_sel: 50:48, src0_sext: 51, src0_neg: 52, src0_abs: 53}
      since:
        gfx9: {fields: {src0_scalar: 55}}
    SdwaSecond:
      fields: {src1_sel: 58:56, src1_sext: 59, src1_neg: 60, src1_abs: 61}
      since:
        gfx9: {fields: {src1_scalar: 63}}
    SdwaResult:
      fields: {dst_sel: 42:40, dst_unused: 44:43}
      since:
        gfx9: {fields: {omod: 47:46}}

    VOP1_SDWA: {extends: [VOP1_Word, SdwaFirst, SdwaResult], fixed: {61:56: 0}, since: {gfx9: {fixed: {63: 0}}}}
    VOP2_SDWA: {extends: [VOP2_Word, SdwaFirst, SdwaSecond, SdwaResult]}
    VOPC_SDWA:
      extends: [VOPC_Word, SdwaFirst, SdwaSecond]
      since:
        gfx9: {fields: {sdst: 46:40, sd: 47}}

  operands:
    SdwaOperands:
      args: [signature, optional]
      let: {types: =signature.sources}
      rules:
        # In wave32 a source can be `vcc_lo` too, so the two carries are left out together or not at all.
        - when: =since_gfx10 and signature.carries and types[-1] == mask
          syntax: "{'{Vector(vdst):rw}' if dst_unused == 2 and dst_sel < 6 else '{Vector(vdst):w}'}, {Vcc:w},
            {SdwaSources(signature)}, {Vcc('src2')}{SdwaModifiers(signature)}"
          accept: ["{ShortVector(vdst, 0, 0, signature.result)}, {SdwaSources(signature)}{SdwaModifiers(signature)}"]
        - "{SdwaResults(signature)}{SdwaSources(signature)}{VccSource(signature)}{SdwaModifiers(signature, optional)}"

    SdwaResults:
      args: [signature]
      rules:
        - {when: =signature.result == mask, syntax: "{SdwaMask}"}
        - {when: =signature.short == 'VOPC' or signature.whole_result, syntax: "{ShortResults(signature, 'w')}"}
        # UNUSED_PRESERVE keeps what lies beside a byte or a half.
        - {when: =dst_unused == 2 and dst_sel < 6, syntax: "{ShortResults(signature, 'rw')}"}
        - "{ShortResults(signature, signature.access)}"

    SdwaSources:
      args: [signature]
      let: {types: =signature.sources}
      syntax:
        "{SdwaSource(src0, src0_scalar, 0 if signature.whole_result else src0_sext, src0_neg, src0_abs, types[0])}\
        {', ' if len(types) > 1 else ''}\
        {SdwaSource(vsrc1, src1_scalar, src1_sext, src1_neg, src1_abs, types[1]) if len(types) > 1 else ''}"

    SdwaModifiers:
      args: [signature, optional]
      defaults: {optional: true}
      syntax: "{SdwaResultModifiers(signature)}{SdwaPart(src0_sel, 'src0_sel', optional)}\
        {SdwaPart(src1_sel, 'src1_sel', optional) if len(signature.sources) > 1 else ''}"

    SdwaMask:
      doc: The result of a compare, which is `vcc` unless `sd` is set.
      rules:
        - {when: =not sd and sdst == 0, syntax: "{Vcc:w}, "}
        - {when: =not sd or sdst == 106, syntax: "{Vcc:w}, ", parse: false}
        - "{LaneMask(sdst):w}, "

    SdwaSource:
      doc: A float has signs, and an integer can be sign-extended.
      fields: [code, scalar, sext, neg, abs]
      args: [type]
      type: =type.meant
      rules:
        - {when: =type.place == vgpr and scalar, syntax: null}
        - {when: =type.is_float and scalar, syntax: "{SignedSource(code, neg, abs, 0, type, 'inline')}"}
        - {when: =type.is_float, syntax: "{SignedVector(code, neg, abs, 0, type)}"}
        # LLVM extends no constant that it reads as a half float.
        - when: =sext and scalar and type == h16 and (128 <= code <= 208 or 240 <= code <= 248)
          syntax: &extended "sext({Source(code, 0, type, 'inline') if scalar else Vector(code)})"
          applies: sext
          parse: false
        - {when: =sext, syntax: *extended, applies: sext}
        - "{Source(code, 0, type, 'inline') if scalar else Vector(code)}"

    SdwaResultModifiers:
      args: [signature]
      rules:
        - {when: =signature.short == 'VOPC', syntax: "{'' if since_gfx9 else Clamp(clamp)}"}
        - {when: =signature.whole_result, syntax: "{Clamp(clamp)}{Omod(omod)}"}
        - "{Clamp(clamp)}{Omod(omod) if since_gfx9 and signature.result.is_float else ''}\
          {SdwaPart(dst_sel, 'dst_sel')}{SdwaUnused}"

    SdwaPart:
      fields: [code]
      args: [word, optional]
      defaults: {optional: true}
      modifier: true
      rules:
        - {when: =code < 6, syntax: " {word}:{SDWA_PARTS[code]}"}
        - {when: =code == 6, syntax: " {word}:DWORD", accept: ["{'' if optional else null}"]}

    SdwaUnused:
      doc: What becomes of the rest of the result's register.
      modifier: true
      rules:
        - {when: =dst_unused < 2, syntax: " dst_unused:{SDWA_UNUSED[dst_unused]}"}
        - {when: =dst_unused == 2, syntax: " dst_unused:UNUSED_PRESERVE", accept: [""]}

  aliases:
    # On GFX8 a compare prints no `_sdwa`. So it needs its parts, or it would take the lines that are
    # meant for `_e32` and `_e64`. This takes the lines without them, once those two have had their turn.
    - for: {each: =VectorOperation}
      let: {signature: "=latest(each.retyped, lineage, each.signature)"}
      when:
        - =base == "gfx8" and each[base] is not null and signature.short == "VOPC"
        - =not signature.double and sdwa not in [*signature.lacks, *latest(each.lacks, lineage, [])]
      name: =latest(each.renamed, lineage, each.name)
      suffix: _sdwa
      of: =name
      layout: VOPC_SDWA
      syntax: "{SdwaOperands(signature, true)}"
