"""Chooses how C finds a number from some keys. Indices, enums, functions and decoders all do so.

`templates/c/search.jinja` lays a search out as statements that set `tg_at`, or return on a miss.
"""

from collections.abc import Sequence
from math import prod
from typing import Any, Literal, NamedTuple

from tablegen.emit.c import hashing, literals
from tablegen.emit.c.cells import Cells
from tablegen.emit.c.names import Namespace
from tablegen.errors import Span
from tablegen.model import IntType, StringType

# A direct index may have this many slots for each key, and this many more.
_SLOTS_PER_KEY, _SPARE_SLOTS = 3, 64
_UNROLLED_BYTES = 48

# The expression of a 64-bit word, and its value in each key.
_Word = tuple[str, Sequence[int]]


class Key(NamedTuple):
    """One part of a key.

    Attributes:
        given: The C expression of what is looked for.
        values: The part in each of the keys that can be found, which are distinct.
        stored: Where C has the part for the candidate `tg_at`. If nowhere, the search keeps a copy.
    """

    given: str
    values: Sequence[int] | Sequence[str]
    stored: str | None = None


class Numbers(NamedTuple):
    """A local array. One that merely counts from 0 has no `lines`, and is not emitted."""

    name: str
    type: str = ""
    lines: str = ""

    @staticmethod
    def of(name: str, values: Sequence[int]) -> "Numbers":
        """Return the array of `values`."""
        if all(map(int.__eq__, values, range(len(values)))):
            return Numbers(name)
        type_name = literals.integer_type(min(values), max(values))
        items = list(map(literals.integer, values)) if type_name.endswith("64_t") else values
        return Numbers(name, type_name, literals.wrapped(items, "    "))

    def at(self, index: str) -> str:
        """Return the expression of an element."""
        return f"{self.name}[{index}]" if self.lines else index


class Part(NamedTuple):
    """A key's part in the local variable `name`. A number is held less the lowest one.

    Attributes:
        values: What the variable holds for each key that can be found.
        highest: The highest of those; None for text.
    """

    name: str
    expression: str
    values: Sequence[Any] = ()
    highest: int | None = None


class Text(NamedTuple):
    """The text in the variable `name`.

    Attributes:
        windows: How far before its end each word that is hashed starts.
        stored: The candidate's text.
        sizes: By how much each slot's text is longer than the shortest. Knowing both sizes, C
            compares whole words with no call and no branch.
    """

    name: str
    shortest: int
    longest: int
    windows: Sequence[int]
    stored: str
    sizes: Numbers

    @property
    def compared(self) -> Sequence[int]:
        """The windows that cover any of the texts; none if it takes a loop."""
        return range(8, max(self.longest, 1) + 8, 8) if self.longest <= _UNROLLED_BYTES else ()


class Hash(NamedTuple):
    """A perfect hash of the expressions `words` and of `texts`, and the test of what it finds.

    Attributes:
        read: The function that reads a word of text, if there is text.
        caseless: The function that gives the bits of a word that count, if case is ignored.
        copies: The declaration of each part that the search keeps, and `copied` their values.
        differences: The conditions under which the candidate's numbers are not the key's.
    """

    multiplier: str
    shift: int
    size: int
    pilots: Numbers
    words: Sequence[str]
    texts: Sequence[Text]
    read: str | None
    caseless: str | None
    copies: Sequence[str]
    copied: str
    differences: Sequence[str]
    pilot_multiplier: str = literals.integer(hashing.PILOT_MULTIPLIER)
    middle_shift: int = hashing.MIDDLE_SHIFT
    middle_mask: str = literals.integer(hashing.MIDDLE_MASK)


class Search(NamedTuple):
    """One search.

    Attributes:
        position: For a direct index, the expression of the slot.
        hole: What a direct index holds where there is no key, if there is such a slot.
    """

    method: Literal["nothing", "arithmetic", "direct index", "perfect hash"]
    parts: Sequence[Part]
    slots: Numbers | None = None
    position: str = ""
    hole: int | None = None
    hash: Hash | None = None

    @property
    def rejections(self) -> list[str]:
        """The conditions under which the key cannot be one of those that can be found."""
        return [
            f"!{part.name}"
            if part.highest is None
            else f"{part.name} > {literals.unsigned(part.highest)}"
            for part in self.parts
            if part.highest != (1 << 64) - 1
        ]


class Searches:
    """Plans the searches of one package."""

    def __init__(self, cells: Cells, names: Namespace) -> None:
        self._cells, self._names = cells, names

    def plan(
        self,
        owner: str,
        keys: Sequence[Key],
        targets: Sequence[int],
        where: Span | None,
        *,
        ignore_case: bool = False,
    ) -> Search:
        """Return the search, within the function `owner`, that finds each key's target."""
        if not targets:
            return Search("nothing", [Part("", key.given) for key in keys])
        parts = [_part(f"tg_{number}", key) for number, key in enumerate(keys)]
        words = _pack(parts)
        counts = [part.highest + 1 for part in parts if part.highest is not None]
        pairs = list(zip(keys, parts, strict=True))
        worded = [(key, part) for key, part in pairs if part.highest is None]
        texts = [_encoded(part, ignore_case) for _, part in worded]
        if not texts and prod(counts) <= _SLOTS_PER_KEY * len(targets) + _SPARE_SLOTS:
            return _direct(parts, words[0] if words else ("0", [0]), prod(counts), targets)

        placed = hashing.perfect_hash([*(values for _, values in words), *texts])
        # A part with only one value has been settled by the test of its range.
        kept = [part for key, part in pairs if not key.stored and part.highest != 0]
        copies, copied = self._copies(kept, placed, where)
        hash_ = Hash(
            multiplier=literals.unsigned(placed.multiplier),
            shift=placed.shift,
            size=len(placed.slots),
            pilots=Numbers.of("tg_pilots", placed.pilots),
            words=[expression for expression, _ in words],
            texts=[
                _text(*pair, column, windows, placed.slots)
                for pair, column, windows in zip(worded, texts, placed.windows, strict=True)
            ],
            read=self._names.private(f"{owner}_word") if texts else None,
            caseless=self._names.private(f"{owner}_caseless") if texts and ignore_case else None,
            copies=copies,
            copied=copied,
            differences=[_difference(key, part) for key, part in pairs if part.highest],
        )
        slots = Numbers.of("tg_slots", list(map(targets.__getitem__, placed.slots)))
        return Search("perfect hash", parts, slots, hash=hash_)

    def _copies(
        self, parts: Sequence[Part], placed: hashing.PerfectHash, where: Span | None
    ) -> tuple[list[str], str]:
        """Return the members of a struct that holds `parts`, and the lines of one for each slot."""
        members, columns = [], []
        for part in parts:
            type_ = StringType() if part.highest is None else IntType(part.highest.bit_length())
            storage = self._cells.storage(type_, part.values, where)
            members.append(storage.declare(part.name))
            columns.append([storage.spell(part.values[position]) for position in placed.slots])
        structs = list(map(literals.braced, zip(*columns, strict=True)))
        return members, literals.wrapped(structs, "    ", per_line=4)


def _part(name: str, key: Key) -> Part:
    values: Sequence[Any] = key.values
    if isinstance(values[0], str):
        return Part(name, key.given, values)
    lowest = min(values)
    if lowest == 0:
        return Part(name, f"(uint64_t){key.given}", values, max(values))
    # Unsigned arithmetic wraps, so one comparison finds what lies beyond either end.
    offset = f"(uint64_t){key.given} {'-+'[lowest < 0]} {literals.unsigned(abs(lowest))}"
    return Part(name, offset, [value - lowest for value in values], max(values) - lowest)


def _encoded(part: Part, ignore_case: bool) -> list[bytes]:
    encoded = map(str.encode, part.values)
    return list(map(bytes.upper, encoded) if ignore_case else encoded)


def _pack(parts: Sequence[Part]) -> list[_Word]:
    """Join the numbers, as digits, into as few words as hold them."""
    words: list[_Word] = []
    room = 0
    for part in parts:
        if not part.highest:
            continue
        base = part.highest + 1
        if base > room:
            words.append((part.name, part.values))
            room = 1 << 64
        else:
            before, values = words[-1]
            before = before if before.isidentifier() else f"({before})"
            words[-1] = (
                f"{before} * {literals.unsigned(base)} + {part.name}",
                [value * base + digit for value, digit in zip(values, part.values, strict=True)],
            )
        room //= base
    return words


def _direct(parts: Sequence[Part], word: _Word, size: int, targets: Sequence[int]) -> Search:
    (position, positions), hole = word, max(targets) + 1
    slots = [hole] * size
    for slot, target in zip(positions, targets, strict=True):
        slots[slot] = target
    array = Numbers.of("tg_slots", slots)
    return Search(
        "direct index" if array.lines else "arithmetic",
        parts,
        array,
        position,
        hole if size > len(targets) else None,
    )


def _text(
    key: Key, part: Part, texts: Sequence[bytes], windows: Sequence[int], slots: Sequence[int]
) -> Text:
    sizes = list(map(len, texts))
    shortest = min(sizes)
    by_slot = Numbers.of(f"{part.name}_sizes", [sizes[position] - shortest for position in slots])
    stored = key.stored or f"tg_keys[tg_slot].{part.name}"
    return Text(part.name, shortest, max(sizes), windows, stored, by_slot)


def _difference(key: Key, part: Part) -> str:
    if key.stored:
        return f"(uint64_t){key.stored} != (uint64_t){key.given}"
    return f"tg_keys[tg_slot].{part.name} != {part.name}"
