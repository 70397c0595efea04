"""Tables and their indices."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

from tablegen.emit.c.context import Context
from tablegen.emit.c.encodings import Codec, codec_of
from tablegen.emit.c.rows import Contents, RowSection
from tablegen.emit.c.search import Key, Numbers, Search
from tablegen.model import CodeType, Index, OptionalType
from tablegen.model.types import bare, fold


class Lookup(NamedTuple):
    """The function of an index.

    Attributes:
        order: For `match: all`, the rows key by key, and `starts` where each key's rows begin. The
            search then finds the number of a key; otherwise it finds a row.
    """

    name: str
    doc: str
    parameters: Sequence[str]
    search: Search
    many: bool
    order: Numbers | None = None
    starts: Numbers | None = None


class TableSection(NamedTuple):
    """A table."""

    guard: str
    doc: str
    name: str
    row: str
    count_name: str
    rows: int
    lines: str
    lookups: Sequence[Lookup]
    codec: Codec | None
    template: str = "c/table.jinja"


def table_section(contents: Contents, row: RowSection, context: Context) -> TableSection:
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
        codec=codec_of(table.encoding, context) if table.encoding else None,
        lines=row.lines(contents),
    )


def _lookup(
    index: Index, contents: Contents, array: str, row: RowSection, context: Context
) -> Lookup:
    name = context.names.export("the index", index.name, index.where)
    given = context.parameters([field.name for field in index.key], (array, row.name))
    places = [contents.table.columns.index(field.name) for field in index.key]
    rows, columns = _indexed(index, [contents.columns[place] for place in places], context)

    order = starts = None
    candidate = "tg_at"
    if index.match == "all" and rows:
        groups = _groups(index, columns)
        order = Numbers.of("tg_order", [rows[member] for member in chain(*groups)])
        starts = Numbers.of("tg_starts", [0, *accumulate(map(len, groups))])
        candidate = order.at(starts.at("tg_at"))
        columns = [_picked(column, [group[0] for group in groups]) for column in columns]
        rows = range(len(groups))
    elif index.match == "first":
        firsts = [group[0] for group in _groups(index, columns)]
        columns, rows = [_picked(column, firsts) for column in columns], _picked(rows, firsts)

    keys, parameters = [], []
    for field, parameter, place, values in zip(index.key, given, places, columns, strict=True):
        stored = f"{array}[{candidate}].{row.members[place].name}"
        stored += ".value" if isinstance(field.type, OptionalType) else ""
        # A row holds what its code computes, not the text.
        is_code = isinstance(bare(field.type), CodeType)
        keys.append(Key(parameter, values, None if is_code else stored))
        parameters.append(f"{context.cells.parameter_type(bare(field.type))}{parameter}")
    if index.match == "all":
        parameters.append("size_t tg_nth")
    search = context.searches.plan(name, keys, rows, index.where, ignore_case=index.ignore_case)
    return Lookup(name, index.doc, parameters, search, index.match == "all", order, starts)


def _indexed(
    index: Index, columns: Sequence[Sequence[Any]], context: Context
) -> tuple[Sequence[int], list[Sequence[Any]]]:
    """Return the rows that have a whole key, and each part of it as C passes it."""
    rows: Sequence[int] = range(len(columns[0]))
    if any(isinstance(field.type, OptionalType) for field in index.key):
        rows = [row for row, key in enumerate(zip(*columns, strict=True)) if None not in key]
        columns = [_picked(column, rows) for column in columns]
    pairs = zip(index.key, columns, strict=True)
    return rows, [context.cells.keys(bare(field.type), column) for field, column in pairs]


def _groups(index: Index, columns: Sequence[Sequence[Any]]) -> list[list[int]]:
    """Return the positions that hold each distinct key."""
    if index.ignore_case:
        columns = [[fold(v) if isinstance(v, str) else v for v in c] for c in columns]
    groups: dict[object, list[int]] = {}
    for position, key in enumerate(zip(*columns, strict=True)):
        groups.setdefault(key, []).append(position)
    return list(groups.values())


def _picked(values: Sequence[Any], positions: Sequence[int]) -> list[Any]:
    return list(map(values.__getitem__, positions))
