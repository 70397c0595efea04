# Compares. `v_cmp` writes a mask of lanes, and `v_cmpx` writes `exec`: as well before GFX10, and instead from then on.

constants:
  # What each condition tests. For floats, an `n` before one negates it, so that a NaN meets it.
  VECTOR_DOC_RELATIONS:
    lt: less than
    le: less than or equal to
    eq: equal to
    ge: greater than or equal to
    gt: greater than
    ne: not equal to
    lg: less or greater than

functions:
  vector_doc_mask:
    args: [x, since_gfx10]
    value: ="the result mask" if not x else "exec alone" if since_gfx10 else "both exec and the result mask"

instruction_set:
  annotations:
    - <<: &by_op
        when: =op in Operation and Operation[op][base] is not null
        name: =names_on(Operation[op], lineage)[-1]
      for: {x: ["", x], type: =types, condition: =conditions}
      let:
        op: =f"v_cmp{x}_{'n' if negated else ''}{condition}_{type}"
        test: =f"src0 is {'not ' if negated else ''}{VECTOR_DOC_RELATIONS[condition]} src1"
      doc: >-
        =f"Compares two {VECTOR_DOC_MANY[type]}, and sets each active lane's bit of {vector_doc_mask(x, since_gfx10)} "
        + f"to whether {test}{nan}."
      columns: [types, conditions, negated, nan]
      rows:
        - [&integers [i16, u16, i32, u32, i64, u64], [lt, le, eq, ge, gt, ne], false, ""]
        - [&floats [f16, f32, f64],                  [lt, le, eq, ge, gt, lg], false, "; a NaN gives false"]
        - [*floats,                                  [lt, le, eq, ge, gt, lg], true,  "; a NaN gives true"]

    - <<: *by_op
      for: {x: ["", x], type: =types}
      let: {op: '=f"v_cmp{x}_{condition}_{type}"'}
      doc: >-
        =f"Compares two {VECTOR_DOC_MANY[type]}, and sets each active lane's bit of {vector_doc_mask(x, since_gfx10)} "
        + f"to {answer}."
      columns: [types, condition, answer]
      rows:
        - [*floats,   o,   whether neither is a NaN (ordered)]
        - [*floats,   u,   whether either is a NaN (unordered)]
        - [*floats,   f,   &never "0 (false), whatever they are"]
        - [*integers, f,   *never]
        - [*floats,   tru, &always "1 (true), whatever they are"]
        - [*integers, t,   *always]

    - <<: *by_op
      for: {x: ["", x], type: *floats}
      let: {op: '=f"v_cmp{x}_class_{type}"'}
      doc: >-
        =f"Compares the class of {VECTOR_DOC_ONE[type]} with a set of classes, and sets each active lane's bit of "
        + f"{vector_doc_mask(x, since_gfx10)} to whether src1 has the bit for the class of src0: from bit 0, signaling "
        + "NaN, quiet NaN, -infinity, -normal, -denormal, -0, +0, +denormal, +normal and +infinity."
