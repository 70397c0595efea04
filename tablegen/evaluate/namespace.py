"""Everything that a set of definitions declares, by name."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import product
from typing import Any, TypeVar

from tablegen import model as m
from tablegen.errors import Mistakes, Span, error, suggest
from tablegen.evaluate.batches import SELF
from tablegen.evaluate.blocks import Block, Expansion, Listed
from tablegen.evaluate.classes import ClassDefinition
from tablegen.evaluate.converters import ANYTHING
from tablegen.evaluate.enums import ClassEnum, EnumDefinition, LayoutEnum, WrittenEnum
from tablegen.evaluate.function_tables import FunctionTable
from tablegen.evaluate.functions import FunctionDefinition
from tablegen.evaluate.layouts import layouts_table, read_layout
from tablegen.evaluate.parameters import read_parameter
from tablegen.evaluate.runtime import Runtime
from tablegen.evaluate.tables import TableDefinition
from tablegen.evaluate.terms import Terms
from tablegen.evaluate.types import RESERVED, converter_of, read_type
from tablegen.evaluate.values import BareName, Problem
from tablegen.evaluate.work import LazyMap, Work
from tablegen.model.layouts import LAYOUT_ENUM, LAYOUT_TABLE
from tablegen.model.types import bare, enum_of
from tablegen.syntax.nodes import MapNode, Scalar

T = TypeVar("T")


def _choices(parameter: m.Parameter) -> tuple[m.Value, ...]:
    return parameter.values or ((False, True) if isinstance(parameter.value, bool) else ())


class _Values(dict[str, Any]):
    """The global names of expressions, each looked up once."""

    def __init__(self, resolve: Callable[[str], Any]) -> None:
        self._resolve = resolve

    def __missing__(self, name: str) -> Any:
        value = self[name] = self._resolve(name)
        return value


class Namespace:
    """The declarations of a document. Making it evaluates none of them."""

    def __init__(self, document: MapNode, defines: Mapping[str, object]) -> None:
        self.document, self.work, self._defines = document, Work(), defines
        self._runtime = Runtime(self.work)
        self.environment: dict[str, Any] = {**self._runtime.names, "values": _Values(self._resolve)}
        self.environment["functions"] = _Values(self._function)
        self._conditions: dict[MapNode, Callable[[], bool]] = {}
        self._bare_names = cache(self._find_bare_names)

        read = partial(read_parameter, defines=defines, namespace=self)
        self.parameters = self._lazily("parameters", "the parameter", read)
        self.constants = self._lazily("constants", "the constant", self._read_constant)
        self.layouts = self._lazily("layouts", "the layout", partial(read_layout, namespace=self))
        self.classes = self._declared("classes", ClassDefinition)
        self.functions = self._declared("functions", FunctionDefinition)
        self.function_tables = {name: FunctionTable(f, self) for name, f in self.functions.items()}
        self.tables = self._declared("tables", TableDefinition)
        enums: list[EnumDefinition] = list(self._declared("enums", WrittenEnum).values())
        for name, body in document.declarations("classes"):
            if "enum" in body:
                enums.append(ClassEnum(self.classes[name.text], body.map("enum"), self))
        if self.layouts:
            at = document.keys["layouts"]
            name = Scalar(at.file, at.line, at.column, LAYOUT_ENUM, True)
            enums.insert(0, LayoutEnum(name, self))
        self.enums = {enum.name: enum for enum in enums}
        self._check_names(enums)
        self.blocks = self._read_blocks()

    def _declared(
        self, key: str, make: Callable[[Scalar, MapNode, "Namespace"], T]
    ) -> dict[str, T]:
        return {name.text: make(name, body, self) for name, body in self.document.declarations(key)}

    def _lazily(
        self, key: str, noun: str, read: Callable[[Scalar, MapNode], T]
    ) -> dict[str, Callable[[], T]]:
        return {
            name.text: self.work.once(f"{noun} {name.text}", name.where, partial(read, name, body))
            for name, body in self.document.declarations(key)
        }

    def _read_blocks(self) -> list[Block]:
        blocks: list[Block] = []
        counts: dict[str, int] = defaultdict(int)
        for body in self.document.maps("records"):
            blocks.append(Listed(body, counts[body.text("class")], self))
            counts[body.text("class")] += len(body.items("rows")) or 1
        return blocks + list(self._declared("expand", Expansion).values())

    def _check_names(self, enums: Iterable[EnumDefinition]) -> None:
        def places(*sections: str) -> list[tuple[str, Span]]:
            keys = (key for name in sections for key in self.document.map(name).keys.values())
            return [(key.text, key.where) for key in keys]

        types = [(enum.name, enum.where) for enum in enums if enum.of != enum.name]
        types += places("classes")
        built_in = [(LAYOUT_TABLE, self.document.keys["layouts"].where)] if self.layouts else []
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
                    mistakes.add(
                        f"the name '{name}' is taken", where, f"it is used at {first[name]}"
                    )
        mistakes.raise_any()

    def _read_constant(self, name: Scalar, body: MapNode) -> tuple[m.Type | None, Any]:
        type_ = read_type(body.scalar("type"), self) if "type" in body else None
        converter = converter_of(type_, self) if type_ else ANYTHING
        return type_, Terms(self).term(body["value"], converter, name.text).at({})

    def holds(self, declaration: MapNode) -> bool:
        """Say whether the `when` of a declaration holds."""
        if "when" not in declaration:
            return True
        if declaration not in self._conditions:
            self._conditions[declaration] = self.work.once(
                "a 'when'",
                declaration["when"].where,
                lambda: all(term.at({}) for term in Terms(self).conditions(declaration)),
            )
        return self._conditions[declaration]()

    def exists(self, name: str) -> bool:
        """Say whether an enum or a function is there under this setting of the parameters."""
        return self.holds((self.enums.get(name) or self.functions[name]).declaration)

    def require(self, name: str) -> None:
        if not self.exists(name):
            raise Problem(f"{name} is left out by its 'when'")

    def under_each_setting(self) -> Iterator["Namespace"]:
        """Yield these declarations afresh for each choice of the parameters that list values."""
        listed = {name: _choices(read()[0]) for name, read in self.parameters.items()}
        listed = {name: values for name, values in listed.items() if values}
        for values in product(*listed.values()):
            yield Namespace(
                self.document, {**self._defines, **dict(zip(listed, values, strict=True))}
            )

    def has_read_open_parameter(self) -> bool:
        """Say whether an expression has read a parameter whose values cannot all be tried."""
        read = self.environment["values"]
        return any(name in read and not _choices(p()[0]) for name, p in self.parameters.items())

    def shared_numbers(self, type_: m.Type) -> Mapping[str, int]:
        """Return the numbers of a type's enum if some are shared: outputs see those as one."""
        enum = enum_of(bare(type_))
        numbers = self.enums[enum].numbers() if enum else {}
        return numbers if len(set(numbers.values())) < len(numbers) else {}

    def class_named(self, name: Scalar) -> ClassDefinition:
        if name.text not in self.classes:
            raise error(
                f"unknown class '{name.text}'{suggest(name.text, self.classes)}", name.where
            )
        return self.classes[name.text]

    def blocks_of(self, name: str) -> list[Block]:
        """Return the blocks of a class and of its subclasses."""
        # A block of an unknown class may well be meant for this one, so it is an error here too.
        return [block for block in self.blocks if name in block.of.lineage()]

    def present_layouts(self) -> Mapping[str, m.Layout]:
        written = self.document.declarations("layouts")
        return LazyMap(lambda: {n.text: self.layouts[n.text] for n, b in written if self.holds(b)})

    def has_table(self, name: Scalar) -> bool:
        """Say whether a table that an output lists is there under this setting."""
        declared = self.tables.get(name.text) or self.function_tables.get(name.text)
        if declared and not self.holds(declared.declaration):
            return False
        if isinstance(declared, FunctionTable):
            declared.require_table(name.where)
        return True

    def table_named(self, name: str) -> m.Table:
        if declared := self.tables.get(name) or self.function_tables.get(name):
            return declared.table()
        return layouts_table(self.present_layouts(), self.document.keys["layouts"].where)

    def tabular(self) -> list[TableDefinition | FunctionTable]:
        """Return the tables, and the functions that are tables, under this setting."""
        tables = [table for table in self.tables.values() if self.holds(table.declaration)]
        functions = [f for f in self.function_tables.values() if self.holds(f.declaration)]
        return [*tables, *(function for function in functions if function.is_table())]

    def exported_tables(self) -> list[str]:
        return [declared.name for declared in self.tabular() if declared.is_exported()]

    def is_declared(self, name: str) -> bool:
        """Say whether `name` is a parameter, a constant, a class or an enum."""
        sections = (self.parameters, self.constants, self.classes, self.enums)
        return any(name in section for section in sections)

    def has_value(self, name: str) -> bool:
        return self.is_declared(name) or name in self._bare_names()

    def value_names(self) -> list[str]:
        return [*self.parameters, *self.constants, *self.classes, *self.enums, *self._bare_names()]

    def callables(self) -> list[str]:
        return [*self.functions, *self._runtime.builtins]

    def _find_bare_names(self) -> dict[str, list[EnumDefinition | Listed]]:
        """Return what declares each member or record whose name is written out."""
        found: dict[str, list[EnumDefinition | Listed]] = defaultdict(list)
        for enum in self.enums.values():
            for name in enum.written_names():
                found[name].append(enum)
        for block in self.blocks:
            if isinstance(block, Listed):
                for name in dict.fromkeys(block.literal_names()):
                    found[name].append(block)
        return dict(found)

    def _function(self, name: str) -> Callable[..., Any]:
        self.require(name)
        return self.functions[name].call

    def _resolve(self, name: str) -> Any:
        if name in self.parameters or name in self.constants:
            return (self.parameters.get(name) or self.constants[name])()[1]
        if name in self.classes:
            return self.classes[name].records()
        if name in self.enums:
            self.require(name)
            return self.enums[name].members()
        owners = self._bare_names()[name]
        kinds = {owner.of.lineage()[-1] if isinstance(owner, Listed) else owner for owner in owners}
        for owner in owners if len(kinds) == 1 else ():
            if isinstance(owner, Listed):
                records = owner.batch().column(SELF)
                if name in records:
                    return records[records.index(name)]
            elif self.exists(owner.name):
                return owner.members().get(name) or BareName(name)
        return BareName(name)
