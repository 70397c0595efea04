# The signatures of vector instructions. Each is named after its types and its tag: a row that starts
# `[[f16, f16, f16], op_sel` is `f16_f16_f16+op_sel`.

functions:
  vector_signature_name:
    args: [types, tag]
    value: ="_".join([type.name for type in types]) + ("" if tag is null else f"+{tag}")

enums:
  Vop3Modifier:
    doc: >-
      `halves` is an `op_sel` that is there only with true16. `source_byte` and `result_byte` are both
      written `byte_sel`, and `lane_controls` are `bound_ctrl` and `fi`.
    members: [clamp, omod, op_sel, halves, source_byte, result_byte, scale_sel, bitop3, lane_controls]

classes:
  VectorSignature:
    fields:
      types:
        type: list<Type>
        default: =name.split("+")[0].split("_")
        doc: Those of the result and of the sources. Every bundled row states them.
      tag: {type: optional<string>, doc: A word that tells it from others with the same types.}
      modifiers: {type: list<Vop3Modifier>, doc: Those of its VOP3 form.}
      digits:
        type: list<optional<u8>>
        default: =[*range(len(sources)), 3]
        doc: The bit of `op_sel` that each digit of its list shows, or null for one that is always 0.
      dpp_digits: {type: list<optional<u8>>, default: =digits}
      stray_op_sel:
        type: u8
        default: =sum([1 << bit for bit in range(4) if bit not in digits]) if "halves" in modifiers else 0
        doc: The bits of `op_sel` that true16 has no use for.
      access: {type: string, default: w, doc: "That of the result's register: `w`, `rw` or `r`."}
      keeps_half_on_gfx9:
        type: bool
        default: ="op_sel" in modifiers
        doc: On GFX9 too, a 16-bit result keeps the other half of its register.
      idle_in_wave32: {type: bool, default: false, doc: "In a wave of 32 it does nothing, and so keeps its result."}
      sdwa_after_gfx8: {type: bool, default: =access != "rw", doc: Most that add to their result lose SDWA there.}
      carries: {type: bool, default: false, doc: "It has a second result, which is a mask of lanes."}
      swaps: {type: bool, default: false, doc: It writes its source too.}
      tests_class: {type: bool, default: false, doc: Its second source has a bit for each class of float.}
      true16_only: {type: bool, default: false, doc: LLVM has no text for it but that of true16.}
      lacks: {type: list<VectorForm>, default: []}
      double:
        type: bool
        default: =any([type.dwords > 1 for type in types])
        doc: It runs on the double-precision unit, which has no SDWA and little DPP.
      whole_result: {type: bool, default: false, doc: SDWA picks a part of the source only.}
      ignores_signs:
        type: bool
        default: =any([type.is_float for type in sources])
        doc: LLVM decodes `neg` and `abs` on its integer sources, and does not print them.
      ignores_op_sel:
        type: bool
        default: =not carries and all([each in [clamp, omod, halves, lane_controls] for each in modifiers])
        doc: LLVM decodes the bits of `op_sel` that it does not print.

      result: {type: Type, value: "=types[0]"}
      sources: {type: list<Type>, value: "=types[1:]"}
      text:
        type: string
        value: =", ".join([result.name, *(["mask"] if carries else []), *[type.name for type in sources]])
      half_bits:
        type: u8
        value: =sum([1 << bit for bit, type in [*enumerate(sources), [3, result]] if type.half])
        doc: The bits of `op_sel` that pick the half of a 16-bit operand.
      has_float: {type: bool, value: "=any([type.is_float for type in types])"}
      short:
        type: string
        value: ="VOPC" if result in ["mask", "exec"] else "VOP1" if len(sources) == 1 else "VOP2"

records:
  # Floats, and conversions from and to them. `+low` has no `op_sel`, so it works on low halves.
  - class: VectorSignature
    name: =vector_signature_name(types, tag)
    columns: [types, tag, modifiers]
    rows:
      - [[f16, f16],                   ~,      [halves, clamp, omod]]
      - [[f16, f16, f16],              ~,      [halves, clamp, omod]]
      - [[f16, f16, f16],              op_sel, [op_sel, clamp, omod]]
      - [[f16, f16, f16, f16],         ~,      [op_sel, clamp, omod]]
      - [[f16, f16, f16, f16],         low,    [clamp, omod]]
      - [[f16, f16, h16],              ~,      [halves, clamp, omod]]
      - [[bf16, bf16],                 ~,      [halves]]
      - [[f32, f32],                   ~,      [clamp, omod]]
      - [[f32, f32, f32],              ~,      [clamp, omod]]
      - [[f32, f32, f32, f32],         ~,      [clamp, omod]]
      - [[f32, f32, b32],              ~,      [clamp, omod]]
      - [[f64, f64],                   ~,      [clamp, omod]]
      - [[f64, f64, f64],              ~,      [clamp, omod]]
      - [[f64, f64, f64, f64],         ~,      [clamp, omod]]
      - [[f64, f64, b32],              ~,      [clamp, omod]]
      - [[f32, f32, f32, f32],         scale,  [clamp, omod], {carries: true, lacks: [dpp]}]
      - [[f64, f64, f64, f64],         scale,  [clamp, omod], {carries: true}]
      - [[sf32, sf16],                 ~,      [clamp, omod], {lacks: [dpp]}]
      - [[sf32, sf32],                 ~,      [clamp, omod], {lacks: [dpp]}]
      - [[v2f16, v2f16, v2f16],        ~,      [clamp, omod]]
      - [[v2f16, splat16, v2f16],      ~,      [clamp, omod]]
      - [[f16, v2f16, v2f16, f16],     ~,      [op_sel],      {digits: [null, null, 2, 3], ignores_op_sel: true}]
      - [[bf16, v2bf16, v2bf16, bf16], ~,      [op_sel],      {digits: [null, null, 2, 3], ignores_op_sel: true}]

      - [[f16, b16],                   ~,      [halves, clamp, omod]]
      - [[f16, f32],                   ~,      [halves, clamp, omod]]
      - [[f32, b32],                   ~,      [clamp, omod]]
      - [[f32, f16],                   ~,      [halves, clamp, omod]]
      - [[f32, bf16],                  ~,      [clamp, omod]]
      - [[f32, bf16],                  op_sel, [op_sel]]
      - [[f32, f64],                   ~,      [clamp, omod]]
      - [[f64, b32],                   ~,      [clamp, omod]]
      - [[f64, f32],                   ~,      [clamp, omod]]
      - [[b16, f16],                   ~,      [halves, clamp, omod]]
      - [[b32, f32],                   ~,      [clamp]]
      - [[b32, f32],                   omod,   [clamp, omod]]
      - [[b32, f64],                   ~,      [clamp, omod]]
      - [[b32, f16, f16],              ~,      [op_sel, clamp]]
      - [[b32, f32, f32],              ~,      [clamp]]
      - [[b32, f32, b32],              ~,      [clamp]]
      - [[b32, f32, b32, b32],         ~,      [clamp]]
      - [[v2f16, f32, f32],            ~,      [clamp, omod]]
      - [[v2bf16, f32, f32],           ~,      [clamp, omod]]
      - [[v2f16, f32, f32, b32],       ~,      [clamp, omod]]
      - [[v2bf16, f32, f32, b32],      ~,      [clamp, omod]]

  # Those that add to their result.
  - class: VectorSignature
    name: =vector_signature_name(types, tag)
    set: {access: rw}
    columns: [types, tag, modifiers]
    rows:
      - [[f16, f16, f16],       add, [halves, clamp, omod], {digits: [0, 1, null, 3]}]
      - [[f32, f32, f32],       add, [clamp, omod]]
      - [[f64, f64, f64],       add, [clamp, omod]]
      - [[f32, v2f16, v2f16],   add, [clamp, omod]]
      - [[f32, v2bf16, v2bf16], add, [clamp, omod]]
      - [[b32, b32, b32],       add, [clamp],               {ignores_signs: true}]
      - [[b32, f32, b32],       add, [clamp]]
      - [[v2f16, v2f16, v2f16],   add, [clamp, omod],       {sdwa_after_gfx8: true}]
      - [[v2f16, splat16, v2f16], add, [clamp, omod]]

  # Those with a constant. AMD's pseudocode has GFX9 clear the high half, and LLVM does not rely on that.
  - class: VectorSignature
    name: =vector_signature_name(types, tag)
    set: {modifiers: [], lacks: [e64, sdwa, dpp], keeps_half_on_gfx9: true}
    columns: [types]
    rows:
      - [[f16, f16, k16, f16]]
      - [[f32, f32, k32, f32]]
      - [[f64, f64, k64, f64]]
      - [[f16, f16, f16, k16]]
      - [[f32, f32, f32, k32]]
      - [[f64, f64, f64, k64]]

  # Integers. With `clamp` the result saturates.
  - class: VectorSignature
    name: =vector_signature_name(types, tag)
    columns: [types, tag, modifiers]
    rows:
      - [[b16, b16],              ~,      [halves]]
      - [[b16, b16],              op_sel, [op_sel]]
      - [[b16, b16],              true16, [op_sel], {true16_only: true}]
      - [[b16, b32],              ~,      [halves]]
      - [[b32, b16],              ~,      [halves]]
      - [[b32, b32],              ~,      []]
      - [[b64, b64],              ~,      []]
      - [[b16, b16, b16],         ~,      [halves]]
      - [[b16, b16, b16],         clamp,  [clamp]]
      - [[b16, b16, b16],         op_sel, [op_sel, clamp]]
      - [[b32, b32, b32],         ~,      []]
      - [[b32, b32, b32],         clamp,  [clamp]]
      - [[b32, b32, b32],         double, [],       {double: true}]
      - [[b64, b32, b64],         ~,      []]
      - [[b64, b64, b64],         ~,      []]
      - [[b64, b64, b64],         clamp,  [clamp]]
      - [[b16, b16, b16, b16],    ~,      [op_sel, clamp]]
      - [[b16, b16, b16, b16],    low,    [clamp]]
      - [[b16, b16, b16, b16],    table,  [bitop3, op_sel]]
      - [[b32, b16, b16, b32],    ~,      [op_sel, clamp]]
      - [[b32, b32, b32, b16],    ~,      [op_sel, clamp]]
      - [[b32, b32, b32, b32],    ~,      []]
      - [[b32, b32, b32, b32],    clamp,  [clamp]]
      - [[b32, b32, b32, b32],    double, [],       {double: true}]
      - [[b32, b32, b32, b32],    op_sel, [op_sel, clamp]]
      - [[b32, b32, b32, b32],    pack,   [op_sel], {ignores_signs: true, access: rw}]   # It writes one half.
      - [[b32, b32, b32, b32],    table,  [bitop3]]
      - [[b64, b32, b32, b64],    ~,      [clamp]]
      - [[b64, b64, b32, b64],    ~,      []]
      - [[b64, b64, b32, b64],    clamp,  [clamp],  {lacks: [dpp]}]
      - [[v128, b64, b32, v128],  ~,      [clamp],  {lacks: [dpp]}]
      - [[v64, b32, b32, v2b32],  ~,      [],       {lacks: [dpp]}]
      - [[v96, b32, b64, v2b32],  ~,      [],       {lacks: [dpp]}]
      - [[v128, b64, b64, v2b32], ~,      [],       {lacks: [dpp]}]
      - [[b32, b32, b32],         carry,  [clamp],  {carries: true}]
      - [[b32, b32, b32, mask],   carry,  [clamp],  {carries: true}]
      - [[b64, b32, b32, b64],    carry,  [clamp],  {carries: true}]

  # The same with a sign, and conversions from and to those.
  - class: VectorSignature
    name: =vector_signature_name(types, tag)
    columns: [types, tag, modifiers]
    rows:
      - [[i32, i16],           ~,      [halves]]
      - [[i32, i32],           ~,      []]
      - [[i16, i16, i16],      ~,      [halves]]
      - [[i16, i16, i16],      op_sel, [op_sel, clamp]]
      - [[i16, b16, i16],      ~,      [halves]]
      - [[i16, b16, i16],      op_sel, [op_sel, clamp]]
      - [[i32, i32, i32],      ~,      []]
      - [[i32, i32, i32],      clamp,  [clamp]]
      - [[i32, i32, i32],      double, [],       {double: true}]
      - [[i32, b32, i32],      ~,      []]
      - [[b32, i32, i32],      ~,      []]
      - [[i64, b32, i64],      ~,      []]
      - [[i64, i64, i64],      ~,      []]
      - [[i16, i16, i16, i16], ~,      [op_sel, clamp]]
      - [[i16, i16, i16, i16], low,    [clamp]]
      - [[i32, i16, i16, i32], ~,      [op_sel, clamp]]
      - [[i32, i32, i32, i32], ~,      []]
      - [[i32, i32, i32, i32], clamp,  [clamp]]
      - [[i32, i32, b32, b32], ~,      []]
      - [[b32, i32, i32, b32], pack,   [op_sel], {ignores_signs: true, access: rw}]   # It writes one half.
      - [[i64, i32, i32, i64], ~,      [clamp]]
      - [[i64, i32, i32, i64], carry,  [clamp],  {carries: true}]
      - [[f16, i16],           ~,      [halves, clamp, omod]]
      - [[f32, i32],           ~,      [clamp, omod]]
      - [[f64, i32],           ~,      [clamp, omod]]
      - [[i16, f16],           ~,      [halves, clamp, omod]]
      - [[i32, f32],           ~,      [clamp]]
      - [[i32, f32],           omod,   [clamp, omod]]
      - [[i32, f64],           ~,      [clamp, omod]]
      - [[f32, f32, i32],      ~,      [clamp, omod]]
      - [[f64, f64, i32],      ~,      [clamp, omod]]

  # Moves.
  - class: VectorSignature
    name: =vector_signature_name(types, tag)
    columns: [types, tag, modifiers]
    rows:
      # These select any bits, but their sources take a float's signs.
      - [[b16, n16, n16, mask], ~,       [], {stray_op_sel: 0b0100}]
      - [[b32, c32, c32, mask], ~,       []]
      - [[b32, f32, f32, mask], ~,       []]
      - [[b32, v32],            ~,       []]
      # What is written lies m0 registers further on, so the one that is named may stay as it is.
      - [[b32, b32],            indexed, [], {access: r}]
      - [[b32, v32],            indexed, [], {access: r}]
      - [[a32, a32],            ~,       [], {lacks: [e64, sdwa, dpp]}]
      - [[b16, b16],            swap,    [], {true16_only: true, swaps: true, lacks: [e64, sdwa, dpp]}]
      - [[v32, v32],            swap,    [], {swaps: true, lacks: [e64, sdwa, dpp]}]

  # Moves between lanes.
  - class: VectorSignature
    name: =vector_signature_name(types, tag)
    set: {lacks: [sdwa, dpp]}
    columns: [types, tag, modifiers]
    rows:
      - [[s32, vlds],          ~,    [],              {lacks: [e64, sdwa, dpp]}]
      - [[v32, v32],           ~,    [],              {lacks: [e64, sdwa, dpp]}]
      - [[v32, v32],           wide, [],              {lacks: [e64, sdwa, dpp], idle_in_wave32: true}]
      - [[v32, v32],           rows, [lane_controls], {swaps: true}]
      - [[s32, vlds, lane],    ~,    []]
      - [[v32, s32, lane],     ~,    [],              {access: rw}]
      - [[v32, v32, s32],      ~,    []]
      - [[v32, v32, s32, s32], ~,    []]
      # Their `op_sel` is `fi` and `bound_ctrl`.
      - [[v32, v32, s32, s32], rows, [op_sel],        {access: rw, digits: [0, 1], ignores_op_sel: true}]
      - [[v32, v32, v32],      rows, [op_sel],        {access: rw, digits: [0, 1], ignores_op_sel: true}]

  # Conversions from and to 8-bit floats. Those that write a byte keep the rest.
  - class: VectorSignature
    name: =vector_signature_name(types, tag)
    columns: [types, tag, modifiers]
    rows:
      - [[f32, b32],       whole,      [clamp, omod],         {whole_result: true}]
      - [[v2f32, b32],     whole,      [clamp, omod],         {whole_result: true}]
      - [[f32, b32],       byte,       [source_byte]]
      - [[f32, b32],       byte_clamp, [source_byte, clamp]]
      - [[f16, b32],       byte,       [op_sel, source_byte], {digits: [null, 3], ignores_signs: true}]
      - [[v2f16, b16],     ~,          [op_sel],              {ignores_signs: true}]
      - [[v2f32, h16],     ~,          [op_sel],              {lacks: [dpp], ignores_signs: true}]
      - [[b16, pair16],    ~,          [op_sel, clamp]]
      - [[b16, f32, f32],  ~,          [op_sel]]
      - [[b16, f32, f32],  clamp,      [op_sel, clamp]]
      - [[b32, f32, b32],  op_sel,     [op_sel],              {access: rw, digits: [0, 1, 2, 3]}]
      - [[b32, f32, b32],  byte,       [result_byte],         {access: rw}]
      - [[b32, f32, b32],  byte_clamp, [result_byte, clamp],  {access: rw}]
      - [[b32, f16, b32],  byte,       [op_sel, result_byte], {access: rw, digits: [0, 1, null]}]
      - [[f16, f32, b32],  ~,          [op_sel]]
      - [[bf16, f32, b32], ~,          [op_sel]]
