# Registers and operands. An instruction lists its operands as the manual does, as in "rd, rs1, imm",
# and `syntax_of` makes its syntax from that.

functions:
  syntax_of: {args: [operands], value: '=", ".join([OPERANDS[each] for each in operands.split(", ") if each])'}

constants:
  OPERANDS: {
    rd: "{x(rd):w}", rs1: "{x(rs1)}", rs2: "{x(rs2)}",
    fd: "{f(rd):w}", fs1: "{f(rs1)}", fs2: "{f(rs2)}", fs3: "{f(rs3)}",
    imm: "{imm}", uimm: "{uimm}", shamt: "{shamt}", bs: "{bs}", rnum: "{KeyRoundNumber}", value: "{FloatConstant}",
    offset(rs1): "{Offset(imm)}({x(rs1)})", (rs1): "{NoOffset}({x(rs1)})",
    target: "{imm}{target(imm, address_bits=XLEN[base])}", target(rs1): "{Indirect(imm)}{Absolute if rs1 == 0 else ''}",
    csr: "{Csr}", pred: "{Accesses(pred)}", succ: "{Accesses(succ)}",
    # Compressed instructions. A prime marks a register from x8 to x15.
    rd/rs1: "{x(rd):rw}", rd'/rs1': "{x(8 + rdp):rw}",
    rd': "{x(8 + rdp):w}", rs1': "{x(8 + rs1p)}", rs2': "{x(8 + rs2p)}", fd': "{f(8 + rdp):w}", fs2': "{f(8 + rs2p)}",
    large: "{Large}", upper: "{imm & 0xFFFFF}",
    offset(rs1'): "{Offset(imm)}({x(8 + rs1p)})", offset(sp): "{Offset(imm)}({x(2)})", 0(rs1): "{Indirect(0)}",
    # What an instruction implies, and its text shows.
    zero: "{x(0)}", ra: "{x(1)}", sp: "{x(2)}", v0: "{VectorCarry}", "0": "0", "255": "255", "-1": "-1",
    # RV32's pairs of registers.
    rd pair: "{RegisterPair(rd):w}", rs2 pair: "{RegisterPair(rs2)}",
    rd' pair: "{RegisterPair(8 + rdp):w}", rs2' pair: "{RegisterPair(8 + rs2p)}",
    # Vectors. A prime marks one register alone, where the others are the first of a group.
    vd: "{VectorGroup(vd):rw}", vs1: "{VectorGroup(vs1)}", vs2: "{VectorGroup(vs2)}",
    vd': "{v(vd):rw}", vs1': "{v(vs1)}", vs2': "{v(vs2)}",
  }

  # What assemblers take too: the register form's name with an immediate, and former names.
  OTHER_NAMES: {
    addi: add, addiw: addw, slti: slt, sltiu: sltu, xori: xor, ori: or, andi: and,
    slli: sll, srli: srl, srai: sra, slliw: sllw, srliw: srlw, sraiw: sraw,
    rori: ror, roriw: rorw, bclri: bclr, bexti: bext, binvi: binv, bseti: bset,
    csrrwi: csrrw, csrrsi: csrrs, csrrci: csrrc, csrwi: csrw, csrsi: csrs, csrci: csrc,
    mv: move, ecall: scall, ebreak: sbreak,
    fmv.x.w: fmv.x.s, fmv.w.x: fmv.s.x, frcsr: frsr, fscsr: fssr,
  }

  XLEN: '={xlen.name: number(xlen) for xlen in Xlen}'
  CSR_NAMES: '={each.number: each.name for each in CSR}'
  NAMED_CSRS: '={xlen.name: {each.number: true for each in CSR if xlen in each.xlens} for xlen in Xlen}'

  # From the unprivileged, privileged, interrupt (AIA) and debug manuals: each CSR that shows bits of another.
  CSR_VIEWS: {
    fflags: fcsr, frm: fcsr, vxsat: vcsr, vxrm: vcsr, sstatus: mstatus,
    sie: mie, hie: mie, vsie: mie, sieh: mieh, vsieh: mieh,
    sip: mip, hip: mip, vsip: mip, hvip: mip, mvip: mip, siph: miph, vsiph: miph, hviph: miph, mviph: miph,
    scountinhibit: mcountinhibit, hcontext: mcontext, mscontext: scontext,
  }
  CSR_COUNTERS: '=["cycle", "instret", *[f"hpmcounter{n}" for n in range(3, 32)]]'
  # By number, the CSR in which the bits of each lie. The unprivileged counters show the machine's.
  CSR_WHOLES: >-
    ={**{CSR[view].number: CSR[whole].number for view, whole in CSR_VIEWS.items()},
      **{CSR[name + half].number: CSR["m" + name + half].number for name in CSR_COUNTERS for half in ["", "h"]}}
  # By number, each window on several registers, and the CSR that selects which.
  CSR_SELECTORS: >-
    ={**{CSR[f"{mode}ireg{n}"].number: CSR[f"{mode}iselect"].number
         for mode in ["s", "vs", "m"] for n in ["", *range(2, 7)]},
      **{CSR[name].number: CSR.tselect.number for name in ["tdata1", "tdata2", "tdata3", "tinfo"]}}

instruction_set:
  registers:
    x:
      names: [zero, ra, sp, gp, tp, t0, t1, t2, s0, s1, a0, a1, a2, a3, a4, a5,
              a6, a7, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, t3, t4, t5, t6]
      other_names: '={"fp": 8, **{f"x{n}": n for n in range(32)}}'
      needs: {-e: "=range(16, 32)"}
    f:
      names: [ft0, ft1, ft2, ft3, ft4, ft5, ft6, ft7, fs0, fs1, fa0, fa1, fa2, fa3, fa4, fa5,
              fa6, fa7, fs2, fs3, fs4, fs5, fs6, fs7, fs8, fs9, fs10, fs11, ft8, ft9, ft10, ft11]
      other_names: '={f"f{n}": n for n in range(32)}'
    csr: =[CSR_NAMES.get(n, str(n)) for n in range(4096)]
    unnamed_csrs: {doc: "All CSRs that have no name, as one register.", names: [unnamed_csrs]}

  operands:
    Offset: {fields: [value], syntax: "{value}", accept: [""]}
    Large:
      doc: What `c.addi16sp` adds. `c.addi` prints the same for a small number, and is what is assembled.
      rules: [{when: =-32 <= imm < 32, syntax: "{imm}", parse: false}, "{imm}"]
    RegisterPair:
      doc: An even register and the next. A pair that starts at `zero` is all zero.
      fields: [first]
      expected: an even register such as a0 or t1
      rules: [{when: =first % 2 == 0, syntax: "{x(first)}{x(first + 1, implicit=true) if first else ''}"}]
    NoOffset: {syntax: "", accept: ["0"]}
    Indirect:
      doc: The register and the offset of a jump.
      fields: [offset]
      syntax: "{Offset(offset)}({x(rs1)})"
      accept: ["{x(rs1)}", "{x(rs1)}, {offset}"]
    Absolute:
      doc: Where a jump through `zero` goes. `jalr` clears the lowest bit.
      syntax: "{target(imm[11:1], scale=2, signed=true, absolute=true, address_bits=XLEN[base])}"
    Jump:
      doc: One that links is a call. By convention, any other through `ra` or `t0` is a return.
      fields: [link, through]
      defaults: {through: 0}
      syntax: "{effect('call' if link else 'return' if through in [1, 5] else 'branch')}"

    Csr:
      doc: One without a name on this width is a number, not a register.
      expected: a CSR's name, or a number from 0 to 4095
      rules: [{when: "=csr in NAMED_CSRS[base]", syntax: "{csr(csr)}", accept: ["{csr}"]}, "{csr}"]
    UpdatedCsr:
      doc: A swap into `zero` does not read the CSR, and setting or clearing no bits does not write it.
      fields: [source]
      let: {swaps: "=funct3[1:0] == 1"}
      rules:
        - {when: =swaps and rd == 0, syntax: "{Csr:w}{CsrParts:w}{CsrWhole:rw}{CsrSelection}"}
        - {when: =not swaps and source == 0, syntax: "{Csr:r}{CsrParts:r}{CsrWhole:r}{CsrSelection}"}
        - "{Csr:rw}{CsrParts:rw}{CsrWhole:rw}{CsrSelection}"
    CsrParts:
      doc: Floats name the parts of `fcsr`, and vectors those of `vcsr`, so an access to the whole names them too.
      rules:
        - when: =csr == CSR.fcsr.number
          syntax: "{csr(CSR.fflags.number, implicit=true)}{csr(CSR.frm.number, implicit=true)}"
        - when: =csr == CSR.vcsr.number
          syntax: "{csr(CSR.vxsat.number, implicit=true)}{csr(CSR.vxrm.number, implicit=true)}"
        - ""
    CsrWhole:
      doc: The register in which a CSR lies, if any. A write to the CSR keeps the rest of it.
      rules:
        - {when: "=csr not in NAMED_CSRS[base]", syntax: "{unnamed_csrs(0, implicit=true)}"}
        - {when: =csr in CSR_WHOLES, syntax: "{csr(CSR_WHOLES.get(csr), implicit=true)}"}
        - ""
    CsrSelection:
      doc: A window reads what selects its register. A write to it keeps the others, and so reads the window.
      rules:
        - when: =csr in CSR_SELECTORS
          syntax: "{csr(csr, implicit=true)}{csr(CSR_SELECTORS.get(csr), implicit=true)}"
        - ""

    Accesses:
      doc: What a fence orders.
      fields: [bits]
      expected: letters of 'iorw' in that order, or 0
      syntax: "{'i' * bits[3] + 'o' * bits[2] + 'r' * bits[1] + 'w' * bits[0] or '0'}"
