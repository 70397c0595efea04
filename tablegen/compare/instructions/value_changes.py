"""Compares what the operands of one mnemonic can be on two machines."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from tablegen.compare.findings import MODIFIERS, TOGETHER
from tablegen.compare.instructions.phrases import Phrase
from tablegen.compare.instructions.value_texts import (
    bits_text,
    joined,
    numbers_text,
    register_runs,
    run_text,
    word_text,
)
from tablegen.compare.instructions.values import (
    Held,
    Taken,
    ValueFinder,
    Values,
    lowered,
)
from tablegen.grouping import grouped
from tablegen.model import Value

_SHORT = 64
_LEADING_WORD = re.compile(r"[^:(\[]*.?")


class ValueChange(NamedTuple):
    """Something that an operand could be or can be. A side that lacks it has None.

    Attributes:
        old, new: Its cells on each side. A `value` of None is the whole operand.
        refuses: Some old lines no longer assemble.
        phrases: Those of old lines that it is about, but for the numbers that are `kept`.
        field: That of a word which is now taken only beside some others, if at all.
    """

    operand: str
    old: "Cells | None"
    new: "Cells | None"
    refuses: bool = False
    phrases: frozenset[Phrase] = frozenset()
    kept: tuple[range, ...] = ()
    field: str = ""

    def bears_on(self, line: Mapping[str, Collection[Phrase]]) -> bool:
        """Say whether it is about an old line, given what each operand holds. A rule is not."""
        own = line.get(self.operand, ())
        if self.new and self.new.required:
            return all(word_text(phrase.text) != self.new.value for phrase in own)
        if not self.phrases:  # A whole operand is gone, or else it is a gain.
            return self.refuses and bool(own)
        return any(map(self._is_about, own))

    def _is_about(self, phrase: Phrase) -> bool:
        if phrase.numbers is None:
            return phrase in self.phrases
        leads = phrase.text, "" if phrase.text.endswith("(") else phrase.text  # As in `neg(1)`.
        runs = (each.numbers for each in self.phrases if each.text in leads and each.numbers)
        number = phrase.numbers[0]
        return any(number in run for run in runs) and not any(number in run for run in self.kept)


class Cells(NamedTuple):
    """What a report says of a value on one side."""

    value: str | None
    number: int | None = None
    bits: str | None = None
    required: bool = False
    rule: str | None = None

    def differing(self, other: "Cells") -> dict[str, tuple[Value, Value]]:
        cells = zip(self._fields, self, other, strict=True)
        return {name: (old, new) for name, old, new in cells if old != new}


class ValueComparer:
    """Compares what forms take, each pair of operands once."""

    def __init__(self, finder: ValueFinder) -> None:
        self._finder = finder
        self.compare, self._operand = cache(self._compare_taken), cache(self._compare_operand)
        self._lacked, self._numbers = cache(self._lacked_words), cache(_numbers_by_lead)

    def _compare_taken(self, old: Taken, new: Taken) -> list[ValueChange]:
        if old == new:
            return []
        found: list[ValueChange] = []
        for name, values, _ in old.operands:
            if (others := _counterparts(name, old, new)) or name == MODIFIERS:
                beside = self._beside(name, others, new)
                changes = self._operand(values, others.get(name, beside), beside)
                found += (change._replace(operand=name) for change in changes)
            else:
                found.append(ValueChange(name, Cells(None), None, True))
        renamed = {change.new.value for change in found if change.old and change.new}
        for name, values, _ in new.operands:
            if (others := _counterparts(name, new, old)) or name == MODIFIERS:
                gained = self._gained(values, self._beside(name, others, old))
                found += (ValueChange(name, None, c) for c in gained if c.value not in renamed)
            else:
                needed = name in new.required
                found.append(ValueChange(name, None, Cells(None, required=needed), needed))
        operands = {name for name, *_ in new.operands}
        for word in sorted(new.required - old.required - operands):
            cells = Cells(word_text(word))
            found = [each for each in found if (each.old, each.new) != (None, cells)]
            was = (
                cells if any(lowered(Phrase(word)) in v.typed for _, v, _ in old.operands) else None
            )
            found.append(ValueChange(MODIFIERS, was, cells._replace(required=True), True))
        return [*found, *_rules(old, new)]

    def _beside(self, name: str, counterparts: Mapping[str, Values], side: Taken) -> Values:
        """Return all that can stand for an operand. One side's `offset:` may be a modifier."""
        worded = (
            values
            for each, values, _ in side.operands
            if MODIFIERS in (name, each)
            and Phrase(f"{name if each == MODIFIERS else each}:") in values.typed
        )
        return self._finder.pooled(*dict.fromkeys([*counterparts.values(), *worded]))

    def _lacked_words(self, own: Values, other: Values) -> list[str]:
        words = (phrase for phrase in own.printed if phrase.numbers is None)
        return [phrase.text for phrase in words if other.held(phrase.text) is None]

    def _runs(self, words: Collection[str]) -> Iterator[Sequence[str]]:
        """Yield registers in runs, and each other word by itself."""
        registers = self._finder.registers
        yield from register_runs({word: registers[word] for word in words if word in registers})
        yield from ([word] for word in words if word not in registers)

    def _cells(self, run: Sequence[str], values: Values) -> Cells:
        text = run_text(run, self._finder.registers)
        return Cells(text, _number(values.held(run[0]) or ()))

    def _gained(self, new: Values, old: Values) -> Iterator[Cells]:
        """Yield the words that only `new` takes, and its numbers where `old` takes none."""
        yield from (self._cells(run, new) for run in self._runs(self._lacked(new, old)))
        for lead, numbers in self._new_leads(new, old):
            yield Cells(numbers_text(lead, numbers))

    def _new_leads(self, own: Values, other: Values) -> Iterator[tuple[str, Sequence[range]]]:
        """Yield the numbers for which `other` has no place, unless it lacks their very word."""
        known, lacked = self._numbers(other, True), self._lacked(own, other)
        for lead, numbers in self._numbers(own, False).items():
            if lead.lower() not in known and _LEADING_WORD.findall(lead)[0] not in lacked:
                yield lead, numbers

    def _compare_operand(self, old: Values, new: Values, beside: Values) -> list[ValueChange]:
        """Return what happened to the old values. `beside` is all that can stand in their place."""
        found = [
            ValueChange("", self._cells(run, old), None, True, frozenset(map(Phrase, run)))
            for run in self._runs(self._lacked(old, beside))
        ]
        for lead, numbers in self._new_leads(old, beside):
            phrases = frozenset(Phrase(lead, each) for each in numbers)
            found.append(ValueChange("", Cells(numbers_text(lead, numbers)), None, True, phrases))
        return [*found, *self._kept_words(old, new), *self._kept_numbers(old, beside)]

    def _kept_words(self, old: Values, new: Values) -> Iterator[ValueChange]:
        """Yield the words that now have another number, or are printed otherwise."""
        fresh = (t.text for t in new.printed if t.numbers is None and t not in old.printed)
        by_number = grouped((h.number, (h, word)) for word in fresh for h in new.held(word) or ())
        renamed: dict[bool, dict[str, str]] = {False: {}, True: {}}
        superseded = []
        for word in (phrase.text for phrase in old.printed if phrase.numbers is None):
            was, now = old.held(word), new.held(word)
            if not (was and now):
                continue
            name = word
            if Phrase(word) not in new.printed:
                alike = by_number.get(min(now).number, [])
                name = next((each for held, each in alike if _is_name(each, held, word, now)), "")
            if not name:
                superseded += [word] if was != now else []
            elif name != word or _differ(was, now):
                renamed[_differ(was, now)][word] = name
        for is_renumbered, words in renamed.items():
            for run in self._runs(words):
                before, after = self._cells(run, old), self._cells([words[w] for w in run], new)
                after = after if is_renumbered else after._replace(number=before.number)
                yield ValueChange("", before, after, False, frozenset(map(Phrase, run)))
        # Such a word is only a spelling now, whose bits may depend on the words beside it.
        for run in self._runs(superseded):
            before, field = self._cells(run, old), min(old.held(run[0]) or ()).field
            phrases = frozenset(map(Phrase, run))
            yield ValueChange("", before, Cells(before.value), phrases=phrases, field=field)

    def _kept_numbers(self, old: Values, new: Values) -> Iterator[ValueChange]:
        """Yield the numbers that now have another range, or lie in other bits."""
        had, has = self._numbers(old, True), self._numbers(new, True)
        for lead, numbers in self._numbers(old, False).items():
            if (low := lead.lower()) not in has or low not in had:
                continue
            now = self._numbers(new, False).get(lead, has[low])
            is_lost = _lost(numbers, had[low], has[low])
            if is_lost or _lost(now, has[low], had[low]):
                before = Cells(numbers_text(lead, _clipped(had[low], numbers)))
                after = Cells(numbers_text(lead, _clipped(has[low], now)))
                about = frozenset(Phrase(lead, each) for each in numbers if is_lost)
                yield ValueChange("", before, after, is_lost, about, (*has[low],))
            yield from _moved(lead, numbers, old, new)


def _counterparts(name: str, own: Taken, other: Taken) -> dict[str, Values]:
    """Return the operands of `other` that may stand where a line has this one."""
    places = {each: at for each, _, at in own.operands}
    beside = {each: v for each, v, at in other.operands if each == name or at & places[name]}
    # If it has another name now, that is none which both sides have.
    return {each: v for each, v in beside.items() if name in beside or each not in places}


def _moved(lead: str, numbers: Sequence[range], old: Values, new: Values) -> Iterator[ValueChange]:
    shown = (lowered(each) for each in old.printed if each.text == lead and each.numbers)
    phrases = [phrase for phrase in shown if phrase in old.typed and phrase in new.typed]
    moved = [phrase for phrase in phrases if _differ(old.typed[phrase], new.typed[phrase])]
    if not moved:
        return
    was, now = (_bits(lead.lower(), side) for side in (old, new))
    if was != now:
        cells = Cells(word_text(lead) or numbers_text(lead, numbers))
        about = frozenset(Phrase(lead, each) for each in numbers)
        yield ValueChange("", cells._replace(bits=was), cells._replace(bits=now), False, about)
        return
    for phrase in moved:
        text = numbers_text(lead, [phrase.numbers or range(0)])
        before, after = (Cells(text, _number(side.typed[phrase])) for side in (old, new))
        yield ValueChange("", before, after, False, frozenset([Phrase(lead, phrase.numbers)]))


def _bits(lead: str, values: Values) -> str:
    """Spell the bits that hold the number after `lead`."""
    held = [
        min(h) for phrase, h in values.typed.items() if phrase.text == lead and phrase.numbers and h
    ]
    mask = reduce(or_, (each.number ^ held[0].number for each in held))
    return bits_text(held[0].field, mask)


def _rules(old: Taken, new: Taken) -> Iterator[ValueChange]:
    before, after = ({rule.name: rule for rule in side.rules} for side in (old, new))
    for name in {**before, **after}:
        was, now = before.get(name), after.get(name)
        if not (was and now) or was.number != now.number:
            is_looser = not now or (was and now.relation == "at_most" and now.number > was.number)
            had, has = (Cells(name, rule=each.message if each else None) for each in (was, now))
            yield ValueChange(TOGETHER, had, has, not is_looser)


def _numbers_by_lead(values: Values, typed: bool) -> Mapping[str, Sequence[range]]:
    """Return the numbers in each place, as few runs."""
    phrases = values.typed if typed else values.printed
    found = grouped((each.text, each.numbers) for each in phrases if each.numbers is not None)
    return {lead: joined(numbers) for lead, numbers in found.items()}


def _lost(printed: Sequence[range], typed: Sequence[range], others: Sequence[range]) -> bool:
    """Say whether `others` lack a number that is printed and typed, going by ends and steps."""
    ends = {number for run in (*printed, *typed) for number in (*run[:2], run[-1])}
    # So is a number just beside those that are kept.
    ends |= {number for run in others for number in (run[0] - run.step, run[-1] + run.step)}
    is_printed, is_typed, is_kept = map(_test_of, (printed, typed, others))
    return any(is_printed(n) and is_typed(n) and not is_kept(n) for n in ends)


def _test_of(runs: Sequence[range]) -> Callable[[int], bool]:
    """Return a test for the numbers of some runs, of which there may be thousands of short ones."""
    short = {number for run in runs if not run[_SHORT:] for number in run}
    long = [run for run in runs if run[_SHORT:]]
    return lambda number: number in short or any(number in run for run in long)


def _clipped(typed: Sequence[range], printed: Sequence[range]) -> Iterator[range]:
    """Yield what is taken between the ends of what is printed. The rest are other spellings."""
    low, high = min(each[0] for each in printed), max(each[-1] for each in printed)
    for each in typed:
        start = each.start + max(0, -((each.start - low) // each.step)) * each.step
        yield from filter(None, [range(start, min(each.stop, high + 1), each.step)])


def _number(held: Iterable[Held]) -> int | None:
    return min((each.number for each in held), default=None)


def _is_name(new: str, held: Held, old: str, taken: frozenset[Held]) -> bool:
    """Say whether a new word of the same number is what an old one now prints as.

    `v4.l` is that for `v4`, which leaves a bit open. `v[4:5]` is not.
    """
    return new.startswith(old) or (held in taken and new.count(":") == old.count(":"))


def _differ(old: frozenset[Held], new: frozenset[Held]) -> bool:
    return bool(old and new) and not any(was.agrees_with(now) for was in old for now in new)
