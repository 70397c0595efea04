# `li`, which loads any constant. Of the ways that fit a value, the one with the fewest instructions is taken,
# and of those the first. In this order they give the sequences of llvm-mc 22.1.8. Expressions here are the
# assembler's: `>>` brings in zeros, `&` binds more tightly than `+`, and what is true is -1.

instruction_set:
  operators:
    - columns: [name, args, value]
      rows:
        - ["%fits",    [x, bits],  "(x + (1 << (bits - 1))) >> bits == 0"]
        - ["%word",    [x],        "((x + 0x80000000) & 0xFFFFFFFF) - 0x80000000"]
        - ["%zeros",   [x],        "%width(~x & (x - 1))"]                      # Those below its lowest 1.
        - ["%odd",     [x],        "(x ^ (x < 0)) >> (%zeros(x) & 63) ^ (x < 0)"]   # It without those zeros.
        - ["%rotated", [x, count], "x << count | x >> 1 >> (63 - count)"]

  macros:
    # `li.plain` always works: it loads the upper bits, and then adds 12 more at a time.
    - name: li.plain
      syntax: &value "{rd}, {value:number}"
      with: {low: "%lo(value)", upper: value - low}
      columns: [if, lines]
      rows:
        - ["!upper",                               "addi {rd}, zero, {value}"]
        - [["%odd(value) == 1 || value == 1 << 63", "value == 0x800 || !%fits(value, 32)"],
           "bseti {rd}, zero, {%zeros(value)}", {needs: zbs}]
        - ["%fits(value, 32) && !low",             &lui "lui {rd}, {%hi(value)}"]
        - ["%fits(value, 32) && %fits(upper, 32)", [*lui, &add "addi {rd}, {rd}, {low}"]]
        - ["%fits(value, 32)",                     [*lui, '=("addiw" if since_rv64 else "addi") + " {rd}, {rd}, {low}"']]
        - ["!%fits(value, 32) && !low",            "li.upper {rd}, {value}"]
        - ["!%fits(value, 32) && low",             ["li.upper {rd}, {upper}", *add]]

    # The same for a value that ends in 12 zeros or more. `lui` can bring 12 of those itself.
    - name: li.upper
      syntax: *value
      with: {odd: "%odd(value)", count: "%zeros(value)"}
      columns: [if, lines]
      rows:
        - ["%fits(value, 32)",  *lui]
        - ["odd >> 31 == 1",    ["li.plain {rd}, {%word(odd)}", "slli.uw {rd}, {rd}, {count}"], {needs: zba}]
        - ["1",                 &shifted ["li.plain {rd}, {odd}", "slli {rd}, {rd}, {count}"]]
        - ["%fits(odd, 20)",    ["lui {rd}, {odd & 0xFFFFF}", "slli {rd}, {rd}, {count - 12}"]]
        - ["odd >> 20 == 0 && count > 12", ["lui {rd}, {odd}", "slli.uw {rd}, {rd}, {count - 12}"], {needs: zba}]

    # As `li.plain`, but with one `bseti` where that would start by shifting a 1.
    - name: li.folded
      syntax: *value
      with: {odd: "%odd(value)", count: "%zeros(value)", low: "%lo(value)"}
      columns: [if, lines]
      rows:
        - ["1",                         "li.plain {rd}, {value}"]
        - ["!%fits(value, 32) && low && value - low != 1 << 63", ["li.folded {rd}, {value - low}", *add]]
        - ["!%fits(value, 32) && !low", ["li.folded {rd}, {odd}", "slli {rd}, {rd}, {count}"]]

    # A positive value, shifted down from the top. What is shifted out may be ones or zeros.
    - name: li.down
      syntax: *value
      with: {count: 64 - %width(value)}
      columns: [if, lines]
      rows:
        - ["1",         ["li.plain {rd}, {~(~value << count)}", &down "srli {rd}, {rd}, {count}"]]
        - ["1",         ["li.plain {rd}, {value << count}", *down]]
        - [count == 32, ["li.plain {rd}, {%word(value)}", "zext.w {rd}, {rd}"], {needs: zba}]

    # Sets or clears each bit of a mask, from the lowest.
    - for: {change: [bseti, bclri]}
      name: =f"li.{change}"
      syntax: "{rd}, {from}, {mask:number}"
      columns: [if, lines]
      rows:
        - ["!mask", []]
        - [mask,    ["{change} {rd}, {from}, {%zeros(mask)}", "li.{change} {rd}, {rd}, {mask & (mask - 1)}"]]

    - name: li
      when: =since_rv32
      syntax: *value
      if: "%fits(value, 32) || value >> 32 == 0"
      lines: "li.short {rd}, {%word(value)}"
    - {name: li, when: =since_rv64, syntax: *value, lines: "li.short {rd}, {value}"}

    - name: li.short
      syntax: *value
      with: {odd: "%odd(value)", count: "%zeros(value)", low: (value & 0xFFF) - 0x800}
      columns: [if, lines]
      rows:
        # Both of these two can be compressed.
        - ["0 < count && count < 12 && %fits(odd, 6)", *shifted]
        - ["1",                                        "li.plain {rd}, {value}"]
        - ["0 < count && count < 12",                  *shifted]
        # Rounding the low bits up can leave more zeros.
        - ["value & 0xFFF && value & 0x1800 == 0x1000", ["li.plain {rd}, {value - low}", *add]]

    - name: li
      when: =since_rv64
      syntax: *value
      if: "!%fits(value, 32)"
      with: {low: value & 0x7FFFFFFF}
      columns: [if, lines, needs]
      rows:
        - [value > 0, "li.down {rd}, {value}", ~]
        - [value < 0, ["li.down {rd}, {~value}", "not {rd}, {rd}"], ~]
        - [value >> 32 == value & 0xFFFFFFFF, ["li.plain {rd}, {%word(value)}", "pack {rd}, {rd}, {rd}"], zbkb]
        - ["!low",    "li.bseti {rd}, zero, {value}", zbs]
        - [low,       ["li.plain {rd}, {low}", "li.bseti {rd}, {rd}, {value - low}"], zbs]
        - ["1",       "li.folded {rd}, {value}", zbs]
        - ["1",       ["li.plain {rd}, {low - 0x80000000}", "li.bclri {rd}, {rd}, {~value >> 31 << 31}"], zbs]

    # Multiples of 3, 5 and 9, perhaps with 12 more bits.
    - name: li
      when: =since_rv64
      for: {power: [1, 2, 3]}
      let: {factor: =2**power + 1}
      syntax: *value
      needs: zba
      with: {low: "%lo(value)", upper: value - low}
      columns: [if, lines]
      rows:
        - ["!(value % {factor}) && %fits(value / {factor}, 32)",
           ["li.plain {rd}, {value / {factor}}", &times "sh{power}add {rd}, {rd}, {rd}"]]
        - ["!(upper % {factor}) && %fits(upper / {factor}, 32)",
           ["li.plain {rd}, {upper / {factor}}", *times, *add]]

    # A run of more than 52 ones, which may go round the end, is a small negative number that is rotated.
    - name: li
      when: =since_rv64
      for: {start: [0, 32]}
      syntax: *value
      needs: zbb
      with: {count: "(64 - {start} - %zeros(~%rotated(value, {start}))) & 63", small: "%rotated(value, count)"}
      if: "%fits(small, 12)"
      lines: ["addi {rd}, zero, {small}", "rori {rd}, {rd}, {count}"]
