"""The bit patterns of a table's instructions, checked so that bytes decode in one way only."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tablegen import model as m
from tablegen.diagnostics import Span, error, gather_each, lacks
from tablegen.evaluate.classes import SELF, ClassDefinition, field_key
from tablegen.evaluate.layouts import Layouts
from tablegen.evaluate.overlaps import blame, ranked
from tablegen.evaluate.types import Types
from tablegen.expressions.values import Map, Record, plain
from tablegen.model.layouts import LAYOUT_ENUM, mask_and_bits
from tablegen.model.types import enums_in
from tablegen.source.nodes import MapNode

_TYPES = {"layout": LAYOUT_ENUM, "fixed": "map<string, u64>", "alias": "bool"}


def check_encoding(declaration: MapNode, of: ClassDefinition, layouts: Layouts) -> None:
    """Refuse an `encoding` that names fields of the wrong types."""
    for key, expected in _TYPES.items():
        if key in declaration:
            type_ = of.field_named(declaration.scalar(key)).field.type
            if isinstance(type_, m.MapType) and isinstance(type_.item, m.IntType):
                type_ = m.MapType(type_.key, m.IntType(64))
            if str(type_) != expected or (key == "layout" and not layouts.declared):
                message = f"'{key}' must name a field of a type like {expected}"
                raise error(message, declaration[key].where)
    if "special_case_of" in declaration:
        type_ = of.field_named(declaration.scalar("special_case_of")).field.type
        while isinstance(type_, m.OptionalType | m.ListType):
            type_ = type_.item
        if not isinstance(type_, m.RefType):
            types = f"optional<{of.name}> or list<{of.name}>"
            message = f"'special_case_of' must name a field of a type like {types}"
            raise error(message, declaration["special_case_of"].where)


def revision_enum(revision: m.Field, named_at: Span, types: Types) -> str:
    """Return the enum by which a decoder is told its revision."""
    enum = next(iter(enums_in(revision.type)), None)
    if enum is None:
        raise error("the revisions of an encoding must be in an enum", named_at)
    if types.shared_numbers(m.EnumType(enum)):
        message = f"two revisions in {enum} have one number, so a decoder would mix them up"
        raise error(message, named_at)
    return enum


def read_patterns(
    table: MapNode,
    column: Callable[[str], Sequence[Any]],
    revisions: Callable[[], Sequence[tuple[str, ...]]],
    layouts: Layouts,
) -> Sequence[m.Pattern]:
    """Return the pattern of each row of a table that has an `encoding`."""
    declaration, records = table.map("encoding"), column(SELF)
    names, fixed = (column(field_key(declaration.text(key))) for key in ("layout", "fixed"))
    alias = declaration.text("alias")
    aliases = column(field_key(alias)) if alias else [False] * len(records)
    known: dict[object, tuple[Mapping[str, int], int, int]] = {}  # Revisions repeat instructions.

    def pattern(record: Record, name: str, fixed: Map, alias: bool, on: Any) -> m.Pattern:
        layout = layouts.existing[name]
        if (name, fixed) not in known:
            _check_fixed(record, layout, fixed)
            known[name, fixed] = plain(fixed), *mask_and_bits(layout, fixed)
        if on and isinstance(on[0], tuple):  # A list of sets of flags.
            on = tuple(flag for flags in on for flag in flags)
        return m.Pattern(layout, *known[name, fixed], alias, on)

    cells = zip(records, names, fixed, aliases, revisions(), strict=True)
    patterns = tuple(gather_each(lambda row: pattern(*row), cells))
    return ranked(table, records, patterns)


def _check_fixed(record: Record, layout: m.Layout, fixed: Mapping[str, int]) -> None:
    fields = {field.name: field for field in layout.fields}
    for name, value in fixed.items():
        if name not in fields:
            raise blame(record, lacks(f"the layout {layout.name}", "field", name, fields))
        field = fields[name]
        if field.mask >> 8 * layout.size:
            raise blame(record, f"'{name}' is in a trailing word, so it cannot be fixed")
        if not field.lowest <= value <= field.highest or value % field.scale:
            message = f"{value:#x} does not fit '{name}' of {layout.name} ({field.spelling})"
            raise blame(record, message)
