"""Where the fields of each format lie, so that a search knows which bits to vary.

They are those of formats.yaml, which is written apart from the definitions that it tests.
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import yaml

# Runs of bits, as their lowest bit and their width. The least significant comes first.
Field = list[tuple[int, int]]

IMAGES = ("MIMG", "VIMAGE", "VSAMPLE")
_GENERATIONS = ["gfx8", "gfx9", "gfx10", "gfx11", "gfx12", "gfx125"]


def mask(field: Field) -> int:
    return sum((1 << width) - 1 << low for low, width in field)


def width_of(field: Field) -> int:
    return mask(field).bit_count()


def get(word: int, field: Field) -> int:
    value = 0
    for low, width in reversed(field):
        value = value << width | word >> low & (1 << width) - 1
    return value


def put(word: int, field: Field, value: int) -> int:
    for low, width in field:
        ones = (1 << width) - 1
        word, value = word & ~(ones << low) | (value & ones) << low, value >> width
    return word


@dataclass
class Format:
    """A format on one generation.

    Attributes:
        marks: Fields that tell it from other formats, each with the values that it may have.
        opcodes: One field, or two for VOPD, or none for EXP.
        tail: Fields in words that only some of its instructions have.
    """

    name: str
    size: int
    marks: list[tuple[Field, list[int]]]
    opcodes: list[Field]
    fields: dict[str, Field]
    tail: dict[str, Field]

    def matches(self, word: int) -> bool:
        return all(get(word, field) in values for field, values in self.marks)

    def blank(self, opcodes: tuple[int, ...]) -> int:
        """Return the word of an instruction whose other fields are 0."""
        word = 0
        for field, value in zip(self.opcodes, opcodes, strict=True):
            word = put(word, field, value)
        for field, values in self.marks:
            word = put(word, field, values[0])
        return word

    @cached_property
    def free_bits(self) -> list[int]:
        """Those that do not say which instruction it is."""
        fixed = [*self.opcodes, *(field for field, _ in self.marks)]
        return [bit for bit in range(8 * self.size) if not any(mask(f) >> bit & 1 for f in fixed)]

    @cached_property
    def spare_bits(self) -> Field:
        """Those that are in no field."""
        masks = list(map(mask, self.fields.values()))
        return [(bit, 1) for bit in self.free_bits if not any(each >> bit & 1 for each in masks)]

    def fields_of(self, cpu: str, mnemonic: str, results: int) -> dict[str, Field]:
        """Return the fields and the tail of one instruction, where bits have two meanings."""
        fields, unused = self.fields | self.tail, []
        cdna2 = cpu.startswith(("gfx90a", "gfx94", "gfx95", "gfx9-4"))
        if "cbsz" in fields and re.match("v_s?mfma(?!_ld_scale)", mnemonic):
            unused += ["neg_hi", "op_sel", "op_sel_hi", "clamp", "neg"]
        elif "cbsz" in fields:
            unused += ["cbsz", "abid", "acc_cd", "acc", "blgp"]
        if "abs" in fields:
            unused += ["abs", "op_sel"] if results > 1 else ["sdst"]
        if {"tfe", "acc"} <= fields.keys():
            unused += ["tfe" if cdna2 else "acc"]
        if {"lds", "sve"} <= fields.keys():
            unused += ["lds" if cdna2 and cpu != "gfx90a" else "sve"]
        return {name: field for name, field in fields.items() if name not in unused}


def generation_of(cpu: str) -> str:
    return next(each for each in reversed(_GENERATIONS) if cpu.startswith(each))


def _field(text: str) -> Field:
    bounds = [list(map(int, piece.split(":"))) for piece in text.split("+")]
    return [(ends[-1], ends[0] - ends[-1] + 1) for ends in bounds]


def _on(value: Any, lineage: list[str]) -> str:
    """Return the text that a value of formats.yaml has on the last of some generations."""
    if isinstance(value, list):
        return " ".join(_on(each, lineage) for each in value)
    if isinstance(value, dict):
        return _on([value[each] for each in lineage if each in value][-1:], lineage)
    return str(value)


@cache
def formats_of(cpu: str) -> dict[str, Format]:
    """Return the formats of a processor. The first that matches a word is its format."""
    lineage = _GENERATIONS[: _GENERATIONS.index(generation_of(cpu)) + 1]
    written = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.BaseLoader)
    found = {}
    for name, each in written.items():
        marks, fields, tail = (
            dict(word.split("=") for word in _on(each.get(key, ""), lineage).split())
            for key in ("marks", "fields", "tail")
        )
        if each.get("since", "gfx8") in lineage and each.get("until") not in lineage and marks:
            found[name] = Format(
                name,
                int(_on(each["bytes"], lineage)),
                [(_field(k), [int(n, 2) for n in v.split("|")]) for k, v in marks.items()],
                list(map(_field, _on(each["opcode"], lineage).split())),
                {key: _field(bits) for key, bits in fields.items()},
                {key: _field(bits) for key, bits in tail.items()},
            )
    return found


def format_of(cpu: str, code: bytes, llvm_name: str = "dpp sdwa") -> Format | None:
    """Return the format of an instruction. An opcode without DPP or SDWA may have their marks."""
    word = int.from_bytes(code, "little")
    for each in formats_of(cpu).values():
        extension = re.search("DPP|SDWA", each.name)
        fits = each.size <= len(code) and each.matches(word)
        if fits and (not extension or extension[0].lower() in llvm_name):
            return each
    return None
