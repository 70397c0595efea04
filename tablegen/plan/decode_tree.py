"""A decode plan as a tree in arrays, for a language in which code for each group would be long.

A target is 0 for a miss, 1 more than the position of a row, or else a node:

    target = tree.roots[plan.revisions[revision]]
    while target > len(plan.patterns):
        node = tree.nodes[target - len(plan.patterns) - 1]
        if node.row and matches(node.row): return node.row
        target = tree.targets[node.first + (word >> node.low & (1 << node.width) - 1)]
    return target if target and matches(target) else 0

A node looks only at some of a row's fixed bits, so `matches` has to compare them all.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from tablegen.plan.decoding import DecodePlan, within_words

# A node has at most so many targets for each value that its rows have, or else so many bits.
_TARGETS_PER_VALUE, _FREE_BITS = 8, 4


class Node(NamedTuple):
    """A target to try first, or 0, and the bits, all in one 64-bit word, that pick the next."""

    row: int
    low: int
    width: int
    first: int


class DecodeTree(NamedTuple):
    """The nodes, their targets, and the target at which each decoder of the plan starts."""

    nodes: Sequence[Node]
    targets: Sequence[int]
    roots: Sequence[int]


def decode_tree(plan: DecodePlan) -> DecodeTree:
    """Return the tree. Its size grows as the number of rows does, since no row is in it twice."""
    builder = _Builder(plan)
    roots = [
        builder.target([row for at in groups for row in plan.groups[at].rows.values()], 0)
        for groups in plan.decoders
    ]
    return DecodeTree(builder.nodes, builder.targets, roots)


class _Builder:
    def __init__(self, plan: DecodePlan) -> None:
        self._masks = [pattern.mask for pattern in plan.patterns]
        self._bits = [pattern.bits for pattern in plan.patterns]
        self._ranks = [pattern.rank for pattern in plan.patterns]
        self._known: dict[tuple[int, ...], int] = {}  # Revisions share most of their branches.
        self.nodes: list[Node] = []
        self.targets: list[int] = []

    def target(self, rows: Sequence[int], otherwise: int) -> int:
        """Return what finds the best of `rows` that matches, or else goes on to `otherwise`."""
        if len(rows) == 1 and not otherwise:
            return rows[0] + 1
        key = (otherwise, *rows)
        if key not in self._known:
            self._known[key] = self._split(rows, otherwise)
        return self._known[key]

    def _split(self, rows: Sequence[int], otherwise: int) -> int:
        if len(rows) == 1:
            return self._node(rows[0] + 1, 0, 0, [otherwise])
        bits = [self._bits[row] for row in rows]
        common = reduce(and_, (self._masks[row] for row in rows))
        if telling := common & reduce(or_, bits) & ~reduce(and_, bits):
            low, width = _best_window(common, telling, bits)
            branches = defaultdict(list)
            for row, each in zip(rows, bits, strict=True):
                branches[each >> low & (1 << width) - 1].append(row)
            targets = [otherwise] * (1 << width)
            for value, branch in branches.items():
                targets[value] = self.target(branch, otherwise)
            return self._node(0, low, width, targets)
        # No bit that all fix tells them apart, so try one mask after another, special cases first.
        alike = defaultdict(list)
        for row in rows:
            alike[self._ranks[row], self._masks[row]].append(row)
        for key in sorted(alike, key=lambda key: (key[0], len(alike[key]))):
            otherwise = self.target(alike[key], otherwise)
        return otherwise

    def _node(self, row: int, low: int, width: int, targets: Sequence[int]) -> int:
        self.nodes.append(Node(row, low, width, len(self.targets)))
        self.targets += targets
        return len(self._masks) + len(self.nodes)


def _best_window(common: int, telling: int, bits: Sequence[int]) -> tuple[int, int]:
    """Return the lowest bit and the width of the run of `common` that parts `bits` the most."""
    best = []
    for low, width in _runs(common, telling):
        values = {each >> low & (1 << width) - 1 for each in bits}
        while width > _FREE_BITS and 1 << width > _TARGETS_PER_VALUE * len(values):
            width = min(width - 1, (_TARGETS_PER_VALUE * len(values)).bit_length())
            values = {value & (1 << width) - 1 for value in values}
        best.append((len(values), low, (telling >> low & (1 << width) - 1).bit_length()))
    return max(best)[1:]


def _runs(common: int, telling: int) -> Iterator[tuple[int, int]]:
    """Yield the lowest bit and the width of each run of `common`, from its first telling bit."""
    for ones in re.finditer("1+", f"{common:b}"[::-1]):
        for low, width in within_words(ones.end() - 1, ones.start()):
            if inside := telling >> low & (1 << width) - 1:
                skipped = (inside & -inside).bit_length() - 1
                yield low + skipped, inside.bit_length() - skipped
