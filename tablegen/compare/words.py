"""Spells values, counts and long lists of names, each on one line of printable text."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from tablegen.model import Value

ARROW = "→"

_BARE = re.compile(r"(?!(true|false|null|-?\d+)$)[^\s\"\[\]{};=]+( [^\s\"\[\]{};=]+)*")
_SEGMENT = re.compile(r"[^._]*[._]|[^._]+")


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


def count(number: int, noun: str) -> str:
    """Return `1 row` or `1,200 rows`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def transition(old: Value, new: Value) -> str:
    """Say how a value changed. For lists that have items in common, say what went and came."""
    if isinstance(old, tuple) and isinstance(new, tuple) and set(old) & set(new):
        gone, come = Counter(old) - Counter(new), Counter(new) - Counter(old)
        steps = [f"-{spell(item)}" for item in gone.elements()]
        if steps := steps + [f"+{spell(item)}" for item in come.elements()]:
            return ", ".join(steps)
    return f"{spell(old)} {ARROW} {spell(new)}"


def some(names: Sequence[str], most: int) -> str:
    """List up to `most` of `names`, and count the others."""
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def alternatives(values: Iterable[Value]) -> str:
    """Spell a set of values, with runs of numbers as ranges: `1..4|8`."""
    distinct = list(dict.fromkeys(values))
    numbers = sorted(value for value in distinct if type(value) is int)
    parts = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}..{run[-1]}"] if len(run) > 2 else run
    parts += [spell(value) for value in distinct if type(value) is not int]
    return "|".join(parts[:8]) + "|…" * (len(parts) > 8)


def folded(names: Sequence[str]) -> str:
    """List `names` in a few lines, the largest families as `image_sample_* (16)`."""
    most = min(8 + len(names) // 8, 60)
    entries = _families(sorted(set(names)))
    while True:
        larger = (family for family in entries if len(family) > 1)
        family = min(larger, key=lambda family: (len(family), family), default=None)
        if family is None or len(entries) - 1 + len(parts := _families(family)) > most:
            break
        at = entries.index(family)
        entries[at : at + 1] = parts
    shown = [f[0] if len(f) == 1 else f"{''.join(_stem(f))}* ({len(f):,})" for f in entries[:most]]
    rest = sum(map(len, entries[most:]))
    return ", ".join(shown) + (f" and {rest:,} more" if rest else "")


def _stem(names: Sequence[str]) -> list[str]:
    """Return the leading segments that sorted `names` share."""
    stem = []
    for first, last in zip(_SEGMENT.findall(names[0]), _SEGMENT.findall(names[-1]), strict=False):
        if first != last:
            break
        stem.append(first)
    return stem


def _families(names: Sequence[str]) -> list[list[str]]:
    """Split sorted, distinct `names` at the first segment in which they differ."""
    depth = len(_stem(names))
    families = defaultdict(list)
    for name in names:
        families["".join(_SEGMENT.findall(name)[depth : depth + 1])].append(name)
    return list(families.values())
