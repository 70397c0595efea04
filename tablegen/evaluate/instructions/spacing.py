"""The space between a mnemonic and its syntax, left out where the syntax brings its own."""

from functools import cache, reduce
from operator import or_

from tablegen.model.instructions import syntax as s

# What a text may start with. It may also be empty.
_SPACE, _OTHER, _EMPTY = 1, 2, 4


class Spacing:
    """Looks at each node once."""

    def __init__(self, trees: s.Trees) -> None:
        self._trees = trees
        self._starts, self._lead = cache(self._starts_of), cache(self._lead_of)

    def before(self, text: s.Syntax) -> s.Syntax:
        """Return what goes between a mnemonic and `text`. It may depend on the same bits."""
        lead = self._lead(text, s.EMPTY)
        # The parser needs no space there, and so has no cause to settle any bits for it.
        return self._trees.spellings(lead, [s.EMPTY, lead]) if lead.mask else lead

    def _starts_of(self, node: s.Syntax) -> int:
        match node:
            case s.Word() if node.text:
                return _SPACE if node.text.startswith(" ") else _OTHER
            case s.Number() | s.Fraction():
                return _OTHER
            case s.Series():
                starts = _EMPTY
                for item in node.items:
                    if starts & _EMPTY:
                        starts = starts & ~_EMPTY | self._starts(item)
                return starts
            case s.Choice() | s.Spellings() | s.Operand() | s.Illegal():
                return reduce(or_, map(self._starts, set(s.shown_under(node))), 0)
        return _EMPTY

    def _lead_of(self, node: s.Syntax, if_empty: s.Syntax) -> s.Syntax:
        starts, space = self._starts(node), self._trees.word(" ")
        leads = {_SPACE: s.EMPTY, _OTHER: space, _EMPTY: if_empty}
        possible = {lead for start, lead in leads.items() if starts & start}
        if len(possible) < 2:
            return possible.pop() if possible else s.EMPTY
        if type(node) is s.Choice:
            options = (self._lead(option, if_empty) for option in node.options)
            return self._trees.choice(node.bits, node.starts, options)
        for child in reversed(s.shown_under(node)):
            if_empty = self._lead(child, if_empty)
        return if_empty
