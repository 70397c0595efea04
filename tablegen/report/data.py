"""Findings as the plain data that `--format json` prints."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from tablegen.compare.findings import FUNCTIONS, USES, Change, Findings, LayoutDiff


def as_data(findings: Findings) -> dict[str, Any]:
    """Return `tables`, and each other part that is not empty."""
    counts = (USES, FUNCTIONS) if findings.scope.code else ()
    tables = {
        name: _parts(table, "added removed") | {"changed": _changes(table.changed, counts)}
        for name, table in findings.tables.items()
    }
    others = {
        "encodings": {name: _changes(bits.changes) for name, bits in findings.encodings.items()},
        "lookups": {
            name: [_parts(answer, "lookup key old new") for answer in answers]
            for name, answers in findings.lookups.items()
        },
        "layouts": list(map(_layout, findings.layouts)),
        "declarations": [_parts(item, "kind name old new table") for item in findings.declarations],
        "enums": {
            name: _parts(enum, "added removed renumbered shifted")
            for name, enum in findings.enums.items()
        },
        "instructions": [change._asdict() for change in findings.forms],
        "not_modelled": [gap._asdict() for gap in findings.gaps],
    }
    return {"tables": _plain(tables)} | {key: _plain(part) for key, part in others.items() if part}


def as_json(findings: Findings) -> str:
    """Return the data as a report, which states its scope if anything limited it."""
    data = as_data(findings)
    if findings.scope:
        data["scope"] = _plain(_parts(findings.scope, "tables parameters left_out breaking"))
        if findings.scope.code:
            data["scope"]["code"] = _plain(findings.scope.code._asdict())
    return json.dumps(data, ensure_ascii=False) + "\n"


def _parts(item: object, names: str) -> dict[str, object]:
    return {name: getattr(item, name) for name in names.split()}


def _changes(changes: Iterable[Change], counts: Iterable[str] = ()) -> list[dict[str, object]]:
    return [
        _parts(change, "identity fields") | {name: change.row[name] for name in counts}
        for change in changes
    ]


def _layout(layout: LayoutDiff) -> dict[str, object]:
    names = {"old": layout.old.name, "new": layout.new.name}
    return {**names, "instructions": len(layout.names) or None, **_parts(layout, "fields frame")}


def _plain(value: object) -> object:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value))  # type: ignore[call-overload]
