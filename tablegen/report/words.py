"""Spells values, counts and long lists of names, each on one line of printable text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby, takewhile

from tablegen.grouping import grouped
from tablegen.model import Value
from tablegen.text import ARROW, spell, spell_entries, spell_item

_SEGMENT = re.compile(r"[^._]*[._]|[^._]+")


def transition(old: Value, new: Value, radix: int = 10) -> str:
    """Say how a value changed. If it is a list or a map and keeps items, say what went and came."""
    before, after = _items(old, radix), _items(new, radix)
    if not (before & after and before != after):
        return f"{_brief(old, radix)} {ARROW} {_brief(new, radix)}"
    lost, gained = list((before - after).elements()), list((after - before).elements())
    steps = []
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        spelled = dict(zip(new, spell_entries(new, radix), strict=True))
        for key, (name, item) in zip(old, spell_entries(old, radix), strict=True):
            if key in new and old[key] != new[key]:
                lost = [entry for entry in lost if entry != f"{name}={item}"]
                gained = [entry for entry in gained if entry != "=".join(spelled[key])]
                how = transition(old[key], new[key], radix)
                is_nested = isinstance(old[key], Mapping | tuple)
                steps.append(f"{name} ({how})" if is_nested else f"{name}={how}")
    steps += (f"{verb} {', '.join(of)}" for verb, of in (("lost", lost), ("gained", gained)) if of)
    return " and ".join(steps)


def _items(value: Value, radix: int) -> Counter[str]:
    if isinstance(value, Mapping):
        return Counter(f"{key}={item}" for key, item in spell_entries(value, radix))
    return Counter((spell_item(item, radix) for item in value) if isinstance(value, tuple) else ())


def _brief(value: Value, radix: int) -> str:
    return (
        f"[{', '.join(_runs(value, radix))}]" if isinstance(value, tuple) else spell(value, radix)
    )


def _runs(values: Iterable[Value], radix: int) -> Iterator[str]:
    """Spell `values`, with three or more numbers in a row as a range."""

    def run_of(item: tuple[int, Value]) -> object:
        position, value = item
        return value - position if type(value) is int else (position,)

    for _, items in groupby(enumerate(values), run_of):
        run = [spell_item(value, radix) for _, value in items]
        yield from [f"{run[0]}..{run[-1]}"] if len(run) > 2 else run


def some(names: Sequence[str], width: int = 30, between: str = ", ") -> str:
    """List the first of `names` and as many more as fit `width`, and count the others."""
    lengths = accumulate(len(name) + 2 for name in names[:width])
    most = max(1, sum(length <= width + 2 for length in lengths))
    rest = len(names) - most
    return between.join(names[:most]) + (f" and {rest:,} more" if rest else "")


def alternatives(values: Iterable[Value], radix: int = 10) -> str:
    """Spell a set of values, with runs of numbers as ranges: `1..4|8`."""
    distinct = list(dict.fromkeys(values))
    numbers = sorted(value for value in distinct if type(value) is int)
    parts = list(_runs([*numbers, *(value for value in distinct if type(value) is not int)], radix))
    return "|".join(parts[:8]) + ("|…" if len(parts) > 8 else "")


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


def fitted(names: Sequence[str], width: int) -> str:
    """List `names` in about `width` characters: as families of names, if they are single words."""
    if len(whole := ", ".join(names)) <= width or any(" " in name for name in names):
        return whole if len(whole) <= width else some(names, width - len(" and 99 more"))
    tries = (folded(names, most) for most in range(min(len(names), width // 8), 1, -1))
    return next((text for text in tries if len(text) <= width), None) or folded(names, 1)


def _stem(names: Sequence[str]) -> list[str]:
    """Return the leading segments that sorted `names` share."""
    pairs = zip(_SEGMENT.findall(names[0]), _SEGMENT.findall(names[-1]), strict=False)
    return [first for first, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]


def _families(names: Sequence[str]) -> list[list[str]]:
    """Split sorted `names` at the first segment in which they differ."""
    depth = len(_stem(names))
    families = grouped(("".join(_SEGMENT.findall(name)[depth : depth + 1]), name) for name in names)
    return list(families.values())
