"""Cuts a file into statements, and says where a mistake in one lies."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from tablegen import limits
from tablegen.diagnostics import Diagnostic, SourceFile, Span
from tablegen.lines.expressions import CHARACTER, ESCAPES, LineError
from tablegen.tools.lines import TOO_LONG

# To a scanner, a string that is never closed takes the rest of its line.
STRING = r'"(?:\\.|[^"\\])*+"?'
CLOSED_STRING = STRING.removesuffix("?")
_SEPARATOR = ";"
_MOST_USES_SHOWN = 6
_FOR_CPP = re.compile(r'#(include\s*["<]|define\s|ifn?def\s|endif\b)')
_ITEM_PARTS = re.compile(rf"{STRING}|{CHARACTER}|[(),]")
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|[xX]([0-9a-fA-F]+)|(.))|[^\\]+")


class LimitError(LineError):
    """A limit was hit, so nothing more is read."""


class Statement(NamedTuple):
    """A directive or an instruction, with any labels before it and without comments.

    Attributes:
        within: The macro, loop or `.include` that it comes from.
        is_rewritten: Its text is not what the file has.
    """

    text: str
    file: SourceFile
    line: int
    column: int
    within: "Use | None" = None
    is_rewritten: bool = False

    def rest(self, at: int) -> "Statement":
        """Return what it has from the character `at` on."""
        column = self.column + (0 if self.is_rewritten else at)
        return Statement(self.text[at:], self.file, self.line, column, *self[4:])

    @property
    def where(self) -> Span:
        return Span(self.file, self.line, max(1, self.column))

    @property
    def outermost(self) -> "Statement":
        """The statement of the main file that leads to this."""
        statement = self
        while statement.within:
            statement = statement.within.by
        return statement


class Use(NamedTuple):
    """The statement that expands something, and words for that, such as `in the macro 'm'`."""

    what: str
    by: Statement


class Argument(NamedTuple):
    """One of the things between a directive's commas, and where it starts in the statement."""

    text: str
    at: int


class ProgramLog:
    """The mistakes and the warnings of one program. A line in a loop is reported once.

    Attributes:
        failed: The lines of the main file that lead to a mistake.
    """

    def __init__(self) -> None:
        self._found: dict[tuple[object, ...], tuple[int, Diagnostic]] = {}
        self.failed: set[int] = set()

    def add(
        self,
        statement: Statement,
        mistake: LineError,
        severity: Literal["error", "warning"] = "error",
    ) -> None:
        line = statement.outermost.line
        if severity == "error":
            self.failed.add(line)
        key = statement.file.path, statement.line, statement.column, line, severity
        if key not in self._found:
            where = statement.rest(mistake.at).where
            reads = [f"it reads '{statement.text[:200]}'"] if statement.is_rewritten else []
            notes = (*mistake.notes, *reads, *_uses(statement))
            self._found[key] = line, Diagnostic(mistake.reason, where, notes, severity)

    def in_order(self) -> list[Diagnostic]:
        """Return them in the order of the main file."""
        return [found for _, found in sorted(self._found.values(), key=lambda each: each[0])]


def _uses(statement: Statement) -> list[str]:
    notes = []
    while use := statement.within:
        statement = use.by
        notes.append(f"{use.what} at {statement.where}")
    if len(notes) > _MOST_USES_SHOWN:
        half = _MOST_USES_SHOWN // 2
        notes[half:-half] = [f"and {len(notes) - 2 * half} more"]
    return notes


class Splitter:
    """Finds the statements of files. `is_instruction` tells a line whose `;` is its own."""

    def __init__(
        self, comments: Sequence[str], is_instruction: Callable[[str], bool], log: ProgramLog
    ) -> None:
        marks = "|".join([r"/\*", *map(re.escape, comments), _SEPARATOR])
        self._special = re.compile(f"({STRING}|{CHARACTER})|{marks}")
        self._comments, self._is_instruction, self._log = comments, is_instruction, log

    def statements(self, file: SourceFile, within: Use | None = None) -> Iterator[Statement]:
        opened: Statement | None = None
        for number, line in enumerate(file.lines, 1):
            if len(line) > limits.LINE:
                self._log.add(Statement("", file, number, limits.LINE + 1, within), _TOO_LONG)
                continue
            if opened:
                if (end := line.find("*/")) < 0:
                    continue
                line, opened = " " * (end + 2) + line[end + 2 :], None
            pieces, open_at = self._pieces(line)
            for start, piece in pieces:
                if text := piece.strip():
                    column = start + len(piece) - len(piece.lstrip()) + 1
                    yield Statement(text, file, number, column, within)
            if open_at is not None:
                opened = Statement("", file, number, open_at + 1, within)
            if _FOR_CPP.match(line):
                note = "run the file through a C preprocessor first, such as 'clang -E'"
                ignored = LineError("this line is taken for a comment", 0, note)
                self._log.add(Statement("", file, number, 1, within), ignored, "warning")
        if opened:
            self._log.add(opened, LineError("this comment is never closed"))

    def _pieces(self, line: str) -> tuple[list[tuple[int, str]], int | None]:
        """Return each statement of a line with its place, and that of a comment that goes on."""
        if line.lstrip().startswith("#"):
            return [], None
        pieces, start, at = list[tuple[int, str]](), 0, 0
        while found := self._special.search(line, at):
            begin, at = found.span()
            if found[0] == "/*":
                if (end := line.find("*/", at)) < 0:
                    return [*pieces, (start, line[start:begin])], begin
                line = line[:begin] + " " * (end + 2 - begin) + line[end + 2 :]
            elif found[0] in self._comments:
                line = line[:begin]
            elif not found[1]:
                pieces.append((start, line[start:begin]))
                start = at
        if pieces and self._is_instruction(line):
            return [(0, line)], None
        return [*pieces, (start, line[start:])], None


_TOO_LONG = LineError(TOO_LONG)


def items_of(text: str, start: int) -> list[Argument]:
    """Return what stands between the commas of `text`, from `start` on."""
    ends, depth = [start - 1], 0
    for found in _ITEM_PARTS.finditer(text, start):
        depth += (found[0] == "(") - (found[0] == ")")
        if found[0] == "," and depth <= 0:
            ends.append(found.start())
    pieces = (text[at + 1 : end] for at, end in zip(ends, [*ends[1:], len(text)], strict=True))
    items = [
        Argument(piece.strip(), at + 1 + len(piece) - len(piece.lstrip()))
        for at, piece in zip(ends, pieces, strict=True)
    ]
    return items if len(items) > 1 or items[0].text else []


def counted(items: Sequence[Argument], least: int, most: int, usage: str) -> list[Argument]:
    """Return `most` items, of which those that were left out are empty."""
    if not least <= len(items) <= most or not all(item.text for item in items[:least]):
        raise LineError(f"expected {usage}", items[most].at if len(items) > most else 0)
    return [*items, *[Argument("", 0)] * (most - len(items))]


def string_of(item: Argument) -> bytes:
    """Return the bytes of a string in double quotes, or of several side by side."""
    if not re.fullmatch(rf"(?:{CLOSED_STRING}\s*)++", item.text):
        raise LineError("expected a string in double quotes", item.at)
    if (at := item.text.find("\N{REPLACEMENT CHARACTER}")) >= 0:
        raise LineError("this is not UTF-8; save the file as that, or write \\xNN", item.at + at)
    data, strings = bytearray(), re.finditer(STRING, item.text)
    for found in (
        e for s in strings for e in _ESCAPE.finditer(item.text, s.start() + 1, s.end() - 1)
    ):
        octal, hexadecimal, letter = found.groups()
        if octal or hexadecimal:
            data.append((int(octal, 8) if octal else int(hexadecimal, 16)) % 256)
        elif letter and letter.isalnum() and letter not in ESCAPES:
            raise LineError(f"unknown escape '\\{letter}'", item.at + found.start())
        else:
            data += (ESCAPES.get(letter, letter) if letter else found[0]).encode()
    return bytes(data)
