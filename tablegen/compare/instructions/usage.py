"""Limits the comparison of two revisions to what one file of code uses."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from tablegen.compare.findings import (
    FUNCTIONS,
    SUFFIX,
    USES,
    Change,
    CodeScope,
    Findings,
    NamedRow,
    TableComparison,
)
from tablegen.compare.instructions.hardware import HardwareComparison, TablePairs
from tablegen.compare.instructions.layouts import paired_layouts
from tablegen.compare.instructions.porting import Caused, SetOnMachine, as_table
from tablegen.compare.instructions.tables import without_told
from tablegen.compare.instructions.value_changes import Cells, ValueChange
from tablegen.diagnostics import error
from tablegen.grouping import grouped
from tablegen.model import Field, Model, Value
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.types import FrozenMap, IntType, MapType, StringType
from tablegen.tools.machines import Machines
from tablegen.tools.runnable import runnable
from tablegen.tools.usage import Port, Used, usage_of

_FIELDS = (
    Field(USES, IntType(64), doc="How often the code has it."),
    Field(FUNCTIONS, MapType(StringType(), IntType(64)), doc="How often each function has it."),
)
# These columns of an instruction sum up its forms, so they may change for a form that is not used.
_OF_FORMS = ("opcode", "format", "effects", "reads", "writes")


class _Row(NamedTuple):
    """A row of a built-in table that differs: its cells, and the old and new one of each change."""

    part: str
    cells: tuple[tuple[str, Value], ...]
    fields: tuple[tuple[str, tuple[Value, Value]], ...] = ()


def compare_usage(
    findings: Findings,
    models: tuple[Model, Model],
    sides: tuple[SetOnMachine, SetOnMachine],
    tables: TablePairs,
    name: str,
    path: str | os.PathLike[str],
) -> Findings:
    """Return `findings` with the changes to what the file at `path` uses."""
    if gaps := HardwareComparison(tables, *sides, name).gaps("instructions"):
        gap = gaps[0]
        raise error(f"--code needs all of {gap.revision}, and only its {gap.only} are modelled")
    usage = usage_of(path, *map(_machines, models, sides))
    rows: defaultdict[_Row | Caused, Counter[str]] = defaultdict(Counter)
    named: defaultdict[Caused, dict[str, None]] = defaultdict(dict)
    every, edited = Counter[str](), Counter[str]()
    compared: dict[str, TableComparison] = {}
    pairs: dict[Form, Form] = {}
    for port, used in usage.used.items():
        machines = map(SetOnMachine.having, sides, port.features())
        matcher = _Matcher(HardwareComparison(tables, next(machines), next(machines), name), port)
        for each in used.values():
            form = matcher.form_of(each)
            found, needs_edit = matcher.changes(form, each)
            every += each.functions
            edited.update(each.functions if needs_edit else ())
            for row in found:
                rows[row].update(each.functions)
                if isinstance(row, Caused):
                    named[row][form.mnemonic] = None
        compared, pairs = matcher.tables, pairs | matcher.used_pairs
    counted = {row: _counts(rows[row]) for row in sorted(rows, key=lambda r: -rows[r].total())}
    values = {
        row: {"instructions": tuple(named[row]), **counts}
        for row, counts in counted.items()
        if isinstance(row, Caused)
    }
    found_tables = [_table(table, counted) for table in compared.values()]
    found_tables.insert(1, as_table(name, values, _FIELDS))
    code = CodeScope(
        os.fspath(path),
        every.total(),
        len(every),
        edited.total(),
        dict(edited.most_common()),
        usage.unknown,
        usage.warnings,
    )
    return replace(
        findings,
        tables={table.new.name: table for table in found_tables if table},
        layouts=paired_layouts(pairs.items(), by_name=False),
        scope=replace(findings.scope, code=code),
    )


def _machines(model: Model, side: SetOnMachine) -> Machines:
    if not model.files or model.files[0].lower().endswith(".json"):
        raise error("--code needs definitions on both sides, and cannot run a snapshot")
    changed = (each for each in model.parameters.values() if each.value != each.default)
    loaded = runnable(model.files[0], {each.name: str(each.value) for each in changed})
    return Machines(loaded, side.revision, [])


def _counts(functions: Counter[str]) -> dict[str, Value]:
    return {USES: functions.total(), FUNCTIONS: FrozenMap(functions.most_common())}


def _table(whole: TableComparison, counted: Mapping[_Row | Caused, NamedRow]) -> TableComparison:
    """Return the rows of one built-in table that are used, each with its counts."""
    removed, changed = [], []
    for row, counts in counted.items():
        if isinstance(row, _Row) and row.part == whole.new.part:
            cells = {**dict(row.cells), **counts}
            if not row.fields:
                removed.append(cells)
            else:
                identity = {key: cells[key] for key in whole.key}
                changed.append(Change(identity, dict(row.fields), cells))
    old, new = (replace(side, fields=(*side.fields, *_FIELDS)) for side in (whole.old, whole.new))
    return replace(whole, added=(), removed=removed, changed=changed, old=old, new=new, matched=())


class _Matcher:
    """Finds the changes that bear on each instruction of some code.

    Attributes:
        used_pairs: The new form of each old one that has been asked about, if it has one.
    """

    def __init__(self, compared: HardwareComparison, port: Port) -> None:
        self._porting, self._port = compared.porting, port
        self.tables = {part: compared.table(part) for part in ("instructions", "forms")}
        self.used_pairs: dict[Form, Form] = {}
        self._partners = dict(compared.paired.pairs)
        self._features = compared.old.instructions.feature_mask(compared.old.features)
        olds = sorted((f for f in compared.old.forms() if not f.of), key=lambda f: -f.rank)
        self._forms = grouped((form.name, form) for form in olds)
        rows = self.tables["instructions"]
        self._gone = {row["identity"]: row for row in rows.removed}
        self._changed = {change.row["identity"]: change for change in rows.changed}
        self._of_form = cache(self._rows_of)

    def form_of(self, used: Used) -> Form:
        word = self._word(used)
        forms = (form for form in self._forms[used.names[0]] if not form.slot)
        return next(
            f for f in forms if word & f.mask == f.bits and not s.refuses(f.syntax, -1, word)
        )

    def _word(self, used: Used) -> int:
        return int.from_bytes(used.data, "little") | self._features

    def changes(self, form: Form, used: Used) -> tuple[list[_Row | Caused], bool]:
        """Return the rows about an instruction, and whether its line must be edited."""
        forms = [form, *(self._forms[name][0] for name in used.names[1:])]
        rows: list[_Row | Caused] = [*dict.fromkeys(r for f in forms for r in self._of_form(f))]
        if any(each.identity in self._gone for each in forms):
            return rows, True
        renamed = {each.mnemonic: self._new_name(each) + each.suffix for each in forms}
        refusal = self._port.refusal(used.data, renamed)
        values = list(self._values(form, self._word(used), refusal))
        if refusal and not any(each.change.refuses for each in values):
            # Each operand alone is legal, so the assembler's own words are the best that there are.
            values.append(Caused(ValueChange("", Cells("line"), Cells("line", rule=refusal), True)))
        is_renamed = any(old != new for old, new in renamed.items())
        is_refused = any(each.change.refuses for each in values)
        return [*rows, *values], is_refused or (
            is_renamed and bool(self._port.refusal(used.data, {}))
        )

    def _new_name(self, form: Form) -> str:
        change = self._changed.get(form.identity)
        return str(change.row["mnemonic"]) if change else form.name

    def _values(self, form: Form, word: int, refusal: str | None) -> Iterator[Caused]:
        changes = self._porting.of(form.identity, form.suffix)
        terms = grouped(self._porting.finder.in_text(form, word)) if changes else {}
        for each in changes:
            change = each.change
            if change.refuses and refusal == "":
                continue
            rule = change.new.rule if change.new and change.refuses else None
            is_broken = rule and refusal and refusal.startswith(rule)
            if change.operand == SUFFIX or is_broken or change.bears_on(terms):
                yield each

    def _rows_of(self, form: Form) -> list[_Row]:
        if row := self._gone.get(form.identity):
            return [_Row("instructions", tuple(row.items()))]
        if (partner := self._partners.get(form)) and not form.slot:
            self.used_pairs[form] = partner
        rows, told = [], {}
        if change := self._changed.get(form.identity):
            told = {n: pair for n, pair in change.fields.items() if _holds(n, pair, form, partner)}
            # A row for each column, since each may be counted for other forms.
            rows += [_Row("instructions", (*change.row.items(),), (each,)) for each in told.items()]
        for change in self.tables["forms"].changed:
            if _is_form(change, form) and (fields := without_told(change.fields, told)):
                rows.append(_Row("forms", (*change.row.items(),), (*fields.items(),)))
        return rows


def _holds(column: str, pair: tuple[Value, Value], old: Form, new: Form | None) -> bool:
    """Say whether the change to a column of an instruction is one to this form of it."""
    if column not in _OF_FORMS:
        return column not in ("forms", "other_names")
    if new is None:
        return False
    if column == "format":
        return pair == (old.format or old.layout.name, new.format or new.layout.name)
    was, now = getattr(old, column), getattr(new, column)
    return pair == (was, now) if column == "opcode" else {*was} != {*now}


def _is_form(change: Change, form: Form) -> bool:
    if change.row["identity"] != form.identity:
        return False
    row = change.old_row
    cells = row["suffix"], row["layout"], row["bytes"], row["fixed"]
    return cells == (form.suffix, form.layout.name, form.size, FrozenMap(form.fixed.items()))
