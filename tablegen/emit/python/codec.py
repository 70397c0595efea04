"""The data of an encoder and a decoder, as templates/python/_codec.py reads it."""

from tablegen import model as m
from tablegen.emit.python.spelling import CellText, cells
from tablegen.grouping import pooled
from tablegen.model.layouts import LAYOUT_ENUM

LAYOUT = m.EnumType(LAYOUT_ENUM)
_INT = m.IntType(64, signed=True)
_TEXT = m.StringType()


def codec_cells(table: m.Table, encoding: m.Encoding) -> dict[str, CellText]:
    """Return the keyword arguments of `_codec.Codec`."""
    from tablegen.plan.instructions.encodings import encoding_plan  # Slow to import.

    plan = encoding_plan(table, encoding)
    revision = m.EnumType(encoding.revision_enum) if encoding.revision_enum else _TEXT
    shapes, shape_of = pooled((f.layout, f.size, f.mask, f.rank) for f in plan.forms)
    layouts, layout_of = pooled(layout for layout, *_ in shapes)
    return {
        "fields": cells(
            [_INT, _TEXT, m.ListType(m.ListType(_INT)), m.BoolType(), m.IntType(64)],
            [
                (at, field.name, field.pieces, field.signed, field.scale)
                for at, layout in enumerate(layouts)
                for field in layout.fields
            ],
        ),
        "shapes": cells(
            [_INT, LAYOUT, _INT, m.OptionalType(_TEXT), _TEXT, _INT],
            [
                (at, layout.name, size, layout.extra_words, hex(mask), rank)
                for at, (layout, size, mask, rank) in zip(layout_of, shapes, strict=True)
            ],
        ),
        "forms": cells(
            [_INT, _TEXT], [(at, hex(f.bits)) for at, f in zip(shape_of, plan.forms, strict=True)]
        ),
        "patterns": cells(
            [_TEXT, _TEXT, _INT], [(hex(m), hex(b), n) for m, b, n in plan.candidates]
        ),
        "trees": cells([_INT] * 3, plan.trees.rows),
        "leaves": cells([_INT], plan.leaves.rows),
        "roots": cells([revision, _INT], list(plan.roots.items())),
    }
