# Operands and modifiers that several memory formats have.

instruction_set:
  features:
    unpacked-d16-vmem:
      doc: Each 16-bit channel of a buffer or an image takes a register of its own.
      revisions: [gfx801, gfx803]

  operands:
    Data:
      doc: What is loaded or stored. On CDNA 2 and later, `acc` puts it in accumulation registers.
      fields: [code]
      args: [dwords]
      rules:
        - {when: =since_gfx90a and acc, syntax: "{null if dwords > 1 and code[0] else a(code, dwords)}"}
        - "{Vector(code, dwords)}"

    UnalignedData:
      fields: [code]
      args: [dwords]
      syntax: "{a(code, dwords) if since_gfx90a and acc else UnalignedVector(code, dwords)}"

    ReturnedToData:
      doc: The part of its data that a compare-and-swap replaces with the old value.
      args: [dwords]
      syntax: "{UnnamedData(vdata, dwords):w}"

    UnnamedData:
      fields: [code]
      args: [dwords]
      syntax: "{a(code, dwords, implicit=true) if since_gfx90a and acc else v(code, dwords, implicit=true)}"

    Descriptor:
      doc: The scalar registers that describe a buffer, an image, a sampler or a tensor.
      fields: [code]
      args: [dwords]
      expected: =f"{dwords} aligned scalar registers"
      rules:
        - {when: =code < 124, syntax: "{Scalar(code[6:0], dwords)}"}
        - {when: =code == 124, syntax: "{Scalar(124, dwords)}", parse: false}

    CachePolicy:
      doc: How an access goes through the caches. `hint` is `load`, `store` or `atomic`.
      args: [hint]
      rules:
        - when: =since_gfx12
          syntax: "{TemporalHint(hint)}{CacheScope}{Flag(nv, 'nv') if since_gfx1250 else ''}"
        - {when: =since_gfx10, syntax: "{CacheBit(glc, 'glc')}{CacheBit(slc, 'slc')}{CacheBit(dlc, 'dlc')}"}
        - {when: =since_gfx940, syntax: "{CacheBit(glc, 'sc0')}{CacheBit(slc, 'nt')}{CacheBit(scc, 'sc1')}"}
        - "{CacheBit(glc, 'glc')}{CacheBit(slc, 'slc')}{CacheBit(scc, 'scc') if since_gfx90a else ''}"

    CacheBit:
      fields: [bit]
      args: [word]
      modifier: true
      rules: [{when: =bit, syntax: " {word}"}, {syntax: "", accept: [" no{word}"]}]

    TemporalHint:
      args: [hint]
      modifier: true
      let:
        atomic: =hint == "atomic"
        # Every format spells it as the image instructions do.
        text: =ImageCachePolicy(hint == "store", atomic, th, scope)[0]
      rules:
        - {when: =th == 0, syntax: "", accept: [" th:TH_DEFAULT", " th:TH_{hint.upper()}_RT"]}
        - {when: =atomic and th == 1, syntax: " {text}", accept: [" th:TH_ATOMIC_RT_RETURN"]}
        # A cascading atomic cannot return, and in a narrow scope it prints as a number.
        - {when: "=atomic and th in [5, 7] or hint == 'load' and th == 7", syntax: " {text}", parse: false}
        # LLVM's assembler takes this one for a misspelt BYPASS.
        - {when: =atomic and th == 3 and scope == 3, syntax: " {text}", parse: false}
        - when: =atomic and th >= 4 and scope < 2
          syntax: " {text}"
          parse: false
          accept: [" th:TH_ATOMIC_CASCADE_{'NT' if th == 6 else 'RT'}"]
        - " {text}"

    CacheScope:
      modifier: true
      rules:
        - {when: =scope == 0, syntax: "", accept: [" scope:SCOPE_CU", " scope:0"]}
        - " scope:{constant(scope, ['SCOPE_SE', 'SCOPE_DEV', 'SCOPE_SYS'][scope - 1])}"
