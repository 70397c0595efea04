"""Compares the rows of one table."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property

from tablegen.compare.findings import REVISIONS, Cells, Change, TableComparison
from tablegen.compare.matching import by_identity, choose_key, pair_up, project
from tablegen.model import Pattern, Row, Table, Value

_FIXED = "fixed."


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

    @cached_property
    def extras(self) -> Sequence[Cells]:
        """For each row, its bit pattern and the revisions that no column shows; or nothing."""
        table = self.table
        unlisted = self.revision is None and table.revision not in (None, *table.columns)
        if not table.encoding and not unlisted:
            return ()
        extras: list[dict[str, Value]] = [{} for _ in self.rows]
        for cells, pattern in zip(extras, self.patterns(), strict=False):
            cells.update((f"{_FIXED}{name}", value) for name, value in pattern.fixed.items())
            if self.revision is None:
                cells.update(layout=pattern.layout.name, alias=pattern.alias)
        if unlisted:
            for cells, names in zip(extras, table.source.revisions(), strict=True):
                cells[REVISIONS] = tuple(sorted(set(names)))
        return extras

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
        before, after = self._likenesses()
        for identity, positions in news.items():
            if others := olds.get(identity):
                self._pairs += pair_up(before, after, others, positions)
                if len(others) > 1 or len(positions) > 1:
                    self._ambiguous.update(positions)
        self._pairs.sort(key=lambda pair: pair[1])

    def _likenesses(self) -> tuple[Sequence[Row], Sequence[Row]]:
        """Return each side's rows with their extras, which may be all that tells two apart."""
        old, new = self._old.extras, self._new.extras
        if not (old and new):
            return self._before, self._after
        names = sorted({name for extras in (*old, *new) for name in extras})
        before, after = (
            [(*row, *map(cells.get, names)) for row, cells in zip(rows, extras, strict=True)]
            for rows, extras in ((self._before, old), (self._after, new))
        )
        return before, after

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

    def layouts(self) -> Iterator[tuple[str, str]]:
        """Yield the names of the old and the new layout of each instruction that both have."""
        old, new = self._old.patterns(), self._new.patterns()
        for i, j in self._pairs if old and new else ():
            if not (old[i].alias and new[j].alias):
                yield old[i].layout.name, new[j].layout.name

    def reencoded(self) -> Iterator[Change]:
        """Yield the changes to bit patterns and revisions that no column shows."""
        olds, news = self._old.extras, self._new.extras
        # Across hardware, the layouts' own difference says which fields came and went.
        all_fixed = self._new.revision is None and self._old.patterns() and self._new.patterns()
        is_shown = cache(self._is_shown)
        for i, j in self._pairs if olds and news else ():
            old, new = olds[i], news[j]
            unseen = {
                name: (old.get(name), new.get(name))
                for name in {**new, **old}
                if old.get(name) != new.get(name)
                and (
                    not is_shown(name)
                    if name in old and name in new
                    else all_fixed and name.startswith(_FIXED)
                )
            }
            if unseen:
                yield self._change(j, unseen, self._differences(i, j))

    def _is_shown(self, extra: str) -> bool:
        """Say whether some column repeats `extra` in every row, and so reports its changes."""
        sides = (self._before, self._old.extras), (self._after, self._new.extras)
        held = [
            (row, cells[extra])
            for rows, extras in sides
            for row, cells in zip(rows, extras, strict=True)
            if extra in cells
        ]
        # A truth value will not do: unlike a change of bits, a change in one breaks nobody.
        return any(
            all(row[at] == value and not isinstance(row[at], bool) for row, value in held)
            for at in range(len(self._columns))
        )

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
