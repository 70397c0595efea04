"""The parts of a Python module, spelled and ready for templates/python/module.py.jinja."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablegen.emit.python.spelling import CellText


class Variable(NamedTuple):
    """An annotated name: a field, an argument or, with a `value`, a constant."""

    name: str
    annotation: str
    doc: str = ""
    value: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {self.annotation}"


class EnumClass(NamedTuple):
    """An enum. `declared` is for type checkers; `renamed` maps an attribute to a name's literal."""

    name: str
    base: str
    doc: str
    declared: Sequence[Variable]
    cells: CellText
    renamed: Mapping[str, str]


class RowClass(NamedTuple):
    """A named tuple. `overriding` are the fields that hide a method of `tuple`."""

    name: str
    doc: str
    fields: Sequence[Variable]
    overriding: Sequence[str] = ("count", "index")


class PythonLookup(NamedTuple):
    """A generated function. `keys` are the arguments of each `dict.get` that it chains."""

    name: str
    doc: str
    arguments: Sequence[Variable]
    returns: str
    keys: Sequence[str]


class IndexPart(NamedTuple):
    """An index. `options` are the last arguments of `_tables.Index`."""

    lookup: PythonLookup
    options: str


class CodecPart(NamedTuple):
    """An encoder and a decoder. `flags` says whether the revisions are flags."""

    encode: str
    decode: str
    result: RowClass
    revision: str | None
    cells: Mapping[str, CellText]
    flags: bool


class TablePart(NamedTuple):
    """A table, and what is generated from it."""

    name: str
    doc: str
    row: str
    cells: CellText
    indices: Sequence[IndexPart]
    codec: CodecPart | None


class FunctionPart(NamedTuple):
    """A function. `row` is None for a single value; `levels` pair arguments with their nodes."""

    lookup: PythonLookup
    row: str | None
    levels: Sequence[tuple[str, CellText]]
    results: CellText
