"""The text of an error or a warning."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from tablegen.diagnostics.positions import Span

MOST_SHOWN = 30
_LINE_WIDTH = 160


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


class Runaway(Diagnostic):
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


def completed(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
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


def position_of(diagnostic: Diagnostic) -> tuple[str, int, int]:
    """Return what sorts diagnostics in the order of the files."""
    where = diagnostic.where
    return (where.file.path, where.line, where.column) if where else ("", 0, 0)
