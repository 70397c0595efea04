"""Spellings of names that several outputs share."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection

# A word starts at a capital after a small letter or a digit (`getMIMG`, `G16Mapping`), and at the
# last capital of a run (`MIMGOpcode`).
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_SIGN = re.compile(r"\W", re.ASCII)
_SIGN_WORDS = {".": "dot", "+": "plus", "-": "minus", "/": "slash", "!": "bang", "*": "star"}


def snake_case(name: str) -> str:
    """Return `get_mimg_opcode_helper` for `getMIMGOpcodeHelper`."""
    return _WORD_START.sub("_", name).lower()


def told_apart(names: Collection[str], spell: Callable[[str], str]) -> dict[str, str]:
    """Spell each name. Where two would be alike, signs become words: `bc+` is `bc_plus`."""
    spelled = {name: spell(name) for name in names}
    claims = Counter(spelled.values())
    for name in sorted(name for name in names if claims[spelled[name]] > 1 and _SIGN.search(name)):
        worded = _SIGN.sub(_as_a_word, name)
        while spell(worded) in claims:
            worded += "_"
        spelled[name] = spell(worded)
        claims[spelled[name]] = 1
    return spelled


def _as_a_word(sign: re.Match[str]) -> str:
    word = _SIGN_WORDS.get(sign[0]) or unicodedata.name(sign[0], "sign").split()[0].lower()
    before = "_" if sign.start() else ""
    after = "_" if sign.string[sign.end() : sign.end() + 1].isalnum() else ""
    return before + word + after
