"""A code object and its functions, each with the machine that it is for."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, takewhile
from typing import Any, NamedTuple

from tablegen.binary.abi import CompiledWith, Kernel
from tablegen.binary.objects import CodeSection, FunctionRange, Stretch
from tablegen.tools.lines import Line, lines_in
from tablegen.tools.machines import Machines


class ListedStretch(NamedTuple):
    """A stretch with its lines, which must be read before the next part's."""

    section: CodeSection
    stretch: Stretch
    lines: Iterable[Line]
    machine: Any


class Reading(NamedTuple):
    """How a code object is read.

    Attributes:
        heeded: Gives those of the features that a file states which count.
        warn: Takes a warning and its notes.
    """

    machines: Machines
    revision: str
    heeded: Callable[[CompiledWith], CompiledWith]
    warn: Callable[..., None]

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
        return chain.from_iterable(part.lines for part in parts_of(self))

    def _parts_of(
        self, section: CodeSection, stretches: Iterable[Stretch]
    ) -> Iterator[ListedStretch]:
        last: Any = None

        def remembered(lines: Iterable[Line]) -> Iterator[Line]:
            nonlocal last
            for line in lines:
                last = line.instruction or last
                yield line

        for stretch in stretches:
            context = last.next_context if last and not stretch.is_entry else 0
            last = last if context else None
            machine = self._reading.machine(stretch.features)
            lines = lines_in(section, stretch, machine, context)
            if stretch.features.assumed and not self._has_warned:
                lines = self._checked(lines, stretch.features)
            yield ListedStretch(section, stretch, remembered(lines), machine)

    def _checked(self, lines: Iterable[Line], features: CompiledWith) -> Iterator[Line]:
        """Pass lines on, and warn at the first that depends on what the file does not say."""
        machines, revision, _, warn = self._reading
        ours, other = self._reading.machine(features), machines.otherwise(revision, features)
        for line in lines:
            is_open = other and line.instruction and not self._has_warned
            # What only this machine can decode is no reason for doubt.
            if is_open and other.disassemble(line.data) not in (None, ours.disassemble(line.data)):
                self._has_warned, name = True, features.assumed
                sign = "-+"[any(each.name == name for each in other.features)]
                warn(
                    f"'{self.name}' does not say whether {line.symbol} has {name}",
                    f"the text at {line.address:#x} depends on it, and later text may too",
                    f"to read it the other way, give --symbol and --features {sign}{name}",
                )
            yield line

    def __repr__(self) -> str:
        return f"<Code {self.name} for {self.target}>"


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
        return chain.from_iterable(part.lines for part in self._parts())

    def _parts(self) -> Iterator[ListedStretch]:
        end = self.address + self.size
        first, last = self._stretch_at(self.address), self._stretch_at(end - 1)
        own = self._section.stretches[first : last + 1]
        if own[-1].is_data:
            own = [*own[:-1], own[-1]._replace(end=min(end, own[-1].end))]
        for part in self._code._parts_of(self._section, own):
            yield part._replace(lines=takewhile(lambda line: line.address < end, part.lines))

    def __repr__(self) -> str:
        return f"<Function {self.name} at {self.address:#x}>"


def parts_of(code: Code, functions: Sequence[Function] = ()) -> Iterator[ListedStretch]:
    """Yield those of some functions of a code object, or else all that it has."""
    if functions:
        return chain.from_iterable(each._parts() for each in functions)
    return chain.from_iterable(code._parts_of(each, each.stretches) for each in code._sections)
