# The vector ALU. The tables give each instruction a signature and its opcodes, and `forms.yaml` makes
# its forms from those.

include:
  # How they are written and encoded.
  - types.yaml
  - signatures.yaml
  - operands.yaml
  - short.yaml
  - folding.yaml
  - vop3.yaml
  - dpp.yaml
  - sdwa.yaml
  - forms.yaml
  # The instructions.
  - moves.yaml
  - floats.yaml
  - integers.yaml
  - bits.yaml
  - compares.yaml
  - conversions.yaml
  - scaled_conversions.yaml
  - interpolation.yaml
  # What they compute, and the packed ones too.
  - ../meanings/vector
