"""Operand kinds: named rules that give the syntax of some fields."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import takewhile
from typing import Any, NamedTuple

from tablegen.diagnostics import (
    Mistakes,
    Span,
    UnplacedError,
    error,
    gather_each,
    placed_at,
    suggest,
)
from tablegen.evaluate.evaluator import Definition, Evaluator
from tablegen.evaluate.instructions.choices import Condition, Known, first_match, tabulate
from tablegen.evaluate.instructions.formulas import (
    Environment,
    Formula,
    FormulaScope,
    Unknown,
    key_of,
    widened,
)
from tablegen.evaluate.instructions.named_values import NamedValues, named_values
from tablegen.evaluate.instructions.placeholders import Builder, Place, SyntaxCompiler
from tablegen.evaluate.instructions.registers import RegisterNames
from tablegen.evaluate.instructions.traits import StatedTraits
from tablegen.expressions.converters import ANY_INTEGER, ANYTHING, STRING, MapOf, Optional
from tablegen.expressions.scopes import Scope
from tablegen.expressions.values import plain
from tablegen.model.instructions import sets as m
from tablegen.model.instructions.syntax import (
    FEATURES_AT,
    ILLEGAL,
    Bits,
    Syntax,
    Traits,
    Trees,
    check_text,
)
from tablegen.source.nodes import MapNode, Node, Scalar

_NAMES = MapOf(ANY_INTEGER, Optional(STRING))


class Vocabulary(NamedTuple):
    """All that any syntax may mention.

    Attributes:
        fields: Those of every layout, and of the context.
        context: The same, then the base and the features.
    """

    evaluator: Evaluator
    trees: Trees
    fields: frozenset[str]
    context: Scope
    files: Mapping[str, RegisterNames]
    kinds: "Mapping[str, KindDefinition]"

    def scope(self, local: Collection[str]) -> FormulaScope:
        """Return the scope of a form's expressions, in which some local names hide fields."""
        fields = self.fields if self.fields.isdisjoint(local) else self.fields.difference(local)
        return FormulaScope(self.evaluator, widened(self.context, local), fields, {})

    def compiler(self, scope: FormulaScope) -> SyntaxCompiler:
        return SyntaxCompiler(self.trees, scope, self.kinds, self.files)

    def context_of(self, names: Iterable[str], kinds: Iterable[str]) -> tuple[str, ...]:
        """Return the part of the context that is among `names`, or that one of `kinds` reads."""
        read = {name for name in names if name in self.context}
        return tuple(sorted(read.union(*(self.kinds[kind].body().context for kind in kinds))))


class _CompiledRule(NamedTuple):
    node: MapNode
    conditions: Sequence[Condition]
    printed: Builder | None
    accepted: Sequence[Builder]
    traits: StatedTraits | None
    names: Mapping[int, Syntax] | None


class _KindBody(NamedTuple):
    rules: Sequence[_CompiledRule]
    accepted: Sequence[Builder]
    expected: Formula | None
    traits: StatedTraits
    context: tuple[str, ...]


class KindDefinition(Definition):
    """An operand kind. It is worked out once for each shape of its fields, wherever they lie.

    Attributes:
        operations: The instructions that it has named under `operation` so far.
        groups: What it and its rules have under `all_or_none`.
    """

    def __init__(self, name: Scalar, declaration: MapNode, vocabulary: Vocabulary) -> None:
        super().__init__("operand kind", name, declaration, vocabulary.evaluator)
        self._vocabulary, self._trees = vocabulary, vocabulary.trees
        self._fields = [field.text for field in declaration.scalars("fields")]
        self._args = [arg.text for arg in declaration.scalars("args")]
        self._written = declaration.maps("rules") if "rules" in declaration else [declaration]
        self.body = self.once(self._read_body)
        self.parameters = self.once(self._read_parameters)
        self._made: dict[tuple[Any, ...], tuple[Syntax, object]] = {}
        self._placed: dict[tuple[Any, ...], tuple[Syntax, object]] = {}
        self.operations: dict[str, Span] = {}
        parts = dict.fromkeys([declaration, *self._written])
        self.groups = [each.scalar("all_or_none") for each in parts if "all_or_none" in each]
        self._tried: set[int] = set()
        self._matched: set[MapNode] = set()

    def _read_parameters(self) -> dict[str, str | None]:
        """Return its fields and then its arguments, each with the expression of its default."""
        parameters: dict[str, str | None] = {}
        for name in (*self.declaration.scalars("fields"), *self.declaration.scalars("args")):
            if name.text in parameters:
                raise error(f"the argument '{name.text}' is repeated", name.where)
            parameters[name.text] = None
        defaults = self.declaration.map("defaults")
        for text, key in defaults.keys.items():
            if text not in parameters:
                raise error(f"{self.name} has no field or argument '{text}'", key.where)
            value = self.evaluator.terms().term(defaults[text], ANYTHING).at({})
            parameters[text] = repr(plain(value))
        return parameters

    def _read_body(self) -> _KindBody:
        vocabulary, own = self._vocabulary, self.parameters()
        fields = {*self._fields, *(name for name in vocabulary.fields if name not in own)}
        scope = FormulaScope(self.evaluator, widened(vocabulary.context, own), fields, {})
        scope = scope.with_lets(self.declaration.map("let"), own)
        compiler = vocabulary.compiler(scope)

        def syntax(node: Scalar) -> Builder:
            text = f"{{{node.text[1:]}}}" if node.is_expression else node.literal
            return compiler.compile(text, node)

        def formula(text: str, node: Scalar) -> Formula:
            return compiler.formula(scope.parse(text, node), node)

        def read_rule(rule: MapNode) -> _CompiledRule:
            conditions = compiler.conditions(rule.scalars("when"))
            names = self._read_names(rule) if "names" in rule else None
            has_syntax = "syntax" in rule and not rule["syntax"].is_null
            printed = syntax(rule.scalar("syntax")) if has_syntax else None
            if not (printed or names) and rule.items("accept"):
                self._warn("'accept' does nothing where the bits are illegal", rule.keys["accept"])
            accepted = list(map(syntax, rule.scalars("accept")))
            own = None if rule is self.declaration else StatedTraits(rule, formula, self.operations)
            return _CompiledRule(rule, conditions, printed, accepted, own, names)

        rules, expected = gather_each(read_rule, self._written), None
        # Without `rules`, the declaration is itself the one rule.
        beside_rules = self.declaration.scalars("accept") if "rules" in self.declaration else ()
        accepted = list(map(syntax, beside_rules))
        if "expected" in self.declaration:
            node = self.declaration.scalar("expected")
            text = node.text[1:] if node.is_expression else repr(node.literal)
            expected = formula(text, node)
        traits = StatedTraits(self.declaration, formula, self.operations)
        for arg in self.declaration.scalars("args"):
            if arg.text not in compiler.names:
                self._warn(f"nothing reads the argument '{arg.text}' of {self.name}", arg)
        context = vocabulary.context_of(compiler.names - {*own}, compiler.kinds)
        return _KindBody(rules, accepted, expected, traits, context)

    def _read_names(self, rule: MapNode) -> dict[int, Syntax]:
        if not self._fields:
            message = f"'names' are for a kind's first field, and {self.name} has no 'fields'"
            raise error(message, rule.keys["names"].where)
        names = self.evaluator.terms().value(rule, "names", _NAMES)
        with placed_at(rule["names"].where):
            return {
                int(value): ILLEGAL
                if name is None
                else self._trees.word(check_text(str(name)), int(value))
                for value, name in names.items()
            }

    def _warn(self, message: str, node: Scalar) -> None:
        self.evaluator.warnings.add(message, node.where)

    def syntax(self, values: Sequence[Any], context: Environment) -> Syntax:
        """Return its tree for some arguments."""
        given = (*values, *map(context.__getitem__, self.body().context))
        if (key := key_of(given)) not in self._placed:
            self._placed[key] = (self._place(given), given)
        return self._placed[key][0]

    def _place(self, given: Sequence[Any]) -> Syntax:
        for name, value in zip(self._args, given[len(self._fields) :], strict=False):
            if type(value) is Unknown and value.bits[0] < FEATURES_AT:
                message = f"'{name}' is given a field, so list it under {self.name}'s 'fields'"
                raise UnplacedError(message)
        # The fields are renumbered from bit 0, so that `src0` and `src1` share the work.
        renumbered, places = _renumbered(tuple([v for v in given if type(v) is Unknown]))
        moved = [renumbered[value] if type(value) is Unknown else value for value in given]
        if (key := key_of(moved)) not in self._made:
            context = dict(zip(self.body().context, moved[len(self.parameters()) :], strict=True))
            env = context | dict(zip(self.parameters(), moved, strict=False))
            self._made[key] = (self._tree(Place(env, context)), moved)
        return self._trees.moved(self._made[key][0], places)

    def _tree(self, place: Place) -> Syntax:
        _, accepted, expected, traits, _ = self.body()
        tree = self._from_rule(0, place, ())
        tree = self._trees.spellings(tree, [tree, *(each(place, ()) for each in accepted)])
        tree = self._trees.operand(tree, modifier=self.declaration.flag("modifier"))
        tree = traits.around(self._trees, tree, place.env, ())
        if expected is None:
            return tree

        def labelled(text: object) -> Syntax:
            return self._trees.operand(tree, expected=check_text(str(text)))

        return tabulate(self._trees, [expected], place.env, (), labelled)

    def _from_rule(self, start: int, place: Place, known: Known) -> Syntax:
        """Return the tree of the rules from `start` on."""
        rules, tried = self.body().rules[start:], set[int]()
        plain = list(takewhile(lambda rule: rule.names is None, rules))
        outcomes = [(rule.conditions, partial(self._outcome, rule, place)) for rule in plain]
        if len(plain) < len(rules):
            outcomes.append(([], partial(self._from_names, start + len(plain), place)))
        tree = first_match(self._trees, outcomes, place.env, known, tried)
        self._tried.update(start + position for position in tried)
        return tree

    def _from_names(self, start: int, place: Place, known: Known) -> Syntax:
        """The same, where the rule at `start` has `names`."""
        run = list(takewhile(lambda rule: rule.names is not None, self.body().rules[start:]))
        self._matched.update(rule.node for rule in run)
        rules = [
            NamedValues(
                rule.conditions, rule.names or {}, partial(self._spelled, rule, place, known)
            )
            for rule in run
        ]
        later = self._from_rule(start + len(run), place, known)
        return named_values(self._trees, place.env[self._fields[0]], rules, later, place.env, known)

    def _outcome(self, rule: _CompiledRule, place: Place, known: Known) -> Syntax:
        self._matched.add(rule.node)
        printed = rule.printed(place, known) if rule.printed else ILLEGAL
        return self._spelled(rule, place, known, printed)

    def _spelled(
        self, rule: _CompiledRule, place: Place, known: Known, printed: Syntax, *also: Syntax
    ) -> Syntax:
        if not rule.node.flag("listed", True):
            printed = self._trees.operand(printed, traits=Traits(unlisted=True))
        parsed = [printed] if rule.node.flag("parse", True) else []
        parsed += (accepted(place, known) for accepted in rule.accepted)
        tree = self._trees.spellings(printed, [*parsed, *also])
        return rule.traits.around(self._trees, tree, place.env, known) if rule.traits else tree

    def check_use(self, mnemonics: Collection[str]) -> None:
        """Refuse an `operation` that is no instruction, and a rule that no bits lead to.

        A rule for arguments that nobody passes may stay.
        """
        mistakes, is_last_past = Mistakes(), False
        for name in (name for name in self.operations if name not in mnemonics):
            message = f"there is no instruction '{name}'{suggest(name, mnemonics, listing=0)}"
            mistakes.add(message, self.operations[name])
        for position, rule in enumerate(self._written):
            if (is_last_past or position in self._tried) and rule not in self._matched:
                mistakes.add(f"this rule of {self.name} never matches", rule.where)
            is_last_past |= not rule.items("when") and "names" not in rule
        mistakes.raise_any()

    def model(self) -> m.OperandKind:
        rules = tuple(each for rule in self._written for each in _as_written(rule, self._fields))
        fields, args, declaration = tuple(self._fields), tuple(self._args), self.declaration
        modifier = declaration.flag("modifier")
        return m.OperandKind(self.name, fields, args, modifier, rules, self.where, declaration.doc)


def _as_written(rule: MapNode, fields: Sequence[str]) -> Iterator[m.Rule]:
    """Yield a rule for people to read, or one for each of its `names`, so that diffs are short."""
    when = [" ".join(node.text[1:].split()) for node in rule.scalars("when")]
    accept = tuple(node.text for node in rule.scalars("accept"))
    body, field = rule["names" if "names" in rule else "syntax"], "".join(fields[:1])
    cases: list[tuple[list[str], Node]] = [(when, body)]
    if isinstance(body, MapNode):
        cases = [([f"{field} == {value}", *when], body[value]) for value in body.keys]
    for conditions, node in cases:
        text = node.text if isinstance(node, Scalar) and not node.is_null else None
        yield m.Rule(" and ".join(conditions), text, accept, rule.where)


@cache
def _renumbered(unknowns: tuple[Unknown, ...]) -> tuple[dict[Unknown, Unknown], Bits]:
    """Return each field with its bits counted from 0, and where those bits really are."""
    places: dict[int, int] = {}
    moved = {
        each: each._replace(bits=tuple(places.setdefault(bit, len(places)) for bit in each.bits))
        if each.bits[0] < FEATURES_AT
        else each
        for each in unknowns
    }
    return moved, tuple(places)
