"""Functions: their arguments, their rules, and calls to them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from tablegen import model as m
from tablegen.errors import TablegenError, error, with_notes
from tablegen.evaluate import converters
from tablegen.evaluate.axes import Axes, Point, Steps, point_notes, read_lets, steps_at
from tablegen.evaluate.terms import Environment, Term, Terms, each_of
from tablegen.evaluate.types import converter_of, read_type
from tablegen.evaluate.values import MOST_REMEMBERED, Problem, fingerprint
from tablegen.evaluate.work import Settled
from tablegen.model.types import bare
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


class Signature(NamedTuple):
    """The arguments and the fields of the result, as far as they have types, and its converter."""

    arguments: list[m.Field]
    results: list[m.Field]
    converter: converters.Converter


class _Rule(NamedTuple):
    node: Node
    condition: Term | None
    value: Term


class _Body(NamedTuple):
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
        self.signature = once(self._read_signature)
        self.body = once(self._read_body)
        self._matched: set[Node] = set()
        self._calls: dict[Point, tuple[Any, Point]] = {}

    def _fields(self, key: str) -> list[m.Field]:
        def read(entry: tuple[Scalar, MapNode]) -> m.Field:
            name, body = entry
            type_ = read_type(body.scalar("type"), self._namespace)
            return m.Field(name.text, type_, name.where, body.doc)

        return each_of(read, self.declaration.declarations(key))

    def _read_signature(self) -> Signature:
        arguments = self._fields("args") if self._typed else []
        returns = self.declaration.entries.get("returns")
        if isinstance(returns, Scalar):
            type_ = read_type(returns, self._namespace)
            value = m.Field("value", bare(type_), returns.where)
            return Signature(arguments, [value], converter_of(type_, self._namespace))
        if returns is None:
            return Signature(arguments, [], converters.ANYTHING)
        results = self._fields("returns")
        fields = {field.name: converter_of(field.type, self._namespace) for field in results}
        named = converters.Optional(converters.Fields(fields))
        return Signature(arguments, results, converters.Remembered(named))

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
        arguments, results, _ = self.signature()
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
        typed, _, result = self.signature()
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
                own = Terms(self._namespace, {n: n for n in local if n != argument.name})
                axes[argument.name] = own.term(body["in"], listed, argument.name)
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
        called = {name for part in parts for name in part.calls}
        for name in sorted(called):
            if self._namespace.exists(name):
                self._namespace.functions[name].body()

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
        body = self.body()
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

    def results(self, wanted: Mapping[str, Collection[Any]]) -> tuple[list[Point], list[Any]]:
        """Return the wanted arguments of a finite function, and the result of each."""
        body = self.body()
        points = body.axes.points(wanted)
        if "value" in self.declaration and body.axes.lets:
            # It fails where a `let` makes no sense, and cannot say at which point it went wrong.
            with suppress(TablegenError):
                return points, self._by_column(body, points)
        results = [self._result(body, point, admitted=True) for point in points]
        for point, result in zip(points[:MOST_REMEMBERED], results, strict=False):
            self._calls[tuple(map(id, point))] = (result, point)
        return points, results

    def _by_column(self, body: _Body, points: Sequence[Point]) -> list[Any]:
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
            found = {
                mark: term.at({key: cells[row] for key, cells in inputs.items()})
                for mark, row in dict(zip(marks, range(len(points)), strict=True)).items()
            }
            return list(map(found.__getitem__, marks))

        return evaluate(body.rules[0].value)

    def unmatched_rules(self) -> list[Node]:
        """Return the rules that have matched no arguments so far."""
        return [rule.node for rule in self.body().rules if rule.node not in self._matched]
