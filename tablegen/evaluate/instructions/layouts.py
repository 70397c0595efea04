"""The layouts of an instruction set: what each is on a base, and where its fields lie in memory."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product
from math import gcd
from typing import NamedTuple

from tablegen import limits
from tablegen import model as m
from tablegen.diagnostics import Span, UnplacedError, error, gather_all, lacks
from tablegen.evaluate.evaluator import Evaluator, look_up
from tablegen.evaluate.instructions.formulas import Unknown
from tablegen.evaluate.layouts import changed, check_extent
from tablegen.expressions.converters import ANY_INTEGER
from tablegen.expressions.values import show
from tablegen.model.instructions.forms import Placed
from tablegen.model.instructions.machines import Base
from tablegen.model.instructions.syntax import Bits, deposit, mask_of
from tablegen.model.layouts import WORD_BYTES, counter_of, overlaid
from tablegen.source.nodes import ListNode, MapNode, Scalar

# Each word with a condition doubles the forms.
_MOST_CONDITIONS = 6


class TrailingWord(NamedTuple):
    """A word after the others. Its bits count from 0. Without `when` it is there if it is read."""

    word: m.Layout
    when: MapNode | None


class _Parts(NamedTuple):
    head: m.Layout
    trailing: tuple[TrailingWord, ...] = ()
    banks: tuple[tuple[str, Scalar], ...] = ()
    # Where each run of `should_be` is written. `head` has them as fixed bits, which layer alike.
    lax: frozenset[Span | None] = frozenset()

    def head_with(self, is_lax: bool) -> m.Layout:
        runs = tuple(run for run in self.head.fixed if (run[0].where in self.lax) == is_lax)
        return replace(self.head, fixed=runs)

    def words(self) -> list[m.Layout]:
        return [self.head, *(word for word, _ in self.trailing)]

    def fields(self) -> list[m.BitField]:
        return [field for word in self.words() for field in word.fields]


class ReadWord(NamedTuple):
    """A trailing word that is there when it is read: where it ends, and its fixed bits."""

    end: int
    mask: int
    bits: int


class Arrangement(NamedTuple):
    """A layout with some of its conditional words there, and the others not.

    Attributes:
        conditions: The `when` of each such word, and whether it holds.
        absent: The fields of the words that are not there.
        foreign: Fields that the layout has only on other bases.
        names: Those of all three kinds of field.
        preset: The values of its `should_be` bits.
        field_bits: The bits of its fields that lie within its size.
        banks: For some fields, the expression that gives the bank of their register.
    """

    layout: m.Layout
    size: int
    mask: int
    bits: int
    preset: int
    fields: Mapping[str, Placed]
    conditions: Sequence[tuple[MapNode, bool]]
    absent: Sequence[str]
    foreign: Sequence[str]
    read_words: tuple[ReadWord, ...]
    names: frozenset[str]
    field_bits: int
    banks: Mapping[str, Scalar]


class InstructionLayouts:
    """The layouts under `instruction_set`, and the ordinary ones, which they may extend.

    Attributes:
        fields: The names that a syntax can use for a field. An ordinary layout may be from a file
            that knows nothing of the set, so its fields do not hide the names in `taken`.
    """

    def __init__(
        self,
        section: MapNode,
        evaluator: Evaluator,
        ordinary: Mapping[str, m.Layout],
        bases: Mapping[str, Base],
        taken: Collection[str],
    ) -> None:
        self._evaluator, self._ordinary, self._bases = evaluator, ordinary, bases
        self._declared = {name.text: (name, body) for name, body in section.declarations("layouts")}
        self._parts = {
            (name.text, base): evaluator.once(
                f"the layout {name.text}", name.where, partial(self._read, name, body, bases[base])
            )
            for name, body in self._declared.values()
            for base in bases
        }
        gather_all(*self._parts.values())
        self.names = dict.fromkeys([*self._declared, *ordinary])
        every = [self._of(name, base) for name in self._declared for base in bases]
        words = [word for parts in every for word in parts.words()]
        self.places = {field.name: field.where for word in words for field in word.fields}
        others = {field.name for each in ordinary.values() for field in each.fields}
        self.fields = others.difference(taken).union(self.places)
        self.big_endian = section.text("byte_order") == "big"
        self.high_parcel_first = section.text("parcel_order", section.text("byte_order")) == "big"
        common = gcd(*(word.size for word in words or ordinary.values())) or 1
        self.parcel: int = evaluator.terms().value(section, "parcel", ANY_INTEGER, common)
        if not 0 < self.parcel <= limits.LAYOUT_BYTES:
            raise error(f"a parcel has 1 to {limits.LAYOUT_BYTES} bytes", section["parcel"].where)
        self.arrangements = cache(self._arrangements)

    def _of(self, name: str, base: str) -> _Parts:
        if name in self._declared:
            return self._parts[name, base]()
        return _from_ordinary(self._ordinary[name])

    def _read(self, name: Scalar, body: MapNode, base: Base) -> _Parts:
        parts = _Parts(m.Layout(name.text, 0, (), where=name.where, doc=body.doc))
        changes = body.map("since")
        for key in changes.keys.values():
            look_up("base", key, self._bases)
        for change in (body, *(changes.map(b) for b in base.lineage if b in changes)):
            for parent in change.scalars("extends"):
                look_up("layout", parent, {**dict.fromkeys(self._ordinary), **self._declared})
                parts = _overlaid(parts, self._of(parent.text, base.name))
            parts = _with_banks(self._changed(parts, change), change.map("banks"))
        if parts.head.size:
            check_extent(parts.head, body)
            if sum(word.size for word in parts.words()) > limits.LAYOUT_BYTES:
                message = f"{name.text} can be longer than {limits.LAYOUT_BYTES} bytes"
                raise error(message, name.where)
        seen: set[str] = set()
        for field in parts.fields():
            if field.name in seen:
                raise error(f"two words of {name.text} have a field '{field.name}'", field.where)
            seen.add(field.name)
        return parts

    def _changed(self, parts: _Parts, change: MapNode) -> _Parts:
        terms = self._evaluator.terms()
        lax = parts.lax.union(key.where for key in change.map("should_be").keys.values())
        parts = parts._replace(head=changed(parts.head, _all_fixed(change), terms), lax=lax)
        if "trailing" not in change:
            return parts
        trailing: list[TrailingWord] = []
        for body in change.maps("trailing"):
            empty = m.Layout(f"this word of {parts.head.name}", 0, (), where=body.where)
            word = changed(empty, body, terms)
            check_extent(word, body)
            if "when" in body and trailing and not trailing[-1].when:
                raise error("a word with a 'when' cannot follow one without", body.where)
            trailing.append(TrailingWord(word, body if "when" in body else None))
        return parts._replace(trailing=tuple(trailing))

    def on(self, base: str) -> dict[str, m.Layout]:
        """Return the set's own layouts, each with all its trailing words in place."""
        every = {name: self._of(name, base) for name in self._declared}
        return {name: _joined(parts) for name, parts in every.items() if parts.head.size}

    def _arrangements(self, name: str, base: str) -> list[Arrangement]:
        parts = self._of(name, base)
        conditional = [word for word in parts.trailing if word.when]
        if not parts.head.size:
            raise error(f"the layout {name} needs 'bytes'", parts.head.where)
        if len(conditional) > _MOST_CONDITIONS:
            message = f"{name} has more than {_MOST_CONDITIONS} words with a 'when'"
            raise error(message, parts.head.where)
        every = {field.name for other in self._bases for field in self._of(name, other).fields()}
        foreign = sorted(every - {field.name for field in parts.fields()})
        settings = product((False, True), repeat=len(conditional))
        return [self._arranged(parts, present, foreign) for present in settings]

    def _arranged(self, parts: _Parts, present: Sequence[bool], foreign: list[str]) -> Arrangement:
        pairs = list(zip(parts.trailing, present, strict=False))
        fields: dict[str, Placed] = {}
        size = mask = bits = 0
        for word in (parts.head_with(is_lax=False), *(word for (word, _), there in pairs if there)):
            its_mask, its_bits = self._place(word, size, fields)
            size, mask, bits = size + word.size, mask | its_mask, bits | its_bits
        read_words = tuple(
            ReadWord(size + word.size, *self._place(word, size, fields))
            for word, when in parts.trailing
            if not when
        )
        conditions = [(when, there) for (_, when), there in pairs if when]
        absent = [field.name for (word, _), there in pairs if not there for field in word.fields]
        names = frozenset({*fields, *absent, *foreign})
        own = sum(mask_of(field.bits) for field in fields.values() if field.end <= size)
        banks = {name: node for name, node in parts.banks if name in fields}
        _, preset = self._place(parts.head_with(is_lax=True), 0, {})
        placed = _joined(parts), size, mask, bits, preset, fields
        return Arrangement(*placed, conditions, absent, foreign, read_words, names, own, banks)

    def first_parcel(self) -> Bits:
        """Return where the bits of an instruction's first parcel lie, from the lowest."""
        bits = range(8 * self.parcel)
        return tuple(8 * self._byte(bit // 8, self.parcel) + bit % 8 for bit in bits)

    def _place(self, word: m.Layout, start: int, fields: dict[str, Placed]) -> tuple[int, int]:
        """Add the fields of a word that lies at byte `start`, and return its fixed bits."""
        if word.size % self.parcel:
            message = f"{word.name} is not made of whole parcels of {self.parcel} bytes"
            raise error(message, word.where)

        def bits_of(field: m.BitField) -> Bits:
            written = (bit for high, low in field.pieces for bit in range(low, high + 1))
            return tuple(8 * (start + self._byte(bit // 8, word.size)) + bit % 8 for bit in written)

        for field in word.fields:
            shift = field.scale.bit_length() - 1
            fields[field.name] = Placed(bits_of(field), field.signed, shift, start + word.size)
        mask = sum(mask_of(bits_of(field)) for field, _ in word.fixed)
        return mask, sum(deposit(value, bits_of(field)) for field, value in word.fixed)

    def _byte(self, significance: int, size: int) -> int:
        """Return where in memory a byte of a word lies. Byte 0 is its least significant."""
        parcel, within = divmod(significance, self.parcel)
        if self.high_parcel_first:
            parcel = size // self.parcel - 1 - parcel
        return parcel * self.parcel + (self.parcel - 1 - within if self.big_endian else within)


def check_value(
    name: str, value: object, layout: str, fields: Mapping[str, Placed], size: int
) -> None:
    """Refuse a value that a form of `size` bytes cannot give to one of its `fields`."""
    if name not in fields:
        raise UnplacedError(lacks(f"the layout {layout}", "field", name, fields))
    if not isinstance(value, int) or Unknown(*fields[name][:3]).raw(value) is None:
        raise UnplacedError(f"{show(value)} does not fit '{name}' of {layout}")
    if fields[name].end > size:
        raise UnplacedError(f"'{name}' cannot be set, since its word is not always there")


def _overlaid(below: _Parts, above: _Parts) -> _Parts:
    trailing = above.trailing or below.trailing
    head = overlaid(below.head, above.head)
    return _Parts(head, trailing, below.banks + above.banks, below.lax | above.lax)


def _all_fixed(change: MapNode) -> MapNode:
    """Return a layout's keys with the runs of `should_be` under `fixed` too."""
    if "should_be" not in change:
        return change
    merged, runs = (MapNode(change.file, change.line, change.column) for _ in range(2))
    for text, key in change.keys.items():
        merged.put(key, change[text])
    for written in (change.map("fixed"), change.map("should_be")):
        for text, key in written.keys.items():
            if text in runs:
                raise error(f"bits {text} are under both 'fixed' and 'should_be'", key.where)
            runs.put(key, written[text])
    merged.put(Scalar(change.file, change.line, change.column, "fixed", True), runs)
    return merged


def _with_banks(parts: _Parts, banks: MapNode) -> _Parts:
    for name in banks.keys.values():
        look_up("field", name, {field.name: None for field in parts.fields()})
    added = tuple((name, banks.scalar(name)) for name in banks.keys)
    return parts._replace(banks=parts.banks + added)


def _moved(field: m.BitField, by: int) -> m.BitField:
    return replace(field, pieces=tuple((high + by, low + by) for high, low in field.pieces))


def _joined(parts: _Parts) -> m.Layout:
    head = parts.head_with(is_lax=False)
    fields, fixed, start = list(head.fields), list(head.fixed), 8 * head.size
    for word, when in parts.trailing:
        fields += (_moved(field, start) for field in word.fields)
        fixed += ((_moved(bits, start), value) for bits, value in word.fixed)
        start += 8 * word.size if when else 0
    return replace(parts.head, fields=tuple(fields), fixed=tuple(fixed))


def _from_ordinary(layout: m.Layout) -> _Parts:
    """Return an ordinary layout with a conditional word for each that `extra_words` can count."""

    def fields_in(start: int, size: int) -> tuple[m.BitField, ...]:
        inside = (f for f in layout.fields if start <= f.pieces[0][1] // 8 < start + size)
        return tuple(_moved(field, -8 * start) for field in inside)

    trailing, counter = [], counter_of(layout)
    for number in range(counter.highest if counter else 0):
        assert counter and counter.where
        place = (counter.where.file, counter.where.line, counter.where.column)
        when = MapNode(*place)
        test = Scalar(*place, f"={counter.name} > {number}", True)
        when.put(Scalar(*place, "when", True), ListNode(*place, [test]))
        fields = fields_in(layout.size + number * WORD_BYTES, WORD_BYTES)
        trailing.append(TrailingWord(m.Layout(layout.name, WORD_BYTES, fields), when))
    head = replace(layout, fields=fields_in(0, layout.size), extra_words=None)
    return _Parts(head, tuple(trailing))
