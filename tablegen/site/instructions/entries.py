"""What the site knows of an instruction, whether an instruction set or a table describes it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tablegen.diagnostics import Span
from tablegen.site.sheets import Data


class ShownForm(NamedTuple):
    """One form of an instruction, or an alias.

    Attributes:
        name: The instruction's name in this form, without a suffix.
        revisions: Those that have it. "" is the one revision of a table that has none.
        details: What else its page shows; see templates/html/form.js.
        optional: The revisions that would have it with other features.
    """

    name: str
    format: str
    opcode: str
    revisions: Sequence[str]
    alias: bool
    details: Data
    optional: Sequence[str] = ()


@dataclass(slots=True)
class Instruction:
    """An instruction.

    Attributes:
        made_by: If a rule makes it and others from the row at `where`, that rule.
        forms: The shortest first.
        typed: Every name under which an assembler knows it.
        record: The fields of the record that it is, if it is one.
    """

    where: Span
    family: str = ""
    made_by: Span | None = None
    forms: list[ShownForm] = field(default_factory=list)
    typed: dict[str, None] = field(default_factory=dict)
    record: Sequence[Sequence[str]] = ()


class Pool:
    """Data that many forms share, and refer to by its position in `items`."""

    def __init__(self) -> None:
        self.items: list[Any] = []
        self._numbers: dict[Hashable, int] = {}

    def number(self, item: object) -> int:
        """Return the position of `item`, which is added if it is new."""
        number = self._numbers.setdefault(repr(item), len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


def spell_opcode(number: int | None) -> str:
    """Spell an opcode, or the mark of an instruction that has none."""
    return "●" if number is None else f"{number:#04x}"
