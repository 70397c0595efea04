# What each `v_` instruction computes, in a sentence. These are model-written summaries. Their facts are those of AMD's
# machine-readable ISA and its pseudocode, and of LLVM; where they disagree with AMD's manual, the manual rules.
#
# `op` is the name in an instruction's row, and the sentence follows the instruction wherever that row is `renamed`.
# A family makes `op` and the sentence from the same parts, and `by_op` keeps the combinations that a base has.
# In a formula, {a, b} is the bits of a above those of b. The operands of a `v_dual_` operation end in `x` or `y`.

include:
  - words.yaml
  - moves.yaml
  - floats.yaml
  - integers.yaml
  - extremes.yaml
  - bits.yaml
  - compares.yaml
  - conversions.yaml
  - small_floats.yaml
  - dot_products.yaml
  - matrices.yaml
  - graphics.yaml
