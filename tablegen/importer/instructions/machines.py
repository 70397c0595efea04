"""Makes sure that llvm-mc has the target of the records, and chooses the machines to ask."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from tablegen.diagnostics import TablegenError, error
from tablegen.grouping import grouped_by
from tablegen.importer.instructions.asking import LlvmMachine, Questioner, WordOrder
from tablegen.importer.instructions.rules import satisfied
from tablegen.importer.instructions.study import Study
from tablegen.importer.instructions.target import LlvmTarget
from tablegen.tools.llvm_mc import LlvmCrashed, LlvmMc, LlvmText

_SAMPLE = 200
_WORD = re.compile("[A-Za-z_]+")


def works(llvm: LlvmMc) -> bool:
    with suppress(LlvmCrashed):
        return not llvm.unknown_names()
    return False


def assembles(llvm: LlvmMc) -> bool:
    with suppress(LlvmCrashed):
        return not llvm.assemble([])
    return False


def _is_kept(study: Study, before: LlvmText | None, after: LlvmText | None) -> bool:
    """A feature may give a word a name, but not take it away or just write it otherwise."""
    if before is None or after is None or before == after:
        return before is None or after is not None
    if after.record != study.name:
        return after.record in study.narrower
    return not {*_WORD.findall(after.text)} <= {*_WORD.findall(before.text)}


class LlvmMachines:
    """The machines of a target. Making this settles the order of the bytes too.

    Attributes:
        processors: One for each distinct set of features that a processor has.
        best: The processor with the most instructions.
        single: The processor with the fewest features, with each other feature by itself.
    """

    def __init__(self, target: LlvmTarget, questioner: Questioner) -> None:
        self._target, self._questioner, self._declared = target, questioner, target.machines
        self._drop_refused_processors()
        self._check_features()
        self._recognise(max(self._distinct_processors(), key=self._richness))
        self._add_implied_features()
        self.processors = self._distinct_processors()
        self.best = max(self.processors, key=self._richness)
        self._least = least = min(self.processors, key=lambda each: len(each.features))
        lacked = (name for name in self._declared.settable if name not in least.features)
        self.single = [self._machine(least.cpu, [name]) for name in lacked]

    def _machine(self, cpu: str, added: Sequence[str] = ()) -> LlvmMachine:
        features = self._declared.closure([*self._declared.processors.get(cpu, ()), *added])
        return LlvmMachine(cpu, tuple(added), features)

    def _present(self, machine: LlvmMachine) -> list[Study]:
        return [s for s in self._target.studies if satisfied(s.needs, machine.features)]

    def _richness(self, machine: LlvmMachine) -> tuple[int, int]:
        return len(self._present(machine)), len(machine.features)

    def _distinct_processors(self) -> list[LlvmMachine]:
        machines = map(self._machine, self._declared.processors or [""])
        return [alike[0] for alike in grouped_by(machines, lambda each: each.features).values()]

    def _mismatch(self, what: str) -> TablegenError:
        llvm = self._questioner.llvm
        note = "it must be built from the same source as the records, and be given their triple"
        return error(f"for {llvm.triple}, '{llvm.program}' {llvm.version()} {what}", None, note)

    def _check_features(self) -> None:
        llvm = replace(
            self._questioner.llvm, features=",".join(f"-{name}" for name in self._declared.settable)
        )
        for unknown in llvm.complaints():
            raise self._mismatch(f"says that {unknown}")

    def _drop_refused_processors(self) -> None:
        llvm, processors = self._questioner.llvm, self._declared.processors
        refused = []
        for cpu in processors:
            if not works(replace(llvm, cpu=cpu)):
                if replace(llvm, cpu=cpu).complaints():
                    raise self._mismatch(f"knows no processor {cpu}")
                refused.append(cpu)
        if refused and len(refused) == len(processors):
            raise self._mismatch("refuses every processor of the records")
        if refused:
            names = ", ".join(refused)
            self._target.notes.append(f"left out what llvm-mc refuses for {llvm.triple}: {names}")
        for cpu in refused:
            del processors[cpu]

    def _recognise(self, machine: LlvmMachine) -> None:
        """Find the order of the bytes, and make sure that llvm-mc has these very instructions."""
        present = self._present(machine)
        some = present[:: len(present) // _SAMPLE + 1]
        longest = max((study.instruction.pattern.size for study in some), default=0)
        orders = [WordOrder(False), WordOrder(True)]
        orders += [WordOrder(False, parcel) for parcel in (4, 2) if parcel < longest]
        found = {order: self._recognised(order, machine, some) for order in orders}
        order = max(orders, key=lambda each: len(found[each]))
        self._questioner.order = self._target.order = order
        self._target.comment, opcodes = self._questioner.on(machine).opcodes(found[order])
        if 2 * len(opcodes) <= len(some):
            raise self._mismatch(f"decodes {len(opcodes)} of {len(some)} instructions as they are")
        if not self._target.is_numbered_as(opcodes):
            raise self._mismatch("has other instructions than the records")

    def _recognised(
        self, order: WordOrder, machine: LlvmMachine, studies: Sequence[Study]
    ) -> list[bytes]:
        """Return bytes that LLVM decodes as the instructions that they were made for."""
        questioner = replace(self._questioner, order=order)
        # Copies, since bytes in the wrong order may crash llvm-mc through no fault of theirs.
        asked = [(replace(study), study.random_words(4)) for study in studies]
        answers = questioner.answers(questioner.on(machine), asked)
        if asked and not any(answers):  # It crashes on all, so let it say so.
            questioner.on(machine).disassemble([questioner.code(s, words[0]) for s, words in asked])
        return [
            questioner.code(study, word)
            for (study, words), own in zip(asked, answers, strict=True)
            for word, answer in zip(words, own or (), strict=False)
            if answer and answer.record == study.name
        ]

    def _add_implied_features(self) -> None:
        """Give each processor the features that llvm-mc adds to it, as a triple adds 64 bits."""
        declared, questioner = self._declared, self._questioner
        by_needs = grouped_by(self._target.studies, lambda study: study.needs)
        probes = {name: by_needs.get(((name,),), [])[:3] for name in declared.docs}
        asked = [(study, study.random_words(4)) for own in probes.values() for study in own]
        has = {}
        for cpu in declared.processors if asked else ():
            answers = questioner.answers(questioner.on(self._machine(cpu)), asked)
            names = {each.record for own in answers for each in own or () if each}
            has[cpu] = {name for name, own in probes.items() if any(s.name in names for s in own)}
        for cpu, found in has.items():
            # What every processor decodes says nothing of the feature.
            telling = (name for name in found if any(name not in each for each in has.values()))
            declared.processors[cpu] += sorted({*telling} - self._machine(cpu).features)

    def fullest(self, examples: Sequence[tuple[Study, int]]) -> LlvmMachine:
        """Return the best processor with all features that take none of its instructions away."""
        literals = {name for s in self._target.studies for clause in s.needs for name in clause}
        lacked = (name for name in self._declared.settable if name not in self.best.features)
        features = [name for name in lacked if f"-{name}" not in literals]
        best = self._questioner.on(self.best)
        codes = [self._questioner.code(*each) for each in examples]
        before, has_assembler = best.disassemble(codes), assembles(best)

        def is_harmless(added: Sequence[str]) -> bool:
            llvm = self._questioner.on(self._machine(self.best.cpu, added))
            with suppress(LlvmCrashed):
                kept = map(_is_kept, (s for s, _ in examples), before, llvm.disassemble(codes))
                # Only the assembler refuses features that exclude each other.
                return all(kept) and (not has_assembler or assembles(llvm))
            return False

        def harmless(kept: list[str], more: Sequence[str]) -> list[str]:
            if is_harmless([*kept, *more]):
                return [*kept, *more]
            half = len(more) // 2
            return harmless(harmless(kept, more[:half]), more[half:]) if half else kept

        return self._machine(self.best.cpu, harmless([], features))

    def others(self, studies: Sequence[Study]) -> Iterator[LlvmMachine]:
        """Yield machines that may have some instructions which the fullest lacks."""
        yield from sorted(self.processors, key=self._richness, reverse=True)
        for needs in dict.fromkeys(study.needs for study in studies):
            wanted = [clause[0] for clause in needs if clause[0][0] != "-"]
            yield from (self._machine(each.cpu, wanted) for each in (self._least, self.best))
        yield from self.single
