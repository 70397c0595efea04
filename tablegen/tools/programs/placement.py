"""Which section the lines of a program go to, and which section is written."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from tablegen.lines.expressions import LineError
from tablegen.text import count
from tablegen.tools.programs.macros import unquoted
from tablegen.tools.programs.sections import Address, ProgramSection, Tail
from tablegen.tools.programs.statements import Argument, ProgramLog, Statement, counted

_CODE = re.compile(r"\.(text(\..*)?|init|fini)")
_ABOUT_THE_FILE = re.compile(r"\.(note(\..*)?|comment|stab(str)?|eh_frame)")
_DEBUG = re.compile(r"\.z?debug_\w+(\.dwo)?")


class Placement:
    """The sections. `is_passed_over` says of a name whether the description skips it.

    Attributes:
        section: The one that lines go to now.
        output: The one that is written, once a section of code has any content.
    """

    def __init__(self, is_passed_over: Callable[[str], bool], keeps_lines: bool) -> None:
        self._is_passed_over = is_passed_over
        self.sections: dict[str, ProgramSection] = {}
        self.section = self._previous = self.named(".text")
        self.output: ProgramSection | None = None
        self._pushed: list[tuple[ProgramSection, ProgramSection]] = []
        # For each run of bytes of a section of code, the line of the main file that gave it.
        self._lines: list[tuple[int, Address]] | None = [] if keeps_lines else None
        self.directives: Mapping[str, Callable[[Statement, Sequence[Argument]], None]] = {
            **{name: partial(self._usual, name) for name in (".text", ".data", ".bss", ".rodata")},
            ".section": self._switch,
            ".pushsection": self._push,
            ".popsection": self._pop,
            ".previous": self._go_back,
        }

    def named(self, name: str, flags: str = "") -> ProgramSection:
        """Return a section, which is made when it is first named."""
        if name not in self.sections:
            is_code = "x" in flags or bool(_CODE.fullmatch(name))
            is_skipped = bool(_ABOUT_THE_FILE.fullmatch(name)) or self._is_passed_over(name.lower())
            is_skipped |= bool(_DEBUG.fullmatch(name)) and "a" not in flags
            self.sections[name] = ProgramSection(name, is_code, is_skipped and not is_code)
        return self.sections[name]

    def here(self) -> Address:
        return self.section.here()

    def _usual(self, name: str, statement: Statement, items: Sequence[Argument]) -> None:
        if items and items[0].text != "0":
            raise LineError("subsections are not supported", items[0].at)
        self._previous, self.section = self.section, self.named(name)

    def _switch(self, statement: Statement, items: Sequence[Argument]) -> None:
        name, flags = counted(items[:2], 1, 2, "the name of a section")
        # Flags may also be spelt as `#alloc, #execinstr`.
        letters = "x" if "#execinstr" in statement.text else flags.text
        self._previous, self.section = self.section, self.named(unquoted(name.text), letters)

    def _push(self, statement: Statement, items: Sequence[Argument]) -> None:
        before = self._previous, self.section
        self._switch(statement, items)
        self._pushed.append(before)

    def _pop(self, statement: Statement, items: Sequence[Argument]) -> None:
        if not self._pushed:
            raise LineError("this '.popsection' has no '.pushsection'")
        self._previous, self.section = self._pushed.pop()

    def _go_back(self, statement: Statement, items: Sequence[Argument]) -> None:
        self._previous, self.section = self.section, self._previous

    def _begin(self, statement: Statement) -> None:
        section, self.section.first = self.section, statement
        if section.is_code and self.output:
            both = f"'{self.output.name}' and '{section.name}'"
            note = "put all code in one section; for a compiler, leave out -ffunction-sections"
            raise LineError(f"joining the code of {both} needs a linker", 0, note)
        if section.is_code:
            self.output = section

    def add(self, data: bytes, statement: Statement) -> None:
        if data:
            if not self.section.first:
                self._begin(statement)
            self.mark(statement)
            self.section.add(data)

    def add_tail(self, tail: Tail) -> None:
        if not self.section.first:
            self._begin(tail.statement)
        self.mark(tail.statement)
        self.section.add_tail(tail)

    def mark(self, statement: Statement) -> None:
        """Note that the next bytes come from a statement."""
        if self._lines is not None and self.section.is_code:
            line, here = statement.outermost.line, self.here()
            if not self._lines or self._lines[-1][0] != line:
                self._lines.append((line, here))

    def warn_of_data(self, log: ProgramLog) -> None:
        """Name each section whose content is not written."""
        for section in self.sections.values():
            if section.first and section.end and not section.is_code:
                size = count(section.end, "byte")
                left_out = f"the section '{section.name}' is left out, with {size} of data"
                note = "only the code section is written; put the data there to keep it"
                log.add(section.first, LineError(left_out, 0, note), "warning")

    def spans(self, section: ProgramSection) -> Iterator[tuple[int, slice]]:
        """Yield lines of the main file, each with its part of a section that has settled."""
        own = [(line, at) for line, at in self._lines or () if at.fragment.section is section]
        starts = [at.position() - section.start for _, at in own]
        for (line, _), start, end in zip(own, starts, [*starts[1:], None], strict=False):
            yield line, slice(start, end)
