import itertools
import random
from types import SimpleNamespace

import pytest

from tablegen.model import Field, IntType, Table
from tablegen.plan.diagram import diagram_of


def function(arguments, rows):
    fields = tuple(Field(f"f{n}", IntType(8)) for n in range(arguments + 1))
    return Table("F", "FRow", fields, SimpleNamespace(rows=lambda: rows), arguments=arguments)


def by_nodes(diagram, arguments):
    node = diagram.root
    for level, argument in zip(diagram.levels, arguments, strict=True):
        if argument not in level.slots:
            return None
        node = level.nodes[node].get(level.slots[argument], 0)
    return diagram.results[node - 1][0] if node else None


@pytest.mark.parametrize("seed", range(40))
def test_a_diagram_answers_as_its_table_does(seed):
    rng = random.Random(seed)
    count, density = rng.randrange(5), rng.choice([0, 0.1, 0.6, 1])
    points = list(itertools.product([None, 0, 1, 2], repeat=count))
    table = {point: rng.randrange(3) for point in points if rng.random() < density}
    diagram = diagram_of(function(count, [(*point, value) for point, value in table.items()]))
    assert [by_nodes(diagram, point) for point in points] == [table.get(p) for p in points]
    assert sorted(diagram.results) == sorted({(value,) for value in table.values()})


def test_equal_subtrees_and_equivalent_arguments_are_stored_once():
    points = itertools.product(range(50), *[(0, 1)] * 8)
    rows = [(cpu, *bits, cpu // 10 + sum(bits) % 2) for cpu, *bits in points]
    diagram = diagram_of(function(9, rows))
    widths = [len(set(level.slots.values())) for level in diagram.levels]
    assert widths == [5] + [2] * 8
    # Five kinds of processor, then each with the parity so far; and a node for a miss.
    assert [len(level.nodes) for level in diagram.levels] == [2, 6] + [11] * 7
    cells = sum(len(it.nodes) * width for it, width in zip(diagram.levels, widths, strict=True))
    assert cells == 2 * 5 + 6 * 2 + 7 * 11 * 2
