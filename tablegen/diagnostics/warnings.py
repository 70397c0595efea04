"""What is probably a mistake, yet does not stop a build."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar

from tablegen.diagnostics.errors import Mistakes, TablegenError
from tablegen.diagnostics.messages import Diagnostic, completed, diagnostic, position_of
from tablegen.diagnostics.positions import Span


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

    def count(self) -> int:
        """Return how many have been added so far."""
        return len(self._found)

    def found(self, errors: Iterable[Diagnostic] = ()) -> tuple[Diagnostic, ...]:
        """Return them in the order of the files, but for those about one of the `errors`."""
        failed = {d.where for d in errors if d.where}
        late = {(d.where, d.message): d for d in reversed(self.late()) if d.severity == "warning"}
        kept = (d for d in (self._found | late).values() if (d._within or d.where) not in failed)
        return completed(sorted(kept, key=position_of))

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
