"""`.if` and its kin, which say what lines are left out."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tablegen.lines.expressions import LineError
from tablegen.tools.programs.macros import unquoted
from tablegen.tools.programs.statements import Argument, Statement, counted, items_of, string_of
from tablegen.tools.programs.values import Calculator, Symbols

_AGAINST_ZERO: Mapping[str, Callable[[int, int], bool]] = {
    ".if": operator.ne,
    ".elseif": operator.ne,
    **{f".if{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
}
# Each test of text, with the one that is its opposite.
_OPPOSITES = {
    ".ifndef": ".ifdef",
    ".ifnotdef": ".ifdef",
    ".ifnb": ".ifb",
    ".ifnc": ".ifc",
    ".ifnes": ".ifeqs",
}
CONDITIONALS = frozenset([*_AGAINST_ZERO, *_OPPOSITES, *_OPPOSITES.values(), ".else", ".endif"])


@dataclass(slots=True)
class _OpenIf:
    statement: Statement
    is_taken: bool = False
    is_done: bool = True
    has_else: bool = False


class Conditionals:
    """Those that are open.

    Attributes:
        skips: The lines that come now are left out.
    """

    def __init__(self, symbols: Symbols, calculator: Calculator) -> None:
        self._symbols, self._calculator = symbols, calculator
        self._open: list[_OpenIf] = []
        self.skips = False

    def __len__(self) -> int:
        return len(self._open)

    def run(self, name: str, statement: Statement, start: int, outer: int) -> None:
        """Run one of `CONDITIONALS`. It cannot end the first `outer` of those that are open."""
        if name.startswith(".if"):
            self._open.append(_OpenIf(statement, is_done=self.skips))
        elif len(self._open) <= outer:
            raise LineError(f"this '{name}' has no '.if'")
        last = self._open[-1]
        if name == ".endif":
            self.close(len(self._open) - 1)
            return
        if last.has_else:
            raise LineError(f"'{name}' cannot follow '.else'")
        # If the test has a mistake, all of its branches are left out.
        was_done, last.is_done, last.is_taken, self.skips = last.is_done, True, False, True
        last.has_else = name == ".else"
        if last.has_else and statement.text[start:]:
            raise LineError("'.else' takes no condition; '.elseif' does", start)
        if not was_done:
            last.is_done = last.is_taken = last.has_else or self._holds(name, statement.text, start)
            self.skips = not last.is_taken

    def close(self, kept: int) -> list[Statement]:
        """End all but the first few, and return the statements that opened them."""
        closed = [each.statement for each in self._open[kept:]]
        del self._open[kept:]
        self.skips = bool(self._open) and not self._open[-1].is_taken
        return closed

    def _holds(self, name: str, text: str, start: int) -> bool:
        if name in _OPPOSITES:
            return not self._holds(_OPPOSITES[name], text, start)
        if name in _AGAINST_ZERO:
            return _AGAINST_ZERO[name](self._calculator.constant(Argument(text[start:], start)), 0)
        if name == ".ifb":
            return not text[start:]
        items = items_of(text, start)
        if name == ".ifdef":
            return self._symbols.is_defined(counted(items, 1, 1, "the name of a symbol")[0].text)
        if name == ".ifeqs":
            return len(set(map(string_of, counted(items, 2, 2, "two strings")))) == 1
        if len(items) < 2:
            raise LineError("expected two texts, with a comma between them", start)
        return unquoted(items[0].text) == unquoted(text[items[1].at :])
