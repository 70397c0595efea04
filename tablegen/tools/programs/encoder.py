"""One machine's assembler of single lines, with the marks that pick another encoding of a text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from tablegen.lines.expressions import LineError, lexemes

_MARK = r"\s*(?:([0-9]{1,4})\s+bytes|(\w+)\s*=\s*(-?\w{1,70}))\s*"
_MARKS = re.compile(rf"\{{{_MARK}(?:,{_MARK})*\}}", re.ASCII)
_UNKNOWN = re.compile("unknown instruction '(.*)'")
_PUNCTUATION = frozenset("#$%&*.@")
_REMEMBERED = 1 << 16


class SetWords:
    """The words and the punctuation that the texts of an instruction set have.

    A symbol with such a name may be meant as that word, so a line with it is tried both ways.
    """

    def __init__(self, isa: Any) -> None:
        # Ranges of registers repeat the same few words, and each start waits for this.
        pieces = set(re.findall(r"[\w.$]+|\S", " ".join(isa._data.texts.every())))
        tokens = lexemes(" ".join(pieces))
        self.exact = frozenset(each.text for each in tokens if each.kind == "name")
        self._lower = frozenset(word.lower() for word in self.exact)
        self.marks = sorted({each.text for each in tokens if len(each.text) == 1} & _PUNCTUATION)
        # Where plain digits may be read in another radix, a computed number has to name its own.
        self.style = "#x" if isa._data.BARE_NUMBERS else "d"

    @cached_property
    def _shapes(self) -> frozenset[str]:
        return frozenset(map(_shape_of, self._lower))

    def has(self, name: str) -> bool:
        """Say whether a name is one of them in some case of letters, perhaps after a `$`."""
        return name.lower() in self._lower or name.lower().removeprefix("$") in self._lower

    def resembles(self, name: str) -> bool:
        """Say whether a name is one of them but for a number in it, as `r99` is `r9`."""
        return not self.has(name) and _shape_of(name.lower()) in self._shapes


def _shape_of(word: str) -> str:
    return re.sub("[0-9]+", "0", word)


def marks_at(text: str) -> int:
    """Return where marks such as `{4 bytes, src2=0x80}` start, or else the end of `text`."""
    at = text.rfind("{") if text.endswith("}") else -1
    return at if at > 0 and _MARKS.fullmatch(text, at) else len(text)


class LineEncoder:
    """Remembers its answers, since real code repeats its lines."""

    def __init__(self, isa: Any, machine: Any) -> None:
        self.isa, self.machine = isa, machine
        self._answer = lru_cache(_REMEMBERED)(self._new_answer)

    def encode(self, text: str, min_size: int = 0) -> bytes:
        """Return the bytes of an instruction, or raise `LineError`."""
        if isinstance(answer := self._answer(text, min_size), bytes):
            return answer
        raise LineError(*answer)

    def attempt(self, text: str, min_size: int = 0) -> bytes:
        """Return the same, or none if it is refused."""
        return answer if isinstance(answer := self._answer(text, min_size), bytes) else b""

    def encodings(self, text: str) -> Iterator[bytes]:
        """Yield one of each size, the shortest first."""
        size = 0
        while size < self.isa.MAX_BYTES and (data := self.attempt(text, size and size + 1)):
            yield data
            size = len(data)

    def _new_answer(self, text: str, min_size: int) -> bytes | tuple[str, int]:
        at = marks_at(text)
        try:
            if at == len(text):
                return bytes(self.machine.assemble(text, min_size))
            return self._marked(text, at, min_size)
        except self.isa.AssemblyError as refusal:
            return self._reason(refusal.reason), refusal.column - 1
        except ValueError as refusal:
            return str(refusal), at

    def _reason(self, given: str) -> str:
        """A module of one base has no forms of the other bases, but it has their mnemonics."""
        if typed := _UNKNOWN.fullmatch(given):
            members, name = self.isa.Mnemonic.__members__, typed[1].lower()
            mnemonic = members.get(name, members.get(re.sub("[._][^._]*$", "", name)))
            if mnemonic is not None and self.machine.attributes(mnemonic) is None:
                return f"'{typed[1]}' is not on this revision"
        return given

    def _marked(self, text: str, at: int, min_size: int) -> bytes:
        marks = re.findall(_MARK, text[at:], re.ASCII)
        size = max(int(each or 0) for each, _, _ in marks)
        fields = {name: _integer(value) for _, name, value in marks if name}
        data = self.machine.assemble(text[:at], max(size, min_size))
        if fields:
            plain = self.machine.decode(data)
            data = self.machine.encode(plain.mnemonic, plain.fields | fields, plain.layout)
            if (other := self.machine.decode(data).text(False)) != plain.text(False):
                raise ValueError(f"these fields would make it '{other}'")
        if size and len(data) != size:
            raise ValueError(f"it has no encoding of {size} bytes")
        return bytes(data)


def _integer(text: str) -> int:
    with suppress(ValueError):
        return int(text, 0)
    raise ValueError(f"expected a number for the field, not '{text}'")
