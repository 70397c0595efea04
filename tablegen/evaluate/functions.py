"""Functions: their arguments, their rules, and calls to them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from operator import itemgetter
from typing import Any, NamedTuple

from tablegen import limits
from tablegen import model as m
from tablegen.diagnostics import (
    TablegenError,
    UnplacedError,
    error,
    gather_all,
    gather_each,
    with_notes,
)
from tablegen.evaluate.axes import Axes, Point, point_notes, read_lets
from tablegen.evaluate.evaluator import Definition, Evaluator
from tablegen.expressions import converters
from tablegen.expressions.scopes import Origins, TypedScope
from tablegen.expressions.terms import Given, Term
from tablegen.expressions.values import MOST_REMEMBERED, fingerprint
from tablegen.model.types import bare
from tablegen.source.nodes import MapNode, Node, Scalar

# A remembered call costs about as much time and memory as this many combinations.
_CALL_COST = 10


class _Distinct(converters.ListOf):
    """The values that an argument's `in` lists."""

    def _convert(self, value: Any) -> tuple[Any, ...]:
        values = self._budget.read(super()._convert(value))
        limits.check_hashes(values)
        return tuple(dict.fromkeys(values))


class Signature(NamedTuple):
    """The arguments and the fields of the result, as far as they have types, and its converter."""

    arguments: list[m.Field]
    results: list[m.Field]
    converter: converters.Converter


class _FunctionRule(NamedTuple):
    node: Node
    condition: Term | None
    value: Term


class _FunctionBody(NamedTuple):
    arguments: Sequence[converters.Converter]
    restricted: frozenset[int]
    axes: Axes
    rules: Sequence[_FunctionRule]


class FunctionDefinition(Definition):
    """A function. `functions` holds all of them, so that it can find those that it calls."""

    def __init__(
        self, name: Scalar, declaration: MapNode, evaluator: Evaluator, functions: "Functions"
    ) -> None:
        super().__init__("function", name, declaration, evaluator)
        self._functions = functions
        self._typed = isinstance(declaration.entries.get("args"), MapNode)
        if self._typed:
            self._names = list(declaration.map("args").keys.values())
        else:
            self._names = declaration.scalars("args")
        self.arguments = [argument.text for argument in self._names]
        lets = declaration.map("let").entries
        local = {local: local for local in (*self.arguments, *lets)}
        self.origins = Origins(local, lets=lets, function=self.name)
        self.written_rules = declaration.maps("rules") if "rules" in declaration else [declaration]
        self.signature = self.once(self._read_signature)
        self.body = self.once(self._read_body)
        self._matched: set[Node] = set()
        self._calls: dict[Point, tuple[Any, Point]] = {}

    def _fields(self, key: str) -> list[m.Field]:
        def read(entry: tuple[Scalar, MapNode]) -> m.Field:
            name, body = entry
            type_ = self.evaluator.types.read(body.scalar("type"))
            return m.Field(name.text, type_, name.where, body.doc)

        return gather_each(read, self.declaration.declarations(key))

    def _read_signature(self) -> Signature:
        arguments = self._fields("args") if self._typed else []
        returns = self.declaration.entries.get("returns")
        if isinstance(returns, Scalar):
            type_ = self.evaluator.types.read(returns)
            value = m.Field("value", bare(type_), returns.where)
            return Signature(arguments, [value], self.evaluator.types.converter(type_))
        if returns is None:
            return Signature(arguments, [], converters.ANYTHING)
        results = self._fields("returns")
        fields = {field.name: self.evaluator.types.converter(field.type) for field in results}
        return Signature(arguments, results, converters.Optional(converters.ResultFields(fields)))

    def is_finite(self) -> bool:
        arguments, results, _ = self.signature()
        domain = self.evaluator.types.domain
        return bool(arguments and results) and all(
            domain(a.type) or "in" in self.declaration.map("args").map(a.name) for a in arguments
        )

    def _read_body(self) -> _FunctionBody:
        declaration, budget = self.declaration, self.evaluator.budget
        for position, name in enumerate(self._names):
            if name.text in self.arguments[:position]:
                raise error(f"the argument '{name.text}' is repeated", name.where)
        typed, _, result = self.signature()
        checks = [self.evaluator.types.converter(argument.type) for argument in typed]
        scope = TypedScope(self.origins)
        terms = self.evaluator.terms(scope)
        axes: dict[str, Term] = {name.text: Given(name, lambda _: ()) for name in self._names}
        restricted = set()
        for position, argument in enumerate(typed):
            body = declaration.map("args").map(argument.name)
            if "in" in body:
                restricted.add(position)
                listed = _Distinct(checks[position], budget)
                own = self.evaluator.terms(scope.without(argument.name))
                axes[argument.name] = own.term(body["in"], listed, argument.name)
            elif values := self.evaluator.types.domain(argument.type):
                axes[argument.name] = _every(body, values)

        def read_rule(rule: MapNode) -> _FunctionRule:
            condition = None if rule is declaration else terms.condition(rule)
            return _FunctionRule(rule, condition, terms.term(rule["value"], result, self.name))

        lets, filters, rules = gather_all(
            lambda: read_lets(declaration, self.arguments, terms),
            lambda: terms.conditions(declaration, "filter"),
            lambda: gather_each(read_rule, self.written_rules),
        )
        for rule, following in pairwise(rules):
            if rule.condition is None:
                message = "this rule can never match: the one before it has no 'when'"
                raise error(message, following.node.where)
        parts = [*axes.values(), *lets.values(), *filters]
        parts += [term for rule in rules for term in (rule.condition, rule.value) if term]
        # Reading the bodies of the functions that it calls finds any recursion.
        for called in sorted({name for part in parts for name in part.calls}):
            if called in self._functions and self._functions[called].exists():
                self._functions[called].body()
        grid = Axes(f"calling {self.name}", axes, lets, filters, budget)
        return _FunctionBody(checks, frozenset(restricted), grid, rules)

    def as_value(self) -> Callable[..., Any]:
        """Return what its name stands for in an expression."""
        self.require()
        return self._call

    def _call(self, *given: Any) -> Any:
        """Return the result for some arguments, remembering it."""
        known = self._calls.get(key := fingerprint(given))
        if known is None:
            if len(self._calls) > MOST_REMEMBERED:
                self._calls.clear()
            known = self._calls[key] = (self._evaluate(given), given)
        return known[0]

    def _evaluate(self, given: Point) -> Any:
        body = self.body()
        self.evaluator.budget.spend(_CALL_COST)
        point = list(given)
        for value in given:
            if type(value) is tuple and value and isinstance(value[0], tuple):
                self.evaluator.budget.check_size(value)
        for position, converter in enumerate(body.arguments):
            try:
                point[position] = converter.check(point[position])
            except UnplacedError as mistake:
                name = self.arguments[position]
                raise mistake.labelled(f"argument '{name}' of {self.name}") from None
        return self._result(body, tuple(point), admitted=False)

    def _result(self, body: _FunctionBody, point: Point, admitted: bool) -> Any:
        env = body.axes.environment(point)
        if admitted:
            self.evaluator.budget.allow(limits.WORK_OF_A_RECORD)
        try:
            if not admitted and not body.axes.admits(env, body.restricted):
                return None
            for rule in body.rules:
                if rule.condition is None or rule.condition.at(env):
                    self._matched.add(rule.node)
                    return rule.value.at(env)
            raise error(f"no rule of {self.name} matches", self.where)
        except TablegenError as failure:
            notes = point_notes(body.axes.doing, self.arguments, point)[:1]
            raise with_notes(failure, notes) from None

    def results(self, wanted: Mapping[str, Collection[Any]]) -> tuple[list[Point], list[Any]]:
        """Return the wanted arguments of a finite function, and the result of each."""
        body = self.body()
        points = body.axes.points(wanted)
        if "value" in self.declaration and body.axes.lets:
            # It fails where a `let` makes no sense, and cannot say at which point it went wrong.
            with suppress(TablegenError):
                return points, self._by_column(body, points)
        return points, [self._result(body, point, admitted=True) for point in points]

    def _by_column(self, body: _FunctionBody, points: Sequence[Point]) -> list[Any]:
        """Work out each `let`, and the value, once for each distinct set of what it mentions."""

        @cache
        def column(key: str) -> list[Any]:
            if key in body.axes.lets:
                return evaluate(body.axes.lets[key])
            return list(map(itemgetter(self.arguments.index(key)), points))

        def evaluate(term: Term) -> list[Any]:
            inputs = {key: column(key) for key in term.keys}
            ids: list[Iterable[Any]] = [map(id, cells) for cells in inputs.values()]
            marks = list(ids[0] if len(ids) == 1 else zip(*ids, strict=True)) or [()] * len(points)
            found = {}
            for mark, row in dict(zip(marks, range(len(points)), strict=True)).items():
                self.evaluator.budget.allow(limits.WORK_OF_A_RECORD)
                found[mark] = term.at({key: cells[row] for key, cells in inputs.items()})
            return list(map(found.__getitem__, marks))

        return evaluate(body.rules[0].value)

    def unmatched_rules(self) -> list[Node]:
        """Return the rules that have matched no arguments so far."""
        return [rule.node for rule in self.body().rules if rule.node not in self._matched]


def _every(node: Node, values: Callable[[], Sequence[Any]]) -> Term:
    return Given(node, lambda _: values())


Functions = Mapping[str, FunctionDefinition]


def read_functions(document: MapNode, evaluator: Evaluator) -> Functions:
    functions: dict[str, FunctionDefinition] = {}
    for name, body in document.declarations("functions"):
        functions[name.text] = FunctionDefinition(name, body, evaluator, functions)
    return functions
