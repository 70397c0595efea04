"""Asks LLVM's assembler which encoding a text means, and where a branch goes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tablegen.grouping import grouped, grouped_by
from tablegen.importer.instructions.asking import LlvmMachine, Questioner
from tablegen.importer.instructions.encodings import SPARE
from tablegen.importer.instructions.regions import random_within
from tablegen.importer.instructions.rules import (
    BitLimit,
    KindUse,
    LearntKind,
    LearntRule,
    Scaled,
    read_bits,
    within,
)
from tablegen.importer.instructions.study import Study, Witness, hosts
from tablegen.limits import TABLE_BITS
from tablegen.model.instructions.forms import UNREAD
from tablegen.tools.llvm_mc import LlvmMc, surviving

_LABEL = "HERE"
_DISTANCES = (32, 64, -32)
_MOST_CRASHING = 50


def _assembled(
    questioner: Questioner, home: LlvmMachine, trials: Sequence[Witness]
) -> Iterator[tuple[Witness, int | None]]:
    """Yield the word that each one's text gives, or None for another instruction.

    Lines that LLVM refuses tell nothing, and are passed over.
    """
    texts = [(t.study.rules[-1] if t.use else t.rule).text(t.word, home.features) for t in trials]
    asked = [
        (trial, text)
        for trial, text in zip(trials, texts, strict=True)
        if text and UNREAD not in text
    ]
    answers, _ = surviving(
        questioner.on(home).assemble, [text for _, text in asked], _MOST_CRASHING
    )
    for at, found in sorted(answers.items()):
        if found:
            trial = asked[at][0]
            size, mask, value = trial.study.instruction.pattern
            word = questioner.order.word(found.data) | trial.word & questioner.order.word(
                found.open
            )
            yield trial, word if len(found.data) == size and word & mask == value else None


def find_second_encodings(
    questioner: Questioner, home: LlvmMachine, studies: Sequence[Study]
) -> None:
    """Mark the rules whose text LLVM assembles to other bytes, and learn what spare bits hold."""
    for study, use in hosts(studies):
        _part_values_alike(questioner, home, study, use)
    trials = [
        Witness(study, word, rule)
        for study in studies
        for rule in study.rules
        for word in (
            rule.example,
            *random_within(rule.limits, rule.example, study.instruction.free, 3),
        )
    ]
    comes_back: dict[LearntRule, bool] = {}
    for (study, _, rule, _), word in _assembled(questioner, home, trials):
        same = word is not None and within(rule.limits, word)
        comes_back[rule] = same or comes_back.get(rule, False)
        rule.assembled = word if same else rule.assembled
        if word is not None and rule is study.rules[-1]:
            study.should_be = word & ~read_bits(rule)
    for rule, same in comes_back.items():
        rule.parse &= same
    _mark_kinds(
        questioner, home, [study for study in studies if study.seeds and study.rules[-1].parse]
    )


def _mark_kinds(questioner: Questioner, home: LlvmMachine, studies: Sequence[Study]) -> None:
    """Do that for kinds. A second encoding in one instruction may be none in another."""
    trials = [
        Witness(study, use.packed.put(rule.example, study.seeds[0]), rule, use)
        for study in studies
        for use in study.uses()
        for rule in (use.kind.rules if use.kind.rules[1:] else ())
    ]
    second = grouped(
        (use, rule)
        for (_, _, rule, use), word in _assembled(questioner, home, trials)
        if use and rule.parse and (word is None or not within(rule.limits, use.packed.get(word)))
    )
    copies: dict[tuple[object, ...], LearntKind] = {}
    for use, failed in second.items():
        rules = [replace(rule, parse=False) if rule in failed else rule for rule in use.kind.rules]
        use.kind = copies.setdefault((use.kind, *failed), replace(use.kind, rules=rules))


def _part_values_alike(
    questioner: Questioner, home: LlvmMachine, study: Study, use: KindUse
) -> None:
    """Of the values that one rule of a kind prints alike, let the parser take just LLVM's."""
    kind, has = use.kind, home.features
    read = use.packed.get(read_bits(replace(study.rules[-1], parts=[use])))
    if kind.fields[1:] and read.bit_count() > TABLE_BITS:
        return
    shown = (value for value, text in kind.seen.items() if text and not value & ~read)
    by_text = grouped_by(shown, lambda v: (kind.seen[v], v in kind.names or kind.rule_for(v, has)))
    alike = [
        values
        for values in by_text.values()
        if values[1:] and UNREAD not in (kind.text(values[0], has) or UNREAD)
    ]
    trials = [
        Witness(study, use.packed.put(values[0], study.seeds[0]), study.rules[-1], use)
        for values in alike
    ]
    chosen = (
        {
            use.packed.get(word) & read
            for _, word in _assembled(questioner, home, trials)
            if word is not None
        }
        if alike
        else set()
    )
    second = [
        value
        for values in alike
        for value in sorted(values, key=lambda v: (v not in chosen, v))[1:]
    ]
    for rule, values in grouped_by(second, lambda value: kind.rule_for(value, has)).items():
        if rule and rule.parse and rule in kind.rules:
            limits = (*rule.limits, BitLimit(read, frozenset(values)))
            kind.rules.insert(kind.rules.index(rule), replace(rule, limits=limits, parse=False))
        elif rule:
            rule.parse = False


def find_targets(questioner: Questioner, home: LlvmMachine, studies: Sequence[Study]) -> None:
    """Learn how a branch's field gives its target, by assembling it with a label."""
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
    instruction, uses = study.instruction, study.uses()
    numbers = [use for use in uses if len(use.fields) == 1 and use.fields[0].family is None]
    labels = [use for use in numbers if use.packed.mask & instruction.labels]
    if not labels and any(map(instruction.record.flag, ("isBranch", "isCall"))):
        labels = [use for use in numbers[-1:] if use.fields[0].name != SPARE]
    return labels[0] if len(labels) == 1 else None


def _with_label(rule: LearntRule, use: KindUse, label: str, home: LlvmMachine) -> str:
    parts = [label if part is use else part for part in rule.parts or ()]
    return replace(rule, parts=parts).text(rule.example, home.features) or ""
