"""Every table by name, whether its rows are records, a function's results or the layouts."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, cast

from tablegen import model as m
from tablegen.diagnostics import Span, error
from tablegen.evaluate.evaluator import Evaluator, look_up
from tablegen.evaluate.function_tables import FunctionTable
from tablegen.evaluate.functions import Functions
from tablegen.evaluate.layouts import Layouts
from tablegen.evaluate.radixes import Radixes, holds_numbers
from tablegen.evaluate.records import ClassRecords
from tablegen.evaluate.revisions import revisions_of_type
from tablegen.evaluate.set_values import ReadSet
from tablegen.evaluate.tables import TableDefinition
from tablegen.model.instructions.tables import instruction_tables
from tablegen.model.layouts import LAYOUT_TABLE
from tablegen.model.types import enums_in
from tablegen.source.nodes import MapNode, Scalar

if TYPE_CHECKING:
    from tablegen.model.instructions.sets import InstructionSet


class Catalog:
    """The tables of a document, and which of them exist under this setting of the parameters."""

    def __init__(
        self,
        document: MapNode,
        evaluator: Evaluator,
        records: Mapping[str, ClassRecords],
        functions: Functions,
        layouts: Layouts,
    ) -> None:
        self._evaluator, self._records, self._layouts = evaluator, records, layouts
        self._document, self._aliases = document, document.map("revision_aliases")
        self.of_classes = {
            name.text: TableDefinition(
                name,
                body,
                evaluator,
                records,
                layouts,
                self.base_of_field,
                lambda: self._read_set(),
            )
            for name, body in document.declarations("tables")
        }
        self.of_functions = {
            name: FunctionTable(f, self._base_of_function) for name, f in functions.items()
        }
        self._declared = self.of_classes | self.of_functions
        self.all = {name: declared.table for name, declared in self._declared.items()}
        if layouts.declared:
            self.all[LAYOUT_TABLE] = layouts.table
        self._has_set: Callable[[], object] = bool
        self._read_set: ReadSet = lambda: None
        self._written: Sequence[MapNode] = ()
        self.of_set: dict[str, Callable[[], m.Table]] = {}

    def add_instruction_set(
        self,
        exists: Callable[[], object],
        read: ReadSet,
        written: Sequence[MapNode],
        enums: Mapping[str, str],
    ) -> None:
        """Add the tables and the revisions of a set. Unlike `read`, `exists` opens no file.

        `written` holds each file's `instruction_set`, whether its `when` holds or not, and
        `enums` says what the set's enums are called.
        """
        self._has_set, self._read_set, self._written = exists, read, written
        read_it = cast("Callable[[], InstructionSet]", read)
        self.of_set = instruction_tables(read_it, self._declared, enums)
        self.all |= self.of_set

    @cached_property
    def _radixes(self) -> Radixes:
        return Radixes(self._document, {name: each.of for name, each in self._records.items()})

    def base_of_field(self, of: str, field: m.Field) -> int:
        """Return the radix of the numbers in a field of the class `of`."""
        key = f"{self._records[of].of.lineage()[-1]}.{field.name}"
        return self._radixes.of(key) if holds_numbers(field.type) else 10

    def base_of(self, name: str) -> int:
        """Return the radix of the numbers of an enum, of a constant, or of `CLASS.FIELD`."""
        of, _, field = name.partition(".")
        for numbered, body in self._document.declarations("classes"):
            if body.map("enum").text("name") == name:
                of, field = numbered.text, body.map("enum").text("value", "name")
        if field:
            return self.base_of_field(of, self._records[of].of.fields()[field].field)
        return self._radixes.of(name)

    def _base_of_function(self, name: str, column: m.Field) -> int:
        key = name if column.name == "value" else f"{name}.{column.name}"
        return self._radixes.of(key) if holds_numbers(column.type) else 10

    def exists(self, name: Scalar) -> bool:
        """Say whether a table that an output lists is there under this setting."""
        if name.text in self.of_set:
            return bool(self._has_set())
        declared = self._declared.get(name.text)
        if declared and not declared.exists():
            return False
        if isinstance(declared, FunctionTable):
            declared.require_table(name.where)
        return True

    def _existing(self) -> list[TableDefinition | FunctionTable]:
        kept = [t for t in self._declared.values() if t.exists()]
        return [table for table in kept if isinstance(table, TableDefinition) or table.is_table()]

    def getters(self) -> dict[str, Callable[[], m.Table]]:
        tables = {declared.name: declared.table for declared in self._existing()}
        if self._layouts.existing:
            tables[LAYOUT_TABLE] = self._layouts.table
        if self._has_set():
            tables |= self.of_set
        return tables

    def exported(self) -> list[str]:
        return [declared.name for declared in self._existing() if declared.is_exported()]

    def left_out(self) -> dict[str, Span]:
        """Return the `when` of each table or function that this setting leaves out."""
        bodies = {name: t.declaration for name, t in self._declared.items() if not t.exists()}
        unmet = [part for part in self._written if not self._evaluator.holds(part)]
        if unmet and not self._has_set():
            bodies[next(iter(self.of_set))] = unmet[0]
        return {name: body["when"].where for name, body in bodies.items()}

    def revisions(self) -> dict[str, str]:
        """Return each hardware revision, mapped to itself, then each alias, mapped to its own."""
        names: dict[str, None] = {}
        for declared in self._existing():
            if field := declared.revision_field():
                typed = revisions_of_type(field.type, self._evaluator)
                if typed is None:
                    held = [name for row in declared.revisions() for name in row]
                    typed = [*held, *sorted(declared.table().coverage().whole or ())]
                names |= dict.fromkeys(typed)
        self._warn_of_unmarked_revisions()
        if instructions := self._read_set():
            names |= dict.fromkeys(instructions.revisions)
        real = {name: name for name in names}
        revisions = dict(real)
        for alias, key in self._aliases.keys.items():
            if alias in names:
                raise error(f"'{alias}' is a revision already", key.where)
            revisions[alias] = look_up("revision", self._aliases.scalar(alias), real)
        return revisions

    def _warn_of_unmarked_revisions(self) -> None:
        """Warn of each table that has a column of revisions, and that a hardware diff skips."""
        fields = filter(None, (declared.revision_field() for declared in self._existing()))
        types = {name for field in fields for name in self._kinds_of(field.type)[:1]}
        for declared in self._existing() if types else ():
            table = declared.table()
            columns = table.fields[: table.arguments]
            found = [f.name for f in columns if not types.isdisjoint(self._kinds_of(f.type))]
            if found and "revision" not in declared.declaration:
                self._evaluator.warnings.add(
                    f"{table.name} has hardware revisions in '{found[0]}', but no 'revision'",
                    table.where,
                    "so a diff between two revisions leaves it out",
                    f"add 'revision: {found[0]}', or 'revision: null' if that is meant",
                )

    def _kinds_of(self, type_: m.Type) -> list[str]:
        """Return the enum or the class that a column names, then all that it is a kind of."""
        item = type_.item if isinstance(type_, m.ListType) else type_
        lineage = self._records[item.of].of.lineage() if isinstance(item, m.RefType) else ()
        is_named = isinstance(item, m.RefType | m.EnumType | m.FlagsType)
        return [*enums_in(item), *lineage] if is_named else []
