"""Which words the assembler can give for a syntax, and which registers they then show."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from tablegen.model.instructions import syntax as s
from tablegen.site.instructions.bit_sets import ALL, NONE, BitSet, BitSets
from tablegen.site.instructions.runs import shared

# What a restriction counts: a register with its access or, as None, a number in a trailing word.
Use: TypeAlias = tuple[s.Register, int] | None


class Legality:
    """Answers for syntaxes that read no feature."""

    def __init__(self) -> None:
        self.sets = BitSets()
        self.typed, self.printed = cache(self._typed), cache(self._printed)
        self.picks, self.uses = cache(self.sets.parts), cache(self._uses)
        self.using, self.true = cache(self._using), cache(self._true)

    def _typed(self, node: s.Syntax) -> BitSet:
        """Return the words for which the parser takes some text that a page may offer."""
        if type(node) is s.Operand and node.traits.unlisted:
            return NONE
        if type(node) is s.Spellings:
            parsed = self.sets.either(*map(self.typed, node.parsed))
            return self.sets.both(self.printed(node.printed), parsed)
        return self._legal(node, self.typed)

    def _printed(self, node: s.Syntax) -> BitSet:
        """Return the words that are an instruction."""
        return self._legal(node, self.printed)

    def _legal(self, node: s.Syntax, below: Callable[[s.Syntax], BitSet]) -> BitSet:
        if type(node) is s.Choice:
            return self.sets.select(node.bits, node.starts, list(map(below, node.options)))
        return NONE if node is s.ILLEGAL else self.sets.both(*map(below, s.shown_under(node)))

    def _true(self, node: s.Syntax) -> BitSet:
        """Return the words for which a tree that gives a number does not give 0."""
        if type(node) is s.Number:
            return self.sets.without(ALL, self.sets.pattern(node.mask, 0))
        return ALL * bool(node.meaning) if type(node) is s.Word else self._legal(node, self.true)

    def _uses(self, node: s.Syntax, access: int) -> frozenset[Use]:
        """Return all that an operand may use."""
        if type(node) is s.Extent:
            return frozenset([None])
        if type(node) is s.Word and node.text and isinstance(node.meaning, s.Register):
            return frozenset([(node.meaning, access)])
        access = node.access or access if type(node) is s.Operand else access
        return shared(frozenset[Use]().union(*(self.uses(n, access) for n in s.shown_under(node))))

    def _using(self, node: s.Syntax, access: int, wanted: frozenset[Use]) -> BitSet:
        """Return the words in which an operand uses any of `wanted`."""
        if wanted.isdisjoint(self.uses(node, access)):
            return NONE
        access = node.access or access if type(node) is s.Operand else access
        below = [self.using(child, access, wanted) for child in s.shown_under(node)]
        if type(node) is s.Choice:
            return self.sets.select(node.bits, node.starts, below)
        return self.sets.either(*below) if below else ALL
