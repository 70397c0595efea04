"""Finds the instructions that match the same bytes, and which of them gets those."""

from collections.abc import Container, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from tablegen.importer.instructions.asking import LlvmMachine, Questioner, WordOrder
from tablegen.importer.instructions.encodings import BitPattern
from tablegen.importer.instructions.regions import random_within
from tablegen.importer.instructions.rules import Needs, satisfied, single_bits
from tablegen.importer.instructions.study import Study

_FEW = 12


class _Prefix(NamedTuple):
    """A pattern with its first byte lowest, so that those of different lengths line up."""

    mask: int
    value: int
    place: int


def _prefix(order: WordOrder, pattern: BitPattern, place: int = 0) -> _Prefix:
    mask, value = (int.from_bytes(order.code(pattern.size, n), "little") for n in pattern[1:])
    return _Prefix(mask, value, place)


def overlapping(order: WordOrder, patterns: Sequence[BitPattern]) -> list[tuple[int, int]]:
    """Return the places of each two patterns that some bytes match both of."""
    prefixes = [_prefix(order, pattern, place) for place, pattern in enumerate(patterns)]
    return sorted(set(_pairs(prefixes, 0)))


def _pairs(prefixes: Sequence[_Prefix], used: int) -> Iterator[tuple[int, int]]:
    zeros = ones = 0
    for mask, value, _ in prefixes:
        zeros, ones = zeros | mask & ~value, ones | value
    telling = single_bits(zeros & ones & ~used) if len(prefixes) > _FEW else []
    counts = {bit: sum(bool(each.mask & bit) for each in prefixes) for bit in telling}
    # A pattern that lacks the bit goes to both sides, so splitting pays only if few do.
    if counts and 2 * counts[bit := max(counts, key=counts.__getitem__)] > len(prefixes):
        for side in (0, bit):
            yield from _pairs(
                [p for p in prefixes if not (p.value ^ side) & p.mask & bit], used | bit
            )
        return
    for one, other in combinations(prefixes, 2):
        if not (one.value ^ other.value) & one.mask & other.mask:
            yield one.place, other.place


def shared(order: WordOrder, pattern: BitPattern, other: BitPattern) -> BitPattern:
    """Return the words of `pattern` that `other` matches too."""
    own = (1 << 8 * pattern.size) - 1
    mask, value = (
        order.word((number & own).to_bytes(pattern.size, "little"))
        for number in _prefix(order, other)[:2]
    )
    return BitPattern(pattern.size, pattern.mask | mask, pattern.value | value)


def rank(
    order: WordOrder,
    pairs: Sequence[tuple[Study, Study]],
    wins: Container[tuple[Study, Study]],
) -> None:
    """Say who beats whom: as LLVM was seen to decide, or else by the more fixed bits."""

    def strength(study: Study, other: Study) -> tuple[int, ...]:
        fixed = study.instruction.pattern.mask.bit_count()
        return bool(study.examples), (study, other) in wins, fixed, len(study.needs)

    for one, other in pairs:
        if one.left_out or other.left_out or _exclude_each_other(one.needs, other.needs):
            continue
        if strength(other, one) > strength(one, other):
            one, other = other, one
        covered = shared(order, other.instruction.pattern, one.instruction.pattern)
        hides = {*one.needs} <= {*other.needs} or bool(one.examples and not other.examples)
        if covered == other.instruction.pattern and hides:
            if not other.examples:
                other.left_out = "another instruction has its bytes"
                continue
            # Its words are legal only where the wider one's are not.
            one, other = other, one
        one.beats.append(other)


def _exclude_each_other(one: Needs, other: Needs) -> bool:
    sure = {clause[0] for clause in (*one, *other) if len(clause) == 1}
    return any(f"-{name}" in sure for name in sure)


def contests(
    questioner: Questioner, pairs: Sequence[tuple[Study, Study]], machines: Sequence[LlvmMachine]
) -> set[tuple[Study, Study]]:
    """Return the pairs whose first got shared words on a machine that has the second too."""
    wins = set()
    for machine in machines:
        present = [
            (one, other)
            for pair in pairs
            for one, other in (pair, pair[::-1])
            if all(each.examples and satisfied(each.needs, machine.features) for each in pair)
        ]
        questions = []
        for one, other in present:
            size, mask, value = shared(
                questioner.order, one.instruction.pattern, other.instruction.pattern
            )
            words = [word & ~mask | value for word in one.examples[:4]]
            questions.append(
                (one, words + random_within([], value, (1 << 8 * size) - 1 & ~mask, 4))
            )
        answers = questioner.answers(questioner.on(machine), questions)
        for (one, other), found in zip(present, answers, strict=True):
            if any(answer and answer.record == one.name for answer in found or ()):
                wins.add((one, other))
    return wins
