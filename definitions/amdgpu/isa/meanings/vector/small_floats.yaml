# Conversions from and to floats of 4, 6 and 8 bits. `small` is such a type and `wide` the other, and `count` says
# how many values are converted at once. In a row, `part` is where the small floats lie if they do not fill registers.

constants:
  VECTOR_DOC_COUNTS:
    type: map<u8, string>
    value: {2: two, 8: eight, 16: sixteen, 32: thirty-two}

functions:
  vector_doc_values:
    doc: One value of a type, or several.
    args: [count, type]
    value: =VECTOR_DOC_ONE[type] if count == 1 else f"{VECTOR_DOC_COUNTS[count]} {VECTOR_DOC_MANY[type]}"

  vector_doc_widens:
    args: [count, small, wide, part]
    let: {place: '=f", from a chosen {part} of src0," if part else ""'}
    value: =f"Converts {vector_doc_values(count, small)}{place} to {vector_doc_values(count, wide)}"

  vector_doc_narrows:
    args: [count, wide, small, part, stochastic]
    let:
      order: =" (src0 low, src1 high)" if count == 2 and wide == "f32" and not stochastic else ""
      place: =f" in a chosen {part} of dst" if part else ""
      rounding: ="with stochastic rounding by the random bits of src1" if stochastic else "rounding to nearest even"
    value: =f"Converts {vector_doc_values(count, wide)}{order} to {vector_doc_values(count, small)}{place}, {rounding}"

instruction_set:
  annotations:
    # Without a scale. With `e5m3`, GFX12.5 has another format for FP8.
    - <<: &by_op
        when: =op in Operation and Operation[op][base] is not null
        name: =names_on(Operation[op], lineage)[-1]
      for: {small: [fp8, bf8], flavor: "=vector_doc_flavors(small, base)"}
      let:
        op: =f"v_cvt_{stem}{wide}_{small}" if widens else f"v_cvt_{stem}{small}_{wide}"
        sentence: >-
          =vector_doc_widens(count, small + flavor, wide, part) if widens
          else vector_doc_narrows(count, wide, small + flavor, part, stem == "sr_")
        has_e5m3: =e5m3 and small == "fp8" and since_gfx1250
      revisions: ="gfx942" if flavor else null
      doc: =sentence + ("; with clamp, the 8-bit format is unsigned E5M3." if has_e5m3 else ".")
      columns: [stem, widens, count, wide, part, e5m3]
      rows:
        - ["",  true,  1, f32, byte, true]
        - ["",  true,  1, f16, byte, false]
        - [pk_, true,  2, f32, half, false]
        - [pk_, true,  2, f16, half, false]
        - [pk_, false, 2, f32, half, true]
        - [pk_, false, 2, f16, half, false]
        - [sr_, false, 1, f32, byte, true]
        - [sr_, false, 1, f16, byte, false]

    # To wider floats, times a scale.
    - <<: *by_op
      for: {small: =smalls, wide: [f32, f16, bf16]}
      let:
        op: =f"v_cvt_{scale}_{pk}{wide}_{small}"
        factor: >-
          ="the power of two in the exponent of the 32-bit float src1" if scale == "scalef32"
          else "an E8M0 scale, which scale_sel picks from src1"
      doc: =f"{vector_doc_widens(count, small, wide, part)}, multiplied by {factor}."
      columns: [scale, pk, count, smalls, part]
      rows:
        - [scalef32, "",    1,  [fp8, bf8],      byte]
        - [scalef32, pk_,   2,  [fp8, bf8],      half]
        - [scalef32, pk_,   2,  [fp4],           byte]
        - [scalef32, pk32_, 32, [fp6, bf6],      ~]
        - [scale,    pk8_,  8,  [fp8, bf8, fp4], ~]
        - [scale,    pk16_, 16, [fp6, bf6],      ~]

    # From wider floats, divided by a scale, which is the last source.
    - <<: *by_op
      for: {sr: ["", sr_], small: =smalls, wide: [f32, f16, bf16]}
      let:
        op: =f"v_cvt_scalef32_{sr}{pk}{small}_{wide}"
        last: =len(Operation[op].signature.sources) - 1
        order: ""
      doc: >-
        =vector_doc_narrows(count, wide, small, part, sr != "")
        + f", after dividing by the power of two in the exponent of the 32-bit float src{last}{order}."
      columns: [pk, count, smalls, part]
      rows:
        - ["",      1,  [fp8, bf8],      byte]
        - [pk_,     2,  [fp8, bf8],      half]
        - [pk_,     2,  [fp4],           byte]
        - [pk8_,    8,  [fp8, bf8, fp4], ~]
        - [pk16_,   16, [fp6, bf6],      ~]
        - [pk32_,   32, [fp6, bf6],      ~]
        - [2xpk16_, 32, [fp6, bf6],      ~, {order: "; the result interleaves those of src0 with those of src1"}]
