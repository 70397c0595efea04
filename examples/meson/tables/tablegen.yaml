package: toy
include: [ops]
outputs:
  toy: {tables: [Ops], helpers: {c: [cycles.h.jinja]}}
