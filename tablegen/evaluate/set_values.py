"""What ordinary declarations see of an instruction set, so that a table can list its forms."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from tablegen.expressions.values import Map
from tablegen.model import Layout
from tablegen.model.layouts import named_parts

if TYPE_CHECKING:
    from tablegen.model.instructions.sets import InstructionSet

# Reads the files of the instruction set, if there is one under this setting of the parameters.
ReadSet: TypeAlias = "Callable[[], InstructionSet | None]"


def forms_as_values(instructions: "InstructionSet | None") -> tuple[Map, ...]:
    """Return what `InstructionSetForms` stands for in an expression."""
    if instructions is None:
        return ()
    attributes = [field.name for field in instructions.attributes]
    return tuple(
        Map(
            name=form.name,
            suffix=form.suffix,
            base=form.base,
            layout=form.layout.name,
            fixed=Map(form.fixed),
            needs=form.all_needs(instructions.features),
            family=form.family,
            attributes=Map(
                zip(attributes, instructions.attributes_of(form.name, form.base, None), strict=True)
            ),
        )
        for form in instructions.forms()
        if not form.of
    )


def plain_layouts(instructions: "InstructionSet | None") -> dict[str, Layout]:
    """Return the layouts of a set that a table could have too, each as it is on its last base."""
    if instructions is None or instructions.big_endian or instructions.high_parcel_first:
        return {}
    every = {
        n: each for base in instructions.bases for n, each in instructions.layouts(base).items()
    }
    return {
        name: layout
        for name, layout in every.items()
        if not any(bits.mask >> 8 * layout.size for bits, _, _ in named_parts(layout))
    }
