"""Compares where a consumer finds things: the package's name, its modules and their helpers."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from tablegen.compare.declarations import declared, present
from tablegen.compare.findings import UNEXPORTED, Declaration
from tablegen.model import Model
from tablegen.model.tables import enums_of
from tablegen.snapshot.packaging import Packaging, packaging_of


def compare_packaging(
    old: Model, new: Model, tables: Collection[str] | None
) -> Iterator[Declaration]:
    """Yield what moved. With `tables`, only the moves of those within one package."""
    before, after = packaging_of(old), packaging_of(new)
    # Two files that are compared must have two names, and so say nothing of the package's.
    is_renamed = old.name != new.name and any(side and side.is_named for side in (before, after))
    if is_renamed and tables is None:
        yield Declaration("package", "name", old.name, new.name)
    if before is None or after is None or (is_renamed and tables is not None):
        return
    if old.name not in after.modules and new.name not in before.modules:
        # The module that is named after the package follows its name.
        modules = {new.name if name == old.name else name: m for name, m in before.modules.items()}
        before = before._replace(modules=modules)
    yield from _moves("table", before, after, tables)
    if tables is None:
        yield from present("module", before.modules, after.modules)
        yield from _moves("constant", before, after, None)
        yield from _enums(before, after, old.enums.keys() & new.enums.keys(), new)
        yield from _templates(before, after)


def _homes(kind: str, side: Packaging) -> dict[str, str]:
    modules = side.modules.items()
    return {name: f"in module {home}" for home, m in modules for name in getattr(m, f"{kind}s")}


def _moves(
    kind: str, old: Packaging, new: Packaging, only: Collection[str] | None
) -> Iterator[Declaration]:
    moves = declared(kind, _homes(kind, old), _homes(kind, new))
    return (m for m in moves if m.old and m.new and (only is None or m.name in only))


def _enums(
    old: Packaging, new: Packaging, shared: Collection[str], model: Model
) -> Iterator[Declaration]:
    homes = (_homes("enum", side) for side in (old, new))
    before, after = ({n: side.get(n, UNEXPORTED) for n in sorted(shared)} for side in homes)
    # An enum that comes with a new column or table goes without saying.
    needed = {enum for name in model.exported_tables() for enum in enums_of(model.tables[name])}
    moves = declared("enum", before, after)
    return (move for move in moves if move.old != UNEXPORTED or move.name not in needed)


def _templates(old: Packaging, new: Packaging) -> Iterator[Declaration]:
    """Yield templates that came, went or changed. What a change in one does is not known."""
    before, after = (
        {
            f"{name} ({language})": digest
            for name, module in side.modules.items()
            for language, digest in module.helpers.items()
        }
        for side in (old, new)
    )
    for item in (*declared("helpers", before, after), *declared("file", old.files, new.files)):
        if item.old and item.new:
            item = replace(item, harmless=True, said="another template")
        yield item
