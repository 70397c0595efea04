"""A table as one side of a comparison sees it."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

from tablegen.compare.findings import NamedRow
from tablegen.model import Row, Table, Value
from tablegen.model.instructions.tables import REVISIONS

if TYPE_CHECKING:
    from tablegen.model.instructions.forms import Form

# In `View.extras`, what goes before the name of a field that a row fixes.
FIXED = "fixed."


class View:
    """A table as one side sees it: on one hardware revision, or on all but some `left_out`."""

    def __init__(self, table: Table, revision: str | None, left_out: Collection[str] = ()) -> None:
        self.table, self.revision, self._left_out = table, revision, frozenset(left_out)

    @cached_property
    def _kept(self) -> Sequence[bool]:
        """For each row of the table, whether it is in the view."""
        held = self.table.source.revisions()
        if self.revision is not None:
            return [self.revision in names for names in held]
        return [not names or not self._left_out.issuperset(names) for names in held]

    @cached_property
    def rows(self) -> Sequence[Row]:
        table = self.table
        if self.revision is not None:
            return table.on(self.revision)
        if not self._left_out:
            return table.rows
        at = table.columns.index(table.revision) if table.revision in table.columns else None
        return [
            (*row[:at], self._remaining(names), *row[at + 1 :])
            if at is not None and isinstance(names := row[at], tuple)
            else row
            for row in compress(table.rows, self._kept)
        ]

    def _remaining(self, revisions: Sequence[Value]) -> tuple[Value, ...]:
        return tuple(name for name in revisions if name not in self._left_out)

    def cells(self, position: int) -> NamedRow:
        """Return one row, by column."""
        return dict(zip(self.table.columns, self.rows[position], strict=True))

    def forms(self) -> "Sequence[Form]":
        """Return each row's form, or nothing if rows are not instructions."""
        encoding = self.table.encoding
        return list(compress(encoding.forms(), self._kept)) if encoding else ()

    def revisions(self) -> list[set[str]]:
        """Return those of each row. A table without any has the one revision ""."""
        return [{*(names or [""])} for names in compress(self.table.source.revisions(), self._kept)]

    @cached_property
    def extras(self) -> Sequence[NamedRow]:
        """For each row, its bit pattern and the revisions that no column shows; or nothing."""
        table = self.table
        unlisted = self.revision is None and table.revision not in (None, *table.columns)
        if not table.encoding and not unlisted:
            return ()
        extras: list[dict[str, Value]] = [{} for _ in self.rows]
        for cells, form in zip(extras, self.forms(), strict=False):
            cells.update((f"{FIXED}{name}", value) for name, value in form.fixed.items())
            if self.revision is None:
                cells.update(layout=form.layout.name, alias=form.slot)
        if unlisted:
            held = compress(table.source.revisions(), self._kept)
            for cells, names in zip(extras, held, strict=True):
                cells[REVISIONS] = self._remaining(sorted(set(names)))
        return extras

    def names_revision(self, column: str) -> bool:
        """Say whether `column` only tells which revision this is."""
        if self.revision is None:
            return False
        position = self.table.columns.index(column)
        is_repeated = not self.table.part and all(r[position] == self.revision for r in self.rows)
        return column == self.table.revision or is_repeated
