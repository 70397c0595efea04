"""Registers and constants, as an instruction hands them out."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from . import _isa_data as data
from ._isa_decoder import text_at
from ._isa_names import RegisterFile


class Access(enum.Flag):
    """What an instruction does with a register.

    With `ANY` it may use any of the registers, and its bytes do not say which.
    """

    READ = 1
    WRITE = 2
    ANY = 4


class Register(NamedTuple):
    """`size` registers of a file from `first` on. `name` is spelt as in the text."""

    name: str
    file: RegisterFile
    first: int
    size: int
    access: Access

    @property
    def whole(self) -> Register:
        """The register that it is a part of, such as `v5` for `v5.h`, or else itself."""
        if not (part := _part_of(self.name, self.file)):
            return self
        name, file = text_at(part.whole_name), RegisterFile(part.whole_file)
        return Register(name, file, part.whole_first, self.size, self.access)

    @property
    def bits(self) -> range | None:
        """Which bits of `whole` it is, or None for all."""
        part = _part_of(self.name, self.file)
        return range(part.low, part.low + part.width) if part else None

    def overlaps(self, other: Register) -> bool:
        """Say whether two registers have a bit in common."""
        if (x := self.bits) and (y := other.bits) and (x.stop <= y.start or y.stop <= x.start):
            return False
        a, b = self.whole, other.whole
        return a.file is b.file and a.first < b.first + b.size and b.first < a.first + a.size

    def __str__(self) -> str:
        return self.name


class Constant(NamedTuple):
    """A number. A float is its bits, and a number of 64 bits is signed."""

    value: int


@cache
def _parts() -> dict[tuple[str, int], data.PartsRow]:
    rows = map(data.parts.__getitem__, range(1, data.PARTS))
    return {(text_at(row.name), row.file): row for row in rows}


def _part_of(name: str, file: RegisterFile) -> data.PartsRow | None:
    return _parts().get((name, int(file)))


def operand_of(meaning: data.MeaningsRow, access: int) -> Register | Constant:
    if not meaning.size:
        return Constant(meaning.value)
    name, file = text_at(meaning.name), RegisterFile(meaning.file)
    return Register(name, file, meaning.value, meaning.size, Access(access & 3 | meaning.access))


def registers_with(access: Access, used: Iterable[Register | Constant]) -> tuple[Register, ...]:
    """Return each register that has an access once, and after them the wholes of written parts."""
    registers = [each for each in used if isinstance(each, Register)]
    for each in [each for each in registers if Access.WRITE in each.access]:
        if part := _part_of(each.name, each.file):
            implied = Access(part.access) | each.access & Access.ANY
            registers.append(each.whole._replace(access=implied))
    found: dict[tuple[str, RegisterFile], Register] = {}
    for each in registers:
        if access in each.access:
            found.setdefault((each.name, each.file), each)
    return tuple(found.values())
