"""What is known of one instruction, while it is learnt and when it is written."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from tablegen.importer.instructions.encodings import BitPattern, LlvmInstruction
from tablegen.importer.instructions.regions import random_within
from tablegen.importer.instructions.rules import KindUse, LearntKind, LearntRule, Needs


@dataclass(eq=False)
class Study:
    """An instruction that a disassembler can meet.

    Attributes:
        should_be: What the assembler puts in the bits that the text does not show.
        rules: The cases that print otherwise, and last its own syntax. Empty while it is unread.
        problem: Why it is unread.
        left_out: Why it is only in the tables, and never decoded.
        missed: LLVM was seen to decode one of its words that we do not.
        examples: Words that LLVM decodes as it, the plainest first.
        seeds: A few of those that print as its record says, and that differ in every field.
        paired: The place in its text of an operand that prints a comma.
        irregular: Some word near the first seed is illegal, or does not print as the record says.
        hints: Its words that other records or aliases single out.
        narrower: The instructions that match only some of its words and no others, by name.
        beats: The instructions that match some of its words, and lose them to it.
    """

    instruction: LlvmInstruction
    needs: Needs
    should_be: int
    rules: list[LearntRule] = field(default_factory=list)
    problem: str = ""
    left_out: str = ""
    missed: bool = False
    examples: list[int] = field(default_factory=list)
    seeds: list[int] = field(default_factory=list)
    paired: int | None = None
    irregular: bool = False
    hints: list[BitPattern] = field(default_factory=list)
    narrower: set[str] = field(default_factory=set)
    beats: list["Study"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.instruction.record.name

    @property
    def mnemonic(self) -> str:
        return self.instruction.stem or self.name.lower()

    def uses(self) -> list[KindUse]:
        """Return the operands of its own syntax."""
        return self.rules[-1].uses() if self.rules else []

    def in_mnemonic(self) -> list[KindUse]:
        """Return the operands that are a part of its mnemonic."""
        parts = self.rules[-1].parts or () if self.rules else ()
        first = takewhile(lambda part: not isinstance(part, str) or " " not in part, parts)
        return [part for part in first if isinstance(part, KindUse)]

    def random_words(self, count: int) -> list[int]:
        """Return the word with all operands 0, and random ones."""
        word = self.instruction.pattern.value | self.instruction.should_be
        return [word, *random_within([], word, self.instruction.free, count)]

    def give_up(self, problem: str) -> None:
        self.rules.clear()
        self.problem = self.problem or problem


class Witness(NamedTuple):
    """A word that shows whether a rule holds. `use` has the rule, if the instruction has not."""

    study: Study
    word: int
    rule: LearntRule
    use: KindUse | None = None


def hosts(studies: Iterable[Study]) -> list[tuple[Study, KindUse]]:
    """Return for each kind an instruction that shows it, and that needs as little as any."""
    found: dict[LearntKind, tuple[Study, KindUse]] = {}
    for study in sorted(studies, key=lambda study: (len(study.needs), len(study.rules))):
        for use in study.uses() if study.seeds else ():
            found.setdefault(use.kind, (study, use))
    return list(found.values())


def kind_witnesses(study: Study, use: KindUse) -> list[Witness]:
    rules = (*use.kind.names.values(), *use.kind.rules)
    return [Witness(study, use.packed.put(r.witness, study.seeds[0]), r, use) for r in rules]


def case_witnesses(studies: Iterable[Study]) -> list[Witness]:
    return [Witness(study, rule.witness, rule) for study in studies for rule in study.rules]


def witnesses(studies: Collection[Study]) -> list[Witness]:
    """Return one for each rule of the instructions and of their kinds."""
    of_kinds = [each for host in hosts(studies) for each in kind_witnesses(*host)]
    return case_witnesses(studies) + of_kinds
