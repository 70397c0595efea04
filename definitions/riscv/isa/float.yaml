# F and D.

enums:
  FloatOpcode: {LOAD_FP: 0x07, STORE_FP: 0x27, MADD: 0x43, MSUB: 0x47, NMSUB: 0x4B, NMADD: 0x4F, OP_FP: 0x53}
  Precision:
    doc: The values of the field `fmt`.
    members: [s, d]

constants:
  ROUNDING_MODES: [rne, rtz, rdn, rup, rmm, null, null, dyn]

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
    set: {family: float arithmetic, operands: "fd, fs1, fs2, fs3"}
    columns: [name, opcode]
    rows:
      - [fmadd.F,  MADD]
      - [fmsub.F,  MSUB]
      - [fnmsub.F, NMSUB]
      - [fnmadd.F, NMADD]

  - class: FloatOperation
    set: {family: float arithmetic}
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
    set: {family: float compare}
    columns: [name, operands, funct5, funct3, rs2]
    rows:
      - [fle.F,     "rd, fs1, fs2", 0x14, 0, ~]
      - [flt.F,     "rd, fs1, fs2", 0x14, 1, ~]
      - [feq.F,     "rd, fs1, fs2", 0x14, 2, ~]
      - [fclass.F,  "rd, fs1",      0x1C, 1, 0, {raises: false}]

  - class: FloatOperation
    set: {family: float convert}
    columns: [name, operands, funct5, funct3, rs2]
    rows:
      - [fcvt.s.d,  "fd, fs1",      0x08, ~, 1, {precisions: [s]}]
      - [fcvt.d.s,  "fd, fs1",      0x08, ~, 0, {precisions: [d], exact: true}]
      - [fcvt.w.F,  "rd, fs1",      0x18, ~, 0]
      - [fcvt.wu.F, "rd, fs1",      0x18, ~, 1]
      - [fcvt.l.F,  "rd, fs1",      0x18, ~, 2, {rv64_only: true}]
      - [fcvt.lu.F, "rd, fs1",      0x18, ~, 3, {rv64_only: true}]
      - [fcvt.s.w,  "fd, rs1",      0x1A, ~, 0, {precisions: [s]}]
      - [fcvt.s.wu, "fd, rs1",      0x1A, ~, 1, {precisions: [s]}]
      - [fcvt.d.w,  "fd, rs1",      0x1A, ~, 0, {precisions: [d], exact: true, raises: false}]
      - [fcvt.d.wu, "fd, rs1",      0x1A, ~, 1, {precisions: [d], exact: true, raises: false}]
      - [fcvt.F.l,  "fd, rs1",      0x1A, ~, 2, {rv64_only: true}]
      - [fcvt.F.lu, "fd, rs1",      0x1A, ~, 3, {rv64_only: true}]

  - class: FloatOperation
    set: {family: float move, raises: false}
    columns: [name, operands, funct5, funct3, rs2]
    rows:
      - [fsgnj.F,   "fd, fs1, fs2", 0x04, 0, ~]
      - [fsgnjn.F,  "fd, fs1, fs2", 0x04, 1, ~]
      - [fsgnjx.F,  "fd, fs1, fs2", 0x04, 2, ~]
      - [fmv.x.w,   "rd, fs1",      0x1C, 0, 0, {precisions: [s]}]
      - [fmv.x.d,   "rd, fs1",      0x1C, 0, 0, {precisions: [d], rv64_only: true}]
      - [fmv.w.x,   "fd, rs1",      0x1E, 0, 0, {precisions: [s]}]
      - [fmv.d.x,   "fd, rs1",      0x1E, 0, 0, {precisions: [d], rv64_only: true}]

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
    NeedlessRounding:
      doc: That of an exact operation, which is left out if it is `rne`.
      rules:
        - {when: =rm == 0, syntax: "", accept: [", rne"]}
        - ", {Rounding}"

  instructions:
    - for: {each: =FloatOperation, precision: =each.precisions}
      when: =base == "rv64" or not each.rv64_only
      let:
        rounds: =each.funct3 is null
        # Exception flags are only ever added to, so the old ones are read.
        flags: =["fflags", "fcsr"] if each.raises else null
      name: =each.name.replace("F", precision.name)
      other_names: =OTHER_NAMES.get(name)
      needs: '="d" if precision == "d" or name == "fcvt.s.d" else "f"'
      layout: ="R4Type" if each.funct5 is null else "Rounded" if rounds else "Float"
      fixed: {opcode: =each.opcode, funct5: =each.funct5, fmt: =precision, rs2: =each.rs2, funct3: =each.funct3}
      syntax: =syntax_of(each.operands) + ("{NeedlessRounding}" if each.exact else ", {Rounding}" * rounds)
      signature: =each.operands + ", rm" * rounds
      reads: =flags
      writes: =flags
      family: =each.family

    - syntax: =syntax_of(operands)
      signature: =operands
      family: =effect
      effects: =effect
      columns: [name, operands, layout, opcode, funct3, needs, effect]
      rows:
        - [flw, "fd, offset(rs1)",  IType, =FloatOpcode.LOAD_FP,  2, f, load]
        - [fld, "fd, offset(rs1)",  IType, =FloatOpcode.LOAD_FP,  3, d, load]
        - [fsw, "fs2, offset(rs1)", SType, =FloatOpcode.STORE_FP, 2, f, store]
        - [fsd, "fs2, offset(rs1)", SType, =FloatOpcode.STORE_FP, 3, d, store]

  aliases:
    # The rounding mode is `dyn` where it is left out.
    - for: {each: =FloatOperation, precision: =each.precisions}
      when: =each.funct3 is null and not each.exact
      name: =each.name.replace("F", precision.name)
      of: =name
      fixed: {rm: 7}
      syntax: =syntax_of(each.operands)
      print: true

    - for: {precision: =Precision}
      name: =f"{alias}.{precision}"
      of: =f"{original}.{precision}"
      syntax: =syntax_of(operands)
      columns: [alias, operands, original]
      rows:
        - [fmv,  "fd, fs1",      fsgnj,  {require: =rs1 == rs2, print: true}]
        - [fneg, "fd, fs1",      fsgnjn, {require: =rs1 == rs2, print: true}]
        - [fabs, "fd, fs1",      fsgnjx, {require: =rs1 == rs2, print: true}]
        - [fgt,  "rd, fs2, fs1", flt]
        - [fge,  "rd, fs2, fs1", fle]
