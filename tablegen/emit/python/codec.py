"""The data of an encoder and a decoder, as templates/python/_codec.py reads it."""

from tablegen.emit.python.spelling import CellText, cells
from tablegen.model import (
    BoolType,
    Encoding,
    EnumType,
    IntType,
    ListType,
    OptionalType,
    StringType,
)
from tablegen.model.layouts import LAYOUT_ENUM
from tablegen.plan.decoding import decode_plan

LAYOUT = EnumType(LAYOUT_ENUM)
_INT = IntType(64)
_INTS = ListType(_INT)
_TEXT = StringType()


def codec_ranks(encoding: Encoding) -> dict[int, int]:
    """Return `_codec.Codec.ranks`."""
    return {at: group.rank for at, group in enumerate(decode_plan(encoding).groups) if group.rank}


def codec_cells(encoding: Encoding) -> dict[str, CellText]:
    """Return the keyword arguments of `_codec.Codec`."""
    plan = decode_plan(encoding)
    revision = EnumType(encoding.revision_enum) if encoding.revision_enum else _TEXT
    return {
        "layouts": cells(
            [LAYOUT, _INT, OptionalType(_TEXT)],
            [(layout.name, layout.size, layout.extra_words) for layout in plan.layouts],
        ),
        "fields": cells(
            [LAYOUT, _TEXT, ListType(_INTS), BoolType(), _INT],
            [
                (layout.name, field.name, field.pieces, field.signed, field.scale)
                for layout in plan.layouts
                for field in layout.fields
            ],
        ),
        "patterns": cells(
            [LAYOUT, _TEXT, _TEXT],
            [(each.layout.name, hex(each.mask), hex(each.bits)) for each in plan.patterns],
        ),
        "groups": cells([_INTS], [(tuple(group.rows.values()),) for group in plan.groups]),
        "decoders": cells(
            [ListType(OptionalType(revision)), _INTS],
            [
                (tuple(name for name, at in plan.revisions.items() if at == number), groups)
                for number, groups in enumerate(plan.decoders)
            ],
        ),
    }
