"""The decoder of a table: the tree of an instruction set, over forms that have no program."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from tablegen import limits
from tablegen.model import Encoding, Table
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.tables import rows_by_revision
from tablegen.plan.instructions.arrays import Array
from tablegen.plan.instructions.patterns import Pattern, blocks
from tablegen.plan.instructions.trees import NODES, Candidate, Leaf, lay_out, tree_of


class EncodingPlan(NamedTuple):
    """How to find the row of some bytes.

    Attributes:
        candidates: Bytes that match one are the row that it has the `number` of. A row that refuses
            some operands has several.
        tried: For each revision, the positions of its candidates, special cases first. The one
            revision of a table that has none is "".
        roots: Where the tree of each revision starts in `trees`.
        leaves: Lists of 1 more than the position of a candidate. The first that matches is meant.
    """

    forms: Sequence[Form]
    candidates: Sequence[Candidate]
    tried: Mapping[str, Sequence[int]]
    roots: Mapping[str, int]
    trees: Array
    leaves: Array


def encoding_plan(table: Table, encoding: Encoding) -> EncodingPlan:
    """Return the plan of a table's `encoding`."""
    forms, candidates, of_row = encoding.forms(), list[Candidate](), []
    for row, form in enumerate(forms):
        own = [] if form.slot else [Candidate(*each, row) for each in _patterns(form)]
        of_row.append(range(len(candidates), len(candidates) + len(own)))
        candidates += own
    trees, leaves = Array(*NODES), Array("leaves", "The patterns to try in turn, up to a 0.")

    def leaf(found: Leaf) -> int:
        return leaves.add_list(each.number for each in found.candidates)

    tried, roots, known = {}, {}, dict[tuple[int, ...], int]()
    for revision, rows in rows_by_revision(table).items():
        ranked = sorted(rows, key=lambda row: -forms[row].rank)
        if places := tuple(at for row in ranked for at in of_row[row]):
            if places not in known:
                tree = tree_of([candidates[at]._replace(number=at + 1) for at in places])
                known[places] = trees.add(*lay_out(tree, trees, leaf))
            tried[revision], roots[revision] = places, known[places]
    return EncodingPlan(forms, candidates, tried, roots, trees, leaves)


def _patterns(form: Form) -> list[Pattern]:
    """Return masks and bits that part the bytes that are a form."""
    return _both([(form.mask, form.bits)], _legal(form.syntax))


def _legal(node: s.Syntax) -> list[Pattern]:
    if not s.can_refuse(node):
        return [(0, 0)]
    if type(node) is s.Choice:
        options = ((list(blocks(values, node.bits)), option) for values, option in node.ranges())
        return [each for own, option in options for each in _both(own, _legal(option))]
    return [] if node is s.ILLEGAL else reduce(_both, map(_legal, s.shown_under(node)))


def _both(ones: Sequence[Pattern], others: Sequence[Pattern]) -> list[Pattern]:
    if len(ones) * len(others) > limits.PATTERNS:
        return []  # The row is then never decoded, as the manual says.
    return [(m | n, a | b) for m, a in ones for n, b in others if not (a ^ b) & m & n]
