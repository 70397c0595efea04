"""Sets of instruction words, as binary decision diagrams with the highest bit on top.

A set is a number, and equal sets are the same number.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TypeAlias

from tablegen.model.instructions import syntax as s

BitSet: TypeAlias = int
NONE, ALL = 0, 1
_MOST_NODES = 200_000
_recent = lru_cache(maxsize=1 << 18)


class TooIntricateError(Exception):
    """A set takes too many nodes, as that of two wide fields which must be equal does."""


class BitSets:
    """Makes sets, each once.

    Attributes:
        masks: For each set, the bits that decide whether a word is in it.
    """

    def __init__(self) -> None:
        self._nodes: list[tuple[int, BitSet, BitSet]] = [(-1, NONE, NONE), (-1, ALL, ALL)]
        self._numbers: dict[tuple[int, BitSet, BitSet], BitSet] = {}
        self.masks = [0, 0]
        self._chosen, self._projected = _recent(self._choose), _recent(self._project)
        self._given, self.pattern = cache(self._give), cache(self._pattern)
        self.renew()

    def renew(self) -> None:
        """Start a new piece of work, which may make so many nodes."""
        self._most = len(self._nodes) + _MOST_NODES

    def _node(self, bit: int, clear: BitSet, set_: BitSet) -> BitSet:
        if clear == set_:
            return clear
        if (key := (bit, clear, set_)) not in self._numbers:
            if len(self._nodes) > self._most:
                raise TooIntricateError
            self._numbers[key] = len(self._nodes)
            self._nodes.append(key)
            self.masks.append(self.masks[clear] | self.masks[set_] | 1 << bit)
        return self._numbers[key]

    def either_way(self, test: BitSet, within: BitSet, outside: BitSet) -> BitSet:
        """Return the words of `within` that are in `test`, and those of `outside` that are not."""
        if test == ALL or within == outside:
            return within
        if test == NONE:
            return outside
        return test if within == ALL and outside == NONE else self._chosen(test, within, outside)

    def _choose(self, a: BitSet, b: BitSet, c: BitSet) -> BitSet:
        (a_bit, a0, a1), (b_bit, b0, b1) = self._nodes[a], self._nodes[b]
        c_bit, c0, c1 = self._nodes[c]
        bit = max(a_bit, b_bit, c_bit)
        if a_bit < bit:
            a0 = a1 = a
        if b_bit < bit:
            b0 = b1 = b
        if c_bit < bit:
            c0 = c1 = c
        return self._node(bit, self.either_way(a0, b0, c0), self.either_way(a1, b1, c1))

    def both(self, *sets: BitSet) -> BitSet:
        found = ALL
        for each in sets:
            found = self.either_way(found, each, NONE)
        return found

    def either(self, *sets: BitSet) -> BitSet:
        found = NONE
        for each in sets:
            found = self.either_way(found, ALL, each)
        return found

    def without(self, kept: BitSet, dropped: BitSet) -> BitSet:
        return self.either_way(dropped, NONE, kept)

    def _pattern(self, mask: int, word: int) -> BitSet:
        """Return the words that are like `word` in the bits of `mask`."""
        found = ALL
        for bit in s.bits_in(mask):
            found = self._node(bit, *((NONE, found) if word >> bit & 1 else (found, NONE)))
        return found

    def select(self, bits: s.Bits, starts: Sequence[int], sets: Sequence[BitSet]) -> BitSet:
        """Return the words that are in the set which their `bits` pick, as in a `Choice`."""

        def within(start: int, width: int) -> BitSet:
            at = bisect_right(starts, start)
            if at == len(starts) or starts[at] >= start + (1 << width):
                return sets[at - 1]
            halves = within(start + (1 << width - 1), width - 1), within(start, width - 1)
            return self.either_way(self._node(bits[width - 1], NONE, ALL), *halves)

        return sets[0] if len(set(sets)) == 1 else within(0, len(bits))

    def parts(self, node: s.Choice) -> dict[s.Syntax, BitSet]:
        """Return the words that pick each option of a choice."""

        def within(start: int, width: int) -> dict[s.Syntax, BitSet]:
            if len(options := node.among(range(start, start + (1 << width)))) == 1:
                return {options[0]: ALL}
            low, high = within(start, width - 1), within(start + (1 << width - 1), width - 1)
            test = self._node(node.bits[width - 1], NONE, ALL)
            return {
                o: self.either_way(test, high.get(o, NONE), low.get(o, NONE)) for o in low | high
            }

        return within(0, len(node.bits))

    def project(self, words: BitSet, mask: int) -> BitSet:
        """Return all words that are like one of `words` in the bits of `mask`."""
        own = self.masks[words]
        if not own & ~mask:
            return words
        return self._projected(words, own & mask) if own & mask else ALL

    def _project(self, words: BitSet, mask: int) -> BitSet:
        bit, clear, set_ = self._nodes[words]
        clear, set_ = self.project(clear, mask), self.project(set_, mask)
        return self._node(bit, clear, set_) if mask >> bit & 1 else self.either(clear, set_)

    def are_tied(self, words: BitSet, one: int, other: int) -> bool:
        """Say whether in a set the bits of one mask bear on those of another."""
        if one & other or not (self.masks[words] & one and self.masks[words] & other):
            return bool(one & other)
        apart = self.both(self.project(words, one), self.project(words, other))
        return self.project(words, one | other) != apart

    def given(self, words: BitSet, bit: int, value: int) -> BitSet:
        """Return the words that are in a set once a bit of theirs is given a value."""
        return self._given(words, bit, value) if self.masks[words] >> bit & 1 else words

    def _give(self, words: BitSet, bit: int, value: int) -> BitSet:
        top, clear, set_ = self._nodes[words]
        if top == bit:
            return set_ if value else clear
        return self._node(top, self.given(clear, bit, value), self.given(set_, bit, value))

    def condition(self, words: BitSet, trees: s.Trees) -> s.Syntax:
        """Return a tree without text that is legal for just the words of a set."""

        @cache
        def tree(words: BitSet) -> s.Syntax:
            if words in (NONE, ALL):
                return s.EMPTY if words else s.ILLEGAL
            bit, *halves = self._nodes[words]
            return trees.table((bit,), list(map(tree, halves)))

        return tree(words)

    def has(self, words: BitSet, word: int) -> bool:
        while words > ALL:
            bit, clear, set_ = self._nodes[words]
            words = set_ if word >> bit & 1 else clear
        return words == ALL

    def runs(self, words: BitSet, bits: s.Bits) -> Iterator[range]:
        """Yield the values that some bits have in a set which reads no others, rising."""
        waiting, run = [(words, 0, len(bits))], range(0)
        while waiting:
            words, start, width = waiting.pop()
            if words == ALL:
                if run and run.stop != start:
                    yield run
                run = range(run.start if run.stop == start else start, start + (1 << width))
            elif words != NONE:
                for value in (1, 0):
                    half = self.given(words, bits[width - 1], value)
                    waiting.append((half, start + (value << width - 1), width - 1))
        if run:
            yield run

    def highest(self, words: BitSet, bits: s.Bits) -> int:
        """Return the highest value that some bits have in a set."""
        found = 0
        for bit in reversed(bits):
            value = int(self.given(words, bit, 1) != NONE)
            words, found = self.given(words, bit, value), 2 * found + value
        return found
