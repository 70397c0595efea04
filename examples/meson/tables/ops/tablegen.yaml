include: [arithmetic.yaml]
classes:
  Op: {fields: {cycles: u8}}
tables:
  Ops: {of: Op, row: OpInfo, indices: {findOp: {key: [name]}}}
