"""Carries what was learnt on one machine over to all: it gates rules, and adds those that lack."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tablegen.grouping import grouped
from tablegen.importer.instructions.asking import LlvmMachine, Questioner
from tablegen.importer.instructions.cases import CaseLearner
from tablegen.importer.instructions.gates import GateSearch
from tablegen.importer.instructions.machines import LlvmMachines
from tablegen.importer.instructions.operands import OperandSearch
from tablegen.importer.instructions.regions import Asking
from tablegen.importer.instructions.rules import KindUse, LearntKind, satisfied
from tablegen.importer.instructions.study import (
    Study,
    Witness,
    case_witnesses,
    hosts,
    kind_witnesses,
    witnesses,
)
from tablegen.model.instructions.forms import UNREAD

_ROUNDS = 4
# New rules, and the machine that each was learnt on.
_Learnt = dict[Witness, LlvmMachine]


class Corrector:
    """Makes the instructions right on every processor. `homes` is where each was learnt."""

    def __init__(
        self, questioner: Questioner, machines: LlvmMachines, homes: Mapping[Study, LlvmMachine]
    ) -> None:
        self._questioner, self._processors, self._homes = questioner, machines.processors, homes
        # A mnemonic is the same on every machine.
        self._fixed = {use.kind for study in homes for use in study.in_mnemonic()}
        self._search = GateSearch(questioner, machines.processors, machines.single, homes)

    def run(self, modes: Sequence[bool]) -> None:
        """Do so for each of `modes`, which say whether aliases are printed."""
        self._search.instructions(list(self._homes))
        first = {w: self._homes[w.study] for w in witnesses(self._homes)}
        # An instruction's own syntax and a kind's rules stay. Other machines get rules before them.
        names = {
            w: on
            for w, on in first.items()
            if w.use and w.use.kind not in self._fixed and w.rule not in w.use.kind.rules
        }
        self._settle(names, self._correct_kinds, modes[0])
        cases = [w for w in first if not w.use and w.rule in w.study.rules[:-1]]
        for aliases in modes:
            own = (w for w in cases if (modes[0] if w.rule.always else True) == aliases)
            self._settle({w: first[w] for w in own}, self._correct_cases, aliases)
        self._search.sharpen()

    def _settle(self, learnt: _Learnt, correct: Callable[[bool], _Learnt], aliases: bool) -> None:
        self._search.rules(learnt, aliases)
        for _ in range(_ROUNDS):
            if not (learnt := correct(aliases)):
                return
            self._search.rules(learnt, aliases)

    def _present(self, machine: LlvmMachine) -> list[Study]:
        return [s for s in self._homes if s.rules and satisfied(s.needs, machine.features)]

    def _correct_kinds(self, aliases: bool) -> _Learnt:
        """Learn from the first processor on which each kind is wrong."""
        new: _Learnt = {}
        tried: dict[LearntKind, list[frozenset[str]]] = {}
        for machine in sorted(self._processors, key=lambda each: len(each.features)):
            has, asked = machine.features, []
            done = self._fixed | {witness.use.kind for witness in new if witness.use}
            for study, use in hosts(self._present(machine)):
                # What is right with fewer features and with more is taken to be right between.
                has_more = any(fewer <= has for fewer in tried.setdefault(use.kind, []))
                if use.kind not in done and not (has_more and has <= self._homes[study].features):
                    tried[use.kind].append(has)
                    asked.append((study, use))
            old = {w.rule for host in asked for w in kind_witnesses(*host)}
            uses = grouped(asked)
            self._questioner.run(machine, aliases, uses, partial(_correct_kinds, uses))
            now = (w for host in asked for w in kind_witnesses(*host))
            new |= {w: machine for w in now if w.rule not in old and w.rule.parts != [UNREAD]}
        return new

    def _correct_cases(self, aliases: bool) -> _Learnt:
        """Learn from the first processor on which each instruction is wrong."""
        new: _Learnt = {}
        questioner = self._questioner
        for machine in self._processors:
            done = {witness.study for witness in new}
            asked = case_witnesses(study for study in self._present(machine) if study not in done)
            answers = questioner.one_each(questioner.on(machine, aliases), asked)
            wrong = grouped(
                (study, word)
                for (study, word, *_), answer in zip(asked, answers, strict=True)
                if study.rules
                and not questioner.learner(study, machine, aliases).agrees(
                    word, questioner.seen(study, answer)
                )
            )
            old = {rule for study in wrong for rule in study.rules}
            questioner.run(machine, aliases, wrong, partial(correct_cases, wrong))
            new |= {w: machine for w in case_witnesses(wrong) if w.rule not in old}
        return new


def _correct_kinds(uses: Mapping[Study, Sequence[KindUse]], learner: CaseLearner) -> Asking[None]:
    return OperandSearch(learner).correct_kinds(uses[learner.study])


def correct_cases(words: Mapping[Study, Sequence[int]], learner: CaseLearner) -> Asking[None]:
    return learner.correct(words[learner.study])
