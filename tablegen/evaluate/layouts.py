"""Bit layouts, checked so that no two of their parts claim one bit."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

from tablegen import limits
from tablegen import model as m
from tablegen.diagnostics import Mistakes, error, gather_each, lacks
from tablegen.evaluate.evaluator import Evaluator, look_up
from tablegen.expressions.converters import ANY_INTEGER, STRING
from tablegen.expressions.terms import TermCompiler
from tablegen.model.layouts import (
    LAYOUT_ENUM,
    LAYOUT_TABLE,
    WORD_BYTES,
    counter_of,
    named_parts,
    overlaid,
)
from tablegen.model.lazy import LazyMap
from tablegen.model.tables import StoredRows
from tablegen.source.nodes import MapNode, Scalar

_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?::\s*([0-9]{1,9})\s*)?")
_FIELD_BITS = 64
_COLUMNS: dict[str, m.Type] = {
    "layout": m.EnumType(LAYOUT_ENUM),
    "field": m.StringType(),
    "bits": m.StringType(),
    "signed": m.BoolType(),
    "scale": m.IntType(64),
    "fixed": m.OptionalType(m.IntType(64)),
    "bytes": m.IntType(8),
    "counts_words": m.BoolType(),
}


class Layouts:
    """The layouts of a document, and the built-in table that lists their parts.

    Attributes:
        own: Those whose `when` holds, by name, but for those that have no size.
        existing: The same, and those of the instruction set that `shared` gives.
    """

    def __init__(self, document: MapNode, evaluator: Evaluator) -> None:
        self.section = document.declarations("layouts")
        self.where = document.keys.get("layouts", document).where
        self._evaluator = evaluator
        self._bodies = {name.text: body for name, body in self.section}
        self.declared = evaluator.once_each("the layout", self.section, self._read)
        self.shared: Callable[[], Mapping[str, m.Layout]] = dict
        self.own, self.existing = LazyMap(self._own), LazyMap(self._existing)
        self.table = cache(self._table)

    def _existing(self) -> dict[str, Callable[[], m.Layout]]:
        own, shared = self._own(), self.shared()
        return own | {name: partial(shared.__getitem__, name) for name in shared if name not in own}

    def _own(self) -> dict[str, Callable[[], m.Layout]]:
        return {
            name: self.declared[name]
            for name, body in self._bodies.items()
            if self._evaluator.holds(body) and ("bytes" in body or self.declared[name]().size)
        }

    def _read(self, name: Scalar, body: MapNode, evaluator: Evaluator) -> m.Layout:
        layout = m.Layout(name.text, 0, (), where=name.where, doc=body.doc)
        for parent in body.scalars("extends"):
            if not evaluator.holds(look_up("layout", parent, self._bodies)):
                raise error(f"{parent.text} is left out by its 'when'", parent.where)
            layout = overlaid(layout, self.declared[parent.text]())
        layout = changed(layout, body, evaluator.terms())
        parents = (each.text for _, other in self.section for each in other.scalars("extends"))
        if layout.size:
            check_extent(layout, body)
        elif name.text not in parents:
            raise error(f"'{name.text}' needs 'bytes'", body.where)
        return layout

    def _table(self) -> m.Table:
        rows = [row for name in sorted(self.existing) for row in _rows_of(self.existing[name])]
        return m.Table(
            LAYOUT_TABLE,
            row_name="LayoutField",
            fields=tuple(m.Field(name, type_, self.where) for name, type_ in _COLUMNS.items()),
            source=StoredRows(list(_COLUMNS), lambda: rows, lambda: [()] * len(rows)),
            identity=("layout", "field"),
            group="layout",
            guard=LAYOUT_TABLE,
            where=self.where,
            doc="The fields and fixed bits of every layout.",
        )


def _rows_of(layout: m.Layout) -> Iterable[m.Row]:
    for part, name, value in named_parts(layout):
        counts = name == layout.extra_words
        yield layout.name, name, part.spelling, part.signed, part.scale, value, layout.size, counts


def changed(inherited: m.Layout, body: MapNode, terms: TermCompiler) -> m.Layout:
    """Return what a layout inherits, with what it says itself laid over that."""
    size = terms.value(body, "bytes", ANY_INTEGER, 0)
    if "bytes" in body and not 0 < size <= limits.LAYOUT_BYTES:
        message = f"a layout has 1 to {limits.LAYOUT_BYTES} bytes, not {size}"
        raise error(message, body["bytes"].where)
    kept, written = {field.name: field for field in inherited.fields}, []
    for name, field in body.declarations("fields"):
        if (kept or "extends" in body) and not field.items("bits"):
            look_up("field", name, kept)
            del kept[name.text]
        else:
            written.append((name, field))
    fixed = _read_fixed(body, terms)
    fields = tuple(gather_each(lambda entry: _read_field(*entry, terms), written))
    own = m.Layout(inherited.name, size, fields, fixed, body.text("extra_words") or None)
    _check_overlaps(own)
    layout = overlaid(replace(inherited, fields=tuple(kept.values())), own)
    # Without the field that counted them, it has no trailing words.
    return layout if own.extra_words or counter_of(layout) else replace(layout, extra_words=None)


def _read_fixed(declaration: MapNode, terms: TermCompiler) -> tuple[tuple[m.BitField, int], ...]:
    """Return each run of bits under `fixed`, with its value."""

    def read(text: str) -> tuple[m.BitField, int]:
        key, node = declaration.map("fixed").keys[text], declaration.map("fixed")[text]
        bits = m.BitField(text, read_pieces([key], terms), where=key.where)
        value = terms.term(node, ANY_INTEGER).at({})
        if not 0 <= value <= bits.highest:
            raise error(f"{value} does not fit bits {bits.spelling}", node.where)
        return bits, value

    return tuple(gather_each(read, declaration.map("fixed").keys))


def read_pieces(ranges: Sequence[Scalar], terms: TermCompiler) -> tuple[tuple[int, int], ...]:
    """Return the high and the low bit of each range, the least significant first."""
    pieces = []
    for node in reversed(ranges):
        for text in reversed(terms.term(node, STRING).at({}).split(",")):
            parts = _RANGE.fullmatch(text)
            if not parts:
                raise error(f"expected a bit or 'high:low', not '{text}'", node.where)
            high, low = int(parts[1]), int(parts[2] or parts[1])
            if high < low:
                raise error(f"write the high bit first: {low}:{high}", node.where)
            if high >= 8 * limits.LAYOUT_BYTES:
                raise error(f"bit {high} is beyond {limits.LAYOUT_BYTES} bytes", node.where)
            pieces.append((high, low))
    return tuple(pieces)


def _read_field(name: Scalar, body: MapNode, terms: TermCompiler) -> m.BitField:
    scale = terms.value(body, "scale", ANY_INTEGER, 1)
    if scale < 1 or scale & scale - 1:
        raise error(f"a scale is a power of two, not {scale}", body["scale"].where)
    pieces = read_pieces(body.scalars("bits"), terms)
    if not pieces:
        raise error(f"'{name.text}' has no bits", name.where)
    return m.BitField(name.text, pieces, body.flag("signed"), scale, name.where, body.doc)


def check_extent(layout: m.Layout, declaration: MapNode) -> None:
    counter = counter_of(layout)
    where = declaration["extra_words"].where if "extra_words" in declaration else layout.where
    if layout.extra_words and (counter is None or counter.signed or counter.scale > 1):
        message = "the count of words cannot be signed or scaled"
        if counter is None:
            names = (field.name for field in layout.fields)
            message = lacks(layout.name, "field", layout.extra_words, names)
        raise error(message, where)
    longest = layout.size + (counter.highest * WORD_BYTES if counter else 0)
    if longest > limits.LAYOUT_BYTES:
        message = f"its trailing words make {layout.name} longer than {limits.LAYOUT_BYTES} bytes"
        raise error(message, where)
    mistakes = Mistakes()
    for field in _parts(layout):
        always = field is counter or field not in layout.fields
        top, bottom = max(high for high, _ in field.pieces), min(low for _, low in field.pieces)
        words = {(bit // 8 - layout.size) // WORD_BYTES for bit in (top, bottom)}
        if field.width + field.scale.bit_length() - 1 > _FIELD_BITS:
            mistakes.add(f"'{field.name}' is wider than {_FIELD_BITS} bits", field.where)
        elif top >= 8 * (end := layout.size if always else longest):
            mistakes.add(f"bit {top} is beyond the {end} bytes of {layout.name}", field.where)
        elif top >= 8 * layout.size and len(words) > 1:
            mistakes.add(f"'{field.name}' must lie within one trailing word", field.where)
    mistakes.raise_any()


def _parts(layout: m.Layout) -> list[m.BitField]:
    return [*(bits for bits, _ in layout.fixed), *layout.fields]


def _check_overlaps(layout: m.Layout) -> None:
    def called(part: m.BitField) -> str:
        return f"'{part.name}'" if part in layout.fields else f"the fixed bits {part.spelling}"

    mistakes = Mistakes()
    masks = [(part, part.mask) for part in _parts(layout)]
    for part, mask in masks:
        if mask.bit_count() < part.width:
            mistakes.add(f"the ranges of {called(part)} overlap", part.where)
    for (first, one), (second, other) in combinations(masks, 2):
        if shared := one & other:
            message = f"{called(second)} overlaps {called(first)} at bit {shared.bit_length() - 1}"
            mistakes.add(message, second.where, f"the other is at {first.where}")
    mistakes.raise_any()
