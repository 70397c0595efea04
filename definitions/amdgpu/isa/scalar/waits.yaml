# Waiting: for counters of outstanding work, for earlier results, and at barriers.

records:
  - class: ScalarOperation
    set: {family: Synchronization}
    columns: &columns [name, signature, gfx8, gfx9, gfx10, gfx11, gfx12]
    rows:
      - [s_waitcnt,                counters,     0x0C, 0x0C, 0x0C, 0x09, 0x09, {gfx1250: null}]
      - [s_waitcnt_depctr,         depctr,       null, null, 0x23, 0x08, 0x08, {renamed: {gfx12: s_wait_alu}}]
      - [s_delay_alu,              delay,        null, null, null, 0x07, 0x07]
      - [s_wait_idle,              none,         null, null, 0x22, 0x0A, 0x0A]
      - [s_wait_event,             i16,          null, null, null, 0x0B, 0x0B, {gfx1250: null}]
      - [s_wait_loadcnt,           count,        null, null, null, null, 0x40, {counter: loadcnt}]
      - [s_wait_loadcnt_dscnt,     counts,       null, null, null, null, 0x48, {counter: loadcnt}]
      - [s_wait_storecnt,          count,        null, null, null, null, 0x41, {counter: storecnt}]
      - [s_wait_storecnt_dscnt,    counts,       null, null, null, null, 0x49, {counter: storecnt}]
      - [s_wait_samplecnt,         count,        null, null, null, null, 0x42, {gfx1250: null, counter: samplecnt}]
      - [s_wait_bvhcnt,            count,        null, null, null, null, 0x43, {gfx1250: null, counter: bvhcnt}]
      - [s_wait_expcnt,            count,        null, null, null, null, 0x44, {gfx1250: null, counter: expcnt}]
      - [s_wait_dscnt,             count,        null, null, null, null, 0x46, {counter: dscnt}]
      - [s_wait_kmcnt,             count,        null, null, null, null, 0x47, {counter: kmcnt}]
      - [s_wait_xcnt,              count,        null, null, null, null, null, {gfx1250: 0x45, counter: xcnt}]
      - [s_barrier_init,           none_barrier, null, null, null, null, 0x51, {reads: [m0]}]
      - [s_barrier_join,           none_barrier, null, null, null, null, 0x52]
      - [s_get_barrier_state,      b32_barrier,  null, null, null, null, 0x50]
      - [s_wakeup_barrier,         none_barrier, null, null, null, null, null, {gfx1250: 0x57}]

  # These wait for other waves, or may let them go on.
  - class: ScalarOperation
    set: {family: Synchronization, effects: [barrier]}
    columns: *columns
    rows:
      - [s_barrier,                none,         0x0A, 0x0A, 0x0A, 0x3D, null]
      - [s_barrier_signal,         none_barrier, null, null, null, null, 0x4E]
      - [s_barrier_signal_isfirst, none_barrier, null, null, null, null, 0x4F, {reads: [scc], writes: [scc]}]
      - [s_barrier_wait,           barrier,      null, null, null, null, 0x14]
      - [s_barrier_leave,          none,         null, null, null, null, 0x15, {writes: [scc]}]

  - class: ScalarOperation
    set: {family: Synchronization}
    columns: *columns
    rows:
      - [s_waitcnt_vscnt,   none_reg32_count, null, null, 0x17, 0x18, null, {counter: vscnt}]
      - [s_waitcnt_vmcnt,   none_reg32_count, null, null, 0x18, 0x19, null, {counter: vmcnt}]
      - [s_waitcnt_expcnt,  none_reg32_count, null, null, 0x19, 0x1A, null, {counter: expcnt}]
      - [s_waitcnt_lgkmcnt, none_reg32_count, null, null, 0x1A, 0x1B, null, {counter: lgkmcnt}]
      - [s_wait_asynccnt,   count,            null, null, null, null, null,
         {reads: [asynccnt], writes: [asynccnt], gfx1250: 0x4A, counter: asynccnt}]
      - [s_wait_tensorcnt,  count,            null, null, null, null, null,
         {reads: [tensorcnt], writes: [tensorcnt], gfx1250: 0x4B, counter: tensorcnt}]

constants:
  DELAY_CAUSES:
    [NO_DEP, VALU_DEP_1, VALU_DEP_2, VALU_DEP_3, VALU_DEP_4, TRANS32_DEP_1, TRANS32_DEP_2, TRANS32_DEP_3,
     FMA_ACCUM_CYCLE_1, SALU_CYCLE_1, SALU_CYCLE_2, SALU_CYCLE_3]
  DELAY_SKIPS: [SAME, NEXT, SKIP_1, SKIP_2, SKIP_3, SKIP_4]

instruction_set:
  operands:
    Barrier:
      doc: Its number, or m0.
      fields: [code]
      expected: m0 or a barrier's number
      rules:
        - {when: =code == 125, syntax: "{m0(0)}"}
        - {when: =128 <= code <= 208 or 240 <= code <= 248, syntax: "{InlineConstant(code, b32)}"}
        - {syntax: "{ScalarSource(code, b32, false)}", parse: false}

    CountRegister:
      doc: It is added to the count. GFX11 has only `null` here.
      fields: [code]
      rules:
        - {when: =not since_gfx11 or code == 124, syntax: "{Scalar(code)}"}
        - {syntax: "{Scalar(code)}", parse: false}

    Counter:
      doc: "`name(N)`. It is left out at its highest value, which waits for nothing."
      fields: [count]
      args: [word, highest]
      name: =word
      modifier: true
      rules:
        - {when: =count == highest, syntax: "", accept: &typed [" {word}({count})", "& {word}({count})"]}
        - {syntax: " {word}({count})", accept: *typed}

    CounterWithin:
      doc: One of the two that a number holds. It has no text of its own.
      fields: [count]
      args: [word]
      modifier: true
      name: =word
      rules: [{syntax: "{constant(count, '')}", parse: false, accept: [""]}]
    BarrierNumber: {syntax: "{SmallImmediate}", signed: true}
    IdleCounter: {args: [word, count], name: =word, syntax: " {word}({count})"}

    WaitCounts: {rules: [{syntax: "{WaitFields}", accept: &number [" {Immediate}"]}]}
    WaitFields:
      rules:
        - {when: =since_gfx11, syntax: "{WaitList(simm16[15:10], simm16[2:0], simm16[9:4], simm16[3])}"}
        - {when: =since_gfx10, syntax: "{WaitList(simm16[15:14, 3:0], simm16[6:4], simm16[13:8], simm16[7])}"}
        - when: =since_gfx9
          syntax: "{WaitList(simm16[15:14, 3:0], simm16[6:4], simm16[11:8], simm16[13:12, 7])}"
        - "{WaitList(simm16[3:0], simm16[6:4], simm16[11:8], simm16[15:12, 7])}"
    WaitList:
      doc: The spare bits do not print.
      fields: [vm, exp, lgkm, spare]
      rules: [{when: =spare == 0, syntax: &list "{Waits(vm, exp, lgkm)}"}, {syntax: *list, parse: false}]
    Waits:
      doc: If it waits for nothing, every counter prints, and at least one must be typed.
      fields: [vm, exp, lgkm]
      let:
        most: =[63 if since_gfx9 else 15, 7, 63 if since_gfx10 else 15]
        idle: '=[f"{word}({n})" for word, n in zip(["vmcnt", "expcnt", "lgkmcnt"], most)]'
      rules:
        - when: "=vm == most[0] and exp == most[1] and lgkm == most[2]"
          syntax: "{IdleCounter('vmcnt', most[0])}{IdleCounter('expcnt', 7)}{IdleCounter('lgkmcnt', most[2])}"
          accept: [" {idle[0]}{Counters(vm, exp, lgkm, most)}", " {idle[1]}{Counters(vm, exp, lgkm, most)}",
                   " {idle[2]}{Counters(vm, exp, lgkm, most)}"]
        - "{Counters(vm, exp, lgkm, most)}"
    Counters:
      fields: [vm, exp, lgkm]
      args: [most]
      syntax: "{Counter(vm, 'vmcnt', most[0])}{Counter(exp, 'expcnt', 7)}{Counter(lgkm, 'lgkmcnt', most[2])}"

    Dependencies:
      doc: Counters of results within the wave. With a spare bit set, it prints as a number.
      rules:
        - {when: "=simm16[6:5] != 0", syntax: " {Immediate}"}
        - {when: "=simm16[7] and not has_gfx10_3_insts", syntax: " {Immediate}"}
        - when: "=simm16[15:8, 4:0] == 0x1FFF and (simm16[7] or not has_gfx10_3_insts)"
          syntax: "{IdleCounter('depctr_hold_cnt', 1) if has_gfx10_3_insts else ''}\
            {IdleCounter('depctr_sa_sdst', 1)}{IdleCounter('depctr_va_vdst', 15)}{IdleCounter('depctr_va_sdst', 7)}\
            {IdleCounter('depctr_va_ssrc', 1)}{IdleCounter('depctr_va_vcc', 1)}{IdleCounter('depctr_vm_vsrc', 7)}"
          accept: [" {IdleDependency}{DependencyList}", " {Immediate}"]
        - {syntax: "{DependencyList}", accept: *number}
    IdleDependency:
      rules:
        - syntax: "{'depctr_hold_cnt(1)' if has_gfx10_3_insts else null}"
          accept: [depctr_sa_sdst(1), depctr_va_vdst(15), depctr_va_sdst(7), depctr_va_ssrc(1),
                   depctr_va_vcc(1), depctr_vm_vsrc(7)]
    DependencyList:
      "{HoldCounter}{Counter(simm16[0], 'depctr_sa_sdst', 1)}\
       {Counter(simm16[15:12], 'depctr_va_vdst', 15)}{Counter(simm16[11:9], 'depctr_va_sdst', 7)}\
       {Counter(simm16[8], 'depctr_va_ssrc', 1)}{Counter(simm16[1], 'depctr_va_vcc', 1)}\
       {Counter(simm16[4:2], 'depctr_vm_vsrc', 7)}"
    HoldCounter: {modifier: true, syntax: "{Counter(simm16[7], 'depctr_hold_cnt', 1) if has_gfx10_3_insts else ''}"}

    Delay:
      doc: What the next instruction waits for, and what one a few further on does.
      rules:
        - {when: =simm16 == 0, syntax: " 0", accept: [" instid0(NO_DEP){DelayList}"]}
        - {when: "=simm16[15:11] == 0", syntax: "{DelayList}", accept: *number}
        - {when: "=simm16[10:0] == 0", syntax: " 0", parse: false, accept: *number}
        - {syntax: "{DelayList}", parse: false, accept: *number}
    DelayList: "{DelayPart(simm16[3:0], 0, 'instid0', DELAY_CAUSES)}\
                {DelayPart(simm16[6:4], simm16[3:0], 'instskip', DELAY_SKIPS)}\
                {DelayPart(simm16[10:7], simm16[6:0], 'instid1', DELAY_CAUSES)}"
    DelayPart:
      fields: [value, earlier]
      args: [word, names]
      modifier: true
      let: {bar: '=" |" if earlier else ""'}
      rules:
        - {when: =value == 0, syntax: "", accept: &named [" {word}({names[value]})", "| {word}({names[value]})"]}
        - {when: =value < len(names), syntax: "{bar}{DelayValue(value, word, names)}", parse: false, accept: *named}
        - {syntax: "{bar}{DelayValue(value, word, names)}", parse: false}
    DelayValue:
      fields: [value]
      args: [word, names]
      modifier: true
      name: =word
      rules:
        - {when: =value < len(names), syntax: " {word}({constant(value, names[value])})"}
        - {syntax: " {word}(/* invalid {word.strip('01')} value */)", parse: false}
