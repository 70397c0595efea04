"""Functions: called from expressions and, where their arguments are finite, tabulated."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress, pairwise
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from tablegen import model as m
from tablegen.errors import Mistakes, TablegenError, error, suggest, with_notes
from tablegen.evaluate import converters
from tablegen.evaluate.axes import Axes, Point, Steps, point_notes, read_lets, steps_at
from tablegen.evaluate.terms import Environment, Term, Terms, each_of
from tablegen.evaluate.types import converter_of, read_type
from tablegen.evaluate.values import MOST_REMEMBERED, Problem, fingerprint, map_distinct, plain
from tablegen.evaluate.work import Settled
from tablegen.model.tables import matching
from tablegen.syntax.nodes import MapNode, Node, Scalar

if TYPE_CHECKING:
    from tablegen.evaluate.namespace import Namespace

_FINITE_BITS = 12
# A remembered call costs about as much time and memory as this many combinations.
_CALL_COST = 10


class _Domain(Term):
    """Every value of an argument's type."""

    def __init__(self, node: Node, values: Callable[[], Sequence[Any]]) -> None:
        super().__init__(node, converters.ANYTHING, "")
        self._values = values

    def at(self, environment: Environment) -> Any:
        return self._values()


class _Distinct(converters.ListOf):
    """The values that an argument's `in` lists."""

    def one(self, value: Any) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(super().one(value)))


@dataclass(frozen=True, slots=True)
class _Rule:
    node: Node
    condition: Term | None
    value: Term


@dataclass(frozen=True, slots=True)
class _Body:
    checks: Sequence[converters.Converter]
    restricted: frozenset[int]
    axes: Axes
    rules: Sequence[_Rule]


class FunctionDefinition:
    """A function. Each attribute that is called is worked out once."""

    def __init__(self, name: Scalar, declaration: MapNode, namespace: Namespace) -> None:
        self.name, self.where, self.declaration = name.text, name.where, declaration
        self._namespace = namespace
        self._typed = isinstance(declaration.entries.get("args"), MapNode)
        self._names = (
            list(declaration.map("args").keys.values())
            if self._typed
            else declaration.scalars("args")
        )
        self.arguments = [argument.text for argument in self._names]
        once = partial(namespace.work.once, f"the function {self.name}", self.where)
        self._signature = once(self._read_signature)
        self._body = once(self._read_body)
        self._rows = once(self._all_rows)
        self.table = once(self._table)
        self._matched: set[Node] = set()
        self._calls: dict[Point, tuple[Any, Point]] = {}

    def _fields(self, key: str) -> list[m.Field]:
        def read(entry: tuple[Scalar, MapNode]) -> m.Field:
            name, body = entry
            type_ = read_type(body.scalar("type"), self._namespace)
            return m.Field(name.text, type_, name.where, body.doc)

        return each_of(read, self.declaration.declarations(key))

    def _read_signature(self) -> tuple[list[m.Field], list[m.Field], converters.Converter]:
        """Return the typed arguments, the fields of the result, and the result's converter."""
        arguments = self._fields("args") if self._typed else []
        returns = self.declaration.entries.get("returns")
        if isinstance(returns, Scalar):
            type_ = read_type(returns, self._namespace)
            present = type_.item if isinstance(type_, m.OptionalType) else type_
            value = m.Field("value", present, returns.where)
            return arguments, [value], converter_of(type_, self._namespace)
        if returns is None:
            return arguments, [], converters.ANYTHING
        results = self._fields("returns")
        fields = {field.name: converter_of(field.type, self._namespace) for field in results}
        return (
            arguments,
            results,
            converters.Remembered(converters.Optional(converters.Fields(fields))),
        )

    def _values_of(self, type_: m.Type) -> Callable[[], Sequence[Any]] | None:
        match type_:
            case m.BoolType():
                return lambda: (False, True)
            case m.IntType(width, is_bits=True) if width <= _FINITE_BITS:
                return lambda: range(1 << width)
            case m.EnumType(enum):
                return self._namespace.enums[enum].members
            case m.RefType(of):
                return self._namespace.classes[of].records
            case m.OptionalType(item) if values := self._values_of(item):
                return lambda: (None, *values())
        return None

    def is_finite(self) -> bool:
        arguments, results, _ = self._signature()
        listed = self.declaration.map("args") if self._typed else None
        return bool(listed and arguments and results) and all(
            self._values_of(argument.type) or (listed and "in" in listed.map(argument.name))
            for argument in arguments
        )

    def _read_body(self) -> _Body:
        declaration, work = self.declaration, self._namespace.work
        for position, name in enumerate(self._names):
            if name.text in self.arguments[:position]:
                raise error(f"the argument '{name.text}' is repeated", name.where)
        typed, _, result = self._signature()
        checks = [converter_of(argument.type, self._namespace) for argument in typed]
        local = [*self.arguments, *declaration.map("let").keys]
        terms = Terms(self._namespace, {name: name for name in local})
        axes: dict[str, Term] = {name.text: _Domain(name, tuple) for name in self._names}
        restricted = set()
        for position, argument in enumerate(typed):
            body = declaration.map("args").map(argument.name)
            if "in" in body:
                restricted.add(position)
                listed = converters.Remembered(_Distinct(checks[position], work))
                axes[argument.name] = terms.term(body["in"], listed, argument.name)
            elif values := self._values_of(argument.type):
                axes[argument.name] = _Domain(body, values)

        def read_rule(rule: MapNode) -> _Rule:
            condition = None if rule is declaration else terms.condition(rule)
            return _Rule(rule, condition, terms.term(rule["value"], result, self.name))

        written = declaration.maps("rules") if "rules" in declaration else [declaration]
        lets, filters, rules = each_of(
            lambda read: read(),
            [
                lambda: read_lets(declaration, self.arguments, terms),
                lambda: terms.conditions(declaration, "filter"),
                lambda: each_of(read_rule, written),
            ],
        )
        for rule, following in pairwise(rules):
            if rule.condition is None:
                message = "this rule can never match: the one before it has no 'when'"
                raise error(message, following.node.where)
        parts = [*axes.values(), *lets.values(), *filters]
        parts += [term for rule in rules for term in (rule.condition, rule.value) if term]
        self._refuse_recursion(parts)
        grid = Axes(f"calling {self.name}", axes, lets, filters, work)
        return _Body(checks, frozenset(restricted), grid, rules)

    def _refuse_recursion(self, parts: Sequence[Term]) -> None:
        """Read the bodies of the functions that this one calls, which finds any cycle."""
        called = {name[:-2] for part in parts for name in part.globals if name.endswith("()")}
        for name in sorted(called):
            if self._namespace.exists(name):
                self._namespace.functions[name]._body()

    def call(self, *given: Any) -> Any:
        """Return the result for some arguments, remembering it."""
        # Where all are records, members, bools or null, their ids are their fingerprint.
        known = self._calls.get(tuple(map(id, given))) or self._calls.get(key := fingerprint(given))
        if known is None:
            if len(self._calls) > MOST_REMEMBERED:
                self._calls.clear()
            known = self._calls[key] = (self._call(given), given)
        return known[0]

    def _call(self, given: Point) -> Any:
        body = self._body()
        self._namespace.work.spend(_CALL_COST)
        point = list(given)
        for position, check in enumerate(body.checks):
            try:
                point[position] = check.one(point[position])
            except Problem as problem:
                name = self.arguments[position]
                raise Problem(f"argument '{name}' of {self.name}: {problem.args[0]}") from None
        return self._result(body, tuple(point), admitted=False)

    def _result(self, body: _Body, point: Point, admitted: bool) -> Any:
        steps: Steps = steps_at(self.arguments, point, body.axes.lets)
        try:
            if not admitted and not body.axes.admits(steps, body.restricted):
                return None
            for rule in body.rules:
                if rule.condition is None or rule.condition.at(steps):
                    self._matched.add(rule.node)
                    return rule.value.at(steps)
            raise error(f"no rule of {self.name} matches", self.where)
        except Settled:
            raise
        except TablegenError as failure:
            notes = point_notes(body.axes.doing, self.arguments, point)[:1]
            raise with_notes(failure, notes) from None

    def _tabulate(self, wanted: Mapping[str, Collection[m.Value]]) -> list[m.Row]:
        body = self._body()
        points = body.axes.points(wanted)
        results = [self._result(body, point, admitted=True) for point in points]
        hits = [result is not None for result in results]
        points, results = list(compress(points, hits)), list(compress(results, hits))
        columns = [list(map(itemgetter(n), points)) for n in range(len(self.arguments))]
        if isinstance(self.declaration["returns"], Scalar):
            columns.append(results)
        else:
            columns += [list(map(itemgetter(f.name), results)) for f in self._signature()[1]]
        return list(zip(*(map_distinct(plain, column) for column in columns), strict=True))

    def _check_numbers(self, rows: Sequence[m.Row]) -> None:
        """Refuse results that differ between members which the outputs cannot tell apart."""
        numbers: list[Mapping[Any, int]]
        numbers = [self._namespace.shared_numbers(field.type) for field in self._signature()[0]]
        first: dict[m.Row, m.Row] = {}
        count = len(numbers)
        for row in rows if any(numbers) else ():
            key = tuple(known.get(cell, cell) for known, cell in zip(numbers, row, strict=False))
            if (other := first.setdefault(key, row))[count:] != row[count:]:
                calls = (f"{self.name}({', '.join(map(str, r[:count]))})" for r in (other, row))
                message = f"{' and '.join(calls)} differ, but their arguments have the same numbers"
                raise error(message, self.where)

    def _all_rows(self) -> Sequence[m.Row]:
        rows = self._tabulate({})
        mistakes = Mistakes()
        lets = self._body().axes.lets
        for rule in self._body().rules:
            matched = rule.node in self._matched or rule.node is self.declaration
            if rule.condition and self._mentions_parameter(rule.condition, lets):
                if matched:
                    break  # Under another setting it may leave more for the rules after it.
            elif not matched:
                mistakes.add(f"this rule of {self.name} never matches", rule.node.where)
        mistakes.raise_any()
        return tuple(rows)

    def _mentions_parameter(self, term: Term, lets: Mapping[str, Term]) -> bool:
        return not term.globals.isdisjoint(self._namespace.parameters) or any(
            self._mentions_parameter(lets[key], lets) for key in term.keys if key in lets
        )

    def validate(self) -> None:
        """Raise the mistakes in its text and, if it is finite, any gap or dead rule."""
        self._body()
        if self.is_finite() and ("rules" in self.declaration or self.is_exported()):
            self._rows()
        if self.is_table():
            self.table()
        if self.is_exported():
            self._check_numbers(self.rows())

    def is_table(self) -> bool:
        return not self.declaration.flag("internal") and self.is_finite()

    def is_exported(self) -> bool:
        return self.is_table() and self.declaration.flag("export", True)

    def revision_field(self) -> m.Field | None:
        table = self.table()
        return next((field for field in table.fields if field.name == table.revision), None)

    def _table(self) -> m.Table:
        declaration = self.declaration
        arguments, results, _ = self._signature()
        for result in results:
            if result.name in self.arguments:
                raise error(f"'{result.name}' names both an argument and a result", result.where)
        for key in ("revision", "group"):
            if key in declaration and (name := declaration.text(key)) not in self.arguments:
                message = f"{self.name} has no argument '{name}'{suggest(name, self.arguments)}"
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
            identity=tuple(name for name in self.arguments if name != revision),
            revision=revision,
            group=declaration.text("group") or None,
            guard=declaration.text("guard", self.name),
            where=self.where,
            doc=declaration.doc,
        )

    def rows(self) -> Sequence[m.Row]:
        return self._rows()

    def select(self, wanted: Mapping[str, Collection[m.Value]]) -> Sequence[m.Row]:
        narrowed = {name: set(wanted[name]) for name in self.arguments if name in wanted}
        if not narrowed:
            return matching(self.rows(), self.table().columns, wanted)
        what = f"the function {self.name}"
        rows = self._namespace.work.once(what, self.where, partial(self._tabulate, narrowed))()
        rest = {name: values for name, values in wanted.items() if name not in narrowed}
        return matching(rows, self.table().columns, rest)

    def records(self) -> Sequence[str]:
        return ()

    def revisions(self) -> Sequence[tuple[str, ...]]:
        if "revision" not in self.declaration:
            return [()] * len(self.rows())
        position = self.arguments.index(self.declaration.text("revision"))
        return [(str(row[position]),) for row in self.rows()]
