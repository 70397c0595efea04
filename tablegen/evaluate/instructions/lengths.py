"""`lengths`: how long bytes are that are no instruction, by rules on their first parcel."""

from collections.abc import Mapping
from functools import partial

from tablegen import limits
from tablegen.diagnostics import gather_each
from tablegen.evaluate.instructions.blocks import base_names
from tablegen.evaluate.instructions.choices import Known, first_match, read_conditions
from tablegen.evaluate.instructions.formulas import Unknown
from tablegen.evaluate.instructions.kinds import Vocabulary
from tablegen.evaluate.instructions.layouts import InstructionLayouts
from tablegen.evaluate.instructions.numbers import NumberTerm
from tablegen.evaluate.instructions.placeholders import Place
from tablegen.model.instructions.machines import Base
from tablegen.model.instructions.syntax import Syntax
from tablegen.source.nodes import MapNode

_PARCEL = "parcel"


def read_lengths(
    section: MapNode, whole: Vocabulary, layouts: InstructionLayouts, bases: Mapping[str, Base]
) -> dict[str, Syntax]:
    """Return the tree of the rules on each base, if there are any."""
    parcel = {_PARCEL: Unknown(layouts.first_parcel())}
    names = {name: base_names(base, bases) | parcel for name, base in bases.items()}
    vocabulary = whole._replace(fields=[_PARCEL], context=next(iter(names.values())), kinds={})
    rules = gather_each(
        lambda rule: (
            read_conditions(rule.scalars("when"), vocabulary.scope(())),
            NumberTerm(rule.scalar("bytes"), vocabulary),
        ),
        section.maps("lengths"),
    )
    allowed = range(layouts.parcel, limits.LAYOUT_BYTES + 1, layouts.parcel)

    def outcome(term: NumberTerm, base: str, known: Known) -> Syntax:
        return term.tree(Place(names[base], names[base]), allowed, "a length", known)

    return {
        base: first_match(
            vocabulary.trees,
            [(conditions, partial(outcome, term, base)) for conditions, term in rules],
            names[base],
        )
        for base in bases
        if rules
    }
