# Control flow, calls, and the state of a wave.
# Transcribed from llvm-tblgen's dump of IntrinsicsAMDGPU.td, LLVM 15.0.6, 19.1.7 and 22.1.8.

records:
  - class: Intrinsic
    columns: [name, since, clang, results, operands, effects]
    rows:
      # What the compiler turns divergent branches into.
      - [amdgcn_if,          15, no, [i1, anyint], [i1],           [returning, convergent_until_15]]
      - [amdgcn_else,        15, no, [i1, anyint], [anyint],       [returning, convergent_until_15]]
      - [amdgcn_if_break,    15, no, [anyint],     [i1, match<0>], [returning, convergent_until_15, NoMem]]
      - [amdgcn_loop,        15, no, [i1],         [anyint],       [returning, convergent_until_15]]
      - [amdgcn_end_cf,      15, no, [],           [anyint],       [returning, convergent_until_15]]
      - [amdgcn_unreachable, 15, no, [],           [],             [leaf, Convergent]]

      # The start and the end of a wave, and calls.
      - [amdgcn_init_exec,            15, no, [],    [i64 imm],        [Convergent], {until: 15}]
      - [amdgcn_init_exec,            19, no, [],    [i64 imm],        [barrier]]
      - [amdgcn_init_exec_from_input, 15, no, [],    [i32, i32 imm],   [Convergent], {until: 15}]
      - [amdgcn_init_exec_from_input, 19, no, [],    [i32, i32 imm],   [barrier]]
      - [amdgcn_init_whole_wave,      22, no, [i1],  [],               [NoMem, HasSideEffects, Convergent]]
      - [amdgcn_call_whole_wave,      22, no, [any], [anyptr, vararg], [Convergent]]
      - [amdgcn_dead,                 22, no, [any], [],               [no_memory]]

      - [amdgcn_cs_chain, 19, no, [], [anyptr, anyint, any, any, i32 imm, vararg], [NoReturn, Convergent]]

      - [amdgcn_endpgm, 15, yes, [], [], [NoMem, HasSideEffects, NoReturn, Cold], {until: 15}]
      - [amdgcn_endpgm, 19, yes, [], [], [NoMem, HasSideEffects, NoReturn, Cold, leaf, Convergent]]

      # Messages.
      - [amdgcn_s_sendmsg,     15, yes, [],       [i32 imm, i32], [NoMem, HasSideEffects], {until: 19}]
      - [amdgcn_s_sendmsg,     22, yes, [],       [i32 imm, i32], [NoMem, HasSideEffects, NoCallback, WillReturn]]
      - [amdgcn_s_sendmsg_rtn, 15, no,  [anyint], [i32 imm],      [NoMem, HasSideEffects], {until: 19}]
      - [amdgcn_s_sendmsg_rtn, 22, no,  [anyint], [i32 imm],      [NoMem, HasSideEffects, NoCallback, WillReturn]]
      - [amdgcn_s_sendmsghalt, 15, yes, [],       [i32 imm, i32], [NoMem, HasSideEffects], {until: 19}]
      - [amdgcn_s_sendmsghalt, 22, yes, [],       [i32 imm, i32], [NoMem, HasSideEffects, NoCallback]]

      # Hardware registers, clocks and tracing.
      - [amdgcn_s_getreg,         15, yes, [i32], [i32 imm],      [side_effect]]
      - [amdgcn_s_setreg,         15, yes, [],    [i32 imm, i32], [side_effect]]
      - [amdgcn_s_memtime,        15, yes, [i64], [],             [side_effect]]
      - [amdgcn_s_memrealtime,    15, yes, [i64], [],             [ordered]]
      - [amdgcn_s_incperflevel,   15, yes, [],    [i32 imm],      [side_effect]]
      - [amdgcn_s_decperflevel,   15, yes, [],    [i32 imm],      [side_effect]]
      - [amdgcn_s_ttracedata,     19, yes, [],    [i32],          [side_effect]]
      - [amdgcn_s_ttracedata_imm, 19, yes, [],    [i16 imm],      [side_effect]]

      # Pauses and priority.
      - [amdgcn_s_nop,            19, no,  [],    [i16 imm],      [side_effect]]
      - [amdgcn_s_sethalt,        15, no,  [],    [i32 imm],      [side_effect]]
      - [amdgcn_s_sleep,          15, yes, [],    [i32 imm],      [side_effect]]
      - [amdgcn_s_sleep_var,      19, yes, [],    [i32],          [NoMem, HasSideEffects, WillReturn]]
      - [amdgcn_s_monitor_sleep,  22, yes, [],    [i16 imm],      [side_effect]]
      - [amdgcn_s_setprio,        15, yes, [],    [i16 imm],      [side_effect]]
      - [amdgcn_s_setprio_inc_wg, 22, yes, [],    [i16 imm],      [side_effect]]
