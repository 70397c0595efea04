"""One ELF file as a disassembler needs it: its code, cut into stretches that are read alike."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from tablegen.binary import symbols as sym
from tablegen.binary.abi import Abi, CompiledWith, Kernel
from tablegen.binary.amdgpu import Amdgpu
from tablegen.binary.elf import Elf, Section
from tablegen.binary.riscv import RiscV
from tablegen.binary.segments import Image
from tablegen.binary.symbols import Relocation, Symbol

_ABIS: Mapping[int | None, type[Abi]] = {224: Amdgpu, 243: RiscV}
# The assembler's own labels, and the one name that GNU as gives to all that it makes up.
_TEMPORARY, _MADE_UP = ".L", ".L0 "
_MAPPING = re.compile(r"\$[adtx](\..*)?|\$xrv.*")


def abi_of(machine: int | None) -> type[Abi]:
    """Return what reads the files of an `e_machine`."""
    return _ABIS.get(machine, Abi)


class Stretch(NamedTuple):
    """Bytes from the address `start` up to `end`. Decoding starts afresh there.

    Attributes:
        label: The name of its start, if that has one, and `symbol` the name that it lies in.
        is_entry: Nothing runs into it from the code before.
        sure_until: Up to this address, a function's size says that all is code.
    """

    start: int
    end: int
    label: str = ""
    symbol: str = ""
    features: CompiledWith = CompiledWith()
    is_data: bool = False
    is_entry: bool = False
    sure_until: int = 0


class FunctionRange(NamedTuple):
    """The addresses of a function."""

    name: str
    start: int
    end: int
    kernel: Kernel | None


class AddressNames:
    """Spells addresses."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self._names, self._addresses = names, sorted(names)

    def describe(self, address: int) -> str:
        """Spell an address from the nearest name before it."""
        at = bisect_right(self._addresses, address)
        if not at:
            return f"{address:#x}"
        start = self._addresses[at - 1]
        return self._names[start] + (f"+{address - start:#x}" if address > start else "")


class CodeSection(NamedTuple):
    """An executable section. Raw bytes are one without a name.

    Attributes:
        fillers: The addresses of bytes that only align what follows.
    """

    name: str
    address: int
    data: memoryview
    stretches: Sequence[Stretch]
    functions: Sequence[FunctionRange] = ()
    relocations: Sequence[Relocation] = ()
    fillers: Collection[int] = ()
    names: AddressNames = AddressNames({})


def raw_section(data: memoryview, address: int) -> CodeSection:
    """Return bytes that are all code."""
    end = address + len(data)
    return CodeSection("", address, data, [Stretch(address, end, sure_until=end)] if data else [])


class CodeObject:
    """One file. Making it, and `sections`, may raise `DamageError`.

    Args:
        is_ours: The instruction set says that it is that of the file's machine.
    """

    def __init__(self, elf: Elf, is_ours: bool) -> None:
        self.elf, self._is_ours = elf, is_ours
        image = None if elf.sections else Image(elf)
        self._sections = image.sections if image else elf.sections
        self._tables = image.tables() if image else []
        self._symbol_tables = sym.read_symbols(elf, self._sections)
        self._symbols = [each for table in self._symbol_tables.values() for each in table]
        self.abi = abi_of(elf.machine if is_ours else None)(elf, self._sections, self._symbols)

    @property
    def may_hide_data(self) -> bool:
        """Whether it has lost the section headers that told its code from the data beside it."""
        code = (each for each in self._sections if each.is_code)
        return any(s.address <= at < s.end for s in code for at, _ in self._tables[:1])

    def sections(self, processor: str) -> list[CodeSection]:
        """Return the executable ones, as they are on `processor`."""
        abi, code = self.abi, {n: s for n, s in enumerate(self._sections) if s.is_code}
        relocations = sym.read_relocations(
            self.elf, self._sections, self._symbol_tables, abi.RELOCATIONS, abi.BRANCHES, abi.FILLER
        )
        symbols: defaultdict[int, list[Symbol]] = defaultdict(list)
        for symbol in self._symbols:
            if symbol.section in code and symbol.type not in (sym.SECTION, sym.FILE):
                symbols[symbol.section].append(symbol)
        changes: defaultdict[int, dict[int, CompiledWith]] = defaultdict(dict)
        for symbol, features in abi.changes(processor, relocations):
            changes[symbol.section][symbol.address] = features
        maps = {n: _SymbolMap(code[n], symbols[n], abi, self._is_ours) for n in code}
        # In an object file, each section counts its addresses from 0.
        shared = () if self.elf.is_relocatable else maps.values()
        linked = AddressNames({at: name for each in shared for at, name in each.names().items()})
        whole = abi.features(processor)
        return [
            CodeSection(
                each.name,
                code[n].address,
                code[n].data,
                list(each.stretches(whole, changes[n], self._tables_in(code[n]))),
                each.functions,
                [one for one in relocations.get(n, ()) if one.type != abi.FILLER],
                {one.address for one in relocations.get(n, ()) if one.type == abi.FILLER},
                AddressNames(each.names()) if self.elf.is_relocatable else linked,
            )
            for n, each in maps.items()
        ]

    def _tables_in(self, section: Section) -> list[tuple[int, int]]:
        first, last = (bisect_left(self._tables, (at, 0)) for at in (section.address, section.end))
        return self._tables[first:last]


class _SymbolMap:
    """What the symbols of one section say of its bytes."""

    def __init__(
        self, section: Section, symbols: Iterable[Symbol], abi: Abi, is_ours: bool
    ) -> None:
        self.name, self._abi = section.name or "?", abi
        self._start, self._end = section.address, section.end
        inside = [each for each in symbols if self._start <= each.address < self._end]
        # A name that starts with `$` marks a kind of content, and is nobody's label.
        marks = [each for each in inside if _MAPPING.fullmatch(each.name)]
        marks.sort(key=lambda each: each.address)
        self._marks = {each.address: each.name[1] == "d" for each in marks}
        # Code that is all data was wrapped by the assembler of another machine.
        if not is_ours and all(self._marks.values()):
            self._marks = {}
        named = {s for s in inside if s.name[:1] not in ("", "$") and s.name != _MADE_UP}
        self._symbols = sorted(named, key=_rank)
        self._labels = {each.address: each for each in self._symbols}
        self._lasting = {a: s for a, s in self._labels.items() if not s.name.startswith(_TEMPORARY)}
        self._data = list(self._data_ranges())
        if section.name in abi.DATA_SECTIONS:
            self._data.append((self._start, self._end))
        self.functions = list(self._functions())

    def names(self) -> dict[int, str]:
        own = {at: symbol.name for at, symbol in self._lasting.items()}
        return {self._start: self.name, **own}

    def _data_ranges(self) -> Iterator[tuple[int, int]]:
        """Yield what is marked as data, each object, and the header of each kernel."""
        bounds = pairwise([*self._marks, self._end])
        yield from ((start, end) for start, end in bounds if self._marks[start])
        following = dict(pairwise([*self._labels, self._end]))
        for symbol in self._symbols:
            start, is_code = symbol.address, self._labels[symbol.address].is_function
            if symbol.type == sym.OBJECT and not is_code:
                yield start, start + symbol.size if symbol.size else following[start]
            elif size := self._abi.header_size(symbol):
                yield start, start + size

    def _is_entry(self, symbol: Symbol) -> bool:
        return symbol.is_function or bool(self._abi.kernel(symbol))

    def _functions(self) -> Iterator[FunctionRange]:
        """Yield the typed ones, and each label that none holds: assembly often has no types."""
        lasting = [s for s in self._symbols if not s.name.startswith(_TEMPORARY)]
        heads = [s for s in lasting if self._is_entry(s) or s.is_global or s.type == sym.OBJECT]
        next_head = dict(pairwise([*dict.fromkeys(s.address for s in heads), self._end]))
        next_label = dict(pairwise([*self._lasting, self._end]))
        covered = sized = 0
        for symbol in sorted(lasting, key=lambda each: (each.address, not self._is_entry(each))):
            start, is_head = symbol.address, self._is_entry(symbol) or symbol.is_global
            is_inside = start < (sized if symbol.is_global else covered)
            if not self._is_entry(symbol) and (symbol.type == sym.OBJECT or is_inside):
                continue
            end = (next_head if is_head else next_label)[start]
            end = min(start + symbol.size, self._end) if symbol.size else end
            if symbol.size or self._is_entry(symbol):
                covered, sized = max(covered, end), max(sized, end if symbol.size else 0)
            yield FunctionRange(symbol.name, start, end, self._abi.kernel(symbol))

    def stretches(
        self,
        features: CompiledWith,
        changes: Mapping[int, CompiledWith],
        tables: list[tuple[int, int]],
    ) -> Iterator[Stretch]:
        # How many reasons for data start at each address, less those that end.
        steps: defaultdict[int, int] = defaultdict(int)
        for start, end in (*self._data, *tables):
            steps[start] += 1
            steps[end] -= 1
        ends = {s.address: s.address + s.size for s in self._symbols if s.is_function and s.size}
        cuts = {self._start, *self._labels, *self._marks, *changes, *steps}
        inside = sorted(at for at in cuts if self._start <= at < self._end)
        name, depth, sure = self.name, 0, 0
        for start, end in pairwise([*inside, self._end]):
            symbol = self._labels.get(start)
            label = symbol.name if symbol else name if start == self._start else ""
            name = label if start in self._lasting else name
            features, depth = changes.get(start, features), depth + steps.get(start, 0)
            sure = max(sure, ends.get(start, 0))
            is_entry = symbol is not None and self._is_entry(symbol)
            yield Stretch(start, end, label, name, features, depth > 0, is_entry, sure)


def _rank(symbol: Symbol) -> tuple[int, bool, bool, str]:
    """Of the symbols at one address, the last is shown."""
    is_lasting = not symbol.name.startswith(_TEMPORARY)
    return symbol.address, is_lasting, symbol.is_function, symbol.name
