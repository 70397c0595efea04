"""Trees that lead from the first 64 bits of an instruction straight to its length.

They take the bytes for an instruction, so whatever is illegal may have any length. That lets whole
formats share one leaf, and leaves only the few fields that ask for a trailing word.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

from tablegen import limits
from tablegen.grouping import grouped
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.plan.instructions.arrays import WORD, Shared
from tablegen.plan.instructions.trees import WIDEST_RUN, Leaf, Tree

# The leaf at which only decoding the whole instruction tells.
_DECODE = 0
_FIRST_WORD = (1 << WORD) - 1


@dataclass(frozen=True, slots=True, eq=False)
class _LengthBranch:
    low: int
    width: int
    children: "tuple[_Node, ...]"


_Node = _LengthBranch | int


class _Open(NamedTuple):
    """What is still to be seen of a form."""

    mask: int
    bits: int
    syntax: s.Syntax
    size: int


class Lengths:
    """The trees of one instruction set."""

    def __init__(self, shared: Shared, longest: int) -> None:
        self._nodes = shared.array(
            "lengths",
            "Go on at the child at `at` plus the bits from `low` under `mask`. A row with no mask "
            "leads to itself, and its position is the length, or 0 if that takes decoding.",
            "at low mask",
        )
        self._children = shared.array("length_children", "Rows of `lengths`.")
        for size in range(1, longest + 1):
            self._nodes.add(self._children.add(size), 0, 0)
        self.arrays = [self._nodes, self._children]
        self._trees = s.Trees()
        self._made = cache(_LengthBranch)
        self._row, self._branch = cache(self._new_row), cache(self._new_branch)
        self._extents, self._of_extents = cache(self._find_extents), cache(self._new_of_extents)
        self._given = cache(self._left_of)
        self._among, self._split = cache(self._new_among), cache(self._new_split)

    def root(self, tree: Tree, forms: dict[int, Form]) -> int:
        """Return the position of the root for a decoder's `tree`. Its forms are by number."""
        return self._row(self._of_tree(tree, forms, 0) or _DECODE)

    def usual_steps(self, root: int, forms: Sequence[Form]) -> int:
        """Return how many steps from `root` reach the length of two in three forms."""
        depths = sorted(self._depth(root, form.bits) for form in forms)
        return depths[len(depths) * 2 // 3] if depths else 0

    def _depth(self, node: int, word: int) -> int:
        at, low, mask = self._nodes.rows[node]
        if not mask:
            return 0
        return 1 + self._depth(self._children.rows[at + (word >> low & mask)][0], word)

    def _new_row(self, node: _Node) -> int:
        if isinstance(node, int):
            return node
        at = self._children.add_run(zip(map(self._row, node.children)))
        return self._nodes.add(at, node.low, (1 << node.width) - 1)

    def _new_branch(self, low: int, width: int, children: tuple[_Node, ...]) -> _Node:
        """Return a branch, in which no child looks at the same bits again."""
        children = tuple(
            child.children[value]
            if isinstance(child, _LengthBranch) and (child.low, child.width) == (low, width)
            else child
            for value, child in enumerate(children)
        )
        if len(set(children)) == 1:
            return children[0]
        return self._made(low, width, children) if low + width <= WORD else _DECODE

    def _of_tree(self, tree: Tree, forms: dict[int, Form], known: int) -> _Node | None:
        """Return the node for part of a decoder's tree, or None if no form is there."""
        if isinstance(tree, Leaf):
            left = [
                _Open(mask & ~known, bits & ~known, forms[number].syntax, forms[number].size)
                for mask, bits, number in tree.candidates
            ]
            return self._among(tuple(left)) if left else None
        known |= (1 << tree.width) - 1 << tree.low
        distinct = {id(child): child for child in tree.children}
        nodes = {key: self._of_tree(child, forms, known) for key, child in distinct.items()}
        if len(found := set(nodes.values()) - {None}) == 1:
            return found.pop()
        children = (nodes[id(child)] or _DECODE for child in tree.children)
        return self._branch(tree.low, tree.width, tuple(children))

    def _new_among(self, forms: tuple[_Open, ...]) -> _Node:
        """Return the node for bytes that are one of some forms."""
        own = [self._of_extents(self._extents(form.syntax), form.size) for form in forms]
        pairs = combinations(zip(forms, own, strict=True), 2)
        rivals = next(((one, other) for (one, a), (other, b) in pairs if a != b), None)
        if rivals is None:
            return own[0] if own else _DECODE
        run = _telling_run(*rivals) & _FIRST_WORD
        if not run:
            return _DECODE
        low, width = (run & -run).bit_length() - 1, run.bit_count()
        groups = _groups(
            width, tuple(((f.mask & run) >> low, (f.bits & run) >> low) for f in forms)
        )
        children = []
        for members, values in groups:
            left = (forms[member] for member in members)
            if len(values) == 1:
                left = (f for f in left if not s.refuses(f.syntax, run, values[0] << low))
            unseen = (f._replace(mask=f.mask & ~run, bits=f.bits & ~run) for f in left)
            children.append(self._among(tuple(unseen)))
        return self._split(low, width, tuple(values for _, values in groups), tuple(children))

    def _new_split(
        self, low: int, width: int, groups: Sequence[Sequence[int]], nodes: Sequence[_Node]
    ) -> _Node:
        by_value = {v: node for values, node in zip(groups, nodes, strict=True) for v in values}
        return self._branch(low, width, tuple(map(by_value.__getitem__, range(1 << width))))

    def _find_extents(self, node: s.Syntax) -> s.Syntax:
        """Return a tree with just the extents of `node`, and the choices that lead to them."""
        match node:
            case s.Extent():
                return node
            case s.Spellings():
                return self._extents(node.printed)
            case s.Operand():
                return self._extents(node.item)
            case s.Series():
                return self._trees.series(dict.fromkeys(map(self._extents, node.items)))
            case s.Choice():
                legal = {o: self._extents(o) for o in set(node.options) if o is not s.ILLEGAL}
                if len(set(legal.values())) == 1:
                    return next(iter(legal.values()))
                if len(node.bits) > limits.TABLE_BITS:
                    options = (legal.get(option, s.EMPTY) for option in node.options)
                    return self._trees.choice(node.bits, node.starts, options)
                every = node.over(node.bits)
                usual = Counter(legal[o] for o in every if o in legal).most_common(1)[0][0]
                return self._trees.table(node.bits, [legal.get(option, usual) for option in every])
        return s.EMPTY

    def _new_of_extents(self, extents: s.Syntax, size: int) -> _Node:
        items = extents.items if type(extents) is s.Series else [extents]
        size = max([size, *(item.size for item in items if type(item) is s.Extent)])
        choices = [choice for item in items if _longest(item) > size for choice in _choices(item)]
        if not choices:
            return size
        if extents.mask >> WORD or any(len(c.bits) > limits.TABLE_BITS for c in choices):
            return _DECODE
        run = _run_from_lowest(choices)
        low, width = (run & -run).bit_length() - 1, run.bit_count()
        rests = (self._given(extents, run, value << low) for value in range(1 << width))
        return self._branch(low, width, tuple(self._of_extents(rest, size) for rest in rests))

    def _left_of(self, node: s.Syntax, mask: int, word: int) -> s.Syntax:
        """Return what is left of some extents once the bits in `mask` are those of `word`."""
        if not node.mask & mask:
            return node
        if type(node) is not s.Choice:
            return self._trees.series(self._given(n, mask, word) for n in s.children_of(node))
        rest = tuple(bit for bit in node.bits if not mask >> bit & 1)
        words = (word | s.deposit(value, rest) for value in range(1 << len(rest)))
        options = (node.pick(s.extract(each, node.bits)) for each in words)
        return self._trees.table(rest, [self._given(option, mask, word) for option in options])


@cache
def _longest(extents: s.Syntax) -> int:
    below = map(_longest, set(s.children_of(extents)))
    return extents.size if type(extents) is s.Extent else max(below, default=0)


def _choices(extents: s.Syntax) -> Iterator[s.Choice]:
    if type(extents) is s.Choice:
        yield extents
    for child in dict.fromkeys(s.children_of(extents)):
        yield from _choices(child)


def _runs(mask: int) -> Iterator[int]:
    """Yield each run of neighbouring bits in `mask`, from the lowest, none wider than a node."""
    while mask:
        lowest = mask & -mask
        run = mask & ~(mask + lowest) & (lowest << WIDEST_RUN) - 1
        yield run
        mask ^= run


def _run_from_lowest(choices: Iterable[s.Choice]) -> int:
    """Return the run of bits to look at first: those of the choices that share the lowest."""
    first = min(choices, key=lambda choice: choice.mask & -choice.mask)
    return next(_runs(first.mask))


def _telling_run(one: _Open, other: _Open) -> int:
    """Return a run of bits that helps to tell two forms apart, or 0."""
    conflict = (one.bits ^ other.bits) & one.mask & other.mask
    for run in _runs(one.mask & other.mask):
        if run & conflict:
            return run
    for fixing, free in ((one, other), (other, one)):
        for run in _runs(fixing.mask & ~free.mask):
            if s.refuses(free.syntax, run, fixing.bits & run):
                return run
    return 0


@cache
def _groups(
    width: int, patterns: tuple[tuple[int, int], ...]
) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Return each set of patterns that some values match, with those values."""
    groups = grouped(
        (tuple(at for at, (mask, bits) in enumerate(patterns) if value & mask == bits), value)
        for value in range(1 << width)
    )
    return [(members, tuple(values)) for members, values in groups.items()]
