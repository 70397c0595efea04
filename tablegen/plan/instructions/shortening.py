"""Rewrites a syntax so that its program has fewer steps. Its text and its operands stay.

A *test* is a choice that prints nothing, and only refuses some bits. An alias has one for each of
its conditions, and for each of the form that it spells.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from tablegen.model.instructions import syntax as s
from tablegen.plan.instructions.arrays import pieces_of

# No choice is worked out value by value if it has more bits.
_WIDEST = 8


class Narrowed(NamedTuple):
    """A syntax for just the words in which the bits of `mask` are `bits`. No others are legal."""

    mask: int
    bits: int
    syntax: s.Syntax


class Shortener:
    """Rewrites each part once. `shortened` gives the new syntax.

    Nothing moves past an extent, since where a program fails says whether its bytes end too soon.
    """

    def __init__(self) -> None:
        self._trees = s.Trees()
        self.shortened, self._series = cache(self._shorten), cache(_series_of)
        self._is_test, self._has_extent = cache(self._only_tests), cache(self._finds_extent)
        self._flat, self._tested = cache(self._flatten), cache(self._with_test)

    def narrowed(self, mask: int, bits: int, size: int, syntax: s.Syntax) -> Narrowed:
        """Fix those bits of a form's `size` bytes for which its syntax allows just one value."""
        syntax = self.shortened(syntax)
        for choice in _choices_in(syntax):
            settled, value = _settled(choice)
            new = settled & ~mask & (1 << 8 * size) - 1
            mask, bits = mask | new, bits | value & new
        return Narrowed(mask, bits, self.shortened(self._given(syntax, mask, bits)))

    def _shorten(self, node: s.Syntax) -> s.Syntax:
        if type(node) is s.Spellings:
            return self.shortened(node.printed)
        if type(node) is s.Operand:
            item = self.shortened(node.item)
            return item if self._is_test(item) else _around(node, item)
        if type(node) is s.Series:
            items = [each for item in node.items for each in _items_of(self.shortened(item))]
            return self._series(tuple(items if self._has_extent(node) else self._folded(items)))
        if type(node) is s.Choice:
            new = {option: self.shortened(option) for option in dict.fromkeys(node.options)}
            return self._factored(node, new)
        return node

    def _factored(self, choice: s.Choice, new: dict[s.Syntax, s.Syntax]) -> s.Syntax:
        """Return a choice with `new` options. What all start with goes before it.

        An option that is a series is a program to call. In `x1` or `x1, lsl #2`, the usual option
        is then left as an entry of a table.
        """
        shared = []
        if any(type(option) is s.Series for option in new.values()):
            legal = {old: _items_of(to) for old, to in new.items() if to is not s.ILLEGAL}
            for first, *others in zip(*legal.values(), strict=False):
                if self._has_extent(first) or not all(_are_alike(first, each) for each in others):
                    break
                shared.append(first)
            new |= {old: self._series(items[len(shared) :]) for old, items in legal.items()}
        rest: s.Syntax = choice
        if any(old is not to for old, to in new.items()):
            rest = self._trees.choice(
                choice.bits, choice.starts, map(new.__getitem__, choice.options)
            )
        return self._series((*shared, *_items_of(rest)))

    def _folded(self, items: Sequence[s.Syntax]) -> list[s.Syntax]:
        """Return a series in which a test is part of a choice that reads its bits anyway."""
        kept = [item for item in items if not self._is_test(item)]
        tests = [item for item in items if self._is_test(item) and not self._never_fails(item)]
        left: list[s.Syntax] = []
        for test in sorted(dict.fromkeys(tests), key=lambda test: -test.mask.bit_count()):
            places = ((among, at) for among in (kept, left) for at in range(len(among)))
            for among, at in places:
                if not test.mask & ~among[at].mask and (both := self._tested(among[at], test)):
                    among[at] = both
                    break
            else:
                left.append(test)
        return [*left, *kept]

    def _with_test(self, node: s.Syntax, test: s.Syntax) -> s.Syntax | None:
        """Return one choice that refuses what `node` or `test` does, if one table can hold it."""
        if type(node) is s.Operand:
            item = self._tested(node.item, test)
            return item and _around(node, item)
        bits = s.bits_in(node.mask)
        if type(node) is not s.Choice or len(bits) > _WIDEST or len(pieces_of(bits)) > 2:
            return None
        options = self._flat(node, bits)
        pairs = zip(options, self._flat(test, bits), strict=True)
        both = [s.ILLEGAL if verdict is s.ILLEGAL else option for option, verdict in pairs]
        return node if both == options else self._trees.choice(bits, range(len(both)), both)

    def _never_fails(self, test: s.Syntax) -> bool:
        is_small = test.mask.bit_count() <= _WIDEST
        return is_small and s.ILLEGAL not in self._flat(test, s.bits_in(test.mask))

    def _flatten(self, node: s.Syntax, bits: s.Bits) -> list[s.Syntax]:
        """Return what is left of `node` for each value of `bits`, which hold all that it reads."""
        if type(node) is not s.Choice:
            return [node] * (1 << len(bits))
        return node.through(bits, lambda option: self._flat(option, bits))

    def _given(self, node: s.Syntax, mask: int, word: int) -> s.Syntax:
        """Return `node` less the choices that are made once `mask` has the bits of `word`."""
        if not node.mask & mask:
            return node
        if type(node) is s.Operand:
            return _around(node, self._given(node.item, mask, word))
        if type(node) is s.Series:
            return self._series(tuple(self._given(item, mask, word) for item in node.items))
        if type(node) is not s.Choice:
            return node
        free = s.bits_in(s.extract(~mask, node.bits))
        if len(free) > _WIDEST:
            return node
        values = [s.extract(word & mask, node.bits)]
        for place in free:
            values += [value | 1 << place for value in values]
        first = node.pick(values[0])
        is_made = all(node.pick(value) is first for value in values)
        return self._given(first, mask, word) if is_made else node

    def _only_tests(self, node: s.Syntax) -> bool:
        if type(node) is s.Choice:
            return all(map(self._is_test, node.options))
        return node is s.EMPTY or node is s.ILLEGAL

    def _finds_extent(self, node: s.Syntax) -> bool:
        return type(node) is s.Extent or any(map(self._has_extent, set(s.shown_under(node))))


def _series_of(items: tuple[s.Syntax, ...]) -> s.Syntax:
    """Unlike `Trees.series` it joins no words, since the remark on a bank follows its register."""
    if len(items) < 2:
        return items[0] if items else s.EMPTY
    return s.Series(reduce(or_, (item.mask for item in items)), items)


def _items_of(node: s.Syntax) -> tuple[s.Syntax, ...]:
    if type(node) is s.Series:
        return node.items
    return () if node is s.EMPTY else (node,)


def _are_alike(one: s.Syntax, other: s.Syntax) -> bool:
    """Words that `listing.py` made are not the same nodes as those of the model."""
    if type(one) is s.Word and type(other) is s.Word:
        return (one.text, one.meaning) == (other.text, other.meaning)
    return one is other


def _around(operand: s.Operand, item: s.Syntax) -> s.Operand:
    return operand if item is operand.item else replace(operand, mask=item.mask, item=item)


def _choices_in(node: s.Syntax) -> Iterator[s.Choice]:
    """Yield the choices that are made whatever the bits are."""
    if type(node) is s.Choice:
        yield node
    else:
        for below in s.shown_under(node):
            yield from _choices_in(below)


def _settled(choice: s.Choice) -> tuple[int, int]:
    """Return the mask and the values of the bits that all legal options agree on."""
    legal = [values for values, option in choice.ranges() if option is not s.ILLEGAL]
    first, varying = legal[0].start, 0
    for values in legal:
        varying |= values.start ^ first | (1 << (values.start ^ values[-1]).bit_length()) - 1
    return s.deposit(~varying, choice.bits), s.deposit(first & ~varying, choice.bits)
