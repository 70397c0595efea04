"""Tables as templates/html/sheet.js reads them: per column, its distinct texts and a code a row."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from tablegen.emit.diagram import diagram_of
from tablegen.model import Field, IntType, Table, Value
from tablegen.model.tables import pooled
from tablegen.model.types import bare
from tablegen.text import spell

Data: TypeAlias = dict[str, Any]
# A cell's text, and the style that sets it off, if any.
Cell: TypeAlias = tuple[str, str]


def cell_of(value: Value) -> Cell:
    """Return a value as text, in which even the largest integers survive JavaScript."""
    if isinstance(value, str):
        return value, ""
    return spell(value), "faint" if value is None or value is False or value == () else ""


def column_of(name: str, cells: Iterable[Cell]) -> Data:
    """Return a column. It has no `codes` if every cell differs, and no `tones` if all are plain."""
    distinct, codes = pooled(cells)
    column: Data = {"name": name, "texts": [text for text, _ in distinct]}
    if len(distinct) < len(codes):
        column["codes"] = codes
    if any(tone for _, tone in distinct):
        column["tones"] = [tone for _, tone in distinct]
    return column


def is_number(field: Field) -> bool:
    """Say whether a column holds integers."""
    type_ = bare(field.type)
    return isinstance(type_, IntType)


def _field_column(field: Field, values: Iterable[Value]) -> Data:
    about = {"type": str(field.type), "doc": field.doc, "numeric": is_number(field)}
    return column_of(field.name, map(cell_of, values)) | about


def _columns(fields: Sequence[Field], rows: Sequence[Sequence[Value]]) -> list[Data]:
    return [_field_column(field, (row[at] for row in rows)) for at, field in enumerate(fields)]


def sheet_of(table: Table) -> Data:
    """Return a table's contents. A function stays folded, as the nodes of its diagram."""
    sheet: Data = {"name": table.name, "length": len(table.rows)}
    if table.arguments is None:
        return sheet | {"columns": _columns(table.fields, table.rows)}
    diagram = diagram_of(table)
    arguments = [_field_column(level.argument, level.slots) for level in diagram.levels]
    levels = [
        {"slots": list(level.slots.values()), "nodes": list(level.nodes)}
        for level in diagram.levels
    ]
    results = _columns(diagram.fields, diagram.results)
    return sheet | {"columns": arguments + results, "levels": levels}
