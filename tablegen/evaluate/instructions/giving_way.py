"""Lets a bundled set's later extensions give way to the instructions of a file that includes it.

A stored file may describe an extension that has since been bundled, or use its bytes for something
else, and must keep its meaning. Only what the set's `firm` features give never gives way.

The instructions of a `replaceable` file give way too, but by their bytes alone and never by name.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from tablegen.evaluate.instructions.blocks import BASE, Point
from tablegen.evaluate.instructions.forms import Declared
from tablegen.evaluate.instructions.machines import firm_features
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.machines import Feature, FeatureRules, Need, Revision
from tablegen.model.instructions.sets import revisions_finder
from tablegen.source.nodes import MapNode
from tablegen.source.sources import is_bundled


def is_users(point: Point) -> bool:
    """Say whether a user wrote an instruction, or a record from which it is made."""
    records = point.record.ancestry() if point.record else []
    places = [point.row.node.where, point.where, *(record.where for record in records)]
    return not all(map(is_bundled, places))


class Precedence:
    """Says who wins where a user's instruction meets a bundled or a replaceable one.

    Attributes:
        shared: The names, each with a base, that both declare and that are not firm.
    """

    def __init__(
        self,
        section: MapNode,
        features: Mapping[str, Feature],
        rules: FeatureRules,
        revisions: Iterable[Revision],
        parts: Iterable[MapNode],
    ) -> None:
        self._replaceable = {part.file.path for part in parts if part.flag("replaceable")}
        self._features, self._rules, self._firm = features, rules, firm_features(section, features)
        self._revisions_with = revisions_finder(features, revisions)
        declared = section.declarations("features")
        self._own_features = {name.text for name, body in declared if not is_bundled(body)}
        self._with_firm, self.is_users = rules.added(self._firm), cache(is_users)
        self.shared: set[tuple[str, str]] = set()

    def kept(
        self, instructions: Sequence[Point], aliases: Sequence[Point]
    ) -> tuple[Sequence[Point], Sequence[Point]]:
        """Return both without the bundled ones that a user's of the same name replace."""
        if self._replaceable:  # The printer takes the first alias that fits.
            aliases = sorted(aliases, key=self.is_replaceable)
        if self._with_firm >= self._features.keys():
            return instructions, aliases
        theirs = list(filter(self.is_users, instructions))
        spelled = set(map(_key, [*theirs, *filter(self.is_users, aliases)]))
        meeting = [p for p in instructions if _key(p) in spelled and not self.is_users(p)]
        firm = {_key(point) for point in meeting if self._is_firm(point)}
        self.shared |= {*map(_key, meeting)} & {*map(_key, theirs)} - firm
        # One that needs a feature of the user's own leaves the bundled one to other machines.
        replaced = {_key(p) for p in theirs if not self._needs_own_feature(p)} & self.shared

        def is_replaced(alias: Point) -> bool:
            if any((name, alias.env[BASE]) in replaced for name in alias.names("of")):
                return True
            return _key(alias) in spelled and not self._is_firm(alias)

        return (
            [p for p in instructions if _key(p) not in replaced or self.is_users(p)],
            [p for p in aliases if self.is_users(p) or not (spelled and is_replaced(p))],
        )

    def is_replaceable(self, point: Point) -> bool:
        return point.row.node.file.path in self._replaceable

    def replaces(self, one: Point, other: Point) -> bool:
        """Say whether `one` is the user's, and `other` is from a replaceable file."""
        return self.is_replaceable(other) and not self.is_replaceable(one) and self.is_users(one)

    def _is_firm(self, point: Point) -> bool:
        return _meets(self._with_firm, _needs_of(point))

    def _needs_own_feature(self, point: Point) -> bool:
        return not self._own_features.isdisjoint(point.names("needs"))

    def spells(self, alias: Point, declared: Declared) -> bool:
        """Of two instructions that share a name, an alias spells the one of its own side."""
        instruction = declared.point
        if self.replaces(instruction, alias):
            return False
        if declared.is_replaced and self.replaces(alias, instruction):
            return False
        is_shared = _key(instruction) in self.shared
        return not is_shared or self.is_users(alias) == self.is_users(instruction)

    def can_meet(self, one: Form, other: Form) -> bool:
        """Say whether some machine has both forms."""
        needs = (need for form in (one, other) for need in form.each_need(self._features))
        return self._rules.can_meet(one.base, needs)

    def share_a_revision(self, one: Form, other: Form) -> bool:
        """Say whether some revision comes with both forms."""
        return not {*self._revisions_with(one)}.isdisjoint(self._revisions_with(other))

    def gives_way(self, bundled: Form, to: Form) -> bool:
        """Say whether firm features alone never bring a form to a machine that has a user's."""
        lacked = {name for name, wanted in to.needs.items() if not wanted}
        allowed = (name for name in self._firm if lacked.isdisjoint(self._rules.added([name])))
        return not _meets(self._rules.added(allowed), bundled.each_need(self._features))


def _key(point: Point) -> tuple[str, str]:
    return point.env["name"], point.env[BASE]


def _needs_of(point: Point) -> list[Need]:
    choices = (map(str.strip, need.split("|")) for need in point.names("needs"))
    return [[(name.lstrip("+-"), name[:1] != "-") for name in names] for names in choices]


def _meets(has: set[str], needs: Iterable[Need]) -> bool:
    """Any feature may be dropped, so a need to lack one is always met."""
    return all(any(name in has or not wanted for name, wanted in each) for each in needs)
