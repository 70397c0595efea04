"""Compares what is declared: tables, columns, lookups, enums, constants and layouts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from tablegen.compare.findings import UNEXPORTED, Declaration, EnumDiff, LayoutDiff
from tablegen.model import Constant, Enum, Layout, Model, Table, Type
from tablegen.model.types import ListType, MapType, OptionalType, RefType
from tablegen.text import ARROW, spell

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


def present(kind: str, old: Iterable[str], new: Iterable[str]) -> Iterator[Declaration]:
    """Yield the names that only one side has."""
    return declared(kind, dict.fromkeys(old, kind), dict.fromkeys(new, kind))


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
    types = [{field.name: generated(field.type) for field in t.fields} for t in (old, new)]
    yield from declared("column", types[0], types[1], new.name)
    shared = set(old.columns) & set(new.columns)
    orders = [{"columns": ", ".join(c for c in t.columns if c in shared)} for t in (old, new)]
    yield from declared("order", orders[0], orders[1], new.name)
    yield from declared("lookup", _lookups(old), _lookups(new), new.name)
    yield from declared("table", {new.name: _shape(old)}, {new.name: _shape(new)})


def generated(type_: Type) -> str:
    """Spell a type as the outputs hold it: a reference is a member of an enum, or else text."""
    if isinstance(type_, RefType):
        return type_.enum or "string"
    if isinstance(type_, ListType | OptionalType):
        return f"{'list' if isinstance(type_, ListType) else 'optional'}<{generated(type_.item)}>"
    if isinstance(type_, MapType):
        return f"map<{generated(type_.key)}, {generated(type_.item)}>"
    return str(type_)


def _shape(table: Table) -> str:
    if table.arguments is None:
        return "rows"
    return "a function that returns " + ("one value" if table.scalar else "named fields")


def _lookups(table: Table) -> Spellings:
    if table.arguments is not None:
        return {table.lookup or table.name: f"({', '.join(table.columns[: table.arguments])})"}
    lookups = {
        index.name: f"({', '.join(field.name for field in index.key)})"
        + (" for all rows" if index.match == "all" else "")
        + (" in any case" if index.ignore_case else "")
        for index in table.indices
    }
    if encoding := table.encoding:
        taken = f" by {encoding.revision_enum}" if encoding.revision_enum else ""
        # An index may have the same name, since these get `encode` and `decode` before it.
        name = f"{encoding.name} (encoding)" if encoding.name in lookups else encoding.name
        lookups[name] = f"encoder and decoder{taken}"
    return lookups


def compare_models(old: Model, new: Model) -> Iterator[Declaration]:
    """Yield the differences in enums' headers, constants, layouts' names and revisions."""
    yield from declared("enum", _enums(old), _enums(new))
    yield from _compare_constants(old, new)
    yield from present("layout", old.layouts, new.layouts)
    yield from declared("revision", old.revisions(), new.revisions())


def _enums(model: Model) -> Spellings:
    return {
        name: ("flags" if enum.flags else "enum")
        + (f" with prefix {enum.prefix}" if enum.prefix else "")
        + _guard(enum)
        for name, enum in model.enums.items()
    }


def _compare_constants(old: Model, new: Model) -> Iterator[Declaration]:
    before, after = ({c.name: c for o in m.outputs() for c in o.constants} for m in (old, new))

    def spelled(constant: Constant, radix: int = 10) -> str:
        return f"{generated(constant.type)} {spell(constant.value, radix)}"

    sides = ({name: spelled(c) for name, c in side.items()} for side in (before, after))
    for item in declared("constant", next(sides), next(sides)):
        if item.old and item.new and (radix := _radix(old, new, item.name)) != 10:
            was, now = (spelled(side[item.name], radix) for side in (before, after))
            item = replace(item, said=f"{was} {ARROW} {now}")
        yield item


def _radix(old: Model, new: Model, name: str) -> int:
    return radix if (radix := new.base_of(name)) != 10 else old.base_of(name)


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
    if moved and old.enums[enum].by_name and new.enums[enum].by_name and (added or removed):
        return EnumDiff(added, removed, {}, shifted=len(moved))
    return EnumDiff(added, removed, moved, radix=_radix(old, new, enum) if moved else 10)


def compare_member_order(old: Enum, new: Enum, members: EnumDiff) -> Iterator[Declaration]:
    """Yield what follows from the order of members, such as which of them names a number."""
    before, after = ({n: name for name, n in reversed([*e.members.items()])} for e in (old, new))
    renamed = [
        Declaration("member", str(number), name, after[number], new.name)
        for number, name in reversed(before.items())
        if new.members.get(name) == number and after[number] != name
    ]
    yield from renamed
    if not (members or renamed):
        yield from _first_swap("members", old.members, new.members, new.name)


def compare_field_order(old: Layout, new: Layout) -> Iterator[Declaration]:
    """Yield a change in the order of fields, which the struct of operands follows."""
    before, after = ([field.name for field in layout.fields] for layout in (old, new))
    return _first_swap("fields", before, after, new.name)


def _first_swap(
    what: str, old: Iterable[str], new: Iterable[str], owner: str
) -> Iterator[Declaration]:
    place = {name: position for position, name in enumerate(old)}
    for a, b in pairwise(name for name in new if name in place):
        if place[a] > place[b]:
            was, now = f"{b} before {a}", f"{a} before {b}"
            yield Declaration("order", what, was, now, owner, harmless=True)
            return


def compare_layouts(old: Layout, new: Layout, names: Sequence[str] = ()) -> LayoutDiff:
    """Return the fields that moved, came or went. `names` are the instructions that did so."""
    fields = [{field.name: field.description for field in layout.fields} for layout in (old, new)]
    frame = _differing(_frame(old), _frame(new))
    return LayoutDiff(old, new, _differing(fields[0], fields[1]), frame, names)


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
