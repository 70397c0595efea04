"""Finds the name that a user probably meant."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

from tablegen.diagnostics.messages import Hinted

_NEAREST = 200


def suggest(name: str, known: Iterable[str], *, listing: int = 12) -> str:
    """Return the end of a message about an unknown `name`: the nearest known one, or a few."""
    from difflib import get_close_matches

    names = tuple(dict.fromkeys(known))
    folded, pairs = _index(names)
    near: Iterable[str] = folded
    if pairs:
        # Close matching is quadratic in each pair, so a large set is narrowed first.
        own = _letter_pairs(name.lower())
        near = sorted(pairs, key=lambda other: (own ^ pairs[other]).bit_count())[:_NEAREST]
    if close := get_close_matches(name.lower()[:200], near, n=1, cutoff=0.66):
        return f"; did you mean '{folded[close[0]]}'?"
    return f"; expected one of: {', '.join(names)}" if 0 < len(names) <= listing else ""


def unknown(text: str, name: str, known: Iterable[str], *, listing: int = 12) -> str:
    """Return `text`, which is about an unknown `name`, and then what `suggest` says."""
    return Hinted(text, cache(lambda: suggest(name, known, listing=listing)))


def lacks(owner: str, noun: str, name: str, known: Iterable[str]) -> str:
    """Return the message for a field, a member or the like that `owner` lacks."""
    return unknown(f"{owner} has no {noun} '{name}'", name, known)


@lru_cache(maxsize=4)
def _index(names: tuple[str, ...]) -> tuple[dict[str, str], dict[str, int]]:
    """Return the names by their lower case and, if they are many, the letter pairs of each."""
    folded = {name.lower(): name for name in reversed(names)}
    return folded, {name: _letter_pairs(name) for name in folded if len(folded) > _NEAREST}


def _letter_pairs(text: str) -> int:
    """Return a bit for each pair of neighbouring letters. A few pairs share one."""
    return sum({1 << (a * 41 + b) % 1021 for a, b in pairwise(text[:200].encode(errors="replace"))})
