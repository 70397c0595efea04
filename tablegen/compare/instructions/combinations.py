"""Tries old lines on new forms, to find what a comparison of each operand alone cannot show.

An operand's width may follow a modifier, two operands may exclude each other, and a field may have
a value for an operand that is left out. Such ties are too various to compare, so lines are drawn
from the old syntax and parsed by the new. What is found is sure, but some things may be missed.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_
from random import Random

from tablegen.compare.findings import TOGETHER
from tablegen.compare.instructions.conditions import Conditions
from tablegen.compare.instructions.readings import LineFinder
from tablegen.compare.instructions.value_changes import Cells, ValueChange
from tablegen.grouping import grouped
from tablegen.lines.search import TooHardError
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.texts import printed

# How many lines are drawn for each bit that is varied, and at most.
_DRAWN, _MOST_DRAWN = 8, 160
# The lowest registers tend to have special uses, and this one suits any alignment.
_USUAL = 8
_NARROW, _WIDE = 4, 8
_RANGE, _PART = re.compile(r"\[(\d+):(\d+)]"), re.compile(r"\w+:\S+|[^\d\s]+")

_mask_of = lru_cache(maxsize=1 << 12)(s.mask_of)


class CombinationFinder:
    """Tries lines on forms whose features are already settled."""

    def __init__(self, conditions: Conditions) -> None:
        self._lines = LineFinder(conditions)

    def changes(
        self,
        old: Form,
        new: Sequence[Form],
        doubted: Collection[str] | None,
        known: Callable[[int], Sequence[ValueChange]],
    ) -> list[ValueChange]:
        """Return the first line that is refused, and the first for each field with another value.

        Args:
            doubted: The fields to vary, or None for all.
            known: Gives the changes that are already known to bear on some bits.
        """
        # A wide field seldom decides what else a line may have, and is slow to try.
        varied = s.mask_of(
            bit
            for name, field in old.fields.items()
            if doubted is None or (name in doubted and len(field.bits) < _WIDE)
            for bit in field.bits
        )
        words = {printed(old.syntax, word).text: word for word in _Drawing(varied).of(old)}
        tried, found = set[tuple[str, str]](), dict[str, ValueChange]()
        for text in sorted(words, key=len):
            # A line is worth a search if two of its parts have not yet stood together.
            pairs = {*combinations(["", *_shapes(text)], 2)}
            if pairs <= tried:
                continue
            told = known(words[text])
            if any(each.refuses for each in told):
                continue
            tried |= pairs
            with suppress(TooHardError):
                found = dict(self._try(old, new, text, None if told else words[text])) | found
        return list(found.values())

    def _try(
        self, old: Form, new: Sequence[Form], text: str, word: int | None
    ) -> Iterator[tuple[str, ValueChange]]:
        """Yield what becomes of a line, by field. Without its old bits, just if it is refused."""
        bits_for, line = self._lines.bits_for, text.strip()
        if word is not None and any(self._keeps_its_fields(old, f, text, word) for f in new):
            return
        read = ((form, bits_for(form, text)) for form in new)
        form, now = next((each for each in read if each[1] is not None), (old, None))
        if now is None and bits_for(old, text) is not None:
            yield "", ValueChange(TOGETHER, Cells(line), None, True)
        elif now is not None and word is not None:
            for name, mask in _open_fields(old, form).items():
                if bits_for(form, text, mask, _carried(old, form, word)) is None:
                    was = s.extract(word, old.fields[name].bits)
                    has = s.extract(now & mask | form.preset & ~mask, form.fields[name].bits)
                    said = f"{name} for '{line}'"
                    yield name, ValueChange(TOGETHER, Cells(said, was), Cells(said, has))

    def _keeps_its_fields(self, old: Form, new: Form, text: str, word: int) -> bool:
        mask = reduce(or_, _open_fields(old, new).values(), 0)
        return self._lines.bits_for(new, text, mask, _carried(old, new, word)) is not None


def _open_fields(old: Form, new: Form) -> dict[str, int]:
    """Return the bits that the new syntax sets in each field which both forms have just so."""
    masks = {
        name: _mask_of(field.bits) & new.syntax.mask & ~new.mask
        for name, field in new.fields.items()
        if (before := old.fields.get(name))
        and (len(before.bits), before.shift) == (len(field.bits), field.shift)
        and field.end <= new.size
    }
    return {name: mask for name, mask in masks.items() if mask}


def _carried(old: Form, new: Form, word: int) -> int:
    """Return the bits with which `new` has the old values in those fields."""
    values = {name: s.extract(word, old.fields[name].bits) for name in _open_fields(old, new)}
    return reduce(or_, (s.deposit(v, new.fields[name].bits) for name, v in values.items()), 0)


class _Drawing:
    """Draws instructions that are plain but for the bits `varied`, always the same ones."""

    def __init__(self, varied: int) -> None:
        self._varied, self._random = varied, Random(0)

    def of(self, form: Form) -> Iterator[int]:
        count = min(_DRAWN * (self._varied & form.syntax.mask).bit_count(), _MOST_DRAWN)
        words = (
            self._draw(form.syntax, form.mask, form.bits)[1] | form.preset & ~form.syntax.mask
            for _ in range(count + 1)
        )
        return (word for word in dict.fromkeys(words) if not s.refuses(form.syntax, -1, word))

    def _draw(self, node: s.Syntax, mask: int, word: int) -> tuple[int, int]:
        """Settle the bits that `node` reads, and return all that are then settled."""
        if not node.mask & ~mask:
            return mask, word
        if not isinstance(node, s.Choice | s.Number):
            # Conditions come last, or they would choose the operands.
            for child in sorted(s.shown_under(node), key=s.has_text, reverse=True):
                mask, word = self._draw(child, mask, word)
            return mask, word
        own = _mask_of(node.bits)
        kinds = _kinds(node, mask & own, word & mask & own)
        if kinds and own & self._varied & ~mask:
            word |= self._random.choice(self._random.choice(kinds))
        elif kinds:
            word |= kinds[0][0]
        if isinstance(node, s.Number):
            return mask | own, word
        return self._draw(node.pick(s.extract(word, node.bits)), mask | own, word)


@lru_cache(maxsize=1 << 14)
def _kinds(node: s.Choice | s.Number, mask: int, word: int) -> list[list[int]]:
    """Return some bits that agree with `word` for each kind of option, the plainest kind first."""
    known, value = s.extract(mask, node.bits), s.extract(word, node.bits)
    if isinstance(node, s.Number):
        count = 1 << len(node.bits) if len(node.bits) <= _NARROW else 1
        return [[s.deposit(each & ~known | value, node.bits) for each in range(count)]]
    fitting = (
        (_kind(option), each)
        for values, option in node.ranges()
        if option is not s.ILLEGAL
        for each in dict.fromkeys([*values[: 1 << 8], values[-1]])
        if each & known == value
    )
    kinds = sorted(grouped(fitting).items(), key=lambda each: (each[0] != "", -len(each[1])))
    chosen = (_few(kind, own) for kind, own in kinds)
    return [[s.deposit(each, node.bits) for each in own] for own in chosen]


def _few(kind: object, values: list[int]) -> list[int]:
    """Return the values of a kind of option that are worth trying, the most usual first."""
    if not values[2 * _USUAL :]:
        return values
    # Any of a file's registers will do, and the last value with a word is often a special one.
    return [values[_USUAL], *(values[-1:] if isinstance(kind, tuple | str) else values)]


def _kind(node: s.Syntax) -> object:
    """Return what is the same for options that differ only in a number."""
    while isinstance(node, s.Spellings | s.Operand):
        node = s.shown_under(node)[0]
    if not isinstance(node, s.Word):
        return node
    if isinstance(node.meaning, s.Register):
        return node.meaning.size, node.meaning.file if node.meaning.first >= _USUAL else None
    return node.text if node.meaning is None else int


def _shapes(text: str) -> list[str]:
    """Return the parts of a line, each with its place, and without the numbers of registers."""
    sized = _RANGE.sub(lambda ends: "+" * (int(ends[2]) - int(ends[1])), text)
    return [f"{at} {part}" for at, o in enumerate(sized.split(", ")) for part in _PART.findall(o)]
