"""The exceptions for mistakes, and how one run gathers them all."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from operator import call
from typing import Any, TypeVar

from tablegen.diagnostics.messages import (
    Diagnostic,
    Hinted,
    Runaway,
    completed,
    diagnostic,
    position_of,
    report,
)
from tablegen.diagnostics.positions import Span

_T = TypeVar("_T")
_R = TypeVar("_R")


class TablegenError(Exception):
    """One or more mistakes in definitions, templates, arguments or the output folder."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """Each mistake. `args` holds the same, without the suggestions that take time to find."""
        return completed(self.args)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.diagnostics

    def __str__(self) -> str:
        return report(self.diagnostics)


class DependencyError(TablegenError):
    """Mistakes in something else that was needed, such as a constant that an expression names."""


class UnplacedError(ValueError):
    """A mistake found by code that does not know its position. A caller that does adds it."""

    def labelled(self, label: str) -> "UnplacedError":
        """Return the same, with `label` and a colon before its message."""
        message = self.args[0]
        if isinstance(message, Hinted):
            return type(self)(Hinted(f"{label}: {message.text}", message.hint))
        return type(self)(f"{label}: {message}")

    def at(self, where: Span | None, *notes: str) -> TablegenError:
        """Return the same, with its position."""
        return error(self.args[0], where, *notes)


class RunawayError(UnplacedError):
    """The budget has run out."""

    def at(self, where: Span | None, *notes: str) -> TablegenError:
        return TablegenError(Runaway(str(self), where, notes))


def error(message: str, where: Span | None = None, *notes: str) -> TablegenError:
    """Return the exception for a single mistake."""
    return TablegenError(diagnostic(message, where, *notes))


@contextmanager
def placed_at(where: Span | None) -> Iterator[None]:
    """Give a position to the mistake that the block raises, if it has none."""
    try:
        yield
    except UnplacedError as mistake:
        raise mistake.at(where) from None


def with_notes(failure: TablegenError, notes: Iterable[str]) -> TablegenError:
    """Return `failure` with `notes` under its mistakes, unless they are a dependency's."""
    if isinstance(failure, DependencyError):
        return failure
    extra = tuple(notes)
    return TablegenError(*(replace(d, notes=d.notes + extra) for d in failure.args))


class Mistakes:
    """Gathers the mistakes of independent steps, so that one run reports them all."""

    def __init__(self) -> None:
        # A mistake is met again by each step that depends on it; the first account is kept.
        self._found: dict[tuple[Span | None, str], Diagnostic] = {}

    def __len__(self) -> int:
        return len(self._found)

    def add(self, message: str, where: Span | None = None, *notes: str) -> None:
        """Keep one mistake."""
        self.keep(error(message, where, *notes))

    def keep(self, failure: TablegenError) -> None:
        """Keep the mistakes of a step that failed. If it ran away, raise them all now."""
        for found in failure.args:
            self._found.setdefault((found.where, found.message), found)
        if any(type(found) is Runaway for found in failure.args):
            self.raise_any()

    @contextmanager
    def gather(self) -> Iterator[None]:
        """Keep the mistakes that the block raises, and go on."""
        try:
            yield
        except TablegenError as failure:
            self.keep(failure)

    def error(self) -> TablegenError | None:
        """Return what was found, in the order of the files."""
        found = self._found.values()
        return TablegenError(*sorted(found, key=position_of)) if found else None

    def raise_any(self) -> None:
        """Raise what was found."""
        if failure := self.error():
            raise failure


def gather_each(make: Callable[[_T], _R], items: Iterable[_T]) -> list[_R]:
    """Return `make` of each item, or raise the mistakes of all of them."""
    mistakes, made = Mistakes(), []
    for item in items:
        try:
            made.append(make(item))
        except TablegenError as failure:
            mistakes.keep(failure)
    mistakes.raise_any()
    return made


def gather_all(*steps: Callable[[], Any]) -> list[Any]:
    """Return the result of each step, or raise the mistakes of all of them."""
    return gather_each(call, steps)
