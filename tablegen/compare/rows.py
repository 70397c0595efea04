"""Describes the rows that differ in one table: one by one, or folded into a few lines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from tablegen.compare.findings import Cells, Change, TableComparison
from tablegen.compare.words import ARROW, alternatives, count, folded, some, spell, transition
from tablegen.model import Value

ADDED, REMOVED, CHANGED = "+", "-", "~"

# Up to this many rows are simply listed.
_FEW = 6
_MOST_NAMES = 48


class Line(NamedTuple):
    """One statement: what it is about, what happened to it, and a remark of less weight."""

    sign: str
    subject: str
    detail: str = ""
    note: str = ""


# Lines of one kind, the weightiest first. A short report shows only the start of each block.
Block: TypeAlias = list[Line]


def subject_of(identity: Cells) -> str:
    """Name a row by the cells that identify it."""
    if len(identity) == 1:
        return spell(*identity.values())
    return _cells(identity.items())


def _cells(cells: Iterable[tuple[str, Value]]) -> str:
    return " ".join(f"{name}={spell(value)}" for name, value in cells)


def change_line(change: Change) -> Line:
    """State one change in full."""
    fields = (f"{name} {spell(a)} {ARROW} {spell(b)}" for name, (a, b) in change.fields.items())
    return Line(CHANGED, subject_of(change.identity), "; ".join(fields))


class RowReport:
    """The lines about one table."""

    def __init__(self, table: TableComparison) -> None:
        self._table = table
        group = table.new.group
        self._group = group if group in table.old.columns else None

    def listed(self) -> list[Block]:
        """Return a line for each row."""
        table = self._table
        return [
            [self._row_line(ADDED, row) for row in table.added],
            [self._row_line(REMOVED, row) for row in table.removed],
            list(map(change_line, table.changed)),
        ]

    def summary(self) -> list[Block]:
        """Return lines that each stand for as many rows as they can."""
        table = self._table
        return [
            *self._presence(ADDED, table.added, table.removed),
            *self._presence(REMOVED, table.removed, table.added),
            *self._changes(table.changed),
        ]

    def _identity(self, row: Cells) -> Cells:
        return {name: row[name] for name in self._table.key}

    def _row_line(self, sign: str, row: Cells) -> Line:
        left_out = {*self._table.key, *self._table.hidden}
        rest = ((name, value) for name, value in row.items() if name not in left_out)
        return Line(sign, subject_of(self._identity(row)), note=_cells(rest))

    def _by_group(self, rows: Iterable[Cells]) -> dict[Value, list[Cells]]:
        groups = defaultdict(list)
        for row in rows:
            groups[row[self._group] if self._group else None].append(row)
        return dict(groups)

    def _are_variants(self, rows: Sequence[Cells]) -> bool:
        """Say whether naming the rows' instructions is much shorter than naming the rows."""
        groups = self._by_group(rows)
        return None not in groups and len(rows) >= 2 * len(groups)

    @cached_property
    def _kept(self) -> list[Cells]:
        """Both forms of the rows that both sides have."""
        old, new = self._table.old.columns, self._table.new.columns
        return [
            dict(zip(columns, row, strict=True))
            for pair in self._table.matched
            for columns, row in zip((old, new), pair, strict=True)
        ]

    @cached_property
    def _traits(self) -> list[str]:
        """The columns that say what kind of row one is: not its name, nor a function's result."""
        table = self._table
        if table.new.arguments is not None:
            return [name for name in table.key if name != self._group]
        rows = [*self._kept[1::2], *table.added]
        return [
            name
            for name in table.new.columns
            if name in table.old.columns
            and name not in (self._group, *table.hidden)
            and not (
                all(isinstance(row[name], str) for row in rows)
                and len({row[name] for row in rows}) == len(rows)
            )
        ]

    def _presence(self, sign: str, rows: Sequence[Cells], opposite: Sequence[Cells]) -> list[Block]:
        """Describe the rows that only one side has."""
        if not rows:
            return []
        if self._are_variants(rows):
            return self._variants(sign, rows, self._by_group([*self._kept, *opposite]))
        if len(rows) <= _FEW:
            return [[self._row_line(sign, row) for row in rows]]
        if len(self._table.key) == 1:
            names = [subject_of(self._identity(row)) for row in rows]
            return [[Line(sign, "", folded(names, _MOST_NAMES))]]
        if not self._kept and not opposite:
            return [[Line(sign, count(len(rows), "row"), note="the other side has none")]]
        return [
            [Line(sign, count(len(rows), "row"), self._novelty(rows, [*self._kept, *opposite]))]
        ]

    def _variants(
        self, sign: str, rows: Sequence[Cells], others: dict[Value, list[Cells]]
    ) -> list[Block]:
        """Describe whole instructions, then the variants that the rest gained or lost."""
        whole: dict[str, int] = {}
        partial: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for group, variants in self._by_group(rows).items():
            kind = partial[self._novelty(variants, others[group])] if group in others else whole
            kind[spell(group)] = len(variants)
        names = [Line(sign, name, note=count(number, "variant")) for name, number in whole.items()]
        if len(names) > _FEW:
            total = count(sum(whole.values()), "variant")
            names = [Line(sign, "", folded(list(whole), _MOST_NAMES // 3), total)]
        verb = "gained" if sign == ADDED else "lost"
        kinds = sorted(partial.items(), key=lambda kind: -sum(kind[1].values()))
        return [
            names,
            [
                Line(sign, some(list(of), 1), f"{verb} {what}", count(sum(of.values()), "variant"))
                for what, of in kinds
            ],
        ]

    def _novelty(self, rows: Sequence[Cells], others: Sequence[Cells]) -> str:
        """Name the values that only `rows` have or, if some row has none, those they keep to."""
        known = {name: {row[name] for row in others} for name in self._traits}
        if not all(any(row[name] not in known[name] for name in known) for row in rows):
            return self._bounds(rows, others)
        novel = {name: [r[name] for r in rows if r[name] not in known[name]] for name in known}
        return ", ".join(f"{name}={alternatives(new)}" for name, new in novel.items() if new)

    def _bounds(self, rows: Sequence[Cells], others: Sequence[Cells]) -> str:
        """Name the traits in which `rows` keep to some of the values that `others` have."""
        bounds = []
        for name in self._traits:
            if not {row[name] for row in others} <= {row[name] for row in rows}:
                bounds.append(f"{name}={alternatives(row[name] for row in rows)}")
        return " ".join(bounds) or "other combinations"

    def _changes(self, changes: Sequence[Change]) -> Iterator[Block]:
        """Describe changes column by column, with a line for all the rows that changed alike."""
        variants = self._are_variants([change.row for change in changes])
        if len(changes) <= _FEW and not variants:
            yield list(map(change_line, changes))
            return
        for name in self._table.new.columns:
            alike = defaultdict(list)
            for change in changes:
                if name in change.fields:
                    alike[transition(*change.fields[name])].append(change.row)
            if variants and len(alike) > _FEW and all(len(rows) == 1 for rows in alike.values()):
                example = f"such as {next(iter(alike))}"
                yield [Line(CHANGED, count(len(alike), "variant"), f"{name} differs", example)]
            else:
                ranked = sorted(alike.items(), key=lambda item: -len(item[1]))
                yield [self._alike(rows, f"{name} {how}", variants) for how, rows in ranked]

    def _alike(self, rows: Sequence[Cells], detail: str, variants: bool) -> Line:
        if variants:
            groups = list(map(spell, self._by_group(rows)))
            return Line(CHANGED, some(groups, 1), detail, count(len(rows), "variant"))
        if len(rows) == 1 or len(self._table.key) == 1:
            return Line(CHANGED, some([subject_of(self._identity(row)) for row in rows], 1), detail)
        bounds = self._bounds(rows, self._kept) if len(rows) < len(self._table.matched) else ""
        return Line(CHANGED, count(len(rows), "row"), detail, bounds)
