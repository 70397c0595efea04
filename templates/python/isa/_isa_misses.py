"""Why some bytes are no instruction."""

from __future__ import annotations

import enum
from collections.abc import Iterator

from . import _isa_data as data
from . import _isa_decoder as decoder


class Failure(enum.Enum):
    """Why `decode` gave None."""

    TRUNCATED = 1
    """They end too soon."""
    UNKNOWN = 2
    """They name no instruction of the machine."""
    BAD_OPERAND = 3
    """They name an instruction, and give it an operand that it cannot have."""
    NOT_MODELLED = 4
    """They name none of the few instructions that are modelled for the revision."""


def _leaves(at: int, word: int, known: int) -> Iterator[int]:
    """Yield each leaf that the `known` bits of `word` may lead to."""
    node = data.trees[at]
    if not node.width:
        yield node.at
        return
    for index in range(1 << node.width):
        if not (index ^ word >> node.low) & known >> node.low & (1 << node.width) - 1:
            yield from _leaves(node.at + index, word, known)


def failure_of(base: int, word: int, room: int) -> Failure:
    """Return why `room` bytes, which start with those in `word`, do not decode."""
    known, is_named = (1 << 8 * min(room, data.MAX_BYTES)) - 1 | -1 << decoder.FEATURES_AT, False
    for leaf in _leaves(data.bases[base].tree, word, known):
        for mask, bits, form, _, program, size in decoder.candidates(leaf, base):
            if (word ^ bits) & mask & known or not decoder.is_usable(form, base, word):
                continue
            listing = decoder.Listing()
            if max(size, decoder.run(program, word, size, [], listing), listing.reached) > room:
                return Failure.TRUNCATED
            is_named = True
    if is_named:
        return Failure.BAD_OPERAND
    if decoder.unknown_length(base, word) > room:
        return Failure.TRUNCATED
    return Failure.NOT_MODELLED if data.bases[base].only else Failure.UNKNOWN
