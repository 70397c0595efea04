# SMEM. Its atomics are in accesses.yaml, and a `size` is a key of the tables in words.yaml.

instruction_set:
  annotations:
    - for:
        space: [s, s_buffer, s_scratch]
        verb: [load, store]
        called: =doc_memory_names(f"{space}_{verb}_{ending}")
      name: =called
      doc: =doc_memory_access(verb, size, space) + f", once for the whole wave (a scalar {verb})."
      columns: [ending, size]
      rows:
        - [u8,       u8]
        - [i8,       i8]
        - [u16,      u16]
        - [i16,      i16]
        - [dword,    b32]
        - [dwordx2,  b64]
        - [b96,      b96]
        - [dwordx4,  b128]
        - [dwordx8,  b256]
        - [dwordx16, b512]

    - for: {called: =doc_memory_names(first)}
      name: =called
      doc: =f"Prefetches 1 to 32 lines of 128 bytes into the {cache} cache, from {source}."
      columns: [first, cache, source]
      rows:
        - [s_prefetch_inst,        instruction, a base address plus an offset]
        - [s_prefetch_inst_pc_rel, instruction, an address relative to the program counter]
        - [s_prefetch_data,        scalar data, a base address plus an offset]
        - [s_prefetch_data_pc_rel, scalar data, an address relative to the program counter]
        - [s_buffer_prefetch_data, scalar data, an offset in a buffer]

    - for: {called: =doc_memory_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [s_dcache_inv,              "Invalidates the scalar data cache."]
        - [s_dcache_inv_vol,          "Invalidates the volatile lines of the scalar data cache."]
        - [s_dcache_wb,               "Writes back the dirty lines of the scalar data cache."]
        - [s_dcache_wb_vol,           "Writes back the dirty volatile lines of the scalar data cache."]
        - [s_dcache_discard,          "Discards the 64-byte cache line at an address, so that what scalar stores left
                                       in it is not written back."]
        - [s_dcache_discard_x2,       "Discards two consecutive 64-byte cache lines at an address, so that what scalar
                                       stores left in them is not written back."]
        - [s_gl1_inv,                 "Invalidates the GL1 cache, by way of the scalar unit."]
        - [s_atc_probe,               "Probes an address, to have it translated or prefetched for the scalar data
                                       cache, and loads no register."]
        - [s_atc_probe_buffer,        "Probes an address in a buffer, to have it translated or prefetched for the
                                       scalar data cache, and loads no register."]
        - [s_memtime,                 "Reads a 64-bit timestamp, which counts the shader's clock cycles."]
        - [s_memrealtime,             "Reads the 64-bit real-time clock, which ticks at a constant rate."]
        - [s_get_waveid_in_workgroup, "Reads the wave's number within its workgroup."]
