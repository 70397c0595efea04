"""Findings as the plain data that `--format json` prints."""

import json
from collections.abc import Mapping
from typing import Any

from tablegen.compare.findings import Answer, Change, Findings, LayoutDiff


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
        "encodings": {
            name: list(map(_change, bits.changes)) for name, bits in findings.encodings.items()
        },
        "lookups": {name: list(map(_answer, rows)) for name, rows in findings.lookups.items()},
        "layouts": list(map(_layout, findings.layouts)),
        "declarations": [_parts(item, "kind name old new table") for item in findings.declarations],
        "enums": {
            name: _parts(enum, "added removed renumbered shifted")
            for name, enum in findings.enums.items()
        },
        "instructions": [change._asdict() for change in findings.forms],
        "not_modelled": [gap._asdict() for gap in findings.gaps],
    }
    return {
        key: _plain(part)
        for key, part in {"tables": tables, **others}.items()
        if part or key == "tables"
    }


def as_json(findings: Findings) -> str:
    """Return the data as a report, which states its scope if anything limited it."""
    data = as_data(findings)
    if findings.scope:
        data["scope"] = _plain(_parts(findings.scope, "tables parameters left_out breaking"))
    return json.dumps(data, ensure_ascii=False) + "\n"


def _parts(item: object, names: str) -> dict[str, object]:
    return {name: getattr(item, name) for name in names.split()}


def _answer(answer: Answer) -> dict[str, object]:
    return _parts(answer, "lookup key old new")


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
