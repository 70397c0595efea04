# Add a row, and build again.
records:
  - class: Operation
    columns: [name, code, unit, syntax]
    rows:
      - [ADD,   0x01, ALU,    "{r(dst):rw}, {r(src)}"]
      - [SUB,   0x02, ALU,    "{r(dst):rw}, {r(src)}"]
      - [LOAD,  0x10, MEMORY, "{r(dst):w}, {offset}({r(src)})", {widths: [8, 16, 32, 64]}]
      - [STORE, 0x11, MEMORY, "{r(dst)}, {offset}({r(src)})",   {widths: [8, 16, 32, 64]}]
