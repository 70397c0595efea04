"""A search plan is enough by itself: this follows one as its docstrings say, with no back end."""

import random

import pytest

from tablegen.plan import hashing
from tablegen.plan.search import DirectIndex, HashedIndex, NumberPart, search_plan

U64 = (1 << 64) - 1


def slot_of(hash_, words, texts):
    def mix(value, word):
        spread = word * hash_.multiplier & U64
        return (value ^ spread ^ spread >> 32) * hash_.multiplier & U64

    value = hash_.multiplier
    for word in words:
        value = mix(value, word)
    for text, backs in zip(texts, hash_.windows, strict=True):
        value = (value ^ len(text)) * hash_.multiplier & U64
        for back in backs:
            value = mix(value, int.from_bytes(text[-back:][:8], "little"))
    salt = hash_.pilots[value >> hash_.shift] * hashing.PILOT_MULTIPLIER
    return ((value >> hashing.MIDDLE_SHIFT ^ salt) & hashing.MIDDLE_MASK) % len(hash_.slots)


def follow(plan, key):
    def word_of(positions):
        word = 0
        for at in positions:
            word = word * plan.parts[at].span + key[at] - plan.parts[at].lowest
        return word

    if plan is None:
        return None
    pairs = list(zip(plan.parts, key, strict=True))
    if any(isinstance(p, NumberPart) and not p.lowest <= n <= p.highest for p, n in pairs):
        return None
    if isinstance(plan, DirectIndex):
        target = plan.slots[word_of(plan.word)]
        return None if target == plan.hole else target
    texts = [part.encode() for part in key if isinstance(part, str)]
    slot = slot_of(plan.hash, map(word_of, plan.words), texts)
    held = tuple(part.values[plan.hash.slots[slot]] for part in plan.parts)
    return plan.slots[slot] if held == key else None


PARTS = {
    "small": lambda rng: rng.randrange(-3, 4),
    "wide": lambda rng: rng.getrandbits(64),
    "fixed": lambda rng: 7,
    "text": lambda rng: "".join(rng.choices("ab_é", k=rng.randrange(20))),
}


@pytest.mark.parametrize(
    ("kinds", "method"),
    [
        ("fixed", DirectIndex),
        ("small fixed small", DirectIndex),
        ("wide small wide", HashedIndex),
        ("text", HashedIndex),
        ("text small text", HashedIndex),
    ],
)
def test_a_plan_finds_each_key_and_no_other(kinds, method):
    rng = random.Random(kinds)
    drawn = [tuple(PARTS[kind](rng) for kind in kinds.split()) for _ in range(400)]
    targets = {key: rng.randrange(1000) for key in drawn[:60]}
    plan = search_plan(list(zip(*targets, strict=True)), list(targets.values()))
    assert isinstance(plan, method)
    assert [follow(plan, key) for key in drawn] == [targets.get(key) for key in drawn]


def test_without_keys_there_is_no_plan():
    assert search_plan([[]], []) is None
