# EXP and LDSDIR.

instruction_set:
  annotations:
    - for: {called: =doc_memory_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [exp,             "Exports up to four values of each lane to a target of the graphics pipeline, such as a
                             color, a depth or a vertex's position."]
        - [lds_param_load,  "Loads a channel of an attribute from LDS for interpolation: its three parameters P0, P10
                             and P20 go to the lanes of each quad of pixels."]
        - [lds_direct_load, "Loads one value of up to 32 bits from LDS, with the address and the type that m0 gives,
                             and broadcasts it to the lanes."]
