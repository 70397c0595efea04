# What the scalar instructions do: summaries that a model wrote from the facts in AMD's machine-readable ISA.
#
# A row gives the `first` name of an instruction, and the axis `called` takes its doc to each later name.
# `dst`, `src0`, `src1` and `simm16` are the operands, and SCC is the scalar condition code.

include: [arithmetic.yaml, bits.yaml, compares.yaml, floats.yaml, moves.yaml, control.yaml, waits.yaml]

constants:
  DOC_SCALAR_SIGNS: {i: signed, u: unsigned}

functions:
  doc_scalar_names:
    doc: Every name that an instruction has had. A rule may make up a first name that no record has.
    args: [first]
    value: =[first, *ScalarOperation[first].renamed.values()] if first in ScalarOperation else []
