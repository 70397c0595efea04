"""Asks the search for a line that an old and a new form both read, each under some conditions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeAlias

from tablegen.compare.instructions.conditions import Conditions, items_of
from tablegen.compare.instructions.decoding import Decoding
from tablegen.compare.instructions.sizes import Sizes
from tablegen.lines.search import LineSearch, SharedLine, TooHardError
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Form

# How often one question may be put to the search, each time with more of its conditions.
_MOST_SEARCHES = 200


class Readings(NamedTuple):
    """The ways to read a line by `tree` that have `bits` under `mask`, and meet `condition`."""

    tree: s.Syntax
    mask: int = 0
    bits: int = 0
    condition: s.Syntax = s.EMPTY


_Pair: TypeAlias = tuple[Readings, Readings]


def readings_of(form: Form, tree: s.Syntax, side: Decoding, compared: int) -> Readings:
    """Return the readings of `form` by `tree`, with the bits that are read or `compared`."""
    condition = side.bytes_of(form, asked=0)
    # The parser gives what the syntax does not read the value that the form has.
    unread = ~form.syntax.mask & ~(-1 << 8 * form.size)
    mask = (form.mask | unread) & (tree.mask | condition.mask | compared)
    return Readings(tree, mask, (form.bits | form.preset) & mask, condition)


class LineFinder:
    """Remembers its answers, so forms with the same operands share the work.

    The search takes forms, so each method is given one in which to put the trees.
    """

    def __init__(self, conditions: Conditions) -> None:
        self._conditions, self._search = conditions, LineSearch()
        self._have_text: dict[tuple[s.Syntax, s.Syntax], bool] = {}
        self._lines: dict[tuple[_Pair, bool], SharedLine | None] = {}
        self._texts, self._sizes = cache(self._only_texts), Sizes(conditions)

    def after(self, text: str, tree: s.Syntax) -> s.Syntax:
        """Return `tree` with some text before it."""
        conditions = self._conditions
        return conditions.joined([conditions.trees.word(text), tree]) if text else tree

    def share_text(self, form: Form, old: s.Syntax, new: s.Syntax) -> bool:
        """Say whether two trees may have a text in common. That is seldom, and quick to deny."""
        if (key := (self._texts(old), self._texts(new))) not in self._have_text:
            self._have_text[key] = True
            with suppress(TooHardError):
                pair = Readings(key[0]), Readings(key[1])
                self._have_text[key] = bool(self._shared(form, pair, may_agree=False))
        return self._have_text[key]

    def _only_texts(self, node: s.Syntax) -> s.Syntax:
        """Return a tree that takes every text of `node`, and reads no bits but for numbers."""
        trees = self._conditions.trees
        match node:
            case s.Choice(options=below) | s.Spellings(parsed=below):
                texts = [t for t in dict.fromkeys(map(self._texts, below)) if t is not s.ILLEGAL]
                return trees.spellings(texts[0], texts) if texts else s.ILLEGAL
            case s.Operand():
                return trees.operand(self._texts(node.item), modifier=node.modifier)
            case s.Series():
                return self._conditions.joined(map(self._texts, node.items))
            case s.Word():
                return trees.word(node.text)
            case s.Target() | s.Extent() | s.Effect():
                return s.EMPTY
        return node

    def line(
        self, form: Form, old: Readings, new: Readings, may_agree: bool, shortest_wins: bool
    ) -> str | None:
        """Return a line, less its mnemonic, with both readings. May raise `TooHardError`.

        Args:
            may_agree: They can be the same bytes, and then the line does not count.
            shortest_wins: Nor does it if the new reading has a longer trailing word.
        """
        for pair in self._no_longer(old, new) if shortest_wins else [(old, new)]:
            if (pair, may_agree) not in self._lines:
                self._lines[pair, may_agree] = self._line(form, pair, may_agree)
            if found := self._lines[pair, may_agree]:
                return found.line
        return None

    def bits_for(self, form: Form, text: str, mask: int = 0, bits: int = 0) -> int | None:
        """Return bits as which a form reads a text, if any are as `bits` under `mask`.

        May raise `TooHardError`.
        """
        taken = Readings(form.syntax, mask, bits & mask, self._conditions.legality(form.syntax))
        found = self._line(form, (Readings(self._conditions.trees.word(text)), taken), False)
        return found.other if found else None

    def is_clear(self, form: Form) -> bool:
        """Say whether a form reads all that it prints in one way. May raise `TooHardError`."""
        self._search.steps = 0
        return not self._search.misread(form, form.syntax.mask & ~form.mask & s.CODE)

    def _no_longer(self, old: Readings, new: Readings) -> Iterator[_Pair]:
        """Yield, for each size, the old readings that are so long and the new ones no longer."""
        joined, sizes = self._conditions.joined, self._sizes
        yield old, new._replace(tree=sizes.at_most(new.tree, 0))
        for size in sorted(sizes.of(old.tree)):
            long = old._replace(condition=joined([old.condition, sizes.at_least(old.tree, size)]))
            yield long, new._replace(tree=sizes.at_most(new.tree, size))

    def _line(self, form: Form, first: _Pair, may_agree: bool) -> SharedLine | None:
        # The search knows only plain tests. Where its answer breaks another condition, that is
        # split into a test and a smaller condition, and it is asked again.
        waiting = [first]
        for _ in range(_MOST_SEARCHES):
            pair, narrower = waiting.pop(), None
            for found in self._shared(form, pair, may_agree):
                if (narrower := self._narrower(pair, found)) is None:
                    return found
            waiting += narrower or []
            if not waiting:
                return None
        raise TooHardError

    def _narrower(self, pair: _Pair, found: SharedLine) -> Sequence[_Pair] | None:
        """Return the questions to ask instead, if `found` breaks a condition."""
        old, new = pair
        if (cases := self._cases(old, found.one)) is not None:
            return [(case, new) for case in cases]
        if (cases := self._cases(new, found.other)) is not None:
            return [(old, case) for case in cases]
        return None

    def _cases(self, readings: Readings, word: int) -> list[Readings] | None:
        joined, parts = self._conditions.joined, items_of(readings.condition)
        broken = next((part for part in parts if s.refuses(part, -1, word)), None)
        if broken is None:
            return None
        rest = [part for part in parts if part is not broken]
        return [
            readings._replace(tree=joined([test, readings.tree]), condition=joined([*rest, more]))
            for test, more in self._conditions.branches(broken)
        ]

    def _shared(self, form: Form, pair: _Pair, may_agree: bool) -> list[SharedLine]:
        one, other = (replace(form, syntax=r.tree, mask=r.mask, bits=r.bits) for r in pair)
        self._search.steps = 0  # A question gets all its steps, however many came before.
        return self._search.shared(one, other, compare=may_agree)
