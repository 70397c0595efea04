"""The points of dependent axes, which expansions, checks and function tables all run over."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tablegen import limits
from tablegen.errors import TablegenError, error, with_notes
from tablegen.evaluate.converters import ANYTHING, ListOf
from tablegen.evaluate.terms import Term, Terms, each_of
from tablegen.evaluate.values import MOST_REMEMBERED, Problem, Record, fingerprint, show
from tablegen.evaluate.work import Settled, Work
from tablegen.syntax.nodes import MapNode

if TYPE_CHECKING:
    from tablegen.evaluate.namespace import Namespace

Point = tuple[Any, ...]


class Steps(dict[str, Any]):
    """The values at one point. A `let` is worked out when it is first read."""

    __slots__ = ("lets",)
    lets: Mapping[str, Term]

    def __missing__(self, name: str) -> Any:
        value = self[name] = self.lets[name].at(self)
        return value


def steps_at(names: Iterable[str], point: Point, lets: Mapping[str, Term]) -> Steps:
    """Return the environment in which the first of `names` have the values of `point`."""
    steps = Steps(zip(names, point, strict=False))
    steps.lets = lets
    return steps


def point_notes(doing: str, names: Iterable[str], point: Iterable[Any]) -> list[str]:
    """Return notes that say what was being done at which point, and where its records are."""
    values = dict(zip(names, point, strict=False))
    settings = ", ".join(f"{name}={show(value)}" for name, value in values.items())
    records = dict.fromkeys(value for value in values.values() if isinstance(value, Record))
    places = [f"{record} is defined at {record.where}" for record in records]
    return [f"{doing} with {settings}" if values else doing, *places[:3]]


def read_lets(declaration: MapNode, names: Collection[str], terms: Terms) -> dict[str, Term]:
    """Return the terms of the `let`s of `declaration`, which may not hide one of `names`."""
    section = declaration.map("let")

    def read(name: str) -> tuple[str, Term]:
        if name in names:
            raise error(f"'{name}' is already an axis or an argument", section.keys[name].where)
        return name, terms.term(section[name], ANYTHING, name)

    return dict(each_of(read, section.keys))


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
        work: Work,
    ) -> None:
        self.doing, self.names, self.lets = doing, tuple(axes), lets
        self.terms, self.work = list(axes.values()), work
        self._reads = {name: frozenset([position]) for position, name in enumerate(self.names)}
        for name in lets:
            self._settle(name, ())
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

    def _settle(self, name: str, path: tuple[str, ...]) -> None:
        if name in path:
            cycle = " -> ".join([*path[path.index(name) :], name])
            raise error(f"'{name}' depends on itself: {cycle}", self.lets[name].node.where)
        if name not in self._reads:
            for key in self.lets[name].keys:
                self._settle(key, (*path, name))
            self._reads[name] = self._read_by(self.lets[name])

    def admits(self, steps: Steps, restricted: Collection[int]) -> bool:
        """Say whether a full point is one of ours. Only the `restricted` axes are looked at."""
        for depth, tests in enumerate(self.tests):
            last = depth - 1
            if last in restricted and steps[self.names[last]] not in self.terms[last].at(steps):
                return False
            for test in tests:
                if not test.at(steps):
                    return False
        return True

    def points(self, wanted: Mapping[str, Collection[Any]] | None = None) -> list[Point]:
        """Return the points, in order. `wanted` narrows some axes."""
        walk = _Walk(self, wanted or {})
        try:
            return walk.run()
        except Settled:
            raise
        except TablegenError as failure:
            raise with_notes(failure, point_notes(self.doing, self.names, walk.point)) from None


class _Walk:
    """One run over the points. `point` is where it is, for the notes of an error."""

    def __init__(self, axes: Axes, wanted: Mapping[str, Collection[Any]]) -> None:
        self._axes, self._wanted = axes, wanted
        self._fixed: dict[int, Sequence[Any]] = {}
        self._found: list[Point] = []
        self._walked: dict[tuple[int, Point], tuple[slice, Point]] = {}
        self.point: Point = ()

    def run(self) -> list[Point]:
        axes = self._axes
        steps = steps_at((), (), axes.lets)
        if not all(test.at(steps) for test in axes.tests[0]):
            return []
        if not axes.terms:
            return [()]
        if not any(axes.tests[1:-1]) and not any(axis.keys for axis in axes.terms):
            # All will be tried, so too many can be refused at once.
            total = math.prod(len(self._values(depth, steps)) for depth in range(len(axes.terms)))
            if total > limits.COMBINATIONS:
                axes.work.spend(total)
        self._complete((), steps)
        return self._found

    def _values(self, depth: int, steps: Steps) -> Sequence[Any]:
        if depth in self._fixed:
            return self._fixed[depth]
        values: Sequence[Any] = self._axes.terms[depth].at(steps)
        if (wanted := self._wanted.get(self._axes.names[depth])) is not None:
            values = [value for value in values if value in wanted]
        if not self._axes.terms[depth].keys:
            self._fixed[depth] = values
        return values

    def _complete(self, prefix: Point, steps: Steps) -> None:
        """Find the points that start with `prefix`, from an earlier one's if they end alike."""
        depth, found = len(prefix), self._found
        needed, start = self._axes.needed[depth], len(found)
        key = (depth, fingerprint(map(prefix.__getitem__, needed)) if needed else ())
        if key in self._walked:
            found += [prefix + point[depth:] for point in found[self._walked[key][0]]]
            self._axes.work.spend(len(found) - start)
        else:
            self._descend(prefix, steps)
            if len(needed) < depth and len(self._walked) < MOST_REMEMBERED:
                self._walked[key] = (slice(start, len(found)), prefix)
        if len(found) > limits.ROWS:
            raise Problem(f"more than {limits.ROWS:,} rows")

    def _descend(self, prefix: Point, steps: Steps) -> None:
        axes, depth = self._axes, len(prefix)
        name, tests = axes.names[depth], axes.tests[depth + 1]
        values = self._values(depth, steps)
        axes.work.spend(len(values))
        is_last = depth + 1 == len(axes.terms)
        if is_last and not tests:
            self._found += [(*prefix, value) for value in values]
            return
        for value in values:
            self.point = point = (*prefix, value)
            if axes.lets:
                steps = steps_at(axes.names, point, axes.lets)
            steps[name] = value
            for test in tests:
                if not test.at(steps):
                    break
            else:
                if is_last:
                    self._found.append(point)
                else:
                    self._complete(point, steps)


def local_scope(declaration: MapNode) -> dict[str, str]:
    """Return the scope of the axes and the `let`s of an expansion or a check."""
    return {name: name for key in ("for", "let") for name in declaration.map(key).keys}


def read_axes(doing: str, declaration: MapNode, namespace: Namespace) -> Axes:
    """Return the axes of an expansion or a check."""
    scope, section = local_scope(declaration), declaration.map("for")
    terms, any_list = Terms(namespace, scope), ListOf(ANYTHING, namespace.work)

    def read_axis(name: str) -> tuple[str, Term]:
        # An axis may be named after the class or the constant that it runs over.
        own = Terms(namespace, {other: other for other in scope if other != name})
        return name, own.term(section[name], any_list, name)

    axes, lets, conditions = each_of(
        lambda read: read(),
        [
            lambda: dict(each_of(read_axis, section.keys)),
            lambda: read_lets(declaration, section.keys, terms),
            lambda: terms.conditions(declaration),
        ],
    )
    return Axes(doing, axes, lets, conditions, namespace.work)
