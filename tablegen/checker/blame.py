"""Names the operand at which two texts part."""

import re
from itertools import zip_longest
from typing import Any

from tablegen.checker.results import MNEMONIC


def differing_operand(instruction: Any, ours: str, theirs: str) -> str:
    """Return the role of the first operand of `ours` that `theirs` has otherwise."""
    pairs = zip_longest(f"{ours} ", f"{theirs} ")
    at = next(at for at, (own, other) in enumerate(pairs) if own != other)
    return operand_at(instruction, ours, at)


def operand_at(instruction: Any, text: str, at: int) -> str:
    """Return the role of what stands at a place in a text of a decoded instruction."""
    start = len(text.partition(" ")[0])
    if at <= start:
        return MNEMONIC
    # Bytes may not decode by themselves, if they could be the start of a longer instruction.
    sorts = (instruction.operands, instruction.modifiers) if instruction else ()
    for pieces in sorts:
        end = start
        for piece in pieces:
            # An alias leaves some out, and may spell others in its own way.
            pattern = re.compile(rf"(?<!\w){re.escape(piece.text.strip())}(?!\w)")
            if found := pattern.search(text, end):
                end = found.end()
                if found.start() <= at <= end and piece.role:
                    return str(piece.role)
    return "the end of the text" if at >= len(text) else f"operand {text.count(',', 0, at) + 1}"
