"""Expressions on fields that give a number and no text, such as a length or a bank."""

from collections.abc import Collection

from tablegen.diagnostics import error
from tablegen.evaluate.instructions.choices import Known
from tablegen.evaluate.instructions.kinds import Vocabulary
from tablegen.evaluate.instructions.placeholders import Place
from tablegen.model.instructions import syntax as s
from tablegen.source.nodes import Scalar


class NumberTerm:
    """A number, or whatever may stand in a placeholder and gives one. Null gives none.

    Attributes:
        local: The local names that it mentions, and `context` the fields, bases and features.
    """

    def __init__(self, node: Scalar, vocabulary: Vocabulary, local: Collection[str] = ()) -> None:
        self._node, compiler = node, vocabulary.compiler(vocabulary.scope(local))
        text = node.text[1:] if node.is_expression else "null" if node.is_null else node.text
        self._build = compiler.compile(f"{{{text}}}", node)
        self.local = sorted(compiler.names.intersection(local))
        self.context = vocabulary.context_of(compiler.names.difference(local), compiler.kinds)

    def tree(self, place: Place, allowed: range, what: str, known: Known = ()) -> s.Syntax:
        """Return its tree, having checked that `what` it gives is always `allowed`."""
        tree = self._build(place, known)
        if not _is_a_number(tree):
            raise error(f"{what} is a number or null, and this gives text", self._node.where)
        for number in s.numbers_in(tree):
            if number not in allowed:
                kind = f"a multiple of {allowed.step} from" if allowed.step > 1 else "from"
                rule = f"{what} is {kind} {allowed[0]} to {allowed[-1]}"
                raise error(f"{rule}, and this can be {number}", self._node.where)
        return tree


def _is_a_number(node: s.Syntax) -> bool:
    if isinstance(node, s.Choice | s.Spellings | s.Operand):
        is_hidden = isinstance(node, s.Operand) and node.modifier
        return not is_hidden and all(map(_is_a_number, set(s.shown_under(node))))
    is_constant = isinstance(node, s.Word) and isinstance(node.meaning, int)
    return is_constant or isinstance(node, s.Number | s.Illegal)
