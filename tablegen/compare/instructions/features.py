"""Rewrites forms for what is known of the features, so that both sides read the same bits."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeAlias

from tablegen.compare.instructions.conditions import Conditions
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.machines import Revision
from tablegen.model.instructions.sets import InstructionSet

Rewriter: TypeAlias = Callable[[Form], Form]


class FeatureAlignment:
    """The features of two versions of a set, at the bits that the new one has them.

    Attributes:
        implied: For each side, the bit of a feature with that of each one that it implies.
        renumbered: Gives an old form with its features at those bits, and `renumbered_tree` a tree.
    """

    def __init__(self, conditions: Conditions, old: InstructionSet, new: InstructionSet) -> None:
        self._conditions, self._old, self._new = conditions, old.features, new.features
        names = {**new.features, **old.features}  # One that is gone gets a bit of its own.
        self._bits = {name: s.FEATURES_AT + bit for bit, name in enumerate(names)}
        self.implied = [
            [(self._bits[f.name], self._bits[name]) for f in side.values() for name in f.implies]
            for side in (old.features, new.features)
        ]
        self._places = {s.FEATURES_AT + at: self._bits[name] for at, name in enumerate(self._old)}
        self._moved = s.mask_of(bit for bit, to in self._places.items() if bit != to)
        self.renumbered_tree = cache(self._renumber_tree)
        self.renumbered = _rewriter(self._moved, self._renumber)

    def _renumber(self, form: Form) -> Form:
        return replace(self._needing(form, form.needs), syntax=self.renumbered_tree(form.syntax))

    def _needing(self, form: Form, needs: Mapping[str, bool]) -> Form:
        """Return a form whose mask and bits ask for just these features."""
        mask = self._mask(needs)
        bits = self._mask(name for name, wanted in needs.items() if wanted)
        return replace(form, mask=form.mask & s.CODE | mask, bits=form.bits & s.CODE | bits)

    def _renumber_tree(self, node: s.Syntax) -> s.Syntax:
        if not node.mask & self._moved:
            return node
        bits = tuple(self._places.get(bit, bit) for bit in s.bits_of(node))
        return self._conditions.rebuilt(node, bits, self.renumbered_tree)

    def _mask(self, names: Iterable[str]) -> int:
        return s.mask_of(map(self._bits.__getitem__, names))

    def settled(self, revisions: Sequence[Revision]) -> dict[str, bool]:
        """Return the new features that all of `revisions` have, or lack, whatever is asked.

        No old program can name one. It may still come or go with an old feature.
        """
        added = {name for old in self._old if old in self._new for name in self._new[old].implies}
        settled = {}
        for name in self._new.keys() - self._old.keys():
            has = {name in revision.features for revision in revisions}
            if has == {True} and self._old.keys().isdisjoint(self._new[name].implies):
                settled[name] = True
            elif has == {False} and name not in added:
                settled[name] = False
        return settled

    def as_wholes(self, revisions: Sequence[Revision]) -> Rewriter:
        """Return what makes a form need an old feature in place of a new part of it.

        To an old program the two are one, if the part comes and goes with just that feature.
        """
        wholes, kept = {}, [self._new[name] for name in self._old if name in self._new]
        for part in self._new.keys() - self._old.keys():
            owners = [each for each in kept if part in each.implies]
            if len(owners) != 1 or part not in owners[0].drops:
                continue
            if all(
                (part in each.features) == (owners[0].name in each.features) for each in revisions
            ):
                wholes[part] = owners[0].name

        def rewrite(form: Form) -> Form:
            needs = {wholes.get(name, name): wanted for name, wanted in form.needs.items()}
            if len(needs) < len(form.needs) and not all(form.needs.values()):
                return form
            return self._needing(form, needs)

        return _rewriter(self._mask(wholes), rewrite)

    def on_machine(self, has: Mapping[str, bool]) -> Rewriter:
        """Return what gives a form as some machines have it. If they do not, it is illegal."""
        mask, word = self._mask(has), self._mask(name for name in has if has[name])

        def rewrite(form: Form) -> Form:
            is_off = (form.bits ^ word) & form.mask & mask
            tree = s.ILLEGAL if is_off else self._conditions.given(form.syntax, mask, word)
            return replace(form, mask=form.mask & ~mask, bits=form.bits & ~mask, syntax=tree)

        return _rewriter(mask, rewrite)


def _rewriter(mask: int, rewrite: Rewriter) -> Rewriter:
    """Return what rewrites, once, each form that reads a bit of `mask`, and their aliases."""

    @cache
    def rewritten(form: Form) -> Form:
        if form.of and rewritten(form.of) is not form.of:
            return replace(rewrite(form), of=rewritten(form.of))
        return rewrite(form) if (form.mask | form.syntax.mask) & mask else form

    return rewritten
