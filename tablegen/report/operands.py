"""Describes what happens to the values of operands between two revisions."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from tablegen.compare.findings import MODIFIERS, SUFFIX, TOGETHER, USES, NamedRow, TableComparison
from tablegen.grouping import grouped
from tablegen.model import Value
from tablegen.report.rows import ADDED, CHANGED, REMOVED, Block, Sentence
from tablegen.report.uses import how_often
from tablegen.report.words import fitted, some
from tablegen.text import ARROW, printable

# The kinds of change, first those that call for an edit. Each has its sign, and what is said of an
# instruction that it happens to.
KINDS = {
    "gone": (REMOVED, "no longer takes"),
    "narrower": (CHANGED, "takes fewer numbers:"),
    "required": (CHANGED, "now needs"),
    "stricter": (CHANGED, "has a new rule:"),
    "renumbered": (CHANGED, "encodes otherwise:"),
    "moved": (CHANGED, "has in other bits:"),
    "superseded": (CHANGED, "still takes, but never prints"),
    "renamed": (CHANGED, "prints otherwise:"),
    "wider": (ADDED, "takes more numbers:"),
    "looser": (ADDED, "has an eased rule:"),
    "new": (ADDED, "also takes"),
}
_NUMBERED = re.compile(r"(.*[^\W\d])(\d+)")
_LISTED_WIDTH = 160


class _Entry(NamedTuple):
    """A change to a value, whichever operands have it. `how` is left out where space is short."""

    kind: str
    text: str
    how: str
    feature: Value


def _entry(row: NamedRow, kind: str, old: NamedRow) -> _Entry:
    value, operand, how = row["value"], row["operand"], ""
    text = f"operand {operand}" if value is None else str(value)
    match kind:
        case "gone" | "new" if operand == SUFFIX:
            text = f"the {value} form" if value else "the form without a suffix"
        case "gone" if operand == TOGETHER:
            text = f"the operands '{value}' together"
        case "gone" | "new":
            how = "" if row["number"] is None or operand == MODIFIERS else f"was {row['number']}"
            how = how if kind == "gone" else how.replace("was", "is")
        case "stricter" | "looser":
            text = str(row["rule"] or f"no longer: {old['rule']}")
        case "narrower" | "wider" | "renamed":
            text = f"{old['value']} {ARROW} {value}"
        case "moved":
            text = f"{value} {old['bits']} {ARROW} {row['bits']}"
        case "renumbered":
            name = f" {ARROW} ".join(dict.fromkeys([str(old["value"]), text]))
            text = f"{name} {old['number']} {ARROW} {row['number']}"
    return _Entry(kind, printable(text), how, row["feature"])


def _kind(fields: Mapping[str, object], row: NamedRow) -> str:
    if "number" in fields and row["number"] is None:
        return "superseded"
    if "rule" in fields:
        return "stricter" if row["refuses"] else "looser"
    for column, kind in (("required",) * 2, ("bits", "moved"), ("number", "renumbered")):
        if column in fields:
            return kind
    return "narrower" if row["refuses"] else "wider" if row["number"] is None else "renamed"


class ValueReport:
    """The lines about the table of operands' values."""

    def __init__(self, table: TableComparison) -> None:
        self._entries = [
            *((_entry(row, "gone", row), row) for row in table.removed),
            *((_entry(c.row, _kind(c.fields, c.row), c.old_row), c.row) for c in table.changed),
            *((_entry(r, "required" if r["required"] else "new", r), r) for r in table.added),
        ]
        self._is_of_code = USES in table.new.columns

    def listed(self) -> list[Block]:
        """Return a line for each value. Operands share one if their instructions are the same."""
        alike = grouped(((entry, row["instructions"]), row) for entry, row in self._entries)
        return self._lines(((entry, rows) for (entry, _), rows in alike.items()), full=True)

    def summary(self) -> list[Block]:
        """Return a block for each of the `KINDS`. Values of the same instructions share a line."""
        merged = grouped((entry._replace(how=""), row) for entry, row in self._entries)
        if self._is_of_code:
            return self._lines(merged.items(), full=False)
        alike = grouped(
            ((e.kind, e.feature, _topic(rows)), (e, rows)) for e, rows in merged.items()
        )
        blocks: dict[str, list[tuple[int, Sentence]]] = {kind: [] for kind in KINDS}
        for (kind, feature, _), members in alike.items():
            rows = [row for _, own in members for row in own]
            instructions, (sign, lead) = _instructions(rows), KINDS[kind]
            names = list(_in_runs(entry.text for entry, _ in members))
            note = _joined(_operands(rows), _cause(feature))
            line = Sentence(sign, some(instructions, 0), "", note, names, lead)
            blocks[kind].append((-len(instructions), line))
        return [[line for _, line in sorted(each, key=itemgetter(0))] for each in blocks.values()]

    def _lines(
        self, entries: Iterable[tuple[_Entry, Sequence[NamedRow]]], *, full: bool
    ) -> list[Block]:
        blocks: dict[str, Block] = {kind: [] for kind in KINDS}
        for entry, rows in entries:
            names = _instructions(rows)
            where = fitted(names, _LISTED_WIDTH) if full else some(names, 0)
            where = f"{_operands(rows)} of {where}".removeprefix(" of ")
            note = _joined(entry.how, _cause(entry.feature), how_often(rows, full=full))
            line = Sentence(KINDS[entry.kind][0], entry.text, f"{entry.kind} in {where}", note)
            blocks[entry.kind].append(line)
        return list(blocks.values())


def _topic(rows: Sequence[NamedRow]) -> frozenset[str]:
    """Return what is the same for values that share a line: their instructions, list or field."""
    item = _NUMBERED.fullmatch(str(rows[0]["operand"]))
    if item and rows[0]["value"] is None:
        return frozenset([item[1]])
    if rows[0]["operand"] == TOGETHER and rows[0]["number"] is not None:
        return frozenset([str(rows[0]["value"]).partition(" ")[0]])
    return frozenset(_instructions(rows))


def _joined(*parts: str) -> str:
    return "; ".join(filter(None, parts))


def _instructions(rows: Iterable[NamedRow]) -> list[str]:
    lists = (row["instructions"] for row in rows)
    names = (name for each in lists if isinstance(each, tuple) for name in each)
    return [printable(str(name)) for name in dict.fromkeys(names)]


def _operands(rows: Iterable[NamedRow]) -> str:
    """Name the operands that hold some values, where that says more than the values do."""
    names = dict.fromkeys(str(r["operand"]) for r in rows if r["value"] not in (None, r["operand"]))
    return printable(
        some([name for name in names if name not in (MODIFIERS, SUFFIX, TOGETHER)] or [""], 20)
    )


def _cause(feature: Value) -> str:
    if not isinstance(feature, str):
        return ""
    return printable(f"{'with' if feature[0] == '+' else 'without'} {feature[1:]}")


def _in_runs(texts: Iterable[str]) -> Iterator[str]:
    """Fold three or more that are numbered in a row, as `param0…param31`."""

    def run_of(item: tuple[int, str]) -> object:
        found = _NUMBERED.fullmatch(item[1])
        return (found[1], int(found[2]) - item[0]) if found and " → " not in item[1] else item

    for _, items in groupby(enumerate(texts), run_of):
        run = [text for _, text in items]
        yield from [f"{run[0]}…{run[-1].rpartition(' ')[2]}"] if len(run) > 2 else run
