"""Finds old lines that the assembler may now read as other bytes, or refuse as ambiguous.

Only a reading that the old side lacked can do that, and only if it is not sure to lose.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from tablegen.compare.instructions.aligning import is_mute
from tablegen.compare.instructions.conditions import items_of
from tablegen.compare.instructions.decoding import Decoding
from tablegen.compare.instructions.differences import Difference, Found
from tablegen.compare.instructions.readings import LineFinder, readings_of
from tablegen.lines.search import TooHardError
from tablegen.lines.spelling import are_tied, forms_by_name, shorter_names
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form

# To find a line takes far longer than to rule one out, and so many forms of a base make the point.
_MOST_ROBBED = 20


class _NamedForm(NamedTuple):
    """A form of the new side under one of its names.

    Attributes:
        place: Where it stands among the forms of that name.
        old_place: Where it stood, or None if it did not have the name.
    """

    name: str
    form: Form
    place: int
    old_place: int | None


def stolen(
    finder: LineFinder,
    sides: tuple[Decoding, Decoding],
    earlier: Mapping[Form, Form],
    fresh: Mapping[Form, Sequence[s.Syntax]],
) -> Iterator[Found]:
    """Yield a line for each old form that has lost one to a new reading.

    `earlier` gives the old version of a new form, and `fresh` the readings that it gained.
    """

    def shields(first: _NamedForm, victim: _NamedForm, thief: _NamedForm) -> bool:
        """Say whether `first` took, before `victim` could, each line that the other two share."""
        if first.old_place is None or first.old_place >= (victim.old_place or 0):
            return False
        if sides[0].reads_all(earlier[first.form], earlier[victim.form]):
            return True
        is_as_before = first.name == thief.name and first.form not in fresh
        return is_as_before and sides[1].reads_all(first.form, thief.form)

    robbed: set[Form] = set()
    for victim, thief in _rivals(named := _by_name(sides, earlier), fresh):
        if len(robbed) == _MOST_ROBBED:
            return
        if victim.old_place is None or victim.form in robbed:
            continue
        trees = fresh.get(thief.form, ())
        if thief.old_place is None or _has_overtaken(thief, victim):
            trees = [thief.form.syntax]
        if not trees or any(shields(each, victim, thief) for each in named[victim.name]):
            continue
        old = earlier[victim.form]
        if found := _theft(finder, sides, old, victim, thief, trees):
            robbed.add(victim.form)
            yield old.name, found


def _by_name(
    sides: tuple[Decoding, Decoding], earlier: Mapping[Form, Form]
) -> dict[str, list[_NamedForm]]:
    olds, news = (forms_by_name(side.forms) for side in sides)
    named = {}
    for name, forms in news.items():
        places: dict[Form | None, int] = {form: at for at, form in enumerate(olds.get(name, ()))}
        named[name] = [
            _NamedForm(name, f, at, places.get(earlier.get(f))) for at, f in enumerate(forms)
        ]
    return named


def _rivals(
    named: Mapping[str, Sequence[_NamedForm]], grown: Collection[Form]
) -> Iterator[tuple[_NamedForm, _NamedForm]]:
    """Yield the pairs of which the second may be new, and is not sure to lose to the first."""
    for name, forms in named.items():
        order = [each.old_place for each in forms if each.old_place is not None]
        thieves = forms
        if order == sorted(order):
            thieves = [each for each in forms if each.old_place is None or each.form in grown]
        for one, other in product(forms, thieves):
            if other.place <= one.place or are_tied(name, one.form, other.form):
                yield one, other
        for start in shorter_names(name):
            for one, other in product(named.get(start, ()), forms):
                yield from ((one, other), (other, one))


def _has_overtaken(thief: _NamedForm, victim: _NamedForm) -> bool:
    if thief.name != victim.name or thief.old_place is None or victim.old_place is None:
        return False
    return thief.place < victim.place and thief.old_place > victim.old_place


def _theft(
    finder: LineFinder,
    sides: tuple[Decoding, Decoding],
    old: Form,
    victim: _NamedForm,
    thief: _NamedForm,
    trees: Sequence[s.Syntax],
) -> Difference | None:
    """Look for a line of `old`, which became `victim`, that a tree of `thief` reads otherwise."""
    name, called = min(victim.name, thief.name), thief.form.mnemonic.strip()
    leads = victim.name.removeprefix(name), thief.name.removeprefix(name)
    may_agree = (victim.form.of or victim.form) is (thief.form.of or thief.form)
    compared = 0
    if may_agree:
        fixed = (old.bits | old.preset) ^ (thief.form.bits | thief.form.preset)
        compared = old.syntax.mask | thief.form.syntax.mask | fixed & s.CODE
    own = finder.after(leads[0], old.syntax)

    def line_of(tree: s.Syntax) -> str | None:
        if not finder.share_text(old, own, tree := finder.after(leads[1], tree)):
            return None
        one = readings_of(old, own, sides[0], compared)
        other = readings_of(thief.form, tree, sides[1], compared)
        return finder.line(old, one, other, may_agree, shortest_wins=victim == thief)

    try:
        line = next((line for line in map(line_of, trees) if line is not None), None)
    except TooHardError:
        return Difference(True, "line", None, called)
    if line is None:
        return None
    # Of the values that one spelling stands for, the parser takes the lowest: it may be the old.
    # A constraint with several cases, such as an alias inherits, can make it take another.
    if may_agree and not any(map(_has_cases, items_of(thief.form.syntax))):
        with suppress(TooHardError):
            if line_of(thief.form.syntax) is None and finder.is_clear(thief.form):
                return None
    return Difference(True, "line", f"{name}{'' if any(leads) else ' '}{line}".strip(), called)


def _has_cases(item: s.Syntax) -> bool:
    """Say whether a part without text lets bits through in more than one way."""
    ways = {*s.children_of(item)} - {s.ILLEGAL}
    is_branching = type(item) is s.Choice and len(ways) > 1
    return is_mute(item) and (is_branching or any(map(_has_cases, ways)))
