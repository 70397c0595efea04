"""What tables and functions share about hardware revisions."""

from collections.abc import Callable, Collection, Iterable
from itertools import chain

from tablegen import model as m
from tablegen.diagnostics import error
from tablegen.evaluate.evaluator import Evaluator
from tablegen.model.tables import Coverage
from tablegen.model.types import enums_in, parts_of
from tablegen.source.nodes import MapNode


def revision_name(declaration: MapNode) -> str | None:
    """Return the field or the argument that `revision` names. `null` says that none is meant."""
    if "revision" not in declaration or declaration["revision"].is_null:
        return None
    return declaration.text("revision")


def revisions_of_type(type_: m.Type, evaluator: Evaluator) -> Collection[str] | None:
    """Return the records or the members that a revision field can hold, or None if it is text."""
    if classes := [part.of for part in parts_of(type_) if isinstance(part, m.RefType)]:
        return [record.f_name for record in evaluator.types.records[classes[0]]()]
    enums = enums_in(type_)
    return evaluator.types.numbers[enums[0]]() if enums else None


def read_coverage(declaration: MapNode, field: m.Field | None, evaluator: Evaluator) -> Coverage:
    """Return the revisions that `covers` lists or, without it, all that their type has."""
    if "covers" not in declaration:
        names = revisions_of_type(field.type, evaluator) if field else None
        return Coverage(None if names is None else frozenset(names))
    if field is None:
        raise error("'covers' needs 'revision'", declaration.keys["covers"].where)
    item = field.type.item if isinstance(field.type, m.ListType | m.OptionalType) else field.type
    item = m.EnumType(item.enum) if isinstance(item, m.FlagsType) else item
    converter = evaluator.types.converter(m.ListType(item))
    listed = evaluator.terms().value(declaration, "covers", converter)
    return Coverage(frozenset(map(str, listed)))


def check_coverage(
    table: m.Table, declaration: MapNode, of_rows: Callable[[], Iterable[Iterable[str]]]
) -> None:
    """Refuse rows that `covers` would hide from a diff."""
    if "covers" in declaration:
        table.coverage()
        for name in dict.fromkeys(chain.from_iterable(of_rows())):
            if not table.covers(name):
                message = f"{table.name} has rows for {name}, which it does not cover"
                raise error(message, declaration["covers"].where)
