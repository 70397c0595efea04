"""What lets C classify most bytes without the shape of their form, and without its program.

A *doubt* is a pattern of bits. Bytes that match a form and none of its doubts are legal, and of the
form's own size. A doubt may take in legal bytes too, since those just go the long way.
"""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import chain
from typing import NamedTuple

from tablegen.model.instructions import syntax as s
from tablegen.plan.instructions.arrays import WORD, Row, Shared
from tablegen.plan.instructions.patterns import Pattern, blocks

# A runtime tests this many doubts of code and as many of features, since a loop is mispredicted.
_MOST = 2
_FIRST_WORD = (1 << WORD) - 1
_FEATURES = (1 << s.CONTEXT_AT) - (1 << s.FEATURES_AT)
_Doubts = frozenset[Pattern]
_ALWAYS = frozenset([(0, 0)])


class Classified(NamedTuple):
    """What classifying a form gives, beside its mnemonic."""

    reader: int
    size: int
    layout: int


class Shortcuts:
    """Those of one instruction set."""

    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self._rows = shared.array(
            "shortcuts",
            "For each form, what it has on every base. The `layout` is its name.",
            "reader size layout doubts",
        )
        self._doubts = shared.array(
            "doubts",
            "Bytes go the long way if their first word has the `bits` under a `mask`, or a `word` "
            "of the machine has those that it `has` of some `features`. With row 0 they always do.",
            "mask1 bits1 mask2 bits2 word1 features1 has1 word2 features2 has2",
        )
        self.arrays = [self._rows, self._doubts]
        self._of, self._position = cache(self._find), cache(self._store)

    def add(self, results: Collection[Classified], syntaxes: Iterable[s.Syntax]) -> None:
        """Add the row of the next form. It has a shortcut if its bases agree on the result."""
        doubts = 0
        if len(results) == 1:
            doubts = self._position(_few(each for tree in syntaxes for each in self._of(tree)))
        self._rows.append("", *(next(iter(results)) if doubts else (0, 0, 0)), doubts)

    def is_plain(self, syntax: s.Syntax) -> bool:
        """Say whether all bits are legal for a syntax, and none make it longer."""
        return not self._of(syntax)

    def _store(self, doubts: _Doubts) -> int:
        if doubts == _ALWAYS:
            return 0
        code = sorted(doubt for doubt in doubts if doubt[0] & _FIRST_WORD)
        features = sorted(map(self._in_one_word, doubts.difference(code)))
        if max(len(code), len(features)) > _MOST:
            return 0
        # No bits are 1 under an empty mask.
        code += [(0, 1)] * (_MOST - len(code))
        features += [(0, 0, 1)] * (_MOST - len(features))
        return self._doubts.add(*chain(*code, *features))

    def _in_one_word(self, doubt: Pattern) -> Row:
        masks, bits = map(self._shared.split, doubt)
        word = next(at for at, mask in enumerate(masks) if mask)
        return word, masks[word], bits[word]

    def _find(self, node: s.Syntax) -> _Doubts:
        if node is s.ILLEGAL or type(node) is s.Extent:
            return _ALWAYS
        if type(node) is not s.Choice:
            return _few(doubt for below in s.shown_under(node) for doubt in self._of(below))
        if not any(map(self._of, set(node.options))):
            return frozenset()
        return _few(
            (mask | inner, bits | its_bits)
            for values, option in node.ranges()
            for inner, its_bits in self._of(option)
            for mask, bits in blocks(values, node.bits)
            if not (bits ^ its_bits) & mask & inner
        )


def _few(patterns: Iterable[Pattern]) -> _Doubts:
    """Return doubts that take in some patterns, and each read just code or just features."""
    found = set[Pattern]()
    for mask, bits in patterns:
        # If a feature rules some registers out, it is seldom there, and the feature is the test.
        kept = mask & _FEATURES or mask & _FIRST_WORD
        found.add((kept, bits & kept))
        if not kept or len(found) > 2 * _MOST:
            return _ALWAYS
    return frozenset(found)
