"""Finds syntax that loses something: bytes that print alike, or none that are legal at all."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import compress, pairwise
from operator import and_, or_
from typing import Any, NamedTuple

from tablegen import limits
from tablegen.diagnostics import UnplacedError, error
from tablegen.evaluate.instructions.blocks import Point
from tablegen.evaluate.instructions.layouts import Arrangement
from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.forms import Placed

_FEW_BITS, _TIED_BITS = 10, 6
_FEW_VALUES = 1 << _FEW_BITS
_TARGET_IS_SILENT = "target() prints nothing, so show its field too: {offset}{target(offset)}"


class _Loss(NamedTuple):
    """Two settings of the bits in `mask` that give the same text."""

    mask: int
    words: tuple[int, int]
    text: str | None
    hint: str = "make one of them illegal or, if that is meant, give it a rule with 'parse: false'"


def field_values(fields: Mapping[str, Placed], mask: int, word: int) -> str:
    """Spell what `word` holds in those of `fields` that have bits in `mask`."""
    shown = {name: field.bits for name, field in fields.items() if s.mask_of(field.bits) & mask}
    return ", ".join(f"{name}={s.extract(word, bits)}" for name, bits in shown.items())


def guards(node: s.Syntax) -> Iterator[s.Choice]:
    """Yield the choices that every instruction passes through, and that refuse some values."""
    if type(node) is s.Choice and s.ILLEGAL in node.options:
        yield node
    elif type(node) is s.Spellings:
        yield from guards(node.printed)
    elif type(node) in (s.Series, s.Operand):
        for child in s.children_of(node):
            yield from guards(child)


def common_word(one: s.Syntax, other: s.Syntax, mask: int, word: int) -> int | None:
    """Return a word that is legal for both trees, and is `word` under `mask`, if one is at hand."""
    for guard in (*guards(one), *guards(other)):
        own = s.mask_of(guard.bits) & ~mask
        tried = (value for values, _ in guard.ranges() for value in values[:_FEW_VALUES])
        words = (word | s.deposit(value, guard.bits) & own for value in tried)
        mask |= own
        legal = (w for w in words if not (s.refuses(one, mask, w) or s.refuses(other, mask, w)))
        word = next(legal, word)
    return None if s.refuses(one, s.CODE, word) or s.refuses(other, s.CODE, word) else word


def excludes(one: s.Syntax, other: s.Syntax, mask: int = 0, word: int = 0) -> bool:
    """Say whether no bytes that have `word` under `mask` can be legal for both trees.

    True is sure. False may also mean that showing it would take more than one field at a time.
    """
    if s.refuses(one, mask, word) or s.refuses(other, mask, word):
        return True
    sides = dict.fromkeys([(one, other), (other, one)])
    for guard, rest in ((guard, rest) for own, rest in sides for guard in guards(own)):
        legal = [values for values, option in guard.ranges() if option is not s.ILLEGAL]
        if sum(values.stop - values.start for values in legal) <= _FEW_VALUES:
            own = s.mask_of(guard.bits)
            words = (s.deposit(value, guard.bits) for values in legal for value in values)
            if all((w ^ word) & mask & own or s.refuses(rest, mask | own, word | w) for w in words):
                return True
    return False


class LossFinder:
    """Checks trees, each part once."""

    def __init__(self, comments: Sequence[str]) -> None:
        self._marks = re.compile("|".join(map(re.escape, ["/*", *comments])))
        self._mark_in = cache(self._find_mark)
        self.is_never_legal = cache(lambda tree: excludes(tree, tree))
        self._find, self._shows = cache(self._loss_in), cache(self._shown_bits)
        self.always_shown = cache(self._always_shown_bits)
        self._look, self._resolved = cache(_look), cache(self._resolve)

    def check(self, tree: s.Syntax, settled: int, arranged: Arrangement, point: Point) -> None:
        """Refuse a tree that prints two instructions alike. The bits in `settled` do not count."""
        try:
            # Without the whole tree, the answer for a part holds for every form that has it.
            loss = self._find(tree, settled & tree.mask, s.EMPTY)
            loss = loss and self._find(tree, settled & tree.mask, tree)
        except UnplacedError as mistake:
            raise mistake.at(point.place("syntax")) from None
        if loss:
            one, other = (field_values(arranged.fields, loss.mask, word) for word in loss.words)
            alike = f"both print as {loss.text!r}" if loss.text else "print alike"
            raise error(f"{one} and {other} {alike}", point.place("syntax"), loss.hint)

    def check_comments(self, mnemonic: str, tree: s.Syntax, point: Point) -> None:
        """Refuse text that the parser would take for a comment."""
        in_name = self._marks.search(mnemonic)
        if found := in_name or self._mark_in(tree):
            where = point.place("name" if in_name else "syntax")
            message = f"{found.string!r} can never be typed: '{found[0]}' starts a comment"
            raise error(message, where, "the instruction set's 'comments' say what does")

    def _find_mark(self, node: s.Syntax) -> re.Match[str] | None:
        if type(node) is s.Word:
            return self._marks.search(node.text)
        if type(node) is s.Spellings and node.printed not in node.parsed:
            return None
        return next(filter(None, map(self._mark_in, s.children_of(node))), None)

    def _shown_bits(self, node: s.Syntax) -> int | None:
        """Return the bits that bear on the text of `node`, or None if it has no text."""
        if type(node) is s.Word:
            return 0 if node.text else None
        if type(node) is s.Number:
            return node.mask
        below = set(s.shown_under(node))
        shown = [bits for bits in map(self._shows, below) if bits is not None]
        return reduce(or_, shown, s.mask_of(s.bits_of(node))) if shown else None

    def _always_shown_bits(self, node: s.Syntax) -> int:
        """Return the bits that bear on every text of `node`."""
        if not self._shows(node):
            return 0
        below = [self.always_shown(child) for child in set(s.shown_under(node)) - {s.ILLEGAL}]
        combine = and_ if type(node) is s.Choice else or_
        return s.mask_of(s.bits_of(node)) | reduce(combine, below or [0])

    def _loss_in(self, node: s.Syntax, elsewhere: int, whole: s.Syntax) -> _Loss | None:
        """Look under `node`, given the bits that other parts of the text show.

        Bits that are illegal for `whole` do not count.
        """
        below: Sequence[tuple[s.Syntax, int]] = []
        match node:
            case s.Series():
                _check_apart(node)
                shown = [self._shows(item) or 0 for item in node.items]
                others = (reduce(or_, shown[:at] + shown[at + 1 :]) for at in range(len(shown)))
                below = list(zip(node.items, others, strict=True))
            case s.Choice():
                if loss := self._own_loss(node, elsewhere, whole):
                    return loss
                # Whatever these bits do further down has just been looked at.
                below = [(option, s.mask_of(node.bits)) for option in dict.fromkeys(node.options)]
            case s.Spellings() if node.printed in node.parsed:
                below = [(node.printed, 0)]
            case s.Operand():
                below = [(node.item, 0)]
            case s.Target() if hidden := node.mask & ~elsewhere:
                return _Loss(hidden, (0, hidden & -hidden), None, _TARGET_IS_SILENT)
        losses = (self._find(n, (elsewhere | more) & n.mask, whole) for n, more in below if n.mask)
        return next(filter(None, losses), None)

    def _own_loss(self, choice: s.Choice, elsewhere: int, whole: s.Syntax) -> _Loss | None:
        bits, own = choice.bits, s.mask_of(choice.bits)
        if not own & s.CODE & ~elsewhere:
            return None
        # A narrow number of the same field may print like one of the other options.
        for look in map(self._look, dict.fromkeys(choice.options)):
            is_same_field = type(look) is s.Number and look.mask & own
            if is_same_field and (look.mask | own).bit_count() <= _FEW_BITS:
                bits, own = tuple(sorted({*bits, *look.bits})), own | look.mask
        values: Sequence[int]
        options: Sequence[s.Syntax]
        if len(bits) > limits.TABLE_BITS:
            # Any two neighbours stand for the rest of a range.
            pairs = [(v, option) for values, option in choice.ranges() for v in values[:2]]
            values, options = zip(*pairs, strict=True)
        else:
            values, options = range(1 << len(bits)), self._resolved(choice, bits)
        looks = list(map(self._look, options))
        if numbers := {n for n in set(looks) if type(n) is s.Number and not n.mask & ~own}:
            looks = [
                look.text(s.extract(s.deposit(value, bits), look.bits)) if look in numbers else look
                for value, look in zip(values, looks, strict=True)
            ]
        repeated = {look for look, count in Counter(looks).items() if count > 1} - {None}
        seen: dict[tuple[object, int], list[int]] = {}
        visible = cache(lambda mask: s.extract(elsewhere | mask | ~s.CODE, bits))
        legal = self._legal_with(whole, bits)
        is_repeated = map(repeated.__contains__, looks)
        for value, look in compress(zip(values, looks, strict=True), is_repeated):
            text, mask = (look, 0) if isinstance(look, str) else (None, look.mask)
            alike = seen.setdefault((look, value & visible(mask)), [])
            if whole.mask and not legal(value):
                continue
            for first in (first for first in alike if legal(first) & legal(value)):
                one, other = s.deposit(first, bits), s.deposit(value, bits)
                return _Loss(one ^ other, (one, other), text)
            alike.append(value)
        return None

    def _legal_with(self, whole: s.Syntax, bits: s.Bits) -> Callable[[int], int]:
        """Return what gives, for a value of `bits`, a bit for each setting that it is legal with.

        Those are settings of the shown bits that a guard ties to `bits`, or of the first few.
        """
        own = s.mask_of(bits)
        tied = reduce(or_, (guard.mask for guard in guards(whole) if guard.mask & own), 0)
        near = s.bits_in(tied & self.always_shown(whole) & ~own)[:_TIED_BITS]
        mask, words = own | s.mask_of(near), [s.deposit(n, near) for n in range(1 << len(near))]

        @cache
        def legal(value: int) -> int:
            word = s.deposit(value, bits)
            return s.mask_of(n for n, w in enumerate(words) if not s.refuses(whole, mask, word | w))

        return legal

    def _resolve(self, node: s.Syntax, bits: s.Bits) -> Sequence[s.Syntax]:
        """Return what is left of `node` for each value of `bits`."""
        inner = _inner(node)
        if type(inner) is not s.Choice or not set(inner.bits) <= set(bits):
            return (node,) * (1 << len(bits))
        return inner.through(bits, lambda option: self._resolved(option, bits))


def _check_apart(series: s.Series) -> None:
    """Refuse a number that the parser could not tell from the text before it."""
    shown = (item for item in map(_inner, series.items) if type(item) not in (s.Target, s.Effect))
    for before, number in pairwise(shown):
        if type(number) is not s.Number or number.style.startswith("+"):
            continue
        if type(before) is s.Word and before.text.lower().endswith("0x"):
            if number.style[-1] in "xX":
                raise UnplacedError("the '0x' is part of the number; for '0x{n:x}', write '{n:#x}'")
            raise UnplacedError("this number is not hexadecimal; for '0x{n}', write '{n:#x}'")
        if before.mask and _may_end_in_a_digit(before):
            raise UnplacedError("a number runs into the digits before it; put text between them")


def _may_end_in_a_digit(node: s.Syntax) -> bool:
    node = _inner(node)
    if type(node) is s.Word:
        return node.text[-1:].isdigit()
    if type(node) is s.Series:
        return _may_end_in_a_digit(node.items[-1])
    if type(node) is s.Choice:
        return any(map(_may_end_in_a_digit, set(node.options)))
    return type(node) is s.Number


def _look(node: s.Syntax) -> Any:
    """Return what is equal for nodes that print alike, or None for one that does not count."""
    node = _inner(node)
    if type(node) is s.Word:
        return node.text.lower()
    return None if node is s.ILLEGAL or type(node) is s.Spellings else node


def _inner(node: s.Syntax) -> s.Syntax:
    """Return what `node` prints, unless that is never parsed."""
    while type(node) is s.Operand or (type(node) is s.Spellings and node.printed in node.parsed):
        node = s.children_of(node)[0]
    return node
