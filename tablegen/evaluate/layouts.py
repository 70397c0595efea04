"""Bit layouts, checked so that no two of their parts claim one bit."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from tablegen import limits
from tablegen import model as m
from tablegen.errors import Mistakes, Span, error, suggest
from tablegen.evaluate.converters import ANY_INTEGER, STRING
from tablegen.evaluate.terms import Terms, each_of
from tablegen.model.layouts import LAYOUT_ENUM, LAYOUT_TABLE, WORD_BYTES, counter_of
from tablegen.model.tables import matching
from tablegen.syntax.nodes import MapNode, Scalar

if TYPE_CHECKING:
    from tablegen.evaluate.namespace import Namespace

_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?::\s*([0-9]{1,9})\s*)?")
_FIELD_BITS = 64


def read_layout(name: Scalar, declaration: MapNode, namespace: Namespace) -> m.Layout:
    """Return the layout that `declaration` describes."""
    terms = Terms(namespace)
    size = terms.term(declaration["bytes"], ANY_INTEGER, "bytes").at({})
    if not 0 < size <= limits.LAYOUT_BYTES:
        message = f"a layout has 1 to {limits.LAYOUT_BYTES} bytes, not {size}"
        raise error(message, declaration["bytes"].where)

    def read_fixed(text: str) -> tuple[m.BitField, int]:
        key, node = declaration.map("fixed").keys[text], declaration.map("fixed")[text]
        bits = m.BitField(text, _pieces([key], terms), where=key.where)
        value = terms.term(node, ANY_INTEGER).at({})
        if not 0 <= value <= bits.highest:
            raise error(f"{value} does not fit bits {bits.spelling}", node.where)
        return bits, value

    fixed = each_of(read_fixed, declaration.map("fixed").keys)
    fields = each_of(
        lambda entry: _field(entry[0], entry[1], terms), declaration.declarations("fields")
    )
    extra_words = declaration.text("extra_words") or None
    layout = m.Layout(
        name.text, size, tuple(fields), tuple(fixed), extra_words, name.where, declaration.doc
    )
    _check_extent(layout, declaration)
    _check_overlaps(layout)
    return layout


def _pieces(ranges: Sequence[Scalar], terms: Terms) -> tuple[tuple[int, int], ...]:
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


def _field(name: Scalar, body: MapNode, terms: Terms) -> m.BitField:
    scale = terms.term(body["scale"], ANY_INTEGER, "scale").at({}) if "scale" in body else 1
    if scale < 1 or scale & scale - 1:
        raise error(f"a scale is a power of two, not {scale}", body["scale"].where)
    pieces = _pieces(body.scalars("bits"), terms)
    if not pieces:
        raise error(f"'{name.text}' has no bits", name.where)
    return m.BitField(name.text, pieces, body.flag("signed"), scale, name.where, body.doc)


def _check_extent(layout: m.Layout, declaration: MapNode) -> None:
    counter = counter_of(layout)
    if layout.extra_words and (counter is None or counter.signed or counter.scale > 1):
        hint = suggest(layout.extra_words, (field.name for field in layout.fields))
        message = "the count of words cannot be signed or scaled"
        if counter is None:
            message = f"{layout.name} has no field '{layout.extra_words}'{hint}"
        raise error(message, declaration["extra_words"].where)
    longest = layout.size + (counter.highest * WORD_BYTES if counter else 0)
    if longest > limits.LAYOUT_BYTES:
        message = f"its trailing words make {layout.name} longer than {limits.LAYOUT_BYTES} bytes"
        raise error(message, declaration["extra_words"].where)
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


class _LayoutRows:
    def __init__(self, layouts: Mapping[str, m.Layout]) -> None:
        self._layouts = layouts

    def rows(self) -> Sequence[m.Row]:
        return [row for name in sorted(self._layouts) for row in self._of(self._layouts[name])]

    def _of(self, layout: m.Layout) -> Iterable[m.Row]:
        parts: list[tuple[m.BitField, str, int | None]]
        parts = [(bits, f"fixed {bits.spelling}", value) for bits, value in layout.fixed]
        parts += [(field, field.name, None) for field in layout.fields]
        for part, name, value in sorted(parts, key=lambda entry: entry[0].mask):
            counts = name == layout.extra_words
            yield (
                layout.name,
                name,
                part.spelling,
                part.signed,
                part.scale,
                value,
                layout.size,
                counts,
            )

    def select(self, wanted: Mapping[str, Collection[m.Value]]) -> Sequence[m.Row]:
        return matching(self.rows(), list(_COLUMNS), wanted)

    def records(self) -> Sequence[str]:
        return ()

    def revisions(self) -> Sequence[tuple[str, ...]]:
        return [()] * len(self.rows())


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


def layouts_table(layouts: Mapping[str, m.Layout], where: Span) -> m.Table:
    """Return the built-in table that lists the parts of every layout."""
    return m.Table(
        LAYOUT_TABLE,
        row_name="LayoutField",
        fields=tuple(m.Field(name, type_, where) for name, type_ in _COLUMNS.items()),
        source=_LayoutRows(layouts),
        identity=("layout", "field"),
        group="layout",
        guard=LAYOUT_TABLE,
        where=where,
        doc="The fields and fixed bits of every layout.",
    )
