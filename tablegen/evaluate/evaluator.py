"""What every kind of declaration is built on: steps that run on demand, once, without cycles."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Self, TypeVar

from tablegen import limits
from tablegen.diagnostics import (
    DependencyError,
    Span,
    TablegenError,
    UnplacedError,
    Warnings,
    error,
    unknown,
)
from tablegen.evaluate.types import Types
from tablegen.expressions.budget import Budget
from tablegen.expressions.globals import Globals
from tablegen.expressions.scopes import Scope
from tablegen.expressions.terms import TermCompiler
from tablegen.source.nodes import MapNode, Scalar

T = TypeVar("T")
Section = list[tuple[Scalar, MapNode]]


class Evaluator:
    """Runs steps and compiles terms. It knows no declaration, only the names that it was given."""

    def __init__(self, warnings: Warnings) -> None:
        self.budget, self.warnings = Budget(), warnings
        self.globals, self.types = Globals(self.budget, warnings), Types(self.budget)
        self.stack: list[Callable[[], str]] = []  # Describes each running step, outermost first.
        self._conditions: dict[MapNode, Callable[[], bool]] = {}

    def terms(self, scope: Scope | None = None) -> TermCompiler:
        """Return a compiler of terms that may use the local names in `scope`."""
        return TermCompiler(self.globals, {} if scope is None else scope)

    def holds(self, declaration: MapNode) -> bool:
        """Say whether the `when` of a declaration holds, under this setting of the parameters."""
        if "when" not in declaration:
            return True
        if declaration not in self._conditions:
            self._conditions[declaration] = self.once(
                "a 'when'",
                declaration["when"].where,
                lambda: all(term.at({}) for term in self.terms().conditions(declaration)),
            )
        return self._conditions[declaration]()

    def existing(self, node: MapNode, key: str) -> Section:
        """Return the name and the body of each declaration under `key` whose `when` holds."""
        return [(name, body) for name, body in node.declarations(key) if self.holds(body)]

    def cycle(self, depth: int, where: Span | None) -> TablegenError:
        """Return the error for needing again what was begun at `depth`."""
        steps = list(dict.fromkeys(describe() for describe in self.stack[depth:]))
        return error(f"{steps[0]} depends on itself: {' -> '.join([*steps, steps[0]])}", where)

    def once(self, what: str, where: Span | None, compute: Callable[[], T]) -> Callable[[], T]:
        """Return a function that gives the result of `compute`, or its error, every time."""
        result: list[T] = []
        failure: TablegenError | None = None
        begun_at: int | None = None

        def step() -> T:
            nonlocal failure, begun_at
            if result:
                return result[0]
            if begun_at is not None:
                raise self.cycle(begun_at, where)
            if failure is None:
                begun_at = len(self.stack)
                self.stack.append(lambda: what)
                try:
                    with self.budget.renewed():
                        result.append(compute())
                    return result[0]
                except TablegenError as raised:
                    failure = raised
                except UnplacedError as mistake:
                    failure = mistake.labelled(what).at(where)
                except RecursionError:
                    failure = error(limits.TOO_LONG_A_CHAIN, where)
                finally:
                    del self.stack[begun_at:]
                    begun_at = None
            raise DependencyError(*failure.args)

        return step

    def once_each(
        self, noun: str, section: Section, read: Callable[[Scalar, MapNode, Self], T]
    ) -> dict[str, Callable[[], T]]:
        """Return a step for each declaration of a section, by name."""
        return {
            key.text: self.once(f"{noun} {key.text}", key.where, partial(read, key, body, self))
            for key, body in section
        }


class Definition:
    """A named declaration that a `when` may leave out. `once` makes a step of one of its parts."""

    def __init__(self, noun: str, name: Scalar, declaration: MapNode, evaluator: Evaluator) -> None:
        self.name, self.where = name.text, name.where
        self.declaration, self.evaluator = declaration, evaluator
        self._what = f"the {noun} {self.name}"

    def once(self, compute: Callable[[], T]) -> Callable[[], T]:
        return self.evaluator.once(self._what, self.where, compute)

    def exists(self) -> bool:
        return self.evaluator.holds(self.declaration)

    def require(self) -> None:
        if not self.exists():
            raise UnplacedError(f"{self.name} is left out by its 'when'")


def look_up(noun: str, name: Scalar, known: Mapping[str, T]) -> T:
    """Return what a written name refers to."""
    if name.text not in known:
        raise error(unknown(f"unknown {noun} '{name.text}'", name.text, known), name.where)
    return known[name.text]
