"""The enums of an instruction set that definitions can use as types."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from tablegen.model.enums import Enum

if TYPE_CHECKING:  # Slow to import, and naming the enums does without.
    from tablegen.model.instructions.sets import InstructionSet

SET_ENUMS = {
    "Revision": "The processors or profiles for which there is a machine.",
    "Feature": "What a machine can have or lack.",
    "Mnemonic": "The instructions, each by its name without a suffix.",
}


def set_enum_names(taken: Collection[str]) -> dict[str, str]:
    """Return what each is called in definitions that have `taken` some names for themselves."""
    names = {kind: f"InstructionSet{kind}" if kind in taken else kind for kind in SET_ENUMS}
    for kind in names:
        while names[kind] in taken:
            names[kind] += "_"
    return names


def set_enum(instructions: "InstructionSet", kind: str, name: str) -> Enum:
    """Return one of `SET_ENUMS`, under `name`."""
    if kind == "Revision":
        members = {each.name: each.number for each in instructions.revisions.values()}
    else:
        names = instructions.features if kind == "Feature" else instructions.mnemonics()
        members = {each: number for number, each in enumerate(names)}
    return Enum(name, members, where=instructions.where, doc=SET_ENUMS[kind], of_set=kind)
