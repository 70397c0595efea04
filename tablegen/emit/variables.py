"""What a user's template is given. docs/templates.md lists it, and it never shrinks."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from tablegen.emit.names import snake_case
from tablegen.model import BitField, Encoding, Enum, Field, Index, Model, Output, Row, Table
from tablegen.model.layouts import counter_of, fixed_size
from tablegen.plan.diagram import diagram_of

if TYPE_CHECKING:
    from tablegen.model.instructions.forms import Form


class ByName(Mapping[str, object]):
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


def kind_of(names: ByName) -> str:
    """Return what to call one of `names` in a message. A method would be a name for templates."""
    return names._kind


def variables_of(model: Model, output: Output) -> dict[str, object]:
    """Return the variables of a template that belongs to `output`."""
    enums = (*model.enums, *output.enums)
    return {
        "package": model.name,
        "output": _record(
            name=output.name, doc=output.doc, tables=output.tables, enums=output.enums
        ),
        "parameters": ByName("parameter", {n: p.value for n, p in model.parameters.items()}),
        "constants": ByName("constant", {each.name: each.value for each in output.constants}),
        "tables": ByName("table", {n: partial(_table, model.tables, n) for n in model.tables}),
        "enums": ByName("enum", {n: partial(_enum, model.enums, n) for n in enums}),
        "plans": _record(decoders=partial(_decoders, model), diagrams=partial(_diagrams, model)),
    }


def _record(**values: object) -> ByName:
    return ByName("attribute", values)


def _enum(enums: Mapping[str, Enum], name: str) -> ByName:
    enum = enums[name]
    return _record(
        name=name, doc=enum.doc, flags=enum.flags, members=ByName("member", dict(enum.members))
    )


def _table(tables: Mapping[str, Table], name: str) -> ByName:
    table = tables[name]
    return _record(
        name=name,
        doc=table.doc,
        row_name=table.row_name,
        fields=[_field(field) for field in table.fields],
        indices=[_index(index) for index in table.indices],
        rows=partial(lambda: _rows(table.fields, table.rows)),
    )


def _field(field: Field) -> ByName:
    return _record(name=field.name, type=str(field.type), doc=field.doc)


def _index(index: Index) -> ByName:
    return _record(
        name=index.name,
        doc=index.doc,
        key=[field.name for field in index.key],
        match=index.match,
        ignore_case=index.ignore_case,
    )


def _rows(fields: Sequence[Field], rows: Iterable[Row]) -> list[ByName]:
    columns = [field.name for field in fields]
    return [ByName("field", dict(zip(columns, row, strict=True))) for row in rows]


def _decoders(model: Model) -> ByName:
    tables = model.tables.values()
    decoders = {t.name: partial(_decoder, t, t.encoding) for t in tables if t.encoding}
    return ByName("encoded table", decoders)


def _decoder(table: Table, encoding: Encoding) -> ByName:
    from tablegen.plan.instructions.encodings import encoding_plan  # Slow to import.

    plan = encoding_plan(table, encoding)
    groups: dict[object, tuple[Form, int, dict[int, int], list[str]]] = {}
    for revision, places in plan.tried.items():
        alike: dict[tuple[int, str, int, int], dict[int, int]] = {}
        for mask, bits, row in sorted(map(plan.candidates.__getitem__, places)):
            form = plan.forms[row]
            alike.setdefault((-form.rank, form.layout.name, mask, form.mask), {})[bits] = row
        # Within a rank the largest come first, since most bytes are theirs.
        for key, rows in sorted(alike.items(), key=lambda g: (g[0][0], -len(g[1]), g[0])):
            form = plan.forms[min(rows.values())]
            *_, revisions = groups.setdefault((key, *rows.items()), (form, key[2], rows, []))
            revisions += [revision] if table.revision else []
    ranked = [_group(*group) for group in sorted(groups.values(), key=lambda each: -each[0].rank)]
    return _record(name=encoding.name, revision_enum=encoding.revision_enum, groups=ranked)


def _group(form: "Form", mask: int, rows: Mapping[int, int], revisions: list[str]) -> ByName:
    counter = counter_of(form.layout)
    return _record(
        revisions=revisions,
        size=form.size,
        fixed_size=fixed_size(mask),
        mask=mask,
        rank=form.rank,
        rows=rows,
        operands=[_bit_field(each) for each in form.layout.fields if each.mask & ~form.mask],
        extra_words=counter and _bit_field(counter),
    )


def _bit_field(field: BitField) -> ByName:
    return _record(name=field.name, pieces=field.pieces, signed=field.signed, scale=field.scale)


def _diagrams(model: Model) -> ByName:
    functions = [table for table in model.tables.values() if table.arguments is not None]
    return ByName("function", {each.name: partial(_diagram, each) for each in functions})


def _diagram(function: Table) -> ByName:
    diagram = diagram_of(function)
    # A template sees no node for a miss, so positions count from 0.
    levels = [
        [{value: target - 1 for value, target in node.items()} for node in level.choices]
        for level in diagram.levels
    ]
    return _record(levels=levels, results=_rows(diagram.fields, diagram.results))


def _quote(value: object) -> str:
    """Spell a value as JSON does, which for most text is also a literal in other languages."""
    return json.dumps(value, ensure_ascii=False, default=dict)


FILTERS: dict[str, Callable[..., str]] = {"quote": _quote, "snake_case": snake_case}
