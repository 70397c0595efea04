"""A function's table as a reduced decision diagram, with one level for each argument.

    node = diagram.root
    for level, argument in zip(diagram.levels, arguments):
        node = level.edges[node * level.width + level.slots[argument]]  # no slot: a miss
    result = diagram.results[node - 1] if node else None

Node 0 of every level is a miss, and leads to node 0 of the next. Equal subtrees are one node,
arguments that no node tells apart share a slot, and each distinct result is stored once.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tablegen.model import Field, Row, Table, Value

_H = TypeVar("_H", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Level:
    """The choice that one argument makes.

    Attributes:
        slots: The slot of each value that has a result, None included.
        width: How many distinct slots there are.
        nodes: For each node, the slots that are not a miss, and the next level's node for each.
        choices: The same by value instead of by slot, from node 1 on.
    """

    argument: Field
    slots: Mapping[Value, int]
    width: int
    nodes: Sequence[Mapping[int, int]]
    choices: Sequence[Mapping[Value, int]]

    @property
    def edges(self) -> list[int]:
        """`nodes` as one array, of `width` entries for each node."""
        return [node.get(slot, 0) for node in self.nodes for slot in range(self.width)]


@dataclass(frozen=True, slots=True)
class Diagram:
    """A function. `root` is 1, or 0 if it has no result at all; `fields` are a result's."""

    root: int
    levels: tuple[Level, ...]
    fields: tuple[Field, ...]
    results: Sequence[Row]

    @property
    def cells(self) -> int:
        """The length of all `edges`. Where wide arguments are sparse it can far exceed the rows."""
        return sum(len(level.nodes) * level.width for level in self.levels)


def diagram_of(function: Table) -> Diagram:
    """Return the diagram of a table that has `arguments`."""
    count, rows = function.arguments or 0, function.rows
    results = _numbered((row[count:] for row in rows), start=1)
    # The node that each run of leading arguments reaches, worked out from the last level up.
    reached = {row[:count]: results[row[count:]] for row in rows}
    levels = []
    for argument in reversed(function.fields[:count]):
        choices: defaultdict[Row, dict[Value, int]] = defaultdict(dict)
        for arguments, node in reached.items():
            choices[arguments[:-1]][arguments[-1]] = node
        numbers: dict[frozenset[tuple[Value, int]], int] = {}
        nodes: list[dict[Value, int]] = [{}]
        reached = {}
        for before, choice in choices.items():
            reached[before] = numbers.setdefault(frozenset(choice.items()), len(nodes))
            if reached[before] == len(nodes):
                nodes.append(choice)
        levels.append(_level(argument, nodes))
    return Diagram(reached.get((), 0), tuple(levels[::-1]), function.fields[count:], list(results))


def _level(argument: Field, nodes: Sequence[Mapping[Value, int]]) -> Level:
    effects: defaultdict[Value, list[tuple[int, int]]] = defaultdict(list)
    for number, node in enumerate(nodes):
        for value, target in node.items():
            effects[value].append((number, target))
    distinct = _numbered(map(tuple, effects.values()), start=0)
    slots = {value: distinct[tuple(effect)] for value, effect in effects.items()}
    by_slot = [{slots[value]: target for value, target in node.items()} for node in nodes]
    return Level(argument, slots, len(distinct), by_slot, nodes[1:])


def _numbered(items: Iterable[_H], start: int) -> dict[_H, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items), start)}
