# A set whose instructions have attributes, and tables of its user that are keyed by its enums.
package: toy
enums:
  Pipe: [ALU, MUL]
  Port: {flags: [P0, P1]}
classes:
  Timing: {fields: {mnemonic: Mnemonic, revision: Revision, cycles: u8, helped_by: optional<Feature>}}
records:
  - class: Timing
    columns: [mnemonic, revision, cycles, helped_by]
    rows: [[mul, small, 9, bits], [mul, big, 4, ~], [add, big, 1, ~]]
tables:
  Timings: {of: Timing, revision: revision, indices: {getTiming: {key: [mnemonic, revision]}}}
functions:
  NameLength: {args: {mnemonic: Mnemonic}, returns: u8, value: =len(mnemonic.name)}
instruction_set:
  export: [Instructions, InstructionForms, InstructionAliases, InstructionLayouts, OperandKinds,
           Registers, Features, Revisions]
  attributes:
    latency: {type: u8, default: 1}
    pipe: Pipe
    slow: {type: bool, value: =latency > 2}
    ports: {type: Port, default: [P0]}
    undoes: optional<Mnemonic>
    notes: {type: list<string>, default: []}
  features: {bits: Bit manipulation., crypto: Ciphers.}
  revisions:
    - {name: small}
    - {name: big, features: [crypto]}
    - {name: huge, like: big}
    - {name: vast, like: huge}
  registers: {r: '=[f"r{n}" for n in range(16)]'}
  layouts:
    Pair: {bytes: 2, fields: {op: 15:8, dst: 7:4, src: 3:0}}
  instructions:
    - layout: Pair
      syntax: "{r(dst):rw}, {r(src)}"
      columns: [name, op, pipe]
      rows:
        - [add, 1, ALU]
        - [mul, 2, MUL, {latency: 3, ports: [P0, P1], notes: ['a "b"']}]
        - [sub, 3, ALU, {undoes: add}]
        - [rot, 4, ALU, {needs: bits|crypto}]
  annotations:
    - {revisions: vast, name: mul, attributes: {latency: 1}}
    - {revisions: big, columns: [name, latency], rows: [[mul, 2]]}
