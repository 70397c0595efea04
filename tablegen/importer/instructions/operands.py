"""Learns an instruction's own syntax: where its text has operands, and the kind of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from tablegen.importer.instructions.atoms import operand_pattern
from tablegen.importer.instructions.cases import CaseLearner
from tablegen.importer.instructions.encodings import AsmOperand
from tablegen.importer.instructions.kinds import KindLearner, packed, unknown_kind
from tablegen.importer.instructions.learner import HIDDEN, Seen
from tablegen.importer.instructions.regions import (
    NARROW,
    Asking,
    corners,
    plainest,
    star,
    values_of,
)
from tablegen.importer.instructions.rules import KindUse, LearntKind, LearntRule, TextPart

_EXAMPLES = 32
_OTHER_SEEDS = 4
_HIDDEN_TRIED = 16


@dataclass
class KindShelf:
    """The kinds so far by operand type and fields, and which of those are being learnt."""

    kinds: dict[object, list[LearntKind]] = field(default_factory=dict)
    busy: set[object] = field(default_factory=set)

    def fullest(self, kind: LearntKind) -> LearntKind:
        """Return the kind that knows the most values, of those that agree with all seen of this."""
        others = self.kinds.get(_key(kind), ())
        for other in sorted(others, key=lambda each: (len(each.hidden), -len(each.names))):
            seen = kind.seen.items()
            if other is kind or all(other.text(value, frozenset()) == text for value, text in seen):
                return other
        return kind


def _key(kind: LearntKind) -> object:
    return kind.name, tuple((each.bits, each.access, each.family) for each in kind.fields)


class OperandSearch:
    """Reads the operands out of the texts that a learner sees."""

    def __init__(self, learner: CaseLearner) -> None:
        self._learner, self._study, self._fields = learner, learner.study, learner.fields
        self._look, self._seen = learner.look, learner.seen

    def _columns(self, word: int) -> tuple[str, ...] | None:
        """Return the text of each operand, and one more, if the word prints as the record says."""
        seen = self._seen[word]
        found = self._learner.pattern.fullmatch(seen) if isinstance(seen, str) else None
        return (*found.groups(), "") if found else None

    def _column(self, at: int, word: int) -> Seen:
        if columns := self._columns(word):
            return columns[at]
        return None if self._seen[word] is None else HIDDEN

    def find_examples(self, counts: Sequence[int]) -> Asking[None]:
        """Find words that decode as the instruction, in ever larger numbers of random ones."""
        for count in counts:
            words = self._study.random_words(count)
            # Sparse words too, for fields with few legal values.
            words += [one & other for one, other in zip(words[1::4], words[2::4], strict=False)]
            yield from self._look(words)
            if legal := [word for word, seen in self._seen.items() if isinstance(seen, str)]:
                first = plainest(self._fields, [*filter(self._columns, legal)] or legal)
                self._study.examples = sorted(legal, key=lambda word: word != first)[:_EXAMPLES]
                return

    def learn_syntax(self, shelf: KindShelf) -> Asking[None]:
        study = self._study
        yield from self._find_seeds()
        parts: list[TextPart] = []
        at = 0
        for part in study.instruction.text:
            if isinstance(part, str):
                parts.append(part)
            else:
                parts.append((yield from self._operand(part, at, shelf)))
                at += 1
        example = (study.seeds or study.examples)[0]
        study.rules.append(LearntRule((), parts, example, example, always=True))
        study.irregular = not all(map(self._columns, star(self._fields, example)))

    def _find_seeds(self) -> Asking[None]:
        examples = self._study.examples
        yield from self._look([*examples, *star(self._fields, examples[0])])
        if not self._columns(examples[0]):
            yield from self._look(corners(self._fields, examples[0]))
        if shown := [*filter(self._columns, self._seen)]:
            seed = plainest(self._fields, shown)
            yield from self._look(star(self._fields, seed))
            self._find_pair(seed)
            others = [*filter(self._columns, examples)]
            others.sort(key=lambda word: sum(not (word ^ seed) & f.mask for f in self._fields))
            self._study.seeds = [seed, *others[:_OTHER_SEEDS]]

    def _find_pair(self, seed: int) -> None:
        """Cut a text with more commas than the record so that fields change their own operands."""
        text = self._study.instruction.text
        operands = [part for part in text if not isinstance(part, str)]
        commas = sum(part.count(",") for part in text if isinstance(part, str))
        if str(self._seen[seed]).count(",") <= commas:
            return

        def strays(paired: int | None) -> int:
            self._learner.pattern = operand_pattern(text, paired)
            if not self._columns(seed):
                return len(self._fields) * len(text)
            return sum(
                len({*self._shown(at, values_of(each, seed, NARROW))}) > 1
                for at, operand in enumerate(operands)
                for each in self._fields
                if each not in operand.fields
            )

        places = [at for at, part in enumerate(text[:-1]) if not isinstance(part, str)]
        self._study.paired = min([None, *places], key=strays)
        self._learner.pattern = operand_pattern(text, self._study.paired)

    def _shown(self, at: int, words: Sequence[int]) -> list[str]:
        return [columns[at] for columns in map(self._columns, words) if columns]

    def _operand(self, operand: AsmOperand, at: int, shelf: KindShelf) -> Asking[TextPart]:
        if not self._study.seeds:  # It always prints otherwise, so another instruction must tell.
            return KindUse(unknown_kind(operand.type, packed(operand.fields)), operand.fields, at)
        seed = self._study.seeds[0]
        [own] = self._shown(at, [seed])
        # A field that changes it for just a few values makes a case of the instruction instead.
        shown = {each: self._shown(at, values_of(each, seed, NARROW)) for each in self._fields}
        changing = (each for each, texts in shown.items() if 4 * texts.count(own) < 3 * len(texts))
        if not (fields := tuple(dict.fromkeys([*operand.fields, *changing]))):
            return own
        use = KindUse(LearntKind(operand.type, packed(fields)), fields, at)
        key, tried = _key(use.kind), 0
        known = shelf.kinds.setdefault(key, [])
        # Another instruction may be learning this type. It is then waited for, and tried too.
        while key in shelf.busy or known[tried:]:
            if key in shelf.busy:
                yield []
            elif (yield from self._fits(use, known[tried])):
                return KindUse(known[tried], fields, at)
            else:
                tried += 1
        shelf.busy.add(key)
        try:
            yield from self._kind_learner(use).learn(use.packed.get(seed))
        finally:
            shelf.busy.remove(key)
        known.append(use.kind)
        return use

    def _fits(self, use: KindUse, kind: LearntKind) -> Asking[bool]:
        values = [*map(use.packed.get, star(use.fields, self._study.seeds[0]))]
        values += islice(kind.hidden, _HIDDEN_TRIED)
        return all(
            seen is HIDDEN or seen == kind.seen.get(value, kind.text(value, self._learner.features))
            for value, seen in zip(values, (yield from self._see(use, values)), strict=True)
        )

    def _see(self, use: KindUse, values: list[int]) -> Asking[list[Seen]]:
        """Find how an operand prints. A value can fail by chance, as when it equals another."""
        found: dict[int, Seen] = {}
        for seed in self._study.seeds[: None if len(use.packed.bits) <= NARROW else 2]:
            left = [value for value in values if not isinstance(found.get(value), str)]
            words = [use.packed.put(value, seed) for value in left]
            yield from self._look(words)
            for value, word in zip(left, words, strict=True):
                if (seen := self._column(use.column, word)) is not None or value not in found:
                    found[value] = seen
        return [found[value] for value in values]

    def _kind_learner(self, use: KindUse) -> KindLearner:
        learner = self._learner
        return KindLearner(use.kind, partial(self._see, use), learner.registers, learner.features)

    def correct_kinds(self, uses: Sequence[KindUse]) -> Asking[None]:
        """Give the kinds of some operands the rules that this machine needs."""
        for use in uses:
            value = use.packed.get(self._study.seeds[0])
            words = [use.packed.put(value, seed) for seed in self._study.seeds]
            yield from self._look(words)
            # If other fields change it here, the instruction prints otherwise, and not the kind.
            if len({*self._shown(use.column, words)}) <= 1:
                yield from self._kind_learner(use).correct()
