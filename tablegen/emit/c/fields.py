"""Spells the reading and writing of a layout's fields, in an array of 64-bit words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablegen.diagnostics import error
from tablegen.emit.c import literals
from tablegen.model import BitField, Layout
from tablegen.model.layouts import WORD_BYTES
from tablegen.plan.decoding import within_words

WORD = (1 << 64) - 1


class FieldAccess(NamedTuple):
    """How to read and write a field that the caller chooses.

    Attributes:
        read: The expression of its value, from an array of words.
        writes: The statements that put it there.
        word: How many trailing words it takes for the field to be present.
    """

    name: str
    read: str
    writes: tuple[str, ...]
    word: int


def operand_types(operands: Sequence[BitField]) -> dict[str, str]:
    """Return the C type of the member that holds the fields of each name."""
    signed = {field.name for field in operands if field.signed}
    for field in operands:
        lowest = min(field.lowest, -(field.name in signed))
        if literals.width_for(lowest, field.highest) > 64:
            note = "a field of this name is signed" if lowest < field.lowest else "it is scaled"
            raise error(f"no integer of C holds every value of '{field.name}'", field.where, note)
    return {field.name: "int64_t" if field.name in signed else "uint64_t" for field in operands}


def rejection(field: BitField, member: str) -> str | None:
    """Return the condition under which the operand `member` does not fit, if there is one."""
    value = f"tg_operands->{member}"
    # Less the lowest value, one that fits has no bits outside those of the highest.
    outside = ~(field.highest - field.lowest) & WORD
    offset = f"(uint64_t){value}"
    if field.signed:
        offset = f"({offset} + {literals.unsigned(-field.lowest)})"
    return f"({offset} & {literals.unsigned(outside)})" if outside else None


def access(field: BitField, member: str, c_type: str, layout: Layout, words: str) -> FieldAccess:
    """Return how to read and write the operand `member` in the array `words`."""
    value, scale_bits = f"(uint64_t)tg_operands->{member}", field.scale.bit_length() - 1
    writes = [
        f"{words}[{low // 64}] |= "
        + shifted(f"({shifted(value, '>>', start + scale_bits)} & {_ones(width)})", "<<", low % 64)
        for start, low, width in _pieces(field)
    ]
    found = "(int64_t)" * (c_type == "int64_t") + read(field, words)
    beyond = field.mask.bit_length() - 8 * layout.size
    return FieldAccess(member, found, tuple(writes), max(0, ceil_div(beyond, 8 * WORD_BYTES)))


def read(field: BitField, words: str) -> str:
    """Return the field's value modulo 2^64."""
    pieces = [shifted(bits(words, low, width), "<<", start) for start, low, width in _pieces(field)]
    value = pieces[0] if len(pieces) == 1 else f"({' | '.join(pieces)})"
    if field.signed:
        sign = literals.unsigned(1 << field.width - 1)
        value = f"(({value} ^ {sign}) - {sign})"
    return shifted(value, "<<", field.scale.bit_length() - 1)


def _pieces(field: BitField) -> Iterator[tuple[int, int, int]]:
    """Yield each piece's lowest bit in the field and in the instruction, and its width."""
    start = 0
    for piece in field.pieces:
        for low, width in within_words(*piece):
            yield start, low, width
            start += width


def bits(words: str, low: int, width: int) -> str:
    """Return some bits that lie within one word."""
    return f"({shifted(f'{words}[{low // 64}]', '>>', low % 64)} & {_ones(width)})"


def _ones(width: int) -> str:
    return literals.integer((1 << width) - 1)


def shifted(value: str, operator: str, count: int) -> str:
    """Return a shift, or just `value` if it is by nothing."""
    return f"({value} {operator} {count})" if count else value


def ceil_div(number: int, divisor: int) -> int:
    """Divide, and round up."""
    return -(-number // divisor)
