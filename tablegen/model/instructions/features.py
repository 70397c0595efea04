"""The features without which a syntax is never legal, as after `needs: a|b`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from tablegen.model.instructions.syntax import (
    CODE,
    EMPTY,
    ILLEGAL,
    Series,
    Syntax,
    Trees,
    bits_in,
    refuses,
)

# Of each choice, a machine must meet one part: the bit of a feature, and whether it has that.
FeatureChoices: TypeAlias = tuple[tuple[tuple[int, bool], ...], ...]
# Every setting of the features that one operand reads is tried, so there must not be too many.
_MOST_TRIED = 12


@lru_cache(maxsize=1 << 13)
def feature_choices(tree: Syntax) -> FeatureChoices:
    """Return what a machine must have for any bytes to be legal."""
    if type(tree) is Series:
        return tuple(dict.fromkeys(each for item in tree.items for each in feature_choices(item)))
    bits = bits_in(tree.mask & ~CODE)
    if not 0 < len(bits) <= _MOST_TRIED:
        return ()
    words = [0]
    for bit in bits:
        words += [word | 1 << bit for word in words]
    mask = words[-1]
    illegal = {word for word in words if refuses(tree, mask, word)}
    choices: dict[tuple[tuple[int, bool], ...], None] = {}
    for word in sorted(illegal):
        # Leave out each feature that does not matter to this refusal.
        alike, kept = [word], []
        for bit in bits:
            if illegal.issuperset(flipped := [each ^ 1 << bit for each in alike]):
                alike += flipped
            else:
                kept.append((bit, not word >> bit & 1))
        choices[tuple(kept)] = None
    return tuple(choices)


def any_of(trees: Trees, choice: Iterable[tuple[int, bool]]) -> Syntax:
    """Return a tree without text that is legal on a machine that meets a choice."""
    test: Syntax = ILLEGAL
    for bit, wanted in choice:
        test = trees.table((bit,), [test, EMPTY] if wanted else [EMPTY, test])
    return test


def are_met(choices: FeatureChoices, word: int) -> bool:
    """Say whether the features in `word` meet every choice."""
    return all(any(word >> bit & 1 == wanted for bit, wanted in each) for each in choices)
