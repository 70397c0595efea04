"""Sets our tables beside LLVM's answers, and finds the differences."""

import importlib
import importlib.util
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import tablegen
from tablegen.model import Model

ROOT = Path(__file__).resolve().parents[1]

Row = dict[str, Any]


def plain(value: Any) -> Any:
    """Return a cell of a model as JSON would hold it."""
    if isinstance(value, tuple):
        return list(map(plain, value))
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return value


def rows_of(model: Model, table: str, columns: Collection[str] | None = None) -> list[Row]:
    """Return the rows of a table, with every column or with those of `columns` that it has."""
    found = model.tables[table]
    cells = {
        name: column if set(map(type, column)) <= {str, int, bool} else _plain_column(column)
        for name, column in zip(found.columns, zip(*found.rows, strict=True), strict=False)
        if columns is None or name in columns
    }
    return [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]


def _plain_column(column: Sequence[Any]) -> list[Any]:
    # Most cells of a long table are a few objects over and over.
    distinct = {key: plain(cell) for key, cell in dict(zip(map(id, column), column)).items()}  # noqa: B905
    return [distinct[id(cell)] for cell in column]


class Ours:
    """The definitions in a folder, with `llvm` set to a release where they have that parameter."""

    def __init__(self, release: int, definitions: Path = ROOT / "definitions") -> None:
        self.release = release
        self._definitions = definitions
        self._models: dict[str, Model] = {}
        self._packages: dict[str, str] = {}
        self._built = tempfile.TemporaryDirectory(prefix="measure-")

    def model(self, source: str = "amdgpu") -> Model:
        """Return one set of the definitions."""
        if source not in self._models:
            model = tablegen.load(self._definitions / source)
            if "llvm" in model.parameters and model.parameters["llvm"].value != self.release:
                model = tablegen.load(self._definitions / source, {"llvm": self.release})
            self._models[source] = model
        return self._models[source]

    def rows(
        self, table: str, columns: Collection[str] | None = None, source: str = "amdgpu"
    ) -> list[Row]:
        """Return the rows of a table, or none if the release lacks it."""
        model = self.model(source)
        return rows_of(model, table, columns) if table in model.tables else []

    def module(self, name: str, source: str = "amdgpu") -> ModuleType:
        """Return a module of the generated Python."""
        if source not in self._packages:
            model, output = self.model(source), Path(self._built.name)
            parameters = {"llvm": self.release} if "llvm" in model.parameters else {}
            tablegen.build(self._definitions / source, output, parameters, emit=["python"])
            # Under a name of its own, since another release's package may be loaded too.
            package = f"{output.name}-{source}"
            file = output / "python" / model.name / "__init__.py"
            spec = importlib.util.spec_from_file_location(package, file)
            assert spec is not None
            assert spec.loader is not None
            sys.modules[package] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(sys.modules[package])
            self._packages[source] = package
        return importlib.import_module(f"{self._packages[source]}.{name}")

    def rule(self, of: str, record: str, field: str | None = None) -> str:
        """Name what states an AMDGPU record or one of its fields: an expansion, or else a file."""
        explained = self.model().classes[of].explain(record)
        origins = [
            each for each in explained.fields if each.field.name == field and each.expression
        ]
        where = (origins[0].where if origins else None) or explained.where
        file = Path(where.file.path).resolve().relative_to(self._definitions.resolve()).as_posix()
        name = field if origins else explained.expansion
        return f"{name} in {file}" if name else file


@dataclass(frozen=True)
class Comparison:
    """The rows of one table, here and in LLVM.

    Attributes:
        key: The columns that say which row is which.
        instruction: The column that names the instruction of a row.
        rule: Where the definitions state the rows. As a function, it is given a row and the column
            that differs, or None for a row that one side lacks.
        ordered: Whether the rows must be in LLVM's order too.
        excuse: Why differences are to be expected. They are reported, but are no failure.
    """

    table: str
    ours: Sequence[Row]
    theirs: Sequence[Row]
    key: Sequence[str]
    instruction: str
    rule: str | Callable[[Row, str | None], str]
    ordered: bool = False
    excuse: str | None = None


class Difference(NamedTuple):
    """One way in which a row differs. Without a row, it is one of the whole table."""

    rule: str
    change: str
    row: Row | None


def spell(value: Any) -> str:
    """Return a cell as `tablegen query` would print it."""
    if isinstance(value, list):
        return f"[{', '.join(map(spell, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {spell(item)}" for key, item in value.items()) + "}"
    return {"None": "null", "True": "true", "False": "false"}.get(repr(value), str(value))


def _unshared(ours: Any, theirs: Any) -> tuple[Any, Any]:
    """Return two cells without the items that they share, if both are lists or both are maps."""
    if isinstance(ours, list) and isinstance(theirs, list):
        matcher = SequenceMatcher(a=list(map(spell, ours)), b=list(map(spell, theirs)))
        edits = [edit[1:] for edit in matcher.get_opcodes() if edit[0] != "equal"]
        return (
            [item for start, end, _, _ in edits for item in ours[start:end]],
            [item for _, _, start, end in edits for item in theirs[start:end]],
        )
    if isinstance(ours, dict) and isinstance(theirs, dict):
        keys = [key for key in ours | theirs if ours.get(key) != theirs.get(key)]
        pairs = {key: _unshared(ours.get(key), theirs.get(key)) for key in keys}
        return {key: pairs[key][0] for key in keys}, {key: pairs[key][1] for key in keys}
    return ours, theirs


def differences(comparison: Comparison) -> Iterator[Difference]:
    """Yield every difference. A column that one side lacks is one, and not one for each row."""
    rule, sides = comparison.rule, (comparison.ours, comparison.theirs)

    def difference(change: str, row: Row, column: str | None = None) -> Difference:
        return Difference(rule if isinstance(rule, str) else rule(row, column), change, row)

    ours, theirs = ({tuple(map(r.get, comparison.key)): r for r in rows} for rows in sides)
    for side, rows, keyed in zip(("here", "in LLVM"), sides, (ours, theirs), strict=True):
        if len(keyed) < len(rows):
            yield Difference("the table", f"rows {side} share a key", None)
    if ours and theirs:
        own, other = comparison.ours[0], comparison.theirs[0]
        for column in own | other:
            if column not in own or column not in other:
                side = "here" if column in own else "in LLVM"
                yield Difference("the table", f"column {column} is only {side}", None)
    if comparison.ordered and ours.keys() == theirs.keys() and list(ours) != list(theirs):
        yield Difference("the table", "the rows are in another order", None)

    yield from (difference("only in LLVM", row) for key, row in theirs.items() if key not in ours)
    yield from (difference("only here", row) for key, row in ours.items() if key not in theirs)
    for key, row in ours.items():
        if row != (measured := theirs.get(key, row)):
            for column, cell in row.items():
                if cell != measured.get(column, cell):
                    here, there = map(spell, _unshared(cell, measured[column]))
                    yield difference(f"{column}: {here} here, {there} in LLVM", row, column)
