"""Makes up an instruction of a form, as a person would write one to show it.

The search goes through the form's syntax. At each choice it tries first the option that leaves the
plainest text: registers that differ from each other, small numbers, and no needless modifier.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import islice
from math import inf
from operator import or_
from typing import NamedTuple, assert_never

from tablegen.model.instructions import syntax as s
from tablegen.model.instructions.registers import RegisterFile

# The lowest registers of a file tend to have special uses.
_FIRST_REGISTER = 10
_NUMBERS = (16, 24, 32, 4, 3, 2, 1, 0)
_WIDE_NUMBER = 0x1234
_MOST_STEPS = 5_000
_MOST_SCANNED = 1 << 12

_mask_of = cache(s.mask_of)


class _Option(NamedTuple):
    """An option of a choice. All its `values` have the `word` in the bits of `mask`."""

    values: range
    node: s.Syntax
    mask: int
    word: int


class _PartialExample(NamedTuple):
    """An instruction so far. `open` holds bits that must end up with one of some values."""

    mask: int
    word: int
    used: tuple[s.Register | int, ...] = ()
    open: tuple[tuple[s.Bits, range], ...] = ()

    def with_bits(self, mask: int, word: int) -> "_PartialExample":
        return self._replace(mask=self.mask | mask, word=self.word | word & mask & ~self.mask)

    def fitting(self, bits: s.Bits, values: range) -> Iterator[int]:
        """Yield those of `values` that `bits` can still take."""
        known, value = s.extract(self.mask, bits), s.extract(self.word, bits)
        if known == (1 << len(bits)) - 1:
            return iter([value] if value in values else [])
        return (each for each in islice(values, _MOST_SCANNED) if each & known == value)

    def is_possible(self) -> bool:
        return all(next(self.fitting(*each), None) is not None for each in self.open)

    def closed(self) -> Iterator[int]:
        """Yield words in which all that is open has a value."""
        if not self.open:
            yield self.word
            return
        (bits, values), rest = self.open[0], self._replace(open=self.open[1:])
        for value in islice(self.fitting(bits, values), 4):
            yield from rest.with_bits(_mask_of(bits), s.deposit(value, bits)).closed()


class Examples:
    """Finds examples. Forms with the same operands share most of the search."""

    def __init__(self, files: Mapping[str, RegisterFile]) -> None:
        self._files = files
        self._costs, self._ranked = cache(self._find_cost), cache(self._rank)
        self._first = cache(lambda *start: next(self._search(*start), None))
        self._steps = 0

    def of(self, root: s.Syntax, mask: int, word: int) -> Iterator[int]:
        """Yield legal words that are like `word` in the bits of `mask`, the plainest first."""
        start = root, mask & root.mask, word & mask & root.mask
        if (first := self._first(*start)) is not None:
            yield first | word & mask
            yield from (other | word & mask for other in self._search(*start))

    def _search(self, root: s.Syntax, mask: int, word: int) -> Iterator[int]:
        items = root.items if isinstance(root, s.Series) else (root,)
        # Conditions come last, or they would choose the operands.
        ordered = tuple(sorted(items, key=lambda item: not s.has_text(item)))
        self._steps, draft = _MOST_STEPS, _PartialExample(mask, word)
        given = tuple(meaning for item in items for meaning in _meanings(item, draft))
        return self._solve(ordered, draft._replace(used=given))

    def _solve(self, nodes: tuple[s.Syntax, ...], draft: _PartialExample) -> Iterator[int]:
        """Yield the ways to make all `nodes` legal."""
        while nodes and not _is_open(nodes[0], draft):
            node, nodes = nodes[0], nodes[1:]
            if node is s.ILLEGAL:
                return
            if isinstance(node, s.Choice):
                nodes = (node.pick(s.extract(draft.word, node.bits)), *nodes)
            elif isinstance(node, s.Word) and node.meaning is not None:
                draft = draft._replace(used=(*draft.used, node.meaning))
            else:
                nodes = (*s.shown_under(node), *nodes)
        if not nodes:
            yield from draft.closed()
            return
        node, rest = nodes[0], nodes[1:]
        assert isinstance(node, s.Choice | s.Number)
        for below, chosen in self._ways(node, rest, draft):
            self._steps -= 1
            if self._steps < 0:
                return
            if chosen.is_possible():
                yield from self._solve((below, *rest), chosen)

    def _ways(
        self, node: s.Choice | s.Number, rest: Sequence[s.Syntax], draft: _PartialExample
    ) -> Iterator[tuple[s.Syntax, _PartialExample]]:
        """Yield each way to settle the bits of `node`, with what is then left of it."""
        own = _mask_of(node.bits)
        if isinstance(node, s.Number):
            for value in sorted(_numbers_for(node), key=draft.used.__contains__):
                chosen = draft.with_bits(own, s.deposit(value >> node.shift, node.bits))
                yield s.EMPTY, chosen._replace(used=(*draft.used, value))
            return
        affected = tuple(later for later in rest if later.mask & own & ~draft.mask)
        read = draft.mask & reduce(or_, (later.mask for later in affected), node.mask)
        ranked = self._ranked(node, affected, read, draft.word & read)
        for repeats in (False, True):
            for option in ranked:
                chosen = draft.with_bits(option.mask, option.word)
                if any(_is_used(m, draft) for m in _meanings(option.node, chosen)) == repeats:
                    still = ((node.bits, option.values),) if option.mask != own else ()
                    yield option.node, chosen._replace(open=draft.open + still)

    def _rank(
        self, node: s.Choice, affected: tuple[s.Syntax, ...], mask: int, word: int
    ) -> list[_Option]:
        """Return the legal options, first those that leave the plainest text here and later."""
        costs = {
            option: sum(
                self._cost(each, mask | option.mask, word | option.word)
                for each in (option.node, *affected)
            )
            for option in _options(node)
            if not (option.word ^ word) & option.mask & mask
        }
        return sorted((option for option in costs if costs[option] < inf), key=costs.__getitem__)

    def _cost(self, node: s.Syntax, mask: int, word: int) -> float:
        return self._costs(node, mask & node.mask, word & node.mask)

    def _find_cost(self, node: s.Syntax, mask: int, word: int) -> float:
        """Estimate how far from plain the text of `node` must be, given the bits in `mask`."""
        match node:
            case s.Word(meaning=s.Register(_, file, first, _)):
                size = len(self._files[file].names)
                return 1 + 1 / size + (first - min(_FIRST_REGISTER, size // 3)) % size / 1e6
            case s.Word(meaning=int(value)):
                return 4 + min(abs(value - 4), 999) / 1e3
            case s.Word():
                return 1.8 + len(node.text) / 1e3 if node.text.strip(", ") else 0
            case s.Number():
                # A little more than a name in brackets, such as `message(NAME)`.
                return 8
            case s.Extent():
                return 10
            case s.Choice() if not _mask_of(node.bits) & ~mask:
                return self._cost(node.pick(s.extract(word, node.bits)), mask, word)
            case s.Choice():
                fitting = (o for o in _options(node) if not (o.word ^ word) & o.mask & mask)
                costs = (self._cost(o.node, mask | o.mask, word | o.word) for o in fitting)
                return min(costs, default=inf)
            case s.Spellings():
                # Text that is only printed would not assemble to these bytes.
                doubt = 0 if node.printed in node.parsed else 10 if node.parsed else 1000
                return self._cost(node.printed, mask, word) + doubt
            case s.Illegal():
                return inf
            case s.Series() | s.Operand() | s.Fraction() | s.Target() | s.Effect():
                return sum(self._cost(child, mask, word) for child in s.children_of(node))
        assert_never(node)


@cache
def _options(node: s.Choice) -> list[_Option]:
    options = []
    for values, option in node.ranges():
        if option is not s.ILLEGAL:
            shared = -1 << (values.start ^ values.stop - 1).bit_length()
            bits = s.deposit(shared, node.bits), s.deposit(values.start & shared, node.bits)
            options.append(_Option(values, option, *bits))
    return options


def _is_open(node: s.Syntax, draft: _PartialExample) -> bool:
    return isinstance(node, s.Choice | s.Number) and bool(_mask_of(node.bits) & ~draft.mask)


def _numbers_for(node: s.Number) -> list[int]:
    room = len(node.bits) - node.signed
    is_wide = room >= (16 if node.style[-1] in "xX" else 32)
    values = (_WIDE_NUMBER, *_NUMBERS) if is_wide else _NUMBERS
    return [v for v in values if not v >> node.shift >> room and not v % (1 << node.shift)]


def _meanings(node: s.Syntax, draft: _PartialExample) -> Iterator[s.Register | int]:
    """Yield the registers and the constants of `node`, as far as it is settled."""
    if isinstance(node, s.Word) and node.meaning is not None:
        yield node.meaning
    elif not isinstance(node, s.Choice):
        for child in s.shown_under(node):
            yield from _meanings(child, draft)
    elif not _is_open(node, draft):
        yield from _meanings(node.pick(s.extract(draft.word, node.bits)), draft)


def _is_used(meaning: s.Register | int, draft: _PartialExample) -> bool:
    if isinstance(meaning, int):
        return meaning in draft.used
    file, first, size = meaning.file, meaning.first, meaning.size
    others = (each for each in draft.used if not isinstance(each, int) and each.file == file)
    return any(other.first < first + size and first < other.first + other.size for other in others)
