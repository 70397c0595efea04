"""Describes the rows that differ in one table: one by one, or folded into a few lines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from tablegen.compare.findings import Answer, Change, NamedRow, TableComparison
from tablegen.grouping import grouped
from tablegen.model import ListType, MapType, StringType, Value
from tablegen.report.traits import bounds, novelty
from tablegen.report.words import some, transition
from tablegen.text import ARROW, count, spell, spell_item

ADDED, REMOVED, CHANGED = "+", "-", "~"

# Up to this many rows are simply listed.
_FEW = 6
_LONGEST_DETAIL = 60


class Sentence(NamedTuple):
    """One statement: what it is about, what happened to it, and a remark of less weight.

    A line with `names` gets its detail when it is known how many of them there is room for.
    One with a `lead` starts with that, and keeps to a few lines of text.
    """

    sign: str
    subject: str
    detail: str = ""
    note: str = ""
    names: Sequence[str] = ()
    lead: str = ""


# Lines of one kind, the weightiest first. A short report shows only the start of each block.
Block: TypeAlias = list[Sentence]


def _subject(identity: NamedRow, radixes: Mapping[str, int]) -> str:
    if len(identity) == 1:
        return "".join(spell(value, radixes[name]) for name, value in identity.items())
    return _cells(identity.items(), radixes)


def _cells(cells: Iterable[tuple[str, Value]], radixes: Mapping[str, int]) -> str:
    return " ".join(f"{name}={spell(value, radixes[name])}" for name, value in cells)


def change_line(change: Change, radixes: Mapping[str, int]) -> Sentence:
    """State one change in full."""
    fields = (
        f"{name} {spell(old, radixes[name])} {ARROW} {spell(new, radixes[name])}"
        for name, (old, new) in change.fields.items()
    )
    return Sentence(CHANGED, _subject(change.identity, radixes), "; ".join(fields))


def answer_line(answer: Answer) -> Sentence:
    """State which row a lookup found and finds, by the cells that tell them apart."""
    old, new, radixes = answer.old, answer.new, answer.radixes
    key = ", ".join(spell_item(value, radixes[name]) for name, value in answer.key.items())
    differing = [name for name in new if old.get(name, new[name]) != new[name]][:3]
    was, now = (_cells(((name, row[name]) for name in differing), radixes) for row in (old, new))
    how = f": {was} {ARROW} {now}" if differing else ""
    return Sentence(CHANGED, f"{answer.lookup}({key})", f"finds another row{how}")


class RowReport:
    """The lines about one table."""

    def __init__(self, table: TableComparison) -> None:
        self._table, self._radixes = table, table.radixes
        self._group = table.new.group if table.new.group in table.old.columns else None
        comparable = {*table.old.columns} - table.hidden
        self._shared = [name for name in table.new.columns if name in comparable]

    def listed(self) -> list[Block]:
        """Return a line for each row."""
        table = self._table
        return [
            [self._row_line(ADDED, row) for row in table.added],
            [self._row_line(REMOVED, row) for row in table.removed],
            list(map(self._change_line, table.changed)),
        ]

    def summary(self) -> list[Block]:
        """Return lines that each stand for as many rows as they can."""
        table = self._table
        return [
            *self._presence(ADDED, table.added, table.removed),
            *self._presence(REMOVED, table.removed, table.added),
            *self._changes(table.changed),
        ]

    @cached_property
    def _kept(self) -> list[NamedRow]:
        """The old, then the new form of each row that both sides have."""
        columns = self._table.old.columns, self._table.new.columns
        return [
            dict(zip(names, row, strict=True))
            for pair in self._table.matched
            for names, row in zip(columns, pair, strict=True)
        ]

    @cached_property
    def _names(self) -> list[str]:
        """The columns in which every row of a side has a name of its own."""
        table = self._table
        sides = [*self._kept[::2], *table.removed], [*self._kept[1::2], *table.added]
        return [
            name
            for name in self._shared
            if all(isinstance(row[name], str) for rows in sides for row in rows)
            and all(len({row[name] for row in rows}) == len(rows) for rows in sides)
        ]

    @cached_property
    def _label(self) -> Sequence[str]:
        """The columns by which to call a row: its identity or, if that is long, its own name."""
        table = self._table
        if len(table.key) > 1 and table.new.arguments is None:
            texts = (f.name for f in table.new.fields if isinstance(f.type, StringType))
            return [name for name in texts if name in self._names][:1] or table.key
        return table.key

    @cached_property
    def _traits(self) -> Mapping[str, int]:
        """The columns that say what kind of row one is: not its name, nor a function's result."""
        if self._table.new.arguments is not None:
            return {name: self._radixes[name] for name in self._table.key}
        lists = [f.name for f in self._table.new.fields if isinstance(f.type, ListType | MapType)]
        left_out = (self._group, *self._names, *lists)
        return {name: self._radixes[name] for name in self._shared if name not in left_out}

    def _called(self, row: NamedRow) -> str:
        return _subject({name: row[name] for name in self._label}, self._radixes)

    def _row_line(self, sign: str, row: NamedRow) -> Sentence:
        left_out = {*self._label, *self._table.hidden}
        rest = ((name, value) for name, value in row.items() if name not in left_out)
        return Sentence(sign, self._called(row), note=_cells(rest, self._radixes))

    def _change_line(self, change: Change) -> Sentence:
        line = change_line(change, self._radixes)
        if self._label != self._table.key:
            line = line._replace(subject=self._called(change.old_row))
        return line

    def _brief_line(self, change: Change) -> Sentence:
        if len((line := self._change_line(change)).detail) <= _LONGEST_DETAIL:
            return line
        parts = (self._how(name, *pair) for name, pair in change.fields.items())
        return line._replace(detail="; ".join(parts))

    def _by_group(self, rows: Iterable[NamedRow]) -> dict[Value, list[NamedRow]]:
        return grouped((row[self._group] if self._group else None, row) for row in rows)

    def _group_name(self, group: Value) -> str:
        return spell(group, self._radixes.get(self._group or "", 10))

    def _are_variants(self, rows: Sequence[NamedRow]) -> bool:
        """Say whether naming the rows' instructions is much shorter than naming the rows."""
        groups = self._by_group(rows)
        return None not in groups and len(rows) >= 2 * len(groups)

    def _presence(
        self, sign: str, rows: Sequence[NamedRow], opposite: Sequence[NamedRow]
    ) -> list[Block]:
        """Describe the rows that only one side has."""
        if not rows:
            return []
        if self._are_variants(rows):
            return self._variants(sign, rows, [*self._kept, *opposite])
        if len(rows) <= _FEW:
            return [[self._row_line(sign, row) for row in rows]]
        if len(self._label) == 1:
            return [[line] for line in self._named(sign, rows)]
        if not (others := [*self._kept, *opposite]):
            return [[Sentence(sign, count(len(rows), "row"), note="the other side has none")]]
        kinds = self._kinds(rows, others)
        return [[Sentence(sign, count(len(alike), "row"), what) for what, alike in kinds]]

    def _named(self, sign: str, rows: Sequence[NamedRow]) -> Iterator[Sentence]:
        """List rows by name, apart by the rest of their identity if that makes but a few lists."""
        rest = [name for name in self._table.key if name not in (*self._label, self._group)]
        notes = (_cells(((name, row[name]) for name in rest), self._radixes) for row in rows)
        lists = grouped(zip(notes, map(self._called, rows), strict=True))
        if not 1 < len(lists) <= 3:
            lists = {"": list(dict.fromkeys(map(self._called, rows)))}
        return (Sentence(sign, "", note=note, names=lists[note]) for note in sorted(lists))

    def _kinds(
        self, rows: Sequence[NamedRow], others: Sequence[NamedRow]
    ) -> Iterator[tuple[str, Sequence[NamedRow]]]:
        """Sort `rows` by what tells them from `others`."""
        kinds, rest = novelty(rows, others, self._traits)
        yield from kinds
        if rest:
            within = bounds(rest, others, self._traits)
            yield f"some with {within}" if within else "other combinations", rest

    def _variants(
        self, sign: str, rows: Sequence[NamedRow], others: Sequence[NamedRow]
    ) -> list[Block]:
        """Describe whole instructions, then the variants that the rest gained or lost."""
        known, groups = self._by_group(others), self._by_group(rows)
        whole = {self._group_name(g): len(groups[g]) for g in groups if g not in known}
        names = [Sentence(sign, name, note=count(size, "variant")) for name, size in whole.items()]
        if len(names) > _FEW:
            names = [Sentence(sign, "", "", count(sum(whole.values()), "variant"), list(whole))]
        # First what no instruction had, such as a new encoding; then what is new to each.
        partial = [row for group in groups if group in known for row in groups[group]]
        kinds, rest = novelty(partial, others, self._traits)
        alike = defaultdict(list, {what: list(variants) for what, variants in kinds})
        for group, variants in self._by_group(rest).items():
            for what, some_variants in self._kinds(variants, known[group]):
                alike[what] += some_variants
        verb = "gained" if sign == ADDED else "lost"
        ranked = sorted(alike.items(), key=lambda item: -len(item[1]))
        return [names, [self._of_variants(sign, of, f"{verb} {what}") for what, of in ranked]]

    def _of_variants(self, sign: str, rows: Sequence[NamedRow], detail: str) -> Sentence:
        if self._table.new.arguments is not None:
            return Sentence(sign, count(len(rows), "row"), detail)
        groups = list(map(self._group_name, self._by_group(rows)))
        return Sentence(sign, some(groups), detail, count(len(rows), "variant"))

    def _changes(self, changes: Sequence[Change]) -> Iterator[Block]:
        """Describe changes column by column, with a line for all the rows that changed alike."""
        is_function = self._table.new.arguments is not None
        variants = not is_function and self._are_variants([change.row for change in changes])
        if len(changes) == 1 and not changes[0].identity:
            # The table describes its revision: a line for each feature, and none left out.
            for name, pair in changes[0].fields.items():
                yield [Sentence(CHANGED, name, transition(*pair, self._radixes[name]))]
            return
        if len(changes) <= _FEW and not variants:
            yield list(map(self._brief_line, changes))
            return
        for name in self._shared:
            changed = [change for change in changes if name in change.fields]
            alike = grouped((self._how(name, *c.fields[name]), c.old_row) for c in changed)
            if variants and len(alike) > 1 and name in self._names:
                example = f"such as {transition(*changed[0].fields[name])}"
                yield [Sentence(CHANGED, count(len(alike), "variant"), f"{name} differs", example)]
                continue
            ranked = sorted(alike.items(), key=lambda item: -len(item[1]))
            yield [self._alike(rows, how, variants) for how, rows in ranked]

    def _how(self, column: str, old: Value, new: Value) -> str:
        if [column] == list(self._label):
            return f"renamed to {spell(new, self._radixes[column])}"
        return f"{column} {transition(old, new, self._radixes[column])}"

    def _alike(self, rows: Sequence[NamedRow], detail: str, variants: bool) -> Sentence:
        if variants:
            return self._of_variants(CHANGED, rows, detail)
        if len(rows) == 1 or len(self._label) == 1:
            return Sentence(CHANGED, some(list(map(self._called, rows))), detail)
        within = bounds(rows, self._kept, self._traits)
        return Sentence(CHANGED, count(len(rows), "row"), detail, within)
