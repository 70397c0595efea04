"""A syntax as the few kinds of node that the search for a shared line walks.

Each node knows the bits that it reads, and what its text may start with: a bit for each character,
and `EMPTY` if it may have no text.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial, reduce
from operator import or_
from typing import NamedTuple, TypeAlias, assert_never

from tablegen.lines.facts import NOTHING, Facts, among, placed
from tablegen.lines.spelling import Spelling, Takes, menu_of, parts_of, runs_of
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.styles import style_of

EMPTY = 1
# From this character on, each stands for a length that an operand gives its instruction.
SIZES = 128


def initials(texts: Iterable[str]) -> int:
    """Return the bits for the first characters of some texts."""
    return s.mask_of(map(ord, {text[0] for text in texts}))


_FLOAT_STARTS = initials("0123456789+-.")


class ListedText(NamedTuple):
    """A tidy text, and what it says of its list's bits, counted from 0.

    An entry that is `apart` cannot go on from the word before it, and one that is `glued` must.
    """

    text: str
    facts: Facts = NOTHING
    apart: bool = False
    glued: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class WordList:
    """Entries that are not empty. Choices on different bits share one."""

    entries: Sequence[ListedText]
    first: int


@dataclass(frozen=True, slots=True, eq=False)
class _GrammarNode:
    mask: int
    first: int


@dataclass(frozen=True, slots=True, eq=False)
class Nothing(_GrammarNode):
    """No text."""


@dataclass(frozen=True, slots=True, eq=False)
class Words(_GrammarNode):
    """One entry of a list."""

    words: WordList
    bits: s.Bits


@dataclass(frozen=True, slots=True, eq=False)
class Digits(_GrammarNode):
    """An integer without its sign, which is 1 or -1. It is below `limit`, and does not wrap."""

    number: s.Number
    bits: s.Bits
    sign: int
    limit: int

    @property
    def radix(self) -> int:
        """That of its tidy text."""
        return len(style_of(self.number.style).digits)


@dataclass(frozen=True, slots=True, eq=False)
class Float(_GrammarNode):
    fraction: s.Fraction
    bits: s.Bits


@dataclass(frozen=True, slots=True, eq=False)
class Pair(_GrammarNode):
    """One node and then another. The head is no pair."""

    head: "Node"
    tail: "Node"


@dataclass(frozen=True, slots=True, eq=False)
class Alternatives(_GrammarNode):
    """Any of some nodes, each with what taking it says."""

    options: "Sequence[tuple[Facts, Node]]"


@dataclass(frozen=True, slots=True, eq=False)
class Modifiers(_GrammarNode):
    """Modifiers that stand side by side: as they are written, or `shuffled` in any order."""

    items: tuple[s.Syntax, ...]
    in_order: "Node"
    shuffled: "Callable[[], Node]"


Node: TypeAlias = Nothing | Words | Digits | Float | Pair | Alternatives | Modifiers
END = Nothing(0, EMPTY)
# It cannot lie inside a word.
GAP = Nothing(0, EMPTY)


def followed(first: int, then: int) -> int:
    """Return what one text and then another may start with."""
    return first ^ EMPTY | then if first & EMPTY else first


def either(options: Iterable[tuple[Facts, Node]]) -> Alternatives:
    """Return the choice of those of `options` that can match anything."""
    kept = [(facts, node) for facts, node in options if node.first]
    mask = first = 0
    for facts, node in kept:
        mask = reduce(or_, [test.mask for test in facts.tests], mask | facts.known | node.mask)
        first |= node.first
    return Alternatives(mask, first, kept)


def _is_test(node: Node) -> bool:
    """Say whether `node` has no text, and asks for no gap."""
    if type(node) is Alternatives:
        return node.first == EMPTY and all(_is_test(option) for _, option in node.options)
    return node is END or (type(node) is Pair and all(map(_is_test, _items(node))))


def _only_refuses(node: s.Syntax) -> bool:
    if type(node) is s.Word:
        return not node.text
    return not isinstance(node, s.Number | s.Fraction | s.Spellings) and all(
        map(_only_refuses, dict.fromkeys(s.children_of(node)))
    )


def _unwrapped(number: s.Number, sign: int) -> list[s.Number]:
    """Return numbers that do not wrap, and between them take what `number` takes after a sign."""
    if not number.wrap:
        return [number]
    values = number.values()
    laps = sorted({(end >> number.wrap) + (sign < 0) for end in (values[0], values[-1])})
    return [replace(number, plus=number.plus - (lap << number.wrap), wrap=0) for lap in laps]


class Nodes:
    """Makes the nodes that both readings share, each only once."""

    def __init__(self) -> None:
        self.pair, self.text = cache(self._pair), cache(_text)

    def _pair(self, head: Node, tail: Node) -> Node:
        if head is END or tail is END:
            return tail if head is END else head
        if type(head) is Pair:
            return self.series([*_items(head), tail])
        first = followed(head.first, tail.first) if tail.first else 0
        return Pair(head.mask | tail.mask, first, head, tail)

    def series(self, nodes: Sequence[Node]) -> Node:
        whole: Node = END
        for node in reversed(nodes):
            whole = self.pair(node, whole)
        return whole


def _items(node: Node) -> list[Node]:
    items = []
    while type(node) is Pair:
        items.append(node.head)
        node = node.tail
    return [*items, node]


def _text(text: str, apart: bool = False, glued: bool = False) -> Node:
    if not text:
        return GAP if apart else END
    first = initials([text])
    return Words(0, first, WordList([ListedText(text, NOTHING, apart, glued)], first), ())


class Grammar:
    """Makes the nodes of one reading.

    Args:
        offset: Where its bits start.
        sized: An operand that needs a trailing word reads other text than one that does not.
    """

    def __init__(self, nodes: Nodes, offset: int, takes: Takes, sized: bool) -> None:
        self._nodes, self._offset, self._takes, self._sized = nodes, offset, takes, sized
        self.node, self._menu = cache(self._node), cache(self._new_menu)
        self._bits = cache(self._moved)
        self._modifiers, self._shuffled = cache(self._new_modifiers), cache(self._any_order)
        self._solid, self._blank = cache(self._with_text), cache(self._without_text)

    def _moved(self, bits: s.Bits) -> s.Bits:
        return tuple([bit + self._offset if bit < s.FEATURES_AT else bit for bit in bits])

    def _node(self, node: s.Syntax) -> Node:
        match node:
            case s.Word():
                return self._nodes.series([self._nodes.text(*p) for p in parts_of(node.text)])
            case s.Number():
                return self._number(node, self._bits(node.bits))
            case s.Fraction():
                bits = self._bits(node.bits)
                return Float(s.mask_of(bits), _FLOAT_STARTS, node, bits)
            case s.Series():
                size = max(item.size if type(item) is s.Extent else 0 for item in node.items)
                items = [self._nodes.text(chr(SIZES + size))] if size and self._sized else []
                for are_modifiers, run in runs_of(node.items):
                    items += [self._modifiers(run)] if are_modifiers else map(self.node, run)
                # A test that comes first keeps no earlier operand's values waiting for it.
                items.sort(key=lambda item: not _is_test(item))
                return self._nodes.series(items)
            case s.Choice():
                choice = self._choice(self._bits(node.bits), node.starts, node.options)
                # What only makes bits illegal, and branches to do so, is left to the caller.
                branches = type(choice) is Alternatives and len(choice.options) > 1
                return END if branches and _only_refuses(node) else choice
            case s.Spellings() | s.Illegal():
                return self._choice((), (0,), (node,))
            case s.Operand():
                return self.node(node.item)
            case s.Target() | s.Extent() | s.Effect():
                return END
        assert_never(node)

    def _number(self, number: s.Number, bits: s.Bits) -> Node:
        signs = {"": 1, "+": 1, "-": -1}
        if self._takes is not Takes.ALL:
            del signs["" if number.style.startswith("+") else "+"]
            if number.wrap:
                del signs["-"]
        mask, limit = s.mask_of(bits), 1 << (number.wrap or 64)
        first = initials(style_of(number.style).digits)
        digits = {
            sign: [Digits(mask, first, n, bits, sign, limit) for n in _unwrapped(number, sign)]
            for sign in (1, -1)
        }
        pair, text = self._nodes.pair, self._nodes.text
        ways = (pair(text(mark), each) for mark, sign in signs.items() for each in digits[sign])
        return either((NOTHING, way) for way in ways)

    def _choice(self, bits: s.Bits, starts: tuple[int, ...], options: tuple[s.Syntax, ...]) -> Node:
        words, others = self._menu(len(bits), starts, options)
        listed = Words(s.mask_of(bits), words.first, words, bits)
        rest = [(placed(facts, bits), node) for facts, node in others]
        return either([(NOTHING, listed), *rest]) if others else listed

    def _new_menu(
        self, width: int, starts: tuple[int, ...], options: tuple[s.Syntax, ...]
    ) -> tuple[WordList, list[tuple[Facts, Node]]]:
        entries, others = [], []
        for typed, spans in menu_of(width, starts, options, self._takes).items():
            if not isinstance(typed, Spelling):
                others.append((among(width, spans), self.node(typed)))
            elif typed.text:
                entries.append(ListedText(typed.text, among(width, spans), typed.apart))
            else:
                others.append((among(width, spans), self._nodes.text(*typed)))
        return WordList(entries, initials(entry.text for entry in entries)), others

    def _new_modifiers(self, items: tuple[s.Syntax, ...]) -> Node:
        nodes = tuple(map(self.node, items))
        in_order = self._nodes.series(nodes)
        if self._takes is not Takes.ALL:
            return Modifiers(in_order.mask, in_order.first, items, in_order, lambda: in_order)
        return self._shuffled(nodes, items)

    def _any_order(self, nodes: tuple[Node, ...], items: tuple[s.Syntax, ...]) -> Node:
        if not nodes:
            return END
        in_order = self._nodes.series(nodes)
        first = reduce(or_, [node.first for node in nodes]) & ~EMPTY | initials(",")
        shuffled = cache(partial(self._next_modifier, nodes, items))
        return Modifiers(in_order.mask, first | in_order.first, items, in_order, shuffled)

    def _next_modifier(self, nodes: tuple[Node, ...], items: tuple[s.Syntax, ...]) -> Node:
        options = [self._nodes.series(list(map(self._blank, nodes)))]
        for at, node in enumerate(nodes):
            rest = self._shuffled(nodes[:at] + nodes[at + 1 :], items[:at] + items[at + 1 :])
            options.append(self._nodes.pair(self._solid(node), rest))
            options.append(self._nodes.pair(self._nodes.text(","), options[-1]))
        return either((NOTHING, option) for option in options)

    def _with_text(self, node: Node) -> Node:
        """Return the part of `node` that has some text."""
        if not node.first & EMPTY:
            return node
        match node:
            case Pair(head=head, tail=tail):
                ways = (self._solid(head), tail), (self._blank(head), self._solid(tail))
                return either((NOTHING, self._nodes.pair(*way)) for way in ways)
            case Alternatives():
                return either((facts, self._solid(each)) for facts, each in node.options)
            case Modifiers():
                return self._solid(node.shuffled())
        return either([])

    def _without_text(self, node: Node) -> Node:
        """Return the part of `node` that has no text."""
        match node:
            case Pair():
                return self._nodes.pair(self._blank(node.head), self._blank(node.tail))
            case Alternatives():
                return either((facts, self._blank(each)) for facts, each in node.options)
            case Modifiers():
                return self._blank(node.in_order)
        return node if type(node) is Nothing else either([])
