"""Learns rules from the words that the rules so far get wrong.

Each such word gives one new rule, which goes just before the rule that was wrong. So exceptions
come first, and a rule need not be right on the words that an earlier one takes.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum

from tablegen.importer.instructions.atoms import SplitText, line_through
from tablegen.importer.instructions.formulas import conditions, sum_of
from tablegen.importer.instructions.regions import (
    NARROW,
    Asking,
    RegionSearch,
    Verdict,
    random_within,
    together,
    values_of,
)
from tablegen.importer.instructions.rules import (
    BitLimit,
    LearntRule,
    Listed,
    TextPart,
    WordField,
    single_bits,
    subsets,
    within,
)
from tablegen.limits import TABLE_BITS
from tablegen.model.instructions.forms import UNREAD

_MOST_RULES = 600
_MOST_OF_ONE_SHAPE = 24
_PASSES = 6
_MOST_EXCEPTIONS = 2
# A longer list follows some rule, which a person should state.
_LONGEST_TABLE = 1024
_LONGEST_LIMIT = 600


class Hidden(Enum):
    """The word is another instruction's, or prints in a way that does not show the operand."""

    HIDDEN = 0


HIDDEN = Hidden.HIDDEN
# LLVM's text, or None for an illegal word.
Seen = str | Hidden | None


class RuleLearner:
    """Learns `rules` for the words that differ in `fields`. A subclass says how to see them."""

    def __init__(
        self, fields: Sequence[WordField], rules: list[LearntRule], features: frozenset[str]
    ) -> None:
        self.fields, self.rules, self.features = fields, rules, features
        self.free = sum(field.mask for field in fields)
        self.seen: dict[int, Seen] = {}
        self.widest = NARROW
        self._splits: dict[str, SplitText] = {}

    def ask(self, words: list[int]) -> Asking[None]:
        """Put what LLVM says of the words in `seen`."""
        raise NotImplementedError

    def split_anew(self, text: str) -> SplitText:
        raise NotImplementedError

    def unread(self, text: str) -> list[TextPart]:
        """Return what to print in place of a text that follows no rule that we know."""
        return [UNREAD]

    def known_part(self, mask: int, texts: Mapping[int, str]) -> TextPart | None:
        """Return what is known to give these texts for the bits of `mask`, if anything is."""
        return None

    def rule_for(self, word: int) -> LearntRule | None:
        return next((rule for rule in self.rules if rule.holds(word, self.features)), None)

    def is_right(self, word: int) -> bool:
        seen, rule = self.seen[word], self.rule_for(word)
        text = rule and rule.text(word, self.features)
        return text == seen or seen is HIDDEN or bool(text and seen is not None and UNREAD in text)

    def matters(self, word: int, seed: int) -> bool:
        """Say whether a new rule for `seed` must be right on `word`."""
        return self.seen[word] is not HIDDEN

    def look(self, words: Iterable[int]) -> Asking[None]:
        if new := [word for word in dict.fromkeys(words) if word not in self.seen]:
            yield from self.ask(new)

    def split(self, text: str) -> SplitText:
        if text not in self._splits:
            self._splits[text] = self.split_anew(text)
        return self._splits[text]

    def shape(self, word: int) -> object:
        seen = self.seen[word]
        return self.split(seen).shape if isinstance(seen, str) else seen

    def refine(self) -> Asking[bool]:
        """Add rules until all that has been seen is right. Return whether that succeeded."""
        old, tries = set(self.rules), Counter[object]()
        for _ in range(_PASSES):
            if not (wrong := [word for word in self.seen if not self.is_right(word)]):
                self.drop_unused(set(self.rules) - old)
                return True
            while wrong:
                # Texts of different shapes need a rule each, so those are learnt side by side.
                seeds = {self.shape(word): word for word in reversed(wrong)}
                tries.update(seeds.keys())
                if len(self.rules) > _MOST_RULES or max(tries.values()) > _MOST_OF_ONE_SHAPE:
                    return False
                learnt = yield from together([*map(self.rule_from, seeds.values())])
                for rule in learnt:
                    if not self.is_right(rule.witness):
                        self.insert(rule)
                wrong = [word for word in wrong if not self.is_right(word)]
        return False

    def drop_unused(self, rules: set[LearntRule]) -> None:
        """Drop those of some rules that later ones have taken all words from."""
        if rules:
            used = {self.rule_for(word) for word, seen in self.seen.items() if seen is not HIDDEN}
            self.rules[:] = [rule for rule in self.rules if rule in used or rule not in rules]

    def insert(self, rule: LearntRule) -> None:
        wrong = self.rule_for(rule.witness)
        self.rules.insert(self.rules.index(wrong) if wrong else len(self.rules), rule)

    def rule_from(self, seed: int) -> Asking[LearntRule]:
        """Return a rule that is right on `seed`, and on as many words around it as may be."""
        rule = yield from self._rule(seed)
        rule.witness = seed
        return rule

    def is_brief(self, limit: BitLimit) -> bool:
        return len(" ".join(conditions(self.fields, limit))) <= _LONGEST_LIMIT

    def _rule(self, seed: int) -> Asking[LearntRule]:
        text, shape = self.seen[seed], self.shape(seed)

        def alike(word: int) -> bool | None:
            return self.shape(word) == shape if self.matters(word, seed) else None

        def alike_and_wrong(word: int) -> bool | None:
            return alike(word) and not self.is_right(word)

        # All words of the seed's shape may follow one rule. If not, the seed is an exception.
        again = any(rule.witness == seed for rule in self.rules)
        for holds in (alike_and_wrong,) if again else (alike, alike_and_wrong):
            search = RegionSearch(self.fields, self.look, holds, seed, self.widest)
            limits = yield from search.limits()
            if not within(limits, seed):
                continue
            rule = LearntRule(limits, None, search.centre)
            if not isinstance(text, str):
                if self._all_illegal(rule):
                    return rule
            elif all(map(self.is_brief, limits)):
                yield from self._fit(rule, seed, holds)
                if within(rule.limits, seed) and rule.text(seed, self.features) == text:
                    return rule
        if not isinstance(text, str):
            return self._narrowed(seed)
        limits = tuple(each for each in limits if self.is_brief(each) and within([each], seed))
        example = search.centre if within(limits, search.centre) else seed
        return LearntRule(limits, self.unread(text), example, parse=False)

    def _all_illegal(self, rule: LearntRule) -> bool:
        legal = (word for word, seen in self.seen.items() if isinstance(seen, str))
        return not any(within(rule.limits, word) for word in legal)

    def _narrowed(self, seed: int) -> LearntRule:
        """Return a rule for illegal words, with as few fields fixed as keep the legal ones out."""
        pins = [BitLimit(field.mask, frozenset([seed & field.mask])) for field in self.fields]
        for pin in sorted(pins, key=lambda pin: -pin.mask.bit_count()):
            others = [each for each in pins if each != pin]
            if self._all_illegal(LearntRule(tuple(others), None, seed)):
                pins = others
        return LearntRule(tuple(pins), None, seed)

    def _fit(self, rule: LearntRule, seed: int, holds: Verdict) -> Asking[None]:
        """Give a rule its parts, and narrow it to where they are known. It has none on failure."""
        text = self.seen[rule.example]
        assert isinstance(text, str)
        shape, columns = self.split(text)
        parts: list[TextPart] = [shape[0]]
        for at in range(len(columns)):

            def column(word: int, at: int = at) -> str | None:
                seen = self.seen.get(word)
                if isinstance(seen, str) and within(rule.limits, word) and holds(word):
                    return self.split(seen).columns[at]
                return None

            atom = yield from self._atom(rule, seed, column)
            if atom is None:
                return
            parts += [atom, shape[at + 1]]
        rule.parts = parts
        # The text may depend on a field that could not be moved.
        for field in self.fields:
            moved = values_of(field, rule.example, NARROW)
            if all(self.seen.get(word) is HIDDEN for word in moved if word != rule.example):
                rule.limits += (BitLimit(field.mask, frozenset([rule.example & field.mask])),)
        yield from self.look(random_within(rule.limits, rule.example, self.free, 16))

    def _atom(
        self, rule: LearntRule, seed: int, column: Callable[[int], str | None]
    ) -> Asking[TextPart | None]:
        mask = yield from self._bits_that_change(rule, column)
        read = [field for field in self.fields if field.mask & mask]
        if mask.bit_count() > TABLE_BITS and len(read) > 1:
            # A wide number that narrow fields shift: each shift gets a rule of its own.
            wide = max(read, key=lambda field: (field.mask & mask).bit_count())
            pins = [field.mask for field in read if field != wide]
            kept = [limit for limit in rule.limits if limit.mask not in pins]
            rule.limits = (*kept, *(BitLimit(pin, frozenset([seed & pin])) for pin in pins))
            rule.example = rule.example & ~sum(pins) | seed & sum(pins)
            mask, read = mask & wide.mask, [wide]
        if not mask:
            return column(rule.example)
        if len(read) == 1 and mask.bit_count() > NARROW:
            words = values_of(read[0].within(mask), rule.example, NARROW)
            yield from self.look(words)
            texts = {word: text for word in words if (text := column(word))}
            line = line_through(read[0].within(mask), texts, 0.8)
            others = {
                w & mask
                for w in words
                if w not in texts and within(rule.limits, w) and self.matters(w, seed)
            }
            if line and 0 < len(others) <= _MOST_EXCEPTIONS:
                rule.limits += (BitLimit(mask, frozenset(others), False),)
            if line or mask.bit_count() > TABLE_BITS:
                return line
        return (yield from self._table(rule, seed, mask, column))

    def _bits_that_change(
        self, rule: LearntRule, column: Callable[[int], str | None]
    ) -> Asking[int]:
        centre, mask = rule.example, 0
        others = [centre, *random_within(rule.limits, centre, self.free, 3)]
        yield from self.look(others)
        yield from self.look(
            centre & ~each.mask | v for each in rule.limits if each.inside for v in each.values
        )
        for field in self.fields:
            if len(field.bits) > NARROW:
                bits = single_bits(field.mask)
                yield from self.look(word ^ bit for word in others for bit in bits)
                for bit in bits:
                    pairs = ((column(word), column(word ^ bit)) for word in others)
                    if any(one and other and one != other for one, other in pairs):
                        mask |= bit
            elif {*map(column, values_of(field, centre, NARROW))} - {None, column(centre)}:
                mask |= field.mask
        for limit in rule.limits:
            own = [field for field in self.fields if field.mask & limit.mask]
            if len(own) > 1 and limit.inside and not limit.mask & mask:
                # These fields move only together, so one of them may tell all.
                texts = {v: column(centre & ~limit.mask | v) for v in sorted(limit.values)}
                texts = {value: text for value, text in texts.items() if text}
                if len({*texts.values()}) > 1:
                    masks = [*(field.mask for field in own), limit.mask]
                    mask |= next(
                        each
                        for each in masks
                        if len({(v & each, t) for v, t in texts.items()})
                        == len({v & each for v in texts})
                    )
        return mask

    def _table(
        self, rule: LearntRule, seed: int, mask: int, column: Callable[[int], str | None]
    ) -> Asking[TextPart | None]:
        # A field that is tied to another cannot move alone.
        moved = mask
        for limit in rule.limits:
            moved |= limit.mask if limit.inside and limit.mask & mask and limit.mask & ~mask else 0
        ties = [limit for limit in rule.limits if limit.inside and limit.mask == moved]
        if not ties and moved.bit_count() > TABLE_BITS:
            moved = mask
        values = sorted(ties[0].values) if ties else list(subsets(moved))
        texts: dict[int, str] = {}
        for around in (rule.example, seed):
            words = [around & ~moved | value for value in values if value & mask not in texts]
            words = [word for word in words if within(rule.limits, word)]
            yield from self.look(words)
            texts |= {word & mask: text for word in words if (text := column(word))}
        if known := self.known_part(mask, texts):
            return known
        missing = frozenset(word & mask for word in words) - texts.keys()
        for bit in single_bits(mask):  # Drop each bit that changes nothing.
            pairs = [
                (text, texts.get(w ^ bit)) for w, text in texts.items() if w ^ bit not in missing
            ]
            if pairs and all(text == flipped for text, flipped in pairs):
                mask, texts = mask ^ bit, {word & ~bit: text for word, text in texts.items()}
                missing = frozenset(word & ~bit for word in missing) - texts.keys()
        if not mask or not texts:
            return column(rule.example)
        read = [field for field in self.fields if field.mask & mask]
        # Two points lie on a line by chance, so they cannot fill in what is missing.
        is_enough = len(read) == 1 and (len(texts) > 2 or not missing)
        if is_enough and (line := line_through(read[0].within(mask), texts, 1)):
            return line
        if len(texts) > _LONGEST_TABLE and not sum_of(read, mask, texts):
            return None
        if missing:
            rule.limits += (BitLimit(mask, frozenset(missing), False),)
        return Listed(mask, texts)
