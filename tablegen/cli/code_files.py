"""The code in a file: the executable sections of an ELF file, or else all its bytes."""

import io
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from tablegen.errors import TablegenError, error

_EXECUTABLE = 4
_CONTAINERS = {
    rb"!<arch>\n": "an archive; take its objects out with 'ar x'",
    rb":[0-9A-Fa-f]{10,}\r?\n": "Intel HEX; convert it with 'objcopy -I ihex -O binary'",
    rb"S0[0-9A-Fa-f]{8,}\r?\n": "S-records; convert it with 'objcopy -I srec -O binary'",
    rb"__CLANG_OFFLOAD_BUNDLE__": "an offload bundle; unpack it with clang-offload-bundler",
}


class Symbols:
    """Names of addresses."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self.names, self._addresses = names, sorted(names)

    def describe(self, address: int) -> str:
        """Spell an address from the nearest symbol before it."""
        at = bisect_right(self._addresses, address)
        if not at:
            return f"{address:#x}"
        offset = address - self._addresses[at - 1]
        return self.names[address - offset] + f"+{offset:#x}" * bool(offset)


class Section(NamedTuple):
    """Some code. Raw bytes are one section without a name."""

    name: str
    address: int
    data: bytes
    symbols: Symbols

    def runs(self) -> Iterator[tuple[str, int, int]]:
        """Yield each symbol with the offsets at which its code starts and ends."""
        starts = {address - self.address: name for address, name in self.symbols.names.items()}
        offsets = sorted({0, *(start for start in starts if 0 <= start < len(self.data))})
        for start, end in pairwise([*offsets, len(self.data)] if self.data else []):
            yield starts.get(start, self.name), start, end


def read_code(path: str, data: bytes, elf_machine: int | None) -> tuple[str, list[Section]]:
    """Return a line that says what the file is, if it is ELF, and its sections of code."""
    shown = "<stdin>" if path == "-" else path
    for magic, what in _CONTAINERS.items():
        if re.match(magic, data):
            raise error(f"'{shown}' is {what}")
    if not data.startswith(b"\x7fELF"):
        return "", [Section("", 0, data, Symbols({}))]
    from elftools.elf.elffile import ELFFile

    try:
        elf: Any = ELFFile(io.BytesIO(data))
        kind = str(elf["e_machine"]).removeprefix("EM_").lower()
        number = int.from_bytes(data[18:20], "little" if elf.little_endian else "big")
        if elf_machine not in (None, number):
            raise error(f"'{shown}' holds code for {kind}, which is not this instruction set")
        sections = list(_sections(elf, data))
    except TablegenError:
        raise
    except Exception as failure:  # The library raises nearly anything on a damaged file.
        raise error(f"'{shown}' is an ELF file that is cut short or damaged: {failure}") from None
    if not sections:
        raise error(f"'{shown}' is an ELF file without an executable section")
    return f"{_printable(shown)}:\tfile format elf{elf.elfclass}-{kind}", sections


def _sections(elf: Any, data: bytes) -> Iterator[Section]:
    every = list(elf.iter_sections())
    tables = [section for section in every if section["sh_type"] in ("SHT_DYNSYM", "SHT_SYMTAB")]
    # A name that starts with `$` marks a kind of content, and is nobody's label.
    symbols = sorted(
        (
            symbol["st_info"]["type"] == "STT_FUNC",
            symbol.name,
            symbol["st_shndx"],
            symbol["st_value"],
        )
        for table in tables
        for symbol in table.iter_symbols()
        if isinstance(symbol["st_shndx"], int) and symbol.name[:1] not in ("", "$")
        if symbol["st_info"]["type"] not in ("STT_SECTION", "STT_FILE")
    )
    code = {
        n: s
        for n, s in enumerate(every)
        if s["sh_flags"] & _EXECUTABLE and s["sh_type"] != "SHT_NOBITS"
    }
    for number, section in code.items():
        start, size, address = section["sh_offset"], section["sh_size"], section["sh_addr"]
        if start + size > len(data):
            raise ValueError(f"{_printable(section.name)} goes beyond the end of the file")
        # In an object file, each section counts its addresses from 0.
        near = [number] if elf["e_type"] == "ET_REL" else code
        names = {code[n]["sh_addr"]: _printable(code[n].name) for n in near}
        names |= {value: _printable(name) for _, name, home, value in symbols if home in near}
        yield Section(
            _printable(section.name) or "?", address, data[start : start + size], Symbols(names)
        )


def _printable(text: str) -> str:
    return text if text.isprintable() else ascii(text)[1:-1]
