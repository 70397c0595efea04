"""Finds the instructions in a model, and what each is on every hardware revision."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tablegen.compare.words import spell
from tablegen.errors import Span
from tablegen.model import EnumType, Model, OptionalType, Pattern, RefType, StringType, Table, Type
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

    where: Span | None
    record_of: str | None
    forms: dict[str, list[Form]] = field(default_factory=dict)


def _bare(type_: Type) -> Type:
    return type_.item if isinstance(type_, OptionalType) else type_


def _declared(table: Table) -> str | None:
    return table.group or ((table.identity or table.columns)[0] if table.encoding else None)


def _revised(table: Table) -> str | None:
    return table.identity[0] if table.revision and table.identity else None


def _referred(table: Table) -> str | None:
    others = (f for f in table.fields if isinstance(f.type, RefType) and f.type.of != table.of)
    return next((field.name for field in others), None)


def naming_columns(model: Model) -> dict[str, str]:
    """Return, by table, the column that names instructions, on the best evidence that there is."""
    tables = [table for table in model.tables.values() if table.arguments is None]
    tables.sort(key=lambda table: (not table.encoding, not table.revision))
    evidence: Sequence[Callable[[Table], str | None]] = (_declared, _revised, _referred)
    for column_in in evidence:
        if columns := {t.name: column for t in tables if t.of and (column := column_in(t))}:
            return columns
    return {}


def instructions_of(model: Model, columns: Mapping[str, str]) -> dict[str, Instruction]:
    """Return the instructions that the `naming_columns` name."""
    found: dict[str, Instruction] = {}
    for name, column in columns.items():
        table = model.tables[name]
        at = table.columns.index(column)
        positions = defaultdict(list)
        for position, row in enumerate(table.rows):
            if row[at] is not None:
                positions[cell_of(row[at])[0]].append(position)
        records, forms = table.source.records(), list(_forms(table))
        for key, rows in positions.items():
            if key not in found:
                found[key] = _defined(
                    model, table, _bare(table.fields[at].type), key, records[rows[0]]
                )
            if forms and not found[key].forms:
                for form, revisions in (forms[position] for position in rows):
                    for revision in revisions:
                        found[key].forms.setdefault(revision, []).append(form)
    return dict(sorted(found.items()))


def _defined(model: Model, table: Table, type_: Type, name: str, first_record: str) -> Instruction:
    if isinstance(type_, RefType):
        return Instruction(model.classes[type_.of].where_is(name), type_.of)
    if isinstance(type_, EnumType):
        return Instruction(model.enums[type_.enum].where_is(name), None)
    return Instruction(model.classes[table.of or ""].where_is(first_record), None)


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
            about = {"others": " ".join(names[1:])}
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
            "fixed": [(name, spell(value)) for name, value in form.fixed],
            "alias": form.alias,
            "revisions": " ".join(names),
        }
        for form, names in held_on.items()
    ]
