# The loads, stores and atomics that the flat, global, scratch, buffer and scalar formats have in common.
# A `size`, an `operation` and a `type` are keys of the tables in words.yaml.

instruction_set:
  annotations:
    - for: {space: [flat, global, scratch, buffer], called: '=doc_memory_names(f"{space}_{verb}_{ending}")'}
      name: =called
      doc: =doc_memory_access(verb, size, space) + "."
      columns: [verb, ending,  size]
      rows:
        - [load,  ubyte,        u8]
        - [load,  sbyte,        i8]
        - [load,  ushort,       u16]
        - [load,  sshort,       i16]
        - [load,  dword,        b32]
        - [load,  dwordx2,      b64]
        - [load,  dwordx3,      b96]
        - [load,  dwordx4,      b128]
        - [load,  ubyte_d16,    u8_lo]
        - [load,  ubyte_d16_hi, u8_hi]
        - [load,  sbyte_d16,    i8_lo]
        - [load,  sbyte_d16_hi, i8_hi]
        - [load,  short_d16,    b16_lo]
        - [load,  short_d16_hi, b16_hi]
        - [store, byte,         b8]
        - [store, byte_d16_hi,  b8_hi]
        - [store, short,        b16]
        - [store, short_d16_hi, b16_hi]
        - [store, dword,        b32]
        - [store, dwordx2,      b64]
        - [store, dwordx3,      b96]
        - [store, dwordx4,      b128]

    - for: {space: [global, scratch, buffer], called: '=doc_memory_names(f"{space}_load_lds_{ending}")'}
      name: =called
      doc: =doc_memory_access("load", size, space) + f", {DOC_MEMORY_TO_LDS}."
      columns: [ending, size]
      rows:
        - [ubyte,   u8]
        - [sbyte,   i8]
        - [ushort,  u16]
        - [sshort,  i16]
        - [dword,   b32]
        - [dwordx3, b96]
        - [dwordx4, b128]
        - [u8,      u8]
        - [i8,      i8]
        - [u16,     u16]
        - [i16,     i16]
        - [b32,     b32]

    # The atomics that come in two widths. The scalar unit has those of GFX8.
    - for: {space: [flat, global, buffer, s, s_buffer], n: [32, 64], called: =doc_memory_names(first)}
      let:
        first: =f"{space}_atomic_{stem}{'_x2' if n == 64 else ''}"
        often: =", once for the whole wave (a scalar atomic)" if space in ["s", "s_buffer"] else ""
      name: =called
      doc: >-
        =doc_memory_atomic(operation, type, n, f"{DOC_MEMORY_PLACES[space]}{often}, and can return the old value",
                           "data", since_gfx12)
      columns: [stem, operation, type]
      rows:
        - [swap,     swap,    b]
        - [cmpswap,  cmpswap, b]
        - [add,      add,     u]
        - [sub,      sub,     u]
        - [smin,     min,     i]
        - [umin,     min,     u]
        - [smax,     max,     i]
        - [umax,     max,     u]
        - [and,      and,     b]
        - [or,       or,      b]
        - [xor,      xor,     b]
        - [inc,      inc,     u]
        - [dec,      dec,     u]
        - [fcmpswap, cmpswap, f]
        - [fmin,     min,     f]
        - [fmax,     max,     f]

    # The later atomics. gfx908, which alone has any of them on its base, cannot return a value from them.
    - for: {space: [flat, global, buffer], called: =doc_memory_names(first)}
      let:
        first: =f"{space}_atomic_{stem}"
        result: ="returns nothing" if base == "gfx9" else "can return the old value"
      name: =called
      doc: =doc_memory_atomic(operation, type, n, f"{DOC_MEMORY_PLACES[space]}, and {result}", "data", since_gfx12)
      columns: [stem, operation, type, n]
      rows:
        - [add_f32,       add,       f,       32]
        - [add_f64,       add,       f,       64]
        - [min_f64,       min,       f,       64]
        - [max_f64,       max,       f,       64]
        - [pk_add_f16,    add,       pk_f16,  32]
        - [pk_add_bf16,   add,       pk_bf16, 32]
        - [cond_sub_u32,  cond_sub,  u,       32]
        - [csub,          sub_clamp, u,       32]
        - [sub_clamp_u32, sub_clamp, u,       32]
