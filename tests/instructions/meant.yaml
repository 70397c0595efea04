# A set whose instructions get their docs in every way.
package: toy
instruction_set:
  export: [Instructions]
  bases: {v1: , v2: v1}
  revisions:
    - {name: ant, base: v1}
    - {name: bee, base: v2}
    - {name: cow, base: v2}
    - {name: doe, like: cow}
  layouts:
    Short: {bytes: 1, fixed: {7: 0}, fields: {op: 6:0}}
    Long: {bytes: 2, fixed: {7: 1}, fields: {op: 6:0, imm: 15:8}}
  instructions:
    - layout: Short
      columns: [name, op]
      rows:
        - [add, 1]
        - [sub, 2, {doc: Takes away.}]
        - [cvt8, 3, {doc: Changes a type.}]
        - [cvt16, 4, {when: =since_v2}]
        - [idle, 5]
        - [halt, 6]
    - {name: add, layout: Long, fixed: {op: 1}, syntax: "{imm}", doc: Adds.}
    - {name: sub, layout: Long, fixed: {op: 2}, syntax: "{imm}", doc: Takes a constant away.}
  annotations:
    - {name: cvt8, revisions: cow, doc: Converts an FP8 value in the OCP format to a float.}
    - for: {bits: [8, 16, 32]}
      when: =name in Mnemonic
      name: =f"cvt{bits}"
      doc: =f"Converts an FP{bits} value to a float."
    - {columns: [name, doc], rows: [[sub, ~]]}
    - {name: halt, when: =base == "v1", doc: Stops.}
