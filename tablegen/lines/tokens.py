"""The ways in which two nodes that are plain text, a word or a number, can read the same text."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import chain, islice
from operator import or_
from random import Random
from typing import NamedTuple, TypeVar

from tablegen.lines.facts import SECOND, Facts, deposit, extract, placed
from tablegen.lines.grammar import END, Digits, Float, ListedText, Node, Nodes, WordList, Words
from tablegen.lines.spelling import IN_WORD
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.styles import style_of

_INTEGER = re.compile(r"(?:0|[1-9][0-9]*)(?![0-9])")
_DECIMAL = re.compile(r"[-+]?(?:(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|[0-9]+e[-+]?[0-9]+)")
_LETTERS = {2: "b", 8: "o", 10: "d", 16: "x"}
_FLOATS = ("0.0", "1.0", "-1.5", "2.5")
# A number that later text depends on is tried with all its values up to this many, else with a few.
_ALL_VALUES, _FEW_VALUES = 256, 6
_FEATURES = (1 << SECOND) - 1 & ~s.CODE
_T = TypeVar("_T")
Token = Words | Digits | Float


class Step(NamedTuple):
    """Some text that both read, what that says, and the rest of a word that one is still in."""

    text: str
    facts: Facts
    rests: tuple[Node, Node] = (END, END)


class _Match(NamedTuple):
    """Two entries, of which one starts with the other."""

    text: str
    one: Facts
    other: Facts
    rests: tuple[Node, Node]


class Tokens:
    """Of the texts that lead on alike it gives one, and `seed` decides which."""

    def __init__(self, nodes: Nodes, seed: int) -> None:
        self._nodes, self._random = nodes, Random(seed) if seed else None
        self._matches, self._distinct = cache(self._all_matches), cache(self._distinct_matches)
        self._sorted = cache(lambda words: sorted(words.entries, key=lambda entry: entry.text))
        self._with_initial = cache(_with_initial)

    def _varied(self, items: Iterable[_T]) -> Iterable[_T]:
        if not self._random:
            return items
        return self._random.sample(listed := list(items), len(listed))

    def steps(
        self, one: Token, other: Token, facts: Facts, live: int, follows: tuple[int, int]
    ) -> Iterable[Step]:
        """Return the ways on. Later text reads the bits in `live`, and starts with `follows`."""
        if isinstance(one, Words):
            if isinstance(other, Words):
                return self._words(one, other, facts, live, follows)
            return self._word_and_number(one, other, 0)
        if isinstance(other, Words):
            return self._word_and_number(other, one, 1)
        is_live = bool((one.mask | other.mask) & live)
        both = (
            Step(text, Facts(one.mask | other.mask, first | second))
            for text in self._varied(_samples(one, other, facts, is_live))
            if (first := _word_of(one, text)) is not None
            and (second := _word_of(other, text)) is not None
        )
        possible = (step for step in both if facts.plus(step.facts))
        return islice(possible, _ALL_VALUES if is_live else _FEW_VALUES)

    def _rest(self, text: str, size: int) -> Node:
        """Return what is left of a word's text after `size` characters."""
        rest = text[size:]
        glued = bool(IN_WORD.match(text[size - 1]) and IN_WORD.match(rest))
        return self._nodes.text(rest.lstrip(), rest.startswith(" "), glued) if rest else END

    def _word_and_number(self, words: Words, number: Digits | Float, side: int) -> Iterator[Step]:
        pattern = _pattern_of(number.number.style) if type(number) is Digits else _DECIMAL
        for entry in self._varied(self._with_initial(words.words, number.first)):
            typed = pattern.match(entry.text)
            if typed and (word := _word_of(number, typed[0])) is not None:
                own, rest = placed(entry.facts, words.bits), self._rest(entry.text, typed.end())
                facts = Facts(own.known | number.mask, own.word | word, own.tests)
                yield Step(_shown(typed[0], entry), facts, (END, rest) if side else (rest, END))

    def _words(
        self, one: Words, other: Words, facts: Facts, live: int, follows: tuple[int, int]
    ) -> Iterator[Step]:
        matters = reduce(or_, [test.mask for test in facts.tests], live | facts.known) | _FEATURES
        if not facts.differ and one.mask & s.CODE != other.mask >> SECOND:
            matters = -1
        masks = extract(matters & one.mask, one.bits), extract(matters & other.mask, other.bits)
        for side, initial in self._matches(one.words, other.words):
            if not initial or initial & follows[side]:
                for match in self._distinct(one.words, other.words, (side, initial), *masks):
                    if both := placed(match.one, one.bits).plus(placed(match.other, other.bits)):
                        yield Step(match.text, both, match.rests)

    def _distinct_matches(
        self, one: WordList, other: WordList, group: tuple[int, int], mask: int, other_mask: int
    ) -> Sequence[_Match]:
        """Return one of the matches that agree on the bits that matter, and on being alike."""
        found: dict[object, _Match] = {}
        for match in self._varied(self._matches(one, other)[group]):
            first, second = match.one, match.other
            own = first.known, first.word & mask, first.tests
            its = second.known, second.word & other_mask, second.tests
            found.setdefault((own, its, first.word == second.word, match.rests), match)
        return list(found.values())

    def _all_matches(
        self, one: WordList, other: WordList
    ) -> Mapping[tuple[int, int], Sequence[_Match]]:
        """Return the matches by the side that ends first, and what the other goes on with."""
        found: defaultdict[tuple[int, int], list[_Match]] = defaultdict(list)
        for side, (short, long) in enumerate([(one, other), (other, one)]):
            entries = self._sorted(long)
            for entry in self._with_initial(short, long.first):
                at = bisect_left(entries, entry.text, key=lambda each: each.text)
                while at < len(entries) and (longer := entries[at]).text.startswith(entry.text):
                    at, rest = at + 1, self._rest(longer.text, len(entry.text))
                    if (entry.apart or longer.apart) and (entry.glued or longer.glued):
                        continue
                    text = _shown(entry.text, entry, longer)
                    if not side:
                        match = _Match(text, entry.facts, longer.facts, (END, rest))
                    elif rest is not END:
                        match = _Match(text, longer.facts, entry.facts, (rest, END))
                    else:
                        continue
                    found[side, 0 if rest is END else rest.first].append(match)
        return found


@cache
def _pattern_of(style: str) -> re.Pattern[str]:
    return re.compile(f"[{style_of(style).digits}]+") if style_of(style).is_bare else _INTEGER


def _with_initial(words: WordList, first: int) -> list[ListedText]:
    return [entry for entry in words.entries if first >> ord(entry.text[0]) & 1]


def _shown(text: str, *entries: ListedText) -> str:
    return f" {text}" if any(entry.apart for entry in entries) else text


def _range_of(digits: Digits) -> range:
    """Return the magnitudes that fit."""
    values = digits.number.values()
    lowest, highest = sorted((digits.sign * values[0], digits.sign * values[-1]))
    return range(max(lowest, lowest % values.step), min(highest + 1, digits.limit), values.step)


def _samples(one: Digits | Float, other: Digits | Float, facts: Facts, many: bool) -> Iterable[str]:
    """Return texts to try for two numbers: where their ranges, and the tests on them, end."""
    if type(one) is not Digits or type(other) is not Digits:
        return _FLOATS
    ranges = _range_of(one), _range_of(other)
    values = [value for each in ranges for value in (*each[:2], *each[-1:])]
    if many:
        values += (value for each in ranges if not each[_ALL_VALUES:] for value in each)

    def at_edges(digits: Digits) -> Iterator[int]:
        edges = (test.edges() for test in facts.tests if test.mask & digits.mask)
        for word in chain([0, -1], *edges):
            raw = extract((facts.word | word & ~facts.known) & digits.mask, digits.bits)
            yield digits.sign * digits.number.value(raw)

    tried = dict.fromkeys(chain(values, at_edges(one), at_edges(other)))
    letters = dict.fromkeys(_LETTERS[each.radix] for each in (one, other))
    texts = dict.fromkeys(format(value, letter) for value in tried for letter in letters)
    return [text for text in texts if None not in (_magnitude(one, text), _magnitude(other, text))]


def _magnitude(digits: Digits, text: str) -> int | None:
    """Return what some typed digits stand for, if that fits."""
    if not _pattern_of(digits.number.style).fullmatch(text):
        return None
    return value if (value := int(text, digits.radix)) in _range_of(digits) else None


def _word_of(node: Digits | Float, text: str) -> int | None:
    """Return the bits that a typed number stands for, if it fits."""
    if type(node) is Float:
        raw = _float_bits(float(text), node.fraction) if _DECIMAL.fullmatch(text) else None
        if node.fraction.width and raw != node.fraction.value:
            return None
    elif type(node) is Digits and (magnitude := _magnitude(node, text)) is not None:
        raw = node.number.raw(node.sign * magnitude)
    else:
        raw = None
    return None if raw is None else deposit(raw % (1 << len(node.bits)), node.bits)


def _float_bits(value: float, fraction: s.Fraction) -> int | None:
    width, largest = fraction.width or len(fraction.bits), (1 << fraction.exponent) - 1
    places, bias = width - 1 - fraction.exponent, largest // 2
    if not math.isfinite(value):
        return None
    exponent = max(math.frexp(value)[1] - 1 + bias, 1) if value else 1
    digits = math.ldexp(abs(value), places + bias - exponent)
    if digits % 1 and (fraction.exact or digits < 1 << places):
        return None
    magnitude = (exponent - 1 << places) + round(digits)
    sign = math.copysign(1, value) < 0
    return sign << width - 1 | magnitude if magnitude >> places < largest else None
