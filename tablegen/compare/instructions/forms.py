"""Compares the forms of two versions of an instruction set, as its generated module shows them."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from tablegen.compare.instructions.conditions import Conditions
from tablegen.compare.instructions.decoding import Decoding, taken_over
from tablegen.compare.instructions.differences import Difference, Found
from tablegen.compare.instructions.features import FeatureAlignment
from tablegen.compare.instructions.form_bytes import BytesComparer, pattern_of
from tablegen.compare.instructions.readings import LineFinder
from tablegen.compare.instructions.stolen import stolen
from tablegen.compare.instructions.syntax import described
from tablegen.compare.matching import pair_up
from tablegen.grouping import grouped
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import EFFECTS, UNSTATED, Form
from tablegen.model.instructions.machines import Revision
from tablegen.model.instructions.sets import InstructionSet
from tablegen.text import spell

# The old and the new version of some revisions.
RevisionPairs: TypeAlias = Sequence[tuple[Revision, Revision]]


class Paired(NamedTuple):
    """The forms of each side, and those that are the same one on both, in the new side's order."""

    old: Sequence[Form]
    new: Sequence[Form]
    pairs: list[tuple[Form, Form]]


def pair_forms(old: Sequence[Form], new: Sequence[Form], keys: Sequence[str]) -> Paired:
    """Pair forms that share the first of the attributes `keys`, then those that share the next."""
    traits = [[_traits(form) for form in side] for side in (old, new)]
    partners: dict[int, int] = {}
    for key in keys:
        olds = _unpaired(old, set(partners.values()), key)
        for identity, news in _unpaired(new, partners, key).items():
            if identity in olds:
                partners |= {j: i for i, j in pair_up(traits[0], traits[1], olds[identity], news)}
    return Paired(old, new, [(old[partners[j]], new[j]) for j in sorted(partners)])


def _unpaired(forms: Sequence[Form], paired: Container[int], key: str) -> dict[object, list[int]]:
    # An alias has the identity of what it spells, and only its name is its own.
    identities = ((not form.of, form.name if form.of else getattr(form, key)) for form in forms)
    return grouped((identity, at) for at, identity in enumerate(identities) if at not in paired)


def _traits(form: Form) -> tuple[int | str | tuple[str, ...] | None, ...]:
    of = form.of.identity if form.of else None
    bits = form.mask & s.CODE, form.bits & s.CODE
    needs = tuple(map(str, sorted(form.needs.items())))
    return form.suffix, form.layout.name, form.size, *bits, needs, form.operands, of


class FormComparer:
    """Compares forms of the sets `old` and `new`."""

    def __init__(self, old: InstructionSet, new: InstructionSet) -> None:
        self._old, self._new, self._conditions = old, new, Conditions()
        self._old_revisions = old.revisions_finder()
        self._features = FeatureAlignment(self._conditions, old, new)
        self._bytes, self._lines = BytesComparer(self._conditions), LineFinder(self._conditions)

    def compare(self, paired: Paired, revisions: RevisionPairs) -> Iterator[Found]:
        """Yield what differs among the forms of one base. `revisions` are those that have it."""
        for before, after in paired.pairs:
            found = *_labels(before, after), *self._needs(before, after, revisions)
            yield from ((before.name, each) for each in found)
        features = self._features
        now = [after for _, after in revisions]
        as_wholes, on_machine = features.as_wholes(now), features.on_machine(features.settled(now))

        def settled(form: Form) -> Form:
            return on_machine(as_wholes(form))

        earlier = {settled(after): features.renumbered(before) for before, after in paired.pairs}
        old = Decoding(self._conditions, map(features.renumbered, paired.old), features.implied[0])
        new = Decoding(self._conditions, map(settled, paired.new), features.implied[1])
        yield from self._behaviour(earlier, (old, new))
        yield from _presence(paired)
        yield from _reordered(paired)

    def switched(self, forms: Sequence[Form], old: Revision, new: Revision) -> Iterator[Found]:
        """Yield what the features that a revision gained or lost do to the old forms."""
        if not (changed := ({*old.features} ^ {*new.features}) & self._old.features.keys()):
            return
        features, forms = self._features, list(map(self._features.renumbered, forms))
        machines = ({name: name in side.features for name in changed} for side in (old, new))
        was, now = (list(map(features.on_machine(has), forms)) for has in machines)
        earlier = {b: a for a, b in zip(was, now, strict=True) if a.syntax is not s.ILLEGAL}
        for form in (form for form in earlier if form.syntax is s.ILLEGAL):
            yield form.name, Difference(True, "form", _called(form), None)
        before, after = (Decoding(self._conditions, f, features.implied[0]) for f in (was, now))
        yield from self._behaviour(earlier, (before, after))

    def _behaviour(
        self, earlier: dict[Form, Form], sides: tuple[Decoding, Decoding]
    ) -> Iterator[Found]:
        """Yield what happens to old bytes and lines. `earlier` has the old version of a form."""
        fresh = {form: [form.syntax] for form in sides[1].forms if form not in earlier}
        for after, before in earlier.items():
            differences, gained = self._bytes.compare(before, after, sides)
            yield from ((before.name, each) for each in differences)
            # One that breaks has said enough, and what it gained is known only roughly.
            if gained and not any(each.breaks for each in differences):
                fresh[after] = gained
        yield from taken_over(self._conditions, *sides, earlier, fresh)
        yield from stolen(self._lines, sides, earlier, fresh)

    def _needs(self, old: Form, new: Form, revisions: RevisionPairs) -> Iterator[Difference]:
        if old.needs == new.needs:
            return
        more = dict(new.needs.items() - _with_implied(old, self._new))
        # If no revision came with it, a caller may have added its feature to any.
        had = self._old_revisions(old)
        users = [b for a, b in revisions if a.name in had] or [b for _, b in revisions]
        is_lost = any((f in b.features) != wanted for f, wanted in more.items() for b in users)
        asked = _with_implied(new, self._new) - _with_implied(old, self._old)
        breaks = is_lost or any(name in self._old.features for name, _ in asked)
        was, now = old.all_needs(self._old.features), new.all_needs(self._new.features)
        yield Difference(breaks, "needs", spell(was), spell(now))


def _with_implied(form: Form, side: InstructionSet) -> set[tuple[str, bool]]:
    """Return the needs of a form, with all that follows from them."""
    needs = {*form.needs.items()}
    for feature in side.features.values():
        if form.needs.get(feature.name):
            needs |= {(name, True) for name in feature.implies}
        elif any(form.needs.get(name) is False for name in feature.implies):
            needs.add((feature.name, False))
    return needs


def _called(form: Form) -> str:
    return f"{form.suffix.strip()} {form.layout.name}".strip()


def _labels(old: Form, new: Form) -> Iterator[Difference]:
    """Yield what differs in what a form is called, and in what it is said to do."""
    for aspect, name in (("mnemonic", "name"), ("suffix",) * 2, ("slot",) * 2):
        if (before := getattr(old, name)) != (after := getattr(new, name)):
            yield Difference(True, aspect, spell(before), spell(after))
    was, now = ("always" if form.always else spell(form.printed) for form in (old, new))
    if was != now:
        yield Difference(True, "printed", was, now)
    if old.other_names != new.other_names:
        is_lost = not {*old.other_names} <= {new.name, *new.other_names}
        yield Difference(is_lost, "other_names", spell(old.other_names), spell(new.other_names))
    if (were := old.other_suffixes) != (are := new.other_suffixes):
        yield Difference(not {*were} <= {*are}, "other_suffixes", spell(were), spell(are))
    if old.of and new.of:
        return
    # By default these repeat another attribute, which has told.
    implied = {"format": new.layout.name, "identity": new.name}
    for aspect in ("family", "format", "operands", "identity"):
        if (after := getattr(new, aspect)) not in (getattr(old, aspect), implied.get(aspect)):
            yield Difference(False, aspect, spell(getattr(old, aspect)), spell(after))
    had, has = (tuple(e for e in form.sure_effects if e in EFFECTS) for form in (old, new))
    if had != has:
        yield Difference(not {*had} <= {*has, UNSTATED}, "effects", spell(had), spell(has))
    if (went_on := old.may_fall_through()) != new.may_fall_through():
        # An analysis that followed an edge too many was only less exact.
        yield Difference(not went_on, "falls_through", spell(went_on), spell(not went_on))
    for aspect in ("reads", "writes"):
        if (before := getattr(old, aspect)) != (after := getattr(new, aspect)):
            yield _implicit(aspect, before, after)


def _implicit(aspect: str, old: Sequence[s.Register], new: Sequence[s.Register]) -> Difference:
    # A file's name stands for all its registers, of which there may now be more.
    is_kept = all(any(b._replace(size=a.size) == a and b.size >= a.size for b in new) for a in old)
    names = [spell(tuple(register.name for register in side)) for side in (old, new)]
    if names[0] == names[1]:
        names = [spell(tuple(map(described, side))) for side in (old, new)]
    return Difference(not is_kept, aspect, *names)


def _presence(paired: Paired) -> Iterator[Found]:
    """Yield each form that came or went or, if all of one name did, that instruction or alias."""
    kept = {(not form.of, form.name) for pair in paired.pairs for form in pair}
    for is_gone, forms, side in ((True, paired.old, 0), (False, paired.new, 1)):
        partnered = {pair[side] for pair in paired.pairs}
        for form in (form for form in forms if form not in partnered):
            is_whole = (not form.of, form.name) not in kept
            what = ("alias" if form.of else "instruction") if is_whole else "form"
            text = what if is_whole else _called(form)
            yield form.name, Difference(is_gone, what, *((text, None) if is_gone else (None, text)))


def _reordered(paired: Paired) -> Iterator[Found]:
    """Yield changes in which of an instruction's forms of one length is tried first."""
    place = {form: position for position, form in enumerate(paired.old)}
    rivals = grouped(((new.name, new.size), old) for old, new in paired.pairs if not new.of)
    for forms in rivals.values():
        for first, second in pairwise(forms):
            if place[first] > place[second]:
                called = [f"{form.name} {_called(form)}" for form in (second, first)]
                if called[0] == called[1]:
                    called = [f"{called[0]} {pattern_of(form)}" for form in (second, first)]
                yield first.name, Difference(True, "first form", *called)
                break
