"""Chooses how C finds a number from some keys. Indices, enums, functions and decoders all do so.

`templates/c/search.jinja` lays a search out as statements that set `tg_at`, or return on a miss.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Literal, cast

from tablegen.emit.c import literals
from tablegen.emit.c.cells import Cells, Storage
from tablegen.emit.c.hashing import PILOT_MULTIPLIER, Column, perfect_hash
from tablegen.emit.c.names import Namespace
from tablegen.errors import Span
from tablegen.model import IntType, StringType

# A direct index may have this many slots for each key, and this many more.
_SLOTS_PER_KEY, _SPARE_SLOTS = 3, 64


@dataclass(frozen=True, slots=True)
class Key:
    """One part of a key.

    Attributes:
        given: The C expression of what is looked for.
        values: The part in each of the keys that can be found, which are distinct.
        stored: Where C has the part for the candidate `tg_at`. If nowhere, the search keeps a copy.
    """

    given: str
    values: Sequence[int] | Sequence[str]
    stored: str | None = None


@dataclass(frozen=True, slots=True)
class Numbers:
    """A local array of small numbers. One that merely counts from 0 is not emitted."""

    name: str
    type: str = ""
    lines: str = ""

    @staticmethod
    def of(name: str, values: Sequence[int]) -> "Numbers":
        """Return the array of `values`."""
        if values[-1] == len(values) - 1 and list(values) == list(range(len(values))):
            return Numbers(name)
        type_name = literals.integer_type(min(values), max(values))
        spell = literals.integer if type_name.endswith("64_t") else str
        return Numbers(name, type_name, literals.wrapped(list(map(spell, values)), "    "))

    def at(self, index: str) -> str:
        """Return the expression of an element."""
        return f"{self.name}[{index}]" if self.lines else index


@dataclass(frozen=True, slots=True)
class Part:
    """A key's part in the local variable `name`. A number is held less the lowest one.

    Attributes:
        highest: The most that the variable can hold in a key that is found; None for text.
    """

    name: str
    value: str
    highest: int | None


@dataclass(frozen=True, slots=True)
class Hash:
    """The constants of a perfect hash, and what it mixes: pairs of an expression and `is text`."""

    multiplier: str
    pilot_multiplier: str
    shift: int
    size: int
    pilots: Numbers
    inputs: Sequence[tuple[str, bool]]


@dataclass(frozen=True, slots=True)
class TextFunctions:
    """The names of the functions that read text. `equal` is there only if case is ignored."""

    word: str
    equal: str | None


@dataclass(frozen=True, slots=True)
class Search:
    """One search.

    Attributes:
        position: For a direct index, the expression of the slot.
        hole: What a direct index holds where there is no key, if there is such a slot.
        copies: The declaration of each part that the search keeps, and `copied` their values.
        differences: The conditions under which the candidate of a hash is not the key.
    """

    method: Literal["nothing", "arithmetic", "direct index", "perfect hash"]
    parts: Sequence[Part]
    slots: Numbers = Numbers("")
    position: str = ""
    hole: int | None = None
    hash: Hash | None = None
    text: TextFunctions | None = None
    copies: Sequence[str] = ()
    copied: str = ""
    differences: Sequence[str] = ()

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
            return Search("nothing", [Part("", key.given, None) for key in keys])
        parts, columns = zip(*(_part(n, key) for n, key in enumerate(keys)), strict=True)
        counts = [part.highest + 1 for part in parts if part.highest is not None]
        words = _pack(parts, columns)
        if len(counts) < len(parts):
            equal = self._names.private(f"{owner}_equal") if ignore_case else None
            text = TextFunctions(self._names.private(f"{owner}_word"), equal)
        elif prod(counts) <= _SLOTS_PER_KEY * len(targets) + _SPARE_SLOTS:
            position, positions = words[0] if words else ("0", [0])
            return _direct(parts, position, positions, prod(counts), targets)
        else:
            text = None
        return self._hashed(keys, parts, columns, words, targets, text, where)

    def _hashed(
        self,
        keys: Sequence[Key],
        parts: Sequence[Part],
        columns: Sequence[Sequence[int] | Sequence[str]],
        words: Sequence[tuple[str, Sequence[int]]],
        targets: Sequence[int],
        text: TextFunctions | None,
        where: Span | None,
    ) -> Search:
        inputs = [(expression, False) for expression, _ in words]
        hashed: list[Column] = [values for _, values in words]
        for part, column in zip(parts, columns, strict=True):
            if text and part.highest is None:
                encoded = map(str.encode, cast(Sequence[str], column))
                inputs.append((part.name, True))
                hashed.append(list(map(bytes.upper, encoded) if text.equal else encoded))
        placed = perfect_hash(hashed)

        differences, copies, copied = [], [], []
        for key, part, column in zip(keys, parts, columns, strict=True):
            if part.highest == 0:
                continue  # The test of its range has settled it.
            if not key.stored:
                storage = self._storage(part, column, where)
                copies.append(storage.declare(part.name))
                copied.append([storage.spell(column[position]) for position in placed.slots])
            differences.append(_difference(key, part, text))
        return Search(
            "perfect hash",
            parts,
            Numbers.of("tg_slots", list(map(targets.__getitem__, placed.slots))),
            hash=Hash(
                literals.unsigned(placed.multiplier),
                f"{literals.integer(PILOT_MULTIPLIER)}u",
                placed.shift,
                len(placed.slots),
                Numbers.of("tg_pilots", placed.pilots),
                inputs,
            ),
            text=text,
            copies=copies,
            copied=literals.wrapped(
                list(map(literals.braced, zip(*copied, strict=True))), "    ", 4
            ),
            differences=differences,
        )

    def _storage(self, part: Part, values: Sequence[object], where: Span | None) -> Storage:
        kind = StringType() if part.highest is None else IntType(part.highest.bit_length())
        return self._cells.storage(kind, values, where)


def _part(number: int, key: Key) -> tuple[Part, Sequence[int] | Sequence[str]]:
    """Return the variable of `key`, and what it holds for each of its values."""
    name = f"tg_{number}"
    if isinstance(key.values[0], str):
        return Part(name, key.given, None), key.values
    values = cast(Sequence[int], key.values)
    lowest = min(values)
    if lowest == 0:
        return Part(name, f"(uint64_t){key.given}", max(values)), values
    # Unsigned arithmetic wraps, so one comparison finds what lies beyond either end.
    offset = f"(uint64_t){key.given} {'-+'[lowest < 0]} {literals.unsigned(abs(lowest))}"
    return Part(name, offset, max(values) - lowest), [value - lowest for value in values]


def _pack(
    parts: Sequence[Part], columns: Sequence[Sequence[int] | Sequence[str]]
) -> list[tuple[str, Sequence[int]]]:
    """Join the numbers, as digits, into few words. Return each word's expression and values."""
    words: list[tuple[str, Sequence[int]]] = []
    room = 0
    for part, column in zip(parts, columns, strict=True):
        if not part.highest:
            continue
        digits, base = cast(Sequence[int], column), part.highest + 1
        if base > room:
            words.append((part.name, digits))
            room = 1 << 64
        else:
            before, values = words[-1]
            before = before if before.isidentifier() else f"({before})"
            words[-1] = (
                f"{before} * {literals.unsigned(base)} + {part.name}",
                [value * base + digit for value, digit in zip(values, digits, strict=True)],
            )
        room //= base
    return words


def _direct(
    parts: Sequence[Part],
    position: str,
    positions: Sequence[int],
    size: int,
    targets: Sequence[int],
) -> Search:
    hole = max(targets) + 1
    slots = [hole] * size
    for slot, target in zip(positions, targets, strict=True):
        slots[slot] = target
    array = Numbers.of("tg_slots", slots)
    method: Literal["arithmetic", "direct index"] = "direct index" if array.lines else "arithmetic"
    return Search(method, parts, array, position, hole if size > len(targets) else None)


def _difference(key: Key, part: Part, text: TextFunctions | None) -> str:
    stored = key.stored or f"tg_keys[tg_slot].{part.name}"
    if text and part.highest is None:
        return f"{f'!{text.equal}' if text.equal else 'strcmp'}({stored}, {part.name})"
    if key.stored:
        return f"(uint64_t){stored} != (uint64_t){key.given}"
    return f"{stored} != {part.name}"
