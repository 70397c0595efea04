"""What two readings of one line have found out about their bits.

Both lie in one integer. The first reading has the bits of an instruction, the second has them from
`SECOND` on, and they share the features, since they are on one machine.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import chain, islice, takewhile
from operator import or_
from typing import NamedTuple

from tablegen import limits
from tablegen.model.instructions import syntax as s

SECOND = s.FEATURES_AT + limits.FEATURES
# In `Facts.differ`, that the readings have other bytes.
DIFFERENT = 1 << s.FEATURES_AT
_MOST_VALUES = 1 << limits.TABLE_BITS
_remembered = lru_cache(maxsize=1 << 16)
extract, deposit = _remembered(s.extract), _remembered(s.deposit)


def of_second(mask: int) -> int:
    """Return where the second reading has some bits."""
    return (mask & s.CODE) << SECOND | mask & ~s.CODE


def on_both(mask: int) -> int:
    """Return `mask` with the same bits of the other reading."""
    return mask | (mask & s.CODE) << SECOND | mask >> SECOND


@dataclass(frozen=True, slots=True, eq=False)
class Test:
    """That some bits have a value from one of `starts` up to the stop beside it."""

    bits: s.Bits
    starts: tuple[int, ...]
    stops: tuple[int, ...]
    mask: int

    def holds(self, word: int) -> bool:
        value = extract(word & self.mask, self.bits)
        at = bisect_right(self.starts, value)
        return at > 0 and value < self.stops[at - 1]

    def edges(self) -> Iterator[int]:
        """Yield the words at each end of its spans."""
        for start, stop in zip(self.starts, self.stops, strict=True):
            yield deposit(start, self.bits)
            yield deposit(stop - 1, self.bits)

    def words(self, known: int, word: int) -> Iterator[int]:
        """Yield `word` with settings of the bits that are not `known` that pass, lowest first."""
        open_bits = self.mask & ~known
        lowest = islice(_settings(open_bits), _MOST_VALUES)
        beyond = self.edges() if open_bits.bit_count() > limits.TABLE_BITS else ()
        return filter(self.holds, (word | tried & open_bits for tried in chain(lowest, beyond)))


# Equal tests are one object, so the search hashes and compares them by identity.
_test = _remembered(Test)


def _settings(mask: int) -> Iterator[int]:
    yield (tried := 0)
    while tried := tried - mask & mask:
        yield tried


class Facts(NamedTuple):
    """The values of the bits that are `known`, and tests that wait for the others.

    Attributes:
        differ: 0 while the readings may be the same bytes. Then `DIFFERENT`, with any bits in which
            they differ only because the second left them open.
    """

    known: int = 0
    word: int = 0
    tests: tuple[Test, ...] = ()
    differ: int = 0

    def plus(self, other: "Facts") -> "Facts | None":
        """Return what both say, unless they contradict each other."""
        if (self.word ^ other.word) & self.known & other.known:
            return None
        known, word, waiting = self.known | other.known, self.word | other.word, []
        for test in self.tests + other.tests:
            if not test.mask & ~known:
                if not test.holds(word):
                    return None
            elif test not in waiting:
                waiting.append(test)
        differ = self.differ or other.differ
        if not differ and (word ^ word >> SECOND) & known & known >> SECOND:
            differ = DIFFERENT
        return Facts(known, word, tuple(waiting), differ)

    def around(self, mask: int) -> int:
        """Return `mask` with every bit that a test, or the comparison, ties to one of its own."""
        while True:
            mask = mask if self.differ else on_both(mask)
            more = reduce(or_, [test.mask for test in self.tests if test.mask & mask], mask)
            if more == mask:
                return mask
            mask = more

    def within(self, mask: int, differ: int) -> "Facts":
        """Return what it says of some bits, which no test ties to others."""
        tests = self.tests and tuple([test for test in self.tests if test.mask & mask])
        return Facts(self.known & mask, self.word & mask, tests, differ)

    def solutions(self, free: int) -> list[int]:
        """Return the word that the parser would settle on, if any passes the tests.

        A second one follows if the first reading can be otherwise in the bits of `free`.
        """
        tests = sorted(self.tests, key=lambda test: not test.mask >> SECOND)
        words = _solutions(self.known, self.word, tests)
        if (first := next(words, None)) is None:
            return []
        alike = takewhile(lambda word: word >> SECOND == first >> SECOND, words)
        others = (word for word in islice(alike, _MOST_VALUES) if (word ^ first) & free)
        return [first, *islice(others, 1 if free & ~self.known else 0)]

    def settled(self, mask: int, free: int) -> "Facts | None":
        """Compare the readings in bits that nothing will read again, and set those bits to 0.

        The first reading stands for every value that it allows in the bits of `free`.
        """
        own, differ = self.within(mask, 0), self.differ
        if own.tests or not differ:
            if not (words := own.solutions(0 if differ else free & mask)):
                return None
            unread = free & mask & ~reduce(or_, [test.mask for test in own.tests], own.known)
            wrong = unread or any((word ^ word >> SECOND) & s.CODE for word in words)
            if wrong and not differ:
                differ = DIFFERENT | mask & s.CODE & ~(own.known >> SECOND)
        rest = self.within(~mask, differ)
        return Facts(rest.known | mask, rest.word, rest.tests, differ)


def _solutions(known: int, word: int, tests: Sequence[Test]) -> Iterator[int]:
    if not tests:
        yield word
        return
    for passing in tests[0].words(known, word):
        yield from _solutions(known | tests[0].mask, passing, tests[1:])


NOTHING = Facts()


@_remembered
def among(width: int, spans: tuple[range, ...]) -> Facts:
    """Return the facts that say of the bits from 0 up to `width` that they lie in `spans`."""
    first, whole = spans[0].start, (1 << width) - 1
    varying = reduce(or_, (_varying(span) | span.start ^ first for span in spans))
    if sum(span.stop - span.start for span in spans) == 1 << varying.bit_count():
        return Facts(whole & ~varying, first & ~varying)
    bits = tuple(range(width))
    if width <= limits.TABLE_BITS and varying != whole:
        # Tests on fewer bits are more often equal: `v[0:1]` and `v[2:3]` say the same of `dmask`.
        part = tuple(bit for bit in bits if varying >> bit & 1)
        values = map(s.values_of(part, bits).__getitem__, chain.from_iterable(spans))
        bits, spans = part, tuple(range(value, value + 1) for value in values)
    starts, stops = tuple(span.start for span in spans), tuple(span.stop for span in spans)
    test = _test(bits, starts, stops, s.mask_of(bits))
    return Facts(whole & ~varying, first & ~varying, (test,))


def _varying(span: range) -> int:
    """Return the bits that are not the same in all values of `span`."""
    return (1 << (span.start ^ span.stop - 1).bit_length()) - 1


@_remembered
def placed(facts: Facts, bits: s.Bits) -> Facts:
    """Return `facts` with each bit N at `bits[N]`."""
    tests = tuple(
        _test(tuple([bits[bit] for bit in t.bits]), t.starts, t.stops, deposit(t.mask, bits))
        for t in facts.tests
    )
    return Facts(deposit(facts.known, bits), deposit(facts.word, bits), tests)
