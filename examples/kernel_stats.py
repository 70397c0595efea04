#!/usr/bin/env python3
"""Count the instructions of an AMDGPU kernel by kind, and find the highest registers that it uses.

FILE is raw code, such as `llvm-objcopy -O binary --only-section=.text` writes.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "generated" / "python"))

from amdgpu import isa

# By how the names of their layouts start.
KINDS = {
    "scalar": ("SOP",),
    "scalar memory": ("SMEM",),
    "vector": ("VOP", "VINT", "MFMA", "WMMA"),
    "vector memory": ("FLAT", "GLOBAL", "SCRATCH", "MUBUF", "MTBUF", "MIMG", "VIMAGE", "VSAMPLE"),
    "data share": ("DS", "LDSDIR"),
    "export": ("EXP",),
}
FILES = (isa.RegisterFile.s, isa.RegisterFile.v, isa.RegisterFile.a)


def kind_of(instruction):
    if instruction.effects & (isa.Effect.BRANCH | isa.Effect.CALL | isa.Effect.RETURN):
        return "branch"
    layout = instruction.layout.name
    return next(kind for kind, starts in KINDS.items() if layout.startswith(starts))


def survey(machine, code):
    """Return the count of each kind, and the highest register of each file that is used."""
    kinds, highest = Counter(), {}
    for instruction in machine.walk(code):
        if isinstance(instruction, isa.Unknown):
            kinds["unknown dwords"] += 1
            continue
        kinds[kind_of(instruction)] += 1
        for register in (*instruction.reads, *instruction.writes):
            last = register.first + register.size - 1
            highest[register.file] = max(last, highest.get(register.file, 0))
    return kinds, highest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cpu", metavar="CPU", choices=isa.Revision.__members__)
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--wave64", action="store_true", help="it was compiled for 64 lanes")
    arguments = parser.parse_args()
    features = [isa.Feature.wavefrontsize64] if arguments.wave64 else []
    machine = isa.Machine(isa.Revision[arguments.cpu], add=features)
    if machine.only:
        parser.error(f"only the {machine.only} of {arguments.cpu} are modelled")
    try:
        code = arguments.file.read_bytes()
    except OSError as failure:
        parser.error(str(failure))

    kinds, highest = survey(machine, code)
    for kind, count in kinds.most_common():
        print(f"{count:7} {kind}")
    names = [f"{file.name}{highest[file]}" for file in FILES if file in highest]
    print("highest registers:", ", ".join(names) or "none")


if __name__ == "__main__":
    main()
