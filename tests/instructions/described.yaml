# A set that says all that can be said of its operands, and in some places leaves it to be inferred.
instruction_set:
  features: {wide: Wide moves.}
  revisions: [{name: default, features: [wide]}, {name: narrow}]
  lengths: [{when: "=parcel[15:8] == 0xEE", bytes: 6}]
  parcel: 2
  registers:
    x: '=[f"x{n}" for n in range(8)]'
    w: {names: '=[f"w{n}" for n in range(8)]', part_of: x, bits: 31:0, clears: true}
    d: '=[f"d{n}" for n in range(4)]'
    s: {names: '=[f"s{n}" for n in range(8)]', part_of: d, bits: [31:0, 63:32]}
    v: {names: '=[f"v{n}" for n in range(8)]', parts: {.l: 15:0, .h: 31:16}, range: "v[{first}:{last}]"}
    flags: [flags]
  layouts:
    Pair:
      bytes: 2
      fields: {op: 15:8, negate: 7, dst: 6:4, src: 3:0}
      trailing: [{bytes: 4, fields: {literal: 31:0}}]
    Long: {bytes: 4, fields: {op: 15:8, spare: 7, dst: 6:4, mode: 3:2, count: 1:0, imm: 31:16}}
    Both: {bytes: 4, fields: {op: 15:8, second: 7, dst: 6:4, src: 2:0, dst2: 22:20, src2: 18:16}}
  operands:
    Source:
      fields: [code]
      args: [type]
      type: =type
      expected: a source
      rules:
        - {when: =code < 8, syntax: "{x(code[2:0])}"}
        - {when: =code == 8, syntax: "{constant(0x3F000000, '0.5')}"}
        - {when: =code == 9, syntax: "1"}
        - {when: =code == 10, syntax: "carry{flags(0, implicit=true)}"}
        - when: =code == 15
          syntax: "{literal:#x}"
          signed: =type == "i32"
          float: {bits: =16 if type == "f16" else 32, exponent: '={"f16": 5, "f32": 8}.get(type)'}
    Negated:
      args: [type]
      rules: [{when: =negate, syntax: "-({Source(src, type)})", applies: neg}, "{Source(src, type)}"]
    Signed:
      args: [type]
      rules: [{when: =negate, syntax: "neg({Source(src, type)})", applies: neg}, "{Source(src, type)}"]
    Short: {syntax: "{imm:#x}", signed: true, name: amount}
    Tiny: {syntax: "{count}", signed: true}
    Round:
      rules: [{when: =mode == 0, syntax: ""}, ", {['', 'up', 'down', 'zero'][mode]}"]
    Repeat:
      modifier: true
      rules: [{when: =count == 0, syntax: ""}, " repeat:{count}"]
    Counter:
      fields: [value]
      args: [word]
      modifier: true
      name: =word
      rules: [{when: =value == 3, syntax: ""}, " {word}({value})"]
    Second:
      rules:
        - {when: =second, syntax: left, operation: left}
        - {syntax: right, operation: right}
  instructions:
    - layout: Pair
      unshown: zero
      columns: [name, op, syntax]
      rows:
        - [fadd,  0x01, "{x(dst):rw}, {Signed('f32')}"]
        - [hadd,  0x02, "{x(dst):rw}, {Source(src, 'f16')}"]
        - [iadd,  0x03, "{x(dst):rw}, {Negated('i32')}"]
        - [uadd,  0x04, "{x(dst):rw}, {Source(src, 'u32')}"]
        - [movw,  0x05, "{w(dst):w}, {w(src[2:0])}", {needs: wide}]
        - [movs,  0x06, "{s(dst):w}, {d(src[1:0])}"]
        - [movh,  0x07, "{v(dst, suffix='.h'):w}, {v(src[2:0], suffix='.l')}"]
        - [index, 0x08, "{v(dst):w}", {writes: any v}]
        - [tied,  0x09, "{x(dst):w}, {x(dst)}, {x(src[2:0])}"]
        - [twice, 0x0A, "{Source(src, 'u32')}, {literal:#x}, {x(dst)}"]
        - [skip,  0x0B, "{src - 8}{target(src - 8, scale=2)}", {effects: branch, falls_through: false}]
        - [retz,  0x0C, "{x(dst)}", {effects: return, falls_through: true}]
        - [ret,   0x0D, "", {effects: return}]
        - [halt,  0x0E, "", {effects: exit}]
        - [sync,  0x0F, "", {effects: [barrier, trap]}]
    - layout: Long
      unshown: ignored
      columns: [name, op, syntax]
      rows:
        - [movk,  0x10, "{x(dst):w}, {Short}, {Tiny}"]
        - [load,  0x11, "{x(dst):w}, [{x(mode)}, #{signed(imm)}]{Repeat}", {effects: load}]
        - [store, 0x12, "{x(dst)}, {signed(imm)}({x(mode)}) now", {effects: store}]
        - [round, 0x13, "{x(dst):rw}{Round}{Repeat}"]
        - [get,   0x14, "{x(dst):w}, field({mode}, {count})"]
        - [wait,  0x15, "{imm}{Counter(mode, 'loads')}{Counter(count, 'stores')}"]
        - [sum,   0x16, "{x(dst):w}, {x(mode)}+{x(count)}"]
        - [runs,  0x17, "{v(dst, count + 1):w}{Repeat}"]
        - [jal,   0x18, "{x(dst):w}, {signed(imm)}{target(imm, scale=2, address_bits=32)}\
                         {effect('call' if dst else 'branch')}", {falls_through: =dst != 0}]
        - [go,    0x19, "{imm}{target(imm, scale=4, absolute=true)}", {effects: branch, require: =imm != 0}]
    - layout: Both
      columns: [name, op]
      rows: [[left, 0x20], [right, 0x21]]
      syntax: "{x(dst):w}, {x(src)} :: {Second} {x(dst2):w}, {x(src2)}"
