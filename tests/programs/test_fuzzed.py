"""Damaged programs give bytes or messages, and never an exception."""

import random

from tests.fuzz.fuzz_programs import check, mutated


def test_mutated_programs():
    draw = random.Random(1)
    results = [check(mutated(draw)) for _ in range(600)]
    assert 20 < sum(results) < 580
