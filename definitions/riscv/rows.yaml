# The rows of the table `Instructions`. No instruction is stated here: a row is a record of
# `Instruction`, or else a form of the instruction set.

constants:
  RISCV_STATED: '=[f"{each.xlen}_{each.mnemonic}".lower() for each in Instruction]'
  RISCV_FORMS: >-
    =[form for form in InstructionSetForms if form.base in Xlen and form.layout in Layout
      and all([0 <= value < 0x10000 for value in form.fixed.values()])]
  RISCV_KEYS: '=[f"{form.base}_{form.name}{form.suffix}".lower() for form in RISCV_FORMS]'

classes:
  RiscvRow:
    fields:
      xlen: Xlen
      mnemonic: string
      operation: {type: string, doc: The mnemonic without `aq` and `rl`.}
      extension: Extension
      layout: Layout
      fixed: {type: "map<string, u16>", doc: The bit fields that are not operands.}
      base: optional<string>

expand:
  riscv_rows_of_records:
    class: RiscvRow
    for: {each: =Instruction}
    name: =each.name
    set: {xlen: =each.xlen, mnemonic: =each.mnemonic, operation: =each.operation, extension: =each.extension,
          layout: =each.layout, fixed: =each.fixed}

  riscv_rows_of_forms:
    class: RiscvRow
    # Of several forms with one mnemonic, the first is listed.
    for: {key: =unique(RISCV_KEYS)}
    when: =key not in RISCV_STATED
    let: {form: "=RISCV_FORMS[RISCV_KEYS.index(key)]"}
    set: {xlen: =form.base, mnemonic: =form.name + form.suffix, operation: =form.name,
          extension: =form.attributes.extension, layout: =form.layout, fixed: =form.fixed, base: =form.base}
