# The instructions of machine mode, supervisor mode and the hypervisor. As in LLVM, the oldest need no feature.
#
# `uses` are the CSRs that an instruction only reads. It changes a few bits of those that it `updates`.

instruction_set:
  instructions:
    - layout: Environment
      <<: &privileged {family: privileged, attributes: {extension: =null if feature else "Privileged"}, needs: =feature}
      fixed: &alone {opcode: =MajorOpcode.SYSTEM, funct3: 0, rd: 0, rs1: 0}
      effects: return
      reads: =[uses, updates]
      writes: =updates
      columns: [name, feature, funct12, uses, updates, doc]
      rows:
        - [sret,  ~,      0x102, [sepc],      [sstatus, mstatus, hstatus],
           "Returns from a trap in supervisor mode: jumps to sepc, and restores the privilege and whether interrupts are
            enabled."]
        - [mret,  ~,      0x302, [mepc],      '=["mstatus", "mstatush" if base == "rv32" else null, "tcontrol"]',
           "Returns from a trap in machine mode: jumps to mepc, and restores the privilege and whether interrupts are
            enabled."]
        - [dret,  ~,      0x7B2, [dpc, dcsr], [mstatus],
           "Returns from debug mode: jumps to dpc, with the privilege that dcsr gives."]
        - [mnret, smrnmi, 0x702, [mnepc],     [mnstatus, mstatus],
           "Returns from a non-maskable interrupt: jumps to mnepc, and restores the privilege."]

    - layout: Environment
      <<: *privileged
      fixed: *alone
      columns: [name, feature, funct12, effects, doc]
      rows:
        - [wfi,             ~,           0x105, ~,       "Waits for an interrupt: the hart may stall until one is pending."]
        - [sfence.w.inval,  svinval,     0x180, barrier, "Orders earlier stores before later invalidations (barrier)."]
        - [sfence.inval.ir, svinval,     0x181, barrier, "Orders earlier invalidations before later translations (barrier)."]
        - [sctrclr,         ssctr|smctr, 0x104, ~,       "Clears the records of control transfers.",
           {reads: &records [sireg, sireg2, sireg3, vsireg, vsireg2, vsireg3], writes: *records}]

    - layout: RType
      <<: *privileged
      fixed: {opcode: =MajorOpcode.SYSTEM, funct3: 0, rd: 0}
      effects: barrier
      signature: rs1, rs2
      syntax: =syntax_of("rs1, rs2")
      let:
        does: >-
          ="Orders earlier stores to page tables before later address translations (flushes the TLB)" if "fence" in name
          else "Invalidates address translations (flushes the TLB) without ordering them"
      doc: =f"{does}, for {what}; the register zero stands for all."
      columns: [name, feature, funct7, what]
      rows:
        - [sfence.vma,  ~,       0x09, &own the address rs1 and the address space rs2]
        - [sinval.vma,  svinval, 0x0B, *own]
        - [hfence.vvma, h,       0x11, &virtual "a guest's virtual address rs1 and its address space rs2", {reads: hgatp}]
        - [hinval.vvma, svinval, 0x13, *virtual, {reads: hgatp}]
        - [hfence.gvma, h,       0x31, &physical "a guest's physical address rs1 << 2 and the virtual machine rs2"]
        - [hinval.gvma, svinval, 0x33, *physical]

    # Accesses to a guest's memory. `size` is the logarithm of their bytes.
    - <<: &guest {layout: RType, needs: h, family: privileged, signature: =operands, syntax: =syntax_of(operands),
                  when: =since_rv64 or not rv64_only}
      let: {operands: "rd, (rs1)", rv64_only: '=name in ["hlv.wu", "hlv.d"]'}
      fixed: {opcode: =MajorOpcode.SYSTEM, funct3: 4, funct7: =0x30 + 2 * size}
      effects: load
      doc: >-
        =f"Loads {8 << size} bits from the address rs1 as a guest would, and {'zero' if rs2 else 'sign'}-extends them"
        + ("; the page must be executable, and need not be readable." if rs2 == 3 else ".")
      columns: [name, size, rs2]
      rows: [[hlv.b, 0, 0], [hlv.bu, 0, 1], [hlv.h, 1, 0], [hlv.hu, 1, 1], [hlvx.hu, 1, 3],
             [hlv.w, 2, 0], [hlv.wu, 2, 1], [hlvx.wu, 2, 3], [hlv.d, 3, 0]]
    - <<: *guest
      for: {size: =range(4)}
      let: {operands: "rs2, (rs1)", rv64_only: =size == 3}
      name: ="hsv." + "bhwd"[size]
      fixed: {opcode: =MajorOpcode.SYSTEM, funct3: 4, funct7: =0x31 + 2 * size, rd: 0}
      effects: store
      doc: =f"Stores the low {8 << size} bits of rs2 at the address rs1 as a guest would."

  aliases:
    - for: {fence: [sfence.vma, hfence.vvma, hfence.gvma]}
      name: =fence
      of: =fence
      print: true
      columns: [syntax, fixed]
      rows: [["", {rs1: 0, rs2: 0}], ["{x(rs1)}", {rs2: 0}]]
