"""Exported functions: one search for each argument, from node to node of the function's diagram."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tablegen.emit.c.cells import plain_type
from tablegen.emit.c.context import Context
from tablegen.emit.c.rows import Contents, RowSection
from tablegen.emit.c.search import Key, Search
from tablegen.emit.diagram import Diagram, Level
from tablegen.errors import error
from tablegen.model import OptionalType, Table, Value

_TEXT = "const char *"


@dataclass(frozen=True, slots=True)
class Step:
    """The function that takes a node and one argument to the next node, or to 0 on a miss."""

    name: str
    parameters: Sequence[str]
    arguments: Sequence[str]
    search: Search


@dataclass(frozen=True, slots=True)
class FunctionSection:
    """A function. Its last node, less 1, is a position in the array `results`."""

    guard: str
    doc: str
    name: str
    row: str
    parameters: Sequence[str]
    results: str
    lines: str
    root: int
    steps: Sequence[Step]
    template = "c/function.jinja"


def function_section(
    contents: Contents, diagram: Diagram, row: RowSection, context: Context
) -> FunctionSection:
    """Return the section of a function whose results are `contents`."""
    table = contents.table
    name = context.names.export("the function", table.lookup or table.name, table.where)
    wanted = [f"{has}{level.argument.name}" for level in diagram.levels for has in ("has_", "")]
    given = iter(context.parameters(wanted, (row.name,)))
    steps = [
        _step(table, name, level, next(given), next(given), context) for level in diagram.levels
    ]
    return FunctionSection(
        guard=table.guard or table.name,
        doc=table.doc,
        name=name,
        row=row.name,
        parameters=[parameter for step in steps for parameter in step.parameters],
        results=context.names.private(f"{name}_results"),
        lines=row.lines(contents),
        root=diagram.root,
        steps=steps,
    )


def _step(table: Table, owner: str, level: Level, has: str, given: str, context: Context) -> Step:
    argument, type_ = level.argument, plain_type(level.argument)
    where = argument.where or table.where
    c_type = context.cells.parameter_type(type_)
    if c_type is None:
        raise error(
            f"{table.name} takes a {type_}, which its lookup in C cannot",
            where,
            "give it `export: false`",
        )
    present = [value for value in level.slots if value is not None]
    in_c: dict[Value, object] = dict(zip(present, context.cells.keys(type_, present), strict=True))
    by_slot = defaultdict(list)
    for value, slot in level.slots.items():
        by_slot[slot].append(value)

    edges: dict[tuple[Any, ...], int] = {}
    for number, node in enumerate(level.nodes):
        for slot, target in node.items():
            for value in by_slot[slot]:
                key = (
                    number,
                    int(value is not None),
                    in_c.get(value, "" if c_type == _TEXT else 0),
                )
                if edges.setdefault(key, target) != target:
                    raise error(
                        f"{table.name} tells {value} from another member with its number, "
                        "which C cannot",
                        where,
                    )

    nodes, presence, values = ([key[part] for key in edges] for part in range(3))
    keys = [Key("tg_node", nodes), Key(given, values)]
    parameters, arguments = [f"{c_type}{given}"], [given]
    if isinstance(argument.type, OptionalType):
        absent = '""' if c_type == _TEXT else "0"
        keys[1:] = [Key(has, presence), Key(f"({has} ? {given} : {absent})", values)]
        parameters, arguments = [f"bool {has}", *parameters], [has, given]
    name = context.names.private(f"{owner}_by_{given}")
    return Step(
        name, parameters, arguments, context.searches.plan(name, keys, list(edges.values()), where)
    )
