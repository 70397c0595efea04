"""Finds how far around one word something holds, by moving one field at a time."""

import random
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from itertools import combinations, product
from typing import TypeVar

from tablegen.grouping import grouped_by
from tablegen.importer.instructions.rules import BitLimit, WordField, single_bits, subsets, within
from tablegen.limits import TABLE_BITS

_Result = TypeVar("_Result")
# A search yields the words that it wants LLVM's text of. So thousands can share one run of llvm-mc.
Asking = Generator[list[int], None, _Result]
# Whether something holds for a word, or None if that cannot be seen or does not matter.
Verdict = Callable[[int], bool | None]

NARROW = 8
_SWEPT = 13


def together(searches: Sequence[Asking[_Result]]) -> Asking[list[_Result]]:
    """Run several searches as one."""
    results: dict[int, _Result] = {}
    while len(results) < len(searches):
        words = []
        for at, search in enumerate(searches):
            try:
                words += next(search) if at not in results else []
            except StopIteration as stop:
                results[at] = stop.value
        if words:
            yield words
    return [results[at] for at in range(len(searches))]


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


def corners(fields: Sequence[WordField], word: int) -> list[int]:
    """Return `word` with its fields all zeros, all ones or as they are, and with equal fields."""
    choices = [(word & field.mask, 0, field.mask) for field in fields]
    rest = word & ~sum(field.mask for field in fields)
    words = [rest | sum(each) for each in product(*choices[:5])]
    words = [each | sum(own for own, _, _ in choices[5:]) for each in words]
    words += [each & ~field.mask for field in fields[5:] for each in words[::7]]
    for source in fields:
        alike = [field for field in fields if len(field.bits) == len(source.bits) > 1]
        same = word
        for field in alike:
            words.append(field.put(source.get(word), word))
            same = field.put(source.get(word), same)
            words.append(same)
    return words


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
        ties = yield from self._ties(limits)
        # A value can fail by chance, as when it equals another field. A second look finds it.
        free = sum(field.mask for field in self._fields)
        others = random_within([*limits.values(), *ties], self.centre, free, 12)
        yield from self._look(others)
        if others := [word for word in others if self._holds(word) and word != self.centre]:
            self.centre = plainest(self._fields, others)
            limits = yield from self._around_centre()
        return (*(yield from self._with_relations(limits)), *ties)

    def _ties(self, limits: dict[WordField, BitLimit]) -> Asking[list[BitLimit]]:
        """Find fields that must be equal, and take them out of `limits` and of the search."""
        few = [f for f, limit in limits.items() if limit.inside and 1 < len(f.bits) <= NARROW]
        equal = grouped_by(few, lambda field: (len(field.bits), field.get(self.centre)))
        for (width, _), alike in equal.items():
            for group in (
                each for n in range(len(alike), 1, -1) for each in combinations(alike, n)
            ):
                mask = sum(field.mask for field in group)
                values = [sum(field.put(value) for field in group) for value in range(1 << width)]
                yield from self._look(self.centre & ~mask | value for value in values)
                verdicts = {value: self._holds(self.centre & ~mask | value) for value in values}
                if 2 * sum(map(bool, verdicts.values())) > len(values):
                    for field in group:
                        del limits[field], self._verdicts[field]
                    return [
                        BitLimit(mask, frozenset(v for v in values if verdicts[v] is not False))
                    ]
        return []

    def _around_centre(self) -> Asking[dict[WordField, BitLimit]]:
        yield from self._look(star(self._verdicts, self.centre, self._widest))
        limits = {}
        for field, verdicts in self._verdicts.items():
            for word in values_of(field, self.centre, self._widest):
                if (
                    not verdicts.get(word & field.mask)
                    and (verdict := self._holds(word)) is not None
                ):
                    verdicts[word & field.mask] = verdict
                verdicts.setdefault(word & field.mask, None)
            if len(field.bits) > self._widest:
                limit = yield from self._wide(field, verdicts)
            else:
                limit = limit_of(field.mask, verdicts)
            if limit:
                limits[field] = limit
        return limits

    def _wide(
        self, field: WordField, verdicts: Mapping[int, bool | None]
    ) -> Asking[BitLimit | None]:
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
        """Join the limits of two fields that depend on each other, as in `a + b == 31`."""
        narrow = [
            f for f in self._verdicts if len(f.bits) <= NARROW and (f in limits or f.family is None)
        ]
        for pair in combinations(sorted(narrow, key=lambda field: field.family is not None), 2):
            mask, apart = pair[0].mask | pair[1].mask, [limits[f] for f in pair if f in limits]
            if (
                not apart
                or mask.bit_count() > TABLE_BITS
                or not (yield from self._may_be_related(*pair))
            ):
                continue
            joint = yield from self._swept(mask)
            verdicts = (
                (value, self._holds(self.centre & ~mask | value)) for value in subsets(mask)
            )
            if any(holds not in (None, within(apart, value)) for value, holds in verdicts):
                return (*(limits[f] for f in limits if f not in pair), *filter(None, [joint]))
        return tuple(limits.values())

    def _may_be_related(self, first: WordField, second: WordField) -> Asking[bool]:
        """Spare the sweep of two fields that have one value each, and cannot move together."""
        pinned = [sum(map(bool, self._verdicts[each].values())) == 1 for each in (first, second)]
        if not all(pinned):
            return not any(pinned)
        words = [
            first.put(
                first.get(self.centre) + one,
                second.put(second.get(self.centre) + other, self.centre),
            )
            for one, other in product((1, -1), repeat=2)
        ]
        yield from self._look(words)
        return any(map(self._holds, words))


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
