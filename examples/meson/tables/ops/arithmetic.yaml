records:
  - class: Op
    columns: [name, cycles]
    rows:
      - [add, 1]
      - [mul, 3]
