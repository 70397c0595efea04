"""Learns how one instruction prints: its own syntax, and then the cases that print otherwise."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from operator import eq

from tablegen.importer.instructions.atoms import SplitText, operand_pattern, split_words, with_uses
from tablegen.importer.instructions.encodings import AsmOperand, BitPattern, LlvmInstruction
from tablegen.importer.instructions.kinds import KindLearner, corners, packed, unknown_kind
from tablegen.importer.instructions.learner import HIDDEN, RuleLearner, Seen
from tablegen.importer.instructions.regions import (
    NARROW,
    TABLE_BITS,
    Asking,
    RegionSearch,
    plainest,
    random_within,
    star,
    values_of,
)
from tablegen.importer.instructions.rules import (
    SWEPT_BITS,
    UNREAD,
    KindUse,
    LearntKind,
    LearntRule,
    Needs,
    Scaled,
    TextPart,
    share_within,
    subsets,
    within,
)

_HIDDEN_TRIED = 16
_MODES_SWEPT = 10


@dataclass(eq=False)
class Study:
    """What is known of an instruction.

    Attributes:
        rules: The cases that print otherwise, and last its own syntax. Empty while it is unread.
        problem: Why it is unread.
        examples: Words that LLVM decodes as it, the plainest first.
        seeds: A few words that print as its record says, and differ in every field.
        paired: The place in its text of an operand that prints a comma.
        irregular: Some word near the first seed is illegal, or does not print as the record says.
        narrower: The instructions whose words are all among its own, by name.
        missed: LLVM was seen to decode one of its words that we do not.
        hints: Its words that other records or aliases single out.
        beats: The instructions that match some of its words, and lose them to it.
        left_out: Why it is only in the tables, and never decoded.
    """

    instruction: LlvmInstruction
    needs: Needs
    rules: list[LearntRule] = field(default_factory=list)
    problem: str = ""
    examples: list[int] = field(default_factory=list)
    seeds: list[int] = field(default_factory=list)
    paired: int | None = None
    irregular: bool = False
    narrower: set[str] = field(default_factory=set)
    missed: bool = False
    hints: list[BitPattern] = field(default_factory=list)
    beats: list["Study"] = field(default_factory=list)
    left_out: str = ""
    should_be: int = 0

    @property
    def name(self) -> str:
        return self.instruction.record.name

    def give_up(self, problem: str) -> None:
        self.rules.clear()
        self.problem = self.problem or problem


@dataclass
class KindShelf:
    """The kinds so far by operand type and fields, and which of those are being learnt."""

    registers: frozenset[str]
    kinds: dict[object, list[LearntKind]] = field(default_factory=dict)
    busy: set[object] = field(default_factory=set)


def key_of(kind: LearntKind) -> object:
    return kind.name, tuple((each.bits, each.access, each.family) for each in kind.fields)


class StudyLearner(RuleLearner):
    """Learns of an instruction on one machine. Whoever runs it puts LLVM's answers in `seen`.

    Args:
        always: LLVM is asked to print no aliases.
    """

    def __init__(
        self, study: Study, shelf: KindShelf, features: frozenset[str], always: bool
    ) -> None:
        super().__init__(study.instruction.fields, study.rules, features)
        self.study, self._shelf, self._always = study, shelf, always

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return operand_pattern(self.study.instruction.text, self.study.paired)

    def ask(self, words: list[int]) -> Asking[None]:
        yield words

    def split_anew(self, text: str) -> SplitText:
        return split_words(text, self._shelf.registers, len(text.partition(" ")[0]), False)

    def unread(self, text: str) -> list[TextPart]:
        return [f"{text.partition(' ')[0]} {UNREAD}"]

    def known_part(self, mask: int, texts: Mapping[int, str]) -> TextPart | None:
        for use in self.rules[-1].uses():
            own = (use.kind.text(use.packed.get(word), self.features) for word in texts)
            if use.packed.mask == mask and all(map(eq, own, texts.values())):
                return use
        return None

    def rule_for(self, word: int) -> LearntRule:
        for rule in self.rules[:-1]:
            if (rule.always or not self._always) and rule.holds(word, self.features):
                return rule
        return self.rules[-1]

    def predicted(self, word: int) -> str | None:
        # An alias spells only what the instruction's own syntax allows.
        own, rule = self.rules[-1].text(word, self.features), self.rule_for(word)
        return own if own is None or rule is self.rules[-1] else rule.text(word, self.features)

    def is_right(self, word: int) -> bool:
        return self.agrees(word, self.seen[word])

    def agrees(self, word: int, seen: Seen) -> bool:
        if seen is HIDDEN or (text := self.predicted(word)) == seen:
            return True
        if text is None or seen is None or UNREAD not in text:
            return False
        if self.rule_for(word) is self.rules[-1]:
            return bool(self._pattern.fullmatch(seen))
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
        rule = yield from super().rule_from(seed)
        if not rule.parse or not rule.parts:
            return rule
        # One rule with the instruction's own operands can stand for a rule for each of their names.
        wider = replace(rule, parts=with_uses(rule, self.rules[-1].uses(), self.features))
        if wider.parts == rule.parts:
            return rule

        def holds(word: int) -> bool | None:
            return (
                wider.text(word, self.features) == self.seen[word]
                if self.matters(word, seed)
                else None
            )

        search = RegionSearch(self.fields, self.look, holds, rule.example, self.widest)
        wider.limits = yield from search.limits()
        gains = share_within(wider.limits) >= share_within(rule.limits) and all(
            map(self.is_brief, wider.limits)
        )
        return wider if gains and within(wider.limits, seed) and holds(seed) else rule

    def find_examples(self, counts: Sequence[int]) -> Asking[None]:
        """Find words that decode as the instruction, in ever larger numbers of random ones."""
        word = self.study.instruction.pattern.value | self.study.instruction.should_be
        for count in counts:
            words = random_within([], word, self.free, count)
            # Sparse words too, for fields with few legal values.
            sparse = (one & other for one, other in zip(words[::4], words[1::4], strict=False))
            yield from self.look([*words, *sparse, word])
            if legal := [each for each, seen in self.seen.items() if isinstance(seen, str)]:
                first = plainest(
                    self.fields, [each for each in legal if self._columns(each)] or legal
                )
                self.study.examples = sorted(legal, key=lambda each: each != first)[:32]
                return

    def _columns(self, word: int) -> tuple[str, ...] | None:
        """Return the text of each operand, with one more, if the word prints as the record says."""
        seen = self.seen[word]
        found = self._pattern.fullmatch(seen) if isinstance(seen, str) else None
        return (*found.groups(), "") if found else None

    def learn_syntax(self) -> Asking[None]:
        """Learn the kind of each operand in the instruction's own text."""
        examples = self.study.examples
        yield from self.look([*examples, *star(self.fields, examples[0])])
        if not self._columns(examples[0]):
            yield from self.look(corners(self.fields, examples[0]))
        shown = [word for word in self.seen if self._columns(word)]
        seeds = self.study.seeds = [plainest(self.fields, shown)] if shown else []
        if seeds:
            yield from self.look(star(self.fields, seeds[0]))
            self._find_pair(seeds[0])
            apart = (word for word in examples if self._columns(word))
            seeds += sorted(
                apart, key=lambda w: sum(not (w ^ seeds[0]) & f.mask for f in self.fields)
            )[:4]
        parts: list[TextPart] = []
        columns = iter(range(len(self.study.instruction.text)))
        for part in self.study.instruction.text:
            if isinstance(part, str):
                parts.append(part)
            else:
                parts.append((yield from self._operand(part, next(columns))))
        example = (seeds or examples)[0]
        self.rules.append(LearntRule((), parts, example, example, always=True))
        self.study.irregular = not all(map(self._columns, star(self.fields, example)))

    def _find_pair(self, seed: int) -> None:
        """If the text has more commas than the record, cut it so that a field changes only its own operand."""
        text = self.study.instruction.text
        if str(self.seen[seed]).count(",") <= sum(
            part.count(",") for part in text if isinstance(part, str)
        ):
            return

        def changes(paired: int | None) -> int:
            self._pattern = operand_pattern(text, paired)
            if not self._columns(seed):
                return len(self.fields) * len(text)
            operands = [part for part in text if not isinstance(part, str)]
            rows = {
                f: [*filter(None, map(self._columns, values_of(f, seed, NARROW)))]
                for f in self.fields
            }
            return sum(
                len({row[at] for row in rows[each]}) > 1
                for at, operand in enumerate(operands)
                for each in self.fields
                if each not in operand.fields
            )

        places = [at for at, part in enumerate(text[:-1]) if not isinstance(part, str)]
        self.study.paired = min([None, *places], key=changes)
        self._pattern = operand_pattern(text, self.study.paired)

    def _column(self, at: int, word: int) -> Seen:
        columns = self._columns(word)
        return columns[at] if columns else None if self.seen[word] is None else HIDDEN

    def _see(self, use: KindUse, values: list[int]) -> Asking[list[Seen]]:
        """Find how an operand prints. A value can fail by chance, as when it equals another."""
        found: dict[int, Seen] = {}
        for seed in self.study.seeds[: None if len(use.packed.bits) <= NARROW else 2]:
            left = [value for value in values if not isinstance(found.get(value), str)]
            words = [use.packed.put(value, seed) for value in left]
            yield from self.look(words)
            for value, word in zip(left, words, strict=True):
                if (seen := self._column(use.column, word)) is not None or value not in found:
                    found[value] = seen
        return [found[value] for value in values]

    def kind_learner(self, use: KindUse) -> KindLearner:
        return KindLearner(use.kind, partial(self._see, use), self._shelf.registers, self.features)

    def _operand(self, operand: AsmOperand, at: int) -> Asking[TextPart]:
        if not self.study.seeds:  # It always prints otherwise, so another instruction must tell.
            return KindUse(unknown_kind(operand.type, packed(operand.fields)), operand.fields, at)
        seed, text = self.study.seeds[0], partial(self._column, at)
        around = {each: values_of(each, seed, NARROW) for each in self.fields}
        # A field that changes it for just a few values makes a case of the instruction instead.
        shown = {
            f: [each for each in map(text, around[f]) if isinstance(each, str)] for f in self.fields
        }
        changing = (f for f, own in shown.items() if 4 * own.count(str(text(seed))) < 3 * len(own))
        fields = tuple(dict.fromkeys([*operand.fields, *changing]))
        if not fields:
            return str(text(seed))
        use = KindUse(LearntKind(operand.type, packed(fields)), fields, at)
        shelf, key = self._shelf, key_of(use.kind)
        tried = 0
        # Another instruction may be learning this type. It is then waited for, and tried too.
        while key in shelf.busy or shelf.kinds.setdefault(key, [])[tried:]:
            if key in shelf.busy:
                yield []
                continue
            known, tried = shelf.kinds[key][tried], tried + 1
            values = [use.packed.get(word) for each in fields for word in around[each]]
            values += islice(known.hidden, _HIDDEN_TRIED)
            samples = zip(values, (yield from self._see(use, values)), strict=True)
            if all(self._agrees(known, value, seen) for value, seen in samples):
                return KindUse(known, fields, at)
        shelf.busy.add(key)
        try:
            yield from self.kind_learner(use).learn(use.packed.get(seed))
        finally:
            shelf.busy.remove(key)
        shelf.kinds[key].append(use.kind)
        return use

    def _agrees(self, kind: LearntKind, value: int, seen: Seen) -> bool:
        return seen is HIDDEN or seen == kind.seen.get(value, kind.text(value, self.features))

    def learn_cases(self, random_words: int, first: bool) -> Asking[None]:
        """Try random words, and those where special cases are likely.

        `first` is false if LLVM was asked without aliases before.
        """
        example = self.rules[-1].example
        yield from self.look(
            [*random_within([], example, self.free, random_words), *corners(self.fields, example)]
        )
        words = []
        if (
            irregular := self.study.irregular
            or self.study.hints
            or not all(map(self.is_right, self.seen))
        ):
            words += star(self.fields, example)
        for _, mask, value in self.study.hints:
            loose = [each for each in self.fields if each.mask & ~mask]
            words += [word & ~mask | value for word in (example, *star(loose, example))]
        # Conditions and modes often mean something together, which registers and offsets seldom do.
        modes = [f for f in self.fields if f.family is None and len(f.bits) < TABLE_BITS]
        mask = sum(each.mask for each in modes)
        if mask.bit_count() <= _MODES_SWEPT and (first or irregular):
            words += [example & ~mask | value for value in subsets(mask)]
        elif first or irregular:
            words += random_within([], example, mask, 1 << _MODES_SWEPT)
        else:
            return
        yield from self.look(words)
        right = yield from self.refine()
        if right and len(self.rules) > 1 and mask.bit_count() <= SWEPT_BITS:
            yield from self.look(example & ~mask | value for value in subsets(mask))
            right = yield from self.refine()
        if right:
            self._widen()
        self.finish(right)

    def _widen(self) -> None:
        """Let a case take the values of its narrower cases, so that both texts assemble."""
        cases = [r for r in self.rules[:-1] if r.parts and r.always == self._always]
        before = list(self.rules)
        narrowest_first = iter(sorted(cases, key=lambda rule: share_within(rule.limits)))
        self.rules[:] = [next(narrowest_first) if rule in cases else rule for rule in before]
        if self.rules != before and not all(map(self.is_right, self.seen)):
            self.rules[:] = before
        names = Counter(str(rule.parts[0]).split()[0] for rule in cases if rule.parts)
        # Cases of one mnemonic may print alike on the values that they leave to others.
        for rule in (
            each for each in cases if each.parts and names[str(each.parts[0]).split()[0]] == 1
        ):
            shown = [use.packed.mask for use in rule.uses()]
            shown += [part.mask for part in rule.parts or () if isinstance(part, Scaled)]
            for limit in [each for each in rule.limits if each.mask in shown and not each.inside]:
                limits, rule.limits = rule.limits, tuple(e for e in rule.limits if e != limit)
                gained = [
                    w
                    for w in self.seen
                    if w & limit.mask in limit.values and within(rule.limits, w)
                ]
                if any(self.rule_for(word) is rule and self.seen[word] for word in gained):
                    rule.limits = limits
        self.drop_unused(set(cases))

    def correct(self, words: Iterable[int]) -> Asking[None]:
        """Learn the cases of some words that are wrong."""
        yield from self.look(words)
        self.finish((yield from self.refine()))

    def finish(self, right: bool) -> None:
        if not right:
            self.study.give_up("its text follows no rule that was found")
