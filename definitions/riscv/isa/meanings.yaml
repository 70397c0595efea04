# What each instruction does: summaries that a model wrote. The RISC-V manuals rule.
#
# `imm` is the immediate, sign-extended unless the doc says otherwise, and XLEN is the width of a register.
# A doc is the same on RV32 and RV64, though on RV32 a word needs no extending.

constants:
  DOC_RISCV_WORD: and sign-extends the 32-bit result
  DOC_RISCV_FLOATS:
    {s: single-precision float, d: double-precision float, h: half-precision float, q: quad-precision float}
  DOC_RISCV_INTEGERS:
    {w: a signed 32-bit integer, wu: an unsigned 32-bit integer, l: a signed 64-bit integer,
     lu: an unsigned 64-bit integer}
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
        - [rol,  ~,     "Rotates rs1 left by $n bits."]
        - [ror,  rori,  "Rotates rs1 right by $n bits."]
        - [bclr, bclri, "Clears bit number $n of rs1, and puts the result in rd."]
        - [bset, bseti, "Sets bit number $n of rs1, and puts the result in rd."]
        - [binv, binvi, "Inverts bit number $n of rs1, and puts the result in rd."]
        - [bext, bexti, "Extracts bit number $n of rs1: rd is 0 or 1."]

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
        - [rolw,  "Rotates the low word of rs1 left by rs2 bits"]
        - [rorw,  "Rotates the low word of rs1 right by rs2 bits"]
        - [roriw, "Rotates the low word of rs1 right by shamt bits"]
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
        - [min,     "Takes the minimum of two signed integers."]
        - [minu,    "Takes the minimum of two unsigned integers."]
        - [max,     "Takes the maximum of two signed integers."]
        - [maxu,    "Takes the maximum of two unsigned integers."]
        - [andn,    "Takes the bitwise AND with an inverted operand: rd = rs1 & ~rs2."]
        - [orn,     "Takes the bitwise OR with an inverted operand: rd = rs1 | ~rs2."]
        - [xnor,    "Takes the bitwise XNOR: rd = ~(rs1 ^ rs2)."]
        - [add.uw,  "Adds the zero-extended low word of rs1 to rs2."]
        - [slli.uw, "Shifts the zero-extended low word of rs1 left by shamt bits, to a 64-bit result."]
        - [sext.b,  "Sign-extends the low byte of rs1."]
        - [sext.h,  "Sign-extends the low 16 bits of rs1."]
        - [zext.h,  "Zero-extends the low 16 bits of rs1."]
        - [orc.b,   "Turns each byte of rs1 that is not 0 into 0xFF, and leaves the others 0."]
        - [rev8,    "Reverses the order of the bytes of rs1 (byte swap)."]
        - [brev8,   "Reverses the order of the bits in each byte of rs1."]
        - [zip,     "Interleaves the bits of the two halves of rs1, with the low half at the even places."]
        - [unzip,   "Gathers the even bits of rs1 in the low half of rd, and the odd ones in the high half."]
        - [pack,    "Packs the low half of rs1 and, above it, the low half of rs2."]
        - [packh,   "Packs the low byte of rs1 and, above it, the low byte of rs2."]
        - [packw,   "Packs the low 16 bits of rs1 and, above them, those of rs2, and sign-extends the 32-bit result."]
        - [clmul,   "Computes the low half of the carry-less product (multiply) of rs1 and rs2."]
        - [clmulh,  "Computes the high half of the carry-less product (multiply) of rs1 and rs2."]
        - [clmulr,  "Computes the carry-less product (multiply) of rs1 and rs2, shifted right by XLEN - 1 bits."]
        - [xperm4,  "Looks up each 4 bits of rs2 in the table of 4-bit entries rs1, and gives 0 past its end."]
        - [xperm8,  "Looks up each byte of rs2 in the table of bytes rs1, and gives 0 past its end."]

    - for: {shift: [1, 2, 3], uw: ["", .uw]}
      name: =f"sh{shift}add{uw}"
      doc: >-
        =f"Shifts {'the zero-extended low word of ' if uw else ''}rs1 left by {shift} and adds rs2, "
        + f"as to index an array of {1 << shift}-byte elements."

    - for: {w: ["", w]}
      name: =stem + w
      doc: =f"Counts the {bits} of {'the low word of ' if w else ''}rs1."
      columns: [stem, bits]
      rows: [[clz, leading zeros], [ctz, trailing zeros], [cpop, "1 bits (population count, popcount)"]]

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
      name: =f"lr.{width}"
      doc: >-
        =f"Loads the {DOC_RISCV_WIDTHS[width]} at the address rs1{', sign-extends it' if width == 'w' else ''}, "
        + "and reserves the address for a store-conditional (load-reserved)."

    - for: {width: [w, d]}
      name: =f"sc.{width}"
      doc: >-
        =f"Stores rs2 as a {DOC_RISCV_WIDTHS[width]} at the address rs1 if its reservation still holds "
        + "(store-conditional); rd is 0 if it stored, and otherwise not 0."

    - doc: =f"Compares, and branches to the target if rs1 is {relation}."
      columns: [name, relation]
      rows:
        - [beq,    "equal to rs2"]
        - [bne,    "not equal to rs2"]
        - [blt,    "less than rs2, as signed integers"]
        - [bge,    "greater than or equal to rs2, as signed integers"]
        - [bltu,   "less than rs2, as unsigned integers"]
        - [bgeu,   "greater than or equal to rs2, as unsigned integers"]
        - [c.beqz, "0 (compressed)"]
        - [c.bnez, "not 0 (compressed)"]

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

    # Floats. `$float` stands for each precision.
    - for: {precision: =DOC_RISCV_FLOATS.keys()}
      name: =f"{stem}.{precision}"
      doc: =text.replace("$float", DOC_RISCV_FLOATS[precision])
      columns: [stem, text]
      rows:
        - [fadd,   "Adds two $floats."]
        - [fsub,   "Subtracts $floats: rd = rs1 - rs2."]
        - [fmul,   "Computes the product (multiply) of two $floats."]
        - [fdiv,   "Divides $floats: rd = rs1 / rs2."]
        - [fsqrt,  "Takes the square root of a $float."]
        - [fmin,   "Takes the minimum of two $floats; if just one is a NaN, it gives the other."]
        - [fmax,   "Takes the maximum of two $floats; if just one is a NaN, it gives the other."]
        - [fminm,  "Takes the minimum of two $floats, or gives a NaN if either is one."]
        - [fmaxm,  "Takes the maximum of two $floats, or gives a NaN if either is one."]
        - [fround, "Rounds a $float to an integer, and keeps it as a float."]
        - [froundnx, "Rounds a $float to an integer, keeps it as a float, and raises the inexact flag if it changed."]
        - [fli,    "Loads one of 32 constants as a $float."]
        - [fltq,   "Compares $floats as flt does, but raises no flag for a quiet NaN."]
        - [fleq,   "Compares $floats as fle does, but raises no flag for a quiet NaN."]
        - [fmadd,  "Does a fused multiply-add (FMA) of $floats: rd = rs1 * rs2 + rs3."]
        - [fmsub,  "Does a fused multiply-subtract of $floats: rd = rs1 * rs2 - rs3."]
        - [fnmsub, "Does a fused multiply-add of $floats with the product negated: rd = -(rs1 * rs2) + rs3."]
        - [fnmadd, "Does a fused multiply-subtract of $floats with the product negated: rd = -(rs1 * rs2) - rs3."]
        - [feq,    "Compares $floats: rd is 1 if rs1 is equal to rs2, and otherwise 0, as for a NaN."]
        - [flt,    "Compares $floats: rd is 1 if rs1 is less than rs2, and otherwise 0, as for a NaN."]
        - [fle,    "Compares $floats: rd is 1 if rs1 is less than or equal to rs2, and otherwise 0, as for a NaN."]
        - [fclass, "Classifies a $float: sets one of ten bits of rd, for an infinity, a normal or subnormal number or
                    a zero of either sign, or a signaling or quiet NaN."]
        - [fsgnj,  "Makes a copy of the $float rs1 with the sign of rs2 (sign injection, copysign)."]
        - [fsgnjn, "Makes a copy of the $float rs1 with the opposite of the sign of rs2 (sign injection)."]
        - [fsgnjx, "Makes a copy of the $float rs1, and flips its sign if that of rs2 is negative (sign injection)."]

    - for: {precision: =DOC_RISCV_FLOATS.keys(), integer: =DOC_RISCV_INTEGERS.keys(), to_float: [false, true]}
      let:
        float: =f"a {DOC_RISCV_FLOATS[precision]}"
        extended: =f", {DOC_RISCV_WORD}" if integer in ["w", "wu"] else ""
      name: =f"fcvt.{precision}.{integer}" if to_float else f"fcvt.{integer}.{precision}"
      doc: >-
        =f"Converts {DOC_RISCV_INTEGERS[integer]} to {float}." if to_float
        else f"Converts {float} to {DOC_RISCV_INTEGERS[integer]}, rounding and saturating{extended}."

    - columns: [name, doc]
      rows:
        - [fmv.x.h,  "Moves a copy of the low 16 bits of a float register to an integer register, sign-extended."]
        - [fmv.h.x,  "Moves an exact copy of the low 16 bits of an integer register to a float register."]
        - [fmvh.x.d, "Moves a copy of the high 32 bits of a double-precision float to an integer register."]
        - [fmvh.x.q, "Moves a copy of the high 64 bits of a quad-precision float to an integer register."]
        - [fmvp.d.x, "Moves a copy of rs1 and, above it, rs2 to the 64 bits of a float register."]
        - [fmvp.q.x, "Moves a copy of rs1 and, above it, rs2 to the 128 bits of a float register."]
        - [fmv.x.w,  "Moves a copy of the low 32 bits of a float register to an integer register, sign-extended."]
        - [fmv.w.x,  "Moves an exact copy of the low 32 bits of an integer register to a float register."]
        - [fmv.x.d,  "Moves an exact copy of the 64 bits of a float register to an integer register."]
        - [fmv.d.x,  "Moves an exact copy of the 64 bits of an integer register to a float register."]

    # The rest of C.
    - doc: =f"{text} (compressed)."
      columns: [name, text]
      rows:
        - [c.li,       "Loads a 6-bit signed immediate into rd"]
        - [c.lui,      "Loads a 6-bit signed upper immediate, imm << 12, into rd"]
        - [c.mv,       "Moves a copy of rs2 to rd"]
        - [c.add,      "Adds rs2 to rd"]
        - [c.sub,      "Subtracts rs2 from rd"]
        - [c.addi,     "Adds a 6-bit signed immediate to rd"]
        - [c.addw,     "Adds rs2 to rd, and sign-extends the 32-bit result"]
        - [c.subw,     "Subtracts rs2 from rd, and sign-extends the 32-bit result"]
        - [c.addiw,    "Adds a 6-bit signed immediate to rd, and sign-extends the 32-bit result"]
        - [c.addi16sp, "Adds a signed multiple of 16 to the stack pointer"]
        - [c.addi4spn, "Sets rd to the stack pointer plus a positive multiple of 4"]
        - [c.and,      "Applies a bitwise AND with rs2 to rd"]
        - [c.or,       "Applies a bitwise OR with rs2 to rd"]
        - [c.xor,      "Applies a bitwise XOR with rs2 to rd"]
        - [c.andi,     "Applies a bitwise AND with a 6-bit signed immediate to rd"]
        - [c.slli,     "Shifts rd left by shamt bits"]
        - [c.srli,     "Shifts rd right by shamt bits, logically, filling with zeros"]
        - [c.srai,     "Shifts rd right by shamt bits, arithmetically, filling with its sign"]
        - [c.j,        "Jumps to the target"]
        - [c.jal,      "Calls the target, and puts the return address in ra"]
        - [c.jr,       "Jumps to the address in rs1, which for ra is a return"]
        - [c.jalr,     "Calls the address in rs1, and puts the return address in ra"]
        - [c.nop,      "Does nothing"]
        - [c.ebreak,   "Traps to a debugger, as a breakpoint"]
        - [c.unimp,    "Traps, since 16 zero bits are always an illegal instruction"]
