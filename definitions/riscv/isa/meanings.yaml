# What the instructions of I, M, A and Zicsr do, and the loads and stores of floats. Any other has its doc in its row.
#
# `imm` is the immediate, sign-extended unless the doc says otherwise, and XLEN is the width of a register.
# A doc is the same on RV32 and RV64, though on RV32 a word needs no extending.

constants:
  DOC_RISCV_WORD: and sign-extends the 32-bit result
  DOC_RISCV_WIDTHS: {b: byte, h: 16-bit halfword, w: 32-bit word, d: 64-bit doubleword}

instruction_set:
  annotations:
    # Operations with a second register, or an immediate in its place. `$b` stands for either as a value,
    # and `$n` as a number of bits.
    - for: {immediate: [false, true]}
      let:
        mnemonic: =with_immediate if immediate else with_register
        value: ="imm" if immediate else "rs2"
        count: ="shamt" if immediate else "(rs2 modulo XLEN)"
      when: =mnemonic is not null
      name: =mnemonic
      doc: =text.replace("$b", value).replace("$n", count)
      columns: [with_register, with_immediate, text]
      rows:
        - [add,  addi,  "Adds integers: rd = rs1 + $b."]
        - [sub,  ~,     "Subtracts integers: rd = rs1 - $b."]
        - [and,  andi,  "Takes the bitwise AND: rd = rs1 & $b."]
        - [or,   ori,   "Takes the bitwise OR: rd = rs1 | $b."]
        - [xor,  xori,  "Takes the bitwise XOR (exclusive or): rd = rs1 ^ $b."]
        - [slt,  slti,  "Compares signed integers: rd is 1 if rs1 is less than $b, and otherwise 0."]
        - [sltu, ~,     "Compares unsigned integers: rd is 1 if rs1 is less than $b, and otherwise 0."]
        - [~,    sltiu, "Compares unsigned integers: rd is 1 if rs1 is less than the sign-extended $b, or else 0."]
        - [sll,  slli,  "Shifts rs1 left by $n bits."]
        - [srl,  srli,  "Shifts rs1 right by $n bits, filling with zeros (logical shift)."]
        - [sra,  srai,  "Shifts rs1 right by $n bits, filling with its sign (arithmetic shift)."]

    # RV64's operations on 32-bit words.
    - doc: =f"{text}, {DOC_RISCV_WORD}."
      columns: [name, text]
      rows:
        - [addw,  "Adds rs2 to rs1"]
        - [addiw, "Adds imm to rs1"]
        - [subw,  "Subtracts rs2 from rs1"]
        - [sllw,  "Shifts the low word of rs1 left by (rs2 modulo 32) bits"]
        - [slliw, "Shifts the low word of rs1 left by shamt bits"]
        - [srlw,  "Shifts the low word of rs1 right by (rs2 modulo 32) bits, filling with zeros (logical shift)"]
        - [srliw, "Shifts the low word of rs1 right by shamt bits, filling with zeros (logical shift)"]
        - [sraw,  "Shifts the low word of rs1 right by (rs2 modulo 32) bits, filling with its sign (arithmetic shift)"]
        - [sraiw, "Shifts the low word of rs1 right by shamt bits, filling with its sign (arithmetic shift)"]
        - [mulw,  "Computes the product (multiply) of the low words of rs1 and rs2"]
        - [divw,  "Divides the low word of rs1 by that of rs2 as signed integers, rounding toward zero"]
        - [divuw, "Divides the low word of rs1 by that of rs2 as unsigned integers, rounding down"]
        - [remw,  "Divides the low word of rs1 by that of rs2 as signed integers, takes the remainder"]
        - [remuw, "Divides the low word of rs1 by that of rs2 as unsigned integers, takes the remainder"]

    # The rest of the integer arithmetic.
    - columns: [name, doc]
      rows:
        - [lui,     "Loads an upper immediate: rd = imm << 12, sign-extended from 32 bits."]
        - [auipc,   "Adds an upper immediate to the instruction's own address: rd = pc + (imm << 12)."]
        - [mul,     "Computes the low half of the product (multiply) of two integers."]
        - [mulh,    "Computes the high half of the product (multiply) of two signed integers."]
        - [mulhu,   "Computes the high half of the product (multiply) of two unsigned integers."]
        - [mulhsu,  "Computes the high half of the product (multiply) of the signed rs1 and the unsigned rs2."]
        - [div,     "Divides signed integers, rounding toward zero: rd = rs1 / rs2, or -1 if rs2 is 0."]
        - [divu,    "Divides unsigned integers, rounding down: rd = rs1 / rs2, or all ones if rs2 is 0."]
        - [rem,     "Divides signed integers and takes the remainder, with the sign of rs1: rd = rs1 % rs2, or rs1 if
                     rs2 is 0."]
        - [remu,    "Divides unsigned integers and takes the remainder: rd = rs1 % rs2, or rs1 if rs2 is 0."]

    # Loads and stores. Some have two compressed forms, one of them for the stack.
    - for: {form: =forms}
      name: '={"full": stem, "short": f"c.{stem}", "stack": f"c.{stem}sp"}[form]'
      doc: >-
        =text.replace("$address", "sp + offset" if form == "stack" else "rs1 + offset")
        + ("." if form == "full" else " (compressed).")
      columns: [stem, forms, text]
      rows:
        - [lb,  [full], "Loads a byte from $address and sign-extends it"]
        - [lbu, [full], "Loads a byte from $address and zero-extends it"]
        - [lh,  [full], "Loads a 16-bit halfword from $address and sign-extends it"]
        - [lhu, [full], "Loads a 16-bit halfword from $address and zero-extends it"]
        - [lwu, [full], "Loads a 32-bit word from $address and zero-extends it"]
        - [sb,  [full], "Stores the low byte of rs2 at $address"]
        - [sh,  [full], "Stores the low 16 bits (a halfword) of rs2 at $address"]
        - [lw,  &all [full, short, stack], "Loads a 32-bit word from $address and sign-extends it"]
        - [ld,  *all,   "Loads a 64-bit doubleword from $address, on RV32 to a pair of registers"]
        - [sw,  *all,   "Stores the low 32 bits (a word) of rs2 at $address"]
        - [sd,  *all,   "Stores the 64 bits (a doubleword) of rs2 at $address, on RV32 from a pair of registers"]
        - [flw, *all,   "Loads a single-precision float from $address"]
        - [flh, [full], "Loads a half-precision float from $address"]
        - [flq, [full], "Loads a quad-precision float from $address"]
        - [fsh, [full], "Stores the half-precision float rs2 at $address"]
        - [fsq, [full], "Stores the quad-precision float rs2 at $address"]
        - [fld, *all,   "Loads a double-precision float from $address"]
        - [fsw, *all,   "Stores the single-precision float rs2 at $address"]
        - [fsd, *all,   "Stores the double-precision float rs2 at $address"]

    # Atomics.
    - for: {width: =DOC_RISCV_WIDTHS.keys()}
      name: =f"amo{operation}.{width}"
      doc: >-
        =f"Atomically {verb} the {DOC_RISCV_WIDTHS[width]} at the address rs1, "
        + f"and puts the old value in rd{'' if width == 'd' else ', sign-extended'}."
      columns: [operation, verb]
      rows:
        - [swap, swaps (exchanges) rs2 with]
        - [add,  adds rs2 to]
        - [and,  applies a bitwise AND with rs2 to]
        - [or,   applies a bitwise OR with rs2 to]
        - [xor,  applies a bitwise XOR with rs2 to]
        - [min,  stores the signed minimum of rs2 and]
        - [max,  stores the signed maximum of rs2 and]
        - [minu, stores the unsigned minimum of rs2 and]
        - [maxu, stores the unsigned maximum of rs2 and]

    - for: {width: [w, d]}
      name: =f"{stem}.{width}"
      doc: =text.replace("$", DOC_RISCV_WIDTHS[width])
      columns: [stem, text]
      rows:
        - [lr, "Loads and sign-extends the $ at the address rs1, and reserves that address (load-reserved)."]
        - [sc, "Stores rs2 as a $ at the address rs1 if it is still reserved (store-conditional); rd is 0 just if it was."]

    - doc: =f"Compares, and branches to the target if rs1 is {relation}."
      columns: [name, relation]
      rows:
        - [beq,    "equal to rs2"]
        - [bne,    "not equal to rs2"]
        - [blt,    "less than rs2, as signed integers"]
        - [bge,    "greater than or equal to rs2, as signed integers"]
        - [bltu,   "less than rs2, as unsigned integers"]
        - [bgeu,   "greater than or equal to rs2, as unsigned integers"]

    # Control and status registers. `$b` stands for a register, or for an immediate in its place.
    - for: {i: ["", i]}
      name: =stem + i
      doc: >-
        ="Reads a control and status register (CSR) into rd, and atomically "
        + text.replace("$b", "a 5-bit unsigned immediate" if i else "rs1")
      columns: [stem, text]
      rows:
        - [csrrw, "writes $b to it."]
        - [csrrs, "sets those of its bits that are 1 in $b."]
        - [csrrc, "clears those of its bits that are 1 in $b."]

    # Jumps, fences and the system. `unimp` has its doc beside its encoding.
    - columns: [name, doc]
      rows:
        - [jal,        "Jumps to the target, and puts the return address in rd: a call, or a plain jump if rd is zero."]
        - [jalr,       "Jumps to rs1 + imm with bit 0 cleared, and puts the return address in rd: an indirect call,
                        jump or return."]
        - [fence,      "Orders the memory and I/O accesses of the kinds in pred before later ones of the kinds in succ,
                        as other harts and devices see them (memory barrier)."]
        - [fence.tso,  "Orders earlier loads before later loads and stores, and earlier stores before later stores
                        (a memory barrier for total store order)."]
        - [fence.i,    "Makes the hart's later instruction fetches see the stores that it can already see, as after
                        writing code (instruction barrier)."]
        - [ecall,      "Traps to the execution environment to ask for a service (system call)."]
        - [ebreak,     "Traps to a debugger (breakpoint)."]
