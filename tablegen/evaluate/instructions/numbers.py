"""Expressions on fields that give a number and no text, such as a length or a bank."""

from collections.abc import Collection
from functools import cache
from typing import Any

from tablegen.diagnostics import error
from tablegen.evaluate.instructions.blocks import Point
from tablegen.evaluate.instructions.choices import Known
from tablegen.evaluate.instructions.formulas import Environment, key_of
from tablegen.evaluate.instructions.kinds import Vocabulary
from tablegen.evaluate.instructions.placeholders import Place
from tablegen.model.instructions import syntax as s
from tablegen.source.nodes import Scalar


class NumberTerm:
    """A number, or whatever may stand in a placeholder and gives one. Null gives none.

    With `is_condition` it is a test, as under `require`, which gives 1 or 0.

    Attributes:
        local: The local names that it mentions, and `context` the fields, bases and features.
    """

    def __init__(
        self,
        node: Scalar,
        vocabulary: Vocabulary,
        local: Collection[str] = (),
        is_condition: bool = False,
    ) -> None:
        self._node, compiler = node, vocabulary.compiler(vocabulary.scope(local))
        text = node.text[1:] if node.is_expression else "null" if node.is_null else node.text
        self._build = compiler.compile(
            f"{{1 if ({text}) else 0}}" if is_condition else f"{{{text}}}", node
        )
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


class PointNumbers:
    """Works out the numbers that instructions state, once for all that agree on what they read."""

    def __init__(self, vocabulary: Vocabulary, are_conditions: bool = False) -> None:
        self.term = cache(lambda node, local: NumberTerm(node, vocabulary, local, are_conditions))
        self._made: dict[tuple[Any, ...], tuple[s.Syntax, object]] = {}

    def tree(
        self, node: Scalar, point: Point, context: Environment, allowed: range, what: str
    ) -> s.Syntax:
        """Return the tree of what `node` says at a point."""
        term = self.term(node, point.row.names)
        point.row.read.update(term.local)
        env = {each: point.env[each] for each in term.local}
        env |= {each: context[each] for each in term.context}
        if (key := (term, *key_of(env.values()))) not in self._made:
            self._made[key] = term.tree(Place(env, context), allowed, what), env
        return self._made[key][0]


def _is_a_number(node: s.Syntax) -> bool:
    if isinstance(node, s.Choice | s.Spellings | s.Operand):
        is_hidden = isinstance(node, s.Operand) and node.modifier
        return not is_hidden and all(map(_is_a_number, set(s.shown_under(node))))
    is_constant = isinstance(node, s.Word) and isinstance(node.meaning, int)
    return is_constant or isinstance(node, s.Number | s.Illegal)
