"""Mistakes in what a user gave us, with their positions."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

MOST_SHOWN = 30
_LINE_WIDTH = 160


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


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One mistake. `str()` gives the text that the command line prints."""

    message: str
    where: Span | None = None
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        head = f"{self.where or 'tablegen'}: error: {self.message}"
        excerpt = _excerpt(self.where) if self.where else []
        return "\n".join([head, *excerpt, *(f"  note: {note}" for note in self.notes)])


def _excerpt(where: Span) -> list[str]:
    if not 0 < where.line <= len(where.file.lines):
        return []
    start = max(0, where.column - _LINE_WIDTH)
    line = where.file.lines[where.line - 1][start : start + _LINE_WIDTH + 40]
    shown = "".join(char if char.isprintable() else " " for char in line).rstrip()
    return [f"{where.line:5} | {shown}", f"{'':5} | {'^':>{where.column - start}}"]


class TablegenError(Exception):
    """One or more mistakes in definitions, templates, arguments or the output folder."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        shown = [str(diagnostic) for diagnostic in self.diagnostics[:MOST_SHOWN]]
        if len(self.diagnostics) > MOST_SHOWN:
            shown.append(f"... and {len(self.diagnostics) - MOST_SHOWN} more errors")
        return "\n".join(shown)


def error(message: str, where: Span | None = None, *notes: str) -> TablegenError:
    """Return the exception for a single mistake."""
    return TablegenError(Diagnostic(message, where, notes))


def with_notes(failure: TablegenError, notes: Iterable[str]) -> TablegenError:
    """Return `failure` with `notes` under each of its mistakes."""
    extra = tuple(notes)
    return TablegenError(*(replace(d, notes=d.notes + extra) for d in failure.diagnostics))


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
        """Keep the mistakes of a step that failed."""
        for diagnostic in failure.diagnostics:
            self._found.setdefault((diagnostic.where, diagnostic.message), diagnostic)

    @contextmanager
    def gather(self) -> Iterator[None]:
        """Keep the mistakes that the block raises, and go on."""
        try:
            yield
        except TablegenError as failure:
            self.keep(failure)

    def run(self, steps: Iterable[Callable[[], object]]) -> None:
        """Run every step, then raise all that were found."""
        for step in steps:
            with self.gather():
                step()
        self.raise_any()

    def error(self) -> TablegenError | None:
        """Return what was found, in the order of the files."""
        return TablegenError(*sorted(self._found.values(), key=_position)) if self._found else None

    def raise_any(self) -> None:
        """Raise what was found."""
        if failure := self.error():
            raise failure


def _position(diagnostic: Diagnostic) -> tuple[str, int, int]:
    where = diagnostic.where
    return (where.file.path, where.line, where.column) if where else ("", 0, 0)


def suggest(name: str, known: Iterable[str], *, listing: int = 12) -> str:
    """Return the end of a message about an unknown `name`: the nearest known one, or a few."""
    from difflib import get_close_matches

    names = list(dict.fromkeys(known))
    folded = {other.lower(): other for other in reversed(names)}
    if len(folded) > 500:
        # Close matching is quadratic in each pair, so a large set is narrowed first.
        pairs = _letter_pairs(name.lower())
        nearest = sorted(folded, key=lambda other: len(pairs ^ _letter_pairs(other)))[:500]
        folded = {other: folded[other] for other in nearest}
    if close := get_close_matches(name.lower()[:200], folded, n=1, cutoff=0.66):
        return f"; did you mean '{folded[close[0]]}'?"
    return f"; expected one of: {', '.join(names)}" if 0 < len(names) <= listing else ""


def _letter_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(text[:200]))
