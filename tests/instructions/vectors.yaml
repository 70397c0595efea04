# Four of RISC-V's vector instructions, with the overlaps that llvm-mc refuses.
instruction_set:
  registers:
    v: {names: '=[f"v{n}" for n in range(32)]'}
  layouts:
    OPV: {bytes: 4, fixed: {6:0: 0x57}, fields: {funct6: 31:26, vm: 25, vs2: 24:20, vs1: 19:15, funct3: 14:12, vd: 11:7}}
  operands:
    Mask: {name: mask, syntax: "{'' if vm else ', {v(0)}.t'}"}
  restrictions:
    - {name: masked, of: [vd, mask], apart: true, message: the result cannot be the mask}
    - for: {source: [vs1, vs2]}
      name: early
      of: [vd, =source]
      apart: true
      message: the result cannot be a source
  instructions:
    - layout: OPV
      syntax: "{v(vd):w}, {v(vs2)}, {v(vs1)}{Mask}"
      columns: [name, funct6, funct3, obeys]
      rows:
        - [vadd.vv,     0x00, 0, masked]
        - [vmseq.vv,    0x18, 0, ~]
        - [vrgather.vv, 0x0C, 0, [masked, early]]
        - [vwadd.vv,    0x31, 2, [masked, early]]
