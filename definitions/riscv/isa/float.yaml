# Floats: F, D, Q, Zfh, Zfhmin, Zfbfmin and Zfa; and Zfinx, Zdinx, Zhinx and Zhinxmin, which keep them in `x`.
#
# An F in a name stands for each precision. Without a `funct3`, those bits are the rounding mode.

enums:
  FloatOpcode: {LOAD_FP: 0x07, STORE_FP: 0x27, MADD: 0x43, MSUB: 0x47, NMSUB: 0x4B, NMADD: 0x4F, OP_FP: 0x53}
  Precision:
    doc: The values of the field `fmt`.
    members: [s, d, h, q]

constants:
  ROUNDING_MODES: [rne, rtz, rdn, rup, rmm, null, null, dyn]
  # For each precision, the feature of its operations, and that of its conversions to other floats.
  RISCV_FLOAT_NEEDS: {s: f|zfinx, d: d|zdinx, h: zfh|zhinx, q: q}
  RISCV_CONVERSION_NEEDS: {s: ~, d: d|zdinx, h: zfhmin|zhinxmin, q: q}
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
      floats: >-
        ={"fd": f"{{FloatRegister(rd, '{result}'):w}}", **{f"fs{n}": f"{{FloatRegister(rs{n}, '{source}')}}" for n in [1, 2, 3]}}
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

records:
  - class: FloatOperation
    set: {family: float arithmetic, precisions: &all [s, d, h, q], operands: "fd, fs1, fs2, fs3"}
    columns: [name, opcode]
    rows:
      - [fmadd.F,  MADD]
      - [fmsub.F,  MSUB]
      - [fnmsub.F, NMSUB]
      - [fnmadd.F, NMADD]

  - class: FloatOperation
    set: {family: float arithmetic, precisions: *all}
    columns: [name, operands, funct5, funct3, rs2]
    rows:
      - [fadd.F,    "fd, fs1, fs2", 0x00, ~, ~]
      - [fsub.F,    "fd, fs1, fs2", 0x01, ~, ~]
      - [fmul.F,    "fd, fs1, fs2", 0x02, ~, ~]
      - [fdiv.F,    "fd, fs1, fs2", 0x03, ~, ~]
      - [fsqrt.F,   "fd, fs1",      0x0B, ~, 0]
      - [fmin.F,    "fd, fs1, fs2", 0x05, 0, ~]
      - [fmax.F,    "fd, fs1, fs2", 0x05, 1, ~]

  - class: FloatOperation
    set: {family: float compare, precisions: *all}
    columns: [name, operands, funct5, funct3, rs2]
    rows:
      - [fle.F,     "rd, fs1, fs2", 0x14, 0, ~]
      - [flt.F,     "rd, fs1, fs2", 0x14, 1, ~]
      - [feq.F,     "rd, fs1, fs2", 0x14, 2, ~]
      - [fclass.F,  "rd, fs1",      0x1C, 1, 0, {raises: false}]

  - class: FloatOperation
    set: {family: float convert, precisions: *all}
    columns: [name, operands, funct5, funct3, rs2]
    rows:
      - [fcvt.w.F,  "rd, fs1",      0x18, ~, 0]
      - [fcvt.wu.F, "rd, fs1",      0x18, ~, 1]
      - [fcvt.l.F,  "rd, fs1",      0x18, ~, 2, {rv64_only: true}]
      - [fcvt.lu.F, "rd, fs1",      0x18, ~, 3, {rv64_only: true}]
      - [fcvt.F.w,  "fd, rs1",      0x1A, ~, 0, {precisions: [s, h]}]
      - [fcvt.F.wu, "fd, rs1",      0x1A, ~, 1, {precisions: [s, h]}]
      - [fcvt.d.w,  "fd, rs1",      0x1A, ~, 0, {precisions: [d], exact: true, raises: false}]
      - [fcvt.d.wu, "fd, rs1",      0x1A, ~, 1, {precisions: [d], exact: true, raises: false}]
      - [fcvt.F.l,  "fd, rs1",      0x1A, ~, 2, {precisions: [s, d, h], rv64_only: true}]
      - [fcvt.F.lu, "fd, rs1",      0x1A, ~, 3, {precisions: [s, d, h], rv64_only: true}]
      - [fcvt.q.w,  "fd, rs1",      0x1A, ~, 0, {precisions: [q], exact: true, raises: false}]
      - [fcvt.q.wu, "fd, rs1",      0x1A, ~, 1, {precisions: [q], exact: true, raises: false}]
      - [fcvt.q.l,  "fd, rs1",      0x1A, ~, 2, {precisions: [q], exact: true, raises: false, rv64_only: true}]
      - [fcvt.q.lu, "fd, rs1",      0x1A, ~, 3, {precisions: [q], exact: true, raises: false, rv64_only: true}]

  - class: FloatOperation
    set: {family: float move, precisions: *all, raises: false}
    columns: [name, operands, funct5, funct3, rs2]
    rows:
      - [fsgnj.F,   "fd, fs1, fs2", 0x04, 0, ~]
      - [fsgnjn.F,  "fd, fs1, fs2", 0x04, 1, ~]
      - [fsgnjx.F,  "fd, fs1, fs2", 0x04, 2, ~]

instruction_set:
  layouts:
    Float:
      doc: An operation on floats of the precision fmt.
      extends: RType
      fields: {funct5: 31:27, fmt: 26:25}
    Rounded:
      doc: The same, with a rounding mode.
      extends: Float
      fields: {rm: 14:12}
    R4Type:
      doc: Three registers to a fourth.
      extends: Rounded
      fields: {rs3: 31:27}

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
      rules:
        - {when: =rm == 0, syntax: "", accept: [", rne"]}
        - ", {Rounding}"

  instructions:
    - for: {each: =FloatOperation, precision: =each.precisions}
      when: =base == "rv64" or not each.rv64_only
      let: {rounds: =each.funct3 is null}
      name: =each.name.replace("F", precision.name)
      needs: =RISCV_FLOAT_NEEDS[precision.name]
      layout: ="R4Type" if each.funct5 is null else "Rounded" if rounds else "Float"
      fixed: {opcode: =each.opcode, funct5: =each.funct5, fmt: =precision, rs2: =each.rs2, funct3: =each.funct3}
      syntax: >-
        =riscv_float_syntax(each.operands, precision, precision)
        + ("{NeedlessRounding}" if each.exact else ", {Rounding}" if rounds else "")
      signature: =each.operands + (", rm" if rounds else "")
      reads: =RISCV_FLAGS if each.raises else null
      writes: =RISCV_FLAGS if each.raises else null
      family: =each.family

    # From one precision to another. LLVM 22 has none between half and quad precision.
    - <<: &conversion
        layout: Rounded
        signature: fd, fs1, rm
        reads: =RISCV_FLAGS
        writes: =RISCV_FLAGS
        family: float convert
      for: &conversions {result: =Precision, source: =Precision}
      when: &converts =result != source and sorted([result.name, source.name]) != ["h", "q"]
      let: &widens {widens: '="hsdq".find(result.name) > "hsdq".find(source.name)'}
      name: =f"fcvt.{result}.{source}"
      needs: =[RISCV_CONVERSION_NEEDS[each] for each in "hqd" if each in [result.name, source.name]]
      fixed: {opcode: =FloatOpcode.OP_FP, funct5: 0x08, fmt: =result, rs2: =source}
      syntax: =riscv_float_syntax("fd, fs1", result, source) + ("{NeedlessRounding}" if widens else ", {Rounding}")
      doc: >-
        =f"Converts a {DOC_RISCV_FLOATS[source.name]} to {DOC_RISCV_FLOATS[result.name].split('-')[0]} precision, "
        + ("which is exact." if widens else "rounding it.")
    - <<: *conversion
      needs: zfbfmin
      fixed: {opcode: =FloatOpcode.OP_FP, funct5: 0x08}
      syntax: =syntax_of("fd, fs1") + rounding
      columns: [name, fmt, rs2, rounding, doc]
      rows:
        - [fcvt.s.bf16, 0, 6, "{NeedlessRounding}", "Converts a bfloat16 to single precision, which is exact."]
        - [fcvt.bf16.s, 2, 8, ", {Rounding}",       "Converts a single-precision float to bfloat16, rounding it."]

    - for: {precision: =Precision}
      let: {size: '={"h": 1, "s": 2, "d": 3, "q": 4}[precision.name]'}
      name: =stem + " hwdq"[size]
      needs: =[null, "zfhmin|zfbfmin", "f", "d", "q"][size]
      fixed: {funct3: =size}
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
      columns: [name, operands, needs, xlen, precision, funct5, rs2]
      rows:
        - [fmv.x.h,  "rd, fs1",      zfhmin|zfbfmin, ~,    h, 0x1C, 0]
        - [fmv.x.w,  "rd, fs1",      f,              ~,    s, 0x1C, 0]
        - [fmv.x.d,  "rd, fs1",      d,              rv64, d, 0x1C, 0]
        - [fmv.h.x,  "fd, rs1",      zfhmin|zfbfmin, ~,    h, 0x1E, 0]
        - [fmv.w.x,  "fd, rs1",      f,              ~,    s, 0x1E, 0]
        - [fmv.d.x,  "fd, rs1",      d,              rv64, d, 0x1E, 0]
        - [fmvh.x.d, "rd, fs1",      [zfa, d],       rv32, d, 0x1C, 1]
        - [fmvh.x.q, "rd, fs1",      [zfa, q],       rv64, q, 0x1C, 1]
        - [fmvp.d.x, "fd, rs1, rs2", [zfa, d],       rv32, d, 0x16, ~]
        - [fmvp.q.x, "fd, rs1, rs2", [zfa, q],       rv64, q, 0x16, ~]

    # The rest of Zfa.
    - for: {precision: =Precision}
      let: {raises: true, rounds: =funct3 is null, feature: '={"s": null, "d": "d", "h": "zfh", "q": "q"}[precision.name]'}
      name: =f"{stem}.{precision}"
      needs: =["zfa", feature]
      layout: ="Rounded" if rounds else "Float"
      fixed: {opcode: =FloatOpcode.OP_FP, fmt: =precision}
      signature: =operands + (", rm" if rounds else "")
      syntax: =syntax_of(operands) + (", {Rounding}" if rounds else "")
      reads: =RISCV_FLAGS if raises else null
      writes: =RISCV_FLAGS if raises else null
      columns: [stem, operands, funct5, funct3, rs2, family]
      rows:
        - [fminm,    "fd, fs1, fs2", 0x05, 2, ~, float arithmetic]
        - [fmaxm,    "fd, fs1, fs2", 0x05, 3, ~, float arithmetic]
        - [fround,   "fd, fs1",      0x08, ~, 4, float convert]
        - [froundnx, "fd, fs1",      0x08, ~, 5, float convert]
        - [fleq,     "rd, fs1, fs2", 0x14, 4, ~, float compare]
        - [fltq,     "rd, fs1, fs2", 0x14, 5, ~, float compare]
        - [fli,      "fd, value",    0x1E, 0, 1, float move, {raises: false, feature: '={"s": null, "d": "d", "h": "zfh|zvfh", "q": "q"}[precision.name]'}]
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
