# How an intrinsic is written down, and how LLVM's view of it follows.

constants:
  # The types that a call chooses. `match<n>` repeats the n-th of them in a signature.
  OVERLOADS: [any, anyint, anyfloat, anyvector, anyptr]

classes:
  IntrinsicDeclaration:
    doc: >-
      A signature. A result or an operand is a type, then any `OperandAttribute`s: `i32 imm`.
    when: =since <= llvm <= until
    fields:
      since: {type: u8, default: 15, doc: The first release that has it.}
      until: {type: u8, default: 255, doc: The last release that has it.}
      clang: {type: bool, default: false, doc: Has a Clang builtin of its own name.}
      results: list<string>
      operands: list<string>
      effects: list<IntrinsicEffect>

  Intrinsic:
    doc: An intrinsic, named as in LLVM's `Intrinsic::ID`.
    extends: IntrinsicDeclaration
    enum: Intrinsic
    fields:
      Intr: {type: Intrinsic, value: =self}
      ir_name:
        type: string
        value: ="llvm." + name.replace("_", ".")
        doc: The name in IR, without type suffixes.
      builtin:
        type: optional<string>
        default: ="__builtin_" + name if clang else null
        doc: The Clang builtin that maps straight to it.
      ret: {type: list<string>, value: =bare_types(results)}
      params: {type: list<string>, value: =bare_types(operands)}
      properties:
        type: list<string>
        value: >-
          =sorted([property for effect in effects for property in effect.properties]
                  + operand_properties(zip(["ret"], results))
                  + operand_properties(enumerate(operands)))
      overloaded:
        type: bool
        value: =any([type in ret or type in params for type in OVERLOADS])
        doc: Its name in IR ends with the types of its overloads.
      RsrcArg: {type: optional<u8>, doc: The position of its buffer or image descriptor.}
      IsImage: {type: bool, default: false}

  IntrinsicGroup:
    doc: Intrinsics that differ in name alone. Each word of `each` takes the place of the `*`.
    extends: IntrinsicDeclaration
    fields:
      pattern: string
      each: list<string>

expand:
  intrinsic_groups:
    class: Intrinsic
    for:
      group: =IntrinsicGroup
      word: =group.each
    name: =group.pattern.replace("*", word)
    set:
      since: =group.since
      until: =group.until
      clang: =group.clang
      results: =group.results
      operands: =group.operands
      effects: =group.effects

functions:
  bare_types:
    args: [operands]
    value: =[operand.split()[0] if " " in operand else operand for operand in operands]

  operand_properties:
    doc: LLVM's spelling of the attributes in pairs of a position and an operand.
    args: [pairs]
    value: >-
      =[OperandAttribute[word].spelling.replace("*", str(position))
        for position, operand in pairs if " " in operand
        for word in operand.split()[1:] if OperandAttribute[word].since <= llvm]

  vector_type:
    args: [count, element]
    value: =element if count == 1 else f"v{count}{element}"
