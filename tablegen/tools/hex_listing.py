"""Decodes lines of hex text: each by itself, or together where their addresses follow on.

templates/html/listing.js does the same for the site.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from tablegen import limits
from tablegen.tools.hex_text import Hex, HexReader, Order, byte_column, refused, with_hex_offsets
from tablegen.tools.lines import TOO_LONG, Line, line_of
from tablegen.tools.runnable import Runnable

_OFFSET = re.compile(r"\s*[0-9a-fA-F]{6,16}\s*")


class Mistake(NamedTuple):
    """What is wrong with a line of the input. `number` and `column` count from 1."""

    number: int
    column: int
    reason: str
    notes: Sequence[str] = ()


# None stands for a line without bytes.
Result = tuple[Line | None, Mistake | None]


class _HexInput(NamedTuple):
    number: int
    text: str
    found: Hex


def why_unknown(machine: Any) -> str:
    """Return the end of a sentence that calls some bytes no instruction."""
    only = machine.only
    return f"of {machine.revision}" + (f" that is modelled: only {only} are" if only else "")


class HexListing:
    """One input. With an `address`, bare lines lie one after another from there on."""

    def __init__(
        self, loaded: Runnable, machine: Any, order: Order | None, address: int | None
    ) -> None:
        self._reader, self._machine = HexReader(loaded, order), machine
        self._longest = loaded.isa_for(machine.revision.name).MAX_BYTES
        self._is_placed = address is not None
        # Where the last bytes ended, and the context that they left.
        self._next, self._context = address or 0, 0

    def results(self, lines: Iterable[str]) -> Iterator[Result]:
        """Yield one result for each line, but for a dump one for each instruction."""
        inputs = [self._read(n, line) for n, line in enumerate(with_hex_offsets([*lines]), 1)]
        for run in _runs(_relocated(_filled_in(_settled(inputs)))):
            number, _, first = run[0]
            if first.kind == "error":
                reason, *notes = first.complaint
                self._next += len(first.data)
                yield Line("error", 0, b""), Mistake(number, first.column, reason, notes)
            elif first.as_words is not None:
                yield self._ambiguous(number, first)
            elif first.kind in ("blank", "repeat"):
                yield None, None
            else:
                yield from self._decoded(run)

    def _read(self, number: int, line: str) -> _HexInput:
        if len(line) > limits.LINE:
            return _HexInput(number, "", refused(limits.LINE + 1, TOO_LONG))
        return _HexInput(number, line, self._reader.read(line))

    def _ambiguous(self, number: int, found: Hex) -> Result:
        assert found.as_words is not None
        cause = "upper case" if found.kind == "bare" else "this dump"
        reason = f"the order is ambiguous: {cause} may be bytes, or words as a listing shows them"
        notes = [
            f"with --{flag} it is {data.hex()} in memory, {self._described(data)}"
            for flag, data in (("bytes", found.data), ("words", found.as_words))
        ]
        return Line("error", found.address or 0, b""), Mistake(number, found.column, reason, notes)

    def _described(self, data: bytes) -> str:
        found = self._machine.disassemble(data)
        if not found:
            return "which is no instruction"
        return f"which {'is' if found[1] == len(data) else 'starts with'} '{found[0]}'"

    def _decoded(self, run: Sequence[_HexInput]) -> Iterator[Result]:
        first, is_placed = run[0].found, self._is_placed
        data = b"".join(each.found.data for each in run)
        address = first.address if first.address is not None else self._next if is_placed else 0
        follows_on = address == self._next and (first.address is not None or is_placed)
        self._next, self._context = address + len(data), self._context if follows_on else 0
        if first.kind == "data":
            yield Line("data", address, data), None
        elif first.kind in ("dump", "more"):
            yield from self._walked(run, data, address)
        else:
            yield self._one(run[0], data, address)
            yield from [(None, None)] * (len(run) - 1)

    def _walked(self, run: Sequence[_HexInput], data: bytes, address: int) -> Iterator[Result]:
        at, end = 0, address + len(run[0].found.data)
        for line in map(line_of, self._machine.walk(data, address, self._context)):
            while line.address >= end:
                at += 1
                end += len(run[at].found.data)
            if line.instruction:
                self._context = line.instruction.next_context
                yield line, None
            else:
                start = line.address - address
                why = self._why_not(data[start : start + self._longest])
                reason = f"at {line.address:#x}, {why}"
                yield line, Mistake(run[at].number, run[at].found.column, reason)

    def _one(self, typed: _HexInput, data: bytes, address: int) -> Result:
        number, text, first = typed
        found = self._machine.decode(data, 0, address, self._context)
        if not found:
            column = 1 if first.kind == "bare" else first.column
            return Line("unknown", address, data), Mistake(number, column, self._why_not(data))
        # Where a listing has lost its gaps, a mnemonic such as `ba` looks like one more byte.
        has_mnemonic = first.kind == "listed" and data[found.size :].hex() == str(found).split()[0]
        if found.size == len(data) or has_mnemonic:
            self._next = address + found.size
            self._context = found.next_context
            target = None if first.is_relocated else found.target
            return line_of(found)._replace(target=target), None
        column, notes = first.column, []
        if first.kind == "bare":
            column += byte_column(text[column - 1 :], found.size) - 1
            backwards = self._machine.disassemble(data[::-1])
            if backwards and backwards[1] == len(data):
                notes = [f"bytes go in the order of memory; {data[::-1].hex()} is '{backwards[0]}'"]
        reason = f"more bytes follow '{found}'"
        return Line("error", address, data), Mistake(number, column, reason, notes)

    def _why_not(self, data: bytes) -> str:
        if longer := self._machine.disassemble(data + bytes(self._longest)):
            return f"these bytes end too soon: the instruction has {longer[1]}"
        return f"these bytes are no instruction {why_unknown(self._machine)}"


def _settled(inputs: Sequence[_HexInput]) -> Iterator[_HexInput]:
    """Give each line of a dump the order that its other lines show."""
    shown = {each.found.order for each in inputs} - {None}
    for each in inputs:
        found = each.found
        if found.kind == "dump" and (len(shown) == 1 or found.is_usual):
            data = found.as_words if shown == {"words"} and found.as_words else found.data
            each = each._replace(found=found._replace(data=data, as_words=None))
        yield each


def _filled_in(inputs: Iterable[_HexInput]) -> list[_HexInput]:
    """Put in the lines that a dump's `*` stands for, and end a dump at the address after it."""
    filled: list[_HexInput] = []
    last: Hex | None = None
    star: _HexInput | None = None
    for each in inputs:
        found = each.found
        if found.kind == "repeat" and not star:
            star = each
            continue
        address = found.address
        if last and _OFFSET.fullmatch(each.text):
            size = int(each.text, 16) - (last.address or 0)
            is_end = 0 < size <= len(last.data) and not any(last.data[size:])
            if is_end and not star:
                # od and hexdump fill up their last number with zeros.
                filled[-1] = filled[-1]._replace(found=last._replace(data=last.data[:size]))
            if is_end or star:
                address, each = int(each.text, 16), each._replace(found=Hex("blank"))
        if star:
            filled.append(star._replace(found=_repeated(last, address)))
        filled.append(each)
        last, star = found if found.kind == "dump" else None, None
    return [*filled, star._replace(found=_repeated(None, None))] if star else filled


def _repeated(last: Hex | None, until: int | None) -> Hex:
    start = (last.address or 0) + len(last.data) if last else 0
    if not last or until is None or until < start or (until - start) % len(last.data):
        return refused(1, "'*' repeats the line of a dump before it, up to the address after it")
    if until - start > limits.REPEATED_BYTES:
        return refused(1, f"'*' may stand for {limits.REPEATED_BYTES:,} bytes at most")
    return last._replace(address=start, data=last.data * ((until - start) // len(last.data)))


def _relocated(inputs: list[_HexInput]) -> list[_HexInput]:
    """Mark each instruction whose relocation stands on the line after it."""
    for at, (before, after) in enumerate(pairwise(each.found for each in inputs)):
        if after.kind == "blank" and after.is_relocated:
            inputs[at] = inputs[at]._replace(found=before._replace(is_relocated=True))
    return inputs


def _runs(inputs: Iterable[_HexInput]) -> Iterator[list[_HexInput]]:
    """Yield the lines whose bytes belong together."""
    run: list[_HexInput] = []
    for each in inputs:
        if run and not _goes_on(run[-1].found, each.found):
            yield run
            run = []
        run.append(each)
    if run:
        yield run


def _goes_on(before: Hex, after: Hex) -> bool:
    if before.as_words or after.as_words:
        return False
    kinds = (before.kind, after.kind) in (("dump", "dump"), ("listed", "more"), ("more", "more"))
    return kinds and after.address == (before.address or 0) + len(before.data)
