"""Keeps only what would break a consumer: what is removed, renumbered or retyped."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from tablegen.compare.findings import (
    UNEXPORTED,
    VALUES,
    Change,
    Findings,
    LayoutDiff,
    TableComparison,
    only_fields,
)
from tablegen.compare.matching import descriptive
from tablegen.model import BitField, Value
from tablegen.model.instructions.tables import REVISIONS, attributes_in


def only_breaking(findings: Findings) -> Findings:
    """Return `findings` without what old consumers would not notice."""
    # Between versions, the changes to forms say exactly what rows of these only suggest.
    vague = ("instructions", "forms", "aliases", "operands") if findings.of_versions else ()
    tables = {
        name: _rows(_of_attributes(table) if table.new.part in vague else table)
        for name, table in findings.tables.items()
    }
    encodings = {
        name: replace(bits, changes=_kept(bits.changes, _breaks_bits))
        for name, bits in findings.encodings.items()
    }
    enums = {name: replace(e, added={}, shifted=0) for name, e in findings.enums.items()}
    layouts = (_layout(layout, findings.of_versions) for layout in findings.layouts)
    return replace(
        findings,
        tables={name: table for name, table in tables.items() if table},
        encodings={name: changes for name, changes in encodings.items() if changes},
        layouts=[layout for layout in layouts if layout],
        declarations=[
            item
            for item in findings.declarations
            if item.old not in (None, UNEXPORTED) and not item.harmless
        ],
        enums={name: enum for name, enum in enums.items() if enum},
        forms=[change for change in findings.forms if change.breaks],
        scope=replace(findings.scope, breaking=True),
    )


def _of_attributes(table: TableComparison) -> TableComparison:
    names = {field.name for field in attributes_in(table.new)}
    return replace(table, removed=(), changed=_kept(table.changed, lambda name, *_: name in names))


def _rows(table: TableComparison) -> TableComparison:
    if table.new.part == VALUES:
        return _values(table)
    harmless = descriptive(table.old)

    def breaks(name: str, old: Value, new: Value) -> bool:
        return new is None or not (name in harmless or _only_gains(old, new))

    return replace(table, added=(), changed=_kept(table.changed, breaks))


def _values(table: TableComparison) -> TableComparison:
    """Keep what refuses an old line of an instruction, or gives it other bytes."""
    changed = [c for c in table.changed if c.row["refuses"] or {"number", "bits"} & {*c.fields}]
    return replace(table, added=[row for row in table.added if row["refuses"]], changed=changed)


def _breaks_bits(name: str, old: Value, new: Value) -> bool:
    # Even a field that was free and is now fixed refuses operands that it took.
    return name != REVISIONS or not _only_gains(old, new)


def _kept(
    changes: Iterable[Change], breaks: Callable[[str, Value, Value], bool]
) -> tuple[Change, ...]:
    return only_fields(changes, lambda c: {n: p for n, p in c.fields.items() if breaks(n, *p)})


def _only_gains(old: Value, new: Value) -> bool:
    if isinstance(old, tuple) and isinstance(new, tuple):
        rest = iter(new)
        return all(item in rest for item in old)  # The same items in the same order, among others.
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        return old.items() <= new.items()
    return old is None


def _layout(layout: LayoutDiff, of_versions: bool) -> LayoutDiff:
    fields = {name: bits for name, bits in layout.fields.items() if bits[0] is not None}
    if layout.of_set and of_versions:
        # Each form says whether the bits that a field gained at its top were zeros.
        after = {field.name: field for field in layout.new.fields}
        for field in layout.old.fields:
            if field.name in after and _is_widened(field, after[field.name]):
                fields.pop(field.name, None)
    return replace(layout, fields=fields)


def _is_widened(old: BitField, new: BitField) -> bool:
    values = (old.scale << bit for bit in range(old.width))
    is_plain = not (old.signed or new.signed) and old.scale == new.scale
    return is_plain and all(old.place(value) == new.place(value) for value in values)
