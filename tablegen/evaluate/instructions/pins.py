"""Finds the bits that constraints leave no choice in, so that a text need not show them."""

from collections.abc import Iterator
from functools import lru_cache

from tablegen import limits
from tablegen.evaluate.instructions.losses import guards
from tablegen.model.instructions import syntax as s


def pinned(tree: s.Syntax, known: int) -> int:
    """Return the further bits that follow from those `known`, as `c` does by `a == b == c`."""
    found, waiting = known, set(_tests(tree))
    while done := {test for test in waiting if _has_one_answer(test, found & test.mask)}:
        found |= s.mask_of(bit for test in done for bit in test.bits)
        waiting -= done
    return found & ~known & s.CODE


def _tests(tree: s.Syntax) -> Iterator[s.Choice]:
    """Yield the choices without text that all legal bytes pass through."""
    for guard in guards(tree):
        if not s.has_text(guard):
            yield guard
            if len(legal := {*guard.options} - {s.ILLEGAL}) == 1:
                yield from _tests(*legal)


@lru_cache(maxsize=1 << 12)
def _has_one_answer(test: s.Choice, known: int) -> bool:
    legal = [values for values, option in test.ranges() if option is not s.ILLEGAL]
    count = sum(values.stop - values.start for values in legal)
    if count > 1 << limits.TABLE_BITS:
        return False
    given = s.extract(known, test.bits)
    return len({value & given for values in legal for value in values}) == count
