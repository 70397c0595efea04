"""The rules that span an instruction's operands."""

from __future__ import annotations

from functools import cache
from itertools import combinations, count, takewhile
from typing import NamedTuple

from . import _isa_data as data
from . import _isa_decoder as decoder
from ._isa_pieces import OPERAND, rows_of

_BOTH_WAYS = 3


class _Counted(NamedTuple):
    """Some registers or, with a `size` of 0, the number in a trailing word."""

    file: int
    first: int
    size: int


_Operand = tuple[int, _Counted, int, str]


def broken(at: int, form: int, base: int, word: int) -> str | None:
    """Return a message for the first restriction from `at` on that an instruction breaks."""
    operands = None
    for row in _rows(at):
        if row.gate and not decoder.number_from(row.gate, word):
            continue
        if row.tally and decoder.read_field(word, row.tally) != _BOTH_WAYS:
            continue
        operands = _operands(form, base, word) if operands is None else operands
        counted = _counted(row, operands)
        if row.tally or (_clash(row, counted) if row.modulo else len(dict(counted)) > row.most):
            return f"{decoder.text_at(row.message)}: {', '.join(text for _, text in counted)}"
    return None


@cache
def _rows(at: int) -> list[data.RestrictionsRow]:
    return list(takewhile(lambda row: row.message, map(data.restrictions.__getitem__, count(at))))


@cache
def _selection(row: data.RestrictionsRow) -> tuple[tuple[int, ...], list[data.RegisterSpansRow]]:
    spans = map(data.register_spans.__getitem__, count(row.among))
    return decoder.list_at(data.restricted, row.roles), list(takewhile(lambda s: s.size, spans))


def _operands(form: int, base: int, word: int) -> list[_Operand]:
    """Return the name, the place, the access and the text of each register and trailing number."""
    found, word = [], word % (1 << decoder.CONTEXT_AT)
    for piece in rows_of(form, base, word):
        if piece.sort == OPERAND:
            listing, texts = decoder.Listing(), list[str]()
            is_trailing = decoder.run(piece.program, word, 1, texts, listing) > 1
            for meaning, access in listing.operands:
                if meaning.size:
                    place = _Counted(meaning.file, meaning.value, meaning.size)
                    found.append((piece.name, place, access, decoder.text_at(meaning.name)))
                elif is_trailing:
                    found.append((piece.name, _Counted(0, 0, 0), access, "".join(texts).strip(" ")))
    return found


def _counted(row: data.RestrictionsRow, operands: list[_Operand]) -> list[tuple[_Counted, str]]:
    roles, spans = _selection(row)

    def counts(place: _Counted, access: int) -> bool:
        within = (s.file == place.file and 0 <= place.first - s.first < s.size for s in spans)
        return any(within) and bool(access & row.access) if place.size else bool(row.trailing)

    named = [
        (place, text)
        for role, place, access, text in operands
        if (not roles or role in roles) and counts(place, access)
    ]
    implicit = map(data.meanings.__getitem__, decoder.list_at(data.restricted, row.implicit))
    return named + [(_Counted(m.file, m.value, m.size), decoder.text_at(m.name)) for m in implicit]


def _clash(row: data.RestrictionsRow, counted: list[tuple[_Counted, str]]) -> bool:
    return any(
        (b.first - a.first) % row.modulo < a.size or (a.first - b.first) % row.modulo < b.size
        for (a, _), (b, _) in combinations(counted, 2)
        if a.file == b.file and a.size and b.size and not (row.or_same and a == b)
    )
