"""Chooses how to find a number from a key. Indices, enums, functions and decoders all do so.

A key has one or more parts, each a number or text. The number that it finds is its target. A lookup
first refuses a number that lies outside its part's range. It then joins the numbers into words:

    word = 0
    for position in positions:  # One item of `words`.
        word = word * parts[position].span + key[position] - parts[position].lowest
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple, TypeAlias, cast

from tablegen.plan.hashing import PerfectHash, perfect_hash

# One part of every key.
Column: TypeAlias = Sequence[int] | Sequence[str]

# A direct index may have this many slots for each key, and this many more.
_SLOTS_PER_KEY, _SPARE_SLOTS = 3, 64


class NumberPart(NamedTuple):
    """A number in each key, and their range."""

    values: Sequence[int]
    lowest: int
    highest: int

    @property
    def span(self) -> int:
        """How many numbers the range holds."""
        return self.highest - self.lowest + 1

    @property
    def offsets(self) -> Sequence[int]:
        """Each value, less the lowest."""
        lowest = self.lowest
        return [value - lowest for value in self.values] if lowest else self.values


class TextPart(NamedTuple):
    """A text in each key, and the bytes that are hashed: UTF-8, in upper case if caseless."""

    values: Sequence[str]
    hashed: Sequence[bytes]


Part: TypeAlias = NumberPart | TextPart


class DirectIndex(NamedTuple):
    """The key's word is a position in `slots`, which holds its target or else `hole`.

    Attributes:
        word: The positions of the parts that make the word.
        hole: None if every slot has a key.
    """

    parts: Sequence[NumberPart]
    word: Sequence[int]
    slots: Sequence[int]
    hole: int | None


class HashedIndex(NamedTuple):
    """The hash of the key's words, then of its texts, picks a slot.

    The lookup must still compare its key with the one in that slot, which is `hash.slots[slot]`.

    Attributes:
        words: For each word, the positions of the parts that make it.
        slots: The target in each slot.
    """

    parts: Sequence[Part]
    words: Sequence[Sequence[int]]
    hash: PerfectHash
    slots: Sequence[int]
    ignore_case: bool


# None if there are no keys, and so nothing to find.
SearchPlan: TypeAlias = DirectIndex | HashedIndex | None


def search_plan(
    columns: Sequence[Column], targets: Sequence[int], *, ignore_case: bool = False
) -> SearchPlan:
    """Return how to find the target of each key. The keys are distinct, and given by column."""
    if not targets:
        return None
    parts = [_part(column, ignore_case) for column in columns]
    numbers = {at: part for at, part in enumerate(parts) if isinstance(part, NumberPart)}
    texts = [part.hashed for part in parts if isinstance(part, TextPart)]
    words = _words(numbers)
    joined = [_joined([numbers[at] for at in word]) for word in words]

    size = prod(part.span for part in numbers.values())
    if texts or size > _SLOTS_PER_KEY * len(targets) + _SPARE_SLOTS:
        hash_ = perfect_hash([*joined, *texts])
        return HashedIndex(parts, words, hash_, [targets[key] for key in hash_.slots], ignore_case)

    # So few slots fit one word. A single key needs none.
    word, positions = (words[0], joined[0]) if words else ([], [0])
    hole = max(targets) + 1
    slots = [hole] * size
    for position, target in zip(positions, targets, strict=True):
        slots[position] = target
    return DirectIndex(list(numbers.values()), word, slots, hole if size > len(targets) else None)


def _part(column: Column, ignore_case: bool) -> Part:
    if isinstance(column[0], str):
        texts = cast(Sequence[str], column)
        encoded = map(str.encode, texts)
        return TextPart(texts, list(map(bytes.upper, encoded) if ignore_case else encoded))
    numbers = cast(Sequence[int], column)
    return NumberPart(numbers, min(numbers), max(numbers))


def _words(numbers: dict[int, NumberPart]) -> list[list[int]]:
    """Share the parts among as few 64-bit words as hold them. A part that never varies has none."""
    words: list[list[int]] = []
    room = 0
    for position, part in numbers.items():
        if part.span > 1:
            if part.span > room:
                words.append([])
                room = 1 << 64
            words[-1].append(position)
            room //= part.span
    return words


def _joined(parts: Sequence[NumberPart]) -> Sequence[int]:
    """Return, for each key, the word that has `parts` for its digits."""
    first, *others = parts
    words = first.offsets
    for part in others:
        span = part.span
        words = [word * span + digit for word, digit in zip(words, part.offsets, strict=True)]
    return words
