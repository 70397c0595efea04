"""Works out one module: its names, its annotations and its data."""

from collections.abc import Callable, Collection, Mapping, Sequence

from tablegen.diagnostics import Mistakes, Span
from tablegen.emit.python.codec import LAYOUT, codec_cells
from tablegen.emit.python.names import (
    Namespace,
    argument_names,
    field_name,
    lookup_name,
    member_attributes,
    public_name,
)
from tablegen.emit.python.parts import (
    CodecPart,
    EnumClass,
    FunctionPart,
    IndexPart,
    PythonLookup,
    RowClass,
    TablePart,
    Variable,
)
from tablegen.emit.python.spelling import annotation, cells, docstring, literal, tuple_of
from tablegen.model import (
    Constant,
    Encoding,
    Enum,
    Field,
    Index,
    IntType,
    MapType,
    Model,
    Output,
    StringType,
    Table,
    Type,
)
from tablegen.model.tables import enums_of
from tablegen.model.types import bare, enums_in
from tablegen.plan.diagram import diagram_of

# Declaring a member to type checkers costs time at each import.
_MOST_DECLARED = 4000
_INT = IntType(64)
# Where the enums of an instruction set are.
NAMES_MODULE = "_isa_names"


class PythonModule:
    """Everything that the template of a module lays out.

    Args:
        homes: The module that defines each enum.
        mistakes: Gets the names that are illegal or collide.

    Attributes:
        imports: The enums that it takes from each other module.
        hidden: Classes whose name a field hides; an annotation says `_type_<name>` for them.
        runtime: The shared modules that it needs.
    """

    def __init__(
        self, model: Model, output: Output, homes: Mapping[str, str], mistakes: Mistakes
    ) -> None:
        self._mistakes = mistakes
        self._scope = Namespace(mistakes)
        self._all_enums = model.enums
        tables = [model.tables[name] for name in output.tables]
        self.doc = docstring(output.doc)
        self.hidden: dict[str, None] = {}
        self.rows: list[RowClass] = []

        self.imports: dict[str, list[str]] = {}
        for name in sorted(_enums_needed(tables, output.constants) - set(output.enums)):
            spelled = self._claim(public_name, "enum", name, model.enums[name].where)
            of_set = model.enums[name].of_set
            home = NAMES_MODULE if of_set else field_name(homes[name])
            self.imports.setdefault(home, []).append(f"{of_set or spelled} as {spelled}")
        self.enums = [self._enum(model.enums[name]) for name in output.enums]
        self.constants = [self._constant(constant) for constant in output.constants]
        self.tables = [self._table(table) for table in tables if table.arguments is None]
        self.functions = [self._function(table) for table in tables if table.arguments is not None]

        needs = {
            "_cells": True,
            "_codec": any(table.encoding for table in tables),
            "_enums": self.enums,
            "_tables": tables,
        }
        self.runtime = [name for name, needed in needs.items() if needed]

    def _claim(self, spell: Callable[[str], str], kind: str, name: str, where: Span | None) -> str:
        return self._scope.claim(spell(name), f"{kind} '{name}'", where)

    def _seen_among(self, attributes: Collection[str], name: str) -> str:
        """Return what to call the class `name` in the body of a class that has `attributes`."""
        if name not in attributes:
            return name
        self.hidden[name] = None
        return f"_type_{name}"

    def _enum(self, enum: Enum) -> EnumClass:
        name = self._claim(public_name, "enum", enum.name, enum.where)
        attributes = member_attributes(enum)
        if enum.flags or len(enum.members) <= _MOST_DECLARED:
            base, member = "Flags" if enum.flags else "Enum", self._seen_among(attributes, name)
            declared = [Variable(attribute, member) for attribute in attributes]
        else:
            base, declared = "LargeEnum", []
        if list(enum.members.values()) == list(range(len(enum.members))):
            members = cells([StringType()], list(zip(enum.members)))
        else:
            members = cells([StringType(), _INT], list(enum.members.items()))
        renamed = {spelled: ascii(true) for spelled, true in attributes.items() if spelled != true}
        return EnumClass(name, base, docstring(enum.doc), declared, members, renamed)

    def _constant(self, constant: Constant) -> Variable:
        return Variable(
            self._claim(public_name, "constant", constant.name, constant.where),
            annotation(constant.type),
            docstring(constant.doc),
            literal(constant.type, constant.value),
        )

    def _row(self, table: Table, fields: Sequence[Field]) -> str:
        scope = Namespace(self._mistakes)
        names = [scope.claim(field_name(f.name), f"field '{f.name}'", f.where) for f in fields]
        variables = [
            Variable(
                name,
                annotation(field.type, lambda spelled: self._seen_among(names, spelled)),
                docstring(field.doc),
            )
            for name, field in zip(names, fields, strict=True)
        ]
        kind = "row" if table.arguments is None else "result"
        doc = docstring(f"A {kind} of {table.name}.")
        row = RowClass(public_name(table.row_name), doc, variables)
        # Tables may share a row, if it has the same fields in each.
        if not any(other.name == row.name and other.fields == row.fields for other in self.rows):
            self._claim(public_name, "row", table.row_name, table.where)
            self.rows.append(row)
        return row.name

    def _table(self, table: Table) -> TablePart:
        name = self._claim(public_name, "table", table.name, table.where)
        row = self._row(table, table.fields)
        return TablePart(
            name,
            docstring(table.doc),
            row,
            cells([field.type for field in table.fields], table.rows),
            [self._index(table, row, index) for index in table.indices],
            self._codec(table, table.encoding, row) if table.encoding else None,
        )

    def _index(self, table: Table, row: str, index: Index) -> IndexPart:
        types = [bare(field.type) for field in index.given]
        arguments = _arguments(index.given, types)
        positions = [table.columns.index(field.name) for field in index.key]
        parts, folded = [], []
        for argument, position in zip(arguments, positions, strict=True):
            if index.ignore_case and argument.annotation == "str":
                folded.append(position)
                # Inline, since a second call would double the cost of a lookup.
                text = argument.name
                parts.append(f"{text}.lower() if {text}.isascii() else _tables.fold({text})")
            else:
                parts.append(argument.name)
        key = tuple_of(parts) if len(parts) > 1 else parts[0]
        every = index.match == "all"
        options = {
            "folded": folded,
            "optional": types != [field.type for field in index.given],
            "listed": index.given != index.key,
            "every": every,
        }
        found = {"one": "the row", "first": "the first row", "all": "every row"}[index.match]
        by = ", ".join(field.name for field in index.given)
        lookup = PythonLookup(
            self._claim(lookup_name, "index", index.name, index.where),
            docstring(index.doc or f"Return {found} of {table.name} with this {by}."),
            arguments,
            f"tuple[{row}, ...]" if every else f"{row} | None",
            [f"{key}, ()" if every else key],
        )
        chosen = (f"{option}={value}" for option, value in options.items() if value)
        return IndexPart(lookup, ", ".join([str(positions), *chosen]))

    def _codec(self, table: Table, encoding: Encoding, row: str) -> CodecPart:
        name, where = encoding.name, encoding.where
        what = f"encoding '{name}'"
        fields = {"row": row, "layout": LAYOUT.enum, "size": "int", "fields": "dict[str, int]"}
        result = RowClass(
            self._scope.claim(f"Decoded{name}", what, where),
            docstring("An instruction, its length in bytes and its operands."),
            [Variable(field, self._seen_among(fields, type_)) for field, type_ in fields.items()],
        )
        self.rows.append(result)
        flags = bool(encoding.revision_enum and self._all_enums[encoding.revision_enum].flags)
        return CodecPart(
            self._scope.claim(lookup_name(f"encode_{name}"), what, where),
            self._scope.claim(lookup_name(f"decode_{name}"), what, where),
            result,
            public_name(encoding.revision_enum) if encoding.revision_enum else None,
            codec_cells(table, encoding),
            flags,
        )

    def _function(self, function: Table) -> FunctionPart:
        diagram = diagram_of(function)
        fields = [level.argument for level in diagram.levels]
        arguments = _arguments(fields, [field.type for field in fields])
        row = None if function.scalar else self._row(function, diagram.fields)
        names = [argument.name for argument in arguments]
        lookup = PythonLookup(
            self._claim(lookup_name, "function", function.lookup or function.name, function.where),
            docstring(function.doc or f"Return the result of {function.name}, or None."),
            arguments,
            f"{row or annotation(bare(diagram.fields[0].type))} | None",
            [*(f"{name}, _tables.MISS" for name in names[:-1]), names[-1]],
        )
        levels = [
            (argument.name, cells([MapType(level.argument.type, _INT)], list(zip(level.choices))))
            for argument, level in zip(arguments, diagram.levels, strict=True)
        ]
        results = cells([field.type for field in diagram.fields], diagram.results)
        return FunctionPart(lookup, row, levels, results)


def _arguments(fields: Sequence[Field], types: Sequence[Type]) -> list[Variable]:
    names = argument_names(field.name for field in fields)
    return [Variable(name, annotation(type_)) for name, type_ in zip(names, types, strict=True)]


def _enums_needed(tables: Sequence[Table], constants: Sequence[Constant]) -> set[str]:
    needed = {enum for constant in constants for enum in enums_in(constant.type)}
    return needed.union(*map(enums_of, tables))
