"""Finds the forms that match the same bytes, whether a set or a table's `encoding` made them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, reduce
from graphlib import CycleError, TopologicalSorter
from itertools import combinations_with_replacement
from operator import and_

from tablegen.diagnostics import MOST_SHOWN, Mistakes, Span, error
from tablegen.evaluate.instructions.losses import common_word, excludes
from tablegen.expressions.budget import Budget
from tablegen.grouping import grouped
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form

# In combinations, that of comparing the syntax of two forms.
_COST_OF_A_PAIR = 20
# One expansion can make every form clash with every other, and gets one message for them all.
_MOST_CLASHES = 10_000


class OverlapSearch:
    """Finds overlaps, and gathers as `mistakes` those that the caller says are clashes."""

    def __init__(self, budget: Budget) -> None:
        self.mistakes, self._budget, self._excludes = Mistakes(), budget, cache(excludes)
        self._clashes, self._blamed = 0, set[tuple[Span, Span]]()

    def pairs(self, forms: Sequence[Form]) -> Iterator[tuple[Form, Form]]:
        """Yield the pairs that some bytes may both match, the earlier form first."""
        for places in self._agreeing(range(len(forms)), forms, 0) if forms else ():
            one, other = forms[min(places)], forms[max(places)]
            if read := one.syntax.mask | other.syntax.mask:
                self._budget.spend(_COST_OF_A_PAIR)
            mask, word = (one.mask | other.mask) & read, one.bits | other.bits
            if not self._excludes(one.syntax, other.syntax, mask, word & mask):
                yield one, other

    def _agreeing(
        self, places: Sequence[int], forms: Sequence[Form], known: int
    ) -> Iterator[tuple[int, int]]:
        """Yield the pairs that agree on every bit that both fix. All agree on `known`."""
        by_mask = grouped((forms[at].mask, at) for at in places)
        if (common := reduce(and_, by_mask)) != known:
            for alike in _by_bits(places, forms, common).values():
                if len(alike) > 1:
                    yield from self._agreeing(alike, forms, common)
            return
        self._budget.spend(len(by_mask) * len(places) // 2)
        for one, other in combinations_with_replacement(by_mask, 2):
            firsts = _by_bits(by_mask[one], forms, one & other)
            for at in by_mask[other]:
                alike = firsts.get(forms[at].bits & one & other, [])
                yield from ((first, at) for first in alike if one != other or first < at)

    def clash(self, one: Form, other: Form, base: str, *notes: str) -> None:
        """Keep the mistake that `other` has bytes of `one`."""
        self._clashes += 1
        if (one.where, other.where) not in self._blamed:
            self._blamed.add((one.where, other.where))
            *own, advice = notes
            place = f"{one.mnemonic} is defined at {one.where}"
            self.mistakes.add(clash_message(one, other, base), other.where, *own, place, advice)
        if len(self.mistakes) > MOST_SHOWN or self._clashes > _MOST_CLASHES:
            self.mistakes.raise_any()


def _by_bits(places: Sequence[int], forms: Sequence[Form], mask: int) -> dict[int, list[int]]:
    return grouped((forms[at].bits & mask, at) for at in places)


def clash_message(one: Form, other: Form, base: str) -> str:
    """Say that two forms share bytes, with an example if one can be found."""
    size = max(one.size, other.size)
    word = common_word(one.syntax, other.syntax, one.mask | other.mask, one.bits | other.bits)
    example = in_hex(word or 0, size)
    subject = "the same bytes may" if word is None else f"bytes such as {example} can"
    return f"{subject} be both {other.mnemonic} and {one.mnemonic}{on_base(base)}"


def on_base(base: str) -> str:
    return f" on {base}" if base else ""


def in_hex(word: int, size: int) -> str:
    return (word % (1 << 8 * size)).to_bytes(size, "little").hex(" ")


def ranks_of(generals: Mapping[Form, Collection[Form]]) -> dict[Form, int]:
    """Return a rank for each special case, above those of the forms that it is one of."""
    try:
        order = list(TopologicalSorter(generals).static_order())
    except CycleError as failure:
        form = failure.args[1][0]
        raise error(f"{form.mnemonic} is a special case of itself", form.where) from None
    ranks: dict[Form, int] = {}
    for form in filter(generals.get, order):
        ranks[form] = 1 + max(ranks.get(general, 0) for general in generals[form])
    return ranks


def covers(winners: Sequence[Form], loser: Form) -> bool:
    """Say whether `winners`, which overlap `loser`, are sure to match all its bytes."""

    def parts(form: Form) -> set[s.Syntax]:
        return {*(form.syntax.items if type(form.syntax) is s.Series else [form.syntax])}

    sure = [w for w in winners if not any(map(s.can_refuse, parts(w) - parts(loser)))]
    return _covered(loser.mask, sure)


def _covered(known: int, forms: Sequence[Form]) -> bool:
    """Say whether one of `forms` matches, whatever the bits are that are not `known`."""
    free = [form.mask & ~known for form in forms]
    if 0 in free:
        return True
    # Each takes a share of the bytes that halves with every further bit that it fixes.
    if sum(0.5 ** bits.bit_count() for bits in free) < 1:
        return False
    fewest = min(free, key=int.bit_count)
    bit = fewest & -fewest
    return all(
        _covered(known | bit, [f for f in forms if not (f.bits ^ value) & f.mask & bit])
        for value in (0, bit)
    )
