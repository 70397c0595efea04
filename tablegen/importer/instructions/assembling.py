"""Asks LLVM's assembler which encoding a text means, and where a branch goes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tablegen.grouping import grouped_by
from tablegen.importer.instructions.asking import LlvmMachine, Questioner
from tablegen.importer.instructions.encodings import SPARE
from tablegen.importer.instructions.gates import Witness
from tablegen.importer.instructions.regions import random_within
from tablegen.importer.instructions.rules import UNREAD, KindUse, LearntRule, Scaled, share_within
from tablegen.importer.instructions.study import Study
from tablegen.tools.llvm_mc import LlvmMc, surviving

_LABEL = "HERE"
_DISTANCES = (32, 64, -32)
_MOST_CRASHING = 50


def read_bits(rule: LearntRule) -> int:
    """Return the bits that a rule's text shows, or that its limits decide."""
    mask = 0
    for limit in rule.limits:
        mask |= limit.mask if limit.inside else 0
    for part in rule.parts or ():
        if isinstance(part, KindUse):
            own = 0
            for each in part.kind.rules:
                own |= read_bits(each) | sum({limit.mask for limit in each.limits[:1]})
            mask |= part.packed.mask if part.kind.names else part.packed.put(own)
        elif not isinstance(part, str):
            mask |= part.mask
    return mask


def find_second_encodings(
    questioner: Questioner, home: LlvmMachine, asked: Sequence[Witness]
) -> None:
    """Mark the rules whose text LLVM assembles to other bytes, and learn what spare bits hold."""
    trials = [
        (witness, word, text)
        for witness in asked
        for word in _words(witness)
        if (text := (witness.study.rules[-1] if witness.use else witness.rule).text(word, home.features))
        and UNREAD not in text
    ]
    answers, _ = surviving(questioner.on(home).assemble, [t for *_, t in trials], _MOST_CRASHING)
    comes_back: dict[Witness, bool] = {}
    for at, found in answers.items():
        witness, word, _ = trials[at]
        if found:
            study, own = witness.study, witness.study.rules[-1]
            size, mask, _ = study.instruction.pattern
            other, open_ = map(questioner.order.word, found)
            shown = read_bits(own) & read_bits(own if witness.use else witness.rule)
            same = len(found.data) == size and not (other ^ word) & ~open_ & (mask | shown)
            comes_back[witness] = same or comes_back.get(witness, False)
            if same and witness.rule is own:
                study.should_be = other & ~shown
    for witness in sorted(comes_back, key=lambda each: bool(each.use)):
        # A kind's rule is not to blame for its instruction, nor is the rule that most values take.
        if use := witness.use:
            main = max(use.kind.rules, key=lambda rule: share_within(rule.limits), default=None)
            if not witness.study.rules[-1].parse or witness.rule is main:
                continue
        witness.rule.parse &= comes_back[witness]


def _words(witness: Witness) -> list[int]:
    study, word, rule, use = witness
    if use:
        return [use.packed.put(rule.example, word)]
    return [rule.example, *random_within(rule.limits, rule.example, study.instruction.free, 3)]


def find_targets(questioner: Questioner, homes: Mapping[Study, LlvmMachine]) -> None:
    """Learn how a branch's field gives its target, by assembling it with a label."""
    for home, studies in grouped_by(homes, homes.__getitem__).items():
        labelled = [(study, use) for study in studies if (use := _label(study))]
        lines = [
            _with_label(study.rules[-1], use, f"{_LABEL}{distance:+d}", home)
            for study, use in labelled
            for distance in _DISTANCES
        ]
        codes = iter(_in_object(questioner.on(home), lines))
        for study, use in labelled:
            own = [next(codes) for _ in _DISTANCES]
            size, mask, value = study.instruction.pattern
            words = [questioner.order.word(code) for code in own if code and len(code) == size]
            if len(words) < len(own) or any(word & mask != value for word in words):
                continue
            line = Scaled(use.fields[0], True, 1, 0, 0, "d")
            near, far, back = (int(line.text(word)) for word in words)
            # A field that stays the same is left to the linker.
            if far != near and (scale := (_DISTANCES[1] - _DISTANCES[0]) // (far - near)):
                plus = _DISTANCES[0] - scale * near
                if back * scale + plus == _DISTANCES[2]:
                    study.rules[-1].target = use.fields[0], scale, plus


def _in_object(llvm: LlvmMc, lines: Sequence[str]) -> list[bytes | None]:
    found, _ = surviving(lambda some: llvm.assemble_with_label(some, _LABEL), lines, len(lines))
    return [found.get(at) for at in range(len(lines))]


def _label(study: Study) -> KindUse | None:
    """Return the operand that may say where an instruction goes."""
    instruction, uses = study.instruction, study.rules[-1].uses() if study.rules else []
    numbers = [use for use in uses if len(use.fields) == 1 and use.fields[0].family is None]
    labels = [use for use in numbers if use.packed.mask & instruction.labels]
    if not labels and any(map(instruction.record.flag, ("isBranch", "isCall"))):
        labels = [use for use in numbers[-1:] if use.fields[0].name != SPARE]
    return labels[0] if len(labels) == 1 else None


def _with_label(rule: LearntRule, use: KindUse, label: str, home: LlvmMachine) -> str:
    parts = [label if part is use else part for part in rule.parts or ()]
    return replace(rule, parts=parts).text(rule.example, home.features) or ""
