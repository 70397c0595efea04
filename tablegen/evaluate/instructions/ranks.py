"""Checks that bytes are one instruction only, unless one is declared a special case of another."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress

from tablegen.diagnostics import Mistakes, error
from tablegen.evaluate.evaluator import Evaluator
from tablegen.evaluate.instructions.blocks import Point, Row
from tablegen.evaluate.instructions.forms import Declared
from tablegen.evaluate.instructions.giving_way import Precedence
from tablegen.evaluate.instructions.overlaps import OverlapSearch, clash_message, covers, ranks_of
from tablegen.grouping import grouped
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.syntax import CODE, Series, Trees

_ADVICE = "if that is meant, give the narrower a 'special_case_of'; else part them with 'require'"
# A form's own `special_case_of` beats what follows from those of other forms.
_INDIRECT_CLAIM, _OWN_CLAIM = 1, 2


def ranked(
    declared: Sequence[Declared], precedence: Precedence, evaluator: Evaluator, is_whole: bool
) -> list[Declared]:
    """Return the forms with each special case ranked above the forms that it lies in.

    `is_whole` says that no base is left out, so what has no use here has none at all.
    """
    by_base = grouped((each.form.base, each.form) for each in declared if not each.form.slot)
    points = {each.form: each.point for each in declared}
    generals, search = _generals(declared, is_whole), OverlapSearch(evaluator.budget)
    inside, overlapping, given_way = defaultdict[Form, list[Form]](list), set[Row](), set()
    replacing, shadowed = defaultdict[Form, list[Form]](list), dict[Form, Form]()
    for one, other in (pair for forms in by_base.values() for pair in search.pairs(forms)):
        if points[one] is points[other]:
            continue
        claims = [_claim(a, points[a], b, generals) for a, b in ((one, other), (other, one))]
        claimants = list(compress((one, other), claims))
        special = _special_case(one, other, claims)
        if (
            not special
            and min(claims)
            and all(precedence.is_replaceable(points[f]) for f in (one, other))
        ):
            special = one  # A tool names mnemonics, and so more forms than it means.
        if special is other:
            one, other = other, one
        overlapping.update(points[form].row for form in claimants)
        weak = [form for form in (one, other) if points[form].is_weak]
        bundled, users = sorted((one, other), key=lambda f: precedence.is_users(points[f]))
        is_between = precedence.is_users(points[bundled]) != precedence.is_users(points[users])
        own, old = (one, other) if precedence.replaces(points[one], points[other]) else (other, one)
        if precedence.replaces(points[own], points[old]) and own not in weak:
            inside[own].append(old)
            replacing[old] += [_within(own, old)] if own.size <= old.size else []
        elif special:
            inside[one].append(other)
            if _takes_all(one, other):
                shadowed[other] = one
        elif is_between and precedence.gives_way(bundled, users):
            inside[users].append(bundled)
            if one.mnemonic != other.mnemonic and precedence.share_a_revision(one, other):
                note = f"yours wins; to say so, name {bundled.mnemonic} under 'special_case_of'"
                evaluator.warnings.add(
                    clash_message(bundled, users, one.base), points[users].where, note
                )
        elif not precedence.can_meet(one, other):
            continue
        elif len(weak) == 1:
            given_way.add(weak[0])
            if one.mnemonic != other.mnemonic:
                message = clash_message(one, other, one.base)
                evaluator.warnings.add(message, weak[0].where, *points[weak[0]].left_out)
        elif min(claims) == _OWN_CLAIM and one.mnemonic != other.mnemonic:
            message = f"{one.mnemonic} and {other.mnemonic} are special cases of each other"
            note = "neither fixes more bits than the other"
            search.mistakes.add(message, points[one].place("special_case_of"), note)
        else:
            search.clash(one, other, one.base, _ADVICE)
    # A suffix makes a form for each value, and a special case may take some of those.
    reached = {id(point) for form, point in points.items() if form not in shadowed}
    for form, winner in shadowed.items():
        if id(points[form]) not in reached:
            message = f"{form.mnemonic} can never be reached: {winner.mnemonic} takes all its bytes"
            note = f"{winner.mnemonic} is defined at {winner.where}"
            search.mistakes.add(message, form.where, note)
    search.mistakes.raise_any()
    for form, point in points.items():
        named = {(name, form.base) for name in point.names("special_case_of")} - precedence.shared
        # A tool knows only that the fixed bits overlap, and the user may replace the other.
        if (
            is_whole
            and named
            and point.row not in overlapping
            and not precedence.is_replaceable(point)
        ):
            message = f"{form.mnemonic} shares no bytes with what it is a special case of"
            raise error(message, point.place("special_case_of"))
    raised = {form: replace(form, rank=rank) for form, rank in ranks_of(inside).items()}
    kept = (each for each in declared if each.form not in given_way)
    replaced = {form for form, winners in replacing.items() if covers(winners, form)}
    replaced |= shadowed.keys()
    return [
        each._replace(form=raised.get(each.form, each.form), is_replaced=each.form in replaced)
        for each in kept
    ]


def _generals(declared: Sequence[Declared], is_whole: bool) -> dict[str, set[str]]:
    """Return, by mnemonic, the names of all that it is a special case of, however indirectly."""
    known = {name for each in declared for name in (each.form.name, each.form.mnemonic)}
    generals: defaultdict[str, set[str]] = defaultdict(set)
    for form, point, *_ in declared:
        for name in point.names("special_case_of"):
            if is_whole:
                point.check_instruction("special_case_of", name, known)
            generals[form.mnemonic].add(name)
    for names in generals.values():
        while more := {name for each in names for name in generals.get(each, ())} - names:
            names |= more
    return dict(generals)


def _claim(form: Form, point: Point, other: Form, generals: Mapping[str, set[str]]) -> int:
    """Return how strongly `form` is declared a special case of `other`."""
    names = {other.name, other.mnemonic}
    if not names.isdisjoint(point.names("special_case_of")):
        return _OWN_CLAIM
    return 0 if names.isdisjoint(generals.get(form.mnemonic, ())) else _INDIRECT_CLAIM


def _special_case(one: Form, other: Form, claims: Sequence[int]) -> Form | None:
    """Return the form that wins by the claim of each on the other, if that settles it."""
    if not any(claims):
        return None
    is_one_instruction = one.mnemonic == other.mnemonic
    if claims[0] != claims[1]:
        winner, loser = (one, other) if claims[0] > claims[1] else (other, one)
        # Of two forms of one instruction, the narrower is meant, whichever says so.
        is_wider = _takes_all(winner, loser) and not _takes_all(loser, winner)
        return loser if is_one_instruction and is_wider else winner
    first, second = (((f.mask & CODE).bit_count(), f.mask.bit_count()) for f in (one, other))
    if first != second:
        return one if first > second else other
    if _takes_all(one, other) != _takes_all(other, one):
        return other if _takes_all(one, other) else one
    return other if is_one_instruction and one.mask == other.mask else None


def _within(winner: Form, loser: Form) -> Form:
    """Return a form that overlaps `loser`, less the constraints that the bits of `loser` meet."""
    parts = winner.syntax.items if type(winner.syntax) is Series else (winner.syntax,)
    return replace(winner, syntax=Trees().series(p for p in parts if p.mask & ~loser.mask))


def _takes_all(winner: Form, loser: Form) -> bool:
    return winner.size <= loser.size and winner.agrees_with(loser) and covers([winner], loser)


def check_twins(declared: Sequence[Declared]) -> None:
    """Refuse a form that prints just as an earlier one does, and that has other bytes."""
    first: dict[tuple[object, ...], Form] = {}
    mistakes = Mistakes()
    for form in (each.form for each in declared if each.form.printed or not each.form.of):
        names = (form.mnemonic.lower(), *form.other_names)
        key = (form.base, names, form.syntax, form.size, *form.needs.items())
        twin = first.setdefault(key, form)
        if not twin.agrees_with(form) and not form.slot and form.is_parsed:
            message = f"this {form.mnemonic} can never be assembled: another has the same text"
            hint = "if that is meant, give it 'parse: false'"
            mistakes.add(message, form.where, f"the other is at {twin.where}", hint)
    mistakes.raise_any()


def check_printed_aliases(declared: Sequence[Declared], precedence: Precedence) -> None:
    """Refuse an alias that is to be printed, and that an earlier one always comes before."""
    earlier: defaultdict[Form | None, list[tuple[Form, Point]]] = defaultdict(list)
    mistakes = Mistakes()
    for alias, point, *_ in (each for each in declared if each.form.printed):
        for other, its_point in earlier[alias.of]:
            if _takes_all(other, alias) and not precedence.replaces(its_point, point):
                message = f"{alias.mnemonic} is never printed: {other.mnemonic} takes all its bytes"
                advice = f"put it before {other.mnemonic}, at {other.where}"
                mistakes.add(message, alias.where, advice)
        earlier[alias.of].append((alias, point))
    mistakes.raise_any()
