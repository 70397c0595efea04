"""Compares instruction sets: one revision with another, or one version with another."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from tablegen.compare import declarations
from tablegen.compare.coverage import gaps_in
from tablegen.compare.findings import Declaration, Findings, FormChange, LayoutDiff, TableComparison
from tablegen.compare.instructions.differences import Difference
from tablegen.compare.instructions.forms import FormComparer, Paired, RevisionPairs, pair_forms
from tablegen.compare.instructions.programs import compare_dialects
from tablegen.compare.instructions.tables import (
    new_and_gone,
    unexplained,
    versions_of,
    where_both_have_docs,
)
from tablegen.compare.instructions.walking import compare_walks
from tablegen.compare.tables import Pairing
from tablegen.compare.views import View
from tablegen.grouping import grouped
from tablegen.model import Layout, Model, Table
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.machines import Feature
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.instructions.tables import of_set
from tablegen.snapshot.instructions.sets import SETTINGS
from tablegen.text import spell

_Tables: TypeAlias = Mapping[str, tuple[Table, Table]]

_OF_FORMS = ("instructions", "forms", "aliases")
# The tables that a report has unless others are asked for. Between versions, the changes to forms
# say all that the rest would.
_ACROSS_HARDWARE = ("instructions", "forms", "aliases", "features")
_ACROSS_VERSIONS = ("instructions", "operands", "registers", "features", "revisions")


def compare_sets(
    findings: Findings,
    models: tuple[Model, Model],
    revisions: tuple[str | None, str | None],
    wanted: Collection[str],
) -> Findings:
    """Return `findings` with what differs in the sets: in the parts `wanted`, or else in all."""
    old, new = (model.instruction_set() for model in models)
    if old is None or new is None:
        names = ({side.module: "instruction set"} if side else {} for side in (old, new))
        found = declarations.declared("instruction set", next(names), next(names))
        return replace(findings, declarations=[*findings.declarations, *found])
    before, after = ({t.part: t for t in model.tables.values() if t.part} for model in models)
    if revisions[0] is None or revisions[1] is None:
        tables = {part: (before[part], after[part]) for part in after}
        return _across_versions(findings, old, new, tables, wanted)
    # Only the bases of the two revisions are worked out, which takes a fraction of the time.
    pair = revisions[0], revisions[1]
    old, new = old.narrowed(pair[:1]), new.narrowed(pair[1:])
    tables = {part: (of_set(before[part], old), of_set(after[part], new)) for part in after}
    return _across_hardware(findings, old, new, tables, pair, wanted)


def _with_tables(findings: Findings, found: Iterable[TableComparison]) -> Findings:
    return replace(findings, tables={**{t.new.name: t for t in found if t}, **findings.tables})


def _across_hardware(
    findings: Findings,
    old: InstructionSet,
    new: InstructionSet,
    tables: _Tables,
    names: tuple[str, str],
    wanted: Collection[str],
) -> Findings:
    views = {
        part: tuple(map(View, pair, names)) for part, pair in tables.items() if pair[0].revision
    }
    gaps = {part: gaps_in(*views[part]) for part in wanted or _ACROSS_HARDWARE if part in views}
    found = {part: Pairing(*views[part]).comparison() for part in gaps if not gaps[part]}
    found = {part: where_both_have_docs(table) for part, table in found.items()}
    if not wanted and "forms" in found:
        found["forms"] = unexplained(found["forms"], found["instructions"])
        found["aliases"] = new_and_gone(found["aliases"], found["instructions"])
    # One table will do to say that the set is not modelled.
    said = gaps.values() if wanted else [gaps["instructions"]]
    findings = replace(findings, gaps=[*(gap for each in said for gap in each), *findings.gaps])
    findings = _with_tables(findings, found.values())
    if found.keys().isdisjoint((*_OF_FORMS, "layouts")):
        return findings
    before, after = (_forms_on(side, name) for side, name in zip((old, new), names, strict=True))
    paired = pair_forms(before, after, ("identity",))
    layouts = _layouts([paired], by_name=False)
    if names[0] == names[1]:
        pair = old.revisions[names[0]], new.revisions[names[1]]
        forms = _forms(old, new, [(paired, [pair])])
        findings = replace(findings, forms=forms, revisions=names[:1])
    return _with_layouts(findings, layouts)


def _with_layouts(findings: Findings, layouts: Sequence[LayoutDiff]) -> Findings:
    """Add the layouts of a set, but for those that it shares with a table that has told of them."""
    told = [(each.old.name, each.new.name, each.fields) for each in findings.layouts]
    own = [each for each in layouts if (each.old.name, each.new.name, each.fields) not in told]
    return replace(findings, layouts=[*own, *findings.layouts])


def _forms_on(instructions: InstructionSet, revision: str) -> list[Form]:
    revisions_of = instructions.revisions_finder()
    return [form for form in instructions.forms() if revision in revisions_of(form)]


def _across_versions(
    findings: Findings,
    old: InstructionSet,
    new: InstructionSet,
    tables: _Tables,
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
    layouts = _layouts([paired for paired, _ in bases], by_name=True)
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


def _layouts(bases: Iterable[Paired], *, by_name: bool) -> list[LayoutDiff]:
    """Return how the layouts of paired forms differ. With `by_name`, just the fields of each."""
    layouts: dict[tuple[int, int], tuple[Layout, Layout, dict[str, None]]] = {}
    for old, new in (pair for paired in bases for pair in paired.pairs if not pair[1].of):
        # A form with another layout and another suffix is no new version of the old one.
        if old.layout.name == new.layout.name or (old.suffix == new.suffix and not by_name):
            key = id(old.layout), id(new.layout)
            layouts.setdefault(key, (old.layout, new.layout, {}))[2][new.name] = None
    alike: dict[object, LayoutDiff] = {}
    for before, after, names in layouts.values():
        found = replace(declarations.compare_layouts(before, after), of_set=True)
        found = replace(found, frame={}) if by_name else found
        key_ = before.name, after.name, *found.fields.items(), *found.frame.items()
        every = list(dict.fromkeys([*alike.get(key_, found).names, *names]))
        alike[key_] = replace(found, names=every)
    return sorted(filter(None, alike.values()), key=lambda layout: -len(layout.names))
