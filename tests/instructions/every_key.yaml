# What test_every_key.py changes, one key at a time.
classes: {Op: {fields: {}}}
records: [{class: Op, columns: [name], rows: [[first], [second]]}]
instruction_set:
  name: keys
  bases: {v1: {}, v2: {extends: v1}, v3: {}}
  features: {f: {}, g: {}, k: {implies: g}}
  revisions:
    - {name: ant, base: v1, features: [f]}
    - {name: bee, base: v2}
    - for: {n: [1]}
      let: {tag: =str(n)}
      base: v3
      columns: [name, number]
      rows: [['="cat" + tag', =5 + n]]
  registers:
    r: {names: '=[f"r{n}" for n in range(17)]', range: "r{first}:r{last}", bank: 4}
    q: {names: [q0, q1], parts: {.h: 7:4}}
    d: [d0, d1]
    h: {names: [h0, h1], part_of: q, bits: 3:0}
  context: {page: {width: 1}}
  lengths: [{when: "=parcel[0]", bytes: 4}]
  layouts:
    Plain: {bytes: 2, fields: {op: 15:9, a: 7:4, b: 3:0}, fixed: {8: 0}}
    Marked: {fixed: {8: 1}}
    Main:
      extends: Plain
      banks: {a: =page}
      fields: {b: {bits: 3:0}}
      trailing: [{bytes: 2, when: =a == 15, fields: {more: {bits: 7:0}}, fixed: {15:8: 0}}]
      since:
        v2:
          fields: {b: {bits: 3:0}}
          trailing: [{bytes: 2, when: =a == 14, fields: {more: {bits: 7:0}}, fixed: {15:8: 0}}]
  operands:
    Source:
      fields: [code]
      args: [word]
      defaults: {word: x}
      let: {low: =code < 8}
      rules:
        - {when: =low, syntax: " {r(code, 2)}"}
        - {syntax: " {word}{code}"}
    Short: {syntax: "{a}"}
    Whole: {syntax: "{a}", float: {bits: 8, exponent: 3}}
    Ruled: {rules: [{syntax: "{b}", float: {bits: 8, exponent: 3}}]}
    Named: {syntax: one}
    Either: {syntax: this, accept: that}
    Picked: {rules: [{syntax: this, accept: that}]}
    Listed: {fields: [n], rules: [{names: {1: one}}, '{n}']}
    Chosen: {rules: [{syntax: two}]}
  instructions:
    - {name: main, layout: Main, fixed: {op: 1}, syntax: "{r(a)}, {b}{', {more}' if more >= -999 else ''}"}
    - {name: add, layout: Plain, fixed: {op: 2}, syntax: "{Short},{Source(b)}"}
    - {name: part, layout: Plain, fixed: {op: 3}, syntax: "{r(a)}", unshown: zero}
    - for: {n: [0]}
      let: {first: 4}
      layout: Plain
      fixed: {op: =first + n + step}
      syntax: "{a}, {b}"
      columns: [name, step]
      rows: [[many, 0]]
    - {from: =Op.first, layout: Plain, fixed: {op: 8}, syntax: "{a}, {Listed(b)}"}
    - {name: same, layout: Plain, fixed: {op: 10, a: 0}, syntax: "{b}", weak: true}
    - {name: same, layout: Plain, fixed: {op: 10}, syntax: "{a}, {b}"}
    - name: more
      layout: Plain
      fixed: {op: 11}
      syntax: "{Whole}, {Ruled}, {h(1):w}, {q(0, suffix='.h')}, {Named} {Chosen}"
    - name: kept
      layout: Plain
      fixed: {op: 12}
      syntax: "{r(a):w}, {r(b)}, {Either}, {Picked}"
      reads: d0
      obeys: [few, apart, alike, many]
  restrictions:
    - {name: few, at_most: 1, message: few}
    - {name: apart, apart: true, message: apart}
    - {name: alike, all_or_none: true, message: alike}
    - {name: many, at_most: 2, message: many}
    - {for: {n: [1]}, let: {first: 1}, message: many, columns: [name, at_most], rows: [[many, =first + n]]}
  symbols:
    - {name: A, value: 1}
    - {for: {n: [1]}, let: {first: 1}, columns: [name, value], rows: [[B, =first + n]]}
  operators:
    - {name: f, args: x, value: "1"}
    - {for: {n: [1]}, let: {first: 1}, args: x, columns: [name, value], rows: [[g, "{first} + {n}"]]}
  macros:
    - {name: m}
    - {for: {n: [1]}, let: {first: 1}, columns: [name, lines], rows: [[n, "many {first}, {n}"]]}
  attributes: {cost: {type: u8, default: 1}, twice: {type: u16, value: =2 * cost}}
  annotations:
    - {name: main, attributes: {cost: 3}}
    - {for: {n: [1]}, let: {first: 3}, columns: [name, cost], rows: [[many, =first + n]]}
  aliases:
    - {name: neg, of: many, fixed: {b: 1}, syntax: "{a}"}
    - for: {n: [2]}
      let: {first: 1}
      of: many
      fixed: {b: =first + n + step}
      syntax: "{a}"
      columns: [name, step]
      rows: [[inc, 0]]
