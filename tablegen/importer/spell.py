"""Writes a draft as YAML that reads like a manual's tables."""

import keyword
import re
from collections.abc import Iterator, Mapping, Sequence

from tablegen import paths
from tablegen.importer.draft import Cell, Draft, DraftClass, DraftEnum, DraftTable
from tablegen.importer.names import unused
from tablegen.importer.yaml_text import aligned, plain_text, scalar, wrapped
from tablegen.text import printable
from tablegen.version import FORMAT

_LINES_IN_ONE_FILE = 500
_RESERVED_FIELDS = {"name", "self", "null", "true", "false", *keyword.kwlist}


def spell(draft: Draft, package: str, instructions: Mapping[str, str]) -> dict[str, str]:
    """Return the files of the definitions: one or, if they are long, one per enum and class.

    `instructions` are the files of the instruction set, if there is one.
    """
    head = ["# Imported from the records that llvm-tblgen printed."]
    head += [f"# Note: {printable(warning)}" for warning in draft.warnings]
    head += [f"format: {FORMAT}", f"package: {scalar(package)}"]
    if instructions:
        head += ["", "instruction_set:", "  include:", *(f"    - {name}" for name in instructions)]
    length = sum(len(e.members) for e in draft.enums) + sum(len(c.records) for c in draft.classes)
    if length <= _LINES_IN_ONE_FILE:
        return {
            paths.MAIN_FILE: _join(head, *_sections(draft.enums, draft.classes)),
            **instructions,
        }
    files: dict[str, str] = {}
    parts = [(f"enums/{enum.name}", _sections([enum], [])) for enum in draft.enums]
    parts += [(f"tables/{class_.name}", _sections([], [class_])) for class_ in draft.classes]
    for name, sections in parts:
        # Lower case, so that the files stay apart on any file system.
        files[unused(name.lower()[:100], files)] = _join(*sections)
    includes = ["include:", *(f"  - {name}.yaml" for name in files)]
    tables = {f"{name}.yaml": text for name, text in files.items()}
    return {paths.MAIN_FILE: _join(head, includes), **tables, **instructions}


def _join(*sections: Sequence[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def _sections(enums: Sequence[DraftEnum], classes: Sequence[DraftClass]) -> list[list[str]]:
    bodies = {
        "enums": [line for enum in enums for line in _enum(enum)],
        "classes": [line for class_ in classes for line in _class(class_)],
        "tables": [line for c in classes for table in c.tables for line in _table(table, c)],
        "records": [line for class_ in classes for line in _records(class_)],
    }
    return [[f"{key}:", *(f"  {line}" for line in body)] for key, body in bodies.items() if body]


def _enum(enum: DraftEnum) -> Iterator[str]:
    yield f"{scalar(enum.name)}:"
    yield from _settings(doc=enum.doc, guard=enum.guard, prefix=enum.prefix)
    yield "  members:"
    if list(enum.members.values()) == list(range(len(enum.members))):
        yield from (f"    - {plain_text(member)}" for member in enum.members)
    else:
        columns = [[f"{scalar(name)}:" for name in enum.members], _cells([*enum.members.values()])]
        yield from (f"    {line}" for line in aligned(columns))


def _class(class_: DraftClass) -> Iterator[str]:
    yield f"{scalar(class_.name)}:"
    yield "  fields:"
    for name, field in _field_names(class_).items():
        type_ = class_.columns[name].type
        yield f"    {scalar(field)}: {type_ if isinstance(type_, str) else scalar(type_.name)}"


def _field_names(class_: DraftClass) -> dict[str, str]:
    """Return the name in our class of each TableGen field."""
    return {
        name: unused(f"field_{name}", class_.columns)
        if name in _RESERVED_FIELDS or not name[0].isalpha()
        else name
        for name in class_.columns
    }


def _table(table: DraftTable, class_: DraftClass) -> Iterator[str]:
    ours = _field_names(class_)
    yield f"{scalar(table.name)}:"
    yield from _settings(of=class_.name, row=table.row, guard=table.guard)
    if table.filter:
        yield f"  filter: ={ours[table.filter]}"
    fields = [
        scalar(name) if ours[name] == name else f"{{name: {scalar(name)}, from: {ours[name]}}}"
        for name in table.fields
    ]
    yield from wrapped("  fields: ", fields)
    if not table.sorted:
        yield "  order: declared  # LLVM's, which counts the quote that ends a string."
    elif table.indices and not table.has_primary_key:
        yield "  order: []  # No primary key: sorted by every column."
    if table.indices:
        yield "  indices:"
    for index in table.indices:
        options = f", match: {index.match}" if index.match != "one" else ""
        options += ", ignore_case: true" if index.ignore_case else ""
        yield f"    {scalar(index.name)}: {{key: [{', '.join(map(scalar, index.key))}]{options}}}"


def _records(class_: DraftClass) -> Iterator[str]:
    columns = {ours: class_.columns[name].cells for name, ours in _field_names(class_).items()}
    names = [record.name for record in class_.records]
    # Names that change with each release, or that a column repeats, would only be noise.
    anonymous = any(re.fullmatch(r"anonymous_\d+", name) for name in names)
    if not anonymous and names not in columns.values():
        columns = {"name": names, **columns}
    yield f"- class: {scalar(class_.name)}"
    yield from wrapped("  columns: ", [scalar(name) for name in columns])
    yield "  rows:"
    spelled = [[f"{cell}," for cell in _cells(cells)] for cells in columns.values()]
    yield from (f"    - [{line.removesuffix(',')}]" for line in aligned(spelled))


def _settings(**values: str) -> list[str]:
    return [f"  {key}: {scalar(value)}" for key, value in values.items() if value]


def _cells(cells: Sequence[Cell]) -> list[str]:
    """Spell a column. Its numbers are hexadecimal unless they are all digits or one is negative."""
    numbers = [cell for cell in cells if isinstance(cell, int)]
    if numbers and min(numbers) >= 0 and max(numbers) > 9:
        digits = len(f"{max(numbers):X}")
        return [f"0x{number:0{digits}X}" for number in numbers]
    return [plain_text(cell) if isinstance(cell, str) else str(cell).lower() for cell in cells]
