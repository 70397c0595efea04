"""Syntax: a small tree that says what text the bits of an instruction stand for.

Printing walks a tree forwards, from bits to text, and parsing backwards. A bit is named by its
place in memory: bit 0 is the lowest of the first byte. The features of a machine count as further
bits, from `FEATURES_AT` on, so that a tree reads them as it reads a field. So does the context that
one instruction leaves for the next, from `CONTEXT_AT` on.

`Trees` makes every node, and never two that are alike, so nodes are compared by identity.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, reduce
from itertools import chain, compress, repeat
from operator import attrgetter, is_not, or_, sub
from typing import Any, NamedTuple, TypeAlias, TypeVar, assert_never

from tablegen import limits
from tablegen.diagnostics import UnplacedError

FEATURES_AT = 8 * limits.LAYOUT_BYTES
CONTEXT_AT = FEATURES_AT + limits.FEATURES
# The bits of a word that are an instruction's, and no features.
CODE = (1 << FEATURES_AT) - 1
READ, WRITE = 1, 2
ACCESS_NAMES = {READ: "r", WRITE: "w", READ | WRITE: "rw"}
ACCESSES = {name: access for access, name in ACCESS_NAMES.items()}

# The places of the bits of a value, the least significant first.
Bits: TypeAlias = tuple[int, ...]
# A format that `styles.py` reads.
Style: TypeAlias = str


class Register(NamedTuple):
    """`size` registers of a file from `first` on, and how the text spells them.

    Attributes:
        is_any: The instruction may use any of them, and its bytes do not say which.
    """

    name: str
    file: str
    first: int
    size: int
    is_any: bool = False


class Traits(NamedTuple):
    """What a description says of an operand, beside its text.

    Attributes:
        applies: The modifiers that its text applies to it, such as `neg`.
        signed: Its number has a sign, though it may print without.
        width: If it is a float, how many bits that has, of which `exponent` are its exponent.
        operation: The text names this further instruction, whose operands follow.
        all_or_none: The restriction that counts whether it is typed as it prints.
        unlisted: The assembler takes its text, but an instruction's page does not offer it.
    """

    name: str = ""
    type: str = ""
    applies: tuple[str, ...] = ()
    signed: bool = False
    width: int = 0
    exponent: int = 0
    operation: str = ""
    all_or_none: str = ""
    unlisted: bool = False

    def over(self, inner: "Traits") -> "Traits":
        """Return these, with those of a part where these are silent."""
        if inner is NO_TRAITS:
            return self
        own: list[Any] = [mine or its for mine, its in zip(self, inner, strict=True)]
        return Traits(*own)._replace(applies=(*self.applies, *inner.applies))


NO_TRAITS = Traits()


@dataclass(frozen=True, slots=True, eq=False)
class _SyntaxNode:
    mask: int = field(repr=False)
    """Every bit that the node or one under it reads."""


@dataclass(frozen=True, slots=True, eq=False)
class Illegal(_SyntaxNode):
    """Bits that lead here are no instruction."""


@dataclass(frozen=True, slots=True, eq=False)
class Word(_SyntaxNode):
    """Fixed text, which may stand for a register or a constant. An implicit one has no text."""

    text: str
    meaning: Register | int | None


@dataclass(frozen=True, slots=True, eq=False)
class Number(_SyntaxNode):
    """The value of some bits, multiplied by the odd `times`, shifted left, and added to `plus`.

    Attributes:
        wrap: Unless this is 0, the number is taken modulo 2 ** `wrap`, and may be typed negative.
    """

    bits: Bits
    signed: bool
    shift: int
    style: Style
    plus: int = 0
    times: int = 1
    wrap: int = 0

    @property
    def scale(self) -> int:
        return self.times << self.shift

    def value(self, raw: int) -> int:
        """Return the number for a value of its bits."""
        sign = self.signed << len(self.bits) - 1
        value = ((raw ^ sign) - sign) * self.scale + self.plus
        return value % (1 << self.wrap) if self.wrap else value

    def values(self) -> range:
        """Return its numbers before they wrap, the lowest first."""
        first = self.plus - (self.signed << len(self.bits) - 1) * self.scale
        values = range(first, first + (self.scale << len(self.bits)), self.scale)
        return values if self.times > 0 else values[::-1]

    def raw(self, value: int) -> int:
        """Return the bits for one of its `values`."""
        return (value - self.plus) // self.scale % (1 << len(self.bits))

    def text(self, raw: int) -> str:
        return format(self.value(raw), self.style)


@dataclass(frozen=True, slots=True, eq=False)
class Fraction(_SyntaxNode):
    """A number like `1.5`, held as an IEEE float. It is only ever parsed.

    Attributes:
        exponent: How many of the bits hold the exponent.
        exact: A number that would have to be rounded is refused.
        width: If this is not 0, it has no bits, and takes just the float of this width and `value`.
    """

    bits: Bits
    exponent: int
    exact: bool
    width: int = 0
    value: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Target(_SyntaxNode):
    """No text: the instruction may go to `plus` and its bits' value, shifted left by `shift`.

    That counts from the instruction's address unless it is `absolute`, and wraps at `address_bits`.
    It may have no bits. First `lead` is added to the address
    and the sum is rounded down to a multiple of `align`.
    """

    bits: Bits
    shift: int
    plus: int
    absolute: bool
    signed: bool = True
    address_bits: int = 64
    align: int = 1
    lead: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Extent(_SyntaxNode):
    """No text: the instruction is at least `size` bytes long."""

    size: int


@dataclass(frozen=True, slots=True, eq=False)
class Effect(_SyntaxNode):
    """No text: the instruction has this effect, such as `load`."""

    name: str


@dataclass(frozen=True, slots=True, eq=False)
class Series(_SyntaxNode):
    """One node after another. Modifiers that stand side by side may be typed in any order."""

    items: "tuple[Syntax, ...]"


@dataclass(frozen=True, slots=True, eq=False)
class Choice(_SyntaxNode):
    """The option that the value of some bits picks. Each holds from its start up to the next."""

    bits: Bits
    starts: tuple[int, ...]
    options: "tuple[Syntax, ...]"

    def pick(self, value: int) -> "Syntax":
        return self.options[bisect_right(self.starts, value) - 1]

    def among(self, values: range) -> "Sequence[Syntax]":
        """Return the options that some values in a row pick."""
        first, last = (bisect_right(self.starts, end) for end in (values.start, values.stop - 1))
        return self.options[first - 1 : last]

    def ranges(self) -> "Iterator[tuple[range, Syntax]]":
        """Yield each option with its values."""
        ends = (*self.starts[1:], 1 << len(self.bits))
        return zip(map(range, self.starts, ends), self.options, strict=True)

    def over(self, bits: Bits) -> "list[Syntax]":
        """Return the option for each value of some bits, which hold its own."""
        counts = map(sub, (*self.starts[1:], 1 << len(self.bits)), self.starts)
        options = list(chain.from_iterable(map(repeat, self.options, counts)))
        return list(map(options.__getitem__, values_of(self.bits, bits)))

    def through(self, bits: Bits, below: "Callable[[Syntax], Sequence[Syntax]]") -> "list[Syntax]":
        """Return the same, but look an option that reads bits up in what `below` gives for it."""
        options = self.over(bits)
        if further := {option: below(option) for option in set(filter(_MASK, self.options))}:
            return [further[o][at] if o in further else o for at, o in enumerate(options)]
        return options


@dataclass(frozen=True, slots=True, eq=False)
class Spellings(_SyntaxNode):
    """What is printed, and everything that the parser takes for it."""

    printed: "Syntax"
    parsed: "tuple[Syntax, ...]"


@dataclass(frozen=True, slots=True, eq=False)
class Operand(_SyntaxNode):
    """What holds for all that lies under a node, unless a lower `Operand` says otherwise.

    Attributes:
        access: `READ`, `WRITE` or both for its registers; 0 to leave that open.
        modifier: It may be typed out of order, and its numbers are no operands.
        expected: What to ask for when it cannot be parsed; empty to leave that open.
    """

    item: "Syntax"
    access: int
    modifier: bool
    expected: str
    traits: Traits = NO_TRAITS


Syntax: TypeAlias = (
    Illegal
    | Word
    | Number
    | Fraction
    | Target
    | Extent
    | Effect
    | Series
    | Choice
    | Spellings
    | Operand
)
ILLEGAL = Illegal(0)
EMPTY = Word(0, "", None)
_MASK = attrgetter("mask")
_N = TypeVar("_N", bound=_SyntaxNode)


def check_text(text: str) -> str:
    """Return `text` if it can be part of an instruction's text."""
    if not (text.isascii() and text.isprintable()) or len(text) > limits.SYNTAX_TEXT:
        most = f"at most {limits.SYNTAX_TEXT} printable ASCII characters"
        raise UnplacedError(f"the text of an instruction is {most}, not {text[:60]!a}")
    return text


def mask_of(bits: Iterable[int]) -> int:
    """Return the integer that has these bits set."""
    return reduce(or_, map((1).__lshift__, bits), 0)


def bits_in(mask: int) -> Bits:
    """Return the bits that are set in `mask`, the lowest first."""
    return tuple(bit for bit in range(mask.bit_length()) if mask >> bit & 1)


def extract(word: int, bits: Bits) -> int:
    """Return the value that `word` has in `bits`."""
    return sum((word >> bit & 1) << place for place, bit in enumerate(bits))


def deposit(value: int, bits: Bits) -> int:
    """Return the word that has `value` in `bits`, and no other bit set."""
    return sum((value >> place & 1) << bit for place, bit in enumerate(bits))


def values_of(part: Bits, whole: Bits) -> Sequence[int]:
    """Return the value of the bits `part` for each value of `whole`, which holds them."""
    return _values(tuple(map(whole.index, part)), len(whole))


@cache
def _values(places: tuple[int, ...], width: int) -> list[int]:
    values = [0]
    for place in range(width):
        weight = extract(1 << place, places)
        values += [value | weight for value in values]
    return values


def children_of(node: Syntax) -> Sequence[Syntax]:
    """Return the nodes right under `node`."""
    match node:
        case Series():
            return node.items
        case Choice():
            return node.options
        case Spellings():
            return (node.printed, *node.parsed)
        case Operand():
            return (node.item,)
        case Illegal() | Word() | Number() | Fraction() | Target() | Extent() | Effect():
            return ()
    assert_never(node)


def shown_under(node: Syntax) -> Sequence[Syntax]:
    """Return the nodes right under `node`, less those that are only parsed."""
    return (node.printed,) if isinstance(node, Spellings) else children_of(node)


class Trees:
    """Makes nodes, each in its simplest form and only once."""

    def __init__(self) -> None:
        self._made: dict[tuple[Any, ...], Any] = {(Word, "", None): EMPTY}
        self._moved: dict[tuple[Syntax, Bits], Syntax] = {}
        self._bits_in = cache(bits_in)

    def _node(self, kind: type[_N], bits: Bits, below: Iterable[Syntax], *values: Any) -> _N:
        node: _N | None = self._made.get(key := (kind, *values))
        if node is None:
            mask = reduce(or_, set(map(_MASK, below)), mask_of(bits))
            node = self._made[key] = kind(mask, *values)
        return node

    def word(self, text: str, meaning: Register | int | None = None) -> Word:
        return self._node(Word, (), (), text, meaning)

    def number(
        self,
        bits: Bits,
        signed: bool,
        shift: int,
        style: Style,
        plus: int = 0,
        times: int = 1,
        wrap: int = 0,
    ) -> Number:
        return self._node(Number, bits, (), bits, signed, shift, style, plus, times, wrap)

    def fraction(self, bits: Bits, exponent: int, exact: bool, width: int, value: int) -> Fraction:
        return self._node(Fraction, bits, (), bits, exponent, exact, width, value)

    def target(self, bits: Bits, *more: int) -> Target:
        """`more` are its other attributes, in their order."""
        return self._node(Target, bits, (), bits, *more)

    def extent(self, size: int) -> Extent:
        return self._node(Extent, (), (), size)

    def effect(self, name: str) -> Effect:
        return self._node(Effect, (), (), name)

    def series(self, parts: Iterable[Syntax]) -> Syntax:
        items: list[Syntax] = []
        for part in parts:
            if part is ILLEGAL:
                return ILLEGAL
            for item in part.items if type(part) is Series else (part,):
                last = items[-1] if items else None
                if type(item) is Word and type(last) is Word and _are_one_word(last, item):
                    meaning = item.meaning if last.meaning is None else last.meaning
                    items[-1] = self.word(check_text(last.text + item.text), meaning)
                elif item is not EMPTY:
                    items.append(item)
        if len(items) > limits.SYNTAX_NODES:
            raise UnplacedError(f"this syntax has more than {limits.SYNTAX_NODES} parts")
        if len(items) < 2:
            return items[0] if items else EMPTY
        return self._node(Series, (), items, tuple(items))

    def choice(self, bits: Bits, starts: Iterable[int], options: Iterable[Syntax]) -> Syntax:
        """Return the choice of `options`, each from its start on. Starts rise from 0."""
        options = list(options)
        is_new = [True, *map(is_not, options[1:], options)]
        kept = tuple(compress(options, is_new))
        if len(kept) == 1:
            return kept[0]
        return self._node(Choice, bits, kept, bits, tuple(compress(starts, is_new)), kept)

    def table(self, bits: Bits, options: list[Syntax]) -> Syntax:
        """Return the choice with one option for each value, less the bits that decide nothing."""
        for place in reversed(range(len(bits))):
            half = 1 << place
            halves = range(0, len(options), 2 * half)
            if all(options[at : at + half] == options[at + half : at + 2 * half] for at in halves):
                options = [option for at in halves for option in options[at : at + half]]
                bits = bits[:place] + bits[place + 1 :]
        return self.choice(bits, range(len(options)), options)

    def spellings(self, printed: Syntax, parsed: Iterable[Syntax]) -> Syntax:
        taken = tuple(dict.fromkeys(node for node in parsed if node is not ILLEGAL))
        if printed is ILLEGAL or taken == (printed,):
            return printed
        return self._node(Spellings, (), (printed, *taken), printed, taken)

    def operand(
        self,
        item: Syntax,
        access: int = 0,
        modifier: bool = False,
        expected: str = "",
        traits: Traits = NO_TRAITS,
    ) -> Syntax:
        if item in (ILLEGAL, EMPTY) or not (access or modifier or expected or any(traits)):
            return item
        if type(item) is Operand:
            access, modifier = item.access or access, item.modifier or modifier
            expected, traits, item = expected or item.expected, traits.over(item.traits), item.item
        return self._node(Operand, (), (item,), item, access, modifier, expected, traits)

    def moved(self, node: Syntax, places: Bits) -> Syntax:
        """Return `node` with each bit N at `places[N]`. Features stay where they are."""
        own = self._bits_in(node.mask & CODE)
        to = tuple([places[bit] for bit in own])
        if to == own:
            return node
        if (node, to) not in self._moved:
            bits = tuple([places[bit] if bit < FEATURES_AT else bit for bit in bits_of(node)])
            below = {n: self.moved(n, places) if n.mask else n for n in set(children_of(node))}
            if type(node) is Choice:  # Its options stay distinct, so it is as simple as it was.
                options = tuple(map(below.__getitem__, node.options))
                made: Syntax = self._node(Choice, bits, below.values(), bits, node.starts, options)
            else:
                made = self.rebuilt(node, bits, below.__getitem__)
            self._moved[node, to] = made
        return self._moved[node, to]

    def rebuilt(self, node: Syntax, bits: Bits, change: Callable[[Syntax], Syntax]) -> Syntax:
        """Return a node like `node` that reads `bits`, with `change` applied to those under it."""
        match node:
            case Number():
                line = node.plus, node.times, node.wrap
                return self.number(bits, node.signed, node.shift, node.style, *line)
            case Fraction():
                return self.fraction(bits, node.exponent, node.exact, node.width, node.value)
            case Target():
                origin = node.address_bits, node.align, node.lead
                return self.target(bits, node.shift, node.plus, node.absolute, node.signed, *origin)
            case Series():
                return self.series(map(change, node.items))
            case Choice():
                return self.choice(bits, node.starts, map(change, node.options))
            case Spellings():
                return self.spellings(change(node.printed), map(change, node.parsed))
            case Operand():
                item = change(node.item)
                return self.operand(item, node.access, node.modifier, node.expected, node.traits)
            case Illegal() | Word() | Extent() | Effect():
                return node
        assert_never(node)


def _are_one_word(one: Word, other: Word) -> bool:
    """An implicit register stays by itself, since it is known by having no text."""
    return bool(one.text and other.text) and (one.meaning is None or other.meaning is None)


def bits_of(node: Syntax) -> Bits:
    """Return the bits that `node` itself reads."""
    return node.bits if isinstance(node, Number | Fraction | Target | Choice) else ()


def refuses(node: Syntax, mask: int, word: int) -> bool:
    """Say whether `node` is sure to be illegal where the bits in `mask` are those of `word`."""
    if not node.mask & mask:
        return node is ILLEGAL
    match node:
        case Series():
            return any(refuses(item, mask, word) for item in node.items)
        case Choice() if not mask_of(node.bits) & ~mask:
            return refuses(node.pick(extract(word, node.bits)), mask, word)
        case Choice():
            known, value = extract(mask, node.bits), extract(word & mask, node.bits)
            return all(
                refuses(option, mask, word)
                for values, option in node.ranges()
                if values.stop - values.start > 1 << 12 or any(v & known == value for v in values)
            )
        case Spellings():
            return refuses(node.printed, mask, word)
        case Operand():
            return refuses(node.item, mask, word)
        case Illegal() | Word() | Number() | Fraction() | Target() | Extent() | Effect():
            return False
    assert_never(node)


@lru_cache(maxsize=1 << 16)
def has_text(node: Syntax) -> bool:
    """Say whether `node` ever prints anything."""
    if isinstance(node, Word):
        return bool(node.text)
    return isinstance(node, Number) or any(map(has_text, set(shown_under(node))))


def can_refuse(node: Syntax) -> bool:
    """Say whether `node` is illegal for any bits."""
    return node is ILLEGAL or any(map(can_refuse, set(shown_under(node))))


def numbers_in(node: Syntax) -> Iterator[int]:
    """Yield the numbers that a tree can give; of a field, just the lowest and the highest."""
    if type(node) is Number:
        top = 1 << len(node.bits)
        yield from map(node.value, (0, top // 2 - 1, top // 2, top - 1))
        if node.wrap or node.times != 1:  # Then the ends do not stand for those between.
            yield from map(node.value, (1, top - 2))
    elif type(node) is Word and isinstance(node.meaning, int):
        yield node.meaning
    for below in dict.fromkeys(shown_under(node)):
        yield from numbers_in(below)


def is_modifier(node: Syntax) -> bool:
    """Say whether `node` holds nothing but modifiers."""
    if isinstance(node, Operand) and node.modifier:
        return True
    below = set(children_of(node)) - {EMPTY, ILLEGAL}
    return bool(below) and all(map(is_modifier, below))
