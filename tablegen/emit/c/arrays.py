"""Spells the arrays of numbers that decoders work from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tablegen.emit.c import literals
from tablegen.emit.instructions import filled, mark_sections
from tablegen.plan.instructions.arrays import Array
from tablegen.plan.instructions.sections import Position


class SpelledArray(NamedTuple):
    """An array. It has no `members` if its rows have the type `item`."""

    name: str
    doc: str
    item: str
    members: Sequence[str]
    lines: str


def _wide(number: int) -> str:
    return str(number) if isinstance(number, Position) else literals.integer(number)


def spell_array(array: Array, member: str = "", item: str = "") -> SpelledArray:
    """Spell an array. `member` goes before each column, unless rows have the type `item`."""
    columns = list(zip(*array.rows, strict=True))
    types = [literals.integer_type(min(column), max(column)) for column in columns]
    spelled = [
        map(_wide if kind.endswith("64_t") else str, column)
        for kind, column in zip(types, columns, strict=True)
    ]
    order = list(range(len(types)))
    if not item:
        # The widest members go first, so that none needs padding.
        order.sort(key=lambda at: -int(re.sub(r"\D", "", types[at])))
    shape = "{%s}," if array.columns else "%s,"
    rows = [shape % ",".join(row) for row in zip(*(spelled[at] for at in order), strict=True)]
    for at, label in array.labels.items():
        rows[at] += f" {literals.comment(label)}"
    mark_sections(rows, array, "/*%s*/ ")
    members = [f"{types[at]} {member}{array.columns[at]}" for at in order if array.columns]
    lines = filled(rows, "  ", " " if array.columns else "")
    return SpelledArray(array.name, array.doc, item or types[0], [] if item else members, lines)
