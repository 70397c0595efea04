"""What a comparison finds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from tablegen.model import Layout, Model, Row, Table, Value

# A row's values, by the name of their column.
NamedRow: TypeAlias = Mapping[str, Value]

# How a `Declaration` spells a table that the generated modules leave out.
UNEXPORTED = "not exported"
# The `part` of the table of operands' values, which only a comparison of two revisions has.
VALUES = "values"
# In that table, what may stand for an operand's name: all modifiers, which are typed in any order;
# the `_e64` of a mnemonic; and several operands that no longer go together.
MODIFIERS, SUFFIX, TOGETHER = "modifiers", "suffix", "together"
# The columns that each table gains when a comparison is limited to some code.
USES, FUNCTIONS = "uses", "functions"


def values_name(model: Model) -> str:
    """Return what to call the table of operands' values. It gives way to the definitions' own."""
    name = "OperandValues"
    while name.lower() in map(str.lower, model.tables):
        name += "_"
    return name


@dataclass(frozen=True, slots=True)
class Change:
    """A row that both sides have, and that differs.

    Attributes:
        identity: The cells that say which row it is. Where rows share an identity, these are all
            the cells that did not change.
        fields: The old and the new value of each column that differs.
        row: The new row.
    """

    identity: NamedRow
    fields: Mapping[str, tuple[Value, Value]]
    row: NamedRow = field(repr=False)

    @property
    def old_row(self) -> NamedRow:
        """The new row, with the old value in each column of `fields`."""
        return {**self.row, **{name: old for name, (old, _) in self.fields.items()}}


def only_fields(
    changes: Iterable[Change], kept: Callable[[Change], Mapping[str, tuple[Value, Value]]]
) -> tuple[Change, ...]:
    """Return each change with just the fields that are `kept`, unless that leaves it none."""
    return tuple(replace(change, fields=fields) for change in changes if (fields := kept(change)))


@dataclass(frozen=True)
class TableDiff:
    """The rows that differ in a table that both sides have. Each maps columns to values."""

    added: Sequence[NamedRow]
    removed: Sequence[NamedRow]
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

    @property
    def radixes(self) -> Mapping[str, int]:
        """The radix in which to show each column's numbers."""
        return radixes_of(self.old, self.new)


def radixes_of(old: Table, new: Table) -> dict[str, int]:
    """Return the radix of each column of either table: the new one's, unless that is just 10."""
    fields = (*old.fields, *new.fields)
    return {f.name: 10 for f in fields} | {f.name: f.base for f in fields if f.base != 10}


@dataclass(frozen=True, slots=True)
class Declaration:
    """Something declared, as each side spells it; None on a side that lacks it.

    Attributes:
        kind: One of those that docs/diff.md lists.
        table: The table that it is part of, or the enum of a member.
        harmless: It breaks no consumer, though the old side has it.
        said: How a report puts a change, if the two spellings will not do.
    """

    kind: str
    name: str
    old: str | None
    new: str | None
    table: str | None = None
    harmless: bool = False
    said: str = ""


@dataclass(frozen=True, slots=True)
class EncodingDiff:
    """The changes to one table's bit patterns and revisions, and the radix of each number."""

    changes: Sequence[Change]
    radixes: Mapping[str, int]

    def __bool__(self) -> bool:
        return bool(self.changes)


class Answer(NamedTuple):
    """A key for which a lookup or a decoder finds another row, though the old one remains."""

    lookup: str
    key: NamedRow
    old: NamedRow
    new: NamedRow
    radixes: Mapping[str, int]


class FormChange(NamedTuple):
    """What a consumer can see has happened to an instruction or an alias of a set.

    Attributes:
        aspect: What differs, such as `opcode`, `text` or `form`.
        old, new: An example from each side, or None if it has nothing there.
        revisions: Those whose base has the form. Some may need a feature added to reach it.
    """

    instruction: str
    aspect: str
    old: str | None
    new: str | None
    breaks: bool
    revisions: tuple[str, ...]


class Gap(NamedTuple):
    """A table that was not compared, since it does not model the `old` or the `new` side.

    Attributes:
        only: If it has some of that revision's rows, which.
    """

    table: str
    revision: str
    side: str
    only: str | None


class CodeScope(NamedTuple):
    """A file of code to which a comparison was limited.

    Attributes:
        instructions, functions: How many it has.
        to_edit: By function, how many instructions have a text that no longer assembles to them.
        unknown_bytes: How many bytes of its code are no instruction, and so were not compared.
        warnings: Those from reading it.
    """

    file: str
    instructions: int
    functions: int
    to_edit: Mapping[str, int]
    unknown_bytes: int
    warnings: Sequence[str]


@dataclass(frozen=True, slots=True)
class Narrowing:
    """What limited a comparison.

    Attributes:
        left_out: The tables that do not exist under `parameters`.
        breaking: Only what would break a consumer was kept.
    """

    tables: tuple[str, ...] = ()
    parameters: Mapping[str, Value] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    breaking: bool = False
    code: CodeScope | None = None

    def __bool__(self) -> bool:
        return bool(self.tables or self.parameters or self.breaking or self.code)


@dataclass(frozen=True, slots=True)
class EnumDiff:
    """The members that differ in an enum that both sides have.

    Attributes:
        shifted: In an enum that numbers records in name order, how many members have another
            number. That follows from the others, so they are not in `renumbered`.
        radix: The one that its numbers were written in.
    """

    added: Mapping[str, int]
    removed: Mapping[str, int]
    renumbered: Mapping[str, tuple[int, int]]
    shifted: int = 0
    radix: int = 10

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.renumbered)


@dataclass(frozen=True, slots=True)
class LayoutDiff:
    """Two forms of a layout.

    Attributes:
        fields: The old and the new bits of each field that differs; None where it is absent.
        frame: The same for the size, the fixed bits and the field that counts trailing words.
        names: The instructions that went from one layout to the other.
        of_set: The layouts are an instruction set's.
    """

    old: Layout
    new: Layout
    fields: Mapping[str, tuple[str | None, str | None]]
    frame: Mapping[str, tuple[str | None, str | None]]
    names: Sequence[str] = ()
    of_set: bool = False

    def __bool__(self) -> bool:
        return bool(self.fields or self.frame)


@dataclass(frozen=True, slots=True)
class Findings:
    """All that differs between two sides.

    Attributes:
        old, new: What to call the sides.
        encodings: By table, the changes to rows' bit patterns and `revisions` that no column shows.
        lookups: By table.
        revisions: Those on which two versions of an instruction set were compared.
        of_versions: The sides are two versions of one hardware revision, or of all.
        gaps: They are no differences.
        compared: Between hardware revisions, the tables that took part.
    """

    old: str
    new: str
    tables: Mapping[str, TableComparison]
    encodings: Mapping[str, EncodingDiff]
    declarations: Sequence[Declaration]
    gaps: Sequence[Gap]
    of_versions: bool
    layouts: Sequence[LayoutDiff] = ()
    enums: Mapping[str, EnumDiff] = field(default_factory=dict)
    lookups: Mapping[str, Sequence[Answer]] = field(default_factory=dict)
    forms: Sequence[FormChange] = ()
    revisions: Sequence[str] = ()
    compared: Sequence[str] = ()
    scope: Narrowing = field(default_factory=Narrowing)

    def __bool__(self) -> bool:
        rows = self.tables, self.encodings, self.lookups, self.forms
        return any((*rows, self.layouts, self.declarations, self.enums))
