"""Checks the keys of a table's `encoding`. `instructions/encodings.py` lowers its rows to forms."""

from tablegen import model as m
from tablegen.diagnostics import Span, error
from tablegen.evaluate.classes import ClassDefinition
from tablegen.evaluate.layouts import Layouts
from tablegen.evaluate.types import Types
from tablegen.model.layouts import LAYOUT_ENUM
from tablegen.model.types import enums_in
from tablegen.source.nodes import MapNode

_TYPES = {
    "layout": LAYOUT_ENUM,
    "fixed": "map<string, u64>",
    "alias": "bool",
    "base": "optional<string>",
}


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
