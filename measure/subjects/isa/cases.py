"""Draws random encodings of an instruction that survive disassembly and reassembly."""

import random
import re
import struct
from collections.abc import Iterator

from measure.compare import Row
from measure.subjects.isa.census import Census, key_of
from measure.subjects.isa.driver import Verdict, word_of
from measure.subjects.isa.formats import IMAGES, Field, put, width_of

# The instructions with an operand that has a syntax of its own.
RICH = re.compile(
    r"s_waitcnt(_depctr)?$|s_wait_alu|s_sendmsg|s_[gs]etreg|s_delay_alu|s_set_gpr_idx_(on|mode)"
    r"|s_version|s_set_vgpr_msb|ds_swizzle|exp(ort)?$"
)
_SPECIAL = [*range(102, 128), *range(230, 240), *range(248, 255)]
_FLOATS = [0.1, 0.25, 1.5, -3.0, 3.14159, 255.0, 65504.0, 1e-6, 1.0, -0.5]


def _aligned(rng: random.Random, limit: int) -> int:
    return rng.randrange(limit) & -rng.choice([1, 1, 2, 4])


def _scalar(rng: random.Random) -> int:
    register, special = _aligned(rng, 106), rng.choice(_SPECIAL)
    constants = rng.randrange(128, 209), rng.randrange(240, 249), rng.choice([254, 255, 255, 255])
    return rng.choices([register, special, *constants], [35, 18, 15, 12, 20])[0]


def _literal(rng: random.Random) -> int:
    number, negative = rng.choice(_FLOATS), -rng.getrandbits(12)
    floats = [word_of(struct.pack(each, number)) for each in ("<f", "<e")]
    return rng.choice(
        [*map(rng.getrandbits, (64, 64, 32, 16, 9)), negative, negative % 2**32, *floats]
    )


def draw(rng: random.Random, name: str, width: int) -> int:
    """Return a value for a field, with those that are legal or special more likely."""
    if name == "literal":
        return _literal(rng)
    if width == 9 and "src" in name and name != "rsrc":
        return 256 + _aligned(rng, 256) if rng.random() < 0.45 else _scalar(rng)
    if name.startswith("ssrc") or (name == "soffset" and width == 8):
        return _scalar(rng)
    if name in ("sdst", "sdata", "saddr", "soffset"):
        return _aligned(rng, 106) if rng.random() < 0.75 else rng.randrange(102, 128)
    if name in ("rsrc", "samp"):
        return 4 * rng.randrange(32)
    if name == "dpp_ctrl":
        return rng.randrange(256) if rng.random() < 0.25 else rng.randrange(0x100, 0x170)
    if name in ("simm16", "offset"):
        value = rng.getrandbits(min(width, rng.choice([3, 4, 6, 8, 11, 16, 24, 24])))
        return ~value if rng.random() < 0.2 else value
    return _aligned(rng, rng.choice([128, 256, 256])) if width == 8 else rng.getrandbits(width)


class _Mutator:
    """Changes the example of one row of the census."""

    def __init__(self, census: Census, row: Row, rng: random.Random) -> None:
        self._census, self._machine, self._rng = census, census.machine, rng
        self._key, self._start = key_of(row), word_of(row["bytes"])
        self._format = census.formats[self._key.format]
        self._machine.decode(self._start)
        self._fields = census.fields(self._key)

    def _is_same(self, word: int) -> bool:
        return self._machine.decode(word) == Verdict.PRINTED and self._census.key() == self._key

    def _settled(self, word: int) -> int | None:
        """Return the word if it survives the round trip, or else the assembler's if that does."""
        machine = self._machine
        if self._is_same(word) and machine.reassemble() == Verdict.OTHER_BYTES:
            word = put(word, [(0, 8 * len(machine.assembled))], word_of(machine.assembled))
        survives = self._is_same(word) and machine.reassemble() == Verdict.ROUND_TRIP
        return word if survives else None

    def _redrawn(self, word: int, name: str, field: Field, variant: int | None) -> int:
        for _ in range(3 if width_of(field) > 1 else 1):
            other = self._settled(put(word, field, draw(self._rng, name, width_of(field))))
            if other is not None and variant in (None, self._machine.opcode):
                return other
        return word

    def case(self) -> bytes | None:
        rng, word = self._rng, self._start
        if self._format.name in IMAGES:
            # The sizes of an image's operands follow its small fields, which must change together.
            small = [each for field in self._fields.values() for each in field if each[1] < 5]
            others = self._machine.sweep(word, small, [], (200, 200))
            word = rng.choice([word, *filter(self._settled, others)])
        for field, values in self._format.marks:
            word = put(word, field, rng.choice(values))
        if "literal" in self._fields:
            word = put(word, self._fields["literal"], _literal(rng))
        self._machine.decode(word)
        # Mostly stay with the variant: a redrawn `saddr` would hardly ever be `off` again.
        stays = self._format.name not in IMAGES and rng.random() < 0.75
        variant, busy = self._machine.opcode if stays else None, rng.choice([0.25, 0.6, 1])
        for name, field in rng.sample(list(self._fields.items()), len(self._fields)):
            if width_of(field) >= 5 or name in ("dmask", "dim") or rng.random() <= busy:
                word = self._redrawn(word, name, field, variant)
        return None if self._settled(word) is None else self._machine.code


def cases(census: Census, rows: list[Row], rng: random.Random, each: int) -> Iterator[bytes]:
    """Yield up to `each` cases of each row, and eight times as many of a rich one."""
    for row in rows:
        if row["verdict"] == "round_trip":
            mutator = _Mutator(census, row, rng)
            count = each * (8 if RICH.match(row["mnemonic"]) else 1)
            yield from filter(None, [mutator.case() for _ in range(count)])
