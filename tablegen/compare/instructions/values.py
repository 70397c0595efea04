"""Sums up what each operand of an instruction can be on one machine, over all its forms."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, reduce
from itertools import combinations, product
from operator import or_
from typing import NamedTuple, TypeAlias

from tablegen.compare.findings import MODIFIERS
from tablegen.compare.instructions.conditions import Conditions
from tablegen.compare.instructions.phrases import (
    ANY_BITS,
    ANY_FLOAT,
    FREE,
    Coded,
    Phrase,
    PhraseFinder,
    Premise,
    merge,
    printed_phrases,
)
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form, Placed
from tablegen.model.instructions.operands import Roles
from tablegen.model.instructions.pieces import Cut, Cutting, Sort, TextPiece, core_of
from tablegen.model.instructions.restrictions import Restriction

_Fields: TypeAlias = tuple[tuple[str, Placed], ...]
# A piece, what holds for its bits, and how many operands stand before it.
_Situated: TypeAlias = tuple[TextPiece, Premise, int]

_FLOAT = re.compile(r"-?\d+\.\d+")
_mask_of = lru_cache(maxsize=1 << 12)(s.mask_of)


class Held(NamedTuple):
    """The value that a field has for a phrase, and the bits of it that say so.

    A constant that the definitions name has its own value instead.
    """

    number: int
    field: str = ""
    mask: int = -1

    def agrees_with(self, other: "Held") -> bool:
        """Say whether both are the same, but for further bits that one of them settles too."""
        shared = self.mask & other.mask
        is_part = shared in (self.mask, other.mask) and not (self.number ^ other.number) & shared
        return is_part or self.number == other.number


@dataclass(frozen=True, slots=True, eq=False)
class Values:
    """What one operand can be.

    Attributes:
        printed: What a listing can show for it, and the parser takes too.
        typed: All that the parser takes, in lower case, with each way in which a field holds it.
    """

    printed: Mapping[Phrase, None]
    typed: Mapping[Phrase, frozenset[Held]]

    def held(self, word: str) -> frozenset[Held] | None:
        """Return how fields hold a word, or None if the parser does not take it."""
        found = self.typed.get(Phrase(word.lower()))
        return self.typed.get(ANY_FLOAT) if found is None and _FLOAT.fullmatch(word) else found


class Taken(NamedTuple):
    """What the forms with one mnemonic take.

    Attributes:
        operands: By name, the values of each, and the places in a line at which it may stand.
        required: The operands, and the words of the modifiers, that no line can do without.
    """

    operands: tuple[tuple[str, Values, frozenset[int]], ...]
    required: frozenset[str]
    rules: tuple[Restriction, ...]


def lowered(phrase: Phrase) -> Phrase:
    return Phrase(phrase.text.lower(), phrase.numbers)


class ValueFinder:
    """Works out what forms take. Forms with the same operands share the work."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions, self._roles = conditions, Roles()
        self._finder = PhraseFinder(self._conditions, self._roles.cutter)
        self.registers = self._finder.registers
        self._values, self.pooled = cache(self._values_of), cache(_pooled)
        self._pieces, self._can_be_empty = cache(self._pieces_of), cache(self._is_ever_empty)
        self.settled, self._parsed = cache(self._settle), cache(self._only_parsed)
        self._names: dict[tuple[TextPiece, int], str] = {}
        self._of_form: dict[tuple[s.Syntax, int], Taken] = {}

    def taken(self, forms: Sequence[Form], features: int) -> Taken:
        """Return what some forms take together, on a machine with the bits `features`."""
        each = [self._taken_by(self.settled(form, features)) for form in forms]
        rules = {r.name: r for form in forms for r in form.restrictions if self._holds(r, features)}
        return Taken(
            self._by_name(operand for taken in each for operand in taken.operands),
            frozenset.intersection(*(taken.required for taken in each)),
            tuple(rules.values()),
        )

    def in_text(self, form: Form, word: int) -> Iterator[tuple[str, Phrase]]:
        """Yield each phrase in the text of some bits, after the name of its operand."""
        form = self.settled(form, word & ~s.CODE)
        for piece in _printed_pieces(self._roles.cutter.cut(form), word):
            if piece.sort != Sort.OPERATION:
                yield from ((self._name(piece, form), t) for t in printed_phrases(piece.node, word))

    def has_operations(self, form: Form) -> bool:
        """Say whether the text of a settled form names further instructions."""
        pieces, _ = self._pieces(self._roles.cutter.cut(form), FREE)
        return any(piece.sort == Sort.OPERATION for piece, *_ in pieces)

    def tied_fields(self, forms: Sequence[Form]) -> set[str]:
        """Return the fields of settled forms that bear on two pieces of a text."""
        tied = set[str]()
        for form in forms:
            reach: dict[str, int] = {}
            pieces, _ = self._pieces(self._roles.cutter.cut(form), FREE)
            for (piece, given, _), (mask, _) in pieces.items():
                key = self._roles.name(piece, form)
                reach[key] = reach.get(key, 0) | piece.node.mask | given.rest.mask | mask
            shared = reduce(or_, (a & b for a, b in combinations(reach.values(), 2)), 0)
            own = ((n, f) for n, f in form.fields.items() if f.end <= form.size)
            tied |= {name for name, each in own if _mask_of(each.bits) & shared}
        return tied

    def _settle(self, form: Form, features: int) -> Form:
        """Return a form as the assembler of one machine has it."""
        syntax = self._parsed(self._conditions.given(form.syntax, ~s.CODE, features))
        return replace(form, syntax=syntax, mask=form.mask & s.CODE, bits=form.bits & s.CODE)

    def _only_parsed(self, node: s.Syntax) -> s.Syntax:
        """Return a tree in which what is only ever printed is illegal."""
        if isinstance(node, s.Spellings):
            return node if node.parsed else s.ILLEGAL
        changed = {c: new for c in set(s.children_of(node)) if (new := self._parsed(c)) is not c}
        if not changed:
            return node
        return self._conditions.rebuilt(node, s.bits_of(node), lambda c: changed.get(c, c))

    def _holds(self, rule: Restriction, features: int) -> bool:
        only_if = self._conditions.given(rule.only_if, ~s.CODE, features)
        return only_if is s.EMPTY or any(s.numbers_in(only_if))

    def _name(self, piece: TextPiece, form: Form) -> str:
        if (key := (piece, id(form.fields))) not in self._names:
            is_operand = piece.sort == Sort.OPERAND
            self._names[key] = self._roles.name(piece, form) if is_operand else MODIFIERS
        return self._names[key]

    def _taken_by(self, form: Form) -> Taken:
        if (key := (form.syntax, id(form.fields))) not in self._of_form:
            cutting = self._roles.cutter.cut(form)
            operands = self._by_name(self._operands(cutting, form))
            self._of_form[key] = Taken(operands, self._required(cutting, form), ())
        return self._of_form[key]

    def _by_name(
        self, operands: Iterable[tuple[str, Values, frozenset[int]]]
    ) -> tuple[tuple[str, Values, frozenset[int]], ...]:
        found: dict[str, tuple[dict[Values, None], set[int]]] = {}
        for name, values, places in operands:
            parts, known = found.setdefault(name, ({}, set()))
            parts[values] = None
            known |= places
        return tuple((n, self.pooled(*parts), frozenset(at)) for n, (parts, at) in found.items())

    def _operands(
        self, cutting: Cutting, form: Form
    ) -> Iterator[tuple[str, Values, frozenset[int]]]:
        for (piece, given, place), (mask, word) in self._pieces(cutting, FREE)[0].items():
            if piece.sort == Sort.OPERATION:  # It is an instruction, which has its own row.
                continue
            # Fixed text, such as `off`, has the number of the choice that it stands in.
            read = piece.node.mask or piece.around.bits
            fields = tuple((n, f) for n, f in form.fields.items() if _mask_of(f.bits) & read)
            own = mask & sum({_mask_of(each.bits) for _, each in fields})
            values = self._values(piece.node, given, fields, (own, word & own))
            if values.typed:
                places = frozenset([place] if piece.sort == Sort.OPERAND else ())
                yield self._name(piece, form), values, places

    def _pieces_of(
        self, cutting: Cutting, given: Premise
    ) -> tuple[Mapping[_Situated, Coded], set[int]]:
        """Return the pieces that can stand in a text, and how many operands that may have."""
        if isinstance(cutting, TextPiece):
            is_operand = cutting.sort == Sort.OPERAND
            is_optional = is_operand and self._can_be_empty(cutting.node, False)
            counts = {0, 1} if is_optional else {int(is_operand)}
            return {(cutting, given, 0): ANY_BITS}, counts
        if not isinstance(cutting, Cut):
            return {}, {0}
        found: dict[_Situated, Coded] = {}
        if isinstance(cutting.node, s.Choice):
            counts = set()
            for at, coded, left in self._finder.ways(cutting.node, given):
                pieces, own = self._pieces(cutting.below[at], left)
                merge(found, pieces, coded)
                counts |= own
            return found, counts
        counts = {0}
        nodes = [each.node if isinstance(each, Cut | TextPiece) else each for each in cutting.below]
        for each, left in zip(cutting.below, self._finder.beside(tuple(nodes), given), strict=True):
            pieces, own = self._pieces(each, left)
            for before in counts:
                merge(found, {(p, r, at + before): coded for (p, r, at), coded in pieces.items()})
            counts = set(map(sum, product(counts, own)))
        return found, counts

    def _values_of(self, node: s.Syntax, given: Premise, fields: _Fields, within: Coded) -> Values:
        printed, typed = (self._finder.phrases(node, given, typed=each) for each in (False, True))
        constants, held = _named_constants(node), {}
        for phrase, coded in typed.items():
            if phrase.numbers is None and phrase.text in constants:
                named = _in_main_field(coded, fields) or [Held(0)]
                held[lowered(phrase)] = frozenset(
                    Held(constants[phrase.text], h.field) for h in named
                )
            elif phrase.numbers is None:
                # A word that has further spellings is known best by the bits that it prints for.
                mask, word = printed.get(phrase, coded)
                has_number = phrase.text in self.registers or phrase.text[-1].isalnum()
                coded = (mask | within[0], word | within[1]) if has_number else ANY_BITS
                held[lowered(phrase)] = _in_main_field(coded, fields)
            else:
                held[lowered(phrase)] = _in_main_field(
                    ANY_BITS if phrase.numbers[1:] else coded, fields
                )
        return Values({t: None for t in printed if t.numbers or lowered(t) in held}, held)

    def _required(self, cutting: Cutting, form: Form) -> frozenset[str]:
        if isinstance(cutting, Cut):
            legal = (each for each in set(cutting.below) if each is not s.ILLEGAL)
            below = [self._required(each, form) for each in legal]
            is_choice = isinstance(cutting.node, s.Choice)
            return frozenset.intersection(*below) if is_choice else frozenset[str]().union(*below)
        if not isinstance(cutting, TextPiece) or self._can_be_empty(cutting.node, True):
            return frozenset()
        if cutting.sort == Sort.MODIFIER and self._roles.is_named_by_a_word(cutting):
            phrases = self._finder.phrases(cutting.node, FREE, typed=False)
            return frozenset([phrase.text for phrase in phrases][:1])
        return frozenset([self._name(cutting, form)] if cutting.sort == Sort.OPERAND else ())

    def _is_ever_empty(self, node: s.Syntax, typed: bool) -> bool:
        match node:
            case s.Word():
                return not node.text.strip(", ")
            case s.Choice():
                return any(self._can_be_empty(each, typed) for each in set(node.options))
            case s.Spellings() if typed:
                return any(self._can_be_empty(each, typed) for each in node.parsed)
            case s.Illegal() | s.Number() | s.Fraction():
                return False
        return all(self._can_be_empty(each, typed) for each in s.shown_under(node))


def _printed_pieces(cutting: Cutting, word: int) -> Iterator[TextPiece]:
    """Yield the pieces that some bits lead to. The text of one may be empty."""
    if isinstance(cutting, TextPiece):
        yield cutting
    elif isinstance(cutting, Cut):
        node, below = cutting.node, cutting.below
        if isinstance(node, s.Choice):
            below = (below[node.options.index(node.pick(s.extract(word, node.bits)))],)
        yield from (piece for each in below for piece in _printed_pieces(each, word))


@lru_cache(maxsize=1 << 16)
def _in_main_field(coded: Coded, fields: _Fields) -> frozenset[Held]:
    """Return the value of the field that has the most of some bits, if any field has them."""
    shares = [(coded[0] & _mask_of(each.bits)).bit_count() for _, each in fields]
    if not any(shares):
        return frozenset()
    name, each = fields[shares.index(max(shares))]
    mask, number = (s.extract(part, each.bits) << each.shift for part in coded)
    return frozenset([Held(number, name, mask)])


@lru_cache(maxsize=1 << 16)
def _named_constants(node: s.Syntax) -> Mapping[str, int]:
    if isinstance(node, s.Word) and isinstance(node.meaning, int):
        name = node.text[slice(*core_of(node))]
        return {name: node.meaning} if name.isidentifier() else {}
    below = map(_named_constants, dict.fromkeys(s.children_of(node)))
    return {name: value for each in below for name, value in each.items()}


def _pooled(*parts: Values) -> Values:
    if len(parts) == 1:
        return parts[0]
    typed: dict[Phrase, frozenset[Held]] = {}
    for phrase, held in (item for part in parts for item in part.typed.items()):
        typed[phrase] = typed[phrase] | held if phrase in typed else held
    return Values({phrase: None for part in parts for phrase in part.printed}, typed)
