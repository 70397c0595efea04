"""From a mnemonic and the values of fields to bytes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from . import _isa_data as data
from . import _isa_decoder as decoder
from . import _isa_parser as parser
from ._isa_names import Field
from ._isa_pieces import pieces_of

# Of the reasons why forms refuse, the one that is told: the later, the nearer a form came.
_NO_FORM, _NO_FIELD, _OUT_OF_RANGE, _ILLEGAL, _NOT_GIVEN = range(5)
ILLEGAL_VALUES = "these values are illegal, or make another instruction"


class _RefusalError(Exception):
    """Its arguments are a weight and a reason."""


def with_number(word: int, number: int, raw: int) -> int:
    mask, placed = parser.spread(data.numbers[number].field, -1, raw)
    return word & ~mask | placed


def encode(
    forms: Iterable[int], base: int, features: int, values: Mapping[Field, int], strict: bool
) -> bytes:
    """Return the bytes of the first form that can hold `values`, or raise `ValueError`."""
    refusals = [(_NO_FORM, "this machine has no such instruction")]
    for form in forms:
        try:
            return _encode(form, base, features, values, strict)
        except _RefusalError as refusal:
            refusals.append((refusal.args[0], refusal.args[1]))
    raise ValueError(max(refusals, key=lambda refusal: refusal[0])[1])


def _encode(
    form: int, base: int, features: int, values: Mapping[Field, int], strict: bool
) -> bytes:
    places = {row.name: row for row in decoder.fields_of(form, base)}
    _, bits, preset = decoder.pattern_of(form)
    word, needed = bits | preset | features, 0
    for field, value in values.items():
        if field not in places:
            raise _RefusalError(_NO_FIELD, f"it has no field {field}")
        number, end = places[field].number, places[field].end
        if (raw := parser.raw_value(number, value)) is None:
            reason = f"{field} must be {parser.range_of(number)}, not {value}"
            raise _RefusalError(_OUT_OF_RANGE, reason)
        word, needed = with_number(word, number, raw), max(needed, end if value else 0)
    found = decoder.find_made(base, word, form)
    if not found or found[0] != form or found[1] < needed:
        raise _RefusalError(_ILLEGAL, ILLEGAL_VALUES)
    if strict and (missing := _not_given(form, base, word, found[1], values)) is not None:
        raise _RefusalError(_NOT_GIVEN, f"{missing} is not given")
    return decoder.bytes_of(word, found[1])


def _not_given(form: int, base: int, word: int, size: int, given: Iterable[int]) -> Field | None:
    """Return the main field of a piece, or a field of a literal, that has got no value."""
    for piece in pieces_of(form, base, word):
        if piece.is_there and piece.row.field and piece.row.field - 1 not in given:
            return Field(piece.row.field - 1)
    trailing = [row.name for row in decoder.fields_of(form, base) if row.end == size]
    if size > decoder.shape_of(form, base).size and trailing and set(trailing).isdisjoint(given):
        return Field(trailing[0])
    return None
