# The forms of a vector instruction, which follow from its signature and its opcode.
#
# An opcode below 0x100 is that of a short format: VOP1 for one source, VOP2 for two, and VOPC for a
# compare. Such an instruction has a place in VOP3 too, at a fixed distance. An opcode from 0x100 on is
# VOP3's own.

enums:
  VectorForm: [e32, e64, sdwa, dpp]

classes:
  VectorOperation:
    doc: From GFX11 on, the assembler also takes the name in its row, whatever it is `renamed` to.
    extends: Operation
    fields:
      family: string
      signature: VectorSignature
      retyped: {type: "map<string, VectorSignature>", default: {}, doc: Its signature from a base on.}
      lacks:
        type: map<string, list<VectorForm>>
        default: {}
        doc: From a base on, the forms that it would have by rule and has not.
      mode: {type: bool, default: =signature.has_float, doc: It reads the float mode.}
      all_lanes: {type: bool, default: false, doc: It does not read `exec`.}
      bare: {type: bool, default: false, doc: "`_e32` and `_e64` are not printed, though it has both."}
      extra_long:
        type: map<string, bool>
        default: {}
        doc: From a base on, whether AMD gives it a VOP3 form that LLVM lacks. Only that form prints a suffix.
      uses:
        type: list<string>
        value: =reads + (["mode"] if mode else []) + ([] if all_lanes else ["exec"])

functions:
  latest:
    doc: The value that a map gives for the newest base of a lineage that it names.
    args: [changes, lineage, otherwise]
    value: =[otherwise, *[changes[b] for b in lineage if b in changes]][-1]

instruction_set:
  instructions:
    - for: {each: =VectorOperation}
      from: =each
      when: =each[base] is not null
      # In the order in which llvm-mc tries them for a name without a suffix.
      columns: [form, when, extra, syntax]
      rows:
        - [_e32,     =has_short,               "",     "{Short(signature, 0)}"]
        - [_e64,     =has_long,                "",     "{Vop3(signature, false)}"]
        - [_sdwa,    =has_sdwa,                _SDWA,  "{SdwaOperands(signature, shows_suffix)}"]
        - [_dpp,     =short_dpp and has_dpp16, _DPP16, "{Short(signature, 16)}{Dpp16(signature.double)}"]
        - [_dpp,     =short_dpp and has_dpp8,  _DPP8,  "{Short(signature, 8)}{Dpp8}"]
        - [_e64_dpp, =long_dpp and has_dpp16,  _DPP16, "{Vop3Dpp(signature)}{Dpp16(signature.double)}"]
        - [_e64_dpp, =long_dpp and has_dpp8,   _DPP8,  "{Vop3Dpp(signature)}{Dpp8}"]
      let:
        signature: =latest(each.retyped, lineage, each.signature)
        lacks: =[*signature.lacks, *latest(each.lacks, lineage, [])]
        short: =signature.short
        is_long: =form in ["_e64", "_e64_dpp"]

        # Which forms there are.
        has_short: =each[base] < 0x100
        extra_long: =latest(each.extra_long, lineage, false)
        has_long: =e64 not in lacks or extra_long
        has_sdwa: >-
          =has_short and not since_gfx11 and sdwa not in lacks
          and (not signature.double or signature.whole_result)
          and (signature.sdwa_after_gfx8 or not since_gfx9)
        has_dpp16: =dpp not in lacks and (not signature.double or not since_gfx10 or since_gfx1250)
        has_dpp8: =dpp not in lacks and not signature.double and since_gfx10
        short_dpp: =has_short and (short != "VOPC" or since_gfx11)
        long_dpp: =has_long and since_gfx11
        long_op: >-
          =each[base] if not has_short or short == "VOPC"
          else each[base] + (0x100 if short == "VOP2" else 0x180 if since_gfx10 else 0x140)

        # `_e32` and `_e64` are printed if there are both. A compare prints no `_dpp`, and on GFX8 no
        # `_sdwa`. The assembler takes each suffix all the same.
        shows_suffix: >-
          =is_long if extra_long
          else has_short and has_long and not each.bare if form in ["_e32", "_e64"]
          else short != "VOPC" or is_long or form == "_sdwa" and since_gfx9
        has_wide_source: =form == "_e64" and any([type.bits == 64 for type in signature.sources])
        former: =[each.name] if since_gfx11 and name != each.name else []
      suffix: =form if shows_suffix else ""
      other_names: =former if shows_suffix else [former, [known + form for known in [name, *former]]]
      signature: =signature.text
      format: =("VOP3" if is_long else short) + extra
      layout: =(short if not is_long else "VOP3B" if signature.carries else "VOP3") + extra
      fixed: {op: "=long_op if is_long else each[base]"}
      ignored:
        op_sel: =0 if is_long and signature.ignores_op_sel else null
        src1: =0 if is_long and len(signature.sources) < 2 else null
        src2: =0 if is_long and len(signature.sources) < 3 else null
        # The assembler gives `v_cmpx` the number of `exec` here. Older compilers left it 0.
        vdst: =0x7E if is_long and signature.result == "exec" else null
        sdst: =0 if form == "_sdwa" and signature.result == "exec" else null
        dst_sel: =6 if form == "_sdwa" and signature.whole_result else null
      unshown: zero
      needs: >-
        =["dpp-64bit" if form in ["_dpp", "_e64_dpp"] and signature.double and since_gfx1250 else null,
          "real-true16" if signature.true16_only and not since_gfx12 else null]
      # Two scalar registers would break the limit on the constant bus before GFX10.
      example: {src1: '=132 if signature.sources == [s32, lane] else null'}
      reads: =each.uses
      obeys: >-
        =["lane_bus" if signature.sources == [s32, lane] else "constant_bus",
          "short_literals" if has_wide_source else null,
          "short_integers" if has_wide_source and f64 not in signature.sources else null,
          "whole_sum" if form == "_sdwa" and not signature.sdwa_after_gfx8 else null,
          "halves" if signature.half_bits else null, "carries" if signature.carries else null]
