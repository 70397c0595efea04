# Messages from a wave to the rest of the chip.

records:
  - class: ScalarOperation
    set: {family: Wave control}
    columns: [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [s_sendmsg,         message,     0x10, 0x10, 0x10, 0x36, 0x36, {reads: [exec, m0]}]
      - [s_sendmsghalt,     message,     0x11, 0x11, 0x11, 0x37, 0x37, {reads: [exec, m0]}]
      - [s_sendmsg_rtn_b32, b32_message, null, null, null, 0x4C, 0x4C]
      - [s_sendmsg_rtn_b64, b64_message, null, null, null, 0x4D, 0x4D]

constants:
  # By base, the numbers that get a name there, or lose it. The names go without their prefix MSG_.
  MESSAGES:
    gfx8: {1: INTERRUPT, 2: GS, 3: GS_DONE, 4: SAVEWAVE, 15: SYSMSG}
    gfx9: {5: STALL_WAVE_GEN, 6: HALT_WAVES, 7: ORDERED_PS_DONE, 8: EARLY_PRIM_DEALLOC, 9: GS_ALLOC_REQ,
           10: GET_DOORBELL}
    gfx10: {11: GET_DDID}
    gfx11: {2: HS_TESSFACTOR, 3: DEALLOC_VGPRS, 4: null, 7: null, 8: null, 10: null, 11: null, 15: null,
            128: RTN_GET_DOORBELL, 129: RTN_GET_DDID, 130: RTN_GET_TMA, 131: RTN_GET_REALTIME,
            132: RTN_SAVE_WAVE, 133: RTN_GET_TBA, 134: RTN_GET_TBA_TO_PC}
    gfx12: {5: null, 6: null, 135: RTN_GET_SE_AID_ID}
    gfx1250: {10: SAVEWAVE_HAS_TDM, 136: RTN_GET_CLUSTER_BARRIER_STATE}
  GS_OPERATIONS: {0: GS_OP_NOP, 1: GS_OP_CUT, 2: GS_OP_EMIT, 3: GS_OP_EMIT_CUT}
  # By message, the operations of those that need one.
  MESSAGE_OPERATIONS:
    GS: '={op: name for op, name in GS_OPERATIONS.items() if op}'
    GS_DONE: =GS_OPERATIONS
    SYSMSG:
      {1: SYSMSG_OP_ECC_ERR_INTERRUPT, 2: SYSMSG_OP_REG_RD, 3: SYSMSG_OP_HOST_TRAP_ACK, 4: SYSMSG_OP_TTRACE_PC}

functions:
  name_of_number:
    args: [changes, lineage, number]
    value: =[null, *[changes[b][number] for b in lineage if number in changes.get(b, {})]][-1]
  message_words:
    doc: The name of a message and of its operation, and its stream. It is null if they do not go together.
    args: [lineage, id, op, stream]
    let: {message: "=name_of_number(MESSAGES, lineage, id)", operation: "=MESSAGE_OPERATIONS[message].get(op)"}
    rules:
      - {when: =message is null, value: null}
      - {when: =message not in MESSAGE_OPERATIONS, value: "=null if op or stream else [message]"}
      - {when: =operation is null or operation == "SYSMSG_OP_HOST_TRAP_ACK" and "gfx9" in lineage, value: null}
      - {when: =message != "SYSMSG" and op != 0, value: "=[message, operation, stream]"}
      - {value: "=null if stream else [message, operation]"}

instruction_set:
  operands:
    SentMessage:
      rules:
        - {when: =since_gfx11, syntax: "{Message(simm16, simm16[7:0], spare=simm16[15:8])}"}
        - "{Message(simm16, simm16[3:0], simm16[6:4], simm16[9:8], simm16[15:10, 7])}"
    Message:
      doc: Names if it has them, else the numbers of its parts, else the `whole` as one number.
      fields: [whole, id, op, stream, spare]
      defaults: {op: 0, stream: 0, spare: 0}
      name: message
      let: {named: "=message_words(lineage, id, op, stream) is not null"}
      rules:
        - when: =spare == 0 and named
          syntax: &names "sendmsg({MessageNames(id, op, stream)})"
          accept: [&numbers "sendmsg({MessageNumbers(id, op, stream)})", "{whole}"]
        - {when: =spare == 0, syntax: *numbers, accept: ["{whole}"]}
        - {when: =named, syntax: *names, parse: false, accept: ["{whole}"]}
        - "{whole}"
    MessageNames:
      fields: [id, op, stream]
      let: {words: "=message_words(lineage, id, op, stream)"}
      rules:
        - {when: =words is null, syntax: null}
        - {when: =len(words) == 1, syntax: "MSG_{words[0]}"}
        - {when: =len(words) == 2, syntax: &two "{constant(id, 'MSG_' + words[0])}, {constant(op, words[1])}"}
        - when: =stream == 0
          syntax: &three "{constant(id, 'MSG_' + words[0])}, {constant(op, words[1])}, {stream}"
          accept: [*two]
        - *three
    MessageNumbers:
      fields: [id, op, stream]
      rules:
        - {when: =op == 0 and stream == 0, syntax: "{id}, 0, 0", accept: ["{id}, 0", "{id}"]}
        - {when: =stream == 0, syntax: "{id}, {op}, 0", accept: ["{id}, {op}"]}
        - "{id}, {op}, {stream}"
