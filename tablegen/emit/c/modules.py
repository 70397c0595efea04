"""Gathers the sections of each module."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeAlias

from tablegen.diagnostics import Mistakes, error
from tablegen.emit.c import literals
from tablegen.emit.c.context import Spellers
from tablegen.emit.c.enums import (
    ConstantSection,
    EnumSection,
    constant_section,
    enum_section,
    needs_macros,
)
from tablegen.emit.c.functions import FunctionSection, function_section
from tablegen.emit.c.names import FileScope, identifier, member_words
from tablegen.emit.c.rows import Contents, RowSection, row_section
from tablegen.emit.c.search import SearchSpeller
from tablegen.emit.c.storage import StorageChooser
from tablegen.emit.c.tables import TableSection, table_section
from tablegen.emit.names import snake_case
from tablegen.model import Model, Output, Table
from tablegen.model.tables import enums_of
from tablegen.model.types import enums_in
from tablegen.plan.diagram import diagram_of

Section: TypeAlias = EnumSection | ConstantSection | RowSection | TableSection | FunctionSection


class CModule(NamedTuple):
    """One `.inc` file.

    Attributes:
        sections: Each with the arrays of the long texts that it names.
        includes: The modules whose headers this one's needs.
        declaring: The guards that the header defines, and `defining` those that the source does.
    """

    output: Output
    header_guard: str
    includes: Sequence[str]
    sections: Sequence[tuple[Section, Mapping[str, str]]]
    declaring: Sequence[str]
    defining: Sequence[str]
    helpers_guard: str


def modules_of(model: Model, prefix: str) -> list[CModule]:
    """Return the modules of the package, or raise every mistake that keeps it from being C."""
    if prefix and identifier(prefix) != prefix:
        raise error(f"the C prefix '{prefix}' cannot start a name in C")
    package = _ModuleMaker(model, prefix)
    modules = [package.module(output) for output in package.outputs]
    package.names.check_guards(
        name for each in modules for name in (each.header_guard, *each.declaring, *each.defining)
    )
    package.mistakes.raise_any()
    package.names.warn_of_the_library(model.log)
    return modules


class _ModuleMaker:
    def __init__(self, model: Model, prefix: str) -> None:
        self.outputs = [output for output in model.outputs() if output.template is None]
        self.mistakes = Mistakes()
        self.names = names = FileScope(prefix, self.mistakes)
        enums = [model.enums[name] for output in self.outputs for name in output.enums]
        self._members = {e.name: names.members(e, as_macros=needs_macros(e)) for e in enums}
        tables = [_named(model, name) for output in self.outputs for name in output.tables]
        types = [c.type for output in self.outputs for c in output.constants]
        mentioned = {*chain(*map(enums_of, tables), *map(enums_in, types))}
        for enum in (model.enums[name] for name in mentioned - self._members.keys()):
            before, words = member_prefix(prefix, model.name, enum.of_set), member_words(enum)
            # The set's own module includes no other, and so spells their members as numbers.
            self._members[enum.name] = {
                name: identifier(before + words[name]) if enum.of_set else literals.integer(number)
                for name, number in enum.members.items()
            }
        storage = StorageChooser(model.enums, self._members, names)
        self._context = Spellers(model, names, storage, SearchSpeller(storage, names))

        self._diagrams = {t.name: diagram_of(t) for t in tables if t.arguments is not None}
        self._contents: dict[str, Contents] = {}
        self._sharers: defaultdict[str, list[Contents]] = defaultdict(list)
        for name, table in zip(chain(*(o.tables for o in self.outputs)), tables, strict=True):
            diagram = self._diagrams.get(table.name)
            stored = (diagram.fields, diagram.results) if diagram else (table.fields, table.rows)
            self._contents[name] = Contents.of(table, *stored)
            self._sharers[table.row_name].append(self._contents[name])
        # Each struct, and the module that defines it.
        self._rows: dict[str, tuple[RowSection, str]] = {}

    def module(self, output: Output) -> CModule:
        """Return the module of `output`, which must come after those that it uses."""
        context, model = self._context, self._context.model
        tables = [self._contents[name] for name in output.tables]
        row_names = dict.fromkeys(contents.table.row_name for contents in tables)
        sections: list[tuple[Section, Mapping[str, str]]] = []

        def add(make: Callable[[], Section]) -> None:
            with self.mistakes.gather():
                sections.append((make(), context.storage.take_long_texts()))

        for name in output.enums:
            add(partial(enum_section, model.enums[name], self._members[name], context))
        for constant in output.constants:
            add(partial(constant_section, constant, context))
        for name in row_names:
            if name not in self._rows:
                add(partial(self._row, name, output))
        for contents in tables:
            if contents.table.row_name in self._rows:
                add(partial(self._table, contents))

        homes = [self._rows[name][1] for name in row_names if name in self._rows]
        helpers_guard = guard(output.name, "HELPERS")
        declaring = [
            guard(s.guard, "TYPE" if isinstance(s, RowSection) else "DECL") for s, _ in sections
        ]
        defining = [
            guard(section.guard, "IMPL")
            for section, _ in sections
            if not isinstance(section, RowSection | ConstantSection)
        ]
        return CModule(
            output=output,
            header_guard=identifier(
                f"TABLEGEN_{context.names.prefix}_{model.name}_{output.name}_H"
            ),
            includes=[
                name for name in dict.fromkeys([*output.uses, *homes]) if name != output.name
            ],
            sections=sections,
            declaring=list(dict.fromkeys([*declaring, helpers_guard])),
            defining=list(dict.fromkeys(defining)),
            helpers_guard=helpers_guard,
        )

    def _row(self, name: str, output: Output) -> RowSection:
        row = row_section(self._sharers[name], self._context)
        self._rows[name] = (row, output.name)
        return row

    def _table(self, contents: Contents) -> TableSection | FunctionSection:
        row, _ = self._rows[contents.table.row_name]
        if diagram := self._diagrams.get(contents.table.name):
            return function_section(contents, diagram, row, self._context)
        return table_section(contents, row, self._context)


def _named(model: Model, name: str) -> Table:
    """Return a table. A built-in one starts its names with the package's, as all the set does."""
    table, own = model.tables[name], f"{model.name}_"
    if not table.part:
        return table
    indices = tuple(replace(index, name=own + index.name) for index in table.indices)
    names = {key: own + getattr(table, key) for key in ("name", "row_name", "guard")}
    return replace(table, indices=indices, **names)


def member_prefix(prefix: str, package: str, kind: str) -> str:
    """Return what goes before the members of one of the instruction set's enums."""
    return f"{identifier(f'{prefix}{package}_')}{snake_case(kind).upper()}_"


def guard(name: str, kind: str) -> str:
    """Return the macro that exposes one `kind` of section."""
    return identifier(f"GET_{name}_{kind}")
