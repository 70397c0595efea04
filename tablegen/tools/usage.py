"""Counts the instructions that a file uses, and asks whether another revision takes their text."""

import os
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tablegen.binary.abi import CompiledWith
from tablegen.tools.code import parts_of
from tablegen.tools.code_file import CodeFile, read_file
from tablegen.tools.machines import Machines

_WORD = re.compile(r"[\w.]+")


@dataclass(frozen=True, slots=True)
class Used:
    """The bytes of an instruction, and how often each function has them.

    Attributes:
        names: Its name, and then those of any further operations in it.
    """

    data: bytes
    text: str
    names: tuple[str, ...]
    functions: Counter[str] = field(default_factory=Counter)


class Port(NamedTuple):
    """The generated `Machine` that some code is for, and the one that it is to run on."""

    old: Any
    new: Any

    def features(self) -> tuple[tuple[str, ...], ...]:
        """Return those of each side."""
        return tuple(tuple(sorted(each.name for each in side.features)) for side in self)

    def refusal(self, text: str, mnemonics: Mapping[str, str]) -> str | None:
        """Say why the new assembler refuses an instruction's text, with `mnemonics` replaced.

        It is empty if that is taken, and None if not even the old assembler takes it.
        """
        reason = _refusal(self.new, _WORD.sub(lambda word: mnemonics.get(word[0], word[0]), text))
        return None if reason and _refusal(self.old, text) else reason


def _refusal(machine: Any, text: str) -> str:
    try:
        machine.assemble(text)
    except ValueError as failure:
        return str(vars(failure)["reason"])
    return ""


class Usage(NamedTuple):
    """What a file holds.

    Attributes:
        unknown: How many bytes of its code are no instruction.
    """

    used: Mapping[Port, Mapping[bytes, Used]]
    unknown: int
    warnings: list[str]


def usage_of(path: str | os.PathLike[str], old: Machines, new: Machines) -> Usage:
    """Read a file as `old` is asked to. What it says of its modes holds on `new` too."""
    file, unknown = CodeFile(old, os.fspath(path), read_file(path)), 0
    ports: dict[Port, dict[bytes, Used]] = {}
    for code in file:
        for part in parts_of(code):
            said = part.stretch.features
            modes = CompiledWith(has=said.has, lacks=said.lacks)
            used = ports.setdefault(Port(part.machine, new.machine(new.given(), modes)), {})
            function = part.stretch.symbol or part.section.name or code.name
            for line in part.each_line():
                if line.kind == "unknown":
                    unknown += len(line.data)
                elif found := line.instruction:
                    if line.data not in used:
                        names = tuple(each.mnemonic.name for each in found.operations)
                        used[line.data] = Used(line.data, line.text(aliases=False), names)
                    used[line.data].functions[function] += 1
    ports = {port: used for port, used in ports.items() if used}
    return Usage(ports, unknown, [warning.message for warning in file.warnings])
