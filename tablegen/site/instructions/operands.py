"""The operands of a form on one machine, each with all the places where it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tablegen.grouping import grouped
from tablegen.model.instructions.pieces import Sort, TextPiece
from tablegen.site.instructions.bit_sets import BitSet, BitSets
from tablegen.site.instructions.lines import Slot, SyntaxLine


class Stand(NamedTuple):
    """A piece that stands for an operand in some words, which print as these `lines`."""

    piece: TextPiece
    words: BitSet
    lines: tuple[int, ...]


@dataclass(frozen=True, slots=True, eq=False)
class FormOperand:
    """An operand or a modifier. If it `follows` another, its name says how, as `rd+1` does."""

    name: str
    is_modifier: bool
    follows: bool
    stands: tuple[Stand, ...]

    @property
    def is_operation(self) -> bool:
        return self.stands[0].piece.sort == Sort.OPERATION

    def by_lines(self) -> dict[tuple[int, ...], list[Stand]]:
        return grouped((stand.lines, stand) for stand in self.stands)


def operands_in(lines: Sequence[SyntaxLine], sets: BitSets) -> list[FormOperand]:
    """Return the operands of some lines, in the order of their text."""
    order: list[str] = []
    slots: dict[str, list[tuple[int, Slot]]] = {}
    for number, line in enumerate(lines):
        at = 0
        for slot in (token for token in line.tokens if isinstance(token, Slot)):
            if slot.name not in order:
                order.insert(at, slot.name)
            at = max(at, order.index(slot.name) + 1)
            slots.setdefault(slot.name, []).append((number, slot))

    def operand(name: str) -> FormOperand:
        stands: list[Stand] = []
        for pieces, numbers in grouped((slot.pieces, n) for n, slot in slots[name]).items():
            there = sets.either(*(lines[number].words for number in numbers))
            stands += (Stand(p, sets.both(words, there), tuple(numbers)) for p, words in pieces)
        is_modifier = all(slot.is_modifier for _, slot in slots[name])
        return FormOperand(name, is_modifier, slots[name][0][1].follows, tuple(stands))

    return list(map(operand, order))
