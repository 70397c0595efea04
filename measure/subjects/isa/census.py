"""Finds every instruction that LLVM decodes on a processor, with a tidy example of each."""

import itertools
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from measure.compare import Row
from measure.llvm import expect
from measure.subjects.isa.driver import WINDOW, Machine, Verdict, word_of
from measure.subjects.isa.formats import (
    IMAGES,
    Field,
    Format,
    format_of,
    formats_of,
    get,
    put,
    width_of,
)

_SUFFIX = re.compile(r"(_e32|_e64|_sdwa|_dpp|_e64_dpp)$")
_DPP = ("quad_perm:[0,1,2,3]", "row_newbcast:1", "row_share:1", "dpp8:[0,1,2,3,4,5,6,7]")
_FORMS = [
    *(f"{suffix} {{}}" for suffix in ("_e32", "_e64", "_sdwa")),
    *(f"{suffix} {{}} {control}" for suffix in ("_dpp", "_e64_dpp") for control in _DPP),
]
_DPP8_MARK = 0xE9
# Starting points for instructions that do not decode with all their fields 0.
_HINTS = [
    *({"saddr": off} for off in (0x7C, 0x7D, 0x7F)),
    {"dst_sel": 6},
    {"format": 1, "rsrc": 0},
    {"dmask": 15, "r128": 1, "unorm": 1, "nsa": 0},
    {"soffset": 0x7D, "sbase": 0},
    {"op_sel_hi": 7},
]
# The values that an example's fields take if they can, the best first, so that no two operands are
# alike. A source of nine bits is a vector register from 256 on.
_PREFERRED = {
    "vdst": [8, 64], "sdst": [8], "sdata": [8, 16], "vdata": [8], "sbase": [2],
    "ssrc0": [16, 125, 129], "ssrc1": [24, 129],
    "src0": [272, 16, 352], "src1": [280, 24, 368], "src2": [288, 32, 384],
    "vsrc": [16, 1], "vsrc0": [16], "vsrc1": [24], "vsrc2": [32], "vsrc3": [40],
    "addr": [16], "vaddr": [16], "data0": [24], "data1": [32], "saddr": [4], "srsrc": [2],
    "rsrc": [8], "ssamp": [4], "samp": [16], "soffset": [3], "simm16": [1], "format": [1],
    "vaddr0": [16], "vaddr1": [24], "vaddr2": [32], "vaddr3": [40], "en": [15], "dmask": [1],
    "row_mask": [15], "bank_mask": [15], "dpp_ctrl": [0xE4, 0x151], "lane_sel": [0xFAC688],
    "dst_sel": [6], "src0_sel": [6], "src1_sel": [6], "sd": [1], "op_sel_hi": [7, 3],
    "scale_src0": [304], "scale_src1": [312], "literal": [0x12345678, 0x1234],
    "vdstx": [8], "src0x": [272], "vsrc1x": [24], "vsrc2x": [32],
    "vdsty": [11], "src0y": [275], "vsrc1y": [27], "vsrc2y": [35],
}  # fmt: skip


class Key(NamedTuple):
    """What makes an instruction of the census. VOPD has two opcodes, and `X :: Y` as a mnemonic."""

    format: str
    opcodes: tuple[int, ...]
    mnemonic: str


class _Found(NamedTuple):
    verdict: Verdict
    word: int


def key_of(row: Row) -> Key:
    return Key(row["format"], tuple(row["opcodes"]), row["mnemonic"])


def mnemonic_of(text: str) -> str:
    return " :: ".join(half.split()[0] for half in text.split(" :: "))


def plain_mnemonics(text: str) -> list[str]:
    """Return the mnemonic of an instruction without its suffix, or the two of VOPD."""
    return [_SUFFIX.sub("", half.split()[0]) for half in text.split(" :: ")]


def without_suffix(text: str) -> str:
    mnemonic, space, rest = text.partition(" ")
    return _SUFFIX.sub("", mnemonic) + space + rest


class Census:
    """A search. LLVM may have several opcodes for a key, such as one for each way of addressing."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.formats = machine, formats_of(machine.cpu)
        self.found: defaultdict[Key, dict[int, _Found]] = defaultdict(dict)
        self._strays: set[str] = set()

    def key(self) -> Key | None:
        """Return the key of the instruction just decoded, if it is in one of the formats."""
        machine = self.machine
        name, word = machine.name_of(machine.opcode), word_of(machine.code)
        format_ = format_of(machine.cpu, machine.code, name)
        if format_ is None:
            return None
        opcodes = tuple(get(word, field) for field in format_.opcodes)
        return Key(format_.name, opcodes, mnemonic_of(machine.text))

    def fields(self, key: Key) -> dict[str, Field]:
        """Return the fields of the instruction just decoded."""
        results = sum(operand.is_result for operand in self.machine.describe().operands)
        return self.formats[key.format].fields_of(self.machine.cpu, key.mnemonic, results)

    def _note(self, word: int) -> None:
        machine = self.machine
        if not machine.decode(word):
            return
        if (key := self.key()) is None:
            self._strays.add(mnemonic_of(machine.text))
            return
        variants, opcode = self.found[key], machine.opcode
        best = variants[opcode].verdict if opcode in variants else Verdict.UNKNOWN
        if best < Verdict.ROUND_TRIP and machine.reassemble() > best:
            variants[opcode] = _Found(machine.verdict, word)

    def _variants(self) -> set[tuple[Key, int]]:
        """Return all that is found, but for images, whose variants are in the folder `mimg`."""
        found = self.found.items()
        return {(key, opcode) for key, seen in found if key.format not in IMAGES for opcode in seen}

    def sweep(self, tries: tuple[int, int] = (60, 250)) -> None:
        """Try every opcode of every format, and then what LLVM's encoder makes of its own."""
        for format_ in self.formats.values():
            usual = [piece for field in format_.fields.values() for piece in field]
            every = itertools.product(*(range(1 << width_of(each)) for each in format_.opcodes))
            for blank, start in itertools.product(map(format_.blank, every), _starts(format_)):
                for word in self.machine.sweep(blank | start, usual, format_.spare_bits, tries):
                    self._note(word)
        for opcode in self.machine.mnemonics():
            last = _DPP8_MARK if "dpp8" in self.machine.name_of(opcode) else 0
            if (encoded := self.machine.encode_plainly(opcode, last)) is not None:
                self._note(encoded)

    def search_further(self) -> None:
        """Look for what a sweep may miss: in single bits, by the assembler, and in random bytes."""
        self._flip_bits()
        self._assemble_other_forms()
        for word in noise(random.Random(1), 100_000):
            self._note(word)
        # LLVM also decodes a few instructions from the bytes that they had on other processors.
        lost = sorted(self._strays - {key.mnemonic for key in self.found})
        expect(not lost, f"formats.yaml has no format for {', '.join(lost)} on {self.machine.name}")

    def _flip_bits(self) -> None:
        done: set[tuple[Key, int]] = set()
        while new := sorted(self._variants() - done):
            done.update(new)
            for key, opcode in new:
                word = self.found[key][opcode].word
                for bit in self.formats[key.format].free_bits:
                    if self.machine.decode(word ^ 1 << bit) and self.machine.opcode != opcode:
                        self._note(word ^ 1 << bit)

    def _assemble_other_forms(self) -> None:
        for key, opcode in sorted(self._variants()):
            if key.format in ("VOP1", "VOP2", "VOPC", "VOP3", "VOP3P"):
                self.machine.decode(_Example(self, key, opcode).tidied())
                operands = self.machine.text.partition(" ")[2]
                for form in _FORMS:
                    line = plain_mnemonics(key.mnemonic)[0] + form.format(operands)
                    if code := self.machine.assemble(line):
                        self._note(word_of(code))

    def rows(self, key: Key) -> list[Row]:
        """Return an example of each variant of an instruction, or of the best one of an image's."""
        variants, name_of = self.found[key], self.machine.name_of

        def rank(opcode: int) -> tuple[object, ...]:
            return -variants[opcode].verdict, "NORTN" in name_of(opcode), "nsa" in name_of(opcode)

        opcodes = sorted(sorted(variants), key=rank)[: 1 if key.format in IMAGES else None]
        return [self._row(key, _Example(self, key, opcode).tidied()) for opcode in opcodes]

    def _row(self, key: Key, word: int) -> Row:
        self.machine.decode(word)
        row = self.machine.row(self.machine.code) | key._asdict()
        operands, *implicit, effects = self.machine.describe()
        for is_result, column in enumerate(("reads", "writes")):
            named = {each.register for each in operands if each.is_result == is_result} - {""}
            row[column] = sorted(set(map(_spelt, [*named, *implicit[is_result]])))
        return row | {"opcodes": list(key.opcodes), "effects": effects}


def _spelt(register: str) -> str:
    """Spell LLVM's register as `v[8:9]` or `v[8:8]`, or as `vcc` for either half of that."""
    if numbers := re.findall(r"([VSA]GPR|TTMP)(\d+)", register):
        return f"{numbers[0][0].removesuffix('GPR').lower()}[{numbers[0][1]}:{numbers[-1][1]}]"
    name = re.sub(r"_(LO|HI|vi|gfx\w+)(?=_|$)", "", register).lower()
    return "null" if "null" in name else name.replace("flat_scr", "flat_scratch")


def _starts(format_: Format) -> list[int]:
    fields = format_.fields
    hints = [hint for hint in [{}, *_HINTS] if hint.keys() <= fields.keys()]
    return [reduce(lambda word, n: put(word, fields[n], hint[n]), hint, 0) for hint in hints]


class _Example:
    """A word of one variant, which is changed as long as it stays that and fares no worse."""

    def __init__(self, census: Census, key: Key, opcode: int) -> None:
        self._census, self._machine, self._key, self._opcode = census, census.machine, key, opcode
        self._verdict, self._word = census.found[key][opcode]
        self._machine.decode(self._word)
        self._text, self._fields = self._machine.text, census.fields(key)

    def _try(self, word: int, must_show: bool = False) -> bool:
        machine = self._machine
        if not machine.decode(word) or self._census.key() != self._key:
            return False
        if machine.opcode != self._opcode and self._key.format not in IMAGES:
            return False
        if (must_show and machine.text == self._text) or machine.reassemble() < self._verdict:
            return False
        self._verdict, self._word, self._text = machine.verdict, word, machine.text
        return True

    def tidied(self) -> int:
        """Clear every field that can be cleared, and then give the operands distinct values."""
        spare = self._census.formats[self._key.format].spare_bits
        preferred = _PREFERRED | ({"vdata": [24]} if "saddr" in self._fields else {})
        # One field may have to change before another can.
        for field in [*self._fields.values(), *([bit] for bit in spare)] * 3:
            if get(self._word, field):
                self._try(put(self._word, field, 0))
        for _ in range(2):
            for name, field in self._fields.items():
                for value in preferred.get(name, ()):
                    word = put(self._word, field, value)
                    if word == self._word or self._try(word, must_show=True):
                        break
            if self._verdict < Verdict.ROUND_TRIP and (code := self._machine.assemble(self._text)):
                self._try(word_of(code))
        return self._word


def noise(rng: random.Random, count: int) -> Iterator[int]:
    """Yield random words with few bits set, except where formats and opcodes lie."""
    for _ in range(count):
        one, two, three = (rng.getrandbits(8 * WINDOW) for _ in range(3))
        high = rng.getrandbits(16) | rng.choice([0, 0xC000])
        yield put(one & two & rng.choice([three, -1]), [(16, 16)], high)


def aliases(machine: Machine, census: list[Row]) -> dict[str, str]:
    """Map each mnemonic that only other processors print, and this one takes, to what it prints."""
    own = {name for row in census for name in plain_mnemonics(row["text"])}
    operands = dict.fromkeys(row["text"].partition(" ")[2] for row in census)
    found = {}
    for name in sorted({_SUFFIX.sub("", each) for each in machine.mnemonics().values()} - own):
        refused = not machine.assemble(name)
        if name and not (refused and re.search("not supported on|invalid inst", machine.message)):
            codes = (machine.assemble(f"{name} {each}") for each in operands)
            code = next(filter(None, codes), None)
            expect(code, f"{machine.name} knows {name}, and the census has nothing like it")
            machine.decode(word_of(code or b""))
            found[name] = plain_mnemonics(machine.text)[0]
    return found
