"""How to find the row of some bytes, in any language.

    for number in plan.decoders[plan.revisions[revision]]:
        group = plan.groups[number]
        if len(data) >= group.layout.size and (row := group.rows.get(word & group.mask)) ...

No bytes match two groups of one decoder, so the first match is the only one.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablegen.model import Encoding, Layout, Pattern


class Group(NamedTuple):
    """Instructions of one layout that fix the same bits.

    Attributes:
        rows: The position of a row in its table, by `word & mask`, in rising order of that.
    """

    layout: Layout
    mask: int
    rows: Mapping[int, int]


class DecodePlan(NamedTuple):
    """The patterns of a table, grouped. Equal groups, and equal decoders, are stored once.

    Attributes:
        patterns: One for each row, aliases included. No group holds an alias.
        layouts: Those that the patterns use.
        decoders: The positions of the groups to try, the one with most rows first.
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
    found: defaultdict[str | None, dict[tuple[str, int], dict[int, int]]] = defaultdict(dict)
    for row, pattern in enumerate(patterns):
        if not pattern.alias:
            shape = (pattern.layout.name, pattern.mask)
            for revision in pattern.revisions if encoding.revision_enum else (None,):
                found[revision].setdefault(shape, {})[pattern.bits] = row

    groups: dict[tuple[str, int, tuple[tuple[int, int], ...]], int] = {}
    decoders: dict[tuple[int, ...], int] = {}
    revisions = {}
    for revision, shapes in found.items():
        decoder = tuple(
            groups.setdefault((*shape, tuple(sorted(rows.items()))), len(groups))
            for shape, rows in sorted(shapes.items(), key=lambda item: (-len(item[1]), item[0]))
        )
        revisions[revision] = decoders.setdefault(decoder, len(decoders))
    return DecodePlan(
        patterns,
        tuple(layouts.values()),
        tuple(Group(layouts[name], mask, dict(rows)) for name, mask, rows in groups),
        tuple(decoders),
        revisions,
    )
