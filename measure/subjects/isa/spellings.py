"""Tries every value of each kind of field, and keeps one instruction for each way of spelling it.

Random cases can miss a rare name, such as that of one hardware register. These do not.
"""

import re
from collections.abc import Hashable, Iterator

from measure.compare import Row
from measure.subjects.isa.cases import RICH
from measure.subjects.isa.census import Census, key_of
from measure.subjects.isa.driver import Machine, Operand, Verdict, word_of
from measure.subjects.isa.formats import Field, put, width_of

# Numbers at the edges of the inline constants, and the bits of inline floats of each size.
_LITERALS = [
    *(0, 1, 64, 65, 0xFFF0, 0xFFEF, 0xFFFFFFF0, 0xFFFFFFEF, 0x80000000, 0x12345678),
    *(0x3C00, 0x3118, 0x3F80, 0x3C003C00, 0x3F800000, 0x3E22F983, 0x3FF00000),
    *(0x3FF0000000000000, 0x123456789ABCDEF0),
]
_NUMBER = re.compile(r'"\w+"|0x\w+|(?<![\w.])\d+(?![\w.])|(?<=\b[sva])\d+|(?<=ttmp|attr)\d+')
_RICH_FIELDS = ("simm16", "offset0", "ssrc0", "ssrc1", "target", "en")


def _operand_in(machine: Machine, word: int, field: Field) -> Operand | None:
    """Return the first operand that a single bit of a field changes."""
    machine.decode(word)
    opcode, before = machine.opcode, machine.describe().operands
    for bit in (low + step for low, width in field for step in range(width)):
        if machine.decode(word ^ 1 << bit) and machine.opcode == opcode:
            for old, new in zip(before, machine.describe().operands, strict=False):
                if old != new:
                    return old
    return None


def _kinds(
    machine: Machine, row: Row, fields: dict[str, Field]
) -> Iterator[tuple[str, Hashable, Field]]:
    """Yield each field's name, all else that decides its spelling, and the bits to try."""
    for name, field in fields.items():
        if RICH.match(row["mnemonic"]) and name in _RICH_FIELDS:
            yield name, row["mnemonic"], field + (fields["offset1"] if name == "offset0" else [])
        elif name == "th":
            yield name, (row["format"], *row["effects"], not row["writes"]), field + fields["scope"]
        elif width_of(field) <= 9 and (it := _operand_in(machine, word_of(row["bytes"]), field)):
            place = row["format"] if it.register_class < 0 else None
            yield name, (place, it.type, it.register_class, it.is_result), field


def spellings(census: Census, rows: list[Row]) -> Iterator[bytes]:
    """Yield the bytes of each spelling. All survive the round trip."""
    machine, done = census.machine, set()
    for row in (row for row in rows if row["verdict"] == "round_trip"):
        key, start = key_of(row), word_of(row["bytes"])
        machine.decode(start)
        fields = census.fields(key)
        for name, kind, field in _kinds(machine, row, fields):
            if (name, kind) in done:
                continue
            done.add((name, kind))
            words = [(-1, put(start, field, value)) for value in range(1 << width_of(field))]
            if "literal" in fields and name in ("src0", "ssrc0"):
                marked = [put(start, field, code) for code in (254, 255)]
                words += [
                    (n, put(each, fields["literal"], n)) for each in marked for n in _LITERALS
                ]
            seen = set()
            for literal, word in words:
                if machine.decode(word) == Verdict.PRINTED:
                    shape = literal, _NUMBER.sub("N", machine.text)
                    is_new = shape not in seen and census.key() == key
                    if is_new and machine.reassemble() == Verdict.ROUND_TRIP:
                        seen.add(shape)
                        yield machine.code
