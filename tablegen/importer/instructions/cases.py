"""Learns the words of an instruction that print otherwise than its own syntax, or are illegal."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from operator import eq

from tablegen.importer.instructions.atoms import SplitText, operand_pattern, split_words, with_uses
from tablegen.importer.instructions.learner import HIDDEN, RuleLearner, Seen
from tablegen.importer.instructions.regions import (
    Asking,
    RegionSearch,
    corners,
    random_within,
    star,
)
from tablegen.importer.instructions.rules import (
    SWEPT_BITS,
    LearntRule,
    Scaled,
    TextPart,
    share_within,
    subsets,
    within,
)
from tablegen.importer.instructions.study import Study
from tablegen.limits import TABLE_BITS
from tablegen.model.instructions.forms import UNREAD

_MODES_SWEPT = 10
_COMPARED = 32
_NEARLY = 0.8


class CaseLearner(RuleLearner):
    """Learns of an instruction on one machine. Whoever runs it puts LLVM's answers in `seen`.

    Args:
        always: LLVM is asked to print no aliases.
    """

    def __init__(
        self, study: Study, registers: Container[str], features: frozenset[str], always: bool
    ) -> None:
        super().__init__(study.instruction.fields, study.rules, features)
        self.study, self.registers, self._always = study, registers, always

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """What matches the text that the record gives it."""
        return operand_pattern(self.study.instruction.text, self.study.paired)

    def ask(self, words: list[int]) -> Asking[None]:
        yield words

    def split_anew(self, text: str) -> SplitText:
        return split_words(text, self.registers, len(text.partition(" ")[0]), False)

    def unread(self, text: str) -> list[TextPart]:
        return [f"{text.partition(' ')[0]} {UNREAD}"]

    def known_part(self, mask: int, texts: Mapping[int, str]) -> TextPart | None:
        for use in self.study.uses():
            own = (use.kind.text(use.packed.get(word), self.features) for word in texts)
            if use.packed.mask == mask and all(map(eq, own, texts.values())):
                return use
        return None

    def rule_for(self, word: int) -> LearntRule:
        for rule in self.rules[:-1]:
            if (rule.always or not self._always) and rule.holds(word, self.features):
                return rule
        return self.rules[-1]

    def is_right(self, word: int) -> bool:
        return self.agrees(word, self.seen[word])

    def agrees(self, word: int, seen: Seen) -> bool:
        if seen is HIDDEN:
            return True
        # An alias spells only what the instruction's own syntax allows.
        own, rule = self.rules[-1], self.rule_for(word)
        if (text := own.text(word, self.features)) is not None and rule is not own:
            text = rule.text(word, self.features)
        if text is None or seen is None or UNREAD not in text:
            return text == seen
        if rule is own:
            return bool(self.pattern.fullmatch(seen))
        return text.split()[0] == seen.split()[0]

    def matters(self, word: int, seed: int) -> bool:
        if self.seen[word] is not None:
            return self.seen[word] is not HIDDEN
        # Illegal words have rules of their own, which come first.
        return self.seen[seed] is None and self.rules[-1].text(word, self.features) is not None

    def insert(self, rule: LearntRule) -> None:
        rule.always = self._always or rule.parts is None
        wrong = self.rule_for(rule.witness)
        if rule.parts is None:
            self.rules.insert(0, rule)
        elif wrong.parts is None:
            # No alias can undo an illegal case. It is learnt again, and then leaves this word out.
            self.rules.remove(wrong)
        else:
            super().insert(rule)

    def rule_from(self, seed: int) -> Asking[LearntRule]:
        """Return a rule that has the instruction's own operands in it, where they print alike.

        A user's kind then reaches the alias too, and one rule stands for each name of an operand.
        """
        rule = yield from super().rule_from(seed)
        if not rule.parts:
            return rule
        # Operands that share a field were not told apart well enough to stand anywhere else.
        every, features = self.study.uses(), self.features
        masks = {use.packed.mask for use in every}
        uses = [use for use in every if sum(bool(use.packed.mask & mask) for mask in masks) == 1]
        rich = [use for use in uses if use.kind.names or use.kind.rules[1:]]
        if rule.parse:
            rule = yield from self._wider(rule, with_uses(rule, rich, features))
            same = replace(rule, parts=with_uses(rule, uses, features))
            words = random_within(rule.limits, rule.example, self.free, _COMPARED)
            alike = (same.text(w, features) in (None, rule.text(w, features)) for w in words)
            return same if same.text(seed, features) == self.seen[seed] and all(alike) else rule
        spelt = replace(rule, parts=[str(self.seen[rule.example])])
        return (yield from self._wider(rule, with_uses(spelt, uses, features)))

    def _wider(self, rule: LearntRule, parts: list[TextPart]) -> Asking[LearntRule]:
        """Return the rule with other parts, if those are right on as many words."""
        wider, seed = replace(rule, parts=parts, parse=True), rule.witness
        if parts == rule.parts:
            return rule

        def holds(word: int) -> bool | None:
            if not self.matters(word, seed):
                return None
            return wider.text(word, self.features) == self.seen[word]

        search = RegionSearch(self.fields, self.look, holds, rule.example, self.widest)
        wider.limits = limits = yield from search.limits()
        gains = share_within(limits) >= _NEARLY * share_within(rule.limits)
        fits = all(map(self.is_brief, limits)) and within(limits, seed) and holds(seed)
        return wider if gains and fits else rule

    def learn(self, random_words: int, first: bool) -> Asking[None]:
        """Try random words, and those where special cases are likely.

        `first` is false if LLVM was asked without aliases before.
        """
        study, example = self.study, self.rules[-1].example
        words = random_within([], example, self.free, random_words)
        yield from self.look(words + corners(self.fields, example))
        irregular = study.irregular or study.hints or not all(map(self.is_right, self.seen))
        if not first and not irregular:
            return
        words = star(self.fields, example) if irregular else []
        for _, mask, value in study.hints:
            loose = [field for field in self.fields if field.mask & ~mask]
            words += [word & ~mask | value for word in (example, *star(loose, example))]
        # Conditions and modes often mean something together, which registers and offsets seldom do.
        modes = sum(f.mask for f in self.fields if f.family is None and len(f.bits) < TABLE_BITS)
        every = (example & ~modes | value for value in subsets(modes))
        if is_swept := modes.bit_count() <= _MODES_SWEPT:
            words += every
        else:
            words += random_within([], example, modes, 1 << _MODES_SWEPT)
        yield from self.correct(words)
        if self.rules[1:] and not is_swept and modes.bit_count() <= SWEPT_BITS:
            yield from self.correct(every)
        if self.rules[1:]:
            self._widen()

    def correct(self, words: Iterable[int]) -> Asking[None]:
        """Learn the cases that some more words show."""
        yield from self.look(words)
        if not (yield from self.refine()):
            self.study.give_up("its text follows no rule that was found")

    def _widen(self) -> None:
        """Let a case take the values of its narrower cases, so that both texts assemble."""
        cases = [rule for rule in self.rules[:-1] if rule.parts and rule.always == self._always]
        before = list(self.rules)
        narrowest_first = iter(sorted(cases, key=lambda rule: share_within(rule.limits)))
        self.rules[:] = [next(narrowest_first) if rule in cases else rule for rule in before]
        if self.rules != before and not all(map(self.is_right, self.seen)):
            self.rules[:] = before
        names = {rule: str(self.seen.get(rule.witness)).partition(" ")[0] for rule in cases}
        counts = Counter(names.values())
        for rule in cases:
            # Cases of one mnemonic may print alike on the values that they leave to others.
            if counts[names[rule]] == 1:
                self._drop_exceptions(rule)
        self.drop_unused(set(cases))

    def _drop_exceptions(self, rule: LearntRule) -> None:
        shown = [use.packed.mask for use in rule.uses()]
        shown += [part.mask for part in rule.parts or () if isinstance(part, Scaled)]
        for limit in [each for each in rule.limits if each.mask in shown and not each.inside]:
            limits, rule.limits = rule.limits, tuple(e for e in rule.limits if e != limit)
            gained = (word for word in self.seen if word & limit.mask in limit.values)
            if any(self.seen[word] and self.rule_for(word) is rule for word in gained):
                rule.limits = limits
