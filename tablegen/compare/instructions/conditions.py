"""Conditions on the bits of an instruction, and whether any bits meet several at once.

A condition is a syntax tree without text. Bits meet it unless they make it illegal.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial, reduce
from itertools import chain
from operator import or_
from typing import TypeAlias

from tablegen.diagnostics import UnplacedError
from tablegen.lines.search import TooHardError
from tablegen.model.instructions import syntax as s

_Change: TypeAlias = Callable[[s.Syntax], s.Syntax]

# How often one question may be split in two, and how deep.
_MOST_SPLITS, _DEEPEST = 20_000, 150
# An older snapshot has a table where a number of more bits than this is now worked out.
_ONCE_TABULATED = 8
_MOST_CASES = 256


def items_of(node: s.Syntax) -> Sequence[s.Syntax]:
    """Return the parts that a tree has one after another."""
    return node.items if type(node) is s.Series else () if node is s.EMPTY else (node,)


class Conditions:
    """Makes conditions and parts of trees, each once."""

    def __init__(self) -> None:
        self.trees = s.Trees()
        self._given, self._series = cache(self._make_given), cache(_series)
        self.legality, self.pattern = cache(self._legality), cache(self._pattern)
        self._negated = cache(self._negate)
        self._known: dict[frozenset[s.Syntax], bool] = {}
        self._splits = 0

    def joined(self, parts: Iterable[s.Syntax]) -> s.Syntax:
        """Return `parts` in a series. Unlike one that is built, it may have any size."""
        return self._series(tuple(chain.from_iterable(map(items_of, parts))))

    def within(self, bits: s.Bits, values: range) -> s.Syntax:
        """Return the condition that some bits have one of `values`."""
        starts = 0, values.start, values.stop
        return self._choice(bits, starts, (s.ILLEGAL, s.EMPTY, s.ILLEGAL), lambda node: node)

    def _pattern(self, mask: int, word: int) -> s.Syntax:
        """Return the condition that the bits in `mask` are those of `word`."""
        bits = s.bits_in(mask)
        value = s.extract(word, bits)
        return self.within(bits, range(value, value + 1))

    def _legality(self, node: s.Syntax) -> s.Syntax:
        """Return the condition under which a tree is legal."""
        if type(node) is s.Choice:
            return self.trees.choice(node.bits, node.starts, map(self.legality, node.options))
        if node is s.ILLEGAL:
            return node
        return self.joined(map(self.legality, s.shown_under(node)))

    def negated(self, node: s.Syntax) -> s.Syntax:
        """Return the condition under which a tree is illegal."""
        return self._negated(self.legality(node), s.ILLEGAL)

    def _negate(self, node: s.Syntax, otherwise: s.Syntax) -> s.Syntax:
        if type(node) is s.Choice:
            options = (self._negated(option, otherwise) for option in node.options)
            return self.trees.choice(node.bits, node.starts, options)
        if node is s.ILLEGAL:
            return s.EMPTY
        for item in reversed(items_of(node)):
            otherwise = self._negated(item, otherwise)
        return otherwise

    def branches(self, condition: s.Syntax) -> Iterator[tuple[s.Syntax, s.Syntax]]:
        """Yield each way through the first choice of a condition: a plain test, and the rest."""
        first, *rest = items_of(condition)
        if type(first) is s.Choice:
            for option in dict.fromkeys(o for o in first.options if o is not s.ILLEGAL):
                options = (s.EMPTY if each is option else s.ILLEGAL for each in first.options)
                test = self.trees.choice(first.bits, first.starts, options)
                yield test, self.joined([option, *rest])

    def cases(self, node: s.Syntax) -> list[s.Syntax]:
        """Return series of plain tests, of which any makes a tree legal. If too many, the tree."""
        done, waiting = [], list[tuple[s.Syntax, s.Syntax]]([(s.EMPTY, self.legality(node))])
        for _ in range(_MOST_CASES):
            tests, rest = waiting.pop()
            if rest is s.EMPTY:
                done.append(tests)
            else:
                waiting += ((self.joined([tests, t]), more) for t, more in self.branches(rest))
            if not waiting:
                return done
        return [node]

    def given(self, node: s.Syntax, mask: int, word: int) -> s.Syntax:
        """Return what is left of a tree if the bits in `mask` are those of `word`."""
        mask &= node.mask
        return self._given(node, mask, word & mask) if mask else node

    def _make_given(self, node: s.Syntax, mask: int, word: int) -> s.Syntax:
        given, bits = partial(self.given, mask=mask, word=word), s.bits_of(node)
        if type(node) is s.Choice and not s.mask_of(bits) & ~mask:
            return given(node.pick(s.extract(word, bits)))
        if type(node) is s.Choice:
            starts: Sequence[int] = node.starts
            for place in reversed(range(len(bits))):
                if mask >> bits[place] & 1:
                    starts = [_count_below(v, place, word >> bits[place] & 1) for v in starts]
            free = tuple(bit for bit in bits if not mask >> bit & 1)
            return self._choice(free, starts, node.options, given)
        if type(node) is s.Number and not node.mask & ~mask and len(bits) > _ONCE_TABULATED:
            raw = s.extract(word, bits)
            return self.trees.word(node.text(raw), node.value(raw))
        if isinstance(node, s.Number | s.Target) and not node.signed:
            while len(bits) > 1 and (mask & ~word) >> bits[-1] & 1:
                bits = bits[:-1]  # A leading zero.
        return self.rebuilt(node, bits, given)

    def rebuilt(self, node: s.Syntax, bits: s.Bits, change: _Change) -> s.Syntax:
        """Return a node like `node` that reads `bits`, with `change` applied to those under it."""
        try:
            return self.trees.rebuilt(node, bits, change)
        except UnplacedError:  # A series has outgrown what definitions may hold.
            return self.joined(map(change, items_of(node)))

    def _choice(
        self, bits: s.Bits, starts: Sequence[int], options: Sequence[s.Syntax], change: _Change
    ) -> s.Syntax:
        """Return a choice among the `options` that have any values, each after `change`."""
        ends = *starts[1:], 1 << len(bits)
        kept = {a: option for a, b, option in zip(starts, ends, options, strict=True) if a < b}
        return self.trees.choice(bits, kept, map(change, kept.values()))

    def possible(self, *trees: s.Syntax) -> bool:
        """Say whether some bits are legal for all the trees. Where that is too hard, say yes."""
        self._splits = 0
        try:
            return self._all_met(map(self.legality, trees), 0)
        except TooHardError:
            return True

    def _all_met(self, conditions: Iterable[s.Syntax], depth: int) -> bool:
        parts = dict.fromkeys(chain.from_iterable(map(items_of, conditions)))
        if s.ILLEGAL in parts:
            return False
        for group in _apart(parts):
            if (key := frozenset(group)) not in self._known:
                self._known[key] = self._met(group, depth + 1)
            if not self._known[key]:
                return False
        return True

    def _met(self, group: Sequence[s.Syntax], depth: int) -> bool:
        """Try the bits of one choice: all at once if only one value is legal, or else the top."""
        self._splits += 1
        if self._splits > _MOST_SPLITS or depth > _DEEPEST:
            raise TooHardError
        choice = min((node for node in group if type(node) is s.Choice), key=_openness)
        if len(group) == 1 and not any(s.mask_of(choice.bits) & o.mask for o in choice.options):
            return any(self._all_met([option], depth) for option in dict.fromkeys(choice.options))
        if (value := _only_value(choice)) is not None:
            mask, words = s.mask_of(choice.bits), [s.deposit(value, choice.bits)]
        else:
            mask, words = 1 << choice.bits[-1], [0, -1]
        return any(self._all_met((self.given(n, mask, w) for n in group), depth) for w in words)


def _series(items: tuple[s.Syntax, ...]) -> s.Syntax:
    if s.ILLEGAL in items:
        return s.ILLEGAL
    if len(items) < 2:
        return items[0] if items else s.EMPTY
    return s.Series(reduce(or_, (item.mask for item in items)), items)


def _count_below(value: int, place: int, bit: int) -> int:
    """Return how many numbers below `value` have `bit` at `place`."""
    half = 1 << place
    rounds, rest = divmod(value, 2 * half)
    return rounds * half + min(max(rest - bit * half, 0), half)


def _only_value(choice: s.Choice) -> int | None:
    if len(choice.options) > 3:
        return None
    legal = [values for values, option in choice.ranges() if option is not s.ILLEGAL]
    return legal[0].start if len(legal) == 1 and legal[0].stop - legal[0].start == 1 else None


def _openness(choice: s.Choice) -> tuple[bool, int]:
    return _only_value(choice) is None, choice.mask.bit_count()


def _apart(nodes: Iterable[s.Syntax]) -> Iterable[list[s.Syntax]]:
    """Return groups of nodes, of which no two read the same bit."""
    groups: dict[int, list[s.Syntax]] = {}
    for node in nodes:
        mask, group = node.mask, [node]
        for other in [other for other in groups if other & mask]:
            mask, group = mask | other, groups.pop(other) + group
        groups[mask] = group
    return groups.values()
