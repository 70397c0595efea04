# Branches, what steers a wave, and its messages.

instruction_set:
  annotations:
    - for: {called: '=doc_scalar_names(f"s_cbranch_{condition}")'}
      name: =called
      doc: =f"Branches to a label if {words}."
      columns: [condition, words]
      rows:
        - [scc0,             SCC is 0]
        - [scc1,             SCC is 1]
        - [vccz,             vcc is 0]
        - [vccnz,            vcc is not 0]
        - [execz,            "exec is 0, so that no lane is active"]
        - [execnz,           "exec is not 0, so that some lane is active"]
        - [cdbgsys,          the system's debug flag is set]
        - [cdbguser,         the user's debug flag is set]
        - [cdbgsys_or_user,  the system's or the user's debug flag is set]
        - [cdbgsys_and_user, both the system's and the user's debug flags are set]

    # Control flow.
    - for: {called: =doc_scalar_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [s_branch,                 "Jumps to a label (unconditional branch)."]
        - [s_setpc_b64,              "Jumps to the address in a pair of registers, as a function does to return."]
        - [s_add_pc_i64,             "Jumps by a signed 64-bit number of bytes, counted from the next instruction."]
        - [s_getpc_b64,              "Reads the program counter (PC): dst points just past this instruction."]
        - [s_swappc_b64,             "Calls the address in src0, and puts the return address in dst."]
        - [s_call_b64,               "Calls a label, and puts the return address in dst."]
        - [s_trap,                   "Traps: jumps to the trap handler, with the immediate as the trap's ID."]
        - [s_rfe_b64,                "Returns from the trap handler: drops its privilege, and jumps to the address
                                      in src0."]
        - [s_cbranch_i_fork,         "Splits the active lanes by a mask into those that branch to a label and those
                                      that go on; the smaller group runs first, and the other waits on a stack."]
        - [s_cbranch_g_fork,         "Splits the active lanes by the mask src0 into those that branch to the address
                                      src1 and those that go on; the smaller group runs first, and the other waits
                                      on a stack."]
        - [s_cbranch_join,           "Ends a side of a fork: goes on if the branch stack is back at the depth src0,
                                      and otherwise pops the address and the lanes of the side that waits."]
        - [s_subvector_loop_begin,   "Starts a loop that runs a wave64 as two halves of 32 lanes, with a register to
                                      hold the idle half of exec; branches to the label if no lane is active."]
        - [s_subvector_loop_end,     "Ends a loop that runs a wave64 as two halves: branches back to the label if the
                                      second half is still to run, and otherwise restores exec."]
        - [s_endpgm,                 "Ends the program, and so the wave."]
        - [s_endpgm_saved,           "Ends a wave whose state was saved for a context switch, and reports it as saved."]
        - [s_endpgm_ordered_ps_done, "Ends the wave, and signals that it has left its critical section of
                                      primitive-ordered pixel shading (POPS)."]
        - [s_code_end,               "Pads the end of the code, so that tools can find it; running it raises an
                                      illegal instruction."]

    - for: {called: '=doc_scalar_names("s_rfe_restore_b64")'}
      name: =called
      doc: >-
        ="Returns from the trap handler to the address in src0, "
        + ("and takes from src1[0] how instruction addresses are translated (ATC)." if base == "gfx8"
           else "just as s_rfe_b64 does; src1 has no effect.")

    - for: {called: '=doc_scalar_names("s_sleep")'}
      name: =called
      doc: >-
        ="Makes the wave sleep (wait) for about 64 * simm16[6:0] clock cycles"
        + (", or with simm16[15] set until it is woken." if since_gfx12 else ".")

    # Scheduling, and hints.
    - for: {called: =doc_scalar_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [s_nop,            "Does nothing for simm16 + 1 wait states, as some hazards require."]
        - [s_sleep_var,      "Makes the wave sleep (wait) for about 64 * src0[6:0] clock cycles."]
        - [s_monitor_sleep,  "Makes the wave sleep (wait) as s_sleep does, but wakes it early if memory that it monitors
                              may have changed."]
        - [s_wakeup,         "Wakes the other waves of the workgroup that are in s_sleep."]
        - [s_sethalt,        "Halts the wave, or clears its halt flag, as the immediate says."]
        - [s_setkill,        "Kills the wave if bit 0 of the immediate is set, which is meant for debugging."]
        - [s_setprio,        "Sets the wave's scheduling priority, from 0 (lowest) to 3."]
        - [s_setprio_inc_wg, "Adds simm16[1:0] to the scheduling priority of each wave of the workgroup, modulo 4."]
        - [s_setvskip,       "Makes the wave skip all vector instructions if bit number src1 of src0 is set, and run
                              them again if it is clear."]
        - [s_alloc_vgpr,     "Asks to change the wave's allocation of VGPRs to src0 registers, and sets SCC to whether
                              that succeeded."]
        - [s_clause,         "Starts a clause: the next simm16[5:0] + 1 instructions, all of one kind, issue with no
                              other wave's of that kind between them."]
        - [s_inst_prefetch,  "Sets how many cache lines of instructions are prefetched ahead of the program counter."]
        - [s_icache_inv,     "Invalidates the instruction cache."]
        - [s_version,        "Does nothing, but tells tools which version of the instruction set the code is for."]

    # Modes and hardware registers.
    - for: {called: =doc_scalar_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [s_getreg_b32,       "Reads a bit field of a hardware register, such as MODE or STATUS, into an SGPR."]
        - [s_setreg_b32,       "Writes the low bits of an SGPR to a bit field of a hardware register, such as MODE."]
        - [s_setreg_imm32_b32, "Writes the low bits of a literal to a bit field of a hardware register, such as MODE."]
        - [s_round_mode,       "Sets the rounding modes of floats from an immediate."]
        - [s_denorm_mode,      "Sets from an immediate whether denormal floats are kept or flushed to zero."]
        - [s_set_vgpr_msb,     "Sets the high bits of the VGPR numbers of later instructions: it chooses a bank of 256
                                registers for the result, and one for each of three sources."]
        - [s_set_gpr_idx_on,   "Turns on VGPR indexing, which adds an index to the register numbers of some vector
                                operands; src0 goes to m0[7:0] as the index, and the choice of operands to m0[15:12]."]
        - [s_set_gpr_idx_idx,  "Sets the index of VGPR indexing, which is m0[7:0], from src0."]
        - [s_set_gpr_idx_mode, "Chooses the operands to which VGPR indexing applies, by setting m0[15:12]."]
        - [s_set_gpr_idx_off,  "Turns off VGPR indexing."]
        - [s_set_valu_coexec_mode,
           "Chooses by simm16[1:0] how the next vector ALU instruction, and no later one, may co-execute with others."]

    # Messages and profiling.
    - for: {called: =doc_scalar_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [s_sendmsg,               "Sends a message, such as an interrupt, to the hardware that controls the wave;
                                     m0 holds any payload."]
        - [s_sendmsghalt,           "Sends a message, as s_sendmsg does, and leaves the wave halted."]
        - [s_sendmsg_rtn_b32,       "Sends a message to the hardware that controls the wave, and puts its 32-bit reply
                                     in dst."]
        - [s_sendmsg_rtn_b64,       "Sends a message to the hardware that controls the wave, and puts its 64-bit reply
                                     in dst."]
        - [s_incperflevel,          "Increments the performance counter that the immediate selects."]
        - [s_decperflevel,          "Decrements the performance counter that the immediate selects."]
        - [s_ttracedata,            "Writes m0 to the thread trace, as a marker for a profiler."]
        - [s_ttracedata_imm,        "Writes an immediate to the thread trace, as a marker for a profiler."]
        - [s_get_shader_cycles_u64, "Reads the 64-bit counter of the shader's clock cycles."]
