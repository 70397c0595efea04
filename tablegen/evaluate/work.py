"""Evaluation on demand: each piece once, with cycles and runaway work caught."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Generic, TypeVar

from tablegen import limits
from tablegen.errors import Span, TablegenError, error
from tablegen.evaluate.values import Problem

T = TypeVar("T")
TOO_DEEP = "too long a chain of values that each need the next"


class Work:
    """What is being worked out now, and how many more combinations it may try."""

    def __init__(self) -> None:
        self.stack: list[Callable[[], str]] = []
        self.left = limits.COMBINATIONS

    def spend(self, combinations: int) -> None:
        self.left -= combinations
        if self.left < 0:
            raise Problem(f"more than {limits.COMBINATIONS:,} combinations to try")

    @contextmanager
    def budget(self) -> Iterator[None]:
        """Give the block a full allowance of its own."""
        left, self.left = self.left, limits.COMBINATIONS
        try:
            yield
        finally:
            self.left = left

    def cycle(self, depth: int, where: Span | None) -> TablegenError:
        """Return the error for needing again what was begun at `depth`."""
        steps = list(dict.fromkeys(describe() for describe in self.stack[depth:]))
        return error(f"{steps[0]} depends on itself: {' -> '.join([*steps, steps[0]])}", where)

    def once(self, what: str, where: Span | None, compute: Callable[[], T]) -> Callable[[], T]:
        """Return a function that gives the result of `compute`, or its error, every time."""
        return _Once(self, what, where, compute).get


class _Once(Generic[T]):
    def __init__(self, work: Work, what: str, where: Span | None, compute: Callable[[], T]) -> None:
        self._work, self._what, self._where, self._compute = work, what, where, compute
        self._result: list[T] = []
        self._failure: TablegenError | None = None
        self._depth: int | None = None

    def get(self) -> T:
        if self._result:
            return self._result[0]
        if self._depth is not None:
            raise self._work.cycle(self._depth, self._where)
        if self._failure is None:
            self._depth = len(self._work.stack)
            self._work.stack.append(lambda: self._what)
            try:
                with self._work.budget():
                    self._result.append(self._compute())
                return self._result[0]
            except TablegenError as failure:
                self._failure = failure
            except Problem as problem:
                self._failure = error(f"{self._what}: {problem.args[0]}", self._where)
            except RecursionError:
                self._failure = error(TOO_DEEP, self._where)
            finally:
                del self._work.stack[self._depth :]
                self._depth = None
        raise Settled(*self._failure.diagnostics)


class Settled(TablegenError):
    """Mistakes in something else that was needed. What needed it is no part of their story."""


class LazyMap(Mapping[str, T]):
    """A read-only mapping whose keys, and then each value, are worked out when they are read."""

    def __init__(self, getters: Callable[[], Mapping[str, Callable[[], T]]]) -> None:
        self._getters = cache(getters)

    def __getitem__(self, name: str) -> T:
        return self._getters()[name]()

    def __contains__(self, name: object) -> bool:
        return name in self._getters()

    def __iter__(self) -> Iterator[str]:
        return iter(self._getters())

    def __len__(self) -> int:
        return len(self._getters())
