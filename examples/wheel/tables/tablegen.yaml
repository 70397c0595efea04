package: toy
include: [ops]
outputs:
  toy: {tables: [Ops], helpers: {python: [cycles.py.jinja]}}
