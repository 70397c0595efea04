# The matrix instructions of RDNA and GFX12.5: D = A * B + C. SWMMAC has a sparse A and an index in
# place of C.

classes:
  WmmaData:
    doc: What A and B hold. From GFX12 it decides which of A, B and C (bits 0 to 2) can be negated.
    fields: {neg_lo: u8, neg_hi: u8, clamp: {type: bool, default: false}}
  Wmma:
    extends: Operation
    fields:
      data: WmmaData
      result: {type: u8, doc: "The dwords of D in a wave of 32 on GFX12; then those of A and of B."}
      first: u8
      second: u8
      addend: {type: u8, default: =result}
      sparse: {type: bool, default: =second == 2 * first, doc: A has only half of its values.}
      constant:
        type: Type
        default: =b32 if addend != 4 else bf16 if unstated(name, "v_wmma_bf16_") else f16
        doc: The type of a constant as C.
      reuse:
        type: bool
        default: =gfx12 is null and gfx1250 is not null
        doc: A or B can be kept for the next instruction.
      scaled: {type: bool, default: false, doc: It also comes as one instruction with each of `WmmaScale`.}
  WmmaScale:
    doc: It loads the scales of the next instruction.
    extends: Operation
    fields:
      type: Type
      word: {type: string, doc: "What the name of the two together has after `v_wmma`."}
      format: {type: string, doc: That of the two together.}

records:
  - class: WmmaData
    columns: [name, neg_lo, neg_hi]
    rows:
      - [singles,  0b111, 0b100]
      - [halves,   0b111, 0b111]
      - [bytes,    0b100, 0b100]
      - [mixed,    0b100, 0b100]                  # floats of 8, 6 or 4 bits, as a modifier says
      - [integers, 0b011, 0b000, {clamp: true}]   # the bits say that they are signed
      - [nibbles,  0b011, 0b000, {clamp: true}]

  - class: Wmma
    columns: [name, data, result, first, second, gfx11, gfx12]
    rows:
      - [v_wmma_f32_16x16x16_f16,     halves,   8, 4, 4, 0x40, 0x40]
      - [v_wmma_f32_16x16x16_bf16,    halves,   8, 4, 4, 0x41, 0x41]
      - [v_wmma_f16_16x16x16_f16,     halves,   4, 4, 4, 0x42, 0x42]
      - [v_wmma_bf16_16x16x16_bf16,   halves,   4, 4, 4, 0x43, 0x43, {constant: bf16}]
      - [v_wmma_i32_16x16x16_iu8,     integers, 8, 2, 2, 0x44, 0x44]
      - [v_wmma_i32_16x16x16_iu4,     nibbles,  8, 1, 1, 0x45, 0x45]
      - [v_wmma_i32_16x16x32_iu4,     nibbles,  8, 2, 2, null, 0x4A]
      - [v_swmmac_f32_16x16x32_f16,   halves,   8, 4, 8, null, 0x50]
      - [v_swmmac_f32_16x16x32_bf16,  halves,   8, 4, 8, null, 0x51]
      - [v_swmmac_f16_16x16x32_f16,   halves,   4, 4, 8, null, 0x52]
      - [v_swmmac_bf16_16x16x32_bf16, halves,   4, 4, 8, null, 0x53]
      - [v_swmmac_i32_16x16x32_iu8,   integers, 8, 2, 4, null, 0x54]
      - [v_swmmac_i32_16x16x32_iu4,   nibbles,  8, 1, 2, null, 0x55]
      - [v_swmmac_i32_16x16x64_iu4,   nibbles,  8, 2, 4, null, 0x56]

  - class: Wmma
    columns: [name, data, result, first, second, gfx1250]
    rows:
      - [v_wmma_f32_16x16x128_f8f6f4,    mixed,    8,  16, 16, 0x33, {reuse: false, scaled: true}]
      - [v_wmma_f32_16x16x4_f32,         singles,  8,  2,  2,  0x5D]
      - [v_wmma_f32_16x16x32_f16,        halves,   8,  8,  8,  0x60]
      - [v_wmma_f16_16x16x32_f16,        halves,   4,  8,  8,  0x61]
      - [v_wmma_f32_16x16x32_bf16,       halves,   8,  8,  8,  0x62]
      - [v_wmma_bf16_16x16x32_bf16,      halves,   4,  8,  8,  0x63, {constant: bf16}]
      - [v_wmma_bf16f32_16x16x32_bf16,   halves,   4,  8,  8,  0x64, {addend: 8}]
      - [v_swmmac_f32_16x16x64_f16,      halves,   8,  8,  16, 0x65]
      - [v_swmmac_f32_16x16x64_bf16,     halves,   8,  8,  16, 0x66]
      - [v_swmmac_f16_16x16x64_f16,      halves,   4,  8,  16, 0x67]
      - [v_swmmac_bf16_16x16x64_bf16,    halves,   4,  8,  16, 0x68]
      - [v_swmmac_bf16f32_16x16x64_bf16, halves,   8,  8,  16, 0x69]
      - [v_wmma_i32_16x16x64_iu8,        integers, 8,  8,  8,  0x72]
      - [v_swmmac_i32_16x16x128_iu8,     integers, 8,  8,  16, 0x7B]
      - [v_wmma_f32_32x16x128_f4,        bytes,    16, 16, 8,  0x88, {reuse: false, scaled: true}]

  - class: WmmaScale
    columns: [name, type, word, format, gfx1250]
    rows:
      - [v_wmma_ld_scale_paired_b32,   b32, scale,   VOP3PX2,    0x35]
      - [v_wmma_ld_scale16_paired_b64, b64, scale16, VOP3PX2_16, 0x3A]

constants:
  # The types of A and B, in the order of their opcodes.
  WMMA_BYTE_FLOATS: [fp8_fp8, fp8_bf8, bf8_fp8, bf8_bf8]
  WMMA_FORMATS: [MATRIX_FMT_FP8, MATRIX_FMT_BF8, MATRIX_FMT_FP6, MATRIX_FMT_BF6, MATRIX_FMT_FP4]
  WMMA_SCALE_ROWS: [MATRIX_SCALE_ROW0, MATRIX_SCALE_ROW1]
  WMMA_SCALE_FORMATS: [MATRIX_SCALE_FMT_E8, MATRIX_SCALE_FMT_E5M3, MATRIX_SCALE_FMT_E4M3]

expand:
  wmma_of_bytes:
    class: Wmma
    for:
      shape:
        - {name: v_wmma_f32_16x16x16,    dwords: [8, 2, 2],   since: gfx12,   first: 0x46}
        - {name: v_swmmac_f32_16x16x32,  dwords: [8, 2, 4],   since: gfx12,   first: 0x57}
        - {name: v_wmma_f32_16x16x64,    dwords: [8, 8, 8],   since: gfx1250, first: 0x6A}
        - {name: v_wmma_f16_16x16x64,    dwords: [4, 8, 8],   since: gfx1250, first: 0x6E}
        - {name: v_swmmac_f32_16x16x128, dwords: [8, 8, 16],  since: gfx1250, first: 0x73}
        - {name: v_swmmac_f16_16x16x128, dwords: [4, 8, 16],  since: gfx1250, first: 0x77}
        - {name: v_wmma_f32_16x16x128,   dwords: [8, 16, 16], since: gfx1250, first: 0x80}
        - {name: v_wmma_f16_16x16x128,   dwords: [4, 16, 16], since: gfx1250, first: 0x84}
      types: =WMMA_BYTE_FLOATS
    let: {op: =shape.first + WMMA_BYTE_FLOATS.index(types)}
    name: =f"{shape.name}_{types}"
    set:
      {data: bytes, result: "=shape.dwords[0]", first: "=shape.dwords[1]", second: "=shape.dwords[2]",
       gfx12: '=op if shape.since == "gfx12" else null', gfx1250: =op}

instruction_set:
  layouts:
    # A scaled one is v_wmma_ld_scale* and then the plain one, printed as one instruction.
    WMMA_SCALED:
      bytes: 16
      fixed: {31:24: 0b11001100, 10: 0, 12: 0, 15: 0, 58:50: 0x100, 60: 0, 63: 0, 95:88: 0b11001100}
      fields:
        {scale_b_format: 9:8, scale_a_row: 11, reuse: 14:13, scale_op: 23:16, scale_src0: 40:32,
         scale_src1: 49:41, scale_b_row: 59, scale_a_format: 62:61,
         vdst: 71:64, neg_hi: 74:72, op_sel: 77:75, op_sel_hi: [78, 124:123], clamp: 79, op: 87:80,
         src0: 104:96, src1: 113:105, src2: 122:114, neg: 127:125}
      banks: {vdst: =DstBank, src0: =Src0Bank, src1: =Src1Bank, src2: =Src2Bank}
    WMMA_SCALE:
      extends: VOP3P_Words
      fixed: {10: 0, 12: 0, 15: 0, 58:50: 0x100, 60: 0, 63: 0}
      fields: {scale_b_format: 9:8, scale_a_row: 11, reuse: 14:13, scale_src0: 40:32, scale_src1: 49:41,
               scale_b_row: 59, scale_a_format: 62:61}

  operands:
    Choice:
      doc: "`word:NAME`, which is left out for the first of the `names`. Its number may be typed."
      fields: [value]
      args: [word, names]
      modifier: true
      rules:
        - {when: =value == 0, syntax: "", accept: [" {word}:{names[0]}", " {word}:0"]}
        - {when: =value < len(names), syntax: " {word}:{names[value]}", accept: [" {word}:{value}"]}

    WmmaMatrices:
      doc: >-
        A wave of 64 spreads each matrix over twice the lanes, but GFX11 repeats A and B instead. With
        `keeps`, the instruction adds to D or keeps a part of it.
      args: [result, first, second, keeps]
      let:
        share: =2 if not since_gfx1250 and has_wavefrontsize64 else 1
        a_dwords: =ceil_div(first, share) if since_gfx12 else 2 * first
        b_dwords: =ceil_div(second, share) if since_gfx12 else 2 * second
      syntax: "{'{Vector(vdst, result // share):rw}' if keeps else '{Vector(vdst, result // share):w}'},
        {VectorOnly(src0, a_dwords)}, {VectorOnly(src1, b_dwords)}"
    WmmaAddend:
      args: [dwords, type]
      let: {share: =2 if not since_gfx1250 and has_wavefrontsize64 else 1}
      rules:
        - {when: "=src2[8]", syntax: "{Vector(src2[7:0], dwords // share)}"}
        - {when: =src2 == 124, syntax: "{Null}"}
        - {when: =src2 in SPECIAL_SOURCES, syntax: "{SpecialSource(src2[7:0], dwords // share)}"}
        # LLVM prints 1/(2*pi), and rounds that text to another bfloat.
        - {when: =type == bf16 and src2 == 248, syntax: "{InlineConstant(src2[7:0], type)}", listed: false}
        - "{InlineConstant(src2[7:0], type)}"
    WmmaIndex:
      doc: Where the values of a sparse A lie. If the registers hold several indices, a key picks one.
      args: [data, second]
      let:
        wide: =not since_gfx1250 and has_wavefrontsize64
        keys: =(4 if wide else 2) if data != "nibbles" else 2 if wide or second == 2 else 1
      syntax: "{VectorOnly(src2, 2 if second == 16 and data != 'halves' else 1)}\
               {Setting(op_sel[1:0], 'index_key') if op_sel[1:0] < keys else null}"

    WmmaMixed:
      let: {dwords: "=[16, 16, 12, 12, 8]"}
      rules:
        - when: =op_sel < 5 and op_sel_hi < 5
          syntax: "{WmmaMatrices(8, dwords[op_sel], dwords[op_sel_hi], false)}, {WmmaAddend(8, b32)}"
    WmmaFormats:
      "{Choice(op_sel, 'matrix_a_fmt', WMMA_FORMATS)}{Choice(op_sel_hi, 'matrix_b_fmt', WMMA_FORMATS)}"
    WmmaReuse:
      fields: [first, second]
      syntax: "{Flag(first, 'matrix_a_reuse')}{Flag(second, 'matrix_b_reuse')}"

    WmmaScales:
      args: [type]
      syntax: "{Source(scale_src0, 0, type, 'inline')}, {Source(scale_src1, 0, type, 'inline')}"
    WmmaScaling:
      "{Choice(scale_a_row, 'matrix_a_scale', WMMA_SCALE_ROWS)}\
       {Choice(scale_b_row, 'matrix_b_scale', WMMA_SCALE_ROWS)}\
       {Choice(scale_a_format, 'matrix_a_scale_fmt', WMMA_SCALE_FORMATS)}\
       {Choice(scale_b_format, 'matrix_b_scale_fmt', WMMA_SCALE_FORMATS)}{WmmaReuse(reuse[0], reuse[1])}"

  instructions:
    # GFX11 gives a 16-bit result a whole dword, and `op_sel` picks its half. The other half is kept.
    # For eight registers of C, LLVM spells a constant as a double.
    - for: {each: =Wmma}
      from: =each
      when: =base == "gfx11" and each.gfx11 is not null
      let: {first: =each.first, second: =each.second, halves: =each.result == 4, clamps: =each.data.clamp}
      other_names: &other_names =[names_on(each, lineage)[:-1], name + "_e64"]
      family: Matrix
      signature: =f"d8_a{2 * first}_b{2 * second}"
      layout: VOP3P
      fixed: {op: =each.gfx11}
      syntax: "{WmmaMatrices(8, first, second, halves)}, {WmmaAddend(8, b32 if has_wavefrontsize64 else f64)}\
               {Selects(3, 7) if halves else ''}{Negations}{Clamp(clamp) if clamps else ''}"
      ignored: {op_sel_hi: 7}
      unshown: zero
      reads: exec

    - for: {each: =Wmma}
      from: =each
      when: =since_gfx12 and each[base] is not null
      let:
        {result: =each.result, first: =each.first, second: =each.second, addend: =each.addend,
         sparse: =each.sparse, type: =each.constant, data: =each.data, reuses: =each.reuse,
         negated: =0b011 if each.sparse else 0b111}
      other_names: *other_names
      family: Matrix
      signature: =f"d{result}_a{first}_b{second}" + ("_sparse" if sparse else "")
      layout: VOP3P
      fixed: {op: "=each[base]"}
      require: '=data == "mixed" or op_sel_hi | (4 if reuses else 0) == 7'
      syntax: >-
        =("{WmmaMixed}{WmmaFormats}" if data == "mixed" else "{WmmaMatrices(result, first, second, sparse)}, "
          + ("{WmmaIndex(data, second)}" if sparse else "{WmmaAddend(addend, type)}"))
        + ("{WmmaReuse(op_sel[2], op_sel_hi[2])}" if reuses else "")
        + "{Negations(3, data.neg_lo & negated, data.neg_hi & negated)}"
        + ("{Clamp(clamp)}" if data.clamp else "")
      unshown: zero
      reads: exec

    - for: {scale: =WmmaScale}
      from: =scale
      when: =scale[base] is not null
      other_names: =names_on(scale, lineage)[:-1]
      family: Matrix
      signature: =f"none_{scale.type}_{scale.type}"
      layout: WMMA_SCALE
      format: VOP3P
      fixed: {op: "=scale[base]"}
      syntax: "{WmmaScales(scale.type)}{WmmaScaling}"
      unshown: zero
      reads: exec

    - for: {scale: =WmmaScale, each: "=[each for each in Wmma if each.scaled]"}
      from: =each
      when: =scale[base] is not null and each[base] is not null
      let:
        {result: =each.result, first: =each.first, second: =each.second, data: =each.data,
         names: '=[old.replace("wmma", f"wmma_{scale.word}") for old in names_on(each, lineage)]'}
      name: =names[-1]
      identity: =names[0]
      other_names: =names[:-1]
      family: Matrix
      signature: =f"d{result}_a{first}_b{second}_scaled"
      layout: WMMA_SCALED
      format: =scale.format
      fixed: {scale_op: "=scale[base]", op: "=each[base]"}
      require: '=data == "mixed" or op_sel_hi == 7'
      syntax: >-
        =("{WmmaMixed}, {WmmaScales(scale.type)}{WmmaFormats}" if data == "mixed" else
          "{WmmaMatrices(result, first, second, false)}, {WmmaAddend(result, b32)}, {WmmaScales(scale.type)}")
        + "{WmmaScaling}{Negations(3, 0b100, 0b100)}"
      unshown: zero
      special_case_of: =names_on(scale, lineage)[-1]
      needs: =scale.needs
      reads: [=scale.reads, exec]
      writes: =scale.writes
      effects: =scale.effects
