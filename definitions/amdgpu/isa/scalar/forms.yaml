# A scalar instruction has one form, which its signature gives.

enums:
  MsbChange:
    doc: >-
      What becomes of `vgpr_msb`. It is `cleared` by an instruction that never goes on to the next:
      the ABI has it at 0 wherever a jump arrives.
    members: [kept, given, from_mode, cleared]

classes:
  ScalarSignature:
    doc: A format and its operands. The name lists their types, the result first.
    fields: {layout: string, syntax: string}
  ScalarOperation:
    extends: Operation
    fields:
      signature: ScalarSignature
      family: string
      msb: {type: MsbChange, default: kept}
      counter: {type: optional<string>, doc: "The counter that it waits for, after which its count is named."}

expand:
  # Those with a sign or a float. Each is named after the types of its result and its sources.
  typed_scalar_signatures:
    class: ScalarSignature
    for:
      types:
        - [i32, i32]
        - [i32, i64]
        - [i32, f32]
        - [b32, f32]
        - [f32, f32]
        - [f32, i32]
        - [f32, b32]
        - [f32, w16]
        - [w16, f32]
        - [w16, w16]
        - [i32, i32, i32]
        - [i32, i32, b32]
        - [i64, i64, b32]
        - [f32, f32, f32]
        - [v2f16, f32, f32]
    let: {result: '=f"{{ScalarAs({types[0]}):w}}"'}
    name: ="_".join(types)
    set:
      layout: ="SOP1" if len(types) == 2 else "SOP2"
      syntax: >-
        =f"{result}, {{ScalarSource(ssrc0, {types[1]})}}" if len(types) == 2
        else f"{result}, {{ScalarSources({types[1]}, {types[2]})}}"

records:
  # Half floats that LLVM takes as integers of 16 or 32 bits.
  - class: Type
    set: {dwords: 1, meant: f16, floats: =F32, is_float: false}
    columns: [name, bits, exponent]
    rows: [[s16, 16, null], [w16, 32, 8]]

  - class: ScalarSignature
    set: {layout: SOP1}
    columns: [name, syntax]
    rows:
      - [b32_b32,      "{Scalar(sdst):w}, {ScalarSource(ssrc0, b32)}"]
      - [b32_b64,      "{Scalar(sdst):w}, {ScalarSource(ssrc0, b64)}"]
      - [b64_b32,      "{Scalar(sdst, 2):w}, {ScalarSource(ssrc0, b32)}"]
      - [b64_b64,      "{Scalar(sdst, 2):w}, {ScalarSource(ssrc0, b64)}"]
      - [rw32_b32,     "{Scalar(sdst):rw}, {ScalarSource(ssrc0, b32)}"]
      - [rw64_b64,     "{Scalar(sdst, 2):rw}, {ScalarSource(ssrc0, b64)}"]
      - [rw64_b32,     "{Scalar(sdst, 2):rw}, {ScalarSource(ssrc0, b32)}"]
      - [b32_reg32,    "{Scalar(sdst):w}, {RegisterSource(ssrc0, 1)}"]
      - [b64_reg64,    "{Scalar(sdst, 2):w}, {RegisterSource(ssrc0, 2)}"]
      # What is written lies m0 registers further on, so the one that is named may stay as it is.
      - [base32_b32,   "{Scalar(sdst)}, {ScalarSource(ssrc0, b32)}"]
      - [base64_b64,   "{Scalar(sdst, 2)}, {ScalarSource(ssrc0, b64)}"]
      - [b64_none,     "{Scalar(sdst, 2):w}"]
      - [none_b32,     "{ScalarSource(ssrc0, b32)}"]
      - [none_b64,     "{ScalarSource(ssrc0, b64)}"]
      - [none_reg32,   "{RegisterSource(ssrc0, 1)}"]
      - [none_reg64,   "{RegisterSource(ssrc0, 2)}"]
      # The ABI keeps the return address in s[30:31].
      - [none_address, "{RegisterSource(ssrc0, 2)}{effect('return' if ssrc0 == 30 else null)}"]
      - [none_offset,  "{ScalarSource(ssrc0, i64)}{OffsetTarget}"]
      - [none_barrier, "{Barrier(ssrc0)}"]
      - [b32_barrier,  "{Scalar(sdst):w}, {Barrier(ssrc0)}"]
      - [b32_message,  "{Scalar(sdst):w}, {Message(ssrc0, ssrc0)}"]
      - [b64_message,  "{Scalar(sdst, 2):w}, {Message(ssrc0, ssrc0)}"]

  - class: ScalarSignature
    set: {layout: SOP2}
    columns: [name, syntax]
    rows:
      - [b32_b32_b32,   "{Scalar(sdst):w}, {ScalarSources(b32, b32)}"]
      - [b32_f16_f16,   "{ScalarAs(f16):w}, {ScalarSources(f16, f16)}"]
      - [b64_b32_b32,   "{Scalar(sdst, 2):w}, {ScalarSources(b32, b32)}"]
      - [b64_b64_b32,   "{Scalar(sdst, 2):w}, {ScalarSources(b64, b32)}"]
      - [b64_b64_b64,   "{Scalar(sdst, 2):w}, {ScalarSources(b64, b64)}"]
      - [rw32_b32_b32,  "{Scalar(sdst):rw}, {ScalarSources(b32, b32)}"]
      - [rw32_f16_f16,  "{ScalarAs(f16):rw}, {ScalarSources(f16, f16)}"]
      - [b32_b32_b32_k, "{Scalar(sdst):w}, {ScalarSources(b32, b32)}, {Constant(k32)}"]
      - [b32_b32_k_b32, "{Scalar(sdst):w}, {ScalarSource(ssrc0, b32)}, {Constant(k32)},
                         {ScalarSource(ssrc1, b32)}"]
      - [rwf32_f32_f32, "{ScalarAs(f32):rw}, {ScalarSources(f32, f32)}"]
      - [f32_f32_f32_k, "{ScalarAs(f32):w}, {ScalarSources(f32, f32)}, {Constant(k32)}"]
      - [f32_f32_k_f32, "{ScalarAs(f32):w}, {ScalarSource(ssrc0, f32)}, {Constant(k32)},
                         {ScalarSource(ssrc1, f32)}"]
      - [none_b64_b32,  "{ScalarSources(b64, b32)}"]
      - [none_b64_b64,  "{ScalarSource(ssrc0, b64, false)}, {ScalarSource(ssrc1, b64, false)}"]

  - class: ScalarSignature
    set: {layout: SOPC}
    columns: [name, syntax]
    rows:
      - [scc_b16_b16,    "{ScalarSources(b16, b16)}"]
      - [scc_b32_b32,    "{ScalarSources(b32, b32)}"]
      - [scc_i32_i32,    "{ScalarSources(i32, i32)}"]
      - [scc_f16_f16,    "{ScalarSources(s16, s16)}"]
      - [scc_f32_f32,    "{ScalarSources(f32, f32)}"]
      - [scc_b64_b32,    "{ScalarSources(b64, b32)}"]
      - [scc_b64_b64,    "{ScalarSources(b64, b64)}"]
      - [none_b32_index, "{ScalarSource(ssrc0, b32)}, {IndexMode(ssrc1)}"]

  - class: ScalarSignature
    set: {layout: SOPK}
    columns: [name, syntax]
    rows:
      - [b32_i16,          "{ScalarAs(i32):w}, {SignedSimm16}"]
      - [rw32_i16,         "{ScalarAs(i32):rw}, {SignedSimm16}"]
      - [none_reg32_i16,   "{ScalarAs(i32)}, {SignedSimm16}"]
      - [none_reg32_u16,   "{Scalar(sdst)}, {simm16:#x}"]
      - [none_reg32_count, "{CountRegister(sdst)}, {CounterValue(each.counter)}"]
      - [b64_label,        "{Scalar(sdst, 2):w}, {Label}"]
      - [none_reg32_label, "{Scalar(sdst)}, {Label}"]
      - [rw32_label,       "{Scalar(sdst):rw}, {Label}"]
      - [none_reg64_label, "{Scalar(sdst, 2)}, {Label}"]
      - [b32_hwreg,        "{Scalar(sdst):w}, {HardwareRegister}{HardwareReads}"]
      - [hwreg_reg32,      "{HardwareRegister}, {Scalar(sdst)}{HardwareWrites}"]
      - [hwreg_k,          "{HardwareRegister}, {HardwareValue}{HardwareWrites}"]
      - [version,          "{Version}"]

  - class: ScalarSignature
    set: {layout: SOPP}
    columns: [name, syntax]
    rows:
      - [none,     "{'' if simm16 == 0 else null}"]
      - [number,   "{SmallImmediate}"]
      - [i16,      "{Immediate}"]
      - [count,    "{CounterValue(each.counter)}"]
      - [counts,   "{Immediate}{CounterWithin(simm16[13:8], each.counter)}{CounterWithin(simm16[5:0], 'dscnt')}"]
      - [barrier,  "{BarrierNumber}"]
      - [exit,     "{ExitCode}"]
      - [label,    "{Label}"]
      - [counters, "{WaitCounts}"]
      - [depctr,   "{Dependencies}"]
      - [delay,    "{Delay}"]
      - [message,  "{SentMessage}"]
      - [index,    "{IndexMode(simm16)}"]

instruction_set:
  features:
    setreg-vgpr-msb-fixup:
      doc: Writing a constant to any part of MODE also sets the banks of the vector registers.
      revisions: [gfx1250]

  layouts:
    SOP1:
      extends: WithLiteral
      bytes: 4
      fixed: {31:23: 0b101111101}
      fields: {sdst: 22:16, op: 15:8, ssrc0: 7:0}
    SOP2:
      extends: WithLiteral
      bytes: 4
      fixed: {31:30: 0b10}
      fields: {op: 29:23, sdst: 22:16, ssrc1: 15:8, ssrc0: 7:0}
    SOPC:
      extends: WithLiteral
      bytes: 4
      fixed: {31:23: 0b101111110}
      fields: {op: 22:16, ssrc1: 15:8, ssrc0: 7:0}
    SOPK:
      bytes: 4
      fixed: {31:28: 0b1011}
      fields: {op: 27:23, sdst: 22:16, simm16: 15:0}
      trailing: [{bytes: 4, fields: {literal: 31:0}}]
    SOPP: {bytes: 4, fixed: {31:23: 0b101111111}, fields: {op: 22:16, simm16: 15:0}}

  operands:
    ScalarAs: {args: [type], type: =type.meant, syntax: "{Scalar(sdst, type.dwords)}"}
    ScalarSources:
      args: [first, second]
      syntax: "{ScalarSource(ssrc0, first)}, {ScalarSource(ssrc1, second)}"

    RegisterSource:
      doc: A source that cannot be a constant.
      fields: [code]
      args: [dwords]
      rules:
        - {when: =code < 128, syntax: "{Scalar(code[6:0], dwords)}"}
        - {when: =dwords == 1 and not 235 <= code <= 238, syntax: "{SpecialSource(code, 1)}"}
        - {syntax: "{SpecialSource(code, dwords)}", parse: false}

    Immediate: {rules: [{syntax: "{simm16:#x}", accept: ["{signed(simm16)}"]}]}
    SignedSimm16: {syntax: "{Immediate}", type: i16, signed: true}
    CounterValue: {args: [counter], name: =counter, syntax: "{Immediate}"}
    SmallImmediate:
      rules:
        - {when: =simm16 in range(65), syntax: "{simm16}"}
        - "{Immediate}"

    NextMsb:
      args: [change]
      rules:
        - {when: =change == given, syntax: "{simm16[7:0]}"}
        - {when: =change == cleared, syntax: "{0}"}
        # Whichever bits of MODE are named, these are written too. There the result's come first.
        - when: "=change == from_mode and has_setreg_vgpr_msb_fixup and simm16[5:0] == 1"
          syntax: "{literal[13:12, 19:14]}"

  instructions:
    - for: {each: =ScalarOperation}
      from: =each
      when: =each[base] is not null
      other_names: =names_on(each, lineage)[:-1]
      signature: =each.signature.name
      layout: =each.signature.layout
      fixed: {op: "=each[base]"}
      syntax: =each.signature.syntax
      unshown: ignored
      sets_context: {vgpr_msb: =NextMsb(each.msb) if since_gfx1250 else null}
