"""Tables and their indices."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from tablegen.emit.c.context import Spellers
from tablegen.emit.c.rows import Contents, RowSection
from tablegen.emit.c.search import Key, LocalArray, SpelledSearch
from tablegen.model import CodeType, Index, OptionalType, Table
from tablegen.model.types import bare
from tablegen.plan.lookups import index_plan

if TYPE_CHECKING:
    from tablegen.emit.c.encodings import Codec


class CLookup(NamedTuple):
    """The function of an index.

    Attributes:
        order: For `match: all`, the rows key by key, and `starts` where each key's rows begin. The
            search then finds the number of a key; otherwise it finds a row.
        listing: If the key starts with a list, its member and the parameter that it must hold.
            The search is then for the rest of the key, if there is any.
    """

    name: str
    doc: str
    parameters: Sequence[str]
    search: SpelledSearch | None
    many: bool
    order: LocalArray | None = None
    starts: LocalArray | None = None
    listing: tuple[str, str] | None = None


class TableSection(NamedTuple):
    """A table."""

    guard: str
    doc: str
    name: str
    row: str
    count_name: str
    rows: int
    lines: str
    lookups: Sequence[CLookup]
    codec: "Codec | None"
    template: str = "c/table.jinja"


def table_section(contents: Contents, row: RowSection, context: Spellers) -> TableSection:
    """Return the section of a table whose struct is `row`."""
    table = contents.table
    name = context.names.export("the table", table.name, table.where)
    return TableSection(
        guard=table.guard or table.name,
        doc=table.doc,
        name=name,
        row=row.name,
        count_name=context.names.declare("the row count of", table.name, table.where, "_count"),
        rows=contents.size,
        lookups=[_lookup(index, contents, name, row, context) for index in table.indices],
        codec=_codec(table, context),
        lines=row.lines(contents),
    )


def _codec(table: Table, context: Spellers) -> "Codec | None":
    if not table.encoding:
        return None
    from tablegen.emit.c.encodings import codec_of  # Slow to import.

    return codec_of(table, table.encoding, context)


def _lookup(
    index: Index, contents: Contents, array: str, row: RowSection, context: Spellers
) -> CLookup:
    name = context.names.export("the index", index.name, index.where)
    given = context.parameters([field.name for field in index.given], (array, row.name))
    types = (context.storage.parameter_type(bare(field.type)) for field in index.given)
    parameters = [f"{type_}{parameter}" for type_, parameter in zip(types, given, strict=True)]
    many, listing = index.match == "all", None
    if index.given != index.key:
        listing = row.members[contents.table.columns.index(index.key[0].name)].name, given.pop(0)
        index = replace(index, key=index.key[1:], match="all")
    if not index.key:
        parameters.append(f"const {row.name} *tg_row")
        return CLookup(name, index.doc, parameters, None, many, listing=listing)
    plan = index_plan(contents.table, index, context.model.enums)
    order = starts = None
    candidate = "tg_at"
    if plan.order:
        order, starts = (
            LocalArray.of("tg_order", plan.order),
            LocalArray.of("tg_starts", plan.starts),
        )
        candidate = order.at(starts.at("tg_at"))

    keys = []
    for field, parameter in zip(index.key, given, strict=True):
        member = row.members[contents.table.columns.index(field.name)]
        stored = f"{array}[{candidate}].{member.name}"
        stored += ".value" if isinstance(field.type, OptionalType) else ""
        # A row holds what its code computes, not the text.
        is_code = isinstance(bare(field.type), CodeType)
        keys.append(Key(parameter, None if is_code else stored))
    if many:
        parameters.append("size_t tg_nth")
    search = context.searches.spell(plan.search, name, keys, index.where)
    return CLookup(name, index.doc, parameters, search, many, order, starts, listing)
