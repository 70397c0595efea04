"""Spells the texts of an operand briefly, as `v0…v255`, `-16…64` and `offset:0…4092 (steps of 4)`.

A run leaves out nothing that lies between its ends, unless it gives its steps or its alignment.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise
from operator import sub
from typing import Any, NamedTuple, TypeAlias, TypeVar

from tablegen.grouping import grouped
from tablegen.model.instructions.syntax import Register


class Numbers(NamedTuple):
    """Some of the `whole` that a field can hold. With `has_gaps`, too scattered to list."""

    values: range
    style: str
    whole: range = range(0)
    has_gaps: bool = False


Core: TypeAlias = Register | Numbers | str
# What stands before and after a core.
Affixes: TypeAlias = tuple[str, str]
Texts: TypeAlias = frozenset[tuple[Affixes, frozenset[Core]]]
BARE = ("", "")

_T = TypeVar("_T")
_SETS: dict[frozenset[Any], frozenset[Any]] = {}
_MOST_DECIMAL = 1 << 16
INTEGER = re.compile(r"-?(?:0x(?:0|[1-9a-f][0-9a-f]*)|0|[1-9][0-9]*)")
_FRACTION = re.compile(r"-?[0-9]+\.[0-9]+")
_DIGITS = re.compile(r"(?<![0-9])([1-9][0-9]*|0(?![0-9x]))")


class _Run(NamedTuple):
    first: str
    last: str
    note: str = ""
    is_numbers: bool = False

    def spelt(self, before: str, after: str) -> str:
        """Spell it as `a0…a7` or, if a number stands by itself, as `shift:1…15`."""
        note = f" ({self.note})" if self.note else ""
        if self.first == self.last:
            return before + self.first + after
        if self.is_numbers and not (re.search(r"[\w.$]$", before) or re.match(r"[\w.]", after)):
            return f"{before}{self.first}…{self.last}{after}{note}"
        return f"{before}{self.first}{after}…{before}{self.last}{after}{note}"


def united(parts: Iterable[Iterable[tuple[Affixes, frozenset[Core]]]]) -> Texts:
    """Return all texts of some parts."""
    groups = grouped(group for part in parts for group in part)
    return frozenset(
        (around, sets[0] if len(sets) == 1 else shared(sets[0].union(*sets)))
        for around, sets in groups.items()
    )


def shared(items: frozenset[_T]) -> frozenset[_T]:
    """Return the first set that was equal. Thousands of operands have the same registers."""
    return _SETS.setdefault(items, items)


def widened(texts: Texts, taken: Texts) -> Texts:
    """Return `texts` with the gaps of their numbers closed, as far as those are `taken`."""
    others = dict(taken)
    return frozenset((at, _wider(cores, others.get(at, frozenset()))) for at, cores in texts)


@cache
def _wider(cores: frozenset[Core], taken: frozenset[Core]) -> frozenset[Core]:
    partial = [core for core in cores if type(core) is Numbers and core.values != core.whole]
    if not partial:
        return cores
    numbers = filter(None, map(_as_numbers, cores | taken))
    runs = _merged(Numbers(each.values, "d") for each in numbers if not each.has_gaps)

    def wider(core: Numbers) -> Numbers:
        whole, first, last = core.whole, core.values[0], core.values[-1]
        for run, *_ in runs:
            if first in whole and first in run and last in run and run.step == whole.step:
                start, stop = max(run.start, whole.start), min(run.stop, whole.stop)
                return Numbers(range(start, stop, run.step), core.style, whole)
        return core

    return shared(cores.difference(partial).union(map(wider, partial)))


@cache
def stripped(texts: Texts) -> Texts:
    """Return `texts` without the commas and spaces around them."""
    return united([[((b.lstrip(", "), a.rstrip(", ")), cores) for (b, a), cores in texts]])


@cache
def without_affixes(texts: Texts, affixes: frozenset[Affixes]) -> Texts:
    """Return `texts`, each of which has one of some affixes if any are given, without those."""
    if not affixes:
        return texts
    found: set[Core] = set()
    for around, cores in texts:
        if around in affixes:
            found |= cores
            continue
        for text in spelt(frozenset([(around, cores)])):  # A single text is cut in its own way.
            fitting = ((b, a) for b, a in affixes if text.startswith(b) and text.endswith(a))
            before, after = max(fitting, default=BARE)
            found.add(text.removeprefix(before).removesuffix(after))
    return frozenset([(BARE, frozenset(found))])


@cache
def spelt(texts: Texts) -> Sequence[str]:
    """Return the entries of a list. It has "" if the operand may have no text."""
    groups = dict(texts)
    registers = frozenset(core for core in groups.get(BARE, ()) if type(core) is Register)
    wrappers = _wrappers(groups, registers)
    entries: list[str] = []
    for around in sorted(groups, key=lambda around: (around != BARE, around in wrappers, around)):
        before, after = around
        if around in wrappers:
            entries.append(before + wrappers[around] + after)
        elif not _is_wrapped(around, groups, wrappers):
            cores = groups[around]
            if around != BARE and registers and registers < cores:
                entries.append(f"{before}«reg»{after}")
                cores -= registers
            entries += (run.spelt(before, after) for run in _runs(cores))
    return list(dict.fromkeys(entries))


def _wrappers(
    groups: Mapping[Affixes, frozenset[Core]], registers: frozenset[Core]
) -> dict[Affixes, str]:
    """Return the affixes that take all bare cores of some kind, each with a word for those."""
    plain = groups.get(BARE, frozenset()) - {""}
    if not registers:
        return {}
    kinds = {plain - registers: "«const»", registers: "«reg»", plain: "«x»"}
    return {at: kinds[cores] for at, cores in groups.items() if at != BARE and cores in kinds}


def _is_wrapped(
    around: Affixes, groups: Mapping[Affixes, frozenset[Core]], wrappers: Mapping[Affixes, str]
) -> bool:
    """Say whether a text such as `-lit(1)` is just another entry within a wrapper."""
    before, after = around
    has_constants = any(type(core) is not Register for core in groups[around])
    inner = (
        (before.removeprefix(b), after.removesuffix(a))
        for (b, a), kind in wrappers.items()
        if before.startswith(b) and after.endswith(a) and not (has_constants and kind == "«reg»")
    )
    return any(each != BARE and groups.get(each) == groups[around] for each in inner)


@cache
def _runs(cores: frozenset[Core]) -> list[_Run]:
    """Return the runs of the registers, of the numbers, and then of the words."""
    registers = sorted(core[1:4] + core[:1] for core in cores if type(core) is Register)
    files = grouped(((file, size), name) for file, _, size, name in registers)
    runs = []
    for (_, size), names in sorted(files.items(), key=lambda item: -len(item[1])):
        runs += _name_runs(list(dict.fromkeys(names)), size, shortest=3)
    numbers = _merged(filter(None, map(_as_numbers, cores)))
    runs += (run for each in numbers for run in _number_runs(each))
    words = sorted(core for core in cores if type(core) is str and not _as_numbers(core))
    runs += (_Run(text, text) for text in sorted(filter(_FRACTION.fullmatch, words), key=float))
    return runs + _name_runs([w for w in words if not _FRACTION.fullmatch(w)], 1, shortest=4)


@cache
def _as_numbers(core: Core) -> Numbers | None:
    if type(core) is str and INTEGER.fullmatch(core):
        return Numbers(range(int(core, 0), int(core, 0) + 1), "#x" if "x" in core else "d")
    return core if type(core) is Numbers else None


def _merged(numbers: Iterable[Numbers]) -> list[Numbers]:
    """Join runs of one style that overlap or go on in the same steps."""
    found: list[Numbers] = []
    for each in sorted(
        numbers, key=lambda n: (n.style != "d", n.style, n.values[0], -n.values[-1])
    ):
        joined = _joined(found[-1], each) if found else None
        if joined is None and len(found) > 1 and _are_even(found[-2], found[-1], each):
            first, second = found[-2].values[0], found.pop().values[0]
            joined = each._replace(values=range(first, each.values[0] + 1, second - first))
        if joined:
            found[-1] = joined
        else:
            found.append(each)
    return found


def _is_single(numbers: Numbers) -> bool:
    return numbers.values[0] == numbers.values[-1]


def _are_even(*three: Numbers) -> bool:
    a, b, c = (each.values[0] for each in three)
    return all(map(_is_single, three)) and len({n.style for n in three}) == 1 and b - a == c - b


def _joined(one: Numbers, other: Numbers) -> Numbers | None:
    steps = {each.values.step for each in (one, other) if not _is_single(each)} or {1}
    if one.style != other.style or one.has_gaps or other.has_gaps or len(steps) > 1:
        return None
    step, first = steps.pop(), one.values[0]
    if other.values[0] not in range(first, one.values[-1] + step + 1, step):
        return None
    return one._replace(values=range(first, max(one.values[-1], other.values[-1]) + 1, step))


def _number_runs(numbers: Numbers) -> list[_Run]:
    values, style = numbers.values, numbers.style
    if not values[2:] or (values.step > 1 and not values[3:]):
        return [_Run(format(value, style), format(value, style)) for value in values]
    note = f"steps of {values.step:{'#x' if values.step > _MOST_DECIMAL else 'd'}}"
    note = note if values.step > 1 else ""
    note = "with gaps" if numbers.has_gaps else note
    return [_Run(format(values[0], style), format(values[-1], style), note, is_numbers=True)]


class _CountingName(NamedTuple):
    """A name, and its numbers from the last to the first."""

    numbers: tuple[int, ...]
    text: str


def _name_runs(names: Sequence[str], size: int, shortest: int) -> list[_Run]:
    """Return runs of names that count up. They are those of `size` registers each."""
    families = grouped(
        (tuple(parts[::2]), _CountingName(tuple(map(int, parts[1::2]))[::-1], name))
        for name, parts in zip(names, map(_DIGITS.split, names), strict=True)
    )
    runs = []
    for family in families.values():
        waiting = sorted(family)
        while waiting:
            step, length = _rising(waiting)
            length = length if length >= shortest else 1
            first, last = waiting[0], waiting[length - 1]
            note = f"steps of {step}" if step > 1 else ""
            if size > 1 and length > 1 and not first.numbers[-1] % step:
                note = f"aligned to {step}" if step > 1 else "any alignment"
            runs.append(_Run(first.text, last.text, note))
            del waiting[:length]
    return runs


def _rising(names: Sequence[_CountingName]) -> tuple[int, int]:
    """Return by how much the numbers of the first names rise, and for how many names they do."""
    rises = (tuple(map(sub, b.numbers, a.numbers)) for a, b in pairwise(names))
    rise, alike = next(groupby(rises), ((), ()))
    steps = {*rise} - {0}
    if len(steps) != 1 or min(steps) < 0 or "…" in names[0].text:
        return 1, 1
    return min(steps), 1 + len(list(alike))
