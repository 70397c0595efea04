"""A first node that looks at two runs of bits, and so takes two steps down a tree at once.

An opcode often has a second part elsewhere in the word. Each step waits for the load of the one
before it, so a step saved is much of the time to classify.
"""

from collections import Counter, defaultdict

from tablegen.plan.instructions.arrays import WORD, Array, Piece, Row
from tablegen.plan.instructions.trees import Branch, Leaf, Tree

# The name, the description and the columns of the array that holds a row from `stride`.
STRIDES = (
    "strides",
    "For each base, go on in `trees` at `at` plus the bits from `low` under `mask` and those from "
    "`low2` under `mask2`.",
    "at low mask low2 mask2",
)
_WIDEST = 11
# The share of a base's bytes that must reach a leaf sooner, to be worth the rows.
_WORTH = 0.5


def stride(tree: Tree, root: int, nodes: Array) -> Row:
    """Return the first step down a tree that is at `root` in `nodes`, and add its children."""
    at, low, width = nodes.rows[root]
    if isinstance(tree, Leaf) or low >= WORD:
        return root, 0, 0, 0, 0
    second = _second_run(tree)
    if second is None:
        return at, low, (1 << width) - 1, 0, 0
    # The lower run is the low part of the index.
    lower, upper = sorted([Piece(low, width), second])
    words = (
        high << upper.low | value << lower.low
        for high in range(1 << upper.width)
        for value in range(1 << lower.width)
    )
    firsts = ((nodes.rows[at + (word >> low) % (1 << width)], word) for word in words)
    rows = [_below(row, second, word, nodes) for row, word in firsts]
    masks = (1 << lower.width) - 1, (1 << upper.width) - 1 << lower.width
    return nodes.add_run(rows), lower.low, masks[0], upper.low - lower.width, masks[1]


def _below(row: Row, run: Piece, word: int, nodes: Array) -> Row:
    """Return the node to which the bits of `word` in `run` lead from `row`."""
    at, low, width = row
    while width and _holds(run, low, width):
        row = at, low, width = nodes.rows[at + (word >> low) % (1 << width)]
    return row


def _holds(run: Piece, low: int, width: int) -> bool:
    return run.low <= low and low + width <= run.low + run.width


def _second_run(tree: Branch) -> Piece | None:
    """Return the run that saves most bytes a step."""
    shares = defaultdict[tuple[int, int], float](float)
    for child in tree.children:
        share = _share(child, (1 << tree.width) - 1 << tree.low)
        shares[(child.low, child.width) if isinstance(child, Branch) else (0, 0)] += share

    def saved(run: Piece) -> float:
        return sum(share for read, share in shares.items() if read[1] and _holds(run, *read))

    # Of runs that save as much, the first is the narrowest.
    widths = range(1, _WIDEST - tree.width + 1)
    runs = (Piece(low, width) for width in widths for low in range(WORD - width + 1))
    apart = (run for run in runs if not tree.low - run.width < run.low < tree.low + tree.width)
    best = max(apart, key=saved)
    return best if saved(best) > _WORTH * sum(shares.values()) else None


def _share(tree: Tree, known: int) -> float:
    """Return the share of random bytes that are a form. Designers give common forms most room."""
    if isinstance(tree, Leaf):
        return max((0.5 ** (each.mask & ~known).bit_count() for each in tree.candidates), default=0)
    known |= (1 << tree.width) - 1 << tree.low
    counts, children = Counter(map(id, tree.children)), {id(each): each for each in tree.children}
    total = sum(_share(child, known) * counts[key] for key, child in children.items())
    return total / len(tree.children)
