"""Checks that bytes are one instruction only, unless one is declared a special case of another."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import combinations
from operator import and_

from tablegen.diagnostics import MOST_SHOWN, Mistakes, error, suggest
from tablegen.evaluate.instructions.forms import Declared
from tablegen.evaluate.instructions.losses import common_word, excludes
from tablegen.expressions.budget import Budget
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.sets import Form
from tablegen.model.layouts import agree

# In combinations, that of comparing the syntax of two forms.
_COST_OF_A_PAIR = 20


def ranked(declared: Sequence[Declared], budget: Budget, is_whole: bool) -> list[Declared]:
    """Return the forms with each special case ranked above the forms that it lies in.

    `is_whole` says that no base is left out, so what has no use here has none at all.
    """
    by_base: defaultdict[str, list[Declared]] = defaultdict(list)
    for each in declared:
        if not each.form.slot:
            by_base[each.form.base].append(each)
    generals = _generals(declared, is_whole)
    mistakes, ranks, overlapping = Mistakes(), dict[Form, int](), set()
    disjoint = cache(excludes)
    for forms in by_base.values():
        inside: defaultdict[Form, list[Form]] = defaultdict(list)
        for first, second in _candidates(forms, 0, budget):
            one, other = first.form, second.form
            read, word = one.syntax.mask | other.syntax.mask, one.bits | other.bits
            mask = (one.mask | other.mask) & read
            if first.point is second.point or disjoint(one.syntax, other.syntax, mask, word & mask):
                continue
            if _is_inside(other, one, generals):
                one, other, first = other, one, second
            if not _is_inside(one, other, generals):
                _clash(one, other, mistakes)
                continue
            inside[one].append(other)
            overlapping.add(first.point.row)
            if _covers(one, other):
                message = (
                    f"{other.mnemonic} can never be reached: {one.mnemonic} takes all its bytes"
                )
                mistakes.add(message, other.where, f"{one.mnemonic} is defined at {one.where}")
        for form in list(inside):
            _rank(form, inside, ranks, ())
    for form, point, *_ in declared if is_whole else ():
        if point.names("special_case_of") and point.row not in overlapping and not mistakes:
            message = f"{form.mnemonic} shares no bytes with what it is a special case of"
            mistakes.add(message, point.place("special_case_of"))
    mistakes.raise_any()
    return [
        d._replace(form=replace(d.form, rank=ranks[d.form])) if d.form in ranks else d
        for d in declared
    ]


def _generals(declared: Sequence[Declared], is_whole: bool) -> dict[str, set[str]]:
    """Return, by mnemonic, the names of all that it is a special case of, however indirectly."""
    known = {name for each in declared for name in (each.form.name, each.form.mnemonic)}
    generals: defaultdict[str, set[str]] = defaultdict(set)
    for form, point, *_ in declared:
        for name in point.names("special_case_of"):
            if name not in known and is_whole:
                message = f"there is no instruction '{name}'{suggest(name, known, listing=0)}"
                raise error(message, point.place("special_case_of"))
            generals[form.mnemonic].add(name)
    for names in generals.values():
        while more := {name for each in names for name in generals.get(each, ())} - names:
            names |= more
    for form, point, *_ in declared:
        for name in generals.get(form.mnemonic, set()) - {form.name, form.mnemonic}:
            if form.mnemonic in generals.get(name, ()):
                message = f"{form.mnemonic} and {name} are special cases of each other"
                raise error(message, point.place("special_case_of"))
    return dict(generals)


def _is_inside(special: Form, general: Form, generals: Mapping[str, set[str]]) -> bool:
    if special.mnemonic == general.mnemonic and special.mask & general.mask != general.mask:
        return False  # Of two forms of one instruction, the narrower is meant.
    return not generals.get(special.mnemonic, set()).isdisjoint((general.name, general.mnemonic))


def _rank(
    form: Form,
    inside: Mapping[Form, Sequence[Form]],
    ranks: dict[Form, int],
    path: tuple[Form, ...],
) -> int:
    if form in path:
        raise error(f"{form.mnemonic} is a special case of itself", form.where)
    if form in inside and form not in ranks:
        ranks[form] = 1 + max(_rank(other, inside, ranks, (*path, form)) for other in inside[form])
    return ranks.get(form, 0)


def _candidates(
    forms: Sequence[Declared], known: int, budget: Budget
) -> Iterator[tuple[Declared, Declared]]:
    """Yield the pairs that agree on every bit that both fix."""
    common = reduce(and_, (each.form.mask for each in forms))
    if common == known:
        budget.spend(len(forms) ** 2 // 2)
        for first, second in combinations(forms, 2):
            if agree(first.form, second.form):
                budget.spend(_COST_OF_A_PAIR)
                yield first, second
        return
    groups: defaultdict[int, list[Declared]] = defaultdict(list)
    for each in forms:
        groups[each.form.bits & common].append(each)
    for group in groups.values():
        if len(group) > 1:
            yield from _candidates(group, common, budget)


def _clash(one: Form, other: Form, mistakes: Mistakes) -> None:
    size = max(one.size, other.size)
    word = common_word(one.syntax, other.syntax, one.mask | other.mask, one.bits | other.bits)
    example = ((word or 0) % (1 << 8 * size)).to_bytes(size, "little").hex(" ")
    subject = "the same bytes may" if word is None else f"bytes such as {example} can"
    mistakes.add(
        f"{subject} be both {other.mnemonic} and {one.mnemonic}"
        + f" on {one.base}" * bool(one.base),
        other.where,
        f"{one.mnemonic} is defined at {one.where}",
        "if that is meant, give the narrower a 'special_case_of'; else part them with 'require'",
    )
    if len(mistakes) > MOST_SHOWN:
        mistakes.raise_any()


def _can_refuse(node: s.Syntax) -> bool:
    return node is s.ILLEGAL or any(map(_can_refuse, set(s.shown_under(node))))


def _covers(winner: Form, loser: Form) -> bool:
    """Say whether `winner` is sure to match all the bytes that `loser` does."""
    if winner.mask & ~loser.mask or (winner.bits ^ loser.bits) & winner.mask:
        return False
    own, shared = (
        {*(tree.items if type(tree) is s.Series else [tree])}
        for tree in (winner.syntax, loser.syntax)
    )
    return winner.size <= loser.size and not any(map(_can_refuse, own - shared))


def check_twins(declared: Sequence[Declared]) -> None:
    """Refuse a form that prints just as an earlier one does, and that has other bytes."""
    first: dict[tuple[object, ...], Form] = {}
    mistakes = Mistakes()
    for form in (each.form for each in declared if each.form.printed or not each.form.of):
        names = (form.mnemonic.lower(), *form.other_names)
        key = (form.base, names, form.syntax, form.size, *form.needs.items())
        twin = first.setdefault(key, form)
        if not agree(twin, form) and not form.slot:
            message = f"this {form.mnemonic} can never be assembled: another has the same text"
            hint = "if that is meant, put its syntax in a rule with 'parse: false'"
            mistakes.add(message, form.where, f"the other is at {twin.where}", hint)
    mistakes.raise_any()


def check_printed_aliases(aliases: Sequence[Declared]) -> None:
    """Refuse an alias that is to be printed, and that an earlier one always comes before."""
    earlier: defaultdict[Form | None, list[Form]] = defaultdict(list)
    mistakes = Mistakes()
    for alias in (each.form for each in aliases if each.form.printed):
        for other in earlier[alias.of]:
            if _covers(other, alias):
                message = f"{alias.mnemonic} is never printed: {other.mnemonic} takes all its bytes"
                mistakes.add(
                    message, alias.where, f"put it before {other.mnemonic}, at {other.where}"
                )
        earlier[alias.of].append(alias)
    mistakes.raise_any()
