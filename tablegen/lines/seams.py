"""Finds pieces of text that, printed side by side, read as something else."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from tablegen.lines.spelling import BASED
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.styles import style_of

_FIRST_WORD, _LAST_WORD = re.compile(r"[\w.]*", re.ASCII), re.compile(r"[\w.]*$", re.ASCII)


class Seam(NamedTuple):
    """Two pieces, and what the parser makes of them: one `number`, or a `comment`.

    A `float` is no piece at all, since it is never printed.
    """

    before: str
    after: str
    reading: str


@dataclass(frozen=True, slots=True)
class _Ending:
    """The end of what is printed so far: its last word, or else its last few characters."""

    text: str = ""
    # If it is a number, the characters that would go on with it.
    digits: str = ""
    example: str = field(default="", compare=False)


class _FoundError(Exception):
    """Carries a seam out of the walk."""


class Seams:
    """Checks trees, each part once."""

    def __init__(self, comments: Sequence[str]) -> None:
        self._marks = [mark for mark in ("/*", *comments) if len(mark) > 1]
        self._after = cache(self._tails_after)

    def find(self, tree: s.Syntax) -> Seam | None:
        """Return a bad seam in what `tree` prints. It takes any piece to go with any other."""
        try:
            self._after(tree, _Ending())
        except _FoundError as found:
            return Seam(*found.args)
        return None

    def _tails_after(self, node: s.Syntax, tail: _Ending) -> tuple[_Ending, ...]:
        tails: Iterable[_Ending] = [tail]
        match node:
            case s.Illegal():
                tails = []
            case s.Word() if node.text:
                tails = [self._joined(tail, node.text.lower(), "")]
            case s.Number():
                top = 1 << len(node.bits) - 1
                texts = (node.text(raw).lower() for raw in (0, top - 1, top))
                tails = [self._joined(tail, text, style_of(node.style).digits) for text in texts]
            case s.Fraction():
                raise _FoundError(tail.text, "", "float")
            case s.Series():
                for item in node.items:
                    tails = dict.fromkeys(t for each in tails for t in self._after(item, each))
            case s.Spellings() if node.printed not in node.parsed:
                tails = []
            case s.Spellings() | s.Choice() | s.Operand():
                below = dict.fromkeys(s.shown_under(node))
                tails = (each for child in below for each in self._after(child, tail))
        return tuple(dict.fromkeys(tails))

    def _joined(self, tail: _Ending, text: str, digits: str) -> _Ending:
        for mark in self._marks:
            if mark in tail.text[1 - len(mark) :] + text[: len(mark) - 1]:
                raise _FoundError(tail.text, text, "comment")
        before, after = _word(_LAST_WORD, tail.text), _word(_FIRST_WORD, text)
        is_based = any(map(BASED.fullmatch, (before, after, before + after)))
        if before and after and (is_based or after[0] in tail.digits):
            raise _FoundError(tail.example, after, "number")
        whole = tail.text + text
        if not (word := _word(_LAST_WORD, whole)):
            return _Ending(whole[1 - max(map(len, self._marks)) :])
        # Only a word that starts with 0 can be in another base, so the rest need not be told apart.
        like = word[:4] if word[0] == "0" else "1" if word.isdigit() else word[0]
        return _Ending(like, digits, _word(_LAST_WORD, tail.example + text))


def _word(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return found[0] if found else ""
