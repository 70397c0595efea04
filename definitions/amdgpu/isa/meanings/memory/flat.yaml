# FLAT, GLOBAL and SCRATCH, beyond accesses.yaml. A `size` is a key of the tables in words.yaml.

constants:
  DOC_MEMORY_MULTICAST: ", in one multicast to the workgroups of the cluster that m0 selects"

instruction_set:
  annotations:
    - for: {n: [32, 64, 128], called: '=doc_memory_names(f"{stem}_b{n}")'}
      name: =called
      doc: =doc_memory_access("load", f"b{n}", space) + f"{rest}."
      columns: [stem, space, rest]
      rows:
        - [flat_load_monitor,   flat,   &monitors ", and monitors the line, so that a change ends s_monitor_sleep"]
        - [global_load_monitor, global, *monitors]
        - [cluster_load,        global, =DOC_MEMORY_MULTICAST]

    - for: {n: [8, 32, 64, 128], called: '=doc_memory_names(f"{stem}_b{n}")'}
      name: =called
      doc: =f"Starts an asynchronous copy (asynccnt) of {n} bits for each lane, from {source} to {target}{rest}."
      columns: [stem, source, target, rest]
      rows:
        - [global_load_async_to_lds,    global memory, LDS,           ""]
        - [global_store_async_from_lds, LDS,           global memory, ""]
        - [cluster_load_async_to_lds,   global memory, LDS,           =DOC_MEMORY_MULTICAST]

    - for: {called: =doc_memory_names(first)}
      name: =called
      doc: >-
        =f"Loads a matrix of {element}-bit elements from global memory, and transposes it across the lanes; "
        + f"each lane of a wave32 gets {n} bits."
      columns: [first, n, element]
      rows:
        - [global_load_tr4_b64, 64,  4]
        - [global_load_tr6_b96, 96,  6]
        - [global_load_tr_b64,  64,  8]
        - [global_load_tr_b128, 128, 16]

    - for: {called: =doc_memory_names(first)}
      name: =called
      doc: =doc_memory_access(verb, "b32", "global") + f", at a scalar base + offset + 4 * the lane's ID{rest}."
      columns: [first, verb, rest]
      rows:
        - [global_load_dword_addtid,   load,  ""]
        - [global_store_dword_addtid,  store, ""]
        - [global_load_lds_addtid_b32, load,  '=f", {DOC_MEMORY_TO_LDS}"']

    - for: {space: [global, scratch], called: '=doc_memory_names(f"{space}_{stem}")'}
      name: =called
      doc: =f"{start} {DOC_MEMORY_PLACES[space]}; m0 has a bit for each register that takes part."
      columns: [stem, start]
      rows:
        - [load_block,  Loads a block of up to 32 consecutive VGPRs from]
        - [store_block, Stores a block of up to 32 consecutive VGPRs to]

    - for: {space: [flat, global], called: '=doc_memory_names(f"{space}_prefetch_b8")'}
      name: =called
      doc: =f"Prefetches the cache line at each lane's address in {DOC_MEMORY_PLACES[space]}, and loads no register."

    - for: {called: =doc_memory_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [global_inv,   "Invalidates the vector caches that the scope calls for, as an acquire does."]
        - [global_wb,    "Writes back the vector caches that the scope calls for, as a release does."]
        - [global_wbinv, "Invalidates the vector caches that the scope calls for, with a write-back."]
        - [global_atomic_ordered_add_b64,
           "Atomically adds to a counter in global memory in the order of the waves: if the ID in the low dword of mem
            equals that of data, it advances the ID and adds the high dwords; it can return the old pair."]
        - [tensor_save,  "Presumably saves the state of tensor transfers to memory; AMD's manual does not list it."]
        - [tensor_stop,  "Presumably stops the wave's tensor transfers; AMD's manual does not list it."]
