"""Values as text for people to read."""

import json
import re
from collections.abc import Mapping

from tablegen.model import Table, Value

ARROW = "→"

_FORMATS = {2: "#b", 8: "#o", 10: "d", 16: "#x"}
_BARE = re.compile(r"(?!(true|false|null|-?\d+)$)[^\s\"\[\]{};=]+( [^\s\"\[\]{};=]+)*")
# Controls, formats, spaces but the plain one, and what is private or no character. `isprintable`
# would not do: it is false for a letter that is newer than this Python.
_UNPRINTABLE = (
    r"[\x00-\x1f\x7f-\xa0\xad\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u1680\u180e"
    r"\u2000-\u200f\u2028-\u202f\u205f-\u206f\u3000\ud800-\uf8ff\ufdd0-\ufdef\ufeff\ufff0-\ufffb"
    r"\ufffe\uffff\U000110bd\U000110cd\U00013430-\U0001343f\U0001bca0-\U0001bca3"
    r"\U0001d173-\U0001d17a\U000e0000-\U000e00ff\U000f0000-\U0010ffff]"
)


def printable(text: str) -> str:
    """Return `text` with an escape for each character that could disturb a terminal."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda found: ascii(found[0])[1:-1], text)


def count(number: int, noun: str) -> str:
    """Return `1 row` or `1,200 rows`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def not_modelled(table: Table, revision: str) -> str:
    """Return what to say of a revision that a table does not cover."""
    only = table.coverage().partly.get(revision)
    return printable(f"not modelled on {revision}" + (f" (only {only})" if only else ""))


def spell(value: Value, base: int = 10) -> str:
    """Spell a value much as YAML does. Text is quoted where it could be taken for more or else.

    Numbers are in `base`, which is a column's. It is that of a map's keys if its items are not
    numbers.
    """
    if type(value) is int:
        return format(value, _FORMATS[base])
    if isinstance(value, tuple):
        return f"[{', '.join(spell_item(item, base) for item in value)}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key}: {item}' for key, item in spell_entries(value, base))}}}"
    if isinstance(value, str) and printable(value) == value and _BARE.fullmatch(value):
        return value
    return printable(json.dumps(value, ensure_ascii=False))


def spell_item(value: Value, base: int = 10) -> str:
    """Spell an item of a list or a map, where a comma or a colon could be taken for its end."""
    if isinstance(value, str) and ("," in value or ": " in value):
        return printable(json.dumps(value, ensure_ascii=False))
    return spell(value, base)


def spell_entries(entries: Mapping[Value, Value], base: int) -> list[tuple[str, str]]:
    """Spell each key of a map, and its item."""
    of_keys = 10 if base == 10 or _holds_number(tuple(entries.values())) else base
    return [(spell_item(key, of_keys), spell_item(item, base)) for key, item in entries.items()]


def _holds_number(value: Value) -> bool:
    if isinstance(value, Mapping):
        value = tuple(value.values())
    return any(map(_holds_number, value)) if isinstance(value, tuple) else type(value) is int
