# Vector loads and stores. Each row is one way to address memory, and stands for an instruction for each width of
# element and each number of fields: `vle$.v` gives vle8.v to vle64.v, and vlseg2e8.v to vlseg8e64.v.
#
# In a name, `#` stands for `seg` and the number of fields if there are several, and `$` for the width.

constants:
  RISCV_ELEMENT_WIDTHS: {8: 0, 16: 5, 32: 6, 64: 7}

instruction_set:
  layouts:
    VL: {doc: "A load of nf + 1 fields from rs1 on, in the way that mop and umop say.",
         extends: OPVScalar, fixed: {28: 0}, fields: {nf: 31:29, mop: 27:26, umop: 24:20}}
    VLS: {extends: VL, fields: {rs2: 24:20}}
    VLX: {extends: VL, fields: {vs2: 24:20}}
    VS:  {extends: VL, fields: {vs3: 11:7}}
    VSS: {extends: VLS, fields: {vs3: 11:7}}
    VSX: {extends: VLX, fields: {vs3: 11:7}}

  instructions:
    - for: {count: "=range(1, 9)", width: =RISCV_ELEMENT_WIDTHS.keys()}
      # No index has 64 bits on RV32.
      when: =since_rv64 or width < 64 or step != "vs2"
      let:
        <<: &direction
          loads: =pattern.startswith("vl")
          effect: ="load" if loads else "store"
          data: ="vd" if loads else "vs3"
        operands: =["(rs1)", *([step] if step else [])]
        elements: >-
          =("elements" if step == "vs2" else f"{width}-bit elements")
          + (f" in segments of {count} fields, with a group of registers for each field," if count > 1 else "")
      name: =pattern.replace("#", f"seg{count}" if count > 1 else "").replace("$", str(width))
      <<: &access {family: '="vector " + effect', effects: =effect}
      needs: ="zve64x" if width == 64 else "zve32x"
      fixed: &access_fields
        opcode: =FloatOpcode.LOAD_FP if loads else FloatOpcode.STORE_FP
        funct3: =RISCV_ELEMENT_WIDTHS[width]
        nf: =count - 1
      signature: =", ".join([data, *operands, "vm"])
      syntax: >-
        =("{VectorGroup(vd, count):rw}, " if loads else "{VectorGroup(vs3, count)}, ")
        + syntax_of(", ".join(operands)) + "{VectorMask}"
      obeys: ="riscv_mask" if loads else null
      reads: =RISCV_VECTOR_STATE.plain.reads
      writes: =RISCV_VECTOR_STATE.plain.writes
      doc: =f"{effect.capitalize()}s {elements} {where}.".replace("$", str(width))
      columns: [pattern, layout, mop, step, where]
      rows:
        - [vl#e$.v,    VL,  0, ~,   &unit one after another from the address rs1 on, {umop: 0}]
        - [vs#e$.v,    VS,  0, ~,   *unit, {umop: 0}]
        - [vl#e$ff.v,  VL,  0, ~,   "from the address rs1 on; a fault after the first element only shortens vl",
           {umop: 0x10, writes: [vstart, vl]}]
        - [vls#e$.v,   VLS, 2, rs2, &strided "from the address rs1 on, rs2 bytes apart (strided)"]
        - [vss#e$.v,   VSS, 2, rs2, *strided]
        - [vlux#ei$.v, VLX, 1, vs2, "at rs1 plus each $-bit offset in vs2, in any order (gather)"]
        - [vlox#ei$.v, VLX, 3, vs2, "at rs1 plus each $-bit offset in vs2, in order (gather)"]
        - [vsux#ei$.v, VSX, 1, vs2, "at rs1 plus each $-bit offset in vs2, in any order (scatter)"]
        - [vsox#ei$.v, VSX, 3, vs2, "at rs1 plus each $-bit offset in vs2, in order (scatter)"]

    # Masks, and whole registers. Here `#` stands for the number of registers. No mask applies.
    - for: {count: =counts, width: =widths}
      let: *direction
      name: =pattern.replace("#", str(count)).replace("$", str(width))
      <<: *access
      needs: ="zve64x" if width == 64 else "zve32x"
      layout: ="VL" if loads else "VS"
      fixed: {<<: *access_fields, mop: 0, vm: 1}
      signature: =f"{data}, (rs1)"
      syntax: =f"{{WholeRegisters({data}, count):{access}}}, " + syntax_of("(rs1)")
      reads: =RISCV_VECTOR_STATE[state].reads
      writes: =RISCV_VECTOR_STATE[state].writes
      doc: =f"{effect.capitalize()}s {what} at the address rs1.".replace("#", str(count))
      columns: [pattern, umop, counts, widths, access, state, what]
      rows:
        - [vlm.v,     0x0B, [1],          [8],             rw, plain, &mask a mask of vl bits]
        - [vsm.v,     0x0B, [1],          [8],             r,  plain, *mask]
        - [vl#re$.v,  0x08, [1, 2, 4, 8], [8, 16, 32, 64], w,  whole, &whole "whole registers, # in all,"]
        - [vs#r.v,    0x08, [1, 2, 4, 8], [8],             r,  whole, *whole]
