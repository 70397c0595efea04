"""Finds which of the changes between two machines bear on one instruction of some code."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple, TypeAlias

from tablegen.compare.findings import SUFFIX, TOGETHER, NamedRow
from tablegen.compare.instructions.hardware import HardwareComparison
from tablegen.compare.instructions.porting import Caused
from tablegen.compare.instructions.tables import without_told
from tablegen.compare.instructions.value_changes import Cells, ValueChange
from tablegen.grouping import grouped
from tablegen.model import Value
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.tools.usage import Port, Used

_Fields: TypeAlias = Mapping[str, tuple[Value, Value]]

# These columns of an instruction sum up its forms, so they may change for a form that is not used.
_OF_FORMS = ("opcode", "format", "effects", "reads", "writes")


class BuiltInRow(NamedTuple):
    """A row of the table of instructions or of forms."""

    part: str
    cells: tuple[tuple[str, Value], ...]


class Borne(NamedTuple):
    """What bears on an instruction: rows, each with the changed columns that matter to it."""

    mnemonic: str
    rows: Mapping[BuiltInRow | Caused, _Fields]
    needs_edit: bool


class Bearing:
    """Answers for one pair of machines.

    Attributes:
        used_pairs: The new form of each old one that has been asked about, if it has one.
    """

    def __init__(self, compared: HardwareComparison, port: Port) -> None:
        self._porting, self._port = compared.porting, port
        self.tables = instructions, forms = compared.table("instructions"), compared.table("forms")
        self.used_pairs: dict[Form, Form] = {}
        self._partners = dict(compared.paired.pairs)
        self._features = compared.old.instructions.feature_mask(compared.old.features)
        olds = sorted((f for f in compared.old.forms() if not f.of), key=lambda f: -f.rank)
        self._forms = grouped((form.name, form) for form in olds)
        self._gone = {row["identity"]: row for row in instructions.removed}
        self._changed = {change.row["identity"]: change for change in instructions.changed}
        self._changed_forms = grouped((each.row["identity"], each) for each in forms.changed)
        self._gone_forms = grouped((row["identity"], row) for row in forms.removed)
        self._of_form = cache(self._rows_of)

    def on(self, used: Used) -> Borne:
        """Return what bears on an instruction, and on any further operations in it."""
        word = int.from_bytes(used.data, "little") | self._features
        first, *others = (self._forms[name] for name in used.names)
        matching = [form for form in first if not (word ^ form.bits) & form.mask & s.CODE]
        # Bytes that are legal only in some context are refused by all.
        form = min(matching, key=lambda each: (each.slot, s.refuses(each.syntax, -1, word)))
        forms = [form, *(each[0] for each in others)]
        rows = {row: fields for each in forms for row, fields in self._of_form(each).items()}
        if any(each.identity in self._gone for each in forms):
            return Borne(form.mnemonic, rows, needs_edit=True)
        renamed = {each.mnemonic: self._new_name(each) + each.suffix for each in forms}
        refusal = self._port.refusal(used.text, renamed)
        values = list(self._values(form, word, refusal))
        is_refused = any(each.change.refuses for each in values)
        if refusal and not is_refused:
            rows[self._why_else(form, refusal)], is_refused = {}, True
        needs_edit = is_refused or not all(map(self._keeps_its_name, forms))
        return Borne(form.mnemonic, rows | {each: {} for each in values}, needs_edit)

    def _why_else(self, form: Form, refusal: str) -> BuiltInRow | Caused:
        """Return the row for a line that is refused though no operand's own value is gone."""
        for row in self._gone_forms.get(form.identity, ()):
            if _is_row_of(row, form):
                return BuiltInRow("forms", tuple(row.items()))
        return Caused(ValueChange(TOGETHER, Cells(None), Cells(None, rule=refusal), True))

    def _new_name(self, form: Form) -> str:
        change = self._changed.get(form.identity)
        return str(change.row["mnemonic"]) if change else form.name

    def _keeps_its_name(self, form: Form) -> bool:
        successors = self._porting.successors(form.identity, form.suffix)
        names = self._new_name(form), *(name for each in successors for name in each.other_names)
        return form.name in names

    def _values(self, form: Form, word: int, refusal: str | None) -> Iterator[Caused]:
        """Yield the changes to its operands. The assembler has the last word on what it refuses."""
        changes = self._porting.of(form.identity, form.suffix)
        phrases = grouped(self._porting.finder.in_text(form, word)) if changes else {}
        for each in changes:
            change = each.change
            if change.refuses and refusal == "":
                continue
            rule = change.new.rule if change.new and change.refuses else None
            is_broken = rule and refusal and refusal.startswith(rule)
            if (change.operand == SUFFIX and change.old) or is_broken or change.bears_on(phrases):
                yield each

    def _rows_of(self, form: Form) -> dict[BuiltInRow | Caused, _Fields]:
        if row := self._gone.get(form.identity):
            return {BuiltInRow("instructions", tuple(row.items())): {}}
        if (partner := self._partners.get(form)) and not form.slot:
            self.used_pairs[form] = partner
        found: dict[BuiltInRow | Caused, _Fields] = {}
        told: _Fields = {}
        if change := self._changed.get(form.identity):
            told = {n: pair for n, pair in change.fields.items() if _holds(n, pair, form, partner)}
            found[BuiltInRow("instructions", tuple(change.row.items()))] = told
        for change in self._changed_forms.get(form.identity, ()):
            if _is_row_of(change.old_row, form):
                row_ = BuiltInRow("forms", tuple(change.row.items()))
                found[row_] = without_told(change.fields, told)
        return {row: fields for row, fields in found.items() if fields}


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


def _is_row_of(row: NamedRow, form: Form) -> bool:
    cells = row["suffix"], row["layout"], row["bytes"], row["fixed"]
    return cells == (form.suffix, form.layout.name, form.size, dict(form.fixed))
