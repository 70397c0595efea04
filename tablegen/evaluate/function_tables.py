"""A finite function as a table, and the checks that trying all its arguments allows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import compress
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from tablegen import model as m
from tablegen.errors import Diagnostic, Span, TablegenError, error, suggest
from tablegen.evaluate.functions import FunctionDefinition
from tablegen.evaluate.types import plain_column
from tablegen.model.tables import matching
from tablegen.syntax.nodes import Scalar

if TYPE_CHECKING:
    from tablegen.evaluate.namespace import Namespace

_MOST_SETTINGS = 64


class FunctionTable:
    """The table of a function, and the source of its rows."""

    def __init__(self, function: FunctionDefinition, namespace: Namespace) -> None:
        self.name, self.where, self.declaration = (
            function.name,
            function.where,
            function.declaration,
        )
        self._function, self._namespace = function, namespace
        self._once = partial(namespace.work.once, f"the table of {self.name}", self.where)
        self._rows = self._once(lambda: tuple(self._tabulate({})))
        self.table = namespace.work.once(f"the function {self.name}", self.where, self._table)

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
        return list(zip(*map(plain_column, types, columns), strict=True))

    def _check_numbers(self) -> None:
        """Refuse results that differ between members which the outputs cannot tell apart."""
        arguments = self._function.signature().arguments
        for position, field in enumerate(arguments):
            numbers: Mapping[Any, int] = self._namespace.shared_numbers(field.type)
            if not numbers:
                continue
            names = defaultdict(list)
            for name, number in numbers.items():
                names[number].append(name)
            results = {row[: len(arguments)]: row[len(arguments) :] for row in self.rows()}
            for point, result in results.items():
                for name in names[numbers[point[position]]] if point[position] else ():
                    if results.get((*point[:position], name, *point[position + 1 :])) != result:
                        pair = f"{point[position]} and {name} have one number"
                        raise error(f"{pair}, so {self.name} must treat them alike", self.where)

    def _check_rules_match(self) -> None:
        """Refuse a rule that matches under no setting of the parameters."""
        self.rows()
        dead = self._function.unmatched_rules()
        for tried, other in enumerate(self._namespace.under_each_setting() if dead else ()):
            with suppress(TablegenError):
                if other.exists(self.name):
                    other.function_tables[self.name].rows()
                    unmatched = other.functions[self.name].unmatched_rules()
                    dead = [rule for rule in dead if rule in unmatched]
            if not dead or tried == _MOST_SETTINGS or other.has_read_open_parameter():
                return
        if dead:
            message = f"this rule of {self.name} never matches"
            raise TablegenError(*(Diagnostic(message, rule.where) for rule in dead))

    def validate(self) -> None:
        """Raise the mistakes in the function's text and, if it is finite, any gap or dead rule."""
        self._function.body()
        if self.declaration.flag("export") or "lookup" in self.declaration:
            self.require_table(self.where)
        if self.is_table():
            self.table()
        if self.is_exported():
            self.rows()
            self._check_numbers()
        if self._function.is_finite() and "rules" in self.declaration:
            self._check_rules_match()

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
        declaration = self.declaration
        arguments, results, _ = self._function.signature()
        for result in results:
            if result.name in self._function.arguments:
                raise error(f"'{result.name}' names both an argument and a result", result.where)
        for key in ("revision", "group"):
            if (
                key in declaration
                and (name := declaration.text(key)) not in self._function.arguments
            ):
                message = (
                    f"{self.name} has no argument '{name}'{suggest(name, self._function.arguments)}"
                )
                raise error(message, declaration[key].where)
        revision = declaration.text("revision") or None
        return m.Table(
            self.name,
            row_name=declaration.text("row", f"{self.name}Result"),
            fields=(*arguments, *results),
            source=self,
            arguments=len(arguments),
            lookup=declaration.text("lookup", self.name),
            scalar=isinstance(declaration["returns"], Scalar),
            identity=tuple(name for name in self._function.arguments if name != revision),
            revision=revision,
            group=declaration.text("group") or None,
            guard=declaration.text("guard", self.name),
            where=self.where,
            doc=declaration.doc,
        )

    def rows(self) -> Sequence[m.Row]:
        return self._rows()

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
        if "revision" not in self.declaration:
            return [()] * len(self.rows())
        position = self._function.arguments.index(self.declaration.text("revision"))
        return [(str(row[position]),) for row in self.rows()]
