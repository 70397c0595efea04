"""Rewrites what people type in place of the printed text, where a tidy line has been refused.

Only the operand at the place of the refusal is touched, so no line that assembles as it stands can
get another meaning.
"""

from __future__ import annotations

import re
from functools import cache

from . import _isa_data as data
from ._isa_decoder import text_at

IN_WORD = frozenset("abcdefghijklmnopqrstuvwxyz0123456789_.")
_WORD = r"[\w.]+"
_OCTAL = r"0[0-7]{1,21}|01[0-7]{21}"


@cache
def _synonyms() -> dict[str, str]:
    rows = map(data.synonyms.__getitem__, range(1, data.SYNONYM_COUNT + 1))
    return {text_at(row.typed): text_at(row.meant) for row in rows}


@cache
def _registers() -> tuple[dict[str, data.MeaningsRow], dict[tuple[int, int, int], str]]:
    """Return the first single register of each name, and the first name of each run of them."""
    rows = [data.meanings[at] for at in reversed(range(data.LISTED_MEANINGS))]
    named = [(text_at(row.name).lower(), row) for row in rows if row.size]
    singles = {name: row for name, row in named if row.size == 1}
    return singles, {(row.file, row.value, row.size): name for name, row in named}


def _joined(names: list[str]) -> str | None:
    """Return the name of some registers that follow each other."""
    singles, runs = _registers()
    if not singles.keys() >= set(names):
        return None
    rows = [singles[name] for name in names]
    file, first = rows[0].file, rows[0].value
    if any((row.file, row.value) != (file, first + at) for at, row in enumerate(rows)):
        return None
    return names[0] if len(rows) == 1 else runs.get((file, first, len(rows)))


class TidyLine:
    """`columns` has the place in `typed` of each character of `text`, and then that of its end."""

    def __init__(self, typed: str) -> None:
        self.typed, self.text, self.columns = typed, "", list[int]()

    def mend_operand(self, at: int) -> bool:
        """Rewrite octal, synonyms and lists of registers. Say whether there were any."""
        before, end = self.text, self._end_of_operand(at)
        rest = len(self.text) - end
        while at < len(self.text) - rest:
            size, text = self._rewritten(at)
            if text is not None:
                size = self._splice(at, at + size, text)
            at += size
        return self.text != before

    def _rewritten(self, at: int) -> tuple[int, str | None]:
        """Return the length of what stands at `at`, and what to put in its place, if anything."""
        text = self.text
        if word := re.compile(_WORD).match(text, at):
            if text[at - 1] in IN_WORD:
                return len(word[0]), None
            is_octal = re.fullmatch(_OCTAL, word[0])
            return len(word[0]), str(int(word[0], 8)) if is_octal else _synonyms().get(word[0])
        if data.LISTED_MEANINGS and (listed := re.compile(r"\[([\w.,]+)\]").match(text, at)):
            name = _joined(listed[1].split(","))
            return len(listed[0]) if name else 1, name
        return 1, None

    def mend_comma(self, at: int) -> bool:
        """Drop a comma at the end, or put one before or after an operand. Say whether it did."""
        if not data.OPTIONAL_COMMAS:
            return False
        if self.text[self._end_of_name() + 1 :].endswith(",") and self.text[-2] != ",":
            self._splice(len(self.text) - 1, len(self.text), "")
            return True
        for place in (at - (self.text[at - 1] == " "), self._end_of_operand(at)):
            if place > self._end_of_name() and self._lacks_comma(place):
                self._splice(place, place + (self.text[place] == " "), ",")
                return True
        return False

    def ends_number(self, at: int) -> bool:
        """Say whether a word that starts with a digit ends at `at`."""
        return self.text[len(self.text[:at].rstrip("".join(IN_WORD))) : at][:1].isdigit()

    def _end_of_name(self) -> int:
        return len(self.text) - len(self.text.lstrip("".join(IN_WORD)))

    def _is_apart(self, at: int) -> bool:
        """Say whether a blank was typed before the character at `at`."""
        # A `+` there is one that was dropped, after a blank.
        is_first = self.columns[at - 1] != self.columns[at] and self.text[at - 1] != "+"
        return is_first and self.typed[self.columns[at] - 1] in " \t+"

    def _lacks_comma(self, at: int) -> bool:
        if at == len(self.text) or not self._is_apart(at) or self._is_enclosed(at):
            return False
        before, after = self.text[at - 1], self.text[at]
        # `4 -1` is more likely a difference than two operands.
        starts = after in IN_WORD or after in " [" or (after in "-|" and not self.ends_number(at))
        return starts and (before in IN_WORD or before in ")]|")

    def _end_of_operand(self, at: int) -> int:
        ends = (
            end
            for end in range(at + 1, len(self.text))
            if self.text[end] == "," or self._is_apart(end)
        )
        return next((end for end in ends if not self._is_enclosed(end)), len(self.text))

    def _is_enclosed(self, at: int) -> bool:
        return sum(map(self.text[:at].count, "([")) > sum(map(self.text[:at].count, ")]"))

    def _splice(self, start: int, end: int, text: str) -> int:
        """Replace some characters, keep words apart, and return how many are there now."""
        before, after = self.text[start - 1], self.text[end : end + 1]
        if before in IN_WORD and (text + after)[:1] in IN_WORD:
            text = f" {text}"
        columns = [self.columns[start]] * len(text)
        if text[-1:] in IN_WORD and after in IN_WORD:
            text, columns = f"{text} ", [*columns, self.columns[end]]
        self.text = self.text[:start] + text + self.text[end:]
        self.columns[start:end] = columns
        return len(text)
