"""The sections of a document, put together, and the names by which they reach each other."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from tablegen.diagnostics import Mistakes, Span, Warnings
from tablegen.evaluate.blanks import warn_of_blanks
from tablegen.evaluate.blocks import ListedRecords, RecordBlock, read_blocks
from tablegen.evaluate.catalog import Catalog
from tablegen.evaluate.classes import SELF, ClassDefinition, read_classes
from tablegen.evaluate.constants import read_constant, read_parameter
from tablegen.evaluate.enums import EnumDefinition, SetEnum, read_enums
from tablegen.evaluate.evaluator import Evaluator
from tablegen.evaluate.functions import read_functions
from tablegen.evaluate.layouts import Layouts
from tablegen.evaluate.records import ClassRecords
from tablegen.evaluate.set_values import ReadSet, forms_as_values, plain_layouts
from tablegen.evaluate.types import RESERVED
from tablegen.expressions.globals import Getter, GlobalFunction
from tablegen.expressions.values import BareName
from tablegen.grouping import grouped
from tablegen.model.instructions.enums import set_enum_names
from tablegen.model.layouts import LAYOUT_TABLE
from tablegen.source.nodes import MapNode, Scalar


class Declarations:
    """A document under one setting of its parameters. Making it evaluates nothing.

    Each section is handed the evaluator, and those of the sections above it that it needs. A name
    that the document does not declare is looked up in `outer`, which also takes the warnings
    unless `warnings` is given. The members of the enums under `quiet` are no bare names.
    """

    def __init__(
        self,
        document: MapNode,
        defines: Mapping[str, object],
        outer: "Declarations | None" = None,
        warnings: Warnings | None = None,
        quiet: Collection[str] = (),
    ) -> None:
        self.document, self.defines = document, defines
        warnings = warnings or (outer.evaluator.warnings if outer else Warnings())
        evaluator = Evaluator(warnings)
        self.evaluator: Evaluator = evaluator
        section, read = document.declarations, partial(read_parameter, defines=defines)
        self.parameters = evaluator.once_each("the parameter", section("parameters"), read)
        self.constants = evaluator.once_each("the constant", section("constants"), read_constant)
        self.functions = read_functions(document, evaluator)
        self.layouts = Layouts(document, evaluator)
        classes = read_classes(document, evaluator)
        self.blocks = read_blocks(document, evaluator, classes)
        self.records = {n: ClassRecords(of, self.blocks) for n, of in classes.items()}
        enums = read_enums(document, evaluator, self.records.values(), self.layouts)
        self.enums = {enum.name: enum for enum in enums}
        self.tables = Catalog(document, evaluator, self.records, self.functions, self.layouts)
        _check_names(document, enums)
        warn_of_blanks(document, warnings)
        self.outer = outer
        self.set_enums: dict[str, SetEnum] = {}
        self.built_in_values: dict[str, Getter] = {}
        self.attributes: ClassDefinition | None = None
        self.inner: list[Declarations] = []
        spoken = [enum for enum in enums if enum.name not in quiet]
        self.owners = cache(partial(_owners, spoken, self.blocks))
        self._add_names()
        if outer:
            self._add_outer_names(outer.evaluator)
            outer.inner.append(self)

    def _add_names(self) -> None:
        """Let the expressions and the types in any section name what the others declare."""
        globals_, types = self.evaluator.globals, self.evaluator.types
        for name, read in (self.parameters | self.constants).items():
            globals_.values[name] = partial(_value_of, read)
        for name, records in self.records.items():
            globals_.values[name] = types.records[name] = records.records
            types.named[name] = records.of.type
        for name, enum in self.enums.items():
            # An enum may share the name of its class, which then means the class.
            globals_.values.setdefault(name, enum.as_value)
            types.named.setdefault(name, enum.type)
            types.members[name], types.numbers[name] = enum.members, enum.numbers
        for name, function in self.functions.items():
            globals_.functions[name] = GlobalFunction(function.arguments, function.as_value)
        globals_.bare_names = cache(self._bare_names)

    def _bare_names(self) -> dict[str, Getter]:
        outer = self.outer.evaluator.globals.bare_names() if self.outer else {}
        own = {name: partial(_bare_value, name, of) for name, of in self.owners().items()}
        return {**outer, **self.built_in_values, **own}

    def add_instruction_set(
        self, written: Sequence[MapNode], exists: Callable[[], object], read: ReadSet
    ) -> None:
        """Add the types, the values and the tables of a set. Any declared name hides theirs."""
        types, part = self.evaluator.types, written[0]
        names = set_enum_names(types.named)
        self.tables.add_instruction_set(exists, read, written, names)
        once = partial(self.evaluator.once, "the forms of the instruction set", part.where)
        self.built_in_values["InstructionSetForms"] = once(lambda: forms_as_values(read()))
        tables = self.document.declarations("tables")
        if any("base" in table.map("encoding") for _, table in tables):
            self.layouts.shared = cache(lambda: plain_layouts(read()))
        for kind, name in names.items():
            key = Scalar(part.file, part.line, part.column, name, True)
            enum = self.set_enums[name] = SetEnum(kind, key, self.evaluator, read)
            types.named[name], self.built_in_values[name] = enum.type, enum.members
            types.members[name], types.numbers[name] = enum.members, enum.numbers

    def _add_outer_names(self, outer: Evaluator) -> None:
        globals_, types = self.evaluator.globals, self.evaluator.types
        globals_.values = outer.globals.values | globals_.values
        globals_.functions = outer.globals.functions | globals_.functions
        types.named = outer.types.named | types.named
        types.records = outer.types.records | types.records
        types.members = outer.types.members | types.members
        types.numbers = outer.types.numbers | types.numbers


def _value_of(read: Getter) -> Any:
    return read()[1]


def _check_names(document: MapNode, enums: Sequence[EnumDefinition]) -> None:
    def places(*sections: str) -> list[tuple[str, Span]]:
        keys = (key for name in sections for key in document.map(name).keys.values())
        return [(key.text, key.where) for key in keys]

    types = [(enum.name, enum.where) for enum in enums if enum.of != enum.name]
    types += places("classes")
    built_in = [(LAYOUT_TABLE, document.keys["layouts"].where)] if places("layouts") else []
    mistakes = Mistakes()
    for name, where in types:
        if name in RESERVED:
            mistakes.add(f"'{name}' is a built-in type", where)
    for group in (
        types + places("parameters", "constants", "functions"),
        [(enum.name, enum.where) for enum in enums],
        built_in + places("tables", "functions"),
    ):
        first: dict[str, Span] = {}
        for name, where in group:
            if first.setdefault(name, where) != where:
                mistakes.add(f"the name '{name}' is taken", where, f"it is used at {first[name]}")
    mistakes.raise_any()


def _owners(
    enums: Iterable[EnumDefinition], blocks: Iterable[RecordBlock]
) -> dict[str, list[EnumDefinition | ListedRecords]]:
    """Return what has each name of a member or a record that is written out, not computed."""
    listed = (block for block in blocks if isinstance(block, ListedRecords))
    members = ((name, enum) for enum in enums for name in enum.written_names())
    records = ((name, block) for block in listed for name in dict.fromkeys(block.literal_names()))
    return grouped([*members, *records])


def _bare_value(name: str, owners: Sequence[EnumDefinition | ListedRecords]) -> Any:
    # Classes that share an ancestor are one kind, in which a name is unique.
    kinds = {o.of.lineage()[-1] if isinstance(o, ListedRecords) else o for o in owners}
    for owner in owners if len(kinds) == 1 else ():
        if isinstance(owner, ListedRecords):
            records = owner.batch().column(SELF)
            if name in records:
                return records[records.index(name)]
        elif owner.exists():
            return owner.members().get(name) or BareName(name)
    return BareName(name)
