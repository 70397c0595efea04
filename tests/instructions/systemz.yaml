doc: A few instructions of z/Architecture, which are big-endian and 2, 4 or 6 bytes long.
instruction_set:
  byte_order: big
  registers: {r: '=[f"%r{n}" for n in range(16)]'}
  layouts:
    RR: {bytes: 2, fields: {op: 15:8, r1: 7:4, r2: 3:0}}
    RI: {bytes: 4, fields: {op: [31:24, 19:16], r1: 23:20, imm: {bits: 15:0, signed: true}}}
    RIL:
      bytes: 2
      fields: {op: [15:8, 3:0], r1: 7:4}
      trailing: [{bytes: 4, fields: {imm: {bits: 31:0, signed: true}}}]
    RSY:
      bytes: 6
      fields: {op: [47:40, 7:0], r1: 39:36, r3: 35:32, b2: 31:28, d2: {bits: [15:8, 27:16], signed: true}}
  instructions:
    - columns: [name, layout, op, syntax]
      rows:
        - [lr,   RR,  0x18,   "{r(r1):w}, {r(r2)}"]
        - [ar,   RR,  0x1A,   "{r(r1):rw}, {r(r2)}"]
        - [ahi,  RI,  0xA7A,  "{r(r1):rw}, {imm}"]
        - [lgfi, RIL, 0xC01,  "{r(r1):w}, {imm}"]
        - [srag, RSY, 0xEB0A, "{r(r1):w}, {r(r3)}, {d2}{'({r(b2)})' if b2 else ''}"]
