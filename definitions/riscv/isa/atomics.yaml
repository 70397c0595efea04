# Zabha, Zacas, Zalasr and Zawrs. The operations of A itself are the records of ../atomics.yaml.
#
# `size` is the logarithm of the bytes that an instruction accesses, and `order` has a bit each for `aq` and `rl`.

constants:
  RISCV_ORDERINGS: ["", .rl, .aq, .aqrl]

instruction_set:
  instructions:
    - <<: &atomic
        layout: Atomic
        family: atomic
        signature: =operands
        effects: =[accesses, "barrier" if order else null]
      for: {each: =AtomicOperation, size: [0, 1], order: =range(4)}
      when: =each.family == "atomic" and each.name.startswith("amo")
      let: {operands: "rd, rs2, (rs1)", accesses: [load, store]}
      name: =f"{each}.{'bh'[size]}"
      suffix: =RISCV_ORDERINGS[order]
      needs: zabha
      fixed: {opcode: =MajorOpcode.AMO, funct3: =size, funct5: =each.funct5, aq: =order >> 1, rl: =order & 1}
      syntax: =syntax_of(operands)

    # The widest takes two pairs of registers.
    - <<: *atomic
      for: {size: =range(5 if since_rv64 else 4), order: =range(4)}
      let: {operands: "rd, rs2, (rs1)", accesses: [load, store], pairs: "=8 << size > XLEN[base]"}
      name: ="amocas." + "bhwdq"[size]
      suffix: =RISCV_ORDERINGS[order]
      needs: '=["zacas", "zabha" if size < 2 else null]'
      fixed: {opcode: =MajorOpcode.AMO, funct3: =size, funct5: 0x05, aq: =order >> 1, rl: =order & 1}
      syntax: "{RegisterPair(rd) if pairs else x(rd):rw}, {RegisterPair(rs2) if pairs else x(rs2)}, {NoOffset}({x(rs1)})"
      doc: >-
        =f"Atomically compares the {8 << size} bits at the address rs1 with rd, stores rs2 there if they are equal "
        + "(compare-and-swap), and puts the old value in rd."

    # A load always acquires, and a store always releases.
    - <<: *atomic
      for: {size: =range(4 if since_rv64 else 3), order: =orders}
      name: =accesses[0] + "bhwd"[size] + RISCV_ORDERINGS[order]
      needs: zalasr
      fixed: {opcode: =MajorOpcode.AMO, funct3: =size, aq: =order >> 1, rl: =order & 1}
      syntax: =syntax_of(operands)
      doc: =text.replace("$bits", f"{8 << size} bits")
      columns: [accesses, operands, funct5, orders, text]
      rows:
        - [load,  "rd, (rs1)",  0x06, [2, 3], "Atomically loads and sign-extends $bits at the address rs1 (acquire).", {rs2: 0}]
        - [store, "rs2, (rs1)", 0x07, [1, 3], "Atomically stores the low $bits of rs2 at the address rs1 (release).", {rd: 0}]

    - layout: Environment
      needs: zawrs
      family: atomic
      fixed: {opcode: =MajorOpcode.SYSTEM, funct3: 0, rd: 0, rs1: 0}
      doc: =f"Waits until something stores to the reserved address or an interrupt is pending, {limit}."
      columns: [name, funct12, limit]
      rows: [[wrs.nto, 0x00D, with no timeout], [wrs.sto, 0x01D, or for a short time at most]]
