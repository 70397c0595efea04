"""Cuts a syntax into its operands and modifiers, as a reader of its text would.

Commas, spaces and brackets part the text into words. A word that holds a register or a number is an
operand, and so is any other that stands first or after a comma, such as `off`. The rest are
modifiers. Where a word holds several registers or numbers, as `r1+4` does, each is an operand. But
one like `field(3, 8)`, with no register between its brackets, is a single operand.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import NamedTuple, TypeAlias

from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form

# An outline of a text has a character for each thing in it: `R` for a register or a number, `w` for
# letters or digits, `-` for other signs, `|` for a bracket, and a comma or a space for itself.
# None stands for texts of which some are more than one operand.
_Outlines: TypeAlias = frozenset[str] | None
_ONE_WORD = re.compile(r"[ ,]*[w-]*R?[w-]*[ ,]*")
_NOTHING = frozenset([""])
_NUMBER = re.compile(r"(?<![\w.])-?\d[\w.]*")
# Fixed text that is just a number.
INTEGER = re.compile(r"[ ,#$]*(-?(0x[0-9a-f]{1,15}|0|[1-9][0-9]{0,17}))[ ,]*")
_TOKEN = re.compile(r"[\w~!-]+\(|[ ,]+|\w+|.")


class Sort(IntEnum):
    """What a piece of the text is."""

    OPERAND = 0
    MODIFIER = 1
    OPERATION = 2


class Around(NamedTuple):
    """What holds for a node because of where it stands.

    Attributes:
        bits: Those of the nearest choice around it, after which fixed text is named.
    """

    access: int = s.READ
    modifier: bool = False
    traits: s.Traits = s.NO_TRAITS
    bits: int = 0
    after_comma: bool = True


@dataclass(frozen=True, slots=True, eq=False)
class TextPiece:
    """An operand, a modifier, or the name of a further operation. Its text may be empty.

    Attributes:
        is_opaque: It is one operand, whatever numbers it prints.
    """

    node: s.Syntax
    sort: Sort
    around: Around
    is_opaque: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Cut:
    """A series, a choice or an `Operand` that holds pieces, with what lies under it."""

    node: s.Series | s.Choice | s.Operand
    below: "tuple[Cutting, ...]"


# A node by itself holds no piece.
Cutting: TypeAlias = TextPiece | Cut | s.Syntax


class _Item(NamedTuple):
    """A part of a series. It is `in_call` from a word like `neg(` up to the closing bracket."""

    node: s.Syntax
    outlines: _Outlines
    in_call: bool = False


class Cutter:
    """Cuts syntaxes, each part once."""

    def __init__(self) -> None:
        self._trees = s.Trees()
        self.outlines, self._cut = cache(self._outlines_of), cache(self._cut_node)
        self._items, self._ends = cache(self._items_of), cache(self._ends_of)
        self.registers, self._modifiers = cache(self._registers_in), cache(self._holds_modifiers)
        self._joined, self._is_one_modifier = cache(_joined), cache(self._is_single_modifier)

    def cut(self, form: Form) -> Cutting:
        """Return the syntax of a form, in pieces."""
        return self._cut(form.syntax, Around())

    def _registers_in(self, node: s.Syntax) -> s.Register | None:
        """Return the first register that `node` can print."""
        if type(node) is s.Word:
            return node.meaning if node.text and isinstance(node.meaning, s.Register) else None
        return next(filter(None, map(self.registers, s.shown_under(node))), None)

    def _holds_modifiers(self, node: s.Syntax) -> bool:
        is_one = type(node) is s.Operand and node.modifier
        return is_one or any(map(self._modifiers, set(s.shown_under(node))))

    def _is_single_modifier(self, node: s.Syntax) -> bool:
        """Say whether, whatever the bits, `node` is one modifier or nothing."""
        if type(node) is s.Operand and node.modifier:
            is_operand = node.traits.name and s.has_text(node)
            return not (is_operand or self.registers(node) or self._modifiers(node.item))
        if isinstance(node, s.Choice | s.Spellings | s.Operand):
            return all(map(self._is_one_modifier, set(s.shown_under(node))))
        return node in (s.EMPTY, s.ILLEGAL)

    def _items_of(self, node: s.Series | s.Word) -> list[_Item]:
        """Return its parts, with each run of signs that parts operands as an item of its own."""
        items, depth = [], 0
        for child in node.items if type(node) is s.Series else (node,):
            if not isinstance(child, s.Word):
                inner = self.outlines(child)
                if depth and inner is not None:
                    inner = frozenset(re.sub("[ ,]", "-", each) for each in inner)
                items.append(_Item(child, inner, depth > 0))
                continue
            if not child.text:
                is_number = isinstance(child.meaning, int)
                items.append(_Item(child, frozenset(["R"]) if is_number else _NOTHING))
                continue
            for text, outline in _tokens(child):
                # The brackets of `neg(1)` belong to their word, and those of `8(sp)` to none.
                if outline != "R" and text.endswith("(") and (depth or len(text) > 1):
                    depth += 1
                word = self._trees.word(text, child.meaning if outline == "R" else None)
                inner = frozenset([re.sub("[ ,|]", "-", outline) if depth else outline])
                items.append(_Item(word, inner, depth > 0))
                if depth and text == ")":
                    depth -= 1
        return items

    def _outlines_of(self, node: s.Syntax) -> _Outlines:
        match node:
            case s.Illegal():
                return frozenset()
            case s.Number():
                return frozenset(["R"])
            case s.Word(meaning=s.Register(name)) if name == node.text:
                return frozenset(["R"])
            case s.Word() | s.Series():
                return self._in_turn(self._items(node))
            case s.Operand() if node.modifier or node.traits.operation:
                return None
        found = set(map(self.outlines, set(s.shown_under(node)))) or {_NOTHING}
        return None if None in found else frozenset[str]().union(*filter(None, found))

    def _in_turn(self, items: Iterable[_Item]) -> _Outlines:
        outlines: _Outlines = _NOTHING
        for item in items:
            outlines = self._joined(outlines, item.outlines)
        return outlines

    def _ends_of(self, node: s.Syntax, after_comma: bool) -> bool:
        """Say whether what follows `node` may stand first or after a comma."""
        match node:
            case s.Word() if text := node.text.rstrip(" [{("):
                return text.endswith(",")
            case s.Number() | s.Illegal():
                return False
            case s.Choice():
                return any(self._ends(option, after_comma) for option in set(node.options))
        for child in s.shown_under(node):
            after_comma = self._ends(child, after_comma)
        return after_comma

    def _cut_node(self, node: s.Syntax, around: Around) -> Cutting:
        outlines = self.outlines(node)
        if outlines is not None and not has_words(outlines):
            return node
        if outlines is None and self._is_one_modifier(node):
            return TextPiece(node, Sort.MODIFIER, around)
        if type(node) is s.Spellings and outlines is None:
            return self._cut(node.printed, around)
        if type(node) is s.Operand and outlines is None:
            return self._cut_operand(node, around)
        if type(node) is s.Choice and outlines is None:
            inner = around._replace(bits=s.mask_of(node.bits) & s.CODE or around.bits)
            cuts = {option: self._cut(option, inner) for option in set(node.options)}
            return Cut(node, tuple(map(cuts.__getitem__, node.options)))
        if isinstance(node, s.Series | s.Word) and (outlines is None or _has_edges(outlines)):
            items = self._items(node)
            series = s.Series(node.mask, tuple(item.node for item in items))
            return Cut(series, tuple(self._cut_series(items, around)))
        return self._piece(node, outlines or _NOTHING, around)

    def _cut_operand(self, node: s.Operand, around: Around) -> Cutting:
        traits, has_registers = node.traits, self.registers(node.item)
        if traits.operation:
            return TextPiece(node, Sort.OPERATION, around)
        if traits.name and not has_registers:
            inner = self.outlines(node.item)
            return TextPiece(node, Sort.OPERAND, around, is_opaque=inner is None)
        under = around._replace(
            access=node.access or around.access,
            modifier=node.modifier or around.modifier,
            traits=around.traits.over(traits),
        )
        return Cut(node, (self._cut(node.item, under),))

    def _piece(self, node: s.Syntax, outlines: frozenset[str], around: Around) -> TextPiece:
        if has_registers := bool(self.registers(node)):
            around = around._replace(bits=0)
        if around.traits.name or (type(node) is s.Operand and node.traits.name):
            is_operand = has_registers or not around.modifier
        elif around.modifier:
            is_operand = has_registers
        else:
            is_listed = around.after_comma or any(o.lstrip().startswith(",") for o in outlines)
            is_number = type(node) is s.Word and INTEGER.fullmatch(node.text)
            is_operand = is_listed or bool(is_number) or any("R" in each for each in outlines)
        return TextPiece(node, Sort.OPERAND if is_operand else Sort.MODIFIER, around)

    def _cut_series(self, items: Sequence[_Item], around: Around) -> Iterator[Cutting]:
        for run in self._runs(items):
            node = self._trees.series(item.node for item in run)
            outlines = self._in_turn(run)
            if len(run) > 1 and outlines is not None and has_words(outlines):
                yield self._piece(node, outlines, around)
            elif len(run) > 1 and any(each.in_call for each in run) and not self.registers(node):
                is_operand = around.after_comma and not around.modifier
                yield TextPiece(node, Sort.OPERAND if is_operand else Sort.MODIFIER, around, True)
            elif len(run) > 1 or _is_fixed_sign(run[0]):
                # Between the operands of one word, other text is neither operand nor modifier.
                for each in run:
                    is_plain = type(each.node) is s.Word and each.node.meaning is None
                    yield each.node if is_plain else self._cut(each.node, around)
            else:
                yield self._cut(node, around)
            around = around._replace(after_comma=self._ends(node, around.after_comma))

    def _runs(self, items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
        """Yield the items of each word together, and every other item by itself."""
        start = 0
        for at, item in enumerate([*items, None]):
            if item and (item.in_call or not (item.outlines is None or _has_edges(item.outlines))):
                continue
            # What has no text, such as a constraint or a target, is no part of the word beside it.
            shown = [n for n in range(start, at) if items[n].outlines != _NOTHING]
            first, last = (shown[0], shown[-1] + 1) if shown else (at, at)
            yield from ([each] for each in items[start:first])
            yield from filter(None, [items[first:last]])
            yield from ([each] for each in items[last : at + 1])
            start = at + 1


def _tokens(word: s.Word) -> Iterator[tuple[str, str]]:
    """Yield each part of a word's text, with its outline."""
    text, (start, end) = word.text, core_of(word)
    for part, is_core in ((text[:start], False), (text[start:end], True), (text[end:], False)):
        if is_core and part:
            yield part, "R"
        for token in [] if is_core else _TOKEN.findall(part):
            if token[0] in " ,":
                yield token, "," if "," in token else " "
            else:
                yield token, "|" if token in "[]{}()" else "w" if token[0].isalnum() else "-"


def core_of(word: s.Word) -> tuple[int, int]:
    """Return where the register or the number stands in a word, to which fixed text is joined."""
    meaning, text = word.meaning, word.text
    if meaning is None:
        return 0, 0
    if isinstance(meaning, s.Register):
        alone = re.search(rf"(?<!\w){re.escape(meaning.name)}(?!\w)", text)
        start = alone.start() if alone else text.index(meaning.name)
        return start, start + len(meaning.name)
    numbers = list(_NUMBER.finditer(text))
    exact = [each for each in numbers if each[0] in (str(meaning), hex(meaning))]
    names = list(re.finditer(r"[^ ,\[\]{}()]+", text))
    found = exact or numbers or names
    return found[0].span() if found else (0, len(text))


def _joined(first: _Outlines, second: _Outlines) -> _Outlines:
    if first is None or second is None:
        return None
    both = {re.sub(r"[w-]*w[w-]*", "w", a + b) for a in first for b in second}
    found = frozenset(re.sub(r"([ ,-])\1+", r"\1", each) for each in both)
    return found if all(map(_ONE_WORD.fullmatch, found)) else None


def has_words(outlines: Iterable[str]) -> bool:
    """Say whether any of some texts has more than signs."""
    return any("w" in each or "R" in each for each in outlines)


def _has_edges(outlines: frozenset[str]) -> bool:
    return any(sign in each for each in outlines for sign in " ,|")


def _is_fixed_sign(item: _Item) -> bool:
    return item.outlines is not None and not has_words(item.outlines)
