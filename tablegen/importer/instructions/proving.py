"""Builds what was written, and compares its text with llvm-mc's.

What was learnt and what the YAML says can differ, so only the built disassembler counts.
"""

import re
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from tablegen.diagnostics import Diagnostic, TablegenError, Watch, error
from tablegen.importer.instructions.asking import LlvmMachine, Progress
from tablegen.importer.instructions.gates import witnesses
from tablegen.importer.instructions.kinds import unknown_kind
from tablegen.importer.instructions.regions import random_within
from tablegen.importer.instructions.rules import UNREAD, LearntKind
from tablegen.importer.instructions.spell import SetWriter, Source, SpeltLine
from tablegen.importer.instructions.study import Study
from tablegen.importer.instructions.survey import Survey
from tablegen.importer.instructions.target import LlvmTarget
from tablegen.output.writer import write_files
from tablegen.tools.llvm_mc import LlvmMc
from tablegen.tools.runnable import built_once

_ATTEMPTS = 12
_RANDOM_EACH = 12
_MORE = bytes(16)
_SIGN = re.compile(r"can mean both .*\w[-+] \(")
Files = dict[str, str]


def import_instructions(
    target: LlvmTarget, llvm: LlvmMc | None, around: Callable[[Files], Files], progress: Progress
) -> Files:
    """Return files that build, and print no text that llvm-mc was seen to print otherwise.

    What fails is made unread, and the files are written again. `around` adds the main file.
    """
    survey = llvm and Survey(target, llvm, progress)
    if survey:
        survey.learn()
    else:
        target.find_overlaps()
        target.rank({})
    for attempt in range(_ATTEMPTS):
        lines = SetWriter(target).files()
        files = around(
            {name: "".join(f"{line.text}\n" for line in own) for name, own in lines.items()}
        )
        import os

        if os.environ.get("DBG"):
            write_files(os.environ["DBG"] + str(attempt), files, owner=None, force=True)
            print("ATTEMPT", attempt, os.times())
        with tempfile.TemporaryDirectory() as folder:
            write_files(folder, files, owner=None)
            progress("building what was written")
            isa, mistakes = _build(folder)
        if _repair(mistakes, lines):
            continue
        if not isa:
            break
        wrong = set(_wrong(isa, survey)) if survey else set()
        if not wrong:
            return files
        for study in wrong:
            study.give_up("its built text differs from llvm-mc's")
    notes = [each.message for each in mistakes[:3]]
    raise error("the instructions of these records could not be made to build", None, *notes)


def _build(folder: str) -> tuple[Any, Sequence[Diagnostic]]:
    try:
        with Watch():
            return built_once(folder)
    except TablegenError as failure:
        return None, failure.args


def _repair(mistakes: Sequence[Diagnostic], lines: Mapping[str, Sequence[SpeltLine]]) -> bool:
    """Take from what each mistake is about first its parsing and then its text."""
    blamed: dict[Source, Diagnostic] = {}
    for mistake in mistakes:
        import os

        if os.environ.get("DBG"):
            print(str(mistake)[:700])
        places = re.findall(
            r"(\w+/\w+\.yaml):(\d+)", " ".join([str(mistake.where), *mistake.notes])
        )
        suspects = [lines[file][int(line) - 1].sources for file, line in places if file in lines]
        narrowest = sorted(filter(None, suspects), key=len)
        # If `b+ 4` can be `b +4`, whichever stayed would take the other's lines.
        for sources in narrowest[: 2 if _SIGN.search(mistake.message) else 1]:
            blamed |= dict.fromkeys(sources, mistake)
    return any([_take_back(source, mistake) for source, mistake in blamed.items()])


def _take_back(source: Source, mistake: Diagnostic) -> bool:
    if isinstance(source, LearntKind):
        if mistake.severity == "warning":
            return False
        source.names.clear()
        source.rules[:] = unknown_kind("", ()).rules
        return True
    study, rule = (
        source if isinstance(source, tuple) else (source, source.rules and source.rules[-1])
    )
    if (
        rule
        and rule.parse
        and (mistake.severity == "warning" or "parse: false" in str(mistake.notes))
    ):
        rule.parse = False
    elif mistake.severity == "warning":
        return False
    elif rule:
        study.give_up(f"a build says: {mistake.message}")
    elif study.left_out:
        return False
    else:
        study.left_out = "its bytes cannot be told from another's"
    return True


def _wrong(isa: Any, survey: Survey) -> Iterator[Study]:
    """Yield each instruction that the built module prints wrongly on some processor."""
    questioner, studies = survey.questioner, survey.target.studies
    words = {study: study.examples[:1] for study in studies}
    for study, word, *_ in witnesses(studies):
        words[study].append(word)
    homes = dict.fromkeys([survey.best, *survey.homes.values()])
    machines = list(dict.fromkeys([*homes, *survey.processors]))
    for at, machine in enumerate(machines):
        questioner.progress(f"comparing the built disassembler: {at} of {len(machines)} machines")
        ours = _machine(isa, machine)
        for aliases in survey.modes if machine in homes else [True]:
            asked = [
                (
                    study,
                    [*dict.fromkeys(own), *_fresh(study, _RANDOM_EACH if machine in homes else 0)],
                )
                for study, own in words.items()
                if study.rules or study.examples
            ]
            for (study, own), answers in zip(
                asked, questioner.answers(questioner.on(machine, aliases), asked), strict=True
            ):
                for word, answer in zip(own, answers or (), strict=False):
                    code = questioner.code(study, word)
                    # A longer instruction with the same start must not win.
                    found = ours.disassemble(code + _MORE if answer else code, 0, aliases)
                    text = found and " ".join(found[0].split())
                    if answer and not text:
                        study.missed = True
                    elif text != (answer and answer.text) and not (text and UNREAD in text):
                        blamed = (answer and survey.target.by_name.get(answer.record)) or study
                        import os

                        if os.environ.get("DBG"):
                            print(
                                "WRONG",
                                machine.cpu,
                                len(machine.added),
                                aliases,
                                study.name,
                                code.hex(),
                                text,
                                answer,
                            )
                        if blamed.rules or study.rules:
                            yield blamed if blamed.rules else study


def _fresh(study: Study, count: int) -> list[int]:
    """Return random words that nothing was learnt from."""
    free = study.instruction.free
    return random_within([], study.instruction.pattern.value | free, free, count)


def _machine(isa: Any, machine: LlvmMachine) -> Any:
    revision = isa.Revision[machine.cpu] if machine.cpu else next(iter(isa.Revision))
    return isa.Machine(revision, add=[isa.Feature[name] for name in machine.added])
