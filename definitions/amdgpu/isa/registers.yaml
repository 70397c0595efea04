# The registers, and the numbers by which an operand names them.

instruction_set:
  features:
    xnack-support:
      doc: A memory access can be tried again after a page fault. On GFX8, only these have `xnack_mask`.
      revisions: [gfx801, gfx810, gfx900, gfx904, gfx906, gfx908, gfx9-generic, gfx90a, gfx942, gfx950,
                  gfx9-4-generic, gfx1010, gfx1011, gfx1013, gfx1250, gfx1251]

  context:
    vgpr_msb:
      width: 8
      doc: >-
        On GFX12.5, the banks of an instruction's vector registers. From the lowest, two bits each are
        for three sources and the result. A layout's `banks` say which field is which.

  registers:
    s:
      names: '=[f"s{n}" for n in range(106)]'
      other_names: '={name: n for n in range(106) for name in [f"s[{n}]", f"s[{n}:{n}]"]}'
      range: "s[{first}:{last}]"
    v:
      doc: A field names one of a bank of 256. GFX12.5 has four banks, and a range may go on beyond its own.
      names: '=[f"v{n}" for n in range(4 * 256 + 31)]'
      bank: 256
      parts: {.l: 15:0, .h: 31:16}
      other_names: '={name: n for n in range(256) for name in [f"v[{n}]", f"v[{n}:{n}]"]}'
      range: "v[{first}:{last}]"
    a:
      doc: The accumulation registers of the matrix units.
      names: '=[f"a{n}" for n in range(256)]'
      other_names: '={name: n for n in range(256) for name in [f"a[{n}]", f"a[{n}:{n}]", f"acc{n}"]}'
      range: "a[{first}:{last}]"
    ttmp:
      doc: The trap handler's.
      names: '=[f"ttmp{n}" for n in range(16)]'
      other_names: '={name: n for n in range(16) for name in [f"ttmp[{n}]", f"ttmp[{n}:{n}]"]}'
      range: "ttmp[{first}:{last}]"
    vcc: {names: [vcc_lo, vcc_hi], range: vcc}
    exec: {names: [exec_lo, exec_hi], range: exec}
    flat_scratch: {names: [flat_scratch_lo, flat_scratch_hi], range: flat_scratch}
    xnack_mask: {names: [xnack_mask_lo, xnack_mask_hi], range: xnack_mask}
    tba: {names: [tba_lo, tba_hi], range: tba}
    tma: {names: [tma_lo, tma_hi], range: tma}
    m0: [m0]
    sink: {names: ["null"], doc: "It reads as 0 and drops what is written, at any width."}
    state: {names: [scc, mode, asynccnt, tensorcnt], doc: What instructions use without naming it.}
    special:
      doc: What can be read as a source, at any width.
      names:
        [src_flat_scratch_base_lo, src_flat_scratch_base_hi, src_shared_base, src_shared_limit,
         src_private_base, src_private_limit, src_pops_exiting_wave_id, src_vccz, src_execz, src_scc,
         src_lds_direct]
      other_names:
        {shared_base: 2, shared_limit: 3, private_base: 4, private_limit: 5, pops_exiting_wave_id: 6,
         vccz: 7, execz: 8, lds_direct: 10}

  operands:
    Scalar:
      doc: Scalar registers. Two start at an even number, and more at a multiple of four.
      fields: [code]
      args: [dwords]
      defaults: {dwords: 1}
      type: =f"b{32 * dwords}"
      expected: '="a scalar register" if dwords == 1 else f"{dwords} aligned scalar registers"'
      let:
        first_ttmp: =108 if since_gfx9 else 112
      rules:
        - {when: =code == (124 if since_gfx11 else 125), syntax: "{Null}"}
        - {when: =code % (4 if dwords > 2 else dwords), syntax: null}
        - {when: =code + dwords <= (106 if since_gfx10 else 102 if since_gfx8 else 104), syntax: "{s(code, dwords)}"}
        - {when: =first_ttmp <= code <= 124 - dwords, syntax: "{ttmp(code - first_ttmp, dwords)}"}
        - {when: =dwords > 2, syntax: null}
        - {when: =code >= 126, syntax: "{exec(code - 126, dwords)}"}
        - {when: =code >= 124, syntax: "{m0(0, dwords)}"}
        - {when: =code >= 110, syntax: "{tma(code - 110, dwords)}"}
        - {when: =code >= 108, syntax: "{tba(code - 108, dwords)}"}
        - {when: =code >= 106, syntax: "{vcc(code - 106, dwords)}"}
        - {when: =code >= 104, syntax: "{XnackMask(code[0], dwords)}"}
        - "{flat_scratch(code - 102, dwords)}"

    # LLVM prints these two on any processor, and assembles them only where they exist.
    Null:
      rules:
        - {when: =since_gfx10, syntax: "{sink(0)}"}
        - {syntax: "{sink(0)}", parse: false}

    XnackMask:
      fields: [half]
      args: [dwords]
      rules:
        - {when: =not since_gfx9 and not has_xnack_support, syntax: "{xnack_mask(half, dwords)}", parse: false}
        - "{xnack_mask(half, dwords)}"

    Vector:
      doc: Vector registers. CDNA 2 and GFX12.5 want several to start at an even number.
      fields: [code]
      args: [dwords]
      defaults: {dwords: 1}
      type: =f"b{32 * dwords}"
      let:
        aligned: =dwords > 1 and (since_gfx90a or since_gfx1250)
      expected: >-
        ="a vector register" if dwords == 1
        else f"{dwords} vector registers" + (" from an even number" if aligned else "")
      rules:
        - {when: "=not aligned or not code[0]", syntax: "{UnalignedVector(code, dwords)}"}

    UnalignedVector:
      fields: [code]
      args: [dwords]
      rules:
        - {when: =code + dwords <= 256 or since_gfx1250, syntax: "{v(code, dwords)}"}

    LaneMask:
      doc: Scalar registers with a bit for each lane.
      fields: [code]
      type: mask
      syntax: "{Scalar(code, 2 if not since_gfx10 or has_wavefrontsize64 else 1)}"

    Vcc:
      doc: Its `role` is the field that VOP3 has for it.
      args: [role]
      defaults: {role: sdst}
      name: =role
      syntax: "{LaneMask(106)}"

    Src0Bank: "{vgpr_msb[1:0]}"
    Src1Bank: "{vgpr_msb[3:2]}"
    Src2Bank: "{vgpr_msb[5:4]}"
    DstBank: "{vgpr_msb[7:6]}"
