# Cache blocks (Zicbom, Zicboz, Zicbop), hints (Zihintpause, Zihintntl) and may-be-operations (Zimop, Zcmop).
#
# A hint has the bytes of an older instruction that changes nothing, and is that instruction without its feature.

instruction_set:
  layouts:
    Prefetch: {extends: RType, fields: {imm: {bits: 31:25, signed: true, scale: 32}}}
    MayBe:    {extends: IType, fixed: {31: 1, 29:28: 0, 25:22: 0b0111}, fields: {index: [30, 27:26, 21:20]}}
    MayBeTwo: {extends: RType, fixed: {31: 1, 29:28: 0, 25: 1}, fields: {index: [30, 27:26]}}

  instructions:
    - layout: Environment
      family: cache
      effects: store
      fixed: {opcode: =MajorOpcode.MISC_MEM, funct3: 2, rd: 0}
      signature: (rs1)
      syntax: =syntax_of("(rs1)")
      doc: =text.replace("$block", "the cache block that holds the address rs1")
      columns: [name, needs, funct12, text]
      rows:
        - [cbo.inval, zicbom, 0, "Invalidates $block, which may lose what was stored there."]
        - [cbo.clean, zicbom, 1, "Writes back $block, and keeps it."]
        - [cbo.flush, zicbom, 2, "Writes back $block, and invalidates it."]
        - [cbo.zero,  zicboz, 4, "Stores zeros to all of $block."]

    - layout: Prefetch
      needs: zicbop
      special_case_of: ori
      family: cache
      effects: load
      fixed: {opcode: =MajorOpcode.OP_IMM, funct3: 6, rd: 0}
      signature: offset(rs1)
      syntax: "{imm}({x(rs1)})"
      doc: =f"Hints that the cache block at rs1 + offset will soon be {use} (prefetch)."
      columns: [name, rs2, use]
      rows: [[prefetch.i, 0, fetched as code], [prefetch.r, 1, read], [prefetch.w, 3, written]]

    - for: {n: =range(count)}
      name: =f"{stem}.{n}"
      needs: zimop
      family: system
      fixed: {opcode: =MajorOpcode.SYSTEM, funct3: 4, index: =n}
      signature: =operands
      syntax: =syntax_of(operands)
      doc: Sets rd to 0, unless a later extension gives it a meaning (may-be-operation).
      columns: [stem, count, layout, operands]
      rows: [[mop.r, 32, MayBe, "rd, rs1"], [mop.rr, 8, MayBeTwo, "rd, rs1, rs2"]]

    - for: {n: "=range(1, 16, 2)"}
      name: =f"c.mop.{n}"
      needs: zcmop
      layout: CI
      family: system
      fixed: {opcode: 1, funct3: 3, rd: =n, imm: 0}
      doc: Does nothing, unless a later extension gives it a meaning (compressed may-be-operation).

  aliases:
    - {name: pause, of: fence, needs: zihintpause, fixed: {pred: 0b0001, succ: 0}, syntax: "", print: true}

    # The next access will not soon be repeated within the innermost private cache, all private caches, the
    # innermost shared one, or any.
    - for: {level: [p1, pall, s1, all]}
      let: {register: '=2 + ["p1", "pall", "s1", "all"].index(level)'}
      name: =f"{prefix}ntl.{level}"
      needs: zihintntl
      syntax: ""
      fixed: {rd: 0, rs2: =register}
      print: true
      columns: [prefix, of]
      rows: [["", add, {rs1: 0}], [c., c.add, {needs: c}]]

    - name: ori
      other_names: or
      syntax: "{x(0)}, {x(rs1)}, {imm + low}"
      columns: [of, low]
      rows: [[prefetch.i, 0], [prefetch.r, 1], [prefetch.w, 3]]
