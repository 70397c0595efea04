"""What the back ends share in writing an instruction set."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from tablegen.diagnostics import error
from tablegen.model import Enum, Model, Output, Table
from tablegen.model.instructions.enums import SET_ENUMS
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.tables import StoredRows, enums_of
from tablegen.plan.instructions import InstructionPlan
from tablegen.plan.instructions.arrays import Array
from tablegen.plan.instructions.sections import digest

_WIDTH = 100
_DOCS = {
    **SET_ENUMS,
    "Layout": "The ways in which the bits of an instruction are laid out.",
    "Field": "The fields of all layouts.",
    "RegisterFile": "The sets of numbered registers.",
}


def names_model(
    model: Model,
    instructions: InstructionSet,
    plan: InstructionPlan,
    module: str,
    spell: Callable[[str], tuple[str, str]],
    is_taken: Callable[[Enum], bool],
) -> Model:
    """Return a model whose one module holds the enums of the interface, as any module would.

    `spell` gives the name and the prefix of each enum. `is_taken` says whether the runtime
    has a name that an enum of the attributes would need.
    """
    enums, places = {}, {form.name: form.where for form in reversed(instructions.forms())}
    for kind, members in plan.enums.items():
        name, prefix = spell(kind)
        where = instructions.where
        enums[name] = Enum(
            name,
            members,
            prefix=prefix,
            where=where,
            doc=_DOCS[kind],
            of_set=kind,
            where_is=places.get if kind == "Mnemonic" else lambda _: instructions.where,
        )
    for enum in instructions.enums.values():
        name, prefix = spell(kind := enum.of_set)
        spelled = replace(enum, name=name, prefix=prefix, guard="")
        if name in enums or is_taken(spelled):
            module = instructions.module
            message = f"the enum {kind} is generated in '{module}', which uses that name itself"
            raise error(message, enum.where, "rename it")
        enums[name] = spelled
    output = Output(module, enums=tuple(enums), where=instructions.where)
    files = (*model.files, *instructions.files)
    return replace(model, enums=enums, tables={}, outputs=lambda: [output], files=files)


def with_attributes(
    names: Model, model: Model, plan: InstructionPlan, table: str, row: str
) -> Model:
    """Return `names` with a table of each distinct row of attributes in its module."""
    instructions, [output] = model.instruction_set(), names.outputs()
    assert instructions
    source = StoredRows((), lambda: plan.attribute_rows)
    rows = Table(table, row, instructions.attributes, source, where=instructions.where)
    types = {name: replace(model.enums[name], of_set="") for name in enums_of(rows)}
    outputs = [replace(output, tables=(table,))]
    return replace(
        names, enums={**types, **names.enums}, tables={table: rows}, outputs=lambda: outputs
    )


def batches(items: Iterable[str], room: int) -> Iterator[list[str]]:
    """Yield runs of items that fit in `room`, with a character after each, or that are one item.

    Past half of the room an item's hash may end a run, so after a change the runs soon end where
    they did before. So does a newline after an item.
    """
    batch, size = list[str](), 0
    for item in items:
        if batch and size + len(item) >= room:
            yield batch
            batch, size = [], 0
        batch.append(item)
        size += len(item) + 1
        if item.endswith("\n") or (2 * size > room and digest(item) % (room // 2) < len(item)):
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def filled(items: Iterable[str], indent: str = "", between: str = " ") -> str:
    """Return lines that hold `items`."""
    lines = batches(items, _WIDTH - len(indent))
    return "\n".join(indent + between.join(line).removesuffix("\n") for line in lines)


def mark_sections(rows: list[str], array: Array, mark: str) -> None:
    """Put each section's name, in `mark`, before its first row, and end each paragraph's line."""
    for name, at in array.sections.starts.items():
        if name:
            rows[at] = mark % name + rows[at]
    for at in {*array.paragraphs(), *array.labels} - {0}:
        rows[at - 1] = rows[at - 1].removesuffix("\n") + "\n"
