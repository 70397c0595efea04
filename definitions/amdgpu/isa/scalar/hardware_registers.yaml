# The registers of s_getreg_b32 and s_setreg_b32, without their prefix HW_REG_.

constants:
  # By base, the numbers that get a name there, or lose it.
  HARDWARE_REGISTERS:
    gfx8: {1: MODE, 2: STATUS, 3: TRAPSTS, 4: HW_ID, 5: GPR_ALLOC, 6: LDS_ALLOC, 7: IB_STS}
    gfx9: {15: SH_MEM_BASES, 16: TBA_LO, 17: TBA_HI, 18: TMA_LO, 19: TMA_HI}
    gfx940: {20: XCC_ID, 21: SQ_PERF_SNAPSHOT_DATA, 22: SQ_PERF_SNAPSHOT_DATA1, 23: SQ_PERF_SNAPSHOT_PC_LO,
             24: SQ_PERF_SNAPSHOT_PC_HI}
    gfx10: {4: null, 20: FLAT_SCR_LO, 21: FLAT_SCR_HI, 22: XNACK_MASK, 23: HW_ID1, 24: HW_ID2, 25: POPS_PACKER,
            29: SHADER_CYCLES}
    gfx11: {16: null, 17: null, 18: PERF_SNAPSHOT_PC_LO, 19: PERF_SNAPSHOT_PC_HI, 22: null, 25: null,
            27: PERF_SNAPSHOT_DATA}
    gfx12: {1: WAVE_MODE, 2: WAVE_STATUS, 3: null, 4: WAVE_STATE_PRIV, 5: WAVE_GPR_ALLOC, 6: WAVE_LDS_ALLOC,
            10: PERF_SNAPSHOT_DATA, 11: PERF_SNAPSHOT_PC_LO, 12: PERF_SNAPSHOT_PC_HI, 15: PERF_SNAPSHOT_DATA1,
            16: PERF_SNAPSHOT_DATA2, 17: WAVE_EXCP_FLAG_PRIV, 18: WAVE_EXCP_FLAG_USER, 19: WAVE_TRAP_CTRL,
            20: WAVE_SCRATCH_BASE_LO, 21: WAVE_SCRATCH_BASE_HI, 23: WAVE_HW_ID1, 24: WAVE_HW_ID2,
            26: WAVE_SCHED_MODE, 27: null, 29: SHADER_CYCLES_LO, 30: SHADER_CYCLES_HI,
            31: WAVE_DVGPR_ALLOC_LO, 32: WAVE_DVGPR_ALLOC_HI}
    gfx1250: {28: IB_STS2, 33: XNACK_STATE_PRIV, 34: XNACK_MASK}

functions:
  names_bit:
    doc: Whether `hwreg` takes in a bit. `span` has its offset in the low five bits, and above them its size less 1.
    args: [span, bit]
    value: =span % 32 <= bit <= span % 32 + span // 32

instruction_set:
  operands:
    HardwareRegister:
      doc: Some bits of one, as `hwreg(name, offset, size)`.
      let: {id: "=simm16[5:0]", offset: "=simm16[10:6]", size: "=simm16[15:11] + 1"}
      name: hwreg
      expected: hwreg(...) or a number
      rules:
        - when: =offset == 0 and size == 32
          syntax: "hwreg({HardwareName(id)})"
          accept: ["hwreg({HardwareName(id)}, 0, 32)", "{{id: {HardwareName(id)}}}", &number "{simm16}",
                   &fields "{{id: {HardwareName(id)}, offset: {offset}, size: {size}}}"]
        - {syntax: "hwreg({HardwareName(id)}, {offset}, {size})", accept: [*number, *fields]}
    HardwareName:
      fields: [id]
      expected: a hardware register of this processor
      let: {word: "=name_of_number(HARDWARE_REGISTERS, lineage, id)"}
      rules:
        # GFX10.3 drops 22 and adds 29.
        - {when: '=word is null or base == "gfx10" and id == (22 if has_gfx10_3_insts else 29)', syntax: "{id}"}
        - {when: '=word == "HW_ID1" and base == "gfx10"', syntax: HW_REG_HW_ID1, accept: [HW_REG_HW_ID, "{id}"]}
        - {when: '=word == "WAVE_SCHED_MODE"', syntax: "HW_REG_{word}", accept: ["{id}"]}
        - {syntax: "HW_REG_{word}", accept: ["HW_REG_{word.removeprefix('WAVE_')}", "{id}"]}

    # Some hardware registers are, or hold, what other instructions use under another name.
    HardwareReads:
      let: {is_status: "=simm16[5:0] == 2", span: "=simm16[15:6]"}
      syntax: "{HardwareAddress}{HardwareScc}{ImplicitExec if is_status and names_bit(span, 9) else ''}\
               {ImplicitVcc if is_status and names_bit(span, 10) else ''}"
    HardwareWrites:
      doc: Only a trap handler can write scc in this way, so it may be kept.
      syntax: "{'{HardwareAddress:w}' if simm16[15:6] == 31 << 5 else '{HardwareAddress:rw}'}{HardwareScc:rw}"
    HardwareScc:
      rules:
        - {when: "=not since_gfx12 and simm16[5:0] == 2 and names_bit(simm16[15:6], 0)", syntax: "{ImplicitScc}"}
        - {when: "=since_gfx12 and simm16[5:0] == 4 and names_bit(simm16[15:6], 9)", syntax: "{ImplicitScc}"}
        - ""
    HardwareAddress:
      let: {word: "=name_of_number(HARDWARE_REGISTERS, lineage, simm16[5:0])"}
      rules:
        - {when: '=word in ["FLAT_SCR_LO", "WAVE_SCRATCH_BASE_LO"]', syntax: "{flat_scratch(0, implicit=true)}"}
        - {when: '=word in ["FLAT_SCR_HI", "WAVE_SCRATCH_BASE_HI"]', syntax: "{flat_scratch(1, implicit=true)}"}
        - {when: '=word in ["TBA_LO", "TBA_HI"]', syntax: "{tba(simm16[0], implicit=true)}"}
        - {when: '=word in ["TMA_LO", "TMA_HI"]', syntax: "{tma(simm16[0], implicit=true)}"}
        - {when: '=word == "XNACK_MASK"', syntax: "{xnack_mask(0, implicit=true)}"}
        - ""

    HardwareValue:
      doc: A literal that is always there, and prints as an inline constant would.
      rules:
        - {when: =literal in range(65), syntax: "{literal}"}
        - {when: "=literal in range(2**32 - 16, 2**32)", syntax: "{signed(literal)}", accept: ["{literal}"]}
        - when: =literal in F32
          syntax: "{constant(literal, FLOAT_TEXTS[F32.index(literal)])}"
          parse: false
          accept: ["{literal}", "{signed(literal)}"]
        - {syntax: "{literal:#x}", accept: ["{signed(literal)}"]}
