"""Tables: typed columns, ordered rows and the indices into them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypeAlias

from tablegen.diagnostics import Span
from tablegen.model.layouts import LAYOUT_ENUM
from tablegen.model.types import ListType, Type, Value, enums_in

if TYPE_CHECKING:  # Slow to import, and most tables have no encoding.
    from tablegen.model.instructions.forms import Form

Row: TypeAlias = tuple[Value, ...]
Match: TypeAlias = Literal["one", "first", "all"]


@dataclass(frozen=True, slots=True)
class Field:
    """A typed field of a class, or a column of a table."""

    name: str
    type: Type
    where: Span | None = None
    doc: str = ""
    find_base: Callable[[], int] = field(default=lambda: 10, compare=False, repr=False)

    @property
    def base(self) -> int:
        """The base that the definitions wrote a column's numbers in: 2, 8, 10 or 16."""
        return self.find_base()


@dataclass(frozen=True, slots=True)
class Index:
    """A named lookup into a table; `match` says what a shared key returns.

    A key field is an integer, bool, string, code, enum or reference, or an optional one. A row with
    an absent value in its key is not in the index. `ignore_case` folds ASCII letters in text.
    In a built-in table the first field may be a list, of which a lookup is given one item.
    """

    name: str
    key: tuple[Field, ...]
    match: Match = "one"
    where: Span | None = None
    ignore_case: bool = False
    doc: str = ""

    @property
    def given(self) -> tuple[Field, ...]:
        """The key as a lookup takes it."""
        first = self.key[0]
        if isinstance(first.type, ListType):
            first = Field(first.name.removesuffix("s"), first.type.item)
        return (first, *self.key[1:])


@dataclass(frozen=True, slots=True, eq=False)
class Encoding:
    """How the rows of a table are machine instructions.

    Attributes:
        name: What the encoder and the decoder are named after.
        revision_enum: The enum of the table's revisions, or None if it has no `revision`.
        forms: Returns one for each row. That of an alias is a `slot`, and so is never decoded. On
            one revision, no bytes match two of the same rank.
    """

    name: str
    revision_enum: str | None
    forms: "Callable[[], Sequence[Form]]" = field(repr=False)
    where: Span | None = None


class Coverage(NamedTuple):
    """The hardware revisions of which a table tells all.

    Attributes:
        whole: Those revisions, or None for any.
        partly: Others for which it has some rows, each with words for what those are.
    """

    whole: frozenset[str] | None = None
    partly: Mapping[str, str] = {}


class RowSource(Protocol):
    """Works out a table's contents when they are first asked for. May raise `TablegenError`."""

    def rows(self) -> Sequence[Row]:
        """Return every row, in table order."""

    def select(self, wanted: Mapping[str, Collection[Value]]) -> Sequence[Row]:
        """Return the rows whose named columns hold one of the wanted values."""

    def records(self) -> Sequence[str]:
        """Return the name of each row's record, or nothing if rows are not records."""

    def revisions(self) -> Sequence[tuple[str, ...]]:
        """Return the hardware revisions that each row holds for."""


@dataclass(frozen=True)
class StoredRows:
    """The source of rows that are no records, and are only to be had all at once."""

    columns: Sequence[str]
    rows: Callable[[], Sequence[Row]] = tuple
    revisions: Callable[[], Sequence[tuple[str, ...]]] = tuple
    records: Callable[[], Sequence[str]] = tuple

    def select(self, wanted: Mapping[str, Collection[Value]]) -> Sequence[Row]:
        return matching(self.rows(), self.columns, wanted)


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    """A class's records, or a function's results, as rows.

    Attributes:
        row_name: The name of one row's type.
        of: The class of the records, or None for a function or a built-in table.
        arguments: For a function, how many leading fields are its arguments; otherwise None. The
            other fields are its result's, or one called `value`. It has no indices, and arguments
            without a row are a miss. Unlike a key, an optional argument may be absent.
        lookup: The name of a function's generated lookup.
        scalar: The function returns one value, not named fields.
        identity: The columns that say which row this is. They leave out `revision`.
        revision: The field that holds a row's hardware revision, or a list of them. It need not be
            a column.
        group: The column that names the instruction of which a row is a variant.
        guard: The name of the table's section in an output, which is its own by default.
        encoding: The form of each row, if rows are machine instructions.
        coverage: Returns the revisions that it models. See `covers`.
        part: For a built-in table of an instruction set, which it is, whatever its name:
            `instructions`, `forms`, `aliases`, `layouts`, `operands`, `registers`, `features` or
            `revisions`.
        fixed_base: Returns the base that the values of its encoding's `fixed` were written in.
    """

    name: str
    row_name: str
    fields: tuple[Field, ...]
    source: RowSource = field(repr=False)
    indices: tuple[Index, ...] = ()
    of: str | None = None
    arguments: int | None = None
    lookup: str = ""
    scalar: bool = False
    identity: tuple[str, ...] = ()
    revision: str | None = None
    group: str | None = None
    guard: str = ""
    encoding: Encoding | None = None
    where: Span | None = None
    doc: str = ""
    coverage: Callable[[], Coverage] = field(default=Coverage, repr=False)
    part: str = ""
    fixed_base: Callable[[], int] = field(default=lambda: 10, repr=False)

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the fields."""
        return tuple(column.name for column in self.fields)

    @property
    def rows(self) -> Sequence[Row]:
        """Every row in table order, each a tuple in the order of `fields`."""
        return self.source.rows()

    def select(self, wanted: Mapping[str, Collection[Value]]) -> Sequence[Row]:
        """Return the rows whose named columns hold one of the wanted values.

        A function is evaluated for those arguments only.
        """
        return self.source.select(wanted)

    def covers(self, revision: str) -> bool:
        """Say whether a revision is modelled. If not, a missing row says nothing about it."""
        whole = self.coverage().whole if self.revision else None
        return whole is None or revision in whole

    def on(self, revision: str) -> Sequence[Row]:
        """Return the rows that hold for one hardware revision."""
        if self.revision is None:
            return self.rows
        if self.arguments is not None:
            return self.select({self.revision: (revision,)})
        pairs = zip(self.rows, self.source.revisions(), strict=True)
        return [row for row, revisions in pairs if revision in revisions]


def enums_of(table: Table) -> list[str]:
    """Return the enums that a table's columns and encoding mention."""
    enums = [enum for column in table.fields for enum in enums_in(column.type)]
    if table.encoding:
        enums += filter(None, (LAYOUT_ENUM, table.encoding.revision_enum))
    return enums


def rows_by_revision(table: Table) -> dict[str, tuple[int, ...]]:
    """Return the positions of each revision's rows. With no `revision`, they are under ""."""
    found: dict[str, list[int]] = {}
    for position, names in enumerate(table.source.revisions()):
        for name in dict.fromkeys(names) if table.revision else [""]:
            found.setdefault(name, []).append(position)
    return {name: tuple(positions) for name, positions in found.items()}


def has_revision_column(table: Table) -> bool:
    """Say whether a column holds each row's one revision, and not a list of them."""
    return any(f.name == table.revision and not isinstance(f.type, ListType) for f in table.fields)


def matching(
    rows: Sequence[Row], columns: Sequence[str], wanted: Mapping[str, Collection[Value]]
) -> Sequence[Row]:
    """Return the `rows` whose named columns hold one of the wanted values."""
    for name, values in wanted.items():
        position, allowed = columns.index(name), set(values)
        rows = [row for row in rows if row[position] in allowed]
    return rows
