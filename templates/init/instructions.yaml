# Add a row, and build again.
records:
  - class: Operation
    columns: [name, code, unit]
    rows:
      - [ADD,   0x01, ALU]
      - [SUB,   0x02, ALU]
      - [LOAD,  0x10, MEMORY, {widths: [8, 16, 32, 64]}]
      - [STORE, 0x11, MEMORY, {widths: [8, 16, 32, 64]}]
