"""Findings as the plain data that `--format json` prints."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from tablegen.compare.findings import Change, Findings, LayoutDiff


def as_data(findings: Findings) -> dict[str, Any]:
    """Return `tables`, and each other part that is not empty."""
    tables = {
        name: {
            "added": table.added,
            "removed": table.removed,
            "changed": list(map(_change, table.changed)),
        }
        for name, table in findings.tables.items()
    }
    others = {
        "encodings": {name: list(map(_change, rows)) for name, rows in findings.encodings.items()},
        "layouts": list(map(_layout, findings.layouts)),
        "declarations": list(map(asdict, findings.declarations)),
        "enums": {name: asdict(enum) for name, enum in findings.enums.items()},
    }
    return {
        key: _plain(part)
        for key, part in {"tables": tables, **others}.items()
        if part or key == "tables"
    }


def _change(change: Change) -> dict[str, object]:
    return {"identity": change.identity, "fields": change.fields}


def _layout(layout: LayoutDiff) -> dict[str, object]:
    return {
        "old": layout.old.name,
        "new": layout.new.name,
        "instructions": layout.instructions,
        "fields": layout.fields,
        "frame": layout.frame,
    }


def _plain(value: object) -> object:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value))  # type: ignore[call-overload]
