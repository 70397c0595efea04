"""Spells values, counts and long lists of names, each on one line of printable text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby

from tablegen.model import Value
from tablegen.text import spell

ARROW = "→"

_SEGMENT = re.compile(r"[^._]*[._]|[^._]+")


def count(number: int, noun: str) -> str:
    """Return `1 row` or `1,200 rows`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def transition(old: Value, new: Value) -> str:
    """Say how a value changed. If it is a list or a map and keeps items, say what went and came."""
    before, after = _items(old), _items(new)
    if before & after and before != after:
        steps = {"-": before - after, "+": after - before}
        return ", ".join(sign + item for sign in steps for item in steps[sign].elements())
    return f"{_brief(old)} {ARROW} {_brief(new)}"


def _items(value: Value) -> Counter[str]:
    if isinstance(value, Mapping):
        return Counter(f"{spell(key)}={spell(item)}" for key, item in value.items())
    return Counter(map(spell, value) if isinstance(value, tuple) else ())


def _brief(value: Value) -> str:
    return f"[{', '.join(_runs(value))}]" if isinstance(value, tuple) else spell(value)


def _runs(values: Iterable[Value]) -> Iterator[str]:
    """Spell `values`, with three or more numbers in a row as a range."""

    def run_of(item: tuple[int, Value]) -> object:
        position, value = item
        return value - position if type(value) is int else (position,)

    for _, items in groupby(enumerate(values), run_of):
        run = [spell(value) for _, value in items]
        yield from [f"{run[0]}..{run[-1]}"] if len(run) > 2 else run


def some(names: Sequence[str], width: int = 30) -> str:
    """List the first of `names` and as many more as fit `width`, and count the others."""
    lengths = accumulate(len(name) + 2 for name in names[:width])
    most = max(1, sum(length <= width + 2 for length in lengths))
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest:,} more" if rest else "")


def alternatives(values: Iterable[Value]) -> str:
    """Spell a set of values, with runs of numbers as ranges: `1..4|8`."""
    distinct = list(dict.fromkeys(values))
    numbers = sorted(value for value in distinct if type(value) is int)
    parts = list(_runs([*numbers, *(value for value in distinct if type(value) is not int)]))
    return "|".join(parts[:8]) + "|…" * (len(parts) > 8)


def folded(names: Sequence[str], most: int) -> str:
    """List `names` in `most` entries, the largest families as `image_sample_* (16)`."""
    if len(names) <= most:
        return ", ".join(names)
    entries = _families(sorted(names))
    while True:
        larger = (family for family in entries if family[0] != family[-1])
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
    """Split sorted `names` at the first segment in which they differ."""
    depth = len(_stem(names))
    families = defaultdict(list)
    for name in names:
        families["".join(_SEGMENT.findall(name)[depth : depth + 1])].append(name)
    return list(families.values())
