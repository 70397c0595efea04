"""A finite function as a table, and the checks that trying all its arguments allows."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import compress
from operator import itemgetter
from typing import Any

from tablegen import model as m
from tablegen.diagnostics import Span, error, lacks
from tablegen.evaluate.functions import FunctionDefinition
from tablegen.evaluate.revisions import (
    check_coverage,
    read_coverage,
    revision_name,
    revisions_of_type,
)
from tablegen.evaluate.types import plain_column
from tablegen.grouping import grouped
from tablegen.model.hashes import check_table
from tablegen.model.tables import matching
from tablegen.source.nodes import Node, Scalar


class FunctionTable:
    """The table of a function, and the source of its rows."""

    def __init__(
        self, function: FunctionDefinition, base_of: Callable[[str, m.Field], int]
    ) -> None:
        self._base_of = partial(base_of, function.name)
        self.name, self.where, self.exists = function.name, function.where, function.exists
        self.declaration, self._function = function.declaration, function
        self._once = partial(function.evaluator.once, f"the table of {self.name}", self.where)
        self.rows = self._once(lambda: tuple(self._tabulate({})))
        self.table = function.once(self._table)

    def _tabulate(self, wanted: Mapping[str, Collection[m.Value]]) -> list[m.Row]:
        signature = self._function.signature()
        points, results = self._function.results(wanted)
        hits = [result is not None for result in results]
        points, results = list(compress(points, hits)), list(compress(results, hits))
        columns = [list(map(itemgetter(n), points)) for n in range(len(signature.arguments))]
        if isinstance(self.declaration["returns"], Scalar):
            columns.append(results)
        else:
            columns += [list(map(itemgetter(field.name), results)) for field in signature.results]
        types = [field.type for field in (*signature.arguments, *signature.results)]
        rows = list(zip(*map(plain_column, types, columns), strict=True))
        check_table(self.table(), lambda: rows)
        return rows

    def _check_numbers(self) -> None:
        """Refuse results that differ between members which the outputs cannot tell apart."""
        arguments = self._function.signature().arguments
        for position, field in enumerate(arguments):
            numbers: Mapping[Any, int] = self._function.evaluator.types.shared_numbers(field.type)
            if not numbers:
                continue
            names = grouped((number, name) for name, number in numbers.items())
            results = {row[: len(arguments)]: row[len(arguments) :] for row in self.rows()}
            for point, result in results.items():
                for name in names[numbers[point[position]]] if point[position] else ():
                    if results.get((*point[:position], name, *point[position + 1 :])) != result:
                        pair = f"{point[position]} and {name} have one number"
                        raise error(f"{pair}, so {self.name} must treat them alike", self.where)

    def unmatched_rules(self) -> list[Node]:
        """Return the rules that no arguments match."""
        self.rows()
        return self._function.unmatched_rules()

    def validate(self) -> None:
        """Raise the mistakes in the function's text and, if it is finite, any gap in its rules."""
        self._function.body()
        if self.declaration.flag("export") or "lookup" in self.declaration:
            self.require_table(self.where)
        if self.is_table():
            check_coverage(self.table(), self.declaration, self._uncovered)
        if self.is_exported():
            self.rows()
            self._check_numbers()

    def _uncovered(self) -> list[list[str]]:
        """Return the revisions that it has rows for and does not cover, trying no others."""
        table = self.table()
        field = table.fields[table.columns.index(str(table.revision))]
        names = revisions_of_type(field.type, self._function.evaluator)
        others = {} if names is None else {field.name: [n for n in names if not table.covers(n)]}
        return [[str(row[table.fields.index(field)])] for row in self.select(others)]

    def require_table(self, named_at: Span) -> None:
        if not self.is_table():
            message = f"{self.name} is not a table: it is internal, or not finite"
            raise error(message, named_at, "give it 'returns', and its arguments types or 'in'")

    def is_table(self) -> bool:
        return not self.declaration.flag("internal") and self._function.is_finite()

    def is_exported(self) -> bool:
        return self.is_table() and self.declaration.flag("export", True)

    def revision_field(self) -> m.Field | None:
        table = self.table()
        return next((field for field in table.fields if field.name == table.revision), None)

    def _table(self) -> m.Table:
        declaration, names = self.declaration, self._function.arguments
        arguments, results, _ = self._function.signature()
        for result in results:
            if result.name in names:
                raise error(f"'{result.name}' names both an argument and a result", result.where)
        revision = revision_name(declaration)
        for key, name in {"revision": revision, "group": declaration.text("group")}.items():
            if name and name not in names:
                raise error(lacks(self.name, "argument", name, names), declaration[key].where)
        evaluator = self._function.evaluator
        return m.Table(
            self.name,
            row_name=declaration.text("row", f"{self.name}Result"),
            fields=tuple(
                replace(column, find_base=cache(partial(self._base_of, column)))
                for column in (*arguments, *results)
            ),
            source=self,
            arguments=len(arguments),
            lookup=declaration.text("lookup", self.name),
            scalar=isinstance(declaration["returns"], Scalar),
            identity=tuple(name for name in names if name != revision),
            revision=revision,
            group=declaration.text("group") or None,
            guard=declaration.text("guard", self.name),
            where=self.where,
            doc=declaration.doc,
            coverage=self._once(
                lambda: read_coverage(declaration, self.revision_field(), evaluator)
            ),
        )

    def select(self, wanted: Mapping[str, Collection[m.Value]]) -> Sequence[m.Row]:
        narrowed = {name: set(wanted[name]) for name in self._function.arguments if name in wanted}
        if not narrowed:
            return matching(self.rows(), self.table().columns, wanted)
        rows = self._once(partial(self._tabulate, narrowed))()
        rest = {name: values for name, values in wanted.items() if name not in narrowed}
        return matching(rows, self.table().columns, rest)

    def records(self) -> Sequence[str]:
        return ()

    def revisions(self) -> Sequence[tuple[str, ...]]:
        if revision_name(self.declaration) is None:
            return [()] * len(self.rows())
        position = self._function.arguments.index(self.declaration.text("revision"))
        return [(str(row[position]),) for row in self.rows()]
