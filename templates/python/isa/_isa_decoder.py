"""From bytes to a form, and to its text or its operands.

An instruction is held as one integer: its bytes, little-endian, the features above them, and the
context at the top.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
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


class Listing:
    """The operands and implicit registers of a text, each as a meaning with its access.

    Attributes:
        target: The row of `numbers` that holds where it branches to, or 0.
        reached: If its bits are illegal, how many bytes it took to find that.
    """

    def __init__(self) -> None:
        self.operands: list[tuple[data.MeaningsRow, int]] = []
        self.implicit: list[tuple[data.MeaningsRow, int]] = []
        self.is_relative = False
        self.target = self.effects = self.reached = 0


Found = tuple[int, int, Listing | None]
_Step = tuple[str, int, int, int, int, int, int, int, int, int, int]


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


def read_number(word: int, number: int) -> int:
    row = data.numbers[number]
    return value_of(row, read_field(word, row.field))


@cache
def _steps(program: int) -> tuple[_Step, ...]:
    """Return the steps of a program with their text, as plain tuples, which unpack quickest."""
    found = []
    while True:
        step = data.steps[data.programs[program]]
        action = (step.op, step.access, step.extent, step.at)
        index = (step.low, step.mask, step.width, step.low2, step.mask2)
        found.append((text_at(step.text), *action, *index, step.bank))
        if step.op == _END:
            return tuple(found)
        program += 1


def _in_ranges(word: int, at: int) -> int:
    # The first row says where the value is, and how many rows follow.
    field, size = data.ranges[at].last, data.ranges[at].entry
    rows = range(at + 1, at + 1 + size)
    found = bisect_left(rows, read_field(word, field), key=lambda row: data.ranges[row].last)
    return data.ranges[rows[found]].entry


def run(program: int, word: int, size: int, texts: list[str], listing: Listing | None) -> int:
    """Add a program's text, and its operands if they are wanted. Return the size, or 0."""
    for text, op, access, extent, at, low, mask, width, low2, mask2, bank in _steps(program):
        texts.append(text)
        if extent > size:
            size = extent
        if op == _TABLE:
            index = word >> low & mask | (word >> low2 & mask2) << width
            entry = entries[pages[tables[at + (index >> PAGE_BITS)] + (index & _IN_PAGE)]]
        elif op == _END:
            break
        elif op == _RANGES:
            entry = entries[_in_ranges(word, at)]
        elif op == _FAIL:
            if listing:
                listing.reached = size
            return 0
        elif op == _EFFECT:
            if listing:
                listing.effects |= at
            continue
        else:
            _run_number(op, at, access, word, texts, listing)
            continue
        texts.append(data.texts[entry.text])
        if listing and entry.kind & access:
            listing.operands.append((data.meanings[entry.meaning], access))
        if bank and word >> CONTEXT_AT and not _move(entry.meaning, bank, word, texts, listing):
            return 0
        if listing and entry.kind & _IMPLICIT:
            listing.implicit.append(listing.operands.pop())
        if entry.program and not (size := run(entry.program, word, size, texts, listing)):
            return 0
    return size


def number_from(program: int, word: int) -> int | None:
    """Return the number that a program gives, if it gives one."""
    listing = Listing()
    if not run(program, word, 1, [], listing):
        return None
    meaning, _ = listing.operands[0]
    return meaning.value


def _move(meaning: int, program: int, word: int, texts: list[str], listing: Listing | None) -> bool:
    """Put the register that was just added in its bank. Say whether there is such a register."""
    at = data.in_banks[meaning]
    if not at or not (bank := number_from(program, word)):
        return True
    name = data.moved[at + bank - 1]
    if texts[-1]:
        texts.append(f" /*{text_at(name)}*/")
    if listing:
        register, access = listing.operands[-1]
        first = register.value + bank * data.bank_sizes[register.file]
        listing.operands[-1] = register._replace(value=first, name=name), access
    return name != 0


def context_after(form: int, base: int, word: int) -> int:
    """Return the context that an instruction leaves."""
    context, at = word >> CONTEXT_AT, shape_of(form, base).sets
    while (row := data.sets[at]).width:
        if (value := number_from(row.program, word)) is not None:
            context = context & ~((1 << row.width) - 1 << row.low) | value << row.low
        at += 1
    return context


def unknown_length(base: int, word: int) -> int:
    """Return how long the bytes in `word` are, given that they are no instruction."""
    return number_from(data.bases[base].unknown, word) or data.PARCEL


@cache
def _format_of(style: int) -> str:
    row = data.styles[style]
    letter = "X" if row.is_upper else _LETTERS[row.radix]
    return f"{'+' * row.has_plus}{'#' * row.has_prefix}{f'0{row.pad}' if row.pad else ''}{letter}"


def _run_number(
    op: int, number: int, access: int, word: int, texts: list[str], listing: Listing | None
) -> None:
    if op != _NUMBER:
        if listing:
            listing.target, listing.is_relative = number, op == _RELATIVE
        return
    value, row = read_number(word, number), data.numbers[number]
    texts.append(format(value, _format_of(row.style)))
    if listing and access & _CONSTANTS:
        if access & _SIGNED:
            value = value_of(row._replace(is_signed=1, has_sign=1), read_field(word, row.field))
        signed = (value + (1 << 63)) % (1 << 64) - (1 << 63)
        listing.operands.append((data.MeaningsRow(signed, 0, 0, 0, 0), access))


def origin_of(listing: Listing, address: int) -> int:
    """Return the address from which the target of an instruction at `address` counts."""
    row = data.numbers[listing.target]
    return address + row.lead >> row.align_bits << row.align_bits if listing.is_relative else 0


def target_of(listing: Listing, word: int, address: int) -> int | None:
    """Return where an instruction at `address` may branch to, if its bytes say."""
    if not listing.target:
        return None
    target = read_number(word, listing.target) + origin_of(listing, address)
    return target % (1 << data.numbers[listing.target].wrap)


def bytes_of(word: int, size: int) -> bytes:
    return (word % (1 << 8 * size)).to_bytes(size, "little")


def _leaf(root: int, word: int) -> int:
    node = trees[root]
    while width := node.width:
        node = trees[node.at + (word >> node.low & (1 << width) - 1)]
    return node.at


@cache
def candidates(leaf: int, base: int) -> tuple[tuple[int, int, int, str, int, int], ...]:
    """Return each form of a leaf: its mask and bits, its number, mnemonic, program and size."""
    found = []
    while form := data.leaves[leaf]:
        mask, bits, _ = pattern_of(form)
        program, size = data.leaves[leaf + 1], shape_of(form, base).size
        found.append((mask, bits, form, text_at(forms[form].text), program, size))
        leaf += 2
    return tuple(found)


def _is_cut_short(mask: int, room: int) -> bool:
    """Say whether a form that is too long for `room` is meant, since all that it fixes is there."""
    return not mask % (1 << FEATURES_AT) >> 8 * room


def text_tree(base: int, aliases: bool) -> int:
    """Return the root of the tree whose forms are printed."""
    return data.bases[base].alias_tree if aliases else data.bases[base].bare_tree


def print_text(base: int, word: int, room: int, root: int) -> tuple[str, int] | None:
    """Return the text and the size of the instruction in `word`, if `room` bytes hold it."""
    for mask, bits, _, mnemonic, program, size in candidates(_leaf(root, word), base):
        if word & mask == bits:
            texts = [mnemonic]
            if 0 < (size := run(program, word, size, texts, None)) <= room:
                return "".join(texts), size
            if size and _is_cut_short(mask, room):
                break
    return None


def find(base: int, word: int, room: int, lists: bool = False) -> Found | None:
    """Return the form and size of the instruction in `word` and, if it `lists`, its operands."""
    for mask, bits, form, _, program, size in candidates(_leaf(data.bases[base].tree, word), base):
        if word & mask == bits:
            listing = Listing() if lists else None
            if listing or not shape_of(form, base).plain:
                size = run(program, word, size, [], listing)
            if 0 < size <= room:
                return form, size, listing
            if size and _is_cut_short(mask, room):
                break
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
