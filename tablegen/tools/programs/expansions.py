"""The stream of statements that files, macros and loops give."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

from tablegen import limits
from tablegen.diagnostics import SourceFile, TablegenError
from tablegen.lines.expressions import NAME, LineError
from tablegen.tools.code_file import text_file
from tablegen.tools.programs.conditions import Conditionals
from tablegen.tools.programs.macros import UserMacro, arguments_of, expanded, unquoted
from tablegen.tools.programs.statements import (
    Argument,
    LimitError,
    ProgramLog,
    Splitter,
    Statement,
    Use,
    counted,
    items_of,
    string_of,
)
from tablegen.tools.programs.values import Calculator

# Any labels, then the first word.
HEAD = re.compile(rf"((?:(?:{NAME}|[0-9]+)\s*:\s*)*+)([\w.$]*)\s*")
_LOOPS = (".rept", ".rep", ".irp", ".irpc")
_MACRO_ENDS = (".endm", ".endmacro")
_TOO_MANY = f"macros, loops and included files may give at most {limits.EXPANDED_LINES:,} lines"
# A loop that has made this many is taken to go on at the same rate.
_ENOUGH_TO_JUDGE = 50_000
_CHARACTERS_OF_A_LINE = 128


def head_of(text: str) -> re.Match[str]:
    """Return the match of `HEAD`, which every text has."""
    found = HEAD.match(text)
    assert found
    return found


class _Nesting(NamedTuple):
    """A file, a macro or a loop that is being read, and how many `.if`s were open before it."""

    statements: Iterator[Statement]
    outer: int
    by: Statement | None
    is_file: bool
    is_macro: bool = False


class Expander:
    """Iterating gives each statement. Running one of `directives` changes what comes next.

    Attributes:
        files: Those that have been included.
    """

    def __init__(
        self,
        main: SourceFile,
        splitter: Splitter,
        conditionals: Conditionals,
        calculator: Calculator,
        log: ProgramLog,
    ) -> None:
        self._splitter, self._conditionals = splitter, conditionals
        self._calculator, self._log = calculator, log
        self._levels = [_Nesting(splitter.statements(main), 0, None, is_file=True)]
        self.macros: dict[str, UserMacro] = {}
        self.files: dict[str, bytes] = {}
        self._texts: dict[str, SourceFile] = {}
        self._lines = self._macro_lines = self._uses = 0
        self._is_alternate = False
        self.directives: Mapping[str, Callable[[Statement, int], None]] = {
            ".macro": self._define,
            ".purgem": self._purge,
            ".exitm": self._exit,
            **dict.fromkeys((".altmacro", ".noaltmacro"), self._alternate),
            ".end": self._end,
            ".include": self._include,
            **dict.fromkeys(_LOOPS, self._loop),
            **dict.fromkeys((".endr", *_MACRO_ENDS), self._stray_end),
        }

    def __iter__(self) -> Iterator[Statement]:
        while self._levels:
            level = self._levels[-1]
            try:
                statement = next(level.statements, None)
            except LimitError as mistake:
                assert level.by
                self._log.add(level.by, mistake)
                raise
            if statement:
                yield statement
            else:
                for opened in self._conditionals.close(self._levels.pop().outer):
                    self._log.add(opened, LineError("this '.if' has no '.endif'"))

    @property
    def outer(self) -> int:
        """How many of the open `.if`s lie outside of what is being read."""
        return self._levels[-1].outer

    def _enter(
        self,
        statements: Iterator[Statement],
        by: Statement,
        is_file: bool = False,
        is_macro: bool = False,
    ) -> None:
        if len(self._levels) > limits.EXPANSIONS:
            nested = "macros, loops and included files are nested"
            raise LimitError(f"{nested} more than {limits.EXPANSIONS} deep")
        self._levels.append(_Nesting(statements, len(self._conditionals), by, is_file, is_macro))

    def _spend(self, lines: int) -> None:
        self._lines += lines
        if self._lines > limits.EXPANDED_LINES:
            raise LimitError(_TOO_MANY)

    def _charged(self, statements: Iterable[Statement]) -> Iterator[Statement]:
        for statement in statements:
            self._spend(1 + len(statement.text) // _CHARACTERS_OF_A_LINE)
            yield statement

    def block(self, opening: Sequence[str], closing: Sequence[str]) -> list[Statement]:
        """Take the statements up to the directive that ends a block."""
        body, depth = list[Statement](), 1
        for statement in self._levels[-1].statements:
            labels, word = head_of(statement.text).groups()
            depth += (word.lower() in opening) - (word.lower() in closing)
            if not depth:
                return [*body, statement._replace(text=labels.strip())] if labels else body
            body.append(statement)
        raise LineError(f"this has no '{closing[0]}'")

    def _stray_end(self, statement: Statement, start: int) -> None:
        raise LineError(f"this '{statement.text[:start].strip()}' ends nothing")

    def _define(self, statement: Statement, start: int) -> None:
        body = self.block([".macro"], _MACRO_ENDS)
        if not (name := re.compile(rf"({NAME})\s*,?").match(statement.text, start)):
            raise LineError("expected the name of a macro", start)
        if other := self.macros.get(name[1].lower()):
            note = f"it is defined at {other.statement.where}"
            raise LineError(f"there is a macro '{other.name}' already", start, note)
        macro = UserMacro(name[1], arguments_of(statement.text, name.end()), statement)
        macro.body, self.macros[name[1].lower()] = body, macro

    def _purge(self, statement: Statement, start: int) -> None:
        if not self.macros.pop(statement.text[start:].lower(), None):
            raise LineError(f"there is no macro '{statement.text[start:][:80]}'", start)

    def _alternate(self, statement: Statement, start: int) -> None:
        self._is_alternate = statement.text.lower().startswith(".alt")

    def _alternate_value(self, text: str, start: int) -> str:
        """After `.altmacro`, `%n` passes a number and `<a b>` any text."""
        if text.startswith("%"):
            try:
                return str(self._calculator.constant(Argument(text[1:], 0)))
            except LineError as mistake:
                raise LineError(mistake.reason, start, *mistake.notes) from None
        return text[1:-1] if text.startswith("<") and text.endswith(">") else text

    def use(self, macro: UserMacro, statement: Statement, start: int) -> None:
        """Go on with the lines of a macro."""
        values = macro.values(statement.text, start)
        if self._is_alternate:
            values = {name: self._alternate_value(text, start) for name, text in values.items()}
        values |= {"()": "", "@": str(self._uses), "+": str(macro.uses)}
        self._uses, macro.uses = self._uses + 1, macro.uses + 1
        # Macros that each use the next twice would take long to reach the limit on all lines.
        # They nest deeply, which honest ones seldom do, so depth counts too.
        is_inner = any(level.is_macro for level in self._levels)
        spent = len(macro.body) + len(self._levels)
        self._macro_lines = (self._macro_lines if is_inner else 0) + spent
        if self._macro_lines > limits.MACRO_LINES:
            raise LimitError(f"one use of a macro may give at most {limits.MACRO_LINES:,} lines")
        use = Use(f"in the macro '{macro.name}', used", statement)
        lines = expanded(macro.body, values, use, self._is_alternate)
        self._enter(self._charged(lines), statement, is_macro=True)

    def _exit(self, statement: Statement, start: int) -> None:
        if self._levels[-1].is_file:
            raise LineError("this '.exitm' is in no macro")
        self._conditionals.close(self._levels.pop().outer)

    def _end(self, statement: Statement, start: int) -> None:
        self._levels.clear()

    def _loop(self, statement: Statement, start: int) -> None:
        body, text = self.block(_LOOPS, [".endr"]), statement.text
        name = text[:start].strip().lower()
        turns: Iterable[Mapping[str, str]]
        if name.startswith(".rep"):
            if (count := self._calculator.constant(Argument(text[start:], start))) < 0:
                raise LineError(f"a count cannot be negative, and this is {count}", start)
            turns = repeat({}, count if body else 0)
        elif parameter := re.compile(rf"({NAME})\s*,?\s*").match(text, start):
            listed = [unquoted(each.text) for each in arguments_of(text, parameter.end())]
            values = listed if name == ".irp" else list(unquoted(text[parameter.end() :]))
            turns = [{parameter[1]: value, "()": ""} for value in values or [""]]
            count = len(turns)
        else:
            raise LineError("expected the name of a parameter", start)
        if self._lines + count * len(body) > limits.EXPANDED_LINES:
            raise LimitError(_TOO_MANY, start)
        self._enter(self._turns(body, turns, count, Use(f"in the {name}", statement)), statement)

    def _turns(
        self, body: Sequence[Statement], turns: Iterable[Mapping[str, str]], count: int, use: Use
    ) -> Iterator[Statement]:
        before = self._lines
        for done, values in enumerate(turns):
            spent = self._lines - before
            if spent > _ENOUGH_TO_JUDGE and spent // done * count > 2 * limits.EXPANDED_LINES:
                raise LimitError(_TOO_MANY)
            yield from self._charged(expanded(body, {**values, "+": str(done)}, use))

    def read(self, name: Argument, statement: Statement) -> tuple[str, bytes]:
        """Return the path and the bytes of a file in the working folder, or beside a statement."""
        typed = os.fsdecode(string_of(name))
        beside = os.path.join(os.path.dirname(statement.file.path), typed)
        path = next(filter(os.path.isfile, (typed, beside)), None)
        if path is None:
            raise LineError(f"cannot find the file '{typed[:200]}'", name.at)
        if path not in self.files:
            try:
                with open(path, "rb") as stream:
                    self.files[path] = stream.read(limits.PROGRAM_BYTES + 1)
            except OSError as failure:
                raise LineError(f"cannot read '{path}': {failure.strerror}", name.at) from None
        if len(self.files[path]) > limits.PROGRAM_BYTES:
            raise LimitError(f"'{path}' has more than {limits.PROGRAM_BYTES >> 20} MiB", name.at)
        return path, self.files[path]

    def _include(self, statement: Statement, start: int) -> None:
        [name] = counted(items_of(statement.text, start), 1, 1, "the name of a file, in quotes")
        path, data = self.read(name, statement)
        if path not in self._texts:
            try:
                self._texts[path] = text_file(path, data)
            except TablegenError as failure:
                raise LineError(failure.diagnostics[0].message, name.at) from None
        # Opening a file is far more work than reading a line.
        self._spend(len(self._texts[path].lines) + _CHARACTERS_OF_A_LINE)
        use = Use("in a file that is included", statement)
        self._enter(self._splitter.statements(self._texts[path], use), statement, is_file=True)
