"""Trees that lead from the bits of an instruction to the few forms that it could be.

A node looks at one run of bits, and has a child for each of its values. A leaf has a width of 0.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tablegen.plan.instructions.arrays import WORD, Array, Row

WIDEST_RUN = 10
# The name, the description and the columns of the array that `lay_out` fills.
NODES = (
    "trees",
    "Go on at `at` plus `width` bits from `low`. With no width, `at` is in `leaves`.",
    "at low width",
)
# Testing this many forms in turn is quicker than a node that only some of them need.
_FEW = 5
# What a bit that tells no forms apart costs a run, where a bit that all forms fix gains it 1.
_IDLE_BIT = -0.3


class Candidate(NamedTuple):
    """The bits that make bytes a form, and the number by which a leaf lists it."""

    mask: int
    bits: int
    number: int


class Branch(NamedTuple):
    """A node. A child is another, or the candidates that are left, in their order."""

    low: int
    width: int
    children: "tuple[Tree, ...]"


class Leaf(NamedTuple):
    candidates: tuple[Candidate, ...]


Tree = Branch | Leaf


def tree_of(candidates: Sequence[Candidate], known: int = 0) -> Tree:
    """Return the tree for some candidates, which the bits in `known` no longer tell apart."""
    run = _best_run(candidates, known) if len(candidates) > 1 else None
    if run is None:
        return Leaf(tuple(candidates))
    low, width = run
    ones = (1 << width) - 1
    groups: list[list[Candidate]] = [[] for _ in range(1 << width)]
    for candidate in candidates:
        free, value = ~candidate.mask >> low & ones, candidate.bits >> low & ones
        others = free
        while True:  # Through each setting of the bits that it leaves free.
            groups[value | others].append(candidate)
            if not others:
                break
            others = others - 1 & free
    known |= ones << low
    trees = {group: tree_of(group, known) for group in set(map(tuple, groups))}
    return Branch(low, width, tuple(trees[tuple(group)] for group in groups))


def _best_run(candidates: Sequence[Candidate], known: int) -> tuple[int, int] | None:
    """Return the lowest bit and the width of the run that tells most candidates apart."""
    counts: defaultdict[int, int] = defaultdict(int)
    ones = zeros = 0
    for mask, bits, _ in candidates:
        counts[mask] += 1
        ones, zeros = ones | bits, zeros | mask & ~bits
    telling = ones & zeros & ~known
    shares = {
        bit: sum(count for mask, count in counts.items() if mask >> bit & 1) / len(candidates)
        for bit in range(telling.bit_length())
        if telling >> bit & 1
    }
    best = max(shares.values(), default=0)
    if not best or (best < 1 and len(candidates) <= _FEW):
        return None
    # A bit that few candidates fix would copy all the others into both halves.
    gains = {bit: 2 * share - best for bit, share in shares.items()}
    widest = min(WIDEST_RUN, len(candidates).bit_length() + 2)
    runs = []
    for low in gains:
        gain = 0.0
        for bit in range(low, min(low + widest, low // WORD * WORD + WORD)):
            gain += gains.get(bit, _IDLE_BIT)
            runs.append((gain, low, bit - low + 1))
    return max(runs)[1:]


def lay_out(tree: Tree, nodes: Array, leaf: Callable[[Leaf], int]) -> Row:
    """Add what lies under `tree` to `nodes`, and return its own row."""
    if isinstance(tree, Leaf):
        return leaf(tree), 0, 0
    distinct = {id(child): child for child in tree.children}
    rows = {key: lay_out(child, nodes, leaf) for key, child in distinct.items()}
    return nodes.add_run(rows[id(child)] for child in tree.children), tree.low, tree.width
