"""Spells the reading and writing of fields, in an array of 64-bit words, as shifts and masks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablegen.emit.c import literals
from tablegen.model.instructions.forms import Placed
from tablegen.plan.instructions.arrays import WORD, pieces_of

_ONES = (1 << WORD) - 1
# A compiler's time grows faster than the length of a function does.
_CASES_PER_FUNCTION = 128


class FieldAccess(NamedTuple):
    """How to read and write the member `name` of `tg_operands`, from and to `tg_values`.

    Attributes:
        rejection: The condition under which the member does not fit, if there is one.
        end: How long an instruction must be to have the field, or 0 if it always does.
    """

    name: str
    read: str
    writes: tuple[str, ...]
    rejection: str
    end: int


class LayoutCase(NamedTuple):
    """A case of the `switch` that reads or writes fields. `layout` is the first that has it."""

    number: int
    layout: str
    fields: Sequence[FieldAccess]


def access(field: Placed, member: str, is_signed: bool, size: int) -> FieldAccess:
    """Return how a member, signed or not, holds a field of an instruction of `size` bytes."""
    value = f"(uint64_t)tg_operands->{member}"
    writes = [
        f"tg_values[{low // WORD}] |= "
        + shifted(
            f"({shifted(value, '>>', start + field.shift)} & {_ones(width)})", "<<", low % WORD
        )
        for start, low, width in _pieces(field)
    ]
    # Less the lowest value, one that fits has no bits outside those of the highest.
    outside = ~((1 << len(field.bits)) - 1 << field.shift) & _ONES
    if field.signed:
        value = f"({value} + {literals.unsigned(1 << len(field.bits) - 1 + field.shift)})"
    return FieldAccess(
        member,
        ("(int64_t)" if is_signed else "") + read(field, "tg_values"),
        tuple(writes),
        f"({value} & {literals.unsigned(outside)})" if outside else "",
        field.end if field.end > size else 0,
    )


def switches(cases: Sequence[LayoutCase]) -> list[Sequence[LayoutCase]]:
    """Return the cases of each function."""
    starts = range(0, len(cases) or 1, _CASES_PER_FUNCTION)
    return [cases[start : start + _CASES_PER_FUNCTION] for start in starts]


def read(field: Placed, words: str) -> str:
    """Return the field's value modulo 2^64."""
    pieces = [
        shifted(
            f"({shifted(f'{words}[{low // WORD}]', '>>', low % WORD)} & {_ones(width)})",
            "<<",
            start,
        )
        for start, low, width in _pieces(field)
    ]
    value = pieces[0] if len(pieces) == 1 else f"({' | '.join(pieces)})"
    if field.signed:
        sign = literals.unsigned(1 << len(field.bits) - 1)
        value = f"(({value} ^ {sign}) - {sign})"
    return shifted(value, "<<", field.shift)


def _pieces(field: Placed) -> Iterator[tuple[int, int, int]]:
    """Yield each piece's lowest bit in the field and in the instruction, and its width."""
    start = 0
    for low, width in pieces_of(field.bits):
        yield start, low, width
        start += width


def _ones(width: int) -> str:
    return literals.integer((1 << width) - 1)


def shifted(value: str, operator: str, count: int) -> str:
    """Return a shift, or just `value` if it is by nothing."""
    return f"({value} {operator} {count})" if count else value
