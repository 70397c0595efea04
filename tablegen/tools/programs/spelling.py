"""Finds the text that assembles to the very bytes of an instruction."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from tablegen.tools.programs.branches import BranchForms, NumberSlot, find_branch
from tablegen.tools.programs.encoder import LineEncoder, SetWords

_NUMBER = re.compile(r"(?<![\w.])[#$%&*.@]?[-+]?(?:0x[0-9a-fA-F]+|[0-9]+)(?![\w.])")
_REMEMBERED = 1 << 16


class Jump(NamedTuple):
    """A branch whose label goes in `slot`. To keep its size, it ends in `sized` instead."""

    slot: NumberSlot
    sized: str
    branch: BranchForms


class Spelled(NamedTuple):
    """An instruction's text. If that `comes_back`, it has any marks that it needs for that."""

    text: str
    comes_back: bool
    jump: Jump | None = None


def _marked(text: str, marks: Sequence[str]) -> str:
    return f"{text} {{{', '.join(marks)}}}" if marks else text


class Speller:
    """That of one machine. Without `aliases`, it prefers an instruction's own name."""

    def __init__(self, isa: Any, machine: Any, words: SetWords, aliases: bool) -> None:
        self._encoder, self._machine, self._aliases = LineEncoder(isa, machine), machine, aliases
        find = partial(find_branch, self._encoder, marks=words.marks)
        self._branch = lru_cache(_REMEMBERED)(find)
        self.spell = lru_cache(_REMEMBERED)(self._spell)

    def _spell(self, data: bytes) -> Spelled:
        found, attempt = self._machine.decode(data), self._encoder.attempt
        texts = list(dict.fromkeys(map(found.text, (self._aliases, not self._aliases))))
        for text in texts:
            for marks in ([], [f"{len(data)} bytes"]):
                if attempt(line := _marked(text, marks)) == data:
                    return Spelled(line, True, self._jump(found, text, []))
        for text in texts:
            if usual := attempt(text):
                fields = self._machine.decode(usual).fields
                marks = [f"{n}={v:#x}" for n, v in found.fields.items() if fields.get(n) != v]
                if attempt(line := _marked(text, marks)) == data:
                    return Spelled(line, True, self._jump(found, text, marks))
        return Spelled(texts[0], False)

    def _jump(self, found: Any, text: str, marks: Sequence[str]) -> Jump | None:
        """Return the way to write a branch with a label for its target, if there is one."""
        if found.target is None:
            return None
        for number in reversed(list(_NUMBER.finditer(text))):
            before, after = text[: number.start()], text[number.end() :]
            slot, sized = NumberSlot(before, _marked(after, marks)), [f"{found.size} bytes", *marks]
            if branch := self._branch(slot):
                jump = Jump(slot, _marked(after, sized), branch)
                is_long = branch.shortest != found.size
                ways = [branch, self._branch(NumberSlot(before, jump.sized)) if is_long else branch]
                if all(
                    way and way.attempt(way.key_of(found), found.size) == found.data for way in ways
                ):
                    return jump
        return None
