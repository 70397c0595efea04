"""Finds the base in which a column's numbers were written, by reading the definitions' text.

Nothing is evaluated, so values stay plain integers and a build does not pay. A value is followed
back through fields, axes, constants and calls to the numbers that it is made of.
"""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property, partial

from tablegen import model as m
from tablegen.diagnostics import TablegenError
from tablegen.evaluate.classes import Classes
from tablegen.evaluate.traces import (
    ANY_ITEM,
    KEYS,
    NONE,
    Expression,
    Scope,
    Step,
    Trace,
    Traces,
    inside,
    item_at,
    join,
    of_name,
    of_number,
    of_type,
    sequence,
)
from tablegen.model.types import parts_of
from tablegen.source.nodes import INTEGER, ListNode, MapNode, Node, Scalar

_TWO_DECIMAL_DIGITS = re.compile(r"[-+]?[1-9][0-9_]+")


def _holds_numbers(type_: m.Type) -> bool:
    return any(isinstance(part, m.IntType) for part in parts_of(type_))


def _base(type_: m.Type, find: Callable[[], Traces]) -> int:
    if not _holds_numbers(type_):
        return 10
    try:
        traces = find()
    except (RecursionError, TablegenError):  # It reads branches that no query needs to be right.
        return 10
    if any(isinstance(part, m.MapType) and _holds_numbers(part.item) for part in parts_of(type_)):
        traces = frozenset(trace for trace in traces if KEYS not in trace.path)
    return max((end for _, end in traces if isinstance(end, int)), default=10)


class Bases:
    """Answers 2, 8, 10 or 16 for the fields and functions of a document. Of several, the largest.

    Args:
        read_type: Returns the type that a scalar spells.
    """

    def __init__(
        self, document: MapNode, classes: Classes, read_type: Callable[[Scalar], m.Type]
    ) -> None:
        self._document, self._classes, self._read_type = document, classes, read_type
        self._known: dict[Hashable, Traces] = {}
        self._settled: set[Hashable] = set()
        self._visited: set[Hashable] = set()
        self._open: set[Hashable] = set()
        self._circled = self._grew = False

    def of_field(self, of: str, field: m.Field) -> int:
        """Return the base of a field of the class `of`."""
        return _base(field.type, partial(self._settle, partial(self.field, of, field.name)))

    def of_function(self, name: str, column: m.Field) -> int:
        """Return the base of an argument of a finite function, or of a field of its result."""
        function = self._document.map("functions").map(name)

        def find() -> Traces:
            if column.name in function.map("args"):
                return self._arguments(function)[column.name]()
            result = self.call(name, (), {})
            return (
                result if isinstance(function["returns"], Scalar) else item_at(column.name, result)
            )

        return _base(column.type, partial(self._settle, find))

    def of_global(self, name: str) -> int:
        """Return the base of a constant that has a type, or of an enum's numbers."""
        if name in self._document.map("constants"):
            type_ = self._read_type(self._document.map("constants").map(name).scalar("type"))
            return _base(type_, partial(self._settle, partial(self.global_name, name)))
        numbered = (of for of, declared in self._classes.items() if declared.enum() == name)
        numbers = partial(self.number, of_name(next(numbered, name)))
        return _base(m.IntType(64), partial(self._settle, numbers))

    def _settle(self, find: Callable[[], Traces]) -> Traces:
        """Repeat `find` until values that are made of each other have learnt all they can."""
        while True:
            self._visited, self._open, self._circled, self._grew = set(), set(), False, False
            traces = find()
            if not (self._circled and self._grew):
                self._settled |= self._visited
                return traces

    def _once(self, key: Hashable, find: Callable[[], Traces]) -> Traces:
        self._circled |= key in self._open
        if key not in self._settled and key not in self._visited:
            self._visited.add(key)
            self._open.add(key)
            traces, before = find(), self._known.get(key, NONE)
            self._open.remove(key)
            self._grew |= not traces <= before
            self._known[key] = traces | before
        return self._known.get(key, NONE)

    def _value(self, node: Node, scope: Scope) -> Traces:
        if isinstance(node, ListNode):
            return sequence([self._value(item, scope) for item in node.items])
        if isinstance(node, MapNode):
            keys = inside(KEYS, join(map(of_number, node.keys)))
            return keys | join(
                inside(ANY_ITEM if INTEGER.fullmatch(key) else key, self._value(item, scope))
                for key, item in node.entries.items()
            )
        if not isinstance(node, Scalar):
            return NONE
        if node.is_expression:
            return Expression(node.text[1:], self).traces(scope)
        return of_number(node.text)

    def _with_locals(self, declaration: MapNode, given: Scope, key: Hashable) -> Scope:
        """Return `given`, and the axes and `let`s of a declaration."""
        scope = dict(given)

        def find(section: str, name: str) -> Traces:
            traces = self._value(declaration.map(section)[name], scope)
            return item_at(ANY_ITEM, traces) if section == "for" else traces

        for section in ("for", "let"):
            for name in declaration.map(section).keys:
                scope[name] = partial(self._once, (key, name), partial(find, section, name))
        return scope

    def _record_scope(self, of: str, field: str) -> Scope:
        names = self._classes[of].scope(field).keys() - {"self"}
        return {name: partial(self.field, of, name) for name in names} | {
            "self": partial(of_name, of)
        }

    def field(self, of: str, name: str) -> Traces:
        """Return what a field holds in any record of the class `of`."""
        if name not in self._classes[of].fields():
            heirs = [n for n, heir in self._classes.items() if heir.parent is self._classes[of]]
            return join(self.field(heir, name) for heir in heirs)
        type_ = self._classes[of].fields()[name].field.type
        if not _holds_numbers(type_):
            return of_type(type_)
        return of_type(type_) | self._once((of, name), partial(self._written, of, name))

    def _written(self, of: str, name: str) -> Traces:
        cells: list[tuple[Node, Scope]] = []
        for heir in self._classes.values():
            if of in heir.lineage():
                scope = self._record_scope(heir.name, name)
                if fallback := heir.fields()[name].fallback:
                    cells.append((fallback, scope))
                for block in self._blocks.get(heir.name, ()):
                    local = self._with_locals(block, scope, block)
                    cells += ((node, local) for node in _cells_of(block, name))
        found = [self._value(*cell) for cell in cells]
        # One 0xffff among a hundred decimal sizes does not make them hexadecimal.
        decimal = (
            isinstance(n, Scalar) and _TWO_DECIMAL_DIGITS.fullmatch(n.text) for n, _ in cells
        )
        return join(found) if sum(map(bool, found)) >= sum(map(bool, decimal)) else NONE

    @cached_property
    def _blocks(self) -> Mapping[str, Sequence[MapNode]]:
        blocks: dict[str, list[MapNode]] = {}
        expansions = (body for _, body in self._document.declarations("expand"))
        for block in (*self._document.maps("records"), *expansions):
            blocks.setdefault(block.text("class"), []).append(block)
        return blocks

    @cached_property
    def _owners(self) -> Mapping[str, str]:
        """The enum or the class of each name that is written out."""
        owners: dict[str, str] = {}
        for name, enum in self._document.declarations("enums"):
            body = enum["flags" if "flags" in enum else "members"]
            owners |= dict.fromkeys(body.keys if isinstance(body, MapNode) else (), name.text)
        for of, blocks in self._blocks.items():
            names = (node for block in blocks for node in _cells_of(block, "name"))
            owners |= {node.text: of for node in names if isinstance(node, Scalar)}
        return owners

    def global_name(self, name: str) -> Traces:
        """Return what a name that is not local stands for."""
        document = self._document
        if name in document.map("constants"):
            constant = document.map("constants").map(name)
            written = self._once(constant, partial(self._value, constant["value"], {}))
            return written | self._declared(constant, "type")
        if name in document.map("parameters"):
            parameter = document.map("parameters").map(name)
            return self._value(parameter["default"], {}) | self._declared(parameter, "type")
        if name in self._classes or name in document.map("enums"):
            return inside(ANY_ITEM, of_name(name))
        numbered = [n for n, of in self._classes.items() if of.enum() == name]
        if numbered:
            return inside(ANY_ITEM, join(map(of_name, numbered)))
        return of_name(self._owners[name]) if name in self._owners else NONE

    def _declared(self, declaration: MapNode, key: str) -> Traces:
        node = declaration.entries.get(key)
        return of_type(self._read_type(node)) if isinstance(node, Scalar) else NONE

    def part(self, step: Step, traces: Traces) -> Traces:
        """Return an item of a list or a map, or a field of a record."""
        ends = [end for path, end in traces if not path and isinstance(end, str)]
        fields = (self.field(end, str(step)) for end in ends if end in self._classes)
        members = frozenset(Trace((), end) for end in ends if end not in self._classes)
        return (
            item_at(step, traces) | join(fields) | self.number(members if step == "value" else NONE)
        )

    def number(self, traces: Traces) -> Traces:
        """Return what `number` gives for members, sets of flags or records."""

        def numbers(name: str) -> Traces:
            for of in self._classes[name].lineage() if name in self._classes else ():
                if "enum" in (declaration := self._classes[of].declaration):
                    return self.field(of, declaration.map("enum").text("value", "name"))
            enum = self._document.map("enums").map(name)
            body = enum.entries.get("members") or enum.entries.get("flags")
            if isinstance(body, MapNode):
                return join(self._value(body.map(member)["value"], {}) for member in body.keys)
            return item_at(ANY_ITEM, self._value(body, {})) if body else NONE

        names = {end for _, end in traces if isinstance(end, str)}
        return join(self._once(("number", name, ""), partial(numbers, name)) for name in names)

    def is_function(self, name: str) -> bool:
        return name in self._document.map("functions")

    def _arguments(self, function: MapNode) -> Scope:
        """Return what the declaration of each argument says of its values."""
        if not isinstance(function.entries.get("args"), MapNode):
            return {name.text: frozenset for name in function.scalars("args")}
        scope: dict[str, Callable[[], Traces]] = {}

        def find(argument: MapNode, earlier: Scope) -> Traces:
            local = self._with_locals(function, earlier, argument)
            listed = self._value(argument["in"], local) if "in" in argument else NONE
            return item_at(ANY_ITEM, listed) | self._declared(argument, "type")

        for name, argument in function.declarations("args"):
            scope[name.text] = partial(self._once, argument, partial(find, argument, dict(scope)))
        return scope

    def call(self, name: str, given: Sequence[Traces], named: Mapping[str, Traces]) -> Traces:
        """Return what a function gives for these arguments."""
        function = self._document.map("functions").map(name)
        declared = self._arguments(function)
        passed = {**dict(zip(declared, given, strict=False)), **named}
        arguments = {n: find() | passed.get(n, NONE) for n, find in declared.items()}
        key = (function, *arguments.values())

        def find() -> Traces:
            own: Scope = {n: partial(frozenset, traces) for n, traces in arguments.items()}
            scope = self._with_locals(function, own, key)
            rules = function.maps("rules") or [function]
            values = (self._value(rule["value"], scope) for rule in rules if "value" in rule)
            return join(values) | self._declared(function, "returns")

        return self._once(key, find)


def _cells_of(block: MapNode, field: str) -> Iterator[Node]:
    """Yield each value that a block of records, or an expansion, writes for a field."""
    if field in (shared := block if field == "name" else block.map("set")):
        yield shared[field]
    columns = [column.text for column in block.scalars("columns")]
    at = columns.index(field) if field in columns else len(columns)
    for row in block.items("rows"):
        cells = row.items if isinstance(row, ListNode) else [row]
        others = cells[-1] if isinstance(row, MapNode) or len(cells) > len(columns) else None
        if isinstance(others, MapNode) and field in others:
            yield others[field]
        elif at < min(len(cells), len(columns)) and row is not others:
            yield cells[at]
