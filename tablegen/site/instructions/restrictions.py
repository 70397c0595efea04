"""What the restrictions of a form mean for its page: values that are never legal, and rules."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeAlias

from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.pieces import TextPiece
from tablegen.model.instructions.restrictions import Restriction
from tablegen.site.instructions.bit_sets import NONE, BitSet
from tablegen.site.instructions.legality import Legality, Use
from tablegen.site.instructions.operands import FormOperand
from tablegen.site.instructions.runs import shared

# Registers whatever their name and access, or a trailing number.
_Place: TypeAlias = tuple[str, int, int] | None


class Restricted:
    """One restriction on the operands of a form whose `legal` words are known.

    Attributes:
        operands: Those that count.
        names: Theirs, and those of registers that the text does not show.
    """

    def __init__(
        self, rule: Restriction, operands: Sequence[FormOperand], legal: BitSet, legality: Legality
    ) -> None:
        self._rule, self._legality, self._sets = rule, legality, legality.sets
        gate = legality.true(rule.only_if) if rule.only_if is not s.EMPTY else legal
        self._legal = self._sets.both(legal, gate)
        self._counted: dict[FormOperand, frozenset[Use]] = {}
        for operand in (each for each in operands if not rule.of or each.name in rule.of):
            nodes = (stand.piece for stand in operand.stands)
            if rule.relation == "all_or_none" and not any(_is_in(rule, each) for each in nodes):
                continue
            uses = (legality.uses(p.node, p.around.access) for p, _, _ in operand.stands)
            counted = frozenset[Use]().union(*(_counting(rule, each) for each in uses))
            if self._using(operand, counted):
                self._counted[operand] = counted
        self.operands = list(self._counted)
        self.names = [*map(self._name, self.operands), *(each.name for each in rule.implicit)]

    def _name(self, operand: FormOperand) -> str:
        """A line shows a register that no field chooses, and not the name of its operand."""
        use, *more = self._counted[operand]
        is_open = any(stand.piece.node.mask for stand in operand.stands)
        return use[0].name if use and not (more or is_open) else operand.name

    def can_be_broken(self) -> bool:
        most = self._rule.number if self._rule.relation == "at_most" else 1
        return bool(self._counted) and len(self.names) > most

    def broken(self) -> BitSet:
        """Return words that break it. What depends on two free choices is left to its message."""
        if self._rule.relation == "all_or_none" or not self.can_be_broken():
            return NONE
        found = self._too_many() if self._rule.relation == "at_most" else self._clashes()
        return self._sets.either(*found)

    def _using(self, operand: FormOperand, wanted: frozenset[Use]) -> BitSet:
        sets, using, wanted = self._sets, self._legality.using, shared(wanted)
        ways = (sets.both(w, using(p.node, p.around.access, wanted)) for p, w, _ in operand.stands)
        return sets.both(self._legal, sets.either(*ways))

    def _too_many(self) -> Iterator[BitSet]:
        """If what always counts leaves no room, any other operand can only repeat that."""
        taken: set[_Place] = {register[1:4] for register in self._rule.implicit}
        count = len(taken)
        for operand, counted in self._counted.items():
            is_sure = count < self._rule.number and self._using(operand, counted) == self._legal
            if is_sure and taken.isdisjoint(map(_place, counted)):
                taken, count = taken.union(map(_place, counted)), count + 1
        if count >= self._rule.number:
            for operand, counted in self._counted.items():
                yield self._using(operand, frozenset(u for u in counted if _place(u) not in taken))

    def _clashes(self) -> Iterator[BitSet]:
        """An operand that can be only one register keeps the others from it."""
        for operand, counted in self._counted.items():
            (place, *more) = set(map(_place, counted))
            for other, its in self._counted.items():
                if other is not operand and not more:
                    near = frozenset(use for use in its if self._clash(place, _place(use)))
                    yield self._sets.both(self._using(operand, counted), self._using(other, near))

    def _clash(self, one: _Place, other: _Place) -> bool:
        if not one or not other or one[0] != other[0] or (self._rule.or_same and one == other):
            return False
        gaps = [other[1] - one[1], one[1] - other[1]]
        if self._rule.number:
            gaps = [gap % self._rule.number for gap in gaps]
        return gaps[0] in range(one[2]) or gaps[1] in range(other[2])


def _is_in(rule: Restriction, piece: TextPiece) -> bool:
    return rule.name in (piece.around.traits.all_or_none, *_groups(piece.node))


@cache
def _groups(node: s.Syntax) -> frozenset[str]:
    """Return each `all_or_none` that a part of a tree names."""
    own = [node.traits.all_or_none] if type(node) is s.Operand else []
    return frozenset(own).union(*map(_groups, s.shown_under(node)))


def _place(use: Use) -> _Place:
    return use and use[0][1:4]


@cache
def _counting(rule: Restriction, uses: frozenset[Use]) -> frozenset[Use]:
    def counts(register: s.Register, access: int) -> bool:
        spans = (span for span in rule.among if span.file == register.file)
        is_among = any(register.first - span.first in range(span.size) for span in spans)
        return is_among and bool(access & rule.access)

    return frozenset(use for use in uses if (counts(*use) if use else rule.trailing))
