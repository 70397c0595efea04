"""Warnings as plain data, so that a later run in another folder can give them again.

A message spells a file from the working folder, so what is kept has its absolute path instead.
"""

import re
from collections.abc import Iterable, Sequence

from tablegen import paths
from tablegen.diagnostics import SourceFile, Span, Warnings, watched_warnings

# Text and absolute paths by turns.
_Pieces = list[str]
# A file's path and its text, a line and a column.
_Place = tuple[str, str, int, int]
# A place, and a message followed by its notes.
Kept = tuple[_Place | None, list[_Pieces]]


def keep(log: Warnings, files: Iterable[str]) -> list[Kept]:
    """Take the warnings out of `log`. Their texts may name places in any of `files`."""
    found = log.take()
    if not found:
        return []
    spellings = "|".join(re.escape(paths.shortest(file)) for file in dict.fromkeys(files))
    place = re.compile(rf"(?<![^\s(])({spellings})(?=:\d+:\d+)")

    def pieces(text: str) -> _Pieces:
        parts = place.split(str(text))
        parts[1::2] = map(paths.absolute, parts[1::2])
        return parts

    def place_of(where: Span | None) -> _Place | None:
        if where is None:
            return None
        return paths.absolute(where.file.path), where.file.text, where.line, where.column

    return [
        (place_of(each.where), list(map(pieces, (each.message, *each.notes)))) for each in found
    ]


def give_again(kept: Sequence[Kept], strict: bool) -> None:
    """Give the warnings as if their definitions had just been loaded here."""
    log = watched_warnings(strict)
    for place, (message, *notes) in kept:
        where = Span(SourceFile(paths.shortest(place[0]), place[1]), *place[2:]) if place else None
        log.add(_spelled(message), where, *map(_spelled, notes))
    log.raise_if_strict()


def _spelled(pieces: _Pieces) -> str:
    return "".join(paths.shortest(piece) if at % 2 else piece for at, piece in enumerate(pieces))
