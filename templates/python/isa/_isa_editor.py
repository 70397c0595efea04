"""From an instruction to one that differs in an operand, a modifier or its target."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from . import _isa_data as data
from . import _isa_decoder as decoder
from . import _isa_parser as parser
from ._isa_encoder import ILLEGAL_VALUES, with_number
from ._isa_pieces import OPERAND, Piece, operands_of, pieces_of, rows_of, text_of

_CODE = (1 << decoder.FEATURES_AT) - 1


def _mask_of(number: int) -> int:
    return decoder.mask_of(data.numbers[number].field)


def _listing_as(form: int, base: int, word: int, size: int) -> decoder.Listing | None:
    """Return the listing of `word`, if that is `size` bytes of this form."""
    found = decoder.find(base, word, size, lists=True)
    return found[2] if found and found[:2] == (form, size) else None


def replace(form: int, base: int, word: int, size: int, piece: Piece, text: str) -> bytes:
    """Return the bytes of `word` with `text` for one of its pieces, or raise `ValueError`."""
    edit = _Edit(form, base, word, size, piece)
    try:
        return edit.in_piece(text)
    except ValueError:
        # The bits that choose between two kinds of operand may lie outside of both.
        with suppress(ValueError):
            return edit.in_line(text)
        raise


class _Edit:
    def __init__(self, form: int, base: int, word: int, size: int, piece: Piece) -> None:
        self._form, self._base, self._word, self._size = form, base, word, size
        self._row = piece.row
        # What the text leaves open of the piece's own field is as the assembler would have it.
        own, preset = _mask_of(piece.row.number), decoder.pattern_of(form)[2]
        self._unread = word & ~own | preset & own

    def in_piece(self, text: str) -> bytes:
        """Parse `text` alone, with all bits known that the piece does not read."""
        row = self._row
        mask = sum(data.piece_masks[row.mask + at] << 64 * at for at in range(data.CODE_WORDS))
        # A piece may depend on all of another's field, as a width does. That field is not its own.
        places = {each.name + 1: each.number for each in decoder.fields_of(self._form, self._base)}
        free, fields = mask, {other.field for other in rows_of(self._form, self._base, self._word)}
        for field in fields - {0, row.field}:
            if not _mask_of(places[field]) & ~mask:
                free &= ~_mask_of(places[field])
        made = self._parsed(row.node, free, text, partial(text_of, row))
        return self._checked(*made)

    def in_line(self, text: str) -> bytes:
        """Parse the whole text of the instruction, with `text` in the place of the piece."""
        if len(text) > parser.LONGEST_LINE:
            raise ValueError
        line, at = self._line(self._word), 0
        for piece in pieces_of(self._form, self._base, self._word):
            start = line.index(piece.text, at)
            at = start + len(piece.text)
            if piece.row == self._row:
                break
        node = decoder.shape_of(self._form, self._base).node
        free = _CODE & ~decoder.pattern_of(self._form)[0]
        line = f"{line[:start]}{'' if piece.text else ' '}{text}{line[at:]}"
        word, size = self._parsed(node, free, line, self._line)
        # Another operand may have a second encoding, which the parser would not choose.
        if any((word ^ self._word) & _mask_of(each.row.number) for each in self._others()):
            raise ValueError
        return self._checked(word, size)

    def _line(self, word: int) -> str:
        word %= 1 << decoder.CONTEXT_AT
        printed = decoder.print_text(self._base, word, data.MAX_BYTES, aliases=None)
        return printed[0][data.forms[self._form].size :] if printed else ""

    def _parsed(
        self, node: int, free: int, text: str, shown: Callable[[int], str]
    ) -> tuple[int, int]:
        """Return the word and the size that a text gives, with no bit changed that need not be."""
        old = self._word
        made = parser.assemble_piece(self._base, self._form, node, old, free, self._unread, text)
        word, size = old & ~_CODE | int.from_bytes(made, "little"), len(made)
        if (wanted := shown(word)) == shown(old):
            return old, self._size
        # A bit may only choose an access or an effect. The parser then takes any value for it.
        for bit in range(8 * min(size, self._size)):
            if (word ^ old) >> bit & 1 and self._is_like(word ^ 1 << bit, size):
                word ^= (shown(word ^ 1 << bit) == wanted) << bit
        return word, size

    def _is_like(self, word: int, size: int) -> bool:
        return _listing_as(self._form, self._base, word, size) is not None

    def _others(self) -> list[Piece]:
        """Return the operands that must stay as they are. Those on the same bits are tied."""
        own, operands = self._row, operands_of(pieces_of(self._form, self._base, self._word))
        return [each for each in operands if own.sort != OPERAND or each.row.number != own.number]

    def _checked(self, word: int, size: int) -> bytes:
        if not self._is_like(word, size):
            raise ValueError("there is no such register in this bank")
        left = ((each.role, each.text) for each in pieces_of(self._form, self._base, word))
        for other in self._others():
            if (other.role, other.text) not in left:
                raise ValueError(f"that would change {other.role} too")
        return decoder.bytes_of(word, size)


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
    ahead = (target - decoder.origin_of(found[2], address)) % reach
    raws = (parser.raw_value(number, value) for value in (ahead, ahead - reach))
    if (raw := next((raw for raw in raws if raw is not None), None)) is None:
        what, nearest = "distance" if is_relative else "target", ahead
        if is_relative and 2 * ahead >= reach:
            nearest -= reach
        raise ValueError(f"the {what} must be {parser.range_of(number)}, not {nearest}")
    word = with_number(word, number, raw)
    listing = _listing_as(form, base, word, size)
    if not (listing and listing.target) or decoder.target_of(listing, word)(address) != target:
        raise ValueError(ILLEGAL_VALUES)
    return decoder.bytes_of(word, size)
