# Compares. `v_cmp` gives a mask of the lanes for which a condition holds, and `v_cmpx` puts it in
# `exec`: as well before GFX10, and instead from then on.

constants:
  # In the order of their opcodes. `f` is never true, and `t` and `tru` always are.
  FLOAT_CONDITIONS: [f, lt, eq, le, gt, lg, ge, o, u, nge, nlg, ngt, nle, neq, nlt, tru]
  INTEGER_CONDITIONS: [f, lt, eq, le, gt, ne, ge, t]

classes:
  Compared:
    doc: A type that can be compared, with the opcode of its first condition in each generation.
    fields: {type: Type, gfx8: u8, gfx10: u8, gfx11: u8}

records:
  - class: Compared
    columns: [name, type, gfx8, gfx10, gfx11]
    rows:
      - [_f16, f16, 0x20, 0xC8, 0x00]
      - [_f32, f32, 0x40, 0x00, 0x10]
      - [_f64, f64, 0x60, 0x20, 0x20]
      - [_i16, i16, 0xA0, 0x88, 0x30]
      - [_u16, b16, 0xA8, 0xA8, 0x38]
      - [_i32, i32, 0xC0, 0x80, 0x40]
      - [_u32, b32, 0xC8, 0xC0, 0x48]
      - [_i64, i64, 0xE0, 0xA0, 0x50]
      - [_u64, b64, 0xE8, 0xE0, 0x58]

  # The second source has a bit for each class of float: NaN, infinity, denormal and so on.
  - class: VectorOperation
    set: {family: Vector compare, mode: false}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_cmp_class_f16,  mask_f16_b32, 0x14, 0x14, 0x8F, 0x7D, 0x7D, {retyped: {gfx11: mask_f16_c16}}]
      - [v_cmp_class_f32,  mask_f32_b32, 0x10, 0x10, 0x88, 0x7E, 0x7E]
      - [v_cmp_class_f64,  mask_f64_b32, 0x12, 0x12, 0xA8, 0x7F, 0x7F]
  - class: VectorOperation
    set: {family: Vector compare, mode: false, writes: [exec]}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [v_cmpx_class_f16, mask_f16_b32, 0x15, 0x15, 0x9F, 0xFD, 0xFD,
         {retyped: {gfx10: exec_f16_b32, gfx11: exec_f16_c16}}]
      - [v_cmpx_class_f32, mask_f32_b32, 0x11, 0x11, 0x98, 0xFE, 0xFE, {retyped: {gfx10: exec_f32_b32}}]
      - [v_cmpx_class_f64, mask_f64_b32, 0x13, 0x13, 0xB8, 0xFF, 0xFF, {retyped: {gfx10: exec_f64_b32}}]

expand:
  compare_signatures:
    class: VectorSignature
    for:
      result: [mask, exec]
      compared:
        - {sources: [f16, f16], modifiers: [halves, clamp]}
        - {sources: [f32, f32], modifiers: [clamp]}
        - {sources: [f64, f64], modifiers: [clamp]}
        - {sources: [b16, b16], modifiers: [halves]}
        - {sources: [i16, i16], modifiers: [halves]}
        - {sources: [b32, b32], modifiers: []}
        - {sources: [i32, i32], modifiers: []}
        - {sources: [b64, b64], modifiers: []}
        - {sources: [i64, i64], modifiers: []}
        - {sources: [f16, b32], modifiers: [],       tests_class: true}
        - {sources: [f32, b32], modifiers: [],       tests_class: true}
        - {sources: [f64, b32], modifiers: [],       tests_class: true}
        - {sources: [f16, f16], modifiers: [halves], tests_class: true, tag: class}
        - {sources: [f16, c16], modifiers: [halves], tests_class: true}
    let:
      types: =[Type[each] for each in [result, *compared.sources]]
      tests_class: =compared.get("tests_class", false)
    name: =vector_signature_name(types, compared.get("tag"))
    set:
      types: =types
      tag: =compared.get("tag")
      modifiers: =compared.modifiers
      tests_class: =tests_class
      # LLVM prints a digit for the mask too, but not beside DPP.
      digits: =[0, 1, null] if result == "mask" else [0, 1]
      dpp_digits: [0, 1]
      ignores_signs: =result == "exec" and tests_class and types[2] == b32
      lacks: =["dpp"] if types[1].dwords == 2 else []

  compares:
    class: VectorOperation
    for:
      compared: =Compared
      to_exec: [false, true]
      condition: =FLOAT_CONDITIONS if compared.type.is_float else INTEGER_CONDITIONS
    let:
      type: =compared.type
      x: ="x" if to_exec else ""
      step: =0x10 if to_exec else 0
      n: =(FLOAT_CONDITIONS if type.is_float else INTEGER_CONDITIONS).index(condition)
      trivial: =condition in ["f", "t", "tru"]
      # GFX10 drops the trivial conditions of 16-bit integers, and GFX12 all of them.
      dropped: =trivial and type.is_short
      # GFX10 has the conditions of f16 in two runs of eight.
      gap: =0x18 if type == f16 and n >= 8 else 0
      gfx8: =compared.gfx8 + n + step
      gfx11: =compared.gfx11 + n + (0x80 if to_exec else 0)
    name: =f"v_cmp{x}_{condition}{compared}"
    set:
      family: Vector compare
      signature: =f"mask_{type}_{type}"
      retyped: '={"gfx10": f"exec_{type}_{type}"} if to_exec else {}'
      renamed: '={"gfx11": f"v_cmp{x}_t{compared}"} if condition == "tru" else {}'
      writes: =["exec"] if to_exec else []
      gfx8: =gfx8
      gfx9: =gfx8
      gfx10: =null if dropped else compared.gfx10 + n + gap + step
      gfx11: =null if dropped else gfx11
      gfx12: =null if trivial else gfx11
