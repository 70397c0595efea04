"""Decides which old row is which new row. Swapping the sides never changes the decision."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from operator import ne

from tablegen.model import BoolType, CodeType, Enum, Index, IntType, Row, StringType, Table
from tablegen.model.instructions.tables import DOC, attributes_in
from tablegen.model.tables import has_revision_column
from tablegen.model.types import bare, enum_of, fold, is_text

# Rows that share an identity are each weighed against each. Past this, no likeness means much.
_MOST_WEIGHED = 10_000


def project(table: Table, rows: Sequence[Row], columns: Sequence[str]) -> Sequence[Row]:
    """Return `rows` of `table` with only `columns`, in that order."""
    if tuple(columns) == table.columns:
        return rows
    positions = [table.columns.index(name) for name in columns]
    return [tuple([row[position] for position in positions]) for row in rows]


def choose_key(
    sides: Sequence[tuple[Table, Sequence[Row]]], shared: Sequence[str], *, one_revision: bool
) -> tuple[str, ...]:
    """Return the `shared` columns on which to match rows.

    This is the declared identity, unless it does not tell the rows apart and was not meant to:
    because the sides declare different ones, or because it holds within one revision only.
    """
    tables = [table for table, _ in sides]
    identities = {_identity(table, one_revision) for table in tables}
    declared = sorted(identities, key=lambda key: (len(key), key))
    whole = [key for key in declared if set(key) <= set(shared)]
    if len(whole) == len(declared) == 1 and (one_revision or not any(t.revision for t in tables)):
        return whole[0]
    unique_keys = {
        tuple(field.name for field in index.key)
        for table in tables
        for index in table.indices
        if index.match == "one" and {field.name for field in index.key} <= set(shared)
    }
    parts = [part for key in declared if (part := tuple(name for name in key if name in shared))]
    for key in (*whole, *sorted(unique_keys, key=lambda key: (len(key), key)), *parts):
        if all(len(set(project(table, rows, key))) == len(rows) for table, rows in sides):
            return key
    return [*whole, *parts, tuple(sorted(shared))][0]


def _identity(table: Table, one_revision: bool) -> tuple[str, ...]:
    # A list of revisions stays out: a row that gains one is still the same row.
    if table.revision and has_revision_column(table) and not one_revision:
        return (table.revision, *table.identity)
    return table.identity


def first_rows(index: Index, keys: Sequence[Row], enums: Mapping[str, Enum]) -> list[int | None]:
    """Return, for each row's key, the position of the row that the generated lookup finds."""
    parts: list[Sequence[object]] = []
    for field, cells in zip(index.key, zip(*keys, strict=True), strict=False):
        if enum := enum_of(bare(field.type)):
            numbers = enums[enum].members if enum in enums else {}
            parts.append([numbers.get(cell, cell) for cell in cells])
        elif index.ignore_case and is_text(bare(field.type)):
            parts.append([cell and fold(cell) for cell in cells])
        else:
            parts.append(cells)
    first: dict[tuple[object, ...], int] = {}
    found = enumerate(zip(*parts, strict=True))
    return [None if None in key else first.setdefault(key, position) for position, key in found]


def descriptive(table: Table) -> set[str]:
    """Return the columns of text and of truth values by which no lookup finds a row."""
    keys = {field.name for index in table.indices for field in index.key}
    fields = attributes_in(table) if table.part else table.fields
    types = {field.name: bare(field.type) for field in fields if field.name not in keys}
    # In C, code is a value of its result's type, which by default is a number.
    held = {n: t.result or IntType(64) if isinstance(t, CodeType) else t for n, t in types.items()}
    names = {name for name, type_ in held.items() if isinstance(type_, StringType | BoolType)}
    return names | {"family", "format", "identity", "base", "only", DOC} if table.part else names


def pair_up(
    old: Sequence[Row], new: Sequence[Row], olds: Sequence[int], news: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Pair the rows at `olds` and `news`, which share an identity: equal ones, then most alike."""
    if len(olds) == len(news) == 1:
        yield olds[0], news[0]
        return
    waiting: defaultdict[Row, deque[int]] = defaultdict(deque)
    for j in news:
        waiting[new[j]].append(j)
    left = []
    for i in olds:
        if equal := waiting.get(old[i]):
            yield i, equal.popleft()
        else:
            left.append(i)
    right = sorted(j for positions in waiting.values() for j in positions)
    if len(left) * len(right) > _MOST_WEIGHED:
        return
    weighed = sorted(
        (sum(map(ne, old[i], new[j])), a + b, abs(a - b), i, j)
        for (a, i), (b, j) in product(enumerate(left), enumerate(right))
    )
    free_old, free_new = set(left), set(right)
    for *_, i, j in weighed:
        if i in free_old and j in free_new:
            free_old.remove(i)
            free_new.remove(j)
            yield i, j
