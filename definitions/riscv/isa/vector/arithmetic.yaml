# Vector operations on two sources. One row stands for an instruction for each of its `sources`, so `vadd` with `vxi`
# gives vadd.vv, vadd.vx and vadd.vi.
#
#   sources   v: a vector.  x, f: an integer or a float register.  i, u: a signed or an unsigned immediate.
#   unit      The manual's OPI, OPM or OPF. With the source, it gives funct3.
#   shape     An entry of RISCV_SHAPES: how the mnemonic ends, the operands, and what the result cannot overlap.
#   state     An entry of RISCV_VECTOR_STATE: the CSRs that it uses.
#   text      The doc, in which `$` stands for the source.

constants:
  RISCV_SOURCES:
    v: {letter: v, layout: OPV,         operand: vs1,  funct3: {I: 0, F: 1, M: 2}}
    x: {letter: x, layout: OPVScalar,   operand: rs1,  funct3: {I: 4, M: 6}}
    f: {letter: f, layout: OPVScalar,   operand: fs1,  funct3: {F: 5}}
    i: {letter: i, layout: OPVSigned,   operand: imm,  funct3: {I: 3}}
    u: {letter: i, layout: OPVUnsigned, operand: uimm, funct3: {I: 3}}

  # `vm` is an optional mask, and without it the bit `vm` is 1, or 0 beside `v0`. A prime marks one register alone.
  RISCV_SHAPES:
    same:      {ending: v$,  operands: "vd, vs2, $, vm",     apart: [mask]}
    adds:      {ending: v$,  operands: "vd, $, vs2, vm",     apart: [mask]}
    widens:    {ending: v$,  operands: "vd, vs2, $, vm",     apart: [mask, vs1, vs2]}
    wide_adds: {ending: v$,  operands: "vd, $, vs2, vm",     apart: [mask, vs1, vs2]}
    wide:      {ending: w$,  operands: "vd, vs2, $, vm",     apart: [mask, vs1]}
    narrows:   {ending: w$,  operands: "vd, vs2, $, vm",     apart: [mask]}
    permutes:  {ending: v$,  operands: "vd, vs2, $, vm",     apart: [mask, vs1, vs2]}
    compares:  {ending: v$,  operands: "vd', vs2, $, vm",    apart: []}
    carry_in:  {ending: v$m, operands: "vd, vs2, $, v0",     apart: [mask]}
    carries:   {ending: v$m, operands: "vd', vs2, $, v0",    apart: []}
    carry_out: {ending: v$,  operands: "vd', vs2, $",        apart: []}
    moves:     {ending: v.$, operands: "vd, $",              apart: []}
    reduces:   {ending: vs,  operands: "vd', vs2, vs1', vm", apart: []}
    masks:     {ending: mm,  operands: "vd', vs2', vs1'",    apart: []}
    packs:     {ending: vm,  operands: "vd, vs2, vs1'",      apart: [vs1, vs2]}

functions:
  riscv_vector_syntax:
    doc: The same as `syntax_of`, for operands that may end in an optional mask.
    args: [operands]
    value: '=syntax_of(operands.removesuffix(", vm")) + ("{VectorMask}" if operands.endswith(", vm") else "")'
  riscv_vm:
    doc: The value that some operands leave to the bit `vm`, if any.
    args: [operands]
    value: =null if operands.endswith(", vm") else int(not operands.endswith(", v0"))

instruction_set:
  instructions:
    - <<: &operation
        for: {kind: =list(sources)}
        name: =f"{stem}.{RISCV_SHAPES[shape].ending}".replace("$", source.letter)
        layout: =source.layout
        fixed: {opcode: =RISCV_VECTOR_OPCODES.OP_V, funct3: "=source.funct3[unit]", vm: =riscv_vm(operands),
                vs2: =null if "vs2" in operands else 0}
        signature: =operands.replace("'", "")
        syntax: =riscv_vector_syntax(operands)
        obeys: =[f"riscv_{other}" for other in RISCV_SHAPES[shape].apart]
        reads: =RISCV_VECTOR_STATE[state].reads
        writes: =RISCV_VECTOR_STATE[state].writes
        doc: =text.replace("$", source.operand) + "."
      let: &integer
        <<: &stated {source: "=RISCV_SOURCES[kind]", operands: '=RISCV_SHAPES[shape].operands.replace("$", source.operand)'}
        state: plain
      needs: zve32x
      family: vector integer
      columns: &columns [stem, sources, unit, funct6, shape, text]
      rows:
        - [vadd,     vxi, I, 0x00, same,      "Adds integers: vd = vs2 + $"]
        - [vsub,     vx,  I, 0x02, same,      "Subtracts integers: vd = vs2 - $"]
        - [vrsub,    xi,  I, 0x03, same,      "Subtracts integers in reverse: vd = $ - vs2"]
        - [vminu,    vx,  I, 0x04, same,      "Takes the unsigned minimum of vs2 and $"]
        - [vmin,     vx,  I, 0x05, same,      "Takes the signed minimum of vs2 and $"]
        - [vmaxu,    vx,  I, 0x06, same,      "Takes the unsigned maximum of vs2 and $"]
        - [vmax,     vx,  I, 0x07, same,      "Takes the signed maximum of vs2 and $"]
        - [vand,     vxi, I, 0x09, same,      "Takes the bitwise AND: vd = vs2 & $"]
        - [vor,      vxi, I, 0x0A, same,      "Takes the bitwise OR: vd = vs2 | $"]
        - [vxor,     vxi, I, 0x0B, same,      "Takes the bitwise XOR: vd = vs2 ^ $"]
        - [vadc,     vxi, I, 0x10, carry_in,  "Adds with the carries in v0: vd = vs2 + $ + v0"]
        - [vmadc,    vxi, I, 0x11, carries,   "Gives the mask of the carries out of vs2 + $ + v0"]
        - [vmadc,    vxi, I, 0x11, carry_out, "Gives the mask of the carries out of vs2 + $"]
        - [vsbc,     vx,  I, 0x12, carry_in,  "Subtracts with the borrows in v0: vd = vs2 - $ - v0"]
        - [vmsbc,    vx,  I, 0x13, carries,   "Gives the mask of the borrows out of vs2 - $ - v0"]
        - [vmsbc,    vx,  I, 0x13, carry_out, "Gives the mask of the borrows out of vs2 - $"]
        - [vmerge,   vxi, I, 0x17, carry_in,  "Selects $ where the mask v0 is set, and vs2 elsewhere"]
        - [vmv,      vxi, I, 0x17, moves,     "Moves a copy of $ to the elements of vd"]
        - [vmseq,    vxi, I, 0x18, compares,  "Compares integers, and gives the mask of vs2 == $"]
        - [vmsne,    vxi, I, 0x19, compares,  "Compares integers, and gives the mask of vs2 != $"]
        - [vmsltu,   vx,  I, 0x1A, compares,  "Compares unsigned integers, and gives the mask of vs2 < $"]
        - [vmslt,    vx,  I, 0x1B, compares,  "Compares signed integers, and gives the mask of vs2 < $"]
        - [vmsleu,   vxi, I, 0x1C, compares,  "Compares unsigned integers, and gives the mask of vs2 <= $"]
        - [vmsle,    vxi, I, 0x1D, compares,  "Compares signed integers, and gives the mask of vs2 <= $"]
        - [vmsgtu,   xi,  I, 0x1E, compares,  "Compares unsigned integers, and gives the mask of vs2 > $"]
        - [vmsgt,    xi,  I, 0x1F, compares,  "Compares signed integers, and gives the mask of vs2 > $"]
        - [vsll,     vxu, I, 0x25, same,      "Shifts vs2 left by $ bits"]
        - [vsrl,     vxu, I, 0x28, same,      "Shifts vs2 right by $ bits, filling with zeros"]
        - [vsra,     vxu, I, 0x29, same,      "Shifts vs2 right by $ bits, filling with its sign"]
        - [vnsrl,    vxu, I, 0x2C, narrows,   "Shifts the wide vs2 right by $ bits, filling with zeros, and narrows it"]
        - [vnsra,    vxu, I, 0x2D, narrows,   "Shifts the wide vs2 right by $ bits, filling with its sign, and narrows it"]
        - [vdivu,    vx,  M, 0x20, same,      "Divides unsigned integers: vd = vs2 / $"]
        - [vdiv,     vx,  M, 0x21, same,      "Divides signed integers: vd = vs2 / $"]
        - [vremu,    vx,  M, 0x22, same,      "Divides unsigned integers and takes the remainder: vd = vs2 % $"]
        - [vrem,     vx,  M, 0x23, same,      "Divides signed integers and takes the remainder: vd = vs2 % $"]
        - [vmulhu,   vx,  M, 0x24, same,      "Computes the high half of the unsigned product (multiply) of vs2 and $"]
        - [vmul,     vx,  M, 0x25, same,      "Computes the low half of the product (multiply) of vs2 and $"]
        - [vmulhsu,  vx,  M, 0x26, same,      "Computes the high half of the signed vs2 times the unsigned $ (multiply)"]
        - [vmulh,    vx,  M, 0x27, same,      "Computes the high half of the signed product (multiply) of vs2 and $"]
        - [vmadd,    vx,  M, 0x29, adds,      "Does a multiply-add of integers: vd = $ * vd + vs2"]
        - [vnmsub,   vx,  M, 0x2B, adds,      "Does a multiply-subtract of integers: vd = -($ * vd) + vs2"]
        - [vmacc,    vx,  M, 0x2D, adds,      "Does a multiply-add of integers: vd = $ * vs2 + vd"]
        - [vnmsac,   vx,  M, 0x2F, adds,      "Does a multiply-subtract of integers: vd = -($ * vs2) + vd"]
        - [vwaddu,   vx,  M, 0x30, widens,    "Widens the unsigned vs2 and $, and adds them"]
        - [vwadd,    vx,  M, 0x31, widens,    "Widens the signed vs2 and $, and adds them"]
        - [vwsubu,   vx,  M, 0x32, widens,    "Widens unsigned integers and subtracts them: vd = vs2 - $"]
        - [vwsub,    vx,  M, 0x33, widens,    "Widens signed integers and subtracts them: vd = vs2 - $"]
        - [vwaddu,   vx,  M, 0x34, wide,      "Widens the unsigned $, and adds it to the wide vs2"]
        - [vwadd,    vx,  M, 0x35, wide,      "Widens the signed $, and adds it to the wide vs2"]
        - [vwsubu,   vx,  M, 0x36, wide,      "Widens the unsigned $, and subtracts it from the wide vs2"]
        - [vwsub,    vx,  M, 0x37, wide,      "Widens the signed $, and subtracts it from the wide vs2"]
        - [vwmulu,   vx,  M, 0x38, widens,    "Computes the whole unsigned product (widening multiply) of vs2 and $"]
        - [vwmulsu,  vx,  M, 0x3A, widens,    "Computes all of the signed vs2 times the unsigned $ (widening multiply)"]
        - [vwmul,    vx,  M, 0x3B, widens,    "Computes the whole signed product (widening multiply) of vs2 and $"]
        - [vwmaccu,  vx,  M, 0x3C, wide_adds, "Adds the whole unsigned product of $ and vs2 to the wide vd (multiply-add)"]
        - [vwmacc,   vx,  M, 0x3D, wide_adds, "Adds the whole signed product of $ and vs2 to the wide vd (multiply-add)"]
        - [vwmaccus, x,   M, 0x3E, wide_adds, "Adds the unsigned $ times the signed vs2 to the wide vd (multiply-add)"]
        - [vwmaccsu, vx,  M, 0x3F, wide_adds, "Adds the signed $ times the unsigned vs2 to the wide vd (multiply-add)"]

    - <<: *operation
      let: *stated
      needs: zve32x
      family: vector fixed point
      columns: [stem, sources, unit, funct6, shape, state, text]
      rows:
        - [vaaddu,  vx,  M, 0x08, same,    rounds,    "Averages unsigned integers: vd = (vs2 + $) / 2, rounded"]
        - [vaadd,   vx,  M, 0x09, same,    rounds,    "Averages signed integers: vd = (vs2 + $) / 2, rounded"]
        - [vasubu,  vx,  M, 0x0A, same,    rounds,    "Subtracts unsigned integers and halves: vd = (vs2 - $) / 2, rounded"]
        - [vasub,   vx,  M, 0x0B, same,    rounds,    "Subtracts signed integers and halves: vd = (vs2 - $) / 2, rounded"]
        - [vsaddu,  vxi, I, 0x20, same,    saturates, "Adds unsigned integers, saturating: vd = vs2 + $"]
        - [vsadd,   vxi, I, 0x21, same,    saturates, "Adds signed integers, saturating: vd = vs2 + $"]
        - [vssubu,  vx,  I, 0x22, same,    saturates, "Subtracts unsigned integers, saturating: vd = vs2 - $"]
        - [vssub,   vx,  I, 0x23, same,    saturates, "Subtracts signed integers, saturating: vd = vs2 - $"]
        - [vsmul,   vx,  I, 0x27, same,    clips,     "Computes vs2 * $ as signed fractions (multiply), saturating"]
        - [vssrl,   vxu, I, 0x2A, same,    rounds,    "Shifts the unsigned vs2 right by $ bits, and rounds"]
        - [vssra,   vxu, I, 0x2B, same,    rounds,    "Shifts the signed vs2 right by $ bits, and rounds"]
        - [vnclipu, vxu, I, 0x2E, narrows, clips,     "Shifts the unsigned vs2 right by $ bits, and narrows it, saturating"]
        - [vnclip,  vxu, I, 0x2F, narrows, clips,     "Shifts the signed vs2 right by $ bits, and narrows it, saturating"]

    - <<: *operation
      let: *integer
      needs: zve32x
      family: vector reduction
      doc: =f"Reduces the elements of vs2 and the first of vs1 to their {result}, in the first element of vd."
      columns: [stem, sources, unit, funct6, shape, result]
      rows:
        - [vredsum,   v, M, 0x00, reduces, sum]
        - [vredand,   v, M, 0x01, reduces, bitwise AND]
        - [vredor,    v, M, 0x02, reduces, bitwise OR]
        - [vredxor,   v, M, 0x03, reduces, bitwise XOR]
        - [vredminu,  v, M, 0x04, reduces, unsigned minimum]
        - [vredmin,   v, M, 0x05, reduces, signed minimum]
        - [vredmaxu,  v, M, 0x06, reduces, unsigned maximum]
        - [vredmax,   v, M, 0x07, reduces, signed maximum]
        - [vwredsumu, v, I, 0x30, reduces, unsigned sum of twice the width]
        - [vwredsum,  v, I, 0x31, reduces, signed sum of twice the width]

    - <<: *operation
      let: {<<: *integer, sources: v, unit: M, shape: masks}
      needs: zve32x
      family: vector mask
      doc: '=f"Combines two masks bit by bit: vd = {result}."'
      columns: [stem, funct6, result]
      rows: [[vmandn, 0x18, vs2 & ~vs1], [vmand, 0x19, vs2 & vs1], [vmor, 0x1A, vs2 | vs1], [vmxor, 0x1B, vs2 ^ vs1],
             [vmorn, 0x1C, vs2 | ~vs1], [vmnand, 0x1D, ~(vs2 & vs1)], [vmnor, 0x1E, ~(vs2 | vs1)], [vmxnor, 0x1F, ~(vs2 ^ vs1)]]

    - <<: *operation
      let: *integer
      needs: ="zve32f" if unit == "F" else "zve32x"
      family: vector permutation
      columns: *columns
      rows:
        - [vrgather,     vxu, I, 0x0C, permutes, "Gathers the elements of vs2 at the indices $, or 0 past its end"]
        - [vrgatherei16, v,   I, 0x0E, permutes, "Gathers the elements of vs2 at the 16-bit indices $, or 0 past its end"]
        - [vslideup,     xu,  I, 0x0E, permutes, "Slides the elements of vs2 up by $ places, and keeps those of vd below"]
        - [vslidedown,   xu,  I, 0x0F, same,     "Slides the elements of vs2 down by $ places"]
        - [vslide1up,    x,   M, 0x0E, permutes, &up "Slides the elements of vs2 up by one place, and puts $ first"]
        - [vslide1down,  x,   M, 0x0F, same,     &down "Slides the elements of vs2 down by one place, and puts $ last"]
        - [vfslide1up,   f,   F, 0x0E, permutes, *up]
        - [vfslide1down, f,   F, 0x0F, same,     *down]
        - [vcompress,    v,   M, 0x17, packs,    "Packs the elements of vs2 that the mask $ selects at the start of vd"]

    - <<: *operation
      let: {<<: *stated, unit: F, feature: zve32f}
      needs: =feature
      family: vector float
      columns: [stem, sources, funct6, shape, state, text]
      rows:
        - [vfadd,      vf, 0x00, same,      float,  "Adds floats: vd = vs2 + $"]
        - [vfsub,      vf, 0x02, same,      float,  "Subtracts floats: vd = vs2 - $"]
        - [vfmin,      vf, 0x04, same,      raises, "Takes the minimum of the floats vs2 and $"]
        - [vfmax,      vf, 0x06, same,      raises, "Takes the maximum of the floats vs2 and $"]
        - [vfsgnj,     vf, 0x08, same,      plain,  "Makes a copy of the floats vs2 with the sign of $"]
        - [vfsgnjn,    vf, 0x09, same,      plain,  "Makes a copy of the floats vs2 with the opposite of the sign of $"]
        - [vfsgnjx,    vf, 0x0A, same,      plain,  "Makes a copy of the floats vs2, negated where $ is negative"]
        - [vfmerge,    f,  0x17, carry_in,  plain,  "Selects $ where the mask v0 is set, and vs2 elsewhere"]
        - [vfmv,       f,  0x17, moves,     plain,  "Moves a copy of $ to the elements of vd"]
        - [vmfeq,      vf, 0x18, compares,  raises, "Compares floats, and gives the mask of vs2 == $"]
        - [vmfle,      vf, 0x19, compares,  raises, "Compares floats, and gives the mask of vs2 <= $"]
        - [vmflt,      vf, 0x1B, compares,  raises, "Compares floats, and gives the mask of vs2 < $"]
        - [vmfne,      vf, 0x1C, compares,  raises, "Compares floats, and gives the mask of vs2 != $"]
        - [vmfgt,      f,  0x1D, compares,  raises, "Compares floats, and gives the mask of vs2 > $"]
        - [vmfge,      f,  0x1F, compares,  raises, "Compares floats, and gives the mask of vs2 >= $"]
        - [vfdiv,      vf, 0x20, same,      float,  "Divides floats: vd = vs2 / $"]
        - [vfrdiv,     f,  0x21, same,      float,  "Divides floats in reverse: vd = $ / vs2"]
        - [vfmul,      vf, 0x24, same,      float,  "Computes the product (multiply) of the floats vs2 and $"]
        - [vfrsub,     f,  0x27, same,      float,  "Subtracts floats in reverse: vd = $ - vs2"]
        - [vfmadd,     vf, 0x28, adds,      float,  "Does a fused multiply-add of floats: vd = $ * vd + vs2"]
        - [vfnmadd,    vf, 0x29, adds,      float,  "Does a fused multiply-add of floats: vd = -($ * vd) - vs2"]
        - [vfmsub,     vf, 0x2A, adds,      float,  "Does a fused multiply-subtract of floats: vd = $ * vd - vs2"]
        - [vfnmsub,    vf, 0x2B, adds,      float,  "Does a fused multiply-subtract of floats: vd = -($ * vd) + vs2"]
        - [vfmacc,     vf, 0x2C, adds,      float,  "Does a fused multiply-add of floats: vd = $ * vs2 + vd"]
        - [vfnmacc,    vf, 0x2D, adds,      float,  "Does a fused multiply-add of floats: vd = -($ * vs2) - vd"]
        - [vfmsac,     vf, 0x2E, adds,      float,  "Does a fused multiply-subtract of floats: vd = $ * vs2 - vd"]
        - [vfnmsac,    vf, 0x2F, adds,      float,  "Does a fused multiply-subtract of floats: vd = -($ * vs2) + vd"]
        - [vfwadd,     vf, 0x30, widens,    float,  "Widens the floats vs2 and $, and adds them"]
        - [vfwsub,     vf, 0x32, widens,    float,  "Widens floats and subtracts them: vd = vs2 - $"]
        - [vfwadd,     vf, 0x34, wide,      float,  "Widens the float $, and adds it to the wide vs2"]
        - [vfwsub,     vf, 0x36, wide,      float,  "Widens the float $, and subtracts it from the wide vs2"]
        - [vfwmul,     vf, 0x38, widens,    float,  "Widens the floats vs2 and $, and computes their product (multiply)"]
        - [vfwmacc,    vf, 0x3C, wide_adds, float,  "Does a widening fused multiply-add of floats: vd = $ * vs2 + vd"]
        - [vfwnmacc,   vf, 0x3D, wide_adds, float,  "Does a widening fused multiply-add of floats: vd = -($ * vs2) - vd"]
        - [vfwmsac,    vf, 0x3E, wide_adds, float,  "Does a widening fused multiply-subtract of floats: vd = $ * vs2 - vd"]
        - [vfwnmsac,   vf, 0x3F, wide_adds, float,  "Does a widening fused multiply-subtract of floats: vd = -($ * vs2) + vd"]
        - [vfwmaccbf16, vf, 0x3B, wide_adds, float, "Does a widening fused multiply-add of bfloat16: vd = $ * vs2 + vd",
           {feature: zvfbfwma}]

    - <<: *operation
      let: {<<: *stated, sources: v, unit: F, shape: reduces}
      needs: zve32f
      family: vector reduction
      doc: =f"Reduces the floats of vs2 and the first of vs1 to their {result}, in the first element of vd."
      columns: [stem, funct6, state, result]
      rows:
        - [vfredusum,  0x01, float,  "sum, added in any order"]
        - [vfredosum,  0x03, float,  "sum, added in order"]
        - [vfredmin,   0x05, raises, minimum]
        - [vfredmax,   0x07, raises, maximum]
        - [vfwredusum, 0x31, float,  "sum of twice the width, added in any order"]
        - [vfwredosum, 0x33, float,  "sum of twice the width, added in order"]

    # The immediate of `vror` takes the low bit of funct6.
    - <<: *operation
      let: *integer
      family: vector bit manipulation
      columns: [stem, sources, unit, funct6, shape, needs, text]
      rows:
        - [vandn,   vx,  I, 0x01, same,   zvkb, "Takes the bitwise AND with an inverted operand: vd = vs2 & ~$"]
        - [vror,    vx,  I, 0x14, same,   zvkb, &rotates "Rotates vs2 right by $ bits"]
        - [vror,    u,   I, ~,    same,   zvkb, *rotates, {layout: OPVRotate, funct5: 0x0A}]
        - [vrol,    vx,  I, 0x15, same,   zvkb, "Rotates vs2 left by $ bits"]
        - [vwsll,   vxu, I, 0x35, widens, zvbb, "Widens the unsigned vs2, and shifts it left by $ bits"]
        - [vclmul,  vx,  M, 0x0C, same,   zvbc, "Computes the low half of the carry-less product (multiply) of vs2 and $"]
        - [vclmulh, vx,  M, 0x0D, same,   zvbc, "Computes the high half of the carry-less product (multiply) of vs2 and $"]
