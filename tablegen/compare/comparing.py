"""Compares two sides, part by part."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from tablegen.compare import declarations
from tablegen.compare.coverage import compare_coverage, gaps_in
from tablegen.compare.findings import VALUES, EnumDiff, Findings, LayoutDiff, Narrowing, values_name
from tablegen.compare.packaging import compare_packaging
from tablegen.compare.tables import Pairing
from tablegen.compare.views import View
from tablegen.diagnostics import error
from tablegen.model import Model, Table, Value
from tablegen.model.layouts import LAYOUT_TABLE
from tablegen.model.types import enums_in
from tablegen.query import choose_table, in_any_case


@dataclass(frozen=True, slots=True)
class Side:
    """Definitions, whole or on one hardware revision, and what to call them."""

    model: Model
    revision: str | None
    label: str

    @property
    def tables(self) -> dict[str, Table]:
        """The tables that can take part."""
        tables = self.model.tables.items()
        return {name: table for name, table in tables if self.revision is None or table.revision}


def compare(
    old: Side,
    new: Side,
    only: Collection[str] = (),
    given: Collection[str] = (),
    code: str | os.PathLike[str] | None = None,
) -> Findings:
    """Return what differs, in the tables `only` or else in everything.

    `given` names the parameters that were set for both sides. With `code`, just the instructions
    in that file are compared.
    """
    wanted = dict(_table_named(name, old, new) for name in only)
    parts = dict.fromkeys(filter(None, wanted.values()))
    have_sets = [any(table.part for table in side.model.tables.values()) for side in (old, new)]
    if code is None:
        findings = _compare_tables(old, new, wanted)
    else:
        _check_code(old, new, all(have_sets))
        findings = Findings(old.label, new.label, {}, {}, (), (), of_versions=False)
    if parts or code is not None or (any(have_sets) and not wanted):
        from tablegen.compare.instructions.sets import compare_sets  # Slow to import.

        models, revisions = (old.model, new.model), (old.revision, new.revision)
        findings = compare_sets(findings, models, revisions, parts, code)
    if code is not None and wanted:
        tables = {name: table for name, table in findings.tables.items() if name in wanted}
        findings = replace(findings, tables=tables, layouts=())
    parameters = _parameters(old.model, new.model, given)
    left_out = old.model.left_out().keys() & new.model.left_out().keys()
    shown = tuple(sorted(left_out)) if parameters and not wanted else ()
    scope = Narrowing(tuple(wanted), parameters, shown, code=findings.scope.code)
    return replace(findings, scope=scope)


def _check_code(old: Side, new: Side, have_sets: bool) -> None:
    if not have_sets:
        raise error("--code needs definitions with an instruction set, which can decode the file")
    if old.revision is None or old.revision == new.revision:
        note = "give the one that the code is for with --from, and another with --to"
        raise error("--code needs two hardware revisions", None, note)


def _parameters(old: Model, new: Model, given: Collection[str]) -> Mapping[str, Value]:
    """Return the settings that are not just the defaults, less those that name a side."""
    return {
        name: parameter.value
        for name, parameter in {**old.parameters, **new.parameters}.items()
        if old.parameters.get(name, parameter).value == parameter.value
        and (name in given or parameter.value != parameter.default)
    }


def _compare_tables(old: Side, new: Side, wanted: Collection[str]) -> Findings:
    before, after = (
        {n: t for n, t in side.tables.items() if not t.part and (not wanted or n in wanted)}
        for side in (old, new)
    )
    shared = [name for name in after if name in before]
    found = list(declarations.present("table", before, after))
    found += declarations.compare_exports(old.model, new.model, shared)
    for name in shared:
        found += declarations.compare_headers(before[name], after[name])
    gaps, pairings = [], {}
    for name in shared:
        views = View(before[name], old.revision), View(after[name], new.revision)
        gaps += (missing := gaps_in(*views))
        changes, views = compare_coverage(*views, old.model, new.model)
        found += changes
        if not missing and not _same(*views):
            pairings[name] = Pairing(*views)
    findings = Findings(
        old=old.label,
        new=new.label,
        tables={name: rows for name, p in pairings.items() if (rows := p.comparison())},
        encodings={name: bits for name, p in pairings.items() if (bits := p.reencoded())},
        declarations=found,
        gaps=gaps,
        of_versions=old.revision == new.revision,
        compared=[name for name in shared if new.revision and name not in {g.table for g in gaps}],
    )
    if findings.of_versions:
        enums = old.model.enums, new.model.enums
        lookups = {name: [*p.reanswered(*enums), *p.redecoded()] for name, p in pairings.items()}
        findings = replace(findings, lookups={name: each for name, each in lookups.items() if each})
    if new.revision is None:
        return _with_what_is_generated(findings, old.model, new.model, pairings, wanted)
    sources = list(pairings.values())
    if LAYOUT_TABLE in wanted:
        encoded = [(old.tables.get(name), t) for name, t in new.tables.items() if t.encoding]
        pairs = [(View(a, old.revision), View(b, new.revision)) for a, b in encoded if a]
        sources = [Pairing(*pair) for pair in pairs]
    return replace(findings, layouts=_paired_layouts(old.model, new.model, sources))


def _with_what_is_generated(
    findings: Findings,
    old: Model,
    new: Model,
    pairings: Mapping[str, Pairing],
    wanted: Collection[str],
) -> Findings:
    """Add what belongs to no one revision: enums, modules and the order of rows."""
    found = [*compare_packaging(old, new, wanted or None), *findings.declarations]
    if not wanted:
        found += declarations.compare_models(old, new)
        built_in = [name for name, t in new.tables.items() if t.part and name in old.tables]
        found += declarations.compare_exports(old, new, built_in)
    enums: dict[str, EnumDiff] = {}
    for name in _enums(old, new, wanted):
        members = declarations.compare_enums(old, new, name)
        enums |= {name: members} if members else {}
        found += declarations.compare_member_order(old.enums[name], new.enums[name], members)
    exported = old.exported_tables() & new.exported_tables()
    for name, pairing in pairings.items():
        if name in exported and name not in findings.tables:
            found += pairing.reordered()
    layouts = []
    for name in _layouts(old, new, wanted):
        pair = old.layouts[name], new.layouts[name]
        if moved := declarations.compare_layouts(*pair):
            layouts.append(moved)
        else:
            found += declarations.compare_field_order(*pair)
    return replace(findings, declarations=found, enums=enums, layouts=layouts)


def _table_named(name: str, old: Side, new: Side) -> tuple[str, str]:
    """Return a table's own name, and which `part` of an instruction set it is, if any."""
    values, has_set = values_name(new.model), any(table.part for table in new.tables.values())
    if name.lower() == values.lower() and has_set:
        if old.revision == new.revision:
            raise error(f"'{values}' compares two hardware revisions; give --from and --to")
        return values, VALUES
    is_old = in_any_case(name, old.model.tables) and not in_any_case(name, new.model.tables)
    found = choose_table(name, old.model if is_old else new.model)
    if found.name not in (*old.tables, *new.tables, LAYOUT_TABLE):
        note = f"these tables have one: {', '.join(new.tables)}"
        raise error(f"the table '{found.name}' has no hardware revision", None, note)
    return found.name, found.part


def _same(old: View, new: View) -> bool:
    """Say, for less than pairing costs, that nothing differs."""
    is_plain = not (old.extras or new.extras)
    return is_plain and old.table.columns == new.table.columns and old.rows == new.rows


def _enums(old: Model, new: Model, wanted: Collection[str]) -> list[str]:
    """Return the enums that both have, and that the `wanted` tables, if any, mention."""
    before, after = (_enum_names(model, wanted) for model in (old, new))
    names: Iterable[str] = after
    if wanted:
        tables = (new.tables[n] for n in new.tables if n in wanted and n in old.tables)
        fields = [field for table in tables for field in table.fields]
        names = dict.fromkeys(enum for field in fields for enum in enums_in(field.type))
    return [name for name in names if name in before and name in after]


def _enum_names(model: Model, wanted: Collection[str]) -> list[str]:
    """Return those that are declared, with those of the set's attributes if the set is compared."""
    is_compared = not wanted or any(model.tables[n].part for n in wanted if n in model.tables)
    instructions = model.instruction_set() if is_compared else None
    return [*model.enums, *(instructions.enums if instructions else ())]


def _layouts(old: Model, new: Model, wanted: Collection[str]) -> list[str]:
    """Return the layouts that both have, and that the `wanted` tables, if any, use."""
    names: Collection[str] = new.layouts
    if wanted and LAYOUT_TABLE not in wanted:
        encodings = (new.tables[name].encoding for name in wanted if name in new.tables)
        names = {p.layout.name for encoding in encodings if encoding for p in encoding.forms()}
    return [name for name in new.layouts if name in names and name in old.layouts]


def _paired_layouts(old: Model, new: Model, pairings: Iterable[Pairing]) -> list[LayoutDiff]:
    # Two tables may encode the same instructions, so their counts are not added up.
    moved: dict[tuple[str, str], Sequence[str]] = {}
    for pairing in pairings:
        for pair, names in pairing.layouts().items():
            moved[pair] = max(moved.get(pair, ()), names, key=len)
    found = (
        declarations.compare_layouts(old.layouts[before], new.layouts[after], names)
        for (before, after), names in sorted(moved.items(), key=lambda item: -len(item[1]))
    )
    return list(filter(None, found))
