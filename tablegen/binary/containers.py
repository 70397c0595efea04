"""Finds the ELF files of one machine in a file, however they are packed."""

from collections.abc import Iterator
from typing import NamedTuple

from tablegen.binary import archives, bundles
from tablegen.binary.damage import EntryBudget, reading
from tablegen.binary.elf import MAGIC, Elf
from tablegen.binary.foreign import foreign
from tablegen.binary.segments import Image
from tablegen.diagnostics import Mistakes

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
        self.failures = Mistakes()

    def __iter__(self) -> Iterator[list[ElfMember]]:
        """Yield each ELF file by itself, and those of a bundle together."""
        if self._data[:8] != archives.MAGIC:
            yield from self._file(self._name, self._data)
            return
        with reading(self._name, "an archive"):
            for member, data in archives.members(self._data):
                with self.failures.gather():
                    yield from self._file(f"{self._name}({member})", data)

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
                loaded = [] if elf.sections else [each.data for each in Image(elf).sections]
            segments = [data for data in loaded if bundles.next_in(data, 0) < len(data)]
            if parts or entries or segments:
                yield from self._bundles(name, parts or segments, in_segments=bool(segments))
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

    def _bundles(
        self, name: str, parts: list[memoryview], in_segments: bool = False
    ) -> Iterator[list[ElfMember]]:
        """Yield the bundles that fill `parts`, or that lie `in_segments` among other data."""
        number, what = 0, "a file with an offload bundle" if in_segments else "an offload bundle"
        for data in parts:
            at = 0
            while (at := bundles.next_in(data, at) if in_segments else at) < len(data):
                with reading(f"{name}+{at:#x}" if at and not in_segments else name, what):
                    entries, at = bundles.read_bundle(data, at, self._expansion)
                number += 1
                is_alone = number == 1 and at == len(data) and len(parts) == 1 and not in_segments
                yield self._entries(name if is_alone else f"{name}(bundle {number})", entries)
                del entries  # Or two bundles would be expanded at once.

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
