"""Layouts in a snapshot."""

from typing import Any

from tablegen import limits
from tablegen.model import BitField, Layout
from tablegen.snapshot.values import exactly, text_or_none, within


def write_layout(layout: Layout) -> dict[str, object]:
    """Return the data of a layout."""
    return {
        "name": layout.name,
        "bytes": layout.size,
        "extra_words": layout.extra_words,
        "fields": [_write_field(field) for field in layout.fields],
        "fixed": [{**_write_field(field), "value": value} for field, value in layout.fixed],
    }


def _write_field(field: BitField) -> dict[str, object]:
    return {"name": field.name, "bits": field.pieces, "signed": field.signed, "scale": field.scale}


def read_layout(data: Any) -> Layout:
    """Undo `write_layout`."""
    return Layout(
        exactly(str, data["name"]),
        within(range(1, limits.LAYOUT_BYTES + 1), data["bytes"]),
        tuple(map(_read_field, data["fields"])),
        tuple((_read_field(item), exactly(int, item["value"])) for item in data["fixed"]),
        text_or_none(data["extra_words"]),
    )


def _read_field(data: Any) -> BitField:
    pieces = tuple(
        (within(range(8 * limits.LAYOUT_BYTES), high), within(range(high + 1), low))
        for high, low in data["bits"]
    )
    scale = within(range(1, 1 << 64), data["scale"])
    return BitField(exactly(str, data["name"]), pieces, exactly(bool, data["signed"]), scale)
