"""What a form may do beside changing registers, and whether the next instruction runs after it."""

from functools import cache
from typing import NamedTuple

from tablegen.diagnostics import error
from tablegen.evaluate.instructions.blocks import Point
from tablegen.evaluate.instructions.formulas import Environment
from tablegen.evaluate.instructions.kinds import Vocabulary
from tablegen.evaluate.instructions.numbers import PointNumbers
from tablegen.expressions.converters import BOOLEAN, Optional
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import EFFECTS, GOES_ON, STOPS

_KEY = "falls_through"
_TRUTH = Optional(BOOLEAN)


class FormEffects(NamedTuple):
    """All that a form may have, those that it always has, and its syntax with the others."""

    possible: tuple[str, ...]
    sure: tuple[str, ...]
    tree: s.Syntax


class EffectFinder:
    """Reads `effects` and `falls_through`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._trees, self._numbers = vocabulary.trees, PointNumbers(vocabulary)
        self._within, self._as_effects = cache(self._find_within), cache(self._to_effects)

    def of(self, point: Point, context: Environment, tree: s.Syntax) -> FormEffects:
        """Return those of a point whose syntax is `tree`."""
        for effect in (named := point.names("effects")):
            point.check_known("effects", "effect", effect, EFFECTS)
        within = self._within(tree)
        possible = tuple(effect for effect in EFFECTS if effect in named or effect in within)
        sure = tuple(effect for effect in EFFECTS if effect in named)
        flow = self._as_effects(self._falls_through(point, context))
        if isinstance(flow, s.Effect):
            return FormEffects(possible, (*sure, flow.name), tree)
        if flow is s.EMPTY:
            return FormEffects(possible, sure, tree)
        if flow.mask & ~tree.mask & s.CODE or flow.mask >> s.CONTEXT_AT:
            message = f"'{_KEY}' can read only fields that are fixed, or that the syntax shows"
            raise error(message, point.place(_KEY))
        return FormEffects(possible, sure, self._trees.series([tree, flow]))

    def _find_within(self, node: s.Syntax) -> frozenset[str]:
        own = [node.name] if type(node) is s.Effect else []
        return frozenset(own).union(*map(self._within, s.children_of(node)))

    def _falls_through(self, point: Point, context: Environment) -> s.Syntax:
        """Return a tree that gives 1 or 0, and is illegal where the point does not say."""
        if _KEY in point.row.declaration:
            node = point.row.declaration.scalar(_KEY)
            return self._numbers.tree(node, point, context, range(2), f"'{_KEY}'")
        stated = point.from_record(_KEY, _TRUTH) if _KEY in point.inherited else None
        return s.ILLEGAL if stated is None else self._trees.word("", int(stated))

    def _to_effects(self, node: s.Syntax) -> s.Syntax:
        trees = self._trees
        effects: list[s.Syntax] = [trees.effect(STOPS), trees.effect(GOES_ON)]
        match node:
            case s.Word():
                return effects[node.meaning == 1]
            case s.Number():
                return trees.table(node.bits, effects)
            case s.Choice():
                return trees.rebuilt(node, node.bits, self._as_effects)
            case s.Spellings() | s.Operand():
                return self._as_effects(s.shown_under(node)[0])
        return s.EMPTY
