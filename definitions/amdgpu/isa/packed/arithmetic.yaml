# Arithmetic on pairs of values, on mixed precisions, and dot products.

classes:
  PackedSignature:
    fields:
      sources: list<Type>
      result: {type: Type, default: "=sources[-1]"}
      floats: {type: bool, default: "=any([type.is_float for type in sources])", doc: It works on floats.}
      selects: {type: bool, default: true, doc: It has `op_sel` and `op_sel_hi`.}
      negates: {type: u8, default: 0b111, doc: The sources that have `neg_lo` and `neg_hi`.}
      clamps: {type: bool, default: true}
      mixed: {type: bool, default: false, doc: "`op_sel_hi` marks the 16-bit sources, and `neg_hi` is `abs`."}
      merges: {type: bool, default: false, doc: It writes half of the result and keeps the other.}
      beside_dpp: {type: list<Type>, default: [], doc: "Its later sources with DPP, if it has that."}
  PackedOperation:
    extends: Operation
    defaults: {reads: '=["exec", "mode"] if mode else []'}
    fields:
      signature: PackedSignature
      family: string
      mode: {type: bool, default: =signature.floats, doc: It reads the float mode.}
      reverses: {type: bool, default: false, doc: It takes its sources in the opposite order.}
      also_called: {type: "map<string, string>", default: {}, doc: "From a base on, AMD's name where LLVM has another."}

records:
  - class: PackedSignature
    columns: [name, sources]
    rows:
      - [pk2_b16,   [b32, b32]]
      - [pk3_b16,   [b32, b32, b32]]
      - [pk3_plain, [b32, b32, b32], {negates: 0}]
      - [pk2_f16,   [v2f16, v2f16]]
      - [pk3_f16,   [v2f16, v2f16, v2f16]]
      - [pk2_bf16,  [v2bf16, v2bf16]]
      - [pk3_bf16,  [v2bf16, v2bf16, v2bf16]]
      - [pk2_b32,   [v2b32, v2b32]]
      - [pk3_b32,   [v2b32, v2b32, v2b32]]
      - [pk2_f32,   [pair32, pair32]]
      - [pk3_f32,   [pair32, pair32, pair32]]
      - [dot_b16,   [b32, b32, b32]]
      - [dot_f16,   [v2f16, v2f16, f32],   {beside_dpp: [v2f16, f32]}]
      - [dot_bf16,  [v2bf16, v2bf16, f32], {beside_dpp: [v2bf16, f32]}]
      - [dot_b8,    [b32, b32, b32],       {selects: false}]
      - [dot_f8,    [b32, b32, b32],
         {floats: true, result: f32, selects: false, negates: 0b100, clamps: false, beside_dpp: [v32, v32]}]
      - [mix_f16,       [mixf16, mixf16, mixf16],    &f16 {mixed: true, result: f32, beside_dpp: [vf32, mixf16]}]
      - [mix_f16_half,  [mixf16, mixf16, mixf16],    {<<: *f16, result: f16, merges: true}]
      - [mix_bf16,      [mixbf16, mixbf16, mixbf16], &bf16 {mixed: true, result: f32, beside_dpp: [vf32, mixbf16]}]
      - [mix_bf16_half, [mixbf16, mixbf16, mixbf16], {<<: *bf16, result: bf16, merges: true}]

  - class: PackedOperation
    set: {family: Packed arithmetic}
    columns: [name, signature, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_pk_mad_i16,     pk3_b16,      0x00, 0x00, 0x00, 0x00]
      - [v_pk_mul_lo_u16,  pk2_b16,      0x01, 0x01, 0x01, 0x01]
      - [v_pk_add_i16,     pk2_b16,      0x02, 0x02, 0x02, 0x02]
      - [v_pk_sub_i16,     pk2_b16,      0x03, 0x03, 0x03, 0x03]
      - [v_pk_lshlrev_b16, pk2_b16,      0x04, 0x04, 0x04, 0x04, {reverses: true}]
      - [v_pk_lshrrev_b16, pk2_b16,      0x05, 0x05, 0x05, 0x05, {reverses: true}]
      - [v_pk_ashrrev_i16, pk2_b16,      0x06, 0x06, 0x06, 0x06, {reverses: true}]
      - [v_pk_max_i16,     pk2_b16,      0x07, 0x07, 0x07, 0x07]
      - [v_pk_min_i16,     pk2_b16,      0x08, 0x08, 0x08, 0x08]
      - [v_pk_mad_u16,     pk3_b16,      0x09, 0x09, 0x09, 0x09]
      - [v_pk_add_u16,     pk2_b16,      0x0A, 0x0A, 0x0A, 0x0A]
      - [v_pk_sub_u16,     pk2_b16,      0x0B, 0x0B, 0x0B, 0x0B]
      - [v_pk_max_u16,     pk2_b16,      0x0C, 0x0C, 0x0C, 0x0C]
      - [v_pk_min_u16,     pk2_b16,      0x0D, 0x0D, 0x0D, 0x0D]
      - [v_pk_minimum_f16, pk2_f16,      null, null, null, 0x1D, {mode: false}]
      - [v_pk_maximum_f16, pk2_f16,      null, null, null, 0x1E, {mode: false}]
      - [v_pk_fma_f16,     pk3_f16,      0x0E, 0x0E, 0x0E, 0x0E]
      - [v_pk_add_f16,     pk2_f16,      0x0F, 0x0F, 0x0F, 0x0F]
      - [v_pk_mul_f16,     pk2_f16,      0x10, 0x10, 0x10, 0x10]
      - [v_pk_min_f16,     pk2_f16,      0x11, 0x11, 0x11, 0x1B, {renamed: {gfx12: v_pk_min_num_f16}}]
      - [v_pk_max_f16,     pk2_f16,      0x12, 0x12, 0x12, 0x1C, {renamed: {gfx12: v_pk_max_num_f16}}]
      - [v_mad_mix_f32,    mix_f16,      0x20, null, null, null,
         &unfused {needs: [mad-mix-insts, -fma-mix-insts], gfx940: null}]
      - [v_mad_mixlo_f16,  mix_f16_half, 0x21, null, null, null, *unfused]
      - [v_mad_mixhi_f16,  mix_f16_half, 0x22, null, null, null, *unfused]
      - [v_fma_mix_f32,    mix_f16,      0x20, 0x20, 0x20, 0x20,
         {needs: [fma-mix-insts], also_called: {gfx940: v_mad_mix_f32}}]
      - [v_fma_mixlo_f16,  mix_f16_half, 0x21, 0x21, 0x21, 0x21,
         {needs: [fma-mix-insts], also_called: {gfx940: v_mad_mixlo_f16}}]
      - [v_fma_mixhi_f16,  mix_f16_half, 0x22, 0x22, 0x22, 0x22,
         {needs: [fma-mix-insts], also_called: {gfx940: v_mad_mixhi_f16}}]

  - class: PackedOperation
    set: {family: Packed arithmetic}
    columns: [name, signature, gfx90a, gfx940, gfx1250]
    rows:
      - [v_pk_fma_f32,       pk3_f32,       0x30, 0x30, 0x1F, {mode: true}]
      - [v_pk_mul_f32,       pk2_f32,       0x31, 0x31, 0x28, {mode: true}]
      - [v_pk_add_f32,       pk2_f32,       0x32, 0x32, 0x29, {mode: true}]
      - [v_pk_mov_b32,       pk2_b32,       0x33, 0x33, null]
      - [v_pk_minimum3_f16,  pk3_f16,       null, 0x1B, 0x36, {needs: [minimum3-maximum3-pkf16]}]
      - [v_pk_maximum3_f16,  pk3_f16,       null, 0x1C, 0x37, {needs: [minimum3-maximum3-pkf16]}]
      - [v_pk_min3_num_f16,  pk3_f16,       null, null, 0x38]
      - [v_pk_max3_num_f16,  pk3_f16,       null, null, 0x39]
      - [v_pk_fma_bf16,      pk3_bf16,      null, null, 0x11]
      - [v_pk_add_bf16,      pk2_bf16,      null, null, 0x23]
      - [v_pk_mul_bf16,      pk2_bf16,      null, null, 0x2A]
      - [v_pk_min_num_bf16,  pk2_bf16,      null, null, 0x2B]
      - [v_pk_max_num_bf16,  pk2_bf16,      null, null, 0x2C]
      - [v_fma_mix_f32_bf16, mix_bf16,      null, null, 0x3D]
      - [v_fma_mixlo_bf16,   mix_bf16_half, null, null, 0x3E]
      - [v_fma_mixhi_bf16,   mix_bf16_half, null, null, 0x3F]
      - [v_pk_add_max_i16,   pk3_plain,     null, null, 0x14]
      - [v_pk_add_max_u16,   pk3_plain,     null, null, 0x15]
      - [v_pk_add_min_i16,   pk3_plain,     null, null, 0x2D]
      - [v_pk_add_min_u16,   pk3_plain,     null, null, 0x2E]
      - [v_pk_max3_i16,      pk3_plain,     null, null, 0x2F]
      - [v_pk_max3_u16,      pk3_plain,     null, null, 0x30]
      - [v_pk_min3_i16,      pk3_plain,     null, null, 0x31]
      - [v_pk_min3_u16,      pk3_plain,     null, null, 0x32]

  # From GFX11, `neg_lo` says which sources of the renamed ones are signed.
  - class: PackedOperation
    set: {family: Dot product}
    columns: [name, signature, needs, gfx9, gfx10, gfx11, gfx12, gfx1250]
    rows:
      - [v_dot2_f32_f16,     dot_f16,  [dot10-insts], 0x23, 0x13, 0x13, 0x13, null]
      - [v_dot2_f32_bf16,    dot_bf16, [dot12-insts], null, null, 0x1A, 0x1A, null, {gfx940: 0x1A}]
      - [v_dot4_f32_fp8_bf8, dot_f8,   [],            null, null, null, 0x24, null]
      - [v_dot4_f32_bf8_fp8, dot_f8,   [],            null, null, null, 0x25, null]
      - [v_dot4_f32_fp8_fp8, dot_f8,   [],            null, null, null, 0x26, null]
      - [v_dot4_f32_bf8_bf8, dot_f8,   [],            null, null, null, 0x27, null]
      - [v_dot2_i32_i16,     dot_b16,  [dot2-insts],  0x26, 0x14, null, null, null]
      - [v_dot2_u32_u16,     dot_b16,  [dot2-insts],  0x27, 0x15, null, null, null]
      - [v_dot4_i32_i8,      dot_b8,   [dot7-insts],  0x28, 0x16, 0x16, 0x16, 0x16, {renamed: {gfx11: v_dot4_i32_iu8}}]
      - [v_dot4_u32_u8,      dot_b8,   [dot7-insts],  0x29, 0x17, 0x17, 0x17, 0x17]
      - [v_dot8_i32_i4,      dot_b8,   [dot7-insts],  0x2A, 0x18, 0x18, 0x18, 0x18, {renamed: {gfx11: v_dot8_i32_iu4}}]
      - [v_dot8_u32_u4,      dot_b8,   [dot7-insts],  0x2B, 0x19, 0x19, 0x19, 0x19]

instruction_set:
  features:
    mad-mix-insts: {doc: "Mixed precision, rounded twice.", revisions: [gfx900]}
    fma-mix-insts:
      doc: Fused mixed precision, at the same opcodes.
      revisions: [gfx904, gfx906, gfx908, gfx90a, gfx942, gfx950, gfx9-4-generic, gfx1010, gfx1011, gfx1013,
                  gfx1030, gfx1100, gfx1150, gfx1200, gfx1250, gfx1251]
    minimum3-maximum3-pkf16: {doc: Of three pairs of halves., revisions: [gfx950, gfx1250, gfx1251]}
    dot2-insts:
      doc: Dot products of 16-bit integers.
      revisions: [gfx906, gfx908, gfx90a, gfx942, gfx950, gfx9-4-generic, gfx1011, gfx1030]
    dot7-insts:
      doc: Dot products of bytes and nibbles. LLVM has dot1-insts and dot8-insts for the signed ones.
      revisions: [gfx906, gfx908, gfx90a, gfx942, gfx950, gfx9-4-generic, gfx1011, gfx1030, gfx1100, gfx1150,
                  gfx1200, gfx1250, gfx1251]
    dot10-insts:
      doc: The dot product of half floats.
      revisions: [gfx906, gfx908, gfx90a, gfx942, gfx950, gfx9-4-generic, gfx1011, gfx1030, gfx1100, gfx1150,
                  gfx1200]
    dot12-insts: {doc: The dot product of bfloats., revisions: [gfx950, gfx1100, gfx1150, gfx1200]}

  layouts:
    VOP3P_DPP16: {extends: [VOP3P_Words, Dpp16AfterWords]}
    VOP3P_DPP8: {extends: [VOP3P_Words, Dpp8AfterWords]}

  operands:
    PackedSource:
      doc: One of 16 bits is a whole register even with true16.
      fields: [code, negated, absolute]
      args: [type, slot, mixed]
      rules:
        - {when: =mixed, syntax: "{SignedSource(code, negated, absolute, null, type, slot)}"}
        # Beside DPP, LLVM prints 1/(2*pi), and rounds that text to another bfloat.
        - when: =type == v2bf16 and slot == 'inline' and code == 248
          syntax: &plain "{Source(code, 0, type, slot)}"
          listed: false
        - *plain
    PackedResult:
      args: [signature]
      type: =signature.result.meant
      syntax: "{Vector(vdst, signature.sources[0].dwords)}"
    PackedOperands:
      doc: With `reversed`, the first source is like the others, and cannot be `lds_direct`.
      args: [signature, reversed]
      defaults: {reversed: false}
      let: {types: =signature.sources, mixed: =signature.mixed}
      syntax: "{'{PackedResult(signature):rw}' if signature.merges else '{PackedResult(signature):w}'},
        {PackedSource(src0, neg[0], neg_hi[0], types[0], 'other' if reversed else 'first', mixed)},
        {PackedSource(src1, neg[1], neg_hi[1], types[1], 'other', mixed)}\
        {', {PackedSource(src2, neg[2], neg_hi[2], types[2], \"other\", mixed)}' if len(types) > 2 else ''}"
    PackedDppOperands:
      args: [signature]
      let: {types: =signature.beside_dpp, mixed: =signature.mixed}
      syntax: "{SecondBesideDpp}{PackedResult(signature):rw},
        {SignedVector(src0, neg[0], neg_hi[0], 0, vf32) if mixed else Vector(src0)},
        {PackedSource(src1, neg[1], neg_hi[1], types[0], 'inline', mixed)},
        {PackedSource(src2, neg[2], neg_hi[2], types[1], 'inline', mixed)}"

    PackedModifiers:
      args: [signature]
      let: {count: =len(signature.sources), negates: =signature.negates}
      rules:
        - {when: =signature.mixed, syntax: "{Selects(3, 0)}{Clamp(clamp)}"}
        - {when: =not signature.clamps, syntax: "{Negations(3, negates, negates) if op_sel_hi == 7 else null}"}
        # CDNA 3 assembles no dot product that picks halves.
        - when: =since_gfx940 and signature in [dot_b16, dot_f16, dot_bf16] and (op_sel or op_sel_hi != 7)
          syntax: &all "{Selects(count, 2**count - 1) if signature.selects else ''}\
            {Negations(count) if negates else ''}{Clamp(clamp)}"
          parse: false
        - *all

  instructions:
    - &packed
      for: {each: =PackedOperation}
      from: =each
      when: =each[base] is not null
      let: {names: "=names_on(each, lineage)", operands: =each.signature}
      other_names: =[names[:-1], [old + "_e64" for old in names], latest(each.also_called, lineage, null)]
      signature: =operands.name
      layout: VOP3P
      fixed: {op: "=each[base]"}
      syntax: "{PackedOperands(operands)}{PackedModifiers(operands)}"
      ignored: {op_sel_hi: 7, src2: 0, neg: 0, neg_hi: 0}
      unshown: zero
      reads: exec
      obeys: [constant_bus, '="reversed" if each.reverses else null',
              '="low_scalar" if operands in [pk2_f32, pk3_f32] else null']

    - <<: *packed
      for: {each: =PackedOperation, dpp: [16, 8]}
      when: =since_gfx11 and each[base] is not null and len(each.signature.beside_dpp) > 0
      suffix: _e64_dpp
      other_names: []
      layout: =f"VOP3P_DPP{dpp}"
      syntax: "{PackedDppOperands(operands)}{PackedModifiers(operands)}{Dpp16 if dpp == 16 else Dpp8}"
