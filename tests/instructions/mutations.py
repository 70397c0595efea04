"""Damages text and bytes a little, as a slip of the hand or a bad disk would."""

import re

_TOKEN = re.compile(r"\w+|\s+|.")
_ODD = ["", " ", ",", "-", "+", ".", "0", "0x", "0b1", "08", "1e400", ".5", "1.", "-0.0", "1e-46"]
_ODD += ["/*", "*/", ";", "#", ":", "[", "]", "\0", "\x7f", "é", "\t", "\r", "\x1c"]
_ODD += [str(2**63), str(-(2**63)), str(2**64), "0x" + "f" * 16, "0x" + "0" * 17, "9" * 400]


def mutated_text(rng, text, donors, odd=_ODD):
    """Return `text` with a few tokens dropped, repeated, or taken from elsewhere."""
    tokens = _TOKEN.findall(text)
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        at = rng.randrange(len(tokens) + 1)
        pool = odd if rng.random() < 0.4 else _TOKEN.findall(rng.choice(donors))
        start = rng.randrange(len(pool))
        tokens[at : at + rng.choice([0, 1, 1, 2])] = pool[
            start : start + rng.choice([0, 1, 1, 1, 3])
        ]
    return "".join(tokens)


def mutated_bytes(rng, data):
    """Return `data` with a few bits flipped, and then cut short or padded."""
    changed = bytearray(data)
    for _ in range(rng.randrange(3)):
        changed[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
    return bytes(changed + rng.randbytes(8))[: len(data) + rng.choice([-2, -1, 0, 0, 8])]
