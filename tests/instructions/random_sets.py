"""Random instruction sets, each with a plain model that knows its bytes and its text."""

import json
import random
from itertools import pairwise
from typing import NamedTuple

from tests.instructions.random_operands import KINDS, MODIFIERS, OPERANDS, REGISTERS, Field

BASES = {"b0": None, "b1": "b0", "b2": "b1"}


class Sample(NamedTuple):
    """Some bytes. The texts are None if they are illegal, and assemble to `tidy` otherwise."""

    data: bytes
    plain: str | None
    text: str | None
    tidy: bytes
    fields: dict[str, int]


class Word:
    """Fields that are scattered over `size` bytes. The bits that are left over are fixed."""

    def __init__(self, rng, size, fields, taken=()):
        free = [bit for bit in range(8 * size) if bit not in taken]
        cuts = sorted({0, len(free), *(rng.randrange(len(free)) for _ in range(3))})
        runs = [free[start:end] for start, end in pairwise(cuts)]
        free = [bit for run in rng.sample(runs, len(runs)) for bit in run]
        self.size, self.fields = size, fields
        self.bits = {field.name: [free.pop() for _ in range(field.width)] for field in fields}
        self.fixed = {bit: rng.randrange(2) for bit in free}

    def declaration(self):
        fields = {
            f.name: {"bits": _ranges(self.bits[f.name]), "signed": f.signed, "scale": f.scale}
            for f in self.fields
        }
        return {"bytes": self.size, "fixed": self.fixed, "fields": fields}

    def number(self, values):
        bits = dict(self.fixed)
        for field in self.fields:
            raw = values[field.name] // field.scale
            bits |= {bit: raw >> at & 1 for at, bit in enumerate(reversed(self.bits[field.name]))}
        return sum(value << bit for bit, value in bits.items())


def _ranges(bits):
    starts = [at for at, bit in enumerate(bits) if not at or bits[at - 1] != bit + 1]
    return [f"{bits[start]}:{bits[end - 1]}" for start, end in pairwise([*starts, len(bits)])]


def _room(bits):
    return -(-bits // 16) * 2


class Instruction:
    """One instruction, perhaps with a special case and an alias. Its first byte is its opcode."""

    def __init__(self, rng, opcode, whole):
        self.opcode, self.whole = opcode, whole
        self.name = rng.choice(["op", "op.", "o_", "Op"]) + str(opcode)
        self.suffix = rng.choice(["", "", ".w", "_e32"])
        recipes = rng.choices(OPERANDS, k=rng.randrange(4))
        self.count, recipes = len(recipes), recipes + rng.choices(MODIFIERS, k=rng.randrange(4))
        self.parts = [recipe(rng, f"a{at}", f"b{at}") for at, recipe in enumerate(recipes)]
        self.needs = {name: rng.random() < 0.7 for name in whole.free if rng.random() < 0.15}
        self.first_base = rng.choice(["b0", "b0", "b0", "b1"])
        self.spare = rng.choice(
            [{"unshown": "zero"}, {"unshown": "ignored"}, {"ignored": {"spare": 2}}]
        )
        self.other = rng.choice([None, "special", "alias"])

        fields = [field for part in self.parts for field in part.fields]
        fields += [Field("spare", 2, likely=(0, 0, 0)), Field("mode", 2)]
        size = _room(8 + sum(field.width for field in fields))
        first = whole.significance(size).index(0)
        self.first_byte = range(8 * first, 8 * first + 8)
        self.head = Word(rng, size, fields, self.first_byte)
        self.words = [
            (part.fields[0].name, Word(rng, _room(part.word.width), [part.word]))
            for part in self.parts
            if part.word
        ]
        self.literal = Word(rng, rng.choice([4, 6]), [Field("literal", 32, likely=(0x3F800000,))])
        self.later = [part.fields[0].name for part in self.parts if part.is_later]

    def declare(self, section):
        layout, head = f"L{self.opcode}", self.head.declaration()
        later = {name: head["fields"].pop(name) for name in self.later}
        trailing = [word.declaration() | {"when": f"={name}"} for name, word in self.words]
        section["layouts"][f"{layout}Head"] = head
        section["layouts"][layout] = {
            "extends": f"{layout}Head",
            "fields": {"op": f"{self.first_byte[-1]}:{self.first_byte[0]}"},
            "trailing": [*trailing, self.literal.declaration()],
            "since": {"b1": {"fields": later}},
        }
        syntaxes = [part.syntax for part in self.parts]
        common = {
            "syntax": self._joined(syntaxes),
            "require": [condition for part in self.parts for condition in part.require],
            "when": f"=since_{self.first_base}",
        }
        own = (
            common
            | self.spare
            | {"layout": layout, "fixed": {"op": self.opcode}, "writes": "flags"}
        )
        own["needs"] = ["-" * (not wanted) + name for name, wanted in self.needs.items()]
        rows = [{"name": self.name, "suffix": f"={self.suffix!r} + ['', '.x', '.y'][m]"}]
        section["instructions"].append(
            own
            | {"for": {"m": "=range(3)"}, "fixed": {"op": self.opcode, "mode": "=m"}, "rows": rows}
        )
        if self.other == "special":
            special = {"name": f"{self.name}s", "special_case_of": self.name, "effects": "call"}
            special["fixed"] = {"op": self.opcode, "mode": 1}
            special["needs"] = [*own["needs"], "f1"]
            section["instructions"].append(own | special)
        if self.other == "alias":
            alias = {"name": f"{self.name}s", "of": self.name, "fixed": {"mode": 1}, "print": True}
            section["aliases"].append(common | alias | {"needs": "f1"})

    def _joined(self, texts):
        return ", ".join(texts[: self.count]) + "".join(texts[self.count :])

    def _bytes(self, values):
        words = [self.head, *(word for name, word in self.words if values[name])]
        words += [self.literal] * any(part.reads_literal(values) for part in self.parts)
        numbers = [word.number(values) for word in words]
        numbers[0] |= self.opcode << self.first_byte[0]
        return b"".join(self.whole.stored(n, w.size) for n, w in zip(numbers, words, strict=True))

    def sample(self, rng, base, features):
        words = [self.head, *(word for _, word in self.words), self.literal]
        fields = {field.name: field.draw(rng) for word in words for field in word.fields}
        fields |= dict.fromkeys(self.later if base == "b0" else [], 0)
        values = fields | {"base": base, "features": features}
        texts = [part.text(values) for part in self.parts]
        tidy = values | {"spare": 2 if "ignored" in self.spare else 0}
        for part in self.parts:
            tidy |= part.tidied(values)
        is_legal = None not in texts and fields["mode"] < 3 and base >= self.first_base
        is_legal &= all((name in features) == wanted for name, wanted in self.needs.items())
        is_legal &= not (fields["spare"] and self.spare.get("unshown") == "zero")
        plain = text = None
        if is_legal:
            operands = " " * bool(self.count) + self._joined(texts)
            plain = text = self.name + self.suffix + ["", ".x", ".y"][fields["mode"]] + operands
            if self.other and fields["mode"] == 1 and "f1" in features:
                text = f"{self.name}s{operands}"
                plain = text if self.other == "special" else plain
        return Sample(self._bytes(values), plain, text, self._bytes(tidy), fields)


class RandomSet:
    """`revisions` gives the base and the features of each."""

    def __init__(self, seed, size=25):
        self.rng = rng = random.Random(seed)
        self.byte_order, self.parcel_order = rng.choices(["little", "big"], k=2)
        # Enough features, at times, to need a second word.
        self.features = [f"f{n}" for n in range(rng.choice([5, 70]))]
        self.free = self.features[-3:]
        self.instructions = [Instruction(rng, op, self) for op in rng.sample(range(256), size)]
        self.revisions = {}
        for base in BASES:
            features = {name for name in self.features if rng.random() < 0.6}
            self.revisions[f"{base}-rev"] = (
                base,
                features | {"f0"} if "f1" in features else features,
            )

    def significance(self, size):
        """Return where in memory each byte of a word lies, from the least significant."""
        parcels = [
            [at, at + 1][:: -1 if self.byte_order == "big" else 1] for at in range(0, size, 2)
        ]
        return [
            at for parcel in parcels[:: -1 if self.parcel_order == "big" else 1] for at in parcel
        ]

    def stored(self, number, size):
        placed = sorted(zip(self.significance(size), number.to_bytes(size, "little"), strict=True))
        return bytes(byte for _, byte in placed)

    def definitions(self):
        section = {
            "byte_order": self.byte_order,
            "parcel": 2,
            "parcel_order": self.parcel_order,
            "bases": BASES,
            "features": dict.fromkeys(self.features, "A feature.") | {"f1": {"implies": "f0"}},
            "revisions": [
                {"name": name, "base": base, "features": sorted(features)}
                for name, (base, features) in self.revisions.items()
            ],
            "registers": REGISTERS,
            "operands": KINDS,
            "layouts": {},
            "instructions": [],
            "aliases": [],
        }
        for instruction in self.instructions:
            instruction.declare(section)
        return json.dumps({"instruction_set": section}, indent=1)

    def samples(self, revision, count):
        on = self.revisions[revision]
        return [self.rng.choice(self.instructions).sample(self.rng, *on) for _ in range(count)]
