"""Row structs, and the lines that initialise arrays of them."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from tablegen.diagnostics import error
from tablegen.emit.c import literals
from tablegen.emit.c.context import Spellers
from tablegen.emit.c.storage import Storage
from tablegen.model import Field, Row, Table, Value

# Compilers and linkers give up on an object file of twice this size.
_MOST_BYTES = 1 << 30


class Contents(NamedTuple):
    """What one table keeps in an array. For a function, that is its distinct results."""

    table: Table
    fields: Sequence[Field]
    columns: Sequence[Sequence[Value]]
    size: int

    @staticmethod
    def of(table: Table, fields: Sequence[Field], rows: Sequence[Row]) -> "Contents":
        """Return `rows` as columns."""
        columns = list(zip(*rows, strict=True)) if rows else [()] * len(fields)
        return Contents(table, fields, columns, len(rows))


class StructMember(NamedTuple):
    """A field of a struct."""

    name: str
    storage: Storage
    doc: str


class RowSection(NamedTuple):
    """A struct with room for the rows of every table that names it."""

    guard: str
    name: str
    members: Sequence[StructMember]
    template: str = "c/row.jinja"

    def lines(self, contents: Contents) -> str:
        """Spell the rows as LLVM does. C has no empty arrays, so no rows give one of zeros."""
        size = sum(member.storage.size for member in self.members)
        if size * contents.size > _MOST_BYTES:
            raise error(
                f"{contents.table.name} would take more than 1 GiB in C",
                contents.table.where,
                f"each of its {contents.size:,} rows has room for the longest lists: "
                f"{size:,} bytes",
            )
        if not contents.size:
            return f"  {literals.braced(member.storage.zero for member in self.members)},"
        columns = [
            column if member.storage.format else map(member.storage.spell, column)
            for member, column in zip(self.members, contents.columns, strict=True)
        ]
        line = f"  {literals.braced(m.storage.format or '%s' for m in self.members)},"
        if not contents.table.part:  # There, one new instruction would renumber every line.
            line, columns = f"{line} // %d", [*columns, range(contents.size)]
        return "\n".join(map(line.__mod__, zip(*columns, strict=True)))


def row_section(sharers: Sequence[Contents], context: Spellers) -> RowSection:
    """Return the struct of tables that have one `row` name."""
    first, table = sharers[0], sharers[0].table
    for other in sharers[1:]:
        if [(f.name, f.type) for f in other.fields] != [(f.name, f.type) for f in first.fields]:
            raise error(
                f"{other.table.name} and {table.name} call their rows '{table.row_name}', "
                "but their fields differ",
                other.table.where,
                f"{table.name} is defined at {table.where}",
                "give one of them another `row:`",
            )
    name = context.names.declare("the row type", table.row_name, table.where)
    members = []
    names = context.names.fields({field.name: field.where or table.where for field in first.fields})
    for position, (field, c_name) in enumerate(zip(first.fields, names, strict=True)):
        columns = [each.columns[position] for each in sharers]
        values = list(chain(*columns)) if len(columns) > 1 else columns[0]
        storage = context.storage.of(field.type, values, field.where or table.where)
        members.append(StructMember(c_name, storage, field.doc))
    return RowSection(table.row_name, name, members)
