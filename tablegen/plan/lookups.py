"""The searches behind an index, an enum's names and a function's arguments."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, chain
from operator import itemgetter
from typing import Any, NamedTuple, assert_never

from tablegen import model as m
from tablegen.grouping import grouped
from tablegen.model.types import bare, fold, is_text
from tablegen.plan.diagram import Level
from tablegen.plan.search import Column, SearchPlan, search_plan


class IndexPlan(NamedTuple):
    """How an index finds rows. The target of its search is a row's position, but for `match: all`.

    There it is a key's number `n`, and the key's rows are `order[starts[n] : starts[n + 1]]`.
    """

    search: SearchPlan
    order: Sequence[int] = ()
    starts: Sequence[int] = ()


def index_plan(table: m.Table, index: m.Index, enums: Mapping[str, m.Enum]) -> IndexPlan:
    """Return the plan of one of the indices of `table`."""
    places = [table.columns.index(field.name) for field in index.key]
    rows = table.rows
    positions: Sequence[int] = range(len(rows))
    if any(isinstance(field.type, m.OptionalType) for field in index.key):
        positions = [n for n in positions if all(rows[n][place] is not None for place in places)]
        rows = [rows[n] for n in positions]
    columns = [
        _as_keys(bare(field.type), list(map(itemgetter(place), rows)), enums)
        for field, place in zip(index.key, places, strict=True)
    ]
    if index.match == "one":
        return IndexPlan(search_plan(columns, positions, ignore_case=index.ignore_case))

    groups = _sharing_a_key(columns, index.ignore_case)
    firsts = [group[0] for group in groups]
    columns = [_picked(column, firsts) for column in columns]
    targets = _picked(positions, firsts) if index.match == "first" else range(len(groups))
    search = search_plan(columns, targets, ignore_case=index.ignore_case)
    if index.match == "first":
        return IndexPlan(search)
    order = _picked(positions, list(chain(*groups)))
    return IndexPlan(search, order, [0, *accumulate(map(len, groups))])


def search_by_name(enum: m.Enum) -> SearchPlan:
    """Return the search from a name to the position of its member."""
    return search_plan([list(enum.members)], range(len(enum.members)))


def search_by_number(enum: m.Enum) -> SearchPlan:
    """Return the search from a number to the position of the first member that has it."""
    first: dict[int, int] = {}
    for position, number in enumerate(enum.members.values()):
        first.setdefault(number, position)
    return search_plan([list(first)], list(first.values()))


def level_search(level: Level, enums: Mapping[str, m.Enum]) -> SearchPlan:
    """Return the search from a node of a diagram and an argument to a node of the next level.

    An optional argument is two parts of the key: whether it is present, then its value. The value
    of an absent one is 0 or empty text.
    """
    type_ = bare(level.argument.type)
    present = [value for value in level.slots if value is not None]
    keys: dict[m.Value, Any] = dict(zip(present, _as_keys(type_, present, enums), strict=True))
    keys[None] = "" if is_text(type_) else 0
    edges = [(at, *edge) for at, choice in enumerate(level.choices, 1) for edge in choice.items()]
    columns = [[number for number, _, _ in edges], [keys[value] for _, value, _ in edges]]
    if isinstance(level.argument.type, m.OptionalType):
        columns.insert(1, [int(value is not None) for _, value, _ in edges])
    return search_plan(columns, [target for _, _, target in edges])


def _as_keys(type_: m.Type, values: Sequence[Any], enums: Mapping[str, m.Enum]) -> Column:
    """Return `values` as a lookup is given them: as numbers, or as text."""
    match type_:
        case m.BoolType():
            return list(map(int, values))
        case m.EnumType(enum) | m.RefType(_, str(enum)):
            numbers = enums[enum].members
            return [numbers[name] for name in values]
        case m.FlagsType(enum):
            numbers = enums[enum].members
            return [sum({numbers[name] for name in names}) for names in values]
        case m.IntType() | m.StringType() | m.CodeType() | m.RefType():
            return values
        case m.ListType() | m.MapType() | m.OptionalType():
            raise TypeError(f"{type_} is no part of a key")
        case _:
            assert_never(type_)


def _sharing_a_key(columns: Sequence[Sequence[object]], ignore_case: bool) -> list[list[int]]:
    """Return the positions that hold each distinct key."""
    if ignore_case:
        columns = [[fold(p) if isinstance(p, str) else p for p in column] for column in columns]
    return list(grouped((key, at) for at, key in enumerate(zip(*columns, strict=True))).values())


def _picked(values: Sequence[Any], positions: Sequence[int]) -> list[Any]:
    return [values[position] for position in positions]
