"""Mistakes in what a user gave us, with their positions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from operator import call
from typing import Any, Literal, Self, TypeVar

MOST_SHOWN = 30
_LINE_WIDTH = 160
_NEAREST = 200
_T = TypeVar("_T")
_R = TypeVar("_R")


@dataclass(frozen=True)
class SourceFile:
    """A file as it was read. `path` is spelled as messages show it."""

    path: str
    text: str = field(default="", repr=False, compare=False)

    @cached_property
    def lines(self) -> list[str]:
        """The text, split as YAML counts lines."""
        return self.text.splitlines()


@dataclass(frozen=True, slots=True)
class Span:
    """A place in a file. Lines and columns count from 1."""

    file: SourceFile
    line: int
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file.path}:{self.line}:{self.column}"


class Hinted(str):
    """A message that ends in a suggestion. That is slow to find, so it waits until it is shown."""

    text: str
    hint: Callable[[], str]

    def __new__(cls, text: str, hint: Callable[[], str]) -> Self:
        self = super().__new__(cls, text)
        self.text, self.hint = text, hint
        return self

    def __str__(self) -> str:
        return self.text + self.hint()


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One error or warning. `str()` gives the text that the command line prints."""

    message: str
    where: Span | None = None
    notes: tuple[str, ...] = ()
    severity: Literal["error", "warning"] = "error"
    _hint: Callable[[], str] | None = field(default=None, repr=False, compare=False)
    _within: Span | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        head = f"{self.where or 'tablegen'}: {self.severity}: {self.message}"
        excerpt = _excerpt(self.where) if self.where else []
        return "\n".join([head, *excerpt, *(f"  note: {note}" for note in self.notes)])


class _Runaway(Diagnostic):
    """A limit was hit. That takes seconds each time, so nothing more is tried after it."""

    __slots__ = ()


def diagnostic(
    message: str,
    where: Span | None,
    *notes: str,
    severity: Literal["error", "warning"] = "error",
    within: Span | None = None,
) -> Diagnostic:
    """Return a diagnostic whose suggestion, if it has one, is still to be found.

    `within` is the start of the expression that it is about.
    """
    text, hint = (message.text, message.hint) if isinstance(message, Hinted) else (message, None)
    return Diagnostic(text, where, notes, severity, hint, within)


def _completed(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Return them with a suggestion in each that is shown."""
    return tuple(
        replace(d, message=d.message + (d._hint() if n < MOST_SHOWN else ""), _hint=None)
        if d._hint
        else d
        for n, d in enumerate(diagnostics)
    )


def _excerpt(where: Span) -> list[str]:
    if not 0 < where.line <= len(where.file.lines):
        return []
    start = max(0, where.column - _LINE_WIDTH)
    line = where.file.lines[where.line - 1][start : start + _LINE_WIDTH + 40]
    shown = "".join(char if char.isprintable() else " " for char in line).rstrip()
    return [f"{where.line:5} | {shown}", f"{'':5} | {'^':>{where.column - start}}"]


def report(diagnostics: Sequence[Diagnostic]) -> str:
    """Return the text of the first few, and a count of the rest."""
    shown = [str(diagnostic) for diagnostic in diagnostics[:MOST_SHOWN]]
    if rest := diagnostics[MOST_SHOWN:]:
        shown.append(f"... and {len(rest)} more {rest[0].severity}s")
    return "\n".join(shown)


class TablegenError(Exception):
    """One or more mistakes in definitions, templates, arguments or the output folder."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """Each mistake. `args` holds the same, without the suggestions that take time to find."""
        return _completed(self.args)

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
        return TablegenError(_Runaway(str(self), where, notes))


def error(message: str, where: Span | None = None, *notes: str) -> TablegenError:
    """Return the exception for a single mistake."""
    return TablegenError(diagnostic(message, where, *notes))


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
        if any(type(found) is _Runaway for found in failure.args):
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
        return TablegenError(*sorted(self._found.values(), key=_position)) if self._found else None

    def raise_any(self) -> None:
        """Raise what was found."""
        if failure := self.error():
            raise failure


class Warnings:
    """What is probably a mistake in one set of definitions, yet does not stop a build.

    Attributes:
        late: Returns the findings of a check that waits until they are asked for. Some may be
            errors.
    """

    def __init__(self, strict: bool = False) -> None:
        self.strict = strict
        self.late: Callable[[], Sequence[Diagnostic]] = tuple
        self._found: dict[tuple[Span | None, str], Diagnostic] = {}

    def add(self, message: str, where: Span | None, *notes: str) -> None:
        """Keep one warning. Saying the same of the same place again changes nothing."""
        found = diagnostic(message, where, *notes, severity="warning")
        self._found.setdefault((where, found.message), found)

    def found(self, errors: Iterable[Diagnostic] = ()) -> tuple[Diagnostic, ...]:
        """Return them in the order of the files, but for those about one of the `errors`."""
        failed = {d.where for d in errors if d.where}
        late = {(d.where, d.message): d for d in reversed(self.late()) if d.severity == "warning"}
        kept = (d for d in (self._found | late).values() if (d._within or d.where) not in failed)
        return _completed(sorted(kept, key=_position))

    def take(self) -> tuple[Diagnostic, ...]:
        """Return them and forget them, for a caller that will give them itself."""
        found = self.found()
        self._found, self.late = {}, tuple
        return found

    def raise_errors(self) -> None:
        """Raise those of the late findings that are errors."""
        mistakes = Mistakes()
        mistakes.keep(TablegenError(*(d for d in self.late() if d.severity == "error")))
        mistakes.raise_any()

    def raise_if_strict(self) -> None:
        """Raise them as errors, if that was asked for."""
        if self.strict:
            self.raise_any()

    def raise_any(self) -> None:
        """Raise them as errors."""
        if found := self.found():
            note = "this is a warning, and 'strict' makes it an error"
            raise TablegenError(*(Diagnostic(d.message, d.where, (*d.notes, note)) for d in found))


class Watch:
    """The warnings of all the definitions that are loaded in a `with` block, however deep in it.

    With `strict`, they are all loaded so. A watch within another keeps its warnings to itself.
    """

    def __init__(self, strict: bool = False) -> None:
        self.strict = strict
        self.seen: list[Warnings] = []

    def __enter__(self) -> None:
        self._token = _WATCH.set(self)

    def __exit__(self, *_: object) -> None:
        _WATCH.reset(self._token)


_WATCH: ContextVar[Watch | None] = ContextVar("watch", default=None)


def watched_warnings(strict: bool) -> Warnings:
    """Return the warnings of definitions that are about to be loaded."""
    watch = _WATCH.get() or Watch()
    watch.seen.append(Warnings(strict or watch.strict))
    return watch.seen[-1]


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


def _position(diagnostic: Diagnostic) -> tuple[str, int, int]:
    where = diagnostic.where
    return (where.file.path, where.line, where.column) if where else ("", 0, 0)


def suggest(name: str, known: Iterable[str], *, listing: int = 12) -> str:
    """Return the end of a message about an unknown `name`: the nearest known one, or a few."""
    from difflib import get_close_matches

    names = tuple(dict.fromkeys(known))
    folded, pairs = _index(names)
    near: Iterable[str] = folded
    if pairs:
        # Close matching is quadratic in each pair, so a large set is narrowed first.
        own = _letter_pairs(name.lower())
        near = sorted(pairs, key=lambda other: (own ^ pairs[other]).bit_count())[:_NEAREST]
    if close := get_close_matches(name.lower()[:200], near, n=1, cutoff=0.66):
        return f"; did you mean '{folded[close[0]]}'?"
    return f"; expected one of: {', '.join(names)}" if 0 < len(names) <= listing else ""


def unknown(text: str, name: str, known: Iterable[str], *, listing: int = 12) -> str:
    """Return `text`, which is about an unknown `name`, and then what `suggest` says."""
    return Hinted(text, cache(lambda: suggest(name, known, listing=listing)))


def lacks(owner: str, noun: str, name: str, known: Iterable[str]) -> str:
    """Return the message for a field, a member or the like that `owner` lacks."""
    return unknown(f"{owner} has no {noun} '{name}'", name, known)


@lru_cache(maxsize=4)
def _index(names: tuple[str, ...]) -> tuple[dict[str, str], dict[str, int]]:
    """Return the names by their lower case and, if they are many, the letter pairs of each."""
    folded = {name.lower(): name for name in reversed(names)}
    return folded, {name: _letter_pairs(name) for name in folded if len(folded) > _NEAREST}


def _letter_pairs(text: str) -> int:
    """Return a bit for each pair of neighbouring letters. A few pairs share one."""
    return sum({1 << (a * 41 + b) % 1021 for a, b in pairwise(text[:200].encode(errors="replace"))})
