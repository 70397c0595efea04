"""ELF files, by the System V gABI: the header, and the tables of sections and segments."""

import re
import struct
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from tablegen.binary.damage import DamageError, EntryBudget, name_of, part, unpack

MAGIC = b"\x7fELF"
NULL, PROGBITS, SYMTAB, STRTAB, RELA, NOTE, NOBITS, REL, DYNSYM = 0, 1, 2, 3, 4, 7, 8, 9, 11
# The type of RISC-V's attributes, both as a section and as a segment.
ATTRIBUTES = 0x70000003
ALLOCATED, EXECUTABLE = 2, 4
# In a field of 16 bits, that the real number stands elsewhere.
ESCAPE = 0xFFFF
_RELOCATABLE = 1
_MACHINES = {
    0: "none",
    3: "386",
    8: "mips",
    20: "ppc",
    21: "ppc64",
    22: "s390",
    40: "arm",
    62: "x86_64",
    83: "avr",
    94: "xtensa",
    105: "msp430",
    164: "hexagon",
    183: "aarch64",
    190: "cuda",
    224: "amdgpu",
    243: "riscv",
    247: "bpf",
    258: "loongarch",
}
# Names may share their ends, so a long one counts as an entry for each of these many bytes.
_NAME_BYTES = 256
_NAME = re.compile(rb"[^\0]*")


class Section(NamedTuple):
    """One section. `data` is empty if it takes no room in the file."""

    name: str
    type: int
    flags: int
    address: int
    data: memoryview
    link: int = 0
    info: int = 0

    @property
    def end(self) -> int:
        """The address after its last byte."""
        return self.address + len(self.data)

    @property
    def is_code(self) -> bool:
        return bool(self.flags & EXECUTABLE) and self.type not in (NULL, NOBITS)


class Segment(NamedTuple):
    """One entry of the program header table."""

    type: int
    flags: int
    offset: int
    address: int
    size: int


class Elf:
    """One file. Reading any part of it may raise `DamageError`.

    Attributes:
        width: Its class, 32 or 64.
        order: Its byte order, as `struct` writes it.
    """

    def __init__(self, data: memoryview, allowance: EntryBudget) -> None:
        self.data, self.allowance = data, allowance
        width, order, self.abi_version = unpack("4x2B2xB7x", data, 0, "the header")
        if width not in (1, 2) or order not in (1, 2):
            raise DamageError(f"the class and byte order at 0x4 are {width} and {order}")
        self.width, self.order = 32 * width, "<>"[order - 1]
        header = unpack(self.shape("2HI3AI6H"), data, 16, "the header")
        kind, self.machine, _, self.entry, self._segments_at, self._sections_at = header[:6]
        self.flags, self.header_size = header[6:8]
        self._segment_size, self._segment_count = header[8:10]
        self._section_size, self._section_count, self._names_section = header[10:]
        self.is_relocatable: bool = kind == _RELOCATABLE

    @property
    def machine_name(self) -> str:
        return _MACHINES.get(self.machine, f"machine {self.machine}")

    @property
    def headers_end(self) -> int:
        """Where the header ends, or the table of segments if that follows it."""
        table = self._segment_size * self._segment_count
        return int(self.header_size + (table if self._segments_at == self.header_size else 0))

    def shape(self, fields: str) -> str:
        """Return a format of `struct`, in which `A` is an address and `a` a signed one."""
        word = "Q" if self.width == 64 else "I"
        return self.order + fields.replace("A", word).replace("a", word.lower())

    def rows(self, fields: str, data: memoryview, what: str) -> Iterator[tuple[Any, ...]]:
        """Yield the entries of a table."""
        shape = self.shape(fields)
        if len(data) % struct.calcsize(shape):
            raise DamageError(f"{what} ends in the middle of an entry")
        self.allowance.spend(len(data) // struct.calcsize(shape))
        return struct.iter_unpack(shape, data)

    def name_at(self, names: memoryview, at: int) -> str:
        """Return a name from a table of strings."""
        found = _NAME.match(names, at)
        assert found
        if found.end() == len(names) and (at or names):
            raise DamageError(f"no name ends after {at:#x} in its table of {len(names):,} bytes")
        self.allowance.spend((found.end() - at) // _NAME_BYTES)
        return name_of(names[at : found.end()])

    def _table(self, fields: str, at: int, count: int, size: int, what: str) -> list[Any]:
        if count and size != struct.calcsize(self.shape(fields)):
            raise DamageError(f"the entries of {what} cannot have {size} bytes")
        return list(self.rows(fields, part(self.data, at, count * size, what), what))

    @cached_property
    def segments(self) -> list[Segment]:
        place = self._segments_at, self._segment_count, self._segment_size, "the table of segments"
        if self.width == 64:
            return [Segment(*row) for row in self._table("2I2Q8xQ16x", *place)]
        rows = self._table("3I4xI4xI4x", *place)
        return [Segment(kind, flags, at, to, size) for kind, at, to, size, flags in rows]

    @cached_property
    def sections(self) -> list[Section]:
        """Those that it has headers for."""
        if not self._sections_at:
            return []
        fields, at, what = "2I4A2I2A", self._sections_at, "the table of sections"
        [first] = self._table(fields, at, 1, self._section_size, what)
        rows = self._table(fields, at, self._section_count or first[5], self._section_size, what)
        if not rows:
            return []
        contents = [self.data[:0]] * len(rows)
        for n, (_, kind, _, _, start, size, *_) in enumerate(rows):
            if kind not in (NULL, NOBITS):
                contents[n] = part(self.data, start, size, f"section {n}")
        if sum(map(len, contents)) > len(self.data):
            raise DamageError("its sections overlap")
        table = first[6] if self._names_section == ESCAPE else self._names_section
        if table and table >= len(rows):
            raise DamageError(f"the names of the sections are in section {table}, which it lacks")
        names = [self.name_at(contents[table], row[0]) if table else "" for row in rows]
        return [
            Section(names[n], kind, flags, address, contents[n], link, info)
            for n, (_, kind, flags, address, _, _, link, info, _, _) in enumerate(rows)
        ]

    def notes(self, section: Section) -> Iterator[tuple[bytes, int, memoryview]]:
        """Yield the owner, the type and the contents of each note in a section."""
        # AMDGPU pads its notes to 4 bytes, whatever alignment their section states.
        at, data, step = 0, section.data, 4
        while at + 12 <= len(data):
            name_size, size, kind = unpack(f"{self.order}3I", data, at, "a note")
            self.allowance.spend(1)
            owner = bytes(part(data, at + 12, name_size, "a note")[:_NAME_BYTES]).rstrip(b"\0")
            at = -(-(at + 12 + name_size) // step) * step
            yield owner, kind, part(data, at, size, "a note")
            at = -(-(at + size) // step) * step
