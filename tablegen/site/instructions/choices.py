"""Gathers all that can be typed for an operand, in some set of words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product
from math import prod

from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.pieces import core_of
from tablegen.site.instructions.bit_sets import ALL, NONE, BitSet
from tablegen.site.instructions.legality import Legality
from tablegen.site.instructions.runs import (
    BARE,
    INTEGER,
    Numbers,
    Texts,
    spelt,
    stripped,
    united,
    widened,
)

_NOTHING: Texts = frozenset([(BARE, frozenset([""]))])
_MOST_COMBINED = 8
_MOST_RUNS = 40
_MOST_SPLIT = 32
# From this many bits on, a number is easier to read in hexadecimal.
_WIDE = 32
_LAST_NUMBER = re.compile(rf"(?<![\w.…$-]){INTEGER.pattern}(?=[)\], ]*$)")


class Choices:
    """Gathers texts. Unless `is_typed`, they are those that are printed."""

    def __init__(self, legality: Legality, *, is_typed: bool) -> None:
        self._legality, self._sets, self._is_typed = legality, legality.sets, is_typed
        self._found, self._listed = cache(self._find), cache(self._list)
        self.present = cache(self._present)
        self.united = cache(self._unite)
        self._by_entries: dict[tuple[str, ...], Texts] = {}

    def _unite(self, parts: tuple[Texts, ...]) -> Texts:
        """Return all of `parts` without commas around them. Those that read alike are equal."""
        texts = stripped(united(parts))
        return self._by_entries.setdefault(tuple(spelt(texts)), texts)

    def of(self, node: s.Syntax, words: BitSet) -> Texts:
        """Return one spelling for each of some legal words."""
        return self._listed(node, self._sets.project(words, node.mask))

    def _present(self, texts: Texts) -> Texts:
        """Return those of some united texts that are not empty."""
        groups = ((around, cores - {""} if around == BARE else cores) for around, cores in texts)
        return self.united((frozenset(group for group in groups if group[1]),))

    def may_be_left_out(self, node: s.Syntax, words: BitSet) -> bool:
        groups = self._texts(node, words, every=True)
        return any("" in cores and not "".join(around).strip(", ") for around, cores in groups)

    def _list(self, node: s.Syntax, words: BitSet) -> Texts:
        texts = self._texts(node, words, every=False)
        if any(type(c) is Numbers and c.values != c.whole for _, cores in texts for c in cores):
            # A number that prints in another way, as 0 often does, leaves no gap if it is taken.
            return widened(texts, self._texts(node, words, every=True))
        return texts

    def _texts(self, node: s.Syntax, words: BitSet, *, every: bool) -> Texts:
        """With `every`, all spellings count."""
        if words == NONE:
            return frozenset()
        return self._found(node, self._sets.project(words, node.mask), every)

    def _find(self, node: s.Syntax, words: BitSet, every: bool) -> Texts:
        match node:
            case s.Word():
                return _word(node, every)
            case s.Number():
                return frozenset([(BARE, frozenset(self._numbers(node, words)))])
            case s.Operand():
                return self._texts(node.item, words, every=every)
            case s.Choice():
                return united(self._texts(n, w, every=every) for n, w in self._options(node, words))
            case s.Spellings():
                ways = self._spellings(node, words, every)
                return united(self._texts(n, w, every=every) for n, w in ways)
            case s.Series():
                return self._series(node.items, words, every)
            case s.Illegal() | s.Fraction():
                return frozenset()
        return _NOTHING

    def _options(self, node: s.Choice, words: BitSet) -> Iterator[tuple[s.Syntax, BitSet]]:
        """Yield each option that some words take, with those words."""
        sets = self._sets
        if words == ALL and not any(option.mask for option in node.options):
            yield from dict.fromkeys(node.options, ALL).items()
            return
        for option, picked in self._legality.picks(node).items():
            if its := sets.both(words, picked):
                yield option, its

    def _spellings(
        self, node: s.Spellings, words: BitSet, every: bool
    ) -> Iterator[tuple[s.Syntax, BitSet]]:
        if not self._is_typed:
            yield node.printed, words
            return
        for way in sorted(node.parsed, key=lambda way: way is not node.printed):
            yield way, self._sets.both(words, self._legality.typed(way))
            if not every:
                words = self._sets.without(words, self._legality.typed(way))

    def _series(self, items: Sequence[s.Syntax], words: BitSet, every: bool) -> Texts:
        parts = [self._texts(item, words, every=every) for item in items]
        if not all(parts):
            return frozenset()
        fixed = [_fixed_text(part) for part in parts]
        varying = [at for at, text in enumerate(fixed) if text is None]
        if len(varying) > 1:
            return frozenset() if every else self._composite(items, parts, varying, words)
        at = varying[0] if varying else max(range(len(parts)), key=lambda n: _weight(parts[n]))
        before, after = ("".join(filter(None, run)) for run in (fixed[:at], fixed[at + 1 :]))
        return frozenset(((before + b, a + after), cores) for (b, a), cores in parts[at])

    def _composite(
        self, items: Sequence[s.Syntax], parts: Sequence[Texts], varying: list[int], words: BitSet
    ) -> Texts:
        """Return texts such as `field(0…7, «a | b»)`, in which any part goes with any other."""
        for at in varying:
            node = _unwrapped(items[at])
            others = [items[other].mask for other in varying if other != at]
            is_few = type(node) is s.Choice and len(set(node.options)) <= _MOST_SPLIT
            if is_few and any(self._sets.are_tied(words, node.mask, mask) for mask in others):
                assert type(node) is s.Choice
                return united(
                    self._series([*items[:at], option, *items[at + 1 :]], its, False)
                    for option, picked in self._legality.picks(node).items()
                    if (its := self._sets.both(words, picked))
                )
        options = [spelt(part) for part in parts]
        if prod(map(len, options)) > _MOST_COMBINED:
            options = [[_alternatives(each)] for each in options]
        return united(_plain("".join(texts)) for texts in product(*options))

    def _numbers(self, node: s.Number, words: BitSet) -> Iterator[Numbers]:
        sets, bits, low = self._sets, node.bits, 0
        style = "#x" if node.style == "d" and len(bits) >= _WIDE and not node.signed else node.style
        step = 1
        while len(bits) > 1 and NONE in (halves := [sets.given(words, bits[0], v) for v in (0, 1)]):
            low, step = low + step * (halves[0] == NONE), 2 * step
            words, bits = max(halves), bits[1:]
        top = 1 << len(bits) - 1
        for sign in (1, 0) if node.signed else (None,):
            half = words if sign is None else sets.given(words, bits[-1], sign)
            free, start = (bits, 0) if sign is None else (bits[:-1], sign * top)
            runs = list(islice(sets.runs(half, free), _MOST_RUNS))
            if has_gaps := len(runs) == _MOST_RUNS:
                runs = [range(runs[0].start, sets.highest(half, free) + 1)]
            for run in runs:
                raws = [low + step * (start + end) for end in (run.start, run.stop - 1)]
                for values in _values(node, raws, step):
                    yield Numbers(values, style, node.values(), has_gaps)


def _values(node: s.Number, raws: Sequence[int], step: int) -> list[range]:
    """Return the numbers between two values of the bits: two runs if they wrap around."""
    first, last = map(node.value, raws if node.times > 0 else raws[::-1])
    step *= abs(node.scale)
    if first <= last:
        return [range(first, last + 1, step)]
    return [range(first, 1 << node.wrap, step), range(last % step, last + 1, step)]


def _word(node: s.Word, every: bool) -> Texts:
    if not node.text or node.meaning is None or not (every or type(node.meaning) is s.Register):
        return _plain(node.text)
    start, end = core_of(node)
    around = node.text[:start], node.text[end:]
    if type(node.meaning) is s.Register:
        return frozenset([(around, frozenset([node.meaning]))])
    # The parser takes the number that a constant such as `1.0` stands for.
    return united([_plain(node.text), frozenset([(around, frozenset([str(node.meaning)]))])])


def _plain(text: str) -> Texts:
    core = text.strip(", ")
    if found := _LAST_NUMBER.search(text):  # So `shift:0` joins the run `shift:1…15`.
        return frozenset([((text[: found.start()], text[found.end() :]), frozenset([found[0]]))])
    before, after = text.split(core, 1) if core else (text, "")
    return frozenset([((before, after), frozenset([core]))])


def _fixed_text(texts: Texts) -> str | None:
    """Return the text, if there is just one."""
    ((before, after), cores), *others = texts
    if others or len(cores) > 1 or isinstance(core := next(iter(cores)), Numbers):
        return None
    return before + (core if isinstance(core, str) else core.name) + after


def _weight(texts: Texts) -> bool:
    """Say whether a fixed text is a register, which is then the core of the words around it."""
    return any(type(core) is s.Register for _, cores in texts for core in cores)


def _unwrapped(node: s.Syntax) -> s.Syntax:
    return _unwrapped(node.item) if type(node) is s.Operand else node


def _alternatives(texts: Sequence[str]) -> str:
    if len(texts) == 1:
        return texts[0]
    return f"«{' | '.join(filter(None, texts))}»{'?' if '' in texts else ''}"
