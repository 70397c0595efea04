"""The instructions of definitions without an instruction set: those that their tables declare."""

from collections.abc import Iterator, Mapping

from tablegen.diagnostics import Span
from tablegen.grouping import grouped
from tablegen.model import Class, Explanation, Field, Model, RefType, StringType, Table
from tablegen.model.instructions.forms import Form
from tablegen.model.types import bare
from tablegen.site.instructions.entries import Instruction, Pool, ShownForm, spell_opcode
from tablegen.site.shapes import pattern_of, shape_of
from tablegen.site.sheets import cell_of


def _naming(table: Table) -> Field:
    return table.fields[table.columns.index(table.group or (table.identity or table.columns)[0])]


def declaring_tables(model: Model) -> list[Table]:
    """Return the tables with an `encoding`, or else those with a `group`."""
    tables = [table for table in model.tables.values() if table.of]
    if encoded := [table for table in tables if table.encoding]:
        return encoded
    grouped = [table for table in tables if table.group]
    # Instructions are of one type, so a later table that groups by another has something else.
    alike = [t for t in grouped if bare(_naming(t).type) == bare(_naming(grouped[0]).type)]
    return sorted(alike, key=lambda table: not table.revision)


def table_instructions(model: Model, pool: Pool) -> dict[str, Instruction]:
    """Return the instructions in the order of their names."""
    owners = {name: of for of in model.classes.values() for name in of.records()}
    found: dict[str, Instruction] = {}
    for table in declaring_tables(model):
        at, type_ = table.fields.index(_naming(table)), bare(_naming(table).type)
        records, forms = table.source.records(), list(_forms(table, pool))
        cells = enumerate(row[at] for row in table.rows)
        positions = grouped((cell_of(cell).text, row) for row, cell in cells if cell is not None)
        for name, rows in positions.items():
            if name not in found and isinstance(type_, RefType):
                found[name] = _from_record(model.classes[type_.of].explain(name))
            elif name not in found:
                variant = model.classes[table.of or ""].explain(records[rows[0]])
                found[name] = Instruction(_origin(name, variant, owners))
            if forms and not found[name].forms:
                own = (forms[position] for position in rows)
                found[name].forms = [form._replace(name=form.name or name) for form in own]
                found[name].typed = dict.fromkeys(form.name for form in found[name].forms)
    return dict(sorted(found.items()))


def _from_record(record: Explanation) -> Instruction:
    cells = [(o.field.name, *cell_of(o.value)) for o in record.fields if o.value != record.name]
    return Instruction(record.where, record=cells)


def _origin(name: str, variant: Explanation, owners: Mapping[str, Class]) -> Span:
    """Return the place of the record that `variant` is expanded from and named after, if any."""
    for _, value in variant.axes:
        if isinstance(value, str) and value in owners and name.lower().startswith(value.lower()):
            return owners[value].where_is(value)
    return variant.where


def _forms(table: Table, pool: Pool) -> Iterator[ShownForm]:
    """Yield the form of each row, unless the table tells nothing of hardware."""
    if not table.revision and not table.encoding:
        return
    forms = table.encoding.forms() if table.encoding else [None] * len(table.rows)
    layouts = {form.layout.name: form.layout for form in forms if form}
    shapes = {name: pool.number(shape_of(layout)) for name, layout in layouts.items()}
    text = next((f.name for f in table.fields if isinstance(f.type, StringType)), "")
    revisions = table.source.revisions() if table.revision else [("",)] * len(table.rows)
    for row, form, held_on in zip(table.rows, forms, revisions, strict=True):
        cells = dict(zip(table.columns, row, strict=True))
        opcode = _opcode(cells, form)
        if form is None:
            yield ShownForm("", "", opcode, held_on, False, {})
            continue
        layout = form.layout.name
        details = {"shape": shapes[layout]} | pattern_of(form.mask, form.bits)
        yield ShownForm(str(cells.get(text, "")), layout, opcode, held_on, form.slot, details)


def _opcode(cells: Mapping[str, object], form: Form | None) -> str:
    """Spell the column `opcode` or `op`, or else the fields that the row fixes."""
    numbers = [number for name in ("opcode", "op") if type(number := cells.get(name)) is int]
    fixed = form.fixed if form else {}
    if numbers or len(fixed) < 2:
        return spell_opcode(next(iter(numbers or fixed.values()), None))
    return " ".join(f"{name}={number:#x}" for name, number in fixed.items())
