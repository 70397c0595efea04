"""Compares syntax trees: does the new one print and take all that the old one did?

It walks both trees together. Where their shapes differ too much for that, it answers that
something is lost, so it errs only by being too strict.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from tablegen.compare.instructions.aligning import (
    Aligner,
    Pair,
    clashing_ends,
    has_registers,
    is_implicit,
    is_mute,
)
from tablegen.compare.instructions.conditions import Conditions, items_of
from tablegen.compare.instructions.differences import (
    NONE,
    SIZE,
    Difference,
    Differences,
    Split,
    Weight,
    gathered,
)
from tablegen.compare.instructions.word_lists import take_the_same
from tablegen.lines.search import TooHardError
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import EFFECTS
from tablegen.model.instructions.styles import style_of

_Cases: TypeAlias = Sequence[tuple[range, Differences]]

# Choices are compared value by value up to this many bits.
_MOST_BITS = 14
# Trees of unlike shapes are multiplied out, which can take minutes. So one form gets only so many
# pairs of nodes, and far fewer once several forms have failed the gate for that reason.
_MOST_PAIRS, _FEWER_PAIRS, _SEVERAL = 20_000, 1_000, 5
_ACCESS = {
    0: "as around it",
    s.READ: "read",
    s.WRITE: "written",
    s.READ | s.WRITE: "read and written",
}


@lru_cache(maxsize=1 << 16)
def example(node: s.Syntax) -> str:
    """Return some text that `node` can print, with `N` for a number."""
    if isinstance(node, s.Word):
        return node.text
    if isinstance(node, s.Number):
        return f"0{node.style[-1]}N" if "#" in node.style else "N"
    if isinstance(node, s.Fraction):
        return "N.N"
    if isinstance(node, s.Choice):
        return next(filter(None, map(example, node.options)), "")
    return "".join(map(example, s.shown_under(node)))


def _shown(node: s.Syntax) -> str | None:
    return example(node).strip(", ") or None


class TreeComparer:
    """Compares trees, each pair once."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions, self._trees = conditions, conditions.trees
        self._pair, self._same_bits = cache(self._compare_pair), cache(self._compare_options)
        self.compare, self._pairs_left, self._given_up = cache(self._compare_trees), 0, 0
        self._printed, self._typed = cache(self._as_printed), cache(self._as_typed)
        self._cases = cache(conditions.cases)
        self._aligner = Aligner(conditions, self._have_one_text)

    def _compare_trees(self, old: s.Syntax, new: s.Syntax) -> Differences:
        self._pairs_left = _MOST_PAIRS if self._given_up < _SEVERAL else _FEWER_PAIRS
        try:
            return self._pair(old, new)
        except TooHardError:
            self._given_up += 1
            return gathered([Difference(True, "rewritten syntax", None, None)])

    def _have_one_text(self, old: s.Syntax, new: s.Syntax) -> bool:
        return self._pair(old, new).weight < Weight.OTHER_TEXT

    def _compare_pair(self, old: s.Syntax, new: s.Syntax) -> Differences:
        if old is new:
            return NONE
        self._pairs_left -= 1
        if self._pairs_left < 0:
            raise TooHardError
        if old is s.ILLEGAL:
            return gathered([Difference(False, "operand", None, _shown(new))], new)
        if new is s.ILLEGAL:
            return gathered([Difference(True, "operand", _shown(old), None)])
        kinds = type(old), type(new)
        if s.Series in kinds and (words := clashing_ends(old, new)):
            return gathered([_other_text(*words)], new)
        if s.Series in kinds and (pairs := self._aligner.pairs(old, new)):
            return self._series(old, new, pairs)
        if s.Choice in kinds and (kinds[0] is kinds[1] or s.Operand not in kinds):
            return self._choices(old, new)
        if s.Operand in kinds:
            return self._operands(old, new)
        if s.Spellings in kinds:
            return self._spellings(old, new)
        if s.Series not in kinds:
            return gathered(_leaves(old, new))
        if opened := self._aligner.opened(old, new):
            return self._pair(*opened)
        return gathered([_other_text(old, new)])

    def _any_of(self, printed: s.Syntax, parsed: Iterable[s.Syntax]) -> s.Syntax:
        taken = [node for node in parsed if node is not s.ILLEGAL]
        return self._trees.spellings(printed, taken) if taken else s.ILLEGAL

    def _series(self, old: s.Syntax, new: s.Syntax, pairs: Sequence[Pair]) -> Differences:
        found = [self._pair(*pair) for pair in pairs]
        if found.count(NONE) == len(found):
            return NONE
        items = [item for _, item in pairs]
        fresh = (
            self._conditions.joined([*items[:at], piece, *items[at + 1 :]])
            for at, each in enumerate(found)
            if each.fresh is not s.ILLEGAL
            # The search for lines passes over a condition that is no plain test.
            for piece in (self._cases(each.fresh) if is_mute(each.fresh) else [each.fresh])
        )
        is_reshaped = len(items_of(old)) != len(items_of(new))
        whole = _other_text(old, new) if is_reshaped and example(old) != example(new) else None
        return gathered(found, self._any_of(new, fresh), whole)

    def _choices(self, old: s.Syntax, new: s.Syntax) -> Differences:
        choices = [node for node in (old, new) if isinstance(node, s.Choice)]
        choice = min(choices, key=lambda node: len(node.bits))
        bits, summed = choice.bits, None
        if len(choices) == 2 and choices[0].bits == choices[1].bits:
            summed = self._same_bits(len(bits), *((n.starts, n.options) for n in choices))
        # An option that stands for more values on one side may tell them apart further down.
        if not summed or (summed[1] >= Weight.BREAKING and choices[0].starts != choices[1].starts):
            pairs = self._by_value(choice, old, new)
            summed = _summed([(values, self._pair(*pair)) for values, pair in pairs])
        cases, weight, starts, fresh = summed
        if not cases:
            return NONE
        return Differences(weight, [Split(bits, cases)], self._trees.choice(bits, starts, fresh))

    def _compare_options(
        self, width: int, *sides: tuple[tuple[int, ...], tuple[s.Syntax, ...]]
    ) -> tuple[_Cases, Weight, Sequence[int], Sequence[s.Syntax]]:
        """Compare two choices by the same bits, wherever those lie."""
        old, new = (s.Choice(0, (), *side) for side in sides)
        starts = sorted({*old.starts, *new.starts})
        spans = map(range, starts, [*starts[1:], 1 << width])
        return _summed([(v, self._pair(old.pick(v.start), new.pick(v.start))) for v in spans])

    def _by_value(
        self, choice: s.Choice, old: s.Syntax, new: s.Syntax
    ) -> Iterator[tuple[range, Pair]]:
        """Yield what is left of both trees, one of which is `choice`, for each of its values."""
        mask, given = s.mask_of(choice.bits), self._conditions.given
        is_shared = mask & (new if choice is old else old).mask
        for values, option in choice.ranges():
            pair = (option, new) if choice is old else (old, option)
            if not is_shared or (len(choice.bits) > _MOST_BITS and values[1:]):
                yield values, pair
                continue
            for value in values:
                word = s.deposit(value, choice.bits)
                left = given(pair[0], mask, word), given(pair[1], mask, word)
                yield range(value, value + 1), left

    def _operands(self, old: s.Syntax, new: s.Syntax) -> Differences:
        a, b = (
            n if isinstance(n, s.Operand) else s.Operand(0, n, 0, False, "") for n in (old, new)
        )
        inner = self._pair(a.item, b.item)
        found: list[Difference | Differences] = [inner]
        if a.access != b.access and has_registers(a) and has_registers(b):
            uses = _ACCESS.get(a.access), _ACCESS.get(b.access)
            found.append(
                Difference(True, f"access of {_shown(b) or 'an implicit register'}", *uses)
            )
        if a.modifier != b.modifier and not (is_mute(a) or is_mute(b)):
            words = ("a modifier" if each.modifier else "an operand" for each in (a, b))
            found.append(Difference(True, f"kind of {_shown(b)}", *words))
        for trait, was, now in zip(s.Traits._fields, a.traits, b.traits, strict=True):
            if was != now and trait != "unlisted":
                # A program cannot have relied on what was never said, but it has the number.
                is_lost = bool(was) or trait == "signed"
                said = (", ".join(each) if isinstance(each, tuple) else each for each in (was, now))
                texts = [described(each) if each else None for each in said]
                found.append(Difference(is_lost, f"{trait} of {_shown(b) or 'an operand'}", *texts))
        if a.expected != b.expected:
            found.append(Difference(False, "expected", a.expected or None, b.expected or None))
        return gathered(found, self._trees.operand(inner.fresh, modifier=b.modifier))

    def _spellings(self, old: s.Syntax, new: s.Syntax) -> Differences:
        a, b = (n if isinstance(n, s.Spellings) else s.Spellings(0, n, (n,)) for n in (old, new))
        sides = s.children_of(a), s.children_of(b)
        if len(a.parsed) == len(b.parsed) and all(f is NONE for f in map(self._pair, *sides)):
            return NONE
        printed = self._pair(self._printed(a), self._printed(b))
        if printed is NONE and take_the_same(a, b):
            return NONE
        found: list[Difference | Differences] = [printed]
        olds, news = self._alternatives(a), self._alternatives(b)
        fresh, kept = [], set[int]()
        for place, taken in enumerate(olds):
            at = self._partner(taken, place, news)
            if at is None and taken is self._typed(a.printed) and self._typed(b.printed) in news:
                at = news.index(self._typed(b.printed))  # They may differ only for illegal bits.
            if at is None:
                found.append(Difference(True, "spelling", _shown(taken) or "nothing", None))
                continue
            found.append(inner := self._pair(taken, news[at]))
            # One that is now tried earlier may read a line before the one that did.
            fresh.append(news[at] if at < max(kept, default=0) else inner.fresh)
            kept.add(at)
        for other in (other for at, other in enumerate(news) if at not in kept):
            found.append(Difference(False, "spelling", None, _shown(other) or "nothing"))
            fresh.append(other)
        if printed.fresh is not s.ILLEGAL:  # Bits that became legal have every spelling.
            were_illegal = self._cases(self._conditions.negated(a.printed))
            fresh += map(self._conditions.joined, product(were_illegal, news))
        return gathered(found, self._any_of(b.printed, fresh))

    def _partner(self, taken: s.Syntax, place: int, others: Sequence[s.Syntax]) -> int | None:
        """Return where among `others` the spelling `taken` is, which most likely is at `place`."""
        nearest = sorted(range(len(others)), key=lambda at: abs(at - place))
        for limit in (Weight.BREAKING, Weight.OTHER_TEXT):
            for at in nearest:
                if self._pair(taken, others[at]).weight < limit:
                    return at
        return None

    def _alternatives(self, node: s.Syntax) -> list[s.Syntax]:
        """Return each way to type `node`."""
        if not isinstance(node := self._typed(node), s.Spellings):
            return [node]
        return list(dict.fromkeys(each for n in node.parsed for each in self._alternatives(n)))

    def _as_printed(self, node: s.Syntax) -> s.Syntax:
        """Return a tree without the spellings that are only parsed."""
        if isinstance(node, s.Spellings):
            return self._printed(node.printed)
        return self._conditions.rebuilt(node, s.bits_of(node), self._printed)

    def _as_typed(self, node: s.Syntax) -> s.Syntax:
        """Return a tree without what the parser does not look at."""
        match node:
            case s.Word():
                return self._trees.word(node.text.lower())
            case s.Number():
                line = node.plus, node.times, node.wrap
                style = node.style.lower().lstrip("+") if style_of(node.style).is_bare else "d"
                return self._trees.number(node.bits, node.signed, node.shift, style, *line)
            case s.Operand():
                return self._trees.operand(self._typed(node.item), modifier=node.modifier)
            case s.Target() | s.Effect():
                return s.EMPTY
        return self._conditions.rebuilt(node, s.bits_of(node), self._typed)


def _summed(cases: _Cases) -> tuple[_Cases, Weight, Sequence[int], Sequence[s.Syntax]]:
    """Return the cases that differ, their weight, and the starts and options of what is fresh."""
    differing = [case for case in cases if case[1] is not NONE]
    if not differing:
        return (), Weight.NONE, (), ()
    weight = max(found.weight for _, found in differing)
    return differing, weight, [values.start for values, _ in cases], [f.fresh for _, f in cases]


def _leaves(old: s.Syntax, new: s.Syntax) -> Iterator[Difference]:
    if all(type(node) is s.Extent or node is s.EMPTY for node in (old, new)):
        sizes = [str(node.size) if type(node) is s.Extent else None for node in (old, new)]
        if sizes[0] != sizes[1]:
            yield Difference(True, SIZE, *sizes)
    elif (type(old) is not type(new) or s.EMPTY in (old, new)) and is_mute(old) and is_mute(new):
        is_gain = old is s.EMPTY and (type(new) is s.Effect or is_implicit(new))
        yield Difference(not is_gain, "implied", _implied(old), _implied(new))
    elif type(old) is not type(new) or (type(old) is s.Word and old.text != example(new)):
        yield _other_text(old, new)
    else:
        for field in fields(old)[1:]:
            if (a := getattr(old, field.name)) != (b := getattr(new, field.name)):
                what = _shown(new) if isinstance(new, s.Word) else f"a {type(new).__name__.lower()}"
                aspect = f"{field.name} of {what or 'an operand'}"
                yield Difference(True, aspect, described(a), described(b))


def _implied(node: s.Syntax) -> str | None:
    """Say what a node without text tells of its instruction."""
    if isinstance(node, s.Extent):
        return f"size {node.size}"
    if isinstance(node, s.Effect):
        return f"effect {node.name}" if node.name in EFFECTS else node.name
    if isinstance(node, s.Word) and isinstance(node.meaning, s.Register):
        return f"register {node.meaning.name}"
    return "target" if isinstance(node, s.Target) else None


def described(value: object) -> str | None:
    """Spell a register, or another attribute of a node, so that no two look alike."""
    if isinstance(value, s.Register):
        count = f"any of {value.size}" if value.is_any else value.size
        return f"{count} of {value.file} from {value.first} ({value.name})"
    return None if value is None else str(value).lower()


def _other_text(old: s.Syntax, new: s.Syntax) -> Difference:
    """Show two texts without the punctuation around both, which depends on where they stand."""
    texts = example(old), example(new)
    bare = texts[0].strip(", "), texts[1].strip(", ")
    return Difference(True, "text", *(texts if bare[0] == bare[1] else bare))
