"""The points of dependent axes, which expansions, checks and function tables all run over."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from tablegen import limits
from tablegen.diagnostics import (
    Span,
    TablegenError,
    UnplacedError,
    error,
    gather_all,
    gather_each,
    with_notes,
)
from tablegen.evaluate.evaluator import Evaluator
from tablegen.expressions.budget import Budget
from tablegen.expressions.converters import ANYTHING, ListOf
from tablegen.expressions.scopes import Origins, TypedScope
from tablegen.expressions.terms import Term, TermCompiler
from tablegen.expressions.values import MOST_REMEMBERED, Record, fingerprint, show
from tablegen.source.nodes import MapNode

Point = tuple[Any, ...]
_SHORT_AXIS = 32


class PointEnvironment(dict[str, Any]):
    """The values of the axes at one point. A `let` is worked out when it is first read."""

    __slots__ = ("lets",)
    lets: Mapping[str, Term]

    def __missing__(self, name: str) -> Any:
        value = self[name] = self.lets[name].at(self)
        return value


def point_notes(doing: str, names: Iterable[str], point: Iterable[Any]) -> list[str]:
    """Return notes that say what was being done at which point, and where its records are."""
    values = dict(zip(names, point, strict=False))
    settings = ", ".join(f"{name}={show(value)}" for name, value in values.items())
    records = dict.fromkeys(value for value in values.values() if isinstance(value, Record))
    # One that is expanded leads on to those that somebody wrote.
    places = [note for r in records for note in (f"{r} is defined at {r.where}", *r.origins())]
    return [f"{doing} with {settings}" if values else doing, *places[:3]]


def check_let_names(section: MapNode, names: Collection[str]) -> None:
    """Refuse a `let` that would hide one of `names`."""
    for name in filter(names.__contains__, section.keys):
        raise error(f"'{name}' is already an axis or an argument", section.keys[name].where)


def read_lets(declaration: MapNode, names: Collection[str], terms: TermCompiler) -> dict[str, Term]:
    """Return the terms of the `let`s of `declaration`, which may not hide one of `names`."""
    check_let_names(section := declaration.map("let"), names)
    return dict(gather_each(lambda n: (n, terms.term(section[n], ANYTHING, n)), section.keys))


def in_order_of_need(
    needs: Mapping[str, Iterable[str]], where: Callable[[str], Span | None]
) -> list[str]:
    """Return some names, each after those of them that it needs. `where` places a cycle."""
    done: dict[str, None] = {}

    def visit(name: str, path: tuple[str, ...]) -> None:
        if name in path:
            cycle = " -> ".join([*path[path.index(name) :], name])
            raise error(f"'{name}' depends on itself: {cycle}", where(name))
        if name in needs and name not in done:
            for other in needs[name]:
                visit(other, (*path, name))
            done[name] = None

    for name in needs:
        visit(name, ())
    return list(done)


class Axes:
    """Named lists, each of which may depend on those before it, and conditions on their points.

    Attributes:
        tests: The conditions to test once so many axes have their values.
        needed: For each axis, the earlier ones on which the rest of a point depends.
    """

    def __init__(
        self,
        doing: str,
        axes: Mapping[str, Term],
        lets: Mapping[str, Term],
        conditions: Sequence[Term],
        budget: Budget,
    ) -> None:
        self.doing, self.names, self.lets = doing, tuple(axes), lets
        self.terms, self.budget = list(axes.values()), budget
        self._fixed: dict[int, Sequence[Any]] = {}
        self._sets: dict[int, tuple[Sequence[Any], frozenset[Any]]] = {}
        self._reads = {name: frozenset([position]) for position, name in enumerate(self.names)}
        needs = {name: let.keys for name, let in lets.items()}
        for name in in_order_of_need(needs, lambda name: lets[name].node.where):
            self._reads[name] = self._read_by(lets[name])
        for position, (name, axis) in enumerate(axes.items()):
            if (last := max(self._read_by(axis), default=-1)) >= position:
                message = f"'{name}' can use only earlier axes, and needs '{self.names[last]}'"
                raise error(message, axis.node.where)
        # A condition is tested as soon as it can be, but never before one written above it.
        self.tests: list[list[Term]] = [[] for _ in range(len(axes) + 1)]
        depth = 0
        for condition in conditions:
            depth = max(depth, max(self._read_by(condition), default=-1) + 1)
            self.tests[depth].append(condition)
        self.needed: list[list[int]] = []
        later: set[int] = set()
        for depth in reversed(range(len(axes))):
            later.update(*map(self._read_by, [self.terms[depth], *self.tests[depth + 1]]))
            self.needed.insert(0, sorted(position for position in later if position < depth))

    def _read_by(self, term: Term) -> frozenset[int]:
        """Return the positions of the axes that `term` reads, through `let`s too."""
        return frozenset().union(*(self._reads[key] for key in term.keys))

    def environment(self, point: Point) -> PointEnvironment:
        """Return the environment in which the first axes have the values of `point`."""
        env = PointEnvironment(zip(self.names, point, strict=False))
        env.lets = self.lets
        return env

    def values(self, depth: int, env: PointEnvironment) -> Sequence[Any]:
        """Return the values of one axis. The budget pays once for those that never change."""
        if depth in self._fixed:
            return self._fixed[depth]
        values: Sequence[Any] = self.terms[depth].at(env)
        return values if self.terms[depth].keys else self._fixed.setdefault(depth, values)

    def _offers(self, depth: int, env: PointEnvironment) -> bool:
        """Say whether an argument is among its values, which have its type."""
        value, values = env[self.names[depth]], self.values(depth, env)
        if isinstance(value, tuple | dict):
            return self.budget.read(value) in self.budget.read(values)
        if len(values) < _SHORT_AXIS:
            return value in values
        if self._sets.get(depth, (None,))[0] is not values:
            self._sets[depth] = values, frozenset(self.budget.read(values))
        return value in self._sets[depth][1]

    def admits(self, env: PointEnvironment, restricted: Collection[int]) -> bool:
        """Say whether a full point is one of ours. Only the `restricted` axes are looked at."""
        for depth, tests in enumerate(self.tests):
            last = depth - 1
            if last in restricted and not self._offers(last, env):
                return False
            for test in tests:
                if not test.at(env):
                    return False
        return True

    def points(self, wanted: Mapping[str, Collection[Any]] | None = None) -> list[Point]:
        """Return the points, in order. `wanted` narrows some axes."""
        walk = _Walk(self, wanted or {})
        try:
            return walk.run()
        except TablegenError as failure:
            raise with_notes(failure, point_notes(self.doing, self.names, walk.point)) from None


class _Walk:
    """One run over the points. `point` is where it is, for the notes of an error."""

    def __init__(self, axes: Axes, wanted: Mapping[str, Collection[Any]]) -> None:
        self._axes, self._wanted = axes, wanted
        self._found: list[Point] = []
        # The slice of `_found` under each prefix, and the prefix, which keeps its key's ids alive.
        self._walked: dict[tuple[int, Point], tuple[slice, Point]] = {}
        self.point: Point = ()

    def run(self) -> list[Point]:
        axes = self._axes
        env = axes.environment(())
        if not all(test.at(env) for test in axes.tests[0]):
            return []
        if not axes.terms:
            return [()]
        if not any(axes.tests[1:-1]) and not any(axis.keys for axis in axes.terms):
            # All will be tried, so too many can be refused at once.
            total = math.prod(len(self._values(depth, env)) for depth in range(len(axes.terms)))
            if total > limits.COMBINATIONS:
                axes.budget.spend(total)
        self._complete((), env)
        return self._found

    def _values(self, depth: int, env: PointEnvironment) -> Sequence[Any]:
        values = self._axes.values(depth, env)
        wanted = self._wanted.get(self._axes.names[depth])
        return values if wanted is None else [value for value in values if value in wanted]

    def _complete(self, prefix: Point, env: PointEnvironment) -> None:
        """Find the points that start with `prefix`, from an earlier one's if they end alike."""
        depth, found = len(prefix), self._found
        needed, start = self._axes.needed[depth], len(found)
        key = (depth, fingerprint(map(prefix.__getitem__, needed)) if needed else ())
        if key in self._walked:
            found += [prefix + point[depth:] for point in found[self._walked[key][0]]]
            self._axes.budget.spend(len(found) - start)
        else:
            self._descend(prefix, env)
            if len(needed) < depth and len(self._walked) < MOST_REMEMBERED:
                self._walked[key] = (slice(start, len(found)), prefix)
        if len(found) > limits.ROWS:
            raise UnplacedError(f"more than {limits.ROWS:,} rows")

    def _descend(self, prefix: Point, env: PointEnvironment) -> None:
        axes, depth = self._axes, len(prefix)
        name, tests = axes.names[depth], axes.tests[depth + 1]
        values = self._values(depth, env)
        axes.budget.spend(len(values))
        if tests:
            axes.budget.allow(limits.WORK_OF_A_POINT * len(values))
        is_last = depth + 1 == len(axes.terms)
        for value in values:
            self.point = point = (*prefix, value)
            if axes.lets:
                env = axes.environment(point)
            env[name] = value
            for test in tests:
                if not test.at(env):
                    break
            else:
                if is_last:
                    self._found.append(point)
                else:
                    self._complete(point, env)


def local_scope(declaration: MapNode, of: str = "") -> TypedScope:
    """Return the scope of the axes and the `let`s of a check, or of an expansion `of` a class."""
    axes, lets = declaration.map("for").entries, declaration.map("let").entries
    names = {name: name for name in (*axes, *lets)}
    return TypedScope(Origins(names, axes=axes, lets=lets, of=of))


def read_axes(doing: str, declaration: MapNode, evaluator: Evaluator) -> Axes:
    """Return the axes of an expansion or a check."""
    scope, section = local_scope(declaration), declaration.map("for")
    terms, any_list = evaluator.terms(scope), ListOf(ANYTHING, evaluator.budget)

    def read_axis(name: str) -> tuple[str, Term]:
        # An axis may be named after the class or the constant that it runs over.
        return name, evaluator.terms(scope.without(name)).term(section[name], any_list, name)

    axes, lets, conditions = gather_all(
        lambda: dict(gather_each(read_axis, section.keys)),
        lambda: read_lets(declaration, section.keys, terms),
        lambda: terms.conditions(declaration),
    )
    return Axes(doing, axes, lets, conditions, evaluator.budget)
