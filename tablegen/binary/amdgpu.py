"""What an AMDGPU code object says of its target and its kernels, by LLVM's AMDGPUUsage."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from tablegen.binary.abi import Abi, CompiledWith, Kernel, TargetId, numbered
from tablegen.binary.amdgpu_calls import Calls, place_of
from tablegen.binary.amdgpu_metadata import read_metadata
from tablegen.binary.damage import name_of, part, unpack
from tablegen.binary.elf import NOTE, Elf, Section
from tablegen.binary.symbols import SPECIAL_FUNCTION, Relocation, Symbol

_METADATA, _ISA_VERSION, _ISA_NAME = (b"AMDGPU", 32), (b"AMD", 3), (b"AMD", 11)
_HEADER_BYTES = 256
_WAVE32_BIT = 1 << 10
_OF_WAVE = {
    32: CompiledWith(has=("wavefrontsize32",), lacks=("wavefrontsize64",)),
    64: CompiledWith(has=("wavefrontsize64",), lacks=("wavefrontsize32",)),
}
_HAS_BOTH_WAVES = re.compile(r"gfx1(?!25)\d")
# Code object V2 has a version of its own for some processors, and for each with XNACK.
_V2_NAMES = {"gfx800": "gfx802", "gfx804": "gfx803", "gfx901": "gfx900", "gfx903": "gfx902"}
_V2_NAMES |= {"gfx905": "gfx904", "gfx907": "gfx906"}
# By their number in `e_flags`, from 1. No definitions have them, so an error must name them.
_R600 = "r600 r630 rs880 rv670 rv710 rv730 rv770 cedar cypress juniper redwood sumo barts caicos"
_R600 += " cayman turks"
# Clang makes a kernel's body a function too, under its name after this.
_BODY = "__clang_ocl_kern_imp_"


class Amdgpu(Abi):
    """The header's settings, the kernel descriptors, and the metadata."""

    RELOCATIONS: ClassVar = {
        **numbered("R_AMDGPU_", 1, "ABS32_LO ABS32_HI ABS64 REL32 REL64 ABS32 GOTPCREL"),
        **numbered("R_AMDGPU_", 8, "GOTPCREL32_LO GOTPCREL32_HI REL32_LO REL32_HI"),
        **numbered("R_AMDGPU_", 13, "RELATIVE64 REL16"),
    }
    BRANCHES = ("R_AMDGPU_REL16",)
    SETTINGS = ("sramecc", "xnack")

    def __init__(self, elf: Elf, sections: Sequence[Section], symbols: Sequence[Symbol]) -> None:
        super().__init__(elf, sections, symbols)
        self._kernels: dict[str, Kernel] = {}
        processor = numbered("", 1, _R600).get(elf.flags & 0xFF, "")
        for section in (each for each in sections if each.type == NOTE):
            for owner, kind, data in elf.notes(section):
                processor = self._read_note((owner, kind), data) or processor
        self.target = TargetId(processor, tuple(_settings(elf)))
        # A file of debugging information has the symbols, and not their bytes.
        for symbol in (each for each in symbols if sections[each.section].data and each.section):
            if symbol.type == SPECIAL_FUNCTION:
                self._read_header(symbol)
            elif symbol.name.endswith(".kd") and not symbol.is_function:
                self._read_descriptor(symbol)
        sizes = {kernel.wave_size for kernel in self._kernels.values()}
        self._waves = [size for size in _OF_WAVE if size in sizes]

    def _read_note(self, kind: tuple[bytes, int], data: memoryview) -> str:
        """Take the kernels of a note, and return the processor that it names, if any."""
        if kind == _ISA_VERSION:
            name = "gfx{}{}{:x}".format(*unpack("<4x3I", data, 0, "the note of the ISA"))
            return _V2_NAMES.get(name, name)
        target = name_of(data[:200]) if kind == _ISA_NAME else ""
        if kind == _METADATA:
            target, kernels = read_metadata(data)
            self._kernels |= kernels
        found = re.search(r"gfx[0-9a-z-]+", target)
        return found[0] if found else ""

    def _bytes_of(self, symbol: Symbol, size: int) -> memoryview:
        section = self._sections[symbol.section]
        return part(section.data, symbol.address - section.address, size, symbol.name)

    def _read_descriptor(self, symbol: Symbol) -> None:
        # The hardware reads the descriptor, so that counts where the metadata differs.
        lds, scratch, properties = unpack("<2I48xH", self._bytes_of(symbol, 64), 0, symbol.name)
        name, wave_size = symbol.name.removesuffix(".kd"), 32 if properties & _WAVE32_BIT else 64
        known = self._kernels.get(name, Kernel())
        self._kernels[name] = known._replace(wave_size=wave_size, lds=lds, scratch=scratch)

    def _read_header(self, symbol: Symbol) -> None:
        header = self._bytes_of(symbol, _HEADER_BYTES)
        scratch, lds, sgprs, vgprs, power = unpack("<60x2I16x2H15xB", header, 0, symbol.name)
        self._kernels[symbol.name] = Kernel(1 << power % 8, sgprs, vgprs, None, lds, scratch)

    def kernel(self, symbol: Symbol) -> Kernel | None:
        return self._kernels.get(symbol.name)

    def header_size(self, symbol: Symbol) -> int:
        return _HEADER_BYTES if symbol.type == SPECIAL_FUNCTION else 0

    def features(self, processor: str) -> CompiledWith:
        if not _HAS_BOTH_WAVES.match(processor):
            # The old revisions have this anyway. It counts when code is ported to a later one.
            return _OF_WAVE[64] if re.match("gfx[6-9]", processor) else CompiledWith()
        if len(self._waves) == 1:
            return _OF_WAVE[self._waves[0]]
        return CompiledWith(assumed="wavefrontsize64")

    def changes(
        self, processor: str, relocations: Mapping[int, Sequence[Relocation]]
    ) -> Iterator[tuple[Symbol, CompiledWith]]:
        """In a file with both wave sizes, a function has that of the kernels that call it."""
        if len(self._waves) < 2 or not _HAS_BOTH_WAVES.match(processor):
            return
        in_code = [each for each in self._symbols if self._sections[each.section].is_code]
        functions = sorted((f for f in in_code if f.is_function or self.kernel(f)), key=place_of)
        named = ((f, self._kernels.get(f.name.removeprefix(_BODY))) for f in functions)
        sizes = {place_of(f): kernel.wave_size for f, kernel in named if kernel}
        calls = Calls(self._elf, self._sections, in_code, functions, relocations)
        narrow, wide = (calls.reached([at for at in sizes if sizes[at] == n]) for n in (32, 64))
        sizes = dict.fromkeys(narrow - wide, 32) | dict.fromkeys(wide - narrow, 64) | sizes
        # What nothing is seen to call is likely to be of one source file with what follows it.
        guess, starts = self.features(processor), set(map(place_of, functions))
        for function in reversed(functions):
            end = function._replace(address=function.address + function.size)
            if function.size and place_of(end) not in starts:
                yield end, guess
            known = _OF_WAVE.get(sizes.get(place_of(function)) or 0)
            guess = known._replace(assumed=guess.assumed) if known else guess
            yield function, known or guess


def _settings(elf: Elf) -> Iterator[tuple[str, bool]]:
    """Yield those that are on or off. Before code object V4, a header cannot say "any"."""
    for name, v3_bit, v4_shift in (("sramecc", 9, 10), ("xnack", 8, 8)):
        if elf.abi_version < 2:
            if elf.flags >> v3_bit & 1:
                yield name, True
        elif elf.flags >> v4_shift & 2:
            yield name, bool(elf.flags >> v4_shift & 1)
