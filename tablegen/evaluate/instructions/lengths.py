"""`lengths`: how long bytes are that are no instruction, by rules on their first parcel."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from tablegen import limits
from tablegen.diagnostics import gather_each
from tablegen.evaluate.instructions.choices import first_match, read_conditions
from tablegen.evaluate.instructions.formulas import Environment, Unknown
from tablegen.evaluate.instructions.kinds import Vocabulary
from tablegen.evaluate.instructions.layouts import InstructionLayouts
from tablegen.evaluate.instructions.numbers import NumberTerm
from tablegen.evaluate.instructions.placeholders import Place
from tablegen.model.instructions.syntax import Syntax
from tablegen.source.nodes import MapNode

_PARCEL = "parcel"


def read_lengths(
    section: MapNode,
    whole: Vocabulary,
    layouts: InstructionLayouts,
    bases: Mapping[str, dict[str, Any]],
) -> dict[str, Syntax]:
    """Return the tree of the rules on each base, if there are any. `bases` has their names."""
    parcel = {_PARCEL: Unknown(layouts.first_parcel())}
    names = {base: given | parcel for base, given in bases.items()}
    context = {name: name for name in next(iter(names.values()))}
    vocabulary = whole._replace(fields=frozenset([_PARCEL]), context=context, kinds={})
    rules = gather_each(
        lambda rule: (
            read_conditions(rule.scalars("when"), vocabulary.scope(())),
            NumberTerm(rule.scalar("bytes"), vocabulary),
        ),
        section.maps("lengths"),
    )
    allowed = range(layouts.parcel, limits.LAYOUT_BYTES + 1, layouts.parcel)

    def tree(env: Environment) -> Syntax:
        place = Place(env, env)
        outcomes = [(when, partial(term.tree, place, allowed, "a length")) for when, term in rules]
        return first_match(vocabulary.trees, outcomes, env)

    return {base: tree(env) for base, env in names.items()} if rules else {}
