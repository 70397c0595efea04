"""From bytes to a form, and to its text or its operands.

An instruction is held as one integer: its bytes, little-endian, the features above them, and the
context at the top.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count, takewhile
from typing import TypeVar

from . import _isa_data as data
from ._isa_data import PAGE_BITS, entries, forms, pages, shapes, tables, trees
from ._isa_rows import Numbers

FEATURES_AT = 64 * data.CODE_WORDS
CONTEXT_AT = 64 * data.WORDS - data.CONTEXT_BITS
Member = TypeVar("Member")

_END, _TABLE, _RANGES, _NUMBER, _RELATIVE, _ABSOLUTE, _EFFECT, _FAIL = range(8)
_CONSTANTS, _SIGNED, _IMPLICIT = 4, 8, 16
_LETTERS = {2: "b", 8: "o", 10: "d", 16: "x"}
_IN_PAGE = (1 << PAGE_BITS) - 1
# How many outcomes of look-ups are kept. Real code needs a fraction of it.
_MOST_OUTCOMES, _outcomes = 1 << 16, count(1)
# By an instruction's size, the bits of its own bytes, and those of the bytes after it.
OWN_BITS = [(1 << 8 * size) - 1 for size in range(data.MAX_BYTES + 1)]
LATER_BITS = [(1 << FEATURES_AT) - 1 - own for own in OWN_BITS]

_Operand = tuple[data.MeaningsRow, int]


class Listing:
    """The operands and implicit registers of a text, each as a meaning with its access.

    Attributes:
        target: The row of `numbers` that holds where it branches to, or 0.
        reached: If its bits are illegal, how many bytes it took to find that.
        text: From `find`, the text of the form itself, and never of an alias.
        looked_at: From `find`, the bits that ruled out other forms.
    """

    is_relative, text = False, ""
    target = effects = reached = looked_at = 0

    def __init__(self) -> None:
        self.operands: list[_Operand] = []
        self.implicit: list[_Operand] = []


Found = tuple[int, int, Listing | None]
# What a step does beside giving text and an operand: its `op`, `extent`, `at`, `bank` and entry.
_Rest = tuple[int, int, int, int, data.EntriesRow | None]
_Outcome = tuple[str, _Operand | None, _Rest | None]
# The bits that a step reads, and what gives its outcome for them.
_Step = tuple[int, Callable[[int], _Outcome]]
_Candidate = tuple[int, int, int, str, int, int]


text_at = data.texts.__getitem__


def list_at(array: Numbers, at: int) -> tuple[int, ...]:
    return tuple(takewhile(bool, map(array.__getitem__, count(at))))


nodes_at, forms_at = cache(partial(list_at, data.lists)), cache(partial(list_at, data.form_lists))


def read_mask(at: int) -> int:
    return sum(data.masks[at + word] << 64 * word for word in range(data.WORDS))


@cache
def pattern_of(form: int) -> tuple[int, int, int]:
    """Return the mask of a form, its bits, and the bits that only the encoder sets."""
    low_bits, at = forms[form].bits, forms[form].mask
    return read_mask(at), read_mask(at + data.WORDS) | low_bits, read_mask(at + 2 * data.WORDS)


def lacking(form: int, features: int) -> int:
    """Return a bit for each feature that is not as the form needs it."""
    mask, bits, _ = pattern_of(form)
    return ((features ^ bits) & mask) >> FEATURES_AT


def is_usable(form: int, base: int, features: int) -> bool:
    """Say whether a machine has the features that a form needs."""
    gate = shape_of(form, base).gate
    return not lacking(form, features) and (not gate or bool(number_from(gate, features)))


def shape_of(form: int, base: int) -> data.ShapesRow:
    return shapes[data.by_base[forms[form].shapes + base]]


def layout_of(form: int, base: int) -> data.LayoutsRow:
    return data.layouts[shape_of(form, base).layout]


def fields_of(form: int, base: int) -> list[data.FieldsRow]:
    layout = layout_of(form, base)
    return [data.fields[layout.fields + at] for at in range(layout.field_count)]


def implicit_of(form: int) -> Iterator[tuple[data.MeaningsRow, int]]:
    at = forms[form].implicit
    while (entry := data.implicit[at]).access:
        yield data.meanings[entry.meaning], entry.access
        at += 1


@cache
def pieces_of(field: int) -> tuple[tuple[int, int, int], ...]:
    """Return each piece's place in an instruction, its mask, and its place in the value."""
    found, place = [], 0
    while (piece := data.pieces[field]).width:
        found.append((piece.low, (1 << piece.width) - 1, place))
        field, place = field + 1, place + piece.width
    return tuple(found)


def mask_of(field: int) -> int:
    """Return the bits of an instruction that a field takes."""
    mask = 0
    for low, ones, _ in pieces_of(field):
        mask |= ones << low
    return mask


def read_field(word: int, field: int) -> int:
    value = 0
    for low, mask, place in pieces_of(field):
        value |= (word >> low & mask) << place
    return value


def value_of(row: data.NumbersRow, raw: int) -> int:
    """Return the number for a value of its field."""
    sign = row.is_signed << row.width >> 1
    value = ((raw ^ sign) - sign << row.shift) * row.times + row.plus
    return value if row.has_sign else value % (1 << (row.value_bits or 64))


@cache
def _reader(number: int) -> Callable[[int], int]:
    """Return what gives the `value_of` a number's field in a word."""
    row = data.numbers[number]
    pieces, sign = pieces_of(row.field), row.is_signed << row.width >> 1
    times, plus = row.times << row.shift, row.plus
    kept = -1 if row.has_sign else (1 << (row.value_bits or 64)) - 1

    def read(word: int) -> int:
        raw = 0
        for low, mask, place in pieces:
            raw |= (word >> low & mask) << place
        return ((raw ^ sign) - sign) * times + plus & kept

    return read


def read_number(word: int, number: int) -> int:
    return _reader(number)(word)


@cache
def _steps(program: int) -> tuple[_Step, ...]:
    found = []
    while True:
        row = data.steps[data.programs[program]]
        if row.op != _END or row.size or row.extent:
            found.append(_step(row))
        if row.op == _END:
            return tuple(found)
        program += 1


@cache
def _step(row: data.StepsRow) -> _Step:
    """Return a step as a function, so that running it seldom reads the arrays."""
    if row.op == _TABLE:
        return row.mask << row.low | row.mask2 << row.low2, cache(partial(_look_up, row))
    if row.op == _RANGES:
        return mask_of(data.ranges[row.at].last), cache(partial(_look_up, row))
    # Numbers have so many values that to keep their outcomes would be slower.
    if row.op == _NUMBER:
        return mask_of(data.numbers[row.at].field), _number_step(row)
    outcome = text_at(row.text), None, _rest_of(row, row.op != _END)
    return 0, lambda _: outcome


def _rest_of(
    step: data.StepsRow, is_needed: int, entry: data.EntriesRow | None = None
) -> _Rest | None:
    rest = step.op, step.extent, step.at, step.bank, entry
    return rest if is_needed or step.extent else None


def _look_up(step: data.StepsRow, word: int) -> _Outcome:
    if not next(_outcomes) % _MOST_OUTCOMES:
        _steps.cache_clear()
        _step.cache_clear()
    entry = entries[_in_table(word, step) if step.op == _TABLE else _in_ranges(word, step.at)]
    operand = (data.meanings[entry.meaning], step.access) if entry.kind & step.access else None
    rest = _rest_of(step, step.bank or entry.program or entry.kind & _IMPLICIT, entry)
    return text_at(step.text) + text_at(entry.text), operand, rest


def _number_step(step: data.StepsRow) -> Callable[[int], _Outcome]:
    row, read, access = data.numbers[step.at], _reader(step.at), step.access
    before, style, rest = text_at(step.text), _format_of(row.style), _rest_of(step, False)
    meant = row._replace(is_signed=1, has_sign=1) if access & _SIGNED else row
    is_as_shown = meant == row

    def outcome(word: int) -> _Outcome:
        value = read(word)
        text = before + format(value, style)
        if not access & _CONSTANTS:
            return text, None, rest
        if not is_as_shown:
            value = value_of(meant, read_field(word, row.field))
        if value.bit_length() >= 64:
            value = (value + (1 << 63)) % (1 << 64) - (1 << 63)
        # A named tuple's own constructor would take as long as all the rest.
        return text, (tuple.__new__(data.MeaningsRow, (value, 0, 0, 0, 0)), access), rest

    return outcome


def _in_table(word: int, step: data.StepsRow) -> int:
    index = word >> step.low & step.mask | (word >> step.low2 & step.mask2) << step.width
    return pages[tables[step.at + (index >> PAGE_BITS)] + (index & _IN_PAGE)]


def _in_ranges(word: int, at: int) -> int:
    # The first row says where the value is, and how many rows follow.
    field, size = data.ranges[at].last, data.ranges[at].entry
    rows = range(at + 1, at + 1 + size)
    found = bisect_left(rows, read_field(word, field), key=lambda row: data.ranges[row].last)
    return data.ranges[rows[found]].entry


def run(program: int, word: int, size: int, texts: list[str], listing: Listing | None) -> int:
    """Add a program's text, and its operands if they are wanted. Return the size, or 0."""
    for mask, outcome in _steps(program):
        text, operand, rest = outcome(word & mask)
        texts.append(text)
        if operand and listing:
            listing.operands.append(operand)
        if not rest:
            continue
        op, extent, at, bank, entry = rest
        if extent > size:
            size = extent
        if entry:
            if bank and word >> CONTEXT_AT and not _move(entry, bank, word, texts, listing):
                return _failed(size, listing)
            if listing and entry.kind & _IMPLICIT:
                listing.implicit.append(listing.operands.pop())
            if entry.program and not (size := run(entry.program, word, size, texts, listing)):
                return 0
        elif op == _FAIL:
            return _failed(size, listing)
        elif listing and op == _EFFECT:
            listing.effects |= at
        elif listing and op in (_RELATIVE, _ABSOLUTE):
            listing.target, listing.is_relative = at, op == _RELATIVE
    return size


def _failed(size: int, listing: Listing | None) -> int:
    if listing:
        listing.reached = size
    return 0


def number_from(program: int, word: int) -> int | None:
    """Return the number that a program gives, if it gives one."""
    listing = Listing()
    if not run(program, word, 1, [], listing):
        return None
    meaning, _ = listing.operands[0]
    return meaning.value


def _move(
    entry: data.EntriesRow, program: int, word: int, texts: list[str], listing: Listing | None
) -> bool:
    """Put the register that was just added in its bank. Say whether there is such a register."""
    at = data.in_banks[entry.meaning]
    if not at or not (bank := number_from(program, word)):
        return True
    name = data.moved[at + bank - 1]
    if entry.size:
        texts.append(f" /*{text_at(name)}*/")
    if listing:
        register, access = listing.operands[-1]
        first = register.value + bank * data.bank_sizes[register.file]
        listing.operands[-1] = register._replace(value=first, name=name), access
    return name != 0


@cache
def _sets(form: int, base: int) -> tuple[data.SetsRow, ...]:
    rows = map(data.sets.__getitem__, count(shape_of(form, base).sets))
    return tuple(takewhile(lambda row: row.width, rows))


def context_after(form: int, base: int, word: int) -> int:
    """Return the context that an instruction leaves."""
    context = word >> CONTEXT_AT
    for row in _sets(form, base):
        if (value := number_from(row.program, word)) is not None:
            context = context & ~((1 << row.width) - 1 << row.low) | value << row.low
    return context


def unknown_length(base: int, word: int) -> int:
    """Return how long the bytes in `word` are, given that they are no instruction."""
    return number_from(data.bases[base].unknown, word) or data.PARCEL


@cache
def _format_of(style: int) -> str:
    row = data.styles[style]
    letter = "X" if row.is_upper else _LETTERS[row.radix]
    return f"{'+' * row.has_plus}{'#' * row.has_prefix}{f'0{row.pad}' if row.pad else ''}{letter}"


@cache
def _origin(number: int, is_relative: bool) -> tuple[int, int, int]:
    """Return what a target adds to an address, the bits that it keeps of that, and its own bits."""
    row = data.numbers[number]
    return row.lead, -is_relative << row.align_bits, (1 << row.wrap) - 1


def origin_of(listing: Listing, address: int) -> int:
    """Return the address from which the target of an instruction at `address` counts."""
    lead, kept, _ = _origin(listing.target, listing.is_relative)
    return address + lead & kept


def _target(lead: int, kept: int, bits: int, value: int, address: int) -> int:
    return (address + lead & kept) + value & bits


def target_of(listing: Listing, word: int) -> Callable[[int], int]:
    """Return what gives the target of a branch from its address."""
    lead, kept, bits = _origin(listing.target, listing.is_relative)
    return partial(_target, lead, kept, bits, _reader(listing.target)(word))


def bytes_of(word: int, size: int) -> bytes:
    return (word & OWN_BITS[size]).to_bytes(size, "little")


@cache
def candidates(leaf: int, base: int) -> tuple[_Candidate, ...]:
    """Return each form of a leaf: its mask and bits, its number, mnemonic, program and size."""
    found = []
    while form := data.leaves[leaf]:
        mask, bits, _ = pattern_of(form)
        program, size = data.leaves[leaf + 1], shape_of(form, base).size
        found.append((mask, bits, form, text_at(forms[form].text), program, size))
        leaf += 2
    return tuple(found)


class _Node(dict[int, "_Node"]):
    """A node of a tree, with its children by the bits of `mask`. A leaf has no mask.

    Attributes:
        forms: The `candidates` of a leaf, each with the bits that are tested before its turn.
    """

    __slots__ = ("_base", "_row", "_tested", "forms", "mask")

    def __init__(self, row: data.TreesRow, base: int, tested: int) -> None:
        self.mask = (1 << row.width) - 1 << row.low
        self._row, self._base, self._tested = row, base, tested | self.mask
        self.forms: list[tuple[int, int, int, str, int, int, int]] = []
        for each in () if self.mask else candidates(row.at, base):
            self.forms.append((*each, tested))
            tested |= each[0]

    def __missing__(self, word: int) -> _Node:
        row = trees[self._row.at + (word >> self._row.low)]
        return self.setdefault(word, _node(row, self._base, self._tested))


_node = cache(_Node)


@cache
def _root(base: int, aliases: bool | None = None) -> _Node:
    """Return the tree of the forms themselves or, given `aliases`, of those that are printed."""
    row = data.bases[base]
    at = row.tree if aliases is None else row.alias_tree if aliases else row.bare_tree
    return _node(trees[at], base, 0)


def _is_cut_short(mask: int, room: int) -> bool:
    """Say whether a form that is too long for `room` is meant, since all that it fixes is there."""
    return not mask % (1 << FEATURES_AT) >> 8 * room


def print_text(
    base: int, word: int, room: int, aliases: bool | None, found: Found | None = None
) -> tuple[str, int] | None:
    """Return the text and the size of the instruction in `word`, if `room` bytes hold it.

    If `aliases` is None, not even those that are always printed are used. What `find` has `found`
    there is not printed again.
    """
    node = _root(base, aliases)
    while node.mask:
        node = node[word & node.mask]
    for mask, bits, form, mnemonic, program, size, _ in node.forms:
        if word & mask == bits:
            if found and found[0] == form and found[2]:
                return found[2].text, found[1]
            texts = [mnemonic]
            if 0 < (size := run(program, word, size, texts, None)) <= room:
                return "".join(texts), size
            # The bytes that ruled out a longer form for `find` may be gone from the word.
            if size and not found and _is_cut_short(mask, room):
                break
    return None


def find(base: int, word: int, room: int, lists: bool = False) -> Found | None:
    """Return the form and size of the instruction in `word` and, if it `lists`, its operands."""
    node, tried = _root(base), 0
    while node.mask:
        node = node[word & node.mask]
    for mask, bits, form, mnemonic, program, size, tested in node.forms:
        if word & mask == bits:
            listing, texts = Listing() if lists else None, [mnemonic]
            if listing or not shape_of(form, base).plain:
                size = run(program, word, size, texts, listing)
            if 0 < size <= room:
                if listing:
                    listing.text, listing.looked_at = "".join(texts), tested | tried
                return form, size, listing
            if size and _is_cut_short(mask, room):
                break
            if listing:
                tried |= OWN_BITS[size or listing.reached]
    return None


def find_made(base: int, word: int, form: int) -> Found | None:
    """The same for a word that was made for a form. Zeros after its end make it no longer one."""
    found = find(base, word, data.MAX_BYTES)
    if found and found[0] != form:
        alone = find(base, word, shape_of(form, base).size)
        return alone if alone and alone[0] == form else found
    return found


def length(base: int, word: int, room: int) -> int:
    """Return the size of the instruction in `word`, or 0."""
    node = data.bases[base].lengths
    while node > data.MAX_BYTES:
        row = data.lengths[node]
        node = data.length_children[row.at + (word >> row.low & row.mask)]
    if node:
        return node if node <= room else 0
    found = find(base, word, room)
    return found[1] if found else 0
