"""Finds the ELF files of one machine in a file, however they are packed."""

from collections.abc import Iterator
from typing import NamedTuple

from tablegen.binary import archives, bundles
from tablegen.binary.damage import EntryBudget, reading
from tablegen.binary.elf import MAGIC, Elf
from tablegen.binary.foreign import foreign
from tablegen.binary.segments import Image
from tablegen.diagnostics import Diagnostic, TablegenError

_OFFLOADING = (".hip_fatbin", ".llvm.offloading")


class ElfMember(NamedTuple):
    """An ELF file. Its name is the outer file's, and then each member's in brackets."""

    name: str
    elf: Elf
    is_bundled: bool = False


def is_container(data: memoryview) -> bool:
    return data[:4] == MAGIC or data[:8] == archives.MAGIC or bundles.is_bundle(data)


class ElfFinder:
    """One search of a file, for `e_machine` or, if that is None, for any.

    Attributes:
        foreign: A sentence on each part that is no machine code.
        others: The machine of each ELF file that is for another one.
        failures: The members of an archive that are damaged.
    """

    def __init__(self, name: str, data: memoryview, machine: int | None) -> None:
        self._name, self._data, self._machine = name, data, machine
        self._expansion = bundles.InflationBudget(name, len(data))
        self.foreign: list[str] = []
        self.others: list[str] = []
        self.failures: list[Diagnostic] = []

    def __iter__(self) -> Iterator[list[ElfMember]]:
        """Yield each ELF file by itself, and those of a bundle together."""
        if self._data[:8] != archives.MAGIC:
            yield from self._file(self._name, self._data)
            return
        with reading(self._name, "an archive"):
            for member, data in archives.members(self._data):
                try:
                    yield from self._file(f"{self._name}({member})", data)
                except TablegenError as failure:
                    self.failures += failure.args

    def _file(self, name: str, data: memoryview) -> Iterator[list[ElfMember]]:
        if bundles.is_bundle(data):
            yield from self._bundles(name, [data])
        elif elf := self._elf(name, data, EntryBudget(len(data))):
            if elf.machine == self._machine:
                yield [ElfMember(name, elf)]
                return
            with reading(name, "an ELF file"):
                parts = [each.data for each in elf.sections if each.name in _OFFLOADING]
                # The bundler keeps each target of an object file in a section of its own.
                entries = [
                    bundles.BundleEntry(each.name.removeprefix(bundles.PLAIN.decode()), each.data)
                    for each in elf.sections
                    if each.name.startswith(bundles.PLAIN.decode()) and len(each.data) > 1
                ]
                loaded = [] if elf.has_section_headers else Image(elf).sections
            starts = [(each.data, list(bundles.bundles_in(each.data))) for each in loaded]
            if parts or entries or any(found for _, found in starts):
                yield from self._bundles(name, parts)
                yield from self._unnamed(name, starts)
                yield self._entries(name, entries)
            elif self._machine is None:
                yield [ElfMember(name, elf)]
            else:
                self.others.append(elf.machine_name)

    def _elf(self, name: str, data: memoryview, allowance: EntryBudget) -> Elf | None:
        if data[:4] != MAGIC:
            what = "an archive" if data[:8] == archives.MAGIC else foreign(data) or "no ELF file"
            self.foreign.append(f"'{name}' is {what.partition(';')[0]}")
            return None
        with reading(name, "an ELF file"):
            return Elf(data, allowance)

    def _bundles(self, name: str, parts: list[memoryview]) -> Iterator[list[ElfMember]]:
        number = 0
        for data in parts:
            at = 0
            while at < len(data):
                with reading(f"{name}+{at:#x}" if at else name, "an offload bundle"):
                    entries, at = bundles.read_bundle(data, at, self._expansion)
                number += 1
                is_alone = number == 1 and at == len(data) and len(parts) == 1
                yield self._entries(name if is_alone else f"{name}(bundle {number})", entries)
                del entries  # Or two bundles would be expanded at once.

    def _unnamed(
        self, name: str, starts: list[tuple[memoryview, list[int]]]
    ) -> Iterator[list[ElfMember]]:
        """Yield the bundles of a file that has lost its section headers."""
        number = 0
        for data, places in starts:
            end = 0
            for at in (at for at in places if at >= end):
                with reading(name, "a file with an offload bundle"):
                    entries, end = bundles.read_bundle(data, at, self._expansion)
                number += 1
                yield self._entries(f"{name}(bundle {number})", entries)
                del entries

    def _entries(self, name: str, entries: list[bundles.BundleEntry]) -> list[ElfMember]:
        found, allowance = [], EntryBudget(len(self._data))
        for target, data in entries:
            # An entry's ID is its kind and a triple, and then the target that people know it by.
            own = f"{name}({target.rpartition('--')[2] or target})"
            is_host = target.startswith("host-")
            if is_host and data[:4] != MAGIC:
                continue
            if elf := self._elf(own, data, allowance):
                if elf.machine == self._machine or (self._machine is None and not is_host):
                    found.append(ElfMember(own, elf, is_bundled=True))
                else:
                    self.others.append(elf.machine_name)
        return found
