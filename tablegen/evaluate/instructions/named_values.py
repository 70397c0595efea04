"""Rules of an operand kind that give names to some values of a field of any width.

Trying such rules one after another would nest a choice for each. Here the field is looked up once,
and only then are the conditions tested of the few rules that list its value.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from tablegen.diagnostics import UnplacedError
from tablegen.evaluate.instructions.choices import Condition, Known, choice_among, first_match
from tablegen.evaluate.instructions.formulas import ABSENT, Environment, Unknown
from tablegen.expressions.values import show
from tablegen.grouping import grouped
from tablegen.model.instructions.syntax import ILLEGAL, Choice, Syntax, Trees


class NamedValues(NamedTuple):
    """One rule.

    Attributes:
        spell: Given a name and a later rule's name for its value, returns the whole tree.
    """

    conditions: Sequence[Condition]
    names: Mapping[int, Syntax]
    spell: Callable[[Syntax, Syntax], Syntax]


def named_values(
    trees: Trees,
    field: Any,
    rules: Sequence[NamedValues],
    later: Syntax,
    env: Environment,
    known: Known,
) -> Syntax:
    """Return the tree of some neighbouring rules. `later` is that of all rules after them."""
    if field is ABSENT or field is None:
        return ILLEGAL
    if not isinstance(field, Unknown | int):
        raise UnplacedError(f"'names' are for a field or a number, not {show(field)}")

    # The parser gets `later` once, for all values. Under each value it would be a test of
    # thousands of spans, on which the search for ambiguous lines takes minutes.
    unnamed = trees.spellings(later, [])

    def choice(options: Mapping[int, Syntax], otherwise: Syntax) -> Syntax:
        if isinstance(field, int):
            return options.get(field, otherwise)
        raws = {raw: to for value, to in options.items() if (raw := field.raw(value)) is not None}
        return choice_among(trees, field.bits, raws, otherwise)

    def under(rule: NamedValues, below: dict[int, Syntax]) -> dict[int, Syntax]:
        """Return the option for each of some values, given those of the rules after `rule`."""
        is_last = {*below.values()} == {unnamed}
        named = {v: rule.spell(rule.names[v], ILLEGAL if is_last else below[v]) for v in below}
        yes, no = choice(named, ILLEGAL), unnamed if is_last else choice(below, ILLEGAL)
        outcomes = [(rule.conditions, lambda _: yes), ([], lambda _: no)]
        both = first_match(trees, outcomes, env, known)
        return named if both is yes else below if both is no else dict.fromkeys(below, both)

    listing: defaultdict[int, list[int]] = defaultdict(list)
    for position, rule in enumerate(rules):
        for value in rule.names:
            if value == field or (isinstance(field, Unknown) and field.raw(value) is not None):
                listing[value].append(position)
    options: dict[int, Syntax] = {}
    for positions, values in grouped((tuple(at), value) for value, at in listing.items()).items():
        own = dict.fromkeys(values, unnamed)
        for position in reversed(positions):
            own = under(rules[position], own)
        options |= own
    printed = choice(options, unnamed)
    if printed is unnamed:
        return later
    printed = _with_a_block_checked(trees, printed, unnamed, later)
    return trees.spellings(printed, [printed, later])


def _with_a_block_checked(trees: Trees, tree: Syntax, unnamed: Syntax, later: Syntax) -> Syntax:
    """Put `later` itself in one block of values, since what is only printed is never checked.

    An aligned block needs no test of spans.
    """
    if type(tree) is not Choice or unnamed not in tree.options:
        return tree
    runs = [values for values, option in tree.ranges() if option is unnamed]
    run = max(runs, key=lambda values: values.stop - values.start)
    size = 1 << (run.stop - run.start).bit_length() - 1
    while (start := run.start + -run.start % size) + size > run.stop:
        size //= 2
    options = dict(zip(tree.starts, tree.options, strict=True)) | {start: later}
    if start + size < run.stop:
        options[start + size] = unnamed
    return trees.choice(tree.bits, sorted(options), map(options.__getitem__, sorted(options)))
