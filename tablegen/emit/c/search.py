"""Spells a search of `tablegen.plan.search` in C.

`templates/c/search.jinja` lays it out as statements that set `tg_at`, or return on a miss.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, assert_never

from tablegen.diagnostics import Span
from tablegen.emit.c import literals
from tablegen.emit.c.names import FileScope
from tablegen.emit.c.storage import StorageChooser
from tablegen.model import IntType, StringType
from tablegen.plan import hashing
from tablegen.plan.search import DirectIndex, HashedIndex, NumberPart, Part, SearchPlan, TextPart

Method = Literal["nothing", "arithmetic", "direct index", "perfect hash"]

_UNROLLED_BYTES = 48


class Key(NamedTuple):
    """One part of a key.

    Attributes:
        given: The C expression of what is looked for.
        stored: Where C has the part for the candidate `tg_at`. If nowhere, the search keeps a copy.
    """

    given: str
    stored: str | None = None


class LocalArray(NamedTuple):
    """A local array. One that merely counts from 0 has no `lines`, and is not emitted."""

    name: str
    type: str = ""
    lines: str = ""

    @staticmethod
    def of(name: str, values: Sequence[int]) -> "LocalArray":
        """Return the array of `values`."""
        if all(map(int.__eq__, values, range(len(values)))):
            return LocalArray(name)
        type_name = literals.integer_type(min(values), max(values))
        items = list(map(literals.integer, values)) if type_name.endswith("64_t") else values
        return LocalArray(name, type_name, literals.wrapped(items, "    "))

    def at(self, index: str) -> str:
        """Return the expression of an element."""
        return f"{self.name}[{index}]" if self.lines else index


class Local(NamedTuple):
    """The local variable that holds a part of the key. A number is held less the lowest one.

    Attributes:
        highest: The most that it holds for a key that can be found; None for text.
    """

    name: str
    expression: str
    highest: int | None = None


class TextKey(NamedTuple):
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
    sizes: LocalArray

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
    pilots: LocalArray
    words: Sequence[str]
    texts: Sequence[TextKey]
    read: str | None
    caseless: str | None
    copies: Sequence[str]
    copied: str
    differences: Sequence[str]
    pilot_multiplier: str = literals.integer(hashing.PILOT_MULTIPLIER)
    middle_shift: int = hashing.MIDDLE_SHIFT
    middle_mask: str = literals.integer(hashing.MIDDLE_MASK)


class SpelledSearch(NamedTuple):
    """One search.

    Attributes:
        position: For a direct index, the expression of the slot.
        hole: What a direct index holds where there is no key, if there is such a slot.
    """

    method: Method
    parts: Sequence[Local]
    slots: LocalArray | None = None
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


class SearchSpeller:
    """Spells the searches of one package."""

    def __init__(self, storage: StorageChooser, names: FileScope) -> None:
        self._storage, self._names = storage, names

    def spell(
        self, plan: SearchPlan, owner: str, keys: Sequence[Key], where: Span | None
    ) -> SpelledSearch:
        """Return the search that carries out `plan` for `keys`, within the function `owner`."""
        match plan:
            case None:
                return SpelledSearch("nothing", [Local("", key.given) for key in keys])
            case DirectIndex():
                parts, slots = _locals(plan.parts, keys), LocalArray.of("tg_slots", plan.slots)
                method: Method = "direct index" if slots.lines else "arithmetic"
                return SpelledSearch(method, parts, slots, _word(plan.word, parts), plan.hole)
            case HashedIndex():
                parts, slots = _locals(plan.parts, keys), LocalArray.of("tg_slots", plan.slots)
                hash_ = self._hash(plan, owner, keys, parts, where)
                return SpelledSearch("perfect hash", parts, slots, hash=hash_)
            case _:
                assert_never(plan)

    def _hash(
        self,
        plan: HashedIndex,
        owner: str,
        keys: Sequence[Key],
        locals_: Sequence[Local],
        where: Span | None,
    ) -> Hash:
        slots, windows = plan.hash.slots, iter(plan.hash.windows)
        texts, differences, copies, copied = [], [], [], []
        for part, key, local in zip(plan.parts, keys, locals_, strict=True):
            if local.highest == 0:
                continue  # The test of its range has settled a part with only one value.
            copy = f"tg_keys[tg_slot].{local.name}"
            if isinstance(part, TextPart):
                texts.append(_text(local.name, part, key.stored or copy, next(windows), slots))
            elif key.stored:
                differences.append(f"(uint64_t){key.stored} != (uint64_t){key.given}")
            else:
                differences.append(f"{copy} != {local.name}")
            if not key.stored:
                member, column = self._copy(local.name, part, slots, where)
                copies.append(member)
                copied.append(column)
        structs = list(map(literals.braced, zip(*copied, strict=True)))
        folds = texts and plan.ignore_case
        return Hash(
            multiplier=literals.unsigned(plan.hash.multiplier),
            shift=plan.hash.shift,
            size=len(slots),
            pilots=LocalArray.of("tg_pilots", plan.hash.pilots),
            words=[_word(word, locals_) for word in plan.words],
            texts=texts,
            read=self._names.private(f"{owner}_word") if texts else None,
            caseless=self._names.private(f"{owner}_caseless") if folds else None,
            copies=copies,
            copied=literals.wrapped(structs, "    ", per_line=4),
            differences=differences,
        )

    def _copy(
        self, name: str, part: Part, slots: Sequence[int], where: Span | None
    ) -> tuple[str, list[str]]:
        """Return the declaration of a member that holds `part`, and its value in each slot."""
        if isinstance(part, TextPart):
            storage = self._storage.of(StringType(), part.values, where)
            return storage.declare(name), [storage.spell(part.values[key]) for key in slots]
        storage = self._storage.of(IntType((part.span - 1).bit_length()), (), where)
        offsets = part.offsets
        return storage.declare(name), [storage.spell(offsets[key]) for key in slots]


def _locals(parts: Sequence[Part], keys: Sequence[Key]) -> list[Local]:
    pairs = enumerate(zip(parts, keys, strict=True))
    return [_local(f"tg_{number}", part, key.given) for number, (part, key) in pairs]


def _local(name: str, part: Part, given: str) -> Local:
    match part:
        case TextPart():
            return Local(name, given)
        case NumberPart(lowest=0):
            return Local(name, f"(uint64_t){given}", part.highest)
        case NumberPart(lowest=lowest):
            # Unsigned arithmetic wraps, so one comparison finds what lies beyond either end.
            offset = f"{'+' if lowest < 0 else '-'} {literals.unsigned(abs(lowest))}"
            return Local(name, f"(uint64_t){given} {offset}", part.span - 1)
        case _:
            assert_never(part)


def _word(positions: Sequence[int], locals_: Sequence[Local]) -> str:
    """Spell the word whose digits are the locals at `positions`."""
    word = locals_[positions[0]].name if positions else "0"
    for position in positions[1:]:
        name, _, highest = locals_[position]
        before = word if word.isidentifier() else f"({word})"
        word = f"{before} * {literals.unsigned((highest or 0) + 1)} + {name}"
    return word


def _text(
    name: str, part: TextPart, stored: str, windows: Sequence[int], slots: Sequence[int]
) -> TextKey:
    sizes = list(map(len, part.hashed))
    shortest = min(sizes)
    by_slot = LocalArray.of(f"{name}_sizes", [sizes[key] - shortest for key in slots])
    return TextKey(name, shortest, max(sizes), windows, stored, by_slot)
