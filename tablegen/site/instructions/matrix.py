"""The sheet of instructions against revisions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablegen.site.instructions.entries import Instruction
from tablegen.site.sheets import Cell, Data, column_of

_ABSENT = Cell("·", "faint")
_UNKNOWN = Cell("?", "faint", "not modelled")


class _Mark(NamedTuple):
    name: str
    opcode: str
    format: str


def matrix_of(
    instructions: Mapping[str, Instruction], revisions: Sequence[str], unmodelled: Mapping[str, str]
) -> Data:
    """Return a row for each instruction. Revisions that agree on all of them share a column."""
    marks = [_marks(instruction) for instruction in instructions.values()]
    alike = defaultdict(list)
    # A revision that is modelled in part says little, so it does not take the first column.
    for revision in sorted([*revisions, ""], key=unmodelled.__contains__):
        theirs = tuple(mark.get(revision) for mark in marks)
        if any(theirs) or (revision and any(marks)):
            alike[theirs, revision in unmodelled].append(revision)
    renamings = [
        sorted({mark.name for mark in theirs.values() if mark.name.lower() != name.lower()})
        for name, theirs in zip(instructions, marks, strict=True)
    ]
    columns = [_names(instructions, renamings)]
    if any(instruction.family for instruction in instructions.values()):
        columns.append(column_of("Family", (Cell(i.family) for i in instructions.values())))
    before: list[_Mark | None] = [None] * len(marks)
    for (theirs, is_partial), (name, *others) in alike.items():
        missing = _UNKNOWN if is_partial else _ABSENT
        pairs = list(zip(theirs, before, strict=True))
        cells = (_cell(mark, last) if mark else missing for mark, last in pairs)
        before = [mark or last for mark, last in pairs]
        column = column_of(name or "Opcode", cells) | {"numeric": True, "radix": 16}
        column |= {"others": others, "doc": " ".join([name, *others])}
        column["renamed"] = {
            row: names.index(mark.name)
            for row, (mark, names) in enumerate(zip(theirs, renamings, strict=True))
            if mark and mark.name in names
        }
        columns.append(column | {"noteName": "notes" in column and f"{name} format".strip()})
    return {"name": "Instructions", "length": len(marks), "key": [], "columns": columns}


def _marks(instruction: Instruction) -> dict[str, _Mark]:
    """Return, by revision, what its first form there is. An alias counts only if it is alone."""
    marks: dict[str, _Mark] = {}
    for form in sorted(instruction.forms, key=lambda form: form.alias)[::-1]:
        marks |= dict.fromkeys(form.revisions, _Mark(form.name, form.opcode, form.format))
    return marks


def _cell(mark: _Mark, last: _Mark | None) -> Cell:
    is_changed = last is not None and last.opcode != mark.opcode
    return Cell(mark.opcode, "changed" if is_changed else "present", mark.format)


def _names(instructions: Mapping[str, Instruction], renamings: Sequence[Sequence[str]]) -> Data:
    pairs = zip(instructions, renamings, strict=True)
    column = column_of("Instruction", (Cell(name, note=" ".join(more)) for name, more in pairs))
    column["noteName"] = "notes" in column and "Other names"
    return column | {"keywords": [" ".join(each.typed) for each in instructions.values()]}
