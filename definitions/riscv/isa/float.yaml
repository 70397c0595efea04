# Floats: F, D, Q, Zfh, Zfhmin, Zfbfmin and Zfa; and Zfinx, Zdinx, Zhinx and Zhinxmin, which keep them in `x`.
#
# An F in a name stands for each precision. Without a `funct3`, those bits are the rounding mode.
# In a doc, `$` stands for a float of that precision.

enums:
  FloatOpcode: {LOAD_FP: 0x07, STORE_FP: 0x27, MADD: 0x43, MSUB: 0x47, NMSUB: 0x4B, NMADD: 0x4F, OP_FP: 0x53}
  Precision: {doc: The values of the field `fmt`., members: [s, d, h, q]}

constants:
  ROUNDING_MODES: [rne, rtz, rdn, rup, rmm, null, null, dyn]
  # `size` is the logarithm of the bytes. The rest are the features that each sort of instruction needs.
  RISCV_PRECISIONS:
    h: {word: half,   size: 1, operation: zfh|zhinx, conversion: zfhmin|zhinxmin, move: zfhmin|zfbfmin, zfa: zfh}
    s: {word: single, size: 2, operation: f|zfinx,   conversion: ~,               move: f,              zfa: ~}
    d: {word: double, size: 3, operation: d|zdinx,   conversion: d|zdinx,         move: d,              zfa: d}
    q: {word: quad,   size: 4, operation: q,         conversion: q,               move: q,              zfa: q}
  # Exception flags are only ever added to, so the old ones are read.
  RISCV_FLAGS: [fflags, fcsr]
  # What `fli` loads, as text and, for the plain numbers, as the bits of single precision.
  RISCV_FLOAT_CONSTANTS: [
    "-1.0", min, "1.52587890625e-05", "3.0517578125e-05", "0.00390625", "0.0078125", "0.0625", "0.125",
    "0.25", "0.3125", "0.375", "0.4375", "0.5", "0.625", "0.75", "0.875", "1.0", "1.25", "1.5", "1.75",
    "2.0", "2.5", "3.0", "4.0", "8.0", "16.0", "128.0", "256.0", "32768.0", "65536.0", inf, nan]
  RISCV_FLOAT_BITS: >-
    =[0xBF800000, null, *[127 - n << 23 for n in [16, 15, 8, 7, 4, 3]], *[0x3E800000 + (n << 21) for n in range(15)],
      *[127 + n << 23 for n in [2, 3, 4, 7, 8, 15, 16]], null, null]

functions:
  riscv_float_syntax:
    doc: The same as `syntax_of`, for floats that may be in `x`, with the precisions of the result and of the sources.
    args: [operands, result, source]
    let:
      sources: '={f"fs{n}": f"{{FloatRegister(rs{n}, ''{source}'')}}" for n in [1, 2, 3]}'
      floats: '={**sources, "fd": f"{{FloatRegister(rd, ''{result}''):w}}"}'
    value: '=", ".join([floats.get(each) or OPERANDS[each] for each in operands.split(", ")])'

classes:
  FloatOperation:
    doc: An operation on floats. The F in its name stands for each of its precisions.
    fields:
      operands: string
      opcode: {type: FloatOpcode, default: OP_FP}
      funct5: optional<bits<5>>
      funct3: {type: optional<bits<3>>, doc: "Without it, those bits are the rounding mode."}
      rs2: optional<bits<5>>
      family: string
      precisions: {type: list<Precision>, default: [s, d]}
      exact: {type: bool, default: false, doc: "It has a rounding mode, but never has to round."}
      raises: {type: bool, default: true, doc: It may set exception flags.}
      rv64_only: {type: bool, default: false}
      doc: {type: string, default: ""}

records:
  - class: FloatOperation
    set: {family: float arithmetic, precisions: &all [s, d, h, q], operands: "fd, fs1, fs2, fs3"}
    columns: [name, opcode, doc]
    rows:
      - [fmadd.F,  MADD,  "Does a fused multiply-add (FMA) of $s: rd = rs1 * rs2 + rs3."]
      - [fmsub.F,  MSUB,  "Does a fused multiply-subtract of $s: rd = rs1 * rs2 - rs3."]
      - [fnmsub.F, NMSUB, "Does a fused multiply-add of $s with the product negated: rd = -(rs1 * rs2) + rs3."]
      - [fnmadd.F, NMADD, "Does a fused multiply-subtract of $s with the product negated: rd = -(rs1 * rs2) - rs3."]

  - class: FloatOperation
    set: {family: float arithmetic, precisions: *all, operands: "fd, fs1, fs2"}
    columns: [name, funct5, funct3, doc]
    rows:
      - [fadd.F,  0x00, ~, Adds two $s.]
      - [fsub.F,  0x01, ~, "Subtracts $s: rd = rs1 - rs2."]
      - [fmul.F,  0x02, ~, Computes the product (multiply) of two $s.]
      - [fdiv.F,  0x03, ~, "Divides $s: rd = rs1 / rs2."]
      - [fsqrt.F, 0x0B, ~, Takes the square root of a $., {operands: "fd, fs1", rs2: 0}]
      - [fmin.F,  0x05, 0, "Takes the minimum of two $s; if just one is a NaN, it gives the other."]
      - [fmax.F,  0x05, 1, "Takes the maximum of two $s; if just one is a NaN, it gives the other."]

  - class: FloatOperation
    set: {family: float compare, precisions: *all, operands: "rd, fs1, fs2"}
    columns: [name, funct5, funct3, doc]
    rows:
      - [fle.F,    0x14, 0, "Compares $s: rd is 1 if rs1 is less than or equal to rs2, and otherwise 0, as for a NaN."]
      - [flt.F,    0x14, 1, "Compares $s: rd is 1 if rs1 is less than rs2, and otherwise 0, as for a NaN."]
      - [feq.F,    0x14, 2, "Compares $s: rd is 1 if rs1 is equal to rs2, and otherwise 0, as for a NaN."]
      - [fclass.F, 0x1C, 1, "Classifies a $: sets one of ten bits of rd, for an infinity, a normal or subnormal number or
                             a zero of either sign, or a signaling or quiet NaN.", {operands: "rd, fs1", rs2: 0, raises: false}]

  - class: FloatOperation
    set: {family: float move, precisions: *all, operands: "fd, fs1, fs2", funct5: 0x04, raises: false}
    columns: [name, funct3, doc]
    rows:
      - [fsgnj.F,  0, "Makes a copy of the $ rs1 with the sign of rs2 (sign injection, copysign)."]
      - [fsgnjn.F, 1, "Makes a copy of the $ rs1 with the opposite of the sign of rs2 (sign injection)."]
      - [fsgnjx.F, 2, "Makes a copy of the $ rs1, and flips its sign if that of rs2 is negative (sign injection)."]

expand:
  # To and from each type of integer. A float that is wider than the integer always holds it exactly.
  riscv_conversions:
    class: FloatOperation
    for: {precision: =Precision, rs2: =range(4), to_float: [false, true]}
    let:
      type: =["w", "wu", "l", "lu"][rs2]
      integer: =f"{'an un' if rs2 % 2 else 'a '}signed {32 << rs2 // 2}-bit integer"
      exact: =to_float and RISCV_PRECISIONS[precision.name].size > 2 + rs2 // 2
      ending: =f", {DOC_RISCV_WORD}." if rs2 < 2 else "."
    name: =f"fcvt.{precision}.{type}" if to_float else f"fcvt.{type}.{precision}"
    set:
      family: float convert
      precisions: [=precision]
      rs2: =rs2
      exact: =exact
      raises: =not exact
      rv64_only: =rs2 > 1
      operands: ="fd, rs1" if to_float else "rd, fs1"
      funct5: =0x1A if to_float else 0x18
      doc: =f"Converts {integer} to a $." if to_float else f"Converts a $ to {integer}, rounding and saturating{ending}"

instruction_set:
  layouts:
    Float: {doc: An operation on floats of the precision fmt., extends: RType, fields: {funct5: 31:27, fmt: 26:25}}
    Rounded: {doc: "The same, with a rounding mode.", extends: Float, fields: {rm: 14:12}}
    R4Type: {doc: Three registers to a fourth., extends: Rounded, fields: {rs3: 31:27}}

  operands:
    Rounding:
      expected: a rounding mode such as rne or dyn
      syntax: "{ROUNDING_MODES[rm]}{DynamicRounding if rm == 7 else ''}"
    DynamicRounding: "{csr(CSR.frm.number, implicit=true)}{csr(CSR.fcsr.number, implicit=true)}"
    FloatRegister:
      fields: [number]
      args: [precision]
      rules:
        - {when: =precision == "q" or not has_zfinx, syntax: "{f(number)}"}
        - {when: =precision == "d" and since_rv32, syntax: "{RegisterPair(number)}"}
        - "{x(number)}"
    FloatConstant:
      name: value
      expected: one of 32 constants, such as 0.5 or inf
      syntax: "{RISCV_FLOAT_CONSTANTS[rs1]}"
      accept: ["{float(RISCV_FLOAT_BITS[rs1], 8, exact=true, bits=32)}"]
    NeedlessRounding:
      doc: That of an exact operation, which is left out if it is `rne`.
      rules: [{when: =rm == 0, syntax: "", accept: [", rne"]}, ", {Rounding}"]

  instructions:
    - for: {each: =FloatOperation, precision: =each.precisions}
      when: =base == "rv64" or not each.rv64_only
      let: {rounds: =each.funct3 is null}
      name: =each.name.replace("F", precision.name)
      needs: =RISCV_PRECISIONS[precision.name].operation
      layout: ="R4Type" if each.funct5 is null else "Rounded" if rounds else "Float"
      fixed: {opcode: =each.opcode, funct5: =each.funct5, fmt: =precision, rs2: =each.rs2, funct3: =each.funct3}
      syntax: >-
        =riscv_float_syntax(each.operands, precision, precision)
        + ("{NeedlessRounding}" if each.exact else ", {Rounding}" if rounds else "")
      signature: =each.operands + (", rm" if rounds else "")
      reads: =RISCV_FLAGS if each.raises else null
      writes: =RISCV_FLAGS if each.raises else null
      family: =each.family
      doc: =each.doc.replace("$", RISCV_PRECISIONS[precision.name].word + "-precision float")

    # From one precision to another. LLVM 22 has none between half and quad precision.
    - <<: &conversion {layout: Rounded, signature: "fd, fs1, rm", family: float convert,
                       reads: =RISCV_FLAGS, writes: =RISCV_FLAGS}
      for: &conversions {result: =Precision, source: =Precision}
      when: &converts =result != source and sorted([result.name, source.name]) != ["h", "q"]
      let: &widens {widens: "=RISCV_PRECISIONS[result.name].size > RISCV_PRECISIONS[source.name].size"}
      name: =f"fcvt.{result}.{source}"
      needs: =[RISCV_PRECISIONS[each].conversion for each in "hqd" if each in [result.name, source.name]]
      fixed: {opcode: =FloatOpcode.OP_FP, funct5: 0x08, fmt: =result, rs2: =source}
      syntax: =riscv_float_syntax("fd, fs1", result, source) + ("{NeedlessRounding}" if widens else ", {Rounding}")
      doc: >-
        =f"Converts a {RISCV_PRECISIONS[source.name].word}-precision float to "
        + RISCV_PRECISIONS[result.name].word + " precision, " + ("which is exact." if widens else "rounding it.")
    - <<: *conversion
      needs: zfbfmin
      fixed: {opcode: =FloatOpcode.OP_FP, funct5: 0x08}
      syntax: =syntax_of("fd, fs1") + rounding
      columns: [name, fmt, rs2, rounding, doc]
      rows:
        - [fcvt.s.bf16, 0, 6, "{NeedlessRounding}", "Converts a bfloat16 to single precision, which is exact."]
        - [fcvt.bf16.s, 2, 8, ", {Rounding}",       "Converts a single-precision float to bfloat16, rounding it."]

    - for: {precision: =RISCV_PRECISIONS.values()}
      name: =stem + "bhwdq"[precision.size]
      needs: =precision.move
      fixed: {funct3: =precision.size}
      syntax: =syntax_of(operands)
      signature: =operands
      family: =effect
      effects: =effect
      columns: [stem, operands, layout, opcode, effect]
      rows:
        - [fl, "fd, offset(rs1)",  IType, =FloatOpcode.LOAD_FP,  load]
        - [fs, "fs2, offset(rs1)", SType, =FloatOpcode.STORE_FP, store]

    # Moves between the register files. Zfa's are for floats of twice the width of `x`.
    - layout: Float
      when: =xlen in [null, base]
      fixed: {opcode: =FloatOpcode.OP_FP, funct3: 0, fmt: "=Precision[precision]"}
      other_names: =OTHER_NAMES.get(name)
      syntax: =syntax_of(operands)
      signature: =operands
      family: float move
      doc: =f"Moves a copy of {what}."
      columns: [name, operands, needs, xlen, precision, funct5, rs2, what]
      rows:
        - [fmv.x.h,  "rd, fs1",      zfhmin|zfbfmin, ~,    h, 0x1C, 0, "the low 16 bits of a float to rd, sign-extended"]
        - [fmv.x.w,  "rd, fs1",      f,              ~,    s, 0x1C, 0, "the low 32 bits of a float to rd, sign-extended"]
        - [fmv.x.d,  "rd, fs1",      d,              rv64, d, 0x1C, 0, the 64 bits of a float register to rd]
        - [fmv.h.x,  "fd, rs1",      zfhmin|zfbfmin, ~,    h, 0x1E, 0, the low 16 bits of rs1 to a float register]
        - [fmv.w.x,  "fd, rs1",      f,              ~,    s, 0x1E, 0, the low 32 bits of rs1 to a float register]
        - [fmv.d.x,  "fd, rs1",      d,              rv64, d, 0x1E, 0, the 64 bits of rs1 to a float register]
        - [fmvh.x.d, "rd, fs1",      [zfa, d],       rv32, d, 0x1C, 1, the high 32 bits of a float register to rd]
        - [fmvh.x.q, "rd, fs1",      [zfa, q],       rv64, q, 0x1C, 1, the high 64 bits of a float register to rd]
        - [fmvp.d.x, "fd, rs1, rs2", [zfa, d],       rv32, d, 0x16, ~, &halves "rs1 and, above it, rs2 to a float register"]
        - [fmvp.q.x, "fd, rs1, rs2", [zfa, q],       rv64, q, 0x16, ~, *halves]

    # The rest of Zfa. The constants of half precision come with its vectors too.
    - for: {precision: =Precision}
      let: {rounds: =funct3 is null, flags: =null if stem == "fli" else RISCV_FLAGS}
      name: =f"{stem}.{precision}"
      needs: =["zfa", "zfh|zvfh" if name == "fli.h" else RISCV_PRECISIONS[precision.name].zfa]
      layout: ="Rounded" if rounds else "Float"
      fixed: {opcode: =FloatOpcode.OP_FP, fmt: =precision}
      signature: =operands + (", rm" if rounds else "")
      syntax: =syntax_of(operands) + (", {Rounding}" if rounds else "")
      reads: =flags
      writes: =flags
      family: ="float " + sort
      doc: =text.replace("$", RISCV_PRECISIONS[precision.name].word + "-precision float")
      columns: [stem, operands, funct5, funct3, rs2, sort, text]
      rows:
        - [fminm,    "fd, fs1, fs2", 0x05, 2, ~, arithmetic, "Takes the minimum of two $s, or a NaN if either is one."]
        - [fmaxm,    "fd, fs1, fs2", 0x05, 3, ~, arithmetic, "Takes the maximum of two $s, or a NaN if either is one."]
        - [fround,   "fd, fs1",      0x08, ~, 4, convert,    Rounds a $ to a whole number.]
        - [froundnx, "fd, fs1",      0x08, ~, 5, convert,    "Rounds a $ to a whole number, and flags an inexact result."]
        - [fleq,     "rd, fs1, fs2", 0x14, 4, ~, compare,    "Compares $s as fle does, with no flag for a quiet NaN."]
        - [fltq,     "rd, fs1, fs2", 0x14, 5, ~, compare,    "Compares $s as flt does, with no flag for a quiet NaN."]
        - [fli,      "fd, value",    0x1E, 0, 1, move,       Loads one of 32 constants as a $.]
    - <<: *conversion
      name: fcvtmod.w.d
      needs: [zfa, d]
      fixed: {opcode: =FloatOpcode.OP_FP, funct5: 0x18, fmt: 1, rs2: 8, rm: 1}
      signature: rd, fs1, rm
      syntax: =syntax_of("rd, fs1") + ", {Rounding}"
      doc: Converts a double-precision float to a signed 32-bit integer, rounding toward zero and wrapping around.

  aliases:
    # The rounding mode is `dyn` where it is left out.
    - <<: &dynamic {of: =name, fixed: {rm: 7}, print: true}
      for: {each: =FloatOperation, precision: =each.precisions}
      when: =each.funct3 is null and not each.exact
      name: =each.name.replace("F", precision.name)
      syntax: =riscv_float_syntax(each.operands, precision, precision)
    - <<: *dynamic
      for: *conversions
      let: *widens
      when: [*converts, =not widens]
      name: =f"fcvt.{result}.{source}"
      syntax: =riscv_float_syntax("fd, fs1", result, source)
    - <<: *dynamic
      for: {rounded: '=["fcvt.bf16.s", *[f"{stem}.{each}" for stem in ["fround", "froundnx"] for each in Precision]]'}
      name: =rounded
      syntax: =syntax_of("fd, fs1")

    - for: {precision: =Precision}
      name: =f"{alias}.{precision}"
      of: =f"{original}.{precision}"
      syntax: =riscv_float_syntax(operands, precision, precision)
      columns: [alias, operands, original]
      rows:
        - [fmv,  "fd, fs1",      fsgnj,  {require: =rs1 == rs2, print: true}]
        - [fneg, "fd, fs1",      fsgnjn, {require: =rs1 == rs2, print: true}]
        - [fabs, "fd, fs1",      fsgnjx, {require: =rs1 == rs2, print: true}]
        - [fgt,  "rd, fs2, fs1", flt]
        - [fge,  "rd, fs2, fs1", fle]
        - [fgtq, "rd, fs2, fs1", fltq]
        - [fgeq, "rd, fs2, fs1", fleq]
