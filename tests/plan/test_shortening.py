"""A shortened syntax says what the syntax did for every word, by a plain walk of both."""

import random

import pytest

from tablegen.model.instructions import syntax as s
from tablegen.plan.instructions.shortening import Shortener

FIELDS = [(0, 1), (2, 3, 4), (0, 1, 5), (5,), (3, 4), (s.FEATURES_AT,)]
WORDS = [code | feature << s.FEATURES_AT for code in range(64) for feature in (0, 1)]
TREES = s.Trees()
REGISTERS = TREES.table((0, 1), [TREES.word(f"r{n}", n) for n in range(4)])


def parts(node, word, access=0):
    """Yield the words, numbers and extents that some bits lead to."""
    if type(node) is s.Choice:
        yield from parts(node.pick(s.extract(word, node.bits)), word, access)
    elif below := s.shown_under(node):
        for each in below:
            yield from parts(each, word, node.access if type(node) is s.Operand else access)
    else:
        yield node, access


def meaning(node, word):
    """Return the size that is reached and, if the word is legal, its text and its operands."""
    size, text, operands = 1, "", []
    for part, access in parts(node, word):
        if part is s.ILLEGAL:
            return size, None
        if type(part) is s.Extent:
            size = max(size, part.size)
        elif type(part) is s.Number:
            text += part.text(s.extract(word, part.bits))
            operands.append((part.bits, access))
        else:
            text += part.text
            operands += [] if part.meaning is None else [(part.meaning, access)]
    return size, (text, operands)


def random_test(rng, depth=1):
    bits, options = rng.choice(FIELDS), [s.EMPTY] * rng.choice([1, 6]) + [s.ILLEGAL]
    options += [random_test(rng, depth - 1)] if depth else []
    return TREES.table(bits, rng.choices(options, k=1 << len(bits)))


def random_syntax(rng, depth):
    bits, kind = rng.choice(FIELDS), rng.randrange(12 if depth else 8)
    if kind < 2:
        return random_test(rng)
    if kind < 5:
        return TREES.table(bits, [TREES.word(f"r{n}", n) for n in range(1 << len(bits))])
    if kind < 8:
        number = TREES.number(bits, False, 0, "d")
        return rng.choice([number, number, TREES.word(", "), TREES.extent(rng.randrange(2, 5))])
    below = [random_syntax(rng, depth - 1) for _ in range(3)]
    if kind == 8:
        return TREES.operand(below[0], rng.choice([s.READ, s.WRITE]))
    if kind == 9:
        return TREES.series(below)
    options = [s.ILLEGAL, below[0], *(TREES.series([below[0], each]) for each in below[1:])]
    return TREES.table(bits, rng.choices(options, k=1 << len(bits)))


@pytest.mark.parametrize("seed", range(3))
def test_random_syntaxes(seed):
    rng, shortener, changed, narrower = random.Random(seed), Shortener(), 0, 0
    for _ in range(100):
        syntax = TREES.series(random_syntax(rng, 2) for _ in range(4))
        short, narrow = shortener.shortened(syntax), shortener.narrowed(0, 0, 1, syntax)
        for word in WORDS:
            expected = meaning(syntax, word)
            assert meaning(short, word) == expected
            if word & narrow.mask == narrow.bits:
                assert meaning(narrow.syntax, word) == expected
            else:
                assert expected[1] is None
        changed += len(s.shown_under(short)) != len(s.shown_under(syntax))
        narrower += narrow.mask != 0
    assert changed > 30
    assert narrower > 10


def test_a_test_becomes_part_of_the_choice_that_reads_its_bits():
    not_zero = TREES.choice((0, 1), [0, 1], [s.ILLEGAL, s.EMPTY])
    short = Shortener().shortened(TREES.series([not_zero, REGISTERS]))
    assert short.options == (s.ILLEGAL, *REGISTERS.options[1:])


def test_what_all_options_start_with_goes_before_the_choice():
    shift = TREES.word(", lsl 12")
    short = Shortener().shortened(TREES.table((5,), [REGISTERS, TREES.series([REGISTERS, shift])]))
    assert short.items[0] is REGISTERS
    assert short.items[1].options == (s.EMPTY, shift)


def test_a_test_for_one_value_becomes_a_mask_within_the_size():
    def is_five(bits):
        return TREES.choice(bits, [0, 5, 6], [s.ILLEGAL, s.EMPTY, s.ILLEGAL])

    near, far = is_five((2, 3, 4)), is_five((8, 9, 10))
    narrow = Shortener().narrowed(0x80, 0x80, 1, TREES.series([near, far, REGISTERS]))
    assert (narrow.mask, narrow.bits, narrow.syntax.items) == (0x9C, 0x94, (far, REGISTERS))
