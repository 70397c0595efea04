"""Registers, constants and keywords, as an instruction hands them out."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial
from typing import NamedTuple

from . import _isa_data as data
from ._isa_decoder import text_at
from ._isa_names import RegisterFile
from ._isa_pieces import IS_KEYWORD, Piece


class Access(enum.Flag):
    """What an instruction does with a register.

    With `ANY` it may use any of the registers, and its bytes do not say which.
    """

    READ = 1
    WRITE = 2
    ANY = 4


_IMPLICIT = Piece(data.text_pieces[0], "", "")


class _InText:
    """Where an operand stands. That is found on first use, and does not count in comparisons."""

    _find: Callable[[], Piece] | None = None

    @cached_property
    def _piece(self) -> Piece:
        return self._find() if self._find else _IMPLICIT

    @property
    def role(self) -> str:
        """What the operand is called, such as `src0`. An implicit register has the empty name."""
        return self._piece.role

    @property
    def text(self) -> str:
        """Its part of the instruction's text, with its modifiers, such as `-v1`."""
        return self._piece.text

    @property
    def modifiers(self) -> tuple[str, ...]:
        """The names of the modifiers that its text applies to it, such as `neg`."""
        return self._piece.modifiers

    @property
    def type(self) -> str | None:
        """The name of its type, if the description gives one."""
        return self._piece.type


class _Registers(NamedTuple):
    name: str
    file: RegisterFile
    first: int
    size: int
    access: Access


class Register(_Registers, _InText):
    """`size` registers of a file from `first` on. `name` is spelt as in the text."""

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


class _Number(NamedTuple):
    value: int


class Constant(_Number, _InText):
    """A number. The `value` of a float is its bits, and one of 64 bits is signed."""

    access = Access.READ

    @property
    def as_float(self) -> float | None:
        """The float that it is, or None if it is an integer."""
        return self._piece.as_float


class Keyword(_InText):
    """A modifier, or an operand that is neither a register nor a number, such as `off`."""

    access = Access.READ

    @property
    def value(self) -> int:
        """The number in its text if there is just one, and else that in its main field."""
        return self._piece.value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Keyword) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return f"Keyword({self.text!r})"


Operand = Register | Constant | Keyword


@cache
def _parts() -> dict[tuple[str, int], data.PartsRow]:
    rows = map(data.parts.__getitem__, range(1, data.PARTS))
    return {(text_at(row.name), row.file): row for row in rows}


@cache
def _part_of(name: str, file: RegisterFile) -> data.PartsRow | None:
    return _parts().get((name, int(file)))


@cache
def _registers(meaning: data.MeaningsRow, access: int) -> _Registers:
    name, file = text_at(meaning.name), RegisterFile(meaning.file)
    return _Registers(name, file, meaning.value, meaning.size, Access(access & 3 | meaning.access))


def operand_of(
    meaning: data.MeaningsRow, access: int, find: Callable[[], Piece] | None = None
) -> Operand:
    found: Operand
    if meaning.size:
        found = Register(*_registers(meaning, access))
    else:
        found = Keyword() if meaning.access == IS_KEYWORD else Constant(meaning.value)
    found._find = find
    return found


def modifier_of(piece: Piece) -> Keyword:
    found = Keyword()
    found._find = partial(Piece, *piece)
    return found


def registers_with(access: Access, used: Iterable[Operand]) -> tuple[Register, ...]:
    """Return each register that has an access once, and after them the wholes of written parts."""
    registers = [each for each in used if isinstance(each, Register)]
    for each in list(registers):
        if (part := _part_of(each.name, each.file)) and Access.WRITE in each.access:
            implied = Access(part.access) | each.access & Access.ANY
            registers.append(each.whole._replace(access=implied))
    found: dict[tuple[str, RegisterFile], Register] = {}
    for each in registers:
        if access in each.access:
            found.setdefault((each.name, each.file), each)
    return tuple(found.values())
