"""Says in a few words what some rows have in common that others do not.

`columns` maps each column that may be used to the radix of its numbers.
"""

from collections.abc import Mapping, Sequence

from tablegen.compare.findings import NamedRow
from tablegen.report.words import alternatives

# A longer list of values says less than it costs to read.
_LONGEST_BOUND = 40
_MOST_BOUNDS = 3
_SAMPLE = 500


def novelty(
    rows: Sequence[NamedRow], others: Sequence[NamedRow], columns: Mapping[str, int]
) -> tuple[list[tuple[str, Sequence[NamedRow]]], Sequence[NamedRow]]:
    """Sort `rows` by the first column in which they hold a value that no other does.

    Returns `column=values` with the rows of each, and the rows that hold no such value.
    """
    kinds: list[tuple[str, Sequence[NamedRow]]] = []
    for name, radix in columns.items():
        known = {row[name] for row in others}
        if novel := [row for row in rows if row[name] not in known]:
            kinds.append((f"{name}={alternatives((row[name] for row in novel), radix)}", novel))
            rows = [row for row in rows if row[name] in known]
    return kinds, rows


def bounds(rows: Sequence[NamedRow], others: Sequence[NamedRow], columns: Mapping[str, int]) -> str:
    """Name the values that `rows` keep to, in the few columns that rule out the most `others`."""
    own = {name: dict.fromkeys(row[name] for row in rows) for name in columns}
    spelled = {name: alternatives(values, columns[name]) for name, values in own.items()}
    brief = [name for name in columns if len(spelled[name]) <= _LONGEST_BOUND]
    # Whichever columns are chosen, what is said is true, so a sample is enough to choose by.
    left = others[:: len(others) // _SAMPLE + 1]
    chosen: set[str] = set()
    while brief and len(chosen) < _MOST_BOUNDS:
        within = {name: [row for row in left if row[name] in own[name]] for name in brief}
        best = min(brief, key=lambda name: len(within[name]))
        if len(within[best]) == len(left):
            break
        left = within[best]
        chosen.add(best)
    return " ".join(f"{name}={spelled[name]}" for name in columns if name in chosen)
