"""What the back ends share in writing an instruction set."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from tablegen.model import Enum, Model, Output
from tablegen.model.instructions.sets import InstructionSet
from tablegen.plan.instructions import InstructionPlan

_WIDTH = 100
_DOCS = {
    "Revision": "The processors or profiles for which there is a machine.",
    "Feature": "What a machine can have or lack.",
    "Mnemonic": "The instructions, each by its name without a suffix.",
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
) -> Model:
    """Return a model whose one module holds the enums of the interface, as any module would.

    `spell` gives the name and the prefix of each enum.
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
            where_is=places.get if kind == "Mnemonic" else lambda _: instructions.where,
        )
    output = Output(module, enums=tuple(enums), where=instructions.where)
    files = (*model.files, *instructions.files)
    return replace(model, enums=enums, tables={}, outputs=lambda: [output], files=files)


def filled(items: Iterable[str], indent: str = "", between: str = " ") -> Iterator[str]:
    """Yield lines that hold as many of `items` as fit. A newline after an item ends its line."""
    line = indent
    for item in items:
        if len(line) + len(item) >= _WIDTH and line != indent:
            yield line
            line = indent
        line += item if line == indent else between + item
        if item.endswith("\n"):
            yield line[:-1]
            line = indent
    if line != indent:
        yield line
