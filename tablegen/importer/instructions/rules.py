"""What is learnt of how bits print: an ordered list of rules, each with its limits and its parts.

An instruction's rules are about its word. An operand kind's rules are about its own fields, packed
side by side, so that instructions with other layouts can share them.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import NamedTuple

from tablegen.model.instructions.forms import UNREAD

# Every value of an operand of up to so many bits is tried.
SWEPT_BITS = 16

# Every clause must hold. A clause holds if one of its features is there, or one `-feature` is not.
Needs = tuple[tuple[str, ...], ...]


def satisfied(needs: Needs, features: frozenset[str]) -> bool:
    return all(
        any(name[1:] not in features if name[0] == "-" else name in features for name in clause)
        for clause in needs
    )


def subsets(mask: int) -> Iterator[int]:
    """Yield every word that has no bits outside `mask`, in order."""
    word = 0
    while True:
        yield word
        if not (word := (word - mask) & mask):
            return


def single_bits(mask: int) -> list[int]:
    return [1 << bit for bit in range(mask.bit_length()) if mask >> bit & 1]


@dataclass(frozen=True)
class WordField:
    """Some bits of a word, the least significant first.

    Attributes:
        family: For a register operand, what the names of its registers start with. That is `*`
            for a pointer, whose class is not said. Otherwise None.
        access: `w` or `rw` for a register that is written.
    """

    name: str
    bits: tuple[int, ...]
    family: str | None = None
    access: str = ""

    @cached_property
    def mask(self) -> int:
        return sum(1 << bit for bit in self.bits)

    @cached_property
    def runs(self) -> list[tuple[int, int, int]]:
        """Each run of neighbouring bits: its place in the word and in the value, and its ones."""
        runs: list[tuple[int, int, int]] = []
        for place, bit in enumerate(self.bits):
            if place and bit == self.bits[place - 1] + 1:
                runs[-1] = *runs[-1][:2], runs[-1][2] * 2 + 1
            else:
                runs.append((bit, place, 1))
        return runs

    def get(self, word: int) -> int:
        value = 0
        for bit, place, ones in self.runs:
            value |= (word >> bit & ones) << place
        return value

    def put(self, value: int, word: int = 0) -> int:
        word &= ~self.mask
        for bit, place, ones in self.runs:
            word |= (value >> place & ones) << bit
        return word

    def within(self, mask: int) -> "WordField":
        """Return those of its bits that `mask` has."""
        return WordField(self.name, tuple(bit for bit in self.bits if mask >> bit & 1))


def joined(fields: Iterable[WordField]) -> WordField:
    """Return several fields as one. The first has the lowest bits of the value."""
    return WordField("", tuple(bit for each in fields for bit in each.bits))


class BitLimit(NamedTuple):
    """The bits of `mask` are one of `values` or, if not `inside`, none of them."""

    mask: int
    values: frozenset[int]
    inside: bool = True


def within(limits: Iterable[BitLimit], word: int) -> bool:
    for mask, values, inside in limits:  # noqa: SIM110 (the importer's innermost loop)
        if (word & mask in values) != inside:
            return False
    return True


def share_within(limits: Iterable[BitLimit]) -> float:
    """Return about what share of all words is within some limits."""
    shares = ((len(values) / (1 << mask.bit_count()), inside) for mask, values, inside in limits)
    return prod(share if inside else 1 - share for share, inside in shares)


@dataclass(frozen=True)
class Scaled:
    """A number that is `scale` times a field, plus `offset`, and then cut to `wrap` bits."""

    source: WordField
    signed: bool
    scale: int
    offset: int
    wrap: int
    format: str

    @property
    def mask(self) -> int:
        return self.source.mask

    def text(self, word: int) -> str:
        value, width = self.source.get(word), len(self.source.bits)
        if self.signed:
            value -= value >> (width - 1) << width
        number = value * self.scale + self.offset
        return format(number % (1 << self.wrap) if self.wrap else number, self.format)


@dataclass(frozen=True, eq=False)
class Listed:
    """A word of text for each value of the bits of `mask`."""

    mask: int
    texts: dict[int, str]

    def text(self, word: int) -> str:
        return self.texts.get(word & self.mask, UNREAD)


@dataclass(eq=False)
class KindUse:
    """An operand kind, on some fields of an instruction. `column` counts its place in the text."""

    kind: "LearntKind"
    fields: tuple[WordField, ...]
    column: int

    @cached_property
    def packed(self) -> WordField:
        return joined(self.fields)


Atom = Scaled | Listed
TextPart = str | Atom | KindUse


@dataclass(eq=False)
class LearntRule:
    """How the words within some limits print.

    Attributes:
        parts: None if those words are illegal.
        example: A plain word that it prints.
        witness: The word that it was learnt from, which the rules after it get wrong.
        always: It holds also when LLVM is asked to print no aliases.
        parse: Its text assembles to its words, and not to another encoding.
        assembled: A word that LLVM's assembler made of its text.
        target: For a branch, the field with the distance, its scale, and what is added.
    """

    limits: tuple[BitLimit, ...]
    parts: Sequence[TextPart] | None
    example: int
    witness: int = 0
    needs: Needs = ()
    always: bool = False
    parse: bool = True
    assembled: int | None = None
    target: tuple[WordField, int, int] | None = None

    def holds(self, word: int, features: frozenset[str]) -> bool:
        return within(self.limits, word) and (not self.needs or satisfied(self.needs, features))

    def text(self, word: int, features: frozenset[str]) -> str | None:
        if self.parts is None:
            return None
        text = ""
        for part in self.parts:
            if isinstance(part, str):
                text += part
            elif not isinstance(part, KindUse):
                text += part.text(word)
            elif (own := part.kind.text(part.packed.get(word), features)) is not None:
                text += own
            else:
                return None
        return text

    def uses(self) -> list[KindUse]:
        return [part for part in self.parts or () if isinstance(part, KindUse)]


@dataclass(eq=False)
class LearntKind:
    """How an operand prints. A value that no rule holds for is illegal.

    Attributes:
        name: Its TableGen operand type.
        names: For values with a name of their own, a rule each. They come before `rules`.
        seen: What LLVM printed for the values that were tried, or None for an illegal one.
        hidden: The values that could not be seen, since they print as something else.
        gated: Some rule needs a feature.
    """

    name: str
    fields: tuple[WordField, ...]
    rules: list[LearntRule] = field(default_factory=list)
    names: dict[int, LearntRule] = field(default_factory=dict)
    seen: dict[int, str | None] = field(default_factory=dict)
    hidden: Collection[int] = ()
    gated: bool = False
    _texts: dict[int, str | None] = field(default_factory=dict)

    def rule_for(self, value: int, features: frozenset[str]) -> LearntRule | None:
        if (named := self.names.get(value)) and named.holds(value, features):
            return named
        return next((rule for rule in self.rules if rule.holds(value, features)), None)

    def text(self, value: int, features: frozenset[str]) -> str | None:
        if value not in self._texts or self.gated:
            rule = self.rule_for(value, features)
            self._texts[value] = rule.text(value, features) if rule else None
        return self._texts[value]


def read_bits(rule: LearntRule) -> int:
    """Return the bits that a rule's text shows, or that its limits decide."""
    mask = 0
    for limit in rule.limits:
        mask |= limit.mask if limit.inside else 0
    for part in rule.parts or ():
        if isinstance(part, KindUse):
            own = 0
            for each in part.kind.rules:
                own |= read_bits(each)
            mask |= part.packed.mask if part.kind.names else part.packed.put(own)
        elif not isinstance(part, str):
            mask |= part.mask
    return mask
