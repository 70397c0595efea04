"""Says in a few words what some rows have in common that others do not."""

from collections.abc import Sequence

from tablegen.compare.findings import Cells
from tablegen.compare.words import alternatives

# A longer list of values says less than it costs to read.
_LONGEST_BOUND = 36


def novelty(
    rows: Sequence[Cells], others: Sequence[Cells], columns: Sequence[str]
) -> tuple[list[tuple[str, Sequence[Cells]]], Sequence[Cells]]:
    """Sort `rows` by the first column in which they hold a value that no other does.

    Returns `column=values` with the rows of each, and the rows that hold no such value.
    """
    kinds: list[tuple[str, Sequence[Cells]]] = []
    for name in columns:
        known = {row[name] for row in others}
        if novel := [row for row in rows if row[name] not in known]:
            kinds.append((f"{name}={alternatives(row[name] for row in novel)}", novel))
            rows = [row for row in rows if row[name] in known]
    return kinds, rows


def bounds(rows: Sequence[Cells], others: Sequence[Cells], columns: Sequence[str]) -> str:
    """Name the columns in which `rows` keep to a few of the values that `others` have."""
    found = []
    for name in columns:
        own = dict.fromkeys(row[name] for row in rows)
        spelled = alternatives(own)
        if len(spelled) <= _LONGEST_BOUND and any(row[name] not in own for row in others):
            found.append(f"{name}={spelled}")
    return " ".join(found)
