# Interpolation of a pixel's attributes, up to GFX10. m0 says where they lie in the local data share.
# CDNA 2 and later have none.

classes:
  Interpolation:
    doc: An opcode below 4 is that of VINTRP, and has a place in VOP3 too.
    extends: Operation
    defaults: {gfx90a: null}
    fields:
      signature: string
      long: {type: string, doc: The syntax of its VOP3 form.}
      short: {type: optional<string>, doc: That of VINTRP.}
      without_m0: {type: list<string>, default: [], doc: The bases on which it does not read m0.}

records:
  - class: Interpolation
    columns: [name, signature, gfx8, gfx9, gfx10, short, long]
    rows:
      - [v_interp_p1_f32,  "f32, f32, attr",   0x0, 0x0, 0x0,
         "{Vector(vdst):w}, {Vector(vsrc)}, {Attribute(attr, attr_chan)}",
         "{InterpolationOperands}{Clamp(clamp)}{Omod(omod)}"]
      - [v_interp_p2_f32,  "f32, f32, attr",   0x1, 0x1, 0x1,
         "{Vector(vdst):rw}, {Vector(vsrc)}, {Attribute(attr, attr_chan)}",
         "{InterpolationOperands(true)}{Clamp(clamp)}{Omod(omod)}"]
      - [v_interp_mov_f32, "f32, param, attr", 0x2, 0x2, 0x2,
         "{Vector(vdst):w}, {Parameter(vsrc)}, {Attribute(attr, attr_chan)}",
         "{Vector(vdst):w}, {Parameter(src1)}, {Attribute(src0[5:0], src0[7:6])}{Clamp(clamp)}{Omod(omod)}"]

  - class: Interpolation
    columns: [name, signature, gfx8, gfx9, gfx10, long]
    rows:
      - [v_interp_p1ll_f16,      "f32, f32, attr",      0x274, 0x274, 0x342,
         "{InterpolationOperands}{Flag(src0[8], 'high')}{Clamp(clamp)}{Omod(omod)}"]
      - [v_interp_p1lv_f16,      "f32, f32, attr, f16", 0x275, 0x275, 0x343,
         "{InterpolationOperands}{InterpolationAddend}{Omod(omod)}"]
      - [v_interp_p2_legacy_f16, "f16, f32, attr, f32", null,  0x276, null,
         "{LegacyInterpolation}{InterpolationAddend}"]
      - [v_interp_p2_f16,        "f16, f32, attr, f32", 0x276, 0x277, 0x35A,
         "{InterpolationOperands(since_gfx9)}{InterpolationAddend}{OpSel([0, null, 2, 3]) if base == 'gfx9' else ''}"]

instruction_set:
  layouts:
    VINTRP:
      bytes: 4
      fixed: {31:26: 0b110101}
      fields: {vsrc: 7:0, attr_chan: 9:8, attr: 15:10, op: 17:16, vdst: 25:18}
      since:
        gfx10: {fixed: {31:26: 0b110010}}

  operands:
    Attribute:
      doc: LLVM prints any number, and assembles those up to 32.
      fields: [number, channel]
      expected: an attribute such as attr0.x
      rules:
        - {when: =number <= 32, syntax: "{f'attr{number}.' + 'xyzw'[channel]}"}
        - {syntax: "{f'attr{number}.' + 'xyzw'[channel]}", parse: false}

    Parameter:
      fields: [code]
      expected: p10, p20 or p0
      rules:
        - {when: =code < 3, syntax: "{['p10', 'p20', 'p0'][code]}"}

    InterpolationOperands:
      doc: >-
        In VOP3 the attribute takes the place of the first source, and is written second. With `keeps`,
        the instruction adds to its result or keeps a half of it.
      args: [keeps]
      defaults: {keeps: false}
      syntax: "{'{Vector(vdst):rw}' if keeps else '{Vector(vdst):w}'},
        {SignedSource(src1, neg[1], abs[1], 0, vf32, 'inline')}, {Attribute(src0[5:0], src0[7:6])}"

    LegacyInterpolation:
      doc: It clears the high half, unless a bit of `op_sel` that LLVM does not print sends the result there.
      rules:
        - {when: "=op_sel[3]", syntax: "{InterpolationOperands(true)}", parse: false}
        - "{InterpolationOperands}"

    InterpolationAddend: ", {SignedSource(src2, neg[2], abs[2], 0, vf32, 'inline')}\
      {Flag(src0[8], 'high')}{Clamp(clamp)}"

  instructions:
    - for: {each: =Interpolation}
      from: =each
      when: =each[base] is not null
      let:
        has_short: =each.short is not null
      other_names: =names_on(each, lineage)[:-1]
      family: Interpolation
      signature: =each.signature
      reads: [exec, mode, '=null if base in each.without_m0 else "m0"']
      unshown: zero
      rows:
        - {when: =has_short, suffix: _e32, layout: VINTRP, fixed: {op: "=each[base]"}, syntax: =each.short}
        - suffix: ="_e64" if has_short else ""
          layout: VOP3
          fixed: {op: "=each[base] + (0 if not has_short else 0x200 if since_gfx10 else 0x270)"}
          ignored: {op_sel: 0, src2: 0}
          syntax: =each.long
          obeys: constant_bus
