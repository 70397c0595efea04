"""Compares what is declared: tables, columns, lookups, enums, constants and layouts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from tablegen.compare.findings import UNEXPORTED, Declaration, EnumDiff, LayoutDiff
from tablegen.model import BitField, Enum, Layout, Model, Table
from tablegen.model.types import enum_of
from tablegen.text import spell

Spellings: TypeAlias = Mapping[str, str]


def _differing(old: Spellings, new: Spellings) -> dict[str, tuple[str | None, str | None]]:
    pairs = {name: (old.get(name), new.get(name)) for name in {**new, **old}}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def declared(
    kind: str, old: Spellings, new: Spellings, table: str | None = None
) -> Iterator[Declaration]:
    """Yield what the sides spell differently, or only one has."""
    for name, (before, after) in _differing(old, new).items():
        yield Declaration(kind, name, before, after, table)


def compare_exports(old: Model, new: Model, tables: Sequence[str]) -> Iterator[Declaration]:
    """Yield the differences in whether `tables` are generated, and under which names."""
    return declared("table", _exports(old, tables), _exports(new, tables))


def _exports(model: Model, names: Sequence[str]) -> Spellings:
    exported = model.exported_tables()
    return {
        table.name: f"row {table.row_name}{_guard(table)}" if table.name in exported else UNEXPORTED
        for table in (model.tables[name] for name in names)
    }


def _guard(owner: Table | Enum) -> str:
    return "" if owner.guard in ("", owner.name) else f" with guard {owner.guard}"


def compare_headers(old: Table, new: Table) -> Iterator[Declaration]:
    """Yield the differences in a table's columns and lookups."""
    # A reference and a member of its class's enum are the same thing in every output.
    types = [{f.name: enum_of(f.type) or str(f.type) for f in t.fields} for t in (old, new)]
    yield from declared("column", types[0], types[1], new.name)
    shared = set(old.columns) & set(new.columns)
    orders = [{"columns": ", ".join(c for c in t.columns if c in shared)} for t in (old, new)]
    yield from declared("order", orders[0], orders[1], new.name)
    yield from declared("lookup", _lookups(old), _lookups(new), new.name)


def _lookups(table: Table) -> Spellings:
    if table.arguments is not None:
        return {table.lookup or table.name: f"({', '.join(table.columns[: table.arguments])})"}
    lookups = {
        index.name: f"({', '.join(field.name for field in index.key)})"
        + " for all rows" * (index.match == "all")
        + " in any case" * index.ignore_case
        for index in table.indices
    }
    return lookups | ({table.encoding.name: "encoder and decoder"} if table.encoding else {})


def compare_models(old: Model, new: Model) -> Iterator[Declaration]:
    """Yield the differences in enums' headers, constants, layouts' names and revisions."""
    yield from declared("enum", _enums(old), _enums(new))
    yield from declared("constant", _constants(old), _constants(new))
    layouts = [dict.fromkeys(model.layouts, "layout") for model in (old, new)]
    yield from declared("layout", layouts[0], layouts[1])
    yield from declared("revision", old.revisions(), new.revisions())


def _enums(model: Model) -> Spellings:
    return {
        name: ("flags" if enum.flags else "enum")
        + f" with prefix {enum.prefix}" * bool(enum.prefix)
        + _guard(enum)
        for name, enum in model.enums.items()
    }


def _constants(model: Model) -> Spellings:
    constants = (constant for output in model.outputs() for constant in output.constants)
    return {c.name: f"{c.type} {spell(c.value)}" for c in constants}


def compare_enums(old: Model, new: Model, enum: str) -> EnumDiff:
    """Return the members that differ."""
    before, after = old.enums[enum].members, new.enums[enum].members
    added = {name: number for name, number in after.items() if name not in before}
    removed = {name: number for name, number in before.items() if name not in after}
    moved = {
        name: (before[name], number)
        for name, number in after.items()
        if before.get(name, number) != number
    }
    if moved and old.enums[enum].by_name and new.enums[enum].by_name:
        return EnumDiff(added, removed, {}, shifted=len(moved))
    return EnumDiff(added, removed, moved)


def compare_layouts(old: Layout, new: Layout, instructions: int | None = None) -> LayoutDiff:
    """Return the fields that moved, came or went."""
    fields = [{field.name: _bits(field) for field in layout.fields} for layout in (old, new)]
    frame = _differing(_frame(old), _frame(new))
    return LayoutDiff(old, new, _differing(fields[0], fields[1]), frame, instructions)


def _bits(field: BitField) -> str:
    return field.spelling + " signed" * field.signed + f" scale {field.scale}" * (field.scale > 1)


def _frame(layout: Layout) -> Spellings:
    runs = sorted(layout.fixed, key=lambda run: run[0].pieces, reverse=True)
    ones = (f"{bits.spelling}={value:#0{bits.width + 2}b}" for bits, value in runs if value)
    frame = {
        "bytes": str(layout.size),
        "fixed": ", ".join(ones),
        "zeros": ", ".join(bits.spelling for bits, value in runs if not value),
        "extra_words": layout.extra_words,
    }
    return {name: text for name, text in frame.items() if text}
