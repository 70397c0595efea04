"""Exported functions: one search for each argument, from node to node of the function's diagram."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from tablegen.emit.c.context import Context
from tablegen.emit.c.rows import Contents, RowSection
from tablegen.emit.c.search import Key, Search
from tablegen.emit.diagram import Diagram, Level
from tablegen.errors import error
from tablegen.model import OptionalType, Table, Value
from tablegen.model.types import bare

_TEXT = "const char *"


class Step(NamedTuple):
    """The function that takes a node and one argument to the next node, or to 0 on a miss."""

    name: str
    parameters: Sequence[str]
    arguments: Sequence[str]
    search: Search


class FunctionSection(NamedTuple):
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
    template: str = "c/function.jinja"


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
    argument, type_ = level.argument, bare(level.argument.type)
    where = argument.where or table.where
    c_type = context.cells.parameter_type(type_)
    if c_type is None:
        raise error(
            f"{table.name} takes a {type_}, which its lookup in C cannot",
            where,
            "give it `export: false`",
        )
    present = [value for value in level.slots if value is not None]
    in_c: dict[Value, Any] = dict(zip(present, context.cells.keys(type_, present), strict=True))
    by_slot = defaultdict(list)
    for value, slot in level.slots.items():
        by_slot[slot].append(value)

    edges = [
        (number, value, target)
        for number, node in enumerate(level.nodes)
        for slot, target in node.items()
        for value in by_slot[slot]
    ]
    # Whatever the caller passes for an absent argument, this stands in for it.
    absent, spelled = ("", '""') if c_type == _TEXT else (0, "0")
    values = [in_c.get(value, absent) for _, value, _ in edges]
    keys = [Key("tg_node", [number for number, _, _ in edges]), Key(given, values)]
    parameters, arguments = [f"{c_type}{given}"], [given]
    if isinstance(argument.type, OptionalType):
        keys[1:] = [
            Key(has, [int(value is not None) for _, value, _ in edges]),
            Key(f"({has} ? {given} : {spelled})", values),
        ]
        parameters, arguments = [f"bool {has}", *parameters], [has, given]
    name = context.names.private(f"{owner}_by_{given}")
    search = context.searches.plan(name, keys, [target for _, _, target in edges], where)
    return Step(name, parameters, arguments, search)
