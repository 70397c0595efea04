"""Finds the expressions in the text of an instruction, without knowing its syntax.

Where that leaves doubt, there are several readings, and the first that assembles is meant.
"""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice
from typing import NamedTuple

from tablegen.lines.expressions import ExpressionReader, Lexeme, LineError, Step

_MOST_READINGS = 32


class Hole(NamedTuple):
    """An expression, and the part of the text that its value replaces.

    Attributes:
        is_added: Its sign joins it to what is before it, as in `[r1+4]`, and so must stay.
        is_enclosed: It has parentheses around it, which stay.
    """

    start: int
    end: int
    steps: Sequence[Step]
    is_added: bool
    is_enclosed: bool

    def spelled(self, number: int, style: str) -> str:
        return format(number, f"+{style}" if self.is_added else style)


def readings(
    tokens: Sequence[Lexeme],
    operators: Container[str],
    symbols: Container[str],
    words: Container[str],
) -> Iterator[list[Hole]]:
    """Yield the ways to read some operands. A name in `symbols` and `words` may be either."""
    named = [at for at, each in enumerate(tokens) if each.kind == "name" and each.text in symbols]
    sure = {at for at in named if tokens[at].text not in words}
    doubtful = [at for at in named if at not in sure]
    others = (combinations(doubtful, count) for count in range(1, len(doubtful) + 1))
    choices = chain([(), _likely(tokens, doubtful)], chain.from_iterable(others))
    for chosen in dict.fromkeys(islice(choices, _MOST_READINGS)):
        # `(ptr),y` is an addressing mode of some processors, so parentheses first stay.
        yield (holes := _holes(tokens, operators, sure.union(chosen), keeps_parentheses=True))
        if any(hole.is_enclosed for hole in holes):
            yield _holes(tokens, operators, sure.union(chosen), keeps_parentheses=False)


def _likely(tokens: Sequence[Lexeme], doubtful: Collection[int]) -> tuple[int, ...]:
    """Return those that do not stand as the words of `a[0:3]` and `offset:4` do."""
    likely, depth = [], 0
    for at, token in enumerate(tokens):
        depth += (token.text == "[") - (token.text == "]")
        following = tokens[at + 1].text if at + 1 < len(tokens) else ""
        if at in doubtful and following != "[" and (depth or following != ":"):
            likely.append(at)
    return tuple(likely)


def _holes(
    tokens: Sequence[Lexeme],
    operators: Container[str],
    symbols: Container[int],
    keeps_parentheses: bool,
) -> list[Hole]:
    reader, holes, at = ExpressionReader(tokens, operators, symbols.__contains__), [], 0
    is_enclosed = False
    while at < len(tokens):
        follows = at > 0 and (tokens[at - 1].kind != "mark" or tokens[at - 1].text in ")]")
        try:
            # In `vmcnt(0)` and `4(sp)`, the parenthesis is the instruction's.
            steps, end = ([], at + 1) if follows and tokens[at].text == "(" else reader.read(at)
        except LineError:
            steps, end = [], at + 1
        if steps and keeps_parentheses and _closing(tokens, at) == end - 1:
            at, is_enclosed = at + 1, True
            continue
        if steps and (is_enclosed or not _is_plain(tokens[at:end]) or steps[0][2] < 0):
            is_added = follows and tokens[at].text in ("+", "-")
            holes.append(Hole(tokens[at].at, tokens[end - 1].end, steps, is_added, is_enclosed))
        at, is_enclosed = end, False
    return holes


def _closing(tokens: Sequence[Lexeme], start: int) -> int | None:
    """Return the position of the `)` that closes the token at `start`, if that is a `(`."""
    depth = 0
    for at in range(start, len(tokens)):
        depth += (tokens[at].text == "(") - (tokens[at].text == ")")
        if not depth:
            return at if at > start else None
    return None


def _is_plain(tokens: Sequence[Lexeme]) -> bool:
    """Say whether an expression is a number as the assembler of one line takes it."""
    last = tokens[-1]
    is_number = last.kind == "number" and last.text[-1] not in "'uUlL"
    return is_number and [each.text for each in tokens[:-1]] in ([], ["-"], ["+"])


def filled(text: str, holes: Iterable[Hole], numbers: Iterable[str]) -> str:
    """Return `text` with a number in each hole."""
    parts, end = list[str](), 0
    for hole, number in zip(holes, numbers, strict=True):
        # A number must not run into a word that a parenthesis or a sign kept apart from it.
        apart = text[hole.start - 1].isalnum() and number[:1].isalnum()
        parts += text[end : hole.start], " " * apart + number
        end = hole.end
    return "".join([*parts, text[end:]])


def place_before(at: int, text: str, holes: Sequence[Hole], numbers: Sequence[str]) -> int:
    """Return the place in `text` of the character that is at `at` once it is filled."""
    for count, hole in enumerate(holes):
        start = len(filled(text[: hole.start], holes[:count], numbers[:count]))
        if at < start:
            return hole.start - (start - at)
        if at < len(filled(text[: hole.end], holes[: count + 1], numbers[: count + 1])):
            return hole.start
    return len(text) - (len(filled(text, holes, numbers)) - at)
