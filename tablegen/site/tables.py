"""The sheets of the site's tables and enums, with all that their rows lead to."""

from collections.abc import Collection, Sequence

from tablegen.grouping import pooled
from tablegen.model import Enum, Model, Table
from tablegen.model.instructions.tables import attributes_in
from tablegen.model.layouts import LAYOUT_TABLE
from tablegen.model.tables import has_revision_column
from tablegen.model.types import enums_in
from tablegen.site.places import Places
from tablegen.site.sheets import Cell, Data, cell_of, column_of, sheet_of
from tablegen.text import not_modelled

# The columns of an instruction set's own tables that name instructions.
_NAMING = ("mnemonic", "identity", "of")


def table_sheet(model: Model, table: Table, names: Collection[str], places: Places) -> Data:
    """Return a table or a function. `names` are those of the instructions, in lower case."""
    sheet = sheet_of(table)
    sheet |= {"doc": table.doc, "lookups": _lookups(table), "part": table.part}
    sheet |= {"group": table.group, "encoded": bool(table.encoding)}
    sheet["attributes"] = [field.name for field in attributes_in(table)]
    described = model.instruction_set()
    listed = {*model.enums, *(described.enums if described else ())}
    for column, field in zip(sheet["columns"], table.fields, strict=True):
        texts = {text.lower() for text in column["texts"]} - {"", "null"}
        known = sum(text in names for text in texts)
        # A few names of instructions among others are a coincidence, as `add` is among operators.
        is_named = known > (0 if field.name == table.group else len(texts) // 2)
        column["links"] = is_named and (not table.part or field.name in _NAMING)
        column["enums"] = [name for name in enums_in(field.type) if name in listed]
    sheet["place"] = places.number(table.where, whole=True)
    if table.of:
        where_is = model.classes[table.of].where_is
        sheet["places"] = [places.number(where_is(name)) for name in table.source.records()]
    elif table.name == LAYOUT_TABLE and model.layouts:
        sheet["places"] = [places.number(model.layouts[str(row[0])].where) for row in table.rows]
    if table.revision:
        _add_revisions(sheet, model, table)
    return sheet


def _add_revisions(sheet: Data, model: Model, table: Table) -> None:
    uncovered = (name for name in model.revisions().values() if not table.covers(name))
    sheet["unmodelled"] = {name: not_modelled(table, name) for name in uncovered}
    if has_revision_column(table):
        sheet["revisions"] = {"column": table.revision}
        return
    sets, codes = pooled(table.source.revisions())
    sheet["revisions"] = {"sets": sets, "codes": codes}
    if table.revision and table.revision not in table.columns:
        cells = [Cell(" ".join(names)) for names in sets]
        sheet["columns"].append(column_of(table.revision, map(cells.__getitem__, codes)))


def _lookups(table: Table) -> list[tuple[str, list[str]]]:
    if table.arguments is not None:
        return [(table.lookup or table.name, list(table.columns[: table.arguments]))]
    return [(index.name, [field.name for field in index.key]) for index in table.indices]


def enum_sheet(model: Model, enum: Enum, tables: Sequence[Data], places: Places) -> Data:
    """Return the members of an enum, or of a set of flags.

    Where a column of `tables` has the same names, they are `borrowed` and not stored twice.
    """
    names = column_of("name", map(Cell, enum.members))
    for owner, column in ((table["name"], c) for table in tables for c in table["columns"]):
        if set(column["texts"]) == enum.members.keys():
            codes = {text: code for code, text in enumerate(column["texts"])}
            names = {"name": "name", "codes": [codes[name] for name in enum.members]}
            names["borrowed"] = owner, column["name"]
    radix = 16 if enum.flags else model.base_of(enum.name)
    numbers = column_of("value", (cell_of(number, radix) for number in enum.members.values()))
    return {
        "name": enum.name,
        "doc": enum.doc,
        "length": len(enum.members),
        "key": ["name"],
        "flags": enum.flags,
        "prefix": enum.prefix,
        "columns": [names, numbers | {"numeric": True, "radix": radix != 10 and radix}],
        "place": places.number(enum.where, whole=True),
        "places": enum.of and [places.number(enum.where_is(name)) for name in enum.members],
    }
