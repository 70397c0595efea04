"""Questions about ambiguity whose answer is known to be "none".

Searching all of a set as large as the bundled ones takes longer than building it. So a digest of
each question that they raise is kept beside them, and a test puts them all again. A digest covers
all that the answer depends on: an edited syntax is searched, and a copied one is not.
"""

import os
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b

from tablegen import paths
from tablegen.model.instructions import syntax as s

FILE = os.path.join(paths.DEFINITIONS, "unambiguous.txt")


@cache
def cleared() -> frozenset[str]:
    """Return the digests in `FILE`."""
    with open(FILE, encoding="ascii") as lines:
        return frozenset(line.strip() for line in lines if not line.startswith("#"))


def _hashed(values: Iterable[object]) -> str:
    return blake2b(repr(values).encode(), digest_size=8).hexdigest()


class Digests:
    """Digests trees, each part once."""

    def __init__(self) -> None:
        self._of = cache(self._of_tree)

    def of(self, trees: Iterable[s.Syntax], *values: object) -> str:
        return _hashed((*map(self._of, trees), *values))

    def _of_tree(self, node: s.Syntax) -> str:
        own: object
        match node:
            case s.Word():
                return repr(node.text)
            case s.Choice():
                own = node.bits, node.starts
            case s.Operand():
                own = node.modifier
            case s.Series() | s.Spellings():
                own = type(node).__name__
            case _:
                own = node
        return _hashed((own, " ".join(map(self._of, s.children_of(node)))))
