"""Whole programs in the language of GNU as, on top of the generated assembler of one line.

`assembler` runs the statements that `expansions` gives, and puts their bytes in `sections`. What
depends on a label waits there until all lines have been read and the sizes have settled.
"""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from tablegen import progress
from tablegen.diagnostics import Diagnostic, SourceFile, TablegenError, error
from tablegen.lines.expressions import LineError
from tablegen.tools.code_file import text_file
from tablegen.tools.machines import Machines
from tablegen.tools.programs.assembler import Assembler
from tablegen.tools.programs.sections import content_of, settle
from tablegen.tools.programs.statements import Argument
from tablegen.tools.runnable import runnable


@dataclass(frozen=True)
class Program:
    """The code section of a program.

    Attributes:
        symbols: The value of each label in that section, and the last of each other symbol.
        files: Those that it includes.
    """

    data: bytes = field(repr=False)
    address: int
    symbols: Mapping[str, int] = field(repr=False)
    files: Sequence[str] = ()
    warnings: Sequence[Diagnostic] = ()


def assemble(
    source: str | os.PathLike[str],
    text: str | bytes,
    parameters: Mapping[str, object] | None = None,
    *,
    on: str | None = None,
    features: str = "",
    address: int | None = None,
    name: str | os.PathLike[str] = "<text>",
) -> Program:
    """Assemble a program as `tablegen asm` does, or raise `TablegenError`. See docs/programs.md."""
    defines = {key: str(value) for key, value in (parameters or {}).items()}
    machines = Machines(runnable(os.fspath(source), defines), on, [features])
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return Assembly(machines, text_file(os.fspath(name), data), address).program()


class Assembly:
    """All that comes of a file, also if it has mistakes.

    Attributes:
        diagnostics: Its errors and warnings, in the order of its lines.
        failed: The numbers of its lines that lead to an error.
        files: Those that it includes.
    """

    def __init__(
        self, machines: Machines, file: SourceFile, address: int | None, keeps_lines: bool = False
    ) -> None:
        self._file = file
        self._assembler = assembler = Assembler(machines, file, keeps_lines)
        is_whole, placement, log = assembler.read(), assembler.placement, assembler.log
        self._section = section = placement.output or placement.sections[".text"]
        section.is_output, section.start = True, assembler.address if address is None else address
        self.data = b""
        if is_whole:
            with progress.doing("settling the sizes of branches"):
                settle(list(placement.sections.values()), log)
            assembler.data.finish(log)
            placement.warn_of_data(log)
            self.data = bytes(content_of(section, log))
        else:
            log.failed.update(range(1, len(file.lines) + 1))
        if not 0 <= section.start <= (1 << 64) - len(self.data):
            size = f"{len(self.data):,} bytes at {section.start:#x}"
            raise error(f"{size} do not fit an address of 64 bits")
        self.diagnostics, self.failed = log.in_order(), log.failed
        self.files = list(assembler.expander.files)

    def by_line(self) -> list[bytes | None]:
        """Return the bytes that each line gave, or None for a mistake. This needs `keeps_lines`."""
        lines: list[bytes | None] = [b""] * len(self._file.lines)
        if self.data:
            for number, part in self._assembler.placement.spans(self._section):
                lines[number - 1] = (lines[number - 1] or b"") + self.data[part]
        for number in self.failed:
            lines[number - 1] = None
        return lines

    def program(self) -> Program:
        """Return the program, or raise its errors."""
        if self.failed:
            raise TablegenError(*(each for each in self.diagnostics if each.severity == "error"))
        calculator, symbols = self._assembler.calculator, {}
        for name in self._assembler.symbols.defined():
            with suppress(LineError):  # It is in another section, or nothing uses it.
                symbols[name] = calculator.number(calculator.bind(Argument(name, 0)))
        return Program(self.data, self._section.start, symbols, self.files, self.diagnostics)
