"""Finds the lines of an instruction set that have two meanings.

The description says which is meant if one form has the very mnemonic that is typed, if one is
shorter, if they differ in their suffix, or if one is printed with `parse: false`. Other readings of
one line are *rivals*: the assembler tries both, and refuses the line if they give other bytes.

Rivals are kept wherever the search cannot rule such a line out, and reported with an example.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import combinations, groupby, product
from operator import or_
from typing import NamedTuple

from tablegen import limits, progress
from tablegen.grouping import grouped
from tablegen.lines.cleared import Digests, cleared
from tablegen.lines.seams import Seam, Seams
from tablegen.lines.search import LineSearch, SharedLine, TooHardError
from tablegen.lines.spelling import are_tied, forms_by_name, is_in_full, rank, shorter_names
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form, Rival
from tablegen.model.instructions.sets import InstructionSet

# An example may happen to be a special case, so a few searches each look for their own.
_SEEDS = 6


class Ambiguity(NamedTuple):
    """A line that two forms read, or one form in two ways.

    Attributes:
        is_tie: False if only the first form has the very mnemonic, so that it wins.
    """

    line: str
    forms: tuple[Form, Form]
    words: tuple[int, int]
    is_tie: bool = True


class Rivalries:
    """What is found in one instruction set.

    Args:
        free: For each form, the bits that its printed text must determine.

    Attributes:
        clear: The digests of the questions that turned up nothing.
    """

    def __init__(self, instructions: InstructionSet, free: Mapping[Form, int]) -> None:
        self.rivals: defaultdict[Form, dict[Rival, None]] = defaultdict(dict)
        self.ambiguities: list[Ambiguity] = []
        self.seams: dict[Form, Seam] = {}
        self.clear: set[str] = set()
        self._set, self._search = instructions, cache(LineSearch)
        self._feature_rules = instructions.feature_rules()
        self._digest, self._seams = cache(Digests().of), Seams(instructions.comments)
        whole = [form for form in instructions.forms() if not form.slot]
        self._specials = grouped((form.base, form) for form in whole if form.rank and not form.of)
        by_base = grouped((form.base, form) for form in whole)
        for base, forms in by_base.items():
            what = f"looking for lines with two meanings{base and f' on {base}'}"
            with progress.going_through(what, forms) as each:
                for form in each:
                    self._check_alone(form, free[form])
            with progress.doing(what):
                self._check_names(forms_by_name(forms))

    def _is_clear(self, digest: str) -> bool:
        if digest in cleared():
            self.clear.add(digest)
        return digest in self.clear

    def _check_alone(self, form: Form, free: int) -> None:
        digest = self._digest((form.syntax,), *_fixed(form), free, self._set.comments)
        if self._is_clear(digest):
            return
        if seam := self._seams.find(form.syntax):
            self.seams[form] = seam
        try:
            found = self._search(0).misread(form, free)
        except TooHardError:
            self._add_own_rivals(form, free & ~_optional_bits(form.syntax))
            return
        if not (found or seam):
            self.clear.add(digest)
            return
        self._add_own_rivals(form, reduce(or_, (each.loose for each in found), 0))
        for each in self._examples(form, form, lambda search: search.misread(form, free)):
            line = f"{form.mnemonic.strip()} {each.line}".strip()
            self.ambiguities.append(Ambiguity(line, (form, form), (each.one, each.other)))
            break

    def _add_own_rivals(self, form: Form, loose: int) -> None:
        bits = s.bits_in(loose)
        self.rivals[form] |= dict.fromkeys([Rival(form), *(Rival(form, bit) for bit in bits)])

    def _check_names(self, names: Mapping[str, Sequence[Form]]) -> None:
        for name, forms in names.items():
            if len(forms) > limits.FORMS_COMPARED:
                self._leave_to_the_assembler(forms)
                continue
            if len(forms) > 1:
                self._check_name(name, forms)
            for start in shorter_names(name):
                for one, other in product(names.get(start, ()), forms):
                    self._check_pair(start, one, other, lead=name.removeprefix(start))

    def _check_name(self, name: str, forms: Sequence[Form]) -> None:
        better: list[Form] = []
        for (is_partial, _), ranked in groupby(forms, partial(rank, name)):
            tied = list(ranked)
            for one, other in combinations(tied, 2):
                if are_tied(name, one, other):
                    self._check_pair(name, one, other, better)
            # One of its `other_names` is lost to a form that would otherwise come no sooner.
            for one, other in product(better if is_partial else (), tied):
                is_other_name = other.name.lower() != name
                if is_other_name and is_in_full(name, one) and other.size <= one.size:
                    self._check_pair(name, one, other, is_tie=False)
            better += tied

    def _leave_to_the_assembler(self, forms: Sequence[Form]) -> None:
        alike: defaultdict[tuple[str, int], dict[Rival, None]] = defaultdict(dict)
        for form in forms:
            alike[form.mnemonic, form.size][Rival(form)] = None
        for form in forms:
            self.rivals[form] = alike[form.mnemonic, form.size] | self.rivals[form]

    def _check_pair(
        self,
        name: str,
        one: Form,
        other: Form,
        better: Sequence[Form] = (),
        lead: str = "",
        is_tie: bool = True,
    ) -> None:
        """Compare two forms of a name. A line that one of `better` takes first does not count."""
        compare = (one.of or one) is (other.of or other)
        fixed = [(form.mask, form.bits) if compare else _fixed(form) for form in (one, other)]
        digest = self._digest((one.syntax, other.syntax), *fixed, compare, lead)
        if self._is_clear(digest) or not self._can_meet(one, other):
            return
        ask = partial(LineSearch.shared, one=one, other=other, compare=compare, lead=lead)
        found = None
        with suppress(TooHardError):
            found = ask(self._search(0))
        # The search takes a number to end where its digits do, which a bad seam belies.
        if found == [] and one not in self.seams and other not in self.seams:
            self.clear.add(digest)
            return
        if is_tie:
            self.rivals[one][Rival(other)] = self.rivals[other][Rival(one)] = None
        for each in self._examples(one, other, ask) if found else ():
            if not any(self._reads(form, each, one, other) for form in better):
                line, words = f"{name} {each.line}".strip(), (each.one, each.other)
                self.ambiguities.append(Ambiguity(line, (one, other), words, is_tie))
                break

    def _can_meet(self, *forms: Form) -> bool:
        """Say whether some machine has the features that all these forms need."""
        needs = (need for form in forms for need in form.each_need(self._set.features))
        return self._feature_rules.can_meet(forms[0].base, needs)

    def _examples(
        self, one: Form, other: Form, ask: Callable[[LineSearch], list[SharedLine]]
    ) -> Iterator[SharedLine]:
        """Yield the lines whose two readings are really these forms, and other bytes."""
        for seed in range(_SEEDS):
            try:
                found = ask(self._search(seed))
            except TooHardError:
                return
            for each in found:
                first, second = each.one | _preset(one), each.other | _preset(other)
                is_real = self._decodes_as(one, first) and self._decodes_as(other, second)
                if is_real and first != second:
                    yield each._replace(one=first, other=second)
            if not found:
                return

    def _decodes_as(self, form: Form, word: int) -> bool:
        def matches(each: Form) -> bool:
            return word & each.mask == each.bits and not s.refuses(each.syntax, -1, word)

        winners = (each for each in self._specials.get(form.base, ()) if each.rank > form.rank)
        return matches(form) and not any(map(matches, winners))

    def _reads(self, form: Form, shared: SharedLine, *others: Form) -> bool:
        """Say whether `form` takes a line on every machine where the others read it."""
        features = enumerate(self._set.features, s.FEATURES_AT)
        given = {(name, True) for bit, name in features if shared.one >> bit & 1}
        if not form.needs.items() <= given.union(*(each.needs.items() for each in others)):
            return False
        typed = replace(form, syntax=s.Word(0, f" {shared.line}", None))
        try:
            found = self._search(0).shared(typed, form, compare=False)
        except TooHardError:
            return False
        return any(self._decodes_as(form, each.other) for each in found)


def _optional_bits(tree: s.Syntax) -> int:
    """Return the bits that an `accept` may leave out on purpose."""
    bits, seen, waiting = 0, set(), [tree]
    while waiting:
        if (node := waiting.pop()).mask and node not in seen:
            seen.add(node)
            waiting += s.children_of(node)
            for other in node.parsed if type(node) is s.Spellings else ():
                bits |= node.mask & ~other.mask
    return bits


def _fixed(form: Form) -> tuple[int, int]:
    """Return the mask and the values of the bits that a form fixes, and that bear on its text."""
    mask = form.mask & (form.syntax.mask | ~s.CODE)
    return mask, form.bits & mask


def _preset(form: Form) -> int:
    return form.preset & ~form.mask & ~form.syntax.mask
