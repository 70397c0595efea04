"""Turns the instructions of a target's records into an instruction set.

The records give the bits of each instruction and the shape of its text. How an operand prints is
C++, so `survey` learns that from llvm-mc. `spell` writes the result, and `proving` builds it and
compares its text with llvm-mc's.
"""
