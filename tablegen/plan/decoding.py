"""How to find the row of some bytes, in any language.

    for number in plan.decoders[plan.revisions[revision]]:
        group = plan.groups[number]
        if len(data) >= fixed_size(group.mask) and (row := group.rows.get(word & group.mask)) ...

Special cases come first, so the first match is the answer. If the data ends within that
instruction, there is none.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tablegen.model import BitField, Encoding, Enum, Layout, Pattern
from tablegen.plan.search import SearchPlan, search_plan

# The layout, mask and rank of a group.
_Key = tuple[str, int, int]


class Group(NamedTuple):
    """Instructions of one layout and rank that fix the same bits.

    Attributes:
        rows: The position of a row in its table, by `word & mask`, in rising order of that.
    """

    layout: Layout
    mask: int
    rank: int
    rows: Mapping[int, int]


class FreeFields(NamedTuple):
    """The fields of a layout that some instructions do not fix: their operands."""

    layout: Layout
    fields: Sequence[BitField]


class DecodePlan(NamedTuple):
    """The patterns of a table, grouped. Equal groups, and equal decoders, are stored once.

    Attributes:
        patterns: One for each row, aliases included. No group holds an alias.
        layouts: Those that the patterns use.
        decoders: The positions of the groups to try: by falling rank, then by falling size.
        revisions: The position of each revision's decoder. A revision without instructions is
            absent. The only key is None if the table has no `revision`.
    """

    patterns: Sequence[Pattern]
    layouts: tuple[Layout, ...]
    groups: tuple[Group, ...]
    decoders: tuple[tuple[int, ...], ...]
    revisions: Mapping[str | None, int]


def decode_plan(encoding: Encoding) -> DecodePlan:
    """Return the plan for a table's `encoding`."""
    patterns = encoding.patterns()
    layouts = {pattern.layout.name: pattern.layout for pattern in patterns}
    found: defaultdict[str | None, dict[_Key, dict[int, int]]] = defaultdict(dict)
    for row, pattern in enumerate(patterns):
        if not pattern.alias:
            fixed = (pattern.layout.name, pattern.mask, pattern.rank)
            for revision in pattern.revisions if encoding.revision_enum else (None,):
                found[revision].setdefault(fixed, {})[pattern.bits] = row

    groups: dict[tuple[_Key, tuple[tuple[int, int], ...]], int] = {}
    decoders: dict[tuple[int, ...], int] = {}
    revisions = {}
    for revision, by_mask in found.items():
        decoder = tuple(
            groups.setdefault((fixed, tuple(sorted(rows.items()))), len(groups))
            for fixed, rows in sorted(by_mask.items(), key=_turn)
        )
        revisions[revision] = decoders.setdefault(decoder, len(decoders))
    return DecodePlan(
        patterns,
        tuple(layouts.values()),
        tuple(Group(layouts[name], mask, rank, dict(rows)) for (name, mask, rank), rows in groups),
        tuple(decoders),
        revisions,
    )


def _turn(group: tuple[_Key, Mapping[int, int]]) -> tuple[int, int, str, int]:
    (layout, mask, rank), rows = group
    return -rank, -len(rows), layout, mask


def free_fields(layout: Layout, mask: int) -> FreeFields:
    """Return the fields of the instructions of `layout` that fix the bits in `mask`."""
    return FreeFields(layout, [field for field in layout.fields if not field.mask & mask])


def revision_search(plan: DecodePlan, revisions: Enum | None, targets: Sequence[int]) -> SearchPlan:
    """Return the search from a revision's number to its decoder's target. With no enum, it is 0."""
    decoders: dict[int, int] = {}
    for revision, number in revisions.members.items() if revisions else [(None, 0)]:
        if revision in plan.revisions:
            decoders.setdefault(number, targets[plan.revisions[revision]])
    return search_plan([list(decoders)], list(decoders.values()))


def all_flags(revisions: Enum | None) -> int:
    """Return the bits that a decoder may be given together; none unless they are flags."""
    return sum(set(revisions.members.values())) if revisions and revisions.flags else 0


def within_words(high: int, low: int) -> Iterator[tuple[int, int]]:
    """Split a range of bits where 64-bit words end. Yield each piece's lowest bit and width."""
    while low <= high:
        width = min(high, low | 63) - low + 1
        yield low, width
        low += width
