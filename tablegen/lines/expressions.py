"""The integer expressions of GNU as, from text to steps for a stack."""

import re
from collections.abc import Callable, Container, Sequence
from typing import Literal, NamedTuple, TypeAlias

from tablegen import limits

NAME = r"(?:[^\W\d]|[.$])[\w.$]*"
CHARACTER = r"'(?:\\.|[^\\])'"
ESCAPES = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "0": "\0"}
# What a description's operators can use beside each other.
WIDTH, ARGUMENT = "%width", "%argument"
_ENDS = r"(?![\w.$])"
_TOKEN = re.compile(
    rf"""(?P<float>(?:(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+){_ENDS})
    |(?P<name>{NAME}|[0-9]+[bf]{_ENDS})
    |(?P<number>(?i:0x[0-9a-f]+|0b[01]+|[1-9][0-9]*|0[0-7]*)[uU]?[lL]{{0,2}}{_ENDS}|{CHARACTER})
    |(?P<word>\w[\w.$]*)
    |(?P<mark><<|>>|<=|>=|==|!=|<>|&&|\|\||\S)""",
    re.VERBOSE,
)
# As in GNU as, and unlike in C, the operators on bits bind more tightly than `+`.
_LEVELS = ("||", "&&", "== != <> < <= > >=", "+ -", "| & ^ !", "* / % << >>")
_RANKS = {sign: rank for rank, signs in enumerate(_LEVELS) for sign in signs.split()}
_LONGEST_NUMBER = 80

Action: TypeAlias = Literal["number", "name", "prefix", "infix", "call"]
# What to do, the text of its token, a number or a count of arguments, and its place in the text.
Step: TypeAlias = tuple[Action, str, int, int]


class LineError(ValueError):
    """A mistake at the place `at` of some text, which counts from 0."""

    def __init__(self, reason: str, at: int = 0, *notes: str) -> None:
        super().__init__(reason)
        self.reason, self.at, self.notes = reason, at, notes

    def moved(self, by: int) -> "LineError":
        """Return the same, for a text that starts `by` characters earlier."""
        return type(self)(self.reason, self.at + by, *self.notes)


class Lexeme(NamedTuple):
    """A token. A `word` starts with a digit and is no number, and a `mark` is punctuation."""

    kind: str
    text: str
    at: int

    @property
    def end(self) -> int:
        return self.at + len(self.text)


def lexemes(text: str, start: int = 0) -> list[Lexeme]:
    """Return the tokens of `text`, from `start` on."""
    return [Lexeme(m.lastgroup or "", m[0], m.start()) for m in _TOKEN.finditer(text, start)]


def names_in(steps: Sequence[Step]) -> list[str]:
    """Return the names that an expression reads."""
    return [text for action, text, _, _ in steps if action == "name"]


def parse(text: str, operators: Container[str] = ()) -> list[Step]:
    """Return the steps of a text that is one expression, or raise `LineError`."""
    reader = ExpressionReader(lexemes(text), operators, lambda _: True)
    steps, end = reader.read(0)
    if end < len(reader.tokens):
        raise reader.stuck or reader.unexpected(end, "an operator")
    return steps


class ExpressionReader:
    """Finds expressions among some tokens. `is_symbol` says so of a name, by its position.

    Attributes:
        stuck: Why the last expression did not go on after an operator, if it ended at one.
    """

    def __init__(
        self, tokens: Sequence[Lexeme], operators: Container[str], is_symbol: Callable[[int], bool]
    ) -> None:
        self.tokens, self._operators, self._is_symbol = tokens, operators, is_symbol
        self._steps: list[Step] = []
        self.stuck: LineError | None = None

    def read(self, at: int) -> tuple[list[Step], int]:
        """Return the longest expression from a token on, and the position after it."""
        self._steps, self.stuck = [], None
        end = self._infix(at, 0, 0)
        return self._steps, end

    def _text(self, at: int) -> str:
        return self.tokens[at].text if at < len(self.tokens) else ""

    def unexpected(self, at: int, wanted: str) -> LineError:
        """Return the mistake of finding the token at `at`."""
        if at >= len(self.tokens):
            return LineError(f"expected {wanted}", self.tokens[-1].end if self.tokens else 0)
        kind, text, place = self.tokens[at]
        if text == "@":
            return LineError("a relocation with '@' needs a linker", place)
        if text == "%" and self._text(at + 2) == "(":
            return LineError(f"unknown operator '%{self._text(at + 1)[:40]}'", place)
        return LineError(
            f"expected {'an integer' if kind == 'float' else wanted}, not '{text[:40]}'", place
        )

    def _infix(self, at: int, lowest: int, depth: int) -> int:
        at, steps = self._operand(at, depth), self._steps
        while (rank := _RANKS.get(self._text(at), -1)) >= lowest:
            count = len(steps)
            try:
                end = self._infix(at + 1, rank + 1, depth)
            except LineError as mistake:
                # The sign may be a part of the instruction, as the second bar of `|x|` is.
                del steps[count:]
                self.stuck = mistake.with_traceback(None)
                break
            steps.append(("infix", self.tokens[at].text, 0, self.tokens[at].at))
            at = end
            if self.stuck:
                break
        return at

    def _operand(self, at: int, depth: int) -> int:
        if at >= len(self.tokens):
            raise self.unexpected(at, "a number or a symbol")
        kind, text, place = self.tokens[at]
        if depth > limits.NESTING:
            raise LineError(f"this expression is nested more than {limits.NESTING} deep", place)
        name, opening = (text + self._text(at + 1), at + 2) if text == "%" else (text, at + 1)
        if name in self._operators and self._text(opening) == "(":
            return self._call(name, place, opening, depth + 1)
        if kind == "number":
            self._steps.append(("number", text, _value_of(text, place), place))
        elif kind == "name" and self._is_symbol(at):
            self._steps.append(("name", text, 0, place))
        elif text == "(":
            return self._closed(self._infix(at + 1, 0, depth + 1))
        elif text in ("-", "+", "~", "!"):
            end = self._operand(at + 1, depth + 1)
            self._steps.append(("prefix", text, 0, place))
            return end
        else:
            raise self.unexpected(at, "a number or a symbol")
        return at + 1

    def _call(self, name: str, place: int, at: int, depth: int) -> int:
        count = 0
        while not count or self._text(at) == ",":
            at, count = self._infix(at + 1, 0, depth), count + 1
        self._steps.append(("call", name, count, place))
        return self._closed(at)

    def _closed(self, at: int) -> int:
        if self._text(at) != ")":
            raise self.stuck or self.unexpected(at, "')'")
        return at + 1


def _value_of(text: str, at: int) -> int:
    if text[0] == "'":
        return ord(ESCAPES.get(text[2], text[2]) if text[1] == "\\" else text[1])
    digits = text.rstrip("uUlL")
    if len(digits) <= _LONGEST_NUMBER:
        value = int(digits, 8 if digits[0] == "0" and digits.isdigit() else 0)
        if not value >> 64:
            return wrapped(value)
    raise LineError("this number has more than 64 bits", at)


def wrapped(value: int) -> int:
    """Return the signed number of 64 bits that has the lowest bits of `value`."""
    return (value + (1 << 63)) % (1 << 64) - (1 << 63)
