"""Keeps only what would break a consumer: what is removed, renumbered or retyped."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from tablegen.compare.findings import (
    REVISIONS,
    UNEXPORTED,
    Change,
    EnumDiff,
    Findings,
    LayoutDiff,
    TableComparison,
)
from tablegen.model import BoolType, CodeType, StringType, Table, Value
from tablegen.model.types import bare


def only_breaking(findings: Findings) -> Findings:
    """Return `findings` without what old consumers would not notice."""
    tables = {name: _rows(table) for name, table in findings.tables.items()}
    encodings = {name: _kept(changes, _breaks_bits) for name, changes in findings.encodings.items()}
    enums = {name: EnumDiff({}, e.removed, e.renumbered) for name, e in findings.enums.items()}
    return replace(
        findings,
        tables={name: table for name, table in tables.items() if table},
        encodings={name: changes for name, changes in encodings.items() if changes},
        layouts=list(filter(None, map(_layout, findings.layouts))),
        declarations=[item for item in findings.declarations if item.old not in (None, UNEXPORTED)],
        enums={name: enum for name, enum in enums.items() if enum},
        breaking=True,
    )


def _rows(table: TableComparison) -> TableComparison:
    descriptive = _descriptive(table.old)

    def breaks(name: str, old: Value, new: Value) -> bool:
        return new is None or not (name in descriptive or _only_gains(old, new))

    return replace(table, added=(), changed=_kept(table.changed, breaks))


def _breaks_bits(name: str, old: Value, new: Value) -> bool:
    # Even a field that was free and is now fixed refuses operands that it took.
    return name != REVISIONS or not _only_gains(old, new)


def _descriptive(table: Table) -> set[str]:
    """Return the columns of text and of truth values by which no lookup finds a row."""
    keys = {field.name for index in table.indices for field in index.key}
    return {
        field.name
        for field in table.fields
        if field.name not in keys and isinstance(bare(field.type), StringType | CodeType | BoolType)
    }


def _kept(
    changes: Iterable[Change], breaks: Callable[[str, Value, Value], bool]
) -> tuple[Change, ...]:
    kept = []
    for change in changes:
        fields = {name: pair for name, pair in change.fields.items() if breaks(name, *pair)}
        if fields:
            kept.append(replace(change, fields=fields))
    return tuple(kept)


def _only_gains(old: Value, new: Value) -> bool:
    if isinstance(old, tuple) and isinstance(new, tuple):
        rest = iter(new)
        return all(item in rest for item in old)  # The same items in the same order, among others.
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        return old.items() <= new.items()
    return old is None


def _layout(layout: LayoutDiff) -> LayoutDiff:
    fields = {name: bits for name, bits in layout.fields.items() if bits[0] is not None}
    return replace(layout, fields=fields)
