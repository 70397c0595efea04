# An output in a language that tablegen does not know. From this folder:
#
#   tablegen build . -o generated && rustc main.rs && ./main mul x0121
format: 1
package: calculator

enums:
  Unit: [Alu, Multiplier]

layouts:
  Short: {bytes: 2, fields: {opcode: 7:0, a: 11:8, b: 15:12}}
  Long:
    extends: Short
    bytes: 4
    fields: {b: {bits: "31:24, 15:12", signed: true, scale: 2}}

classes:
  Op:
    fields:
      opcode: u8
      unit: Unit
      commutes: {type: bool, default: false}
      summary: string
      layout: {type: Layout, default: Short}
      fixed: {type: "map<string, u8>", default: '={"opcode": opcode}'}
      within: optional<Op>

records:
  - class: Op
    columns: [name, opcode, unit, summary]
    rows:
      - [add,  0x01, Alu,        a + b, {commutes: true}]
      - [sub,  0x02, Alu,        a - b]
      - [mul,  0x10, Multiplier, the "low" half of a * b, {commutes: true}]
      - [addi, 0x20, Alu,        a + the even number b, {layout: Long}]
      - [neg,  0x02, Alu,        0 - b, {fixed: {opcode: 0x02, a: 0}, within: sub}]

tables:
  Ops:
    of: Op
    row: Op
    fields: [name, opcode, unit, commutes, summary]
    order: declared
    indices:
      opByOpcode: {key: [opcode], match: first}
      opByName: {key: [name]}
    encoding: {name: Op, layout: layout, fixed: fixed, special_case_of: within}

outputs:
  rust: {tables: [Ops], template: tables.rs.jinja, file: rust/calculator.rs}
