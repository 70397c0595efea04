"""Compares the rows of one table."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from tablegen.compare.findings import Cells, Change, TableComparison
from tablegen.compare.matching import by_identity, choose_key, pair_up, project
from tablegen.model import Pattern, Table, Value


class View:
    """A table as one side sees it: whole, or on one hardware revision."""

    def __init__(self, table: Table, revision: str | None) -> None:
        self.table, self.revision = table, revision
        self.rows = table.rows if revision is None else table.on(revision)

    def cells(self, position: int) -> Cells:
        """Return one row, by column."""
        return dict(zip(self.table.columns, self.rows[position], strict=True))

    def patterns(self) -> Sequence[Pattern]:
        """Return each row's bit pattern, or nothing if rows are not instructions."""
        patterns = self.table.encoding.patterns() if self.table.encoding else ()
        return [p for p in patterns if self.revision is None or self.revision in p.revisions]

    def names_revision(self, column: str) -> bool:
        """Say whether `column` only tells which revision this is."""
        if self.revision is None:
            return False
        position = self.table.columns.index(column)
        return column == self.table.revision or all(r[position] == self.revision for r in self.rows)


class Pairing:
    """The rows of two views, matched on the columns that both have."""

    def __init__(self, old: View, new: View) -> None:
        self._old, self._new = old, new
        shared = [name for name in new.table.columns if name in old.table.columns]
        self._hidden = frozenset(
            name for name in shared if old.names_revision(name) and new.names_revision(name)
        )
        self._columns = [name for name in shared if name not in self._hidden]
        sides = [(view.table, view.rows) for view in (old, new)]
        self._key = choose_key(sides, self._columns, one_revision=new.revision is not None)
        self._before, self._after = (project(*side, self._columns) for side in sides)
        olds, news = (by_identity(project(*side, self._key)) for side in sides)
        self._pairs: list[tuple[int, int]] = []
        self._ambiguous: set[int] = set()
        for identity, positions in news.items():
            if others := olds.get(identity):
                self._pairs += pair_up(self._before, self._after, others, positions)
                if len(others) > 1 or len(positions) > 1:
                    self._ambiguous.update(positions)
        self._pairs.sort(key=lambda pair: pair[1])

    def comparison(self) -> TableComparison:
        """Return what differs in the rows."""
        old, new, pairs = self._old, self._new, self._pairs
        kept_old, kept_new = {i for i, _ in pairs}, {j for _, j in pairs}
        return TableComparison(
            added=tuple(new.cells(j) for j in range(len(new.rows)) if j not in kept_new),
            removed=tuple(old.cells(i) for i in range(len(old.rows)) if i not in kept_old),
            changed=tuple(
                self._change(j, fields, fields)
                for i, j in pairs
                if self._before[i] != self._after[j] and (fields := self._differences(i, j))
            ),
            old=old.table,
            new=new.table,
            key=self._key,
            hidden=self._hidden,
            matched=[(old.rows[i], new.rows[j]) for i, j in pairs],
        )

    @cached_property
    def _instructions(self) -> list[tuple[int, int, Pattern, Pattern]]:
        old, new = self._old.patterns(), self._new.patterns()
        return [(i, j, old[i], new[j]) for i, j in self._pairs] if old and new else []

    def layouts(self) -> Iterator[tuple[str, str]]:
        """Yield the names of the old and the new layout of each instruction that both have."""
        for _, _, old, new in self._instructions:
            if not (old.alias and new.alias):
                yield old.layout.name, new.layout.name

    def reencoded(self) -> Iterator[Change]:
        """Yield the changes to bit patterns that no column shows."""
        for i, j, old, new in self._instructions:
            parts: dict[str, tuple[Value, Value]] = {
                f"fixed.{name}": (old.fixed[name], value)
                for name, value in new.fixed.items()
                if name in old.fixed
            }
            if self._new.revision is None:
                for name in sorted(old.fixed.keys() ^ new.fixed.keys()):
                    parts[f"fixed.{name}"] = old.fixed.get(name), new.fixed.get(name)
                parts["layout"] = old.layout.name, new.layout.name
                parts["alias"] = old.alias, new.alias
                if self._new.table.revision not in self._columns:
                    parts["revisions"] = old.revisions, new.revisions
            shown = self._differences(i, j)
            unseen = {
                name: pair
                for name, pair in parts.items()
                if pair[0] != pair[1] and pair not in shown.values()
            }
            if unseen:
                yield self._change(j, unseen, shown)

    def _differences(self, i: int, j: int) -> dict[str, tuple[Value, Value]]:
        cells = zip(self._columns, self._before[i], self._after[j], strict=True)
        return {name: (old, new) for name, old, new in cells if old != new}

    def _change(
        self, j: int, fields: dict[str, tuple[Value, Value]], differing: Collection[str]
    ) -> Change:
        row, names = self._new.cells(j), self._key
        if j in self._ambiguous:
            names += tuple(name for name in self._columns if name not in differing)
        return Change({name: row[name] for name in names}, fields, row)
