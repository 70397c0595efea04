"""Learns how one operand prints, by changing it in an instruction that has it."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import replace

from tablegen.importer.instructions.atoms import SplitText, split_words
from tablegen.importer.instructions.learner import HIDDEN, RuleLearner, Seen
from tablegen.importer.instructions.regions import (
    Asking,
    corners,
    plainest,
    random_within,
    star,
)
from tablegen.importer.instructions.rules import (
    SWEPT_BITS,
    BitLimit,
    LearntKind,
    LearntRule,
    WordField,
    joined,
    subsets,
)
from tablegen.limits import TABLE_BITS
from tablegen.model.instructions.forms import UNREAD

_MOST_NAMES = 4096
_RANDOM = 2048
_MOST_RETRIED = 257


def packed(fields: Sequence[WordField]) -> tuple[WordField, ...]:
    """Return the fields of a kind. They say what is written only if several are registers."""
    several = sum(field.family is not None for field in fields) > 1
    own, low = [], 0
    for field in fields:
        bits = tuple(range(low, low := low + len(field.bits)))
        own.append(replace(field, bits=bits, access=field.access if several else ""))
    return tuple(own)


def unread_rules() -> list[LearntRule]:
    return [LearntRule((), [UNREAD], 0, parse=False)]


def unknown_kind(name: str, fields: tuple[WordField, ...]) -> LearntKind:
    return LearntKind(name, fields, unread_rules(), hidden=range(1 << len(joined(fields).bits)))


class KindLearner(RuleLearner):
    """Fills in a kind. `see` finds how its values print."""

    def __init__(
        self,
        kind: LearntKind,
        see: Callable[[list[int]], Asking[list[Seen]]],
        registers: Container[str],
        features: frozenset[str],
    ) -> None:
        super().__init__(kind.fields, kind.rules, features)
        self._kind, self._see, self._registers = kind, see, registers
        self._width = self.free.bit_count()
        self.widest = SWEPT_BITS if len(self.fields) == 1 else self.widest
        self._in_digits = False

    def ask(self, words: list[int]) -> Asking[None]:
        self.seen.update(zip(words, (yield from self._see(words)), strict=True))
        for word in self._kind.names.keys() & words:
            if self._kind.names[word].holds(word, self.features):
                self.seen[word] = HIDDEN

    def split_anew(self, text: str) -> SplitText:
        return split_words(text, self._registers, 0, self._in_digits)

    def learn(self, example: int) -> Asking[None]:
        kind = self._kind
        swept = self._width <= max(self.widest, TABLE_BITS)
        yield from self.look(
            [example, *random_within([], example, self.free, 64 if swept else _RANDOM)]
        )
        yield from self.look(subsets(self.free) if swept else star(self.fields, example))
        yield from self.look(corners(self.fields, example))
        hidden = frozenset(word for word, seen in self.seen.items() if seen is HIDDEN)
        if swept and len(self.fields) == 1:
            self._take_names()
        if texts := [word for word, seen in self.seen.items() if isinstance(seen, str)]:
            commonest = Counter(map(self.shape, texts[:64])).most_common(1)[0][0]
            first = (word for word in texts[:64] if self.shape(word) == commonest)
            self.insert((yield from self.rule_from(plainest(self.fields, first))))
        if not (yield from self.refine()):
            self.rules[:] = unread_rules()
        self.drop_unused(set(self.rules))
        kind.seen |= {word: seen for word, seen in self.seen.items() if seen is not HIDDEN}
        # What prints as something else here may show on another machine, or without aliases.
        if unknown := frozenset(word for word in hidden if not self.rule_for(word)):
            limits = (BitLimit(self.free, unknown),) if swept else ()
            self.rules.append(LearntRule(limits, [UNREAD], min(unknown), min(unknown), parse=False))
        kind.hidden = sorted(hidden)

    def correct(self) -> Asking[None]:
        """Add the rules that another machine than the first needs."""
        kind = self._kind
        self._in_digits = self._width > TABLE_BITS and bool(kind.names)
        every = list(kind.seen)
        yield from self.look([*kind.names, *every[:: len(every) // _MOST_RETRIED + 1]])
        if not all(map(self.is_right, self.seen)):
            kind.gated = True
            if not (yield from self.refine()):
                self.rules[:] = unread_rules()

    def _take_names(self) -> None:
        """Make a name of each text whose shape is rare, and leave the rest to the rules."""
        texts = {word: seen for word, seen in self.seen.items() if isinstance(seen, str)}
        counts = Counter(map(self.shape, texts))
        if len(counts) > _MOST_NAMES:
            self._in_digits = True
            self._splits.clear()
            counts = Counter(map(self.shape, texts))
        rare = max(3, len(texts) // 16)
        named = [
            word
            for word, text in texts.items()
            if "r" not in (split := self.split(text)).shape[-1]
            and (counts[split.shape] < rare or not split.columns)
        ]
        # So is a lone number that is written otherwise than the rest, as 0 among hexadecimal ones.
        numbers = {w: c[0] for w, t in texts.items() if len(c := self.split(t).columns) == 1}
        plain = [word for word, number in numbers.items() if number.isdigit()]
        if len(plain) == 1 and sum(number.startswith("0x") for number in numbers.values()) > rare:
            named += plain
        if len(named) <= _MOST_NAMES:
            for word in sorted({*named}):
                self._kind.names[word] = LearntRule((), [texts[word]], word, word)
                self._kind.seen[word], self.seen[word] = texts[word], HIDDEN
