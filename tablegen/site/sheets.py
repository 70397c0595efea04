"""Tables as templates/html/sheet.js reads them: per column, its distinct cells and a code a row."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from tablegen.grouping import pooled
from tablegen.model import Field, IntType, Table, Value
from tablegen.model.tables import has_revision_column
from tablegen.model.types import bare, parts_of
from tablegen.plan.diagram import diagram_of
from tablegen.text import spell

Data: TypeAlias = dict[str, Any]


class Cell(NamedTuple):
    """A cell's text, the style that sets it off, and a second text that goes with it."""

    text: str
    tone: str = ""
    note: str = ""


def cell_of(value: Value, radix: int = 10) -> Cell:
    """Return a value as text, in which even the largest integers survive JavaScript."""
    if isinstance(value, str):
        return Cell(value)
    is_blank = value is None or value is False or value == ()
    return Cell(spell(value, radix), "faint" if is_blank else "")


def column_of(name: str, cells: Iterable[Cell]) -> Data:
    """Return a column. It has no `codes` if all cells differ, nor `tones` or `notes` if blank."""
    distinct, codes = pooled(cells)
    column: Data = {"name": name, "texts": [cell.text for cell in distinct]}
    if len(distinct) < len(codes):
        column["codes"] = codes
    if any(cell.tone for cell in distinct):
        column["tones"] = [cell.tone for cell in distinct]
    if any(cell.note for cell in distinct):
        column["notes"] = [cell.note for cell in distinct]
    return column


def traits_of(field: Field, radix: int) -> Data:
    """Return what a column's header says, and how its filter treats numbers."""
    has_numbers = any(isinstance(part, IntType) for part in parts_of(field.type))
    traits = {
        "type": str(field.type),
        "doc": field.doc,
        "numeric": isinstance(bare(field.type), IntType),
        "hasNumbers": has_numbers,
        "radix": has_numbers and radix != 10 and radix,
    }
    return {name: value for name, value in traits.items() if value}


def _field_column(field: Field, values: Iterable[Value]) -> Data:
    radix = field.base
    distinct, codes = pooled(values)
    cells = [cell_of(value, radix) for value in distinct]
    return column_of(field.name, map(cells.__getitem__, codes)) | traits_of(field, radix)


def _columns(fields: Sequence[Field], rows: Sequence[Sequence[Value]]) -> list[Data]:
    return [_field_column(field, (row[at] for row in rows)) for at, field in enumerate(fields)]


def sheet_of(table: Table) -> Data:
    """Return a table's contents. A function stays folded, as the nodes of its diagram."""
    key = [*table.identity, table.revision] if has_revision_column(table) else table.identity
    sheet: Data = {"name": table.name, "length": len(table.rows), "key": key}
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
