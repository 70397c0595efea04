"""Compares the built-in tables of instruction sets, so that each change is told once."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias, TypeVar

from tablegen.compare.findings import Change, NamedRow, TableComparison, only_fields
from tablegen.compare.instructions.forms import Paired
from tablegen.compare.tables import Pairing
from tablegen.compare.views import View
from tablegen.model import Row, Table, Value
from tablegen.model.instructions.tables import DOC, REVISIONS
from tablegen.model.tables import StoredRows
from tablegen.model.types import FrozenMap

_T = TypeVar("_T")
_Fields: TypeAlias = Mapping[str, tuple[Value, Value]]
_FIRST_FORM = ("identity", "format", "opcode", "operands")
# The lists in built-in tables whose order means nothing.
_SETS = ("forms", "needs", "effects", "reads", "writes", "other_names", "implies", "features")


def unexplained(forms: TableComparison, instructions: TableComparison) -> TableComparison:
    """Return the changes to forms that the rows of their instructions do not already show."""
    whole = {row["identity"] for row in (*instructions.added, *instructions.removed)}
    shown = {change.row["identity"]: change.fields for change in instructions.changed}

    def is_news(row: NamedRow) -> bool:
        return row["identity"] not in whole and "forms" not in shown.get(row["identity"], ())

    def untold(change: Change) -> _Fields:
        return without_told(change.fields, shown.get(change.row["identity"], ()))

    changed = only_fields(forms.changed, untold)
    added, removed = (list(filter(is_news, rows)) for rows in (forms.added, forms.removed))
    return replace(forms, added=added, removed=removed, changed=changed)


def without_told(fields: _Fields, shown: Collection[str]) -> dict[str, tuple[Value, Value]]:
    """Return the changes to a form but for those that follow from its instruction's, or its own."""
    # These follow from the layout and the signature.
    told = {*shown, "roles", "access", "types"}
    if "forms" in told or "format" in told:
        told |= {"format", "layout", "bytes"}
    untold = {name: pair for name, pair in fields.items() if name not in (*told, "fixed")}
    old, new = fields.get("fixed", ({}, {}))
    if isinstance(old, Mapping) and isinstance(new, Mapping) and "layout" not in fields:
        # A field that is left open is 0 in the bytes of a line that does not mention it.
        names = [name for name in {**old, **new} if name not in ("op", "opcode")]
        if differing := [name for name in names if old.get(name, 0) != new.get(name, 0)]:
            was, now = (
                FrozenMap((n, side[n]) for n in differing if n in side) for side in (old, new)
            )
            untold["fixed"] = was, now
    return untold


def new_and_gone(aliases: TableComparison, instructions: TableComparison) -> TableComparison:
    """Return the aliases that came or went by themselves. The rest follow their instructions."""
    whole = {row["mnemonic"] for row in (*instructions.added, *instructions.removed)}
    kept = {row[0] for row, _ in aliases.matched}
    added, removed = (
        [row for row in rows if row["of"] not in whole and row["mnemonic"] not in kept]
        for rows in (aliases.added, aliases.removed)
    )
    return replace(aliases, added=added, removed=removed, changed=())


def without_false_changes(table: TableComparison) -> TableComparison:
    """Return `table` without a doc that only one side has, or a set in another order."""

    def is_change(name: str, old: Value, new: Value) -> bool:
        if name in _SETS and isinstance(old, tuple) and isinstance(new, tuple):
            return {*old} != {*new}
        if isinstance(old, Mapping) and isinstance(new, Mapping) and name == "fixed":
            return old.items() != new.items()
        return name != DOC or bool(old and new)

    def real(change: Change) -> _Fields:
        return {name: pair for name, pair in change.fields.items() if is_change(name, *pair)}

    return replace(table, changed=only_fields(table.changed, real))


def of_kept_forms(instructions: TableComparison, paired: Paired) -> TableComparison:
    """Return the table without what changed only since another form now stands for a row.

    A row has the format, the opcode and the operands of its instruction's first shortest form.
    """
    old, new = (
        {(f.identity, f.format or f.layout.name, f.opcode, f.operands) for f in forms if not f.of}
        for forms in (paired.old, paired.new)
    )

    def real(change: Change) -> _Fields:
        was, now = (tuple(row[n] for n in _FIRST_FORM) for row in (change.old_row, change.row))
        if was in new or now in old:
            return {name: pair for name, pair in change.fields.items() if name not in _FIRST_FORM}
        return change.fields

    return replace(instructions, changed=only_fields(instructions.changed, real))


def versions_of(old: Table, new: Table, shared: Sequence[str]) -> TableComparison:
    """Compare two versions of a table, revision by revision.

    Its rows split and merge as instructions come to differ between revisions, and they all change
    when a revision is added. Neither is a change to an instruction.
    """
    if not old.revision:
        return Pairing(View(old, None), View(new, None)).comparison()
    if old.part == "features":  # The table of revisions says which has which.
        return _compare_rows(old, new, *([row[:-1] for row in table.rows] for table in (old, new)))
    before, after = (_by_revision(table, shared) for table in (old, new))
    alike: defaultdict[tuple[Sequence[Row], Sequence[Row]], list[str]] = defaultdict(list)
    for name in (*shared, None):
        gone = tuple(row for row in before[name] if row not in after[name])
        come = tuple(row for row in after[name] if row not in before[name])
        if name is None:  # What no revision has is not gone if one has it now, nor the reverse.
            known = [{row[0] for rows in side.values() for row in rows} for side in (before, after)]
            unheld = [{row[0] for row in side[None]} for side in (before, after)]
            gone = tuple(row for row in gone if row[0] in unheld[1] or row[0] not in known[1])
            come = tuple(row for row in come if row[0] in unheld[0] or row[0] not in known[0])
        alike[gone, come] += [name] if name else []
    found = [(_compare_rows(old, new, *rows), names) for rows, names in alike.items()]

    def merged(part: Callable[[TableComparison], Iterable[_T]]) -> Iterator[tuple[_T, Value]]:
        """Return each distinct row or change, with all the revisions on which it was found."""
        distinct: dict[str, tuple[_T, set[str]]] = {}
        for table, names in found:
            for item in part(table):
                distinct.setdefault(repr(item), (item, set()))[1].update(names)
        return ((item, tuple(n for n in shared if n in on)) for item, on in distinct.values())

    added = [{**row, REVISIONS: on} for row, on in merged(lambda table: table.added)]
    removed = [{**row, REVISIONS: on} for row, on in merged(lambda table: table.removed)]
    changed = [
        Change({**c.identity, REVISIONS: on}, c.fields, {**c.row, REVISIONS: on})
        for c, on in merged(lambda table: table.changed)
    ]
    any_one, _ = found[0]
    return TableComparison(added, removed, changed, old, new, any_one.key, any_one.hidden, ())


def _by_revision(table: Table, shared: Sequence[str]) -> Mapping[str | None, dict[Row, None]]:
    """Return the rows, less their last column, of each shared revision, and then of none."""
    rows: dict[str | None, dict[Row, None]] = {name: {} for name in (*shared, None)}
    for row, held in zip(table.rows, table.source.revisions(), strict=True):
        names: Sequence[str | None] = [name for name in held if name in rows]
        for name in names or [None]:
            rows[name][row[:-1]] = None
    return rows


def _compare_rows(
    old: Table, new: Table, gone: Sequence[Row], come: Sequence[Row]
) -> TableComparison:
    def view(table: Table, rows: Sequence[Row]) -> View:
        source = StoredRows(table.columns[:-1], lambda: rows)
        return View(replace(table, fields=table.fields[:-1], source=source, revision=None), None)

    return without_false_changes(Pairing(view(old, gone), view(new, come)).comparison())
