"""Names places in definitions, without the folders of the machine that made the page."""

import textwrap
from itertools import islice, takewhile

from tablegen.emit.banner import source_name
from tablegen.errors import Span
from tablegen.model import Model

_MOST_LINES = 14


class Places:
    """The places that a page mentions, each described once."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._numbers: dict[Span, int] = {}

    def number(self, where: Span) -> int:
        """Return the position of `where` in `described`."""
        return self._numbers.setdefault(where, len(self._numbers))

    def described(self) -> list[dict[str, str]]:
        """Return the name and the source text of each place."""
        paths = {where.file.path for where in self._numbers}
        names = {path: source_name(self._model, path) for path in paths}
        return [
            {"name": f"{names[where.file.path]}:{where.line}", "text": _excerpt(where)}
            for where in self._numbers
        ]


def _excerpt(where: Span) -> str:
    """Return the line at `where`, and those indented under it."""

    def depth(line: str) -> int:
        return len(line) - len(line.lstrip())

    first, *rest = where.file.lines[where.line - 1 : where.line + _MOST_LINES] or [""]
    under = list(takewhile(lambda line: depth(line) > depth(first), rest))
    text = textwrap.dedent(
        "\n".join(line[:200] for line in [first, *islice(under, _MOST_LINES - 1)])
    )
    return text + "\n…" * (len(under) == _MOST_LINES)
