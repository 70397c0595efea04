"""Compares two sides, part by part."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from tablegen.compare import declarations
from tablegen.compare.findings import Declaration, EnumDiff, Findings, LayoutDiff
from tablegen.compare.tables import Pairing, View
from tablegen.errors import error
from tablegen.model import Model
from tablegen.model.layouts import LAYOUT_TABLE
from tablegen.model.types import enums_in
from tablegen.search import choose


@dataclass(frozen=True, slots=True)
class Side:
    """Definitions, whole or on one hardware revision, and what to call them."""

    model: Model
    revision: str | None
    label: str

    @property
    def tables(self) -> list[str]:
        """The names of the tables that take part."""
        tables = self.model.tables
        return [name for name in tables if self.revision is None or tables[name].revision]


def compare(old: Side, new: Side, only: Collection[str] = ()) -> Findings:
    """Return what differs, in the tables `only` or else in everything."""
    wanted = {_table_named(name, old, new) for name in only}
    before, after = ([n for n in side.tables if not wanted or n in wanted] for side in (old, new))
    shared = [name for name in after if name in before]
    views = {name: _views(name, old, new) for name in shared}
    pairings = {name: Pairing(*pair) for name, pair in views.items() if not _same(*pair)}
    found = list(_declarations(old, new, before, after))
    enums: dict[str, EnumDiff] = {}
    if new.revision is None:
        enums = _enums(old.model, new.model, shared if wanted else None)
        if not wanted:
            found += declarations.compare_models(old.model, new.model)
        layouts = _same_named_layouts(old.model, new.model, wanted)
    else:
        sources = list(pairings.values())
        if LAYOUT_TABLE in wanted:
            encoded = (n for n in new.tables if n in old.tables and new.model.tables[n].encoding)
            sources = [Pairing(*_views(name, old, new)) for name in encoded]
        layouts = _paired_layouts(old.model, new.model, sources)
    return Findings(
        old=old.label,
        new=new.label,
        tables={name: rows for name, p in pairings.items() if (rows := p.comparison())},
        encodings={name: bits for name, p in pairings.items() if (bits := list(p.reencoded()))},
        layouts=list(filter(None, layouts)),
        declarations=found,
        enums=enums,
    )


def _table_named(name: str, old: Side, new: Side) -> str:
    found = choose(name, dict.fromkeys([*new.model.tables, *old.model.tables]), "table")
    if found not in (*old.tables, *new.tables, LAYOUT_TABLE):
        note = f"these tables have one: {', '.join(new.tables)}"
        raise error(f"the table '{found}' has no hardware revision", None, note)
    return found


def _views(name: str, old: Side, new: Side) -> list[View]:
    return [View(side.model.tables[name], side.revision) for side in (old, new)]


def _same(old: View, new: View) -> bool:
    """Say, for less than pairing costs, that nothing differs."""
    is_plain = not (old.extras or new.extras)
    return is_plain and old.table.columns == new.table.columns and old.rows == new.rows


def _declarations(
    old: Side, new: Side, before: list[str], after: list[str]
) -> Iterator[Declaration]:
    names = dict.fromkeys(before, "table"), dict.fromkeys(after, "table")
    yield from declarations.declared("table", *names)
    shared = [name for name in after if name in before]
    yield from declarations.compare_exports(old.model, new.model, shared)
    for name in shared:
        yield from declarations.compare_headers(old.model.tables[name], new.model.tables[name])


def _enums(old: Model, new: Model, tables: Iterable[str] | None) -> dict[str, EnumDiff]:
    """Compare the enums that `tables` mention, or all."""
    names: Iterable[str] = new.enums
    if tables is not None:
        fields = [field for name in tables for field in new.tables[name].fields]
        names = dict.fromkeys(enum for field in fields for enum in enums_in(field.type))
    return {
        name: members
        for name in names
        if name in old.enums
        and name in new.enums
        and (members := declarations.compare_enums(old, new, name))
    }


def _same_named_layouts(old: Model, new: Model, wanted: Collection[str]) -> list[LayoutDiff]:
    names: Collection[str] = new.layouts
    if wanted and LAYOUT_TABLE not in wanted:
        encodings = (new.tables[name].encoding for name in wanted if name in new.tables)
        names = {p.layout.name for encoding in encodings if encoding for p in encoding.patterns()}
    return [
        declarations.compare_layouts(old.layouts[name], layout)
        for name, layout in new.layouts.items()
        if name in names and name in old.layouts
    ]


def _paired_layouts(old: Model, new: Model, pairings: Iterable[Pairing]) -> list[LayoutDiff]:
    # Two tables may encode the same instructions, so their counts are not added up.
    counts: Counter[tuple[str, str]] = Counter()
    for pairing in pairings:
        counts |= Counter(pairing.layouts())
    return [
        declarations.compare_layouts(old.layouts[before], new.layouts[after], count)
        for (before, after), count in counts.most_common()
    ]
