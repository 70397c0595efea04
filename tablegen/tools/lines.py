"""The lines of a listing, which account for every byte of some code."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import Any, Literal, NamedTuple

from tablegen import limits
from tablegen.binary.objects import CodeSection, Stretch
from tablegen.binary.symbols import Relocation, places_between

Kind = Literal["instruction", "unknown", "data", "padding", "error"]
TOO_LONG = f"a line has at most {limits.LINE:,} characters"
_DATA_BYTES = 8
# As for llvm-objdump, fewer zeros than this are instructions, if they can be.
_PADDING_BYTES = 8
_LONGEST_PADDING = 1 << 20
_ZEROS = re.compile(rb"\0{256,%d}" % _LONGEST_PADDING)


class Line(NamedTuple):
    """An instruction, or some bytes that are none.

    Attributes:
        instruction: The generated module's `Instruction`, or None.
        target: Where it may branch to. Unlike the instruction's own, this heeds relocations.
    """

    kind: Kind
    address: int
    data: bytes
    instruction: Any = None
    target: int | None = None
    relocations: tuple[Relocation, ...] = ()
    section: str = ""
    symbol: str = ""

    def text(self, aliases: bool = True) -> str:
        """Return what a listing shows for it."""
        if self.instruction:
            return str(self.instruction.text(aliases))
        if self.kind == "data" or (self.kind == "padding" and any(self.data)):
            return ".byte " + ", ".join(f"{byte:#04x}" for byte in self.data)
        return f".zero {len(self.data)}" if self.kind == "padding" else f"<{self.kind}>"


def line_of(found: Any, section: str = "", symbol: str = "") -> Line:
    """Return the line for what a machine's `walk` gave."""
    if isinstance(found, tuple):
        return Line("unknown", found[0], found[1], None, None, (), section, symbol)
    return Line("instruction", found.address, found.data, found, found.target, (), section, symbol)


def lines_in(section: CodeSection, stretch: Stretch, machine: Any, context: int) -> Iterable[Line]:
    """Return the lines of a stretch. `context` is what the code before it has left."""
    start, where = stretch.start, (section.name, stretch.symbol)
    data = section.data[start - section.address : stretch.end - section.address]
    if stretch.is_data:
        starts = range(0, len(data), _DATA_BYTES)
        rows = ((start + at, bytes(data[at : at + _DATA_BYTES])) for at in starts)
        listed = (Line("data", *row, None, None, (), *where) for row in rows)
        return _relocated(listed, section, stretch)
    is_sure = stretch.sure_until >= stretch.end
    walk = (
        machine.walk(data, start, context) if is_sure else _walk(section, stretch, machine, context)
    )
    lines = _relocated((line_of(found, *where) for found in walk), section, stretch)
    if section.fillers:
        lines = (_as_filler(line) if line.address in section.fillers else line for line in lines)
    return lines if is_sure else _padded(lines, stretch.sure_until)


def _walk(section: CodeSection, stretch: Stretch, machine: Any, context: int) -> Iterator[Any]:
    """Walk a stretch, but leap over most of a long run of zeros, which decodes alike throughout."""
    at, end, data, last = stretch.start, stretch.end, section.data, None
    while at < end:
        for found in machine.walk(data[at - section.address : end - section.address], at, context):
            yield found
            at, last = at + len(found.data), last if isinstance(found, tuple) else found
            if at > stretch.sure_until and not any(found.data):
                ahead = places_between(section.relocations, at, end)
                stop = section.relocations[ahead[0]].address if ahead else end
                if zeros := _ZEROS.match(data, at - section.address, stop - section.address):
                    # The last of them may be the start of an instruction.
                    size = len(zeros[0]) - limits.LAYOUT_BYTES
                    size -= size % len(found.data)
                    yield at, bytes(size)
                    at, context = at + size, last.next_context if last else context
                    break


def _as_filler(line: Line) -> Line:
    """Clang aligns with a compressed `nop` even where a file has no such instruction."""
    return line if line.instruction else line._replace(kind="padding")


def _relocated(lines: Iterable[Line], section: CodeSection, stretch: Stretch) -> Iterable[Line]:
    every = section.relocations
    places = places_between(every, stretch.start, stretch.end)

    def with_relocations() -> Iterator[Line]:
        at = places.start
        for line in lines:
            start = at
            while at < places.stop and every[at].address < line.address + len(line.data):
                at += 1
            if at > start:
                target = None if line.target is None else every[start].target
                line = line._replace(target=target, relocations=tuple(every[start:at]))
            yield line

    return with_relocations() if places else lines


def _padded(lines: Iterable[Line], sure_until: int) -> Iterator[Line]:
    """Join lines of zeros that no function holds. They were decoded, so no boundary moves."""

    def is_blank(line: Line) -> bool:
        return not any(line.data) and line.address >= sure_until and not line.relocations

    for is_zero, group in groupby(lines, is_blank):
        if not is_zero:
            yield from group
            continue
        head = list(islice(group, _PADDING_BYTES))
        size = sum(len(line.data) for line in chain(head, group))
        if size < _PADDING_BYTES and all(line.instruction for line in head):
            yield from head
        else:
            blank = head[0]._replace(kind="padding", instruction=None, target=None)
            for at in range(0, size, _LONGEST_PADDING):
                data = bytes(min(size - at, _LONGEST_PADDING))
                yield blank._replace(address=blank.address + at, data=data)
