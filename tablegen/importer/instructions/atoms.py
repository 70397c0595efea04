"""Splits text into its shape and its words, and finds the line that some numbers lie on."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, product
from typing import NamedTuple

from tablegen.importer.instructions.encodings import AsmOperand
from tablegen.importer.instructions.rules import (
    KindUse,
    LearntRule,
    Scaled,
    TextPart,
    WordField,
)
from tablegen.model.instructions.forms import UNREAD

# A `+` is a sign only after a dot, as in `.+8`.
_NUMBER = r"(?:(?<=\.)\+|(?<!\w)-)?(?:0x[0-9a-f]+|\d+(?:\.\d+(?:e[-+]\d+)?)?)(?!\w)"
_WORDS = re.compile(rf"({_NUMBER})|[%$]?\w+")
_DIGITS = re.compile(rf"({_NUMBER}|\d+)|[%$]?[A-Za-z_]+")
_INTEGER = re.compile(r"[-+]?(0x[0-9a-f]+|0|[1-9]\d*)")
# As little as will do, but never a part of what brackets hold.
_OPERAND = r"(?:\[[^\]]*\]|\{[^}]*\}|\([^)]*\)|[^\[{(])*?"


class SplitText(NamedTuple):
    """Text as the words that bits may change, and all that stands around them."""

    shape: tuple[str, ...]
    columns: tuple[str, ...]


def split_words(text: str, registers: Container[str], start: int, digits: bool) -> SplitText:
    """Take out the numbers and registers after `start`. With `digits`, also those inside words."""
    shape, columns, end, sorts = [], [], 0, ""
    for found in (_DIGITS if digits else _WORDS).finditer(text, start):
        if found[1] or found[0].lstrip("%$") in registers:
            shape.append(text[end : found.start()])
            columns.append(found[0])
            end = found.end()
            sorts += "n" if found[1] else "r"
    return SplitText((*shape, text[end:], sorts), tuple(columns))


def operand_pattern(text: Sequence[str | AsmOperand], paired: int | None) -> re.Pattern[str]:
    """Return what matches an `AsmString`, with a group for each operand.

    The part in the place `paired` prints a comma of its own, as a pair of registers does.
    """
    pieces = [re.escape(part) if isinstance(part, str) else f"({_OPERAND})" for part in text]
    if text and not isinstance(text[-1], str):
        pieces[-1] = "(.*)"
    if paired is not None:
        pieces[paired] = f"({_OPERAND},{_OPERAND})"
    return re.compile("".join(pieces))


def with_uses(
    rule: LearntRule, uses: Iterable[KindUse], features: frozenset[str]
) -> list[TextPart]:
    """Return a rule's parts, with each of some operands in place of the text it gives."""

    def text(*parts: TextPart) -> str:
        return replace(rule, parts=parts).text(rule.example, features) or ""

    parts = list(rule.parts or ())
    for use in uses:
        if use in parts or not text(use).strip() or UNREAD in text(use):
            continue
        found = re.search(rf"(?<=[ \[(,]){re.escape(text(use))}(?![\w.])", text(*parts))
        # A piece for each character, so that the text can be cut wherever the operand starts.
        pieces = [each for part in parts for each in (part if isinstance(part, str) else [part])]
        ends = list(accumulate(len(text(piece)) for piece in pieces))
        if found and found.start() in ends and found.end() in ends:
            pieces[ends.index(found.start()) + 1 : ends.index(found.end()) + 1] = [use]
            runs = groupby(pieces, lambda piece: isinstance(piece, str))
            parts = [each for plain, run in runs for each in ([text(*run)] if plain else run)]
    return parts


def integer(text: str) -> int | None:
    return int(text, 0) if _INTEGER.fullmatch(text) else None


def number_format(texts: Sequence[str]) -> str:
    """Return how most of some numbers are written."""
    counts = Counter("#x" if "x" in text else "+d" if text[0] == "+" else "d" for text in texts)
    if padded := next((text for text in texts if re.match("0x0.", text)), None):
        return f"#0{len(padded)}x"
    return "+d" if "+d" in counts else counts.most_common(1)[0][0]


def line_through(source: WordField, texts: Mapping[int, str], share: float) -> Scaled | None:
    """Return the line that gives most of the texts of some words, if it gives that `share`."""
    points = {source.get(w): n for w, text in texts.items() if (n := integer(text)) is not None}
    if len(points) < 2:
        return None
    format_ = number_format([*texts.values()])
    # Small values are the likeliest to be exceptions, and large ones to wrap.
    order = sorted(points)
    pairs = [order[at : at + 2] for at in {0, len(order) // 4, len(order) // 2 - 1}]
    best, most = None, 0
    for signed, wrap, (low, high) in product((False, True), (0, 64, 32, 16, 8), pairs):
        scale = (points[high] - points[low]) // (high - low)
        offset = points[low] - scale * low
        line = Scaled(source, signed, scale, offset, wrap, format_)
        if (right := sum(line.text(word) == text for word, text in texts.items())) > most:
            best, most = line, right
        if most == len(texts):
            break
    return best if best and best.scale and most >= share * len(texts) else None
