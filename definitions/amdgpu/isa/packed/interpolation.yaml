# Interpolation of attributes that are already in registers, on GFX11 and GFX12.

classes:
  RegisterInterpolation:
    extends: Operation
    defaults: {gfx1250: null}
    fields:
      mnemonic: {type: string, default: =name, doc: "Its first name, if a record of VINTRP has that already."}
      halves:
        type: u8
        default: 0
        doc: "A bit for each 16-bit operand, in the order of `op_sel`: the sources, then the result."
      mode: {type: bool, default: true, doc: It reads the float mode.}

records:
  - class: RegisterInterpolation
    columns: [name, halves, gfx11, gfx12]
    rows:
      - [v_interp_p10_f32,         0b0000, 0x00, 0x00]
      - [vinterp_p2_f32,           0b0000, 0x01, 0x01, {mnemonic: v_interp_p2_f32}]
      - [v_interp_p10_f16_f32,     0b0101, 0x02, 0x02]
      - [v_interp_p2_f16_f32,      0b1001, 0x03, 0x03]
      - [v_interp_p10_rtz_f16_f32, 0b0101, 0x04, 0x04, {mode: false}]
      - [v_interp_p2_rtz_f16_f32,  0b1001, 0x05, 0x05, {mode: false}]

instruction_set:
  layouts:
    VINTERP:
      bytes: 8
      fixed: {31:24: 0b11001101}
      fields: {vdst: 7:0, wait_exp: 10:8, op_sel: 14:11, clamp: 15, op: 22:16, src0: 40:32, src1: 49:41,
               src2: 58:50, neg: 63:61}
      since:
        gfx12: {fields: {op: 20:16}}

  operands:
    InterpolationSource:
      doc: With true16, one of 16 bits is the half that its bit of `op_sel` picks.
      fields: [code, negated, high]
      args: [is_half]
      syntax: "{SignedVector(code[7:0], negated, 0, high, f16) if is_half and has_real_true16 and code[8]
        else SignedVector(code[7:0], negated, 0, 0, f32) if code[8] else null}"
    InterpolationResult:
      args: [is_half]
      rules:
        - {when: =not is_half, syntax: "{Vector(vdst):w}"}
        - {when: =has_real_true16, syntax: "{Half(vdst, op_sel[3]):w}"}
        - "{Vector(vdst):rw}"
    ExportWait:
      modifier: true
      rules: [{syntax: " wait_exp:{wait_exp}", accept: ["{'' if wait_exp == 0 else null}"]}]

  instructions:
    - for: {each: =RegisterInterpolation}
      from: =each
      when: =each[base] is not null
      let: {halves: =each.halves, names: "=[each.mnemonic, *names_on(each, lineage)[1:]]"}
      name: =names[-1]
      identity: =each.mnemonic
      other_names: =names[:-1]
      family: Interpolation
      signature: ='_'.join(["f16" if halves >> n & 1 else "f32" for n in [3, 0, 1, 2]])
      layout: VINTERP
      fixed: {op: "=each[base]"}
      syntax: "{InterpolationResult(halves & 8)},
               {InterpolationSource(src0, neg[0], op_sel[0], halves & 1)},
               {InterpolationSource(src1, neg[1], 0, 0)},
               {InterpolationSource(src2, neg[2], op_sel[2], halves & 4)}\
               {Clamp(clamp)}{OpSel([0, 1, 2, 3]) if halves else ''}{ExportWait}"
      unshown: ignored
      obeys: halves
      reads: [m0, exec, '="mode" if each.mode else null']
