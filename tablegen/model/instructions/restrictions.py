"""Rules that span an instruction's operands. Only the assembler and the editor check them."""

from typing import Literal, NamedTuple, TypeAlias

from tablegen.model.instructions.syntax import EMPTY, Register, Syntax

Relation: TypeAlias = Literal["at_most", "apart", "all_or_none"]


class Restriction(NamedTuple):
    """A relation that some of the operands of one form must keep.

    Attributes:
        number: The most distinct operands that there may be, or the modulus of `apart`, or 0.
        or_same: Operands that must be apart may also be the very same.
        of: The names of the operands that count, if not all do.
        access: They count if they have any of this access.
        among: The registers that count.
        trailing: A number in a trailing word counts too.
        implicit: Registers that the form reads without naming them, and that count too.
        only_if: Gives 1 where it holds. It always does if this is empty.
    """

    name: str
    message: str
    relation: Relation
    number: int
    or_same: bool
    of: tuple[str, ...]
    access: int
    among: tuple[Register, ...]
    trailing: bool
    implicit: tuple[Register, ...]
    only_if: Syntax = EMPTY
