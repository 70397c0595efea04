"""Refuses the tables that later stages would take quadratic time to put in maps and sets."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

from tablegen import limits
from tablegen.model.tables import Row, Table
from tablegen.model.types import IntType, ListType, MapType, Type, bare, parts_of


def check_table(table: Table, rows: Callable[[], Sequence[Row]]) -> None:
    """Raise `UnplacedError` if too many of its keys, rows or cells share a hash.

    `rows` is called only if some could.
    """
    # Python hashes text at random, so only integers can be made to collide.
    numeric = {at for at, field in enumerate(table.fields) if _holds_integer(field.type)}
    for at in numeric:
        check_values(table.fields[at].type, map(itemgetter(at), rows()))
    for positions in dict.fromkeys(_hashed_together(table)):
        if len(positions) > 1 and not numeric.isdisjoint(positions):
            limits.check_hashes(list(map(itemgetter(*positions), rows())))


def check_values(type_: Type, values: Iterable[Any]) -> None:
    """Do the same for some lists or maps, and for those within them."""
    type_ = bare(type_)
    if isinstance(type_, ListType | MapType) and _holds_integer(type_):
        present = list({id(value): value for value in values if value}.values())
        limits.check_hashes(present)
        items = (value.values() if isinstance(value, Mapping) else value for value in present)
        check_values(type_.item, chain.from_iterable(items))


def _holds_integer(type_: Type) -> bool:
    return any(isinstance(part, IntType) for part in parts_of(type_))


def _hashed_together(table: Table) -> Iterator[tuple[int, ...]]:
    """Yield each group of columns that a lookup, a diagram or a diff uses as a key."""
    every, position = tuple(range(len(table.fields))), table.columns.index
    yield tuple(map(position, table.identity))
    for index in table.indices:
        yield tuple(position(field.name) for field in index.key)
    for start in range((table.arguments or 0) + 1):
        yield every[start:]
