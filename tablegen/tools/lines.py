"""The lines of a listing, which account for every byte of some code."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import Any, Literal, NamedTuple, cast

from tablegen import limits
from tablegen.binary.objects import CodeSection, Stretch
from tablegen.binary.symbols import Relocation, places_between
from tablegen.tools.walker import Walked, Walker

Kind = Literal["instruction", "unknown", "data", "padding", "error"]
TOO_LONG = f"a line has at most {limits.LINE:,} characters"
_DATA_BYTES = 8
# Lines are passed on, and written, for this many bytes of code at a time.
_STEP_BYTES = 1 << 12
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


# An instruction is a `Line` if it has a relocation or may be padding, and else part of a `Walked`.
Lines = Line | Walked


def each_line(listed: Iterable[Lines], section: str, symbol: str) -> Iterator[Line]:
    """Yield the lines one by one, if the walker has kept the instructions themselves."""
    for each in listed:
        if isinstance(each, Line):
            yield each
        else:
            for address, (data, _, shared) in zip(each.addresses, each.kept, strict=True):
                found = shared._at(address)
                yield Line("instruction", address, data, found, found.target, (), section, symbol)


def before(listed: Iterable[Lines], end: int) -> Iterator[Lines]:
    """Yield the lines that start before an address."""
    for each in listed:
        if (each.address if isinstance(each, Line) else each.addresses[0]) >= end:
            return
        yield each if isinstance(each, Line) else each.part(0, bisect_left(each.addresses, end))


def lines_in(
    section: CodeSection, stretch: Stretch, walker: Walker, machine: Any, context: int
) -> Iterable[Lines]:
    """Return the lines of a stretch. `context` is what the code before it has left."""
    if stretch.is_data:
        start, where = stretch.start, (section.name, stretch.symbol)
        data = section.data[start - section.address : stretch.end - section.address]
        starts = range(0, len(data), _DATA_BYTES)
        rows = ((start + at, bytes(data[at : at + _DATA_BYTES])) for at in starts)
        listed = (Line("data", *row, None, None, (), *where) for row in rows)
        return _relocated(listed, section, stretch)
    lines = _relocated(_walk(section, stretch, walker, machine, context), section, stretch)
    return lines if stretch.sure_until >= stretch.end else _padded(lines, stretch.sure_until)


def _walk(
    section: CodeSection, stretch: Stretch, walker: Walker, machine: Any, context: int
) -> Iterator[Lines]:
    """Walk a stretch, but leap over most of a long run of zeros, which decodes alike throughout."""
    at, end, start = stretch.start, stretch.end, section.address
    data, where = section.data[: end - start], (section.name, stretch.symbol)
    while at < end:
        walked, last = walker.step(machine, data[at - start :], at, context, _STEP_BYTES)
        if walked:
            yield from _singled_out(walked, section, stretch, machine)
            at, context = walked.addresses[-1] + len(walked.kept[-1][0]), walked.next_context
        if last:
            # Clang aligns with a compressed `nop` even where a file has no such instruction.
            kind: Kind = "padding" if at in section.fillers else "unknown"
            yield Line(kind, at, last, None, None, (), *where)
            at += len(last)
        elif walked:
            last = walked.kept[-1][0]
        if at > stretch.sure_until and not any(last):
            ahead = places_between(section.relocations, at, end)
            stop = section.relocations[ahead[0]].address if ahead else end
            if zeros := _ZEROS.match(data, at - start, stop - start):
                # The last of them may be the start of an instruction.
                size = len(zeros[0]) - limits.LAYOUT_BYTES
                size -= size % len(last)
                yield Line("unknown", at, bytes(size), None, None, (), *where)
                at += size


def _singled_out(
    walked: Walked, section: CodeSection, stretch: Stretch, machine: Any
) -> Iterator[Lines]:
    """Make a line of each instruction that has a relocation or may be padding."""
    (addresses, kept, context, _), every = walked, section.relocations
    end, places = addresses[-1] + len(kept[-1][0]), set[int]()
    if every:
        inside = places_between(every, addresses[0], end)
        places = {bisect_right(addresses, every[at].address) - 1 for at in inside}
    if end > stretch.sure_until:
        places.update([at for at, each in enumerate(kept) if not any(each[0])])
    done, data = 0, section.data[: stretch.end - section.address]
    for at in sorted(places):
        if at > done:
            yield walked.part(done, at)
        found = machine.decode(data, addresses[at] - section.address, addresses[at], context)
        yield line_of(found, section.name, stretch.symbol)
        done = at + 1
    if done < len(kept):
        yield walked.part(done, len(kept)) if done else walked


def _relocated(lines: Iterable[Lines], section: CodeSection, stretch: Stretch) -> Iterable[Lines]:
    every = section.relocations
    places = places_between(every, stretch.start, stretch.end)

    def with_relocations() -> Iterator[Lines]:
        at = places.start
        for line in lines:
            if isinstance(line, Line):
                start = at
                while at < places.stop and every[at].address < line.address + len(line.data):
                    at += 1
                if at > start:
                    target = None if line.target is None else every[start].target
                    line = line._replace(target=target, relocations=tuple(every[start:at]))
            yield line

    return with_relocations() if places else lines


def _padded(lines: Iterable[Lines], sure_until: int) -> Iterator[Lines]:
    """Join lines of zeros that no function holds. They were decoded, so no boundary moves."""

    def is_blank(line: Lines) -> bool:
        if isinstance(line, Walked):
            return False
        return not any(line.data) and line.address >= sure_until and not line.relocations

    for is_zero, others in groupby(lines, is_blank):
        if not is_zero:
            yield from others
            continue
        group = cast(Iterator[Line], others)
        head = list(islice(group, _PADDING_BYTES))
        size = sum(len(line.data) for line in chain(head, group))
        if size < _PADDING_BYTES and all(line.instruction for line in head):
            yield from head
        else:
            blank = head[0]._replace(kind="padding", instruction=None, target=None)
            for at in range(0, size, _LONGEST_PADDING):
                data = bytes(min(size - at, _LONGEST_PADDING))
                yield blank._replace(address=blank.address + at, data=data)
