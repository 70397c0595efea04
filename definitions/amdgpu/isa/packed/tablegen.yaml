# Vector instructions that work on several values at once: VOP3P, VOP3PX2, VINTERP, VOPD and VOPD3.

include: [operands.yaml, arithmetic.yaml, mfma.yaml, wmma.yaml, interpolation.yaml, dual.yaml]
