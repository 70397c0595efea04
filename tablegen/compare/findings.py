"""What a comparison finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from tablegen.model import Layout, Row, Table, Value

Cells: TypeAlias = Mapping[str, Value]

# In `Findings.encodings`, the field that lists a row's hardware revisions.
REVISIONS = "revisions"
# How a `Declaration` spells a table that the generated modules leave out.
UNEXPORTED = "not exported"


@dataclass(frozen=True, slots=True)
class Change:
    """A row that both sides have, and that differs.

    Attributes:
        identity: The cells that say which row it is. Where rows share an identity, these are all
            the cells that did not change.
        fields: The old and the new value of each column that differs.
        row: The new row.
    """

    identity: Cells
    fields: Mapping[str, tuple[Value, Value]]
    row: Cells = field(repr=False)


@dataclass(frozen=True)
class TableDiff:
    """The rows that differ in a table that both sides have. Each maps columns to values."""

    added: Sequence[Cells]
    removed: Sequence[Cells]
    changed: Sequence[Change]

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.changed)


@dataclass(frozen=True)
class TableComparison(TableDiff):
    """A `TableDiff`, with what it takes to describe it.

    Attributes:
        key: The columns on which rows were matched.
        hidden: Columns that only repeat the revision of their side.
        matched: The old and the new form of each row that both sides have, changed or not.
    """

    old: Table = field(repr=False)
    new: Table = field(repr=False)
    key: tuple[str, ...] = field(repr=False)
    hidden: frozenset[str] = field(repr=False)
    matched: Sequence[tuple[Row, Row]] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Declaration:
    """Something declared, as each side spells it; None on a side that lacks it.

    Attributes:
        kind: `table`, `column`, `order`, `lookup`, `enum`, `constant`, `layout` or `revision`.
        table: The table of a column, a lookup or an order of columns.
    """

    kind: str
    name: str
    old: str | None
    new: str | None
    table: str | None = None


@dataclass(frozen=True, slots=True)
class EnumDiff:
    """The members that differ in an enum that both sides have.

    Attributes:
        shifted: In an enum that numbers records in name order, how many members have another
            number. That follows from the others, so they are not in `renumbered`.
    """

    added: Mapping[str, int]
    removed: Mapping[str, int]
    renumbered: Mapping[str, tuple[int, int]]
    shifted: int = 0

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.renumbered)


@dataclass(frozen=True, slots=True)
class LayoutDiff:
    """Two forms of a layout.

    Attributes:
        fields: The old and the new bits of each field that differs; None where it is absent.
        frame: The same for the size, the fixed bits and the field that counts trailing words.
        instructions: Across hardware, how many instructions went from one layout to the other.
    """

    old: Layout
    new: Layout
    fields: Mapping[str, tuple[str | None, str | None]]
    frame: Mapping[str, tuple[str | None, str | None]]
    instructions: int | None = None

    def __bool__(self) -> bool:
        return bool(self.fields or self.frame)


@dataclass(frozen=True, slots=True)
class Findings:
    """All that differs between two sides.

    Attributes:
        old, new: What to call the sides.
        encodings: By table, the changes to rows' bit patterns and revisions that no column shows.
        breaking: Only what would break a consumer was kept.
    """

    old: str
    new: str
    tables: Mapping[str, TableComparison]
    encodings: Mapping[str, Sequence[Change]]
    layouts: Sequence[LayoutDiff]
    declarations: Sequence[Declaration]
    enums: Mapping[str, EnumDiff]
    breaking: bool = False

    def __bool__(self) -> bool:
        return any((self.tables, self.encodings, self.layouts, self.declarations, self.enums))
