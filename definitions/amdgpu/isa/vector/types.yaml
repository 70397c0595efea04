# The types of operand that only vector instructions have. The common ones are in ../sources.yaml.

records:
  # Those that can only be in some places. `v128` is 128 bits of vector registers.
  - class: Type
    set: {floats: =F32, exponent: 8, bits: 32, is_float: false}
    columns: [name, meant, dwords, place]
    rows:
      - [v32,   b32,    1, vgpr]
      - [vf32,  f32,    1, vgpr, {is_float: true}]
      - [v64,   b64,    2, vgpr]
      - [v2f32, v2f32,  2, vgpr, {is_float: true}]
      - [v96,   b96,    3, vgpr]
      - [v128,  b128,   4, vgpr]
      - [v192,  b192,   6, vgpr]
      - [v256,  b256,   8, vgpr]
      - [v512,  b512,  16, vgpr]
      - [v1024, b1024, 32, vgpr]
      - [vlds,  b32,    1, vgpr]            # Or `lds_direct`.
      - [a32,   b32,    1, agpr]
      - [s32,   b32,    1, sgpr]            # As a source, or a constant.
      - [sf32,  f32,    1, sgpr, {is_float: true}]
      - [sf16,  f16,    1, sgpr, {is_float: true, bits: 16, floats: =F16, exponent: 5}]
      - [lane,  b32,    1, sgpr]            # The number of a lane, which is never a literal.
      - [mask,  mask,   1, lane_mask]
      - [exec,  mask,   1, nowhere]         # The result of `v_cmpx` from GFX10 on.
      - [k16,   f16,    1, literal_word, {bits: 16, exponent: 5}]
      - [k32,   f32,    1, literal_word]
      - [k64,   f64,    2, literal_word, {bits: 64, exponent: 11}]

  # Oddities, each of a few instructions.
  - class: Type
    set: {dwords: 1}
    columns: [name, meant, bits, floats, exponent]
    rows:
      # An integer with the constants of a half float, and the reverse: one with a float's signs.
      - [h16,     b16,   16, =F16, 5, {is_float: false}]
      - [n16,     b16,   16, =F32, null]
      # Bits with both the constants and the signs of a float.
      - [c16,     b16,   16, =F16, 5]
      - [c32,     b32,   32, =F32, 8]
      # A half float or a whole one, as `op_sel_hi` says.
      - [mixf16,  mixed, 16, =F16, 5]
      - [mixbf16, mixed, 16, =BF16, 8]
      # A pair of half floats for which an inline constant stands for both, and one that has none.
      - name: splat16
        meant: v2f16
        bits: 32
        float_bits: 16
        floats: =[half_float * 0x10001 for half_float in F16]
        exponent: 5
        inline: =[*[n % 2**32 for n in range(-16, 65)], *[n * 0x10001 for n in range(65)], *floats]
      - [pair16,  v2f16, 32, =F32, 5, {float_bits: 16}]
      # Two floats, for which a literal is one.
      - [pair32,  v2f32, 32, =F32, 8, {dwords: 2, is_float: false}]
