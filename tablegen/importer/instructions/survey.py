"""Learns all instructions of a target from llvm-mc, step by step."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice, product

from tablegen.grouping import grouped, grouped_by
from tablegen.importer.instructions.asking import CRASHES, LlvmMachine, Progress, Questioner
from tablegen.importer.instructions.assembling import find_second_encodings, find_targets
from tablegen.importer.instructions.cases import CaseLearner
from tablegen.importer.instructions.corrections import Corrector, correct_cases
from tablegen.importer.instructions.machines import LlvmMachines, assembles, works
from tablegen.importer.instructions.operands import KindShelf, OperandSearch
from tablegen.importer.instructions.overlaps import contests
from tablegen.importer.instructions.regions import NARROW, Asking
from tablegen.importer.instructions.rules import LearntKind, satisfied
from tablegen.importer.instructions.study import Study
from tablegen.importer.instructions.target import LlvmTarget
from tablegen.tools.llvm_mc import LlvmMc

# Each instruction gets some random words, and up to so many more by the share of words it has.
_RANDOM_EACH, _RANDOM_SHARED, _MOST_RANDOM = 24, 200_000, 4_000
_MOST_SHARED = 64


class Survey:
    """Fills in the studies of a target.

    Attributes:
        modes: Whether aliases are printed: first not, if llvm-mc can do without.
        homes: The machine that each instruction is learnt on.
    """

    def __init__(self, target: LlvmTarget, llvm: LlvmMc, progress: Progress) -> None:
        self.target, self._studies = target, target.studies
        self.questioner = Questioner(
            llvm, target.order, target.by_name, target.register_names, progress
        )
        self.machines = LlvmMachines(target, self.questioner)
        self.modes = [False, True] if works(replace(llvm, aliases=False)) else [True]
        self.homes: dict[Study, LlvmMachine] = {}

    def learn(self) -> None:
        self.target.find_overlaps()
        self._find_homes()
        self._learn_operands()
        for aliases in self.modes:
            self._learn_cases(aliases)
            self._share_cases(aliases)
        # From here on, a word that another instruction gets is a matter of features.
        self.questioner.parts_overlaps = False
        Corrector(self.questioner, self.machines, self.homes).run(self.modes)
        self._ask_assembler()
        for study in self._studies:
            if study.name not in self.questioner.met and study.problem != CRASHES:
                study.left_out = "llvm-mc never decodes it"
        machines = list(dict.fromkeys(self.homes.values()))
        self.target.rank(contests(self.questioner, self.target.pairs, machines))

    def _read(self) -> list[Study]:
        return [study for study in self.homes if study.rules]

    def _at_home(
        self,
        studies: Collection[Study],
        aliases: bool,
        search: Callable[[CaseLearner], Asking[None]],
        shown: str = "",
    ) -> None:
        for home, own in grouped_by(studies, self.homes.__getitem__).items():
            self.questioner.run(home, aliases, own, search, shown)

    def _find_homes(self) -> None:
        self.questioner.progress("finding a word of each instruction")
        found = self._with_examples(self.machines.best, self._studies, 8)
        fullest = self.machines.fullest([(study, study.examples[0]) for study in found])
        for study in found:
            study.examples.clear()
        self.homes = dict.fromkeys(self._with_examples(fullest, self._studies, 24, 500), fullest)
        left = [study for study in self._studies if study not in self.homes]
        for machine in self.machines.others(left):
            self.homes |= dict.fromkeys(self._with_examples(machine, left, 16), machine)
            left = [study for study in left if study not in self.homes]
        for study in left:
            study.give_up("too few of its words are legal to learn from")

    def _with_examples(
        self, machine: LlvmMachine, studies: Iterable[Study], *counts: int
    ) -> list[Study]:
        """Look for words of some instructions on a machine, and return those that have some."""
        asked = [s for s in studies if satisfied(s.needs, machine.features) and not s.problem]
        if asked and works(self.questioner.on(machine)):
            self.questioner.run(
                machine, self.modes[0], asked, lambda it: OperandSearch(it).find_examples(counts)
            )
        return [study for study in asked if study.examples]

    def _learn_operands(self) -> None:
        for study in self.homes:
            if not study.instruction.stem:
                study.give_up("its text does not start with a mnemonic")
        shelf = KindShelf()
        self._at_home(
            [study for study in self.homes if not study.problem],
            self.modes[0],
            lambda learner: OperandSearch(learner).learn_syntax(shelf),
            "learning operands",
        )
        for use in (use for study in self.homes for use in study.uses()):
            use.kind = shelf.fullest(use.kind)

    def _learn_cases(self, aliases: bool) -> None:
        shares = {study: 0.5 ** study.instruction.pattern.mask.bit_count() for study in self.homes}
        total = sum(shares.values())

        def learn(learner: CaseLearner) -> Asking[None]:
            more = min(int(_RANDOM_SHARED * shares[learner.study] / total), _MOST_RANDOM)
            return learner.learn(_RANDOM_EACH + more, first=aliases == self.modes[0])

        shown = "learning aliases" if aliases else "learning special cases"
        self._at_home(self._read(), aliases, learn, shown)

    def _share_cases(self, aliases: bool) -> None:
        """Try each value that printed otherwise in one instruction in all that have its kind."""
        odd: dict[LearntKind, dict[int, None]] = {}
        for study in self._read():
            wide = [use for use in study.uses() if len(use.packed.bits) > NARROW]
            for rule, use in product(study.rules[:-1], wide):
                if any(limit.mask & use.packed.mask for limit in rule.limits):
                    odd.setdefault(use.kind, {})[use.packed.get(rule.witness)] = None
        words = grouped(
            (study, use.packed.put(value, study.rules[-1].example))
            for study in self._read()
            for use in study.uses()
            for value in islice(odd.get(use.kind, ()), _MOST_SHARED)
        )
        self._at_home(words, aliases, partial(correct_cases, words))

    def _ask_assembler(self) -> None:
        self.questioner.progress("asking the assembler")
        for home, studies in grouped_by(self._read(), self.homes.__getitem__).items():
            if assembles(self.questioner.on(home)):
                find_second_encodings(self.questioner, home, studies)
                find_targets(self.questioner, home, studies)
            else:
                self.target.notes.append(
                    f"llvm-mc has no assembler for {len(studies):,} instructions, such as"
                    f" {studies[0].name}, so those have no branch targets"
                )
