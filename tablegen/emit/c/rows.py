"""Row structs, and the lines that initialise arrays of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter

from tablegen.emit.c.cells import Storage
from tablegen.emit.c.context import Context
from tablegen.errors import error
from tablegen.model import Field, Row, Table, Value

# Compilers and linkers give up on an object file of twice this size.
_MOST_BYTES = 1 << 30


@dataclass(frozen=True, slots=True)
class Contents:
    """What one table keeps in an array. For a function, that is its distinct results."""

    table: Table
    fields: Sequence[Field]
    rows: Sequence[Row]

    def column(self, position: int) -> list[Value]:
        """Return one field of every row."""
        return list(map(itemgetter(position), self.rows))


@dataclass(frozen=True, slots=True)
class Member:
    """A field of a struct."""

    name: str
    storage: Storage
    doc: str


@dataclass(frozen=True, slots=True)
class RowSection:
    """A struct with room for the rows of every table that names it."""

    guard: str
    name: str
    members: Sequence[Member]
    template = "c/row.jinja"

    def lines(self, contents: Contents) -> str:
        """Spell the rows as LLVM does. C has no empty arrays, so no rows give one of zeros."""
        size = sum(member.storage.size for member in self.members)
        if size * len(contents.rows) > _MOST_BYTES:
            raise error(
                f"{contents.table.name} would take more than 1 GiB in C",
                contents.table.where,
                f"each of its {len(contents.rows):,} rows has room for the longest lists: "
                f"{size:,} bytes",
            )
        if not contents.rows:
            return f"  {{ {', '.join(member.storage.zero for member in self.members)} }},"
        columns = [
            map(member.storage.spell, map(itemgetter(position), contents.rows))
            for position, member in enumerate(self.members)
        ]
        line = f"  {{ {', '.join(['%s'] * len(columns))} }}, // %d"
        return "\n".join(map(line.__mod__, zip(*columns, range(len(contents.rows)), strict=True)))


def row_section(sharers: Sequence[Contents], context: Context) -> RowSection:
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
    names = context.names.fields((field.name, field.where) for field in first.fields)
    for position, (field, c_name) in enumerate(zip(first.fields, names, strict=True)):
        values = list(chain.from_iterable(each.column(position) for each in sharers))
        storage = context.cells.storage(field.type, values, field.where or table.where)
        members.append(Member(c_name, storage, field.doc))
    return RowSection(table.row_name, name, members)
