"""Compares instruction sets: one revision with another, or one version with another."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from tablegen.compare import declarations
from tablegen.compare.findings import (
    Declaration,
    Findings,
    FormChange,
    LayoutDiff,
    TableComparison,
    values_name,
)
from tablegen.compare.instructions.differences import Difference
from tablegen.compare.instructions.forms import FormComparer, Paired, RevisionPairs, pair_forms
from tablegen.compare.instructions.hardware import HardwareComparison, TablePairs
from tablegen.compare.instructions.layouts import paired_layouts
from tablegen.compare.instructions.porting import SetOnMachine
from tablegen.compare.instructions.programs import compare_dialects
from tablegen.compare.instructions.tables import versions_of
from tablegen.compare.instructions.walking import compare_walks
from tablegen.grouping import grouped
from tablegen.model import Model
from tablegen.model.instructions.machines import Feature
from tablegen.model.instructions.sets import InstructionSet
from tablegen.snapshot.instructions.sets import SETTINGS
from tablegen.text import spell

_OF_FORMS = ("instructions", "forms", "aliases")
# The tables that a report has unless others are asked for. The changes to forms say all that the
# rest would.
_ACROSS_VERSIONS = ("instructions", "operands", "registers", "features", "revisions")


def compare_sets(
    findings: Findings,
    models: tuple[Model, Model],
    revisions: tuple[str | None, str | None],
    wanted: Collection[str],
    code: str | os.PathLike[str] | None = None,
) -> Findings:
    """Return `findings` with what differs in the sets: in the parts `wanted`, or else in all.

    With `code`, just in what that file uses.
    """
    old, new = (model.instruction_set() for model in models)
    if old is None or new is None:
        names = ({side.module: "instruction set"} if side else {} for side in (old, new))
        found = declarations.declared("instruction set", next(names), next(names))
        return replace(findings, declarations=[*findings.declarations, *found])
    before, after = ({t.part: t for t in model.tables.values() if t.part} for model in models)
    tables = {part: (before[part], after[part]) for part in after}
    if revisions[0] is None or revisions[1] is None:
        return _across_versions(findings, old, new, tables, wanted)
    # Only the bases of the two revisions are worked out, which takes a fraction of the time.
    before_on, after_on = (
        SetOnMachine(side.narrowed([name]), name)
        for side, name in ((old, revisions[0]), (new, revisions[1]))
    )
    compared = HardwareComparison(tables, before_on, after_on, values_name(models[1]))
    if code is None:
        return _across_hardware(findings, compared, wanted)
    from tablegen.compare.instructions.usage import compare_usage  # Slow to import.

    return compare_usage(findings, models, compared, code)


def _with_tables(findings: Findings, found: Iterable[TableComparison]) -> Findings:
    return replace(findings, tables={**{t.new.name: t for t in found if t}, **findings.tables})


def _across_hardware(
    findings: Findings, compared: HardwareComparison, wanted: Collection[str]
) -> Findings:
    found, old, new = compared.tables(wanted), compared.old, compared.new
    # One table will do to say that the set is not modelled.
    gaps = [gap for part in wanted or ["instructions"] for gap in compared.gaps(part)]
    names = [*(table.new.name for table in found.values()), *findings.compared]
    findings = replace(findings, gaps=[*gaps, *findings.gaps], compared=names)
    findings = _with_tables(findings, found.values())
    if found.keys().isdisjoint((*_OF_FORMS, "layouts")):
        return findings
    if old.revision == new.revision:
        pair = old.instructions.revisions[old.revision], new.instructions.revisions[new.revision]
        forms = _forms(old.instructions, new.instructions, [(compared.paired, [pair])])
        findings = replace(findings, forms=forms, revisions=[old.revision])
    return _with_layouts(findings, paired_layouts(compared.paired.pairs, by_name=False))


def _with_layouts(findings: Findings, layouts: Sequence[LayoutDiff]) -> Findings:
    """Add the layouts of a set, but for those that it shares with a table that has told of them."""
    told = [(each.old.name, each.new.name, each.fields) for each in findings.layouts]
    own = [each for each in layouts if (each.old.name, each.new.name, each.fields) not in told]
    return replace(findings, layouts=[*own, *findings.layouts])


def _across_versions(
    findings: Findings,
    old: InstructionSet,
    new: InstructionSet,
    tables: TablePairs,
    wanted: Collection[str],
) -> Findings:
    shared = [name for name in new.revisions if name in old.revisions]
    rows = (versions_of(*tables[part], shared) for part in wanted or _ACROSS_VERSIONS)
    findings = replace(_with_tables(findings, rows), revisions=shared)
    if not wanted:
        findings = replace(findings, declarations=[*findings.declarations, *_settings(old, new)])
    elif {*wanted}.isdisjoint(_OF_FORMS):
        return findings
    versions = ((old.revisions[name], new.revisions[name]) for name in shared)
    bases = []
    for (was, now), revisions in grouped(((a.base, b.base), (a, b)) for a, b in versions).items():
        olds = [form for form in old.forms() if form.base == was]
        news = [form for form in new.forms() if form.base == now]
        bases.append((pair_forms(olds, news, ("name", "identity")), revisions))
    layouts = paired_layouts((p for paired, _ in bases for p in paired.pairs), by_name=True)
    return _with_layouts(replace(findings, forms=_forms(old, new, bases)), layouts)


def _rules_of(feature: Feature, known: Collection[str]) -> dict[str, tuple[str, ...]]:
    groups = (group for group in feature.excludes if {*group} <= {*known})
    return {
        "drops": tuple(sorted(name for name in feature.drops if name in known)),
        "excludes": tuple(sorted(" and ".join(sorted(group)) for group in groups)),
        "bases": tuple(sorted(feature.bases)),
    }


def _settings(old: InstructionSet, new: InstructionSet) -> Iterator[Declaration]:
    names = (*SETTINGS, "elf_mask")
    before, after = ({name: spell(getattr(s, name)) for name in names} for s in (old, new))
    has_flags = any(revision.elf_flags is not None for revision in old.revisions.values())
    for item in declarations.declared("instruction set", before, after):
        is_gain = item.name == "comments" and {*old.comments} <= {*new.comments}
        is_unused = item.name == "elf_mask" and not has_flags
        yield replace(item, harmless=is_gain or is_unused)
    yield from compare_walks(old, new)
    yield from compare_dialects(old, new)
    for name in filter(old.features.__contains__, new.features):
        # A program that drops the implied feature would now lose this one too.
        was, now = (side.features[name].implies for side in (old, new))
        if not old.features.keys().isdisjoint({*now} - {*was}):
            yield Declaration("feature", name, f"implies {spell(was)}", f"implies {spell(now)}")
        # An old program cannot name a new feature, so only what holds among the old ones counts.
        had, has = (_rules_of(side.features[name], old.features) for side in (old, new))
        for key in (key for key in had if had[key] != has[key]):
            told, tells = (f"{key} {spell(rules[key])}" for rules in (had, has))
            yield Declaration("feature", name, told, tells)
    types = ({f.name: declarations.generated(f.type) for f in s.attributes} for s in (old, new))
    yield from declarations.declared("attribute", next(types), next(types))
    files = dict.fromkeys(old.registers, "file"), dict.fromkeys(new.registers, "file")
    yield from declarations.declared("register file", *files)


def _forms(
    old: InstructionSet, new: InstructionSet, bases: Iterable[tuple[Paired, RevisionPairs]]
) -> list[FormChange]:
    """Return each change to a form once, with the revisions on which it happened."""
    comparer = FormComparer(old, new)
    found: defaultdict[tuple[str, Difference], set[str]] = defaultdict(set)
    for paired, revisions in bases:
        for change in comparer.compare(paired, revisions):
            found[change].update(revision.name for revision, _ in revisions)
        for before, after in revisions:
            for change in comparer.switched(paired.old, before, after):
                found[change].add(before.name)
    changes = []
    for (name, (breaks, aspect, was, now)), on in found.items():
        if (was or None) == (now or None):  # An example that is the same on both shows nothing.
            was = now = None
        in_order = tuple(revision for revision in new.revisions if revision in on)
        changes.append(FormChange(name, aspect, was, now, breaks, in_order))
    return changes
