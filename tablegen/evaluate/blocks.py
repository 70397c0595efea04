"""The places that make records: the blocks under `records`, and the expansions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from functools import cache, cached_property, partial
from operator import itemgetter
from typing import Any

from tablegen.diagnostics import DependencyError, Mistakes, TablegenError, error, gather_all, lacks
from tablegen.evaluate.axes import local_scope, read_axes
from tablegen.evaluate.batches import Batch
from tablegen.evaluate.classes import NAME, ClassDefinition, Classes, field_key
from tablegen.evaluate.evaluator import Evaluator, look_up
from tablegen.expressions.converters import ANYTHING
from tablegen.expressions.scopes import TypedScope
from tablegen.expressions.terms import Environment, Term, TermCompiler
from tablegen.source.nodes import MapNode, Node, Scalar, listed


class _Failed(Term):
    """Stands for a value that is missing or does not compile, so the rest can still be checked."""

    def __init__(self, node: Node, failure: TablegenError, is_written: bool) -> None:
        super().__init__(node, ANYTHING, "")
        self._failure, self.is_written = failure, is_written

    def at(self, environment: Environment) -> Any:
        raise DependencyError(*self._failure.args)


def split_row(row: Node, columns: Sized) -> tuple[list[Node], MapNode | None]:
    """Return the cells of a row that is a list, and the mapping after them if it has one."""
    items = listed(row)
    if len(items) == len(columns) + 1 and isinstance(extra := items[-1], MapNode):
        return items[:-1], extra
    return items, None


def wrong_length(row: Node, columns: Iterable[str]) -> TablegenError:
    cells = "1 cell" if len(listed(row)) == 1 else f"{len(listed(row))} cells"
    names = ", ".join(columns) or "not given"
    return error(f"this row has {cells}, and the columns are {names}", row.where)


class RecordBlock:
    """What listed and expanded records share: a class, and the values under `set`."""

    def __init__(
        self, what: str, node: Node, declaration: MapNode, evaluator: Evaluator, classes: Classes
    ) -> None:
        self.node, self._declaration, self._evaluator = node, declaration, evaluator
        self._classes = classes
        self._mistakes = Mistakes()
        self._terms_of = cache(self._column_terms)
        self._terms_for = cache(self._field_terms)
        self._unchecked = evaluator.once(what, node.where, self._make)
        self.batch = evaluator.once(what, node.where, self._checked)

    @cached_property
    def of(self) -> ClassDefinition:
        return look_up("class", self._declaration.scalar("class"), self._classes)

    def _checked(self) -> Batch:
        with self._mistakes.gather():
            self._unchecked()
        self._mistakes.raise_any()
        return self._unchecked()

    def validate(self) -> None:
        """Raise every mistake in the block, even where one would hide the others."""
        keys = [field_key(name) for name in self.of.fields()]

        def check(key: str) -> None:
            # An expression is compiled even if no record reaches it.
            terms = self._terms_of(key)
            terms = [terms] if isinstance(terms, Term) else terms
            steps = [partial(t.at, {}) for t in terms if isinstance(t, _Failed) and t.is_written]
            gather_all(*steps, lambda: self._unchecked().column(key))

        gather_all(self.batch, *(partial(check, key) for key in keys))

    def _make(self) -> Batch:
        raise NotImplementedError

    def _column_terms(self, key: str) -> Term | Sequence[Term]:
        raise NotImplementedError

    def _field_terms(self, field: str) -> TermCompiler:
        return self._evaluator.terms(self.of.scope(field))

    def _shared(self) -> Mapping[str, Node]:
        """Return the values that the block gives all its records."""
        name = {"name": self._declaration["name"]} if "name" in self._declaration else {}
        return {**self._declaration.map("set").entries, **name}

    def _term(self, field: str, node: Node | None) -> Term:
        """Return the term for a written value or, without one, for the class's."""
        try:
            if node is not None:
                converter = self.of.fields()[field].converter
                return self._terms_for(field).term(node, converter, field)
            if (fallback := self.of.fallback(field)) is not None:
                return fallback
        except TablegenError as failure:
            return _Failed(node or self.node, failure, is_written=True)
        return self._lacking(field, self.node)

    def _lacking(self, field: str, row: Node) -> Term:
        failure = self._mistakes.error() or error(f"'{field}' is not set", row.where)
        return _Failed(row, failure, is_written=False)

    def _check_fields(self, names: Sequence[Scalar]) -> bool:
        """Note the names that no record may set, and say whether all are fields."""
        fields, seen = self.of.fields(), set()
        for name in names:
            if name.text not in fields:
                self._mistakes.add(lacks(self.of.name, "field", name.text, fields), name.where)
            elif fields[name.text].derived:
                note = f"it is declared at {fields[name.text].field.where}"
                self._mistakes.add(f"'{name.text}' is derived, and cannot be set", name.where, note)
            elif name.text in seen:
                self._mistakes.add(f"'{name.text}' is set twice", name.where)
            seen.add(name.text)
        return all(name.text in fields for name in names)

    def _shared_names(self) -> list[Scalar]:
        name = [self._declaration.keys["name"]] if "name" in self._declaration else []
        return [*name, *self._declaration.map("set").keys.values()]

    def _check_complete(self, given: Sequence[str], place: Node) -> None:
        if missing := [name for name in self.of.required() if name not in given]:
            names = ", ".join(f"'{name}'" for name in missing)
            self._mistakes.add(f"a record of {self.of.name} needs {names}", place.where)

    def _kept(self, batch: Batch, condition: Term | None = None) -> Batch:
        for test in (condition, *self.of.conditions()):
            batch = batch.filtered(test)
        return batch


class ListedRecords(RecordBlock):
    """One record, or `rows` of them."""

    def __init__(
        self, declaration: MapNode, serial: int, evaluator: Evaluator, classes: Classes
    ) -> None:
        what = f"the records of {declaration.text('class')}"
        super().__init__(what, declaration, declaration, evaluator, classes)
        self._serial = serial
        self._columns = [column.text for column in declaration.scalars("columns")]
        self._nodes = declaration.items("rows") if "rows" in declaration else [declaration]
        self._rows, self.size = cache(self._read_rows), len(self._nodes)

    def literal_names(self) -> Iterator[str]:
        """Yield the names that are known without evaluating anything."""
        shared = self._shared().get("name")
        for cells, _ in map(self._split, self._nodes):
            name = cells.get("name", shared)
            if isinstance(name, Scalar) and not name.is_expression:
                yield name.literal

    def overridden(self) -> list[Scalar]:
        """Return the keys of the block's own values that no row is left to take."""
        rows = self._rows()
        return [key for key in self._shared_names() if all(key.text in row for row in rows)]

    def _split(self, row: Node) -> tuple[Mapping[str, Node], MapNode | None]:
        """Return a row's values by field, and the mapping that holds those beyond the columns."""
        if isinstance(row, MapNode):
            return ({}, None) if row is self._declaration else (row.entries, row)
        items, extra = split_row(row, self._columns)
        cells = dict(zip(self._columns, items, strict=False))
        return (cells | extra.entries if extra else cells), extra

    def _read_rows(self) -> list[Mapping[str, Node]]:
        columns, shared = self._declaration.scalars("columns"), list(self._shared())
        if columns and "rows" not in self._declaration:
            self._mistakes.add("'columns' needs 'rows'", self._declaration.keys["columns"].where)
        known = self._check_fields(self._shared_names()) & self._check_fields(columns)
        rows, shapes = [], set()
        for row in self._nodes:
            cells, extra = self._split(row)
            if not isinstance(row, MapNode) and len(listed(row)) - bool(extra) != len(columns):
                cells = {}
                if columns:
                    self._mistakes.keep(wrong_length(row, self._columns))
                else:
                    message = "rows that are lists need 'columns'"
                    self._mistakes.add(message, self._declaration.where)
            rows.append(cells)
            if extra:
                beside = [] if extra is row else columns
                if not self._check_fields([*beside, *extra.keys.values()]):
                    continue
            # Rows that lack the same fields are one mistake.
            if known and (cells or isinstance(row, MapNode)) and tuple(cells) not in shapes:
                shapes.add(tuple(cells))
                self._check_complete([*shared, *cells], row)
        return rows

    def _make(self) -> Batch:
        rows = self._rows()
        columns: dict[str, list[str]] = {}
        if "name" not in self._shared() and not any("name" in row for row in rows):
            columns[NAME] = [f"{self.of.name}_{self._serial + n}" for n in range(len(rows))]
        batch = Batch(self.of, self._nodes, columns, self._terms_of, range(len(rows)))
        return self._kept(batch, self._terms_for("").condition(self._declaration))

    def _column_terms(self, key: str) -> Term | Sequence[Term]:
        field = key[1:]
        cells = [row.get(field) for row in self._rows()]
        shared = self._shared().get(field)
        if not any(cells):
            return self._term(field, shared)
        others = self._term(field, shared) if shared or self.of.fallback(field) else None
        return [
            self._term(field, cell) if cell else others or self._lacking(field, node)
            for cell, node in zip(cells, self._nodes, strict=True)
        ]


class Expansion(RecordBlock):
    """One record for each point of some axes."""

    def __init__(
        self, name: Scalar, declaration: MapNode, evaluator: Evaluator, classes: Classes
    ) -> None:
        what = f"the expansion '{name.text}'"
        super().__init__(what, name, declaration, evaluator, classes)
        self._name, self._locals = name.text, local_scope(declaration, declaration.text("class"))
        read = partial(read_axes, f"expanding '{name.text}'", declaration, evaluator)
        self._axes = evaluator.once(what, name.where, read)

    def _field_terms(self, field: str) -> TermCompiler:
        return self._evaluator.terms(
            TypedScope(self._locals.origins, self.of.scope(field) | self._locals)
        )

    def _make(self) -> Batch:
        shared = self._shared()
        if self._check_fields(self._shared_names()):
            self._check_complete(list(shared), self.node)
        axes = self._axes()
        points = axes.points()
        columns = {name: list(map(itemgetter(n), points)) for n, name in enumerate(axes.names)}
        if "name" not in shared:
            columns[NAME] = [f"{self._name}_{n}" for n in range(len(points))]
        nodes, rows = [self.node] * len(points), range(len(points))
        return self._kept(Batch(self.of, nodes, columns, self._terms_of, rows, (self._name, axes)))

    def _column_terms(self, key: str) -> Term:
        if key in self._locals:
            return self._axes().lets[key]
        return self._term(key[1:], self._shared().get(key[1:]))


def read_blocks(document: MapNode, evaluator: Evaluator, classes: Classes) -> list[RecordBlock]:
    blocks: list[RecordBlock] = []
    counts = Counter[str]()
    for body in document.maps("records"):
        blocks.append(ListedRecords(body, counts[body.text("class")], evaluator, classes))
        counts[body.text("class")] += len(body.items("rows")) or 1
    return blocks + [Expansion(*e, evaluator, classes) for e in document.declarations("expand")]
