doc: A few instructions of the AVR. Each parcel is little-endian, and the first is the high one.
instruction_set:
  parcel: 2
  parcel_order: big
  registers: {r: '=[f"r{n}" for n in range(32)]'}
  layouts:
    Pair: {bytes: 2, fields: {op: 15:10, rd: 8:4, rr: [9, 3:0]}}
    Constant: {bytes: 2, fields: {op: 15:12, k: [11:8, 3:0], rd: 7:4}}
    Direct: {bytes: 4, fields: {op: [31:25, 19:16], rd: 24:20, k: 15:0}}
    Far: {bytes: 4, fields: {op: [31:25, 19:17], k: {bits: [24:20, 16:0], scale: 2}}}
  instructions:
    - columns: [name, layout, op, syntax]
      rows:
        - [sub,  Pair,     0x06,  "{r(rd):rw}, {r(rr)}"]
        - [ldi,  Constant, 0xE,   "{r(16 + rd):w}, {k}"]
        - [lds,  Direct,   0x480, "{r(rd):w}, {k}"]
        - [sts,  Direct,   0x490, "{k}, {r(rd)}"]
        - [call, Far,      0x257, "{k}{target(k, absolute=true)}"]
