"""Learns all instructions of a target from llvm-mc, step by step."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

from tablegen.diagnostics import error
from tablegen.grouping import grouped_by
from tablegen.importer.instructions.asking import (
    CRASHES,
    LlvmMachine,
    Progress,
    Questioner,
    WordOrder,
)
from tablegen.importer.instructions.assembling import find_second_encodings, find_targets
from tablegen.importer.instructions.gates import (
    GateSearch,
    Witness,
    ask_each,
    hosts,
    kind_witnesses,
    witnesses,
)
from tablegen.importer.instructions.kinds import fullest
from tablegen.importer.instructions.overlaps import contests
from tablegen.importer.instructions.regions import NARROW, Asking, random_within
from tablegen.importer.instructions.rules import UNREAD, KindUse, LearntKind, satisfied
from tablegen.importer.instructions.study import KindShelf, Study, StudyLearner, key_of
from tablegen.importer.instructions.target import LlvmTarget
from tablegen.tools.llvm_mc import LlvmCrashed, LlvmMc

# Each instruction gets some random words, and its share of these by the share of words it has.
_RANDOM_EACH, _RANDOM_SHARED = 24, 200_000
_CORRECTIONS = 4
_MOST_SHARED = 64
_MISMATCH = "llvm-mc must be built from the same source as the records"


class Survey:
    """Fills in the studies of a target.

    Attributes:
        processors: One machine for each distinct set of features that a processor has.
        modes: Whether aliases are printed: first not, if llvm-mc can do without.
        homes: The machine that each instruction is learnt on. The first has the most features.
    """

    def __init__(self, target: LlvmTarget, llvm: LlvmMc, progress: Progress) -> None:
        self.target, self._studies = target, target.studies
        self.shelf = KindShelf(target.register_names)
        known = {study.name for study in self._studies}
        self.questioner = Questioner(llvm, target.order, known, progress)
        self._drop_refused_processors()
        self.modes = [False, True] if _works(replace(llvm, aliases=False)) else [True]
        self.homes: dict[Study, LlvmMachine] = {}
        self._recognise(max(self._distinct_processors(), key=self._richness))
        self._add_implied_features()
        self.processors = self._distinct_processors()
        self.best = max(self.processors, key=self._richness)
        target.find_overlaps()

    def _richness(self, machine: LlvmMachine) -> tuple[int, int]:
        has = machine.features
        return sum(satisfied(study.needs, has) for study in self._studies), len(has)

    def _machine(self, cpu: str, added: Sequence[str] = ()) -> LlvmMachine:
        all_ = self.target.machines
        return LlvmMachine(cpu, tuple(added), all_.closure([*all_.processors.get(cpu, ()), *added]))

    def _distinct_processors(self) -> list[LlvmMachine]:
        machines = map(self._machine, self.target.machines.processors or [""])
        return [alike[0] for alike in grouped_by(machines, lambda each: each.features).values()]

    def _add_implied_features(self) -> None:
        """Give each processor the features that llvm-mc adds to it, as a triple adds 64 bits."""
        machines, questioner = self.target.machines, self.questioner
        by_needs = grouped_by(self._studies, lambda study: study.needs)
        probes = {
            name: by_needs[needs][:3] for name in machines.docs if (needs := ((name,),)) in by_needs
        }
        asked = [(study, _some_words(study, 4)) for own in probes.values() for study in own]
        has = {}
        for cpu in machines.processors:
            answers = questioner.answers(questioner.on(self._machine(cpu)), asked)
            names = {each.record for own in answers for each in own or () if each}
            has[cpu] = {name for name, own in probes.items() if any(s.name in names for s in own)}
        for cpu, own in machines.processors.items():
            lacked = has[cpu] - machines.closure(own)
            own += sorted(name for name in lacked if any(name not in each for each in has.values()))

    def _drop_refused_processors(self) -> None:
        llvm, machines = self.questioner.llvm, self.target.machines
        every = list(machines.processors)
        for cpu in every:
            try:
                unknown = replace(llvm, cpu=cpu).unknown_names()
            except LlvmCrashed:
                self.target.notes.append(
                    f"{cpu} is left out, since llvm-mc refuses it for {llvm.triple}"
                )
                del machines.processors[cpu]
                continue
            if unknown:
                raise error(
                    f"'{llvm.program}' knows no processor {cpu} for {llvm.triple}", None, _MISMATCH
                )
        if every and not machines.processors:
            raise error(
                f"'{llvm.program}' refuses every processor of the records for {llvm.triple}"
            )

    def _recognise(self, machine: LlvmMachine) -> None:
        """Find the order of the bytes, and make sure that llvm-mc has these very instructions."""
        questioner, llvm = self.questioner, self.questioner.on(machine)
        present = [s for s in self._studies if satisfied(s.needs, machine.features)]
        # The longest, since a single byte reads alike in any order.
        some = sorted(present, key=lambda study: -study.instruction.pattern.size)[
            :: len(present) // 200 + 1
        ]
        sizes = sorted({study.instruction.pattern.size for study in some})
        orders = [
            WordOrder(False),
            WordOrder(True),
            *(WordOrder(False, n) for n in (4, 2) if sizes and n < sizes[-1]),
        ]
        found = {}
        for questioner.order in orders:
            asked = [(study, _some_words(study, 4)) for study in some]
            answers = zip(some, questioner.answers(llvm, asked), strict=True)
            found[questioner.order] = [
                questioner.code(study, word)
                for (study, own), (_, words) in zip(answers, asked, strict=True)
                for word, answer in zip(words, own or (), strict=False)
                if answer and answer.record == study.name
            ]
            for study in some:
                study.problem = ""
        questioner.order = self.target.order = max(found, key=lambda order: len(found[order]))
        self.target.comment, opcodes = llvm.opcodes(found[questioner.order])
        if 2 * len(opcodes) <= len(some):
            message = f"'{llvm.program}' decodes {len(opcodes)} of {len(some)} instructions"
            raise error(f"{message} as the records have them, for {llvm.triple}", None, _MISMATCH)
        if not self.target.is_numbered_as(opcodes):
            message = f"'{llvm.program}' {llvm.version()} has other instructions than the records"
            raise error(message, None, _MISMATCH)

    def learn(self) -> None:
        self._find_homes()
        for study in self.homes:
            if not study.instruction.stem:
                study.give_up("its text does not start with a mnemonic")
        unstudied = {study: home for study, home in self.homes.items() if not study.problem}
        self._run("learning operands", unstudied, self.modes[0], StudyLearner.learn_syntax)
        for use in (use for study in self.homes if study.rules for use in study.rules[-1].uses()):
            use.kind = fullest(use.kind, self.shelf.kinds.get(key_of(use.kind), ()))
        total = sum(map(_share, self.homes))
        for aliases in self.modes:
            self._run(
                "learning aliases" if aliases else "learning special cases",
                self._read(),
                aliases,
                lambda it, first=aliases == self.modes[0]: it.learn_cases(
                    _RANDOM_EACH + int(_RANDOM_SHARED * _share(it.study) / total), first
                ),
            )
            self._share_cases(aliases)
        self._gate()
        self._ask_assembler()
        for study in self._studies:
            if study.name not in self.questioner.met and study.problem != CRASHES:
                study.left_out = "llvm-mc never decodes it"
        machines = list(dict.fromkeys(self.homes.values()))
        self.target.rank(contests(self.questioner, self.target.pairs, machines))

    def _share_cases(self, aliases: bool) -> None:
        """Try each value that printed otherwise in one instruction in all that have its kind."""
        odd: dict[LearntKind, dict[int, None]] = {}
        for study in self._read():
            for rule, use in product(study.rules[:-1], study.rules[-1].uses()):
                if (
                    any(limit.mask & use.packed.mask for limit in rule.limits)
                    and len(use.packed.bits) > NARROW
                ):
                    odd.setdefault(use.kind, {})[use.packed.get(rule.witness)] = None
        words = {
            study: own
            for study in self._read()
            if (
                own := [
                    use.packed.put(value, study.rules[-1].example)
                    for use in study.rules[-1].uses()
                    for value in islice(odd.get(use.kind, ()), _MOST_SHARED)
                ]
            )
        }
        self._run(
            "",
            {study: self.homes[study] for study in words},
            aliases,
            lambda it: it.correct(words[it.study]),
        )

    def _ask_assembler(self) -> None:
        self.questioner.progress("asking the assembler")
        for home, studies in grouped_by(self._read(), self.homes.__getitem__).items():
            if _assembles(self.questioner.on(home)):
                find_second_encodings(self.questioner, home, studies)
                find_targets(self.questioner, home, studies)
            else:
                self.target.notes.append(
                    f"llvm-mc has no assembler for {len(studies):,} instructions, such as"
                    f" {studies[0].name}, so those have no branch targets"
                )

    def _read(self) -> dict[Study, LlvmMachine]:
        return {study: home for study, home in self.homes.items() if study.rules}

    def learner(self, study: Study, machine: LlvmMachine, aliases: bool) -> StudyLearner:
        return StudyLearner(study, self.shelf, machine.features, always=not aliases)

    def _run(
        self,
        what: str,
        machines: dict[Study, LlvmMachine],
        aliases: bool,
        search: Callable[[StudyLearner], Asking[None]],
    ) -> None:
        for machine, studies in grouped_by(machines, machines.__getitem__).items():
            learners = (self.learner(study, machine, aliases) for study in studies)
            shown = (what, len(studies)) if what else None
            self.questioner.run(self.questioner.on(machine, aliases), learners, search, shown)

    def _find_homes(self) -> None:
        def find(machine: LlvmMachine, studies: Iterable[Study], *counts: int) -> None:
            asked = {
                s: machine
                for s in studies
                if satisfied(s.needs, machine.features) and not s.problem
            }
            self._run("", asked, self.modes[0], lambda it: it.find_examples(counts))
            self.homes |= {study: machine for study in asked if study.examples}

        self.questioner.progress("finding a word of each instruction")
        find(self.best, self._studies, 8)
        negated = {name[1:] for s in self._studies for c in s.needs for name in c if name[0] == "-"}
        features = [
            f for f in self.target.machines.settable if f not in self.best.features | negated
        ]
        probes = [(study, study.examples[0]) for study in self.homes]
        fullest_ = self._machine(self.best.cpu, self._harmless([], features, probes))
        for study in self.homes:
            study.examples = []
        self.homes.clear()
        find(fullest_, self._studies, 24, 500)
        for machine in self._other_machines():
            left = [study for study in self._studies if study not in self.homes]
            if any(satisfied(s.needs, machine.features) for s in left) and _works(
                self.questioner.on(machine)
            ):
                find(machine, left, 16)
        for study in self._studies:
            if study not in self.homes:
                study.give_up("too few of its words are legal to learn from")

    def _other_machines(self) -> Iterator[LlvmMachine]:
        yield from sorted(self.processors, key=self._richness, reverse=True)
        for needs in dict.fromkeys(
            study.needs for study in self._studies if study not in self.homes
        ):
            wanted = [clause[0] for clause in needs if clause[0][0] != "-"]
            yield from (self._machine(each.cpu, wanted) for each in (self.best, self._poorest()))
        yield from self._single_features()

    def _poorest(self) -> LlvmMachine:
        return min(self.processors, key=lambda each: len(each.features))

    def _single_features(self) -> list[LlvmMachine]:
        least = self._poorest()
        return [
            self._machine(least.cpu, [f])
            for f in self.target.machines.settable
            if f not in least.features
        ]

    def _harmless(
        self, kept: list[str], features: Sequence[str], probes: Sequence[tuple[Study, int]]
    ) -> list[str]:
        """Return `kept` with those `features` that take no instruction away."""
        llvm = self.questioner.on(self._machine(self.best.cpu, [*kept, *features]))
        with suppress(LlvmCrashed):
            if unknown := llvm.unknown_names():
                raise error(
                    f"'{llvm.program}' lacks a feature of the records: {unknown[0]}",
                    None,
                    _MISMATCH,
                )
            if _assembles(self.questioner.on(self.best)):
                llvm.assemble([])  # Only the assembler refuses features that exclude each other.
            answers = llvm.disassemble([self.questioner.code(*probe) for probe in probes])
            found = (a and self.target.by_name.get(a.record) for a in answers)
            if all(
                other and not _is_wider(other, study)
                for (study, _), other in zip(probes, found, strict=True)
            ):
                return [*kept, *features]
        if len(features) <= 1:
            return kept
        half = len(features) // 2
        return self._harmless(
            self._harmless(kept, features[:half], probes), features[half:], probes
        )

    def _gate(self) -> None:
        """Find what each rule needs, and learn the cases that only other machines have."""
        # From here on, a word that another instruction gets is a matter of features.
        self.questioner.parts_overlaps = False
        search = GateSearch(self.questioner, self.processors, self._single_features(), self.homes)
        search.instructions(list(self.homes))
        first = {w: self.homes[w.study] for w in witnesses(self._read())}
        # An instruction's own syntax and a kind's rules stay. Other machines get rules before them.
        names = {
            w: on
            for w, on in first.items()
            if w.use and w.rule.parts and w.rule not in w.use.kind.rules
        }
        search.rules(names, self.modes[0])
        for _ in range(_CORRECTIONS):
            search.rules(new := self._correct_kinds(), self.modes[0])
            if not new:
                break
        for aliases in self.modes:
            cases = (w for w in first if not w.use and w.rule in w.study.rules[:-1])
            search.rules(
                {
                    w: first[w]
                    for w in cases
                    if (not w.rule.always or not self.modes[1:]) == aliases
                },
                aliases,
            )
            for _ in range(_CORRECTIONS):
                search.rules(new := self._correct_cases(aliases), aliases)
                if not new:
                    break
        search.sharpen()

    def _present(self, machine: LlvmMachine) -> list[Study]:
        return [study for study in self._read() if satisfied(study.needs, machine.features)]

    def _correct_kinds(self) -> dict[Witness, LlvmMachine]:
        """Learn from the first processor on which each kind is wrong, and return the new rules."""
        new: dict[Witness, LlvmMachine] = {}
        tried: dict[LearntKind, list[frozenset[str]]] = {}
        fullest_ = next(iter(self.homes.values())).features
        for machine in sorted(self.processors, key=lambda each: len(each.features)):
            has, done = machine.features, {w.use.kind for w in new if w.use}
            uses: dict[Study, list[KindUse]] = {}
            for study, use in hosts(self._present(machine)):
                # What is right with fewer features and with more is taken to be right between.
                between = has <= fullest_ and any(less <= has for less in tried.get(use.kind, ()))
                if not between and use.kind not in done:
                    tried.setdefault(use.kind, []).append(has)
                    uses.setdefault(study, []).append(use)
            old = {
                rule
                for own in uses.values()
                for use in own
                for rule in (*use.kind.rules, *use.kind.names.values())
            }
            self._run(
                "",
                dict.fromkeys(uses, machine),
                self.modes[0],
                lambda it, uses=uses: (
                    w for use in uses[it.study] for w in it.kind_learner(use).correct()
                ),
            )
            found = (
                w for study, own in uses.items() for use in own for w in kind_witnesses(study, use)
            )
            new |= {w: machine for w in found if w.rule not in old and w.rule.parts != [UNREAD]}
        return new

    def _correct_cases(self, aliases: bool) -> dict[Witness, LlvmMachine]:
        """Do the same for instructions."""
        new: dict[Witness, LlvmMachine] = {}
        for machine in self.processors:
            done = {witness.study for witness in new}
            asked = [
                w for w in witnesses(self._present(machine)) if w.study not in done and not w.use
            ]
            wrong: dict[Study, list[int]] = {}
            for (study, word, *_), answer in zip(
                asked, ask_each(self.questioner, machine, aliases, asked), strict=True
            ):
                seen = self.questioner.seen(study, answer)
                if study.rules and not self.learner(study, machine, aliases).agrees(word, seen):
                    wrong.setdefault(study, []).append(word)
            old = {rule for study in wrong for rule in study.rules}
            self._run(
                "",
                dict.fromkeys(wrong, machine),
                aliases,
                lambda it, wrong=wrong: it.correct(wrong[it.study]),
            )
            new |= {
                Witness(s, r.witness, r): machine for s in wrong for r in s.rules if r not in old
            }
        return new


def _works(llvm: LlvmMc) -> bool:
    with suppress(LlvmCrashed):
        return not llvm.unknown_names()
    return False


def _assembles(llvm: LlvmMc) -> bool:
    with suppress(LlvmCrashed):
        return not llvm.assemble([])
    return False


def _is_wider(other: Study, study: Study) -> bool:
    return other is not study and bool(
        study.instruction.pattern.mask & ~other.instruction.pattern.mask
        or other.instruction.pattern == study.instruction.pattern
    )


def _share(study: Study) -> float:
    return 0.5 ** study.instruction.pattern.mask.bit_count()


def _some_words(study: Study, count: int) -> list[int]:
    word = study.instruction.pattern.value | study.instruction.should_be
    return [word, *random_within([], word, study.instruction.free, count)]
