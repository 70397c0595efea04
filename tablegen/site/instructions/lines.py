"""The ways in which the operands of a form line up, such as `base` and `base, offset`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

from tablegen.grouping import grouped
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form
from tablegen.model.instructions.operands import Roles
from tablegen.model.instructions.pieces import Cut, Cutting, Sort, TextPiece
from tablegen.model.instructions.texts import printed
from tablegen.site.instructions.bit_sets import ALL, BitSet, TooIntricateError
from tablegen.site.instructions.legality import Legality

_MOST_LINES = 2_000
_MOST_COMPARED = 8
_NUMBER = re.compile(r"(\d+)")


class Slot(NamedTuple):
    """A place in a line. Each of `pieces` stands there in some words.

    Attributes:
        lead, trail: The commas and spaces that come and go with its text.
        follows: It counts on from an earlier slot, by as much as its name says.
    """

    name: str
    pieces: tuple[tuple[TextPiece, BitSet], ...]
    lead: str = ""
    trail: str = ""
    follows: bool = False

    @property
    def is_modifier(self) -> bool:
        return all(piece.sort == Sort.MODIFIER for piece, _ in self.pieces)

    @property
    def is_constant(self) -> bool:
        """Whether it is a word such as `off`, which takes its name from what else stands there."""
        return not any(piece.node.mask for piece, _ in self.pieces)


Token: TypeAlias = str | Slot


class SyntaxLine(NamedTuple):
    """Signs and slots, and the words that print so."""

    tokens: tuple[Token, ...]
    words: BitSet


class Lines:
    """Finds the lines of forms."""

    def __init__(self, legality: Legality, roles: Roles) -> None:
        self._legality, self._sets, self._roles = legality, legality.sets, roles
        self._forms: dict[int, Form] = {}
        self._found = cache(self._find)

    def of(self, form: Form, syntax: s.Syntax) -> list[SyntaxLine]:
        """Return those of a form's syntax on one machine. No two slots of a line share a name."""
        self._forms[id(form.fields)] = form
        lines = self._found(self._roles.cutter.cut(replace(form, syntax=syntax)), id(form.fields))
        return [line._replace(tokens=self._told_apart(line.tokens, form)) for line in lines]

    def _told_apart(self, tokens: Iterable[Token], form: Form) -> tuple[Token, ...]:
        found: list[Token] = []
        earlier: dict[str, list[tuple[Slot, Slot]]] = {}
        for token in tokens:
            if isinstance(token, str):
                found.append(token)
                continue
            alike = earlier.setdefault(token.name, [])
            renamed = self._renamed(token, alike, form) if alike else token
            alike.append((token, renamed))
            found.append(renamed)
        return tuple(found)

    def _renamed(self, slot: Slot, earlier: list[tuple[Slot, Slot]], form: Form) -> Slot:
        """Name a slot that has the name of others, unless it shows the same as one of them."""
        node = slot.pieces[0][0].node
        for other, renamed in earlier:
            is_simple = len(slot.pieces) == len(other.pieces) == 1
            if is_simple and _distance(other.pieces[0][0].node, node) == 0:
                return slot._replace(name=renamed.name, follows=renamed.follows)
        first = earlier[0][0].pieces[0][0].node
        if len(slot.pieces) == 1 and (distance := _distance(first, node)):
            return slot._replace(name=f"{slot.name}+{distance}", follows=True)
        field = form.fields.get(slot.name)
        if field and not first.mask & node.mask and (read := s.extract(node.mask, field.bits)):
            places = [at + field.shift for at in s.bits_in(read)]
            ends = dict.fromkeys(map(str, [places[-1], places[0]]))
            return slot._replace(name=f"{slot.name}[{':'.join(ends)}]")
        return slot._replace(name=slot.name + "'" * len(earlier))

    def _find(self, cutting: Cutting, fields: int) -> list[SyntaxLine]:
        if isinstance(cutting, TextPiece):
            is_named = cutting.sort != Sort.OPERATION
            name = self._roles.name(cutting, self._forms[fields]) if is_named else "operation"
            slot, text = Slot(name, ((cutting, ALL),)), _some_text(cutting.node)
            lead, trail = text.removesuffix(text.lstrip(", ")), text[len(text.rstrip(", ")) :]
            if slot.is_modifier or _may_be_empty(cutting.node):
                return [SyntaxLine((slot._replace(lead=lead, trail=trail),), ALL)]
            return [SyntaxLine((lead, slot, trail), ALL)]
        if isinstance(cutting, s.Word):
            return [SyntaxLine((cutting.text,), ALL)]
        if not isinstance(cutting, Cut) and not s.has_text(cutting):
            return [] if cutting is s.ILLEGAL else [SyntaxLine((), ALL)]
        node = cutting.node if isinstance(cutting, Cut) else cutting
        below = cutting.below if isinstance(cutting, Cut) else s.shown_under(cutting)
        if type(node) is s.Choice:
            return self._merged(
                line._replace(words=words)
                for option, its in dict(zip(node.options, below, strict=True)).items()
                for line in self._found(its, fields)
                if (words := self._sets.both(self._legality.picks(node)[option], line.words))
            )
        lines = [SyntaxLine((), ALL)]
        for its in below:
            lines = [
                SyntaxLine(first.tokens + second.tokens, words)
                for first, second in product(lines, self._found(its, fields))
                if (words := self._sets.both(first.words, second.words))
            ]
            if len(lines) > _MOST_LINES:
                raise TooIntricateError
        return self._merged(lines)

    def _merged(self, lines: Iterable[SyntaxLine]) -> list[SyntaxLine]:
        """Make one line of all that differ only in what their slots can be."""
        groups: list[tuple[list[Token], list[SyntaxLine]]] = []
        for line in lines:
            tokens = _tidied(line.tokens)
            fitting = (group for group in groups if _are_alike(group[0], tokens))
            if (group := next(fitting, None)) is None:
                groups.append(group := (list(tokens), []))
            group[1].append(line._replace(tokens=tokens))
            for at, token in enumerate(tokens):
                if isinstance(token, Slot) and not token.is_constant:
                    group[0][at] = token
        return [alike[0] if len(alike) == 1 else self._one(model, alike) for model, alike in groups]

    def _one(self, model: list[Token], lines: list[SyntaxLine]) -> SyntaxLine:
        sets = self._sets

        def joined(at: int, token: Token) -> Token:
            if isinstance(token, str):
                return token
            pieces: Mapping[TextPiece, list[BitSet]] = grouped(
                (piece, sets.both(words, line.words))
                for line in lines
                if isinstance(slot := line.tokens[at], Slot)
                for piece, words in slot.pieces
            )
            if len(pieces) == 1:
                return token
            return token._replace(pieces=tuple((p, sets.either(*w)) for p, w in pieces.items()))

        tokens = tuple(joined(at, token) for at, token in enumerate(model))
        return SyntaxLine(tokens, sets.either(*(line.words for line in lines)))


@cache
def _some_text(node: s.Syntax) -> str:
    """Return one that a tree can print, which is empty only if all are."""
    if isinstance(node, s.Word | s.Number):
        return node.text if type(node) is s.Word else "0"
    texts = map(_some_text, s.shown_under(node))
    return next(filter(None, texts), "") if type(node) is s.Choice else "".join(texts)


@cache
def _may_be_empty(node: s.Syntax) -> bool:
    if type(node) is s.Choice:
        return any(map(_may_be_empty, node.options))
    if isinstance(node, s.Word | s.Number | s.Illegal):
        return type(node) is s.Word and not node.text
    return all(map(_may_be_empty, s.shown_under(node)))


def _tidied(tokens: Iterable[Token]) -> tuple[Token, ...]:
    """Join texts, and give a lone space to the slot after it."""
    found: list[Token] = [""]
    for token in tokens:
        last = found[-1]
        if isinstance(last, str) and isinstance(token, str):
            found[-1] = re.sub(" +", " ", last + token)
        elif isinstance(token, Slot) and last == " ":
            found[-1] = token._replace(lead=token.lead or " ")
        else:
            found.append(token)
    return tuple(filter(None, found))


def _are_alike(one: list[Token], other: tuple[Token, ...]) -> bool:
    def fit(a: Token, b: Token) -> bool:
        if isinstance(a, str) or isinstance(b, str):
            return a == b
        is_free = a.is_constant or b.is_constant
        return a.lead == b.lead and (
            a.name == b.name or (is_free and a.is_modifier == b.is_modifier)
        )

    return len(one) == len(other) and all(map(fit, one, other))


@cache
def _distance(one: s.Syntax, other: s.Syntax) -> int | None:
    """Return by how much the register or number of `other` is always above that of `one`."""
    if one.mask != other.mask or not 0 < one.mask.bit_count() <= _MOST_COMPARED:
        return None
    bits, distances = s.bits_in(one.mask), set()
    words = [s.deposit(value, bits) for value in range(1 << len(bits))]
    texts = [
        (printed(one, word).text.strip(", "), printed(other, word).text.strip(", "))
        for word in words
        if not s.refuses(one, -1, word) and not s.refuses(other, -1, word)
    ]
    for first, second in (map(_NUMBER.split, pair) for pair in texts):
        if len(first) < 2 or len(second) < 2:  # A register with a name of its own.
            continue
        if first[0].lstrip("#") != second[0].lstrip("#"):
            return None
        distances.add(int(second[1]) - int(first[1]))
    if all(first == second for first, second in texts):
        return 0
    # The last registers of a file may go on with its first.
    forward = [distance for distance in distances if distance > 0]
    return forward[0] if len(forward) == 1 and len(distances) <= 2 else None
