# MUBUF and MTBUF, beyond accesses.yaml.

instruction_set:
  annotations:
    # Loads and stores that convert. `d16` says where the channels lie in the registers.
    - for: {prefix: [buffer, tbuffer], verb: [load, store], channels: =sets, called: =doc_memory_names(first)}
      let:
        first: =f"{prefix}_{verb}_format_{d16}{channels}"
        element: =f"a {'typed ' if prefix == 'tbuffer' else ''}buffer's element"
        what: =f"the channel {channels}" if len(channels) == 1 else f"the {len(channels)} channels {channels}"
        them: ="it" if len(channels) == 1 else "them"
        format: =f"the format that the {'instruction' if prefix == 'tbuffer' else 'descriptor'} gives"
        registers: =f"{bits} bits{'' if len(channels) == 1 else ' each'}{half}"
      name: =called
      doc: >-
        =f"Loads {what} of {element}, and converts {them} from {format} to {registers}." if verb == "load"
        else f"Stores {what} of {element}, after converting {them} from {registers} to {format}."
      columns: [d16, sets, bits, half]
      rows:
        - ["",      [x, xy, xyz, xyzw], 32, ""]
        - [d16_,    [x, xy, xyz, xyzw], 16, ""]
        - [d16_hi_, [x],                16, " in the high half of a register"]

    - for: {called: =doc_memory_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [buffer_store_lds_dword, "Stores 32 bits (a dword) to a buffer straight from LDS, through no VGPR."]
        - [buffer_load_lds_format_x,
           "Loads the channel x of a buffer's element straight into LDS, and converts it from the format that the
            descriptor gives to 32 bits."]
        - [buffer_wbinvl1,         "Invalidates the vector L1 cache, with a write-back."]
        - [buffer_wbinvl1_vol,     "Invalidates the volatile lines of the vector L1 cache, with a write-back."]
        - [buffer_wbl2,            "Writes back the dirty lines of the L2 cache."]
        - [buffer_invl2,           "Invalidates the L2 cache."]
        - [buffer_inv,             "Invalidates the vector caches that the scope in sc0 and sc1 calls for."]
        - [buffer_gl0_inv,         "Invalidates the vector L0 cache (GL0), with a write-back."]
        - [buffer_gl1_inv,         "Invalidates the GL1 cache, which a shader array shares."]
