"""Runs many searches side by side, so that each run of llvm-mc answers the words of all."""

from collections.abc import Callable, Collection, Container, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from tablegen.importer.instructions.cases import CaseLearner
from tablegen.importer.instructions.learner import HIDDEN, Seen
from tablegen.importer.instructions.regions import Asking
from tablegen.importer.instructions.study import Study, Witness
from tablegen.tools.llvm_mc import LlvmMc, LlvmText, surviving

# Enough to hide the start of llvm-mc, and few enough that their words fit in memory.
_AT_ONCE = 300
_MOST_CRASHING = 100
CRASHES = "llvm-mc crashes on some of its words"
Progress = Callable[[str], None]


class WordOrder(NamedTuple):
    """How a word lies in memory. With a `parcel`, runs of so many bytes come highest first."""

    big: bool
    parcel: int = 0

    def code(self, size: int, word: int) -> bytes:
        data = word.to_bytes(size, "big" if self.big else "little")
        if self.parcel:
            return b"".join(data[at : at + self.parcel] for at in range(0, size, self.parcel)[::-1])
        return data

    def word(self, code: bytes) -> int:
        straight = self.code(len(code), int.from_bytes(code, "big" if self.big else "little"))
        return int.from_bytes(straight, "big" if self.big else "little")


class LlvmMachine(NamedTuple):
    """A processor with some features `added`. `features` are all that it then has."""

    cpu: str
    added: tuple[str, ...]
    features: frozenset[str]


@dataclass
class Questioner:
    """Asks about words of instructions. An instruction whose words crash llvm-mc becomes unread.

    Attributes:
        known: The instructions of the records. Any other is an alias, as far as we can tell.
        registers: The names of all registers.
        parts_overlaps: A word that another instruction gets is illegal, unless that is narrower.
        met: The instructions that LLVM has decoded any word as.
    """

    llvm: LlvmMc
    order: WordOrder
    known: Container[str]
    registers: Container[str]
    progress: Progress
    parts_overlaps: bool = True
    met: set[str] = field(default_factory=set)

    def on(self, machine: LlvmMachine, aliases: bool = True) -> LlvmMc:
        added = ",".join(f"+{name}" for name in machine.added)
        return replace(self.llvm, cpu=machine.cpu, features=added, aliases=aliases)

    def code(self, study: Study, word: int) -> bytes:
        return self.order.code(study.instruction.pattern.size, word)

    def answers(
        self, llvm: LlvmMc, questions: Sequence[tuple[Study, Sequence[int]]]
    ) -> list[list[LlvmText | None] | None]:
        """Return the answers for the words of each instruction, or None if they crash."""

        def ask(some: Sequence[tuple[Study, Sequence[int]]]) -> list[list[LlvmText | None]]:
            codes = [self.code(study, word) for study, words in some for word in words]
            every = llvm.disassemble(codes)
            self.met.update(answer.record for answer in every if answer)
            found = iter(every)
            return [list(islice(found, len(words))) for _, words in some]

        answers, crashing = surviving(ask, questions, _MOST_CRASHING)
        for at in crashing:
            questions[at][0].give_up(CRASHES)
        return [answers.get(at) for at in range(len(questions))]

    def seen(self, study: Study, answer: LlvmText | None) -> Seen:
        if answer is None:
            return None
        is_own = answer.record == study.name or answer.record not in self.known
        if is_own and answer.size == study.instruction.pattern.size:
            return answer.text
        # Of two that overlap only in part, C++ may give each some words, as no rank could.
        return None if self.parts_overlaps and answer.record not in study.narrower else HIDDEN

    def one_each(self, llvm: LlvmMc, asked: Sequence[Witness]) -> list[LlvmText | None]:
        answers = self.answers(llvm, [(each.study, [each.word]) for each in asked])
        return [found[0] if found else None for found in answers]

    def learner(self, study: Study, machine: LlvmMachine, aliases: bool) -> CaseLearner:
        return CaseLearner(study, self.registers, machine.features, always=not aliases)

    def run(
        self,
        machine: LlvmMachine,
        aliases: bool,
        studies: Collection[Study],
        search: Callable[[CaseLearner], Asking[None]],
        shown: str = "",
    ) -> None:
        """Run a search for each instruction. `shown` is what the progress calls that."""
        waiting = (self.learner(study, machine, aliases) for study in studies)
        running: dict[CaseLearner, Asking[None]] = {}
        started = 0
        while started < len(studies) or running:
            for learner in islice(waiting, _AT_ONCE - len(running)):
                running[learner], started = search(learner), started + 1
            steps = {learner: next(each, None) for learner, each in running.items()}
            asked = {learner: words for learner, words in steps.items() if words is not None}
            questions = [(learner.study, words) for learner, words in asked.items()]
            answers = self.answers(self.on(machine, aliases), questions) if questions else []
            for (learner, words), found in zip(asked.items(), answers, strict=True):
                if found is None:
                    running[learner].close()
                for word, answer in zip(words, found or (), strict=False):
                    learner.seen[word] = self.seen(learner.study, answer)
            running = {learner: running[learner] for learner in asked}
            if shown:
                self.progress(f"{shown}: {started - len(running):,} of {len(studies):,}")
