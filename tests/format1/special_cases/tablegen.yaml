# Layouts that extend others, and special cases. It must keep building, unchanged.
package: toy
layouts:
  Quadrant2: {fixed: {1:0: 2}, fields: {funct4: 15:12}}
  CR: {extends: Quadrant2, bytes: 2, fields: {rd: 11:7, rs2: 6:2}}
  Immediate: {extends: CR, bytes: 4, fields: {imm: 31:16}}
classes:
  Insn:
    fields:
      layout: {type: Layout, default: CR}
      fixed: "map<string, u16>"
      within: optional<Insn>
records:
  - class: Insn
    columns: [name, fixed, within]
    rows:
      - [c.mv,     {funct4: 8},                ~]
      - [c.jr,     {funct4: 8, rs2: 0},        c.mv]
      - [c.add,    {funct4: 9},                ~]
      - [c.jalr,   {funct4: 9, rs2: 0},        c.add]
      - [long,     {funct4: 9, rs2: 31},       c.add, {layout: Immediate}]
      - [longest,  {funct4: 8, rs2: 1, imm: 7}, c.mv, {layout: Immediate}]
  - {class: Insn, name: c.ebreak, set: {fixed: {funct4: 9, rs2: 0, rd: 0}, within: c.jalr}}
tables:
  Insns:
    of: Insn
    fields: [name]
    encoding: {name: Insn, layout: layout, fixed: fixed, special_case_of: within}
  Fewer:
    of: Insn
    fields: [name]
    filter: =name != "c.jalr"
    encoding: {name: Fewer, layout: layout, fixed: fixed, special_case_of: within}
outputs:
  toy: {tables: [Insns, Fewer]}
  plan: {template: plan.jinja, file: plan.txt}
