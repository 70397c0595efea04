"""Values as text for people to read."""

import json
import re
from collections.abc import Mapping

from tablegen.model import Value

_BARE = re.compile(r"(?!(true|false|null|-?\d+)$)[^\s\"\[\]{};=]+( [^\s\"\[\]{};=]+)*")


def printable(text: str) -> str:
    """Return `text` with an escape for each character that could disturb a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def spell(value: Value) -> str:
    """Spell a value much as YAML does. Text is quoted where it could be taken for more or else."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(spell, value))}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{spell(key)}: {spell(item)}' for key, item in value.items())}}}"
    if isinstance(value, str) and value.isprintable() and _BARE.fullmatch(value):
        return value
    return printable(json.dumps(value, ensure_ascii=False))
