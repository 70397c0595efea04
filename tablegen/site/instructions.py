"""Finds the instructions in a model, and what each is on every hardware revision."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tablegen.errors import Span
from tablegen.model import (
    Class,
    Explanation,
    Model,
    Pattern,
    RefType,
    StringType,
    Table,
)
from tablegen.model.types import bare
from tablegen.site.sheets import Cell, Data, cell_of, column_of, is_number


@dataclass(frozen=True, slots=True)
class Form:
    """One row of an instruction: what it is called, the numbers that make it, and its bits."""

    name: str
    opcode: tuple[tuple[str, int], ...]
    layout: str | None = None
    fixed: tuple[tuple[str, int], ...] = ()
    alias: bool = False


@dataclass(slots=True)
class Instruction:
    """An instruction. `forms` holds, by revision, its rows in the table that says most of it."""

    where: Span
    record_of: str | None
    forms: dict[str, list[Form]] = field(default_factory=dict)


def _declared(table: Table) -> str | None:
    return table.group or ((table.identity or table.columns)[0] if table.encoding else None)


def _revised(table: Table) -> str | None:
    return table.identity[0] if table.revision and table.identity else None


def _referred(table: Table) -> str | None:
    others = (f for f in table.fields if isinstance(f.type, RefType) and f.type.of != table.of)
    return next((field.name for field in others), None)


def naming_columns(model: Model) -> dict[str, str]:
    """Return, by table, the column that names instructions, on the best evidence that there is."""
    tables = [table for table in model.tables.values() if table.of]
    tables.sort(key=lambda table: (not table.encoding, not table.revision))
    evidence: Sequence[Callable[[Table], str | None]] = (_declared, _revised, _referred)
    found = ({t: column for t in tables if (column := column_in(t))} for column_in in evidence)
    columns = next(filter(None, found), {})
    names = {table: _positions(table, column).keys() for table, column in columns.items()}
    # Where some rows are known to be instructions, a table that names none groups other things.
    encoded = {name for table in columns if table.encoding for name in names[table]}
    return {t.name: column for t, column in columns.items() if not encoded or names[t] & encoded}


def _positions(table: Table, column: str) -> Mapping[str, Sequence[int]]:
    at, positions = table.columns.index(column), defaultdict(list)
    for position, row in enumerate(table.rows):
        if row[at] is not None:
            positions[cell_of(row[at])[0]].append(position)
    return positions


def instructions_of(model: Model, columns: Mapping[str, str]) -> dict[str, Instruction]:
    """Return the instructions that the `naming_columns` name, in the order of their names."""
    owners = {name: of for of in model.classes.values() for name in of.records()}
    found: dict[str, Instruction] = {}
    for table, column in ((model.tables[name], column) for name, column in columns.items()):
        type_ = bare(table.fields[table.columns.index(column)].type)
        records, forms = table.source.records(), list(_forms(table))
        for name, rows in _positions(table, column).items():
            if name not in found and isinstance(type_, RefType):
                found[name] = Instruction(model.classes[type_.of].where_is(name), type_.of)
            elif name not in found:
                variant = model.classes[table.of or ""].explain(records[rows[0]])
                found[name] = Instruction(_origin(name, variant, owners), None)
            if forms and not found[name].forms:
                for form, revisions in (forms[position] for position in rows):
                    for revision in revisions:
                        found[name].forms.setdefault(revision, []).append(form)
    return dict(sorted(found.items()))


def _origin(name: str, variant: Explanation, owners: Mapping[str, Class]) -> Span:
    """Return the place of the record that `variant` is expanded from and named after, if any."""
    for _, value in variant.axes:
        if isinstance(value, str) and value in owners and name.lower().startswith(value.lower()):
            return owners[value].where_is(value)
    return variant.where


def _forms(table: Table) -> Iterator[tuple[Form, Sequence[str]]]:
    """Yield each row's form and revisions; "" is the one revision of a table that has none."""
    if not table.revision and not table.encoding:
        return
    patterns: Sequence[Pattern | None] = [None] * len(table.rows)
    if table.encoding:
        patterns = table.encoding.patterns()
    fields = list(enumerate(table.fields))
    numbers = [(at, f.name) for at, f in fields if is_number(f) and f.name not in table.identity]
    text = next((at for at, f in fields if isinstance(f.type, StringType)), None)
    revisions = table.source.revisions() if table.revision else [("",)] * len(table.rows)
    for row, pattern, held_on in zip(table.rows, patterns, revisions, strict=True):
        name = "" if text is None else str(row[text])
        opcode = tuple((column, n) for at, column in numbers if isinstance(n := row[at], int))
        if pattern is None:
            yield Form(name, opcode), held_on
            continue
        # A column is the opcode if it repeats fixed bits. Other fixed bits then only go with it.
        fixed = tuple(pattern.fixed.items())
        opcode = tuple(item for item in opcode if item[1] in pattern.fixed.values())
        yield Form(name, opcode or fixed, pattern.layout.name, fixed, pattern.alias), held_on


def spell_opcode(opcode: Sequence[tuple[str, int]]) -> str:
    """Spell the numbers that make an instruction, with their names if there are several."""
    if len(opcode) == 1:
        return f"{opcode[0][1]:#04x}"
    return " ".join(f"{name}={number:#x}" for name, number in opcode)


def _mark(forms: Sequence[Form]) -> str:
    """Return what all the forms have in common, and how many they are."""
    forms = [form for form in forms if not form.alias] or forms
    if not forms:
        return ""
    common = [item for item in forms[0].opcode if all(item in form.opcode for form in forms)]
    return (spell_opcode(common) or "●") + f" ({len(forms)} forms)" * (len(forms) > 1)


def matrix_of(instructions: Mapping[str, Instruction], revisions: Sequence[str]) -> Data:
    """Return a sheet of instructions against revisions. Those that agree share a column."""
    listed = {name: item for name, item in instructions.items() if item.forms} or instructions
    alike = defaultdict(list)
    for revision in revisions:
        alike[tuple(_mark(item.forms.get(revision, ())) for item in listed.values())].append(
            revision
        )
    columns = [column_of("Instruction", ((name, "") for name in listed)) | {"links": True}]
    before = [""] * len(listed)
    for marks, names in alike.items():
        if any(marks):
            cells: list[Cell] = [
                (mark, "changed" if last not in ("", mark) else "present")
                if mark
                else ("·", "faint")
                for mark, last in zip(marks, before, strict=True)
            ]
            before = [mark or last for mark, last in zip(marks, before, strict=True)]
            about = {"others": names[1:]}
            columns.append(column_of(names[0] or "Opcode", cells) | about)
    without = next((names for marks, names in alike.items() if not any(marks)), [])
    return {
        "name": "Instructions",
        "length": len(listed),
        "columns": columns,
        "without": list(filter(None, without)),
    }


def forms_of(instruction: Instruction, revisions: Sequence[str]) -> list[Data]:
    """Return each distinct form, with the revisions that have it."""
    held_on = defaultdict(list)
    for revision in revisions:
        for form in dict.fromkeys(instruction.forms.get(revision, ())):
            held_on[form].append(revision)
    return [
        {
            "name": form.name,
            "opcode": spell_opcode(form.opcode),
            "layout": form.layout,
            "fixed": [
                (name, f"{value:#x}" if value > 9 else str(value)) for name, value in form.fixed
            ],
            "alias": form.alias,
            "revisions": " ".join(names),
        }
        for form, names in held_on.items()
    ]
