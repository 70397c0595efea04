"""A function's table as a reduced decision diagram, with one level for each argument.

    node = diagram.root
    for level, argument in zip(diagram.levels, arguments):
        node = level.nodes[node].get(level.slots[argument], 0)  # no slot: a miss
    result = diagram.results[node - 1] if node else None

Node 0 of every level is a miss, and leads to node 0 of the next. Equal subtrees are one node,
arguments that no node tells apart share a slot, and each distinct result is stored once.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tablegen.grouping import grouped, pooled
from tablegen.model import Field, Row, Table, Value


class Level(NamedTuple):
    """The choice that one argument makes.

    Attributes:
        slots: The slot of each value that has a result, None included.
        nodes: For each node, the slots that are not a miss, and the next level's node for each.
        choices: The same by value instead of by slot, from node 1 on.
    """

    argument: Field
    slots: Mapping[Value, int]
    nodes: Sequence[Mapping[int, int]]
    choices: Sequence[Mapping[Value, int]]


class Diagram(NamedTuple):
    """A function. `root` is 1, or 0 if it has no result at all; `fields` are a result's."""

    root: int
    levels: tuple[Level, ...]
    fields: tuple[Field, ...]
    results: Sequence[Row]


def diagram_of(function: Table) -> Diagram:
    """Return the diagram of a table that has `arguments`."""
    count = function.arguments or 0
    # A node is what is left of the rows that reach it. Merging equal ones from the top down means
    # that a shared subtree is split only once.
    rests: list[Sequence[Row]] = [function.rows] if function.rows else []
    levels = []
    for argument in function.fields[:count]:
        choices, rests = _split(rests)
        levels.append(_level(argument, choices))
    results = [result for (result,) in rests]
    return Diagram(int(bool(results)), tuple(levels), function.fields[count:], results)


def _split(nodes: Iterable[Sequence[Row]]) -> tuple[list[dict[Value, int]], list[Sequence[Row]]]:
    """Return where each node goes for each value of its first column, and the nodes below."""
    numbers: dict[frozenset[Row], int] = {}
    below: list[Sequence[Row]] = []
    choices: list[dict[Value, int]] = []
    for rows in nodes:
        choices.append({})
        for value, rest in grouped((row[0], row[1:]) for row in rows).items():
            choices[-1][value] = number = numbers.setdefault(frozenset(rest), len(below) + 1)
            if number > len(below):
                below.append(rest)
    return choices, below


def _level(argument: Field, choices: Sequence[Mapping[Value, int]]) -> Level:
    effects = grouped(
        (v, (at, to)) for at, choice in enumerate(choices) for v, to in choice.items()
    )
    slots = dict(zip(effects, pooled(map(tuple, effects.values()))[1], strict=True))
    nodes = [{slots[value]: target for value, target in choice.items()} for choice in choices]
    return Level(argument, slots, [{}, *nodes], choices)
