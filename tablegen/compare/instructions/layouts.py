"""Finds how the layouts of an instruction set's forms differ."""

from collections.abc import Iterable
from dataclasses import replace

from tablegen.compare import declarations
from tablegen.compare.findings import LayoutDiff
from tablegen.model import Layout
from tablegen.model.instructions.forms import Form


def paired_layouts(pairs: Iterable[tuple[Form, Form]], *, by_name: bool) -> list[LayoutDiff]:
    """Return how the layouts of paired forms differ. With `by_name`, just the fields of each."""
    layouts: dict[tuple[int, int], tuple[Layout, Layout, dict[str, None]]] = {}
    for old, new in (pair for pair in pairs if not pair[1].of):
        # A form with another layout and another suffix is no new version of the old one.
        if old.layout.name == new.layout.name or (old.suffix == new.suffix and not by_name):
            key = id(old.layout), id(new.layout)
            layouts.setdefault(key, (old.layout, new.layout, {}))[2][new.name] = None
    alike: dict[object, LayoutDiff] = {}
    for before, after, names in layouts.values():
        found = replace(declarations.compare_layouts(before, after), of_set=True)
        found = replace(found, frame={}) if by_name else found
        key_ = before.name, after.name, *found.fields.items(), *found.frame.items()
        every = list(dict.fromkeys([*alike.get(key_, found).names, *names]))
        alike[key_] = replace(found, names=every)
    return sorted(filter(None, alike.values()), key=lambda layout: -len(layout.names))
