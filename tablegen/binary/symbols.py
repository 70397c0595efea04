"""The symbols and the relocations of an ELF file."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from tablegen.binary import elf as e
from tablegen.binary.damage import DamageError

OBJECT, FUNCTION, SECTION, FILE = 1, 2, 3, 4
# GNU's indirect function, and AMDGPU's kernel with a header before its code.
SPECIAL_FUNCTION = 10
_THREAD_LOCAL = 6
_SECTION_NUMBERS = 18
_FIRST_RESERVED = 0xFF00


class Symbol(NamedTuple):
    """A name for an address. Its `section` is 0 if it lies in none."""

    name: str
    address: int
    size: int
    type: int
    is_global: bool
    section: int

    @property
    def is_function(self) -> bool:
        return self.type in (FUNCTION, SPECIAL_FUNCTION)


class Relocation(NamedTuple):
    """A place in the code that a linker or a loader has yet to fill in.

    Attributes:
        type: Its name in the ABI, such as `R_RISCV_JAL`, or else `R_` and its number.
        addend: None if that is in the bytes themselves.
        target: Where it makes a branch go, if that is in the same section.
    """

    address: int
    type: str
    symbol: str
    addend: int | None
    target: int | None = None

    def __str__(self) -> str:
        return self.symbol.rstrip() + (f"{self.addend:+#x}" if self.addend else "")


def places_between(relocations: Sequence[Relocation], start: int, end: int) -> range:
    """Return where those from the address `start` up to `end` are, in a list by address."""
    first, last = (bisect_left(relocations, at, key=lambda one: one.address) for at in (start, end))
    return range(first, last)


class SectionFinder:
    """Finds the section of an address, in a file that is linked."""

    def __init__(self, sections: Sequence[e.Section]) -> None:
        self._sections = sections
        loaded = (n for n, each in enumerate(sections) if each.flags & e.ALLOCATED and each.data)
        self._numbers = sorted(loaded, key=self._start)

    def _start(self, number: int) -> int:
        return self._sections[number].address

    def at(self, address: int) -> int:
        """Return the number of the section, or 0."""
        before = bisect_right(self._numbers, address, key=self._start)
        number = self._numbers[before - 1] if before else 0
        return number if address - self._start(number) < len(self._sections[number].data) else 0


def read_symbols(elf: e.Elf, sections: Sequence[e.Section]) -> dict[int, list[Symbol]]:
    """Return the symbols of each table, by its section. The gABI allows one table of each type."""
    tables = {s.type: n for n, s in enumerate(sections) if s.type in (e.SYMTAB, e.DYNSYM)}
    return {number: list(_symbols(elf, sections, number)) for number in tables.values()}


def _symbols(elf: e.Elf, sections: Sequence[e.Section], table: int) -> Iterator[Symbol]:
    what, link = "the table of symbols", sections[table].link
    if link >= len(sections):
        raise DamageError(f"the names of the symbols are in section {link}, which it lacks")
    names, finder = sections[link].data, SectionFinder(sections)
    long_numbers = [s.data for s in sections if s.type == _SECTION_NUMBERS and s.link == table]
    numbers = [number for data in long_numbers for (number,) in elf.rows("I", data, what)]
    is_wide = elf.width == 64
    rows = elf.rows("IBxH2Q" if is_wide else "3IBxH", sections[table].data, what)
    for at, row in enumerate(rows):
        name, info, home, address, size = row if is_wide else (row[0], *row[3:], *row[1:3])
        if home == e.ESCAPE and at < len(numbers):
            home = numbers[at]
        elif home >= _FIRST_RESERVED:
            home = 0
        if info & 15 == _THREAD_LOCAL:  # Its value is no address.
            home = 0
        elif home and not elf.sections:
            home = finder.at(address)
        home, kind = home if home < len(sections) else 0, info & 15
        text = sections[home].name if kind == SECTION else elf.name_at(names, name)
        if elf.is_relocatable:
            address += sections[home].address
        yield Symbol(text, address, size, kind, info >> 4 != 0, home)


def read_relocations(
    elf: e.Elf,
    sections: Sequence[e.Section],
    tables: Mapping[int, Sequence[Symbol]],
    names: Mapping[int, str],
    branches: Collection[str],
    filler: str,
) -> dict[int, list[Relocation]]:
    """Return those in each section of code, by address. `branches` go to their symbol."""
    found: defaultdict[int, list[Relocation]] = defaultdict(list)
    finder = SectionFinder(sections)
    for section in (each for each in sections if each.type in (e.REL, e.RELA)):
        if elf.is_relocatable:
            is_wanted = section.info < len(sections) and sections[section.info].is_code
        else:  # Any other has been applied.
            is_wanted = bool(section.flags & e.ALLOCATED)
        if not is_wanted:
            continue
        symbols, fields = tables.get(section.link, ()), "2Aa" if section.type == e.RELA else "2A"
        for offset, info, *addend in elf.rows(fields, section.data, section.name):
            number, kind = divmod(info, 1 << 32 if elf.width == 64 else 1 << 8)
            home = section.info if elf.is_relocatable else finder.at(offset)
            # One without a symbol mostly tells the linker what it may do, such as relax a call.
            matters = number or names.get(kind) in (*branches, filler)
            if not (kind and matters and sections[home].is_code):
                continue
            if number >= len(symbols):
                raise DamageError(f"{section.name} names the symbol {number}, which it lacks")
            symbol, name = symbols[number], names.get(kind, f"R_{kind}")
            is_known = name in branches and symbol.section == home and addend
            target = symbol.address + addend[0] if is_known else None
            address = offset + sections[home].address if elf.is_relocatable else offset
            plus = addend[0] if addend else None
            found[home].append(Relocation(address, name, symbol.name or "*ABS*", plus, target))
    return {home: sorted(each, key=lambda one: one.address) for home, each in found.items()}
