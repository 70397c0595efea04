"""A code object and its functions, each with the machine that it is for."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from tablegen.binary.abi import CompiledWith, Kernel
from tablegen.binary.objects import CodeSection, FunctionRange, Stretch
from tablegen.tools.lines import Line, Lines, before, each_line, lines_in
from tablegen.tools.machines import Machines
from tablegen.tools.walker import REMEMBERED, Walked, Walker


class ListedStretch(NamedTuple):
    """A stretch with its lines, which must be read before the next part's."""

    section: CodeSection
    stretch: Stretch
    lines: Iterable[Lines]
    machine: Any

    def each_line(self) -> Iterator[Line]:
        return each_line(self.lines, self.section.name, self.stretch.symbol)


class Reading(NamedTuple):
    """How a code object is read.

    Attributes:
        heeded: Gives those of the features that a file states which count.
        warn: Takes a warning and its notes.
        walker: Keeps the instructions of the file, for `lines`.
    """

    machines: Machines
    revision: str
    heeded: Callable[[CompiledWith], CompiledWith]
    warn: Callable[..., None]
    walker: Walker

    def machine(self, features: CompiledWith) -> Any:
        return self.machines.machine(self.revision, self.heeded(features))


class Code:
    """One ELF file, wherever it was packed, or some raw bytes.

    Attributes:
        name: That of the file, and in brackets that of each member that leads to this.
        target: What it was compiled for, such as `gfx942:xnack-`.
        revision: What it is decoded for.
        format: Such as `elf64-amdgpu`, or empty for raw bytes.
    """

    def __init__(
        self,
        name: str,
        target: str,
        format_: str,
        sections: Sequence[CodeSection],
        reading: Reading,
    ) -> None:
        self.name, self.target, self.format, self.revision = name, target, format_, reading.revision
        self._sections, self._reading = sections, reading
        self._has_warned = False

    @cached_property
    def functions(self) -> "list[Function]":
        """Its functions and kernels, in the order of their addresses."""
        return [Function(self, each, span) for each in self._sections for span in each.functions]

    def lines(self) -> Iterator[Line]:
        """Yield the lines of all its executable sections."""
        return chain.from_iterable(part.each_line() for part in parts_of(self))

    def _parts_of(
        self,
        section: CodeSection,
        stretches: Iterable[Stretch],
        walker: Walker,
        end: int | None = None,
    ) -> Iterator[ListedStretch]:
        context = 0

        def followed(lines: Iterable[Lines]) -> Iterator[Lines]:
            nonlocal context
            for each in lines:
                if last := each if isinstance(each, Walked) else each.instruction:
                    context = last.next_context
                yield each

        for stretch in stretches:
            context = 0 if stretch.is_entry else context
            machine = self._reading.machine(stretch.features)
            lines = lines_in(section, stretch, walker, machine, context)
            if end is not None:
                lines = before(lines, end)
            if stretch.features.assumed and not self._has_warned:
                lines = self._checked(lines, stretch)
            yield ListedStretch(section, stretch, followed(lines), machine)

    def _checked(self, lines: Iterable[Lines], stretch: Stretch) -> Iterator[Lines]:
        """Pass lines on, and warn at the first that depends on what the file does not say."""
        reading, name = self._reading, stretch.features.assumed
        ours = reading.machine(stretch.features)
        other = reading.machines.otherwise(reading.revision, stretch.features)
        differs = lru_cache(REMEMBERED)(
            # What only this machine can decode is no reason for doubt.
            lambda data: other.disassemble(data) not in (None, ours.disassemble(data))
        )
        for each in lines:
            if other and not self._has_warned:
                doubts = (address for address, data in _instructions(each) if differs(data))
                if (address := next(doubts, None)) is not None:
                    self._has_warned = True
                    sign = "-+"[any(feature.name == name for feature in other.features)]
                    reading.warn(
                        f"'{self.name}' does not say whether {stretch.symbol} has {name}",
                        f"the text at {address:#x} depends on it, and later text may too",
                        f"to read it the other way, give --symbol and --features {sign}{name}",
                    )
            yield each

    def __repr__(self) -> str:
        return f"<Code {self.name} for {self.target}>"


def _instructions(lines: Lines) -> Iterable[tuple[int, bytes]]:
    """Return the address and the bytes of each."""
    if isinstance(lines, Walked):
        return zip(lines.addresses, (each[0] for each in lines.kept), strict=True)
    return [(lines.address, lines.data)] if lines.instruction else []


class Function:
    """A function or a kernel.

    Attributes:
        kernel: What it needs to run, or None if it is no kernel.
    """

    def __init__(self, code: Code, section: CodeSection, extent: FunctionRange) -> None:
        self.name, self.section = extent.name, section.name
        self.address, self.size = extent.start, extent.end - extent.start
        self.kernel: Kernel | None = extent.kernel
        self._code, self._section = code, section

    def _stretch_at(self, address: int) -> int:
        return bisect_right(self._section.stretches, address, key=lambda each: each.start) - 1

    @property
    def machine(self) -> Any:
        """The generated module's `Machine` that decodes it."""
        stretch = self._section.stretches[self._stretch_at(self.address)]
        return self._code._reading.machine(stretch.features)

    def lines(self) -> Iterator[Line]:
        """Yield its lines."""
        return chain.from_iterable(part.each_line() for part in parts_of(self._code, [self]))

    def _parts(self, walker: Walker) -> Iterator[ListedStretch]:
        end = self.address + self.size
        first, last = self._stretch_at(self.address), self._stretch_at(end - 1)
        own = self._section.stretches[first : last + 1]
        if own[-1].is_data:
            own = [*own[:-1], own[-1]._replace(end=min(end, own[-1].end))]
        return self._code._parts_of(self._section, own, walker, end)

    def __repr__(self) -> str:
        return f"<Function {self.name} at {self.address:#x}>"


def parts_of(
    code: Code, functions: Sequence[Function] = (), walker: Walker | None = None
) -> Iterator[ListedStretch]:
    """Yield those of some functions of a code object, or else all that it has.

    The file's own walker, which is the default, keeps the instructions themselves.
    """
    walker = code._reading.walker if walker is None else walker
    if functions:
        return chain.from_iterable(each._parts(walker) for each in functions)
    parts = (code._parts_of(each, each.stretches, walker) for each in code._sections)
    return chain.from_iterable(parts)


def size_of(code: Code, functions: Sequence[Function] = ()) -> int:
    """Return how many bytes those parts have."""
    return sum(each.size for each in functions) or sum(len(each.data) for each in code._sections)
