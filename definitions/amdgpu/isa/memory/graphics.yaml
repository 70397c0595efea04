# EXP sends a shader's results down the graphics pipeline. LDSDIR reads a pixel shader's inputs from
# the local data share.

classes:
  Export: {extends: Operation}
  DirectLoad: {extends: Operation, fields: {attribute: {type: bool, doc: Else its address is in m0.}}}

records:
  # It is alone in its format, and has no opcode.
  - class: Export
    name: exp
    set: {gfx8: 0, gfx9: 0, gfx90a: ~, gfx10: 0, gfx11: 0, gfx12: 0, gfx1250: ~, renamed: {gfx12: export}}

  - class: DirectLoad
    set: {gfx1250: ~}
    columns: [name,       attribute, gfx11, gfx12, renamed]
    rows:
      - [lds_param_load,  true,      0,     0,     {gfx12: ds_param_load}]
      - [lds_direct_load, false,     1,     1,     {gfx12: ds_direct_load}]

instruction_set:
  layouts:
    EXP:
      bytes: 8
      fixed: {31:26: 0b110001}
      fields:
        {en: 3:0, target: 9:4, compr: 10, done: 11, vm: 12, vsrc0: 39:32, vsrc1: 47:40, vsrc2: 55:48,
         vsrc3: 63:56}
      since:
        gfx10: {fixed: {31:26: 0b111110}}
        gfx11: {fields: {row_en: 13, compr: null, vm: null}}
    LDSDIR:
      bytes: 4
      fixed: {31:24: 0b11001110, 23: 0, 22: 0}
      fields: {op: 21:20, vdst: 7:0, attr_chan: 9:8, attr: 15:10, wait_va_vdst: 19:16}
      since:
        gfx12: {fields: {wait_vm_vsrc: 23}}

  operands:
    ExportTarget:
      fields: [code]
      expected: a target such as mrt0 or pos0
      rules:
        - {when: =code < 8, syntax: "mrt{str(code)}"}
        - {when: =code == 8, syntax: mrtz}
        - {when: =code == 9 and not since_gfx11, syntax: "null"}
        - {when: =12 <= code < (17 if since_gfx10 else 16), syntax: "pos{str(code - 12)}"}
        - {when: =code == 20 and since_gfx10, syntax: prim}
        - {when: "=code in [21, 22] and since_gfx11", syntax: "dual_src_blend{str(code - 21)}"}
        - {when: =code >= 32 and not since_gfx11, syntax: "param{str(code - 32)}"}
        - {syntax: "invalid_target_{str(code)}", parse: false}

    Exported: {fields: [code, enabled], syntax: "{v(code) if enabled else 'off'}"}

    ExportedPair:
      doc: With `compr` a register holds two values, and is written for each.
      fields: [code, enabled]
      args: [role]
      defaults: {role: null}
      name: =role
      rules:
        - {when: =enabled == 0, syntax: "off, off"}
        - {when: =enabled == 3, syntax: "{v(code)}, {v(code)}", accept: ["{v(code)}, off"]}
        - {syntax: "{Exported(code, enabled[0])}, {Exported(code, enabled[1])}", parse: false}

    ExportedValues:
      rules:
        - {when: =compr, syntax: "{ExportedPair(vsrc0, en[1:0], 'vsrc0')}, {ExportedPair(vsrc1, en[3:2], 'vsrc1')}"}
        - "{Exported(vsrc0, en[0])}, {Exported(vsrc1, en[1])}, \
          {Exported(vsrc2, en[2])}, {Exported(vsrc3, en[3])}"

    ExportUses:
      doc: With `row_en`, m0 holds the row.
      syntax: "{m0(0, implicit=true) if row_en else ''}"

    OptionalComma: {rules: [{syntax: " ", accept: [", "]}]}

    DirectWait:
      doc: "`word:N`, which is printed even for 0."
      fields: [count]
      args: [word]
      modifier: true
      rules:
        - {when: =count == 0, syntax: " {word}:0", accept: [""]}
        - " {word}:{count}"

    DirectWaits:
      rules:
        - {when: =not since_gfx12, syntax: "{DirectWait(wait_va_vdst, 'wait_vdst')}"}
        - "{DirectWait(wait_va_vdst, 'wait_va_vdst')}{DirectWait(wait_vm_vsrc, 'wait_vm_vsrc')}"

  instructions:
    - for: {each: =Export}
      <<: &named
        from: =each
        when: =each[base] is not null
        other_names: =names_on(each, lineage)[:-1]
        family: Graphics
      signature: target, 4 values
      layout: EXP
      ignored: {vsrc0: 0, vsrc1: 0, vsrc2: 0, vsrc3: 0}   # Where a value is `off`.
      syntax:
        "{ExportUses}{ExportTarget(target)}{OptionalComma}{ExportedValues}\
        {Flag(done, 'done')}{Flag(compr, 'compr')}{Flag(vm, 'vm')}{Flag(row_en, 'row_en')}"
      reads: exec
      effects: store
      attributes: {memory: [EXPORT], counters: &exporting '=counters_of(["export"], lineage)'}

    - for: {each: =DirectLoad}
      <<: *named
      signature: ="load attribute" if each.attribute else "load b32"
      layout: LDSDIR
      fixed: {op: "=each[base]"}
      unshown: ignored
      syntax: ="{v(vdst):w}" + (", {Attribute(attr, attr_chan)}" if each.attribute else "") + "{DirectWaits}"
      reads: [m0, exec]
      effects: load
      attributes: {memory: [LDS], counters: *exporting}
