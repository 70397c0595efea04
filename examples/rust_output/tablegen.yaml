# An output in a language that tablegen does not know. From this folder:
#
#   tablegen build . -o generated && rustc main.rs && ./main mul
format: 1
package: calculator

enums:
  Unit: [Alu, Multiplier]

classes:
  Op:
    fields:
      opcode: u8
      unit: Unit
      commutes: {type: bool, default: false}
      summary: string

records:
  - class: Op
    columns: [name, opcode, unit, summary]
    rows:
      - [add, 0x01, Alu,        a + b, {commutes: true}]
      - [sub, 0x02, Alu,        a - b]
      - [mul, 0x10, Multiplier, the "low" half of a * b, {commutes: true}]

tables:
  Ops:
    of: Op
    row: Op
    indices:
      opByOpcode: {key: [opcode]}
      opByName: {key: [name]}

outputs:
  rust: {tables: [Ops], template: tables.rs.jinja, file: rust/calculator.rs}
