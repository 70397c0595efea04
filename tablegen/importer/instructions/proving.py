"""Builds what was written, and compares its text with llvm-mc's.

What was learnt and what the YAML says can differ, so only the built disassembler counts.
"""

import re
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from tablegen.diagnostics import Diagnostic, TablegenError, Watch, error
from tablegen.grouping import grouped
from tablegen.importer.instructions.asking import LlvmMachine, Progress
from tablegen.importer.instructions.blocks import Source, SpeltLine
from tablegen.importer.instructions.kinds import unread_rules
from tablegen.importer.instructions.regions import random_within
from tablegen.importer.instructions.rules import LearntKind
from tablegen.importer.instructions.spell import SetWriter
from tablegen.importer.instructions.study import Study, witnesses
from tablegen.importer.instructions.survey import Survey
from tablegen.importer.instructions.target import LlvmTarget
from tablegen.model.instructions.forms import UNREAD
from tablegen.output.writer import write_files
from tablegen.tools.compiling import SetCompiler
from tablegen.tools.llvm_mc import LlvmMc
from tablegen.tools.runnable import imported

_ATTEMPTS = 16
_RANDOM_EACH = 12
_MORE = bytes(16)
_PLACE = re.compile(r"(\w+/\w+\.yaml):(\d+)")
_SIGN = re.compile(r"can mean both .*\w[-+] \(")
Files = dict[str, str]


def import_instructions(
    target: LlvmTarget, llvm: LlvmMc | None, around: Callable[[Files], Files], progress: Progress
) -> Files:
    """Return files that build, and print no text that llvm-mc was seen to print otherwise.

    What fails is made unread, and the files are written again. `around` adds the main file.
    """
    survey = Survey(target, llvm, progress) if llvm else None
    if survey:
        survey.learn()
    else:
        target.find_overlaps()
        target.rank(())
    for _ in range(_ATTEMPTS):
        progress("building what was written")
        writer = SetWriter(target)
        lines = writer.files()
        files = around({name: "".join(f"{e.text}\n" for e in own) for name, own in lines.items()})
        isa, mistakes = _build(files)
        if _repair(mistakes, lines):
            continue
        if not isa:
            break
        if not survey or _Proof(isa, survey, writer.layouts).holds():
            return files
    reasons = [each.message for each in mistakes[:3]]
    if survey:
        raise error("the instructions of these records could not be made to build", None, *reasons)
    # Whoever gives no llvm-mc may want just the tables.
    target.notes.append(f"left out the instructions, which do not build: {'; '.join(reasons)}")
    target.studies.clear()
    return around({})


def _build(files: Files) -> tuple[Any, Sequence[Diagnostic]]:
    """Return the generated module and its warnings, or else None and the errors."""
    with tempfile.TemporaryDirectory() as folder, Watch():
        write_files(folder, files, owner=None)
        try:
            compiler = SetCompiler(folder, {})
            return imported(compiler.code()), compiler.model.log.take()
        except TablegenError as failure:
            return None, failure.args


def _repair(mistakes: Sequence[Diagnostic], lines: Mapping[str, Sequence[SpeltLine]]) -> bool:
    """Take back what each mistake is about, and return whether there was anything."""
    blamed: dict[Source, Diagnostic] = {}
    for mistake in mistakes:
        places = _PLACE.findall(" ".join([str(mistake.where), *mistake.notes]))
        suspects = [lines[file][int(line) - 1].sources for file, line in places if file in lines]
        narrowest = sorted(filter(None, suspects), key=len)
        # If `b+ 4` can be `b +4`, whichever stayed would take the other's lines.
        for sources in narrowest[: 2 if _SIGN.search(mistake.message) else 1]:
            blamed |= dict.fromkeys(sources, mistake)
    return sum(_take_back(source, mistake) for source, mistake in blamed.items()) > 0


def _take_back(source: Source, mistake: Diagnostic) -> bool:
    """Take away the least that may do: the parsing, or else the text, or else the decoding."""
    is_warning = mistake.severity == "warning"
    if isinstance(source, LearntKind):
        if not is_warning:
            source.names, source.rules = {}, unread_rules()
        return not is_warning
    study, rules = (source[0], source[1:]) if isinstance(source, tuple) else (source, source.rules)
    if rules and rules[-1].parse and (is_warning or "parse: false" in str(mistake.notes)):
        rules[-1].parse = False
    elif is_warning or study.left_out:
        return False
    elif isinstance(source, tuple) and "is never printed" in mistake.message:
        study.rules[:] = [rule for rule in study.rules if rule is not source[1]]
    elif rules:
        study.give_up(f"a build says: {mistake.message}")
    else:
        study.left_out = "its bytes cannot be told from another's"
    return True


class _Proof:
    """Compares a built module with llvm-mc: on a word of each rule, and on random ones."""

    def __init__(self, isa: Any, survey: Survey, layouts: Mapping[Study, str]) -> None:
        self._isa, self._survey, self._questioner = isa, survey, survey.questioner
        self._by_layout = grouped((name, study) for study, name in layouts.items())
        studies = survey.target.studies
        self._words = {study: study.examples[:1] for study in studies if study.examples}
        self._unparsed: set[tuple[Study, int]] = set()
        for study, word, rule, _ in witnesses(studies):
            self._words[study].append(word)
            if not rule.parse:
                self._unparsed.add((study, word))
        self._wrong: set[Study] = set()
        self._thieves: set[Study] = set()

    def holds(self) -> bool:
        """Say whether all is right on every processor, and take back what is not."""
        survey = self._survey
        homes = dict.fromkeys([survey.machines.best, *survey.homes.values()])
        machines = list(dict.fromkeys([*homes, *survey.machines.processors]))
        for at, machine in enumerate(machines):
            self._questioner.progress(f"comparing with llvm-mc: {at} of {len(machines)} machines")
            for aliases in survey.modes if machine in homes else [True]:
                self._compare(machine, aliases, _RANDOM_EACH if machine in homes else 0)
        for study in self._wrong:
            study.give_up("its built text differs from llvm-mc's")
        thieves = [study for study in self._thieves if any(rule.parse for rule in study.rules)]
        for study in thieves:
            for rule in study.rules[-1:] if study.rules[-1].parse else study.rules:
                rule.parse = False
        return not self._wrong and not thieves

    def _compare(self, machine: LlvmMachine, aliases: bool, count: int) -> None:
        isa, questioner = self._isa, self._questioner
        revision = isa.Revision[machine.cpu] if machine.cpu else next(iter(isa.Revision))
        ours = isa.Machine(revision, add=[isa.Feature[name] for name in machine.added])
        asked = [(s, [*dict.fromkeys(own), *_fresh(s, count)]) for s, own in self._words.items()]
        answers = questioner.answers(questioner.on(machine, aliases), asked)
        for (study, words), own in zip(asked, answers, strict=True):
            for word, answer in zip(words, own or (), strict=False):
                # A longer instruction with the same start must not win.
                code = questioner.code(study, word) + (_MORE if answer else b"")
                if not (found := ours.disassemble(code, 0, aliases)):
                    study.missed |= bool(answer)
                elif UNREAD not in found[0]:
                    text = " ".join(found[0].split())
                    if not answer or (text, found[1]) != (answer.text, answer.size):
                        self._wrong.update(self._printers(ours.classify(code), code))
                    elif (study, word) in self._unparsed:
                        self._look_for_thief(ours, found[0], aliases)

    def _look_for_thief(self, ours: Any, text: str, aliases: bool) -> None:
        """Text that is not to be assembled must not be read as an instruction with another."""
        with suppress(self._isa.AssemblyError):
            code = ours.assemble(text)
            if ours.disassemble(code, 0, aliases)[0] != text:
                self._thieves.update(self._printers(ours.classify(code), code))

    def _printers(self, form: Any, code: bytes) -> Iterator[Study]:
        for study in self._by_layout[form.layout.name]:
            size, mask, value = study.instruction.pattern
            if self._questioner.order.word(code[:size]) & mask == value:
                yield study


def _fresh(study: Study, count: int) -> list[int]:
    """Return random words that nothing was learnt from."""
    free = study.instruction.free
    return random_within([], study.instruction.pattern.value | free, free, count) if count else []
