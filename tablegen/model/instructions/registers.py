"""Register files: what their registers are called, and which part of which register each is."""

from collections.abc import Mapping
from typing import NamedTuple

from tablegen.diagnostics import Span
from tablegen.model.instructions.syntax import Register, check_text


class Slice(NamedTuple):
    """Some bits of a register."""

    low: int
    width: int


class Part(NamedTuple):
    """Where a register lies in another. If it `clears`, a write to it zeroes the rest."""

    whole: Register
    bits: Slice
    clears: bool


class RegisterFile(NamedTuple):
    """Numbered registers.

    Attributes:
        other_names: The number of each further name.
        range: How several in a row are spelt, if they can be.
        bank: How many registers lie from one bank to the next, or 0 if it has no banks.
        parts: The bits that each suffix of a register's name stands for.
        part_of: The file in whose registers its own lie, if any. Each of those holds as many as
            there are `bits`.
    """

    name: str
    names: tuple[str, ...]
    other_names: Mapping[str, int]
    where: Span | None = None
    doc: str = ""
    range: str = ""
    bank: int = 0
    parts: tuple[tuple[str, Slice], ...] = ()
    part_of: str = ""
    bits: tuple[Slice, ...] = ()
    clears: bool = False

    def run(self, first: int, size: int) -> str:
        """Spell some registers as a range, even if there is just one."""
        return self.range.replace("{first}", str(first)).replace("{last}", str(first + size - 1))

    def register(self, first: int, size: int, suffix: str = "") -> Register | None:
        """Return `size` registers from `first` on, if the file has them and a name for them."""
        if not 0 <= first < first + size <= len(self.names) or (size > 1 and not self.range):
            return None
        name = self.run(first, size) if size > 1 else self.names[first]
        return Register(check_text(name + suffix), self.name, first, size)

    def suffix_of(self, register: Register) -> str:
        """Return what follows the name of one of its registers."""
        plain = self.register(register.first, register.size)
        assert plain
        return register.name.removeprefix(plain.name)


def part_of(register: Register, files: Mapping[str, RegisterFile]) -> Part | None:
    """Return where a register lies, unless it is a whole one."""
    file = files[register.file]
    if file.part_of:
        number, place = divmod(register.first, len(file.bits))
        whole, bits = files[file.part_of].register(number, 1), file.bits[place]
    elif file.parts and (suffix := file.suffix_of(register)) in dict(file.parts):
        whole, bits = file.register(register.first, register.size), dict(file.parts)[suffix]
    else:
        return None
    assert whole
    return Part(whole, bits, file.clears)
