# Other spellings of vector instructions. `operands` are as in arithmetic.yaml.

instruction_set:
  aliases:
    - print: true
      syntax: =riscv_vector_syntax(operands)
      columns: [name, operands, of]
      rows:
        - [vneg.v,       "vd, vs2, vm", vrsub.vx,   {rs1: 0}]
        - [vnot.v,       "vd, vs2, vm", vxor.vi,    {imm: -1}]
        - [vwcvt.x.x.v,  "vd, vs2, vm", vwadd.vx,   {rs1: 0}]
        - [vwcvtu.x.x.v, "vd, vs2, vm", vwaddu.vx,  {rs1: 0}]
        - [vncvt.x.x.w,  "vd, vs2, vm", vnsrl.wx,   {rs1: 0}]
        - [vfneg.v,      "vd, vs2, vm", vfsgnjn.vv, {require: =vs1 == vs2}]
        - [vfabs.v,      "vd, vs2, vm", vfsgnjx.vv, {require: =vs1 == vs2}]
        - [vmmv.m,       "vd', vs2'",   vmand.mm,   {require: =vs1 == vs2}]
        - [vmnot.m,      "vd', vs2'",   vmnand.mm,  {require: =vs1 == vs2}]
        - [vmclr.m,      "vd'",         vmxor.mm,   {require: [=vs1 == vd, =vs2 == vd]}]
        - [vmset.m,      "vd'",         vmxnor.mm,  {require: [=vs1 == vd, =vs2 == vd]}]
    - {for: {count: [1, 2, 4, 8]}, name: '=f"vl{count}r.v"', of: '=f"vl{count}re8.v"', print: true}

    # These are only typed: comparisons with their sources swapped, or with the next immediate, and former names.
    - syntax: =riscv_vector_syntax("vd', vs1, vs2, vm")
      columns: [name, of]
      rows: [[vmsgt.vv, vmslt.vv], [vmsgtu.vv, vmsltu.vv], [vmsge.vv, vmsle.vv], [vmsgeu.vv, vmsleu.vv],
             [vmfgt.vv, vmflt.vv], [vmfge.vv, vmfle.vv]]
    - syntax: "{v(vd)}, {v(vs2)}, {imm + 1}{VectorMask}"
      columns: [name, of]
      rows:
        - [vmslt.vi,  vmsle.vi]
        - [vmsge.vi,  vmsgt.vi]
        - [vmsltu.vi, vmsleu.vi, {require: =imm != -1}]
        - [vmsgeu.vi, vmsgtu.vi, {require: =imm != -1}]
    # No unsigned number is less than 0.
    - syntax: "{v(vd)}, {v(vs2)}, 0{VectorMask}"
      require: =vs1 == vs2
      columns: [name, of]
      rows: [[vmsltu.vi, vmsne.vv], [vmsgeu.vi, vmseq.vv]]
    - columns: [name, of]
      rows: [[vle1.v, vlm.v], [vse1.v, vsm.v], [vmandnot.mm, vmandn.mm], [vmornot.mm, vmorn.mm], [vpopc.m, vcpop.m],
             [vfredsum.vs, vfredusum.vs], [vfwredsum.vs, vfwredusum.vs]]
