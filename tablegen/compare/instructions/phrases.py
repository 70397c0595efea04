"""Finds every word and number that a syntax can hold, and the bits that stand for each.

A syntax may build a word from parts, as `HW_REG_` and a choice or `param` and a number. So its text
is read from left to right, with each way in which the parts so far can end.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple, TypeAlias, TypeVar

from tablegen.compare.instructions.conditions import Conditions, items_of
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.pieces import Cutter, core_of

_K = TypeVar("_K")
_TOKEN = re.compile(
    r"(?P<number>-?(?:0x[\da-f]+|\d+)(?![\w.]))|(?P<word>-?\d+\.\d+|\w[\w.]*[:(\[]?|[-|!~^*])|[,\[\])]",
    re.IGNORECASE,
)
_WORD_GOES_ON = re.compile(r"[\w.:(\[]")
# What ends a word that leads up to a value, as `offset:` does.
_LEADS = (":", "(", "[")
# A number of up to this many bits is tried value by value.
_MOST_TRIED = 8
# A choice of more bits than this is about a literal, and every option of it is taken as possible.
_MOST_SPLIT = 16

_mask_of = lru_cache(maxsize=1 << 12)(s.mask_of)


class Phrase(NamedTuple):
    """A word, or some numbers with the `text` that leads up to them.

    In `hwreg(MODE, 4, 2)` that text is `hwreg(_,` for the 4, and `hwreg(_,_,` for the 2.
    """

    text: str
    numbers: range | None = None


ANY_FLOAT = Phrase("a float")
# The mask and the word of the bits that are the same wherever something stands.
Coded: TypeAlias = tuple[int, int]
ANY_BITS: Coded = (0, 0)


class _TextEnd(NamedTuple):
    """How a text so far ends: what would lead up to a number, and a word that may go on."""

    lead: str = ""
    word: str = ""


_Read: TypeAlias = tuple[Mapping[Phrase, Coded], Mapping[_TextEnd, Coded]]


class Premise(NamedTuple):
    """What holds for the bits of a part of a syntax.

    Attributes:
        mask, word: The bits that the choices around it have settled.
        rest: The condition that the other parts of its form set.
    """

    mask: int = 0
    word: int = 0
    rest: s.Syntax = s.EMPTY


FREE = Premise()


class Way(NamedTuple):
    """An option of a choice: its place, the bits that lead to it, and what then holds."""

    at: int
    coded: Coded
    given: Premise


class PhraseFinder:
    """Reads syntaxes in which the features are already settled, each part once.

    Attributes:
        registers: The register that each word so far has named.
    """

    def __init__(self, conditions: Conditions, cutter: Cutter) -> None:
        self._conditions, self._has_registers = conditions, cutter.registers
        self.registers: dict[str, s.Register] = {}
        self._read, self.ways = cache(self._read_node), cache(self._ways_of)
        self._possible, self._bearing = cache(conditions.possible), cache(self._bearing_on)
        self._demands = cache(self._demands_on)

    def phrases(self, node: s.Syntax, given: Premise, *, typed: bool) -> Mapping[Phrase, Coded]:
        """Return what is printed or, with `typed`, what the parser takes."""
        phrases, ends = self._read(node, given, typed, _TextEnd())
        found = dict(phrases)
        _end_words(found, ends)
        return found

    def _read_node(self, node: s.Syntax, given: Premise, typed: bool, before: _TextEnd) -> _Read:
        ways: list[tuple[_Read, Coded]] = []
        match node:
            case s.Word() if node.text:
                return self._read_word(node, before)
            case s.Number() if _is_wide(node):
                phrase = Phrase(before.word or before.lead, self._numbers(node, given.rest))
                return {phrase: ANY_BITS}, {_TextEnd(before.lead): ANY_BITS}
            case s.Number():
                for raw in _fitting(node.bits, given):
                    coded = node.mask, s.deposit(raw, node.bits)
                    if self._possible(self._conditions.given(given.rest, *coded)):
                        ways.append((_read_text(node.text(raw), before), coded))
            case s.Fraction() if node.bits:
                return {ANY_FLOAT: ANY_BITS}, {before: ANY_BITS}
            case s.Choice():
                for at, coded, inner in self.ways(node, given):
                    ways.append((self._read(node.options[at], inner, typed, before), coded))
            case s.Spellings():
                for each in node.parsed if typed else (node.printed,) if node.parsed else ():
                    ways.append((self._read(each, self._for(each, given), typed, before), ANY_BITS))
            case s.Series() | s.Operand():
                return self._read_series(s.shown_under(node), given, typed, before)
            case s.Illegal():
                return {}, {}
            case _:
                return {}, {before: ANY_BITS}
        phrases: dict[Phrase, Coded] = {}
        ends: dict[_TextEnd, Coded] = {}
        for (its_phrases, its_ends), coded in ways:
            merge(phrases, its_phrases, coded)
            merge(ends, its_ends, coded)
        return phrases, ends

    def _read_word(self, node: s.Word, before: _TextEnd) -> _Read:
        if not isinstance(node.meaning, s.Register):
            return _read_text(node.text, before)
        start, end = core_of(node)
        self.registers[core := node.text[start:end]] = node.meaning
        phrases, ends = _read_text(f"{node.text[:start]} {node.text[end:]}", before)
        return {Phrase(core): ANY_BITS, **phrases}, ends

    def _read_series(
        self, items: Sequence[s.Syntax], given: Premise, typed: bool, before: _TextEnd
    ) -> _Read:
        if len(items) == 1:
            return self._read(items[0], given, typed, before)
        phrases: dict[Phrase, Coded] = {}
        ends: Mapping[_TextEnd, Coded] = {before: ANY_BITS}
        for item, inner in zip(items, self.beside(tuple(items), given), strict=True):
            if not s.has_text(item) and not isinstance(item, s.Fraction):
                continue
            if self._has_registers(item) or not _may_go_on(item):
                ends = _end_words(phrases, ends)
            if self._has_registers(
                item
            ):  # `neg(` does not make another number of the 1 in `neg(1)`.
                ends = dict.fromkeys([_TextEnd()], ANY_BITS) if ends else ends
            following: dict[_TextEnd, Coded] = {}
            for pending, coded in ends.items():
                its_phrases, its_ends = self._read(item, inner, typed, pending)
                merge(phrases, its_phrases, coded if pending.word else ANY_BITS)
                merge(following, its_ends, coded if pending.word else ANY_BITS)
            ends = following
        return phrases, ends

    def _bearing_on(self, condition: s.Syntax, mask: int) -> s.Syntax:
        """Return the parts of a condition that read any of some bits."""
        return self._conditions.joined(each for each in items_of(condition) if each.mask & mask)

    def _for(self, node: s.Syntax, given: Premise) -> Premise:
        """Return as much as bears on `node`, so that more of the work on it is shared."""
        mask = given.mask & _tried_bits(node)
        if not mask and not given.rest.mask & node.mask:
            return FREE
        return Premise(mask, given.word & mask, self._bearing(given.rest, node.mask))

    def beside(self, nodes: tuple[s.Syntax, ...], given: Premise) -> Iterator[Premise]:
        """Yield what holds for each part of a series, with what the other parts demand."""
        conditions, (mask, word, rest) = self._conditions, given
        for node, demand in zip(nodes, self._demands(nodes), strict=True):
            if demand is not s.EMPTY:
                demand = conditions.joined([rest, conditions.given(demand, mask, word)])
            yield self._for(node, given if demand is s.EMPTY else Premise(mask, word, demand))

    def _demands_on(self, nodes: tuple[s.Syntax, ...]) -> list[s.Syntax]:
        conditions = self._conditions
        each = list(map(conditions.legality, nodes))
        others = (conditions.joined(each[:at] + each[at + 1 :]) for at in range(len(nodes)))
        return list(map(self._bearing, others, (node.mask for node in nodes)))

    def _ways_of(self, node: s.Choice, given: Premise) -> list[Way]:
        """Return the options that some bits lead to."""
        whole, runs = _mask_of(node.bits), enumerate(values for values, _ in node.ranges())
        if not whole & ~given.mask:
            value = s.extract(given.word, node.bits)
            runs = enumerate([range(value, value + 1)], bisect_right(node.starts, value) - 1)
        found = []
        for at, (mask, word) in self._blocks(node, runs, given):
            option = node.options[at]
            if (word ^ given.word) & mask & given.mask:
                continue
            rest = self._conditions.given(given.rest, mask, word)
            if rest is s.EMPTY or self._possible(rest, option):
                inner = Premise(given.mask | mask, given.word | word, rest)
                found.append(Way(at, (mask, word), self._for(option, inner)))
        return found

    def _blocks(
        self, node: s.Choice, runs: Iterable[tuple[int, range]], given: Premise
    ) -> Iterator[tuple[int, Coded]]:
        """Yield the bits that each legal run shares, or, where that matters, exactly its values."""
        whole = _mask_of(node.bits)
        for at, values in runs:
            if (option := node.options[at]) is not s.ILLEGAL:
                is_tied = whole & (given.mask | given.rest.mask | _tried_bits(option))
                for block in _aligned(values) if is_tied else [values]:
                    yield at, _shared_bits(node.bits, block)

    def _numbers(self, node: s.Number, rest: s.Syntax) -> range:
        """Return its values, less those that need a bit at either end that must be 0."""
        given = self._conditions.given
        free = [n for n, bit in enumerate(node.bits) if self._possible(given(rest, 1 << bit, -1))]
        if node.wrap or not free:
            return range(1 << node.wrap) if node.wrap else range(node.plus, node.plus + 1)
        bits, shift = node.bits[free[0] : free[-1] + 1], node.shift + free[0]
        signed = node.signed and bits[-1] == node.bits[-1]
        return s.Number(0, bits, signed, shift, node.style, node.plus, node.times).values()


def printed_phrases(node: s.Syntax, word: int) -> list[Phrase]:
    """Return those in the text of some bits."""
    registers, text = [], ""
    for leaf in _leaves(node, word):
        if isinstance(leaf, s.Number):
            text += leaf.text(s.extract(word, leaf.bits))
        elif isinstance(leaf.meaning, s.Register) and leaf.text:
            start, end = core_of(leaf)
            registers.append(Phrase(leaf.text[start:end]))
            text += f"{leaf.text[:start]} {leaf.text[end:]}"
        else:
            text += leaf.text
    return [*registers, *_read_text(f"{text} ", _TextEnd())[0]]


def _leaves(node: s.Syntax, word: int) -> Iterator[s.Word | s.Number]:
    if isinstance(node, s.Word | s.Number):
        yield node
    elif isinstance(node, s.Choice):
        yield from _leaves(node.pick(s.extract(word, node.bits)), word)
    else:
        yield from (leaf for child in s.shown_under(node) for leaf in _leaves(child, word))


def merge(found: dict[_K, Coded], more: Mapping[_K, Coded], within: Coded = ANY_BITS) -> None:
    """Add things that stand only where the bits are as in `within`."""
    for key, (mask, word) in more.items():
        mask, word = mask | within[0], word | within[1]
        if known := found.get(key):
            mask &= known[0] & ~(known[1] ^ word)
        found[key] = mask, word & mask


def _is_wide(node: s.Syntax) -> bool:
    return type(node) is s.Number and len(node.bits) > _MOST_TRIED


@lru_cache(maxsize=1 << 16)
def _tried_bits(node: s.Syntax) -> int:
    """Return the bits that decide which phrases a node has."""
    own = _mask_of(node.bits) if isinstance(node, s.Choice | s.Number) else 0
    if not node.mask or _is_wide(node):
        return 0
    below = map(_tried_bits, set(s.children_of(node)))
    return reduce(or_, below, own if own.bit_count() <= _MOST_SPLIT else 0)


def _aligned(values: range) -> Iterator[range]:
    """Cut a run into blocks that each are all the values of some low bits."""
    start = values.start
    while start < values.stop:
        size = 1 << (values.stop - start).bit_length() - 1
        size = min(size, start & -start or size)
        yield range(start, start := start + size)


def _fitting(bits: s.Bits, given: Premise) -> list[int]:
    """Return the values of some bits that agree with those that are settled."""
    values = [s.extract(given.word, bits)]
    for place, bit in enumerate(bits):
        if not given.mask >> bit & 1:
            values += [value | 1 << place for value in values]
    return values


@lru_cache(maxsize=1 << 16)
def _shared_bits(bits: s.Bits, values: range) -> Coded:
    shared = -1 << (values.start ^ values.stop - 1).bit_length()
    return s.deposit(shared, bits), s.deposit(values.start & shared, bits)


def _end_words(
    phrases: dict[Phrase, Coded], ends: Mapping[_TextEnd, Coded]
) -> dict[_TextEnd, Coded]:
    """Add the words that can go on no further to `phrases`, and return the ends without them."""
    for pending, coded in ends.items():
        if pending.word:
            merge(phrases, {Phrase(pending.word): coded})
    return {_TextEnd(pending.lead): ANY_BITS for pending in ends}


@lru_cache(maxsize=1 << 14)
def _may_go_on(node: s.Syntax) -> bool:
    """Say whether a text of `node` may be the rest of a word."""
    if isinstance(node, s.Word):
        return bool(_WORD_GOES_ON.match(node.text)) and not isinstance(node.meaning, s.Register)
    below = s.children_of(node)
    if isinstance(node, s.Series):
        below = [each for each in below if s.has_text(each)][:1]
    return isinstance(node, s.Number) or any(map(_may_go_on, set(below)))


@lru_cache(maxsize=1 << 16)
def _read_text(text: str, before: _TextEnd) -> _Read:
    phrases, lead, text = {}, before.lead, before.word + text
    for token in _TOKEN.finditer(text):
        if token["number"]:
            value = int(token[0], 16 if "x" in token[0].lower() else 10)
            phrases[Phrase(lead, range(value, value + 1))] = ANY_BITS
        elif token.end() == len(text) and re.fullmatch(r"[^\W\d][\w.]*", token[0]):
            return phrases, {_TextEnd(lead, token[0]): ANY_BITS}
        elif token["word"]:
            phrases[Phrase(token[0])] = ANY_BITS
            lead = token[0] if token[0].endswith(_LEADS) else lead
        elif lead:
            lead = {",": f"{lead}_,", "[": f"{lead}["}.get(token[0], "")
    return phrases, {_TextEnd(lead): ANY_BITS}
