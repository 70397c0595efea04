"""Rewrites a syntax so that decoding lists one meaning for each operand. Its text stays."""

from functools import cache

from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.pieces import (
    INTEGER,
    Cut,
    Cutter,
    Cutting,
    Sort,
    TextPiece,
    has_words,
)
from tablegen.plan.instructions.printing import KEYWORD


class Lister:
    """Rewrites each part once. `listed` gives the syntax for a cutting."""

    def __init__(self, cutter: Cutter, trees: s.Trees) -> None:
        self._trees, self._outlines = trees, cutter.outlines
        self.listed, self._keyed = cache(self._listed_cutting), cache(self._with_keywords)

    def _listed_cutting(self, cutting: Cutting) -> s.Syntax:
        if isinstance(cutting, TextPiece):
            return self._listed_piece(cutting)
        if not isinstance(cutting, Cut):
            return cutting
        node, below = cutting.node, list(map(self.listed, cutting.below))
        if isinstance(node, s.Series):
            return self._trees.series(below)
        if isinstance(node, s.Choice):
            return self._trees.choice(node.bits, node.starts, below)
        return self._trees.rebuilt(node, (), lambda _: below[0])

    def _listed_piece(self, piece: TextPiece) -> s.Syntax:
        trees, node = self._trees, piece.node
        if piece.sort == Sort.MODIFIER and type(node) is s.Operand and node.traits.name:
            # It has no text, and would count as an operand by its name.
            return s.Operand(node.mask, node.item, node.access, True, "")
        if not piece.is_opaque:
            return self._keyed(node) if piece.sort == Sort.OPERAND else node
        if piece.sort != Sort.OPERAND:
            return trees.operand(node, modifier=True)

        if type(node) is s.Operand:
            return trees.rebuilt(node, (), self._as_keyword)
        return self._as_keyword(node)

    def _as_keyword(self, node: s.Syntax) -> s.Syntax:
        """Return `node` with one keyword in the place of its numbers, wherever it has text."""
        inner = node.printed if isinstance(node, s.Spellings) else node
        if isinstance(inner, s.Choice) and not all(map(self._is_shown, set(inner.options))):
            return self._trees.rebuilt(inner, inner.bits, self._as_keyword)
        if not s.has_text(node):
            return node
        hidden = s.Operand(node.mask, node, 0, True, "")
        return self._trees.series([hidden, self._trees.word("", KEYWORD)])

    def _is_shown(self, node: s.Syntax) -> bool:
        """Say whether `node` has text for all legal bits."""
        if isinstance(node, s.Choice):
            return all(map(self._is_shown, set(node.options)))
        if below := s.shown_under(node):
            return any(map(self._is_shown, below))
        return node is s.ILLEGAL or s.has_text(node)

    def _with_keywords(self, node: s.Syntax) -> s.Syntax:
        """Return `node` with the meaning `KEYWORD` in each text that has no meaning."""
        inner = node.item if isinstance(node, s.Operand) else node
        if all("R" in each or "w" not in each for each in self._outlines(inner) or ()):
            return node
        if isinstance(node, s.Word):
            return self._meant(node)
        if isinstance(node, s.Spellings):
            return self._keyed(node.printed)
        if not isinstance(node, s.Series):
            return self._trees.rebuilt(node, s.bits_of(node), self._keyed)

        def weight(at: int) -> tuple[bool, ...]:
            texts = self._outlines(node.items[at]) or ()
            is_always = bool(texts) and all(has_words([text]) for text in texts)
            return any("R" in text for text in texts), is_always, has_words(texts)

        items, main = list(node.items), max(range(len(node.items)), key=weight)
        word = items[main]
        items[main] = self._meant(word) if isinstance(word, s.Word) else self._keyed(word)
        return self._trees.series(items)

    def _meant(self, word: s.Word) -> s.Word:
        """Return fixed text as a keyword or, if it is just a number, as that."""
        number = INTEGER.fullmatch(word.text)
        return self._trees.word(word.text, int(number[1], 0) if number else KEYWORD)
