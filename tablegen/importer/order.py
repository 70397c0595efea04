"""Keeps LLVM's order of rows, where a table of ours would sort them differently.

LLVM compares a string with its closing quote, so `"ld acq"` comes before `"ld"`. The order decides
which row a repeated key finds.
"""

from collections.abc import Sequence
from typing import Any

from tablegen.importer.draft import Column, DraftClass, DraftTable


def llvm_order(table: DraftTable, class_: DraftClass) -> list[int] | None:
    """Return the positions of the records in LLVM's order, or None if sorting gives the same."""
    key = table.indices[0].key if table.has_primary_key else ()
    columns = [class_.columns[name] for name in (*key, *table.fields)]
    if not any(column.printed for column in columns):
        return None
    ours = _sorted([column.compared for column in columns])
    theirs = _sorted([column.printed or column.compared for column in columns])
    return None if ours == theirs else theirs


def _sorted(columns: Sequence[Sequence[Any]]) -> list[int]:
    rows = list(zip(*columns, strict=True))
    return sorted(range(len(rows)), key=rows.__getitem__)


def reordered(class_: DraftClass, order: Sequence[int]) -> DraftClass:
    """Return the class with its records at these positions."""
    columns = {
        name: Column(column.type, [column.cells[at] for at in order])
        for name, column in class_.columns.items()
    }
    return DraftClass(class_.name, [class_.records[at] for at in order], columns, [])
