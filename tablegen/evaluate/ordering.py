"""The order of a table's rows, which is LLVM's."""

from collections.abc import Callable, Sequence
from typing import Any, assert_never

from tablegen import model as m
from tablegen.evaluate.types import Types
from tablegen.model.types import fold


def _sort_key(type_: m.Type, types: Types) -> Callable[[Any], Any]:
    match type_:
        case m.IntType() | m.BoolType():
            return int
        case m.EnumType(str(enum)) | m.RefType(_, str(enum)):
            return types.numbers[enum]().__getitem__
        case m.StringType() | m.CodeType() | m.RefType():
            return fold
        case m.FlagsType(enum):
            return lambda names: sum(map(types.numbers[enum]().__getitem__, names))
        case m.ListType(item):
            of_item = _sort_key(item, types)
            return lambda items: tuple(map(of_item, items))
        case m.OptionalType(item):
            of_item = _sort_key(item, types)
            return lambda value: () if value is None else (of_item(value),)
        case m.MapType(key, item):
            of_key, of_item = _sort_key(key, types), _sort_key(item, types)
            return lambda entries: tuple((of_key(k), of_item(v)) for k, v in entries.items())
    assert_never(type_)


def row_order(
    fields: Sequence[m.Field], columns: Sequence[Sequence[Any]], first: list[int], types: Types
) -> list[int]:
    """Return the positions of the rows, sorted by the `first` columns and then by all of them."""

    def keys_of(positions: Sequence[int]) -> list[tuple[Any, ...]]:
        by = [(_sort_key(fields[n].type, types), columns[n]) for n in positions]
        keyed = (column if key is int else map(key, column) for key, column in by)
        return list(zip(*keyed, strict=True))

    # The other columns only break ties, so without any a query need not number their enums.
    keys = keys_of(first)
    # Equal hashes count as a tie, since a set of many such keys would take quadratic time.
    if len(set(map(hash, keys))) < len(columns[0]):
        keys = keys_of([*first, *(n for n in range(len(fields)) if n not in first)])
    return sorted(range(len(keys)), key=keys.__getitem__)
