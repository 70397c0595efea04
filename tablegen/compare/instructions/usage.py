"""Limits the comparison of two revisions to what one file of code uses."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tablegen.compare.findings import (
    FUNCTIONS,
    USES,
    Change,
    CodeScope,
    Findings,
    NamedRow,
    TableComparison,
)
from tablegen.compare.instructions.bearing import Bearing, BuiltInRow
from tablegen.compare.instructions.hardware import HardwareComparison
from tablegen.compare.instructions.layouts import paired_layouts
from tablegen.compare.instructions.porting import Caused, as_table
from tablegen.diagnostics import error
from tablegen.model import Field, Model, Value
from tablegen.model.types import FrozenMap, IntType, MapType, StringType
from tablegen.text import spell
from tablegen.tools.machines import Machines
from tablegen.tools.runnable import runnable
from tablegen.tools.usage import Usage, usage_of

_FIELDS = (
    Field(USES, IntType(64), doc="How often the code has it."),
    Field(FUNCTIONS, MapType(StringType(), IntType(64)), doc="How often each function has it."),
)


@dataclass(frozen=True, slots=True)
class _Tally:
    """Where some code has a row, under which mnemonics, and which of its changes bear on those."""

    functions: Counter[str] = field(default_factory=Counter)
    mnemonics: dict[str, None] = field(default_factory=dict)
    fields: dict[str, tuple[Value, Value]] = field(default_factory=dict)

    def counts(self) -> NamedRow:
        return {USES: self.functions.total(), FUNCTIONS: FrozenMap(self.functions.most_common())}


def compare_usage(
    findings: Findings,
    models: tuple[Model, Model],
    compared: HardwareComparison,
    path: str | os.PathLike[str],
) -> Findings:
    """Return `findings` with the changes to what the file at `path` uses, the commonest first."""
    for gap in compared.gaps("instructions"):
        raise error(f"--code needs all of {gap.revision}, and only its {gap.only} are modelled")
    revisions = compared.old.revision, compared.new.revision
    usage = usage_of(path, *map(_machines, models, revisions))
    tallies: defaultdict[BuiltInRow | Caused, _Tally] = defaultdict(_Tally)
    bearings, edited = [], Counter[str]()
    for port, used in usage.used.items():
        bearings.append(bearing := Bearing(compared.having(*port.features()), port))
        for each in used.values():
            found = bearing.on(each)
            edited.update(each.functions if found.needs_edit else ())
            for row, fields in found.rows.items():
                tallies[row].functions.update(each.functions)
                tallies[row].mnemonics[found.mnemonic] = None
                tallies[row].fields.update(fields)
    ranked = dict(sorted(tallies.items(), key=lambda item: -item[1].functions.total()))
    values = {
        row: {"instructions": tuple(tally.mnemonics), **tally.counts()}
        for row, tally in ranked.items()
        if isinstance(row, Caused)
    }
    tables = [_table(whole, ranked) for bearing in bearings[:1] for whole in bearing.tables]
    tables.insert(1, as_table(compared.name, values, _FIELDS))
    pairs = (pair for bearing in bearings for pair in bearing.used_pairs.items())
    return replace(
        findings,
        tables={table.new.name: table for table in tables if table},
        layouts=paired_layouts(pairs, by_name=False),
        scope=replace(findings.scope, code=_scope(os.fspath(path), usage, edited)),
    )


def _machines(model: Model, revision: str) -> Machines:
    if model.files[0].lower().endswith(".json"):
        raise error("--code needs definitions on both sides, and cannot run a snapshot")
    changed = (each for each in model.parameters.values() if each.value != each.default)
    loaded = runnable(model.files[0], {each.name: spell(each.value) for each in changed})
    return Machines(loaded, revision, [])


def _scope(file: str, usage: Usage, edited: Counter[str]) -> CodeScope:
    every = Counter[str]()
    for each in (each for used in usage.used.values() for each in used.values()):
        every.update(each.functions)
    to_edit = dict(edited.most_common())
    return CodeScope(file, every.total(), len(every), to_edit, usage.unknown, usage.warnings)


def _table(whole: TableComparison, used: Mapping[BuiltInRow | Caused, _Tally]) -> TableComparison:
    """Return the rows of one built-in table that are used, each with its counts."""
    removed, changed = [], []
    for row, tally in used.items():
        if isinstance(row, BuiltInRow) and row.part == whole.new.part:
            cells = {**dict(row.cells), **tally.counts()}
            if tally.fields:
                changed.append(Change({key: cells[key] for key in whole.key}, tally.fields, cells))
            else:
                removed.append(cells)
    sides = whole.old, whole.new
    old, new = (replace(t, fields=(t.fields[0], *_FIELDS, *t.fields[1:])) for t in sides)
    return replace(whole, added=(), removed=removed, changed=changed, old=old, new=new, matched=())
