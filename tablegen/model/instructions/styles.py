"""The formats in which a number can be printed, which are written as in Python."""

import re
from functools import cache
from typing import NamedTuple

from tablegen.diagnostics import UnplacedError

STYLE = re.compile(r"(\+?)(#(?=\d*[xXb]))?(?:0([1-9][0-9]?))?([dxXob])")
# For each letter, its radix and the digits of 64 bits.
_LETTERS = {"d": (10, 20), "x": (16, 16), "X": (16, 16), "o": (8, 22), "b": (2, 64)}


class NumberStyle(NamedTuple):
    """What a format such as `#06x` says. `pad` counts the sign and the prefix too."""

    has_plus: bool
    has_prefix: bool
    pad: int
    radix: int
    is_upper: bool

    @property
    def is_bare(self) -> bool:
        """Whether its digits would be misread by someone who does not know the format."""
        return not self.has_prefix and (self.radix != 10 or self.pad > 0)

    @property
    def digits(self) -> str:
        """Those that the parser takes, where no prefix says otherwise."""
        return "0123456789abcdef"[: self.radix if self.is_bare else 10]


@cache
def style_of(text: str) -> NumberStyle:
    """Return what a format says."""
    if not (found := STYLE.fullmatch(text)):
        raise UnplacedError(f"unknown format ':{text}'")
    plus, prefix, pad, letter = found.groups("")
    radix, digits = _LETTERS[letter]
    if int(pad or 0) > (most := digits + 2 * len(prefix)):
        raise UnplacedError(f"':{text}' is wider than any number; pad to at most {most}")
    return NumberStyle(bool(plus), bool(prefix), int(pad or 0), radix, letter == "X")
