# VOP3, the format of two words. Any source can be a scalar or a constant, and a mask of lanes can be
# in any scalar registers.

instruction_set:
  layouts:
    VOP3_Words:
      bytes: 8
      fixed: {31:26: 0b110100}
      fields:
        {vdst: 7:0, abs: 10:8, clamp: 15, op: 25:16, src0: 40:32, src1: 49:41, src2: 58:50, omod: 60:59,
         neg: 63:61}
      since:
        gfx9: {fields: {op_sel: 14:11}}
        gfx10: {fixed: {31:26: 0b110101}}
        gfx1250: {banks: {vdst: =DstBank, src0: =Src0Bank, src1: =Src1Bank, src2: =Src2Bank}}
    VOP3:
      extends: VOP3_Words
      since:
        gfx10: {trailing: [&literal {bytes: 4, fields: {literal: 31:0}}]}
        gfx1250: {trailing: [*literal, {bytes: 8, fields: {literal64: 63:0}}]}
    VOP3B:
      doc: VOP3 with a second result, which takes the place of `abs` and `op_sel`.
      extends: VOP3
      fields: {sdst: 14:8}

  operands:
    Vop3:
      doc: All of it. With `dpp`, the first source is a vector register, and none is a literal.
      args: [signature, dpp]
      rules:
        - when: =signature.swaps
          syntax: "{Vector(vdst):rw}, {Source(src0, 0, v32, 'first'):rw}{Vop3Modifiers(signature, dpp, false)}"
        - when: =signature.carries
          syntax: "{Vop3WithCarry(signature, dpp)}{Clamp(clamp)}\
            {Omod(omod) if 'omod' in signature.modifiers else ''}"
        # If a bit of `op_sel` is set that belongs to no operand, LLVM prints as it does without true16.
        - when: =since_gfx11 and op_sel & signature.stray_op_sel
          syntax: "{Vop3Operands(null, null, null, null, signature, dpp)}{Vop3Modifiers(signature, dpp, false)}"
          parse: false
        # GFX9 obeys the bit for the high half also where LLVM does not print it, and keeps the low half.
        - when: "=since_gfx9 and signature.result.half and not keeps_half(signature, lineage) and op_sel[3]"
          syntax: "{Vop3Operands(null, null, null, null, signature, dpp, true)}{Vop3Modifiers(signature, dpp, false)}"
          parse: false
        - "{Vop3Halves(signature, dpp)}{Vop3Modifiers(signature, dpp, since_gfx11)}"

    Vop3Halves:
      doc: >-
        Without true16 LLVM drops a high half unless it prints `op_sel`, so GFX12 has the text of true16
        there. Its assembler takes that text for any halves.
      args: [signature, dpp]
      rules:
        - when: =not since_gfx11 or not signature.half_bits
          syntax: &plain "{Vop3Operands(null, null, null, null, signature, dpp)}"
        - when: =signature.true16_only or has_real_true16
          syntax: &named "{Vop3Operands(op_sel[0], op_sel[1], op_sel[2], op_sel[3], signature, dpp)}"
        - {when: =not since_gfx12, syntax: *plain}
        - "{Vop3HighHalves(signature, dpp)}"

    Vop3HighHalves:
      args: [signature, dpp]
      rules:
        - {when: "='op_sel' not in signature.modifiers and op_sel & signature.half_bits", syntax: *named, parse: false}
        - *plain
      accept: [*named]

    Vop3Operands:
      fields: [high0, high1, high2, high_result]
      args: [signature, dpp, keeps]
      defaults: {keeps: false}
      let: &sources
        types: =signature.sources
        first: ='lanes' if dpp else 'first'
        other: ='inline' if dpp else 'other'
        lax: =signature.ignores_signs
      syntax: "{Vop3Result(high_result, signature.result,
          'rw' if dpp or keeps or keeps_half(signature, lineage) and high_result is null else signature.access)}\
        {Vop3Source(src0, neg[0], abs[0], high0, types[0], first, lax)}\
        {', {Vop3Source(src1, neg[1], abs[1], high1, types[1], other, lax)}' if len(types) > 1 else ''}\
        {', {Vop3Source(src2, neg[2], abs[2], high2, types[2], other, lax)}' if len(types) > 2 else ''}"

    Vop3WithCarry:
      args: [signature, dpp]
      let: *sources
      syntax: "{Vop3Result(0, signature.result, 'rw' if dpp else 'w')}{LaneMask(sdst):w}, \
        {Vop3Source(src0, neg[0], 0, 0, types[0], first, lax)}, \
        {Vop3Source(src1, neg[1], 0, 0, types[1], other, lax)}\
        {', {Vop3Source(src2, neg[2], 0, 0, types[2], other, lax)}' if len(types) > 2 else ''}"

    Vop3Result:
      fields: [high]
      args: [type, access]
      rules:
        - {when: =type.place == nowhere, syntax: ""}
        - {when: =type == mask, syntax: "{WideLaneMask(vdst):w}, "}
        - {when: =type.place == sgpr, syntax: "{ScalarResult(vdst, type):w}, "}
        - {when: =access == 'r', syntax: "{TypedVector(vdst, high, type)}, "}
        - {when: =access == 'rw', syntax: "{TypedVector(vdst, high, type):rw}, "}
        - "{TypedVector(vdst, high, type):w}, "

    Vop3Source:
      doc: The slot `lanes` is the source that DPP moves. With `lax`, an integer's signs are passed over.
      fields: [code, neg, abs, high]
      args: [type, slot, lax]
      rules:
        - {when: =type.is_float and slot == 'lanes', syntax: "{SignedVector(code, neg, abs, high, type)}"}
        - {when: =type.is_float, syntax: "{SignedSource(code, neg, abs, high, type, slot)}"}
        - when: =lax and type != mask and (neg or abs)
          syntax: "{TypedVector(code, high, type) if slot == 'lanes' else Source(code, high, type, slot)}"
          parse: false
        - "{TypedVector(code, high, type) if slot == 'lanes' else Source(code, high, type, slot)}"

    Vop3Modifiers:
      args: [signature, dpp, halves]
      let:
        has: =signature.modifiers
        digits: =signature.dpp_digits if dpp else signature.digits
        names_halves: =has_real_true16 or since_gfx12 and op_sel & signature.half_bits
      syntax: "{TruthTable(neg, abs, omod) if 'bitop3' in has else ''}\
        {OpSel(digits) if 'op_sel' in has and since_gfx9 else ''}\
        {HalvesOpSel(digits, signature.access == 'rw') if 'halves' in has and halves and names_halves else ''}\
        {Setting(op_sel[0, 1], 'byte_sel') if 'source_byte' in has else ''}\
        {Setting(op_sel[3:2], 'byte_sel') if 'result_byte' in has else ''}\
        {Setting(op_sel, 'scale_sel') if 'scale_sel' in has else ''}\
        {BoundCtrl(op_sel[1]) if 'lane_controls' in has else ''}\
        {Setting(op_sel[0], 'fi') if 'lane_controls' in has else ''}\
        {Clamp(clamp) if 'clamp' in has else ''}\
        {Omod(omod) if 'omod' in has else ''}"

    OpSel:
      doc: >-
        `digits` says which bit of `op_sel` each digit shows, or null for one that is always 0. Zeros at
        the end may be left out or added. With true16 or from GFX12 the whole list may be, since the registers say it too.
      args: [digits]
      modifier: true
      let: {values: &values "=[0 if bit is null else op_sel >> bit & 1 for bit in digits]"}
      syntax: "{' op_sel:[{Digits(values)}]' if any(values) else ''}"
      accept: [" op_sel:[{Digits(values)}]", "{'' if since_gfx12 or since_gfx11 and has_real_true16 else null}"]
    HalvesOpSel:
      doc: The list that only true16 has. If it is typed, the registers must name their halves too.
      args: [digits, adds]
      modifier: true
      let: {values: *values}
      syntax: "{HalvesList(values, adds) if any(values) else ''}"
      accept: ["{HalvesList(values, adds)}", ""]
    HalvesList:
      doc: If the instruction `adds` to a high half, LLVM prints 0 for the addend, and assembles only 1.
      args: [values, adds]
      rules:
        - when: =adds and values[3] == 1
          syntax: "{HalvesDigits(values)}"
          listed: false
          accept: ["{HalvesDigits([*values[:2], 1, 1])}"]
        - "{HalvesDigits(values)}"
    HalvesDigits: {args: [values], syntax: " op_sel:[{Digits(values)}]", all_or_none: halves}
    Digits: {args: [values], syntax: "{list(values, between=',', padding=0, longest=4)}"}

    Clamp:
      fields: [bit]
      modifier: true
      rules:
        - {when: =bit, syntax: " clamp"}
        - {syntax: "", accept: [" noclamp"]}

    Omod:
      doc: The output modifier, which scales a float result.
      fields: [code]
      modifier: true
      rules:
        - {when: =code == 0, syntax: "", accept: [" mul:1", " div:1"]}
        - "{['', ' mul:2', ' mul:4', ' div:2'][code]}"

    TruthTable:
      doc: That of `v_bitop3`, which has it in the bits of the float modifiers.
      fields: [low, middle, high]
      modifier: true
      let: {table: =high << 6 | middle << 3 | low}
      rules:
        - {when: =table == 0, syntax: "", accept: [" bitop3:0"]}
        - "{f' bitop3:{table}' if table <= 10 else f' bitop3:{table:#x}'}"
