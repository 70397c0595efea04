"""What a RISC-V file says of its extensions, by the RISC-V ELF psABI."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from typing import ClassVar

from tablegen.binary.abi import Abi, CompiledWith, IsaString, numbered
from tablegen.binary.damage import DamageError, name_of, part, unpack
from tablegen.binary.elf import ATTRIBUTES, Elf, Section
from tablegen.binary.symbols import Relocation, Symbol

_OF_THE_FILE, _ARCH = 1, 5
_COMPRESSED, _FLOAT_ABI = 1, 6
_OF_FLOAT_ABI = {0: (), 2: ("f",), 4: ("f", "d"), 6: ("f", "d", "q")}
# `i` is left out, since it says no more than the lack of `e` does.
_STANDS_FOR = {"i": (), "g": ("m", "a", "f", "d", "zicsr", "zifencei")}
_START = re.compile(r"rv(32|64)(?=[ieg])|(rv[a-z]\d+[a-z]\d+)_")
_EXTENSION = re.compile(
    r"([zsx][a-z0-9]{0,60}?[a-z])(?:\d+(?:p\d+)?)?(?:_|$)|([a-z])(?:\d+(?:p\d+)?)?_?"
)
_ATTRIBUTE_TAG = re.compile(rb"[\x80-\xff]{0,9}[\0-\x7f]")
_TEXT = re.compile(rb"[^\0]*\0")
_LONGEST_ISA = 4096
_named = partial(numbered, "R_RISCV_")


class RiscV(Abi):
    """The ISA string of the attributes or of a mapping symbol, and else the header's flags."""

    RELOCATIONS: ClassVar = {
        **_named(1, "32 64"),
        **_named(16, "BRANCH JAL CALL CALL_PLT GOT_HI20 TLS_GOT_HI20 TLS_GD_HI20 PCREL_HI20"),
        **_named(24, "PCREL_LO12_I PCREL_LO12_S HI20 LO12_I LO12_S TPREL_HI20 TPREL_LO12_I"),
        **_named(31, "TPREL_LO12_S TPREL_ADD ADD8 ADD16 ADD32 ADD64 SUB8 SUB16 SUB32 SUB64"),
        **_named(43, "ALIGN RVC_BRANCH RVC_JUMP"),
        **_named(57, "32_PCREL IRELATIVE PLT32 SET_ULEB128 SUB_ULEB128 TLSDESC_HI20"),
        **_named(63, "TLSDESC_LOAD_LO12 TLSDESC_ADD_LO12 TLSDESC_CALL"),
    }
    BRANCHES = ("R_RISCV_BRANCH", "R_RISCV_JAL", "R_RISCV_RVC_BRANCH", "R_RISCV_RVC_JUMP")
    DATA_SECTIONS = (".riscv.jvt",)
    FILLER = "R_RISCV_ALIGN"

    def __init__(self, elf: Elf, sections: Sequence[Section], symbols: Sequence[Symbol]) -> None:
        super().__init__(elf, sections, symbols)
        attributes = [each.data for each in sections if each.type == ATTRIBUTES and each.data]
        elf.allowance.spend(sum(map(len, attributes)) // 4)
        listed = [isa for data in attributes for isa in _isa_strings(data, elf.order)]
        if not listed:
            self._features = CompiledWith(unused=() if elf.flags & _COMPRESSED else ("c",))
            return
        extensions = _extensions(listed[-1]) | {*_OF_FLOAT_ABI[elf.flags & _FLOAT_ABI]}
        # `.option rvc` sets the flag and leaves the attribute alone.
        if elf.flags & _COMPRESSED and "zca" not in extensions:
            extensions |= {"c"}
        self._features = CompiledWith(extensions)

    @staticmethod
    def isa_string(typed: str) -> IsaString | None:
        """Read a text such as `rv64gcv`, `rv64i2p1_m2p0_zba1p0` or `rva22u64_zicond`."""
        text, names = typed.lower(), set[str]()
        if len(text) > _LONGEST_ISA or not (start := _START.match(text)):
            return None
        at = start.end()
        while found := _EXTENSION.match(text, at):
            name, at = found[1] or found[2], found.end()
            names.update(_STANDS_FOR.get(name, [name]))
        if at < len(text):
            return None
        return IsaString(frozenset(names), int(start[1] or 0), start[2] or "")

    def features(self, processor: str) -> CompiledWith:
        return self._features

    def changes(
        self, processor: str, relocations: Mapping[int, Sequence[Relocation]]
    ) -> Iterator[tuple[Symbol, CompiledWith]]:
        extensions = cache(_extensions)
        for symbol in self._symbols:
            mark = symbol.name.partition(".")[0]
            if mark == "$x":
                yield symbol, self._features
            elif mark.startswith("$xrv"):
                yield symbol, CompiledWith(extensions(mark[2:]))


def _isa_strings(data: memoryview, order: str) -> Iterator[str]:
    if data[0] != ord("A"):
        raise DamageError(f"its attributes are in the unknown format {data[0]:#x}")
    for of_vendor in _sized(data[1:], 0, order):
        if bytes(of_vendor[4:10]) == b"riscv\0":
            for group in _sized(of_vendor[10:], 1, order):
                if group[0] == _OF_THE_FILE:
                    yield from (name_of(text) for tag, text in _tags(group[5:]) if tag == _ARCH)


def _sized(data: memoryview, size_at: int, order: str) -> Iterator[memoryview]:
    """Yield parts that each hold their own size."""
    at = 0
    while at < len(data):
        [size] = unpack(f"{order}I", data, at + size_at, "a group of attributes")
        if size < size_at + 4:
            raise DamageError(f"a group of attributes cannot have {size} bytes")
        yield part(data, at, size, "a group of attributes")
        at += size


def _tags(data: memoryview) -> Iterator[tuple[int, bytes]]:
    """Yield each tag, and its value less the last byte. Odd tags have text, and even numbers."""
    at = 0
    while at < len(data):
        tag = _ATTRIBUTE_TAG.match(data, at)
        value = tag and (_TEXT if tag[0][0] & 1 else _ATTRIBUTE_TAG).match(data, tag.end())
        if not tag or not value:
            raise DamageError("an attribute has no end")
        yield int.from_bytes(tag[0], "little"), bytes(value[0][:-1])
        at = value.end()


def _extensions(isa: str) -> frozenset[str]:
    """Return those that a file lists."""
    found = RiscV.isa_string(isa)
    if found is None or found.profile:
        raise DamageError(f"'{isa[:60]}' is no ISA string")
    return found.extensions
