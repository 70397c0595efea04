"""Exported functions: one search for each argument, from node to node of the function's diagram."""

from collections.abc import Sequence
from typing import NamedTuple

from tablegen.diagnostics import error
from tablegen.emit.c.context import Spellers
from tablegen.emit.c.rows import Contents, RowSection
from tablegen.emit.c.search import Key, SpelledSearch
from tablegen.model import OptionalType, Table
from tablegen.model.types import bare, is_text
from tablegen.plan.diagram import Diagram, Level
from tablegen.plan.lookups import level_search


class LevelFunction(NamedTuple):
    """The function that takes a node and one argument to the next node, or to 0 on a miss."""

    name: str
    parameters: Sequence[str]
    arguments: Sequence[str]
    search: SpelledSearch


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
    steps: Sequence[LevelFunction]
    template: str = "c/function.jinja"


def function_section(
    contents: Contents, diagram: Diagram, row: RowSection, context: Spellers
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


def _step(
    table: Table, owner: str, level: Level, has: str, given: str, context: Spellers
) -> LevelFunction:
    argument, type_ = level.argument, bare(level.argument.type)
    where = argument.where or table.where
    c_type = context.storage.parameter_type(type_)
    if c_type is None:
        raise error(
            f"{table.name} takes a {type_}, which its lookup in C cannot",
            where,
            "give it `export: false`",
        )
    keys, parameters, arguments = [given], [f"{c_type}{given}"], [given]
    if isinstance(argument.type, OptionalType):
        # Whatever the caller passes for an absent argument, this stands in for it.
        absent = '""' if is_text(type_) else "0"
        keys = [has, f"({has} ? {given} : {absent})"]
        parameters, arguments = [f"bool {has}", *parameters], [has, given]
    name = context.names.private(f"{owner}_by_{given}")
    plan = level_search(level, context.model.enums)
    search = context.searches.spell(plan, name, [Key(key) for key in ("tg_node", *keys)], where)
    return LevelFunction(name, parameters, arguments, search)
