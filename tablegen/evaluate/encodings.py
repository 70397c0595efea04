"""The bit patterns of a table's instructions, checked so that bytes decode in one way only."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

from tablegen import model as m
from tablegen.errors import MOST_SHOWN, Mistakes, TablegenError, error, suggest
from tablegen.evaluate.batches import SELF, field_key
from tablegen.evaluate.terms import each_of
from tablegen.evaluate.values import Problem, Record, plain
from tablegen.model.layouts import LAYOUT_ENUM, mask_and_bits
from tablegen.model.types import enums_in

if TYPE_CHECKING:
    from tablegen.evaluate.namespace import Namespace
    from tablegen.evaluate.tables import TableDefinition


def read_encoding(table: TableDefinition, namespace: Namespace) -> m.Encoding:
    """Return the encoding that `table` declares. Its patterns are worked out on first use."""
    declaration = table.declaration.map("encoding")
    for key, expected in (
        ("layout", LAYOUT_ENUM),
        ("fixed", "map<string, u64>"),
        ("alias", "bool"),
    ):
        if key in declaration:
            type_ = table.of.field_named(declaration.scalar(key)).field.type
            if isinstance(type_, m.MapType) and isinstance(type_.item, m.IntType):
                type_ = m.MapType(type_.key, m.IntType(64))
            if str(type_) != expected or (key == "layout" and not namespace.layouts):
                message = f"'{key}' must name a field of a type like {expected}"
                raise error(message, declaration[key].where)
    enum = None
    if revision := table.revision_field():
        enum = next(iter(enums_in(revision.type)), None)
        if enum is None:
            message = "the revisions of an encoding must be in an enum"
            raise error(message, table.declaration["revision"].where)
        if namespace.shared_numbers(m.EnumType(enum)):
            message = f"two revisions in {enum} have one number, so a decoder would mix them up"
            raise error(message, table.declaration["revision"].where)
    name = declaration.scalar("name")

    def patterns() -> Sequence[m.Pattern]:
        records = table.values(SELF)
        layouts, fixed = (table.values(field_key(declaration.text(k))) for k in ("layout", "fixed"))
        aliases = [False] * len(records)
        if "alias" in declaration:
            aliases = table.values(field_key(declaration.text("alias")))
        maker = _Patterns(namespace)
        rows = zip(records, layouts, fixed, aliases, table.revisions(), strict=True)
        found = tuple(each_of(lambda row: maker.pattern(*row), rows))
        _check_distinct(records, found, revision is not None)
        return found

    once = namespace.work.once(f"the encoding {name.text}", name.where, patterns)
    return m.Encoding(name.text, enum, once, name.where)


class _Patterns:
    def __init__(self, namespace: Namespace) -> None:
        self._namespace = namespace
        # Many revisions repeat one instruction.
        self._known: dict[tuple[str, object], tuple[Mapping[str, int], int, int]] = {}

    def pattern(
        self, record: Record, name: str, fixed: Mapping[str, int], alias: bool, on: tuple[str, ...]
    ) -> m.Pattern:
        layout = self._namespace.layouts[name]()
        if (name, fixed) not in self._known:
            try:
                _check_fixed(layout, fixed)
            except Problem as problem:
                raise _blame(record, problem.args[0]) from None
            self._known[name, fixed] = (plain(fixed), *mask_and_bits(layout, fixed))
        return m.Pattern(layout, *self._known[name, fixed], alias, on)


def _blame(record: Record, message: str, *notes: str) -> TablegenError:
    return error(message, record.where, *record.batch.notes(record.position), *notes)


def _check_fixed(layout: m.Layout, fixed: Mapping[str, int]) -> None:
    fields = {field.name: field for field in layout.fields}
    for name, value in fixed.items():
        if name not in fields:
            raise Problem(f"the layout {layout.name} has no field '{name}'{suggest(name, fields)}")
        field = fields[name]
        if field.mask >> 8 * layout.size:
            raise Problem(f"'{name}' is in a trailing word, so it cannot be fixed")
        if not field.lowest <= value <= field.highest or value % field.scale:
            raise Problem(f"{value:#x} does not fit '{name}' of {layout.name} ({field.spelling})")


def _check_distinct(
    records: Sequence[Record], patterns: Sequence[m.Pattern], revised: bool
) -> None:
    by_revision: dict[str, list[int]] = defaultdict(list)
    for row, pattern in enumerate(patterns):
        if not pattern.alias:
            for revision in dict.fromkeys(pattern.revisions) if revised else [""]:
                by_revision[revision].append(row)
    mistakes, seen = Mistakes(), set()
    for revision, rows in by_revision.items():
        for pair in _clashes(rows, patterns):
            first, second = sorted((records[row] for row in pair), key=_declared)
            if (first.where, second.where) in seen:
                continue
            seen.add((first.where, second.where))
            size = max(patterns[row].layout.size for row in pair)
            example = (patterns[pair[0]].bits | patterns[pair[1]].bits).to_bytes(size, "little")
            message = f"the bytes {example.hex(' ')} match both {second} and {first}"
            notes = f"{first} is defined at {first.where}", "if that is meant, make one an alias"
            mistakes.keep(_blame(second, message + (f" on {revision}" if revised else ""), *notes))
            if len(mistakes) > MOST_SHOWN:
                mistakes.raise_any()
    mistakes.raise_any()


def _declared(record: Record) -> tuple[str, int, int]:
    return record.where.file.path, record.where.line, record.position


def _clashes(rows: Sequence[int], patterns: Sequence[m.Pattern]) -> Iterator[tuple[int, int]]:
    """Yield pairs of rows that agree on every bit that both fix."""
    by_mask: dict[int, list[int]] = defaultdict(list)
    for row in rows:
        by_mask[patterns[row].mask].append(row)
    for one, other in combinations_with_replacement(by_mask, 2):
        common = one & other
        firsts = {patterns[row].bits & common: row for row in reversed(by_mask[one])}
        for row in by_mask[other]:
            if (first := firsts.get(patterns[row].bits & common, row)) != row:
                yield first, row
