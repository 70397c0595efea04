"""Turns formulas and conditions into choices on the bits that they read."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import compress, filterfalse, repeat
from typing import Any, NamedTuple

from tablegen import limits
from tablegen.diagnostics import TablegenError, UnplacedError, error
from tablegen.evaluate.instructions.formulas import (
    ABSENT,
    Environment,
    Formula,
    FormulaScope,
    Unknown,
    projected,
    unknown_bits,
)
from tablegen.expressions.values import show
from tablegen.model.instructions.syntax import ILLEGAL, Bits, Syntax, Trees
from tablegen.source.nodes import Scalar

# Conditions share one table while it has no more bits than this.
_SHARED_BITS = 10
# Two wide fields are compared this many bits at a time.
_TIED_BITS = 3
# In combinations, that of each choice that a further one lies under.
_COST_OF_A_LEVEL = 50
_LISTING = (ast.Eq, ast.NotEq, ast.In, ast.NotIn)


class Possible(NamedTuple):
    """The only values that some bits can have, given the rules that led here."""

    bits: Bits
    values: Sequence[int]


Known = tuple[Possible, ...]
Outcome = Callable[[Known], Syntax]


class Condition:
    """A formula that is true or false.

    One that compares a field with listed numbers need not try every value, so it may read a wide
    field: `field`, `not field`, `field == 0`, `field != 0`, `field in [...]` or
    `field not in [...]`.

    Attributes:
        either: If `or` joins it, the conditions of each part, which are then tried in turn.
    """

    def __init__(self, tree: ast.expr, scope: FormulaScope, node: Scalar) -> None:
        self.formula = Formula(tree, scope, node)
        self._sides: tuple[Formula, Formula] | None = None
        self._tied: list[Formula] = []
        self.either: Callable[[], list[list[Condition]]] = list
        match tree:
            case ast.BoolOp(ast.Or(), parts):
                self.either = cache(lambda: [conditions_in(each, scope, node) for each in parts])
            case ast.UnaryOp(ast.Not(), ast.Name() | ast.Subscript() as field):
                tree = ast.Compare(field, [ast.Eq()], [ast.Constant(0)])
            case ast.Name() | ast.Subscript():
                tree = ast.Compare(tree, [ast.NotEq()], [ast.Constant(0)])
        match tree:
            case ast.Compare(left, [op], [right]) if isinstance(op, _LISTING):
                listed = right if isinstance(op, ast.In | ast.NotIn) else ast.List([right])
                self._sides = Formula(left, scope, node), Formula(listed, scope, node)
                self._is_negated = isinstance(op, ast.NotEq | ast.NotIn)
                if isinstance(op, ast.Eq):
                    self._tied = [self._sides[0], Formula(right, scope, node)]

    def split(self, inputs: list[Any], env: Environment) -> list[list[Any]]:
        """Return `inputs` or, for two like fields that must be equal, each few bits of them."""
        if not self._tied or len(unknown_bits(inputs)) <= limits.TABLE_BITS:
            return [inputs]
        one, other = (side.field(env) for side in self._tied)
        if not (one and other and len(one.bits) == len(other.bits) and one[1:] == other[1:]):
            return [inputs]
        starts = range(0, len(one.bits), _TIED_BITS)
        return [[Unknown(f.bits[at : at + _TIED_BITS]) for f in (one, other)] for at in starts]

    def listed(self, env: Environment) -> tuple[Possible, bool]:
        """Return the values that it lists, and whether it holds for them or for the others."""
        field = self._sides and self._sides[0].field(env)
        if not self._sides or not field or unknown_bits(inputs := self._sides[1].inputs(env)):
            raise _too_wide(self.formula, unknown_bits(self.formula.inputs(env)))
        numbers = self._sides[1].at(inputs)
        if not isinstance(numbers, tuple | dict) or not all(isinstance(n, int) for n in numbers):
            raise error(f"expected numbers, not {show(numbers)}", self.formula.node.where)
        raws = {raw for number in numbers if (raw := field.raw(number)) is not None}
        return Possible(field.bits, sorted(raws)), not self._is_negated

    def over(self, inputs: list[Any], bits: Bits, values: Sequence[int]) -> list[Any]:
        results = self.formula.over(inputs, bits, values)
        if not set(map(type, results)) <= {bool, int}:
            wrong = next(result for result in results if not isinstance(result, int))
            raise error(f"expected true or false, not {show(wrong)}", self.formula.node.where)
        return results


def conditions_in(tree: ast.expr, scope: FormulaScope, node: Scalar) -> list[Condition]:
    """Return the conditions that `and` joins in `tree`, so that each reads only its own bits."""
    if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And):
        return [each for part in tree.values for each in conditions_in(part, scope, node)]
    return [Condition(tree, scope, node)]


def read_conditions(nodes: Iterable[Scalar], scope: FormulaScope) -> list[Condition]:
    """Return the conditions that are written in `nodes`."""
    conditions = []
    for node in nodes:
        if not node.is_expression and node.truth is None:
            raise error("a condition is an expression, so it starts with '='", node.where)
        text = node.text[1:] if node.is_expression else str(node.truth)
        conditions += conditions_in(scope.parse(text, node), scope, node)
    return conditions


def _too_wide(formula: Formula, bits: Bits) -> TablegenError:
    return error(
        f"this reads {len(bits)} bits, and at most {limits.TABLE_BITS} can be tried",
        formula.node.where,
        "take a slice such as field[7:0], print the field as a * field + b,"
        " or test it with == or in",
    )


def possible_values(bits: Bits, known: Known) -> Sequence[int] | None:
    """Return the values that `bits` can have, or None if they are too many to try."""
    values: Sequence[int] | None = None
    if len(bits) <= limits.TABLE_BITS:
        values = range(1 << len(bits))
    for other in known:
        shared = tuple(bit for bit in bits if bit in other.bits)
        if values is None and shared == bits:
            values = sorted(set(projected(bits, other.bits, other.values)))
        elif values is not None and shared:
            allowed = set(projected(shared, other.bits, other.values))
            parts = projected(shared, bits, values)
            values = list(compress(values, map(allowed.__contains__, parts)))
    return values


def choice_among(trees: Trees, bits: Bits, options: dict[int, Syntax], otherwise: Syntax) -> Syntax:
    if len(bits) <= limits.TABLE_BITS:
        return trees.table(bits, list(map(options.get, range(1 << len(bits)), repeat(otherwise))))
    starts = sorted({0, *options, *(value + 1 for value in options)} - {1 << len(bits)})
    return trees.choice(bits, starts, (options.get(start, otherwise) for start in starts))


def _within(trees: Trees, bits: Bits, options: dict[int, Syntax]) -> Syntax:
    """Return the choice for bits that can only have the values in `options`."""
    distinct = set(options.values())
    return distinct.pop() if len(distinct) == 1 else choice_among(trees, bits, options, ILLEGAL)


def tabulate(
    trees: Trees,
    formulas: Sequence[Formula],
    env: Environment,
    known: Known,
    make: Callable[..., Syntax],
) -> Syntax:
    """Return the choice of what `make` gives for the results of `formulas`."""
    return tabulate_at(trees, formulas, [each.inputs(env) for each in formulas], known, make)


def tabulate_at(
    trees: Trees,
    formulas: Sequence[Formula],
    inputs: Sequence[list[Any]],
    known: Known,
    make: Callable[..., Syntax],
) -> Syntax:
    """The same, given the inputs of each formula."""
    every = [value for each in inputs for value in each]
    if any(value is ABSENT for value in every):
        return ILLEGAL
    bits = unknown_bits(every)
    values = possible_values(bits, known) if bits else [0]
    if values is None:
        raise _too_wide(formulas[0], bits)
    columns = [f.over(each, bits, values) for f, each in zip(formulas, inputs, strict=True)]
    try:
        options = list(map(make, *columns)) if columns else [make()]
    except UnplacedError as mistake:
        raise mistake.at(formulas[0].node.where if formulas else None) from None
    return _within(trees, bits, dict(zip(values, options, strict=True))) if bits else options[0]


class _FieldTest(NamedTuple):
    condition: Condition
    inputs: list[Any]
    bits: Bits


class _PendingRule(NamedTuple):
    tests: Sequence[_FieldTest]
    outcome: Outcome


def first_match(
    trees: Trees,
    rules: Iterable[tuple[Sequence[Condition], Outcome]],
    env: Environment,
    known: Known = (),
    tried: set[int] | None = None,
) -> Syntax:
    """Return the choice of the first rule whose conditions hold. Matching none is illegal.

    `tried` gets the position of each rule that only the bits could refute.
    """
    open_rules = []
    for position, (conditions, outcome) in enumerate(rules):
        if (tests := _open_tests(conditions, env)) is not None:
            open_rules.append(_PendingRule(tests, outcome))
            if tried is not None:
                tried.add(position)
            if not tests:
                break
    return _decide(trees, open_rules, env, known)


def _open_tests(conditions: Sequence[Condition], env: Environment) -> list[_FieldTest] | None:
    """Return the tests that bits must pass, or None if a condition fails whatever they are."""
    tests: list[_FieldTest] = []
    for condition in conditions:
        inputs = condition.formula.inputs(env)
        if any(value is ABSENT for value in inputs):
            return None
        if any(type(value) is Unknown for value in inputs):
            parts = condition.split(inputs, env)
            tests += (_FieldTest(condition, part, unknown_bits(part)) for part in parts)
        elif not condition.over(inputs, (), [0])[0]:
            return None
    return tests


def _decide(trees: Trees, rules: Sequence[_PendingRule], env: Environment, known: Known) -> Syntax:
    if not rules:
        return ILLEGAL
    if not rules[0].tests:
        return rules[0].outcome(known)
    if len(rules[0].tests[0].bits) > limits.TABLE_BITS:
        return _decide_by_list(trees, rules, env, known)
    bits = _shared_bits(rules)
    rules[0].tests[0].condition.formula.spend(len(known) * (_COST_OF_A_LEVEL + (1 << len(bits))))
    options: dict[int, Syntax] = {}
    for (rule, test), values in _advance(rules, bits, possible_values(bits, known) or ()).items():
        left = [r._replace(tests=r.tests[test:]) for r in rules[rule : rule + 1]]
        option = _decide(trees, [*left, *rules[rule + 1 :]], env, (*known, Possible(bits, values)))
        options |= dict.fromkeys(values, option)
    return _within(trees, bits, options)


def _shared_bits(rules: Sequence[_PendingRule]) -> Bits:
    """Return the bits of the first test, and of as many of the next as one table should hold."""
    bits = set(rules[0].tests[0].bits)
    for test in (test for rule in rules for test in rule.tests):
        if len(bits.union(test.bits)) > max(len(bits), _SHARED_BITS):
            break
        bits.update(test.bits)
    return tuple(sorted(bits))


def _advance(
    rules: Sequence[_PendingRule], bits: Bits, values: Sequence[int]
) -> dict[tuple[int, int], list[int]]:
    """Sort `values` by the rule, and the test within it, up to which `bits` decide."""
    reached: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for number, rule in enumerate(rules):
        passing, position = values, 0
        for test in rule.tests:
            if not passing or not set(test.bits) <= set(bits):
                break
            results = test.condition.over(test.inputs, bits, passing)
            passing = list(compress(passing, results))
            position += 1
        if passing:
            reached[number, position] += passing
            values = list(filterfalse(set(passing).__contains__, values))
    if values:
        reached[len(rules), 0] += values
    return reached


def _decide_by_list(
    trees: Trees, rules: Sequence[_PendingRule], env: Environment, known: Known
) -> Syntax:
    first, *later = rules[0].tests
    if parts := first.condition.either():
        first.condition.formula.spend(len(rules) * _COST_OF_A_LEVEL)
        ways = (tests for each in parts if (tests := _open_tests(each, env)) is not None)
        split = [rules[0]._replace(tests=[*tests, *later]) for tests in ways]
        return _decide(trees, [*split, *rules[1:]], env, known)
    listed, holds = first.condition.listed(env)
    passed = [rules[0]._replace(tests=later), *rules[1:]]
    inside, outside = (passed, rules[1:]) if holds else (rules[1:], passed)
    otherwise = _decide(trees, outside, env, known)
    if not listed.values:
        return otherwise
    option = _decide(trees, inside, env, (*known, listed))
    return choice_among(trees, listed.bits, dict.fromkeys(listed.values, option), otherwise)
