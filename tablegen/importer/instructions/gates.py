"""Finds the features that each instruction, case and name needs, by asking on many machines."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache

from tablegen.grouping import grouped_by
from tablegen.importer.instructions.asking import LlvmMachine, Questioner
from tablegen.importer.instructions.dags import listed
from tablegen.importer.instructions.rules import LearntRule, Needs, satisfied
from tablegen.importer.instructions.study import Study, Witness
from tablegen.tools.llvm_mc import LlvmCrashed, LlvmText

Features = frozenset[str]
Evidence = dict[Features, bool]


class GateSearch:
    """Sets the `needs` of instructions and rules.

    Args:
        single: Machines that each add one feature. They are asked only what the others leave open.
        homes: The machine on which each instruction was learnt.
    """

    def __init__(
        self,
        questioner: Questioner,
        processors: Sequence[LlvmMachine],
        single: Sequence[LlvmMachine],
        homes: Mapping[Study, LlvmMachine],
    ) -> None:
        self._questioner, self._single, self._homes = questioner, single, homes
        self._machines = list(dict.fromkeys([*processors, *homes.values()]))
        self._open: dict[bool, dict[Witness, tuple[LlvmText | None, Evidence]]] = {
            False: {},
            True: {},
        }
        self._by_name = {study.name: study for study in homes}

    def _ask(
        self, machines: Sequence[LlvmMachine], asked: Sequence[Witness], aliases: bool
    ) -> dict[Features, list[LlvmText | None]]:
        answers, questioner = {}, self._questioner
        codes = [questioner.code(each.study, each.word) for each in asked]
        for at, machine in enumerate(machines if asked else ()):
            questioner.progress(f"asking each processor: {at} of {len(machines)}")
            if machines is self._machines:
                answers[machine.features] = questioner.one_each(
                    questioner.on(machine, aliases), asked
                )
                continue
            with suppress(LlvmCrashed):  # It refuses some features without others.
                answers[machine.features] = questioner.on(machine, aliases).disassemble(codes)
        return answers

    def instructions(self, studies: Sequence[Study]) -> None:
        asked = [Witness(study, study.examples[0], LearntRule((), None, 0)) for study in studies]
        evidence: dict[Study, Evidence] = {study: {} for study in studies}
        groups = grouped_by(studies, _conditions).values()
        for machines in (self._machines, self._single):
            answers = self._ask(machines, asked, True)
            for at, (study, *_) in enumerate(asked):
                seen = {has: self._is_there(study, found[at]) for has, found in answers.items()}
                evidence[study] |= {has: there for has, there in seen.items() if there is not None}
            # An instruction whose words another takes tells little, but its like tell the rest.
            for group in groups:
                pooled = {pair for study in group for pair in evidence[study].items()}
                if len(pooled) == len(dict(pooled)):
                    evidence |= {study: dict(pooled) for study in group}
            asked = [
                each for each in asked if not _explains(each.study.needs, evidence[each.study])
            ]
        for study, *_ in asked:
            study.needs = _gate(study.needs, frozenset(evidence[study].items()))

    def _is_there(self, study: Study, answer: LlvmText | None) -> bool | None:
        if answer is None or not (other := self._by_name.get(answer.record)) or other is study:
            return answer is not None
        # The other has this word. That tells nothing if it would win anyway.
        home = self._homes[study].features
        covers = not other.instruction.pattern.mask & ~study.instruction.pattern.mask
        return False if covers or self._homes[other].features <= home else None

    def rules(self, learnt_on: Mapping[Witness, LlvmMachine], aliases: bool) -> None:
        """Gate rules, which hold where LLVM prints their word as on the machine they come from."""
        asked = list(learnt_on)
        answers = self._ask(self._machines, asked, aliases)
        for at, witness in enumerate(asked):
            self._open[aliases][witness] = answers[learnt_on[witness].features][at], {}
        self._weigh(asked, answers, aliases)

    def sharpen(self) -> None:
        """Tell apart the features that processors have only together."""
        for aliases, still in self._open.items():
            self._weigh(list(still), self._ask(self._single, list(still), aliases), aliases)

    def _weigh(
        self,
        asked: Sequence[Witness],
        answers: Mapping[Features, list[LlvmText | None]],
        aliases: bool,
    ) -> None:
        for at, witness in enumerate(asked):
            expected, evidence = self._open[aliases][witness]
            for has, found in answers.items():
                if satisfied(witness.study.needs, has):
                    evidence[has] = found[at] == expected
            if all(evidence.values()):
                del self._open[aliases][witness]
                continue
            witness.rule.needs = _gate((), frozenset(evidence.items()))
            if witness.use:
                witness.use.kind.gated = True


def _conditions(study: Study) -> object:
    record = study.instruction.record
    return *listed(record, "Predicates"), record.optional_text("DecoderNamespace")


def _explains(needs: Needs, evidence: Evidence) -> bool:
    return all(satisfied(needs, features) == holds for features, holds in evidence.items())


@cache
def _gate(stated: Needs, evidence: frozenset[tuple[Features, bool]]) -> Needs:
    """Return few clauses that part the machines where something holds from the others."""
    good = [features for features, holds in evidence if holds]
    needs = [clause for clause in stated if all(satisfied((clause,), each) for each in good)]
    bad = [each for each, holds in evidence if not holds and satisfied(tuple(needs), each)]
    while bad and good:
        in_all, in_any = frozenset.intersection(*good), frozenset().union(*good)
        kills = Counter(name for each in bad for name in in_all - each)
        kills.update(f"-{name}" for each in bad for name in each - in_any)
        # Of two that do the same, a feature reads better than the lack of one.
        best = min(kills, key=lambda name: (-kills[name], name[0] == "-", name), default=None)
        clause = (
            (best,)
            if best
            else _any_of(good, max(bad, key=lambda each: (len(each), sorted(each))), bad)
        )
        if not clause:
            break
        needs.append(clause)
        bad = [each for each in bad if satisfied((clause,), each)]
    return tuple(needs)


def _any_of(
    good: Collection[Features], worst: Features, bad: Collection[Features]
) -> tuple[str, ...]:
    """Return a clause that all `good` machines meet, and `worst` does not."""
    clause: list[str] = []
    while good:
        counts = Counter(name for each in good for name in each - worst)
        counts.update(f"-{name}" for each in good for name in worst - each)
        if not counts:
            return ()
        harm = {name: sum(satisfied(((name,),), each) for each in bad) for name in counts}
        clause.append(min(counts, key=lambda name: (harm[name], -counts[name], name)))
        good = [each for each in good if not satisfied((tuple(clause),), each)]
    return tuple(sorted(clause))
