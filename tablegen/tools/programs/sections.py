"""Sections as runs of bytes between parts whose sizes are not known yet, and how those settle."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablegen import limits
from tablegen.lines.expressions import LineError
from tablegen.tools.programs.statements import LimitError, ProgramLog, Statement

TOO_LARGE = f"a section has at most {limits.PROGRAM_BYTES >> 20} MiB"
# One branch that grows can put the next out of reach, so a chain of them takes a round for each.
_ROUNDS, _ROUNDS_TIMES_TAILS = 32, 1_000_000


class NotYetError(LineError):
    """A value that later lines may give."""


class Tail:
    """A part whose size or whose bytes depend on labels.

    Attributes:
        mistake: What is wrong with it, if the addresses stay as they last were.
    """

    __slots__ = ("mistake", "size", "statement")

    def __init__(self, statement: Statement) -> None:
        self.statement, self.size = statement, 0
        self.mistake: LineError | None = None

    def place(self, address: int) -> None:
        """Take its size, at a time when only the parts before it have their new addresses."""

    def settle(self, address: int, round_: int, is_hurried: bool) -> None:
        """Take its size, given all addresses. In round 0 they are too low to go by."""

    def content(self) -> bytes:
        """Return its bytes, once nothing moves."""
        raise NotImplementedError


class Fragment:
    """Bytes that are known, and perhaps a tail. It has no `start` while lines are being read."""

    __slots__ = ("data", "section", "start", "tail")

    def __init__(self, section: "ProgramSection") -> None:
        self.section, self.data = section, bytearray()
        self.start: int | None = None
        self.tail: Tail | None = None

    def tail_address(self) -> int:
        return (self.start or 0) + len(self.data)


class Address(NamedTuple):
    """The value of a label, and of what is some bytes before or after one."""

    fragment: Fragment
    offset: int

    def position(self) -> int:
        """Return where it lies, were its section the one that is written."""
        if self.fragment.start is None:
            raise NotYetError("this depends on addresses that are not known yet")
        return self.fragment.start + self.offset

    def number(self) -> int:
        position, section = self.position(), self.fragment.section
        if not section.is_output:
            note = "only the code section is written, so put the data there"
            raise LineError(f"an address in the section '{section.name}' needs a linker", 0, note)
        return position


class ProgramSection:
    """A section of a program.

    Attributes:
        is_output: It is the one that is written.
        first: The first statement that gives it any content.
    """

    def __init__(self, name: str, is_code: bool, is_passed_over: bool) -> None:
        self.name, self.is_code, self.is_passed_over = name, is_code, is_passed_over
        self.fragments, self.is_output = [Fragment(self)], False
        self.first: Statement | None = None
        self.start = self.end = self._known = 0

    def here(self) -> Address:
        return Address(last := self.fragments[-1], len(last.data))

    def add(self, data: bytes) -> None:
        self._known += len(data)
        if self._known > limits.PROGRAM_BYTES:
            raise LimitError(TOO_LARGE)
        self.fragments[-1].data += data

    def add_tail(self, tail: Tail) -> None:
        self.fragments[-1].tail = tail
        self.fragments.append(Fragment(self))

    def tail_at(self, address: int) -> Tail | None:
        """Return the tail that has bytes and starts at an address."""
        at = bisect_left(self.fragments, address + 1, key=Fragment.tail_address)
        before = (self.fragments[each] for each in range(at - 1, -1, -1))
        for fragment in before:
            if fragment.tail_address() != address or (fragment.tail and fragment.tail.size):
                return fragment.tail if fragment.tail_address() == address else None
        return None

    def place(self) -> Tail | None:
        """Give each fragment its address. Return the first tail that has moved another."""
        address, mover, last = self.start, None, None
        for fragment in self.fragments:
            if fragment.start != address:
                fragment.start, mover = address, mover or last
            address += len(fragment.data)
            if last := fragment.tail:
                last.place(address)
                address += last.size
        self.end = address
        return mover

    def tails(self) -> Iterator[tuple[Tail, int]]:
        """Yield each with its address."""
        return ((each.tail, each.tail_address()) for each in self.fragments if each.tail)


def settle(sections: Sequence[ProgramSection], log: ProgramLog) -> None:
    """Work out all sizes. Branches start short and only grow, so none is longer than need be."""
    for section in sections:
        for fragment in section.fragments:
            fragment.start = section.start
    rounds = max(_ROUNDS, _ROUNDS_TIMES_TAILS // sum(len(each.fragments) for each in sections))
    for round_ in range(rounds + _ROUNDS):
        movers = list(filter(None, [section.place() for section in sections]))
        if not movers and round_ > 1:
            break
        for section in sections:
            for tail, address in section.tails():
                tail.settle(address, round_, round_ >= rounds)
    else:
        log.add(movers[0].statement, LineError("this size depends on itself, and never settles"))
    for section in sections:
        for tail, _ in section.tails():
            if tail.mistake:
                log.add(tail.statement, tail.mistake)


def content_of(section: ProgramSection, log: ProgramLog) -> bytearray:
    """Return the bytes of a section that has settled."""
    for tail, address in section.tails():
        if address + tail.size - section.start > limits.PROGRAM_BYTES:
            log.add(tail.statement, LineError(TOO_LARGE))
            return bytearray()
    data = bytearray()
    for fragment in section.fragments:
        data += fragment.data
        if last := fragment.tail:
            data += bytes(last.size) if last.mistake else last.content()
    return data
