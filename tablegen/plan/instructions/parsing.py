"""Syntax as a grammar that turns text back into bits.

It reads the tidy text of `lines/spelling.py`. Taking an option of a choice puts a *test* on its
bits. Bits that all of the option's values share are set at once. If that is not the whole test, the
rest waits until the end of the line, when a later operand may have settled it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache, reduce
from operator import or_
from typing import assert_never

from tablegen.lines.facts import among
from tablegen.lines.spelling import IN_WORD, Spelling, Takes, menu_of, parts_of, runs_of
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.styles import style_of
from tablegen.plan.instructions.arrays import WORD, Array, Row, Shared

_MOST_MODIFIERS = 32
# Among what a node may start with, that it may match no text at all.
_NOTHING = 1
# That it may start with a float. Only a line that has one tries those.
_FLOAT, _FIRST_LETTER = 11, 12


class NodeOp(IntEnum):
    """What a node of the grammar matches."""

    TEXT = 0
    NUMBER = 1
    FRACTION = 2
    SERIES = 3
    ANY_ORDER = 4
    CHOICE = 5
    LABEL = 6
    OBEYS = 7


class Parsing:
    """The grammar of one instruction set. Node 0 matches the empty text.

    `tallies` has the two bits of each `all_or_none`.

    Attributes:
        has_plus: Some text so far has a `+` of its own.
    """

    def __init__(self, shared: Shared, tallies: Mapping[str, s.Bits]) -> None:
        self._shared, self._tallies = shared, tallies
        self.has_plus = False
        self._nodes = shared.array(
            "nodes", "What to match. `op` says what `at` and `arg` are.", "op at arg starts"
        )
        self._lists = shared.array("lists", "Lists of nodes, each ended by 0.")
        self._starts = shared.array(
            "starts",
            "What a node's text may start with, as `initials`. Bit 0 says that it may be empty, "
            "and bit 11 that it may be a float.",
        )
        self._initials = Array(
            "initials",
            "A character's bit of `starts`. From bit 12 on, the next is meant if a letter follows.",
        )
        self._initials.rows = [(_initial(chr(code)),) for code in range(128)]
        self._menus = shared.array(
            "menus",
            "The options of a choice: some words to search, which have these `starts`, and others "
            "to try in turn.",
            "words word_count others other_count starts",
        )
        self._words = shared.array(
            "words",
            "Sorted tidy texts. `back` leads to the last one that is a start of this one.",
            "text size apart back test",
        )
        self._others = shared.array(
            "others", "Options that are not a single word.", "node test starts"
        )
        self._tests = shared.array(
            "tests",
            "The bits that a field must have under `mask`, and the spans that it must lie in.",
            "mask bits spans span_count",
        )
        self._letters = Array("letters", "For a byte that may be in a word, its lower case.")
        self._letters.rows = [
            (ord(char.lower()) if IN_WORD.match(char) else 0,) for char in map(chr, range(256))
        ]
        self._spans = shared.array("spans", "Values from `first` to `last`.", "first last")
        self.node = cache(self._node)
        self.length, self._extents = cache(self._length), cache(self._extents_of)
        self._test, self._menu = cache(self._new_test), cache(self._new_menu)

    @property
    def arrays(self) -> list[Array]:
        choices = [self._menus, self._words, self._others, self._tests, self._spans]
        return [self._nodes, self._lists, self._starts, self._initials, *choices, self._letters]

    def _word_rows(self, words: Iterable[tuple[Spelling, int]]) -> Iterator[tuple[str, Row]]:
        """Yield each text with its row of `words`, in their order."""
        starts: list[tuple[str, int]] = []
        for at, ((text, apart), number) in enumerate(sorted(set(words))):
            while starts and not text.startswith(starts[-1][0]):
                starts.pop()
            back = at - starts[-1][1] if starts else 0
            starts.append((text, at))
            self.has_plus |= "+" in text
            yield text, (self._shared.texts.add(text), len(text), +apart, back, number)

    def add_names(self, words: Iterable[tuple[Spelling, int]]) -> dict[str, int]:
        """Add a run of words that spans many sections, and return the position of each."""
        names = {}
        for text, row in self._word_rows(words):
            self._shared.outline.pass_by(f"name {text}")
            names[text] = self._words.append("", *row)
        return names

    def name_slots(self, names: Mapping[str, int]) -> Array:
        """Return a hash table of some words, as `tg_find_name` in parser.c reads it."""
        array = Array("name_slots", "Names by their hash. One that is taken leads to the next.")
        # Where a name goes on after its first word, only a search finds the longest.
        heads = {name: re.split(r"[^\w.]", name)[0] for name in names}
        shared = {head for name, head in heads.items() if head != name}
        array.rows *= 1 << (len(names) + len(names) // 4).bit_length()
        for name in (name for name, head in heads.items() if head not in shared):
            slot = reduce(lambda total, code: total * 33 + code, name.encode(), 0)
            slot = slot * 0x9E3779B1 % (1 << 32) >> 12
            while any(array.rows[slot % len(array.rows)]):
                slot += 1
            array.rows[slot % len(array.rows)] = (names[name],)
        return array

    def _node(self, node: s.Syntax) -> int:
        shared, add = self._shared, self._add
        match node:
            case s.Word():
                return self._list(NodeOp.SERIES, list(map(self._text, parts_of(node.text))))
            case s.Number():
                self.has_plus |= node.style.startswith("+")
                starts = _starts_of(f"+-0123456789{style_of(node.style).digits}")
                return add(NodeOp.NUMBER, shared.shown_number(node), 0, starts)
            case s.Fraction():
                at = shared.number(
                    node.bits, exponent=node.exponent, exact=node.exact, width=node.width
                )
                only = self._tests.add((1 << WORD) - 1, node.value, 0, 0) if node.width else 0
                return add(NodeOp.FRACTION, at, only, 1 << _FLOAT)
            case s.Series():
                return self._list(NodeOp.SERIES, list(self._grouped(node.items)))
            case s.Choice():
                menu = self._menu(len(node.bits), node.starts, node.options)
                return add(NodeOp.CHOICE, shared.field(node.bits), *menu)
            case s.Spellings() | s.Illegal():
                return add(NodeOp.CHOICE, shared.field(()), *self._menu(0, (0,), (node,)))
            case s.Operand() if node.expected:
                item, label = self._within(node), shared.texts.add(node.expected)
                return add(NodeOp.LABEL, item, label, self._starts_at(item))
            case s.Operand():
                return self._within(node)
            case s.Target() | s.Extent() | s.Effect():
                return 0
        assert_never(node)

    def _within(self, operand: s.Operand) -> int:
        """Return the node of what an operand holds, which may set one of two bits of a tally."""
        item, bits = operand.item, self._tallies.get(operand.traits.all_or_none)
        if bits is None:
            return self.node(item)
        printed, parsed = (
            (item.printed, item.parsed) if type(item) is s.Spellings else (item, [item])
        )
        ways = [(self.node(each), 1 if each is printed else 2) for each in parsed]
        others = [
            (node, self._tests.add(bit, bit, 0, 0), self._starts.add(self._starts_at(node)))
            for node, bit in ways
        ]
        menu = self._menus.add(0, 0, self._others.add_run(others), len(others), 0)
        starts = reduce(or_, (self._starts_at(node) for node, _ in ways), 0)
        return self._add(NodeOp.CHOICE, self._shared.field(bits), menu, starts)

    def root(self, tree: s.Syntax, restrictions: int) -> int:
        """Return the node of a form, which also leads to its restrictions if it has any."""
        node = self.node(tree)
        if not restrictions:
            return node
        return self._add(NodeOp.OBEYS, node, restrictions, self._starts_at(node))

    def _add(self, op: NodeOp, at: int, arg: int, starts: int) -> int:
        return self._nodes.add(op, at, arg, self._starts.add(starts))

    def _starts_at(self, node: int) -> int:
        return self._starts.rows[self._nodes.rows[node][-1]][0] if node else _NOTHING

    def _text(self, part: Spelling) -> int:
        if not any(part):
            return 0
        text = self._shared.texts.add(part.text)
        self.has_plus |= "+" in part.text
        return self._add(NodeOp.TEXT, text, +part.apart, _starts_of([part.text]))

    def _list(self, op: NodeOp, nodes: Sequence[int]) -> int:
        nodes = list(filter(None, nodes))
        if len(nodes) < (2 if op == NodeOp.SERIES else 1):
            return nodes[0] if nodes else 0
        starts = _NOTHING
        for its in map(self._starts_at, nodes):
            if op == NodeOp.ANY_ORDER:
                starts |= its | _starts_of(",")
            elif starts & _NOTHING:
                starts = starts & ~_NOTHING | its
        return self._add(op, self._lists.add_list(nodes), len(nodes), starts)

    def _grouped(self, items: Iterable[s.Syntax]) -> Iterator[int]:
        """Yield the node of each item, or of each run of modifiers."""
        for are_modifiers, run in runs_of(items):
            nodes = list(map(self.node, run))
            if not are_modifiers:
                yield from nodes
            for at in range(0, len(nodes) * are_modifiers, _MOST_MODIFIERS):
                yield self._list(NodeOp.ANY_ORDER, nodes[at : at + _MOST_MODIFIERS])

    def _new_menu(
        self, width: int, starts: tuple[int, ...], options: tuple[s.Syntax, ...]
    ) -> tuple[int, int]:
        """Return the position of a menu, and what its options start with."""
        listed = menu_of(width, starts, options, Takes.ALL)
        tests = {option: self._test(width, spans) for option, spans in listed.items()}
        words = [(option, test) for option, test in tests.items() if isinstance(option, Spelling)]
        # A small number is not to become a literal, so what needs no trailing word goes first.
        rest = sorted((o for o in tests if not isinstance(o, Spelling)), key=self._extents)
        nodes = [(self.node(option), tests[option]) for option in rest]
        others = [(node, test, self._starts.add(self._starts_at(node))) for node, test in nodes]
        firsts = _starts_of(word.text for word, _ in words)
        rows = [row for _, row in self._word_rows(words)]
        row = (self._words.add_run(rows), len(rows), self._others.add_run(others), len(others))
        menu = self._menus.add(*row, self._starts.add(firsts))
        return menu, reduce(or_, (self._starts_at(node) for node, _ in nodes), firsts)

    def _new_test(self, width: int, spans: tuple[range, ...]) -> int:
        facts = among(width, spans)
        # The bits beyond the field are never looked at.
        mask = facts.known | (1 << WORD) - (1 << width)
        if not facts.tests:
            return self._tests.add(mask, facts.word, 0, 0)
        at = self._spans.add_run((span.start, span.stop - 1) for span in spans)
        return self._tests.add(mask, facts.word, at, len(spans))

    def _extents_of(self, node: s.Syntax) -> tuple[int, int]:
        """Return the least and the most that `node` makes the length of an instruction, or 0."""
        if type(node) is s.Extent:
            return node.size, node.size
        if not node.mask:
            return 0, 0
        below = [self._extents(n) for n in set(s.children_of(node)) if n is not s.ILLEGAL]
        least, most = zip(*below or [(0, 0)], strict=True)
        return (max if type(node) is s.Series else min)(least), max(most)

    def _length(self, node: s.Syntax) -> int:
        """Return the most choices that one line can pass through."""
        below = set(s.children_of(node)) if type(node) is s.Choice else s.children_of(node)
        lengths = [self.length(child) for child in below if child.mask]
        return sum(lengths) if type(node) is s.Series else max(lengths, default=0) + 1


def _initial(char: str) -> int:
    if char.islower():  # Two bits, so that `v1` is not tried as `vcc`.
        return _FIRST_LETTER + 2 * (ord(char) - ord("a"))
    return 0 if char < " " else 1 if char.isdigit() else 2 + ord(char) % (_FLOAT - 2)


def _starts_of(texts: Iterable[str]) -> int:
    starts = 0
    for first, second in {(text[:1], text[1:2]) for text in texts}:
        bits = 1 if not first.islower() else 3 if not second else 2 if second.islower() else 1
        starts |= bits << _initial(first)
    return starts
