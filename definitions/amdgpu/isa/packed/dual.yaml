# Two instructions in one, `X :: Y`, for a wave of 32. A form is made for each X, and Y is an operand.
# VOPD3, on GFX12.5, has room for negation, a third source and any two results, but none for a literal.

classes:
  DualSignature:
    fields:
      type: Type
      sources: {type: u8, doc: How many can be any register.}
      negates: {type: bool, doc: In VOPD3.}
      floats: {type: bool, default: =negates, doc: It reads the float mode.}
      accumulates: {type: bool, default: false}
      extra: {type: optional<string>, doc: "A constant, a lane mask or a truth table."}
  Dual:
    extends: Operation
    defaults: {reads: '=["exec", "mode"] if signature.floats else []'}
    fields:
      signature: DualSignature
      vopd: {type: string, doc: "Its slots there: X, Y, both or none."}
      vopd3: string
      affects_pair:
        type: bool
        value: =bool(needs + writes + effects + [each for each in reads if each not in ["exec", "mode"]])
        doc: As Y, it gives the pair more than an operand can, and so takes forms of its own.

records:
  - class: DualSignature
    columns: [name, type, sources, negates]
    rows:
      - [dual_move,   b32,    1, false]
      - [dual_b32,    b32,    2, false]
      - [dual_i32,    i32,    2, false]
      - [dual_f32,    f32,    2, true]
      - [dual_f64,    f64,    2, true]
      - [dual_fma32,  f32,    3, true]
      - [dual_fma64,  f64,    3, true]
      - [dual_fmac,   f32,    2, true,  {accumulates: true}]
      - [dual_f16s,   v2f16,  2, true,  {accumulates: true}]
      - [dual_bf16s,  v2bf16, 2, true,  {accumulates: true}]
      - [dual_fmaak,  f32,    2, false, {extra: addend, floats: true}]
      - [dual_fmamk,  f32,    2, false, {extra: factor, floats: true}]
      - [dual_select, b32,    2, true,  {extra: mask, floats: false}]
      - [dual_bitop,  b32,    2, false, {extra: table}]

  - class: Dual
    columns: [name, signature, vopd, vopd3, gfx11, gfx12, gfx1250]
    rows:
      - [v_dual_fmac_f32,         dual_fmac,   XY,   XY,   0x00, 0x00, 0x00]
      - [v_dual_fmaak_f32,        dual_fmaak,  XY,   none, 0x01, 0x01, 0x01]
      - [v_dual_fmamk_f32,        dual_fmamk,  XY,   none, 0x02, 0x02, 0x02]
      - [v_dual_mul_f32,          dual_f32,    XY,   XY,   0x03, 0x03, 0x03]
      - [v_dual_add_f32,          dual_f32,    XY,   XY,   0x04, 0x04, 0x04]
      - [v_dual_sub_f32,          dual_f32,    XY,   XY,   0x05, 0x05, 0x05]
      - [v_dual_subrev_f32,       dual_f32,    XY,   XY,   0x06, 0x06, 0x06]
      - [v_dual_mul_dx9_zero_f32, dual_f32,    XY,   XY,   0x07, 0x07, 0x07]
      - [v_dual_max_f32,          dual_f32,    XY,   XY,   0x0A, 0x0A, 0x0A, {renamed: {gfx12: v_dual_max_num_f32}}]
      - [v_dual_min_f32,          dual_f32,    XY,   XY,   0x0B, 0x0B, 0x0B, {renamed: {gfx12: v_dual_min_num_f32}}]
      - [v_dual_dot2acc_f32_f16,  dual_f16s,   XY,   XY,   0x0C, 0x0C, 0x0C]
      - [v_dual_dot2acc_f32_bf16, dual_bf16s,  XY,   XY,   0x0D, 0x0D, 0x0D]
      - [v_dual_fma_f32,          dual_fma32,  none, XY,   null, null, 0x13]
      - [v_dual_fma_f64,          dual_fma64,  none, X,    null, null, 0x20]
      - [v_dual_add_f64,          dual_f64,    none, X,    null, null, 0x21]
      - [v_dual_mul_f64,          dual_f64,    none, X,    null, null, 0x22]
      - [v_dual_max_num_f64,      dual_f64,    none, X,    null, null, 0x23]
      - [v_dual_min_num_f64,      dual_f64,    none, X,    null, null, 0x24]
      - [v_dual_mov_b32,          dual_move,   XY,   XY,   0x08, 0x08, 0x08]
      - [v_dual_cndmask_b32,      dual_select, XY,   XY,   0x09, 0x09, 0x09]
      - [v_dual_add_nc_u32,       dual_b32,    Y,    XY,   0x10, 0x10, 0x10]
      - [v_dual_lshlrev_b32,      dual_b32,    Y,    XY,   0x11, 0x11, 0x11]
      - [v_dual_and_b32,          dual_b32,    Y,    none, 0x12, 0x12, null]
      - [v_dual_bitop2_b32,       dual_bitop,  none, Y,    null, null, 0x12]
      - [v_dual_sub_nc_u32,       dual_b32,    Y,    XY,   null, null, 0x14]
      - [v_dual_lshrrev_b32,      dual_b32,    Y,    XY,   null, null, 0x15]
      - [v_dual_ashrrev_i32,      dual_b32,    Y,    XY,   null, null, 0x16]
      - [v_dual_max_i32,          dual_i32,    Y,    Y,    null, null, 0x17]
      - [v_dual_min_i32,          dual_i32,    Y,    Y,    null, null, 0x18]

instruction_set:
  layouts:
    VOPD:
      bytes: 8
      fixed: {31:26: 0b110010}
      fields: {src0x: 8:0, vsrc1x: 16:9, op_y: 21:17, op: 25:22, src0y: 40:32, vsrc1y: 48:41, vdsty: 55:49,
               vdstx: 63:56}
      trailing: [{bytes: 4, fields: {literal: 31:0}}]
      since:
        gfx1250:
          # In `v_dual_fmamk_f32`, a constant is the second source, and the field is the third.
          banks: {vdstx: =DstBank, src0x: =Src0Bank, vsrc1x: =Src2Bank if op == 0x02 else Src1Bank,
                  vdsty: =DstBank, src0y: =Src0Bank, vsrc1y: =Src2Bank if op_y == 0x02 else Src1Bank}
    VOPD3:
      bytes: 12
      fixed: {31:24: 0b11001111}
      fields: {src0x: 8:0, op_y: 17:12, op: 23:18, src0y: 40:32, negx: 43:41, negy: 46:44, vsrc1x: 55:48,
               vsrc2x: 63:56, vdstx: 71:64, vsrc1y: 79:72, vsrc2y: 87:80, vdsty: 95:88}
      banks: {vdstx: =DstBank, src0x: =Src0Bank, vsrc1x: =Src1Bank, vsrc2x: =Src2Bank,
              vdsty: =DstBank, src0y: =Src0Bank, vsrc1y: =Src1Bank, vsrc2y: =Src2Bank}
    # The tables list an instruction that can only be Y by these.
    VOPD_Y: {extends: VOPD, fields: {op: 21:17}, banks: {vsrc1y: null}}
    VOPD3_Y: {extends: VOPD3, fields: {op: 17:12}}

  operands:
    DualSources:
      fields: [first, second]
      args: [signature]
      let: {extra: =signature.extra}
      syntax: "{DualFirst(first, signature.type)}{', {Constant(k32)}' if extra == 'factor' else ''}\
        {', {TypedVector(second, 0, signature.type)}' if signature.sources > 1 else Unused(second)}\
        {', {Constant(k32)}' if extra == 'addend' else ''}{vcc(0, implicit=true) if extra == 'mask' else ''}"
    DualFirst:
      doc: LLVM assembles `lds_direct` here, though GFX11 has it nowhere else.
      fields: [code]
      args: [type]
      syntax: "{LdsValue if code == 254 and not since_gfx1250 else Source(code, 0, type, 'short')}"

    DualResultY:
      doc: Its lowest bit is not stored, and is the opposite of X's.
      type: b32
      expected: a vector register that is odd if the first result is even, and else even
      syntax: "{v(2 * vdsty + 1 - vdstx[0])}"

    Dual3Operands:
      fields: [result, first, second, third, negated]
      args: [signature]
      let: {type: =signature.type}
      rules:
        - {when: =negated >> (signature.sources if signature.negates else 0), syntax: null}
        - "{'{Vector(result):rw}' if signature.accumulates else '{Vector(result, type.dwords):w}'},
           {Dual3First(first, negated[0], type)}\
           {', {SignedVector(second, negated[1], 0, 0, type)}' if signature.sources > 1 else Unused(second)}\
           {Dual3Third(third, negated[2], signature)}"
    Dual3First:
      doc: LLVM prints the floats of a packed pair here, and does not assemble them.
      fields: [code, negated]
      args: [type]
      rules:
        - when: =type.float_bits == 16 and 240 <= code <= 248
          syntax: &first "{SignedSource(code, negated, 0, 0, type, 'inline')}"
          listed: false
        - *first
    Dual3Third:
      fields: [code, negated]
      args: [signature]
      rules:
        - {when: =signature.sources == 3, syntax: ", {SignedVector(code, negated, 0, 0, signature.type)}"}
        - {when: '=signature.extra == "mask"', syntax: ", {WideLaneMask(code)}"}
        - {when: '=signature.extra == "table"', syntax: "{TruthTable(code[2:0], code[5:3], code[7:6])}"}
        - "{Unused(code)}"
    Unused: {fields: [code], syntax: "{'' if code == 0 else null}"}

    DualY:
      expected: the second instruction
      let:
        found: '=[each for each in Dual if each[base] == op_y and "Y" in each.vopd]'
        signature: =found[0].signature
      rules:
        - when: =bool(found)
          syntax: "{DualName(found[0])} {'{DualResultY:rw}' if signature.accumulates else '{DualResultY:w}'},
                   {DualSources(src0y, vsrc1y, signature)}"
    Dual3Y:
      expected: the second instruction
      let: {found: '=[each for each in Dual if each[base] == op_y and "Y" in each.vopd3]'}
      rules:
        - when: =bool(found)
          syntax: "{DualName(found[0])} {Dual3Operands(vdsty, src0y, vsrc1y, vsrc2y, negy, found[0].signature)}"
    DualName:
      args: [each]
      operation: =names_on(each, lineage)[-1]
      syntax: "{names_on(each, lineage)[-1]}{state(1, implicit=true) if 'mode' in each.reads else ''}"

    DualOnlyIfNeeded:
      doc: On GFX12.5, LLVM assembles v_dual_dot2acc_f32_bf16 as VOPD3 where that can hold the rest.
      rules:
        - {when: =src0x == 255, syntax: ""}
        - {when: =src0y == 255, syntax: ""}
        - {when: "=op_y in [0x01, 0x02, 0x09]", syntax: ""}   # a constant, or a mask that is not named
        - {syntax: "", parse: false}

  restrictions:
    # Each source of X is read together with the same source of Y. The third sources are what `v_dual_fmac_f32`
    # and its kin add to, and the last of `v_dual_fmamk_f32`. From GFX12, the second of two moves reads as a third.
    - name: =f"{format}_pair"
      for: {format: [VOPD, VOPD3], x: =places, y: =places}
      when: [=since_gfx11, =format == "VOPD" or since_gfx1250]
      let:
        adding: =[each[base] for each in Dual if each.signature.accumulates]
        factor: =[each[base] for each in Dual if each.signature.extra == "factor"]
        moves: =[v_dual_mov_b32[base]] if since_gfx12 else []
        odd: =[v_dual_dot2acc_f32_bf16[base]] if format == "VOPD3" else []
        banks: =2 if source == "third" and format == "VOPD" else 4
      of: =[x + "x", y + "y"]
      among: v
      apart: true
      modulo: =banks
      or_same: =since_gfx1250
      message: =f"the {source} sources of both halves must differ modulo {banks}"
      columns: [source, places, only_if]
      rows:
        - [first,  [src0],  =op not in odd and op_y not in odd and (op not in moves or op_y not in moves)]
        - [second, [vsrc1], =op not in odd + factor and op_y not in odd + factor]
        - [third,  '=["vdst", "vsrc1" if format == "VOPD" else "vsrc2"]',
           '=op not in odd and (x == "vsrc2" or op in (adding if x == "vdst" else factor))
             and op_y not in odd and (y == "vsrc2" or op_y in (adding if y == "vdst" else factor))']

    # GFX12.5 has no v_dot2_f32_bf16, so for its half of a VOPD3 there is only LLVM to go by. That compares these.
    - name: VOPD3_pair
      when: =since_gfx1250
      let:
        dot: =v_dual_dot2acc_f32_bf16[base]
        move: =v_dual_mov_b32[base]
        negating: =[each[base] for each in Dual if each.signature.negates and each[base] != dot]
      among: v
      apart: true
      modulo: 4
      or_same: true
      message: with v_dual_dot2acc_f32_bf16, these must differ modulo 4
      columns: [of, only_if]
      rows:
        - [[src0x, src0y],  =op == dot and op_y in negating]
        - [[vdstx, src0x],  '=op == dot and op_y not in [*negating, move]']
        - [[vsrc1x, src0y], =op != dot and op_y == dot]

    - name: VOPD3_pair
      when: =since_gfx1250
      of: [vdstx, vdsty]
      apart: true
      message: the two results must lie apart

    # In VOPD, `v_dual_cndmask_b32` reads `vcc_lo` without naming it.
    - name: VOPD_pair
      when: =since_gfx11
      let: {selects: '=[each[base] for each in Dual if each.signature.extra == "mask"]'}
      only_if: =op in selects or op_y in selects
      among: =AMDGPU_CONSTANT_BUS
      trailing: true
      at_most: 1
      message: beside vcc_lo, the constant bus carries one scalar register or literal

  instructions:
    - &dual
      for: {each: =Dual, y: "=[null, *apart]"}
      from: =each
      when: ['=each[base] is not null and "X" in each.vopd', '=y is null or "Y" in y.vopd']
      let:
        operands: =each.signature
        apart: =[y for y in Dual if y.affects_pair and y[base] is not null]
        opcodes_with_own_forms: =[y[base] for y in apart] if y is null else []
      family: Dual issue
      signature: =operands.name
      layout: VOPD
      fixed: {op: "=each[base]", op_y: "=null if y is null else y[base]"}
      require: =op_y not in opcodes_with_own_forms
      syntax: "{'{Vector(vdstx):rw}' if operands.accumulates else '{Vector(vdstx):w}'},
               {DualSources(src0x, vsrc1x, operands)} :: {DualY}\
               {DualOnlyIfNeeded if since_gfx1250 and operands == dual_bf16s else ''}"
      needs: [&narrow '=null if since_gfx1250 else "-wavefrontsize64"', =null if y is null else y.needs]
      reads: [exec, =null if y is null else y.reads]
      writes: =null if y is null else y.writes
      effects: =null if y is null else y.effects
      obeys: [constant_bus, VOPD_pair]
      example: {src0y: "=255 if since_gfx1250 and operands == dual_bf16s else null"}   # Else it assembles as VOPD3.

    - <<: *dual
      when: ['=since_gfx1250 and each[base] is not null and "X" in each.vopd3', '=y is null or "Y" in y.vopd3']
      layout: VOPD3
      obeys: [constant_bus, VOPD3_pair]
      # Sources in two banks, and two even results, which VOPD cannot hold.
      example: {vdstx: 10, src0x: 268, vdsty: 20, src0y: 278}
      syntax: "{Dual3Operands(vdstx, src0x, vsrc1x, vsrc2x, negx, operands)} :: {Dual3Y}"

    - for: {each: =Dual}
      from: =each
      when: '=each[base] is not null and "X" not in each.vopd and (each.vopd == "Y" or each.vopd3 == "Y")'
      let: {operands: =each.signature}
      family: Dual issue
      signature: =operands.name
      layout: ="VOPD_Y" if each.vopd == "Y" else "VOPD3_Y"
      format: ="VOPD" if each.vopd == "Y" else "VOPD3"
      fixed: {op: "=each[base]"}
      slot: true
      syntax: >-
        ="{DualResultY:w}, {DualSources(src0y, vsrc1y, operands)}" if each.vopd == "Y"
        else "{Dual3Operands(vdsty, src0y, vsrc1y, vsrc2y, negy, operands)}"
      unshown: ignored
      needs: *narrow
      reads: exec
