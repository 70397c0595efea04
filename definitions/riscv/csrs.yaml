# The standard control and status registers. Facts from the disassembler of LLVM 22.1.8.

classes:
  CSR:
    doc: A control and status register.
    fields:
      number: bits<12>
      rv32_only: {type: bool, default: false}
      family: {type: string, doc: The name with N in place of an index.}
      xlens: {type: list<Xlen>, value: "=[rv32] if rv32_only else [rv32, rv64]"}

  Register:
    doc: A register, or a numbered family of them at consecutive numbers.
    fields:
      low: {type: bits<12>, doc: "Its number, or that of the first of the family."}
      high: {type: optional<bits<12>>, doc: "The same for bits 63:32, which RV32 reads apart."}
      indices: {type: list<optional<u8>>, default: [null]}

records:
  # Unprivileged.
  - class: Register
    columns: [name, low]
    rows: [[fflags, 0x001], [frm, 0x002], [fcsr, 0x003], [vstart, 0x008], [vxsat, 0x009], [vxrm, 0x00A], [vcsr, 0x00F],
           [ssp, 0x011], [seed, 0x015], [jvt, 0x017],
           [cycle, 0xC00, {high: 0xC80}], [time, 0xC01, {high: 0xC81}], [instret, 0xC02, {high: 0xC82}],
           [hpmcounter, 0xC03, {high: 0xC83, indices: "=range(3, 32)"}], [vl, 0xC20], [vtype, 0xC21], [vlenb, 0xC22]]

  # Supervisor.
  - class: Register
    columns: [name, low]
    rows: [[sstatus, 0x100], [sie, 0x104, {high: 0x114}], [stvec, 0x105], [scounteren, 0x106], [senvcfg, 0x10A],
           [sstateen, 0x10C, {indices: =range(4)}], [scountinhibit, 0x120],
           [sscratch, 0x140], [sepc, 0x141], [scause, 0x142], [stval, 0x143], [sip, 0x144, {high: 0x154}],
           [stimecmp, 0x14D, {high: 0x15D}], [sctrctl, 0x14E], [sctrstatus, 0x14F], [siselect, 0x150], [sireg, 0x151],
           [stopei, 0x15C], [sctrdepth, 0x15F], [satp, 0x180], [srmcfg, 0x181],
           [scontext, 0x5A8], [scountovf, 0xDA0], [stopi, 0xDB0]]

  # Virtual supervisor: a guest's copies of the supervisor's.
  - class: Register
    columns: [name, low]
    rows: [[vsstatus, 0x200], [vsie, 0x204, {high: 0x214}], [vstvec, 0x205],
           [vsscratch, 0x240], [vsepc, 0x241], [vscause, 0x242], [vstval, 0x243], [vsip, 0x244, {high: 0x254}],
           [vstimecmp, 0x24D, {high: 0x25D}], [vsctrctl, 0x24E], [vsiselect, 0x250], [vsireg, 0x251], [vstopei, 0x25C],
           [vsatp, 0x280], [vstopi, 0xEB0]]

  # Hypervisor.
  - class: Register
    columns: [name, low]
    rows: [[hstatus, 0x600], [hedeleg, 0x602, {high: 0x612}], [hideleg, 0x603, {high: 0x613}], [hie, 0x604],
           [htimedelta, 0x605, {high: 0x615}], [hcounteren, 0x606], [hgeie, 0x607], [hvien, 0x608, {high: 0x618}],
           [hvictl, 0x609], [henvcfg, 0x60A, {high: 0x61A}], [hstateen, 0x60C, {high: 0x61C, indices: =range(4)}],
           [htval, 0x643], [hip, 0x644], [hvip, 0x645, {high: 0x655}],
           [hviprio, 0x646, {high: 0x656, indices: "=range(1, 3)"}], [htinst, 0x64A],
           [hgatp, 0x680], [hcontext, 0x6A8], [hgeip, 0xE12]]

  # Machine.
  - class: Register
    columns: [name, low]
    rows: [[mstatus, 0x300, {high: 0x310}], [misa, 0x301], [medeleg, 0x302, {high: 0x312}],
           [mideleg, 0x303, {high: 0x313}], [mie, 0x304, {high: 0x314}], [mtvec, 0x305], [mcounteren, 0x306],
           [mvien, 0x308, {high: 0x318}], [mvip, 0x309, {high: 0x319}], [menvcfg, 0x30A, {high: 0x31A}],
           [mstateen, 0x30C, {high: 0x31C, indices: =range(4)}], [mcountinhibit, 0x320],
           [mcyclecfg, 0x321, {high: 0x721}], [minstretcfg, 0x322, {high: 0x722}],
           [mhpmevent, 0x323, {high: 0x723, indices: "=range(3, 32)"}],
           [mscratch, 0x340], [mepc, 0x341], [mcause, 0x342], [mtval, 0x343], [mip, 0x344, {high: 0x354}],
           [mtinst, 0x34A], [mtval2, 0x34B], [mctrctl, 0x34E], [miselect, 0x350], [mireg, 0x351], [mtopei, 0x35C],
           [pmpaddr, 0x3B0, {indices: =range(64)}],
           [mnscratch, 0x740], [mnepc, 0x741], [mncause, 0x742], [mnstatus, 0x744], [mseccfg, 0x747, {high: 0x757}],
           [mcycle, 0xB00, {high: 0xB80}], [minstret, 0xB02, {high: 0xB82}],
           [mhpmcounter, 0xB03, {high: 0xB83, indices: "=range(3, 32)"}],
           [mvendorid, 0xF11], [marchid, 0xF12], [mimpid, 0xF13], [mhartid, 0xF14], [mconfigptr, 0xF15],
           [mtopi, 0xFB0]]

  # Debugging.
  - class: Register
    columns: [name, low]
    rows: [[tselect, 0x7A0], [tdata, 0x7A1, {indices: "=range(1, 4)"}], [tinfo, 0x7A4], [tcontrol, 0x7A5],
           [mcontext, 0x7A8], [mscontext, 0x7AA], [dcsr, 0x7B0], [dpc, 0x7B1], [dscratch, 0x7B2, {indices: =range(2)}]]

expand:
  registers:
    class: CSR
    for: {register: =Register, index: =register.indices, upper: "=[false] if register.high is null else [false, true]"}
    let: {family: '=register.name + ("" if index is null else "N") + ("h" if upper else "")'}
    name: =family if index is null else family.replace("N", str(index))
    set:
      number: =(register.high if upper else register.low) + register.indices.index(index)
      rv32_only: =upper
      family: =family

  # On RV64 each even register holds the odd one after it too.
  protection_configurations:
    class: CSR
    for: {index: =range(16)}
    name: =f"pmpcfg{index}"
    set: {number: =0x3A0 + index, rv32_only: =index % 2 == 1, family: pmpcfgN}

  # More windows on what `*iselect` selects. They skip the number of the upper half of `*ip`.
  indirect_windows:
    class: CSR
    for: {first: "=[Register.sireg, Register.vsireg, Register.mireg]", index: "=range(2, 7)"}
    name: =f"{first}{index}"
    set: {number: =first.low + index - 1 + int(index >= 4), family: =first.name + "N"}
