"""The instructions against the revisions, as templates/html/matrix.js reads them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablegen.grouping import grouped, pooled
from tablegen.site.instructions.entries import Instruction, ShownForm
from tablegen.site.sheets import Cell, Data, column_of

_ABSENT = Cell("·", "faint")
_UNKNOWN = Cell("?", "faint", "not modelled")
_FLOW = frozenset(["branch", "call", "return", "exit", "trap"])
_BY_FEATURE = "An instruction without a family is listed under the features that it needs."


class _Mark(NamedTuple):
    """An instruction on one revision: its name, and each distinct opcode with its format."""

    name: str
    encodings: tuple[Cell, ...]


def matrix_of(
    instructions: Mapping[str, Instruction], revisions: Sequence[str], unmodelled: Mapping[str, str]
) -> Data:
    """Return a row for each instruction. Revisions that agree on all of them are one group.

    For each row, a group has the position of one of the `lists`, which hold those of `encodings`.
    """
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
    lists: dict[tuple[Cell, ...], int] = {}
    groups = []
    for (theirs, is_partial), names in alike.items():
        missing = (_UNKNOWN if is_partial else _ABSENT,)
        own = (mark.encodings if mark else missing for mark in theirs)
        renamed = {
            row: others.index(mark.name)
            for row, (mark, others) in enumerate(zip(theirs, renamings, strict=True))
            if mark and mark.name in others
        }
        codes = [lists.setdefault(each, len(lists)) for each in own]
        groups.append({"names": names, "lists": codes, "renamed": renamed})
    encodings, _ = pooled(cell for each in lists for cell in each)
    numbers = {cell: at for at, cell in enumerate(encodings)}
    return {
        "names": list(instructions),
        "renamings": [" ".join(names) for names in renamings],
        "typed": [" ".join(each.typed) for each in instructions.values()],
        "family": _families(list(instructions.values())),
        "encodings": column_of("", encodings),
        "lists": [[numbers[cell] for cell in each] for each in lists],
        "groups": groups,
    }


def _needs(form: ShownForm) -> tuple[str, ...]:
    """Return the features that a form must have, without those that it must lack."""
    return tuple(need for need in form.details.get("needs", ()) if "|-" not in f"|{need}")


def _usual_first(instruction: Instruction) -> list[ShownForm]:
    """Return the forms that need no feature, and then those whose features more revisions have."""
    held = grouped((_needs(form), name) for form in instruction.forms for name in form.revisions)
    spread = {needs: len(set(names)) for needs, names in held.items()}
    return sorted(instruction.forms, key=lambda f: (bool(_needs(f)), -spread.get(_needs(f), 0)))


def _marks(instruction: Instruction) -> dict[str, _Mark]:
    """Return what it is on each revision. Aliases count only where it has nothing else."""
    marks = {}
    held = grouped((name, form) for form in _usual_first(instruction) for name in form.revisions)
    for revision, there in held.items():
        forms = [form for form in there if not form.alias] or there
        cells = dict.fromkeys(Cell(form.opcode, note=form.format) for form in forms)
        marks[revision] = _Mark(forms[0].name, tuple(cells))
    return marks


def _families(instructions: Sequence[Instruction]) -> Data | None:
    """Return the column of families. If most have none, as after an import, features stand in."""
    if sum(bool(each.family) for each in instructions) > len(instructions) // 2:
        return column_of("Family", (Cell(each.family) for each in instructions))
    cells = (Cell(each.family or _family_by_feature(each)) for each in instructions)
    column = column_of("Family", cells)
    return column | {"doc": _BY_FEATURE} if len(column["texts"]) > 1 else None


def _family_by_feature(instruction: Instruction) -> str:
    form = next((form for form in _usual_first(instruction) if not form.alias), None)
    if form and _needs(form):
        return ", ".join(_needs(form)).replace("|", " or ")
    effects = set(form.details.get("effects", ()) if form else ())
    if effects & _FLOW:
        return "base control flow"
    return "base memory" if effects & {"load", "store"} else "base"
