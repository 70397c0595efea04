"""Names places in definitions, without the folders of the machine that made the page."""

import textwrap
from itertools import takewhile

from tablegen.diagnostics import Span
from tablegen.model import Model
from tablegen.paths import source_name

_MOST_LINES = 14
_MOST_LINES_OF_WHOLE = 200


class Places:
    """The places that a page mentions, each described once."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._numbers: dict[tuple[Span, int], int] = {}

    def number(self, where: Span | None, *, whole: bool = False) -> int | None:
        """Return the position of `where` in `described`. `whole` asks for a long excerpt."""
        most = _MOST_LINES_OF_WHOLE if whole else _MOST_LINES
        return self._numbers.setdefault((where, most), len(self._numbers)) if where else None

    def described(self) -> list[dict[str, str]]:
        """Return the name and the source text of each place."""
        paths = {where.file.path for where, _ in self._numbers}
        names = {path: source_name(self._model.files[0], path) for path in paths}
        return [
            {"name": f"{names[where.file.path]}:{where.line}", "text": _excerpt(where, most)}
            for where, most in self._numbers
        ]


def _excerpt(where: Span, most: int) -> str:
    """Return the line at `where`, and those indented under it."""

    def depth(line: str) -> int:
        return len(line) - len(line.lstrip())

    first, *rest = where.file.lines[where.line - 1 : where.line + most] or [""]
    under = list(takewhile(lambda line: depth(line) > depth(first) or not line.strip(), rest))
    text = textwrap.dedent("\n".join(line[:200] for line in [first, *under[: most - 1]]))
    return text.rstrip() + ("\n…" if len(under) == most else "")
