"""Enums and sets of flags."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tablegen.diagnostics import Span


@dataclass(frozen=True, slots=True, eq=False)
class Enum:
    """Named numbers, each of which fits `i64` or `u64`. Two members may share a number.

    Attributes:
        members: Name to number, in the order of the outputs. A name is any text.
        flags: Each member is one bit or zero, and a value is a set of them.
        prefix: Goes before each member's name where all enums share one namespace.
        of: The class whose records these are, if any.
        by_name: Its numbers merely follow the order of its names, and promise nothing.
        guard: The name of the enum's section in an output, which is its own by default.
        where_is: Returns the place that gives a member its name.
        of_set: If the instruction set defines it, what it is called there.
    """

    name: str
    members: Mapping[str, int] = field(repr=False)
    flags: bool = False
    prefix: str = ""
    of: str | None = None
    guard: str = ""
    where: Span | None = None
    doc: str = ""
    by_name: bool = False
    where_is: Callable[[str], Span | None] = field(default=lambda _: None, repr=False)
    of_set: str = ""
