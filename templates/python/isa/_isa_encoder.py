"""From the values of fields to bytes, and from an instruction to one that differs in a piece."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from . import _isa_data as data
from . import _isa_decoder as decoder
from . import _isa_parser as parser
from ._isa_names import Field
from ._isa_pieces import OPERAND, Piece, operands_of, pieces_of

# Of the reasons why forms refuse, the one that is told: the later, the nearer a form came.
_NO_FORM, _NO_FIELD, _OUT_OF_RANGE, _ILLEGAL, _NOT_GIVEN = range(5)
_ILLEGAL_VALUES = "these values are illegal, or make another instruction"


class _RefusalError(Exception):
    """Its arguments are a weight and a reason."""


def _with_number(word: int, number: int, raw: int) -> int:
    mask, placed = parser.spread(data.numbers[number].field, -1, raw)
    return word & ~mask | placed


def _mask_of(number: int) -> int:
    return parser.spread(data.numbers[number].field, -1, 0)[0]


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
        word, needed = _with_number(word, number, raw), max(needed, end if value else 0)
    found = decoder.find_made(base, word, form)
    if not found or found[0] != form or found[1] < needed:
        raise _RefusalError(_ILLEGAL, _ILLEGAL_VALUES)
    if strict and (missing := _not_given(form, base, word, found[1], values)) is not None:
        raise _RefusalError(_NOT_GIVEN, f"{missing} is not given")
    return decoder.bytes_of(word, found[1])


def _not_given(form: int, base: int, word: int, size: int, given: Iterable[int]) -> Field | None:
    """Return the main field of an operand, or a field of a literal, that has got no value."""
    for piece in operands_of(pieces_of(form, base, word)):
        if piece.row.field and piece.row.field - 1 not in given:
            return Field(piece.row.field - 1)
    trailing = [row.name for row in decoder.fields_of(form, base) if row.end == size]
    if size > decoder.shape_of(form, base).size and trailing and set(trailing).isdisjoint(given):
        return Field(trailing[0])
    return None


def replace(form: int, base: int, word: int, piece: Piece, text: str) -> bytes:
    """Return the bytes of `word` with `text` for one of its pieces, or raise `ValueError`."""
    row, before = piece.row, pieces_of(form, base, word)
    mask = sum(data.piece_masks[row.mask + at] << 64 * at for at in range(data.CODE_WORDS))
    # A piece may depend on all of another's field, as a width does. That field is not its own.
    free, places = mask, {each.name + 1: each.number for each in decoder.fields_of(form, base)}
    for field in {other.row.field for other in before} - {0, row.field}:
        if not _mask_of(places[field]) & ~mask:
            free &= ~_mask_of(places[field])
    made = parser.assemble_piece(base, form, row.node, word, free, text)
    changed = word >> decoder.FEATURES_AT << decoder.FEATURES_AT | int.from_bytes(made, "little")
    if not decoder.find(base, changed, len(made), lists=True):
        raise ValueError("there is no such register in this bank")

    def others(pieces: list[Piece]) -> list[tuple[str, str]]:
        # Operands that show the same bits are tied, and change together.
        rest = (p for p in operands_of(pieces) if row.sort != OPERAND or p.row.number != row.number)
        return [(each.role, each.text) for each in rest]

    old, new = others(before), others(pieces_of(form, base, changed))
    if old != new:
        differing = (one for one, other in zip(old, new, strict=False) if one != other)
        name = next(differing, ("another operand", ""))[0]
        raise ValueError(f"that would change {name} too")
    return made


def retarget(form: int, base: int, word: int, size: int, address: int, target: int) -> bytes:
    """Return the bytes of `word` at `address` with another target, or raise `ValueError`."""
    found = decoder.find(base, word, size, lists=True)
    assert found
    assert found[2]
    number, is_relative = found[2].target, found[2].is_relative
    if not number:
        raise ValueError("it has no target")
    if not data.numbers[number].width:
        raise ValueError("no field holds its target; replace its operand")
    reach = 1 << data.numbers[number].wrap
    if not 0 <= target < reach:
        raise ValueError(f"an address has {data.numbers[number].wrap} bits")
    # An address wraps, so a target is ahead by some distance and also behind by another.
    ahead = (target - address if is_relative else target) % reach
    raws = (parser.raw_value(number, value) for value in (ahead, ahead - reach))
    if (raw := next((raw for raw in raws if raw is not None), None)) is None:
        what, nearest = "distance" if is_relative else "target", ahead
        if is_relative and 2 * ahead >= reach:
            nearest -= reach
        raise ValueError(f"the {what} must be {parser.range_of(number)}, not {nearest}")
    word = _with_number(word, number, raw)
    found = decoder.find(base, word, size, lists=True)
    is_same = found and found[:2] == (form, size)
    if not (found and found[2] and is_same) or decoder.target_of(found[2], word, address) != target:
        raise ValueError(_ILLEGAL_VALUES)
    return decoder.bytes_of(word, size)
