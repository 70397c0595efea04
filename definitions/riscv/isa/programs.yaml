# What whole programs use beside instructions: the operators, pseudoinstructions and directives of the
# RISC-V Assembly Programmer's Manual. `li` is in constants.yaml. Expressions here are the assembler's.

instruction_set:
  passed_over: {.variant_cc: ~}

  operators:
    - {name: "%lo", args: x, value: "((x + 0x800) & 0xFFF) - 0x800"}

    # On RV64, `lui` and `auipc` extend their sign, so together with 12 more bits they reach 2 GiB each way.
    - name: "%hi"
      value: (x + 0x800) >> 12 & 0xFFFFF
      rows:
        - {args: "x:number"}
        - {args: x, if: '="(x + 0x80000800) >> 32 == 0" if since_rv64 else null'}
    - name: "%pcrel_hi"
      args: x
      if: ="(x - . + 0x80000800) >> 32 == 0" if since_rv64 else null
      value: "%hi(x - .)"
    - {name: "%pcrel_lo", args: place, value: "%lo(%argument(place) - place)"}

    - for:
        kind: [got_pcrel_hi, tprel_hi, tprel_lo, tprel_add, tls_ie_pcrel_hi, tls_gd_pcrel_hi, tlsdesc_hi,
               tlsdesc_load_lo, tlsdesc_add_lo, tlsdesc_call]
      name: ="%" + kind
      args: x
      value: ~

  macros:
    # Each puts the upper bits of a distance in `temp`, and then uses the lower.
    - lines: ["auipc {temp}, %pcrel_hi({symbol})", "=second.replace('LOW', '%pcrel_lo(. - 4)')"]
      columns: [name, syntax, temp, second]
      rows:
        - [lla,  "{rd}, {symbol:address}", "{rd}", "addi {rd}, {rd}, LOW"]
        # There is no global offset table in flat code, so `la` is always `lla`.
        - [la,   "{rd}, {symbol:address}", "{rd}", "addi {rd}, {rd}, LOW"]
        - [call, "{symbol}@plt",           ra,     "jalr ra, LOW(ra)"]
        - [call, "{symbol}",               ra,     "jalr ra, LOW(ra)"]
        - [call, "{rd}, {symbol}",         "{rd}", "jalr {rd}, LOW({rd})"]
        - [tail, "{symbol}@plt",           t1,     "jalr zero, LOW(t1)"]
        - [tail, "{symbol}",               t1,     "jalr zero, LOW(t1)"]
        - [jump, "{symbol}, {rt}",         "{rt}", "jalr zero, LOW({rt})"]

    - for: {load: '=["lb", "lbu", "lh", "lhu", "lw", "ld", *(["lwu"] if since_rv64 else [])]'}
      name: =load
      syntax: "{rd}, {symbol:address}"
      lines: ["auipc {rd}, %pcrel_hi({symbol})", "{load} {rd}, %pcrel_lo(. - 4)({rd})"]
    - for: {access: '=["sb", "sh", "sw", "sd", *[f"f{way}{size}" for way in "ls" for size in "hwdq"]]'}
      name: =access
      syntax: "{data}, {symbol:address}, {rt}"
      lines: ["auipc {rt}, %pcrel_hi({symbol})", "{access} {data}, %pcrel_lo(. - 4)({rt})"]

    - {for: {load: [la, lla]}, name: =load, syntax: "{rd}, {value:number}", lines: "li {rd}, {value}"}
    - for: {load: [lga, la.tls.ie, la.tls.gd]}
      name: =load
      syntax: "{rd}, {symbol}"
      lines: ".error \"'{load}' needs a linker\""

    # Without the bit-manipulation instructions, two shifts extend a value.
    - syntax: "{rd}, {rs}"
      let: {count: "=XLEN[base] - bits"}
      when: =count > 0
      lines: ["slli {rd}, {rs}, {count}", "{shift} {rd}, {rd}, {count}"]
      columns: [name, bits, shift, needs]
      rows:
        - [sext.b, 8,  srai, -zbb]
        - [sext.h, 16, srai, -zbb]
        - [zext.h, 16, srli, [-zbb, -zbkb]]
        - [zext.w, 32, srli, -zba]

    # No instruction compares a vector with a scalar for "greater or equal". With a mask, `temp` may be needed.
    - for: &unsigned {u: ["", u]}
      name: =f"vmsge{u}.vx"
      needs: zve32x
      columns: [syntax, lines]
      rows:
        - ["{vd}, {vs}, {rs}",               ["vmslt{u}.vx {vd}, {vs}, {rs}", "vmnot.m {vd}, {vd}"]]
        - ["{vd}, {vs}, {rs}, v0.t",         ["vmslt{u}.vx {vd}, {vs}, {rs}, v0.t", "vmxor.mm {vd}, {vd}, v0"]]
        - ["v0, {vs}, {rs}, v0.t",           '.error "with v0 as the result, name a temporary register after the mask"']
        - ["{vd}, {vs}, {rs}, v0.t, v0",     &taken '.error "the temporary register cannot be v0 or the result"']
        - ["v0, {vs}, {rs}, v0.t, {temp}",   [&less "vmslt{u}.vx {temp}, {vs}, {rs}", "vmandn.mm v0, v0, {temp}"]]
        - ["{vd}, {vs}, {rs}, v0.t, {temp}", [*less, "vmandn.mm {temp}, v0, {temp}", "vmandn.mm {vd}, {vd}, v0",
                                              "vmor.mm {vd}, {temp}, {vd}"]]
    - for: {<<: *unsigned, n: "=range(1, 32)"}
      name: =f"vmsge{u}.vx"
      syntax: "v{n}, {vs}, {rs}, v0.t, v{n}"
      lines: *taken

    # On RV32, 0xFFFFFFF0 is -16.
    - for: {operation: [addi, andi, ori, xori, slti, sltiu]}
      when: =since_rv32
      name: =operation
      syntax: "{rd}, {rs}, {value:number}"
      if: value >> 31 == 1
      lines: "{operation} {rd}, {rs}, {%word(value)}"

    - name: .insn
      columns: [syntax, if, lines]
      rows:
        - ["{bits:number}",    bits & 3 != 3, ".2byte {bits}"]
        - ["{bits:number}",    bits & 3 == 3, ".4byte {bits}"]
        - ["2, {bits:number}", "1",           ".2byte {bits}"]
        - ["4, {bits:number}", "1",           ".4byte {bits}"]

    - name: .option
      columns: [syntax, lines]
      rows:
        - [rvc,                    .features +c]
        - [norvc,                  .features -c]
        - [push,                   .features push]
        - [pop,                    .features pop]
        - ["arch, {changes:list}", ".features {changes}"]
    # These are for a linker.
    - {for: {option: [relax, norelax, pic, nopic]}, name: .option, syntax: =option}

    - {name: .word, syntax: "{values:list}", lines: ".4byte {values}"}
