"""The definitions that an import will write."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from tablegen.importer.records import LlvmRecord
from tablegen.model import Match
from tablegen.model.types import fold

Cell: TypeAlias = bool | int | str


@dataclass(slots=True, eq=False)
class DraftEnum:
    """Named numbers. `member_of` gives the member that stands for a def, by the def's name."""

    name: str
    members: dict[str, int]
    member_of: dict[str, str]
    guard: str = ""
    prefix: str = ""
    doc: str = ""


@dataclass(frozen=True, slots=True)
class Column:
    """A field's cell in each record. `type` is an enum, or a type as the language spells it.

    Attributes:
        printed: For text, what LLVM sorts by.
    """

    type: str | DraftEnum
    cells: Sequence[Cell]
    printed: Sequence[bytes] = field(default=(), compare=False)

    @property
    def compared(self) -> Sequence[Cell | bytes]:
        """The cells as our tables sort them, and as a lookup tells them apart."""
        if isinstance(self.type, DraftEnum):
            return [self.type.members[str(cell)] for cell in self.cells]
        return [fold(str(cell)) for cell in self.cells] if self.is_text else self.cells

    @property
    def is_text(self) -> bool:
        """Whether it holds strings or code."""
        return isinstance(self.type, str) and self.type.startswith(("string", "code"))


@dataclass(slots=True)
class DraftIndex:
    """A lookup."""

    name: str
    key: tuple[str, ...]
    match: Match
    ignore_case: bool


@dataclass(slots=True)
class DraftTable:
    """Some columns of the records whose `filter` field, if there is one, is true.

    Attributes:
        indices: If `has_primary_key`, the first is that key's.
        sorted: False if its records are written in the order of its rows.
    """

    name: str
    row: str
    fields: tuple[str, ...]
    filter: str = ""
    guard: str = ""
    has_primary_key: bool = False
    sorted: bool = True
    indices: list[DraftIndex] = field(default_factory=list)


@dataclass(slots=True)
class DraftClass:
    """The defs of a TableGen class, with the fields that its tables use."""

    name: str
    records: Sequence[LlvmRecord]
    columns: dict[str, Column]
    tables: list[DraftTable]


@dataclass(slots=True)
class Draft:
    """Everything to write. `warnings` names what was left out or had to change."""

    enums: list[DraftEnum] = field(default_factory=list)
    classes: list[DraftClass] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
