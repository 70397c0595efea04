"""How long an instruction is, where that depends on the trailing words that its syntax reads."""

from functools import cache

from tablegen.compare.instructions.conditions import Conditions
from tablegen.model.instructions import syntax as s


class Sizes:
    """Narrows trees by the size of their instructions, each once."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self.of, self.at_most = cache(self._of), cache(self._at_most)

    def _of(self, node: s.Syntax) -> frozenset[int]:
        """Return the sizes that trailing words can give an instruction."""
        own = [node.size] if type(node) is s.Extent else []
        return frozenset(own).union(*map(self.of, set(s.children_of(node))))

    def _at_most(self, node: s.Syntax, size: int) -> s.Syntax:
        """Return a tree in which no trailing word ends beyond `size`."""
        if max(self.of(node), default=0) <= size:
            return node
        if type(node) is s.Extent:
            return s.ILLEGAL
        return self._conditions.rebuilt(node, s.bits_of(node), lambda n: self.at_most(n, size))

    def at_least(self, node: s.Syntax, size: int) -> s.Syntax:
        """Return the condition that, where a tree is legal, it reads `size` bytes or more."""
        return self._conditions.negated(self.at_most(node, size - 1))

    def can_differ(self, old: s.Syntax, new: s.Syntax, where: s.Syntax) -> bool:
        """Say whether some bytes that meet `where` have another size in each tree."""
        return any(
            self._conditions.possible(where, a, self.at_least(a, size), self.at_most(b, size - 1))
            for a, b in ((old, new), (new, old))
            for size in self.of(a)
        )
