"""Keeps what a table does not model from looking like a change in the hardware."""

from tablegen.compare.findings import Declaration, Gap
from tablegen.compare.views import View
from tablegen.model import Model


def gaps_in(old: View, new: View) -> list[Gap]:
    """Return the sides whose revision the table does not cover, so that it cannot be compared."""
    gaps = [
        Gap(view.table.name, view.revision, side, view.table.coverage().partly.get(view.revision))
        for side, view in (("old", old), ("new", new))
        if view.revision and not view.table.covers(view.revision)
    ]
    # Two versions of the same part of one revision can be compared.
    is_same_part = len(gaps) == 2 and old.revision == new.revision and all(g.only for g in gaps)
    return [] if is_same_part else gaps


def compare_coverage(
    old: View, new: View, before: Model, after: Model
) -> tuple[list[Declaration], tuple[View, View]]:
    """Return the revisions that only one version of a table models, and both without those.

    A revision that one side does not know at all is new or gone, and so are its rows.
    """
    tables = old.table, new.table
    if old.revision != new.revision or not all(table.revision for table in tables):
        return [], (old, new)
    if old.table.coverage().whole == new.table.coverage().whole:
        return [], (old, new)
    known = [name for name in after.revisions() if before.revisions().get(name) == name]
    uneven = [
        name
        for name in ([old.revision] if old.revision else known)
        if old.table.covers(name) != new.table.covers(name)
    ]
    if not uneven:
        return [], (old, new)
    held = {name for table in tables for names in table.source.revisions() for name in names}
    was, now = ({n: "modelled" for n in uneven if t.covers(n)} for t in tables)
    changes = [
        Declaration("coverage", name, was.get(name), now.get(name), new.table.name)
        for name in uneven
        if name in held
    ]
    return changes, (View(old.table, old.revision, uneven), View(new.table, new.revision, uneven))
