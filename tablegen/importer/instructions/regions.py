"""Finds how far around one word something holds, by moving one field at a time."""

import random
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from itertools import combinations
from typing import TypeVar

from tablegen.importer.instructions.rules import BitLimit, WordField, single_bits, subsets, within

_Result = TypeVar("_Result")
# A search yields the words that it wants LLVM's text of. So thousands can share one run of llvm-mc.
Asking = Generator[list[int], None, _Result]
# Whether something holds for a word, or None if that cannot be seen or does not matter.
Verdict = Callable[[int], bool | None]

NARROW = 8
TABLE_BITS = 12
_SWEPT = 13


def values_of(field: WordField, word: int, widest: int) -> list[int]:
    """Return `word` with every value of a field or, if that is wider, with the telling ones."""
    rest, mask = word & ~field.mask, field.mask
    if len(field.bits) <= widest:
        return [rest | value for value in subsets(mask)]
    bits = single_bits(mask)
    values = [0, mask, *bits, *(mask ^ bit for bit in bits), *(word & mask ^ bit for bit in bits)]
    others = random.Random(word & mask)
    values += [others.getrandbits(mask.bit_length()) & mask for _ in range(8)]
    return [word, *(rest | value for value in values)]


def star(fields: Iterable[WordField], word: int, widest: int = NARROW) -> list[int]:
    """Return the words that differ from `word` in one field."""
    return [each for field in fields for each in values_of(field, word, widest)]


def plainest(fields: Sequence[WordField], words: Iterable[int]) -> int:
    """Return the word that is least likely to be a special case: no zeros, no equal fields."""

    def score(word: int) -> int:
        values = {field.get(word) for field in fields if word & field.mask != field.mask}
        return len(values - {0, 1})

    return max(words, key=score)


def random_within(limits: Sequence[BitLimit], word: int, free: int, count: int) -> list[int]:
    """Return words like `word` but for the bits of `free`, which are random within the limits."""
    source = random.Random(word)
    choices = [(limit.mask, sorted(limit.values)) for limit in limits if limit.inside]
    words = []
    for _ in range(count):
        each = word & ~free | source.getrandbits(free.bit_length() or 1) & free
        for mask, values in choices:
            each = each & ~mask | source.choice(values)
        words.append(each)
    return [each for each in words if within(limits, each)]


class RegionSearch:
    """Finds limits around a word within which `holds` is true.

    Attributes:
        centre: The plainest word within them.
    """

    def __init__(
        self,
        fields: Sequence[WordField],
        look: Callable[[Iterable[int]], Asking[None]],
        holds: Verdict,
        seed: int,
        widest: int,
    ) -> None:
        self._fields, self._look, self._holds = fields, look, holds
        self._widest = max(widest, _SWEPT)
        self._verdicts: dict[WordField, dict[int, bool | None]] = {field: {} for field in fields}
        self.centre = seed

    def limits(self) -> Asking[tuple[BitLimit, ...]]:
        limits = yield from self._around_centre()
        # A value can fail by chance, as when it equals another field. A second look finds it.
        free = sum(field.mask for field in self._fields)
        others = random_within([*limits.values()], self.centre, free, 12)
        yield from self._look(others)
        if others := [word for word in others if self._holds(word) and word != self.centre]:
            self.centre = plainest(self._fields, others)
            limits = yield from self._around_centre()
        return (yield from self._with_relations(limits))

    def _around_centre(self) -> Asking[dict[WordField, BitLimit]]:
        yield from self._look(star(self._fields, self.centre, self._widest))
        limits = {}
        for field, verdicts in self._verdicts.items():
            for word in values_of(field, self.centre, self._widest):
                if not verdicts.get(word & field.mask) and (verdict := self._holds(word)) is not None:
                    verdicts[word & field.mask] = verdict
                verdicts.setdefault(word & field.mask, None)
            if len(field.bits) > self._widest:
                limit = yield from self._wide(field, verdicts)
            else:
                limit = limit_of(field.mask, verdicts)
            if limit:
                limits[field] = limit
        return limits

    def _wide(self, field: WordField, verdicts: Mapping[int, bool | None]) -> Asking[BitLimit | None]:
        own = self.centre & field.mask
        telling = sum(bit for bit in single_bits(field.mask) if verdicts[own ^ bit] is False)
        if not telling:
            failing = frozenset(value for value, holds in verdicts.items() if holds is False)
            return BitLimit(field.mask, failing, False) if failing else None
        if telling.bit_count() > NARROW:
            return BitLimit(telling, frozenset([own & telling]))
        return (yield from self._swept(telling))

    def _swept(self, mask: int) -> Asking[BitLimit | None]:
        words = [self.centre & ~mask | value for value in subsets(mask)]
        yield from self._look(words)
        return limit_of(mask, {word & mask: self._holds(word) for word in words})

    def _with_relations(self, limits: dict[WordField, BitLimit]) -> Asking[tuple[BitLimit, ...]]:
        """Join the limits of fields that depend on each other, as in `a == b` or `a + b == 31`."""
        narrow = [field for field in limits if len(field.bits) <= NARROW]
        pinned = [f for f in narrow if sum(map(bool, self._verdicts[f].values())) == 1]
        for count in range(min(len(pinned), 4), 1, -1):
            for group in combinations(pinned, count):
                if len({(len(field.bits), field.get(self.centre)) for field in group}) == 1:
                    tie = yield from self._tied(group)
                    if len(tie.values) > 2:
                        return (*(limits[f] for f in limits if f not in group), tie)
        related = [field for field in narrow if field not in pinned]
        for first, second in combinations(pinned, 2):
            words = [
                first.put(first.get(self.centre) + one, second.put(second.get(self.centre) + other, self.centre))
                for one in (1, -1)
                for other in (1, -1)
            ]
            yield from self._look(words)
            if any(map(self._holds, words)):
                related = [first, second]
        mask = sum(field.mask for field in related)
        if len(related) < 2 or mask.bit_count() > TABLE_BITS:
            return tuple(limits.values())
        joint, apart = (yield from self._swept(mask)), [limits[field] for field in related]
        together = [joint] if joint else []
        verdicts = ((v, self._holds(self.centre & ~mask | v)) for v in subsets(mask))
        if all(holds in (None, within(apart, value)) for value, holds in verdicts):
            return tuple(limits.values())
        return (*(limits[field] for field in limits if field not in related), *together)

    def _tied(self, group: Sequence[WordField]) -> Asking[BitLimit]:
        mask = sum(field.mask for field in group)
        values = [sum(f.put(value) for f in group) for value in range(1 << len(group[0].bits))]
        yield from self._look(self.centre & ~mask | value for value in values)
        holding = (value for value in values if self._holds(self.centre & ~mask | value))
        return BitLimit(mask, frozenset(holding))


def limit_of(mask: int, verdicts: Mapping[int, bool | None]) -> BitLimit | None:
    """Return the limit for the verdicts on every value of `mask`, or None if none is needed."""
    good = {value for value, holds in verdicts.items() if holds}
    bad = {value for value, holds in verdicts.items() if holds is False}
    if not bad:
        return None
    # What could not be seen goes with the majority.
    inside = len(good) <= len(bad)
    values = good if inside else bad
    for bit in single_bits(mask):
        if all(value ^ bit in values for value in values):
            mask, values = mask ^ bit, {value & ~bit for value in values}
    return BitLimit(mask, frozenset(values), inside)
