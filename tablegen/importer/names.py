"""Parts the names that LLVM keeps apart with namespaces and overloads, which C lacks."""

import re
from collections.abc import Container, Sequence

from tablegen.evaluate.types import RESERVED
from tablegen.importer.draft import Draft, DraftTable


def unused(name: str, taken: Container[str]) -> str:
    """Return `name`, with a number after it if it is taken."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}{number}"
    return candidate


def _identifier(name: str) -> str:
    return re.sub(r"\W|^(?=\d|$)", "_", name, flags=re.ASCII)


def settle_names(draft: Draft) -> None:
    """Rename indices, rows and classes, and prefix enums, until nothing collides."""
    tables = [table for class_ in draft.classes for table in class_.tables]
    taken = {enum.name for enum in draft.enums} | {table.name for table in tables}
    _name_indices(draft, tables, taken)
    _name_rows(draft, taken)
    _prefix_enums(draft, taken)
    # Classes do not reach the outputs, and share a namespace only with enums.
    declared = {*RESERVED, *(enum.name for enum in draft.enums)}
    for class_ in draft.classes:
        name = _identifier(class_.name)
        class_.name = unused(f"{name}Record", declared) if name in declared else name
        declared.add(class_.name)


def _name_indices(draft: Draft, tables: Sequence[DraftTable], taken: set[str]) -> None:
    """C++ overloads a primary key's lookup with a `SearchIndex`, which keeps its own name."""
    wanted = {index.name for table in tables for index in table.indices}
    for table in tables:
        for index in reversed(table.indices):
            if index.name in taken:
                new = unused(f"{index.name}By{''.join(index.key)}", taken | wanted)
                draft.warnings.append(
                    f"the lookup of {table.name} by {', '.join(index.key)} is {new},"
                    f" since {index.name} names something else too"
                )
                index.name = new
            taken.add(index.name)


def _name_rows(draft: Draft, taken: set[str]) -> None:
    shapes: dict[str, object] = {}
    wanted = {table.row for class_ in draft.classes for table in class_.tables}
    for class_ in draft.classes:
        for table in class_.tables:
            shape = [(name, class_.columns[name].type) for name in table.fields]
            if table.row != _identifier(table.row):
                reason = "is not an identifier"
            elif table.row in taken or shapes.setdefault(table.row, shape) != shape:
                reason = "names something else too"
            else:
                continue
            new = unused(f"{table.name}Row", taken | wanted)
            draft.warnings.append(f"a row of {table.name} is a {new}, since {table.row} {reason}")
            table.row = new
            wanted.add(new)
    taken |= wanted


def _prefix_enums(draft: Draft, taken: set[str]) -> None:
    for enum in draft.enums:
        if clash := next((name for name in enum.members if _identifier(name) in taken), None):
            enum.prefix = f"{enum.name}_"
            draft.warnings.append(
                f"in C the members of {enum.name} start with {enum.prefix},"
                f" since {clash} names something else too"
            )
        taken.update(_identifier(enum.prefix + name) for name in enum.members)
