"""What a user's template is given. docs/templates.md lists it, and it never shrinks."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from tablegen.emit.names import snake_case
from tablegen.model import Enum, Field, Index, Model, Output, Table


class Names(Mapping[str, object]):
    """Named values of one `kind`, read as `x.name` or `x["name"]`.

    A `partial` among them is called when it is first read: a template pays only for what it uses.
    """

    def __init__(self, kind: str, values: dict[str, Any]) -> None:
        self._kind = kind
        self._values = values

    def __getitem__(self, name: str) -> object:
        if isinstance(self._values[name], partial):
            self._values[name] = self._values[name]()
        return self._values[name]

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(dict(self))


def kind_of(names: Names) -> str:
    """Return what to call one of `names` in a message. A method would be a name for templates."""
    return names._kind


def variables_of(model: Model, output: Output) -> dict[str, object]:
    """Return the variables of a template that belongs to `output`."""
    return {
        "package": model.name,
        "output": _record(
            name=output.name, doc=output.doc, tables=output.tables, enums=output.enums
        ),
        "parameters": Names("parameter", {n: p.value for n, p in model.parameters.items()}),
        "constants": Names("constant", {each.name: each.value for each in output.constants}),
        "tables": Names("table", {n: partial(_table, model.tables, n) for n in model.tables}),
        "enums": Names("enum", {n: partial(_enum, model.enums, n) for n in model.enums}),
    }


def _record(**values: object) -> Names:
    return Names("attribute", values)


def _enum(enums: Mapping[str, Enum], name: str) -> Names:
    enum = enums[name]
    return _record(
        name=name, doc=enum.doc, flags=enum.flags, members=Names("member", dict(enum.members))
    )


def _table(tables: Mapping[str, Table], name: str) -> Names:
    table = tables[name]
    return _record(
        name=name,
        doc=table.doc,
        row_name=table.row_name,
        fields=[_field(field) for field in table.fields],
        indices=[_index(index) for index in table.indices],
        rows=partial(_rows, table),
    )


def _field(field: Field) -> Names:
    return _record(name=field.name, type=str(field.type), doc=field.doc)


def _index(index: Index) -> Names:
    return _record(
        name=index.name,
        doc=index.doc,
        key=[field.name for field in index.key],
        match=index.match,
        ignore_case=index.ignore_case,
    )


def _rows(table: Table) -> list[Names]:
    columns = table.columns
    return [Names("field", dict(zip(columns, row, strict=True))) for row in table.rows]


def _quote(value: object) -> str:
    """Spell a value as JSON does, which for most text is also a literal in other languages."""
    return json.dumps(value, ensure_ascii=False, default=dict)


FILTERS: dict[str, Callable[..., str]] = {"quote": _quote, "snake_case": snake_case}
