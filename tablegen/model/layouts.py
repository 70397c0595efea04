"""Bit layouts.

An instruction is one little-endian integer: bit 0 is the lowest bit of its first byte.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from tablegen.diagnostics import Span

WORD_BYTES = 4
LAYOUT_ENUM = "Layout"
LAYOUT_TABLE = "Layouts"


@dataclass(frozen=True, slots=True)
class BitField:
    """A value held in one or more bit ranges.

    Attributes:
        pieces: Inclusive (high, low) ranges, least significant piece first; 64 bits at most.
        scale: A power of two. The bits hold the value divided by it.
    """

    name: str
    pieces: tuple[tuple[int, int], ...]
    signed: bool = False
    scale: int = 1
    where: Span | None = None
    doc: str = ""

    @property
    def width(self) -> int:
        """The number of bits in all pieces."""
        return sum(high - low + 1 for high, low in self.pieces)

    @property
    def mask(self) -> int:
        """The bits of an instruction that the field occupies."""
        return self.place(-self.scale)

    @property
    def lowest(self) -> int:
        """The smallest value that fits."""
        return -(1 << self.width - 1) * self.scale if self.signed else 0

    @property
    def highest(self) -> int:
        """The largest value that fits."""
        return ((1 << self.width - self.signed) - 1) * self.scale

    @property
    def spelling(self) -> str:
        """The ranges as definitions write them, most significant first."""
        ranges = (f"{high}:{low}" if high > low else str(low) for high, low in self.pieces[::-1])
        return ", ".join(ranges)

    @property
    def description(self) -> str:
        """The `spelling`, and then whether it is signed or scaled."""
        signed = " signed" if self.signed else ""
        return self.spelling + signed + (f" scale {self.scale}" if self.scale > 1 else "")

    def place(self, value: int) -> int:
        """Return the bits of an instruction that hold `value`."""
        raw, bits = value // self.scale, 0
        for high, low in self.pieces:
            bits |= (raw & (1 << high - low + 1) - 1) << low
            raw >>= high - low + 1
        return bits


@dataclass(frozen=True, slots=True)
class Layout:
    """An instruction format. Bits in no field and not fixed are written as 0 and never read.

    Attributes:
        size: Its length in bytes, without trailing words.
        fixed: Each run of bits that all its instructions share, within `size`, and its value.
        extra_words: The field, within `size`, that counts trailing 4-byte words. A field beyond
            `size` lies within one word, and is present only if that word is.
    """

    name: str
    size: int
    fields: tuple[BitField, ...]
    fixed: tuple[tuple[BitField, int], ...] = ()
    extra_words: str | None = None
    where: Span | None = None
    doc: str = ""


def counter_of(layout: Layout) -> BitField | None:
    """Return the field that counts a layout's trailing words, if it has one."""
    return next((part for part in layout.fields if part.name == layout.extra_words), None)


def named_parts(layout: Layout) -> list[tuple[BitField, str, int | None]]:
    """Return the fixed bits and the fields, lowest first, with their names and fixed values."""
    fixed = [(bits, f"fixed {bits.spelling}", value) for bits, value in layout.fixed]
    fields = [(part, part.name, None) for part in layout.fields]
    return sorted([*fixed, *fields], key=lambda entry: entry[0].mask)


def fixed_size(mask: int) -> int:
    """Return how many bytes it takes to see all the bits of `mask`."""
    return (mask.bit_length() + 7) // 8


def overlaid(below: Layout, above: Layout) -> Layout:
    """Return `below` without what `above` renames or lies over, and with all of `above`."""
    covered = reduce(or_, (part.mask for part in (*above.fields, *dict(above.fixed))), 0)
    names = {part.name for part in above.fields}
    fields = (part for part in below.fields if not part.mask & covered and part.name not in names)
    fixed = (run for run in below.fixed if not run[0].mask & covered)
    return replace(
        below,
        size=above.size or below.size,
        fields=(*fields, *above.fields),
        fixed=(*fixed, *above.fixed),
        extra_words=above.extra_words or below.extra_words,
    )


def mask_and_bits(layout: Layout, fixed: Mapping[str, int]) -> tuple[int, int]:
    """Return what the layout's own fixed bits and the `fixed` fields cover, and their value."""
    fields = {part.name: part for part in layout.fields}
    parts = [*layout.fixed, *((fields[name], value) for name, value in fixed.items())]
    return sum(part.mask for part, _ in parts), sum(part.place(value) for part, value in parts)
