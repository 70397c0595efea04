"""Looks for a line that two syntaxes both read, as different bytes.

The two grammars are walked side by side. Bits that nothing later reads are compared and forgotten
at once, so 256 registers lead to one way on, and the answer for an operand serves all its forms.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial, reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from tablegen import limits
from tablegen.diagnostics import UnplacedError
from tablegen.lines.facts import DIFFERENT, NOTHING, SECOND, Facts, of_second, on_both
from tablegen.lines.grammar import (
    EMPTY,
    END,
    GAP,
    Alternatives,
    Digits,
    Float,
    Grammar,
    Modifiers,
    Node,
    Nodes,
    Pair,
    Words,
    followed,
    initials,
)
from tablegen.lines.spelling import Takes
from tablegen.lines.tokens import Step, Tokens
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form

_MOST_REMEMBERED = 100_000
_COMMA = initials(",")
_TOKENS = (Words, Digits, Float)
# How a place was reached: one step, or two trails after each other.
_Trail: TypeAlias = "Step | tuple[_Trail, _Trail] | None"
# Where two nodes lead: what is left of each, which for one of them is nothing, and the facts.
_Outcomes: TypeAlias = Mapping[tuple[Node, Node, Facts], _Trail]


class TooHardError(UnplacedError):
    """The search took more steps than it may."""


class SharedLine(NamedTuple):
    """A line, and its bits in two forms, with the features that it needs above them.

    Attributes:
        loose: The bits in which the two may differ only because the text leaves them open.
    """

    line: str
    one: int
    other: int
    loose: int


class _Following(NamedTuple):
    """What comes after two nodes: the bits that it reads, and how each side's text starts."""

    live: int
    after_one: int
    after_other: int
    free: int


class LineSearch:
    """Remembers what it has worked out, so use one for many questions.

    Of the lines that are alike for its purpose it gives one. Another `seed` may give another.
    """

    def __init__(self, seed: int = 0) -> None:
        self._nodes = nodes = Nodes()
        self._grammar, self._tokens = cache(partial(Grammar, nodes)), Tokens(nodes, seed)
        self._known: dict[tuple[object, ...], _Outcomes] = {}
        self._older = dict(self._known)  # Forgotten next, but for what is asked again.
        self._optional_operands = cache(self._count_optional_operands)
        self.steps = self._last_step = 0

    def shared(self, one: Form, other: Form, compare: bool, lead: str = "") -> list[SharedLine]:
        """Return lines, less the mnemonic, that both forms read. May raise `TooHardError`.

        Their bits may still be illegal for what the form prints, or be a special case of it.

        Args:
            compare: Leave out the lines for which both give the same bits.
            lead: Tidy text that `other` has before its syntax.
        """
        if (one.bits ^ other.bits) & one.mask & other.mask & ~s.CODE:
            return []
        first = self._grammar(0, Takes.ALL, False).node(one.syntax)
        second = self._grammar(SECOND, Takes.ALL, False).node(other.syntax)
        second = self._nodes.pair(self._nodes.text(lead), second)
        return self._lines(first, second, _start(one, other, compare), 0)

    def misread(self, form: Form, free: int) -> list[SharedLine]:
        """Return lines that a form prints, and also reads as other bits of the same length.

        A line may leave out operands that are optional. The bits in `free` count with every value
        for which the line is printed. Other bits that it leaves open are as the parser sets them.
        """
        start, printed = _start(form, form, True), self._sized(form, Takes.PRINTED, Takes.ALL)
        found = self._lines(*printed, start, free)
        if self._optional_operands(form.syntax) > 1:
            shortened = self._lines(*self._sized(form, Takes.OPTIONAL, Takes.OPTIONAL), start, 0)
            # What is left out is open on purpose.
            found += (each._replace(loose=0) for each in shortened)
        return found

    def _sized(self, form: Form, first: Takes, second: Takes) -> tuple[Node, Node]:
        one, other = self._grammar(0, first, True), self._grammar(SECOND, second, True)
        return one.node(form.syntax), other.node(form.syntax)

    def _count_optional_operands(self, node: s.Syntax) -> int:
        if type(node) is s.Operand and node.modifier:
            return 0
        below = list(map(self._optional_operands, s.children_of(node)))
        is_optional = type(node) is s.Spellings and s.EMPTY in node.parsed
        return is_optional + (sum(below) if type(node) is s.Series else max(below, default=0))

    def _lines(self, one: Node, other: Node, start: Facts, free: int) -> list[SharedLine]:
        if len(self._known) > _MOST_REMEMBERED:
            self._older, self._known = self._known, {}
        self._last_step = min(self.steps + limits.STEPS_OF_A_COMPARISON, limits.STEPS)
        try:
            outcomes = self._meet(one, other, start, _Following(0, EMPTY, EMPTY, free))
        except RecursionError:
            raise TooHardError from None
        found: list[SharedLine] = []
        for (*rests, facts), trail in outcomes.items():
            ended = facts.settled(on_both(facts.known | free), free)
            if rests == [END, END] and ended and ended.differ:
                found += _examples(start, trail, free, ended.differ & s.CODE)
        return found

    def _meet(self, one: Node, other: Node, facts: Facts, context: _Following) -> _Outcomes:
        """Return where two nodes lead. Only the facts that bear on them go into the question."""
        live, after_one, after_other, free = context
        if not followed(one.first, after_one) & followed(other.first, after_other):
            return {}
        scope, differ = facts.around(one.mask | other.mask), facts.differ
        own = facts.within(scope, differ and DIFFERENT)
        live &= scope
        key = (one, other, own, live, after_one, after_other, free & scope)
        if (outcomes := self._known.get(key)) is None:
            if (outcomes := self._older.pop(key, None)) is None:
                inner = _Following(live, after_one, after_other, free & scope)
                outcomes = self._work_out(one, other, own, inner, scope)
            self._known[key] = outcomes
        if own == facts:
            return outcomes
        known, word, tests, _ = facts.within(~scope, 0)
        self._spend(len(outcomes))
        return {
            (a, b, Facts(known | f.known, word | f.word, tests + f.tests, differ or f.differ)): way
            for (a, b, f), way in outcomes.items()
        }

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._last_step:
            raise TooHardError

    def _work_out(
        self, one: Node, other: Node, facts: Facts, context: _Following, scope: int
    ) -> _Outcomes:
        outcomes: dict[tuple[Node, Node, Facts], _Trail] = {}
        for rest, other_rest, found, trail in self._ways(one, other, facts, context):
            self._spend(1)
            dead = scope & ~found.around(context.live | rest.mask | other_rest.mask)
            if kept := found.settled(dead, context.free) if dead else found:
                outcomes.setdefault((rest, other_rest, kept), trail)
        return _without_narrower(outcomes) if len(outcomes) > 1 else outcomes

    def _ways(
        self, one: Node, other: Node, facts: Facts, context: _Following
    ) -> Iterator[tuple[Node, Node, Facts, _Trail]]:
        live, after_one, after_other, free = context
        (head, tail), (other_head, other_tail) = _split(one), _split(other)
        is_ready, other_is_ready = (n is END or type(n) in _TOKENS for n in (head, other_head))
        if is_ready and other_is_ready and END in (one, other):
            yield one, other, facts, None
        elif GAP in (head, other_head):
            if not (_is_glued(head) or _is_glued(other_head)):
                rests = tail if head is GAP else one, other_tail if other_head is GAP else other
                for key, trail in self._meet(*rests, facts, context).items():
                    yield *key, (Step(" ", NOTHING), trail)
        elif tail is not END or other_tail is not END:
            later = followed(tail.first, after_one), followed(other_tail.first, after_other)
            inner = _Following(live | tail.mask | other_tail.mask, *later, free)
            for (a, b, found), trail in self._meet(head, other_head, facts, inner).items():
                rests = self._nodes.pair(a, tail), self._nodes.pair(b, other_tail)
                for key, further in self._meet(*rests, found, context).items():
                    yield *key, (trail, further)
        elif isinstance(one, _TOKENS) and isinstance(other, _TOKENS):
            later = after_one, after_other
            for step in self._tokens.steps(one, other, facts, facts.around(live), later):
                rest, other_rest = step.rests
                goes_on = followed(rest.first, after_one) & followed(other_rest.first, after_other)
                if goes_on and (both := facts.plus(step.facts)):
                    yield rest, other_rest, both, step
        else:
            yield from self._branches(one, other, facts, context)

    def _branches(
        self, one: Node, other: Node, facts: Facts, context: _Following
    ) -> Iterator[tuple[Node, Node, Facts, _Trail]]:
        # Shuffling is slow, so modifiers that face others keep their order where they can: it takes
        # only one side to find an order that both read, and the same modifiers need none. But a
        # modifier may also take a comma from what follows on the other side.
        are_both = type(one) is Modifiers and type(other) is Modifiers
        are_same = type(one) is Modifiers and type(other) is Modifiers and one.items == other.items
        shuffles_one = not are_both or bool(context.after_other & _COMMA)
        shuffles_other = not are_same or bool(context.after_one & _COMMA)
        others = [
            (taken, node, followed(node.first, context.after_other))
            for taken, node in _options(other, shuffles_other)
        ]
        for taken, node in _options(one, shuffles_one):
            first = followed(node.first, context.after_one)
            for other_taken, other_node, other_first in others:
                said = first & other_first and taken.plus(other_taken)
                if said and (both := facts.plus(said)):
                    step = Step("", said)
                    for key, trail in self._meet(node, other_node, both, context).items():
                        yield *key, (step, trail)


def _start(one: Form, other: Form, compare: bool) -> Facts:
    known, word = one.mask | of_second(other.mask), one.bits | of_second(other.bits)
    return Facts(known, word, differ=0 if compare else DIFFERENT)


def _split(node: Node) -> tuple[Node, Node]:
    return (node.head, node.tail) if type(node) is Pair else (node, END)


def _is_glued(node: Node) -> bool:
    return type(node) is Words and any(entry.glued for entry in node.words.entries[:1])


def _options(node: Node, shuffle: bool) -> list[tuple[Facts, Node]]:
    if type(node) is Modifiers:
        return [(NOTHING, node.shuffled() if shuffle else node.in_order)]
    return list(node.options) if type(node) is Alternatives else [(NOTHING, node)]


def _without_narrower(outcomes: _Outcomes) -> _Outcomes:
    """Leave out those that only know more than another, such as the value of a shared literal."""
    masks = defaultdict(set)
    for *rests, facts in outcomes:
        masks[*rests].add(facts.known)

    def is_narrower(one: Node, other: Node, facts: Facts) -> bool:
        for known in masks[one, other]:
            more = facts.known & ~known
            if not more or known & ~facts.known:
                continue
            is_alike = all(not (x ^ x >> SECOND) & s.CODE for x in (more, facts.word & more))
            wider = Facts(known, facts.word & known, facts.tests, facts.differ)
            if (facts.differ or is_alike) and (one, other, wider) in outcomes:
                return True
        return False

    return {key: trail for key, trail in outcomes.items() if not is_narrower(*key)}


def _steps(trail: _Trail) -> Iterator[Step]:
    waiting = [trail]
    while waiting:
        if isinstance(each := waiting.pop(), Step):
            yield each
        elif each:
            waiting += reversed(each)


def _examples(start: Facts, trail: _Trail, free: int, loose: int) -> Iterator[SharedLine]:
    """Yield the line of a trail, with a few settings of the bits that it leaves open."""
    facts: Facts | None = start
    for step in _steps(trail):
        facts = facts and facts.plus(step.facts)
    if not facts:
        return
    typed = "".join(step.text for step in _steps(trail))
    line = " ".join(typed.encode("ascii", "ignore").decode().replace(",", ", ").split())
    unread = free & ~reduce(or_, [test.mask for test in facts.tests], facts.known)
    for word in facts.solutions(free):
        first, features = word % (1 << SECOND), word % (1 << SECOND) & ~s.CODE
        for flipped in dict.fromkeys([0, unread & -unread]):
            yield SharedLine(line, first | flipped, word >> SECOND | features, loose)
