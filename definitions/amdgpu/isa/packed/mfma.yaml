# The matrix instructions of CDNA: D = A * B + C. SMFMAC has a sparse A and an index in place of C.

classes:
  Mfma:
    extends: Operation
    defaults: {needs: [mai-insts]}
    fields:
      result: {type: u8, doc: The dwords of D and of C.}
      source: {type: u8, doc: "Those of A, and of a dense B. With 0, `cbsz` and `blgp` give them."}
      sparse: {type: bool, default: '=unstated(name, "v_smfmac_")'}
      type: {type: Type, default: '=f64 if unstated(name, "v_mfma_f64_") else b32', doc: That of a constant as C.}
      tight: {type: bool, default: =source > 0, doc: "From CDNA 3 on, the types in its name need no underscore."}
      parts: {type: list<string>, value: =name.removesuffix("_1k").split("_")}
      tight_name: {type: optional<string>, value: '="_".join(parts[:4]) + "".join(parts[4:]) if tight else null'}

  MfmaHelper:
    doc: It brings the matrix units a value or their scales, or takes a value from them.
    extends: Operation
    defaults: {needs: [mai-insts]}
    fields:
      signature: {type: string, default: b32_b32}
      syntax: string

records:
  # CDNA 3 puts the number of blocks into the name.
  - class: Mfma
    columns: [name, result, source, gfx9]
    rows:
      - [v_mfma_f32_32x32x1f32,  32, 1, 0x40, {renamed: {gfx940: v_mfma_f32_32x32x1_2b_f32}}]
      - [v_mfma_f32_16x16x1f32,  16, 1, 0x41, {renamed: {gfx940: v_mfma_f32_16x16x1_4b_f32}}]
      - [v_mfma_f32_4x4x1f32,    4,  1, 0x42, {renamed: {gfx940: v_mfma_f32_4x4x1_16b_f32}}]
      - [v_mfma_f32_32x32x2f32,  16, 1, 0x44, {renamed: {gfx940: v_mfma_f32_32x32x2_f32}}]
      - [v_mfma_f32_16x16x4f32,  4,  1, 0x45, {renamed: {gfx940: v_mfma_f32_16x16x4_f32}}]
      - [v_mfma_f32_32x32x4f16,  32, 2, 0x48, {renamed: {gfx940: v_mfma_f32_32x32x4_2b_f16}}]
      - [v_mfma_f32_16x16x4f16,  16, 2, 0x49, {renamed: {gfx940: v_mfma_f32_16x16x4_4b_f16}}]
      - [v_mfma_f32_4x4x4f16,    4,  2, 0x4A, {renamed: {gfx940: v_mfma_f32_4x4x4_16b_f16}}]
      - [v_mfma_f32_32x32x8f16,  16, 2, 0x4C, {renamed: {gfx940: v_mfma_f32_32x32x8_f16}}]
      - [v_mfma_f32_16x16x16f16, 4,  2, 0x4D, {renamed: {gfx940: v_mfma_f32_16x16x16_f16}}]
      - [v_mfma_i32_32x32x4i8,   32, 1, 0x50, {renamed: {gfx940: v_mfma_i32_32x32x4_2b_i8}}]
      - [v_mfma_i32_16x16x4i8,   16, 1, 0x51, {renamed: {gfx940: v_mfma_i32_16x16x4_4b_i8}}]
      - [v_mfma_i32_4x4x4i8,     4,  1, 0x52, {renamed: {gfx940: v_mfma_i32_4x4x4_16b_i8}}]
      - [v_mfma_i32_32x32x8i8,   16, 1, 0x54, {gfx940: null}]
      - [v_mfma_i32_16x16x16i8,  4,  1, 0x55, {gfx940: null}]
      - [v_mfma_f32_32x32x2bf16, 32, 1, 0x68, {gfx940: null}]
      - [v_mfma_f32_16x16x2bf16, 16, 1, 0x69, {gfx940: null}]
      - [v_mfma_f32_4x4x2bf16,   4,  1, 0x6B, {gfx940: null}]
      - [v_mfma_f32_32x32x4bf16, 16, 1, 0x6C, {gfx940: null}]
      - [v_mfma_f32_16x16x8bf16, 4,  1, 0x6D, {gfx940: null}]

  - class: Mfma
    columns: [name, result, source, gfx90a, gfx940]
    rows:
      - [v_mfma_f32_32x32x4bf16_1k,  32, 2, 0x63, 0x5D, {renamed: {gfx940: v_mfma_f32_32x32x4_2b_bf16}}]
      - [v_mfma_f32_16x16x4bf16_1k,  16, 2, 0x64, 0x5E, {renamed: {gfx940: v_mfma_f32_16x16x4_4b_bf16}}]
      - [v_mfma_f32_4x4x4bf16_1k,    4,  2, 0x65, 0x5F, {renamed: {gfx940: v_mfma_f32_4x4x4_16b_bf16}}]
      - [v_mfma_f32_32x32x8bf16_1k,  16, 2, 0x66, 0x60, {renamed: {gfx940: v_mfma_f32_32x32x8_bf16}}]
      - [v_mfma_f32_16x16x16bf16_1k, 4,  2, 0x67, 0x61, {renamed: {gfx940: v_mfma_f32_16x16x16_bf16}}]
      - [v_mfma_f64_16x16x4f64,      8,  2, 0x6E, 0x6E, {type: f64, renamed: {gfx940: v_mfma_f64_16x16x4_f64}}]
      - [v_mfma_f64_4x4x4f64,        2,  2, 0x6F, 0x6F, {type: f64, renamed: {gfx940: v_mfma_f64_4x4x4_4b_f64}}]

  - class: Mfma
    columns: &columns [name, result, source, gfx940]
    rows:
      - [v_mfma_f32_16x16x8_xf32,    4,  2, 0x3E, {needs: [xf32-insts]}]
      - [v_mfma_f32_32x32x4_xf32,    16, 2, 0x3F, {needs: [xf32-insts]}]
      - [v_mfma_i32_32x32x16_i8,     16, 2, 0x56]
      - [v_mfma_i32_16x16x32_i8,     4,  2, 0x57]

  - class: Mfma
    set: {needs: [gfx950-insts]}
    columns: *columns
    rows:
      - [v_mfma_f32_16x16x128_f8f6f4,    4,  0, 0x2D]
      - [v_mfma_f32_32x32x64_f8f6f4,     16, 0, 0x2E]
      - [v_mfma_f32_16x16x32_bf16,       4,  4, 0x35]
      - [v_mfma_i32_16x16x64_i8,         4,  4, 0x36]
      - [v_mfma_f32_32x32x16_bf16,       16, 4, 0x37]
      - [v_mfma_i32_32x32x32_i8,         16, 4, 0x38]
      - [v_mfma_f32_16x16x32_f16,        4,  4, 0x54]
      - [v_mfma_f32_32x32x16_f16,        16, 4, 0x55]

  - class: Mfma
    set: {sparse: true}
    columns: *columns
    rows:
      - [v_smfmac_f32_16x16x32_f16,  4,  2, 0x62]
      - [v_smfmac_f32_32x32x16_f16,  16, 2, 0x64]
      - [v_smfmac_f32_16x16x32_bf16, 4,  2, 0x66]
      - [v_smfmac_f32_32x32x16_bf16, 16, 2, 0x68]
      - [v_smfmac_i32_16x16x64_i8,   4,  2, 0x6A]
      - [v_smfmac_i32_32x32x32_i8,   16, 2, 0x6C]

  - class: Mfma
    set: {sparse: true, needs: [gfx950-insts]}
    columns: *columns
    rows:
      - [v_smfmac_f32_16x16x64_bf16,     4,  4, 0x39]
      - [v_smfmac_i32_16x16x128_i8,      4,  4, 0x3A]
      - [v_smfmac_f32_16x16x128_bf8_bf8, 4,  4, 0x3B]
      - [v_smfmac_f32_16x16x128_bf8_fp8, 4,  4, 0x3C]
      - [v_smfmac_f32_16x16x128_fp8_bf8, 4,  4, 0x3D]
      - [v_smfmac_f32_16x16x128_fp8_fp8, 4,  4, 0x43]
      - [v_smfmac_f32_32x32x32_bf16,     16, 4, 0x46]
      - [v_smfmac_i32_32x32x64_i8,       16, 4, 0x47]
      - [v_smfmac_f32_32x32x64_bf8_bf8,  16, 4, 0x4B]
      - [v_smfmac_f32_32x32x64_bf8_fp8,  16, 4, 0x4E]
      - [v_smfmac_f32_32x32x64_fp8_bf8,  16, 4, 0x4F]
      - [v_smfmac_f32_32x32x64_fp8_fp8,  16, 4, 0x53]
      - [v_smfmac_f32_16x16x64_f16,      4,  4, 0x5A]
      - [v_smfmac_f32_32x32x32_f16,      16, 4, 0x5B]

  - class: MfmaHelper
    columns: [name, gfx9, syntax]
    rows:
      - [v_accvgpr_read_b32,  0x58, "{Vector(vdst):w}, {a(src0[7:0]) if src0[8] else null}",
         {other_names: [v_accvgpr_read]}]
      - [v_accvgpr_write_b32, 0x59, "{a(vdst):w}, {AccumulatorValue}", {other_names: [v_accvgpr_write]}]
      - [v_mfma_ld_scale_b32, null, "{Source(src0, 0, b32, 'inline')}, {Source(src1, 0, b32, 'inline')}{Selects(2, 3)}",
         {gfx940: 0x2C, signature: none_b32_b32, needs: [gfx950-insts]}]

constants:
  # The types of A and B, in the order of their opcodes.
  MFMA_BYTE_FLOATS: [bf8_bf8, bf8_fp8, fp8_bf8, fp8_fp8]

expand:
  mfma_of_bytes:
    class: Mfma
    for:
      shape:
        - {name: v_mfma_f32_16x16x32,   result: 4,  sparse: false, first: 0x70}
        - {name: v_mfma_f32_32x32x16,   result: 16, sparse: false, first: 0x74}
        - {name: v_smfmac_f32_16x16x64, result: 4,  sparse: true,  first: 0x78}
        - {name: v_smfmac_f32_32x32x32, result: 16, sparse: true,  first: 0x7C}
      types: =MFMA_BYTE_FLOATS
    name: =f"{shape.name}_{types}"
    set:
      {result: =shape.result, source: 2, gfx940: =shape.first + MFMA_BYTE_FLOATS.index(types),
       sparse: =shape.sparse, tight: =shape.sparse, needs: [fp8-insts]}

instruction_set:
  features:
    mai-insts: {doc: Matrix units and their registers., revisions: [gfx908, gfx90a, gfx942, gfx950, gfx9-4-generic]}
    xf32-insts: {doc: Matrices of 19-bit floats., revisions: [gfx942]}
    fp8-insts: {doc: Matrices of 8-bit floats., revisions: [gfx942, gfx950]}

  layouts:
    MFMA:
      extends: VOP3P_Words
      fields: {cbsz: 10:8, abid: 14:11, acc_cd: 15, acc: 60:59, blgp: 63:61}
    # A scaled one is v_mfma_ld_scale_b32 and then the plain one, printed as one instruction.
    MFMA_SCALED:
      bytes: 16
      fixed: {31:16: 0b1101001110101100, 95:87: 0b110100111, 78:75: 1}
      fields:
        {op_sel: 12:11, op_sel_hi: 60:59, scale_src0: 40:32, scale_src1: 49:41,
         vdst: 71:64, cbsz: 74:72, acc_cd: 79, op: 86:80, src0: 104:96, src1: 113:105, src2: 122:114,
         acc: 124:123, blgp: 127:125}

  operands:
    MatrixRegisters:
      doc: Vector registers or, with `accumulators`, as many accumulation registers.
      fields: [code, accumulators]
      args: [dwords]
      expected: '=f"{dwords} vector or accumulation registers" if dwords > 1 else "a register"'
      rules:
        - {when: =not accumulators, syntax: "{Vector(code, dwords)}"}
        - {when: =not since_gfx90a or dwords == 1 or code % 2 == 0, syntax: "{a(code, dwords)}"}
    MfmaResult:
      doc: Before CDNA 2 it is always in accumulation registers.
      fields: [code]
      args: [dwords]
      syntax: "{MatrixRegisters(code, acc_cd if since_gfx90a else 1, dwords)}"
    MfmaFactors:
      args: [first, second]
      syntax: "{MatrixRegisters(src0[7:0], acc[0], first) if src0[8] else null},
               {MatrixRegisters(src1[7:0], acc[1], second) if src1[8] else null}"
    MfmaAddend:
      args: [dwords, type]
      rules:
        - {when: "=src2[8]", syntax: "{MfmaResult(src2[7:0], dwords)}"}
        - {when: =not since_gfx90a, syntax: "{InlineConstant(src2[7:0], type)}", parse: false}
        - {when: =src2 in SPECIAL_SOURCES, syntax: "{SpecialSource(src2[7:0], dwords)}"}
        - "{InlineConstant(src2[7:0], type)}"

    MfmaDense:
      args: [result, source, type]
      syntax: "{MfmaResult(vdst, result):w}, {MfmaFactors(source, source)}, {MfmaAddend(result, type)}\
               {Setting(cbsz, 'cbsz')}{Setting(abid, 'abid')}\
               {BitList(blgp, 'neg') if type == f64 and since_gfx940 else Setting(blgp, 'blgp')}"
    MfmaSparse:
      args: [result, source]
      syntax: "{MfmaResult(vdst, result):rw}, {MfmaFactors(source, 2 * source)}, {VectorOnly(src2)}\
               {Setting(cbsz, 'cbsz')}{Setting(abid, 'abid')}"
    MfmaMixed:
      doc: "`cbsz` and `blgp` choose floats of 8, 6 or 4 bits for A and for B."
      args: [result]
      let: {dwords: "=[8, 8, 6, 6, 4, 8, 8, 8]"}
      syntax: "{MfmaResult(vdst, result):w}, {MfmaFactors(dwords[cbsz], dwords[blgp])},
        {MfmaAddend(result, b32)}"

    MfmaScales:
      doc: With `op_sel`, the byte of each scale. It always prints, with a third bit that is never set.
      modifier: true
      rules:
        - {when: =op_sel_hi == 0, syntax: &always "{BitList(op_sel_hi, 'op_sel_hi', usual=7)}", accept: [""]}
        - *always

    AccumulatorValue:
      doc: Before CDNA 2, no scalar register assembles here.
      rules:
        - when: =not since_gfx90a and (src0 < 128 or src0 in SPECIAL_SOURCES)
          syntax: &any "{Source(src0, 0, b32, 'first')}"
          parse: false
        - *any

  instructions:
    - for: {each: =Mfma}
      from: =each
      when: =each[base] is not null
      let: {names: "=names_on(each, lineage)", result: =each.result, source: =each.source, type: =each.type,
            sparse: =each.sparse}
      other_names: =[names[:-1], [old + "_e64" for old in names], each.tight_name if since_gfx940 else null]
      family: Matrix
      signature: =f"d{result}_ab{source or 'x'}" + ("_sparse" if sparse else "")
      layout: MFMA
      format: VOP3P
      fixed: {op: "=each[base]"}
      syntax: >-
        ="{MfmaSparse(result, source)}" if sparse else "{MfmaDense(result, source, type)}" if source
        else "{MfmaMixed(result)}{Setting(cbsz, 'cbsz')}{Setting(blgp, 'blgp')}"
      ignored: {acc_cd: 0}
      unshown: zero
      reads: [mode, exec]
      # LLVM lets those with a choice of formats overlap, and so may its compiler.
      obeys: ="whole_addend" if result > 4 and source and not sparse else null

    - for: {each: "=[each for each in Mfma if not each.source]"}
      from: =each
      when: =since_gfx940 and each[base] is not null
      let: {result: =each.result, names: '=[old.replace("mfma", "mfma_scale") for old in names_on(each, lineage)]'}
      name: =names[-1]
      identity: =names[0]
      other_names: =names[:-1]
      family: Matrix
      signature: =f"d{result}_abx_scaled"
      layout: MFMA_SCALED
      format: VOP3PX2
      fixed: {op: "=each[base]"}
      syntax: "{MfmaMixed(result)}, {VectorOnly(scale_src0)}, {VectorOnly(scale_src1)}\
               {BitList(op_sel, 'op_sel')}{MfmaScales}{Setting(cbsz, 'cbsz')}{Setting(blgp, 'blgp')}"
      special_case_of: =names_on(v_mfma_ld_scale_b32, lineage)[-1]
      needs: gfx950-insts
      reads: [mode, exec]

    - for: {each: =MfmaHelper}
      from: =each
      when: =each[base] is not null
      other_names: =[names_on(each, lineage)[:-1], name + "_e64"]
      family: Matrix
      signature: =each.signature
      layout: VOP3P
      fixed: {op: "=each[base]"}
      syntax: =each.syntax
      ignored: {vdst: 0, src1: 0, src2: 0, op_sel_hi: 7}
      unshown: zero
      reads: exec
      obeys: constant_bus
