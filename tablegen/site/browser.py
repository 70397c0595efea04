"""The site: one page that holds every table, instruction and layout of a model."""

from collections.abc import Collection

from tablegen.model import Model, RefType, Table
from tablegen.model.tables import has_revision_column, pooled
from tablegen.model.types import parts_of
from tablegen.site.drawing import Drawing, draw
from tablegen.site.instructions import (
    Instruction,
    forms_of,
    instructions_of,
    matrix_of,
    naming_columns,
)
from tablegen.site.page import render_page
from tablegen.site.places import Places
from tablegen.site.sheets import Data, cell_of, column_of, sheet_of
from tablegen.text import spell

PAGE = "index.html"


def render_site(model: Model) -> str:
    """Return the page for a valid model."""
    places, columns = Places(model), naming_columns(model)
    instructions = instructions_of(model, columns)
    classes = {item.record_of for item in instructions.values()}
    revisions = [name for name, revision in model.revisions().items() if name == revision]
    sheets = [
        _sheet(model, table, columns.get(name), classes, places)
        for name, table in model.tables.items()
    ]
    pages = [
        _page(model, name, item, [*revisions, ""], places) for name, item in instructions.items()
    ]
    data = {
        "name": model.name,
        "doc": model.doc,
        "revisions": revisions,
        "sheets": sheets,
        "matrix": matrix_of(instructions, [*revisions, ""]),
        "instructions": pages,
        "places": places.described(),
    }
    return render_page(
        "site.html.jinja",
        data,
        model=model,
        settings=[f"{p.name}={spell(p.value)}" for p in model.parameters.values()],
        drawings=_drawings(model),
    )


def _drawings(model: Model) -> dict[str, Drawing]:
    names, _ = pooled(field.name for layout in model.layouts.values() for field in layout.fields)
    # The golden angle keeps neighbours apart, and a field has one colour in all layouts.
    hues = {name: (215 + 137 * number) % 360 for number, name in enumerate(names)}
    return {name: draw(layout, hues) for name, layout in model.layouts.items()}


def _sheet(
    model: Model, table: Table, naming: str | None, classes: Collection[str | None], places: Places
) -> Data:
    sheet = sheet_of(table)
    sheet.update(doc=table.doc, lookups=_lookups(table))
    sheet["variants"] = naming is not None and not table.encoding
    for column, field in zip(sheet["columns"], table.fields, strict=True):
        refers = any(isinstance(t, RefType) and t.of in classes for t in parts_of(field.type))
        column["links"] = refers or field.name == naming
    if table.of:
        where_is = model.classes[table.of].where_is
        sheet["places"] = [places.number(where_is(name)) for name in table.source.records()]
    if table.revision and not has_revision_column(table):
        sets, codes = pooled(table.source.revisions())
        sheet["revisions"] = {"sets": sets, "codes": codes}
        if table.revision not in table.columns:
            cells = ((" ".join(names), "") for names in table.source.revisions())
            sheet["columns"].append(column_of(table.revision, cells))
    return sheet


def _lookups(table: Table) -> list[str]:
    if table.arguments is not None:
        return [f"{table.lookup or table.name}({', '.join(table.columns[: table.arguments])})"]
    return [f"{index.name}({', '.join(f.name for f in index.key)})" for index in table.indices]


def _page(
    model: Model, name: str, instruction: Instruction, revisions: list[str], places: Places
) -> Data:
    origins = (
        model.classes[instruction.record_of].explain(name).fields if instruction.record_of else ()
    )
    return {
        "name": name,
        "place": places.number(instruction.where),
        "fields": [(o.field.name, *cell_of(o.value)) for o in origins if o.value != name],
        "forms": forms_of(instruction, revisions),
    }
