# Try it: echo 'mov @sp+, r10' | tablegen asm examples/msp430 --hex
# docs/tutorial-instructions.md builds it up. The text is that of llvm-mc 22.1.8.
doc: The MSP430, with its 27 instructions, 7 addressing modes and 24 emulated instructions.

constants:
  PC: 0
  SP: 1
  SR: 2
  CG: 3
  # The values of the field `mode`.
  DIRECT: 0
  INDEXED: 1
  INDIRECT: 2
  INCREMENT: 3
  # In these modes two registers give a constant, which then needs no word of its own.
  GENERATED: {2: [null, null, 4, 8], 3: [0, 1, 2, -1]}
  SIZES: ["", .b]

functions:
  generated:
    args: [register, mode]
    value: =GENERATED[register][mode] if register in GENERATED else null
  has_word:
    doc: Whether a source has an index or an immediate, in a word after the instruction.
    args: [register, mode]
    value: =mode == INDEXED and register != CG or mode == INCREMENT and register == PC

instruction_set:
  elf_machine: 105
  comments: [";"]
  # A bare label is the symbolic mode, whose index counts from the word that holds it.
  relative_labels: true

  registers:
    r:
      names: '=[f"r{n}" for n in range(16)]'
      other_names: {pc: 0, sp: 1, sr: 2, cg: 3}

  layouts:
    Double:
      bytes: 2
      fields: {op: 15:12, src: 11:8, indexed: 7, byte: 6, mode: 5:4, dst: 3:0}
      trailing:
        - &source_word {bytes: 2, when: "=has_word(src, mode)", fields: {src_word: 15:0}}
        - {bytes: 2, when: =indexed, fields: {dst_word: 15:0}}
    Single:
      bytes: 2
      fixed: {15:10: 0b000100}
      fields: {op: 9:7, byte: 6, mode: 5:4, src: 3:0}
      trailing: [*source_word]
    Jump:
      bytes: 2
      fixed: {15:13: 0b001}
      fields: {op: 12:10, offset: {bits: 9:0, signed: true, scale: 2}}

  operands:
    Index: {fields: [word], syntax: "{signed(word)}", accept: ["{word}"]}
    Immediate: {syntax: "#{src_word}", accept: ["#{signed(src_word)}"]}

    Indexed:
      doc: An index from the program counter is a symbol's, and one from `sr` is an address.
      fields: [register, word]
      rules:
        - {when: =register == PC, syntax: "{Index(word)}{r(PC, implicit=true):r}"}
        - {when: =register == SR, syntax: "&{Index(word)}"}
        - "{Index(word)}({r(register):r})"

    Memory:
      rules:
        - {when: =mode == INDEXED, syntax: "{Indexed(src, src_word)}"}
        - {when: =mode == INDIRECT, syntax: "@{r(src):r}"}
        - "@{r(src):rw}+"

    Source:
      expected: a register, an address or an immediate
      rules:
        - {when: "=generated(src, mode) is not null", syntax: "#{generated(src, mode)}"}
        - {when: =mode == DIRECT, syntax: "{r(src)}"}
        - {when: =mode == INCREMENT and src == PC, syntax: "{Immediate}"}
        - "{Memory}{effect('load')}"

    Changed:
      doc: The one operand of an instruction that reads and writes it. It cannot be a constant.
      expected: a register or an address
      rules:
        - {when: =mode == DIRECT, syntax: "{r(src):rw}{effect('branch' if src == PC else null)}"}
        - {when: "=generated(src, mode) is not null or mode == INCREMENT and src == PC", syntax: ~}
        - "{Memory}{effect('load')}{effect('store')}"

    Destination:
      doc: "`access` is r, w or rw. Writing the program counter is a branch."
      args: [access]
      expected: a register or an address
      let: {reads: '="r" in access', writes: '="w" in access'}
      rules:
        - when: =indexed
          syntax: "{Indexed(dst, dst_word)}{effect('load' if reads else null)}{effect('store' if writes else null)}"
        - {when: =not writes, syntax: "{r(dst)}"}
        - {when: =reads, syntax: "{r(dst):rw}{effect('branch' if dst == PC else null)}"}
        - {when: =dst == PC, syntax: "{r(dst):w}{Transfer}"}
        - "{r(dst):w}"

    Transfer:
      doc: A move to the program counter. One from the top of the stack is a return.
      syntax: "{effect('return' if mode == INCREMENT and src == SP else 'branch')}{Target}"
    Target: "{target(src_word, absolute=true) if mode == INCREMENT and src == PC and not byte else ''}"

  instructions:
    - layout: Double
      for: {size: =SIZES}
      name: =operation + size
      other_names: =operation + (size or ".w")
      fixed: {byte: =size == ".b"}
      syntax: "{Source}, {Destination(access)}"
      falls_through: =indexed or dst != PC or "w" not in access
      columns: [operation, op, access, reads, writes]
      rows:
        - [mov,  0x4, w,  ~,  ~]
        - [add,  0x5, rw, ~,  sr]
        - [addc, 0x6, rw, sr, sr]
        - [subc, 0x7, rw, sr, sr]
        - [sub,  0x8, rw, ~,  sr]
        - [cmp,  0x9, r,  ~,  sr]
        - [dadd, 0xA, rw, sr, sr]
        - [bit,  0xB, r,  ~,  sr]
        - [bic,  0xC, rw, ~,  ~]
        - [bis,  0xD, rw, ~,  ~]
        - [xor,  0xE, rw, ~,  sr]
        - [and,  0xF, rw, ~,  sr]

    - layout: Single
      for: {size: =sizes}
      name: =operation + size
      other_names: =operation + (size or ".w")
      fixed: {byte: =size == ".b"}
      falls_through: =op >= 4 or mode != DIRECT or src != PC
      columns: [operation, op, sizes, syntax, reads, writes]
      rows:
        - [rrc,  0, =SIZES, "{Changed}",        sr, sr]
        - [swpb, 1, [""],   "{Changed}",        ~,  ~]
        - [rra,  2, =SIZES, "{Changed}",        ~,  sr]
        - [sxt,  3, [""],   "{Changed}",        ~,  sr]
        - [push, 4, =SIZES, "{Source}",         sp, sp, {effects: store}]
        - [call, 5, [""],   "{Source}{Target}", sp, sp, {effects: [store, call]}]

    - name: reti
      layout: Single
      fixed: {op: 6, byte: 0, mode: 0, src: 0}
      reads: sp
      writes: [sp, sr]
      effects: [load, return]

    - layout: Jump
      syntax: "${offset + 2:+d}{target(offset, plus=2, address_bits=16)}"
      reads: sr
      effects: branch
      columns: [name, op]
      rows:
        - [jne, 0, {other_names: jnz}]
        - [jeq, 1, {other_names: jz}]
        - [jlo, 2, {other_names: jnc}]
        - [jhs, 3, {other_names: jc}]
        - [jn,  4]
        - [jge, 5]
        - [jl,  6]
        - [jmp, 7, {reads: ~, falls_through: false}]

  # The emulated instructions. Of those that fit, the first is printed.
  aliases:
    - print: true
      fixed: {indexed: 0}
      syntax: ""
      columns: [name, of, src, mode, dst]
      rows:
        - [nop,  mov, =CG, 0, =CG]
        - [ret,  mov, =SP, 3, =PC]
        - [clrc, bic, =CG, 1, =SR]
        - [clrz, bic, =CG, 2, =SR]
        - [clrn, bic, =SR, 2, =SR]
        - [dint, bic, =SR, 3, =SR]
        - [setc, bis, =CG, 1, =SR]
        - [setz, bis, =CG, 2, =SR]
        - [setn, bis, =SR, 2, =SR]
        - [eint, bis, =SR, 3, =SR]

    - for: {size: =SIZES}
      name: =short + size
      other_names: =short + (size or ".w")
      of: =long + size
      syntax: "{Destination('r')}"
      print: true
      columns: [short, long, src, mode]
      rows:
        - [clr,  mov,  =CG, 0]
        - [inc,  add,  =CG, 1]
        - [incd, add,  =CG, 2]
        - [adc,  addc, =CG, 0]
        - [sbc,  subc, =CG, 0]
        - [dec,  sub,  =CG, 1]
        - [decd, sub,  =CG, 2]
        - [tst,  cmp,  =CG, 0]
        - [dadc, dadd, =CG, 0]
        - [inv,  xor,  =CG, 3]
        - [pop,  mov,  =SP, 3, {print: =size == ""}]

    # These two add an operand to itself.
    - for: {size: =SIZES, short: [rla, rlc]}
      name: =short + size
      other_names: =short + (size or ".w")
      of: =("add" if short == "rla" else "addc") + size
      syntax: "{Destination('r')}"
      require: =src == dst
      rows:
        - {mode: =DIRECT, indexed: 0}
        - {mode: =INDEXED, indexed: 1, require: [=src != PC, =src_word == dst_word]}

    # llvm-mc prints `br` for only some sources.
    - name: br
      of: mov
      fixed: {indexed: 0, dst: =PC}
      syntax: "{Source}"
      rows:
        - {require: "=mode == DIRECT and src != CG or has_word(src, mode)", print: true}
        - {require: "=generated(src, mode) is null"}
