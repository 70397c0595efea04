"""Finds the bytes in one line of text: bare hex, or a line of a listing or of a dump.

templates/html/pasted.js does the same for the site, and tests/site/test_pasting.py compares them.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import Literal, NamedTuple

from tablegen.tools.runnable import Runnable

Order = Literal["bytes", "words"]


class Hex(NamedTuple):
    """The bytes of a line.

    Attributes:
        kind: `bare` and `listed` are one instruction, `more` goes on with the line before, and a
            `dump` has any number. `data` is a listing's data, and `repeat` a dump's `*`.
        data: For an `error`, a zero for each byte that it is known to stand for.
        complaint: For an `error`, what is wrong at `column`, and then any notes.
        as_words: The bytes if its groups of digits are numbers, where the line may mean that too.
        order: For a dump, how it has its groups, if it shows that.
        is_usual: `data` is meant, unless other lines show that `as_words` is.
        is_relocated: It names a relocation: its own or, if it is blank, that of the line before.
    """

    kind: Literal["blank", "bare", "listed", "more", "dump", "data", "repeat", "error"]
    data: bytes = b""
    address: int | None = None
    column: int = 1
    as_words: bytes | None = None
    order: Order | None = None
    is_usual: bool = False
    is_relocated: bool = False
    complaint: tuple[str, ...] = ()


def refused(column: int, *complaint: str) -> Hex:
    """Return a line whose bytes cannot be read."""
    return Hex("error", column=column, complaint=complaint)


_DIGIT = "[0-9a-fA-F]"
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_COMMENT = r"(?:[#;!@]|//).*"
_DATA_DIRECTIVE = r"\.(?:\d?byte|short|half|[dhx]?word|long|quad|inst|zero|fill|space|asci[iz])\s"
_HEADING = re.compile(
    rf"|\.\.\.|(?:[\w.$]+:\s*)?{_COMMENT}|[\w.$]+:|(?!{_DATA_DIRECTIVE})\.[a-z]\w*(?:\s.*)?"
    r"|(?:\(gdb\) |In archive |Dump of assembler|End of assembler).*"
    rf"|(?:{_DIGIT}+ )?<.*>:|{_DIGIT}+:\s+R_\w+\s.*|(?:Disassembly|Contents|Hex dump) of section .*"
    r"|.*:\s+file format \S+",
    re.IGNORECASE,
)
# This program's listing, and llvm-objdump's for AMDGPU, have the bytes in a comment.
_REMARK = re.compile(rf"[^\w\s]\s+({_DIGIT}{{12,16}}):(?=\s+{_DIGIT})")
_RELOCATION = re.compile(r"\sR_\w+\s+[^*\s]")
_ENCODING = re.compile(r"encoding: *\[([^\]]{0,1000})", re.IGNORECASE)
_ADDRESS = re.compile(rf"\s*(?:=>\s*)?(0[xX])?({_DIGIT}{{1,16}})(\s+<.*?>(?=:\s))?(:)?(?=\s)")
_GROUP = re.compile(rf"(\s+)(0[xX])?((?:{_DIGIT}{{2}})+)(?=\s|$)")
_DATA = re.compile(r"\s*\.(?:byte|short|half|word|dword)\s", re.IGNORECASE)
# od and plain hexdump show an offset, which has six digits under `od -Ax`, and then numbers.
# A wider gap shows that they are decimal, except in `hexdump -x`.
_NUMBERS = "|".join(
    rf"(?:\s{gap}{_DIGIT}{{{digits}}})+" for gap, digits in (("", 2), ("+", 4), ("", 8), ("", 16))
)
_OD = re.compile(rf"\s*({_DIGIT}{{7}}|{_DIGIT}{{5}}0)({_NUMBERS}|)(?:\s+>.*<)?\s*")
_BARE = re.compile(rf"(?:[\s,;\[\]{{}}]|0[xX]{_DIGIT}+\b|(?:0[xX])?{_DIGIT}{{2}})*")
_BARE_GROUP = re.compile(rf"(0[xX])?((?:(?!0[xX]){_DIGIT})+)")
# Read as bytes, `0x8082` would be some other instruction than the one that a manual means by it.
_NUMBER = re.compile(rf"0[xX]{_DIGIT}{{3}}")
_MOST_GROUPS = 256
_SHOWN = bytes(byte if 32 <= byte < 127 else ord(".") for byte in range(256))


class HexReader:
    """Reads lines for one instruction set. `order` settles those that could mean either."""

    def __init__(self, loaded: Runnable, order: Order | None) -> None:
        self._loaded, self._order = loaded, order

    def read(self, typed: str) -> Hex:
        """Return what a line holds."""
        line = _COLOUR.sub("", typed).replace("\N{NO-BREAK SPACE}", " ")
        found = Hex("repeat") if line.strip() == "*" else self._read(line)
        return found._replace(is_relocated=True) if _RELOCATION.search(line) else found

    def _read(self, line: str) -> Hex:
        if remark := _REMARK.search(line):
            return self._listed(line, list(_groups(line, remark.end())), int(remark[1], 16), line)
        if encoding := _ENCODING.search(line):
            indent = encoding.start(1)
            if re.search(r"\b(?:[A-Z]|0b[01A-Z]{8})\b", encoding[1]):
                found = refused(indent + 1, "a fixup has yet to fill in some of these bytes")
                return found._replace(data=bytes(encoding[1].count(",") + 1))
            return self._bare(" " * indent + encoding[1])
        start = _ADDRESS.match(line)
        if start and (dump := self._dump(line, start)):
            return dump
        if (numbers := _OD.fullmatch(line)) and numbers[2]:
            # They are in the order of the host that ran it, and no common one is big-endian.
            data = b"".join(bytes.fromhex(number)[::-1] for number in numbers[2].split())
            return Hex("dump", data, int(numbers[1], 16), numbers.end(1) + 2)
        if _HEADING.fullmatch(line.strip()):
            return Hex("blank")
        if start and start[4]:
            return self._addressed(line, start)
        return self._bare(line.partition("#")[0])

    def _in_memory(self, digits: str) -> bytes:
        """Return the bytes of an instruction, or of a parcel, that is written as a number."""
        data, loaded = _bytes_of(digits), self._loaded
        size = len(data) if len(data) % loaded.parcel else loaded.parcel
        parcels = [data[at : at + size] for at in range(0, len(data), size)]
        ordered = parcels if loaded.high_parcel_first else reversed(parcels)
        return b"".join(each if loaded.big_endian else each[::-1] for each in ordered)

    def _listed(self, line: str, groups: list[re.Match[str]], address: int, text: str) -> Hex:
        if not groups:
            note = "list it with its bytes, as gdb's 'disassemble /r' does"
            return refused(len(line) - len(line.lstrip()) + 1, "this line shows no bytes", note)
        data = b"".join(self._in_memory(group[3]) for group in groups)
        column = groups[0].start(3) + 1
        if _DATA.match(text):
            return Hex("data", data, address, column)
        return Hex("listed" if text.strip() else "more", data, address, column)

    def _addressed(self, line: str, start: re.Match[str]) -> Hex:
        address, groups = int(start[2], 16), list(_groups(line, start.end()))
        # gdb's `x` shows numbers as they are in memory.
        if groups and all(group[2] for group in groups):
            step = 1 if self._loaded.big_endian else -1
            data = b"".join(bytes.fromhex(group[3])[::step] for group in groups)
            return Hex("dump", data, address, groups[0].start(2) + 1)
        # The text comes after a wider gap. Where that is lost, a mnemonic may look like hex.
        rest = takewhile(lambda g: g[1] == " " and len(g[3]) == len(groups[0][3]), groups[1:])
        own = [*groups[:1], *rest]
        return self._listed(line, own, address, line[own[-1].end() :] if own else "")

    def _dump(self, line: str, start: re.Match[str]) -> Hex | None:
        """Return a line of xxd or its like, which is known by having its bytes as text too."""
        groups = list(takewhile(lambda group: not group[2], _groups(line, start.end())))
        has_prefix, digits, _, has_colon = start.groups()
        is_xxd = has_colon and not has_prefix and len(digits) >= 7 and line[start.end()] == " "
        for count in range(len(groups), 0, -1):
            parts = [bytes.fromhex(group[3]) for group in groups[:count]]
            plain, swapped = b"".join(parts), b"".join(part[::-1] for part in parts)
            rest = line[groups[count - 1].end() :]
            lacks_text = is_xxd and not rest.strip() and groups[0][1] == " "
            fits = [data for data in (plain, swapped) if lacks_text or _shows(rest, data)]
            if not fits or not (has_prefix or has_colon or rest.startswith("  ")):
                continue
            found = Hex("dump", fits[0], int(digits, 16), groups[0].start(3) + 1)
            if not is_xxd:
                # With a colon, it is how an objdump shows a symbol that is data.
                return found._replace(kind="data") if has_colon else found
            # `xxd -e` differs from the others only in the order within each group.
            if len(fits) == 1:
                return found._replace(order="bytes" if fits == [plain] else "words")
            return self._either(found._replace(is_usual=len(parts[0]) < 4), swapped)
        return None

    def _either(self, found: Hex, as_words: bytes) -> Hex:
        if self._order or as_words == found.data:
            return found._replace(data=as_words) if self._order == "words" else found
        return found._replace(as_words=as_words)

    def _bare(self, line: str) -> Hex:
        if self._order != "words" and (number := _NUMBER.search(line)):
            reason = "expected bytes in the order of memory, not a word"
            return refused(number.start() + 1, reason, "to read numbers as words, give --words")
        valid = _BARE.match(line)
        assert valid
        if valid.end() < len(line):
            return refused(valid.end() + 1, "expected two hexadecimal digits for each byte")
        groups = list(_BARE_GROUP.finditer(line))
        if not groups:
            return Hex("blank")
        data = b"".join(_bytes_of(group[2]) for group in groups)
        found = Hex("bare", data, None, groups[0].start() + 1)
        digits = 2 * self._loaded.parcel
        words = [g[2] for g in groups if len(g[2]) > 2 and not len(g[2]) % digits]
        # Listings write words in upper case, and programs write bytes in lower case.
        if self._order or any(word != word.lower() for word in words):
            return self._either(found, b"".join(self._in_memory(group[2]) for group in groups))
        return found


def with_hex_offsets(lines: Sequence[str]) -> list[str]:
    """Return the lines with offsets of seven digits in hex. Only their steps show their radix."""
    found = [each if each and len(each[1]) == 7 else None for each in map(_OD.fullmatch, lines)]
    shown = [(each[1], each[2].split()) for each in found if each]
    # hexdump counts in hex and has two bytes to a number. od counts in octal unless told otherwise.
    is_hexdump = all(len(numbers[0]) == 4 for _, numbers in shown if numbers)
    highest = max((int(digit, 16) for offset, _ in shown for digit in offset), default=0)

    def fitting(radix: int) -> int:
        return sum(
            2 * (int(after, radix) - int(offset, radix)) == len("".join(numbers))
            for (offset, numbers), (after, _) in pairwise(shown)
        )

    radixes = (16, 8, 10) if is_hexdump else (8, 10, 16)
    radix = max((each for each in radixes if each > highest), key=fitting)
    return [
        line.replace(each[1], f"{int(each[1], radix):07x}", 1) if each else line
        for line, each in zip(lines, found, strict=True)
    ]


def _bytes_of(digits: str) -> bytes:
    return bytes.fromhex(digits.zfill(len(digits) + len(digits) % 2))


def byte_column(line: str, number: int) -> int:
    """Return the column of a byte in a line of bare hex, counting the bytes from 0."""
    found = re.finditer(rf"(?:0[xX])?{_DIGIT}{{1,2}}", line)
    return next(islice(found, number, None)).start() + 1


def _groups(line: str, at: int) -> Iterator[re.Match[str]]:
    for _ in range(_MOST_GROUPS):
        if not (group := _GROUP.match(line, at)):
            return
        yield group
        at = group.end()


def _shows(rest: str, data: bytes) -> bool:
    """Say whether the rest of a line is the text of some bytes."""
    shown = data.translate(_SHOWN).decode().lower()
    return rest.lower().split() in (shown.split(), f"|{shown}|".split())
