"""The pieces of an instruction's text: its operands, modifiers and further operations."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import NamedTuple

from . import _isa_data as data
from . import _isa_decoder as decoder
from ._isa_decoder import text_at

OPERAND, MODIFIER, OPERATION = range(3)
IS_KEYWORD = 8
_END, _PICK, _PIECE, _NAME, _TYPE, _APPLIES, _FLOAT, _DOUBLE = range(8)


class Piece(NamedTuple):
    """An operand or a modifier. One that the text leaves out has no `text`.

    Attributes:
        is_there: It has text or, like a counter within a number, at least a value.
        listed: How many of the instruction's operands it is.
        operation: How many further operations start before it.
    """

    row: data.TextPiecesRow
    role: str
    text: str
    type: str | None = None
    modifiers: tuple[str, ...] = ()
    value: int = 0
    as_float: float | None = None
    is_there: bool = False
    listed: int = 0
    operation: int = 0


def _notes(at: int, word: int) -> Iterator[data.NotesRow]:
    while (note := data.notes[at]).op != _END:
        if note.op == _PICK:
            value, pick = decoder.read_field(word, note.arg), note.at
            while data.picks[pick].last < value:
                pick += 1
            yield from _notes(data.picks[pick].notes, word)
        else:
            yield note
        at += 1


def rows_of(form: int, base: int, word: int) -> list[data.TextPiecesRow]:
    return [data.text_pieces[note.at] for note in _notes(decoder.shape_of(form, base).notes, word)]


def pieces_of(form: int, base: int, word: int) -> list[Piece]:
    """Return the operands and the modifiers of an instruction, in the order of its text."""
    found, operation = [], 0
    for row in rows_of(form, base, word):
        if row.sort == OPERATION:
            operation += 1
        else:
            found.append(_piece(row, word, operation))
    return found


def operands_of(pieces: list[Piece]) -> list[Piece]:
    """Return the piece of each operand."""
    return [piece for piece in pieces for _ in range(piece.listed)]


def text_of(row: data.TextPiecesRow, word: int, listing: decoder.Listing | None = None) -> str:
    """Return the text of a piece, which names a register within its bank."""
    texts = list[str]()
    decoder.run(row.program, word % (1 << decoder.CONTEXT_AT), 1, texts, listing)
    return "".join(texts).strip(" ")


def _piece(row: data.TextPiecesRow, word: int, operation: int) -> Piece:
    text = text_of(row, word, listing := decoder.Listing())
    meaning = listing.operands[0][0] if len(listing.operands) == 1 else None
    if meaning and meaning.access != IS_KEYWORD:
        value = meaning.value
    else:
        value = decoder.read_number(word, row.number)
    # Of two notes that say the same thing, the first is the outer one, and holds.
    notes = list(_notes(row.notes, word))
    said = {note.op: note for note in reversed(notes)}
    as_float = None
    if meaning and not meaning.size and meaning.access != IS_KEYWORD:
        if _FLOAT in said:
            as_float = _widened(value, said[_FLOAT].at, said[_FLOAT].arg)
        elif _DOUBLE in said:
            as_float = _double(data.piece_masks[said[_DOUBLE].at])
    return Piece(
        row,
        text_at(said[_NAME].at if _NAME in said else row.name),
        text,
        text_at(said[_TYPE].at) if _TYPE in said else None,
        tuple([text_at(note.at) for note in notes if note.op == _APPLIES]),
        value,
        as_float,
        bool(text or listing.operands),
        len(listing.operands) if row.sort == OPERAND else 0,
        operation,
    )


def _double(bits: int) -> float:
    return float(struct.unpack("<d", struct.pack("<Q", bits))[0])


def _widened(bits: int, width: int, exponent_bits: int) -> float:
    """Return the float that has the lowest `width` of `bits`."""
    places, top = width - 1 - exponent_bits, (1 << exponent_bits) - 1
    exponent, fraction = bits >> places & top, bits % (1 << places)
    if exponent == top:
        magnitude = float("nan" if fraction else "inf")
    elif exponent:
        magnitude = (fraction | 1 << places) * 2.0 ** (exponent - top // 2 - places)
    else:
        magnitude = fraction * 2.0 ** (1 - top // 2 - places)
    return -magnitude if bits >> width - 1 & 1 else magnitude
